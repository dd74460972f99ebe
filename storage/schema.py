"""The one schema, and the tables that belong to no game."""

from importlib import import_module

from sqlalchemy import Column, MetaData, Table, Text

_TABLE_MODULES = (
    "storage.hosts.tables",
    "storage.live.tables",
    "storage.nametag",
    "storage.pay.tables",
    "storage.show.tables",
    "storage.siege.tables",
    "storage.wall.tables",
    "storage.reports.totals",
)

metadata = MetaData(
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "pk": "pk_%(table_name)s",
    }
)

documents = Table(
    "documents",
    metadata,
    Column("name", Text, primary_key=True),
    Column("json", Text, nullable=False),
    sqlite_with_rowid=False,
)


def whole_schema() -> MetaData:
    """`metadata` alone holds only the tables of the modules that have been imported so far."""
    for name in _TABLE_MODULES:
        import_module(name)
    return metadata
