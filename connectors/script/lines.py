"""Reading a script: JSON Lines, and the times in it."""

import codecs
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any, BinaryIO, TypeVar

import msgspec

T = TypeVar("T")
Step = dict[str, Any]

MAX_LINE_BYTES = 4 * 1024 * 1024
MAX_SECONDS = 250_000_000_000  # Short of the year 10000, where dates end.
_EPOCH = datetime.fromtimestamp(0, UTC)


class Malformed(Exception):
    """Its text is the cause, for a person to read."""


def raw_lines(file: BinaryIO) -> Iterator[bytes]:
    return iter(partial(file.readline, MAX_LINE_BYTES + 1), b"")


def parse_line(raw: bytes) -> Step | None:
    """None for a blank line."""
    if len(raw) > MAX_LINE_BYTES:
        raise Malformed(f"the line is longer than {MAX_LINE_BYTES:,} bytes")
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise Malformed("the file is in UTF-16; save it as UTF-8")
    try:
        text = raw.decode("utf-8-sig").strip()
        return msgspec.json.decode(text, type=Step) if text else None
    except UnicodeDecodeError:
        raise Malformed("the line is not UTF-8; save the file as UTF-8") from None
    except (msgspec.DecodeError, RecursionError) as error:
        raise Malformed(f"the line is not a JSON object: {error}") from None


def keys_of(step: Step, shape: type[T]) -> T:
    try:
        return msgspec.convert(step, shape)
    except msgspec.ValidationError as error:
        raise Malformed(str(error)) from None


def moment(value: object) -> int:
    """Unix seconds, or ISO 8601 with an offset, as milliseconds."""
    if isinstance(value, int | float) and not isinstance(value, bool) and abs(value) <= MAX_SECONDS:
        return round(value * 1000)
    try:
        return round((datetime.fromisoformat(value) - _EPOCH) / timedelta(milliseconds=1))  # type: ignore[arg-type]
    except (TypeError, ValueError):
        raise Malformed(f"{value!r:.60} is neither Unix seconds nor an ISO 8601 time with an offset") from None
