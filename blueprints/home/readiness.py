"""What must be true before a show."""

from msgspec import Struct

from games.wall.kinds import KINDS
from services.wall.views import Layout


class Readiness(Struct, frozen=True):
    connected: bool
    card_id: str | None
    slots: int
    needs_stickers: bool
    without_sticker: int
    unlinked: tuple[str, ...]  # Names of hosts on the card.
    overlays: int


def readiness(connected: bool, layout: Layout | None, overlays: int) -> Readiness:
    slots = layout.slots if layout else ()
    needs_stickers = layout is None or KINDS[layout.card.kind].uses_stickers
    return Readiness(
        connected=connected,
        card_id=layout.card.id if layout else None,
        slots=len(slots),
        needs_stickers=needs_stickers,
        without_sticker=sum(slot.gift is None for slot in slots) if needs_stickers else 0,
        unlinked=tuple(dict.fromkeys(slot.host.name for slot in slots if slot.host and not slot.host.account)),
        overlays=overlays,
    )
