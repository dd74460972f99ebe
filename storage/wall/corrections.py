"""Corrections to who earns an entry."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, Row, bindparam, func, select

from storage.documents import Document, to_json
from storage.prepared import Prepared
from storage.wall.history import ASSIGNED, ENTRY_COLUMNS, Entry
from storage.wall.tables import corrections, ledger


class Correction(Struct, frozen=True):
    live: int
    row: int
    at: int
    hosts: Sequence[str] | None
    reason: str
    made_by: str
    decision: str | None = None
    undoes: bool = False


_LAST_LIVE_UPDATED = Document("last_live_without_earners", int)
_ADD = Prepared(corrections.insert())
_ASSIGNED = Prepared(select(ASSIGNED).where(ledger.c.id == bindparam("row")))


class EntryNumbers:
    """A live's settlements, from 1. Its rows follow each other with no gap, but one worth 0 is no settlement."""

    def __init__(self, db: Connection, live: int) -> None:
        self._first: int = db.scalar(select(func.min(ledger.c.id)).where(ledger.c.live == live)) or 0
        zeros = select(ledger.c.id).where(ledger.c.live == live, ledger.c.flags.is_not(None), ledger.c.diamonds == 0)
        self._zeros: list[int] = sorted(db.scalars(zeros))

    def number_of(self, row: int) -> int | None:
        before = bisect_left(self._zeros, row)
        return None if self._zeros[before : before + 1] == [row] else row - self._first + 1 - before

    def row_of(self, number: int) -> int:
        row = self._first + number - 1
        for zero in self._zeros:
            row += zero <= row
        return row


def find_entry(db: Connection, live: int, row: int) -> Entry | None:
    found = db.execute(select(*ENTRY_COLUMNS).where(ledger.c.id == row, ledger.c.live == live)).first()
    return Entry(*found) if found else None


def hosts_assigned(db: Connection, row: int) -> list[str] | None:
    """By the correction that stands. None if the entry is its own earner's."""
    return _hosts(_ASSIGNED(db, row=row).fetchall()[0][0])


def add_correction(db: Connection, made: Correction) -> None:
    hosts = None if made.hosts is None else to_json(list(dict.fromkeys(made.hosts)))
    _ADD(db, **msgspec.structs.asdict(made) | {"id": None, "hosts": hosts})


def corrections_of(db: Connection, live: int) -> Iterator[Correction]:
    return map(
        correction_of, db.execute(select(corrections).where(corrections.c.live == live).order_by(corrections.c.id))
    )


def earners_given_by_update(db: Connection, live: int) -> Iterator[Correction]:
    """For a live from before earnings were recorded: its earners that no step of its journal accounts for."""
    if live > (_LAST_LIVE_UPDATED.read(db) or 0):
        return
    unsure = ledger.c.host.is_(None), ledger.c.recipient.is_not(None) | (ledger.c.route == "slot_changed")
    query = select(*ledger.c["id", "at", "earner"]).where(ledger.c.live == live, *unsure).order_by(ledger.c.id)
    for row, at, earner in db.execute(query):
        yield Correction(live, row, at, [earner] if earner else [], "By the links when Panggung was updated", "")


def latest_correction(db: Connection) -> int:
    return db.scalar(select(func.max(corrections.c.id))) or 0


def corrections_by_row(
    db: Connection, rows: range | list[int], up_to: int | None = None
) -> dict[int, list[Correction]]:
    """Oldest first. `up_to` leaves out those that came after that `latest_correction`."""
    among = (
        corrections.c.row.between(rows.start, rows.stop - 1) if isinstance(rows, range) else corrections.c.row.in_(rows)
    )
    query = select(corrections).where(among).order_by(corrections.c.row, corrections.c.id)
    found: dict[int, list[Correction]] = {}
    for row in db.execute(query):
        if up_to is None or row.id <= up_to:
            found.setdefault(row.row, []).append(correction_of(row))
    return found


def correction_of(row: Row[*tuple[Any, ...]]) -> Correction:
    return Correction(row.live, row.row, row.at, _hosts(row.hosts), row.reason, row.made_by, row.decision, row.undoes)


def _hosts(stored: str | None) -> list[str] | None:
    return None if stored is None else msgspec.json.decode(stored, type=list[str])
