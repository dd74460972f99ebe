"""A siege world on a loop: runs its rules, stores what changed, and publishes the scene."""

from collections.abc import Callable, Iterable, Sequence

from sqlalchemy import Connection

from games.siege import commands, movement, settings, timeline
from games.siege.settings import SECOND, Settings
from games.siege.state import Event, News, World
from games.siege.views.scene import Scene
from runtime.service import Batch, Service
from storage.siege import world as store

Listener = Callable[[Batch, Sequence[Event]], None]


class Game(Service):
    """Methods that take a `Batch` run on the loop. Other threads read `scene`."""

    scene: Scene

    def __init__(self, topic: str) -> None:
        self.topic = topic
        self.listeners: list[Listener] = []

    def topic_of(self, player: str) -> str:
        return f"{self.topic}:{player}"

    def load(self, db: Connection) -> None:
        self._world, self._stored = store.load(db), store.load(db)
        self._due: int | None = None
        self._touched = False
        self._reloaded = True

    def world_at(self, now: int) -> World:
        """The world, moved on to `now`, for the caller to change."""
        world = self._world
        self._due, self._touched = None, True
        if now >= world.now + SECOND:
            if timeline.next_expiry(world) <= now:
                world.revision += 1
            timeline.advance(world, now)
        return world

    def command(self, batch: Batch, player: str, text: str) -> commands.Done:
        world = self.world_at(batch.now)
        return commands.run(world, movement.find_player(world, player), text)

    def configure(self, batch: Batch, chosen: Settings) -> None:
        settings.validate(chosen)
        world = self.world_at(batch.now)
        world.settings = chosen
        world.revision += 1

    def due(self) -> int:
        if self._due is None:
            expiry = timeline.next_expiry(self._world)
            self._due = min(expiry, timeline.next_due(self._world) or expiry)
        return self._due

    def advance(self, batch: Batch) -> None:
        self.world_at(batch.now)

    def save(self, batch: Batch) -> None:
        if not self._touched:
            return
        events, self._world.events, self._touched = self._world.events, [], False
        for event in events:
            if isinstance(event, News):  # The town's next siege may have replaced this one already.
                store.write_siege(batch.db, event.siege)
        self._stored = store.save(batch.db, self._world, self._stored)
        for listener in self.listeners:
            listener(batch, events)

    def publish(self, now: int) -> Iterable[str]:
        if self._reloaded:
            self.scene, self._reloaded = Scene(self._stored), False
            return [self.topic]
        before, after = self.scene.world, self._stored
        if after is before:
            return ()
        self.scene = Scene(after, self.scene)
        changed = [key for key, player in after.players.items() if player is not before.players.get(key)]
        return [self.topic] if _others_can_tell(before, after, changed) else map(self.topic_of, changed)


def _others_can_tell(before: World, after: World, players: list[str]) -> bool:
    """Most commands only give a player a new order, which need wake no socket but their own."""
    if before.revision != after.revision or before.sieges is not after.sieges or before.blocks is not after.blocks:
        return True
    if before.present.keys() != after.present.keys():
        return True
    pairs = ((before.present[key], after.present[key]) for key in players if key in after.present)
    return any((old.cell, old.health) != (new.cell, new.health) for old, new in pairs)
