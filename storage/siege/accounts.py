import msgspec
from msgspec import Struct
from sqlalchemy import Connection, bindparam, select

from storage.documents import to_json
from storage.prepared import Prepared, prepared_upsert
from storage.siege.tables import accounts

_GET = Prepared(select(accounts.c.json).where(accounts.c.key == bindparam("key")))
_PUT = prepared_upsert(accounts)


class Account(Struct, frozen=True):
    key: str
    name: str
    look_alike: str
    password_hash: str
    stamp: str  # A login holds this too, so changing it logs every device out.
    muted: bool = False
    banned: bool = False
    ended_logins: tuple[str, ...] = ()  # An open socket still holds the cookie of before Log out.


def read_all(db: Connection) -> dict[str, Account]:
    found = (msgspec.json.decode(json, type=Account) for json in db.scalars(select(accounts.c.json)))
    return {account.key: account for account in found}


def is_muted(db: Connection, key: str) -> bool:
    row = _GET(db, key=key).fetchone()
    return row is not None and msgspec.json.decode(row[0], type=Account).muted


def write(db: Connection, account: Account) -> None:
    _PUT(db, key=account.key, json=to_json(account))
