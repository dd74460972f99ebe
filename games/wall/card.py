"""A card is a saved game set-up."""

from typing import Literal, get_args

import regex
from msgspec import Struct

from games.refusal import Refused

Kind = Literal["wall", "pk", "arena"]
Side = Literal["left", "right"]
Mode = Literal["timed", "unlimited"]
Decay = Literal["none", "reset", "fade"]
Style = Literal["classic", "starfield", "neon", "foil", "ice", "arcade", "washi", "chrome"]
Frame = Literal["gold", "neon", "sparkle", "gem"]
CountdownPlace = Literal["above", "below"]

SIDES: tuple[Side, Side] = ("left", "right")
MAX_SLOTS = 24
MAX_PK_SLOTS = 8
MAX_TEXT = 6
RANGES = {"duration": (5, 86_400), "idle": (1, 3_600), "percent": (1, 100), "rotation": (1, 10), "fog": (0, 86_400)}


class Slot(Struct, frozen=True, omit_defaults=True):
    id: str
    gift: int | None = None
    host: str | None = None
    account: str | None = None
    text: str = ""
    side: Side | None = None


class Card(Struct, frozen=True):
    id: str
    name: str
    slots: tuple[Slot, ...] = ()
    kind: Kind = "wall"
    mode: Mode = "timed"
    duration: int = 300
    decay: Decay = "none"
    idle: int = 30
    percent: int = 5
    # The rest is looks, and never changes a count.
    style: Style = "classic"
    frame: Frame = "gold"
    rotation: int = 10
    countdown: CountdownPlace = "above"
    motion: bool = True
    fog: int = 0  # A PK hides its scores for this many last seconds.


LOOKS = ("style", "frame", "rotation", "countdown", "motion", "fog")
CHOICES = {"mode": Mode, "decay": Decay, "style": Style, "frame": Frame, "countdown": CountdownPlace}


def text_length(text: str) -> int:
    """Characters as a reader counts them: a flag or a family emoji is one."""
    return len(regex.findall(r"\X", text))


def check(card: Card, earlier: Card | None = None) -> None:
    """Refuse a card that cannot be played, or that cannot replace the `earlier` one of its id."""
    if card.kind not in get_args(Kind):
        raise Refused("bad_card", cause="unknown_kind")
    if earlier and earlier.kind != card.kind:
        raise Refused("bad_card", cause="kind_is_fixed")
    if card.kind == "pk":
        _check_pk(card)
    _check_slots(card.slots)
    for setting, (low, high) in RANGES.items():
        value = getattr(card, setting)
        if not isinstance(value, int) or not low <= value <= high:
            raise Refused("out_of_range", setting=setting, allowed=f"{low}–{high}")
    for setting, choices in CHOICES.items():
        if getattr(card, setting) not in get_args(choices):
            raise Refused("out_of_range", setting=setting, allowed=", ".join(get_args(choices)))


def _check_slots(slots: tuple[Slot, ...]) -> None:
    if len(slots) > MAX_SLOTS:
        raise Refused("too_many_slots")
    stickers = [slot.gift for slot in slots if slot.gift is not None]
    if len(set(stickers)) < len(stickers):
        raise Refused("gift_in_use")
    if any(text_length(slot.text) > MAX_TEXT for slot in slots):
        raise Refused("text_too_long")
    if len({slot.id for slot in slots}) < len(slots):
        raise Refused("bad_card", cause="same_slot_id")


def _check_pk(card: Card) -> None:
    if len(card.slots) > MAX_PK_SLOTS or {slot.side for slot in card.slots} != set(SIDES):
        raise Refused("bad_card", cause="pk_sides")
    if card.mode != "timed" or card.decay != "none":
        raise Refused("bad_card", cause="pk_timing")
