"""Takes off what is only decoration in a list, and splits a line as typed in a chat into its cells."""

import re
from collections.abc import Sequence

from games.names import clean_text
from services.hosts.importing.text import Row

MAX_CELL = 300

_NOTHING = re.compile(
    r"[-–—=_:*@. ]*|\?|```\w*|#?n/a|null|none|tb[ad]|kosong|menyusul|belum|(belum|tidak|gak) (ada|punya)", re.IGNORECASE
)
_BULLET = re.compile(r"(\d{1,3}[.)](?!\d)|#\d{1,3} |[-*·–] |•) ?(?=\S)")
_BOLD = re.compile(r"(?<!\S)(\*\*?)([^*]+)\1(?![^\s:,])")
_NAME_THEN_HANDLE = re.compile(
    r"(.*?[^\s(:=,;|–—-])[\s(:=,;|–—-]+(@ ?[\w.]+|(?!//)\S*tiktok\.com/[^\s)]+)\)?", re.IGNORECASE
)
_HANDLE_THEN_NAME = re.compile(r"(@[\w.]+)[\s(:=,;|–—-]+([^()]+)\)?")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")


def tidied(rows: Sequence[Row]) -> list[Row]:
    cleaned = (Row(row.number, tuple(map(_tidied_cell, row.cells))) for row in rows)
    filled = [row for row in cleaned if any(row.cells)]
    bulleted = sum(bool(_BULLET.match(row.cells[0])) for row in filled) > 1
    return [_line_split(_without_bullet(row, bulleted)) for row in filled]


def _tidied_cell(cell: str) -> str:
    cell = _BOLD.sub(r"\2", clean_text(_TERMINAL_COLOUR.sub("", cell[:MAX_CELL]))).strip() if cell else ""
    cell = cell[1:] if cell.startswith("'@") else cell  # Excel's way to say that this is no formula.
    return "" if _NOTHING.fullmatch(cell) else cell


def _without_bullet(row: Row, bulleted: bool) -> Row:
    """Alone in its list, “99.store” is a username and not the 99th host."""
    first, *rest = row.cells
    bullet = _BULLET.match(first)
    if bullet and (bulleted or not bullet[0].endswith(".")):
        return Row(row.number, (first[bullet.end() :], *rest))
    return row


def _line_split(row: Row) -> Row:
    """“Ayu (@ayu)” as its name and its handle."""
    if any(row.cells[1:]):
        return row
    if found := _NAME_THEN_HANDLE.fullmatch(row.cells[0]):
        return Row(row.number, (found[1], found[2]))
    if found := _HANDLE_THEN_NAME.fullmatch(row.cells[0]):
        return Row(row.number, (found[2], found[1]))
    return row
