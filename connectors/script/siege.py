"""Perang's script steps. Only `join` and `leave` decide who is present, so a restart leaves players as they were."""

from msgspec import Struct

from connectors.script.lines import Malformed, Step, keys_of
from games.refusal import Refused
from games.siege import movement
from games.siege.look import look
from games.siege.settings import SiegeSettings
from games.siege.state import key_of
from runtime.service import Batch
from services.siege.chat import ChatLog
from services.siege.game import PerangGame
from services.world import World


class _Header(Struct):
    zone: str = SiegeSettings().zone


class _Step(Struct):
    player: str


class _Join(_Step):
    x: int | None = None
    y: int | None = None


class _Command(_Step):
    text: str


class Script:
    def __init__(self, world: World, header: Step) -> None:
        self._call, self._game = world.loop.call, PerangGame("siege")
        world.loop.add(self._game)
        world.loop.add(ChatLog(self._game))
        zone = keys_of(header, _Header).zone
        try:
            self._call(lambda batch: self._game.configure(batch, SiegeSettings(zone)))
        except Refused:
            raise Malformed(f"{zone!r:.60} is not a time zone, such as Asia/Jakarta") from None

    def play(self, do: str, step: Step) -> None:
        match do:
            case "join":
                self._join(keys_of(step, _Join))
            case "leave":
                name = keys_of(step, _Step).player
                self._call(lambda batch: self._leave(batch, name))
            case "command":
                command = keys_of(step, _Command)
                self._call(lambda batch: self._game.command(batch, command.player, command.text))
            case _:
                raise Malformed(f"the siege has no step {do!r:.60}")

    def look(self) -> dict[str, object]:
        return self._call(lambda batch: look(self._game.state_at(batch.now)))

    def _join(self, step: _Join) -> None:
        def join(batch: Batch) -> None:
            state = self._game.state_at(batch.now)
            movement.arrive(state, movement.enrol(state, step.player, (step.x or 0, step.y or 0)))

        if None in (step.x, step.y) and key_of(step.player) not in self._game.snapshot.state.players:
            raise Malformed('a new player needs "x" and "y"')
        self._call(join)

    def _leave(self, batch: Batch, name: str) -> None:
        state = self._game.state_at(batch.now)
        movement.depart(state, movement.find_player(state, name))
