"""What a turn's choices come to, line by line."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct

from games.nametag.deal import Player, Team

Action = Literal["attack", "hold", "help"]
ACTIONS: tuple[Action, ...] = ("attack", "hold", "help")
LineKind = Literal[
    "grab", "hug", "escape", "rescue", "rescue_foil", "weak_help", "rip", "rip_despite", "out",
    "hold_late", "attack_late", "help_late", "duel", "double", "miss", "unneeded", "idle",
]  # fmt: skip


class Choice(Struct, frozen=True):
    action: Action
    target: str


class ActionLine(Struct, frozen=True, omit_defaults=True, tag="line"):
    """One sentence of the action. `others` is its list: foiled attackers, failed helpers, the winner or the idle."""

    kind: LineKind
    actor: str = ""
    target: str = ""
    others: tuple[str, ...] = ()
    team: Team | None = None


def resolve(players: Sequence[Player], choices: Mapping[str, Choice], tie_order: Sequence[str]) -> list[ActionLine]:
    """`players` are those still in, in seat order. Of two equal stats, the earlier in `tie_order` is the better."""
    return _Turn(players, choices, tie_order).play()


class _Turn:
    def __init__(self, players: Sequence[Player], choices: Mapping[str, Choice], tie_order: Sequence[str]) -> None:
        self.standing = {player.name: player for player in players}
        self.pending = {name: choices[name] for name in self.standing if name in choices}
        self.idle = [name for name in self.standing if name not in choices]
        self.tie_order = tie_order
        self.lines: list[ActionLine] = []

    def play(self) -> list[ActionLine]:
        while holders := self.best_first("hold"):
            self.hold(holders[0])
        self.duels()
        self.leftovers("attack", if_in="miss", if_out="attack_late")
        self.leftovers("help", if_in="unneeded", if_out="help_late")
        if idle := [name for name in self.idle if name in self.standing]:
            self.say("idle", others=idle)
        return self.lines

    def hold(self, holder: str) -> None:
        target = self.pending.pop(holder).target
        if target not in self.standing:
            self.say("hold_late", holder, target)
            return
        self.say("grab", holder, target)
        attackers, helpers = self.spend("attack", target), self.spend("help", target)
        if not attackers and not helpers:
            self.alone_together(holder, target)
        elif helpers and self.rescues(helpers[0], holder, attackers):
            self.say("rescue_foil" if attackers else "rescue", helpers[0], target, attackers)
            self.say_each("weak_help", helpers[1:], target)
        elif attackers:
            self.say("rip_despite" if helpers else "rip", attackers[0], target, helpers)
            self.put_out(target)
            self.say_each("attack_late", attackers[1:], target)
        else:
            self.say_each("weak_help", helpers, target)

    def alone_together(self, holder: str, target: str) -> None:
        holds_back = self.pending.get(target) == Choice("hold", holder)
        if holds_back and not self.best_first("attack", holder) and not self.best_first("help", holder):
            del self.pending[target]
            self.say("hug", holder, target)
        else:
            self.say("escape", holder, target)

    def rescues(self, helper: str, holder: str, attackers: list[str]) -> bool:
        strength = self.stat(helper, "help")
        if strength >= self.stat(holder, "hold"):
            return True
        return bool(attackers) and strength >= self.stat(attackers[0], "attack")

    def duels(self) -> None:
        for first in list(self.pending):
            choice = self.pending.get(first)
            if choice and choice.action == "attack" and self.pending.get(choice.target) == Choice("attack", first):
                self.duel(first, choice.target)

    def duel(self, first: str, second: str) -> None:
        del self.pending[first], self.pending[second]
        lead = self.stat(first, "attack") - self.stat(second, "attack")
        if lead:
            winner, loser = (first, second) if lead > 0 else (second, first)
            self.say("duel", first, second, [winner])
            self.put_out(loser)
        else:
            self.say("double", first, second)
            self.put_out(first)
            self.put_out(second)

    def leftovers(self, action: Action, if_in: LineKind, if_out: LineKind) -> None:
        for name, choice in self.pending.items():
            if choice.action == action:
                self.say(if_in if choice.target in self.standing else if_out, name, choice.target)

    def put_out(self, name: str) -> None:
        self.pending.pop(name, None)
        self.lines.append(ActionLine("out", target=name, team=self.standing.pop(name).team))

    def best_first(self, action: Action, target: str | None = None) -> list[str]:
        names = [
            name for name, choice in self.pending.items() if choice.action == action and target in (None, choice.target)
        ]
        return sorted(names, key=lambda name: (-self.stat(name, action), self.tie_order.index(name)))

    def spend(self, action: Action, target: str) -> list[str]:
        names = self.best_first(action, target)
        for name in names:
            del self.pending[name]
        return names

    def stat(self, name: str, action: Action) -> int:
        player = self.standing[name]
        return {"attack": player.attack, "hold": player.hold, "help": player.help}[action]

    def say(self, kind: LineKind, actor: str = "", target: str = "", others: Sequence[str] = ()) -> None:
        self.lines.append(ActionLine(kind, actor, target, tuple(others)))

    def say_each(self, kind: LineKind, actors: Sequence[str], target: str) -> None:
        for actor in actors:
            self.say(kind, actor, target)
