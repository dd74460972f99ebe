"""The tables of pay. A day is text, as 2027-03-31."""

from sqlalchemy import Boolean, Column, Integer, Table, Text

from storage.schema import metadata

schemes = Table(
    "pay_schemes",
    metadata,
    Column("host", Text, primary_key=True),  # Empty for the studio.
    Column("since", Text, primary_key=True),
    Column("json", Text, nullable=False),
    sqlite_with_rowid=False,
)

adjustments = Table(
    "pay_adjustments",
    metadata,
    Column("position", Integer, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    Column("host", Text, nullable=False),
    Column("day", Text, nullable=False, index=True),
    Column("note", Text, nullable=False),
    Column("rupiah", Integer, nullable=False),
    Column("diamonds", Integer, nullable=False),
)

day_edits = Table(
    "pay_day_edits",
    metadata,
    Column("day", Text, primary_key=True),
    Column("host", Text, primary_key=True),
    Column("worked", Boolean, nullable=False),
    sqlite_with_rowid=False,
)

# Kept after unlocking too.
locks = Table(
    "pay_locks",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("begins_at", Integer, nullable=False),
    Column("ends_at", Integer, nullable=False),
    Column("locked_at", Integer, nullable=False),
    Column("first", Text, nullable=False),
    Column("last", Text, nullable=False),
    Column("edges", Text, nullable=False),  # JSON, as in the payroll.
    Column("locked_by", Text, nullable=False),
    Column("unlocked_at", Integer),
    Column("unlocked_by", Text),
    Column("reason", Text),
    Column("payroll", Text, nullable=False),  # JSON.
)

# Who had a slot in a running round, by the quarter of an hour, so that any time zone and hour can be cut into days.
attendance = Table(
    "pay_attendance",
    metadata,
    Column("live", Integer, primary_key=True),
    Column("at", Integer, primary_key=True),
    Column("host", Text, primary_key=True),
    sqlite_with_rowid=False,
)
