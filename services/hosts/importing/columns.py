"""Finds where a list begins, and which of its columns hold what."""

import re
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from games.refusal import Refused
from services.hosts.importing.text import Row

HEADER_WITHIN = 20

# A heading is made only of these words. Of several columns of one kind, the one with the highest word is read.
_HANDLE_WORDS = {
    "username": 3, "usernames": 3, "uname": 3, "usn": 3, "user": 3, "pengguna": 3, "handle": 3, "akun": 2, "account": 2,
    "tiktok": 1, "tik": 1, "tok": 1, "tt": 1, "link": 1, "tautan": 1, "url": 1, "profil": 1, "profile": 1,
}  # fmt: skip
_NAME_WORDS = {
    "panggung": 4, "stage": 4, "panggilan": 4, "nickname": 4, "tampilan": 4, "display": 4, "nama": 2, "name": 2,
    "names": 2, "host": 1, "hosts": 1, "talent": 1, "pemain": 1, "player": 1, "kreator": 1, "creator": 1,
    "anggota": 1, "member": 1, "peserta": 1, "participant": 1,
}  # fmt: skip
_FORMAL_WORDS = {"lengkap", "full", "asli", "real"}
_FILLER_WORDS = {"id", "s", "opsional", "optional", "wajib", "required", "kamu", "anda", "your"}
_VOCABULARY = {*_HANDLE_WORDS, *_NAME_WORDS, *_FORMAL_WORDS, *_FILLER_WORDS}
# Columns that are read only under a heading.
_DETAIL_HEADINGS = {
    "team": re.compile(r"(nama )?(tim|team|shift|grup|group|regu|kelompok)(\W+(atau |or )?(shift|tim|team))?", re.I),
    "sticker": re.compile(r"(stiker|sticker|hadiah|gift)( (host|sendiri|perwakilan))?", re.I),
    "here": re.compile(r"(hadir|kehadiran|masuk|here|present|attendance)( (malam ini|hari ini|tonight|today))?", re.I),
}
_NOTE = re.compile(r"\(.*\)")
_OTHER_SITES = re.compile(r"\b(ig|insta|instagram|twitter|x|facebook|fb|youtube|telegram|discord|e-?mail)\b", re.I)
_TITLE = re.compile(r"\b(daftar|list|roster|data|jadwal|hosts)\b|:$|^#", re.I)
_TITLE_OR_HOST = re.compile(r"\b20\d\d\b|^[\w ]+: [^@]+$")
_MARKED_HANDLE = re.compile(r"^[@＠]|tiktok\.com/", re.I)
_BARE_HANDLE = re.compile(r"[a-z0-9_.]+|[A-Za-z0-9]*[_.\d][A-Za-z0-9_.]*")
_NUMBER = re.compile(r"[\d\s.,:/()+-]*")


class Table(Struct, frozen=True):
    rows: Sequence[Row]
    name: int | None
    handle: int | None
    above: Sequence[Row] = ()  # Titles and the like.
    header: Row | None = None
    details: dict[str, int] = {}  # The places of the other columns that are read.
    may_be_title: int | None = None  # The number of a row that is listed as a host, but in doubt.


def is_marked_handle(cell: str) -> bool:
    return bool(_MARKED_HANDLE.search(cell))


def find_table(rows: Sequence[Row]) -> Table:
    """Refuses `two_columns`, `unclear_columns` and `unclear_heading`, each with its row."""
    at = find_header(rows)
    return _without_header(rows) if at is None else _with_header(rows, at)


def find_header(rows: Sequence[Row]) -> int | None:
    """The row that names the most of the two columns. Under a row of group names, the lower one."""
    scores = [_header_score(rows, at) for at in range(min(len(rows), HEADER_WITHIN))]
    if not any(scores):
        return None
    at = scores.index(max(scores))
    return at + 1 if scores[at + 1 : at + 2] == [scores[at]] else at


def _header_score(rows: Sequence[Row], at: int) -> int:
    row, below = rows[at], rows[at + 1 : at + 1 + HEADER_WITHIN]
    is_title = len(_filled(row)) == 1 and sum(len(_texts(other)) > 1 for other in below) > len(below) / 2
    if is_title or any(map(is_marked_handle, row.cells)):
        return 0
    kinds = {heading[0] for cell in row.cells if (heading := _heading(cell))}
    hosts_above = any(len(_filled(other)) >= len(_filled(row)) and not _is_title(other) for other in rows[:at])
    return 0 if len(kinds) == 1 and hosts_above else len(kinds)  # A host may be called Member.


def _heading(cell: str) -> tuple[str, int] | None:
    words = _words(cell)
    if not words <= _VOCABULARY and not _OTHER_SITES.search(cell):
        words = _words(_NOTE.sub(" ", cell))  # As in “Username (tanpa @)”.
    if not words <= _VOCABULARY:
        return None
    as_handle = max((_HANDLE_WORDS.get(word, 0) for word in words), default=0)
    as_name = max((_NAME_WORDS.get(word, 0) for word in words), default=0)
    if as_handle and as_name < 4:
        return "handle", 2 * as_handle + bool(words & {"tiktok", "tok", "tt"}) - ("id" in words)
    if as_name and "id" not in words:
        return "name", 2 * as_name - bool(words & _FORMAL_WORDS)
    return None


def _words(cell: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", cell).casefold()))


def _with_header(rows: Sequence[Row], at: int) -> Table:
    header = rows[at]
    below = [row for row in rows[at + 1 :] if _folded(row) != _folded(header)]
    name, handle = _headed(header, "name"), _headed(header, "handle")
    details = _detail_columns(header)
    read = {name, handle, *details.values()}
    others = {
        place: cells
        for place, cells in _text_columns(below).items()
        if place not in read and place < len(header.cells) and not _OTHER_SITES.search(header.cells[place])
    }
    if handle is None:
        handle = next((place for place, cells in others.items() if any("tiktok.com/@" in c for c in cells)), None)
    for place, cells in others.items():
        if name is None or (handle is None and _may_be_handles(header.cells[place], cells)):
            raise Refused("unclear_heading", row=header.number, value=header.cells[place] or cells[0])
    return Table(below, name, handle, rows[:at], header, details)


def _detail_columns(header: Row) -> dict[str, int]:
    """Of two for one detail, such as Tim and Shift, the first."""
    places: dict[str, int] = {}
    for place, cell in enumerate(header.cells):
        for detail, heading in _DETAIL_HEADINGS.items():
            if heading.fullmatch(_NOTE.sub("", cell).strip(" ?:*").replace("_", " ")):
                places.setdefault(detail, place)
    return places


def _may_be_handles(heading: str, cells: Sequence[str]) -> bool:
    hinted = _words(heading) & {"id", *_HANDLE_WORDS} and all(map(_BARE_HANDLE.fullmatch, cells))
    return any(map(is_marked_handle, cells)) or bool(hinted and any(map(str.islower, cells)))


def _headed(header: Row, kind: str) -> int | None:
    headings = ((place, _heading(cell)) for place, cell in enumerate(header.cells))
    ranked = sorted((-heading[1], place) for place, heading in headings if heading and heading[0] == kind)
    if len(ranked) > 1 and ranked[0][0] == ranked[1][0]:
        first, second = (header.cells[place] for _, place in ranked[:2])
        raise Refused("two_columns", row=header.number, value=first, other=second)
    return ranked[0][1] if ranked else None


def _without_header(rows: Sequence[Row]) -> Table:
    start = 0
    while start < len(rows) - 1 and (_is_title(rows[start]) or (start == 0 and _stands_apart(rows) == "surely")):
        start += 1
    in_doubt = start == 0 and len(rows) > 1 and _stands_apart(rows) == "perhaps"
    if start and _may_be_a_host(rows[start - 1], _paired(rows[start:])):
        start, in_doubt = start - 1, True
    table = _by_content(_paired(rows[start:]))
    return replace(table, above=rows[:start], may_be_title=rows[start].number if in_doubt else None)


def _by_content(listed: Sequence[Row]) -> Table:
    columns = _text_columns(listed)
    handles = [place for place, cells in columns.items() if any(map(is_marked_handle, cells))]
    if len(columns) == 1:
        return Table(listed, next(iter(columns)), None)
    if handles and handles == list(columns)[1:2]:  # Names, then handles: whatever follows is notes.
        return Table(listed, next(iter(columns)), handles[0])
    if not handles:
        # In a few rows only, it may as well be the end of a name: “Dewi, S.Pd”.
        usual = {place: cells for place, cells in columns.items() if 2 * len(cells) >= len(listed)}
        handles = [place for place, cells in usual.items() if all(map(_BARE_HANDLE.fullmatch, cells))]
    if len(handles) > 1:
        handles = [place for place in handles if any(not cell.isalpha() for cell in columns[place])]
    if len(columns) != 2 or len(handles) != 1:
        widest = max(listed, key=lambda row: len(_texts(row)))
        raise Refused("unclear_columns", row=widest.number, value=", ".join(_filled(widest)))
    return Table(listed, next(place for place in columns if place != handles[0]), handles[0])


def _is_title(row: Row) -> bool:
    first, *rest = _filled(row)
    if any(map(is_marked_handle, row.cells)):
        return False
    return (
        first.endswith(":") if rest else bool(_TITLE.search(first) or _TITLE_OR_HOST.search(first) or _heading(first))
    )


def _may_be_a_host(title: Row, listed: Sequence[Row]) -> bool:
    """“Ayu 2005” right above names alone is as likely one of them."""
    value, *rest = _filled(title)
    adjoins = listed[0].number == title.number + 1 and len(_filled(listed[0])) == 1
    return adjoins and not (rest or _TITLE.search(value) or _heading(value))


def _paired(rows: Sequence[Row]) -> Sequence[Row]:
    """Names that each have their handle on the next line, as rows of two cells."""
    shapes = [list(map(is_marked_handle, _filled(row))) for row in rows]
    if len(rows) < 4 or shapes != [[False], [True]] * (len(rows) // 2):
        return rows
    return [
        Row(name.number, (*_filled(name), *_filled(handle))) for name, handle in zip(rows[::2], rows[1::2], strict=True)
    ]


def _stands_apart(rows: Sequence[Row]) -> Literal["no", "perhaps", "surely"]:
    """Whether the first row is a title though it does not read like one."""
    first, second, last = rows[0], rows[1], rows[-1]
    if len(_filled(first)) > 1 or is_marked_handle(value := _filled(first)[0]):
        return "no"
    double_spaced = last.number - second.number >= 2 * (len(rows) - 2)
    gap = second.number > first.number + 1 and not double_spaced
    narrower = len(rows) > 2 and all(len(_filled(row)) > 1 for row in rows[1:])
    phrase = " " in value
    if gap and narrower and phrase:
        return "surely"
    return "perhaps" if narrower or (gap and phrase) else "no"


def _text_columns(rows: Sequence[Row]) -> dict[int, list[str]]:
    """The filled cells of each column, but for those of row numbers, telephone numbers and dates."""
    columns: dict[int, list[str]] = {}
    for row in rows:
        for place, cell in enumerate(row.cells):
            if cell:
                columns.setdefault(place, []).append(cell)
    return {place: cells for place, cells in sorted(columns.items()) if not all(map(_NUMBER.fullmatch, cells))}


def _filled(row: Row) -> list[str]:
    return [cell for cell in row.cells if cell]


def _folded(row: Row) -> list[str]:
    return [cell.casefold() for cell in _filled(row)]


def _texts(row: Row) -> list[str]:
    return [cell for cell in row.cells if not _NUMBER.fullmatch(cell)]
