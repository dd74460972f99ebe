"""The card for PK cepat: from two lists of hosts to slots that each have a sticker."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from games.refusal import Refused
from games.wall.card import SIDES, Card, Slot
from games.wall.kinds.pk import Pk
from services.wall.card_slots import new_card, new_slot_id
from services.wall.cards import QUICK_PK
from services.wall.stickers import with_stickers
from storage.hosts.roster import Host
from storage.live.gifts import ListedGift


class Pairing(Struct, frozen=True):
    left: tuple[str, ...]  # Hosts' ids.
    right: tuple[str, ...]
    duration: int


def pairing_of(card: Card) -> Pairing:
    left, right = (tuple(slot.host for slot in card.slots if slot.host and slot.side == side) for side in SIDES)
    return Pairing(left, right, card.duration)


def first_quick_card(name: str, on_air: Card | None) -> Card:
    """It looks like the card that it first interrupts. From then on it is edited like any other."""
    card = new_card(Pk.name, QUICK_PK, name)
    return replace(card, style=on_air.style, frame=on_air.frame, how_to=on_air.how_to) if on_air else card


def paired(
    card: Card, pairing: Pairing, hosts: Mapping[str, Host], others: Sequence[Card], gifts: Mapping[int, ListedGift]
) -> Card:
    """A host who stays keeps their slot, and so their viewers' picks."""
    ids = [*pairing.left, *pairing.right]
    if not (pairing.left and pairing.right):
        raise Refused("pairing_incomplete")
    if len(set(ids)) < len(ids):
        raise Refused("pairing_twice")
    if len(ids) > Pk.max_slots:
        raise Refused("pairing_too_large", most=Pk.max_slots, extra=len(ids) - Pk.max_slots)
    if any(id not in hosts or hosts[id].deleted for id in ids):
        raise Refused("no_such_host")
    kept = {slot.host: slot for slot in card.slots}
    slots = (
        replace(kept.get(id) or Slot(new_slot_id(), host=id), gift=None, side=side)
        for side, team in zip(SIDES, (pairing.left, pairing.right), strict=True)
        for id in team
    )
    return with_stickers(replace(card, slots=tuple(slots), duration=pairing.duration), hosts, [*others, card], gifts)
