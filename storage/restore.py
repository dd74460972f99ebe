"""Reads a backup. All of it is unpacked, checked and migrated aside before anything present is touched."""

import shutil
import sqlite3
import struct
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

import msgspec
from msgspec import Struct

from games.refusal import Refused
from runtime.folder import DATABASE_NAME, CannotStart
from storage.backup import CHUNK, FORMAT, MANIFEST_NAME, Manifest, unused_path, work_folder, write_automatic
from storage.damage import files_of, move_aside
from storage.migrate import NewerRelease, stored_revision, upgrade
from storage.pictures import PictureFolder, name_of

MAX_READ = 8 * 2**20  # Bounds the archive's directory, which is read in one piece: some 80,000 pictures.
MAX_SMALL_FILE = 2**20
_NAME_AT = 30  # Of the first entry, in any ZIP.
_BROKEN = (
    BadZipFile, zlib.error, struct.error, EOFError, KeyError, ValueError, OverflowError, RuntimeError,
    msgspec.DecodeError,
)  # fmt: skip


class _AnyFormat(Struct):
    format: int


@dataclass(frozen=True)
class Unpacked:
    """A sound backup, ready to take the place of what is in `data`."""

    data: Path
    work: Path
    made_at: int

    def put_in_place(self, *, in_use: bool) -> Path | None:
        """Returns where the replaced data is kept. A database `in_use` must have no writer at work meanwhile."""
        kept = self._keep_present(in_use)
        self.add_pictures()
        try:
            with (
                closing(sqlite3.connect(self.work / DATABASE_NAME)) as source,
                closing(sqlite3.connect(self.data / DATABASE_NAME)) as target,
            ):
                source.backup(target, progress=_give_up_if_locked)  # One transaction: a crash leaves all or nothing.
        except sqlite3.Error as error:
            raise OSError(str(error)) from error
        return kept

    def add_pictures(self) -> None:
        pictures, unpacked_pictures = PictureFolder(self.data), PictureFolder(self.work)
        for name in unpacked_pictures.names():
            pictures.put((unpacked_pictures.path / name).read_bytes())

    def _keep_present(self, in_use: bool) -> Path | None:
        try:
            return write_automatic(self.data, "restore")
        except Refused as refusal:
            if in_use:
                raise
            if refusal.code == "nothing_stored" and not files_of(self.data / DATABASE_NAME)[1].exists():
                return None
        aside = unused_path(self.data, "damaged")
        move_aside(self.data / DATABASE_NAME, aside)
        return aside


@contextmanager
def unpacked(file: IO[bytes], data: Path) -> Iterator[Unpacked]:
    """Refuses `not_a_backup`, `backup_damaged`, `backup_newer` and `no_room`, or raises OSError."""
    head = file.read(_NAME_AT + len(DATABASE_NAME))
    if not head.startswith(b"PK\3\4") or head[_NAME_AT:] != DATABASE_NAME.encode():
        raise Refused("not_a_backup")
    with work_folder(data) as work:
        try:
            with ZipFile(_Measured(file)) as archive:
                manifest = _unpack(archive, work)
        except _BROKEN as error:
            raise Refused("backup_damaged") from error
        _check_and_migrate(work / DATABASE_NAME)
        yield Unpacked(data, work, manifest.made_at)


def _unpack(archive: ZipFile, work: Path) -> Manifest:
    stated = _small_file(archive, archive.getinfo(MANIFEST_NAME))
    if msgspec.json.decode(stated, type=_AnyFormat).format > FORMAT:
        raise Refused("backup_newer")
    manifest = msgspec.json.decode(stated, type=Manifest)
    pictures = [entry for entry in archive.infolist() if entry.filename.startswith("pictures/")]
    if len(pictures) != manifest.pictures:
        raise Refused("backup_damaged")
    # Unpacked, then in the database's log, then in the database.
    needed = 3 * sum(entry.file_size for entry in archive.infolist())
    if needed > shutil.disk_usage(work).free:
        raise Refused("no_room", megabytes=needed // 2**20 + 1)

    digest = sha256()
    with _open(archive, archive.getinfo(DATABASE_NAME)) as source, (work / DATABASE_NAME).open("wb") as copy:
        while chunk := source.read(CHUNK):
            digest.update(chunk)
            copy.write(chunk)
    if digest.hexdigest() != manifest.database_sha256:
        raise Refused("backup_damaged")
    folder = PictureFolder(work).path
    folder.mkdir()
    for entry in pictures:
        picture = _small_file(archive, entry)
        if entry.filename != f"pictures/{name_of(picture)}":
            raise Refused("backup_damaged")
        (folder / name_of(picture)).write_bytes(picture)
    return manifest


def _open(archive: ZipFile, entry: ZipInfo) -> IO[bytes]:
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # The others inflate without a bound.
        raise Refused("backup_damaged")
    return archive.open(entry)


def _small_file(archive: ZipFile, entry: ZipInfo) -> bytes:
    if entry.file_size > MAX_SMALL_FILE:
        raise Refused("backup_damaged")
    with _open(archive, entry) as file:
        return file.read(MAX_SMALL_FILE)


def _check_and_migrate(database: Path) -> None:
    try:
        with closing(sqlite3.connect(database)) as db:
            if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise Refused("backup_damaged")
        if stored_revision(database) is None:
            raise Refused("not_a_backup")
        upgrade(database)
    except NewerRelease as error:
        raise Refused("backup_newer") from error
    except (sqlite3.Error, CannotStart) as error:
        raise Refused("backup_damaged") from error


def _give_up_if_locked(status: int, _remaining: int, _total: int) -> None:
    """Or sqlite3 would wait for ever."""
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        raise OSError("database is locked")


class _Measured:
    """A file that will not be led, by a broken archive, to read too much at once or outside itself."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._size = file, file.seek(0, 2)

    def read(self, size: int = -1, /) -> bytes:
        if (self._size - self.tell() if size < 0 else size) > MAX_READ:
            raise BadZipFile("an entry or the directory is too large")
        return self._file.read(size)

    def seek(self, offset: int, whence: int = 0, /) -> int:
        place = offset + (0, self.tell(), self._size)[whence]
        if not 0 <= place <= self._size:
            raise BadZipFile("a place outside the file")
        return self._file.seek(place)

    def tell(self) -> int:
        return self._file.tell()

    def seekable(self) -> bool:
        return True
