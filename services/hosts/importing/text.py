"""Rows from a text file or a paste, whatever its encoding and separator."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from io import StringIO
from math import inf

from charset_normalizer import from_bytes
from msgspec import Struct

from games.refusal import Refused

MAX_TEXT_BYTES = 2**20
MAX_ROWS = 2_000
MAX_COLUMNS = 100

# Not "utf_16_le" or "utf_16_be": given those, the library reads a short Windows-1252 list as Chinese.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_SEPARATORS = "\t;,|"  # In order of preference, for a tie.
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[ \t,;]*$', re.IGNORECASE)
_BINARY = re.compile(r"[\x01-\x08\x0e-\x19]")
_OTHER_DOCUMENT = re.compile(r"\s*(%PDF|\{\\rtf|<\?xml|<!doctype|<html|<table|\[\s*[{\"]|\{\s*\")", re.IGNORECASE)
# What WhatsApp puts before a copied or exported message: its time, in brackets or before a dash, and its sender.
_MOMENT = r"[\d/.,: -]*\d[.:]\d\d(?:\s?[AP]\.?M\.?)?[\d/.,: -]*"
_CHAT_PREFIX = re.compile(rf"\u200e?(?:\[{_MOMENT}\] |\d+/\d+/{_MOMENT} - )(?:([^:]{{1,60}}): )?", re.IGNORECASE)
_END = "\x01"  # Marks the end, to find an unclosed quote. Text that holds it is refused as binary.


class Row(Struct, frozen=True):
    number: int  # As a spreadsheet counts them, empty ones included.
    cells: tuple[str, ...]


def decode(data: bytes) -> str:
    # The smallest sample, and no limit on oddness: judged as prose, a name like “✨Luna✨” counts against UTF-8.
    match = from_bytes(data, cp_isolation=_ENCODINGS, steps=1, chunk_size=1, threshold=inf).best()
    if match is None:
        raise Refused("not_a_list")
    return str(match)


def rows_of(text: str) -> list[Row]:
    if _BINARY.search(text) or _OTHER_DOCUMENT.match(text):
        raise Refused("not_a_list")
    # Without its zero bytes, UTF-16 that has no BOM reads as Latin text.
    lines = StringIO(text.replace("\0", "").replace("\ufeff", ""), newline=None).read().split("\n")
    lines = [_without_chat_prefix(line) for line in lines]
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


def _without_chat_prefix(line: str) -> str:
    """A sender who wrote only a username is the host."""
    if (prefix := _CHAT_PREFIX.match(line[:120])) is None:
        return line
    message = line[prefix.end() :]
    return f"{prefix[1]} {message}" if prefix[1] and re.fullmatch(r"@\S+\s*", message) else message


def _split(lines: list[str], separator: str) -> Iterator[list[str]]:
    return csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)


def _likeliest_separator(lines: list[str]) -> str:
    """The one that the most lines hold outside quotes."""
    unquoted = (re.sub(r'"[^"]*"', "", line) for line in lines[:MAX_ROWS])
    held = Counter(separator for line in unquoted for separator in _SEPARATORS if separator in line)
    return max(_SEPARATORS, key=lambda separator: held[separator])
