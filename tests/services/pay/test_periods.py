import pytest

from services.pay.periods import neighbours
from services.reports.calendar import parse_dates


@pytest.mark.parametrize(
    "periods",
    [
        "2026-12-01 2026-12-31  2027-01-01 2027-01-31  2027-02-01 2027-02-28",
        "2027-01-26 2027-02-25  2027-02-26 2027-03-25  2027-03-26 2027-04-25",
        "2027-01-22 2027-01-28  2027-01-29 2027-02-04  2027-02-05 2027-02-11",
    ],
)
def test_the_periods_before_and_after_have_the_same_shape(periods):
    before, period, after = (parse_dates(*dates.split()) for dates in periods.split("  "))
    assert neighbours(period) == (before, after)
