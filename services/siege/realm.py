"""A realm is Perang in one world, real or practice: its game, its chat and who is present."""

from abc import ABC, abstractmethod
from contextlib import AbstractContextManager
from typing import NamedTuple

from games import names
from games.refusal import Refused
from games.siege import commands, movement
from games.siege.settings import SECOND, SiegeSettings
from games.siege.state import Siege, key_of
from games.siege.views import personal, sieges
from games.siege.views.snapshot import Snapshot
from runtime.service import Batch, Service
from services.rates import RateLimit
from services.siege.chat import ChatLog
from services.siege.game import PerangGame
from services.siege.presence import Presence
from services.world import World
from storage.siege.accounts import is_muted
from storage.siege.state import read_sieges

SIEGES_A_PAGE = 12
MAX_LINE = 240
COMMAND_RATE = (40, 4 * SECOND)
CHAT_RATE = (8, 8 * SECOND)


class Question(NamedTuple):
    """The command is allowed, but it is drastic and has not been confirmed. Nothing has changed."""

    about: str
    name: str
    text: str


class Realm(ABC):
    """`attendant` decides who is present. It runs before the game, so it can act at past times during a catch-up."""

    speed = 1  # of the world's clock

    def __init__(self, world: World, game: PerangGame, attendant: Service) -> None:
        self.world, self.game, self.chat = world, game, ChatLog(game)
        self._command_rate = RateLimit(*COMMAND_RATE)
        for service in (attendant, game, self.chat):
            world.loop.add(service)

    @property
    def snapshot(self) -> Snapshot:
        return self.game.snapshot

    @abstractmethod
    def attending(self, player: str) -> AbstractContextManager[None]:
        """Held for as long as the player has a page of the game open."""

    def command(self, player: str, line: str, *, confirmed: bool) -> commands.Done | Question:
        return self.world.loop.call(lambda batch: self.command_in_batch(batch, player, line, confirmed=confirmed))

    def command_in_batch(self, batch: Batch, player: str, line: str, *, confirmed: bool) -> commands.Done | Question:
        """A player's line, with its length, rate and mute checks. Call it from a job or a timer, not from `save`."""
        text = names.clean_within(line, MAX_LINE, "line_too_long")
        self._check_limits(batch, key_of(player), text)
        state = self.game.state_at(batch.now)
        asked = None if confirmed else personal.question_before(state, movement.find_player(state, player), text)
        return Question(*asked, text) if asked else self.game.command(batch, player, text)

    def report(self, number: int) -> sieges.Report | None:
        snapshot = self.snapshot
        if report := snapshot.report(number):
            return report
        stored = self._stored_sieges(number, 1) if number <= snapshot.state.sieges_declared else []
        return sieges.report(snapshot.state, stored[0]) if stored else None

    def past_sieges(self, newest: int) -> list[sieges.SiegeScore]:
        state = self.snapshot.state
        stored = self._stored_sieges(max(0, min(newest, state.sieges_declared)), SIEGES_A_PAGE)
        return [sieges.score(state, siege) for siege in stored]

    @abstractmethod
    def _check_limits(self, batch: Batch, player: str, text: str) -> None:
        """Count the command, and refuse it if the player is too fast or muted."""

    def _stored_sieges(self, newest: int, count: int) -> list[Siege]:
        with self.world.database.reading() as db:
            return read_sieges(db, newest, count)


class RealRealm(Realm):
    def __init__(self, world: World) -> None:
        game = PerangGame("siege")
        self._presence = Presence(world.loop, game)
        self._chat_rate = RateLimit(*CHAT_RATE)
        super().__init__(world, game, self._presence)

    def attending(self, player: str) -> AbstractContextManager[None]:
        return self._presence.holding(player)

    def configure(self, settings: SiegeSettings) -> None:
        self.world.loop.call(lambda batch: self.game.configure(batch, settings))

    def hand_over_town(self, mayor: str, heir: str) -> None:
        """The owner's way to replace a mayor who is banned or never comes."""

        def hand_over(batch: Batch) -> None:
            state = self.game.state_at(batch.now)
            commands.run_on_behalf(state, movement.find_player(state, mayor), f"/t set mayor {heir}")

        self.world.loop.call(hand_over)

    def _check_limits(self, batch: Batch, player: str, text: str) -> None:
        self._command_rate.count(batch, player, batch.now)
        if commands.is_chat(text):
            if is_muted(batch.db, player):
                raise Refused("muted")
            self._chat_rate.count(batch, player, batch.now)
