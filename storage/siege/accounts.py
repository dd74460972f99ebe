import msgspec
from msgspec import Struct
from sqlalchemy import Connection, select

from storage.documents import to_json
from storage.prepared import prepared_upsert
from storage.siege.tables import accounts

_PUT = prepared_upsert(accounts)


class Account(Struct, frozen=True):
    key: str
    name: str
    look_alike: str
    password_hash: str
    stamp: str  # A login holds this too, so changing it logs every device out.
    muted: bool = False
    banned: bool = False


def read_all(db: Connection) -> dict[str, Account]:
    found = (msgspec.json.decode(json, type=Account) for json in db.scalars(select(accounts.c.json)))
    return {account.key: account for account in found}


def write(db: Connection, account: Account) -> None:
    _PUT(db, key=account.key, json=to_json(account))
