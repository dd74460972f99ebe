from datetime import datetime

import pytest

from games.refusal import Refused
from games.siege import settings, sides
from games.siege.settings import DAY, HOUR, MINUTE, SECOND, WEEK, SiegeSettings
from games.siege.views.personal import question_before
from tests.games.siege.scenario import (
    BANNER,
    FIELD,
    FIRST_SESSION,
    SIEGE_END,
    THURSDAY,
    besieged,
    in_battle,
    occupied,
    settled,
)


def side(scenario, name):
    return sides.side_of(scenario.state, scenario.state.sieges["desa"], scenario[name])


@pytest.mark.parametrize("moment", [THURSDAY - SECOND, THURSDAY + DAY])
def test_war_is_declared_only_on_the_worlds_thursday(moment):
    scenario = settled()
    scenario.until(moment)
    scenario.put("Raja", BANNER)
    assert scenario.refusal("Raja /banner") == "not_thursday"


@pytest.mark.parametrize(
    ("before", "who", "code"),
    [
        ([], "Prajurit", "not_leader"),
        ([], "Ratu", "friendly"),
        (["Raja /n ally add Biru", "Ratu /n ally add Merah"], "Raja", "friendly"),
        (["Lurah /sw town togglepeaceful"], "Raja", "peaceful"),
        (["Raja /sw town togglepeaceful"], "Raja", "peaceful"),
    ],
)
def test_a_conquest_needs_a_leader_and_two_towns_open_to_war(before, who, code):
    scenario = settled()
    scenario.until(THURSDAY)
    scenario.do(*before)
    scenario.put(who, BANNER)
    assert scenario.refusal(f"{who} /banner") == code


def test_a_siege_holds_the_town_and_both_nations_still():
    scenario = besieged()
    scenario.put("Raja", (17, 10))
    assert scenario.refusal("Raja /banner") == "already_attacking"
    assert {scenario.refusal(line) for line in ("Lurah /t delete", "Lurah /n leave", "Ratu /n kick Desa")} == {
        "besieged"
    }
    assert {scenario.refusal(line) for line in ("Raja /n delete", "Ratu /n ally add Merah")} == {"at_war"}


def test_the_declaration_clears_and_bans_dangerous_blocks():
    scenario = settled()
    scenario.do("Warga /shop buy tnt 2", "Warga /shop buy wood 1", "Warga /place tnt 14 10", "Warga /place wood 14 11")
    scenario.until(THURSDAY)
    scenario.put("Raja", BANNER)
    scenario.do("Raja /banner")
    assert scenario.look()["blocks"] == {"14,11": "wood"}
    assert scenario.refusal("Warga /place tnt 14 10") == "banned_block"


def test_sides_follow_ranks_and_an_ally_of_both_defends():
    scenario = besieged()
    assert [side(scenario, name) for name in ("Raja", "Prajurit", "Lurah", "Hansip", "Sersan")] == [
        *["attack"] * 2,
        *["defence"] * 3,
    ]
    assert {side(scenario, name) for name in ("Petani", "Warga", "Pelaut", "Ronda", "Musafir")} == {None}
    scenario.do("Raja /n ally add Hijau", "Sultan /n ally add Merah")
    assert side(scenario, "Pelaut") == "attack"
    scenario.do("Ratu /n ally add Hijau", "Sultan /n ally add Biru")
    assert side(scenario, "Pelaut") == "defence"


def test_a_death_scores_wears_gear_and_ends_at_home_after_30_seconds():
    scenario = in_battle()
    scenario.do("Prajurit /attack Sersan")
    scenario.wait(5 * SECOND)
    assert (scenario["Sersan"].health, scenario["Sersan"].durability, scenario.siege()["attack"]) == (0, 95, 50)
    assert scenario.refusal("Sersan /go 1 1") == "dead"
    scenario.do("Sersan /tc aduh")
    scenario.wait(30 * SECOND)
    assert (scenario["Sersan"].health, scenario["Sersan"].cell, scenario["Prajurit"].order) == (20, (10, 30), None)


def test_strikes_fall_together_so_both_may_die():
    scenario = in_battle()
    scenario.do("Prajurit /attack Sersan", "Sersan /attack Prajurit")
    scenario.wait(5 * SECOND)
    assert (scenario.siege()["attack"], scenario.siege()["defence"]) == (50, 50)


def test_worn_gear_strikes_for_half():
    scenario = in_battle()
    scenario["Prajurit"].durability = 0
    scenario.do("Prajurit /attack Sersan")
    scenario.wait(SECOND)
    assert scenario["Sersan"].health == 18


@pytest.mark.parametrize(("striker", "target"), [((11, 10), (10, 10)), ((17, 12), (18, 12)), ((12, 12), (14, 12))])
def test_no_strike_lands_on_a_homeblock_outside_the_zone_or_from_afar(striker, target):
    scenario = in_battle()
    scenario.put("Prajurit", striker)
    scenario.put("Sersan", target)
    scenario.do("Prajurit /attack Sersan", "Sersan /attack Prajurit")
    scenario.wait(MINUTE)
    assert scenario["Sersan"].health == scenario["Prajurit"].health == 20


def test_seven_minutes_take_the_banner_and_each_minute_then_pays():
    scenario = in_battle()
    scenario.put("Prajurit", (12, 11))
    scenario.wait(7 * MINUTE - SECOND)
    assert scenario.siege()["banner"] is None
    scenario.wait(SECOND)
    scenario.leave("Prajurit")
    scenario.until(FIRST_SESSION + HOUR)
    assert (scenario.siege()["attack"], scenario.siege()["banner"]) == (5300, None)


def test_the_briefest_absence_restarts_a_timer():
    scenario = in_battle()
    scenario.put("Prajurit", BANNER)
    scenario.wait(6 * MINUTE)
    scenario.do("Raja /n rank remove Prajurit private", "Raja /n rank add Prajurit private")
    scenario.wait(7 * MINUTE - SECOND)
    assert scenario.siege()["banner"] is None


def test_a_dead_heat_gives_the_banner_to_nobody():
    scenario = in_battle()
    scenario.put("Prajurit", BANNER)
    scenario.put("Sersan", BANNER)
    scenario.wait(30 * MINUTE)
    assert scenario.siege()["banner"] is None


def test_spawn_goes_to_the_king_then_a_general_then_the_mayor():
    scenario = in_battle()
    for commander in ("Ratu", "Panglima", "Lurah"):
        scenario.do("Hansip /sw spawn Desa")
        assert scenario["Hansip"].cell == scenario[commander].cell
        scenario.leave(commander)
    assert scenario.refusal("Hansip /sw spawn Desa") == "no_commander"


def test_open_chat_closes_for_a_session_and_ten_minutes_more():
    scenario = in_battle()
    scenario.until(FIRST_SESSION + 70 * MINUTE - SECOND)
    assert {scenario.refusal(f"Musafir {text}") for text in ("hai", "/l hai", "/msg Raja hai")} == {"chat_closed"}
    scenario.wait(SECOND)
    assert not scenario.look()["chat_closed"]


def test_a_tie_is_the_defences_and_earns_a_week_of_immunity():
    scenario = besieged()
    scenario.until(THURSDAY + WEEK)
    scenario.put("Raja", BANNER)
    assert scenario.refusal("Raja /banner") == "immune"
    scenario.until(SIEGE_END + WEEK)
    assert (scenario.siege()["winner"], scenario.town()["immune"]) == ("defence", False)


def test_the_right_to_capture_lasts_a_week():
    scenario = in_battle()
    scenario.do("Prajurit /attack Sersan")
    scenario.until(SIEGE_END + WEEK - SECOND)
    assert scenario.refusal("Lurah /n leave") == "besieged"
    scenario.wait(SECOND)
    assert scenario.refusal("Raja /sw capture Desa") == "not_won"


def test_an_occupied_town_keeps_its_people_but_cannot_leave():
    scenario = occupied()
    assert (scenario.town()["nation"], scenario.town()["mayor"], scenario["Hansip"].guard) == ("Merah", "Lurah", True)
    assert {scenario.refusal(line) for line in ("Lurah /n leave", "Raja /n rank add Warga private")} == {"occupied"}


def test_a_won_revolt_frees_the_town():
    scenario = occupied()
    scenario.put("Lurah", BANNER)
    scenario.do("Lurah /banner")
    scenario.put("Lurah", FIELD)
    scenario.until(FIRST_SESSION)
    scenario.do("Hansip /attack Prajurit")
    scenario.until(SIEGE_END)
    assert (scenario.town()["nation"], scenario.town()["occupied"], scenario.town()["immune"]) == (None, False, True)


def test_new_settings_leave_a_siege_under_way_alone():
    scenario = besieged()
    scenario.state.settings = SiegeSettings("Europe/Lisbon", tuple(range(600, 1020, 60)), 1, 1)
    scenario.until(FIRST_SESSION)
    scenario.do("Prajurit /attack Sersan")
    scenario.wait(5 * SECOND)
    assert (scenario.siege()["session"], scenario.siege()["attack"]) == (1, 50)


def test_sessions_never_overlap_when_the_clocks_go_forward():
    thursday = int(datetime.fromisoformat("2028-03-23T12:00+01:00").timestamp()) * SECOND
    starts = settings.session_starts(SiegeSettings("Europe/Berlin", tuple(range(24 * 60, 31 * 60, 60))), thursday)
    assert starts == tuple(starts[0] + hour * HOUR for hour in range(7))


@pytest.mark.parametrize(
    ("chosen", "code"),
    [
        (SiegeSettings(zone="Mars/Olympus"), "bad_zone"),
        (SiegeSettings(zone="../../etc/passwd"), "bad_zone"),
        (SiegeSettings(zone="Asia"), "bad_zone"),
        (SiegeSettings(zone=""), "bad_zone"),
        (SiegeSettings(sessions=(0, 60)), "bad_sessions"),
        (SiegeSettings(sessions=(0, 60, 119, 200, 300, 400, 500)), "sessions_overlap"),
        (SiegeSettings(kill_points=0), "bad_points"),
    ],
)
def test_settings_are_validated(chosen, code):
    with pytest.raises(Refused, match=code):
        settings.validate(chosen)


def test_rebels_and_their_occupier_do_not_hear_each_other_until_the_revolt_ends():
    def hearers(line):
        scenario.do(line)
        return set(scenario.state.events[-1].hearers)

    scenario = occupied()
    scenario.do("Raja /n ally add Hijau", "Sultan /n ally add Merah")
    scenario.put("Lurah", BANNER)
    scenario.do("Lurah /banner")
    rebels, occupiers = {"lurah", "hansip", "warga"}, {"raja", "jendral", "prajurit", "petani"}
    assert hearers("Warga /nc psst") == hearers("Warga /ac psst") == rebels
    assert hearers("Raja /nc psst") == occupiers
    assert hearers("Raja /ac psst") == hearers("Pelaut /ac psst") == occupiers | {"sultan", "pelaut"}
    scenario.put("Lurah", FIELD)
    scenario.until(SIEGE_END)
    assert hearers("Raja /nc psst") == occupiers | rebels


def test_kicking_leaving_and_setting_free_ask_first_and_name_their_subject():
    scenario = occupied()
    scenario.do("Ratu /n invite Dusun", "Kades /n join Biru")
    for name, text, question in (
        ("Raja", "/n kick desa", ("set free", "Desa")),
        ("Ratu", "/n kick dusun", ("n kick", "Dusun")),
        ("Raja", "/t kick petani", ("t kick", "Petani")),
        ("Petani", "/t leave", ("t leave", "")),
        ("Kades", "/n leave", ("n leave", "")),
        ("Raja", "/pay Petani 1", None),
    ):
        assert question_before(scenario.state, scenario[name], text) == question
