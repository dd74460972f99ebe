import copy
import random
from contextlib import suppress

from games.refusal import Refused
from games.siege.views import civic, personal
from games.siege.views.scene import Scene
from tests.games.siege.realm import in_battle, random_command, stir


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
