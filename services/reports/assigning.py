"""Berikan ke…: correcting who earns the gifts of a search, and undoing that."""

import threading
from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import Connection

from games.refusal import Refused
from runtime.service import Batch
from services.hosts.roster import sole_holders
from services.reports.reasons import checked_reason
from services.show.shows import EditedShow
from storage.hosts.roster import Host
from storage.pay import locks
from storage.reports import decisions, entries
from storage.reports.decisions import Decision
from storage.reports.entries import Match, Search
from storage.wall.history import Entry

MAX_GIFTS = 100_000
GIFTS_A_BATCH = 100  # So that a live's gifts never wait long behind them.

Way = Literal["hosts", "nobody", "tapped", "own"]


class Selection(Struct, frozen=True):
    matches: list[Match]  # Oldest first.
    locked: int  # Gifts that match too, but are left out.

    @property
    def diamonds(self) -> int:
        return sum(match.diamonds for match in self.matches)


class Assignment(Struct, frozen=True):
    decision: str  # From the form, so that one which is sent twice is made once.
    way: Way
    hosts: Sequence[str]
    reason: str
    made_by: str


def select_gifts(db: Connection, search: Search, roster: Sequence[Host]) -> Selection:
    found = entries.all_matching(db, search, {host.id: host.name for host in roster}, MAX_GIFTS + 1)
    if len(found) > MAX_GIFTS:
        raise Refused("too_many_gifts", most=MAX_GIFTS)
    periods = [lock.period for lock in locks.in_force(db)]
    free = [match for match in found if not any(period.start <= match.at < period.end for period in periods)]
    return Selection(free, len(found) - len(free))


def hosts_tapped(matches: Sequence[Match], roster: Sequence[Host]) -> list[str] | None:
    """One for each gift, or None unless every gift was a tap on an account that one host has."""
    holders = sole_holders(roster)
    tapped = [holders[match.recipient].id for match in matches if match.recipient in holders]
    return tapped if len(tapped) == len(matches) else None


def in_turn(matches: Sequence[Match], hosts: Sequence[str], given: int) -> list[Sequence[str]]:
    """Each gift's odd diamonds go to whoever is next, or a thousand Roses would all be the first host's."""
    orders: list[Sequence[str]] = [[*hosts[n:], *hosts[:n]] for n in range(len(hosts))]
    chosen = []
    for match in matches:
        chosen.append(orders[given % len(hosts)])
        given += match.diamonds
    return chosen


class Assigner:
    def __init__(self, show: EditedShow) -> None:
        self._show, self._database = show, show.world.database
        self._one_at_a_time = threading.Lock()

    def assign(self, search: Search, assignment: Assignment, shown: tuple[int, int]) -> Decision:
        """`shown` is the gifts and diamonds that the owner was asked about.

        A decision that a crash or a full disk cut short is finished when it is sent again.
        """
        assignment = replace(assignment, reason=checked_reason(assignment.reason))
        with self._one_at_a_time:
            with self._database.reading() as db:
                made = decisions.find_decision(db, assignment.decision)
                if made and (made.gifts >= shown[0] or made.undone_at is not None):
                    return made
                done = set(decisions.rows_to_undo(db, assignment.decision))
                selection = select_gifts(db, search, list(self._show.roster.view.values()))
            selection = replace(selection, matches=[match for match in selection.matches if match.row not in done])
            given = made.diamonds if made else 0
            if not selection.matches and selection.locked:
                raise Refused("locked")
            if not selection.matches or (len(done) + len(selection.matches), given + selection.diamonds) != shown:
                raise Refused("gifts_changed")
            rows = [match.row for match in selection.matches]
            hosts = dict(zip(rows, self._hosts_of_each(selection.matches, assignment, given), strict=True))
            self._in_batches(rows, partial(self._give, hosts, assignment))
            return self._decision(assignment.decision)

    def undo(self, decision: str, reason: str, made_by: str) -> Decision:
        """Each gift goes where it would be had that decision never been made."""
        with self._one_at_a_time:
            with self._database.reading() as db:
                selection = select_gifts(db, Search(decision=decision), ())
                rows = decisions.rows_to_undo(db, decision)
            if selection.locked:
                raise Refused("locked")
            self._in_batches(rows, partial(self._take_back, decision, reason, made_by))
            return self._decision(decision)

    def _hosts_of_each(
        self, matches: list[Match], assignment: Assignment, given: int
    ) -> Sequence[Sequence[str] | None]:
        match assignment.way:
            case "hosts":
                if not assignment.hosts:
                    raise Refused("no_host_chosen")
                return in_turn(matches, list(dict.fromkeys(assignment.hosts)), given)
            case "tapped":
                tapped = hosts_tapped(matches, self._show.roster.hosts)
                if tapped is None:
                    raise Refused("gifts_changed")
                return [[host] for host in tapped]
            case way:
                return [[] if way == "nobody" else None] * len(matches)

    def _in_batches(self, rows: list[int], correct: Callable[[Batch, list[Entry]], None]) -> None:
        def run(batch: Batch, some: list[int]) -> None:
            found = entries.at_rows(batch.db, some)
            for entry in found:  # A job may refuse only before it has changed anything.
                self._show.corrections.check(batch, entry)
            correct(batch, found)

        for start in range(0, len(rows), GIFTS_A_BATCH):
            self._show.loop.call(partial(run, some=rows[start : start + GIFTS_A_BATCH]))

    def _give(self, hosts: dict[int, Sequence[str] | None], how: Assignment, batch: Batch, found: list[Entry]) -> None:
        for entry in found:
            self._show.corrections.assign(batch, entry, hosts[entry.id], how.reason, how.made_by, how.decision)

    def _take_back(self, decision: str, reason: str, made_by: str, batch: Batch, found: list[Entry]) -> None:
        standing = decisions.not_undone(batch.db, [entry.id for entry in found])
        for entry in found:
            others = [made for made in standing[entry.id] if made.decision != decision]
            hosts = others[-1].hosts if others else None
            self._show.corrections.assign(batch, entry, hosts, reason, made_by, decision, undoes=True)

    def _decision(self, id: str) -> Decision:
        with self._database.reading() as db:
            if made := decisions.find_decision(db, id):
                return made
        raise Refused("gifts_changed")  # Their live was deleted meanwhile.
