"""Lines that must outlast the process while the database takes nothing. Each goes to every place that takes it."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

RESERVED_BYTES = 4 * 2**20


class Spool:
    """The `home` file is kept filled with zeros, so that it can be written over when the disk is full."""

    def __init__(self, home: Path) -> None:
        self._home = home
        self._ends: dict[Path, int] = {}

    def read(self, elsewhere: Iterable[Path]) -> list[bytes]:
        """Once, before anything is added. A crash may have cut a line short."""
        lines = []
        for path in (self._home, *elsewhere):
            with suppress(OSError):
                if written := path.read_bytes().rstrip(b"\0"):
                    self._ends[path] = len(written)
                    lines += written.splitlines()
        return lines

    @property
    def is_empty(self) -> bool:
        return not self._ends

    def add(self, lines: list[bytes], elsewhere: Iterable[Path]) -> bool:
        """Returns whether any place took them."""
        text, taken = b"\n" + b"\n".join(lines), False
        for path in (self._home, *elsewhere):
            with suppress(OSError), open(path, "r+b", opener=_made_if_missing) as file:
                file.seek(self._ends.setdefault(path, 0))
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
                self._ends[path] += len(text)
                taken = True
        return taken

    def empty(self) -> None:
        for path in list(self._ends):
            with suppress(OSError):
                path.unlink(missing_ok=True)
                del self._ends[path]

    def reserve(self) -> None:
        with suppress(OSError), open(self._home, "ab", opener=_made_if_missing) as file:
            file.write(bytes(max(0, RESERVED_BYTES - file.tell())))


def _made_if_missing(path: str, flags: int) -> int:
    return os.open(path, flags | os.O_CREAT, 0o600)
