import pytest

from games.refusal import Refused
from games.siege.settings import DAY, SECOND, WEEK
from tests.games.siege.scenario import FIELD, MONDAY, Scenario, besieged, settled


def alone(cell=(5, 5)):
    scenario = Scenario()
    scenario.join("Ani", cell)
    return scenario


def test_a_walk_goes_diagonally_then_straight_at_a_cell_a_second():
    scenario = alone()
    scenario.do("Ani /go 8 6")
    path = []
    for _ in range(4):
        scenario.wait(SECOND)
        path.append(scenario["Ani"].cell)
    assert path == [(6, 6), (7, 6), (8, 6), (8, 6)]


def test_a_step_is_slow_if_its_cell_held_a_block_when_it_began():
    scenario = alone()
    scenario.join("Bimo", (7, 5))
    scenario.do("Ani /break 5 5", "Ani /place dirt 6 5", "Ani /go 6 5", "Bimo /break 6 5")
    scenario.wait(2 * SECOND)
    assert scenario["Ani"].cell == (5, 5)
    scenario.wait(SECOND)
    assert scenario["Ani"].cell == (6, 5)


def test_leaving_drops_the_order_and_refuses_commands():
    scenario = alone()
    scenario.do("Ani /go 9 9")
    scenario.leave("Ani")
    assert scenario.refusal("Ani /stop") == "absent"
    scenario.join("ANI", (0, 0))
    scenario.wait(9 * SECOND)
    assert scenario["Ani"].cell == (5, 5)


def test_nobody_starts_off_the_map():
    with pytest.raises(Refused, match="off_map"):
        alone((0, 48))


def test_coins_buy_blocks_and_can_be_given():
    scenario = settled()
    scenario.do("Warga /shop buy glass 30", "Warga /pay Petani 70", "Petani /pay Petani 170")
    assert (scenario["Warga"].coins, scenario["Warga"].items, scenario["Petani"].coins) == (0, {"glass": 30}, 170)
    assert scenario.refusal("Warga /pay Petani 1") == "no_coins"


def test_only_residents_use_a_towns_chest_and_it_breaks_only_when_empty():
    scenario = settled()
    scenario.do("Lurah /shop buy chest 1", "Lurah /shop buy wood 5", "Lurah /place chest 10 10")
    scenario.do("Lurah /chest put wood 5 10 10")
    scenario.put("Petani", (11, 10))
    assert scenario.refusal("Petani /chest take wood 1 10 10") == "protected"
    assert scenario.refusal("Lurah /break 10 10") == "not_empty"
    scenario.do("Warga /t spawn", "Warga /chest take wood 5 10 10", "Warga /break 10 10")
    assert scenario["Warga"].items == {"wood": 5, "chest": 1}


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("Warga /t claim", "not_mayor"),
        ("Musafir /t claim", "no_town"),
        ("Warga /t new Lain", "has_town"),
        ("Musafir /t new DESA", "name_taken"),
        ("Musafir /t join Desa", "not_invited"),
        ("Lurah /t leave", "is_mayor"),
        ("Lurah /t kick Petani", "not_resident"),
        ("Lurah /t unclaim", "homeblock"),
        ("Lurah /t claim", "cell_taken"),
        ("Ratu /t delete", "capital"),
        ("Lurah /n kick Desa", "not_king"),
        ("Kades /n delete", "no_nation"),
        ("Lurah /n new Lain", "has_nation"),
        ("Raja /n kick Desa", "not_member"),
        ("Raja /n ally add Merah", "bad_arguments"),
        ("Warga /repair", "not_home"),
        ("Warga /break 0 0", "too_far"),
        ("Warga /place dirt 14 10", "no_item"),
        ("Lurah /chest take dirt 1 10 10", "no_chest"),
    ],
)
def test_a_refused_command_names_its_cause_and_changes_nothing(line, code):
    assert settled().refusal(line) == code


def test_claims_share_a_side_and_keep_two_cells_from_other_towns():
    scenario = settled()
    scenario.put("Lurah", (11, 11))
    assert scenario.refusal("Lurah /t claim") == "not_adjacent"
    for x in range(11, 16):
        scenario.put("Lurah", (x, 10))
        scenario.do("Lurah /t claim")
    scenario.put("Lurah", (16, 10))
    assert scenario.refusal("Lurah /t claim") == "too_close"


def test_a_town_founded_on_a_claim_is_too_close_to_it():
    scenario = settled()
    scenario.put("Musafir", (10, 10))
    assert scenario.refusal("Musafir /t new Baru") == "too_close"


def test_a_town_has_at_most_32_claims():
    scenario = alone((0, 0))
    scenario.do("Ani /t new Panjang")
    for x in range(1, 32):
        scenario.put("Ani", (x, 0))
        scenario.do("Ani /t claim")
    scenario.put("Ani", (32, 0))
    assert scenario.refusal("Ani /t claim") == "claim_limit"


def test_a_deleted_town_leaves_nothing_for_a_namesake_to_inherit():
    scenario = settled()
    scenario.do(
        "Raja /n invite Dusun", "Kades /t invite Musafir", "Kades /shop buy chest 3", "Kades /place chest 18 10"
    )
    scenario.do("Kades /chest put chest 2 18 10", "Kades /t delete", "Kades /t new Dusun")
    assert (scenario["Kades"].items, scenario["Ronda"].guard, scenario.look()["blocks"]) == ({"chest": 2}, False, {})
    assert scenario.refusal("Kades /n join Merah") == "not_invited"
    assert scenario.refusal("Musafir /t join Dusun") == "not_invited"


def test_a_deleted_nation_leaves_no_ranks_or_alliances():
    scenario = settled()
    scenario.do("Raja /n ally add Hijau", "Sultan /n delete", "Sultan /n new Hijau", "Sultan /n ally add Merah")
    assert scenario["Pelaut"].rank is None
    assert not scenario.state.are_allies("merah", "hijau")


def test_peace_takes_a_week_once_the_town_is_a_week_old_and_then_strips_ranks():
    scenario = settled()
    scenario.until(MONDAY + WEEK)
    scenario.do("Lurah /sw town togglepeaceful")
    scenario.wait(WEEK - SECOND)
    assert not scenario.town()["peaceful"]
    scenario.wait(SECOND)
    assert scenario.town()["peaceful"]
    assert not scenario["Hansip"].guard
    assert scenario.refusal("Lurah /t rank add Hansip guard") == "peaceful"


def test_toggling_again_cancels_a_pending_change():
    scenario = settled()
    scenario.until(MONDAY + WEEK)
    scenario.do("Lurah /sw town togglepeaceful", "Lurah /sw town togglepeaceful")
    scenario.wait(8 * DAY)
    assert not scenario.town()["peaceful"]


def test_even_a_new_town_cannot_duck_into_peace_until_its_siege_ends():
    scenario = besieged()
    scenario.do("Lurah /sw town togglepeaceful")
    assert (scenario.town()["peaceful"], scenario.town()["peace_pending"]) == (False, True)
    scenario.put("Raja", (9, 10))
    scenario.do("Raja /banner white")
    assert (scenario.town()["peaceful"], scenario.town()["peace_pending"]) == (True, False)


@pytest.mark.parametrize(
    ("line", "hearers"),
    [
        ("Warga /tc hai", {"lurah", "hansip", "warga"}),
        ("Warga /nc hai", {"lurah", "hansip", "warga", "ratu", "panglima", "sersan"}),
        ("Warga /ac hai", {"lurah", "hansip", "warga", "ratu", "panglima", "sersan", "sultan", "pelaut"}),
        ("Warga /msg raja hai", {"warga", "raja"}),
        ("Raja /l hai", {"raja", "petani"}),
    ],
)
def test_a_line_reaches_its_channel_and_nobody_else(line, hearers):
    scenario = settled()
    scenario.put("Petani", (38, 18))
    scenario.put("Prajurit", (39, 10))
    scenario.put("Musafir", FIELD)
    scenario.do("Ratu /n ally add Hijau", "Sultan /n ally add Biru", "Ratu /n ally add Merah", line)
    assert set(scenario.state.events[-1].hearers) == hearers


def test_a_town_or_nation_cannot_pass_for_another():
    scenario = settled()
    scenario.put("Musafir", (40, 40))
    assert scenario.refusal("Musafir /t new \u041aota") == scenario.refusal("Kades /n new B1ru") == "name_taken"
    scenario.do("Musafir /t new Kota2", "Musafir /n new Ila", "Kades /n new Lia")
