"""Corrections to who earns an entry."""

from collections.abc import Iterator, Sequence

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, func, select

from storage.documents import to_json
from storage.wall.history import ENTRY_COLUMNS, Entry
from storage.wall.tables import corrections, ledger


class Correction(Struct, frozen=True):
    live: int
    row: int
    at: int
    hosts: Sequence[str] | None
    reason: str
    made_by: str


def first_row(db: Connection, live: int) -> int | None:
    """A live's rows follow each other with no gap, so its entry N is this row plus N - 1."""
    row: int | None = db.scalar(select(func.min(ledger.c.id)).where(ledger.c.live == live))
    return row


def find_entry(db: Connection, live: int, row: int) -> Entry | None:
    found = db.execute(select(*ENTRY_COLUMNS).where(ledger.c.id == row, ledger.c.live == live)).first()
    return Entry(*found) if found else None


def hosts_assigned(db: Connection, row: int) -> list[str] | None:
    """By the correction that stands. None if the entry is its own earner's."""
    latest = select(corrections.c.hosts).where(corrections.c.row == row).order_by(corrections.c.id.desc()).limit(1)
    return _hosts(db.scalar(latest))


def add_correction(db: Connection, made: Correction) -> None:
    hosts = None if made.hosts is None else to_json(made.hosts)
    db.execute(corrections.insert(), msgspec.structs.asdict(made) | {"hosts": hosts})


def corrections_of(db: Connection, live: int) -> Iterator[Correction]:
    for made in db.execute(select(corrections).where(corrections.c.live == live).order_by(corrections.c.id)):
        yield Correction(live, made.row, made.at, _hosts(made.hosts), made.reason, made.made_by)


def _hosts(stored: str | None) -> list[str] | None:
    return None if stored is None else msgspec.json.decode(stored, type=list[str])
