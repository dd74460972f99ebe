"""Turns what a player typed into a command and its arguments."""

import re
from collections.abc import Callable, Iterable, Mapping
from itertools import takewhile
from typing import TypeVar

from games.refusal import Refused
from games.siege import grid
from games.siege.goods import BLOCKS
from games.siege.state import RANKS, PerangState, Rule, key_of
from games.siege.war import BANNER_COLOURS

MAX_NAME = 24
ALIASES = {"town": "t", "nation": "n"}
FAMILIES = ("t", "n", "sw")  # a word that names no command by itself
CHOICES = {"BLOCK": BLOCKS, "ITEM": BLOCKS, "RANK": RANKS, "COLOUR": BANNER_COLOURS}
INTEGER = re.compile(r"[+-]?[0-9]{1,1000}")

Named = TypeVar("Named")


class Command:
    """A pattern such as `t rank add PLAYER guard`, whose capitals stand for the rule's arguments."""

    def __init__(self, pattern: str, rule: Callable[..., Rule]) -> None:
        self.usage = f"/{pattern}"
        self.rule = rule
        words = pattern.split()
        self.opening = list(takewhile(str.islower, words))
        self.slots = words[len(self.opening) :]
        self.verb = " ".join(self.opening)

    def fill(self, text: str) -> list[str] | None:
        """The words of `text` that go in the slots, if there are as many as slots."""
        count = len(self.opening) + len(self.slots)
        words = text.split(maxsplit=count - 1 if "TEXT" in self.slots else count)
        return words[len(self.opening) :] if len(words) == count else None


class Grammar:
    def __init__(self, commands: Iterable[Command]) -> None:
        self.commands = tuple(commands)
        self._by_first_word: dict[str, list[Command]] = {}
        for command in sorted(self.commands, key=lambda command: -len(command.opening)):
            self._by_first_word.setdefault(command.opening[0], []).append(command)

    def parse(self, state: PerangState, text: str) -> tuple[Command, list[object]]:
        text = text.strip()
        if not text.startswith("/"):
            text = f"/g {text}"
        first, *rest = [word.casefold() for word in text.split(maxsplit=3)[:3]]
        words = [ALIASES.get(first[1:], first[1:]), *rest]
        family = self._by_first_word.get(words[0], [])
        meant = [command for command in family if words[: len(command.opening)] == command.opening]
        for command in meant:
            if (given := command.fill(text)) is not None:
                return command, _arguments(state, command, given)
        if named := next((command for command in meant if command.slots == ["NAME"]), None):
            joined = "_".join(text.split()[len(named.opening) :])
            if joined:
                raise Refused("bad_arguments", usage=named.usage, cause="spaces", name=joined[:MAX_NAME])
        depth = 2 if words[0] in FAMILIES else 1
        near = meant or [command for command in family if command.opening[:depth] == words[:depth]]
        if not near:
            raise Refused("unknown_command")
        raise Refused("bad_arguments", usage=" · ".join(command.usage for command in near))

    def check_fields(self, verb: str, fields: list[str]) -> None:
        """A form's fields are joined into a line, so a name of two words, or none, would shift all that follows it."""
        slots = next((command.slots for command in self.commands if f"/{command.verb}" == verb), [])
        for slot, field in zip(slots, fields, strict=False):
            if slot in ("PLAYER", "TOWN", "NATION") and len(field.split()) != 1:
                raise Refused(f"unknown_{slot.lower()}", name=field[:MAX_NAME] or "…")


def _arguments(state: PerangState, command: Command, given: list[str]) -> list[object]:
    filled = dict(zip(command.slots, given, strict=True))
    for slot, word in filled.items():
        if not _fits(slot, word):
            raise Refused("bad_arguments", usage=command.usage, cause=slot)
    return [_value(state, slot, filled) for slot in command.slots if slot.isupper() and slot != "Y"]


def _fits(slot: str, word: str) -> bool:
    if slot in CHOICES:
        return word.casefold() in CHOICES[slot]
    if slot in ("X", "Y", "N"):
        return INTEGER.fullmatch(word) is not None and (slot != "N" or int(word) >= 1)
    if slot == "NAME":
        return len(word) <= MAX_NAME and word.isprintable()
    return slot.isupper() or word.casefold() == slot


def _value(state: PerangState, slot: str, filled: dict[str, str]) -> object:
    word = filled[slot]
    match slot:
        case "X":
            return grid.checked((int(word), int(filled["Y"])))
        case "N":
            return int(word)
        case "PLAYER":
            return _find(state.players, word, "unknown_player")
        case "TOWN":
            return _find(state.towns, word, "unknown_town")
        case "NATION":
            return _find(state.nations, word, "unknown_nation")
    return word.casefold() if slot in CHOICES else word


def _find(known: Mapping[str, Named], name: str, code: str) -> Named:
    if key_of(name) not in known:
        raise Refused(code, name=name[:MAX_NAME])
    return known[key_of(name)]
