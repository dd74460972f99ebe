"""Changing what pay is worked out from, and locking it."""

from datetime import date

from sqlalchemy import Connection

from games.pay import schemes
from games.pay.payslip import Adjustment
from games.pay.schemes import STUDIO, Scheme
from games.refusal import Refused
from runtime.service import Batch
from services.pay import payrolls, periods
from services.reports.calendar import Dates
from services.reports.reasons import checked_reason
from services.show.shows import EditedShow
from storage.pay import attendance, locks, terms
from storage.reports.lives import Period


class Pay:
    def __init__(self, show: EditedShow) -> None:
        self._loop, self._roster = show.loop, show.roster

    def save_scheme(self, scheme: Scheme, replacing: date | None = None) -> None:
        """`replacing` is the date of the scheme that was being edited."""
        schemes.check(scheme)

        def save(batch: Batch) -> None:
            if scheme.host != STUDIO:
                self._check_host(scheme.host)
            theirs = {stored.since: stored for stored in terms.all_schemes(batch.db) if stored.host == scheme.host}
            if scheme.since != replacing and theirs.get(scheme.since, scheme) != scheme:
                raise Refused("scheme_exists")
            for since in (replacing or scheme.since, scheme.since):
                terms.delete_scheme(batch.db, scheme.host, since)
            terms.add_scheme(batch.db, scheme)

        self._loop.call(save)

    def delete_scheme(self, host: str, since: date) -> None:
        self._loop.call(lambda batch: terms.delete_scheme(batch.db, host, since))

    def set_day_begins(self, hour: int) -> None:
        if hour not in range(24):
            raise Refused("bad_hour")
        self._loop.call(lambda batch: terms.set_day_begins(batch.db, hour))

    def set_worked(self, host: str, day: date, worked: bool) -> None:
        def edit(batch: Batch) -> None:
            self._check_host(host)
            _check_unlocked(batch.db, Dates(day, day))
            played = host in attendance.hosts_who_played(batch.db, Period(*periods.edges_in(batch.db, Dates(day, day))))
            terms.edit_day(batch.db, host, day, None if worked == played else worked)

        self._loop.call(edit)

    def adjust(self, adjustment: Adjustment) -> None:
        """Its id comes from the form, so one that is sent twice is added once."""
        if not (adjustment.rupiah or adjustment.diamonds):
            raise Refused("nothing_to_adjust")
        checked_reason(adjustment.note)

        def add(batch: Batch) -> None:
            self._check_host(adjustment.host)
            _check_unlocked(batch.db, Dates(adjustment.day, adjustment.day))
            stored = terms.find_adjustment(batch.db, adjustment.id)
            if stored is None:
                terms.add_adjustment(batch.db, adjustment)
            elif stored != adjustment:
                raise Refused("form_used")

        self._loop.call(add)

    def delete_adjustment(self, id: str) -> None:
        def delete(batch: Batch) -> None:
            if adjustment := terms.find_adjustment(batch.db, id):
                _check_unlocked(batch.db, Dates(adjustment.day, adjustment.day))
                terms.delete_adjustment(batch.db, id)

        self._loop.call(delete)

    def lock(self, dates: Dates, fingerprint: str, by: str) -> None:
        def freeze(batch: Batch) -> None:
            period = payrolls.pay_period(batch.db, dates)
            if period.locked_parts:
                raise Refused("locks_overlap")
            if payrolls.fingerprint(period.payroll) != fingerprint:
                raise Refused("stale")
            if period.lock is None:
                locks.add_lock(batch.db, period.payroll, batch.now, by)

        self._loop.call(freeze)

    def unlock(self, number: int, reason: str, by: str) -> None:
        reason = checked_reason(reason)
        self._loop.call(lambda batch: locks.unlock(batch.db, number, batch.now, by, reason))

    def _check_host(self, id: str) -> None:
        if id not in self._roster.working:
            raise Refused("unknown_host")


def _check_unlocked(db: Connection, dates: Dates) -> None:
    if any(lock.unlocked_at is None for lock in locks.overlapping(db, dates.first, dates.last)):
        raise Refused("locked")
