"""The log: a file in the data folder, and warnings in the host's window. Neither may ever hold up the show."""

import atexit
import logging
import shutil
import sys
import threading
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path
from queue import Full, Queue
from typing import TextIO

from runtime import shareable_log

LOG_BYTES = 2_000_000
MAX_UNSHOWN_LINES = 100


class Window(logging.Handler):
    """Writes from a thread of its own: on Windows, a click in the console stops all output until a key is pressed."""

    def __init__(self, stream: TextIO) -> None:
        super().__init__(logging.WARNING)
        self._stream = stream
        self._lines: Queue[str] = Queue(MAX_UNSHOWN_LINES)
        threading.Thread(target=self._show, name="window", daemon=True).start()

    def emit(self, record: logging.LogRecord) -> None:
        """Tracebacks are for the file."""
        first_line = record.getMessage().partition("\n")[0]
        with suppress(Full):
            self._lines.put_nowait(f"{logging.Formatter().formatTime(record, '%H:%M:%S')} {first_line}\n")

    def finish(self) -> None:
        self._lines.join()

    def _show(self) -> None:
        while True:
            line = self._lines.get()
            with suppress(OSError, ValueError):
                self._stream.write(line)
                self._stream.flush()
            self._lines.task_done()


def start_log(folder: Path) -> None:
    file = _file(
        folder / "panggung.log", LOG_BYTES, logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s")
    )
    shareable = _file(folder / shareable_log.NAME, LOG_BYTES // 10, shareable_log.ShareableFormatter())
    window = Window(sys.stderr)
    atexit.register(window.finish)
    logging.basicConfig(level=logging.INFO, handlers=[file, shareable, window])
    logging.raiseExceptions = False  # A full disk must not bury the window in the log's own errors.
    for talkative in ("alembic", "httpx"):  # httpx logs whole URLs, and a webhook's is a secret.
        logging.getLogger(talkative).setLevel(logging.WARNING)


def reopen_log() -> None:
    """After its file was deleted. The next line makes it again."""
    for handler in logging.root.handlers:
        if isinstance(handler, RotatingFileHandler):
            handler.close()


def _file(path: Path, size: int, formatter: logging.Formatter) -> logging.Handler:
    file = RotatingFileHandler(path, maxBytes=size, backupCount=1, encoding="utf-8", errors="replace", delay=True)
    file.rotator = _copy_and_empty
    file.setFormatter(formatter)
    return file


def _copy_and_empty(log: str, older: str) -> None:
    """Windows cannot rename a log that someone is reading."""
    with suppress(OSError):
        shutil.copyfile(log, older)
    Path(log).write_bytes(b"")
