"""The live's latest comments, for the MC. They are held in memory alone."""

from collections import deque
from collections.abc import Iterable
from itertools import count

from runtime.service import Batch, Service
from services.live.events import Comment, CommentsRemoved, LiveBegan
from services.live.lives import Lives

COMMENTS_TOPIC = "comments"
KEPT = 30


class Comments(Service):
    def __init__(self, lives: Lives) -> None:
        self._lives = lives
        self.view: tuple[tuple[int, Comment], ...] = ()  # Numbered, the latest first, and not yet moderated.
        self._latest: deque[tuple[int, Comment]] = deque(maxlen=KEPT)
        self._numbers = count(1)
        self._has_changed = False
        self._room: str | None = None

    def add(self, batch: Batch, comment: Comment) -> None:
        if self._lives.on:
            self._latest.appendleft((next(self._numbers), comment))
            self._has_changed = True

    def remove(self, batch: Batch, removed: CommentsRemoved) -> None:
        kept = [
            (n, one) for n, one in self._latest if one.id not in removed.ids and one.viewer.id not in removed.viewers
        ]
        self._latest, self._has_changed = deque(kept, KEPT), True

    def begin_live(self, batch: Batch, event: LiveBegan) -> None:
        if event.room != self._room:
            self._room = event.room
            self.clear(batch, event)

    def clear(self, batch: Batch, cause: object) -> None:
        self._latest.clear()
        self._has_changed = True

    def publish(self, now: int) -> Iterable[str]:
        if not self._has_changed:
            return ()
        self.view, self._has_changed = tuple(self._latest), False
        return [COMMENTS_TOPIC]
