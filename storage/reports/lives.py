"""Reading lives, with their rounds, outages and journal."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import ColumnElement, Connection, Row, Select, Table, and_, func, or_, select

from games.wall.card import Card
from games.wall.state import SlotMark
from storage.documents import to_json
from storage.live.lives import UNHEARD_END
from storage.live.tables import lives, outages
from storage.wall.tables import journal, rounds


class Period(Struct, frozen=True):
    start: int
    end: int  # The first moment after it.


class StoredLive(Struct, frozen=True):
    number: int
    room: str
    owner: str | None
    handle: str | None
    began_at: int
    closed_at: int | None  # When Panggung took it to be over.
    last_on_at: int | None  # Only if its end went unheard.
    peak_viewers: int | None
    likes: int | None
    follows: int | None
    shares: int | None

    @property
    def ended_at(self) -> int | None:
        return self.last_on_at or self.closed_at


class Outage(Struct, frozen=True):
    began_at: int
    ended_at: int | None
    cause: str
    hid_the_end: bool = False  # Of its live. It then ends when that was last known to be on.

    def covers(self, moment: int) -> bool:
        return self.began_at < moment and (self.hid_the_end or self.ended_at is None or moment <= self.ended_at)


class StoredRound(Struct, frozen=True):
    number: int
    live: int | None
    opened_at: int
    closed_at: int | None  # None for the round that is still open.
    card: Card
    names: dict[str, str]
    votes: dict[str, int]
    winner: str | None
    marks: dict[str, SlotMark] = {}


_CARD = msgspec.json.Decoder(Card)


def overlapping(period: Period) -> ColumnElement[bool]:
    last = func.coalesce(lives.c.last_on_at + UNHEARD_END, lives.c.ended_at)  # Its last combos settle a little later.
    return and_(lives.c.began_at < period.end, or_(last.is_(None), last >= period.start))


def numbers_in(period: Period) -> Select[int]:
    return select(lives.c.number).where(overlapping(period))


def quarters_of(table: Table, of: int | Period) -> ColumnElement[bool]:
    """The rows of a live or a period, in a table whose key begins with `live` and `at`."""
    if isinstance(of, int):
        return table.c.live == of
    return table.c.live.in_(numbers_in(of)) & table.c.at.between(of.start, of.end - 1)


def by_span(table: Table, edges: Sequence[int], *columns: ColumnElement[Any]) -> Select[*tuple[Any, ...]]:
    """Groups such a table's rows by host, and by the place of the span between two `edges` in which they lie."""
    spans = func.json_each(to_json(list(pairwise(edges)))).table_valued("key", "value")
    start, end = (func.json_extract(spans.c.value, f"$[{n}]") for n in (0, 1))
    within = table.c.live.in_(numbers_in(Period(edges[0], edges[-1]))) & (table.c.at >= start) & (table.c.at < end)
    found = select(spans.c.key, table.c.host, *columns).select_from(spans.join(table, within))
    return found.group_by(spans.c.key, table.c.host)


def find_live(db: Connection, number: int) -> StoredLive | None:
    row = db.execute(select(lives).where(lives.c.number == number)).first()
    return StoredLive(*row) if row else None


def lives_in(db: Connection, period: Period) -> list[StoredLive]:
    """Oldest first."""
    return [StoredLive(*row) for row in db.execute(select(lives).where(overlapping(period)).order_by(lives.c.number))]


def ended_before(db: Connection, moment: int) -> list[int]:
    return list(db.scalars(select(lives.c.number).where(lives.c.ended_at < moment)))


def first_and_last_moment(db: Connection, now: int) -> tuple[int, int] | None:
    """Of everything that a report could show."""
    of_lives = select(
        func.min(lives.c.began_at), func.max(func.coalesce(lives.c.last_on_at + UNHEARD_END, lives.c.ended_at, now))
    )
    of_rounds = select(func.min(rounds.c.opened_at), func.max(rounds.c.opened_at)).where(rounds.c.live.is_(None))
    moments = [moment for query in (of_lives, of_rounds) for moment in db.execute(query).one() if moment is not None]
    return (min(moments), max(moments)) if moments else None


def outages_of(db: Connection, live: int) -> list[Outage]:
    query = select(*outages.c["began_at", "ended_at", "cause"]).where(outages.c.live == live).order_by(outages.c.id)
    found, of = [Outage(*row) for row in db.execute(query)], find_live(db, live)
    if found and of and of.last_on_at:
        found[-1] = replace(found[-1], ended_at=of.last_on_at, hid_the_end=True)
    return found


def count_outages(db: Connection, among: list[int], within: Period | None = None) -> dict[int, int]:
    if within is None:
        return _count_by_live(db, outages, among)
    ended_at = func.coalesce(outages.c.ended_at, within.end)
    return _count_by_live(db, outages, among, outages.c.began_at < within.end, ended_at > within.start)


def count_rounds(db: Connection, among: list[int]) -> dict[int, int]:
    return _count_by_live(db, rounds, among)


def find_round(db: Connection, number: int) -> StoredRound | None:
    row = db.execute(select(rounds).where(rounds.c.number == number)).first()
    return _round(row) if row else None


def rounds_of(db: Connection, live: int, skip: int = 0, most: int | None = None) -> list[StoredRound]:
    query = select(rounds).where(rounds.c.live == live).order_by(rounds.c.number).offset(skip).limit(most)
    return [_round(row) for row in db.execute(query)]


def rounds_with_no_live(db: Connection, period: Period, most: int) -> list[StoredRound]:
    """Newest first."""
    query = select(rounds).where(rounds.c.live.is_(None), rounds.c.opened_at.between(period.start, period.end - 1))
    return [_round(row) for row in db.execute(query.order_by(rounds.c.number.desc()).limit(most))]


def place_in_live(db: Connection, live: int, round: int) -> int:
    """1 for a live's first round. The round need not be saved yet."""
    return 1 + db.execute(select(func.count()).where(rounds.c.live == live, rounds.c.number < round)).scalar_one()


def round_open_at(db: Connection, live: int, moment: int) -> int | None:
    """Among the saved ones."""
    query = select(rounds.c.number).where(
        rounds.c.live == live, rounds.c.opened_at <= moment, rounds.c.closed_at > moment
    )
    number: int | None = db.scalar(query.limit(1))
    return number


def places_of_rounds(db: Connection, live: int) -> dict[int, int]:
    numbers = db.scalars(select(rounds.c.number).where(rounds.c.live == live).order_by(rounds.c.number))
    return {number: place for place, number in enumerate(numbers, 1)}


def id_range(db: Connection, table: Table, live: int) -> range:
    """Of a live's rows in the ledger or the journal. Asked one by one, each end is a single step into the index."""
    first, last = (db.scalar(select(end(table.c.id)).where(table.c.live == live)) for end in (func.min, func.max))
    return range(0) if first is None or last is None else range(first, last + 1)


def steps_among(db: Connection, live: int, ids: range) -> list[str]:
    query = select(journal.c.step).where(journal.c.live == live, journal.c.id.between(ids.start, ids.stop - 1))
    return list(db.scalars(query.order_by(journal.c.id)))


def last_end_step(db: Connection, live: int) -> int:
    ends = select(journal.c.id).where(journal.c.live == live, journal.c.step.endswith('"do":"live_end"}'))
    return int(db.execute(ends.order_by(journal.c.id.desc()).limit(1)).scalar_one())


def _count_by_live(db: Connection, table: Table, among: list[int], *only: ColumnElement[bool]) -> dict[int, int]:
    query = select(table.c.live, func.count()).where(table.c.live.in_(among), *only).group_by(table.c.live)
    return {row[0]: row[1] for row in db.execute(query)}


def _round(row: Row[*tuple[object, ...]]) -> StoredRound:
    card, names, votes = _CARD.decode(row.card), msgspec.json.decode(row.names), msgspec.json.decode(row.votes)
    marks = msgspec.json.decode(row.marks or "{}")
    return StoredRound(row.number, row.live, row.opened_at, row.closed_at, card, names, votes, row.winner, marks)
