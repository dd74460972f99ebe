"""Perang on a loop: runs its rules, stores what changed, and publishes a snapshot."""

from collections.abc import Callable, Iterable, Sequence

from sqlalchemy import Connection

from games.siege import commands, movement, settings, timeline
from games.siege.settings import SECOND, SiegeSettings
from games.siege.state import Event, News, PerangState
from games.siege.views.snapshot import Snapshot
from runtime.service import Batch, Service
from storage.siege import state as store

Listener = Callable[[Batch, Sequence[Event]], None]


class PerangGame(Service):
    """Methods that take a `Batch` run on the loop. Other threads read `snapshot`."""

    snapshot: Snapshot

    def __init__(self, topic: str) -> None:
        self.topic = topic
        self.listeners: list[Listener] = []

    def topic_of(self, player: str) -> str:
        return f"{self.topic}:{player}"

    def load(self, db: Connection) -> None:
        self._state, self._stored = store.load(db), store.load(db)
        self._due: int | None = None
        self._touched = False
        self._reloaded = True

    def state_at(self, now: int) -> PerangState:
        """The state, moved on to `now`, for the caller to change."""
        state = self._state
        self._due, self._touched = None, True
        if now >= state.now + SECOND:
            if timeline.next_expiry(state) <= now:
                state.revision += 1
            timeline.advance(state, now)
        return state

    def command(self, batch: Batch, player: str, text: str) -> commands.Done:
        """With no limits, as a script needs. Players come through `Realm.command_in_batch`."""
        state = self.state_at(batch.now)
        return commands.run(state, movement.find_player(state, player), text)

    def configure(self, batch: Batch, chosen: SiegeSettings) -> None:
        settings.validate(chosen)
        state = self.state_at(batch.now)
        state.settings = chosen
        state.revision += 1

    def due(self) -> int:
        if self._due is None:
            expiry = timeline.next_expiry(self._state)
            self._due = min(expiry, timeline.next_due(self._state) or expiry)
        return self._due

    def advance(self, batch: Batch) -> None:
        self.state_at(batch.now)

    def save(self, batch: Batch) -> None:
        if not self._touched:
            return
        events, self._state.events, self._touched = self._state.events, [], False
        for event in events:
            if isinstance(event, News):  # The town's next siege may have replaced this one already.
                store.write_siege(batch.db, event.siege)
        self._stored = store.save(batch.db, self._state, self._stored)
        for listener in self.listeners:
            listener(batch, events)

    def publish(self, now: int) -> Iterable[str]:
        if self._reloaded:
            self.snapshot, self._reloaded = Snapshot(self._stored), False
            return [self.topic]
        before, after = self.snapshot.state, self._stored
        if after is before:
            return ()
        self.snapshot = Snapshot(after, self.snapshot)
        changed = [key for key, player in after.players.items() if player is not before.players.get(key)]
        return [self.topic] if _others_can_tell(before, after, changed) else map(self.topic_of, changed)


def _others_can_tell(before: PerangState, after: PerangState, players: list[str]) -> bool:
    """Most commands only give a player a new order, which need wake no socket but their own."""
    if before.revision != after.revision or before.sieges is not after.sieges or before.blocks is not after.blocks:
        return True
    if before.present.keys() != after.present.keys():
        return True
    pairs = ((before.present[key], after.present[key]) for key in players if key in after.present)
    return any((old.cell, old.health) != (new.cell, new.health) for old, new in pairs)
