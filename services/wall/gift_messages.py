"""From a message as TikTok sent it to the gift that the rules count."""

from games.wall.state import Gift, Labels
from services.live import odd_gifts
from services.live.events import GiftMessage
from services.live.gift_list import GiftList
from storage.live.lives import LatestLive


def gift_in(message: GiftMessage, gift_list: GiftList, live: LatestLive | None) -> Gift | None:
    """None for a message that is ignored whole. The gift list supplies what a message leaves out."""
    details, is_combo = message.details or gift_list.working.get(message.gift), gift_list.is_combo(message)
    if message.is_stray_tap(is_combo):
        return None
    viewer, to = message.viewer, message.recipient
    name, diamonds = (details.name, details.diamonds) if details else ("", 0)
    flags = odd_gifts.flags_of(message, live, is_combo, is_priced=bool(diamonds))
    return Gift(
        id=message.id,
        viewer=viewer.id,
        gift=message.gift,
        diamonds=diamonds,
        count=message.count,
        combo=message.group if is_combo else None,
        end=message.end,
        to=to.id if to else None,
        sent=message.sent,
        labels=Labels(viewer.name, viewer.handle, name, to.name or to.handle if to else "", flags),
    )
