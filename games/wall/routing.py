"""Where a gift goes, unless the kind of card says otherwise."""

from games.wall.card import Slot
from games.wall.state import Gift, Live, Route, Wall


def by_sticker_tap_or_pick(wall: Wall, live: Live, gift: Gift, picked: Slot | None) -> tuple[Slot | None, Route]:
    for slot in wall.slots:
        if slot.gift == gift.gift:
            return slot, "sticker"
    if gift.to is not None:
        tapped = [slot for slot in wall.slots if slot.account == gift.to]
        if tapped:
            return picked if picked in tapped else tapped[0], "tap"
        if gift.to != live.owner:
            return None, "not_on_wall"
    return (picked, "pick") if picked else (None, "no_pick")
