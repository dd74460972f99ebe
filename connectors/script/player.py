"""Plays one script file."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from pathlib import Path
from typing import BinaryIO, Protocol

from connectors.script.lines import Malformed, Step, moment, parse_line, raw_lines
from games.refusal import Refused
from runtime.clock import ScriptedClock
from runtime.hub import Hub
from services.world import World


class GameScript(Protocol):
    def play(self, do: str, step: Step) -> None:
        """Raises Refused, or Malformed for a step or keys that the game does not know."""

    def look(self) -> dict[str, object]: ...


Games = Mapping[str, Callable[[World, Step], GameScript]]  # By name: what opens one, given the script's first line.


class BadScript(Exception):
    """Its text is one line: the file, the line and the cause."""


def play_file(name: str, games: Games) -> Iterator[dict[str, object]]:
    """Yields what the script prints."""
    try:
        with Path(name).open("rb") as file:
            yield from _play(name, file, games)
    except OSError as error:
        raise BadScript(f"{name}: cannot be read: {error.strerror}") from None


def _play(name: str, file: BinaryIO, games: Games) -> Iterator[dict[str, object]]:
    run, number = None, 1
    clock = ScriptedClock()
    with closing(World(None, Hub(), clock)) as world:
        try:
            for number, raw in enumerate(raw_lines(file), 1):
                if (step := parse_line(raw)) is None:
                    continue
                if run is None:
                    run = _Run(world, clock, step, games)
                elif printed := run.take(step):
                    yield {"file": name, "line": number, **printed}
            if run is None:
                raise Malformed('the file is empty; its first line names the game, as in {"game": "wall"}')
        except Malformed as error:
            raise BadScript(f"{name}:{number}: {error}") from None


class _Run:
    def __init__(self, world: World, clock: ScriptedClock, header: Step, games: Games) -> None:
        if (game := str(header.get("game"))) not in games:
            raise Malformed(f'the first line must name the game, as in {{"game": "wall"}}; games: {", ".join(games)}')
        self._loop, self._clock, self._game = world.loop, clock, games[game](world, header)

    def take(self, step: Step) -> dict[str, object] | None:
        do = step.get("do")
        if not isinstance(do, str):
            raise Malformed('the step has no "do"')
        if "at" in step:
            at = moment(step["at"])
            if at < self._clock.now():
                raise Malformed(f'"at" goes back, to {step["at"]}')
            self._clock.move_to(at)
        try:
            if do == "look":
                self._loop.sync()
                return self._game.look()
            if do == "restart":
                self._loop.reload()
            else:
                self._game.play(do, step)
        except Refused as refusal:
            return {"refused": refusal.code}
        return None
