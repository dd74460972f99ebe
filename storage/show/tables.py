"""The tables of the thank-yous."""

from sqlalchemy import Column, Integer, LargeBinary, Table, Text

from storage.schema import metadata

# Of the current or most recent live.
big_gifts = Table(
    "big_gifts",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("at", Integer, nullable=False),
    Column("viewer", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("gift", Integer, nullable=False),
    Column("gift_name", Text, nullable=False),
    Column("count", Integer, nullable=False),
    Column("diamonds", Integer, nullable=False),
    Column("host", Text),
    Column("combo", Integer, unique=True),  # Its serial.
    Column("ticked_at", Integer, index=True),  # When the MC marked it as thanked.
)

# In the database, so that every backup has them.
sounds = Table(
    "sounds",
    metadata,
    Column("cue", Text, primary_key=True),
    Column("file_name", Text, nullable=False),
    Column("digest", Text, nullable=False),
    Column("data", LargeBinary, nullable=False),
)
