"""The live's big gifts, a row for a whole combo."""

from msgspec.structs import asdict
from sqlalchemy import Connection, bindparam, func, select

from games.wall.thanks import BigGift
from storage.prepared import Prepared
from storage.show.tables import big_gifts

_c = big_gifts.c
_GIFTS = select(*_c[BigGift.__struct_fields__])
_ADD = Prepared(big_gifts.insert())
_OF_COMBO = Prepared(select(_c.id).where(_c.combo == bindparam("combo")))
_GROW = Prepared(
    big_gifts.update().where(_c.id == bindparam("row")).values(count=bindparam("taps"), diamonds=bindparam("worth"))
)
_UNTICKED = Prepared(_GIFTS.where(_c.ticked_at.is_(None)).order_by(_c.id.desc()).suffix_with("LIMIT :most"))
_TICKED = Prepared(
    _GIFTS.where(_c.ticked_at.is_not(None)).order_by(_c.ticked_at.desc(), _c.id.desc()).suffix_with("LIMIT :most")
)


def add(db: Connection, gift: BigGift, combo: int | None) -> None:
    _ADD(db, **asdict(gift), combo=combo, ticked_at=None)


def id_of_combo(db: Connection, combo: int) -> int | None:
    row = _OF_COMBO(db, combo=combo).fetchone()
    return row[0] if row else None


def grow(db: Connection, gift: BigGift) -> None:
    _GROW(db, row=gift.id, taps=gift.count, worth=gift.diamonds)


def tick(db: Connection, ids: range, now: int) -> int:
    """Returns how many that changed, as does `untick`."""
    unticked = _c.ticked_at.is_(None) & _c.id.between(ids.start, ids.stop - 1)
    return db.execute(big_gifts.update().where(unticked).values(ticked_at=now)).rowcount


def untick(db: Connection, id: int) -> int:
    return db.execute(big_gifts.update().where(_c.id == id, _c.ticked_at.is_not(None)).values(ticked_at=None)).rowcount


def latest(db: Connection, most: int, *, ticked: bool) -> tuple[BigGift, ...]:
    return tuple(BigGift(*row) for row in (_TICKED if ticked else _UNTICKED)(db, most=most))


def count_unticked(db: Connection) -> int:
    return db.scalar(select(func.count()).where(_c.ticked_at.is_(None))) or 0


def forget(db: Connection) -> None:
    db.execute(big_gifts.delete())
