import pkgutil
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from importlib import import_module

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

import storage
from runtime.folder import CannotStart
from storage.database import Database
from storage.migrate import upgrade
from storage.schema import metadata
from tests.support.show import ROOT


def test_the_migrations_build_exactly_the_tables_that_the_code_uses(tmp_path):
    for module in pkgutil.walk_packages(storage.__path__, "storage."):
        import_module(module.name)
    upgrade(tmp_path / "migrated.db")
    with closing(Database(tmp_path / "migrated.db")) as database, database.reading() as db:
        assert compare_metadata(MigrationContext.configure(db), metadata) == []


def shape_of(path):
    """Its revision, every table's columns and options, and every index, however their SQL was spelled."""
    with closing(sqlite3.connect(path)) as db:
        shape = {"revision": db.execute("SELECT * FROM alembic_version").fetchall()}
        for kind, name, sql in db.execute("SELECT type, name, sql FROM sqlite_master").fetchall():
            details = [db.execute(f"PRAGMA {kind}_xinfo({name})").fetchall()]
            details += db.execute(f"PRAGMA foreign_key_list({name})").fetchall()
            shape[name] = details, re.findall(r"WITHOUT ROWID|AUTOINCREMENT|UNIQUE|CHECK|COLLATE|WHERE .*", sql or "")
        return shape


def test_a_new_database_is_what_the_migrations_would_build_and_is_made_without_alembic(tmp_path):
    script = "import sys, storage.migrate as m; m.migrate(m.Path(sys.argv[1])); import app; print(*sys.modules)"
    made = subprocess.run([sys.executable, "-c", script, tmp_path / "new.db"], cwd=ROOT, capture_output=True, text=True)
    upgrade(tmp_path / "migrated.db")

    assert shape_of(tmp_path / "new.db") == shape_of(tmp_path / "migrated.db")
    assert "sqlalchemy" in made.stdout.split()
    assert "alembic" not in made.stdout.split()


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
