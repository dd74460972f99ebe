import pkgutil
import sqlite3
from contextlib import closing
from importlib import import_module

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

import storage
from runtime.folder import CannotStart
from storage.database import Database
from storage.schema import metadata


def test_the_migrations_build_exactly_the_tables_that_the_code_uses(tmp_path):
    for module in pkgutil.walk_packages(storage.__path__, "storage."):
        import_module(module.name)
    with closing(Database(tmp_path / "new.db")) as database, database.reading() as db:
        assert compare_metadata(MigrationContext.configure(db), metadata) == []


@pytest.mark.parametrize(
    ("sql", "says"),
    [
        ("CREATE TABLE alembic_version (version_num); INSERT INTO alembic_version VALUES ('9999')", "newer release"),
        ("CREATE TABLE recipes (name)", "not a Panggung database"),
    ],
)
def test_a_database_that_is_not_ours_to_open_is_refused_untouched(tmp_path, sql, says):
    path = tmp_path / "other.db"
    with closing(sqlite3.connect(path)) as db:
        db.executescript(sql)
    before = path.read_bytes()

    with pytest.raises(CannotStart, match=says):
        Database(path)

    assert path.read_bytes() == before


def test_a_file_that_is_no_database_is_refused_by_name(tmp_path):
    path = tmp_path / "notes.db"
    path.write_text("bukan database " * 100)
    with pytest.raises(CannotStart, match=r"notes\.db"):
        Database(path)
