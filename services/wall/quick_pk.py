"""The card for PK cepat: from two lists of hosts to slots that each have a sticker."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from games.refusal import Refused
from games.wall.card import SIDES, Card, Slot
from games.wall.kinds.pk import Pk
from services.wall.card_slots import new_card, new_slot_id
from services.wall.cards import QUICK_PK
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
    kept, stickers = {slot.host: slot for slot in card.slots}, _stickers(ids, hosts, [*others, card], gifts)
    slots = (
        replace(kept.get(id) or Slot(new_slot_id(), host=id), gift=stickers.get(id), side=side)
        for side, team in zip(SIDES, (pairing.left, pairing.right), strict=True)
        for id in team
    )
    return replace(card, slots=tuple(slots), duration=pairing.duration)


def _stickers(
    ids: Sequence[str], hosts: Mapping[str, Host], cards: Sequence[Card], gifts: Mapping[int, ListedGift]
) -> dict[str, int]:
    """Their own, else one that they have on a card, else the cheapest that is nobody's."""
    used = [(slot.host, slot.gift) for card in cards for slot in card.slots]
    owned = {host.sticker for host in hosts.values()}
    familiar = owned | {gift for _, gift in used}
    spare = sorted(gifts.values(), key=lambda gift: (gift.id in owned, gift.id in familiar, gift.diamonds))
    wishes = [
        *((id, hosts[id].sticker) for id in ids),
        *((host, gift) for host, gift in used if host in ids),
        *((id, gift.id) for id in ids for gift in spare[: len(ids)]),
    ]
    stickers: dict[str, int] = {}
    for id, gift in wishes:
        if id and gift is not None and id not in stickers and gift not in stickers.values():
            stickers[id] = gift
    return stickers
