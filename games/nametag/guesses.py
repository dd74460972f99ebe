"""Reads a viewer's comment, such as "Ayu merah" or "3 biru", as guesses at players' teams."""

import unicodedata
from collections.abc import Mapping, Sequence

import regex

from games.nametag.deal import Team

MAX_COMMENT = 300
TEAM_WORDS: dict[str, Team] = {"merah": "red", "red": "red", "biru": "blue", "blue": "blue"}
_BEFORE_A_PLAYER = ("no", "nomor", "nomer", "kak", "dan", "and")
_BEFORE_A_TEAM = ("tim", "team")

# Taken out before letters are normalised, which would turn ™ into TM. TikTok's own arrive as their names: [smile].
_EMOJI = regex.compile(r"\p{Extended_Pictographic}")
_TIKTOK_EMOJI = regex.compile(r"\[[a-z]+\]")
_UNSEEN = regex.compile(r"[\p{M}\p{Default_Ignorable_Code_Point}]")
_WORD = regex.compile(r"\p{L}+|\p{N}+")
_GAP_IN_A_NAME = regex.compile(r"(?<!\d) | (?!\d)")  # "1 2" is not seat 12.

Guess = tuple[str, Team]  # A player's name, and a team.


def spellings_of(players: Sequence[str]) -> dict[str, str]:
    """Each player by seat number, by name and by first name, in that order of right. What two share means neither."""
    words = {name: _words(name) for name in players}
    first_names = {name: said[:1] for name, said in words.items() if TEAM_WORDS.keys().isdisjoint(said)}
    spellings: dict[str, str] = {}
    for way in (first_names, words):
        keys = [_key(said) for said in way.values()]
        spellings |= {key: name for key, name in zip(keys, way, strict=True) if key and keys.count(key) == 1}
    return spellings | {str(seat): name for seat, name in enumerate(players, 1)}


def guesses_in(comment: str, spellings: Mapping[str, str]) -> list[Guess]:
    """The comment must hold nothing but guesses: "baju Ayu merah" is about a shirt."""
    if len(comment) > MAX_COMMENT:
        return []
    found = _read(_words(comment), spellings)
    if not found and "[" in comment:
        return _read(_words(_TIKTOK_EMOJI.sub(" ", comment)), spellings)
    return found


def _read(words: list[str], spellings: Mapping[str, str]) -> list[Guess]:
    if len(words) < 2:
        return []
    for who, team in ((words[:-1], words[-1]), (words[1:], words[0])):
        if team in TEAM_WORDS and (player := _player(who, spellings)):
            return [(player, TEAM_WORDS[team])]
    guesses, start = list[Guess](), 0
    for at, word in enumerate(words):
        if word in TEAM_WORDS:
            if (player := _player(words[start:at], spellings)) is None:
                return []
            guesses.append((player, TEAM_WORDS[word]))
            start = at + 1
    return guesses if start == len(words) else []


def _player(words: list[str], spellings: Mapping[str, str]) -> str | None:
    starts = (0, 1) if words and words[0] in _BEFORE_A_PLAYER else (0,)
    ends = (None, -1) if words and words[-1] in _BEFORE_A_TEAM else (None,)
    return next(filter(None, (spellings.get(_key(words[start:end])) for start in starts for end in ends)), None)


def _words(text: str) -> list[str]:
    return _WORD.findall(_UNSEEN.sub("", unicodedata.normalize("NFKD", _EMOJI.sub(" ", text)).casefold()))


def _key(words: Sequence[str]) -> str:
    return _GAP_IN_A_NAME.sub("", " ".join(words))
