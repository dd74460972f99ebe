"""The latest live's viewers, likes, follows and shares."""

import hashlib
from collections.abc import Iterable

from msgspec.structs import replace
from sqlalchemy import Connection

from runtime.listeners import Listeners
from runtime.service import Batch, Service
from services.live.events import Follow, LiveEvent, NewFollower, RoomLikes, Share, ViewerCount
from services.live.lives import Lives
from storage.live import counts
from storage.live.counts import Counts

COUNTS_TOPIC = "live_counts"
SAVED_WITHIN = 5_000  # Not at once, since a gift that comes during a write to the disk waits for it.


class LiveCounts(Service):
    """Hearing an event twice changes nothing, so what it holds can outlast a rollback."""

    def __init__(self, lives: Lives, events: Listeners[LiveEvent]) -> None:
        self.view = Counts()
        self.working = Counts()  # The loop's own. Other threads read `view`.
        self._lives, self._events = lives, events
        self._saved = Counts()
        self._unsaved_keys: set[int] = set()
        self._save_at: int | None = None

    def see_viewers(self, batch: Batch, event: ViewerCount) -> None:
        peak = max(self._of_latest(batch).peak_viewers, event.viewers)
        self.working = replace(self.working, viewers=event.viewers, peak_viewers=peak)

    def see_likes(self, batch: Batch, event: RoomLikes) -> None:
        likes = max(self._of_latest(batch).likes, event.total)
        self.working = replace(self.working, likes=likes)

    def see_follow(self, batch: Batch, event: Follow) -> None:
        if self._is_first(batch, "follow", event.viewer.id):
            self.working = replace(self.working, follows=self.working.follows + 1)
            if self._lives.on:
                self._events.tell(batch, NewFollower(event.viewer))

    def see_share(self, batch: Batch, event: Share) -> None:
        if self._is_first(batch, "share", event.viewer.id):
            self.working = replace(self.working, shares=self.working.shares + 1)

    def save_now(self, batch: Batch) -> None:
        self._save_at = None
        if self._is_unsaved:
            self._saved, keys = replace(self.working, viewers=0), set(self._unsaved_keys)
            counts.save_counts(batch.db, self._saved, keys)
            batch.after_commit(lambda: self._unsaved_keys.difference_update(keys))

    def load(self, db: Connection) -> None:
        self._saved = counts.load_counts(db, self._latest_number)
        if self._saved.live != self.working.live:
            self.working, self._unsaved_keys = self._saved, set()

    def forget(self) -> None:
        self.working, self._unsaved_keys = Counts(), set()

    def due(self) -> int | None:
        return self._save_at

    def advance(self, batch: Batch) -> None:
        self.save_now(batch)

    def save(self, batch: Batch) -> None:
        self._of_latest(batch)
        if not self._lives.on:
            self.save_now(batch)
        elif self._save_at is None and self._is_unsaved:
            self._save_at = batch.now + SAVED_WITHIN

    def publish(self, now: int) -> Iterable[str]:
        view = self.working if self._lives.on else replace(self.working, viewers=0)
        changed, self.view = view != self.view, view
        return [COUNTS_TOPIC] if changed else ()

    @property
    def _latest_number(self) -> int | None:
        return self._lives.latest.number if self._lives.latest else None

    @property
    def _is_unsaved(self) -> bool:
        return replace(self.working, viewers=0) != self._saved

    def _of_latest(self, batch: Batch) -> Counts:
        if self.working.live != self._latest_number:
            self.save_now(batch)
            counts.forget_counted(batch.db)
            self.load(batch.db)
        return self.working

    def _is_first(self, batch: Batch, action: str, viewer: str) -> bool:
        """By a hash, so that the store lists no follower."""
        name = f"{self._of_latest(batch).live} {action} {viewer}"
        key = int.from_bytes(hashlib.blake2b(name.encode(), digest_size=8).digest(), signed=True)
        if key in self._unsaved_keys or counts.is_counted(batch.db, key):
            return False
        self._unsaved_keys.add(key)
        return True
