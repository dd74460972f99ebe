"""What the owner sets up: hosts, cards and the gift list."""

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, Table, select
from sqlalchemy.dialects.sqlite import insert

from games.wall.card import Card
from storage.documents import to_json
from storage.wall.tables import cards, gift_list, hosts


class Host(Struct, frozen=True):
    id: str  # Their first name in the roster. It never changes, so it is what cards, the API and the ledger use.
    name: str
    handle: str | None = None
    account: str | None = None
    avatar: str | None = None  # A stored picture.
    deleted: bool = False


class ListedGift(Struct, frozen=True):
    id: int
    name: str
    diamonds: int
    combo: bool
    picture_url: str = ""
    picture: str | None = None  # A stored picture.


class StoredCard(Struct, frozen=True):
    card: Card
    draft: bool = False  # Not on Beranda yet.


def load_hosts(db: Connection) -> list[Host]:
    rows = db.execute(select(hosts).order_by(hosts.c.position))
    return [msgspec.convert(row, Host, from_attributes=True) for row in rows]


def save_host(db: Connection, host: Host) -> None:
    _upsert(db, hosts, msgspec.structs.asdict(host))


def load_gifts(db: Connection) -> list[ListedGift]:
    return [ListedGift(*row) for row in db.execute(select(gift_list))]


def save_gift(db: Connection, gift: ListedGift) -> None:
    _upsert(db, gift_list, msgspec.structs.asdict(gift))


def load_cards(db: Connection) -> list[StoredCard]:
    rows = db.execute(select(cards).order_by(cards.c.position))
    return [StoredCard(msgspec.json.decode(row.json, type=Card), row.draft) for row in rows]


def save_card(db: Connection, stored: StoredCard) -> None:
    _upsert(db, cards, {"id": stored.card.id, "json": to_json(stored.card), "draft": stored.draft})


def delete_card(db: Connection, id: str) -> None:
    db.execute(cards.delete().where(cards.c.id == id))


def _upsert(db: Connection, table: Table, row: dict[str, object]) -> None:
    db.execute(insert(table).values(row).on_conflict_do_update(index_elements=[table.c.id], set_=row))
