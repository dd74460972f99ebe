"""Suggestions for a half-typed command."""

from collections.abc import Iterable
from itertools import islice

from msgspec import Struct

from games.siege.commands import GRAMMAR
from games.siege.grammar import ALIASES, CHOICES
from games.siege.state import PerangState, Player

MOST = 8


class Suggestion(Struct, frozen=True):
    text: str  # what the line becomes
    usage: str
    verb: str
    names_it: bool  # it completes the command's name rather than an argument


def complete(state: PerangState, me: Player, text: str) -> tuple[Suggestion, ...]:
    if not text.startswith("/"):
        return ()
    typed = text[1:].split()
    started = "" if text[-1].isspace() or not typed else typed.pop().casefold()
    words = [word.casefold() for word in typed]
    words[:1] = [ALIASES.get(word, word) for word in words[:1]]

    found: dict[str, Suggestion] = {}
    for command in GRAMMAR.commands:
        pattern = command.opening + command.slots
        if len(words) >= len(pattern) or any(p.islower() and p != w for p, w in zip(pattern, words, strict=False)):
            continue
        slot = pattern[len(words)]
        if len(words) < len(command.opening):
            endings = [" ".join(command.opening[len(words) :])] if slot.startswith(started) else []
            finished = not command.slots
        else:
            choices = (choice for choice in _choices(state, me, slot) if choice.casefold().startswith(started))
            endings = list(islice(choices, MOST))
            finished = len(words) + 1 == len(pattern)
            if slot in ("NAME", "TEXT", "N") or (slot in ("X", "Y") and not endings):  # only the pattern can help
                found.setdefault(text, Suggestion(text, command.usage, command.verb, names_it=True))
        for ending in endings:
            line = f"/{' '.join([*typed, ending])}{'' if finished else ' '}"
            found.setdefault(line, Suggestion(line, command.usage, command.verb, len(words) < len(command.opening)))
    return tuple(found.values())


def _choices(state: PerangState, me: Player, slot: str) -> Iterable[str]:
    match slot:
        case "PLAYER":
            return (one.name for one in (state.present | state.players).values())
        case "TOWN":
            return (town.name for town in state.towns.values())
        case "NATION":
            return (nation.name for nation in state.nations.values())
        case "X" | "Y":
            return [str(me.cell[slot == "Y"])]
    return CHOICES.get(slot, [slot] if slot.islower() else [])
