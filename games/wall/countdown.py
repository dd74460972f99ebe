"""A round's time, as a value that stays the same while it ticks."""

from msgspec import Struct

from games.wall.state import State, Wall


class Countdown(Struct, frozen=True):
    state: State
    ends_at: int | None  # While a timed round runs.
    standing_at: int | None  # Milliseconds left while it does not. None if there is no countdown.

    def remaining(self, now: int) -> int | None:
        return self.standing_at if self.ends_at is None else max(0, self.ends_at - now)

    def is_counting(self, now: int) -> bool:
        """In the grace."""
        return self.state in ("running", "paused") and self.remaining(now) == 0


def countdown_of(wall: Wall) -> Countdown:
    card, round_ = wall.card, wall.round
    if card is None or card.mode == "unlimited" or round_.state == "running":
        return Countdown(round_.state, round_.ends_at, None)
    if round_.state == "finished":
        return Countdown(round_.state, None, 0)
    return Countdown(round_.state, None, max(0, (round_.duration or card.duration * 1000) - round_.elapsed_before))
