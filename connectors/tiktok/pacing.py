"""How long the link waits for things, and how often it may ask the sign server."""

import time
from collections.abc import Callable, Sequence

from msgspec import Struct


class Timings(Struct, frozen=True):
    """Seconds. docs/tiktok.md describes the behaviour that they set."""

    tick: float = 1
    request: float = 10
    sign_request: float = 30
    owner_wait: float = 1
    poll: float = 5
    slow_poll: float = 20
    slow_poll_after: float = 600
    live_check: float = 15
    room_refresh: float = 60
    ended_hold: float = 30
    quiet: float = 8
    answer: float = 7
    unreadable: float = 5
    sums: float = 0.25  # Between two reports of likes and the viewer count.
    steady: float = 30
    no_internet: float = 3
    rate_limited: float = 30
    back_off: tuple[float, ...] = (0.2, 1, 2, 4, 8, 15, 30, 60, 120)
    sign_back_off: tuple[float, ...] = (5, 15, 30, 60, 120)
    longest_free_back_off: float = 30  # After a failure that spent no sign request.
    quota: tuple[tuple[int, float], ...] = ((5, 60), (30, 3600), (100, 86_400))  # (requests, window) with no key.
    burst: int = 5  # Failing requests that may be made sooner than `spread` apart.
    spread: float = 165  # With the burst, 27 an hour.
    scarce: tuple[int, float] = (70, 600)  # After this many in a day, the spread is this.
    hang: float = 10
    child_start: float = 60

    def back_off_after(self, failures: int) -> float:
        return self.back_off[min(failures, len(self.back_off) - 1)]

    def sign_back_off_after(self, failures: int) -> float:
        return self.sign_back_off[min(failures, len(self.sign_back_off) - 1)]

    def still_counting(self, signed: Sequence[float], now: float) -> tuple[float, ...]:
        """The sign requests that some window still holds. If the clock went back, they were made just now."""
        longest = max((window for _, window in self.quota), default=0)
        return tuple(sorted(min(at, now) for at in signed if at > now - longest))

    def quota_wait(self, signed: Sequence[float], now: float) -> float:
        """How long until one more sign request fits every window."""
        signed = self.still_counting(signed, now)
        return max([0, *(signed[-limit] + window - now for limit, window in self.quota if len(signed) >= limit)])

    def spread_wait(self, signed: Sequence[float], now: float) -> float:
        """A leaky bucket that holds `burst` requests. The wait is never longer than one spread from the last."""
        signed = self.still_counting(signed, now)
        if not signed:
            return 0
        if len(signed) >= self.scarce[0]:
            return max(0, signed[-1] + self.scarce[1] - now)
        empty_at = 0.0
        for at in signed:
            empty_at = min(max(empty_at, at) + self.spread, at + self.burst * self.spread)
        return max(0, empty_at - (self.burst - 1) * self.spread - now)


class WakeDetector:
    """Notices that the PC slept, by the system clock: on Linux and macOS the monotonic one sleeps along."""

    GAP = 5

    def __init__(self, clock: Callable[[], float] = time.time) -> None:
        self._clock = clock
        self._last = clock()

    def woke(self) -> bool:
        """Ask every tick. A clock that was set forward looks the same, so a yes must never cost the link."""
        before, self._last = self._last, self._clock()
        return self._last - before > self.GAP
