"""The data folder: one running copy at a time."""

import errno
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

NEARLY_FULL_BYTES = 1024 * 1024
DATABASE_NAME = "panggung.db"


class CannotStart(Exception):
    """Its text is the one line that the user sees."""


def cause_of_failed_write(folder: Path, error: BaseException) -> str:
    """`full` or `unwritable`. A full disk often shows only as an I/O error, so the disk itself is asked too."""
    if getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT):
        return "full"
    try:
        return "full" if shutil.disk_usage(folder).free < NEARLY_FULL_BYTES else "unwritable"
    except OSError:
        return "unwritable"


def make_writable(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder):
            pass
    except OSError as error:
        raise _cannot_write(folder, error) from error


@contextmanager
def occupied(folder: Path) -> Iterator[None]:
    """The system drops this lock when the process ends, however it ends."""
    make_writable(folder)
    lock = FileLock(folder / "panggung.lock", blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise CannotStart(f"Panggung is already running on the data folder {folder}. Close that copy first.") from None
    except OSError as error:
        raise _cannot_write(folder, error) from error
    try:
        yield
    finally:
        lock.release()


def _cannot_write(folder: Path, error: OSError) -> CannotStart:
    advice = "Free some space." if error.errno == errno.ENOSPC else "Choose another with --data."
    return CannotStart(f"Cannot write to the data folder {folder} ({error.strerror}). {advice}")
