from fractions import Fraction
from math import floor

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from games.refusal import Refused
from games.wall import decay, rounds, scores
from games.wall.card import Card, Slot
from games.wall.state import Live, Tally
from tests.games.wall.table import AYU, ROSE, STAR, Table


def test_a_pause_holds_the_countdown_and_keeps_gifts_out():
    table = Table(duration=60)
    table.wait(20)
    table.press("pause")
    table.wait(500)
    table.send(ROSE)
    table.press("resume")
    table.wait(39.5)
    assert (table["remaining"], table["votes"]["a"], table["outside"]) == (0.5, 0, 1)


def test_final_votes_stay_up_until_a_reset_and_the_round_is_saved_once():
    table = Table(duration=5)
    table.send(ROSE, 3)
    table.wait(60)
    with pytest.raises(Refused, match="reset_first"):
        table.press("start")
    assert (table["state"], table["votes"]["a"]) == ("finished", 3)
    table.press("reset")
    assert (table["state"], table["votes"]["a"], table["rounds"]) == ("ready", 0, 1)


def test_ending_an_unlimited_round_opens_the_next_only_while_a_live_is_on():
    table = Table(mode="unlimited")
    table.press("end")
    assert (table["state"], table["rounds"]) == ("running", 1)
    rounds.end_live(table.wall, table.now)
    table.press("reset")
    assert (table["state"], table["rounds"]) == ("ready", 2)


def test_the_same_live_can_begin_again_with_its_totals_but_another_room_starts_from_nothing():
    table = Table()
    table.send(ROSE, 3)
    rounds.end_live(table.wall, 0)
    rounds.begin_live(table.wall, Live(1), 0)
    assert (table["state"], table["received"]) == ("ready", 3)
    rounds.begin_live(table.wall, Live(2), 0)
    assert table["received"] == 0


def test_among_equals_the_first_to_get_there_leads_and_nobody_leads_at_zero():
    table = Table()
    assert table["leader"] is None
    table.send(STAR, 5)
    table.send(ROSE, 5)
    assert table["leader"] == "b"


@given(base=st.integers(0, 10**12), percent=st.integers(1, 100), seconds=st.integers(0, 3000))
def test_fading_is_exact(base, percent, seconds):
    card = Card("c", "c", decay="fade", idle=1, percent=percent)
    exact = floor(base * Fraction(100 - percent, 100) ** seconds)
    assert decay.shown(card, Tally(1, base), 1000 + seconds * 1000 + 999) == exact


def test_decay_stands_still_in_a_pause_and_never_touches_what_a_host_is_credited():
    table = Table(decay="fade", idle=2, percent=50)
    table.send(ROSE, 80)
    assert scores.next_decay(table.wall, table.now) == 2000
    table.wait(3)
    assert (table["votes"]["a"], table["fading"]) == (40, ["a"])
    table.press("pause")
    table.wait(100)
    assert (table["votes"]["a"], table["fading"], table["hosts"]) == (40, [], {"Ayu": 80})


def test_turning_decay_off_brings_nothing_back():
    table = Table(decay="reset", idle=2)
    table.send(ROSE, 80)
    table.wait(2)
    table.edit(decay="none")
    assert table["votes"]["a"] == 0


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"slots": tuple(Slot(str(n)) for n in range(25))}, "too_many_slots"),
        ({"slots": (AYU, replace(AYU, id="b"))}, "gift_in_use"),
        ({"slots": (replace(AYU, text="🇮🇩" * 7),)}, "text_too_long"),
        ({"slots": (Slot("a"), Slot("a"))}, "bad_card"),
        ({"duration": 4}, "out_of_range"),
        ({"idle": 1.5}, "out_of_range"),
        ({"mode": "forever"}, "out_of_range"),
    ],
)
def test_a_refused_card_changes_nothing(changes, code):
    table = Table(replace(AYU, text="🇮🇩" * 6))
    table.send(ROSE, 2, combo="k")
    before = repr(table.wall)
    with pytest.raises(Refused, match=code):
        table.put(replace(table.wall.card, id="other", **changes))
    assert repr(table.wall) == before
