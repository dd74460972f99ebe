"""The latest live's viewers, likes, follows and shares."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from runtime.listeners import Listeners
from runtime.service import Batch, Service
from services.live.events import Follow, LiveEvent, NewFollower, RoomLikes, Share, ViewerCount
from services.live.lives import Lives

COUNTS_TOPIC = "live_counts"


class Counts(Struct, frozen=True):
    live: int | None = None  # Its number.
    viewers: int = 0  # Now, so 0 once it has ended.
    peak_viewers: int = 0
    likes: int = 0
    follows: int = 0
    shares: int = 0


class LiveCounts(Service):
    def __init__(self, lives: Lives, events: Listeners[LiveEvent]) -> None:
        self.view = Counts()
        self._lives, self._events = lives, events
        self._counts = Counts()
        self._counted: set[tuple[str, str]] = set()

    @property
    def working(self) -> Counts:
        """For the loop."""
        number = self._lives.latest.number if self._lives.latest else None
        if number != self._counts.live:
            self._counts, self._counted = Counts(number), set()
        return self._counts

    def see_viewers(self, batch: Batch, event: ViewerCount) -> None:
        peak = max(self.working.peak_viewers, event.viewers)
        self._counts = replace(self.working, viewers=event.viewers, peak_viewers=peak)

    def see_likes(self, batch: Batch, event: RoomLikes) -> None:
        self._counts = replace(self.working, likes=max(self.working.likes, event.total))

    def see_follow(self, batch: Batch, event: Follow) -> None:
        counts = self.working
        if ("follow", event.viewer.id) not in self._counted:
            self._counted.add(("follow", event.viewer.id))
            self._counts = replace(counts, follows=counts.follows + 1)
            if self._lives.on:
                self._events.tell(batch, NewFollower(event.viewer))

    def see_share(self, batch: Batch, event: Share) -> None:
        counts = self.working
        if ("share", event.viewer.id) not in self._counted:
            self._counted.add(("share", event.viewer.id))
            self._counts = replace(counts, shares=counts.shares + 1)

    def publish(self, now: int) -> Iterable[str]:
        view = self.working if self._lives.on else replace(self.working, viewers=0)
        changed, self.view = view != self.view, view
        return [COUNTS_TOPIC] if changed else ()
