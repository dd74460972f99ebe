"""The data folder: one running copy at a time."""

import errno
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

NEARLY_FULL_BYTES = 1024 * 1024
DATABASE_NAME = "panggung.db"


class CannotStart(Exception):
    """Its text is the one line that a terminal shows. A message box puts `indonesian` first, which names no command."""

    def __init__(self, english: str, indonesian: str | None = None) -> None:
        super().__init__(english)
        self.indonesian = indonesian


class AlreadyRunning(CannotStart):
    pass


def cause_of_failed_write(folder: Path, error: BaseException) -> str:
    """`full` or `unwritable`. A full disk often shows only as an I/O error, so the disk itself is asked too."""
    if getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT):
        return "full"
    try:
        return "full" if shutil.disk_usage(folder).free < NEARLY_FULL_BYTES else "unwritable"
    except OSError:
        return "unwritable"


def check_writable(folder: Path) -> None:
    """Raises OSError. Call it before `tempfile`, which on Windows retries a PermissionError without end."""
    probe = folder / f".probe-{secrets.token_hex(8)}"
    probe.touch(exist_ok=False)
    with suppress(PermissionError):  # A virus scanner may hold it open.
        probe.unlink()


def make_writable(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        check_writable(folder)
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
        raise AlreadyRunning(
            f"Panggung is already running on the data folder {folder}. Close that copy first.",
            "Panggung masih berjalan. Klik kanan ikonnya di dekat jam, pilih Berhenti, lalu buka lagi.",
        ) from None
    except OSError as error:
        raise _cannot_write(folder, error) from error
    try:
        yield
    finally:
        lock.release()


def _cannot_write(folder: Path, error: OSError) -> CannotStart:
    if error.errno == errno.ENOSPC:
        advice, indonesian = "Free some space.", "Kosongkan sedikit ruang di disk"
    else:
        advice = "Choose another with --data."
        indonesian = "Pastikan disknya terpasang, folder itu boleh Anda tulisi, dan antivirus tidak memblokirnya"
    return CannotStart(
        f"Cannot write to the data folder {folder} ({error.strerror}). {advice}",
        f"Panggung tidak bisa menulis ke folder data {folder}. {indonesian}, lalu buka Panggung lagi.",
    )
