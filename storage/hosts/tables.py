"""The roster's table."""

from sqlalchemy import Boolean, Column, Integer, Table, Text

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
)
