"""A call is the one chat line that bots understand: "Tim merah, aku tahan Budi." It may be a lie."""

import re
from collections.abc import Iterable

from msgspec import Struct

from games.names import look_alike
from games.nametag.deal import Team

_CALL = re.compile(
    r"(?:tim|team) (?:(?P<red>merah|red)|biru|blue)\W+(?:aku tahan|i hold) (?P<target>.+)", re.IGNORECASE
)


class Call(Struct, frozen=True, tag="call"):
    caller: str
    team: Team
    target: str


def read_call(caller: str, text: str, names: Iterable[str]) -> Call | None:
    """The call that `text` spells, in either language, forgiving case and punctuation."""
    match = _CALL.fullmatch(text)
    if match is None:
        return None
    alike = [name for name in names if look_alike(name, match["target"])]
    target = min(alike, key=lambda name: name.casefold() not in match["target"].casefold(), default=None)
    return None if target is None else Call(caller, "red" if match["red"] else "blue", target)
