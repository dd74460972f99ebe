"""From a file or a paste to the hosts that it lists."""

import re
from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct

from games.names import clean_name, clean_text
from games.refusal import Refused
from services.wall.importing import text, workbook
from services.wall.importing.columns import Table, find_header, find_table, is_marked_handle
from services.wall.importing.text import MAX_TEXT_BYTES, Row
from services.wall.roster import MAX_HOST_NAME

MAX_FILE_BYTES = 5 * 2**20
MAX_CELL = 300
LONGEST_NUMERIC_HANDLE = 9  # Anything longer is a telephone number or an account's id.

_ZIP, _OLD_OFFICE = b"PK\3\4", b"\xd0\xcf\x11\xe0"
_NOTHING = re.compile(r"[-–—=_:*@?. ]*|```\w*|#?n/a|null|none|belum ada|tidak ada", re.IGNORECASE)
_BULLET = re.compile(r"^(\d{1,3}[.)] ?(?!\d)|[-*•·–] |•)")
_NAME_THEN_HANDLE = re.compile(r"(.*?[^\s(:=–—-])[\s(:=–—-]+(@ ?[\w.]+|(?!//)\S*tiktok\.com/[^\s)]+)\)?", re.IGNORECASE)
_HANDLE_THEN_NAME = re.compile(r"(@[\w.]+)[\s(:=–—-]+([^()]+)\)?")
_SUM = re.compile(r"(grand )?(total|jumlah)( hosts?)?[:\s\d]*", re.IGNORECASE)
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")


class Entry(Struct, frozen=True, array_like=True):
    row: int
    name: str  # Empty when the row has only a handle.
    handle: str | None


class Listing(Struct, frozen=True):
    entries: Sequence[Entry]
    problems: Sequence[Refused] = ()  # Each has its `row`. With any, nothing may be imported.
    skipped: Sequence[str] = ()  # What was taken for a title or a sum.
    unread: Sequence[str] = ()  # The first cell of each other column.
    sheet: str | None = None  # Named if there were several.


def read_file(data: bytes, parse_handle: Callable[[str], str]) -> Listing:
    """By its content, whatever its extension says."""
    most = MAX_FILE_BYTES if data.startswith(_ZIP) else MAX_TEXT_BYTES
    if data.startswith(_OLD_OFFICE):
        raise Refused("old_workbook")
    if len(data) > most:
        raise Refused("file_too_large", most=most // 2**20)
    if not data.startswith(_ZIP):
        return read_text(text.decode(data), parse_handle)
    sheets = {name: _tidied(rows) for name, rows in workbook.sheets_of(data).items()}
    fitting = [name for name, rows in sheets.items() if find_header(rows) is not None] or list(sheets)
    if len(fitting) > 1:
        raise Refused("several_sheets", sheets=", ".join(fitting))
    if not fitting:
        raise Refused("empty_list")
    return _listing(sheets[fitting[0]], parse_handle, fitting[0] if len(sheets) > 1 else None)


def read_text(pasted: str, parse_handle: Callable[[str], str]) -> Listing:
    return _listing(_tidied(text.rows_of(pasted)), parse_handle)


def _tidied(rows: Sequence[Row]) -> list[Row]:
    tidied = (Row(row.number, tuple(map(_tidied_cell, row.cells))) for row in rows)
    return [_line_split(row) for row in tidied if any(row.cells)]


def _tidied_cell(cell: str) -> str:
    cell = clean_text(_TERMINAL_COLOUR.sub("", cell[:MAX_CELL])) if cell else ""
    cell = cell[1:] if cell.startswith("'@") else cell  # Excel's way to say that this is no formula.
    return "" if _NOTHING.fullmatch(cell) else cell


def _line_split(row: Row) -> Row:
    """A line as typed in a chat, such as “1. Ayu (@ayu)”, as its name and its handle."""
    if any(row.cells[1:]):
        return row
    line = _BULLET.sub("", row.cells[0]).strip() or row.cells[0]
    if found := _NAME_THEN_HANDLE.fullmatch(line):
        return Row(row.number, (found[1], found[2]))
    if found := _HANDLE_THEN_NAME.fullmatch(line):
        return Row(row.number, (found[2], found[1]))
    return Row(row.number, (line, *row.cells[1:]))


def _listing(rows: Sequence[Row], parse_handle: Callable[[str], str], sheet: str | None = None) -> Listing:
    if not rows:
        raise Refused("empty_list")
    sums = [row for row in rows[1:][-1:] if _SUM.fullmatch(" ".join(filter(None, row.cells)))]
    table = find_table(rows[: len(rows) - len(sums)])
    entries: list[Entry] = []
    problems = []
    for row in table.rows:
        try:
            entries.extend(_entry(row, table, parse_handle))
        except Refused as problem:
            problems.append(Refused(problem.code, row=row.number, **problem.details))
    if not entries and not problems:
        raise Refused("empty_list")
    skipped = [" ".join(filter(None, row.cells)) for row in (*table.above, *sums)]
    headings = enumerate((table.header or table.rows[0]).cells)
    unread = [cell for place, cell in headings if cell and place not in (table.name, table.handle)]
    return Listing(entries, problems, skipped, unread, sheet)


def _entry(row: Row, table: Table, parse_handle: Callable[[str], str]) -> Iterator[Entry]:
    cells = dict(enumerate(row.cells))
    name, handle = (cells.get(place, "") if place is not None else "" for place in (table.name, table.handle))
    extra = [cell for cell in row.cells[len(table.header.cells) :] if cell] if table.header else []
    if table.handle is None and len(extra) == 1 and is_marked_handle(extra[0]):
        handle = extra.pop()
    if extra:
        raise Refused("extra_cell", value=extra[0])
    if is_marked_handle(name) and not handle:
        name, handle = "", name
    elif is_marked_handle(name) and not is_marked_handle(handle):
        raise Refused("swapped_cells", value=name)
    if name or handle:
        yield Entry(row.number, _name(name), _handle(handle, parse_handle))


def _name(cell: str) -> str:
    if "\ufffd" in cell or re.fullmatch(r"#[A-Z/0]+[!?]", cell):
        raise Refused("garbled_name", value=cell)
    try:
        return clean_name(cell, MAX_HOST_NAME) if cell else ""
    except Refused as problem:
        raise Refused(problem.code, value=cell, **problem.details) from None


def _handle(cell: str, parse_handle: Callable[[str], str]) -> str | None:
    if cell.isdigit() and len(cell) > LONGEST_NUMERIC_HANDLE:
        raise Refused("numeric_handle", value=cell)
    try:
        return parse_handle(cell) if cell else None
    except Refused as problem:
        raise Refused(problem.code, value=cell) from None
