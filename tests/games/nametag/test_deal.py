import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.nametag.deal import deal, missing_players
from games.refusal import Refused
from tests.games.nametag.tables import NAMES


@settings(derandomize=True, deadline=None)
@given(st.sampled_from([4, 6, 8, 10, 12]), st.integers())
def test_every_deal_gives_both_teams_the_same_distinct_profiles(size, seed):
    players = deal(NAMES[:size], random.Random(seed))

    red, blue = (
        sorted((one.attack, one.hold, one.help) for one in players if one.team == team) for team in ("red", "blue")
    )
    assert [one.name for one in players] == NAMES[:size]
    assert red == blue
    assert len(set(red)) == size // 2
    assert all(sorted(profile) in ([2, 2, 2], [1, 2, 3]) for profile in red)


def test_a_seat_tells_nothing_of_its_team_or_stats():
    chance = random.Random(1)
    deals = [deal(NAMES[:4], chance) for _ in range(2800)]

    for seat in range(4):
        hands = Counter((one[seat].team, one[seat].attack, one[seat].hold) for one in deals)
        assert len(hands) == 14
        assert all(150 < count < 250 for count in hands.values())
    assert 0.3 < sum(one[0].team == one[1].team for one in deals) / len(deals) < 0.37


@pytest.mark.parametrize(("size", "code"), [(2, "too_few"), (5, "odd_count"), (14, "too_many")])
def test_a_deal_needs_an_even_four_to_twelve(size, code):
    with pytest.raises(Refused, match=code):
        deal([str(seat) for seat in range(size)], random.Random())


def test_the_missing_players_are_counted():
    assert [missing_players(count) for count in range(1, 8)] == [3, 2, 1, 0, 1, 0, 1]
