"""Writes a backup: a ZIP of the database, the pictures and a manifest. No secret is in any of them."""

import os
import sqlite3
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from hashlib import sha256
from pathlib import Path
from shutil import copyfileobj, rmtree
from tempfile import TemporaryDirectory
from typing import IO, Literal
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import msgspec
from msgspec import Struct

from games.refusal import Refused
from runtime.clock import system_time
from runtime.folder import DATABASE_NAME, check_writable
from storage.damage import SMALLEST_DATABASE, size_of
from storage.pictures import PictureFolder, name_of

Occasion = Literal["update", "restore", "live"]

FORMAT = 1
MANIFEST_NAME = "manifest.json"
SUFFIX = ".panggung"  # Not .zip, which Safari would unpack as it downloads.
CHUNK = 2**20
AUTOMATIC_KEPT = 5
AFTER_LIVE_KEPT = 10
_WORK_PREFIX = "work-"
_ABANDONED_AFTER = 86_400


class Manifest(Struct, frozen=True):
    format: int
    made_at: int
    database_sha256: str
    pictures: int


class Automatic(Struct, frozen=True):
    path: Path
    occasion: str
    made_at: int
    size: int


def backup_chunks(data: Path) -> Generator[bytes, None, None]:
    """The file, piece by piece. The database is one snapshot, taken at the first piece without holding up a writer."""
    sink, digest, folder = _Sink(), sha256(), PictureFolder(data)
    with work_folder(data) as work:
        _snapshot(data / DATABASE_NAME, work / DATABASE_NAME)
        made_at, pictures = system_time(), 0
        with ZipFile(sink, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            with (
                (work / DATABASE_NAME).open("rb") as source,
                archive.open(DATABASE_NAME, "w", force_zip64=True) as entry,
            ):
                while chunk := source.read(CHUNK):
                    digest.update(chunk)
                    entry.write(chunk)
                    yield sink.take()
            for name in sorted(folder.names()):
                if (picture := folder.read(name)) and name_of(picture) == name:  # A spoilt one would spoil it all.
                    archive.writestr(f"pictures/{name}", picture, ZIP_STORED)
                    pictures += 1
                    yield sink.take()
            archive.writestr(
                MANIFEST_NAME, msgspec.json.encode(Manifest(FORMAT, made_at, digest.hexdigest(), pictures))
            )
        yield sink.take()


def write_backup(data: Path, file: Path) -> None:
    """The file appears whole or not at all. Refuses `nothing_stored` and `data_damaged`, or raises OSError."""
    with _drafted(file) as out, closing(backup_chunks(data)) as chunks:
        out.writelines(chunks)


@contextmanager
def _drafted(file: Path) -> Iterator[IO[bytes]]:
    draft = file.with_name(f"{file.name}.part")
    try:
        with draft.open("wb") as out:
            yield out
            out.flush()
            os.fsync(out.fileno())
        draft.replace(file)
    finally:
        with suppress(OSError):
            draft.unlink()


def write_automatic(data: Path, occasion: Occasion) -> Path:
    file = unused_path(data, "after-live" if occasion == "live" else f"before-{occasion}", SUFFIX)
    write_backup(data, file)
    _delete_older(file, occasion)
    return file


def copy_automatic(backup: Automatic, folder: Path) -> None:
    """The copy appears whole or not at all. A folder that is missing, as on an unplugged drive, is not made."""
    with _drafted(folder / backup.path.name) as out, backup.path.open("rb") as source:
        copyfileobj(source, out, CHUNK)
    os.utime(folder / backup.path.name, (backup.made_at / 1000,) * 2)
    _delete_older(folder / backup.path.name, backup.occasion)


def _delete_older(newest: Path, occasion: str) -> None:
    older = [backup for backup in backups_in(newest.parent) if backup.occasion == occasion and backup.path != newest]
    for backup in older[(AFTER_LIVE_KEPT if occasion == "live" else AUTOMATIC_KEPT) - 1 :]:
        with suppress(OSError):  # On Windows, while it is being read.
            backup.path.unlink()


def automatic_backups(data: Path) -> list[Automatic]:
    return backups_in(data / "backups")


def backups_in(folder: Path) -> list[Automatic]:
    """The automatic ones, newest first."""
    backups = []
    for path in (*folder.glob(f"before-*{SUFFIX}"), *folder.glob(f"after-live-*{SUFFIX}")):
        with suppress(FileNotFoundError):  # Just deleted for a newer one.
            stat = path.stat()
            backups.append(Automatic(path, path.name.split("-")[1], stat.st_mtime_ns // 10**6, stat.st_size))
    return sorted(backups, key=lambda backup: backup.made_at, reverse=True)


def unused_path(data: Path, stem: str, suffix: str = "") -> Path:
    """In the folder of automatic backups, named after the local time."""
    (data / "backups").mkdir(exist_ok=True)
    stem = f"{stem}-{time_stamp()}"
    names = (stem if n == 1 else f"{stem}-{n}" for n in range(1, 1000))
    return next(path for name in names if not (path := data / "backups" / f"{name}{suffix}").exists())


def time_stamp() -> str:
    return datetime.now().astimezone().strftime("%Y%m%d-%H%M%S")


@contextmanager
def work_folder(data: Path) -> Iterator[Path]:
    """Inside the data folder: the system's temporary one may be small, or held in memory."""
    for left in data.glob(f"{_WORK_PREFIX}*{SUFFIX}"):
        with suppress(OSError):
            if left.stat().st_mtime < system_time() / 1000 - _ABANDONED_AFTER:
                rmtree(left)
    check_writable(data)
    with TemporaryDirectory(SUFFIX, _WORK_PREFIX, data, ignore_cleanup_errors=True) as work:
        yield Path(work)


def _snapshot(database: Path, copy: Path) -> None:
    """VACUUM leaves out freed pages, and with them whatever was deleted."""
    if not database.is_file():
        raise Refused("nothing_stored")
    if size_of(database) < SMALLEST_DATABASE:
        raise Refused("data_damaged")
    try:
        with closing(sqlite3.connect(database, isolation_level=None)) as db:
            db.execute("VACUUM INTO ?", [str(copy)])
    except sqlite3.OperationalError as error:
        raise OSError(str(error)) from error
    except sqlite3.DatabaseError as error:
        raise Refused("data_damaged") from error


class _Sink:
    """Collects what ZipFile writes until it is taken."""

    def __init__(self) -> None:
        self._pieces: list[bytes] = []

    def write(self, piece: bytes, /) -> int:
        self._pieces.append(piece)
        return len(piece)

    def take(self) -> bytes:
        pieces, self._pieces = self._pieces, []
        return b"".join(pieces)

    def flush(self) -> None:
        pass

    def close(self) -> None:
        pass
