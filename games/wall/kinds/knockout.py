"""Eliminasi: an Arena from which the last drops out, round after round, until one is champion."""

from msgspec import Struct
from msgspec.structs import replace

from games.refusal import Refused
from games.wall import scores
from games.wall.card import Card
from games.wall.kinds.kind import COMMON_SETTINGS, PICK_SETTINGS, Ending, Kind, Votes, to_translate
from games.wall.ladder import Rung, ladder
from games.wall.scoreboard import Scoreboard, Supporters
from games.wall.state import Press, SlotMark, Wall


class KnockoutRound(Struct):
    went_out: str | None = None
    tied: bool = False  # For the last place, so nobody went out.


class Losers(Struct):
    by_card: dict[str, list[tuple[str, str | None]]] = {}  # Slot and host, first out first.


class Survival(Struct, frozen=True):
    rungs: tuple[Rung, ...]  # Those in by rank, then those out, the latest first.
    out: tuple[str, ...]
    in_danger: tuple[str, ...]  # The last place, however many share it.
    to_be_safe: int | None  # Votes that one of them needs for another to be last alone or level.
    went_out: str | None
    tied: bool
    champion: str | None


class Knockout(Kind[KnockoutRound, Losers]):
    name = "knockout"
    title = to_translate("Knockout")
    about = to_translate("The last place drops out after each round, until one champion is left.")
    is_rail = True
    settings = COMMON_SETTINGS | PICK_SETTINGS | {"rotation"}
    min_slots = 2
    actions = ("eliminate", "revive")
    round_shape, live_shape = KnockoutRound, Losers

    def check(self, card: Card) -> None:
        if len(card.slots) < self.min_slots or card.mode != "timed" or card.decay != "none":
            raise Refused("bad_card", cause="knockout")

    def out(self, wall: Wall) -> list[str]:
        """A slot is out only while it has the host that it went out with."""
        on_card = {(slot.id, slot.host) for slot in wall.slots}
        return [id for id, host in self._losers(wall) if (id, host) in on_card]

    def made_fresh(self, wall: Wall, card: Card) -> None:
        if len(self._in(wall)) < 2:
            self._losers(wall).clear()

    def act(self, wall: Wall, card: Card, press: Press, now: int) -> bool:
        if press.action == "revive":
            if press.slot not in self.out(wall):
                raise Refused("not_out")
            self._forget_loss(wall, press.slot)
        elif press.slot not in (still_in := self._in(wall)):
            raise Refused("not_in")
        elif len(still_in) == 1:
            raise Refused("wrong_state")
        else:
            self._put_out(wall, press.slot)
        return False

    def end(self, wall: Wall, card: Card, votes: Votes, played_out: bool) -> Ending:
        marks: dict[str, SlotMark] = dict.fromkeys(self.out(wall), "out")
        contested, state = self._votes_of_those_in(wall, votes), self.round_state(wall)
        if played_out and (last := _last_place(contested)):
            state.tied = len(last) > 1
            if not state.tied:
                state.went_out, marks[last[0]] = last[0], "went_out"
                self._put_out(wall, last[0])
        if champion := self._champion(wall):
            marks[champion] = "champion"
        return scores.leader(wall, contested), marks

    def look(self, wall: Wall, card: Card, votes: Votes) -> dict[str, object]:
        ranking = list(scores.ranking(wall, self._votes_of_those_in(wall, votes)))
        return {"out": self.out(wall), "ranking": ranking, "champion": self._champion(wall)}

    def view(self, wall: Wall, card: Card, votes: Votes, supporters: Supporters, plain: Scoreboard) -> Scoreboard:
        contested, out, state = self._votes_of_those_in(wall, votes), self.out(wall), self.round_state(wall)
        rungs = (*ladder(scores.ranking(wall, contested), contested), *(Rung(id, 0.0, None) for id in reversed(out)))
        last = _last_place(contested) if wall.round.is_open or state.tied else ()
        fewest = sorted(contested.values())[:2]
        to_be_safe = fewest[1] - fewest[0] + 1 if last and wall.round.is_open else None
        went_out, champion = state.went_out if state.went_out in out else None, self._champion(wall)
        detail = Survival(rungs, tuple(out), last, to_be_safe, went_out, state.tied, champion)
        return replace(plain, leader=champion or scores.leader(wall, contested), detail=detail)

    def _losers(self, wall: Wall) -> list[tuple[str, str | None]]:
        return self.live_state(wall).by_card.setdefault(wall.card.id if wall.card else "", [])

    def _in(self, wall: Wall) -> list[str]:
        out = self.out(wall)
        return [slot.id for slot in wall.slots if slot.id not in out]

    def _votes_of_those_in(self, wall: Wall, votes: Votes) -> dict[str, int]:
        return {id: votes[id] for id in self._in(wall)}

    def _champion(self, wall: Wall) -> str | None:
        return still_in[0] if len(still_in := self._in(wall)) == 1 and self.out(wall) else None

    def _put_out(self, wall: Wall, id: str) -> None:
        self._forget_loss(wall, id)
        self._losers(wall).extend((slot.id, slot.host) for slot in wall.slots if slot.id == id)

    def _forget_loss(self, wall: Wall, id: str) -> None:
        losers = self._losers(wall)
        losers[:] = [loser for loser in losers if loser[0] != id]


def _last_place(votes: Votes) -> tuple[str, ...]:
    """Nobody, unless two or more are in."""
    fewest = min(votes.values(), default=0)
    return tuple(id for id, count in votes.items() if count == fewest) if len(votes) > 1 else ()
