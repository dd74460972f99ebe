"""What a PK adds to the wall's counting: the bar, the fog, winning streaks, and what an audience may see of them."""

from collections.abc import Mapping

from msgspec import Struct

from games.wall.card import SIDES, Card, Side, Slot
from games.wall.scores import pk_winner, side_scores
from games.wall.standing import Standing
from games.wall.state import Winner

TOP_SUPPORTERS = 3
EVEN = 0.5


class Supporter(Struct, frozen=True):
    name: str
    votes: int


class Result(Struct, frozen=True):
    """A PK as it was saved."""

    slots: tuple[Slot, ...]
    votes: tuple[tuple[str, int], ...]  # By slot id.
    leader: str | None  # The winning side's best slot.
    winner: Winner
    streak: int


class Team(Struct, frozen=True):
    total: int | None = None
    supporters: tuple[Supporter, ...] = ()


class Duel(Struct, frozen=True):
    """All that the audience sees of a PK. Under fog it is built from the frozen bar alone."""

    share: float
    fog: bool = False
    left: Team = Team()
    right: Team = Team()
    result: Result | None = None


def fog_begins(standing: Standing) -> int | None:
    """When the running round's fog comes, or came."""
    card, ends_at = standing.card, standing.countdown.ends_at
    return ends_at - card.fog * 1000 if card and card.kind == "pk" and card.fog and ends_at is not None else None


def is_fogged(standing: Standing, now: int) -> bool:
    card, remaining = standing.card, standing.countdown.remaining(now)
    if card is None or card.kind != "pk" or not card.fog or standing.state not in ("running", "paused"):
        return False
    return remaining is not None and remaining <= card.fog * 1000


def left_share(totals: Mapping[Side, int]) -> float:
    """How much of the bar the left side holds."""
    both = sum(totals.values())
    return round(totals["left"] / both, 3) if both else EVEN


def in_the_clear(
    card: Card, votes: Mapping[str, int], supporters: Mapping[Side, tuple[Supporter, ...]], result: Result | None = None
) -> Duel:
    totals = side_scores(card, votes)
    left, right = (Team(totals[side], supporters.get(side, ())) for side in SIDES)
    return Duel(left_share(totals), left=left, right=right, result=result)


def streaks_after(streaks: Mapping[str, int], card: Card, votes: Mapping[str, int]) -> dict[str, int]:
    """A win adds one for each host on that side. A loss or a draw ends a streak; sitting a PK out does not."""
    if not any(votes.values()):
        return dict(streaks)  # A false start.
    winner = pk_winner(card, votes)
    losers = {_player(card, slot) for slot in card.slots if slot.side != winner}
    winners = {_player(card, slot) for slot in card.slots if slot.side == winner}
    kept = {player: wins for player, wins in streaks.items() if player not in losers}
    return kept | {player: streaks.get(player, 0) + 1 for player in winners}


def result_of(card: Card, votes: Mapping[str, int], streaks: Mapping[str, int]) -> Result:
    """A side's streak is the wins in a row that everyone on it has."""
    winner = pk_winner(card, votes)
    winners = [slot for slot in card.slots if slot.side == winner]
    best = max((slot.id for slot in winners), key=votes.__getitem__, default=None)
    streak = min((streaks.get(_player(card, slot), 0) for slot in winners), default=0)
    return Result(card.slots, tuple(votes.items()), best, winner, streak)


def _player(card: Card, slot: Slot) -> str:
    return f"host {slot.host}" if slot.host is not None else f"slot {card.id} {slot.id}"
