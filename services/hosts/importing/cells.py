"""What a line of an imported list says, or why it cannot be read."""

import re
from collections.abc import Callable, Mapping

from msgspec import Struct

from games.names import clean_name, clean_within
from games.refusal import Refused
from services.hosts.importing.columns import is_marked_handle
from services.hosts.importing.listing import Line
from services.hosts.roster import MAX_HOST_NAME, MAX_TEAM_NAME, name_key
from storage.live.gifts import ListedGift

LONGEST_NUMERIC_HANDLE = 9  # Anything longer is a telephone number or an account's id.

# Signs of damage: letters that an encoding lacked, UTF-8 or a BOM read as Windows-1252, and a formula's error.
_GARBLED = re.compile(r"\ufffd|\?\?|[ÃÂ][\xa1-\xbf]|ðŸ|â[€œ™]|^(ï»¿|ÿþ|þÿ)|^#[A-Z/0]+[!?]$")
_HOLDS_A_HANDLE = re.compile(r"[\s(]@\w|@\w+[._]\w|[\s(:][a-z\d]{3,}[._][a-z\d_.]*[a-z\d]\)?$")
_YES = {"ya", "iya", "y", "yes", "hadir", "masuk", "here", "true", "benar", "1", "v", "✓", "✔", "✅"}
_NO = {
    "tidak", "tdk", "t", "no", "n", "tidak hadir", "absen", "izin", "ijin", "sakit", "libur", "cuti", "off", "away",
    "false", "salah", "0", "✗", "❌",
}  # fmt: skip


class ListedHost(Struct, frozen=True):
    """What is empty or None was not given."""

    name: str
    handle: str | None
    team: str
    sticker: int | None
    here: bool | None


def listed_host(line: Line, gifts: Mapping[int, ListedGift], parse_handle: Callable[[str], str]) -> ListedHost:
    name, handle = line.name.strip(), line.handle.strip()
    if is_marked_handle(name) and not handle:
        name, handle = "", name
    elif is_marked_handle(name) and not is_marked_handle(handle):
        raise Refused("swapped_cells", value=name)
    elif not handle and _HOLDS_A_HANDLE.search(name):
        raise Refused("handle_in_name", value=name)
    team = clean_within(line.team, MAX_TEAM_NAME, "team_too_long")
    listed = ListedHost(
        _name(name), _handle(handle, parse_handle), team, _sticker(line.sticker, gifts), _here(line.here)
    )
    if not (listed.name or listed.handle):
        raise Refused("no_name")
    return listed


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


def _sticker(cell: str, gifts: Mapping[int, ListedGift]) -> int | None:
    """By its name or its id."""
    if not (key := name_key(cell.strip())):
        return None
    ids = [id for id, gift in gifts.items() if key in (name_key(gift.name.strip()), str(id), f"{id}.0")]
    if len(ids) > 1:
        raise Refused("sticker_namesakes", value=cell, ids=", ".join(map(str, ids)))
    if not ids:
        raise Refused("unknown_sticker", value=cell)
    return ids[0]


def _here(cell: str) -> bool | None:
    word = name_key(cell).strip(" .\ufe0f")
    if word and word not in _YES | _NO:
        raise Refused("unclear_here", value=cell)
    return word in _YES if word else None
