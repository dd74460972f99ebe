"""Rows from a text file or a paste, whatever its encoding and separator."""

import codecs
import csv
import re
from collections import Counter
from collections.abc import Iterator
from io import StringIO

from msgspec import Struct

from games.refusal import Refused

MAX_TEXT_BYTES = 2**20
MAX_ROWS = 2_000
MAX_COLUMNS = 100

_MARKED = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SEPARATORS = "\t;,|"  # Of equally likely ones, the first.
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[ \t,;]*$', re.IGNORECASE)
_BINARY = re.compile(r"[\x01-\x08\x0e-\x19]")
_OTHER_DOCUMENT = re.compile(r"\s*(%PDF|\{\\rtf|<\?xml|<!doctype|<html|<table|\[\s*[{\"]|\{\s*\")", re.IGNORECASE)
_END = "\x01"  # No text that gets this far holds it.


class Row(Struct, frozen=True):
    number: int  # As a spreadsheet counts them, empty ones included.
    cells: tuple[str, ...]


def decode(data: bytes) -> str:
    encoding = next((name for mark, name in _MARKED if data.startswith(mark)), None)
    if encoding is None and data.count(0) > len(data) / 4:
        encoding = "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    try:
        if encoding:
            return data.decode(encoding)
        return "".join(map(_decode_line, data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)))
    except UnicodeDecodeError as error:
        raise Refused("not_a_list") from error


def _decode_line(line: bytes) -> str:
    """By line, since a file edited in two programs can hold both."""
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252")


def rows_of(text: str) -> list[Row]:
    if _BINARY.search(text) or _OTHER_DOCUMENT.match(text):
        raise Refused("not_a_list")
    lines = StringIO(text.replace("\0", "").replace("\ufeff", ""), newline=None).read().split("\n")
    if told := _SEPARATOR_LINE.match(lines[0]):
        lines[0] = ""
    separator = told[1] if told and told[1] in _SEPARATORS else _likeliest_separator(lines)
    rows: list[Row] = []
    number = 0
    try:
        for number, cells in enumerate(_split([*lines, _END], separator), 1):
            if cells and cells != [_END] and _END in cells[-1]:
                raise Refused("unclosed_quote", row=number)
            if cells != [_END] and any(cell.strip() for cell in cells):
                rows.append(Row(number, tuple(cells[:MAX_COLUMNS])))
            if len(rows) > MAX_ROWS:
                raise Refused("too_many_rows", most=MAX_ROWS)
    except csv.Error as error:  # A cell of over 128 kB.
        raise Refused("not_a_list") from error
    return rows


def _split(lines: list[str], separator: str) -> Iterator[list[str]]:
    return csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)


def _likeliest_separator(lines: list[str]) -> str:
    """The one that the most lines hold outside quotes."""
    unquoted = (re.sub(r'"[^"]*"', "", line) for line in lines[:MAX_ROWS])
    held = Counter(separator for line in unquoted for separator in _SEPARATORS if separator in line)
    return max(_SEPARATORS, key=lambda separator: held[separator])
