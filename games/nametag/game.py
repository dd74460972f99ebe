"""One game, from the deal to the result: its phases and the choices made in them."""

from typing import Literal

from msgspec import Struct

from games.nametag.calls import Call
from games.nametag.chance import Chance, shuffled
from games.nametag.deal import TEAMS, Player, Team
from games.nametag.resolve import ActionLine, Choice, resolve
from games.refusal import Refused

Phase = Literal["reveal", "talk", "action", "over"]
Result = Literal["red", "blue", "draw"]
REVEAL_MS = 6_000
TALK_MS = 30_000
LINE_MS = 1_000
QUIET_TURNS_TO_DRAW = 5


class Game(Struct):
    players: list[Player]
    due: int  # When the phase ends or the next line shows.
    ties_by_seat: bool = False
    phase: Phase = "reveal"
    turn: int = 1
    quiet: int = 0
    choices: dict[str, Choice] = {}
    shown: list[ActionLine] = []  # Of the latest turn that reached its action.
    to_show: list[ActionLine] = []
    out: list[str] = []  # Only those whose OUT line has shown.
    calls: list[Call] = []  # This turn's.
    claims: dict[str, Team] = {}  # The team of each caller's first call, earliest caller first.
    result: Result | None = None

    def player(self, name: str) -> Player:
        for player in self.players:
            if player.name == name:
                return player
        raise Refused("unknown_player")

    def standing(self) -> list[Player]:
        return [player for player in self.players if player.name not in self.out]

    def alive(self, team: Team) -> int:
        return sum(player.team == team for player in self.standing())

    def check_choice(self, name: str, choice: Choice | None) -> None:
        self.player(name)
        if self.phase != "talk":
            raise Refused("not_now")
        if name in self.out:
            raise Refused("player_out")
        if choice is None:
            return
        if self.player(choice.target).name == name:
            raise Refused("self_target")
        if choice.target in self.out:
            raise Refused("target_out")

    def choose(self, name: str, choice: Choice | None) -> None:
        """The last choice stands. `None` withdraws it."""
        self.check_choice(name, choice)
        if choice is None:
            self.choices.pop(name, None)
        else:
            self.choices[name] = choice

    def hear(self, call: Call) -> None:
        self.calls.append(call)
        self.claims.setdefault(call.caller, call.team)

    def step(self, chance: Chance) -> ActionLine | None:
        """Do what falls due at `self.due`, and return the line that this shows, if any."""
        if self.phase == "reveal":
            self._open_talk()
        elif self.phase == "talk":
            self._open_action(chance)
            return self._show_line()
        elif self.to_show:
            return self._show_line()
        else:
            self._judge()
        return None

    def _open_talk(self) -> None:
        self.phase = "talk"
        self.due += TALK_MS

    def _open_action(self, chance: Chance) -> None:
        standing = self.standing()
        names = [player.name for player in standing]
        self.to_show = resolve(standing, self.choices, names if self.ties_by_seat else shuffled(names, chance))
        self.shown = []
        self.phase = "action"

    def _show_line(self) -> ActionLine:
        line = self.to_show.pop(0)
        self.shown.append(line)
        if line.kind == "out":
            self.out.append(line.target)
        self.due += LINE_MS
        return line

    def _judge(self) -> None:
        self.quiet = 0 if any(line.kind == "out" for line in self.shown) else self.quiet + 1
        self.choices = {}
        self.calls = []
        teams_left = [team for team in TEAMS if self.alive(team)]
        if len(teams_left) == 1:
            self.phase, self.result = "over", teams_left[0]
        elif not teams_left or self.quiet == QUIET_TURNS_TO_DRAW:
            self.phase, self.result = "over", "draw"
        else:
            self.turn += 1
            self._open_talk()
