"""Notices when another program deletes, replaces or writes over the files of a database that is open."""

import shutil
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from storage.backup import unused_path
from storage.damage import files_of


class OpenFiles:
    def __init__(self, database: Path) -> None:
        self.overwritten = False
        self._database = database
        self._ours = {path: identity for path in files_of(database) if (identity := _identity(path))}
        self._stamp, self._touched = _stamp(database), False
        self._writing = threading.Lock()

    def are_displaced(self) -> bool:
        return self.overwritten or any(_identity(path) != ours for path, ours in self._ours.items())

    @contextmanager
    def our_writing(self) -> Iterator[None]:
        with self._writing:
            self._touched |= _stamp(self._database) != self._stamp
            try:
                yield
            finally:
                before, self._stamp = self._stamp, _stamp(self._database)
                self._touched |= bool(before and self._stamp and self._stamp[0] < before[0])  # Ours never shrinks it.

    def take_touched(self) -> bool:
        """Whether the file has changed between our own writes, since this was last asked."""
        with self.our_writing():
            touched, self._touched = self._touched, False
            return touched

    def keep_strangers_aside(self) -> Path | None:
        """Before the database is closed, which would write to them or delete them."""
        found = {path: _identity(path) for path in files_of(self._database)}
        strangers = [path for path, identity in found.items() if identity not in (None, self._ours.get(path))]
        if not strangers and not self.overwritten:
            return None
        aside = unused_path(self._database.parent, "replaced")
        aside.mkdir()
        if self.overwritten and found[self._database]:
            shutil.copyfile(self._database, aside / self._database.name)
        for path in strangers:
            path.replace(aside / path.name)
        return aside


def _identity(path: Path) -> tuple[int, int] | None:
    """Windows lets nobody replace an open file, and some of its file systems give one a changing number."""
    try:
        stat = path.stat()
    except OSError:
        return None
    return (0, 0) if sys.platform == "win32" else (stat.st_dev, stat.st_ino)


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        stat = path.stat()
    except OSError:
        return None
    return stat.st_size, stat.st_mtime_ns
