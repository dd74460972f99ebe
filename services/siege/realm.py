"""A siege world as its pages use it."""

from abc import ABC, abstractmethod
from contextlib import AbstractContextManager
from typing import NamedTuple

from games.siege import commands
from games.siege.settings import Settings
from games.siege.state import Siege
from games.siege.views import personal, sieges
from games.siege.views.scene import Scene
from runtime.service import Batch, Service
from services.siege.chat import ChatLog
from services.siege.game import Game
from services.siege.presence import Presence
from services.world import World
from storage.siege.world import read_sieges

SIEGES_A_PAGE = 12


class Question(NamedTuple):
    """The command is allowed, but it is drastic and has not been confirmed. Nothing has changed."""

    about: str


class Realm(ABC):
    """`attendant` decides who is present. It runs ahead of the game, so it can act at moments on the way to now."""

    speed = 1  # of the world's clock

    def __init__(self, world: World, game: Game, attendant: Service) -> None:
        self.world, self.game, self.chat = world, game, ChatLog(game)
        for service in (attendant, game, self.chat):
            world.loop.add(service)

    @property
    def scene(self) -> Scene:
        return self.game.scene

    @abstractmethod
    def attending(self, player: str) -> AbstractContextManager[None]:
        """Held for as long as the player has a page of the game open."""

    def command(self, player: str, text: str, *, confirmed: bool) -> commands.Done | Question:
        def run(batch: Batch) -> commands.Done | Question:
            world = self.game.world_at(batch.now)
            about = None if confirmed else personal.question_before(world, world.players[player], text)
            return Question(about) if about else self.game.command(batch, player, text)

        return self.world.loop.call(run)

    def report(self, number: int) -> sieges.Report | None:
        scene = self.scene
        if report := scene.report(number):
            return report
        stored = self._stored_sieges(number, 1) if number <= scene.world.sieges_declared else []
        return sieges.report(scene.world, stored[0]) if stored else None

    def past_sieges(self, newest: int) -> list[sieges.Score]:
        world = self.scene.world
        stored = self._stored_sieges(max(0, min(newest, world.sieges_declared)), SIEGES_A_PAGE)
        return [sieges.score(world, siege) for siege in stored]

    def _stored_sieges(self, newest: int, count: int) -> list[Siege]:
        with self.world.database.reading() as db:
            return read_sieges(db, newest, count)


class RealRealm(Realm):
    def __init__(self, world: World) -> None:
        game = Game("siege")
        self._presence = Presence(world.loop, game)
        super().__init__(world, game, self._presence)

    def attending(self, player: str) -> AbstractContextManager[None]:
        return self._presence.holding(player)

    def configure(self, settings: Settings) -> None:
        self.world.loop.call(lambda batch: self.game.configure(batch, settings))
