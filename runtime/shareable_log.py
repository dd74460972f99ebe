"""A second log, fit to hand to a stranger. It tells which line of code spoke, and never the values that it held.

A message or an exception may quote a name, a secret or someone's pay, and no filter could find them all. So a message
is copied only if it is logged with `extra=SHAREABLE`.
"""

import linecache
import logging
import traceback
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

NAME = "shareable.log"
SHAREABLE = {"shareable": True}


def shareable_text(record: logging.LogRecord) -> str:
    shareable = getattr(record, "shareable", False)
    if isinstance(shareable, str):  # Made by this function in a child process.
        return shareable
    said = record.getMessage() if shareable else linecache.getline(record.pathname, record.lineno).strip()
    error = record.exc_info[1] if record.exc_info else None
    return "\n".join([f"{record.name}:{record.lineno} {said}", *_trail(error)])


class ShareableFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return f"{self.formatTime(record)} {record.levelname} {shareable_text(record)}"


def read_shareable_log(folder: Path) -> str:
    text = ""
    for name in (f"{NAME}.1", NAME):
        with suppress(FileNotFoundError):
            text += (folder / name).read_text("utf-8", errors="replace")
    return text


def _trail(error: BaseException | None, causes_left: int = 5) -> Iterator[str]:
    """By module and not by path, which has the user's name in it."""
    if error and causes_left:
        yield f"  {type(error).__module__}.{type(error).__qualname__}"
        for frame, line in traceback.walk_tb(error.__traceback__):
            yield f"    {frame.f_globals.get('__name__', 'template')}:{line} in {frame.f_code.co_name}"
        yield from _trail(error.__cause__ or error.__context__, causes_left - 1)
