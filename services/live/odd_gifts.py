"""Gifts of a shape that no recording has. A flag changes no count: it asks the owner to check, and teaches us."""

import hashlib
import secrets
from typing import Literal

from services.live.events import GiftMessage
from storage.live.lives import LatestLive

Flag = Literal["group_count", "other_room", "end_without_combo", "combo_id_on_single", "no_viewer", "no_price"]

_KEY = secrets.token_bytes(16)  # Never stored, so a stand-in for an id cannot be traced back.


def flags_of(message: GiftMessage, live: LatestLive | None, is_combo: bool, is_priced: bool) -> tuple[Flag, ...]:
    found: dict[Flag, bool] = {
        "group_count": message.group_count > 1,
        "other_room": live is not None and message.room not in (None, live.room),
        "end_without_combo": is_combo and message.end and message.group is None,
        "combo_id_on_single": not is_combo and message.group is not None,
        "no_viewer": message.viewer.id == "0",
        "no_price": not is_priced,
    }
    return tuple(flag for flag, holds in found.items() if holds)


def needed_fields(message: GiftMessage, live: LatestLive, flags: tuple[str, ...]) -> dict[str, object]:
    """For a bug report: no name, and a stand-in for every id but the gift's own."""
    details, recipient = message.details, message.recipient
    ids = {"id": message.id, "viewer": message.viewer.id, "recipient": recipient.id if recipient else None}
    ids |= {"group_id": message.group, "room": message.room, "live_room": live.room, "live_owner": live.owner}
    return {
        "flags": flags,
        **{name: _stand_in_for(id) for name, id in ids.items()},
        "gift": message.gift,
        "diamond_count": details.diamonds if details else None,
        "is_combo": details.combo if details else None,
        "repeat_count": message.count,
        "repeat_end": message.end,
        "group_count": message.group_count,
        "repeated": message.sent is not None,
    }


def _stand_in_for(id: str | None) -> str | None:
    return None if id in (None, "0") else "x" + hashlib.blake2b(str(id).encode(), key=_KEY, digest_size=5).hexdigest()
