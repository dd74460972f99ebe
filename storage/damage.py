"""Tells whether a database file is damaged, without changing it, and keeps damaged files aside."""

import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import quote

from msgspec import DecodeError, ValidationError

from runtime.service import StoreFailed
from storage.failures import cause_of

SMALLEST_DATABASE = 512  # SQLite takes a shorter file for a new one, and deletes its log.
CHECKED_AT_ONCE_BYTES = 32 * 2**20


def files_of(database: Path) -> list[Path]:
    """The database, then its write-ahead log and that log's index."""
    return [database.with_name(database.name + ending) for ending in ("", "-wal", "-shm")]


def size_of(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


def read_only(database: Path) -> sqlite3.Connection:
    """Closing it does not fold the log into the file."""
    if size_of(database) < SMALLEST_DATABASE:
        raise sqlite3.DatabaseError("the file is empty")
    path = quote(database.absolute().as_posix(), safe="/:")  # With no host, which a Windows share would pass for.
    return sqlite3.connect(f"file://{'' if path.startswith('/') else '/'}{path}?mode=ro", timeout=0.5, uri=True)


def is_damaged(database: Path, query: str = "PRAGMA quick_check(1)") -> bool:
    """A file that is only locked or out of reach is not."""
    if size_of(database) < SMALLEST_DATABASE:
        return True
    try:
        with closing(read_only(database)) as db:
            return bool(db.execute(query).fetchone() != ("ok",))
    except sqlite3.DatabaseError as error:
        return cause_of(error, database) == "damaged"


def is_large(database: Path) -> bool:
    return size_of(database) > CHECKED_AT_ONCE_BYTES


def is_damaged_at_start(database: Path) -> bool:
    """Of a large file only the list of tables is read. The rest is checked in the background."""
    data = database.parent
    if not database.exists():
        return any(next(data.glob(left), None) for left in (files_of(database)[1].name, "pictures/*", "backups/*"))
    if database.with_name(f"{database.name}-journal").exists():  # Being made or migrated: SQLite will undo that.
        return False
    if is_large(database):
        return is_damaged(database, "SELECT 'ok' FROM (SELECT count(*) FROM sqlite_master)")
    return is_damaged(database)


def shows_damage(error: StoreFailed | DecodeError) -> bool:
    """A zeroed page inside a long value passes SQLite's check, and shows as JSON that is not well-formed."""
    return error.cause == "damaged" if isinstance(error, StoreFailed) else not isinstance(error, ValidationError)


def move_aside(database: Path, aside: Path) -> None:
    """With a copy of the pictures, since whatever takes the database's place may not name them."""
    aside.mkdir()
    with suppress(OSError):
        for picture in database.parent.glob("pictures/*.webp"):
            (aside / "pictures").mkdir(exist_ok=True)
            shutil.copyfile(picture, aside / "pictures" / picture.name)
    for path in (*files_of(database), database.with_name(f"{database.name}-journal")):
        with suppress(FileNotFoundError):
            path.replace(aside / path.name)
