import copy
import random
from contextlib import suppress

import pytest

from games.refusal import Refused
from games.siege import timeline
from games.siege.settings import HOUR, SECOND
from games.siege.views import board, cell, civic, personal
from games.siege.views.snapshot import Snapshot
from tests.games.siege.scenario import BANNER, FIELD, SIEGE_END, besieged, in_battle, random_command, settled, stir


def test_a_shared_view_is_what_each_of_its_readers_would_be_shown_alone():
    rng, scenario, snapshot = random.Random(3), in_battle(), None
    for _ in range(80):
        stir(rng, scenario)
        for verbs in (None, None, {"attack"}, {"n rank add", "t rank add", "t set mayor"}):
            with suppress(Refused):
                scenario.do(random_command(rng, scenario.state, verbs))
        scenario.state.events.clear()
        snapshot = Snapshot(copy.deepcopy(scenario.state), snapshot)
        state = snapshot.state
        for me in state.players.values():
            assert snapshot.war_orders(me) == personal.war_orders(state, me)
            assert snapshot.town_panel(me) == civic.town_panel(state, me)
            assert snapshot.nation_panel(me) == civic.nation_panel(state, me)


def test_a_peaceful_king_learns_what_stops_him_before_thursday():
    scenario = settled()
    assert personal.war_orders(scenario.state, scenario["Raja"]).declare.refusal == "not_thursday"
    scenario.do("Raja /sw town togglepeaceful")
    assert personal.war_orders(scenario.state, scenario["Raja"]).declare.refusal == "peaceful"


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
    scenario = in_battle()
    scenario.put("Prajurit", mine)
    scenario.put("Hansip", theirs)
    scenario.do("Prajurit /attack Hansip")
    assert personal.status(scenario.state, scenario["Prajurit"]).hindrance == hindrance
    scenario.wait(SECOND)
    assert scenario["Hansip"].health == (20 if hindrance else 16)


def test_a_result_stays_in_the_headlines_for_an_hour_and_the_pages_are_woken_as_it_goes():
    scenario = in_battle()
    scenario.until(SIEGE_END + HOUR - SECOND)
    assert [score.winner for score in Snapshot(scenario.state).headlines] == ["defence"]
    assert timeline.next_expiry(scenario.state) == SIEGE_END + HOUR
    scenario.wait(SECOND)
    assert Snapshot(scenario.state).headlines == ()


def test_a_soldier_sees_their_own_siege_first():
    scenario = besieged()
    scenario.put("Sultan", (19, 10))
    scenario.do("Sultan /banner")
    snapshot = Snapshot(scenario.state)
    assert [snapshot.headlines_for(scenario[name])[0].town for name in ("Hansip", "Ronda")] == ["Desa", "Dusun"]


def test_the_map_and_the_scoreboard_show_only_kills_of_the_session_that_is_on():
    scenario = in_battle()
    scenario.do("Prajurit /attack Hansip")
    for span, victims in ((5 * SECOND, ["Hansip"]), (HOUR, []), (6 * HOUR, [])):
        scenario.wait(span)
        snapshot = Snapshot(scenario.state)
        assert [kill.victim for kill in snapshot.latest_kills] == victims
        assert board.board(snapshot)[0][1] == snapshot.latest_kills


def test_a_cell_offers_no_second_banner_and_no_move_of_the_homeblock_onto_itself():
    scenario = besieged()
    for spot, offered in ((BANNER, False), ((19, 10), True)):
        scenario.put("Sultan", spot)
        assert (cell.cell_card(scenario.state, scenario["Sultan"], spot).war is not None) == offered
    scenario.do("Sultan /t spawn")
    assert personal.underfoot(scenario.state, scenario["Sultan"]).move_homeblock is None
