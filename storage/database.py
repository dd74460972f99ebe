"""A world's SQLite file."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.exc import DBAPIError

from runtime.folder import CannotStart, cause_of_failed_write
from runtime.service import StoreFailed
from storage.backup import unused_path, work_folder
from storage.damage import SMALLEST_DATABASE, files_of, is_damaged, move_aside, size_of
from storage.documents import Document
from storage.failures import cause_of
from storage.migrate import LOCK_WAIT_SECONDS, migrate
from storage.open_files import OpenFiles
from storage.prepared import driver_of

_LAST_WRITE = Document("last_write", int)
STAND_IN_NAME = "empty.db"


class Rescue(NamedTuple):
    kept: Path | None  # The folder of what another program had put in the database's place.


class Database:
    """Opens the file, migrating it if it is older. A scratch world is not `durable`: it does not wait for the disk.

    Once `damaged`, it takes no more writes until `replace_damaged`. A file known to be damaged is not even opened:
    an empty stand-in is read meanwhile.
    """

    def __init__(self, path: Path, *, durable: bool = True, damaged: bool = False) -> None:
        self.home, self.damaged, self._durable = path, damaged, durable
        self.rescues: list[Rescue] = []
        self._open(self._stand_in() if damaged else path)

    def close(self) -> None:
        with suppress(StoreFailed):
            self._rescue_if_displaced()
        self._close()

    @property
    def is_displaced(self) -> bool:
        """The files that are open are no longer those that the next start would find."""
        return not self.damaged and self._durable and self._files.are_displaced()

    def check(self) -> None:
        """Reads the whole file, without holding up the writer."""
        if is_damaged(self.path) and not self.is_displaced:
            self.damaged = True

    def check_if_touched(self) -> None:
        """Another program may have written over the file."""
        files = self._files
        if files.take_touched() and not self.damaged and not self.is_displaced:
            files.overwritten = is_damaged(self.path, "PRAGMA integrity_check(1)")

    def replace_damaged(self, sound: Path) -> Path:
        """While the writer is paused. Returns the folder that keeps the damaged files, or raises OSError."""
        aside = unused_path(self.home.parent, "damaged")
        self._close()
        try:
            move_aside(self.home, aside)
            sound.replace(self.home)
        except OSError:
            self._open(self._stand_in())
            raise
        self._remove_stand_in()
        self._open(self.home)
        self.damaged = False
        return aside

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """One consistent snapshot, from any thread. It never holds up the writer."""
        with self._naming_failures(), self._engine.connect() as db:
            db.exec_driver_sql("BEGIN")
            yield db

    @contextmanager
    def writing(self, now: int, *, probe: bool = False) -> Iterator[Connection]:
        self._rescue_if_displaced()
        if self.damaged:
            raise StoreFailed("damaged")
        db, driver = self._writer, driver_of(self._writer)
        with self._naming_failures(), self._files.our_writing():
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
            with self._files.our_writing():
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
                self.damaged |= cause == "damaged" and not self.is_displaced
                raise StoreFailed(cause) from error
            raise

    def _open(self, path: Path) -> None:
        migrate(path)
        engine = create_engine(
            URL.create("sqlite", database=str(path)),
            connect_args={"timeout": LOCK_WAIT_SECONDS, "isolation_level": None},  # We say BEGIN ourselves.
            max_overflow=-1,
        )

        @event.listens_for(engine, "connect")
        def configure(connection: sqlite3.Connection, _: object) -> None:
            connection.execute("PRAGMA journal_mode = WAL")
            connection.execute(f"PRAGMA synchronous = {'FULL' if self._durable else 'OFF'}")
            connection.execute("PRAGMA foreign_keys = ON")
            connection.execute("PRAGMA secure_delete = ON")  # What is deleted is overwritten, not just let go.

        self.path, self._files = path, OpenFiles(path)
        with self._naming_failures():
            self._writer = engine.connect()
            driver_of(self._writer).execute("PRAGMA user_version").fetchall()  # The first read opens the log.
        self._files = files = OpenFiles(path)

        @event.listens_for(engine, "do_connect")
        def refuse_a_stranger(*_: object) -> None:
            """Opening another file under our log's name would spoil both."""
            if files.are_displaced() or size_of(path) < SMALLEST_DATABASE:
                raise StoreFailed("damaged" if self.damaged else "unwritable")

        self._engine = engine

    def _close(self) -> None:
        self._writer.close()
        self._engine.dispose()

    def _stand_in(self) -> Path:
        self._remove_stand_in()
        return self.home.with_name(STAND_IN_NAME)

    def _remove_stand_in(self) -> None:
        for path in files_of(self.home.with_name(STAND_IN_NAME)):
            with suppress(OSError):
                path.unlink()

    def _rescue_if_displaced(self) -> None:
        """The open connection still has everything, so a copy of what it reads takes the file's place."""
        if not self.is_displaced:
            return
        data = self.home.parent
        try:
            data.mkdir(0o700, parents=True, exist_ok=True)
            with work_folder(data) as work:
                with closing(sqlite3.connect(copy := work / self.home.name)) as target:
                    driver_of(self._writer).backup(target)
                    if target.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                        raise sqlite3.DatabaseError("the copy is not sound")
                kept = self._files.keep_strangers_aside()
                self._close()
                try:
                    for path in files_of(self.home)[1:]:
                        path.unlink(missing_ok=True)
                    copy.replace(self.home)
                except OSError:
                    self.damaged = True
                    self._open(self._stand_in())
                    raise
            self._open(self.home)
        except (OSError, sqlite3.OperationalError, CannotStart) as error:
            raise StoreFailed(cause_of_failed_write(data, error)) from error
        except sqlite3.DatabaseError as error:
            self.damaged = True
            raise StoreFailed("damaged") from error
        self.rescues.append(Rescue(kept))


def last_write(db: Connection) -> int:
    return _LAST_WRITE.read(db) or 0
