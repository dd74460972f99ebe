"""Makes a database file, brings it up to this release, or refuses it untouched.

Alembic is loaded only when there is something to migrate, since it slows the start and takes 10 MB for good.
"""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

from sqlalchemy import URL, Connection, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from games.refusal import Refused
from runtime.folder import DATABASE_NAME, CannotStart
from runtime.service import CAUSES, StoreFailed
from storage.backup import write_automatic
from storage.failures import cause_of
from storage.schema import whole_schema

log = logging.getLogger(__name__)

SLOW_TO_BACK_UP = 50 * 2**20  # Bytes.
MIGRATIONS = Path(__file__).parent / "migrations"
LOCK_WAIT_SECONDS = 0.5


class NewerRelease(CannotStart):
    pass


@cache
def _revisions() -> list[str]:
    """Oldest first. A migration's file name begins with its revision."""
    return sorted(path.name.partition("_")[0] for path in MIGRATIONS.glob("versions/[0-9]*.py"))


def stored_revision(path: Path) -> str | None:
    """None for a file that is missing or empty. Raises CannotStart for one that this release cannot open."""
    if not path.exists():
        return None
    with closing(sqlite3.connect(path, timeout=LOCK_WAIT_SECONDS)) as db:
        tables = {name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
        if not tables:
            return None
        row = db.execute("SELECT version_num FROM alembic_version").fetchone() if "alembic_version" in tables else None
    if row is None:
        raise CannotStart(
            f"{path} is not a Panggung database. Choose another folder with --data.",
            f"{path} bukan database Panggung. Pindahkan berkas itu ke folder lain, lalu buka Panggung lagi.",
        )
    if row[0] not in _revisions():
        raise NewerRelease(
            f"The database {path} is from a newer release. Update Panggung to open it.",
            "Data Anda dibuat oleh Panggung yang lebih baru. Pasang versi terbaru untuk membukanya.",
        )
    return str(row[0])


def migrate(path: Path) -> None:
    """A data folder's own database is backed up before it is changed."""
    with _failure_told(path):
        revision = stored_revision(path)
    if revision is None:
        _create(path)
    elif revision != _revisions()[-1]:
        if path.name == DATABASE_NAME:
            if path.stat().st_size > SLOW_TO_BACK_UP:
                log.warning("Mencadangkan data sebelum diperbarui / Backing up the data before updating it")
            _back_up(path)
        upgrade(path)


def upgrade(path: Path, target: str = "head") -> None:
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    with _changing(path) as db:
        config.attributes["connection"] = db
        command.upgrade(config, target)


def _create(path: Path) -> None:
    """A test holds the result equal to what the migrations build."""
    draft = path.with_name(f"{path.name}.new")  # An empty file left under the real name would pass for damage.
    draft.unlink(missing_ok=True)
    with _changing(draft) as db:
        whole_schema().create_all(db, checkfirst=False)
        db.exec_driver_sql("CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL PRIMARY KEY)")
        db.exec_driver_sql("INSERT INTO alembic_version VALUES (?)", (_revisions()[-1],))
    draft.replace(path)


def _back_up(path: Path) -> None:
    try:
        write_automatic(path.parent, "update")
    except Refused as error:
        raise StoreFailed("damaged") from error
    except OSError as error:
        cause = error.strerror or error
        raise CannotStart(
            f"Cannot back up {path} before updating it ({cause}). Check the disk's free space.",
            "Data harus dicadangkan sebelum diperbarui. Kosongkan ruang di disk, lalu buka Panggung lagi.",
        ) from error


@contextmanager
def _failure_told(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, DBAPIError) as error:
        cause = cause_of(error, path)
        advice = CAUSES[cause] if cause else f"{error.orig if isinstance(error, DBAPIError) else error}."
        raise CannotStart(
            f"Cannot open the database {path}. {advice}",
            "Database tidak bisa dibuka. Periksa sisa ruang disk, tutup program yang membukanya, lalu coba lagi.",
        ) from error


@contextmanager
def _changing(path: Path) -> Iterator[Connection]:
    """All steps in one transaction, so that a crash leaves the older release's file."""
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        connect_args={"isolation_level": None, "timeout": LOCK_WAIT_SECONDS},
        poolclass=NullPool,
    )
    with _failure_told(path), engine.begin() as db:
        db.exec_driver_sql("BEGIN IMMEDIATE")
        yield db
