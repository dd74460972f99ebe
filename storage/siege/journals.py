"""The chat log and Discord's outbox: numbered entries, added at one end and dropped from the other."""

from typing import Any, Generic, TypeVar

import msgspec
from sqlalchemy import Connection, Table, bindparam, select

from storage.documents import to_json
from storage.prepared import Prepared

T = TypeVar("T")


class Journal(Generic[T]):
    def __init__(self, table: Table, shape: Any) -> None:
        self._table = table
        self._decoder: msgspec.json.Decoder[T] = msgspec.json.Decoder(shape)
        self._append = Prepared(table.insert().values(json=bindparam("json")))
        self._drop = Prepared(table.delete().where(table.c.id <= bindparam("through")))

    def append(self, db: Connection, entry: T) -> int:
        return self._append(db, json=to_json(entry)).lastrowid or 0

    def read(self, db: Connection, after: int = 0, limit: int | None = None) -> list[tuple[int, T]]:
        query = select(self._table).where(self._table.c.id > after).order_by(self._table.c.id).limit(limit)
        return [(row.id, self._decoder.decode(row.json)) for row in db.execute(query)]

    def drop(self, db: Connection, through: int) -> int:
        return self._drop(db, through=through).rowcount

    def clear(self, db: Connection) -> None:
        db.execute(self._table.delete())
