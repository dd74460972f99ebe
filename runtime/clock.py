"""Clocks, in whole milliseconds since 1970."""

import threading
import time
from collections.abc import Callable
from typing import Protocol


class Clock(Protocol):
    def now(self) -> int: ...

    def seconds_until(self, moment: int) -> float:
        """How long to really wait for that moment."""


def system_time() -> int:
    return time.time_ns() // 1_000_000


def _steady_time() -> int:
    return time.monotonic_ns() // 1_000_000


class RealClock:
    """Follows the system clock, but never goes back.

    When the system clock is set back, this one runs on at its steady pace: standing still would freeze a countdown.
    """

    def __init__(
        self, not_before: int = 0, system: Callable[[], int] = system_time, steady: Callable[[], int] = _steady_time
    ) -> None:
        self._system, self._steady = system, steady
        self._offset = not_before - steady()
        self._lock = threading.Lock()

    def now(self) -> int:
        with self._lock:
            system = self._system()  # Read first, or a pause between the reads would set us ahead for good.
            steady = self._steady()
            self._offset = max(self._offset, system - steady)
            return steady + self._offset

    def skip_to(self, moment: int) -> None:
        """If that is later than now."""
        with self._lock:
            self._offset = max(self._offset, moment - self._steady())

    def seconds_until(self, moment: int) -> float:
        return (moment - self.now()) / 1000


class ScriptedClock:
    """Moves only when told to."""

    def __init__(self, now: int = 0) -> None:
        self._now = now

    def now(self) -> int:
        return self._now

    def move_to(self, moment: int) -> None:
        self._now = max(self._now, moment)

    def seconds_until(self, moment: int) -> float:
        return 0 if moment <= self._now else float("inf")
