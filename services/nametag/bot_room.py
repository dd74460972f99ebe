"""A room of bots that plays game after game, so that the demo and a rehearsal have one to watch. It is not stored."""

import random
from collections.abc import Iterable

from games.nametag import bots, play
from games.nametag.room import Member, Room
from games.nametag.views import Public, view_of
from runtime.service import Batch, Service

BOT_ROOM_TOPIC = "nametag:bots"
SEATS = 8
RESULT_SHOWN = 25_000


class BotRoom(Service):
    def __init__(self, seed: int) -> None:
        self._chance = random.Random(seed)
        members = [Member(f"bot:{name}", name, bot=True) for name in bots.NAMES[:SEATS]]
        self._room = Room("bots", "", listed=False, creator=members[0].id, members=members)
        self._view: Public | None = None
        self._is_on = self._has_changed = False

    def seen(self) -> Public | None:
        return self._view

    def switch(self, batch: Batch, on: bool) -> None:
        if on and not self._is_on:
            self._room.game, self._room.bot_moments = None, {}
            self._deal(batch.now)
        self._is_on, self._has_changed = on, True

    def due(self) -> int | None:
        if not self._is_on or (game := self._room.game) is None:
            return None
        return play.next_due(self._room) if self._room.running else game.due + RESULT_SHOWN

    def advance(self, batch: Batch) -> None:
        if self._room.running:
            play.advance(self._room, batch.now, self._chance)
        else:
            self._deal(batch.now)
        self._has_changed = True

    def publish(self, now: int) -> Iterable[str]:
        if not self._has_changed:
            return ()
        self._view, self._has_changed = view_of(self._room).public if self._is_on else None, False
        return [BOT_ROOM_TOPIC]

    def _deal(self, now: int) -> None:
        play.start(self._room, self._room.creator, now, self._chance)
