import json
import random
import sqlite3
import tracemalloc
from contextlib import closing
from functools import cache
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from zipfile import ZIP_LZMA, ZipFile

import pytest

from games.refusal import Refused
from runtime.folder import DATABASE_NAME, CannotStart
from storage import backup as backups
from storage.backup import AUTOMATIC_KEPT, automatic_backups, backup_chunks, write_backup
from storage.migrate import migrate, stored_revision, upgrade
from storage.pictures import PictureFolder
from storage.restore import unpacked
from tests.support.workbooks import rezipped, workbook


def sql(data, statement, *values):
    with closing(sqlite3.connect(data / DATABASE_NAME)) as db, db:
        return db.execute(statement, values).fetchall()


@cache
def empty_database(revision):
    with TemporaryDirectory() as scratch:
        upgrade(file := Path(scratch, DATABASE_NAME), revision)
        return file.read_bytes()


def folder(path, host, revision="head"):
    path.mkdir()
    (path / DATABASE_NAME).write_bytes(empty_database(revision))
    sql(path, "PRAGMA journal_mode = WAL")
    avatar = PictureFolder(path).put(f"picture of {host}".encode())
    sql(path, "INSERT INTO hosts (id, name, avatar, deleted) VALUES (?, ?, ?, 0)", host, host, avatar)
    return path


def hosts(data):
    return {name: PictureFolder(data).read(avatar) for name, avatar in sql(data, "SELECT name, avatar FROM hosts")}


def backup_of(data):
    return b"".join(backup_chunks(data))


def restore(file, data):
    with unpacked(BytesIO(file), data) as backup:
        return backup.put_in_place(in_use=False)


def contents(data):
    return {path: path.is_file() and path.read_bytes() for path in data.rglob("*")}


@pytest.fixture
def theirs(tmp_path):
    return folder(tmp_path / "theirs", "Ayu")


@pytest.fixture
def ours(tmp_path):
    return folder(tmp_path / "ours", "Budi")


def test_a_restore_brings_back_data_and_pictures_and_can_be_undone(theirs, ours):
    kept = restore(backup_of(theirs), ours)
    assert hosts(ours) == {"Ayu": b"picture of Ayu"}

    PictureFolder(ours).keep_only([])
    restore(kept.read_bytes(), ours)
    assert hosts(ours) == {"Budi": b"picture of Budi"}


def test_only_the_latest_automatic_backups_are_kept(theirs, ours):
    kept = [restore(backup_of(theirs), ours) for _ in range(AUTOMATIC_KEPT + 2)]
    assert len(automatic_backups(ours)) == AUTOMATIC_KEPT
    assert kept[-1].exists()


def test_what_was_deleted_is_not_in_a_backup(theirs):
    with closing(sqlite3.connect(theirs / DATABASE_NAME)) as db:
        db.executescript("PRAGMA secure_delete = 0; INSERT INTO journal (step) VALUES ('Rina'); DELETE FROM journal")
    assert b"Rina" in (theirs / DATABASE_NAME).read_bytes()
    assert b"Rina" not in ZipFile(BytesIO(backup_of(theirs))).read(DATABASE_NAME)


def test_an_older_backup_is_migrated(tmp_path, ours):
    latest = stored_revision(ours / DATABASE_NAME)
    restore(backup_of(folder(tmp_path / "old", "Ayu", "0001")), ours)
    assert (stored_revision(ours / DATABASE_NAME), list(hosts(ours))) == (latest, ["Ayu"])


def test_a_migration_is_preceded_by_one_backup_of_the_older_data(tmp_path, ours):
    old = folder(tmp_path / "old", "Ayu", "0001")
    for _ in range(2):
        migrate(old / DATABASE_NAME)

    [automatic] = automatic_backups(old)
    ZipFile(automatic.path).extractall(tmp_path / "seen")
    assert (automatic.occasion, stored_revision(tmp_path / "seen" / DATABASE_NAME)) == ("update", "0001")
    assert hosts(tmp_path / "seen") == {"Ayu": b"picture of Ayu"}
    assert automatic_backups(ours) == []


def test_data_that_cannot_be_backed_up_is_not_migrated(tmp_path):
    old = folder(tmp_path / "old", "Ayu", "0001")
    (old / "backups").write_text("a file in the folder's place")
    with pytest.raises(CannotStart, match="Cannot back up"):
        migrate(old / DATABASE_NAME)
    assert stored_revision(old / DATABASE_NAME) == "0001"


def test_a_damaged_database_is_set_aside_whole_by_a_restore(theirs, ours):
    (ours / DATABASE_NAME).write_bytes(b"rusak " * 1000)
    kept = restore(backup_of(theirs), ours)
    assert ((kept / DATABASE_NAME).read_bytes(), list(hosts(ours))) == (b"rusak " * 1000, ["Ayu"])


def with_manifest(file, changes=None, **fields):
    return rezipped(file, {"manifest.json": lambda text: json.dumps(json.loads(text) | fields), **(changes or {})})


def with_database(file, database):
    return with_manifest(file, {DATABASE_NAME: lambda _: database}, database_sha256=sha256(database).hexdigest())


def picture_in(file):
    return next(name for name in ZipFile(BytesIO(file)).namelist() if name.startswith("pictures/"))


def from_a_newer_release(data):
    sql(data, "UPDATE alembic_version SET version_num = '9999'")
    return backup_of(data)


@pytest.mark.parametrize(
    ("code", "make"),
    [
        ("not_a_backup", lambda data: b""),
        ("not_a_backup", lambda data: workbook(Host=[["Ayu"]])),
        ("not_a_backup", lambda data: (data / DATABASE_NAME).read_bytes()),
        ("not_a_backup", lambda data: with_database(backup_of(data), b"")),
        ("backup_damaged", lambda data: backup_of(data)[:-30]),
        ("backup_damaged", lambda data: backup_of(data)[:45]),
        ("backup_damaged", lambda data: with_database(backup_of(data), b"bukan database" * 999)),
        (
            "backup_damaged",
            lambda data: rezipped(backup_of(data), {DATABASE_NAME: lambda b: b.replace(b"Ayu", b"Aya")}),
        ),
        ("backup_damaged", lambda data: rezipped(file := backup_of(data), {picture_in(file): lambda _: None})),
        ("backup_damaged", lambda data: rezipped(file := backup_of(data), {picture_in(file): lambda _: b"<svg>"})),
        ("backup_damaged", lambda data: rezipped(backup_of(data), {"manifest.json": lambda m: m + b" " * 2**21})),
        ("backup_damaged", lambda data: rezipped(backup_of(data), {}, ZIP_LZMA)),
        ("backup_newer", lambda data: with_manifest(backup_of(data), format=2)),
        ("backup_newer", from_a_newer_release),
    ],
)
def test_a_foreign_damaged_or_newer_file_is_refused_and_nothing_is_touched(theirs, ours, code, make):
    before = contents(ours)
    with pytest.raises(Refused, match=code):
        restore(make(theirs), ours)
    assert contents(ours) == before


def test_a_backup_too_large_for_the_disk_is_refused_before_it_is_unpacked(theirs, ours, monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=100_000))
    with pytest.raises(Refused, match="no_room"):
        restore(backup_of(theirs), ours)


def test_a_mangled_backup_is_refused_or_is_the_same_data(theirs, ours):
    chance, sound, refused = random.Random(8), backup_of(theirs), 0
    for _ in range(400):
        file = bytearray(sound)
        for _ in range(chance.randint(1, 3)):
            at = chance.choice([chance.randrange(len(file)), chance.randrange(70), -chance.randint(1, 500)])
            file[at] = chance.choice([0, 255, chance.randrange(256)])
        try:
            with unpacked(BytesIO(file), ours) as backup:
                assert hosts(backup.work) == {"Ayu": b"picture of Ayu"}
        except Refused:
            refused += 1
    assert 200 < refused < 400


def test_a_large_database_passes_through_little_memory(theirs, ours, tmp_path):
    sql(theirs, "INSERT INTO journal (step) VALUES (zeroblob(30000000)), (randomblob(10000000))")
    tracemalloc.start()
    try:
        write_backup(theirs, tmp_path / "file")
        with (tmp_path / "file").open("rb") as file, unpacked(file, ours) as backup:
            backup.put_in_place(in_use=False)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert sql(ours, "SELECT sum(length(step)) FROM journal") == [(40_000_000,)]
    assert peak < 8 * 2**20


def test_a_backup_that_fails_leaves_the_earlier_file_of_that_name(theirs, tmp_path, monkeypatch):
    def disk_fills(_):
        yield b"PK"
        raise OSError("No space left")

    (tmp_path / "file").write_bytes(b"yesterday's")
    monkeypatch.setattr(backups, "backup_chunks", disk_fills)
    with pytest.raises(OSError, match="No space"):
        write_backup(theirs, tmp_path / "file")
    assert [(path.name, path.read_bytes()) for path in tmp_path.glob("file*")] == [("file", b"yesterday's")]
