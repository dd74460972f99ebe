"""What each viewer has given in the round on air, by side and by slot."""

from collections.abc import Collection, Mapping

from msgspec import Struct
from sqlalchemy import Connection, Table, bindparam, case, func, literal_column, select
from sqlalchemy.dialects.sqlite import insert

from games.wall.card import Side
from games.wall.scoreboard import Supporter
from storage.prepared import Prepared
from storage.wall.tables import slot_supporters, supporters

TOP_KEPT = 12  # More than are shown, since some may be hidden.


class NamedSupporter(Struct, frozen=True):
    viewer: str
    name: str
    votes: int


def _adding_to(table: Table) -> Prepared:
    new = insert(table)
    changed = {"name": new.excluded.name, "entry": new.excluded.entry, "votes": table.c.votes + new.excluded.votes}
    return Prepared(new.on_conflict_do_update(index_elements=table.primary_key.columns, set_=changed))


_ADD_TO_SIDE, _ADD_TO_SLOT = _adding_to(supporters), _adding_to(slot_supporters)
_TOP = Prepared(
    select(supporters.c.viewer, supporters.c.name, supporters.c.votes)
    .where(supporters.c.side == bindparam("side"))
    .order_by(supporters.c.votes.desc(), supporters.c.entry)
    .limit(literal_column(str(TOP_KEPT)))
    .offset(literal_column("0"))
)


def add_support(db: Connection, slot: str, side: Side, viewer: str, given: Supporter, entry: int) -> None:
    _ADD_TO_SIDE(db, side=side, viewer=viewer, name=given.name, votes=given.votes, entry=entry)
    _ADD_TO_SLOT(db, slot=slot, viewer=viewer, name=given.name, votes=given.votes, entry=entry)


def regroup(db: Connection, sides: Mapping[str, Side]) -> None:
    """Sum the sides anew, from these slots alone."""
    by_slot = slot_supporters.c
    db.execute(supporters.delete())
    side = case(sides, value=by_slot.slot)
    # Beside one max(), SQLite takes the name from that row.
    sums = select(side, by_slot.viewer, by_slot.name, func.total(by_slot.votes), func.max(by_slot.entry))
    sums = sums.where(by_slot.slot.in_(sides)).group_by(side, by_slot.viewer)
    db.execute(supporters.insert().from_select(supporters.c.keys(), sums))


def forget_slots(db: Connection, slots: Collection[str]) -> None:
    db.execute(slot_supporters.delete().where(slot_supporters.c.slot.in_(slots)))


def top_supporters(db: Connection, side: Side) -> tuple[NamedSupporter, ...]:
    return tuple(NamedSupporter(viewer, name, int(votes)) for viewer, name, votes in _TOP(db, side=side))


def forget_supporters(db: Connection) -> None:
    db.execute(supporters.delete())
    db.execute(slot_supporters.delete())
