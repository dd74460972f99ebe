"""A period's payslips, and the moments at which its days begin."""

from collections.abc import Iterable, Mapping
from datetime import date, datetime, time, timedelta, tzinfo

from msgspec import Struct

from games.pay.payslip import Payslip

_EPOCH = datetime.fromisoformat("1970-01-01T00:00Z")


class Payroll(Struct, frozen=True):
    first: date
    last: date
    zone: str
    day_begins: int  # The hour.
    edges: tuple[int, ...]  # When each day begins, and when the last one ends.
    payslips: tuple[Payslip, ...]
    received: int
    unowned: int

    def total(self, figure: str) -> int:
        return sum(getattr(payslip, figure) for payslip in self.payslips)


def days_from(first: date, count: int) -> list[date]:
    return [first + timedelta(n) for n in range(count)]


def edges_of(days: Iterable[date], zone: tzinfo, hour: int, locked: Mapping[date, int]) -> tuple[int, ...]:
    """When each day begins. `locked` days keep their moments, so a new zone or hour pays no gift twice, or never."""

    def edge(day: date) -> int:
        moment = (datetime.combine(day, time(hour), zone) - _EPOCH) // timedelta(milliseconds=1)
        nearby = days_from(day - timedelta(3), 7)  # No change of zone and hour moves a day further.
        moment = max([moment, *(locked[other] for other in nearby if other <= day and other in locked)])
        return min([moment, *(locked[other] for other in nearby if other >= day and other in locked)])

    return tuple(map(edge, days))
