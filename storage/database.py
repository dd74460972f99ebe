"""A world's SQLite file."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.exc import DBAPIError

from runtime.service import StoreFailed
from storage.documents import Document
from storage.failures import cause_of
from storage.migrate import LOCK_WAIT_SECONDS, migrate
from storage.prepared import driver_of

_LAST_WRITE = Document("last_write", int)


class Database:
    """Opens the file, migrating it if it is older. A scratch world is not `durable`: it does not wait for the disk."""

    def __init__(self, path: Path, *, durable: bool = True) -> None:
        self.path = path
        migrate(path)
        self._engine = create_engine(
            URL.create("sqlite", database=str(path)),
            connect_args={"timeout": LOCK_WAIT_SECONDS, "isolation_level": None},  # We say BEGIN ourselves.
            max_overflow=-1,
        )

        @event.listens_for(self._engine, "connect")
        def configure(connection: sqlite3.Connection, _: object) -> None:
            connection.execute("PRAGMA journal_mode = WAL")
            connection.execute(f"PRAGMA synchronous = {'FULL' if durable else 'OFF'}")
            connection.execute("PRAGMA foreign_keys = ON")
            connection.execute("PRAGMA secure_delete = ON")  # What is deleted is overwritten, not just let go.

        with self._naming_failures():
            self._writer = self._engine.connect()

    def close(self) -> None:
        self._writer.close()
        self._engine.dispose()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """One consistent snapshot, from any thread. It never holds up the writer."""
        with self._naming_failures(), self._engine.connect() as db:
            db.exec_driver_sql("BEGIN")
            yield db

    @contextmanager
    def writing(self, now: int, *, probe: bool = False) -> Iterator[Connection]:
        db, driver = self._writer, driver_of(self._writer)
        with self._naming_failures():
            try:
                with db.begin():
                    driver.execute("BEGIN IMMEDIATE")
                    changes = driver.total_changes
                    yield db
                    if probe or driver.total_changes != changes:
                        _LAST_WRITE.write(db, now)
            except Exception:
                driver.rollback()  # A COMMIT that failed can leave the transaction open.
                raise

    def empty_log(self) -> bool:
        """Empty the write-ahead log, which keeps old copies of pages. For the writer's thread, between commits.

        It gives up at once, returning False, while anyone is reading.
        """
        driver = driver_of(self._writer)
        driver.execute("PRAGMA busy_timeout = 0")
        try:
            return not driver.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
        finally:
            driver.execute(f"PRAGMA busy_timeout = {round(LOCK_WAIT_SECONDS * 1000)}")

    def is_at_fault(self, error: BaseException) -> bool:
        return cause_of(error, self.path) is not None

    def last_write(self) -> int:
        """The world's time must not start before this, whatever the system clock says."""
        with self.reading() as db:
            return last_write(db)

    @contextmanager
    def _naming_failures(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, DBAPIError) as error:
            if cause := cause_of(error, self.path):
                raise StoreFailed(cause) from error
            raise


def last_write(db: Connection) -> int:
    return _LAST_WRITE.read(db) or 0
