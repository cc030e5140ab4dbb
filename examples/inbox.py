#!/usr/bin/env python3
"""Adds each payment to its account exactly once, however often it is delivered.

msgctl consume payments -g ledger --mode worker --handler 'examples/inbox.py ledger.db'

The message's id and its effect go into one database transaction, and the acknowledgement follows the commit. After a
crash between the two, the message comes again, finds its id and changes nothing. It also takes --batch.
"""

import json
import sqlite3
import sys
from typing import Any

database = sqlite3.connect(sys.argv[1], timeout=10)
database.executescript(
    """
    PRAGMA journal_mode = WAL;
    CREATE TABLE IF NOT EXISTS inbox (message_id TEXT PRIMARY KEY);
    CREATE TABLE IF NOT EXISTS balances (account TEXT PRIMARY KEY, cents INTEGER NOT NULL);
    """
)


def apply(record: dict[str, Any]) -> None:
    if database.execute("INSERT OR IGNORE INTO inbox VALUES (?)", [record["message_id"]]).rowcount == 1:
        payment = record["value_json"]
        database.execute(
            "INSERT INTO balances VALUES (?, ?) ON CONFLICT DO UPDATE SET cents = cents + excluded.cents",
            [str(payment["account"]), int(payment["cents"])],
        )


def handle(records: list[dict[str, Any]]) -> dict[str, str]:
    try:
        with database:
            for record in records:
                apply(record)
    except (KeyError, TypeError, ValueError, OverflowError) as error:
        return {"result": "dead-letter", "reason": f"not a payment: {error!r}"}
    except sqlite3.OperationalError as error:
        # The database is locked or full, which is not the message's fault.
        return {"result": "unavailable", "reason": str(error)}
    return {"result": "ack"}


for line in sys.stdin.buffer:
    delivery = json.loads(line)
    print(json.dumps({"delivery": delivery["delivery"], **handle(delivery.get("records", [delivery]))}), flush=True)
