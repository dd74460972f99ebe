"""The child's count of its sign requests. The server stores each change, and hands it to the next child."""

from collections.abc import Callable

from msgspec.structs import replace

from connectors.tiktok.pacing import Timings
from services.live.events import Problem, SignRequests


class Quota:
    def __init__(
        self, made: SignRequests, timings: Timings, report: Callable[[SignRequests], None], clock: Callable[[], float]
    ) -> None:
        self._made, self._timings, self._report, self._clock = made, timings, report, clock

    @property
    def failing(self) -> Problem | None:
        return self._made.failing

    def spend(self) -> None:
        now = self._clock()
        self._store(replace(self._made, times=self._timings.still_counting((*self._made.times, now), now)))

    def note_outcome(self, failing: Problem | None) -> None:
        self._store(replace(self._made, failing=failing))

    def wait(self) -> float:
        """Seconds until the next request may be made. While they fail, they are spread out to last."""
        now = self._clock()
        self._store(replace(self._made, times=self._timings.still_counting(self._made.times, now)))
        spread = self._timings.spread_wait(self._made.times, now) if self.failing else 0
        return max(spread, self._timings.quota_wait(self._made.times, now))

    def can_spare_one(self) -> bool:
        """For something other than connecting."""
        now, times = self._clock(), self._made.times
        return all(sum(at > now - window for at in times) < limit / 2 for limit, window in self._timings.quota)

    def _store(self, made: SignRequests) -> None:
        if made != self._made:
            self._made = made
            self._report(made)
