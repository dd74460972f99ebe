"""Makes a player present for as long as they have the game open."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from sqlalchemy import Connection

from games.siege import movement
from games.siege.settings import MINUTE, SECOND
from games.siege.state import PerangState
from runtime.loop import Loop
from runtime.service import Batch, Service
from services.open_pages import OpenPages
from services.siege.game import PerangGame

GRACE = 5 * SECOND  # Long enough to reload, or to open another page of the game.
HEARTBEAT = 10 * SECOND
DOWNTIME = MINUTE


class Presence(Service):
    """Add it to the loop before the game, so that players leave at their own times as the game catches up.

    The loop wakes at every heartbeat while anyone is present. If it comes a minute late, the PC was asleep.
    """

    def __init__(self, loop: Loop, game: PerangGame) -> None:
        self._loop, self._game = loop, game
        self._sockets = OpenPages[str]()
        self._awake_at_commit = 0

    @contextmanager
    def holding(self, player: str) -> Iterator[None]:
        self._count(player, +1)
        try:
            yield
        finally:
            self._count(player, -1)

    def load(self, db: Connection) -> None:
        self._awake_at = self._awake_at_commit
        self._leaving: dict[str, int] = {}
        self._unchecked = True

    def forget(self) -> None:
        self._awake_at_commit = 0

    def due(self) -> int | None:
        if self._unchecked:
            return 0
        anyone = self._sockets or self._leaving or self._game.snapshot.state.present
        return min([self._awake_at + HEARTBEAT, *self._leaving.values()]) if anyone else None

    def advance(self, batch: Batch) -> None:
        slept = batch.now > self._awake_at + DOWNTIME
        if slept or self._unchecked:
            state = self._game.state_at(self._awake_at)
            open_now = self._sockets.everyone()
            for key in [key for key in state.present if slept or key not in open_now]:
                movement.depart(state, state.players[key])
            self._leaving, self._unchecked = {}, False
            for key in open_now:
                self._arrive(self._game.state_at(batch.now), key)
        for key, moment in sorted(self._leaving.items(), key=lambda leaving: leaving[1]):
            if moment <= batch.now:
                del self._leaving[key]
                state = self._game.state_at(moment)
                movement.depart(state, state.players[key])
        self._awake_at = batch.now

    def publish(self, now: int) -> Iterable[str]:
        self._awake_at_commit = self._awake_at
        return ()

    def _count(self, player: str, change: int) -> None:
        self._sockets.count(player, change)
        self._loop.post(lambda batch: self._follow_sockets(batch, player))

    def _follow_sockets(self, batch: Batch, player: str) -> None:
        state = self._game.state_at(batch.now)
        if player in self._sockets:
            self._arrive(state, player)
        elif player in state.present:
            self._leaving.setdefault(player, batch.now + GRACE)

    def _arrive(self, state: PerangState, player: str) -> None:
        self._leaving.pop(player, None)
        if player in state.players:
            movement.arrive(state, state.players[player])
