"""The hosts."""

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, select

from storage.hosts.tables import hosts
from storage.prepared import upsert_by_id


class Host(Struct, frozen=True):
    id: str  # Their first name in the roster. It never changes, so it is what cards, the API and the ledger use.
    name: str
    handle: str | None = None
    account: str | None = None
    avatar: str | None = None  # A stored picture.
    deleted: bool = False
    sticker: int | None = None  # The gift that they bring to a slot.
    team: str = ""  # Or shift.
    away: bool = False  # Not here tonight.
    avatar_account: str | None = None  # Whose TikTok photo the avatar is. None for an upload.


def load_hosts(db: Connection) -> list[Host]:
    rows = db.execute(select(hosts).order_by(hosts.c.position))
    return [msgspec.convert(row, Host, from_attributes=True) for row in rows]


def save_host(db: Connection, host: Host) -> None:
    upsert_by_id(db, hosts, msgspec.structs.asdict(host))
