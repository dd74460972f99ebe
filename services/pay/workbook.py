"""A payroll as the sheets of a spreadsheet."""

from collections.abc import Callable, Iterator
from decimal import Decimal

from games.pay.payroll import Payroll, days_from
from games.pay.payslip import Day
from services.reports.exports.sheet import Cell, Row, Rupiah, Sheet

_NAME, _MONEY, _COUNT = 26, 16, 10
_COUNTS, _AMOUNTS = ("days_worked", "diamonds"), ("base", "share", "bonus", "adjusted", "pay")


def sheets_of(payroll: Payroll, state: str, _: Callable[[str], str]) -> list[Sheet]:
    """`state` says whether it is locked."""
    host = {_("Host"): _NAME}
    money = dict.fromkeys((_("Base pay"), _("Diamond share"), _("Bonus"), _("Adjustments"), _("Total pay")), _MONEY)
    counts = dict.fromkeys((_("Days worked"), _("Diamonds")), _COUNT)
    days = host | {str(day): _COUNT for day in days_from(payroll.first, len(payroll.edges) - 1)}
    terms = dict.fromkeys((_("Applies from"), _("Rupiah a day"), _("Rupiah a diamond"), _("Host's percent")), _MONEY)
    workings = host | terms | counts | {_("Base pay"): _MONEY, _("Diamond share"): _MONEY}
    adjustments = host | {_("Date"): 12, "Rupiah": _MONEY, _("Diamonds"): _COUNT, _("Note"): 50}
    about: list[Row] = [
        (_("From"), payroll.first),
        (_("To"), payroll.last),
        (_("Time zone"), payroll.zone),
        (_("A work day begins at"), f"{payroll.day_begins:02}:00"),
        (_("Received"), payroll.received),
        (_("Earned by hosts"), payroll.received - payroll.unowned),
        (_("Unowned"), payroll.unowned),
        (state,),
    ]
    return [
        Sheet(_("Payroll"), host | counts | money | {_("Host id"): _NAME}, _pay(payroll, _("Total")), filters=False),
        Sheet(_("Workings"), workings, _workings(payroll)),
        Sheet(_("Adjustments"), adjustments, _adjustments(payroll)),
        Sheet(_("Days worked"), days, _by_day(payroll, lambda day: int(day.worked))),
        Sheet(_("Diamonds by day"), days, _by_day(payroll, lambda day: day.diamonds)),
        Sheet(_("Period"), {_("Period"): 34, " ": _NAME}, about, filters=False),
    ]


def _pay(payroll: Payroll, total: str) -> Iterator[Row]:
    for slip in payroll.payslips:
        amounts = (Rupiah(getattr(slip, figure)) for figure in _AMOUNTS)
        yield slip.name, slip.days_worked, slip.diamonds, *amounts, slip.host
    yield total, *map(payroll.total, _COUNTS), *(Rupiah(payroll.total(figure)) for figure in _AMOUNTS)


def _workings(payroll: Payroll) -> Iterator[Row]:
    for slip in payroll.payslips:
        for stretch in slip.stretches:
            terms: tuple[Cell, ...] = (None,) * 4
            if scheme := stretch.scheme:
                terms = scheme.since, Rupiah(scheme.daily), Rupiah(scheme.rate), Decimal(scheme.percent)
            yield slip.name, *terms, stretch.days_worked, stretch.diamonds, Rupiah(stretch.base), Rupiah(stretch.share)


def _adjustments(payroll: Payroll) -> Iterator[Row]:
    for slip in payroll.payslips:
        for one in slip.adjustments:
            yield slip.name, one.day, Rupiah(one.rupiah), one.diamonds, one.note


def _by_day(payroll: Payroll, figure: Callable[[Day], int]) -> Iterator[Row]:
    return ((slip.name, *map(figure, slip.days)) for slip in payroll.payslips)
