"""Which cards can be played."""

from typing import get_args

from games.refusal import Refused
from games.wall.card import CHOICES, MAX_SLOTS, MAX_TEXT, RANGES, Card, Slot, text_length
from games.wall.kinds import KINDS


def check(card: Card, earlier: Card | None = None) -> None:
    """Refuse a card that cannot be played, or that cannot replace the `earlier` one of its id."""
    if card.kind not in KINDS:
        raise Refused("bad_card", cause="unknown_kind", kinds=", ".join(KINDS))
    if earlier and earlier.kind != card.kind:
        raise Refused("bad_card", cause="kind_is_fixed")
    KINDS[card.kind].check(card)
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
