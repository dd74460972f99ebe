"""Diamonds over time, in at most a chart's worth of steps."""

from bisect import bisect_right
from collections.abc import Callable
from datetime import date
from typing import Literal
from zoneinfo import ZoneInfo

from msgspec import Struct
from sqlalchemy import Connection

from services.reports.calendar import DAY, Dates, local, midnight, month_of
from storage.reports import sums
from storage.reports.sums import Split

Unit = Literal["second", "minute", "hour", "day", "month", "year"]

MOST_STEPS = 62
_MINUTE, _HOUR, _DAY = 60_000, 3_600_000, 86_400_000
_STEPS = (
    *(seconds * 1000 for seconds in (5, 10, 15, 30)),
    *(minutes * _MINUTE for minutes in (1, 2, 3, 5, 10, 15, 30)),
    *(hours * _HOUR for hours in (1, 2, 3, 6, 12)),
)


class Series(Struct, frozen=True):
    unit: Unit
    units_a_step: int
    edges: list[int]  # One more than there are splits.
    splits: list[Split]


def of_live(db: Connection, zone: ZoneInfo, live: int, round: int | None, start: int, end: int) -> Series:
    length = end - start
    step = next((step for step in _STEPS if length < step * MOST_STEPS), (length // (MOST_STEPS * _DAY) + 1) * _DAY)
    origin = start - (start - midnight(local(start, zone).date(), zone)) % step
    found = sums.splits_by_step(db, live, round, origin, step)
    count = max((end - 1 - origin) // step, *found, 0) + 1
    units: list[tuple[Unit, int]] = [("day", _DAY), ("hour", _HOUR), ("minute", _MINUTE), ("second", 1000)]
    unit, size = next((unit, size) for unit, size in units if size <= step)
    edges = [origin + index * step for index in range(count + 1)]
    return Series(unit, step // size, edges, [found.get(index, Split()) for index in range(count)])


def of_dates(db: Connection, zone: ZoneInfo, dates: Dates) -> Series:
    days = (dates.last - dates.first).days
    unit: Unit = "day" if days < MOST_STEPS else "month" if days < MOST_STEPS * 30 else "year"
    units_a_step = days // (MOST_STEPS * 365) + 1
    following: Callable[[date], date] = {
        "day": lambda day: day + DAY,
        "month": lambda day: month_of(day).last + DAY,
        "year": lambda day: date(day.year + units_a_step, 1, 1),
    }[unit]
    starts = [dates.first]
    while starts[-1] <= dates.last:
        starts.append(min(following(starts[-1]), dates.last + DAY))
    edges = [midnight(day, zone) for day in starts]
    splits = [Split()] * (len(edges) - 1)
    for at, split in sums.splits_by_quarter(db, dates.period(zone)).items():
        splits[bisect_right(edges, at) - 1] += split
    return Series(unit, units_a_step, edges, splits)
