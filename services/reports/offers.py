"""Unowned gifts that were taps on an account which a host has since been linked to."""

from collections.abc import Sequence

from sqlalchemy import Connection

from storage.documents import Document
from storage.hosts.roster import Host
from storage.pay import locks
from storage.reports import earnings
from storage.reports.earnings import Unowned

_DECLINED = Document("offers_declined", dict[str, int])  # By account, up to which row of the ledger.


def sole_holders(roster: Sequence[Host]) -> dict[str, Host]:
    """By account. One that several hosts share is nobody's."""
    holders: dict[str, list[Host]] = {}
    for host in roster:
        if host.account and not host.deleted:
            holders.setdefault(host.account, []).append(host)
    return {account: hosts[0] for account, hosts in holders.items() if len(hosts) == 1}


def open_offers(db: Connection, roster: Sequence[Host]) -> list[tuple[Host, Unowned]]:
    holders, declined = sole_holders(roster), _DECLINED.read(db) or {}
    found = earnings.unowned_on(db, list(holders), [lock.period for lock in locks.in_force(db)])
    return [(holders[taps.account], taps) for taps in found if taps.entry > declined.get(taps.account, 0)]


def decline(db: Connection, account: str, up_to: int) -> None:
    _DECLINED.write(db, (_DECLINED.read(db) or {}) | {account: up_to})
