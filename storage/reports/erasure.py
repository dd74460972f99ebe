"""Deleting lives. They leave the reports at once, and their rows follow a few at a time.

Viewers' names must leave the file too. SQLite overwrites what is deleted, but deleting also moves the rows nearby,
and a row that moves can leave a copy behind for good. So ledger rows are first blanked where they lie, and only those
far from any named row are then deleted.
"""

from itertools import pairwise

from sqlalchemy import ColumnElement, Connection, Table, func, select, tuple_

from storage.documents import Document
from storage.live.tables import lives, outages
from storage.pay.tables import attendance
from storage.reports.lives import id_range
from storage.reports.totals import earned, givers, shares, timeline
from storage.wall.tables import corrections, journal, ledger, rounds

ROWS_AT_A_TIME = 500
FAR = 1_000  # Rows. Even blank, they fill more pages than one deletion disturbs.
_NO_LIVE = -1
_BLANK = {column.name: None if column.nullable else column.type.python_type() for column in ledger.c[1:]}
_UNFINISHED = Document("lives_being_erased", tuple[int, ...])


def unfinished(db: Connection) -> tuple[int, ...]:
    return _UNFINISHED.read(db) or ()


def begin(db: Connection, numbers: list[int]) -> None:
    _UNFINISHED.write(db, (*unfinished(db), *numbers))
    for number in numbers:
        db.execute(lives.delete().where(lives.c.number == number))


def delete_rounds_with_no_live(db: Connection, closed_before: int) -> None:
    db.execute(rounds.delete().where(rounds.c.live.is_(None), rounds.c.closed_at < closed_before))


def erase_some(db: Connection, live: int) -> bool:
    """Returns whether there was anything left to erase."""
    if live not in unfinished(db):  # A backup was restored meanwhile, and the live with it.
        return False
    blanking = ledger.update().where(_some(ledger, ledger.c.live == live)).values(_BLANK | {"live": _NO_LIVE})
    return bool(db.execute(blanking).rowcount) or any(
        db.execute(table.delete().where(_some(table, table.c.live == live))).rowcount
        for table in (rounds, outages, journal, corrections, givers, timeline, shares, earned, attendance)
    )


def far_from_names(db: Connection) -> list[range]:
    """Stretches of blank rows. The ledger's end is spared too: named rows will follow, and no id may come again."""
    numbers = sorted([*db.scalars(select(lives.c.number)), *unfinished(db)])
    end = (db.scalar(select(func.max(ledger.c.id))) or 0) + 1
    named = [range(-FAR, -FAR), *filter(None, (id_range(db, ledger, number) for number in numbers)), range(end, end)]
    return [stretch for one, other in pairwise(named) if (stretch := range(one.stop + FAR, other.start - FAR))]


def delete_some_blanks(db: Connection, ids: range) -> bool:
    blank = (ledger.c.live == _NO_LIVE) & ledger.c.id.between(ids.start, ids.stop - 1)
    return bool(db.execute(ledger.delete().where(_some(ledger, blank))).rowcount)


def finish(db: Connection, numbers: tuple[int, ...]) -> None:
    _UNFINISHED.write(db, tuple(number for number in unfinished(db) if number not in numbers))


def _some(table: Table, condition: ColumnElement[bool]) -> ColumnElement[bool]:
    key = table.primary_key.columns
    return tuple_(*key).in_(select(*key).where(condition).limit(ROWS_AT_A_TIME))
