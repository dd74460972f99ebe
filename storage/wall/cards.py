"""The saved cards."""

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, select

from games.wall.card import Card
from storage.documents import to_json
from storage.prepared import upsert_by_id
from storage.wall.tables import cards


class StoredCard(Struct, frozen=True):
    card: Card
    draft: bool = False  # Not on Beranda yet.


def load_cards(db: Connection) -> list[StoredCard]:
    rows = db.execute(select(cards).order_by(cards.c.position))
    return [StoredCard(msgspec.json.decode(row.json, type=Card), row.draft) for row in rows]


def save_card(db: Connection, stored: StoredCard) -> None:
    upsert_by_id(db, cards, {"id": stored.card.id, "json": to_json(stored.card), "draft": stored.draft})


def delete_card(db: Connection, id: str) -> None:
    db.execute(cards.delete().where(cards.c.id == id))
