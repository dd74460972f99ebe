"""Today's history as the release before earnings would have stored it."""

import sqlite3
from contextlib import closing

from storage.migrate import upgrade

_TABLES = "hosts lives outages rounds ledger journal report_shares report_givers report_timeline"


def copy_as_0005(source, target):
    target.parent.mkdir(parents=True, exist_ok=True)
    upgrade(target, "0005")
    with closing(sqlite3.connect(target)) as db, db:
        db.execute("ATTACH ? AS today", (str(source),))
        for table in _TABLES.split():
            columns = ", ".join(f'"{name}"' for _, name, *_ in db.execute(f"PRAGMA main.table_info({table})"))
            db.execute(f"INSERT INTO main.{table} SELECT {columns} FROM today.{table}")
        db.execute("""DELETE FROM main.journal WHERE instr(step, ',"do":"host",')""")
        db.execute("""
            INSERT INTO main.report_shares SELECT live, scope, number, 'outside', '', diamonds, gifts, entry
            FROM today.report_shares WHERE part = 'outside_guest'
            ON CONFLICT DO UPDATE SET diamonds = diamonds + excluded.diamonds, gifts = gifts + excluded.gifts
        """)
        db.execute("DELETE FROM main.report_shares WHERE part = 'outside_guest'")
