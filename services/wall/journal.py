"""The wall's inputs as script steps, so that any live can be replayed."""

from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from games.wall.card import LOOKS, Card
from games.wall.state import Gift, Wall

Keys = dict[str, object]


def card_keys(card: Card) -> Keys:
    return {key: value for key, value in msgspec.structs.asdict(card).items() if key not in LOOKS}


def gift_keys(gift: Gift) -> Keys:
    keys: Keys = {"id": gift.id, "viewer": gift.viewer, "gift": gift.gift, "diamonds": gift.diamonds}
    keys["count"] = gift.count
    if gift.combo is not None:
        keys["combo"], keys["end"] = gift.combo, gift.end
    if gift.to is not None:
        keys["to"] = gift.to
    if gift.sent is not None:
        keys["sent"] = gift.sent / 1000
    return keys


def opening_steps(wall: Wall, now: int) -> Iterator[tuple[int, str, Keys]]:
    """Steps that lead from nothing to this wall, on which no live is on. Any round open on it has no votes yet."""
    card, round_ = wall.card, wall.round
    if card is None:
        return
    if round_.is_open and round_.duration:
        # Its last stretch keeps its real times, which decide where a backlog's gifts go.
        resumed, paused = round_.collecting_since, round_.state == "paused"
        stopped = round_.paused_at if paused and round_.paused_at is not None else resumed
        started = stopped - round_.elapsed_before
        yield started, "card", card_keys(replace(card, duration=round_.duration // 1000))
        yield started, "start", {}
        if started < resumed:
            yield resumed, "pause", {}
            yield resumed, "resume", {}
        if paused:
            yield stopped, "pause", {}
    yield now, "card", card_keys(card)
