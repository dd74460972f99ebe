"""What importing a list would do to the roster. It only adds: no host is renamed, relinked or deleted."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from games.refusal import Refused
from services.hosts.importing.listing import Entry
from services.hosts.roster import MAX_HOSTS
from storage.hosts.roster import Host


class Step(Struct, frozen=True):
    row: int
    name: str
    handle: str | None
    action: Literal["add", "give_handle", "keep"]
    host: Host | None = None


def plan(entries: Sequence[Entry], hosts: Sequence[Host]) -> tuple[list[Step], list[Refused]]:
    """The steps, and the rows that contradict another row or the roster."""
    by_name = {host.name.casefold(): host for host in hosts}
    by_handle = {host.handle: host for host in hosts if host.handle}
    names: dict[str, Step] = {}
    handles: dict[str | None, Step] = {}
    problems = []
    for entry in entries:
        try:
            step = _step(entry, by_name, by_handle)
            twin = names.get(step.name.casefold()) or (handles.get(step.handle) if step.handle else None)
            if twin is None:
                names[step.name.casefold()] = handles[step.handle] = step
            elif twin.handle != step.handle:
                raise Refused("name_twice", value=step.name, other=twin.row)
            elif twin.name.casefold() != step.name.casefold():
                raise Refused("handle_twice", value=step.handle, other=twin.row)
        except Refused as problem:
            problems.append(Refused(problem.code, row=entry.row, **problem.details))
    steps = list(names.values())
    if len(hosts) + sum(step.action == "add" for step in steps) > MAX_HOSTS:
        raise Refused("too_many_hosts", most=MAX_HOSTS)
    return steps, problems


def _step(entry: Entry, by_name: dict[str, Host], by_handle: dict[str, Host]) -> Step:
    holder = by_handle.get(entry.handle or "")
    name = entry.name or (holder.name if holder else entry.handle or "")
    host = by_name.get(name.casefold())
    if holder and holder.name.casefold() != name.casefold():
        raise Refused("handle_taken", handle=entry.handle, name=holder.name)
    if host is None:
        return Step(entry.row, name, entry.handle, "add")
    if holder or entry.handle is None:
        return Step(entry.row, host.name, entry.handle or host.handle, "keep", host)
    if host.handle:
        raise Refused("other_handle", name=host.name, handle=host.handle, value=entry.handle)
    return Step(entry.row, host.name, entry.handle, "give_handle", host)
