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
    Column("sendable", Boolean, nullable=False, server_default="1"),
    Column("by_hand", Boolean, nullable=False, server_default="0"),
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
    Column("last_on_at", Integer),  # Only if its end went unheard, in which case `ended_at` is when we found out.
    *(Column(name, Integer) for name in ("peak_viewers", "likes", "follows", "shares")),  # Null until one is heard.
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

# Who has followed or shared in the latest live, as hashes.
counted_viewers = Table("counted_viewers", metadata, Column("key", Integer, primary_key=True, autoincrement=False))

odd_gifts = Table("odd_gifts", metadata, Column("id", Integer, primary_key=True), Column("json", Text, nullable=False))
