"""The roster's table."""

from sqlalchemy import Boolean, Column, Integer, Table, Text, false

from storage.schema import metadata

hosts = Table(
    "hosts",
    metadata,
    Column("position", Integer, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    Column("name", Text, nullable=False),
    Column("handle", Text),
    Column("account", Text),
    Column("avatar", Text),
    Column("deleted", Boolean, nullable=False),
    Column("sticker", Integer),
    Column("team", Text, nullable=False, server_default=""),
    Column("away", Boolean, nullable=False, server_default=false()),
    Column("avatar_account", Text),
)
