"""Arena: a ranked list, which shows how far each slot is from the top and from the place above."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from games.wall import scores
from games.wall.card import Card
from games.wall.kinds.kind import Kind, Votes, to_translate
from games.wall.scoreboard import Scoreboard, Supporters
from games.wall.state import Wall


class Rung(Struct, frozen=True):
    id: str
    share: float  # Of the first place's votes.
    needed: int | None  # Votes that would take the next place. None at the top.


class Arena(Kind[None, None]):
    name = "arena"
    title = to_translate("Arena")
    about = to_translate("A ranked list in which hosts overtake each other.")

    def look(self, wall: Wall, card: Card, votes: Votes) -> dict[str, object]:
        return {"ranking": list(scores.ranking(wall, votes))}

    def view(self, wall: Wall, card: Card, votes: Votes, supporters: Supporters, plain: Scoreboard) -> Scoreboard:
        return replace(plain, detail=ladder(scores.ranking(wall, votes), votes))


def ladder(ranking: Sequence[str], votes: Votes) -> tuple[Rung, ...]:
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
