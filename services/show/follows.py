"""New followers: the latest for the MC, and on air one line for all who came since the last."""

from collections import deque
from collections.abc import Iterable

from msgspec import Struct
from sqlalchemy import Connection

from games.moderation import MASK, Moderation
from runtime.service import Batch, Service
from services.live.events import NewFollower, Person
from services.live.lives import Lives
from services.show.moderation import person_on_air
from services.stored_value import StoredValue

FOLLOWS_TOPIC = "follows"
SHOWN = 4_000
EVERY = 8_000
NAMED = 2
KEPT = 12


class FollowLine(Struct, frozen=True):
    id: int
    named: tuple[Person, ...]
    others: int


class Follows(Service):
    def __init__(self, lives: Lives, moderation: StoredValue[Moderation]) -> None:
        self._lives, self._moderation = lives, moderation
        self.line: FollowLine | None = None
        self.latest: tuple[Person, ...] = ()  # The latest first, and not yet moderated.
        self._heard: list[Person] = []
        self._live: int | None = None
        self._named: deque[Person] = deque(maxlen=NAMED)
        self._waiting = self._next_at = 0

    def add(self, batch: Batch, event: NewFollower) -> None:
        self._heard.append(event.viewer)

    def load(self, db: Connection) -> None:
        self._heard = []

    def due(self) -> int | None:
        return self.line.id + SHOWN if self.line else self._next_at if self._waiting else None

    def publish(self, now: int) -> Iterable[str]:
        before, live = (self.line, self.latest), self._lives.on.number if self._lives.on else None
        if live != self._live:
            self._live, self.line, self.latest, self._waiting = live, None, (), 0
            self._named.clear()
        heard, self._heard = self._heard, []
        for viewer in heard:
            self.latest = (viewer, *self.latest[: KEPT - 1])
            self._waiting += 1
            self._named.extend(self._nameable([viewer]))
        if self.line and now >= self.line.id + SHOWN:
            self.line = None
        if self._waiting and now >= self._next_at:
            self.line = FollowLine(now, tuple(self._named), self._waiting - len(self._named))
            self._waiting, self._next_at = 0, now + EVERY
            self._named.clear()
        if line := self.line:  # The owner may have hidden someone since.
            named = self._nameable(line.named)
            self.line = FollowLine(line.id, named, line.others + len(line.named) - len(named)) if named else None
        return () if before == (self.line, self.latest) else [FOLLOWS_TOPIC]

    def _nameable(self, viewers: Iterable[Person]) -> tuple[Person, ...]:
        on_air = (person_on_air(self._moderation.view, viewer) for viewer in viewers)
        return tuple(viewer for viewer in on_air if viewer.name != MASK)
