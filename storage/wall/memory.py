"""The wall's state, and what a live remembers of its messages, picks and combos."""

from collections import OrderedDict
from typing import Any

import msgspec
from sqlalchemy import Connection, bindparam, select

from games.wall.card import Card
from games.wall.gifts import Memory
from games.wall.routing import Choice
from games.wall.state import Combo, Gift, Live, Picked, RemovedSlot, Round, SlotVacated, Tally, Wall
from storage.documents import Document, to_json
from storage.prepared import Prepared, prepared_upsert
from storage.wall.tables import combos, former_hosts, picks, seen_messages


class _StoredWall(msgspec.Struct):
    card: Card | None
    tallies: dict[str, Tally]
    round: Round
    live: Live | None
    rounds_saved: int
    serial: int
    of_kinds: dict[str, Any] = {}
    removed: dict[str, RemovedSlot] = {}


_WALL = Document("wall", _StoredWall)
_COMBO = msgspec.json.Decoder(Combo)
_MARK_SEEN = Prepared(seen_messages.insert().prefix_with("OR IGNORE"))
_FIND_PICK = Prepared(select(picks.c.slot_key, picks.c.favourite).where(picks.c.viewer == bindparam("viewer")))
_FIND_COMBOS = Prepared(select(combos.c.json).where(combos.c.key.between(bindparam("low"), bindparam("high"))))
_FIND_FORMER_HOST = Prepared(select(former_hosts.c.host).where(former_hosts.c.slot_key == bindparam("slot_key")))
_SAVE_FORMER_HOST = prepared_upsert(former_hosts)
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


def choice_of(db: Connection, viewer: str) -> Choice:
    return Choice(*_FIND_PICK(db, viewer=viewer).fetchone() or ())


def recall(db: Connection, wall: Wall, gift: Gift, tapped_host: str | None) -> Memory:
    key = gift.combo_key
    open_combo = wall.combos.get(key) if key else None  # Most messages continue one, which spares a query.
    found = (open_combo,) if open_combo else _stored_combos(db, gift)
    void = [c.slot_key for c in found if c.slot_key is not None and wall.slot_at(c.slot_key) is None]
    former = {slot_key: host for slot_key in void for (host,) in _FIND_FORMER_HOST(db, slot_key=slot_key)}
    may_begin = not open_combo and (not found or gift.to is not None)  # Only a combo's first message is routed.
    return Memory(choice_of(db, gift.viewer) if may_begin else Choice(), found, former, tapped_host)


def _stored_combos(db: Connection, gift: Gift) -> tuple[Combo, ...]:
    if gift.combo is None:
        return ()
    # A key is a JSON list that ends with the recipient, so keys that differ only there lie side by side.
    stem = to_json((gift.combo, gift.viewer, gift.gift)).removesuffix("]")
    return tuple(_COMBO.decode(json) for (json,) in _FIND_COMBOS(db, low=f"{stem},", high=f"{stem}-"))


def note_if_new(db: Connection, gift: Gift) -> bool:
    """False for a repeat."""
    return gift.id is None or bool(_MARK_SEEN(db, id=gift.id).rowcount)


def save_pick(db: Connection, picked: Picked) -> None:
    _SAVE_PICK(db, viewer=picked.viewer, slot_key=picked.slot_key, favourite=picked.host)


def save_former_host(db: Connection, vacated: SlotVacated) -> None:
    _SAVE_FORMER_HOST(db, slot_key=vacated.slot_key, host=vacated.host)


def save_combo(db: Connection, combo: Combo) -> None:
    _SAVE_COMBO(db, key=to_json(combo.first.combo_key), due=combo.due, json=to_json(combo))


def slot_keys_picked(db: Connection) -> dict[str, int]:
    return dict(db.execute(select(picks.c.viewer, picks.c.slot_key)).all())


def forget_live(db: Connection) -> None:
    for table in (seen_messages, picks, former_hosts, combos):
        db.execute(table.delete())
