"""Copies whatever can still be read from a damaged database into a sound one."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from games.refusal import Refused
from storage.damage import read_only
from storage.failures import cause_of

Row = tuple[Any, ...]

ESSENTIAL = {"alembic_version", "documents"}  # Without these, nothing says where the games stood.
_TRIED_ONE_BY_ONE = 2_000
_LAST_ROWID = 2**48


def salvage(damaged: Path, new: Path) -> set[str]:
    """Returns the tables that have lost rows. Refuses `beyond_repair`, or raises OSError."""
    try:
        with closing(read_only(damaged)) as source, closing(sqlite3.connect(new)) as target:
            source.execute("PRAGMA writable_schema = ON")  # Or SQLite reads nothing of a file that is cut short.
            source.text_factory = lambda raw: raw.decode(errors="replace")
            short = _copy(source, target)
            target.commit()
    except sqlite3.Error as error:
        if cause_of(error, new) in ("full", "unwritable", "locked"):
            raise OSError(str(error)) from error
        raise Refused("beyond_repair") from error
    if short & ESSENTIAL:
        raise Refused("beyond_repair")
    return short


def _copy(source: sqlite3.Connection, target: sqlite3.Connection) -> set[str]:
    schema = source.execute("SELECT type, name, sql FROM sqlite_master WHERE name NOT LIKE 'sqlite%'").fetchall()
    short: set[str] = set()
    for kind, name, sql in sorted(schema, key=lambda entry: entry[0] != "table"):
        target.execute(sql)
        if kind == "table":
            columns = target.execute("SELECT name, pk FROM pragma_table_info(?)", [name]).fetchall()
            key = [column for column, place in sorted(columns, key=lambda column: column[1]) if place]
            rows = _by_key(source, name, key, short) if "WITHOUT ROWID" in sql else _by_rowid(source, name, short)
            target.executemany(f'INSERT OR IGNORE INTO "{name}" VALUES ({", ".join("?" * len(columns))})', rows)
    return short


def _by_rowid(source: sqlite3.Connection, table: str, short: set[str]) -> Iterator[Row]:
    """Steps over each damaged stretch, in ever longer strides."""
    start = misses = 0
    while start < _LAST_ROWID:
        try:
            for rowid, *row in source.execute(f'SELECT rowid, * FROM "{table}" WHERE rowid >= ? ORDER BY 1', [start]):
                start, misses = rowid + 1, 0
                yield tuple(row)
            return
        except sqlite3.DatabaseError:
            short.add(table)
        with suppress(sqlite3.DatabaseError):  # The driver reads ahead, and so drops the row before the damage.
            yield from source.execute(f'SELECT * FROM "{table}" WHERE rowid = ?', [start]).fetchall()
        misses += 1
        start += 1 if misses < _TRIED_ONE_BY_ONE else int(1.01 ** (misses - _TRIED_ONE_BY_ONE))


def _by_key(source: sqlite3.Connection, table: str, key: list[str], short: set[str]) -> Iterator[Row]:
    """Up to the damage from either end."""
    for direction in ("ASC", "DESC"):
        try:
            order = ", ".join(f'"{column}" {direction}' for column in key)
            yield from source.execute(f'SELECT * FROM "{table}" ORDER BY {order}')
            return
        except sqlite3.DatabaseError:
            short.add(table)
