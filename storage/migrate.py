"""Brings a database file up to this release, or refuses it untouched."""

import sqlite3
from contextlib import closing
from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import URL, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from runtime.folder import CannotStart
from runtime.service import CAUSES
from storage.failures import cause_of

MIGRATIONS = Path(__file__).parent / "migrations"
LOCK_WAIT_SECONDS = 0.5


@cache
def _revisions() -> list[str]:
    """Newest first."""
    return [script.revision for script in ScriptDirectory(str(MIGRATIONS)).walk_revisions()]


def stored_revision(path: Path) -> str | None:
    """None for a file that is missing or empty. Raises CannotStart for one that this release cannot open."""
    if not path.exists():
        return None
    with closing(sqlite3.connect(path, LOCK_WAIT_SECONDS)) as db:
        tables = {name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
        if not tables:
            return None
        row = db.execute("SELECT version_num FROM alembic_version").fetchone() if "alembic_version" in tables else None
    if row is None:
        raise CannotStart(f"{path} is not a Panggung database. Choose another folder with --data.")
    if row[0] not in _revisions():
        raise CannotStart(f"The database {path} is from a newer release. Update Panggung to open it.")
    return str(row[0])


def migrate(path: Path, target: str = "head") -> None:
    try:
        if stored_revision(path) != _revisions()[0]:
            _upgrade(path, target)
    except (sqlite3.Error, DBAPIError) as error:
        cause = cause_of(error, path)
        advice = CAUSES[cause] if cause else f"{error.orig if isinstance(error, DBAPIError) else error}."
        raise CannotStart(f"Cannot open the database {path}. {advice}") from error


def _upgrade(path: Path, target: str) -> None:
    """All steps in one transaction, so that a crash leaves the older release's file."""
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        connect_args={"isolation_level": None, "timeout": LOCK_WAIT_SECONDS},
        poolclass=NullPool,
    )
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    with engine.begin() as db:
        db.exec_driver_sql("BEGIN IMMEDIATE")
        config.attributes["connection"] = db
        command.upgrade(config, target)
