"""Files that the owner sends. A refusal of one names it."""

from collections.abc import Iterator
from contextlib import contextmanager

from flask import request
from werkzeug.datastructures import FileStorage

from games.refusal import Refused

MAX_NAME_SHOWN = 80


@contextmanager
def uploaded_file() -> Iterator[FileStorage]:
    """The form's `file`. A refusal raised in the block gains the detail `file`, for its sentence."""
    file = request.files.get("file")
    if not file:
        raise Refused("no_file")
    try:
        yield file
    except Refused as refusal:
        refusal.details["file"] = (file.filename or "")[-MAX_NAME_SHOWN:]
        raise
