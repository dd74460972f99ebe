"""A ranking as it is drawn: how far each slot is from the top, and from the place above."""

from collections.abc import Mapping, Sequence

from msgspec import Struct


class Rung(Struct, frozen=True):
    id: str
    share: float  # Of the first place's votes.
    needed: int | None  # Votes that would take the next place. None at the top.


def ladder(ranking: Sequence[str], votes: Mapping[str, int]) -> tuple[Rung, ...]:
    most = max(votes.values(), default=0)
    return tuple(
        # Drawing level is not enough: among equals, whoever got there first stays ahead.
        Rung(
            id,
            round(votes[id] / most, 2) if most else 0.0,
            votes[ranking[place - 1]] - votes[id] + 1 if place else None,
        )
        for place, id in enumerate(ranking)
    )
