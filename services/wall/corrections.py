"""Corrections to who earns an entry. They change no vote and no result."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from games.refusal import Refused
from games.wall import routing
from games.wall.state import Corrected, Settled
from runtime.service import Batch
from services.hosts.roster import Roster
from services.wall.counter import Counter
from storage.reports import earnings
from storage.wall import corrections
from storage.wall.corrections import Correction
from storage.wall.history import Entry


class Corrections:
    def __init__(self, counter: Counter, roster: Roster) -> None:
        self._counter, self._roster = counter, roster
        self.checks: list[Callable[[Batch, Entry], None]] = []  # Each may refuse a correction to that entry.

    def assign_in_latest_live(self, batch: Batch, number: int, hosts: Sequence[str] | None, reason: str) -> None:
        """A script's step: entries count from 1."""
        live = self._counter.wall.live
        row = corrections.EntryNumbers(batch.db, live.number).row_of(number) if live and 1 <= number < 2**62 else None
        entry = corrections.find_entry(batch.db, live.number, row) if live and row else None
        if entry is None:
            raise Refused("no_such_entry")
        self.assign(batch, entry, hosts, reason, made_by="")

    def assign_untapped(self, batch: Batch, settled: Settled, host: str, reason: str, decision: str) -> None:
        """For a listener of the counter, and so it never refuses. A gift that tapped someone stays theirs."""
        wall = self._counter.wall
        if settled.earner == host or wall.live is None or routing.by_tap(wall, wall.live, settled.gift):
            return
        if entry := corrections.find_entry(batch.db, settled.live, settled.row):
            with suppress(Refused):
                self.assign(batch, entry, [host], reason, "Panggung", decision)

    def assign(
        self,
        batch: Batch,
        entry: Entry,
        hosts: Sequence[str] | None,
        reason: str,
        made_by: str,
        decision: str | None = None,
        *,
        undoes: bool = False,
    ) -> None:
        """`hosts` share it evenly, and none is nobody. With None it goes back to its own earner."""
        if not reason.strip():
            raise Refused("no_reason")
        if any(host not in self._roster.working for host in hosts or ()):
            raise Refused("unknown_host")
        self.check(batch, entry)
        before = entry.earnings_with(corrections.hosts_assigned(batch.db, entry.id))
        corrections.add_correction(
            batch.db, Correction(entry.live, entry.id, batch.now, hosts, reason, made_by, decision, undoes)
        )
        corrected = Corrected(entry.live, entry.id, before, entry.earnings_with(hosts))
        earnings.correct(batch.db, corrected)
        self._counter.note_correction(batch, corrected)

    def check(self, batch: Batch, entry: Entry) -> None:
        for check in self.checks:
            check(batch, entry)
