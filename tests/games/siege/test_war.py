from datetime import datetime

import pytest

from games.refusal import Refused
from games.siege import settings, sides
from games.siege.settings import DAY, HOUR, MINUTE, SECOND, WEEK, Settings
from tests.games.siege.realm import (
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


def side(realm, name):
    return sides.side_of(realm.world, realm.world.sieges["desa"], realm[name])


@pytest.mark.parametrize("moment", [THURSDAY - SECOND, THURSDAY + DAY])
def test_war_is_declared_only_on_the_worlds_thursday(moment):
    realm = settled()
    realm.until(moment)
    realm.put("Raja", BANNER)
    assert realm.refusal("Raja /banner") == "not_thursday"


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
    realm = settled()
    realm.until(THURSDAY)
    realm.do(*before)
    realm.put(who, BANNER)
    assert realm.refusal(f"{who} /banner") == code


def test_a_siege_holds_the_town_and_both_nations_still():
    realm = besieged()
    realm.put("Raja", (17, 10))
    assert realm.refusal("Raja /banner") == "already_attacking"
    assert {realm.refusal(line) for line in ("Lurah /t delete", "Lurah /n leave", "Ratu /n kick Desa")} == {"besieged"}
    assert {realm.refusal(line) for line in ("Raja /n delete", "Ratu /n ally add Merah")} == {"at_war"}


def test_the_declaration_clears_and_bans_dangerous_blocks():
    realm = settled()
    realm.do("Warga /shop buy tnt 2", "Warga /shop buy wood 1", "Warga /place tnt 14 10", "Warga /place wood 14 11")
    realm.until(THURSDAY)
    realm.put("Raja", BANNER)
    realm.do("Raja /banner")
    assert realm.look()["blocks"] == {"14,11": "wood"}
    assert realm.refusal("Warga /place tnt 14 10") == "banned_block"


def test_sides_follow_ranks_and_an_ally_of_both_defends():
    realm = besieged()
    assert [side(realm, name) for name in ("Raja", "Prajurit", "Lurah", "Hansip", "Sersan")] == [
        *["attack"] * 2,
        *["defence"] * 3,
    ]
    assert {side(realm, name) for name in ("Petani", "Warga", "Pelaut", "Ronda", "Musafir")} == {None}
    realm.do("Raja /n ally add Hijau", "Sultan /n ally add Merah")
    assert side(realm, "Pelaut") == "attack"
    realm.do("Ratu /n ally add Hijau", "Sultan /n ally add Biru")
    assert side(realm, "Pelaut") == "defence"


def test_a_death_scores_wears_gear_and_ends_at_home_after_30_seconds():
    realm = in_battle()
    realm.do("Prajurit /attack Sersan")
    realm.wait(5 * SECOND)
    assert (realm["Sersan"].health, realm["Sersan"].durability, realm.siege()["attack"]) == (0, 95, 50)
    assert realm.refusal("Sersan /go 1 1") == "dead"
    realm.do("Sersan /tc aduh")
    realm.wait(30 * SECOND)
    assert (realm["Sersan"].health, realm["Sersan"].cell, realm["Prajurit"].order) == (20, (10, 30), None)


def test_strikes_fall_together_so_both_may_die():
    realm = in_battle()
    realm.do("Prajurit /attack Sersan", "Sersan /attack Prajurit")
    realm.wait(5 * SECOND)
    assert (realm.siege()["attack"], realm.siege()["defence"]) == (50, 50)


def test_worn_gear_strikes_for_half():
    realm = in_battle()
    realm["Prajurit"].durability = 0
    realm.do("Prajurit /attack Sersan")
    realm.wait(SECOND)
    assert realm["Sersan"].health == 18


@pytest.mark.parametrize(("striker", "target"), [((11, 10), (10, 10)), ((17, 12), (18, 12)), ((12, 12), (14, 12))])
def test_no_strike_lands_on_a_homeblock_outside_the_zone_or_from_afar(striker, target):
    realm = in_battle()
    realm.put("Prajurit", striker)
    realm.put("Sersan", target)
    realm.do("Prajurit /attack Sersan", "Sersan /attack Prajurit")
    realm.wait(MINUTE)
    assert realm["Sersan"].health == realm["Prajurit"].health == 20


def test_seven_minutes_take_the_banner_and_each_minute_then_pays():
    realm = in_battle()
    realm.put("Prajurit", (12, 11))
    realm.wait(7 * MINUTE - SECOND)
    assert realm.siege()["banner"] is None
    realm.wait(SECOND)
    realm.leave("Prajurit")
    realm.until(FIRST_SESSION + HOUR)
    assert (realm.siege()["attack"], realm.siege()["banner"]) == (5300, None)


def test_the_briefest_absence_restarts_a_timer():
    realm = in_battle()
    realm.put("Prajurit", BANNER)
    realm.wait(6 * MINUTE)
    realm.do("Raja /n rank remove Prajurit private", "Raja /n rank add Prajurit private")
    realm.wait(7 * MINUTE - SECOND)
    assert realm.siege()["banner"] is None


def test_a_dead_heat_gives_the_banner_to_nobody():
    realm = in_battle()
    realm.put("Prajurit", BANNER)
    realm.put("Sersan", BANNER)
    realm.wait(30 * MINUTE)
    assert realm.siege()["banner"] is None


def test_spawn_goes_to_the_king_then_a_general_then_the_mayor():
    realm = in_battle()
    for commander in ("Ratu", "Panglima", "Lurah"):
        realm.do("Hansip /sw spawn Desa")
        assert realm["Hansip"].cell == realm[commander].cell
        realm.leave(commander)
    assert realm.refusal("Hansip /sw spawn Desa") == "no_commander"


def test_open_chat_closes_for_a_session_and_ten_minutes_more():
    realm = in_battle()
    realm.until(FIRST_SESSION + 70 * MINUTE - SECOND)
    assert {realm.refusal(f"Musafir {text}") for text in ("hai", "/l hai", "/msg Raja hai")} == {"chat_closed"}
    realm.wait(SECOND)
    assert not realm.look()["chat_closed"]


def test_a_tie_is_the_defences_and_earns_a_week_of_immunity():
    realm = besieged()
    realm.until(THURSDAY + WEEK)
    realm.put("Raja", BANNER)
    assert realm.refusal("Raja /banner") == "immune"
    realm.until(SIEGE_END + WEEK)
    assert (realm.siege()["winner"], realm.town()["immune"]) == ("defence", False)


def test_the_right_to_capture_lasts_a_week():
    realm = in_battle()
    realm.do("Prajurit /attack Sersan")
    realm.until(SIEGE_END + WEEK - SECOND)
    assert realm.refusal("Lurah /n leave") == "besieged"
    realm.wait(SECOND)
    assert realm.refusal("Raja /sw capture Desa") == "not_won"


def test_an_occupied_town_keeps_its_people_but_cannot_leave():
    realm = occupied()
    assert (realm.town()["nation"], realm.town()["mayor"], realm["Hansip"].guard) == ("Merah", "Lurah", True)
    assert {realm.refusal(line) for line in ("Lurah /n leave", "Raja /n rank add Warga private")} == {"occupied"}


def test_a_won_revolt_frees_the_town():
    realm = occupied()
    realm.put("Lurah", BANNER)
    realm.do("Lurah /banner")
    realm.put("Lurah", FIELD)
    realm.until(FIRST_SESSION)
    realm.do("Hansip /attack Prajurit")
    realm.until(SIEGE_END)
    assert (realm.town()["nation"], realm.town()["occupied"], realm.town()["immune"]) == (None, False, True)


def test_new_settings_leave_a_siege_under_way_alone():
    realm = besieged()
    realm.world.settings = Settings("Europe/Lisbon", tuple(range(600, 1020, 60)), 1, 1)
    realm.until(FIRST_SESSION)
    realm.do("Prajurit /attack Sersan")
    realm.wait(5 * SECOND)
    assert (realm.siege()["session"], realm.siege()["attack"]) == (1, 50)


def test_sessions_never_overlap_when_the_clocks_go_forward():
    thursday = int(datetime.fromisoformat("2028-03-23T12:00+01:00").timestamp()) * SECOND
    starts = settings.session_starts(Settings("Europe/Berlin", tuple(range(24 * 60, 31 * 60, 60))), thursday)
    assert starts == tuple(starts[0] + hour * HOUR for hour in range(7))


@pytest.mark.parametrize(
    ("chosen", "code"),
    [
        (Settings(zone="Mars/Olympus"), "bad_zone"),
        (Settings(zone="../../etc/passwd"), "bad_zone"),
        (Settings(zone="Asia"), "bad_zone"),
        (Settings(zone=""), "bad_zone"),
        (Settings(sessions=(0, 60)), "bad_sessions"),
        (Settings(sessions=(0, 60, 119, 200, 300, 400, 500)), "sessions_overlap"),
        (Settings(kill_points=0), "bad_points"),
    ],
)
def test_settings_are_validated(chosen, code):
    with pytest.raises(Refused, match=code):
        settings.validate(chosen)
