"""What is written once and kept: the ledger, saved rounds and the journal."""

import unicodedata
from collections.abc import Mapping, Sequence

import msgspec
import regex
from msgspec import Struct
from sqlalchemy import Connection, bindparam, select

from games.wall.earnings import shares
from games.wall.state import Outside, RoundSaved, Route, Settled
from storage.documents import to_json
from storage.prepared import Prepared
from storage.wall.tables import corrections, journal, ledger, rounds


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
    earner: str | None
    sent: int | None
    flags: str | None
    assigned: str | None  # JSON: the hosts of the correction that stands, if one does.

    @property
    def earnings(self) -> dict[str, int]:
        return self.earnings_with(None if self.assigned is None else msgspec.json.decode(self.assigned))

    def earnings_with(self, assigned: Sequence[str] | None) -> dict[str, int]:
        own = [self.earner] if self.earner else []
        return shares(self.diamonds, own if assigned is None else assigned)


_corrections = corrections.alias("standing")
ASSIGNED = (
    select(_corrections.c.hosts)
    .where(_corrections.c.row == ledger.c.id)
    .order_by(_corrections.c.id.desc())
    .suffix_with("LIMIT 1")
    .correlate(ledger)
    .scalar_subquery()
)
ENTRY_COLUMNS = [ASSIGNED if name == "assigned" else ledger.c[name] for name in Entry.__struct_fields__]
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
        earner=settled.earner,
        sent=settled.sent,
        flags=" ".join(settled.flags) or None,
        plain_names=None if names.isascii() else plain(names),
    ).lastrowid


def latest_entries(db: Connection, live: int, most: int) -> tuple[Entry, ...]:
    return tuple(Entry(*row) for row in _LATEST(db, live=live, most=most))


def add_step(db: Connection, live: int | None, at: int, do: str, keys: Mapping[str, object]) -> None:
    _ADD_STEP(db, id=None, live=live, step=to_json({"at": at / 1000, "do": do, **keys}))


def add_round(db: Connection, saved: RoundSaved, names: Mapping[str, str]) -> None:
    as_json = {"card": to_json(saved.card), "names": to_json(names), "votes": to_json(saved.votes)}
    as_json["marks"] = to_json(saved.marks)
    unallocated = min(saved.unallocated, 2**63 - 1)  # Gifts stored before their worth had a limit can pass SQLite's.
    db.execute(rounds.insert(), msgspec.structs.asdict(saved) | as_json | {"unallocated": unallocated})
