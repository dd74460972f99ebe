"""SQLite's errors, by what the owner can do about them."""

import sqlite3
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from runtime.folder import cause_of_failed_write

_CAUSES = {
    sqlite3.SQLITE_FULL: "full",
    sqlite3.SQLITE_BUSY: "locked",
    sqlite3.SQLITE_LOCKED: "locked",
    sqlite3.SQLITE_CORRUPT: "damaged",
    sqlite3.SQLITE_NOTADB: "damaged",
    sqlite3.SQLITE_IOERR: "unwritable",
    sqlite3.SQLITE_READONLY: "unwritable",
    sqlite3.SQLITE_CANTOPEN: "unwritable",
    sqlite3.SQLITE_PERM: "unwritable",
}


def cause_of(error: BaseException, database: Path) -> str | None:
    """None if the fault is not the disk's or the file's."""
    original = error.orig if isinstance(error, DBAPIError) else error
    cause = _CAUSES.get(getattr(original, "sqlite_errorcode", 0) & 0xFF)
    return cause_of_failed_write(database.parent, error) if cause == "unwritable" else cause
