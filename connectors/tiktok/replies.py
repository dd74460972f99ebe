"""Reads TikTok's JSON. Its shape is not promised, so whatever does not fit is left out."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Raw, Struct

from connectors.tiktok.messages import COMBO_TYPE
from services.live.events import GiftInfo, Person


class RoomInfo(Struct, frozen=True):
    owner: Person | None = None
    members: tuple[Person, ...] = ()
    age_restricted: bool = False


class _ListedGift(Struct):
    id: Annotated[int, Meta(gt=0, le=2**63 - 1)]
    diamond_count: Annotated[int, Meta(ge=0, lt=2**31)]
    name: Any = ""
    type: Any = 0
    image: Any = None
    is_displayed_on_panel: Any = True


class _Gifts(Struct):
    gifts: list[Raw]  # Left unparsed until each is read: the whole reply is megabytes.


class _GiftList(Struct):
    data: _Gifts


def read_gift_list(body: bytes) -> list[GiftInfo]:
    """Raises msgspec.DecodeError if this is no gift list at all."""
    gifts = {}
    for raw in msgspec.json.decode(body, type=_GiftList).data.gifts:
        try:
            gift = msgspec.json.decode(raw, type=_ListedGift, strict=False)
        except (msgspec.DecodeError, UnicodeDecodeError):
            continue
        combo = gift.type == COMBO_TYPE
        sendable = gift.is_displayed_on_panel is not False
        gifts[gift.id] = GiftInfo(
            gift.id, _text(gift.name), gift.diamond_count, combo, _url(gift.image), sendable=sendable
        )
    return list(gifts.values())


def read_room_info(reply: object) -> RoomInfo:
    data = dig(reply, "data")
    listed = dig(data, "group_live_session", "group_live_members")
    members = map(read_person, listed if isinstance(listed, list) else [])
    age_restricted = bool(_text(dig(data, "prompts")).strip())  # An empty one also comes when we are rate-limited.
    return RoomInfo(read_person(dig(data, "owner")), tuple(filter(None, members)), age_restricted)


def read_person(entry: object) -> Person | None:
    """A user, by the names of the room API or of the website, alone or wrapped in an entry of a list."""
    user = dig(entry, "user") or entry
    ids = (read_id(dig(holder, key)) for holder in (user, entry) for key in ("id_str", "user_id_str", "user_id", "id"))
    account = next(filter(None, ids), None)
    if account is None:
        return None
    handle = dig(user, "display_id") or dig(user, "uniqueId")
    avatar = dig(user, "avatar_thumb") or dig(user, "avatarThumb") or dig(user, "avatar")
    return Person(account, _text(dig(user, "nickname")), _text(handle), _url(avatar))


def read_id(value: object) -> str | None:
    text = str(value) if isinstance(value, int | str) else ""
    return text if text.isascii() and text.isdigit() and len(text) <= 20 and int(text) else None


def dig(value: object, *keys: str) -> object:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _url(image: object) -> str:
    urls = dig(image, "url_list")
    return _text(urls[0] if isinstance(urls, list) and urls else image)


def _text(value: object) -> str:
    """JSON can spell half an emoji, which cannot be stored."""
    return value.encode(errors="replace").decode() if isinstance(value, str) else ""
