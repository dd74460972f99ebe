"""Running totals of the ledger, so that no report has to read its rows.

They are written in the commit that writes the rows. They hold no names: `entry`, the latest row summed, has those.
"""

from typing import Literal

from sqlalchemy import Column, Connection, Integer, Table, Text, text

from storage.prepared import Prepared
from storage.schema import metadata

# Whose diamonds they are. The first two went to a slot; the next five are the routes that leave a gift unallocated.
Part = Literal[
    "host", "no_host", "not_on_wall", "no_pick", "slot_changed", "no_stage", "out", "outside", "outside_guest"
]

TICK = 5_000
QUARTER = 900_000  # Midnight falls on a quarter of an hour in every time zone.
WHOLE_LIVE = 0  # In place of a round's number.
NOBODY = ""  # In place of a host's id.

shares = Table(
    "report_shares",
    metadata,
    Column("live", Integer, primary_key=True),
    Column("scope", Text, primary_key=True),  # live, round or quarter.
    Column("number", Integer, primary_key=True),  # 0, the round's number, or when the quarter began.
    Column("part", Text, primary_key=True),
    Column("who", Text, primary_key=True),  # A host, or the account of someone not on the wall, or empty.
    Column("diamonds", Integer, nullable=False),
    Column("gifts", Integer, nullable=False),
    Column("entry", Integer, nullable=False),
    sqlite_with_rowid=False,
)

givers = Table(
    "report_givers",
    metadata,
    Column("live", Integer, primary_key=True),
    Column("round", Integer, primary_key=True),
    Column("viewer", Text, primary_key=True),
    Column("diamonds", Integer, nullable=False),
    Column("entry", Integer, nullable=False),
    sqlite_with_rowid=False,
)

timeline = Table(
    "report_timeline",
    metadata,
    Column("live", Integer, primary_key=True),
    Column("span", Integer, primary_key=True),  # TICK or QUARTER.
    Column("at", Integer, primary_key=True),
    Column("round", Integer, primary_key=True),  # 0 outside a round, and in every QUARTER.
    Column("credited", Integer, nullable=False),
    Column("unallocated", Integer, nullable=False),
    Column("outside", Integer, nullable=False),
    sqlite_with_rowid=False,
)

# Corrections change these too: see earnings.py.
earned = Table(
    "report_earned",
    metadata,
    Column("live", Integer, primary_key=True),
    Column("at", Integer, primary_key=True),  # When the quarter began.
    Column("host", Text, primary_key=True),
    Column("account", Text, primary_key=True),  # Under NOBODY, the account that was tapped. Else empty.
    Column("diamonds", Integer, nullable=False),
    Column("entry", Integer, nullable=False),
    sqlite_with_rowid=False,
)

# NOT INDEXED keeps SQLite from walking the whole index of lives. `total` cannot overflow, as `sum` can.
_NEW_ROWS = "FROM ledger NOT INDEXED WHERE id >= :first AND diamonds > 0"
_IN_A_ROUND = "AND round IS NOT NULL"
PART_OF_ROW = """
    CASE WHEN round IS NULL THEN CASE WHEN route = 'not_on_wall' THEN 'outside_guest' ELSE 'outside' END
        WHEN slot IS NULL THEN route WHEN host IS NULL THEN 'no_host' ELSE 'host' END
"""
_WHO = "coalesce(host, CASE WHEN route = 'not_on_wall' THEN recipient END, '')"
_EARNED = f"""
    INSERT INTO report_earned
    SELECT live, at / {QUARTER} * {QUARTER}, coalesce(earner, ''),
        CASE WHEN earner IS NULL THEN coalesce(recipient, '') ELSE '' END, total(diamonds), max(id)
    {_NEW_ROWS} GROUP BY 1, 2, 3, 4
    ON CONFLICT (live, at, host, account) DO UPDATE SET diamonds = diamonds + excluded.diamonds, entry = excluded.entry
"""


def _shares(scope: str, number: str, only: str = "") -> str:
    return f"""
        INSERT INTO report_shares
        SELECT live, '{scope}', {number}, {PART_OF_ROW}, {_WHO}, total(diamonds), total(count), max(id)
        {_NEW_ROWS} {only} GROUP BY 1, 3, 4, 5
        ON CONFLICT (live, scope, number, part, who) DO UPDATE
        SET diamonds = diamonds + excluded.diamonds, gifts = gifts + excluded.gifts, entry = excluded.entry
    """


def _givers(round: str, only: str = "") -> str:
    return f"""
        INSERT INTO report_givers
        SELECT live, {round}, viewer, total(diamonds), max(id) {_NEW_ROWS} {only} GROUP BY 1, 2, 3
        ON CONFLICT (live, round, viewer) DO UPDATE SET diamonds = diamonds + excluded.diamonds, entry = excluded.entry
    """


def _timeline(span: int, round: str) -> str:
    return f"""
        INSERT INTO report_timeline
        SELECT live, {span}, at / {span} * {span}, {round},
            total(diamonds * (round IS NOT NULL AND slot IS NOT NULL)),
            total(diamonds * (round IS NOT NULL AND slot IS NULL)),
            total(diamonds * (round IS NULL))
        {_NEW_ROWS} GROUP BY 1, 3, 4
        ON CONFLICT (live, span, at, round) DO UPDATE
        SET credited = credited + excluded.credited, unallocated = unallocated + excluded.unallocated,
            outside = outside + excluded.outside
    """


_ADDITIONS = [
    Prepared(text(statement))
    for statement in (
        _shares("live", "0"),
        _shares("round", "round", _IN_A_ROUND),
        _shares("quarter", f"at / {QUARTER} * {QUARTER}"),
        _givers(str(WHOLE_LIVE)),
        _givers("round", _IN_A_ROUND),
        _timeline(TICK, "coalesce(round, 0)"),
        _timeline(QUARTER, "0"),
        _EARNED,
    )
]


def add_from(db: Connection, first_entry: int) -> None:
    """Add the ledger's rows from this one on: once a batch, however many gifts it holds."""
    for addition in _ADDITIONS:
        addition(db, first=first_entry)
