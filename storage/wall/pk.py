"""What is kept about the PK on air. All of it is read off the ledger and the saved rounds."""

from collections.abc import Iterator

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, bindparam, literal_column, select
from sqlalchemy.dialects.sqlite import insert

from games.wall.card import Card, Side
from games.wall.pk import EVEN, TOP_SUPPORTERS, Result, Supporter
from storage.documents import Document
from storage.prepared import Prepared
from storage.wall.tables import ledger, rounds, supporters


class Place(Struct, frozen=True):
    side: Side
    after: int  # Earlier ledger rows with this slot's id belong to a slot that was removed.


class Book(Struct, frozen=True):
    round: int = 0  # The round that the next three, and the supporters table, are about.
    places: dict[str, Place] = {}
    entries_read: int = 0
    last_clear_share: float = EVEN
    rounds_read: int = 0
    live: int | None = None  # The live that the streaks are about.
    streaks: dict[str, int] = {}
    result: Result | None = None


class Contribution(Struct, frozen=True):
    id: int
    round: int | None
    slot: str | None
    viewer: str
    viewer_name: str
    viewer_handle: str
    diamonds: int


class Saved(Struct, frozen=True):
    live: int | None
    card: Card
    votes: dict[str, int]


BOOK = Document("pk", Book)

_CONTRIBUTIONS = Prepared(
    select(*ledger.c[Contribution.__struct_fields__]).where(ledger.c.id > bindparam("after")).order_by(ledger.c.id)
)
_NEW = insert(supporters)
_ADD = Prepared(
    _NEW.on_conflict_do_update(
        index_elements=[supporters.c.side, supporters.c.viewer],
        set_={
            "name": _NEW.excluded.name,
            "entry": _NEW.excluded.entry,
            "votes": supporters.c.votes + _NEW.excluded.votes,
        },
    )
)
_TOP = Prepared(
    select(supporters.c.name, supporters.c.votes)
    .where(supporters.c.side == bindparam("side"))
    .order_by(supporters.c.votes.desc(), supporters.c.entry)
    .limit(literal_column(str(TOP_SUPPORTERS)))
    .offset(literal_column("0"))
)


def last_entry_before(db: Connection, at: int) -> int:
    return db.scalar(select(ledger.c.id).where(ledger.c.at < at).order_by(ledger.c.id.desc()).limit(1)) or 0


def contributions_after(db: Connection, entry: int) -> Iterator[Contribution]:
    return (Contribution(*row) for row in _CONTRIBUTIONS(db, after=entry))


def rounds_after(db: Connection, number: int) -> Iterator[Saved]:
    for row in db.execute(select(rounds).where(rounds.c.number > number).order_by(rounds.c.number)):
        yield Saved(row.live, msgspec.json.decode(row.card, type=Card), msgspec.json.decode(row.votes))


def add_support(db: Connection, side: Side, given: Contribution) -> None:
    name = given.viewer_name or given.viewer_handle or given.viewer
    _ADD(db, side=side, viewer=given.viewer, name=name, votes=given.diamonds, entry=given.id)


def top_supporters(db: Connection, side: Side) -> tuple[Supporter, ...]:
    return tuple(Supporter(name, int(votes)) for name, votes in _TOP(db, side=side))


def forget_supporters(db: Connection) -> None:
    db.execute(supporters.delete())
