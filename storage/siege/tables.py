from sqlalchemy import Column, Integer, Table, Text

from storage.schema import metadata

# One row for each player, town and nation, so that a change writes only what it touched.
entities = Table(
    "siege_entities",
    metadata,
    Column("kind", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("json", Text, nullable=False),
    sqlite_with_rowid=False,
)

sieges = Table(
    "siege_sieges",
    metadata,
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("json", Text, nullable=False),
)

accounts = Table(
    "siege_accounts",
    metadata,
    Column("key", Text, primary_key=True),
    Column("json", Text, nullable=False),
    sqlite_with_rowid=False,
)

chat = Table(
    "siege_chat",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("json", Text, nullable=False),
)

outbox = Table(
    "siege_outbox",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("json", Text, nullable=False),
    sqlite_autoincrement=True,  # The sender keeps its place by id, so an id is never used twice.
)
