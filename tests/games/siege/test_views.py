import copy
import random
from contextlib import suppress

import pytest

from games.refusal import Refused
from games.siege.settings import SECOND
from games.siege.views import civic, personal
from games.siege.views.scene import Scene
from tests.games.siege.realm import FIELD, in_battle, random_command, settled, stir


def test_a_shared_view_is_what_each_of_its_readers_would_be_shown_alone():
    rng, realm, scene = random.Random(3), in_battle(), None
    for _ in range(80):
        stir(rng, realm)
        for verbs in (None, None, {"attack"}, {"n rank add", "t rank add", "t set mayor"}):
            with suppress(Refused):
                realm.do(random_command(rng, realm.world, verbs))
        realm.world.events.clear()
        scene = Scene(copy.deepcopy(realm.world), scene)
        world = scene.world
        for me in world.players.values():
            assert scene.war_orders(me) == personal.war_orders(world, me)
            assert scene.town_panel(me) == civic.town_panel(world, me)
            assert scene.nation_panel(me) == civic.nation_panel(world, me)


def test_a_peaceful_king_learns_what_stops_him_before_thursday():
    realm = settled()
    assert personal.war_orders(realm.world, realm["Raja"]).declare.refusal == "not_thursday"
    realm.do("Raja /sw town togglepeaceful")
    assert personal.war_orders(realm.world, realm["Raja"]).declare.refusal == "peaceful"


@pytest.mark.parametrize(
    ("mine", "theirs", "hindrance"),
    [
        (FIELD, FIELD, None),
        ((12, 10), FIELD, "too_far"),
        ((11, 10), (10, 10), "homeblock"),
        ((17, 12), (18, 12), "outside_zone"),
    ],
)
def test_an_attack_that_strikes_no_blow_says_why(mine, theirs, hindrance):
    realm = in_battle()
    realm.put("Prajurit", mine)
    realm.put("Hansip", theirs)
    realm.do("Prajurit /attack Hansip")
    assert personal.status(realm.world, realm["Prajurit"]).hindrance == hindrance
    realm.wait(SECOND)
    assert realm["Hansip"].health == (20 if hindrance else 16)
