"""A live's counts of its audience."""

from collections.abc import Collection

from msgspec import Struct
from sqlalchemy import Connection, bindparam, select

from storage.live.tables import counted_viewers, lives
from storage.prepared import Prepared


class Counts(Struct, frozen=True):
    live: int | None = None  # Its number.
    viewers: int = 0  # Now, so it is not stored, and is 0 once the live has ended.
    peak_viewers: int = 0
    likes: int = 0
    follows: int = 0
    shares: int = 0


_STORED = ("peak_viewers", "likes", "follows", "shares")
_FIND = Prepared(select(counted_viewers.c.key).where(counted_viewers.c.key == bindparam("key")))
_ADD = Prepared(counted_viewers.insert().prefix_with("OR IGNORE"))


def load_counts(db: Connection, live: int | None) -> Counts:
    row = db.execute(select(*lives.c[_STORED]).where(lives.c.number == live)).first()
    return Counts(live, 0, *(value or 0 for value in row or ()))


def save_counts(db: Connection, counts: Counts, new_keys: Collection[int]) -> None:
    db.execute(lives.update().where(lives.c.number == counts.live), {name: getattr(counts, name) for name in _STORED})
    for key in new_keys:
        _ADD(db, key=key)


def is_counted(db: Connection, key: int) -> bool:
    return _FIND(db, key=key).fetchone() is not None


def forget_counted(db: Connection) -> None:
    db.execute(counted_viewers.delete())
