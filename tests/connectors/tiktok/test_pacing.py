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
