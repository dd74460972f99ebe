"""What the owner should look at before locking a period."""

from msgspec import Struct
from sqlalchemy import Connection

from games.pay.payslip import Payslip
from services.pay.payrolls import PayPeriod
from storage.reports import entries, lives
from storage.reports.lives import StoredLive


class OpenPoints(Struct, frozen=True):
    unowned: int
    flagged: int  # Gifts.
    gaps: list[tuple[StoredLive, int]]  # How many in each live.
    live_on: StoredLive | None
    not_over: bool
    without_scheme: list[Payslip]
    below_zero: list[Payslip]

    def __bool__(self) -> bool:
        return any(getattr(self, name) for name in self.__struct_fields__)


def open_points(db: Connection, period: PayPeriod, now: int) -> OpenPoints:
    moments, payslips = period.moments, period.payroll.payslips
    found = lives.lives_in(db, moments)
    gaps = lives.count_outages(db, [live.number for live in found], moments)
    return OpenPoints(
        period.payroll.unowned,
        entries.count_flagged(db, moments),
        [(live, gaps[live.number]) for live in found if live.number in gaps],
        next((live for live in found if live.ended_at is None), None),
        not_over=now < moments.end,
        without_scheme=[payslip for payslip in payslips if payslip.lacks_a_scheme],
        below_zero=[payslip for payslip in payslips if payslip.pay < 0],
    )
