import copy
import random
from contextlib import suppress

import pytest

from games.refusal import Refused
from games.siege import timeline
from games.siege.settings import HOUR, SECOND
from games.siege.views import board, cell, civic, personal
from games.siege.views.scene import Scene
from tests.games.siege.realm import BANNER, FIELD, SIEGE_END, besieged, in_battle, random_command, settled, stir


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


def test_a_result_stays_in_the_headlines_for_an_hour_and_the_pages_are_woken_as_it_goes():
    realm = in_battle()
    realm.until(SIEGE_END + HOUR - SECOND)
    assert [score.winner for score in Scene(realm.world).headlines] == ["defence"]
    assert timeline.next_expiry(realm.world) == SIEGE_END + HOUR
    realm.wait(SECOND)
    assert Scene(realm.world).headlines == ()


def test_a_soldier_sees_their_own_siege_first():
    realm = besieged()
    realm.put("Sultan", (19, 10))
    realm.do("Sultan /banner")
    scene = Scene(realm.world)
    assert [scene.headlines_for(realm[name])[0].town for name in ("Hansip", "Ronda")] == ["Desa", "Dusun"]


def test_the_map_and_the_scoreboard_show_only_kills_of_the_session_that_is_on():
    realm = in_battle()
    realm.do("Prajurit /attack Hansip")
    for span, victims in ((5 * SECOND, ["Hansip"]), (HOUR, []), (6 * HOUR, [])):
        realm.wait(span)
        scene = Scene(realm.world)
        assert [kill.victim for kill in scene.latest_kills] == victims
        assert board.board(scene)[0][1] == scene.latest_kills


def test_a_cell_offers_no_second_banner_and_no_move_of_the_homeblock_onto_itself():
    realm = besieged()
    for spot, offered in ((BANNER, False), ((19, 10), True)):
        realm.put("Sultan", spot)
        assert (cell.cell_card(realm.world, realm["Sultan"], spot).war is not None) == offered
    realm.do("Sultan /t spawn")
    assert personal.underfoot(realm.world, realm["Sultan"]).move_homeblock is None
