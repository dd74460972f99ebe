"""The gift list."""

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, select

from storage.live.tables import gift_list
from storage.prepared import upsert_by_id


class ListedGift(Struct, frozen=True):
    id: int
    name: str
    diamonds: int
    combo: bool
    picture_url: str = ""
    picture: str | None = None  # A stored picture.
    sendable: bool = True
    by_hand: bool = False  # The owner typed it in, so `combo` is not known.


def load_gifts(db: Connection) -> list[ListedGift]:
    return [ListedGift(*row) for row in db.execute(select(gift_list))]


def save_gift(db: Connection, gift: ListedGift) -> None:
    upsert_by_id(db, gift_list, msgspec.structs.asdict(gift))
