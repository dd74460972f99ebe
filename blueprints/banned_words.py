"""Masks banned words in what the games' overlays draw, where players' names lie inside sentences."""

import html
import re
from collections.abc import Callable
from dataclasses import dataclass

from markupsafe import Markup, escape

from blueprints.parts import part
from blueprints.sockets import Fragment
from games.moderation import Moderation

_TEXT = re.compile(r"(?<=>)[^<>]+(?=<)")  # Our templates escape these two everywhere else.


@dataclass(frozen=True)
class BannedWords:
    """`app.py` provides it, since no game may know the wall."""

    rules: Callable[[], Moderation]
    topic: str


def masked_html(drawn: str, rules: Moderation) -> str:
    def mask(found: re.Match[str]) -> str:
        text = html.unescape(found[0])
        return str(escape(rules.masked(text))) if rules.bans(text) else found[0]

    return _TEXT.sub(mask, drawn) if rules.words else drawn


def masked(fragment: Fragment) -> Fragment:
    return Fragment(_masked, (fragment, part(BannedWords).rules()), fragment.clock)


def _masked(view: tuple[Fragment, Moderation]) -> str:
    return masked_html(str(Markup(view[0])), view[1])
