import random

import pytest

from games.siege import bots, practice, settings
from games.siege.settings import HOUR, MINUTE, SECOND
from games.siege.state import Killed, News
from tests.games.siege.scenario import THURSDAY, Scenario


def play(scenario, rng, span, turn=2 * SECOND):
    for _ in range(span // turn):
        bots.act(scenario.state, rng.randrange)
        scenario.wait(turn)


@pytest.mark.parametrize(("seed", "turn"), [(0, 4 * SECOND), *((seed, MINUTE) for seed in range(6))])
def test_the_bots_conquer_a_town_and_it_revolts_even_with_the_newcomer_idling_at_the_banner(seed, turn):
    scenario, rng = Scenario(now=THURSDAY - HOUR), random.Random(seed)
    practice.furnish(scenario.state, "Kamu")
    for _ in ("conquest", "revolt"):
        scenario.until(settings.next_thursday(scenario.state.settings, scenario.state.now))
        play(scenario, rng, MINUTE)
        first, second, *_ = scenario.state.sieges["jambi"].starts
        scenario.until(first)
        scenario.put("Kamu", practice.SIEGE_GROUND)
        play(scenario, rng, MINUTE)
        play(scenario, rng, HOUR, turn)
        scenario.until(second)
        play(scenario, rng, 2 * MINUTE)

    news = [(one.what, one.siege.winner) for one in scenario.state.events if isinstance(one, News)]
    assert [one for one in news if one[0] != "session_ended"] == [
        ("declared", None),
        ("ended", "attack"),
        ("captured", "attack"),
        ("declared", None),
        ("ended", "attack"),
    ]
    assert {one.kill.scorer for one in scenario.state.events if isinstance(one, Killed)} == {"attack", "defence"}
    assert scenario.town("Jambi")["nation"] is None


def test_the_coach_follows_a_siege_that_the_newcomer_declares_on_another_town():
    scenario = Scenario(now=THURSDAY)
    practice.furnish(scenario.state, "Kamu")
    scenario.put("Kamu", (34, 14))
    scenario.do("Kamu /banner")
    assert bots.next_step(scenario.state) == "session"
    scenario.until(scenario.state.sieges["palembang"].starts[0])
    assert bots.next_step(scenario.state) == "battle"
