from itertools import pairwise

import pytest

from connectors.tiktok.pacing import Timings


def test_retrying_as_fast_as_allowed_never_passes_a_limit():
    timings, signed, now = Timings(), [], 0
    for _ in range(250):
        now += timings.quota_wait(signed, now)
        signed.append(now)
    for limit, window in timings.quota:
        assert min(later - earlier for earlier, later in zip(signed, signed[limit:], strict=False)) == window


def test_a_clock_set_back_does_not_lengthen_the_wait():
    assert Timings().quota_wait([1_000_000] * 5, now=1000) == 60


def tries_in_an_outage(seconds, earlier=()):
    timings, signed, now, failures = Timings(), [*earlier, 0], 0, 0
    while now < seconds:
        waits = timings.sign_back_off_after(failures), timings.spread_wait(signed, now), timings.quota_wait(signed, now)
        now, failures = now + max(waits), failures + 1
        signed.append(now)
    return signed[len(earlier) :]


@pytest.mark.parametrize("earlier", [(), (-1800, -600, -5), tuple(range(-80_000, -4000, 2000))])
def test_an_outage_of_up_to_an_hour_ends_with_a_try_within_three_minutes(earlier):
    tries = tries_in_an_outage(3600, earlier)
    assert max(later - sooner for sooner, later in pairwise(tries)) < 170
    assert tries[2] > 12


def test_an_outage_of_a_whole_night_does_not_spend_the_days_quota():
    assert max(later - sooner for sooner, later in pairwise(tries_in_an_outage(7 * 3600))) == 600
