"""The wall's inputs as script steps, so that any live can be replayed."""

from collections.abc import Iterable, Iterator

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection

from games.wall.card import LOOKS, Card
from games.wall.state import Gift, Press, Wall
from storage.documents import Document
from storage.hosts.roster import Host
from storage.wall import history

Keys = dict[str, object]
Step = tuple[int, str, Keys]

# A round that was started with no live on runs on into the next live, whose log must then begin with its steps.
_EARLY_ROUND = Document("early_round", list[Step])
_SHAPE_A_ROUND = ("card", "pause", "resume", "extend", "next", "stage")


def card_keys(card: Card) -> Keys:
    return {key: value for key, value in msgspec.structs.asdict(card).items() if key not in LOOKS}


def gift_keys(gift: Gift) -> Keys:
    keys: Keys = {"id": gift.id, "viewer": gift.viewer, "gift": gift.gift, "diamonds": gift.diamonds}
    keys["count"] = gift.count
    if gift.combo is not None:
        keys["combo"], keys["end"] = gift.combo, gift.end
    if gift.to is not None:
        keys["to"] = gift.to
    if gift.sent is not None:
        keys["sent"] = gift.sent / 1000
    return keys


def press_keys(press: Press) -> Keys:
    return {key: value for key, value in msgspec.to_builtins(press).items() if key != "action"}


def host_keys(host: Host) -> Keys:
    return {"host": host.id, "account": host.account}


def add_step(db: Connection, wall: Wall, step: Step) -> None:
    """After the step has been applied to the wall."""
    history.add_step(db, wall.live.number if wall.live else None, *step)
    at, do, _ = step
    if wall.live_on or not wall.round.is_open or wall.card is None:
        return
    if do == "start":
        _EARLY_ROUND.write(db, [(at, "card", card_keys(wall.card)), step])
    elif (steps := _EARLY_ROUND.read(db)) and do in (*_SHAPE_A_ROUND, "restore_slot"):
        _EARLY_ROUND.write(db, [*steps, step if do in _SHAPE_A_ROUND else (at, "card", card_keys(wall.card))])


def opening_steps(db: Connection, wall: Wall, hosts: Iterable[Host], now: int) -> list[Step]:
    """Steps that lead from nothing to this wall, on which no live is on. Any round open on it has no votes yet."""
    steps = (_EARLY_ROUND.read(db) or list(_unrecorded_round(wall))) if wall.round.is_open else []
    # A card of those steps may have linked a host who has been unlinked since.
    steps += [(now, "host", host_keys(host)) for host in hosts if host.account or wall.round.is_open]
    return [*steps, (now, "card", card_keys(wall.card))] if wall.card else steps


def _unrecorded_round(wall: Wall) -> Iterator[Step]:
    """For a round that an older release started, which knew only pauses."""
    card, round_ = wall.card, wall.round
    if card and round_.duration:
        resumed, paused = round_.collecting_since, round_.state == "paused"
        stopped = round_.paused_at if paused and round_.paused_at is not None else resumed
        started = stopped - round_.elapsed_before
        yield started, "card", card_keys(replace(card, duration=round_.duration // 1000))
        yield started, "start", {}
        if started < resumed:
            yield resumed, "pause", {}
            yield resumed, "resume", {}
        if paused:
            yield stopped, "pause", {}
