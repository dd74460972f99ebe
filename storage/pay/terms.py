"""What the owner has entered: schemes, adjustments, days added or struck, and the hour at which a day begins."""

from datetime import date

import msgspec
from sqlalchemy import Connection, select

from games.pay.payslip import Adjustment
from games.pay.schemes import Scheme
from storage.documents import Document, to_json
from storage.pay.tables import adjustments, day_edits, schemes

USUAL_DAY_BEGINS = 6
_DAY_BEGINS = Document("pay_day_begins", int)


def day_begins(db: Connection) -> int:
    hour = _DAY_BEGINS.read(db)
    return USUAL_DAY_BEGINS if hour is None else hour


def set_day_begins(db: Connection, hour: int) -> None:
    _DAY_BEGINS.write(db, hour)


def all_schemes(db: Connection) -> list[Scheme]:
    """Oldest first."""
    stored = db.scalars(select(schemes.c.json).order_by(schemes.c.since, schemes.c.host))
    return [msgspec.json.decode(json, type=Scheme) for json in stored]


def add_scheme(db: Connection, scheme: Scheme) -> None:
    db.execute(schemes.insert().values(host=scheme.host, since=str(scheme.since), json=to_json(scheme)))


def delete_scheme(db: Connection, host: str, since: date) -> None:
    db.execute(schemes.delete().where(schemes.c.host == host, schemes.c.since == str(since)))


def adjustments_in(db: Connection, first: date, last: date) -> list[Adjustment]:
    query = select(adjustments).where(adjustments.c.day.between(str(first), str(last)))
    rows = db.execute(query.order_by(adjustments.c.day, adjustments.c.position))
    return [msgspec.convert(row, Adjustment, from_attributes=True) for row in rows]


def find_adjustment(db: Connection, id: str) -> Adjustment | None:
    row = db.execute(select(adjustments).where(adjustments.c.id == id)).first()
    return msgspec.convert(row, Adjustment, from_attributes=True) if row else None


def add_adjustment(db: Connection, adjustment: Adjustment) -> None:
    db.execute(adjustments.insert(), msgspec.to_builtins(adjustment))


def delete_adjustment(db: Connection, id: str) -> None:
    db.execute(adjustments.delete().where(adjustments.c.id == id))


def day_edits_in(db: Connection, first: date, last: date) -> dict[tuple[str, date], bool]:
    rows = db.execute(select(day_edits).where(day_edits.c.day.between(str(first), str(last))))
    return {(row.host, date.fromisoformat(row.day)): row.worked for row in rows}


def edit_day(db: Connection, host: str, day: date, worked: bool | None) -> None:
    """With None, the rounds decide again."""
    db.execute(day_edits.delete().where(day_edits.c.day == str(day), day_edits.c.host == host))
    if worked is not None:
        db.execute(day_edits.insert().values(day=str(day), host=host, worked=worked))
