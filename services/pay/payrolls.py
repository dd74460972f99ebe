"""A period's payroll: as it was locked, or else as things stand."""

from hashlib import sha256

import msgspec
from msgspec import Struct
from sqlalchemy import Connection

from games.pay.payroll import Payroll, days_from
from games.pay.payslip import Day, Payslip, payslip_of
from services.pay import periods
from services.reports import calendar
from services.reports.calendar import Dates
from storage.hosts.roster import Host, load_hosts
from storage.pay import attendance, locks, terms
from storage.pay.locks import Lock
from storage.reports import earnings
from storage.reports.lives import Period
from storage.reports.totals import NOBODY


class PayPeriod(Struct, frozen=True):
    payroll: Payroll
    lock: Lock | None  # The one that the payroll is from, which may have been unlocked since.
    other_locks: list[Lock]  # Past and present, of any of its days.

    @property
    def dates(self) -> Dates:
        return Dates(self.payroll.first, self.payroll.last)

    @property
    def moments(self) -> Period:
        return Period(self.payroll.edges[0], self.payroll.edges[-1])

    @property
    def locked_parts(self) -> list[Lock]:
        return [lock for lock in self.other_locks if lock.unlocked_at is None]


def pay_period(db: Connection, dates: Dates, lock: Lock | None = None) -> PayPeriod:
    found = locks.overlapping(db, dates.first, dates.last)
    in_force = (one for one in found if one.unlocked_at is None and Dates(one.first, one.last) == dates)
    lock = lock or next(in_force, None)
    payroll = locks.payroll_of(db, lock) if lock else worked_out(db, dates)
    return PayPeriod(payroll, lock, [other for other in found if other != lock])


def worked_out(db: Connection, dates: Dates) -> Payroll:
    """It has a payslip for each host who has a part in the period."""
    days, edges = periods.days_of(dates), periods.edges_in(db, dates)
    earned, played = earnings.by_day_and_host(db, edges), attendance.hosts_by_day(db, edges)
    edits, schemes = terms.day_edits_in(db, dates.first, dates.last), terms.all_schemes(db)
    adjustments = terms.adjustments_in(db, dates.first, dates.last)
    involved = {host for host, _ in edits}.union(*earned, *played, (adjustment.host for adjustment in adjustments))

    def payslip(host: Host) -> Payslip:
        theirs = [
            Day(day, diamonds.get(host.id, 0), host.id in hosts, edits.get((host.id, day)))
            for day, diamonds, hosts in zip(days, earned, played, strict=True)
        ]
        return payslip_of(host.id, host.name, theirs, [one for one in adjustments if one.host == host.id], schemes)

    by_name = sorted(load_hosts(db), key=lambda host: (host.name.casefold(), host.id))
    return Payroll(
        dates.first,
        dates.last,
        calendar.zone_of(db).key,
        terms.day_begins(db),
        edges,
        tuple(payslip(host) for host in by_name if host.id in involved),
        received=sum(sum(day.values()) for day in earned),
        unowned=sum(day.get(NOBODY, 0) for day in earned),
    )


def payslip_in(payroll: Payroll, host: Host) -> Payslip:
    """An empty one for a host who had no part in the period."""
    for payslip in payroll.payslips:
        if payslip.host == host.id:
            return payslip
    days = [Day(day) for day in days_from(payroll.first, len(payroll.edges) - 1)]
    return payslip_of(host.id, host.name, days, (), ())


def fingerprint(payroll: Payroll) -> str:
    """A page sends it back, so that only the figures that the owner saw are locked."""
    return sha256(msgspec.json.encode(payroll)).hexdigest()[:16]
