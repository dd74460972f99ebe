"""The wall's state, and what a live remembers of its messages, picks and combos."""

from collections import OrderedDict
from typing import Any

import msgspec
from sqlalchemy import Connection, bindparam, select

from games.wall.card import Card
from games.wall.gifts import Memory
from games.wall.state import Combo, Gift, Live, Round, Tally, Wall
from storage.documents import Document, to_json
from storage.prepared import Prepared, prepared_upsert
from storage.wall.tables import combos, picks, seen_messages


class _StoredWall(msgspec.Struct):
    card: Card | None
    tallies: dict[str, Tally]
    round: Round
    live: Live | None
    rounds_saved: int
    serial: int
    of_kinds: dict[str, Any] = {}


_WALL = Document("wall", _StoredWall)
_COMBO = msgspec.json.Decoder(Combo)
_MARK_SEEN = Prepared(seen_messages.insert().prefix_with("OR IGNORE"))
_FIND_PICK = Prepared(select(picks.c.slot_key).where(picks.c.viewer == bindparam("viewer")))
_FIND_COMBOS = Prepared(select(combos.c.json).where(combos.c.key.between(bindparam("low"), bindparam("high"))))
_SAVE_PICK = prepared_upsert(picks)
_SAVE_COMBO = prepared_upsert(combos)


def load_wall(db: Connection) -> Wall:
    stored = _WALL.read(db)
    if stored is None:
        return Wall()
    waiting = map(_COMBO.decode, db.scalars(select(combos.c.json).where(combos.c.due.is_not(None)).order_by("due")))
    by_key = OrderedDict((key, combo) for combo in waiting if (key := combo.first.combo_key))
    return Wall(**msgspec.structs.asdict(stored), combos=by_key)


def save_wall(db: Connection, wall: Wall) -> None:
    _WALL.write(db, _StoredWall(*(getattr(wall, name) for name in _StoredWall.__struct_fields__)))


def recall(db: Connection, gift: Gift) -> Memory:
    pick, found = _FIND_PICK(db, viewer=gift.viewer).fetchone(), []
    if gift.combo is not None:
        # A key is a JSON list that ends with the recipient, so keys that differ only there lie side by side.
        stem = to_json((gift.viewer, gift.gift, gift.combo)).removesuffix("]")
        found = _FIND_COMBOS(db, low=f"{stem},", high=f"{stem}-").fetchall()
    return Memory(pick[0] if pick else None, tuple(_COMBO.decode(json) for (json,) in found))


def note_if_new(db: Connection, gift: Gift) -> bool:
    """False for a repeat."""
    return gift.id is None or bool(_MARK_SEEN(db, id=gift.id).rowcount)


def save_pick(db: Connection, viewer: str, slot_key: int) -> None:
    _SAVE_PICK(db, viewer=viewer, slot_key=slot_key)


def save_combo(db: Connection, combo: Combo) -> None:
    _SAVE_COMBO(db, key=to_json(combo.first.combo_key), due=combo.due, json=to_json(combo))


def slot_keys_picked(db: Connection) -> dict[str, int]:
    return dict(db.execute(select(picks)).all())


def forget_live(db: Connection) -> None:
    for table in (seen_messages, picks, combos):
        db.execute(table.delete())
