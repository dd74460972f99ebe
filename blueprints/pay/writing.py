"""Amounts, dates and a payslip's lines in the reader's language. The page, the print and the text all use these."""

from datetime import date
from decimal import Decimal

from babel.dates import format_date, get_day_names
from flask_babel import format_decimal
from flask_babel import gettext as _
from msgspec import Struct

from blueprints.language import chosen
from games.pay.amounts import as_typed
from games.pay.payslip import Adjustment, Payslip, Stretch
from services.pay.payrolls import PayPeriod
from services.reports.calendar import Dates, month_of


class Line(Struct, frozen=True):
    figure: str  # The payslip's field.
    label: str
    workings: list[str]
    rupiah: int


def number(amount: int | Decimal) -> str:
    return str(format_decimal(amount, "#,##0.######")).replace("-", "−")


def rupiah(amount: int | Decimal) -> str:
    return f"{'−' * (amount < 0)}Rp\xa0{number(amount).lstrip('−')}"


def in_a_field(amount: int | Decimal) -> str:
    """As it can be saved again unchanged."""
    if isinstance(amount, int):
        return number(amount) if amount else ""
    return as_typed(amount, "," if chosen() == "id" else ".") if amount else ""


def day(day: date, pattern: str = "d MMM y") -> str:
    return format_date(day, pattern, locale=chosen())


def weekdays() -> list[str]:
    """Monday first."""
    return [name for _, name in sorted(get_day_names("abbreviated", locale=chosen()).items())]


def days(first: date, last: date) -> str:
    if Dates(first, last) == month_of(first):
        return day(first, "MMMM y")
    return day(first) if first == last else f"{day(first)} – {day(last)}"


def adjustment(one: Adjustment) -> str:
    size = rupiah(one.rupiah) if one.rupiah else _("%(n)s diamonds", n=number(one.diamonds))
    return size if size.startswith("−") else f"+{size}"


def lines_of(slip: Payslip) -> list[Line]:
    def whose(stretch: Stretch) -> str:
        if stretch.scheme is None or len(slip.stretches) == 1:
            return ""
        return f" ({_('scheme from %(day)s', day=day(stretch.scheme.since))})"

    base = [_base(stretch) + whose(stretch) for stretch in slip.stretches if stretch.days_worked]
    share = [_share(stretch) + whose(stretch) for stretch in slip.stretches if stretch.diamonds]
    adjusted = [f"{day(one.day, 'd MMM')}: {one.note}, {adjustment(one)}" for one in slip.adjustments if one.rupiah]
    added = [
        _("Includes %(amount)s on %(day)s: %(note)s", amount=adjustment(one), day=day(one.day, "d MMM"), note=one.note)
        for one in slip.adjustments
        if one.diamonds
    ]
    return [
        Line("base", _("Base pay"), base, slip.base),
        Line("share", _("Diamond share"), share + added, slip.share),
        Line("bonus", _("Bonus"), _bonus(slip), slip.bonus),
        Line("adjusted", _("Adjustments"), adjusted, slip.adjusted),
    ]


def message_of(slip: Payslip, period: PayPeriod) -> str:
    """For WhatsApp, where asterisks make bold."""
    lines = [f"*{_('Payslip')} · {days(period.dates.first, period.dates.last)}*", slip.name, ""]
    for line in lines_of(slip):
        if line.rupiah or line.workings:
            lines += [f"{line.label}: {rupiah(line.rupiah)}", *(f"- {working}" for working in line.workings)]
    lines += ["", f"*{_('Total pay')}: {rupiah(slip.pay)}*"]
    return "\n".join(lines + ([] if is_final(period) else [state_of(period)])).replace("\xa0", " ")


def is_final(period: PayPeriod) -> bool:
    return period.lock is not None and period.lock.unlocked_at is None


def state_of(period: PayPeriod) -> str:
    if period.lock is None:
        return str(_("Not locked: these figures can still change."))
    return str(_("Locked") if is_final(period) else _("An earlier version, which was unlocked."))


def _base(stretch: Stretch) -> str:
    count = _("%(n)s days", n=stretch.days_worked) if stretch.days_worked != 1 else _("1 day")
    return f"{count} × {rupiah(stretch.scheme.daily)}" if stretch.scheme else f"{count}, {_('with no scheme')}"


def _share(stretch: Stretch) -> str:
    count, scheme = _("%(n)s diamonds", n=number(stretch.diamonds)), stretch.scheme
    return (
        f"{count} × {rupiah(scheme.rate)} × {number(scheme.percent)}%" if scheme else f"{count}, {_('with no scheme')}"
    )


def _bonus(slip: Payslip) -> list[str]:
    if slip.tier:
        return [_("Reached the tier of %(n)s diamonds", n=number(slip.tier.diamonds))]
    return [_("The first tier is at %(n)s diamonds", n=number(slip.tiers[0].diamonds))] if slip.tiers else []
