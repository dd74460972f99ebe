"""Daftar Host: the people whom slots can name."""

import unicodedata
from collections.abc import Collection, Iterable
from itertools import count

from msgspec.structs import replace
from sqlalchemy import Connection

from games.refusal import Refused
from runtime.published import PublishedDict
from runtime.service import Batch
from storage.hosts.roster import Host, load_hosts, save_host

MAX_HOSTS = 500
MAX_HOSTS_BY_API = 20_000
MAX_HOST_NAME = 40
MAX_TEAM_NAME = 24
NO_AVATAR = ""  # Removed by the owner. With None, one is taken from TikTok when the host appears.


class Roster(PublishedDict[str, Host]):
    """Deleted hosts stay, marked, so that their id never comes to mean someone else."""

    topic = "roster"

    def __init__(self) -> None:
        super().__init__()
        self._holders: dict[str, Host] = {}
        self._holders_version = -1

    def load(self, db: Connection) -> None:
        self._fill({host.id: host for host in load_hosts(db)})

    @property
    def hosts(self) -> list[Host]:
        return [host for host in self.view.values() if not host.deleted]

    @property
    def present(self) -> list[Host]:
        """As `hosts`, for the loop."""
        return [host for host in self.working.values() if not host.deleted]

    def named(self, name: str) -> Host:
        """The host who goes by this name now, else a deleted one who did, in any case, else a new, unstored one."""
        if namesakes := [host for host in self.working.values() if host.name == name]:
            return min(namesakes, key=lambda host: host.deleted)
        key = name_key(name)
        if earlier := next((h for h in self.working.values() if h.deleted and name_key(h.name) == key), None):
            return earlier
        ids = (name if n == 1 else f"{name} ({n})" for n in count(1))
        return Host(next(id for id in ids if id not in self.working), name)

    def linked(self, name: str, account: str | None) -> Host:
        """The host whom a script or the API means by this id or name, with this account. Nothing is stored."""
        return replace(self.working.get(name) or self.named(name), account=account, deleted=False)

    def sole_holder(self, account: str | None) -> str | None:
        """For the loop: the id of the one host who has this account."""
        if account is None:
            return None
        if self._holders_version != self.version:
            self._holders_version, self._holders = self.version, sole_holders(self.working.values())
        return host.id if (host := self._holders.get(account)) else None

    def check_room_for_api(self, names: Collection[str]) -> None:
        """A card of hosts who are here already is never refused."""
        hosts = self.hosts
        if len(hosts) + len(names) > MAX_HOSTS_BY_API:
            new = set(names) - {host.id for host in hosts} - {host.name for host in hosts}
            if new and len(hosts) + len(new) > MAX_HOSTS_BY_API:
                raise Refused("too_many_hosts", most=MAX_HOSTS_BY_API)

    def store(self, batch: Batch, host: Host) -> None:
        """Other parts use `Counter.store_host`, which also tells the card on air."""
        if self.working.get(host.id) != host:
            save_host(batch.db, host)
            self._put(host.id, host)


def name_key(name: str) -> str:
    """Equal for two ways of typing one name."""
    return unicodedata.normalize("NFKC", name).casefold()


def teams_of(hosts: Iterable[Host]) -> dict[str, list[Host]]:
    teams: dict[str, list[Host]] = {}
    for host in hosts:
        if host.team:
            teams.setdefault(host.team, []).append(host)
    return teams


def unless_deleted(host: Host | None) -> Host:
    if host is None or host.deleted:
        raise Refused("no_such_host")
    return host


def sole_holders(hosts: Iterable[Host]) -> dict[str, Host]:
    """By account. One that several hosts share is nobody's."""
    return {account: group[0] for account, group in _by_account(hosts).items() if len(group) == 1}


def sharing_an_account(hosts: Iterable[Host]) -> list[list[Host]]:
    """Only the API can bring this about."""
    return [group for group in _by_account(hosts).values() if len(group) > 1]


def _by_account(hosts: Iterable[Host]) -> dict[str, list[Host]]:
    holders: dict[str, list[Host]] = {}
    for host in hosts:
        if host.account and not host.deleted:
            holders.setdefault(host.account, []).append(host)
    return holders
