"""Locked periods, each with its payroll as it was frozen."""

from datetime import date
from typing import Any

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, Row, bindparam, select

from games.pay.payroll import Payroll
from storage.documents import to_json
from storage.pay.tables import locks
from storage.prepared import Prepared
from storage.reports.lives import Period


class Lock(Struct, frozen=True):
    number: int
    first: date
    last: date
    edges: tuple[int, ...]
    locked_at: int
    locked_by: str
    unlocked_at: int | None
    unlocked_by: str | None
    reason: str | None

    @property
    def period(self) -> Period:
        return Period(self.edges[0], self.edges[-1])


_LOCKS = select(*locks.c[Lock.__struct_fields__]).order_by(locks.c.first, locks.c.number)
_AT = bindparam("at", type_=locks.c.ends_at.type)
_LOCKING = Prepared(
    select(locks.c.number).where(locks.c.unlocked_at.is_(None), locks.c.begins_at <= _AT, locks.c.ends_at > _AT)
)


def is_locked(db: Connection, at: int) -> bool:
    return bool(_LOCKING(db, at=at).fetchall())


def in_force(db: Connection) -> list[Lock]:
    return [_lock(row) for row in db.execute(_LOCKS.where(locks.c.unlocked_at.is_(None)))]


def overlapping(db: Connection, first: date, last: date) -> list[Lock]:
    """Also those that were unlocked."""
    return [_lock(row) for row in db.execute(_LOCKS.where(locks.c.first <= str(last), locks.c.last >= str(first)))]


def find_lock(db: Connection, number: int) -> Lock | None:
    row = db.execute(_LOCKS.where(locks.c.number == number)).first()
    return _lock(row) if row else None


def payroll_of(db: Connection, lock: Lock) -> Payroll:
    stored = db.execute(select(locks.c.payroll).where(locks.c.number == lock.number)).scalar_one()
    return msgspec.json.decode(stored, type=Payroll)


def add_lock(db: Connection, payroll: Payroll, at: int, by: str) -> None:
    days = {"first": str(payroll.first), "last": str(payroll.last), "edges": to_json(payroll.edges)}
    moments = {"begins_at": payroll.edges[0], "ends_at": payroll.edges[-1]}
    db.execute(locks.insert().values(**days, **moments, locked_at=at, locked_by=by, payroll=to_json(payroll)))


def unlock(db: Connection, number: int, at: int, by: str, reason: str) -> None:
    still_locked = locks.update().where(locks.c.number == number, locks.c.unlocked_at.is_(None))
    db.execute(still_locked.values(unlocked_at=at, unlocked_by=by, reason=reason))


def _lock(row: Row[*tuple[Any, ...]]) -> Lock:
    fields = dict(zip(Lock.__struct_fields__, row, strict=True))
    return msgspec.convert(fields | {"edges": msgspec.json.decode(row.edges)}, Lock)
