"""Rip the Name Tag's script steps, played in one room."""

import gettext
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from connectors.script.lines import Malformed, Step, keys_of
from games.nametag import play
from games.nametag.deal import HIGH, LOW, Player, Team, check_count
from games.nametag.resolve import Action, Choice
from games.nametag.room import Room
from games.refusal import Refused
from services.nametag.rooms import Rooms
from services.nametag.wording import sentence
from services.world import World

CODE = "SCRIPT"
TRANSLATIONS = Path(__file__).resolve().parents[2] / "translations"
Stat = Annotated[int, Meta(ge=LOW, le=HIGH)]


class _DealtPlayer(Struct):
    name: str
    team: Team
    attack: Stat
    hold: Stat
    help: Stat


class _DealStep(Struct):
    players: list[_DealtPlayer]

    def deal(self) -> list[Player]:
        check_count(len(self.players))
        if len({dealt.name for dealt in self.players}) < len(self.players):
            raise Malformed("two players have the same name")
        return [Player(dealt.name, dealt.team, dealt.attack, dealt.hold, dealt.help) for dealt in self.players]


class _ChooseStep(Struct):
    player: str
    action: Action | None = None
    target: str | None = None

    def choice(self) -> Choice | None:
        if self.action is None:
            return None
        if self.target is None:
            raise Malformed(f'"{self.action}" needs a "target"')
        return Choice(self.action, self.target)


class _SayStep(Struct):
    player: str
    text: str


class Script:
    def __init__(self, world: World, header: Step) -> None:
        self._rooms = Rooms(world)
        self._rooms.add(Room(CODE, "", listed=False, creator="", scripted=True))
        self._indonesian = gettext.translation("messages", TRANSLATIONS, ["id"]).gettext

    def play(self, do: str, step: Step) -> None:
        try:
            self._play(do, step)
        except Refused as refusal:
            raise Refused("unknown_player") if refusal.code == "not_in_room" else refusal from None

    def look(self) -> dict[str, object]:
        seen = self._rooms.views[CODE].public
        return {
            "phase": seen.board.phase,
            "turn": seen.board.turn,
            "quiet": seen.board.quiet,
            "alive": {"red": seen.board.red, "blue": seen.board.blue},
            "out": list(seen.out),
            "lines": [sentence(line, "id", self._indonesian) for line in seen.lines],
            "result": seen.ending.result if seen.ending else None,
        }

    def _play(self, do: str, step: Step) -> None:
        match do:
            case "deal":
                players = keys_of(step, _DealStep).deal()
                self._rooms.apply(CODE, lambda room, now: play.start_scripted(room, players, now))
            case "choose":
                chosen = keys_of(step, _ChooseStep)
                choice = chosen.choice()
                self._rooms.apply(CODE, lambda room, now: play.choose(room, chosen.player, choice))
            case "say":
                said = keys_of(step, _SayStep)
                self._rooms.apply(CODE, lambda room, now: play.say(room, said.player, said.text, now))
            case _:
                raise Malformed(f"Rip the Name Tag has no step {do!r:.60}")
