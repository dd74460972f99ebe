"""Giliran: the slots are a queue, and gifts go to the one on stage. A round is one pass through it."""

from types import MappingProxyType

from msgspec import Struct
from msgspec.structs import replace

from games.refusal import Refused
from games.wall import routing, scores
from games.wall.card import Card
from games.wall.kinds.kind import COMMON_SETTINGS, Kind, Votes, to_translate
from games.wall.ladder import Rung, ladder
from games.wall.routing import Choice, Destination
from games.wall.scoreboard import Scoreboard, Supporters
from games.wall.state import Gift, Live, Press, Wall

TURNS_KEPT = 300  # Far more than a backlog reaches back.


class Turn(Struct, frozen=True, array_like=True):
    slot: str
    takes_from: int  # By the wall clock.


class SoloRound(Struct):
    turns: list[Turn] = []
    count: int = 0


class Queue(Struct, frozen=True):
    stage: str | None
    next: str | None
    rungs: tuple[Rung, ...]


class Solo(Kind[SoloRound, None]):
    name = "solo"
    title = to_translate("Solo Turns")
    about = to_translate("Hosts take the stage in turn, and every gift is for the one on it.")
    settings = COMMON_SETTINGS | {"mode", "target"}
    defaults = MappingProxyType({"grace": 5})
    min_slots = 1
    uses_stickers = False
    actions = ("next", "stage")
    round_shape = SoloRound

    def check(self, card: Card) -> None:
        if not card.slots or card.decay != "none":
            raise Refused("bad_card", cause="solo")

    def check_edit(self, wall: Wall, card: Card) -> None:
        if (stage := self._stage(wall)) is not None and stage not in _ids(card):
            raise Refused("on_stage")

    def how_to_vote(self, card: Card) -> str:
        return to_translate("Every gift counts for the host on stage")

    def route(self, wall: Wall, live: Live, gift: Gift, choice: Choice, now: int) -> Destination:
        if tapped := routing.by_tap(wall, live, gift):
            return tapped
        at, turns = now if gift.sent is None else gift.sent, self._turns(wall)
        taker = next((turn.slot for turn in reversed(turns) if turn.takes_from <= at), None)
        slot = next((slot for slot in wall.slots if slot.id == taker), None)
        return (slot, "stage") if slot else (None, "no_stage")

    def opened(self, wall: Wall, card: Card, now: int) -> None:
        self._give_stage(wall, card, Turn(card.slots[0].id, now), now)

    def act(self, wall: Wall, card: Card, press: Press, now: int) -> bool:
        if not wall.round.is_open:
            raise Refused("wrong_state")
        if press.action == "stage" and press.slot not in _ids(card):
            raise Refused("no_such_slot")
        slot = press.slot if press.action == "stage" else self._following(wall, card)
        if slot is not None:  # Viewers go on seeing the last host for the length of the grace.
            self._give_stage(wall, card, Turn(slot, now + card.grace * 1000), now)
        return slot is None

    def time_ran_out(self, wall: Wall, card: Card, now: int) -> bool:
        if (slot := self._following(wall, card)) is not None:
            self._give_stage(wall, card, Turn(slot, now), now)
        return slot is None

    def look(self, wall: Wall, card: Card, votes: Votes) -> dict[str, object]:
        ranking = list(scores.ranking(wall, votes))
        return {"stage": self._stage(wall), "ranking": ranking, "turn": self.round_state(wall).count}

    def view(self, wall: Wall, card: Card, votes: Votes, supporters: Supporters, plain: Scoreboard) -> Scoreboard:
        is_over = wall.round.state == "finished"
        following = None if is_over else self._following(wall, card)
        queue = Queue(self._stage(wall), following, ladder(scores.ranking(wall, votes), votes))
        return replace(plain, detail=queue, result="standings" if is_over else None)

    def _turns(self, wall: Wall) -> list[Turn]:
        return self.round_state(wall).turns if wall.round.is_open else []

    def _stage(self, wall: Wall) -> str | None:
        return turns[-1].slot if (turns := self._turns(wall)) else None

    def _following(self, wall: Wall, card: Card) -> str | None:
        """None after the last turn of a timed round."""
        ids, stage = _ids(card), self._stage(wall)
        place = 0 if stage is None else ids.index(stage) + 1
        return ids[place % len(ids)] if ids and (place < len(ids) or card.mode == "unlimited") else None

    def _give_stage(self, wall: Wall, card: Card, turn: Turn, now: int) -> None:
        state = self.round_state(wall)
        state.turns, state.count = [*state.turns, turn][-TURNS_KEPT:], state.count + 1
        wall.round.count_down_anew(card, now)


def _ids(card: Card) -> list[str]:
    return [slot.id for slot in card.slots]
