"""Small values of bounded size, each stored whole as JSON under a name."""

from typing import Generic, TypeVar

import msgspec
from sqlalchemy import Connection, bindparam, select

from storage.prepared import Prepared, prepared_upsert
from storage.schema import documents

T = TypeVar("T")

_READ = Prepared(select(documents.c.json).where(documents.c.name == bindparam("name")))
_WRITE = prepared_upsert(documents)


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


class Document(Generic[T]):
    """A field added to `shape` needs a default, or a migration, so that older data still opens."""

    def __init__(self, name: str, shape: type[T]) -> None:
        self._name = name
        self._decoder = msgspec.json.Decoder(shape)

    def read(self, db: Connection) -> T | None:
        row = _READ(db, name=self._name).fetchone()
        return self._decoder.decode(row[0]) if row else None

    def write(self, db: Connection, value: T) -> None:
        _WRITE(db, name=self._name, json=to_json(value))
