"""Who has how many votes, and who is ahead."""

from collections.abc import Mapping

from games.wall import decay
from games.wall.card import SIDES, Card, Side
from games.wall.state import Wall


def votes_shown(wall: Wall, now: int) -> dict[str, int]:
    card, clock = wall.card, wall.round.clock(now)
    return {slot.id: decay.shown(card, wall.tallies[slot.id], clock) for slot in card.slots} if card else {}


def fading(wall: Wall, now: int) -> tuple[str, ...]:
    card, clock = wall.card, wall.round.clock(now)
    if card is None or wall.round.state != "running":
        return ()
    return tuple(slot.id for slot in card.slots if decay.is_fading(card, wall.tallies[slot.id], clock))


def next_decay(wall: Wall, now: int) -> int | None:
    """When the votes shown may next change by themselves."""
    card, clock = wall.card, wall.round.clock(now)
    if card is None or wall.round.state != "running":
        return None
    changes = (decay.next_change(card, tally, clock) for tally in wall.tallies.values())
    return min((now + change - clock for change in changes if change is not None), default=None)


def ranking(wall: Wall, votes: Mapping[str, int]) -> tuple[str, ...]:
    """Most votes first; among equals, whoever got there first. Those at 0 keep the card's order."""
    return tuple(sorted(votes, key=lambda id: (-votes[id], wall.tallies[id].settled_serial if votes[id] else 0)))


def leader(wall: Wall, votes: Mapping[str, int]) -> str | None:
    return next((id for id in ranking(wall, votes) if votes[id]), None)


def side_scores(card: Card, votes: Mapping[str, int]) -> dict[Side, int]:
    return {side: sum(votes[slot.id] for slot in card.slots if slot.side == side) for side in SIDES}
