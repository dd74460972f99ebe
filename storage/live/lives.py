"""Lives and their outages."""

from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, func, select
from sqlalchemy.dialects.sqlite import insert

from storage.documents import Document
from storage.live.tables import lives, outages


class LatestLive(Struct, frozen=True):
    number: int
    room: str | None  # None once it has been deleted from the reports. Its number is never used again.
    owner: str | None = None
    on: bool = True
    earlier_end: int | None = None  # Of the latest earlier live in the same room.


LATEST = Document("live", LatestLive)
SEEN_ON = Document("live_seen_on", int)  # When the latest live was last known to be on.
UNHEARD_END = 60_000  # A live that is found over this long after it was last seen is reported as ending back then.


def last_end_in(db: Connection, room: str) -> int | None:
    end: int | None = db.scalar(select(func.max(lives.c.ended_at)).where(lives.c.room == room))
    return end


def latest_end(db: Connection) -> int | None:
    end: int | None = db.scalar(select(func.max(lives.c.ended_at)))
    return end


def save_live(db: Connection, live: LatestLive, at: int, last_on_at: int | None = None) -> None:
    ended_at = db.scalar(select(lives.c.ended_at).where(lives.c.number == live.number))
    if live.on and ended_at is not None and ended_at < at:  # It begins again, and was unheard in between.
        db.execute(outages.insert().values(live=live.number, began_at=ended_at, ended_at=at, cause="ended"))
    changed = {"owner": live.owner, "ended_at": None if live.on else at, "last_on_at": last_on_at}
    new = insert(lives).values(number=live.number, room=live.room, began_at=at, **changed)
    db.execute(new.on_conflict_do_update(index_elements=[lives.c.number], set_=changed))
    LATEST.write(db, live)


def name_live(db: Connection, live: int, handle: str) -> None:
    db.execute(lives.update().where(lives.c.number == live).values(handle=handle))


def open_outage(db: Connection, live: int) -> tuple[int, str] | None:
    """When it began, and why."""
    row = db.execute(select(*outages.c["began_at", "cause"]).where(_is_open(live))).first()
    return (row.began_at, row.cause) if row else None


def begin_outage(db: Connection, live: int, at: int, cause: str) -> None:
    """Does nothing if one is under way. It begins no sooner than its live, or the end of the one before."""
    if open_outage(db, live) is None:
        began = db.scalar(select(lives.c.began_at).where(lives.c.number == live)) or 0
        last_ended = db.scalar(select(func.max(outages.c.ended_at)).where(outages.c.live == live)) or 0
        db.execute(outages.insert().values(live=live, began_at=max(at, began, last_ended), cause=cause))


def change_cause(db: Connection, live: int, cause: str) -> None:
    db.execute(outages.update().where(_is_open(live)).values(cause=cause))


def end_outage(db: Connection, live: int, at: int) -> None:
    db.execute(outages.update().where(_is_open(live)).values(ended_at=at))


def _is_open(live: int) -> ColumnElement[bool]:
    return (outages.c.live == live) & outages.c.ended_at.is_(None)
