"""Periods of pay, which are ranges of work days."""

from datetime import date, timedelta

from sqlalchemy import Connection

from games.pay.payroll import days_from, edges_of
from games.refusal import Refused
from services.reports import calendar
from services.reports.calendar import DAY, Dates
from storage.pay import locks, terms
from storage.reports import lives

MAX_DAYS = 366


def days_of(dates: Dates) -> list[date]:
    count = (dates.last - dates.first).days + 1
    if count > MAX_DAYS:
        raise Refused("period_too_long", most=MAX_DAYS)
    return days_from(dates.first, count)


def edges_in(db: Connection, dates: Dates) -> tuple[int, ...]:
    """When each day begins, and when the last one ends."""
    locked = {
        day: edge
        for lock in locks.in_force(db)
        for day, edge in zip(days_from(lock.first, len(lock.edges)), lock.edges, strict=True)
    }
    return edges_of([*days_of(dates), dates.last + DAY], calendar.zone_of(db), terms.day_begins(db), locked)


def work_day_of(db: Connection, moment: int) -> date:
    return (calendar.local(moment, calendar.zone_of(db)) - timedelta(hours=terms.day_begins(db))).date()


def latest_month(db: Connection, now: int) -> Dates:
    """That of the latest live, so that payday opens on the month to be paid."""
    moments = lives.first_and_last_moment(db, now)
    return calendar.month_of(work_day_of(db, moments[1] if moments else now))


def neighbours(dates: Dates) -> tuple[Dates, Dates]:
    """The periods before and after. One from the 26th to the 25th moves by a month, and a week by a week."""
    following = dates.last + DAY
    if dates.first.day <= 28 and following == _a_month_on(dates.first):
        before = (dates.first.replace(day=1) - DAY).replace(day=dates.first.day)
        return Dates(before, dates.first - DAY), Dates(following, _a_month_on(following) - DAY)
    length = following - dates.first
    return Dates(dates.first - length, dates.first - DAY), Dates(following, dates.last + length)


def _a_month_on(day: date) -> date:
    return (calendar.month_of(day).last + DAY).replace(day=day.day)
