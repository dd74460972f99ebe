"""Who may play: names, passwords, and the owner's mutes and bans."""

import secrets
import threading
from collections.abc import Iterable
from contextlib import suppress

from msgspec.structs import replace
from sqlalchemy import Connection
from werkzeug.security import check_password_hash, generate_password_hash

from games import names
from games.refusal import Refused
from games.siege import movement, towns
from games.siege.grid import SIZE, Cell
from games.siege.state import PerangState, key_of
from runtime.loop import Loop
from runtime.service import Batch, Service
from services.siege.game import PerangGame
from storage.siege import accounts as store
from storage.siege.accounts import Account

MAX_ACCOUNTS = 2000
MIN_PASSWORD = 8
MAX_PASSWORD = 128
ENDED_LOGINS_KEPT = 20
_EASY_TO_READ = "abcdefghjkmnpqrstuvwxyz23456789"

# scrypt takes 32 MB for each hash in progress. It runs on the caller's thread, never the loop's.
_hashing = threading.Lock()


class Accounts(Service):
    def __init__(self, loop: Loop, game: PerangGame) -> None:
        self._loop, self._game = loop, game
        self.all: dict[str, Account] = {}  # replaced, never changed
        loop.add(self)

    def register(self, typed_name: str, password: str) -> Account:
        name = names.clean_name(typed_name)
        if " " in name or name.startswith("/"):
            raise Refused("name_one_word")
        account = Account(key_of(name), name, names.look_alike_key(name), _hash(password), _new_stamp())
        return self._loop.call(lambda batch: self._open(batch, account))

    def log_in(self, name: str, password: str) -> Account:
        account = self.all.get(account_key(name))
        with _hashing:  # Names are on the map for all to see, so there is no need to hide which exist.
            if account is None or not check_password_hash(account.password_hash, password[: MAX_PASSWORD + 1]):
                raise Refused("wrong_password")
        if account.banned:
            raise Refused("banned")
        return account

    def logged_in(self, key: str, stamp: str, login: str = "") -> Account | None:
        account = self.all.get(key)
        valid = account and account.stamp == stamp and not account.banned and login not in account.ended_logins
        return account if valid else None

    def log_out(self, key: str, stamp: str, login: str = "") -> None:
        """Ends one browser's login, in all its tabs."""
        if account := self.logged_in(key, stamp, login):
            self._amend(key, ended_logins=(*account.ended_logins, login)[-ENDED_LOGINS_KEPT:])

    def change_password(self, key: str, old: str, new: str) -> Account:
        self.log_in(key, old)
        return self._amend(key, password_hash=_hash(new), stamp=_new_stamp())

    def reset_password(self, key: str) -> str:
        password = "".join(secrets.choice(_EASY_TO_READ) for _ in range(10))
        self._amend(key, password_hash=_hash(password), stamp=_new_stamp())
        return password

    def mute(self, key: str, muted: bool) -> None:
        self._amend(key, muted=muted)

    def ban(self, key: str, banned: bool) -> None:
        self._amend(key, banned=banned)

    def load(self, db: Connection) -> None:
        self._accounts = store.read_all(db)
        self._changed = {*self._accounts, *self.all}  # A restore may take accounts away.

    def publish(self, now: int) -> Iterable[str]:
        if not self._changed:
            return ()
        changed, self._changed, self.all = self._changed, set(), dict(self._accounts)
        return map(self._game.topic_of, changed)

    def _open(self, batch: Batch, account: Account) -> Account:
        if len(self._accounts) >= MAX_ACCOUNTS:
            raise Refused("world_full", most=MAX_ACCOUNTS)
        for other in self._accounts.values():
            alike = other.look_alike == account.look_alike and names.look_alike(other.name, account.name)
            if other.key == account.key or alike:
                raise Refused("name_taken", name=other.name, cause="account")
        state = self._game.state_at(batch.now)
        movement.enrol(state, account.name, _starting_cell(state))
        return self._write(batch, account)

    def _amend(self, key: str, **changes: object) -> Account:
        def amend(batch: Batch) -> Account:
            if key not in self._accounts:
                raise Refused("unknown_player", name=key)
            return self._write(batch, replace(self._accounts[key], **changes))

        return self._loop.call(amend)

    def _write(self, batch: Batch, account: Account) -> Account:
        store.write(batch.db, account)
        self._accounts[account.key] = account
        self._changed.add(account.key)
        return account


def account_key(typed_name: str) -> str:
    return key_of(names.clean_text(typed_name[:200]))


def _hash(password: str) -> str:
    if not MIN_PASSWORD <= len(password) <= MAX_PASSWORD:
        raise Refused("password_length", least=MIN_PASSWORD, most=MAX_PASSWORD)
    with _hashing:
        return generate_password_hash(password)


def _new_stamp() -> str:
    return secrets.token_urlsafe(12)


def _starting_cell(state: PerangState) -> Cell:
    """Away from the coast and, if the map still allows it, where a town could be founded at once."""
    for _ in range(100):
        cell = 8 + secrets.randbelow(SIZE - 16), 8 + secrets.randbelow(SIZE - 16)
        with suppress(Refused):
            towns.require_room(state, cell, None)
            break
    return cell
