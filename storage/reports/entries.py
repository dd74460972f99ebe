"""Reading the ledger's rows, always a bounded stretch of them."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple

from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, Select, and_, case, func, literal_column, or_, select

from storage.hosts.tables import hosts
from storage.live.tables import lives
from storage.reports.lives import Period, id_range, overlapping, quarters_of
from storage.reports.totals import PART_OF_ROW, Part
from storage.wall.history import ASSIGNED, ENTRY_COLUMNS, Entry, plain
from storage.wall.tables import corrections, ledger

Went = Literal["credited", "unallocated", "outside"]
Only = Literal["unowned", "mismatched", "corrected", "flagged"]

NONE = "-"

_NOT_DELETED = select(lives.c.number).where(lives.c.number == ledger.c.live).exists()
_WENT = {
    "credited": ledger.c.round.is_not(None) & ledger.c.slot.is_not(None),
    "unallocated": ledger.c.round.is_not(None) & ledger.c.slot.is_(None),
    "outside": ledger.c.round.is_(None),
}
_linked = select(hosts.c.account).where(hosts.c.account.is_not(None), ~hosts.c.deleted)
_ONLY: dict[Only, ColumnElement[bool]] = {
    "unowned": func.coalesce(ASSIGNED, case((ledger.c.earner.is_(None), "[]"))) == "[]",
    "flagged": ledger.c.flags.is_not(None),
    "corrected": ledger.c.id.in_(select(corrections.c.row).correlate(None)),
    # The sticker is one host's, and the avatar tapped is another's, by the links as they are now.
    "mismatched": and_(
        ledger.c.route == "sticker",
        ledger.c.recipient.in_(_linked),
        (ledger.c.recipient + " " + ledger.c.host).not_in(
            _linked.with_only_columns(hosts.c.account + " " + hosts.c.id)
        ),
    ),
}


class Search(Struct, frozen=True):
    """A row must have every word, and all else that is given."""

    words: tuple[str, ...] = ()
    live: int | None = None
    round: int | None = None
    host: str | None = None  # Of its slot, or NONE.
    went: Went | None = None
    period: Period | None = None
    earner: str | None = None
    part: Part | None = None
    viewer: str | None = None
    recipient: str | None = None  # An account, or NONE.
    only: Only | None = None
    decision: str | None = None
    row: int | None = None
    up_to: int | None = None  # The last row.


class Match(NamedTuple):
    row: int
    at: int
    diamonds: int
    recipient: str | None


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
    query = _among(ids).where(*conditions_of(search, host_names))
    return [Entry(*row) for row in db.execute(query.order_by(ledger.c.id.desc()).limit(most))]


def all_matching(db: Connection, search: Search, host_names: Mapping[str, str], most: int) -> list[Match]:
    """Oldest first, without those worth 0."""
    ids = ids_to_search(db, search)
    query = select(*ledger.c["id", "at", "diamonds", "recipient"]).where(ledger.c.id.between(ids.start, ids.stop - 1))
    query = query.where(ledger.c.diamonds > 0, *conditions_of(search, host_names)).order_by(ledger.c.id).limit(most)
    return [Match(*row) for row in db.execute(query)]


def at_rows(db: Connection, rows: list[int]) -> list[Entry]:
    query = select(*ENTRY_COLUMNS).where(ledger.c.id.in_(rows), _NOT_DELETED).order_by(ledger.c.id)
    return [Entry(*row) for row in db.execute(query)]


def count_flagged(db: Connection, of: int | Period) -> int:
    """In a live or a period."""
    return db.execute(select(func.count()).where(_ONLY["flagged"], quarters_of(ledger, of))).scalar_one()


def conditions_of(search: Search, host_names: Mapping[str, str]) -> Iterator[ColumnElement[bool]]:
    for name in ("round", "host", "viewer", "recipient"):
        if (value := getattr(search, name)) is not None:
            yield ledger.c[name] == (None if value == NONE and name in ("host", "recipient") else value)
    if search.live is not None:
        yield ledger.c.live + 0 == search.live  # The sum keeps SQLite to the stretch of ids, and off the lives' index.
    if search.row is not None:
        yield ledger.c.id == search.row
    if search.up_to is not None:
        yield ledger.c.id <= search.up_to
    if search.period:
        yield _within(search.period)
    yield from _kinds_wanted(search)
    yield from (_has_word(word, host_names) for word in search.words)
    yield _NOT_DELETED


def _kinds_wanted(search: Search) -> Iterator[ColumnElement[bool]]:
    if search.went:
        yield _WENT[search.went]
    if search.part:
        yield literal_column(PART_OF_ROW) == search.part
    if search.only:
        yield _ONLY[search.only]
    if search.decision:
        yield ledger.c.id.in_(
            select(corrections.c.row).where(corrections.c.decision == search.decision).correlate(None)
        )
    if search.earner:
        sharing = func.json_each(ASSIGNED).table_valued("key", "value")
        has_a_share = select(sharing).where(sharing.c.value == search.earner, sharing.c.key < ledger.c.diamonds)
        yield case((ASSIGNED.is_(None), ledger.c.earner == search.earner), else_=has_a_share.correlate(ledger).exists())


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
    if named := [id for id, name in host_names.items() if bare in plain(name)]:
        found.append(ledger.c.host.in_(named) | ledger.c.earner.in_(named))
    if bare.isdigit():
        found += [id == bare for id in (ledger.c.viewer, ledger.c.recipient, ledger.c.gift)]
    return or_(*found)
