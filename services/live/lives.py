"""Which live is on, or was last: its number, room and owner, and the gaps in which it went unheard."""

from collections.abc import Iterable

from msgspec.structs import replace
from sqlalchemy import Connection

from games.refusal import Refused
from runtime.service import Batch, Service
from services.live.events import LiveBegan, LiveEnded, StillOn
from storage.live import lives
from storage.live.lives import LatestLive

LIVE_TOPIC = "live"
SEEN_SAVED_EVERY = 10_000  # After a crash, the gap begins at most this much too early.


class Lives(Service):
    def __init__(self) -> None:
        self.latest: LatestLive | None = None  # The loop's own. Other threads read `view`.
        self.view: LatestLive | None = None
        self._seen_on = 0

    @property
    def on(self) -> LatestLive | None:
        """For the loop."""
        return self.latest if self.latest and self.latest.on else None

    @property
    def is_on(self) -> bool:
        """For any thread."""
        return (view := self.view) is not None and view.on

    def begin(self, batch: Batch, event: LiveBegan) -> None:
        """The latest live may go on or begin again. Any other room, even an earlier one, is a new live."""
        if self.on and self.on.room != event.room:
            self.end(batch, LiveEnded())
        self._end_outage(batch)
        live = self.latest
        if live is None or live.room != event.room:
            earlier_end = lives.last_end_in(batch.db, event.room)
            live = LatestLive(live.number + 1 if live else 1, event.room, earlier_end=earlier_end)
        self._store(batch, replace(live, on=True, owner=live.owner or (event.owner.id if event.owner else None)))

    def end(self, batch: Batch, event: LiveEnded) -> None:
        if (live := self.on) is None:
            raise Refused("no_live")
        if event.heard_at is not None and batch.now - event.heard_at > lives.UNHEARD_END:  # The PC slept through it.
            self.note_outage(batch, "dropped", event.heard_at)
        outage = lives.open_outage(batch.db, live.number)
        last_on = max(outage[0], self._seen_on) if outage else batch.now
        self._end_outage(batch)
        self._store(batch, replace(live, on=False), last_on if batch.now - last_on > lives.UNHEARD_END else None)

    def see_still_on(self, batch: Batch, event: StillOn) -> None:
        if self.on and self.on.room == event.room and event.at - self._seen_on >= SEEN_SAVED_EVERY:
            self._save_seen_on(batch, min(event.at, batch.now))

    def note_closing(self, batch: Batch) -> None:
        """The next start finds the gap's beginning in the time of the last write."""
        if self.on and lives.open_outage(batch.db, self.on.number) is None:
            self._save_seen_on(batch, batch.now)

    def note_outage(self, batch: Batch, cause: str, since: int) -> None:
        """A gap keeps its first cause, unless the sign server is what keeps it open."""
        if (live := self.on) is None:
            return
        outage = lives.open_outage(batch.db, live.number)
        if outage and cause == "sign_server" != outage[1]:
            if outage[1] == "dropped":
                lives.change_cause(batch.db, live.number, cause)
            else:
                self._end_outage(batch)
        lives.begin_outage(batch.db, live.number, since, cause)

    def note_handle(self, batch: Batch, handle: str) -> None:
        if live := self.on:
            lives.name_live(batch.db, live.number, handle)

    def forget_latest(self, batch: Batch) -> None:
        """It has ended, and is being deleted."""
        if self.latest:
            self.latest = LatestLive(self.latest.number, room=None, on=False)
            lives.LATEST.write(batch.db, self.latest)

    def load(self, db: Connection) -> None:
        self.latest = lives.LATEST.read(db)
        self._seen_on = lives.SEEN_ON.read(db) or 0

    def publish(self, now: int) -> Iterable[str]:
        changed, self.view = self.latest != self.view, self.latest
        return [LIVE_TOPIC] if changed else ()

    def _store(self, batch: Batch, live: LatestLive, last_on_at: int | None = None) -> None:
        if live != self.latest:
            self.latest = live
            lives.save_live(batch.db, live, batch.now, last_on_at)

    def _save_seen_on(self, batch: Batch, at: int) -> None:
        self._seen_on = at
        lives.SEEN_ON.write(batch.db, at)

    def _end_outage(self, batch: Batch) -> None:
        if live := self.on:
            lives.end_outage(batch.db, live.number, batch.now)
