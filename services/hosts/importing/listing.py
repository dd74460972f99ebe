"""From a file or a paste to the hosts that it lists."""

import re
from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct

from games.names import clean_name
from games.refusal import Refused
from services.hosts.importing import text, workbook
from services.hosts.importing.columns import Table, find_header, find_table, is_marked_handle
from services.hosts.importing.text import MAX_TEXT_BYTES, Row
from services.hosts.importing.tidying import tidied
from services.hosts.roster import MAX_HOST_NAME

MAX_FILE_BYTES = 5 * 2**20
LONGEST_NUMERIC_HANDLE = 9  # Anything longer is a telephone number or an account's id.

_ZIP, _OLD_OFFICE = b"PK\3\4", b"\xd0\xcf\x11\xe0"
_SUM = re.compile(r"(grand )?(total|jumlah)( hosts?)?[:\s\d]*", re.IGNORECASE)
# Signs of damage: letters that an encoding lacked, UTF-8 or a BOM read as Windows-1252, and a formula's error.
_GARBLED = re.compile(r"\ufffd|\?\?|[ÃÂ][\xa1-\xbf]|ðŸ|â[€œ™]|^(ï»¿|ÿþ|þÿ)|^#[A-Z/0]+[!?]$")
_HOLDS_A_HANDLE = re.compile(r"[\s(]@\w|@\w+[._]\w|[\s(:][a-z\d]{3,}[._][a-z\d_.]*[a-z\d]\)?$")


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
    sheets = {name: tidied(rows) for name, rows in workbook.sheets_of(data).items()}
    fitting = [name for name, rows in sheets.items() if find_header(rows) is not None] or list(sheets)
    if len(fitting) > 1:
        raise Refused("several_sheets", sheets=", ".join(fitting))
    if not fitting:
        raise Refused("empty_list")
    return _listing(sheets[fitting[0]], parse_handle, fitting[0] if len(sheets) > 1 else None)


def read_text(pasted: str, parse_handle: Callable[[str], str]) -> Listing:
    return _listing(tidied(text.rows_of(pasted)), parse_handle)


def _listing(rows: Sequence[Row], parse_handle: Callable[[str], str], sheet: str | None = None) -> Listing:
    if not rows:
        raise Refused("empty_list")
    asides = {row.number: row for row in rows[1:] if _is_aside(row)}
    table = find_table([row for row in rows if row.number not in asides])
    entries: list[Entry] = []
    problems = []
    for row in table.rows:
        try:
            entries.extend(_entry(row, table, parse_handle))
        except Refused as problem:
            problems.append(Refused(problem.code, row=row.number, **problem.details))
    if not entries and not problems:
        raise Refused("empty_list")
    skipped = [_line(row) for row in (*table.above, *asides.values())]
    headings = enumerate((table.header or table.rows[0]).cells)
    unread = [cell for place, cell in headings if cell and place not in (table.name, table.handle)]
    return Listing(entries, problems, skipped, unread, sheet)


def _line(row: Row) -> str:
    return " ".join(filter(None, row.cells))


def _is_aside(row: Row) -> bool:
    """A sum, or the title of a group such as “Tim B:”."""
    line = _line(row)
    return bool(_SUM.fullmatch(line)) or (line.endswith(":") and line in row.cells and not is_marked_handle(line))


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
    elif not handle and _HOLDS_A_HANDLE.search(name):
        raise Refused("handle_in_name", value=name)
    if name or handle:
        yield Entry(row.number, _name(name), _handle(handle, parse_handle))


def _name(cell: str) -> str:
    if _GARBLED.search(cell):
        raise Refused("garbled_name", value=cell)
    try:
        return clean_name(cell, MAX_HOST_NAME) if cell else ""
    except Refused as problem:
        raise Refused(problem.code, value=cell, **problem.details) from None


def _handle(cell: str, parse_handle: Callable[[str], str]) -> str | None:
    digits = cell.replace(".", "")
    if digits.isdigit() and len(digits) > LONGEST_NUMERIC_HANDLE:
        raise Refused("numeric_handle", value=cell)
    try:
        return parse_handle(cell) if cell.strip("?") else None
    except Refused as problem:
        raise Refused(problem.code, value=cell) from None
