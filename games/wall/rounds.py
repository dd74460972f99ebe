"""Rounds and lives: the owner's buttons, the buzzer, and a broadcast's beginning and end."""

from collections.abc import Callable

from games.refusal import Refused
from games.wall import gifts, scores
from games.wall.card import Card
from games.wall.kinds import KINDS, kind_on_air
from games.wall.state import Live, Press, Round, RoundSaved, Tally, VotesCleared, Wall

MAX_EXTENSION = 600


def start(wall: Wall, now: int) -> None:
    card = _card_on_air(wall)
    if card.mode == "timed" and wall.round.state == "finished":
        raise Refused("reset_first")
    _require(card.mode == "timed" and wall.round.state == "ready")
    gifts.settle_all(wall, now)
    _open(wall, card, now)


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
    close(wall, now, played_out=True)
    if card.mode == "unlimited":
        make_fresh(wall, now)


def reset(wall: Wall, now: int) -> None:
    _card_on_air(wall)
    close(wall, now)
    make_fresh(wall, now)


def extend(wall: Wall, seconds: object, now: int) -> None:
    _card_on_air(wall)
    if type(seconds) is not int or not 1 <= seconds <= MAX_EXTENSION:
        raise Refused("out_of_range", setting="seconds", allowed=f"1–{MAX_EXTENSION}")
    round_ = wall.round
    if not round_.is_open or round_.duration is None:
        raise Refused("wrong_state")
    round_.duration = max(round_.duration, round_.clock(now)) + seconds * 1000
    kind_on_air(wall).votes_changed(wall, now)  # The fog may have lifted.


def control(wall: Wall, press: Press, now: int) -> None:
    if press.action in PLAIN_CONTROLS:
        PLAIN_CONTROLS[press.action](wall, now)
    elif press.action == "extend":
        extend(wall, press.seconds, now)
    else:
        card, kind = _card_on_air(wall), kind_on_air(wall)
        _require(press.action in kind.actions)
        if kind.act(wall, card, press, now):
            close(wall, now, played_out=True)


PLAIN_CONTROLS: dict[str, Callable[[Wall, int], None]] = {
    "start": start,
    "pause": pause,
    "resume": resume,
    "end": end,
    "reset": reset,
}
ACTIONS = (*PLAIN_CONTROLS, "extend", *(action for kind in KINDS.values() for action in kind.actions))


def begin_live(wall: Wall, told: Live, now: int) -> None:
    """`told` has no totals. With the number of the most recent live, that one goes on or begins again."""
    if wall.live_on and wall.live_on.number != told.number:
        end_live(wall, now)
    was_on = wall.live_on is not None
    if wall.live is None or wall.live.number != told.number:
        wall.live, wall.of_kinds, wall.removed = told, {}, {}
    wall.live.on, wall.live.owner = True, told.owner
    is_unlimited = wall.card is not None and wall.card.mode == "unlimited"
    if not was_on and (wall.round.state == "finished" or is_unlimited):
        make_fresh(wall, now)


def end_live(wall: Wall, now: int) -> None:
    live = wall.live_on
    if live is None:
        raise Refused("no_live")
    close(wall, now)
    live.on = False


def next_due(wall: Wall) -> int | None:
    combo, buzzer = gifts.next_combo_due(wall), wall.round.runs_out_at
    return buzzer if combo is None else combo if buzzer is None else min(combo, buzzer)


def advance(wall: Wall, now: int) -> None:
    """Let everything due up to and including `now` happen, each at its own time."""
    while (due := next_due(wall)) is not None and due <= now:
        if due != wall.round.runs_out_at:
            gifts.settle_due(wall, due)
        elif kind_on_air(wall).time_ran_out(wall, _card_on_air(wall), due):
            close(wall, due, played_out=True)


def close(wall: Wall, now: int, *, played_out: bool = False) -> None:
    """Settle every combo, then save and finish the round if it is open. Its time or `end` plays it out."""
    gifts.settle_all(wall, now)
    card, round_ = wall.card, wall.round
    if card is None or not round_.is_open:
        return
    round_.elapsed_before = round_.clock(now)
    round_.state = "finished"
    votes = scores.votes_shown(wall, now)
    round_.winner, marks = kind_on_air(wall).end(wall, card, votes, played_out)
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
        marks=marks,
    )
    wall.facts.append(saved)


def make_fresh(wall: Wall, now: int) -> None:
    wall.tallies = {id: Tally(tally.slot_key) for id, tally in wall.tallies.items()}
    for removed in wall.removed.values():
        removed.tally = Tally(removed.tally.slot_key)
    wall.round = Round()
    wall.facts.append(VotesCleared())
    if card := wall.card:
        kind_on_air(wall).made_fresh(wall, card)
        if card.mode == "unlimited" and wall.live_on:
            _open(wall, card, now)


def _open(wall: Wall, card: Card, now: int) -> None:
    wall.round = Round("running", opened_at=now, collecting_since=now)
    wall.round.count_down_anew(card, now)
    kind_on_air(wall).opened(wall, card, now)


def _card_on_air(wall: Wall) -> Card:
    if wall.card is None:
        raise Refused("no_card")
    return wall.card


def _require(allowed: bool) -> None:
    if not allowed:
        raise Refused("wrong_state")
