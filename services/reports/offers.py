"""Unowned gifts that were taps on an account which a host has since been linked to."""

from collections.abc import Sequence

from sqlalchemy import Connection

from services.hosts.roster import sole_holders
from storage.documents import Document
from storage.hosts.roster import Host
from storage.pay import locks
from storage.reports import earnings
from storage.reports.earnings import Unowned

_DECLINED = Document("offers_declined", dict[str, int])  # By account, up to which row of the ledger.


def open_offers(db: Connection, roster: Sequence[Host]) -> list[tuple[Host, Unowned]]:
    holders, declined = sole_holders(roster), _DECLINED.read(db) or {}
    found = earnings.unowned_on(db, list(holders), [lock.period for lock in locks.in_force(db)])
    return [(holders[taps.account], taps) for taps in found if taps.entry > declined.get(taps.account, 0)]


def decline(db: Connection, account: str, up_to: int) -> None:
    _DECLINED.write(db, (_DECLINED.read(db) or {}) | {account: up_to})
