"""Where a gift goes, unless the kind of card says otherwise."""

from msgspec import Struct

from games.wall.card import Slot
from games.wall.state import UNNAMED_VIEWER, Gift, Live, Picked, Route, Wall

Destination = tuple[Slot | None, Route]


class Choice(Struct, frozen=True):
    """What a viewer last picked in this live."""

    slot_key: int | None = None
    favourite: str | None = None


def by_sticker_tap_or_pick(wall: Wall, live: Live, gift: Gift, choice: Choice) -> Destination:
    for slot in wall.slots:
        if slot.gift == gift.gift:
            return slot, "sticker"
    picked = wall.slot_at(choice.slot_key)
    if tapped := by_tap(wall, live, gift, picked):
        return tapped
    if picked:
        return picked, "pick"
    if wall.card and wall.card.carry and choice.favourite is not None:
        for slot in wall.slots:
            if slot.host == choice.favourite:
                return slot, "carry"
    return None, "no_pick"


def by_tap(wall: Wall, live: Live, gift: Gift, preferred: Slot | None = None) -> Destination | None:
    """None if the gift tapped nobody, or only a room's owner who has no slot."""
    if gift.to is None:
        return None
    if tapped := [slot for slot in wall.slots if slot.account == gift.to]:
        return preferred if preferred in tapped else tapped[0], "tap"
    return None if gift.to == live.owner else (None, "not_on_wall")


def pick(wall: Wall, viewer: str, slot: Slot, earlier: Choice) -> bool:
    """Returns whether that changed anything."""
    slot_key = wall.tallies[slot.id].slot_key
    changes = viewer != UNNAMED_VIEWER and earlier != Choice(slot_key, slot.host)
    if changes:
        wall.facts.append(Picked(viewer, slot_key, slot.host))
    return changes
