"""The wall at one moment, as an immutable value that pages and the API can read from any thread."""

from msgspec import Struct

from games.wall import scores
from games.wall.card import Card, Side
from games.wall.state import State, Wall, Winner


class Countdown(Struct, frozen=True):
    state: State
    ends_at: int | None  # While a timed round runs.
    standing_at: int | None  # Milliseconds left while it does not. None if there is no countdown.

    def remaining(self, now: int) -> int | None:
        return self.standing_at if self.ends_at is None else max(0, self.ends_at - now)


class Score(Struct, frozen=True):
    slot: str
    votes: int
    fading: bool
    last_gift: int  # Grows with every settlement into the slot; 0 in a fresh round.


class Standing(Struct, frozen=True):
    card: Card | None
    countdown: Countdown
    scores: tuple[Score, ...]  # In the card's order.
    ranking: tuple[str, ...]
    leader: str | None
    winner: Winner | None
    unallocated: int
    rounds: int
    live_on: bool
    received: int
    outside: int
    credited: tuple[tuple[str, int], ...]

    @property
    def state(self) -> State:
        return self.countdown.state

    @property
    def votes(self) -> dict[str, int]:
        return {score.slot: score.votes for score in self.scores}

    @property
    def sides(self) -> dict[Side, int]:
        return scores.side_scores(self.card, self.votes) if self.card else {}


def standing_of(wall: Wall, now: int) -> Standing:
    votes, fading, live = scores.votes_shown(wall, now), scores.fading(wall, now), wall.live
    return Standing(
        card=wall.card,
        countdown=_countdown(wall),
        scores=tuple(Score(id, n, id in fading, wall.tallies[id].settled_serial) for id, n in votes.items()),
        ranking=scores.ranking(wall, votes),
        leader=scores.leader(wall, votes),
        winner=wall.round.winner,
        unallocated=wall.round.unallocated,
        rounds=wall.rounds_saved,
        live_on=wall.live_on is not None,
        received=live.received if live else 0,
        outside=live.outside if live else 0,
        credited=tuple(live.credited.items()) if live else (),
    )


def look(standing: Standing, now: int) -> dict[str, object]:
    """The public form: what the API answers and, with the picks, what a script's `look` prints."""
    remaining = standing.countdown.remaining(now)
    printed: dict[str, object] = {
        "state": standing.state,
        "remaining": None if remaining is None else remaining / 1000,
        "order": list(standing.votes),
        "votes": standing.votes,
        "fading": [score.slot for score in standing.scores if score.fading],
        "leader": standing.leader,
        "unallocated": standing.unallocated,
        "rounds": standing.rounds,
        "received": standing.received,
        "outside": standing.outside,
        "hosts": dict(standing.credited),
    }
    card = standing.card
    if card and card.kind == "pk":
        printed |= {"sides": standing.sides, "winner": standing.winner}
    if card and card.kind == "arena":
        printed["ranking"] = list(standing.ranking)
    return printed


def _countdown(wall: Wall) -> Countdown:
    card, round_ = wall.card, wall.round
    if card is None or card.mode == "unlimited" or round_.state == "running":
        return Countdown(round_.state, round_.ends_at, None)
    if round_.state == "finished":
        return Countdown(round_.state, None, 0)
    return Countdown(round_.state, None, (round_.duration or card.duration * 1000) - round_.elapsed_before)
