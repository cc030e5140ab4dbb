#!/usr/bin/env python3
"""Prices each order over HTTP. With --reply-to, the answer is published.

examples/receiver.py 8080 &
msgctl consume orders -g pricing --handler http://127.0.0.1:8080 --reply-to priced
"""

import json
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Receiver(BaseHTTPRequestHandler):
    # Keeps connections open between requests.
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        try:
            status, answer = 200, json.dumps({"cents": int(json.loads(body)["quantity"]) * 250}, separators=(",", ":"))
        except (KeyError, TypeError, ValueError):
            status, answer = 422, "the order has no quantity"
        self.send_response(status)
        self.send_header("Content-Length", str(len(answer)))
        self.end_headers()
        self.wfile.write(answer.encode())


ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1])), Receiver).serve_forever()
