"""The four things that a viewer can say."""

import unicodedata
from typing import Literal

import regex

from games.siege.state import Side

Stance = Literal["charge", "guard"]

WORDS: dict[str, Side | Stance] = {
    "merah": "attack",
    "red": "attack",
    "biru": "defence",
    "blue": "defence",
    "serbu": "charge",
    "jaga": "guard",
}
MAX_COMMENT = 1_000

# Taken out before letters are normalised, which would turn ™ into TM and a keycap into a digit.
_EMOJI = regex.compile(r"[0-9#*]\ufe0f?\u20e3|\p{Extended_Pictographic}")
_INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
_TIKTOK_EMOJI = regex.compile(r"\[[a-z]+\]")  # Its own arrive as their names: [smile].
_PIECE = regex.compile(r"[\p{L}\p{N}]+")


def command_in(comment: str) -> Side | Stance | None:
    """The word must stand alone, but for spaces, punctuation and emoji."""
    if len(comment) > MAX_COMMENT:
        return None
    text = unicodedata.normalize("NFKD", _INVISIBLE.sub("", _EMOJI.sub(" ", comment))).casefold()
    pieces = _PIECE.findall(text)
    if len(pieces) > 1:
        pieces = _PIECE.findall(_TIKTOK_EMOJI.sub(lambda found: found[0] if found[0][1:-1] in WORDS else " ", text))
    return WORDS.get(pieces[0]) if len(pieces) == 1 else None
