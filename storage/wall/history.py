"""What is written once and kept: the ledger, saved rounds, lives, their outages and the journal."""

import unicodedata
from collections.abc import Mapping

import msgspec
import regex
from msgspec import Struct
from sqlalchemy import Connection, bindparam, select
from sqlalchemy.dialects.sqlite import insert

from games.wall.state import LiveChanged, Outside, RoundSaved, Route, Settled
from storage.documents import to_json
from storage.live.tables import lives, outages
from storage.prepared import Prepared
from storage.wall.tables import journal, ledger, rounds


class Entry(Struct, frozen=True):
    """A row of the ledger."""

    id: int
    live: int
    round: int | None
    at: int
    viewer: str
    viewer_name: str
    viewer_handle: str
    gift: int
    gift_name: str
    count: int
    diamonds: int
    recipient: str | None
    recipient_name: str
    slot: str | None
    host: str | None
    host_name: str | None
    route: Route
    outside: Outside | None


ENTRY_COLUMNS = ledger.c[Entry.__struct_fields__]
_ACCENTS = regex.compile(r"\p{Inherited}")
_ADD_ENTRY = Prepared(ledger.insert())
_ADD_STEP = Prepared(journal.insert())
_LATEST = Prepared(
    select(*ENTRY_COLUMNS)
    .where(ledger.c.live == bindparam("live"))
    .order_by(ledger.c.id.desc())
    .suffix_with("LIMIT :most")
)


def plain(name: str) -> str:
    """As someone would type it to search: without case, accents or ornamental letters."""
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", name).casefold())


def add_entry(db: Connection, settled: Settled, host_name: str | None) -> int | None:
    gift, slot = settled.gift, settled.slot
    names = f"{gift.labels.viewer} {gift.labels.gift} {gift.labels.recipient} {host_name or ''}"
    return _ADD_ENTRY(
        db,
        id=None,
        live=settled.live,
        round=settled.round,
        at=settled.at,
        viewer=gift.viewer,
        viewer_name=gift.labels.viewer,
        viewer_handle=gift.labels.handle,
        gift=gift.gift,
        gift_name=gift.labels.gift,
        count=settled.count,
        diamonds=settled.diamonds,
        recipient=gift.to,
        recipient_name=gift.labels.recipient,
        slot=slot.id if slot else None,
        host=slot.host if slot else None,
        host_name=host_name,
        route=settled.route,
        outside=settled.outside,
        plain_names=None if names.isascii() else plain(names),
    ).lastrowid


def latest_entries(db: Connection, live: int, most: int) -> tuple[Entry, ...]:
    return tuple(Entry(*row) for row in _LATEST(db, live=live, most=most))


def add_step(db: Connection, live: int | None, at: int, do: str, keys: Mapping[str, object]) -> None:
    _ADD_STEP(db, id=None, live=live, step=to_json({"at": at / 1000, "do": do, **keys}))


def add_round(db: Connection, saved: RoundSaved, names: Mapping[str, str]) -> None:
    as_json = {"card": to_json(saved.card), "names": to_json(names), "votes": to_json(saved.votes)}
    db.execute(rounds.insert(), msgspec.structs.asdict(saved) | as_json)


def save_live(db: Connection, change: LiveChanged) -> None:
    ended_at = db.scalar(select(lives.c.ended_at).where(lives.c.number == change.number))
    if change.on and ended_at is not None and ended_at < change.at:  # It begins again, and was unheard in between.
        db.execute(outages.insert().values(live=change.number, began_at=ended_at, ended_at=change.at, cause="ended"))
    changed = {"owner": change.owner, "ended_at": None if change.on else change.at}
    new = insert(lives).values(number=change.number, room=change.room, began_at=change.at, **changed)
    db.execute(new.on_conflict_do_update(index_elements=[lives.c.number], set_=changed))


def name_live(db: Connection, live: int, handle: str) -> None:
    db.execute(lives.update().where(lives.c.number == live).values(handle=handle))


def begin_outage(db: Connection, live: int, at: int, cause: str) -> None:
    """Does nothing if one is under way."""
    if db.scalar(select(outages.c.id).where(outages.c.live == live, outages.c.ended_at.is_(None))) is None:
        db.execute(outages.insert().values(live=live, began_at=at, cause=cause))


def end_outage(db: Connection, live: int, at: int) -> None:
    db.execute(outages.update().where(outages.c.live == live, outages.c.ended_at.is_(None)).values(ended_at=at))
