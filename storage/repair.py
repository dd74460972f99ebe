"""Makes a sound database of this release from a damaged one, with gaps filled from a backup."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import URL, Connection, NullPool, create_engine, select

from games.refusal import Refused
from games.wall.state import Corrected
from runtime.folder import CannotStart
from storage import lost_rows
from storage.migrate import migrate
from storage.reports import earnings, totals
from storage.salvage import salvage
from storage.schema import whole_schema
from storage.wall.corrections import find_entry, hosts_assigned
from storage.wall.tables import corrections

# What a backup holds of these belongs to an earlier live or round.
_OF_THE_MOMENT = {
    "seen_messages", "picks", "former_hosts", "combos", "supporters", "slot_supporters", "big_gifts", "counted_viewers",
}  # fmt: skip
_SAME_LIVES = "SELECT number FROM main.lives JOIN backup.lives USING (number, began_at)"


def repair(damaged: Path, new: Path, backup: Path | None) -> bool:
    """Returns whether every row could be read. Refuses `beyond_repair`, or raises OSError."""
    short = salvage(damaged, new)
    sums = {name for name in whole_schema().tables if name.startswith("report_")}
    try:
        migrate(new)
        if backup:
            _fill(new, backup, short - sums - _OF_THE_MOMENT)
    except (CannotStart, sqlite3.Error) as error:
        raise Refused("beyond_repair") from error
    with create_engine(URL.create("sqlite", database=str(new)), poolclass=NullPool).begin() as db:
        if short & {"ledger", "corrections", *sums}:
            lost_rows.forget_lost_entries(db)
            _sum_anew(db, sums)
        if "hosts" in short:
            lost_rows.add_lost_hosts(db)
        if "lives" in short:
            lost_rows.add_lost_lives(db)
    return not short - sums


def _sum_anew(db: Connection, sums: set[str]) -> None:
    for table in sums:
        db.execute(whole_schema().tables[table].delete())
    totals.add_from(db, 0)
    for live, row in db.execute(select(corrections.c.live, corrections.c.row).distinct()).all():
        if entry := find_entry(db, live, row):
            before, after = entry.earnings_with(None), entry.earnings_with(hosts_assigned(db, row))
            earnings.correct(db, Corrected(live, row, before, after))


def _fill(new: Path, backup: Path, tables: set[str]) -> None:
    with closing(sqlite3.connect(new)) as db:
        db.execute("ATTACH ? AS backup", [str(backup)])
        for table in sorted(tables, key=lambda table: table != "lives"):
            names = [name for (name,) in db.execute("SELECT name FROM pragma_table_info(?, 'main')", [table])]
            columns = ", ".join(f'"{name}"' for name in names)
            kept = f"WHERE live IN ({_SAME_LIVES})" if "live" in names else ""  # A deleted live stays deleted.
            rows = f'SELECT {columns} FROM backup."{table}" {kept}'
            db.execute(f'INSERT OR IGNORE INTO main."{table}" ({columns}) {rows}')
        db.commit()
