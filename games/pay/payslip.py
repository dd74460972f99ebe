"""One host's pay for a period. A payslip holds all that it was worked out from, so a stored one needs nothing else."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from fractions import Fraction

from msgspec import Struct

from games.pay.schemes import STUDIO, Scheme, Tier, scheme_on


class Day(Struct, frozen=True):
    date: date
    diamonds: int = 0  # From gifts.
    played: bool = False
    edit: bool | None = None  # True where the owner added the day, and False where they struck it.

    @property
    def worked(self) -> bool:
        return self.played if self.edit is None else self.edit


class Adjustment(Struct, frozen=True):
    id: str
    host: str
    day: date
    note: str
    rupiah: int = 0
    diamonds: int = 0


class Stretch(Struct, frozen=True):
    """The days of a period that fall under one scheme, or under none."""

    scheme: Scheme | None
    days_worked: int
    diamonds: int
    base: int
    share: int


class Payslip(Struct, frozen=True):
    host: str
    name: str
    days: tuple[Day, ...]
    adjustments: tuple[Adjustment, ...]
    stretches: tuple[Stretch, ...]
    tiers: tuple[Tier, ...]
    tier: Tier | None
    days_worked: int
    diamonds: int  # With the adjustments in diamonds.
    base: int
    share: int
    bonus: int
    adjusted: int  # The adjustments in rupiah.
    pay: int

    @property
    def is_empty(self) -> bool:
        return not (self.stretches or self.adjustments)

    @property
    def lacks_a_scheme(self) -> bool:
        return any(stretch.scheme is None for stretch in self.stretches)


def payslip_of(
    host: str, name: str, days: Sequence[Day], adjustments: Sequence[Adjustment], schemes: Sequence[Scheme]
) -> Payslip:
    """`days` are all the period's, in order, and `adjustments` this host's in it."""
    theirs = [scheme for scheme in schemes if scheme.host in (host, STUDIO)]
    under = {day.date: scheme_on(day.date, host, theirs) for day in days}
    worked, diamonds = Counter[Scheme | None](), Counter[Scheme | None]()
    for day in days:
        worked[under[day.date]] += day.worked
        diamonds[under[day.date]] += day.diamonds
    for adjustment in adjustments:
        diamonds[under[adjustment.day]] += adjustment.diamonds
    stretches = tuple(_stretch(s, worked[s], diamonds[s]) for s in worked if worked[s] or diamonds[s])

    last = under[days[-1].date]
    # A tier at 0 diamonds is no gift to a host who had no part in the period.
    tier = last.tier_reached(diamonds.total()) if last and stretches else None
    base, share = sum(stretch.base for stretch in stretches), sum(stretch.share for stretch in stretches)
    bonus, adjusted = tier.rupiah if tier else 0, sum(adjustment.rupiah for adjustment in adjustments)
    return Payslip(
        host,
        name,
        tuple(days),
        tuple(adjustments),
        stretches,
        tiers=tuple(sorted(last.tiers)) if last else (),
        tier=tier,
        days_worked=worked.total(),
        diamonds=diamonds.total(),
        base=base,
        share=share,
        bonus=bonus,
        adjusted=adjusted,
        pay=base + share + bonus + adjusted,
    )


def _stretch(scheme: Scheme | None, days_worked: int, diamonds: int) -> Stretch:
    if scheme is None:
        return Stretch(None, days_worked, diamonds, 0, 0)
    share = _rounded_half_up(diamonds * Fraction(scheme.rate) * Fraction(scheme.percent) / 100)
    return Stretch(scheme, days_worked, diamonds, days_worked * scheme.daily, share)


def _rounded_half_up(amount: Fraction) -> int:
    """A half goes away from zero, as in a spreadsheet, so that taking diamonds back undoes giving them."""
    whole = int(abs(amount) + Fraction(1, 2))
    return whole if amount >= 0 else -whole
