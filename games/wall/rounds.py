"""Rounds and lives: the owner's buttons, the buzzer, and a broadcast's beginning and end."""

from collections.abc import Callable

from games.refusal import Refused
from games.wall import gifts, scores
from games.wall.card import Card
from games.wall.kinds import kind_on_air
from games.wall.state import Live, Round, RoundSaved, Tally, VotesCleared, Wall


def start(wall: Wall, now: int) -> None:
    card = _card_on_air(wall)
    if card.mode == "timed" and wall.round.state == "finished":
        raise Refused("reset_first")
    _require(card.mode == "timed" and wall.round.state == "ready")
    gifts.settle_all(wall, now)
    wall.round = Round("running", card.duration * 1000, opened_at=now, collecting_since=now)


def pause(wall: Wall, now: int) -> None:
    _require(_card_on_air(wall).mode == "timed" and wall.round.state == "running")
    gifts.settle_all(wall, now)
    wall.round.elapsed_before = wall.round.clock(now)
    wall.round.state, wall.round.paused_at = "paused", now


def resume(wall: Wall, now: int) -> None:
    _require(_card_on_air(wall).mode == "timed" and wall.round.state == "paused")
    gifts.settle_all(wall, now)
    wall.round.collecting_since = now
    wall.round.state = "running"


def end(wall: Wall, now: int) -> None:
    card = _card_on_air(wall)
    _require(wall.round.is_open)
    close(wall, now)
    if card.mode == "unlimited":
        make_fresh(wall, now)


def reset(wall: Wall, now: int) -> None:
    _card_on_air(wall)
    close(wall, now)
    make_fresh(wall, now)


CONTROLS: dict[str, Callable[[Wall, int], None]] = {
    "start": start,
    "pause": pause,
    "resume": resume,
    "end": end,
    "reset": reset,
}


def begin_live(wall: Wall, told: Live, now: int) -> None:
    """`told` has no totals. With the number of the most recent live, that one goes on or begins again."""
    if wall.live_on and wall.live_on.number != told.number:
        end_live(wall, now)
    was_on = wall.live_on is not None
    if wall.live is None or wall.live.number != told.number:
        wall.live, wall.of_kinds = told, {}
    wall.live.on, wall.live.owner = True, told.owner
    if not was_on and not wall.round.is_open:
        make_fresh(wall, now)


def end_live(wall: Wall, now: int) -> None:
    live = wall.live_on
    if live is None:
        raise Refused("no_live")
    close(wall, now)
    live.on = False


def next_due(wall: Wall) -> int | None:
    combo, buzzer = gifts.next_combo_due(wall), wall.round.ends_at
    return buzzer if combo is None else combo if buzzer is None else min(combo, buzzer)


def advance(wall: Wall, now: int) -> None:
    """Let everything due up to and including `now` happen, each at its own time."""
    while (due := next_due(wall)) is not None and due <= now:
        if due == wall.round.ends_at:
            close(wall, due)
        else:
            gifts.settle_due(wall, due)


def close(wall: Wall, now: int) -> None:
    """Settle every combo, then save and finish the round if it is open."""
    gifts.settle_all(wall, now)
    card, round_ = wall.card, wall.round
    if card is None or not round_.is_open:
        return
    round_.elapsed_before = round_.clock(now)
    round_.state = "finished"
    votes = scores.votes_shown(wall, now)
    round_.winner = kind_on_air(wall).end(wall, card, votes)
    wall.rounds_saved += 1
    live = wall.live_on
    saved = RoundSaved(
        number=wall.rounds_saved,
        live=live.number if live else None,
        card=card,
        opened_at=round_.opened_at,
        closed_at=now,
        votes=votes,
        unallocated=round_.unallocated,
        winner=round_.winner,
    )
    wall.facts.append(saved)


def make_fresh(wall: Wall, now: int) -> None:
    wall.tallies = {id: Tally(tally.slot_key) for id, tally in wall.tallies.items()}
    opens_at_once = wall.card and wall.card.mode == "unlimited" and wall.live_on
    wall.round = Round("running", opened_at=now, collecting_since=now) if opens_at_once else Round()
    wall.facts.append(VotesCleared())


def _card_on_air(wall: Wall) -> Card:
    if wall.card is None:
        raise Refused("no_card")
    return wall.card


def _require(allowed: bool) -> None:
    if not allowed:
        raise Refused("wrong_state")
