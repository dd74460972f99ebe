"""Reading the forms of pay. A refused amount is named by its field."""

from decimal import Decimal
from itertools import zip_longest

from flask import request
from flask_babel import format_decimal
from flask_babel import gettext as _

from games.pay import amounts
from games.pay.amounts import DIAMONDS, PERCENT, RUPIAH, RUPIAH_A_DIAMOND, Unit
from games.pay.payslip import Adjustment
from games.pay.schemes import STUDIO, Scheme, Tier
from games.refusal import Refused
from services.reports.calendar import parse_date
from services.reports.reasons import checked_reason

MAX_ID = 64
_EXAMPLES = {RUPIAH: 1_500_000, RUPIAH_A_DIAMOND: Decimal("62.5"), PERCENT: 35, DIAMONDS: 50_000}


def amount(field: str, typed: str, unit: Unit, *, signed: bool = False) -> Decimal:
    try:
        return amounts.parse_amount(typed, unit, signed=signed)
    except Refused as refusal:
        named = {"field": field, "typed": typed.strip()[: amounts.MAX_LENGTH], "most": format_decimal(unit.most)}
        raise Refused(
            refusal.code, **refusal.details | named, example=format_decimal(_EXAMPLES.get(unit, 22))
        ) from None


def amount_or_zero(field: str, name: str, unit: Unit) -> Decimal:
    return amount(field, request.values.get(name, "").strip() or "0", unit)


def scheme() -> Scheme:
    values = request.values
    host, since = values.get("host", STUDIO), parse_date(values.get("since", ""))
    if host != STUDIO and values.get("follows_studio"):
        return Scheme(host, since, follows_studio=True)
    daily = int(amount_or_zero(_("Rupiah a day"), "daily", RUPIAH))
    rate = amount_or_zero(_("Rupiah a diamond"), "rate", RUPIAH_A_DIAMOND)
    percent = amount_or_zero(_("Host's percent"), "percent", PERCENT)
    rows = zip_longest(values.getlist("tier_diamonds"), values.getlist("tier_rupiah"), fillvalue="")
    tiers = [_tier(number, *row) for number, row in enumerate(rows, 1) if "".join(row).strip()]
    return Scheme(host, since, daily, rate, percent, tuple(sorted(tiers)))


def adjustment() -> Adjustment:
    form = request.form
    typed, deducts, in_diamonds = form.get("amount", ""), form.get("way") == "deduct", form.get("unit") == "diamonds"
    size = int(amount(_("Amount"), typed, DIAMONDS if in_diamonds else RUPIAH, signed=True))
    if ("+" in typed) if deducts else size < 0:
        raise Refused("sign_disagrees")
    size = -abs(size) if deducts else size
    about = form["id"][:MAX_ID], form["host"], parse_date(form.get("day", "")), checked_reason(form.get("note", ""))
    return Adjustment(*about, diamonds=size) if in_diamonds else Adjustment(*about, rupiah=size)


def _tier(number: int, diamonds: str, rupiah: str) -> Tier:
    field = _("Bonus tier %(n)s", n=number)
    return Tier(int(amount(field, diamonds, DIAMONDS)), int(amount(field, rupiah, RUPIAH)))
