"""The live's tables. Times are milliseconds since 1970; TikTok's ids are text, since they are 64-bit and unsigned."""

from sqlalchemy import Boolean, Column, Integer, Table, Text

from storage.schema import metadata

gift_list = Table(
    "gift_list",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("name", Text, nullable=False),
    Column("diamonds", Integer, nullable=False),
    Column("combo", Boolean, nullable=False),
    Column("picture_url", Text, nullable=False),
    Column("picture", Text),
)

lives = Table(
    "lives",
    metadata,
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("room", Text, nullable=False),
    Column("owner", Text),
    Column("handle", Text),
    Column("began_at", Integer, nullable=False),
    Column("ended_at", Integer),
)

outages = Table(
    "outages",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("live", Integer, nullable=False, index=True),
    Column("began_at", Integer, nullable=False),
    Column("ended_at", Integer),
    Column("cause", Text, nullable=False),
)
