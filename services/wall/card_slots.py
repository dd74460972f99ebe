"""Cards and slots as the editor and PK cepat begin and fill them. Nothing here is checked or stored."""

import secrets
from collections.abc import Iterable

from msgspec.structs import replace

from games.refusal import Refused
from games.wall.card import Card, Side, Slot
from games.wall.kinds import KINDS
from storage.hosts.roster import Host


def new_card(kind: str, id: str, name: str) -> Card:
    """With the kind's defaults, and the fewest slots that it can be played with."""
    slots = tuple(new_slot(side) for side in KINDS[kind].sides or [None] * KINDS[kind].min_slots)
    return replace(Card(id, name, slots, kind), **KINDS[kind].defaults)


def new_slot_id() -> str:
    """Random, so that a new slot never takes over a removed one's place in reports or in another tab."""
    return secrets.token_hex(6)


def new_slot(side: Side | None = None) -> Slot:
    return Slot(new_slot_id(), side=side)


def slot_of(card: Card, id: str) -> Slot:
    for slot in card.slots:
        if slot.id == id:
            return slot
    raise Refused("no_such_slot")


def has_slot(card: Card, id: str) -> bool:
    return any(slot.id == id for slot in card.slots)


def with_slot(card: Card, changed: Slot) -> Card:
    return replace(card, slots=tuple(changed if slot.id == changed.id else slot for slot in card.slots))


def with_new_slot(card: Card, id: str) -> Card:
    sides = [slot.side for slot in card.slots]
    side = min(KINDS[card.kind].sides, key=sides.count, default=None)
    return replace(card, slots=(*card.slots, Slot(id, side=side)))


def with_host(card: Card, id: str, host: Host | None) -> Card:
    """A host who is new to the slot brings their own sticker, if it is free on the card."""
    slot = slot_of(card, id)
    if host is None or host.id == slot.host:
        return with_slot(card, replace(slot, host=host.id if host else None))
    is_free = host.sticker is not None and all(other.gift != host.sticker for other in card.slots)
    gift = host.sticker if is_free and KINDS[card.kind].uses_stickers else slot.gift
    return with_slot(card, replace(slot, host=host.id, gift=gift))


def with_hosts(card: Card, hosts: Iterable[Host]) -> Card:
    """As many as fit. Some kinds begin with slots, whose hostless ones are filled first."""
    kind = KINDS[card.kind]
    for host in without_a_slot(card, hosts):
        vacant = next((slot.id for slot in card.slots if slot.host is None and kind.min_slots), None)
        if vacant is None and len(card.slots) >= kind.max_slots:
            break
        if vacant is None:
            card = with_new_slot(card, vacant := new_slot_id())
        card = with_host(card, vacant, host)
    return card


def without_a_slot(card: Card, hosts: Iterable[Host]) -> list[Host]:
    on_card = {slot.host for slot in card.slots}
    return [host for host in hosts if not host.deleted and host.id not in on_card]


def on_both_sides(card: Card) -> set[str]:
    """The ids of hosts who would face themselves."""
    left, right = ({slot.host for slot in card.slots if slot.host and slot.side == side} for side in ("left", "right"))
    return left & right
