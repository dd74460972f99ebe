"""The data folder: one running copy at a time, and its log."""

import logging
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from logging.handlers import RotatingFileHandler
from pathlib import Path

from filelock import FileLock, Timeout

LOG_BYTES = 2_000_000


class CannotStart(Exception):
    """Its text is the one line that the user sees."""


def make_writable(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder):
            pass
    except OSError as error:
        message = f"Cannot write to the data folder {folder} ({error.strerror}). Choose another with --data."
        raise CannotStart(message) from error


@contextmanager
def occupied(folder: Path) -> Iterator[None]:
    """The system drops this lock when the process ends, however it ends."""
    make_writable(folder)
    lock = FileLock(folder / "panggung.lock", blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise CannotStart(f"Panggung is already running on the data folder {folder}. Close that copy first.") from None
    try:
        yield
    finally:
        lock.release()


class _OneLine(logging.Formatter):
    """Tracebacks are for the file, not for the host's window."""

    def format(self, record: logging.LogRecord) -> str:
        return f"{self.formatTime(record, '%H:%M:%S')} {record.getMessage()}"


def start_log(folder: Path) -> None:
    file = RotatingFileHandler(folder / "panggung.log", maxBytes=LOG_BYTES, backupCount=2, encoding="utf-8", delay=True)
    file.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    window = logging.StreamHandler(sys.stderr)
    window.setLevel(logging.WARNING)
    window.setFormatter(_OneLine())
    logging.basicConfig(level=logging.INFO, handlers=[file, window])
    logging.raiseExceptions = False  # A full disk must not bury the window in the log's own errors.
    for talkative in ("alembic", "httpx"):  # httpx logs whole URLs, and a webhook's is a secret.
        logging.getLogger(talkative).setLevel(logging.WARNING)
