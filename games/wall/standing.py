"""The wall at one moment, for the owner's pages and the API. It hides nothing, so it never goes on air."""

from msgspec import Struct

from games.wall import gifts, scores
from games.wall.card import Card, Side
from games.wall.countdown import Countdown, countdown_of
from games.wall.kinds import kind_on_air
from games.wall.state import State, Wall


class Score(Struct, frozen=True):
    slot: str
    votes: int
    fading: bool
    last_gift: int  # Grows with every settlement into the slot; 0 in a fresh round.
    pending: int  # What its open combos will add.


class Standing(Struct, frozen=True):
    card: Card | None
    countdown: Countdown
    scores: tuple[Score, ...]  # In the card's order.
    leader: str | None
    winner: str | None
    unallocated: int
    rounds: int
    live_on: bool
    received: int
    outside: int
    credited: tuple[tuple[str, int], ...]
    earned: tuple[tuple[str, int], ...]
    of_kind: dict[str, object]  # What the kind of card adds to `look`.

    def __hash__(self) -> int:
        return hash((self.card, self.countdown, self.scores))  # `of_kind` has no hash.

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
    pending = gifts.pending(wall)
    return Standing(
        card=wall.card,
        countdown=countdown_of(wall),
        scores=tuple(
            Score(id, n, id in fading, wall.tallies[id].settled_serial, pending.get(id, 0)) for id, n in votes.items()
        ),
        leader=scores.leader(wall, votes),
        winner=wall.round.winner,
        unallocated=wall.round.unallocated,
        rounds=wall.rounds_saved,
        live_on=wall.live_on is not None,
        received=live.received if live else 0,
        outside=live.outside if live else 0,
        credited=tuple(live.credited.items()) if live else (),
        earned=tuple(live.earned.items()) if live else (),
        of_kind=kind_on_air(wall).look(wall, wall.card, votes) if wall.card else {},
    )


def look(standing: Standing, now: int) -> dict[str, object]:
    """The public form: what the API answers and, with the picks, what a script's `look` prints."""
    remaining = standing.countdown.remaining(now)
    return {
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
        "earned": dict(standing.earned),
        "unowned": standing.received - sum(diamonds for _, diamonds in standing.earned),
        "counting": standing.countdown.is_counting(now),
        "pending": {score.slot: score.pending for score in standing.scores if score.pending},
        **standing.of_kind,
    }
