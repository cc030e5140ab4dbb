#!/usr/bin/env python3
"""Prices each order, and gives the result as an output.

msgctl consume orders -g pricing --mode worker --handler examples/worker.py --reply-to priced
"""

import json
import sys
from typing import Any


def price(record: dict[str, Any]) -> dict[str, Any]:
    order = record.get("value_json")
    if not isinstance(order, dict) or not isinstance(order.get("quantity"), int):
        return {"result": "dead-letter", "reason": "the order has no quantity"}
    return {"result": "ack", "outputs": [{"key": record.get("key"), "value": {"cents": order["quantity"] * 250}}]}


for line in sys.stdin.buffer:
    record = json.loads(line)
    print(json.dumps({"delivery": record["delivery"], **price(record)}), flush=True)
