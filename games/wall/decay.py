"""Votes shown under decay. Times here are on the round's own clock."""

from games.wall.card import Card
from games.wall.state import Tally


def shown(card: Card, tally: Tally, clock: int) -> int:
    overdue = _overdue(card, tally, clock)
    if overdue is None:
        return tally.base
    if card.decay == "reset":
        return 0
    seconds = overdue // 1000
    # Every 70 points of seconds x percent at least halve the votes, so this spares a huge power whose result is 0.
    if seconds * card.percent >= 70 * tally.base.bit_length():
        return 0
    return int(tally.base * (100 - card.percent) ** seconds // 100**seconds)


def is_fading(card: Card, tally: Tally, clock: int) -> bool:
    return _overdue(card, tally, clock) is not None and shown(card, tally, clock) > 0


def mark_active(card: Card, tally: Tally, clock: int) -> None:
    tally.base = shown(card, tally, clock)
    tally.active_at = clock


def next_change(card: Card, tally: Tally, clock: int) -> int | None:
    """When this slot may next look different, if nothing is sent to it."""
    if card.decay == "none" or not shown(card, tally, clock):
        return None
    overdue = _overdue(card, tally, clock)
    return tally.active_at + card.idle * 1000 if overdue is None else clock + 1000 - overdue % 1000


def _overdue(card: Card, tally: Tally, clock: int) -> int | None:
    overdue = clock - tally.active_at - card.idle * 1000
    return None if card.decay == "none" or overdue < 0 else overdue
