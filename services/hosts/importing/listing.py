"""From a file or a paste to the lines of its preview, which the owner can untick and correct."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from games.refusal import Refused
from services.hosts.importing import text, workbook
from services.hosts.importing.columns import Table, find_header, find_table, is_marked_handle
from services.hosts.importing.text import MAX_TEXT_BYTES, Row
from services.hosts.importing.tidying import tidied

MAX_FILE_BYTES = 5 * 2**20

_ZIP, _OLD_OFFICE = b"PK\3\4", b"\xd0\xcf\x11\xe0"
_SUM_OR_TIME = re.compile(r"(grand )?(total|jumlah)( hosts?)?[:\s\d]*|\d\d?[.:]\d\d( [AP]M)?", re.IGNORECASE)
_TEAM_TITLE = re.compile(r"((?:tim|team|shift|grup|regu) [^@:]+):?", re.IGNORECASE)

Doubt = Literal["not_a_host", "may_be_title", "extra_cell"]


class Line(Struct, frozen=True):
    """Its cells as they were written, none of them checked yet."""

    row: int
    name: str
    handle: str = ""
    team: str = ""
    sticker: str = ""
    here: str = ""
    ticked: bool = True
    doubt: Doubt | None = None


class Listing(Struct, frozen=True):
    lines: Sequence[Line]
    unread: Sequence[str] = ()  # The first cell of each other column.
    sheet: str | None = None  # Named if there were several.


def read_file(data: bytes) -> Listing:
    """By its content, whatever its extension says."""
    most = MAX_FILE_BYTES if data.startswith(_ZIP) else MAX_TEXT_BYTES
    if data.startswith(_OLD_OFFICE):
        raise Refused("old_workbook")
    if len(data) > most:
        raise Refused("file_too_large", most=most // 2**20)
    if not data.startswith(_ZIP):
        return read_text(text.decode(data))
    sheets = {name: tidied(rows) for name, rows in workbook.sheets_of(data).items()}
    fitting = [name for name, rows in sheets.items() if find_header(rows) is not None] or list(sheets)
    if len(fitting) > 1:
        raise Refused("several_sheets", sheets=", ".join(fitting))
    if not fitting:
        raise Refused("empty_list")
    return _listing(sheets[fitting[0]], fitting[0] if len(sheets) > 1 else None)


def read_text(pasted: str) -> Listing:
    return _listing(tidied(text.rows_of(pasted)))


def _listing(rows: Sequence[Row], sheet: str | None = None) -> Listing:
    asides = {row.number: row for row in rows if _team_titled(row) or (row is not rows[0] and _is_aside(row))}
    if len(asides) == len(rows):
        raise Refused("empty_list")
    table = find_table([row for row in rows if row.number not in asides])
    lines = list(_with_titled_teams(table, asides))
    if not lines:
        raise Refused("empty_list")
    lines += [
        Line(row.number, _text(row), ticked=False, doubt="not_a_host") for row in (*table.above, *asides.values())
    ]
    read = {table.name, table.handle, *table.details.values()}
    unread = [cell for place, cell in enumerate((table.header or table.rows[0]).cells) if cell and place not in read]
    return Listing(sorted(lines, key=lambda line: line.row), unread, sheet)


def _text(row: Row) -> str:
    return " ".join(filter(None, row.cells))


def _is_aside(row: Row) -> bool:
    """A sum, a message's time, or the title of a group such as “Cadangan:”."""
    line = _text(row)
    is_title = line.endswith(":") and line in row.cells and not is_marked_handle(line)
    return is_title or bool(_SUM_OR_TIME.fullmatch(line))


def _team_titled(row: Row) -> str:
    title = _TEAM_TITLE.fullmatch(line := _text(row))
    return title[1] if title and line in row.cells else ""


def _with_titled_teams(table: Table, asides: dict[int, Row]) -> Iterator[Line]:
    """Those under “Tim Merah” are in that team, as far as the next title."""
    team = ""
    for row in sorted([*table.rows, *asides.values()], key=lambda row: row.number):
        if row.number in asides:
            team = team if _SUM_OR_TIME.fullmatch(_text(row)) else _team_titled(row)
        elif (line := _line(row, table)).name or line.handle or line.doubt:
            yield replace(line, team=line.team or team)


def _line(row: Row, table: Table) -> Line:
    cells: dict[int | None, str] = dict(enumerate(row.cells))
    name, handle = cells.get(table.name, ""), cells.get(table.handle, "")
    extra = [cell for cell in row.cells[len(table.header.cells) :] if cell] if table.header else []
    if table.handle is None and len(extra) == 1 and is_marked_handle(extra[0]):
        handle = extra.pop()
    if is_marked_handle(name) and not handle:
        name, handle = "", name
    team, sticker, here = (cells.get(table.details.get(detail), "") for detail in ("team", "sticker", "here"))
    line = Line(row.number, name, handle, team, sticker, here)
    if extra:
        return replace(line, ticked=False, doubt="extra_cell")
    return replace(line, doubt="may_be_title") if row.number == table.may_be_title else line
