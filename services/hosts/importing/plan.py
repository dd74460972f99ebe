"""What importing a list would do to the roster. No host is renamed, relinked or deleted."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from games.refusal import Refused
from services.hosts.importing.cells import ListedHost, listed_host
from services.hosts.importing.listing import Line
from services.hosts.roster import MAX_HOSTS, name_key
from storage.hosts.roster import Host
from storage.live.gifts import ListedGift


class Verdict(Struct, frozen=True):
    line: Line
    action: Literal["add", "update", "keep", "repeat"] | None = None  # None if it is unticked, or has a problem.
    host: Host | None = None  # As they would be. A new one has no id yet.
    problem: Refused | None = None


def plan(
    lines: Sequence[Line], hosts: Sequence[Host], gifts: Mapping[int, ListedGift], parse_handle: Callable[[str], str]
) -> list[Verdict]:
    """A verdict for each line, which may contradict an earlier line or the roster."""
    by_name = {name_key(host.name): host for host in hosts}
    by_handle = {host.handle: host for host in hosts if host.handle}
    earlier = _EarlierLines()
    room = MAX_HOSTS - len(hosts)
    verdicts = []
    for line in lines:
        verdict = Verdict(line)
        try:
            if line.ticked:
                host = _host_after(listed_host(line, gifts, parse_handle), by_name, by_handle)
                if earlier.repeated_by(host, line.row):
                    verdict = Verdict(line, "repeat")
                elif host.id:
                    verdict = Verdict(line, "keep" if host == by_name[name_key(host.name)] else "update", host)
                elif (room := room - 1) >= 0:
                    verdict = Verdict(line, "add", host)
                else:
                    raise Refused("too_many_hosts", most=MAX_HOSTS)
        except Refused as problem:
            verdict = Verdict(line, problem=problem)
        verdicts.append(verdict)
    return verdicts


class _EarlierLines:
    def __init__(self) -> None:
        self._by_name: dict[str, tuple[Host, int]] = {}
        self._by_handle: dict[str | None, tuple[Host, int]] = {}

    def repeated_by(self, host: Host, row: int) -> bool:
        """Refuses a line that says something else of the same host."""
        key = name_key(host.name)
        found = self._by_name.get(key) or (self._by_handle.get(host.handle) if host.handle else None)
        if found is None:
            self._by_name[key] = self._by_handle[host.handle] = host, row
            return False
        twin, other = found
        if twin.handle != host.handle:
            raise Refused("name_twice", value=host.name, other=other)
        if name_key(twin.name) != key:
            raise Refused("handle_twice", value=host.handle, other=other)
        if replace(twin, name=host.name) != host:
            raise Refused("details_differ", value=host.name, other=other)
        return True


def _host_after(listed: ListedHost, by_name: dict[str, Host], by_handle: dict[str, Host]) -> Host:
    holder = by_handle.get(listed.handle or "")
    name = listed.name or (holder.name if holder else listed.handle or "")
    if holder and name_key(holder.name) != name_key(name):
        raise Refused("handle_taken", handle=listed.handle, name=holder.name)
    host = by_name.get(name_key(name)) or Host("", name)
    if host.handle and listed.handle not in (None, host.handle):
        raise Refused("other_handle", name=host.name, handle=host.handle, value=listed.handle)
    return replace(
        host,
        handle=listed.handle or host.handle,
        team=listed.team if listed.team and name_key(listed.team) != name_key(host.team) else host.team,
        sticker=host.sticker if listed.sticker is None else listed.sticker,
        away=host.away if listed.here is None else not listed.here,
    )
