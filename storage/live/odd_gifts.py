"""The latest flagged gift messages, with nothing in them that names anyone."""

from collections.abc import Mapping

from sqlalchemy import Connection, bindparam, select

from storage.documents import to_json
from storage.live.tables import odd_gifts
from storage.prepared import Prepared

MOST_KEPT = 500

_ADD = Prepared(odd_gifts.insert())
_TRIM = Prepared(odd_gifts.delete().where(odd_gifts.c.id <= bindparam("last")))


def add_odd_gift(db: Connection, at: int, fields: Mapping[str, object]) -> None:
    row = _ADD(db, id=None, json=to_json({"at": at, **fields})).lastrowid
    _TRIM(db, last=(row or 0) - MOST_KEPT)


def odd_gifts_as_json(db: Connection) -> list[str]:
    return list(db.scalars(select(odd_gifts.c.json).order_by(odd_gifts.c.id)))
