"""The wall with its names and pictures, as pages show it."""

from collections.abc import Mapping

from msgspec import Struct

from games.wall.card import Card, Side
from games.wall.standing import Standing
from storage.hosts.roster import Host
from storage.live.gifts import ListedGift
from storage.wall.history import Entry


class SlotView(Struct, frozen=True):
    id: str
    gift: ListedGift | None
    host: Host | None
    text: str
    side: Side | None


class Layout(Struct, frozen=True):
    """All of a card that votes do not change."""

    card: Card
    slots: tuple[SlotView, ...]


class WallView(Struct, frozen=True):
    standing: Standing
    layout: Layout | None
    feed: tuple[Entry, ...]  # The live's latest settlements, newest first.
    unpriced: tuple[int, ...]  # Gifts of this live that came without a price and are not in the gift list.


def layout_of(card: Card, hosts: Mapping[str, Host], gifts: Mapping[int, ListedGift]) -> Layout:
    def sticker(id: int) -> ListedGift:
        return gifts.get(id) or ListedGift(id, f"#{id}", 0, combo=False)

    slots = (
        SlotView(s.id, None if s.gift is None else sticker(s.gift), hosts.get(s.host or ""), s.text, s.side)
        for s in card.slots
    )
    return Layout(card, tuple(slots))


def drawn_layout_of(card: Card, hosts: Mapping[str, Host], gifts: Mapping[int, ListedGift]) -> Layout:
    """Without what the gift list relearns from arriving gifts, or each one could redraw the overlay."""
    stickers = (gifts[slot.gift] for slot in card.slots if slot.gift is not None and slot.gift in gifts)
    return layout_of(card, hosts, {g.id: ListedGift(g.id, g.name, 0, combo=False, picture=g.picture) for g in stickers})
