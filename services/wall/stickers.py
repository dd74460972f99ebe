"""Stickers that Panggung chooses, for PK cepat and for the editor's Isi stiker otomatis."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from games.wall.card import Card
from storage.hosts.roster import Host
from storage.live.gifts import ListedGift


def with_stickers(
    card: Card, hosts: Mapping[str, Host], others: Iterable[Card], gifts: Mapping[int, ListedGift]
) -> Card:
    """A slot without one gets its host's own, else theirs on another card, else the cheapest that is nobody's."""
    used = [(slot.host, slot.gift) for other in others for slot in other.slots]
    owned = {host.sticker for host in hosts.values()}
    familiar = owned | {gift for _, gift in used}
    spare = sorted(
        gifts.values(), key=lambda gift: (not gift.sendable, gift.id in owned, gift.id in familiar, gift.diamonds)
    )
    wishes = [
        *((slot.id, slot.gift) for slot in card.slots),
        *((slot.id, hosts[slot.host].sticker) for slot in card.slots if slot.host),
        *((slot.id, gift) for host, gift in used for slot in card.slots if host and slot.host == host),
        *((slot.id, gift.id) for slot in card.slots for gift in spare[: len(card.slots)]),
    ]
    stickers: dict[str, int] = {}
    for id, gift in wishes:
        if gift is not None and id not in stickers and gift not in stickers.values():
            stickers[id] = gift
    return replace(card, slots=tuple(replace(slot, gift=stickers.get(slot.id)) for slot in card.slots))
