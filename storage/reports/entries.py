"""Reading the ledger's rows, always a bounded stretch of them."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, Select, or_, select

from storage.live.tables import lives
from storage.reports.lives import Period, id_range, overlapping
from storage.wall.history import ENTRY_COLUMNS, Entry, plain
from storage.wall.tables import ledger

Went = Literal["credited", "unallocated", "outside"]

_WENT = {
    "credited": ledger.c.round.is_not(None) & ledger.c.slot.is_not(None),
    "unallocated": ledger.c.round.is_not(None) & ledger.c.slot.is_(None),
    "outside": ledger.c.round.is_(None),
}


class Search(Struct, frozen=True):
    """A row must have every word, and all else that is given."""

    words: tuple[str, ...] = ()
    live: int | None = None
    round: int | None = None
    host: str | None = None
    went: Went | None = None
    period: Period | None = None


def ids_to_search(db: Connection, search: Search) -> range:
    """Lives follow one another, so all their rows lie between the first one's and the last one's."""
    among = select(lives.c.number).where(select(ledger.c.id).where(ledger.c.live == lives.c.number).exists())
    if search.live is not None:
        among = among.where(lives.c.number == search.live)
    if search.period:
        among = among.where(overlapping(search.period))
    numbers = list(db.scalars(among.order_by(lives.c.number)))
    return (
        range(id_range(db, ledger, numbers[0]).start, id_range(db, ledger, numbers[-1]).stop) if numbers else range(0)
    )


def matching(db: Connection, search: Search, host_names: Mapping[str, str], ids: range, most: int) -> list[Entry]:
    """Newest first. A host is found by their name then, and by the one in `host_names`."""
    query = _among(ids).where(*(_has_word(word, host_names) for word in search.words))
    for column, value in ((ledger.c.round, search.round), (ledger.c.host, search.host)):
        if value is not None:
            query = query.where(column == value)
    if search.went:
        query = query.where(_WENT[search.went])
    if search.period:
        query = query.where(_within(search.period))
    not_deleted = select(lives.c.number).where(lives.c.number == ledger.c.live).exists()
    return [Entry(*row) for row in db.execute(query.where(not_deleted).order_by(ledger.c.id.desc()).limit(most))]


def in_period(db: Connection, ids: range, period: Period) -> list[Entry]:
    query = _among(ids).where(_within(period)).order_by(ledger.c.id)
    return [Entry(*row) for row in db.execute(query)]


def _among(ids: range) -> Select[*tuple[Any, ...]]:
    return select(*ENTRY_COLUMNS).where(ledger.c.id.between(ids.start, ids.stop - 1))


def _within(period: Period) -> ColumnElement[bool]:
    return ledger.c.at.between(period.start, period.end - 1)


def _has_word(word: str, host_names: Mapping[str, str]) -> ColumnElement[bool]:
    bare = plain(word).removeprefix("@") or word
    names = ledger.c["viewer_name", "viewer_handle", "gift_name", "host_name", "recipient_name", "plain_names"]
    pattern = "%" + "".join(f"/{letter}" if letter in "/%_" else letter for letter in bare) + "%"
    found: list[ColumnElement[bool]] = [name.like(pattern, escape="/") for name in names]
    if hosts := [id for id, name in host_names.items() if bare in plain(name)]:
        found.append(ledger.c.host.in_(hosts))
    if bare.isdigit():
        found += [id == bare for id in (ledger.c.viewer, ledger.c.recipient, ledger.c.gift)]
    return or_(*found)
