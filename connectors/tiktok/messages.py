"""Reads one raw TikTok message. Both the link and `panggung replay` use this, so it does not import TikTokLive."""

from collections.abc import Callable
from typing import Any

from google.protobuf.message import DecodeError

from connectors.tiktok import schema
from services.live.events import GiftInfo, GiftMessage, GuestsSeen, LiveEnded, LiveEvent, Person

GIFT = "WebcastGiftMessage"
CONTROL = "WebcastControlMessage"
LINK = "WebcastLinkMessage"

COMBO_TYPE = 1
_ENDED, _SUSPENDED = 3, 4
_LATEST = 2**48  # Milliseconds: thousands of years away, yet safe to add to.


class Unreadable(Exception):
    """Bytes that are not what they claim to be, or a gift that cannot be counted."""


def decode(method: str, payload: bytes, clock_shift: int | None = None) -> LiveEvent | None:
    """None for a message that means nothing to us. Only a gift raises Unreadable.

    `clock_shift` is given for a repeated message: our clock minus TikTok's, in ms. A gift then says when it was sent.
    """
    if method not in DECODERS:
        return None
    try:
        return DECODERS[method](getattr(schema, method).FromString(payload), clock_shift)
    except DecodeError as error:
        if method == GIFT:
            raise Unreadable("a gift that is not valid protobuf") from error
        return None


def _control(message: Any, clock_shift: int | None) -> LiveEnded | None:
    return LiveEnded() if message.action in (_ENDED, _SUSPENDED) else None


def _guests(message: Any, clock_shift: int | None) -> GuestsSeen | None:
    people = tuple(read_person(entry.user) for entry in message.list_change_content.linked_users if entry.user.id)
    return GuestsSeen(people) if people else None


def _gift(message: Any, clock_shift: int | None) -> GiftMessage:
    common, gift, count = message.common, message.gift, message.repeat_count
    gift_id, diamonds = message.gift_id or gift.id, gift.diamond_count
    # The counter ignores such a message whole, so its numbers cannot be wrong.
    ignored = gift.type == COMBO_TYPE and not message.group_id and not message.repeat_end
    if (count < 1 or diamonds < 0) and not ignored:
        raise Unreadable(f"gift {gift_id} with a count of {count} and a price of {diamonds}")
    details = None
    if message.HasField("gift"):
        details = GiftInfo(gift_id, read_text(gift.name), diamonds, gift.type == COMBO_TYPE, _first_url(gift.image))
    message_id, group = common.msg_id, message.group_id
    return GiftMessage(
        id=str(message_id) if message_id else None,
        viewer=read_person(message.user),
        gift=gift_id,
        details=details,
        count=count,
        group=str(group) if group else None,
        end=bool(message.repeat_end),
        recipient=_recipient(message),
        sent=common.create_time + clock_shift if clock_shift is not None and 0 < common.create_time < _LATEST else None,
        room=str(common.room_id) if common.room_id else None,
        group_count=message.group_count,
    )


def _recipient(message: Any) -> Person | None:
    member = str(message.to_member_id_int or read_text(message.to_member_id).strip())
    if member not in ("", "0"):
        return Person(member, read_text(message.to_member_nickname))
    if not message.to_user:
        return None
    try:
        user = schema.User.FromString(message.to_user)
    except DecodeError:
        return None
    return read_person(user) if user.id else None


def read_person(user: Any) -> Person:
    return Person(str(user.id), read_text(user.nickname), read_text(user.display_id), _first_url(user.avatar_thumb))


def _first_url(image: Any) -> str:
    urls = image.url_list
    return read_text(urls[0]) if urls else ""


def read_text(raw: bytes) -> str:
    return raw.decode(errors="replace")


# By TikTok's name for the message, which is its name in `schema` too.
DECODERS: dict[str, Callable[[Any, int | None], LiveEvent | None]] = {GIFT: _gift, CONTROL: _control, LINK: _guests}
