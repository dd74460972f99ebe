"""A round's final votes and its result."""

from msgspec import Struct

from games.wall import scores
from games.wall.card import Side
from games.wall.kinds import KINDS
from games.wall.state import SlotMark, Wall
from storage.hosts.roster import Host
from storage.reports.lives import StoredRound


class Placing(Struct, frozen=True):
    place: int  # On the card, from 1.
    gift: int | None
    name: str | None  # Of whoever had the slot at the end.
    side: Side | None
    votes: int
    won: bool
    mark: SlotMark | None


class Result(Struct, frozen=True):
    placings: list[Placing]  # Most votes first.
    sides: dict[Side, int] | None  # If the kind of card has sides.

    @property
    def winners(self) -> list[Placing]:
        return [placing for placing in self.placings if placing.won]


def result_of(round: StoredRound) -> Result:
    card, kind = round.card, KINDS[round.card.kind]
    placings = [
        Placing(
            place,
            slot.gift,
            round.names[slot.host] if slot.host else None,
            slot.side,
            round.votes[slot.id],
            won=kind.has_won(slot, round.winner),
            mark=round.marks.get(slot.id),
        )
        for place, slot in enumerate(card.slots, 1)
    ]
    placings.sort(key=lambda placing: (placing.mark == "out", -placing.votes, not placing.won))
    return Result(placings, scores.side_scores(card, round.votes) if kind.sides else None)


def open_round(wall: Wall, roster: list[Host], now: int) -> StoredRound | None:
    """As it would be saved now, but with no winner yet. Its gifts are in the ledger under this number already."""
    if wall.card is None or not wall.round.is_open:
        return None
    votes = scores.votes_shown(wall, min(now, wall.round.runs_out_at or now))
    live, names = wall.live_on.number if wall.live_on else None, {host.id: host.name for host in roster}
    return StoredRound(wall.rounds_saved + 1, live, wall.round.opened_at, None, wall.card, names, votes, None)
