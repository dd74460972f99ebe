"""Reading the running totals."""

from typing import Any

from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, Integer, Select, and_, cast, func, not_, select, union_all

from storage.live.tables import lives
from storage.reports.lives import Period, numbers_in
from storage.reports.totals import QUARTER, TICK, WHOLE_LIVE, Part, givers, shares, timeline
from storage.wall.tables import ledger


class Share(Struct, frozen=True):
    part: Part
    who: str
    name: str  # As it was at their latest gift.
    diamonds: int
    gifts: int


class Supporter(Struct, frozen=True):
    viewer: str
    name: str
    handle: str
    diamonds: int


class Split(Struct, frozen=True):
    credited: int = 0
    unallocated: int = 0
    outside: int = 0

    @property
    def received(self) -> int:
        return self.credited + self.unallocated + self.outside

    def __add__(self, other: "Split") -> "Split":
        return Split(self.credited + other.credited, self.unallocated + other.unallocated, self.outside + other.outside)


def _total(column: ColumnElement[int]) -> ColumnElement[int]:
    return cast(func.total(column), Integer)


_SPLIT = [_total(column) for column in timeline.c["credited", "unallocated", "outside"]]


def shares_of_live(db: Connection, live: int) -> list[Share]:
    return _summed(db, select(shares).where(shares.c.live == live, shares.c.scope == "live"))


def shares_of_round(db: Connection, live: int, round: int) -> list[Share]:
    return _summed(db, select(shares).where(shares.c.live == live, shares.c.scope == "round", shares.c.number == round))


def shares_of_period(db: Connection, period: Period) -> list[Share]:
    """Only a live that reaches past either end is read quarter by quarter."""
    inside = _is_inside(period)
    whole = select(shares).where(shares.c.live.in_(numbers_in(period).where(inside)), shares.c.scope == "live")
    cut = select(shares).where(
        shares.c.live.in_(numbers_in(period).where(not_(inside))),
        shares.c.scope == "quarter",
        shares.c.number.between(period.start, period.end - 1),
    )
    return _summed(db, select(union_all(whole, cut).subquery()))


def top_supporters(db: Connection, live: int, round: int = WHOLE_LIVE, most: int = 10) -> list[Supporter]:
    """Among equals, whoever got there first."""
    of_them = select(givers).where(givers.c.live == live, givers.c.round == round)
    return _named_supporters(db, of_them.order_by(givers.c.diamonds.desc(), givers.c.entry).limit(most))


def top_supporters_in(db: Connection, period: Period, most: int = 10) -> list[Supporter]:
    """Only a live that reaches past either end is read gift by gift."""
    inside, reaching = (numbers_in(period).where(test) for test in (_is_inside(period), not_(_is_inside(period))))
    whole = select(*givers.c["viewer", "diamonds", "entry"]).where(
        givers.c.live.in_(inside), givers.c.round == WHOLE_LIVE
    )
    cut = select(*ledger.c["viewer", "diamonds", "id"]).where(
        ledger.c.live.in_(reaching), ledger.c.at.between(period.start, period.end - 1)
    )
    given = union_all(whole, cut).subquery().c
    diamonds, entry = _total(given.diamonds).label("diamonds"), func.max(given.entry).label("entry")
    return _named_supporters(
        db, select(given.viewer, diamonds, entry).group_by(given.viewer).order_by(diamonds.desc(), entry).limit(most)
    )


def _is_inside(period: Period) -> ColumnElement[bool]:
    return and_(lives.c.began_at >= period.start, lives.c.ended_at.is_not(None), lives.c.ended_at < period.end)


def _named_supporters(db: Connection, chosen: Select[*tuple[Any, ...]]) -> list[Supporter]:
    top = chosen.subquery()
    named = select(top.c.viewer, ledger.c.viewer_name, ledger.c.viewer_handle, cast(top.c.diamonds, Integer))
    rows = db.execute(named.join(ledger, ledger.c.id == top.c.entry).order_by(top.c.diamonds.desc(), top.c.entry))
    return [Supporter(*row) for row in rows]


def splits_by_step(db: Connection, live: int, round: int | None, origin: int, step: int) -> dict[int, Split]:
    """By how many steps after `origin` they fell. Both are multiples of TICK."""
    index = ((timeline.c.at - origin) // step).label("step")
    query = select(index, *_SPLIT).where(timeline.c.live == live, timeline.c.span == TICK).group_by(index)
    if round is not None:
        query = query.where(timeline.c.round == round)
    return _splits(db, query)


def splits_by_round(db: Connection, live: int) -> dict[int, Split]:
    query = select(timeline.c.round, *_SPLIT).where(timeline.c.live == live, timeline.c.span == TICK)
    return _splits(db, query.group_by(timeline.c.round))


def splits_by_quarter(db: Connection, period: Period) -> dict[int, Split]:
    return _splits_in(db, period, timeline.c.at, numbers_in(period))


def splits_by_live(db: Connection, period: Period, among: list[int]) -> dict[int, Split]:
    return _splits_in(db, period, timeline.c.live, among)


def _splits_in(
    db: Connection, period: Period, key: ColumnElement[int], among: Select[int] | list[int]
) -> dict[int, Split]:
    query = select(key, *_SPLIT).where(
        timeline.c.live.in_(among), timeline.c.span == QUARTER, timeline.c.at.between(period.start, period.end - 1)
    )
    return _splits(db, query.group_by(key))


def _splits(db: Connection, query: Select[*tuple[Any, ...]]) -> dict[int, Split]:
    return {key: Split(*parts) for key, *parts in db.execute(query)}


def _summed(db: Connection, chosen: Select[*tuple[Any, ...]]) -> list[Share]:
    rows = chosen.subquery().c
    amounts = _total(rows.diamonds).label("diamonds"), _total(rows.gifts).label("gifts")
    sums = select(rows.part, rows.who, *amounts, func.max(rows.entry).label("entry")).group_by(rows.part, rows.who)
    summed = sums.subquery()
    name = func.coalesce(ledger.c.host_name, ledger.c.recipient_name)
    named = select(summed.c.part, summed.c.who, name, summed.c.diamonds, summed.c.gifts)
    named = named.join(ledger, ledger.c.id == summed.c.entry).order_by(summed.c.diamonds.desc(), summed.c.who)
    return [Share(*row) for row in db.execute(named)]
