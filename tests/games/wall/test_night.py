import pytest

from games.refusal import Refused
from games.wall import edits, rounds
from games.wall.state import Live
from tests.games.wall.table import AYU, BUDI, CAKE, CITRA, PLAIN, ROSE, STAR, Table


def test_a_gift_in_the_grace_counts_and_added_time_brings_a_whole_grace_again():
    table = Table(duration=10, grace=5)
    table.wait(14)
    table.send(ROSE, 9)
    assert (table["remaining"], table["counting"], table["votes"]["a"]) == (0, True, 9)

    table.press("extend", seconds=30)
    table.wait(34.999)
    assert table["state"] == "running"
    table.wait(0.001)
    assert (table["state"], table["counting"]) == ("finished", False)


def test_an_open_combo_is_pending_until_it_joins_the_votes_once():
    table = Table()
    table.send(ROSE, 80, combo="k")
    assert (table["pending"], table["votes"]["a"]) == ({"a": 80}, 0)
    table.send(ROSE, 80, combo="k", end=True)
    assert (table["pending"], table["votes"]["a"]) == ({}, 80)


@pytest.mark.parametrize(("carry", "votes"), [(True, 1000), (False, 0)])
def test_with_carry_a_fans_gift_follows_their_favourite_to_the_next_card(carry, votes):
    table = Table()
    table.send(STAR)
    table.edit(CITRA, BUDI, id="next", carry=carry)
    table.press("start")
    table.send(PLAIN, 1000)
    assert (table["votes"]["b"], table["unallocated"]) == (votes, 1000 - votes)


def test_a_solos_gifts_stay_with_the_last_host_for_the_grace_after_a_change_by_hand():
    table = Table(AYU, BUDI, kind="solo", duration=30, grace=5)
    table.press("next")
    table.wait(4.999)
    table.send(STAR, 100)
    table.wait(0.001)
    table.send(ROSE, 1)
    assert (table["stage"], table["votes"]) == ("b", {"a": 100, "b": 1})


def test_a_solo_passes_through_its_queue_by_itself_and_then_finishes():
    table, stages = Table(AYU, BUDI, CITRA, kind="solo", duration=30, grace=2), []
    for _ in range(4):
        stages.append(table["stage"])
        table.wait(32)
    assert (stages, table["state"], table["rounds"]) == (["a", "b", "c", None], "finished", 1)


def test_the_slot_on_stage_cannot_be_removed():
    table = Table(kind="solo")
    with pytest.raises(Refused, match="on_stage"):
        table.edit(BUDI)


def test_a_knockout_drops_the_last_replays_a_tie_and_crowns_the_one_left():
    table = Table(AYU, BUDI, CITRA, kind="knockout")
    for gifts, out in (((ROSE,), []), ((ROSE, CAKE), ["b"]), ((CAKE, STAR), ["b", "a"])):
        table.press("reset")
        table.press("start")
        for gift in gifts:
            table.send(gift)
        table.press("end")
        assert table["out"] == out
    assert (table["champion"], table["unallocated"], table["earned"]["Budi"]) == ("c", 1, 1)
    table.press("reset")
    assert table["out"] == []


@pytest.mark.parametrize(("started", "out"), [(False, ["b"]), (True, [])])
def test_a_live_that_begins_again_makes_a_finished_knockout_fresh_and_leaves_a_ready_one_alone(started, out):
    table = Table(kind="knockout", started=started)
    table.press("eliminate", "b")
    rounds.end_live(table.wall, 0)
    rounds.begin_live(table.wall, Live(1, "900"), 0)
    assert (table["state"], table["out"]) == ("ready", out)


def test_a_reset_puts_nobody_out():
    table = Table(kind="knockout")
    table.send(ROSE)
    table.press("reset")
    assert table["out"] == []


def test_a_restored_slot_has_its_place_votes_and_picks_but_one_added_again_does_not():
    table = Table()
    table.send(ROSE, 7)
    table.edit(BUDI)
    edits.put_on_air(table.wall, edits.with_slot_restored(table.wall, "a"), table.now, restored="a")
    table.send(PLAIN, 10)
    assert (table["order"], table["votes"]["a"]) == (["a", "b"], 17)

    table.edit(BUDI)
    table.edit(AYU, BUDI)
    table.send(PLAIN, 10)
    assert table["votes"]["a"] == 0
    with pytest.raises(Refused, match="no_such_slot"):
        edits.with_slot_restored(table.wall, "a")
