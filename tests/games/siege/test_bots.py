import random

import pytest

from games.siege import bots, practice, settings
from games.siege.settings import HOUR, MINUTE, SECOND
from games.siege.state import Killed, News
from tests.games.siege.realm import THURSDAY, Realm


def play(realm, rng, span, turn=2 * SECOND):
    for _ in range(span // turn):
        bots.act(realm.world, rng.randrange)
        realm.wait(turn)


@pytest.mark.parametrize(("seed", "turn"), [(0, 4 * SECOND), *((seed, MINUTE) for seed in range(6))])
def test_the_bots_conquer_a_town_and_it_revolts_even_with_the_newcomer_idling_at_the_banner(seed, turn):
    realm, rng = Realm(now=THURSDAY - HOUR), random.Random(seed)
    practice.furnish(realm.world, "Kamu")
    for _ in ("conquest", "revolt"):
        realm.until(settings.next_thursday(realm.world.settings, realm.world.now))
        play(realm, rng, MINUTE)
        first, second, *_ = realm.world.sieges["jambi"].starts
        realm.until(first)
        realm.put("Kamu", practice.SIEGE_GROUND)
        play(realm, rng, MINUTE)
        play(realm, rng, HOUR, turn)
        realm.until(second)
        play(realm, rng, 2 * MINUTE)

    news = [(one.what, one.siege.winner) for one in realm.world.events if isinstance(one, News)]
    assert [one for one in news if one[0] != "session_ended"] == [
        ("declared", None),
        ("ended", "attack"),
        ("captured", "attack"),
        ("declared", None),
        ("ended", "attack"),
    ]
    assert {one.kill.scorer for one in realm.world.events if isinstance(one, Killed)} == {"attack", "defence"}
    assert realm.town("Jambi")["nation"] is None


def test_the_coach_follows_a_siege_that_the_newcomer_declares_on_another_town():
    realm = Realm(now=THURSDAY)
    practice.furnish(realm.world, "Kamu")
    realm.put("Kamu", (34, 14))
    realm.do("Kamu /banner")
    assert bots.stage(realm.world) == "session"
    realm.until(realm.world.sieges["palembang"].starts[0])
    assert bots.stage(realm.world) == "battle"
