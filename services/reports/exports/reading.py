"""Long reads, a stretch at a time. A snapshot held open for a slow download would let the store's log pile up."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from sqlalchemy import Connection, StaticPool, create_engine

from storage.reports import lives

T = TypeVar("T")

STRETCH = 2_000


class LiveDeleted(Exception):
    """Or replaced by a backup, while it was being exported, so the file would be short of its own totals."""


class ExportSource:
    def __init__(self, path: Path) -> None:
        self._engine = create_engine(
            "sqlite://", creator=lambda: sqlite3.connect(path, isolation_level=None), poolclass=StaticPool
        )
        self.rows_to_read = self._rows_read = 0

    @property
    def share_done(self) -> float:
        return self._rows_read / (self.rows_to_read or 1)

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        with self._engine.connect() as db:
            db.exec_driver_sql("PRAGMA query_only = ON")
            db.exec_driver_sql("BEGIN")
            yield db

    def rows(self, live: int, ids: range, read: Callable[[Connection, range], list[T]]) -> Iterator[T]:
        """Written rows never change, so these are the rows of the snapshot in which `ids` was taken."""
        for start in ids[::STRETCH]:
            stretch = range(start, min(start + STRETCH, ids.stop))
            with self.snapshot() as db:
                if lives.find_live(db, live) is None:
                    raise LiveDeleted
                found = read(db, stretch)
            yield from found
            self._rows_read += len(stretch)
