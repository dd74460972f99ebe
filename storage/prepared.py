"""Statements that several tables share, most of them for hot paths."""

import sqlite3
from functools import cache
from typing import Any, cast

from sqlalchemy import ClauseElement, Connection, Table
from sqlalchemy.dialects import sqlite

_DIALECT = sqlite.dialect(paramstyle="named")


def driver_of(db: Connection) -> sqlite3.Connection:
    return cast(sqlite3.Connection, db.connection.dbapi_connection)


class Prepared:
    """Compiled once and handed straight to the driver, sparing SQLAlchemy's cost for each execution.

    Values are not converted, so use it with integers and text only.
    """

    def __init__(self, statement: ClauseElement) -> None:
        self._sql = str(statement.compile(dialect=_DIALECT))

    def __call__(self, db: Connection, **values: Any) -> sqlite3.Cursor:
        return driver_of(db).execute(self._sql, values)


def prepared_upsert(table: Table) -> Prepared:
    return Prepared(table.insert().prefix_with("OR REPLACE"))


def upsert_by_id(db: Connection, table: Table, row: dict[str, object]) -> None:
    """Unlike a replacement, this keeps the row's position."""
    db.execute(_upsert_by_id(table, tuple(row)), row)


@cache
def _upsert_by_id(table: Table, columns: tuple[str, ...]) -> sqlite.Insert:
    new = sqlite.insert(table)
    return new.on_conflict_do_update(index_elements=[table.c.id], set_={name: new.excluded[name] for name in columns})
