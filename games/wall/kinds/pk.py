"""PK: two sides pull one bar. It has fog, top supporters and winning streaks."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from games.refusal import Refused
from games.wall import scores
from games.wall.card import SIDES, Card, Side, Slot
from games.wall.countdown import countdown_of
from games.wall.kinds.kind import COMMON_SETTINGS, PICK_SETTINGS, Ending, Kind, Votes, to_translate
from games.wall.scoreboard import Scoreboard, SlotScore, Supporter, Supporters
from games.wall.state import Wall

EVEN = 0.5


class PkResult(Struct, frozen=True):
    """A PK as it was saved. Later edits of the card do not change it."""

    slots: tuple[Slot, ...]
    votes: tuple[tuple[str, int], ...]  # By slot id.
    leader: str | None  # The winning side's best slot.
    winner: str  # A side, or "draw".
    streak: int  # The wins in a row that everyone on the winning side has.


class PkRound(Struct):
    last_clear_share: float = EVEN  # Where the bar freezes under fog.
    result: PkResult | None = None


class Streaks(Struct):
    live: int | None = None
    wins: dict[str, int] = {}


class Team(Struct, frozen=True):
    total: int | None = None
    supporters: tuple[Supporter, ...] = ()


class Duel(Struct, frozen=True):
    share: float  # Of the bar, held by the left side.
    left: Team = Team()
    right: Team = Team()


class Pk(Kind[PkRound, Streaks]):
    name = "pk"
    title = to_translate("PK")
    about = to_translate("Two sides pull one bar until time is up.")
    settings = COMMON_SETTINGS | PICK_SETTINGS | {"fog"}
    min_slots, max_slots = 2, 8
    sides = SIDES
    keeps_result = True
    round_shape, live_shape = PkRound, Streaks

    def check(self, card: Card) -> None:
        if len(card.slots) > self.max_slots or {slot.side for slot in card.slots} != set(SIDES):
            raise Refused("bad_card", cause="pk_sides")
        if card.mode != "timed" or card.decay != "none":
            raise Refused("bad_card", cause="pk_timing")

    def votes_changed(self, wall: Wall, now: int) -> None:
        if wall.card and not self.is_fogged(wall, now):
            totals = scores.side_scores(wall.card, scores.votes_shown(wall, now))
            self.round_state(wall).last_clear_share = _left_share(totals)

    def end(self, wall: Wall, card: Card, votes: Votes, played_out: bool) -> Ending:
        left, right = scores.side_scores(card, votes).values()
        winner = "draw" if left == right else "left" if left > right else "right"
        streaks, live = self.live_state(wall), wall.live_on.number if wall.live_on else None
        if streaks.live != live:
            streaks.live, streaks.wins = live, {}
        if left or right:  # A round with no votes was a false start.
            streaks.wins = _wins_after(streaks.wins, card, winner)
        winners = [slot for slot in card.slots if slot.side == winner]
        best = max((slot.id for slot in winners), key=votes.__getitem__, default=None)
        streak = min((streaks.wins.get(_player(card, slot), 0) for slot in winners), default=0)
        self.round_state(wall).result = PkResult(card.slots, tuple(votes.items()), best, winner, streak)
        return winner, {}

    def has_won(self, slot: Slot, winner: str | None) -> bool:
        return slot.side == winner

    def look(self, wall: Wall, card: Card, votes: Votes) -> dict[str, object]:
        return {"sides": scores.side_scores(card, votes), "winner": wall.round.winner}

    def view(self, wall: Wall, card: Card, votes: Votes, supporters: Supporters, plain: Scoreboard) -> Scoreboard:
        if result := self.round_state(wall).result:
            card, votes = replace(card, slots=result.slots), dict(result.votes)
            slots = tuple(SlotScore(*saved) for saved in result.votes)
            plain = replace(plain, card=card, slots=slots, leader=result.leader, result=result)
        totals = scores.side_scores(card, votes)
        if not result:  # The crown belongs to the side that is ahead, whoever has the most votes of all.
            ahead = {s.id: votes[s.id] for s in card.slots if s.side and totals[s.side] > min(totals.values())}
            plain = replace(plain, leader=scores.leader(wall, ahead))
        left, right = (Team(totals[side], supporters.get(side, ())) for side in SIDES)
        return replace(plain, detail=Duel(_left_share(totals), left, right))

    def fog_begins(self, wall: Wall) -> int | None:
        card, ends_at = wall.card, wall.round.ends_at
        return ends_at - card.fog * 1000 if card and card.fog and ends_at is not None else None

    def is_fogged(self, wall: Wall, now: int) -> bool:
        if not (wall.card and wall.card.fog and wall.round.is_open):
            return False
        remaining = countdown_of(wall).remaining(now)
        return remaining is not None and remaining <= wall.card.fog * 1000

    def detail_under_fog(self, wall: Wall) -> Duel:
        return Duel(self.round_state(wall).last_clear_share)


def _left_share(totals: Mapping[Side, int]) -> float:
    both = sum(totals.values())
    return round(totals["left"] / both, 3) if both else EVEN


def _wins_after(wins: Mapping[str, int], card: Card, winner: str) -> dict[str, int]:
    """A win adds one for each host on that side. A loss or a draw ends a streak; sitting a PK out does not."""
    losers = {_player(card, slot) for slot in card.slots if slot.side != winner}
    winners = {_player(card, slot) for slot in card.slots if slot.side == winner}
    kept = {player: count for player, count in wins.items() if player not in losers}
    return kept | {player: wins.get(player, 0) + 1 for player in winners}


def _player(card: Card, slot: Slot) -> str:
    return f"host {slot.host}" if slot.host is not None else f"slot {card.id} {slot.id}"
