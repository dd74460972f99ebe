import ast
import random
from datetime import date
from decimal import Decimal
from itertools import pairwise
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from games.pay import payslip
from games.pay.payroll import days_from, edges_of
from games.pay.payslip import Adjustment, Day, payslip_of
from games.pay.schemes import STUDIO, Scheme, Tier

MARCH = days_from(date(2027, 3, 1), 31)
TIERS = (Tier(100_000, 750_000), Tier(50_000, 250_000))
USUAL = Scheme(STUDIO, date(2027, 1, 1), 75_000, Decimal("62.5"), Decimal(35), TIERS)


def march(diamonds, *schemes, adjustments=()):
    """`diamonds` is by day of the month, and those are the days worked."""
    days = [Day(day, diamonds.get(day.day, 0), day.day in diamonds) for day in MARCH]
    return payslip_of("Ayu", "Ayu", days, adjustments, schemes)


def test_the_worked_example():
    adjustments = [
        Adjustment("a", "Ayu", MARCH[4], "Link down", diamonds=301),
        Adjustment("b", "Ayu", MARCH[9], "Advance", rupiah=-100_000),
    ]

    slip = march(dict.fromkeys(range(1, 23), 0) | {1: 99_700}, USUAL, adjustments=adjustments)

    assert (slip.days_worked, slip.diamonds) == (22, 100_001)
    assert (slip.base, slip.share, slip.bonus, slip.pay) == (1_650_000, 2_187_522, 750_000, 4_487_522)


@pytest.mark.parametrize(("diamonds", "bonus"), [(49_999, 0), (50_000, 250_000), (99_999, 250_000), (10**9, 750_000)])
def test_the_bonus_is_the_highest_tier_reached(diamonds, bonus):
    assert march({1: diamonds}, USUAL).bonus == bonus


@pytest.mark.parametrize(("diamonds", "share"), [(1, 1), (3, 2), (5, 3), (-1, -1), (10**17 + 1, 5 * 10**16 + 1)])
def test_a_half_is_rounded_up_exactly(diamonds, share):
    assert march({1: diamonds}, Scheme(STUDIO, MARCH[0], 0, Decimal(1), Decimal(50))).share == share


def test_each_scheme_is_rounded_once_and_the_last_days_gives_the_bonus():
    studio = Scheme(STUDIO, MARCH[1], 10, Decimal(1), Decimal(50), (Tier(4, 7),))
    own = Scheme("Ayu", MARCH[9], 100, Decimal(3), Decimal(50), (Tier(1, 9_000),))
    back = Scheme("Ayu", MARCH[19], follows_studio=True)
    of_another = Scheme("Budi", MARCH[0], 5_000)

    slip = march({1: 1, 2: 1, 10: 1, 20: 1}, back, of_another, own, studio)

    assert [(s.scheme, s.base, s.share) for s in slip.stretches] == [(None, 0, 0), (studio, 20, 1), (own, 100, 2)]
    assert (slip.bonus, slip.pay, slip.lacks_a_scheme) == (7, 130, True)


def test_the_owner_adds_and_strikes_days_and_a_struck_day_keeps_its_diamonds():
    days = [Day(MARCH[0], 8, played=True, edit=False), Day(MARCH[1], edit=True), Day(MARCH[2], 8)]

    slip = payslip_of("Ayu", "Ayu", days, [], [USUAL])

    assert (slip.days_worked, slip.base, slip.share) == (1, 75_000, 350)


def test_days_beside_a_locked_period_meet_it_exactly_whatever_the_zone_and_hour_become():
    rng = random.Random(3)
    zones = [ZoneInfo(name) for name in ("Asia/Jakarta", "Pacific/Kiritimati", "Pacific/Pago_Pago", "Europe/London")]
    for _ in range(200):
        locked = dict(zip(MARCH[10:20], edges_of(MARCH[10:20], rng.choice(zones), rng.randrange(24), {}), strict=True))

        edges = edges_of(MARCH, rng.choice(zones), rng.randrange(24), locked)

        assert edges[10:20] == tuple(locked.values())
        assert all(earlier <= later for earlier, later in pairwise(edges))


def test_the_rules_name_no_float():
    for path in Path(payslip.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            assert not isinstance(getattr(node, "value", None), float), path
            assert getattr(node, "id", None) not in ("float", "round"), path
