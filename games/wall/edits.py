"""Putting a card on air, and what an edit of the card on air does to votes and picks."""

from msgspec.structs import replace

from games.refusal import Refused
from games.wall import decay, gifts, rounds
from games.wall.card import MAX_SLOTS, Card, Slot
from games.wall.checks import check
from games.wall.kinds import KINDS
from games.wall.state import CardEdited, RemovedSlot, SlotVacated, Tally, Wall


def check_for_air(wall: Wall, card: Card) -> None:
    edited = _edited(wall, card)
    check(card, edited)
    if edited:
        KINDS[card.kind].check_edit(wall, card)


def put_on_air(wall: Wall, card: Card, now: int, restored: str | None = None) -> None:
    """A slot that is `restored` gets back its votes and picks. Any other new slot starts from nothing."""
    check_for_air(wall, card)
    edited = _edited(wall, card)
    fresh = edited is None or edited.mode != card.mode
    if fresh:
        rounds.close(wall, now)
    if edited:
        kept = _tallies_kept(wall, edited, card, now) | ({restored: wall.removed[restored].tally} if restored else {})
    else:
        kept, wall.removed = {}, {}
        for slot in wall.slots:
            _vacate(wall, slot)
    wall.card = card
    wall.tallies = {slot.id: kept.get(slot.id) or Tally(wall.next_serial()) for slot in card.slots}
    wall.removed = dict([item for item in wall.removed.items() if item[0] not in wall.tallies][-MAX_SLOTS:])
    if edited and not fresh:
        wall.facts.append(CardEdited(edited, card, wall.round.is_open, restored))
        KINDS[card.kind].votes_changed(wall, now)
    else:
        rounds.make_fresh(wall, now)


def with_slot_restored(wall: Wall, id: str) -> Card:
    """The card on air, with a removed slot back in its place."""
    if wall.card is None:
        raise Refused("no_card")
    if id not in wall.removed:
        raise Refused("no_such_slot")
    slots, removed = wall.card.slots, wall.removed[id]
    return replace(wall.card, slots=(*slots[: removed.place], removed.slot, *slots[removed.place :]))


def _edited(wall: Wall, card: Card) -> Card | None:
    return wall.card if wall.card and wall.card.id == card.id else None


def _tallies_kept(wall: Wall, old: Card, new: Card, now: int) -> dict[str, Tally]:
    hosts = {slot.id: slot.host for slot in new.slots}
    vacated = [slot for slot in old.slots if slot.id not in hosts or slot.host not in (None, hosts[slot.id])]
    if vacated:
        gifts.settle_all(wall, now)
    for slot in vacated:
        _vacate(wall, slot)
        if slot.id in hosts:
            wall.tallies[slot.id].slot_key = wall.next_serial()
        else:
            wall.removed[slot.id] = RemovedSlot(slot, old.slots.index(slot), wall.tallies[slot.id])
    if (old.decay, old.idle, old.percent) != (new.decay, new.idle, new.percent):
        for tally in (*wall.tallies.values(), *(removed.tally for removed in wall.removed.values())):
            decay.mark_active(old, tally, wall.round.clock(now))
    return wall.tallies


def _vacate(wall: Wall, slot: Slot) -> None:
    if slot.host is not None:
        wall.facts.append(SlotVacated(wall.tallies[slot.id].slot_key, slot.host))
