"""Files that the owner sends. A refusal of one names it."""

from collections.abc import Iterator
from contextlib import contextmanager

from flask import request
from werkzeug.datastructures import FileStorage

from games.refusal import Refused

MAX_NAME_SHOWN = 80


@contextmanager
def uploaded_file() -> Iterator[FileStorage]:
    """The form's `file`, named in any refusal that the block raises."""
    file = request.files.get("file")
    if not file:
        raise Refused("no_file")
    with naming(file.filename or ""):
        yield file


@contextmanager
def naming(file: str) -> Iterator[None]:
    """A refusal raised in the block gains the detail `file`, for its sentence."""
    try:
        yield
    except Refused as refusal:
        refusal.details["file"] = file[-MAX_NAME_SHOWN:]
        raise
