import pytest
from msgspec.structs import replace

from games.refusal import Refused
from games.wall.card import Card
from tests.games.wall.table import AYU, BUDI, CAKE, PLAIN, ROSE, STAR, Table


def test_a_message_id_counts_once_but_a_message_without_one_always_counts():
    table = Table()
    for id in ("m", "m", None, None):
        table.send(ROSE, 2, diamonds=5, id=id)
    assert table["votes"] == {"a": 30, "b": 0}


def test_a_combo_counts_once_at_its_highest_count_and_first_price():
    table = Table()
    table.send(ROSE, 2, diamonds=3, combo="k")
    table.send(ROSE, 7, combo="k")
    assert table["received"] == 0
    table.send(ROSE, 5, combo="k", end=True)
    table.send(ROSE, 7, combo="k", end=True)
    assert table["votes"]["a"] == table["received"] == 21


def test_a_combo_with_no_end_settles_ten_seconds_after_its_last_rise_and_later_adds_only_the_excess():
    table = Table()
    table.send(ROSE, 4, combo="k")
    table.wait(6)
    table.send(ROSE, 4, combo="k")
    table.wait(3.999)
    assert table["votes"]["a"] == 0
    table.wait(0.001)
    assert table["votes"]["a"] == 4
    table.send(ROSE, 6, combo="k", end=True)
    assert table["votes"]["a"] == 6


def test_taps_before_the_buzzer_count_and_taps_before_start_do_not():
    table = Table(started=False, duration=5)
    table.send(ROSE, 2, combo="k")
    table.press("start")
    table.send(ROSE, 5, combo="k")
    table.wait(5)
    table.send(ROSE, 9, combo="k", end=True)
    assert (table["votes"]["a"], table["outside"]) == (3, 6)


def test_a_repeated_message_sent_before_the_round_is_outside_it_but_sets_the_pick():
    table = Table(started=False)
    table.wait(10)
    table.press("start")
    table.send(STAR, 3, combo="k", sent=9_999)
    table.send(PLAIN, 4, sent=10_000)
    assert (table["votes"], table["outside"]) == ({"a": 0, "b": 4}, 3)


@pytest.mark.parametrize(
    ("picked", "gift", "to", "slot", "route"),
    [
        (STAR, ROSE, "802", "a", "sticker"),
        (ROSE, PLAIN, "802", "b", "tap"),
        (ROSE, PLAIN, "777", None, "not_on_wall"),
        (ROSE, PLAIN, "900", "a", "pick"),
        (ROSE, PLAIN, None, "a", "pick"),
        (PLAIN, PLAIN, None, None, "no_pick"),
    ],
)
def test_a_sticker_beats_a_tap_which_beats_the_pick(picked, gift, to, slot, route):
    table = Table()
    table.send(picked)
    table.send(gift, to=to)
    last = table.ledger[-1]
    assert (last.slot and last.slot.id, last.route) == (slot, route)


def test_a_tap_on_a_host_with_two_slots_goes_to_the_pick_among_them_else_the_first():
    table = Table(AYU, replace(AYU, id="c", gift=CAKE))
    table.send(CAKE)
    table.send(PLAIN, 10, to="801")
    table.send(PLAIN, 100, to="801", viewer="sari")
    assert table["votes"] == {"a": 100, "c": 11}


def test_replacing_a_host_keeps_the_votes_but_voids_that_slots_picks_and_combos():
    table = Table()
    table.send(ROSE, 2, combo="k")
    table.send(STAR, viewer="sari")
    table.edit(replace(AYU, host="Dewi"), BUDI)
    table.send(ROSE, 5, combo="k", end=True)
    table.send(PLAIN, 10)
    table.send(PLAIN, 20, viewer="sari")
    assert (table["votes"], table["unallocated"]) == ({"a": 2, "b": 21}, 13)
    assert table["hosts"] == {"Ayu": 2, "Budi": 21}


def test_reordering_and_filling_an_empty_host_keep_votes_and_picks():
    table = Table(replace(AYU, host=None, account=None), BUDI)
    table.send(ROSE, 2)
    table.edit(BUDI, AYU)
    table.send(PLAIN, 10)
    assert (table["order"], table["votes"]["a"], table["hosts"]) == (["b", "a"], 12, {"Ayu": 10})


def test_another_card_saves_the_round_and_clears_every_pick():
    table = Table(mode="unlimited")
    table.send(ROSE, 2)
    table.put(Card("other", "Final", (AYU, BUDI), mode="unlimited"))
    table.send(PLAIN, 10)
    assert (table["rounds"], table["votes"]["a"], table["unallocated"]) == (1, 0, 10)


@pytest.mark.parametrize(("count", "diamonds"), [(0, 1), (1, -1), (10**6 + 1, 10**6)])
def test_an_impossible_gift_is_refused(count, diamonds):
    with pytest.raises(Refused, match="bad_gift"):
        Table().send(ROSE, count, diamonds=diamonds)


@pytest.mark.parametrize("recipients", [(None, "802", None), ("802", None, "802"), (None, None, "802")])
def test_a_combo_counts_once_although_only_some_of_its_messages_name_the_recipient(recipients):
    table = Table()
    for count, to in enumerate(recipients, 1):
        table.send(PLAIN, count, combo="k", to=to)
    table.wait(10)
    assert table["received"] == 3
    assert table["votes"]["b"] == (3 if recipients[0] else 0)


def test_a_second_recipient_is_a_second_combo_even_if_the_first_was_named_late():
    table = Table()
    table.send(ROSE, 4, combo="k")
    table.send(ROSE, 5, combo="k", to="802", end=True)
    table.send(ROSE, 2, combo="k", to="801", end=True)
    assert table["received"] == 7


def test_viewers_whom_tiktok_does_not_name_share_no_pick():
    table = Table()
    table.send(ROSE, viewer="0")
    table.send(PLAIN, 50, viewer="0")
    assert (table["votes"]["a"], table["unallocated"]) == (1, 50)


def test_a_repeated_tap_from_before_the_round_takes_only_itself_out():
    table = Table(started=False)
    table.wait(5)
    table.press("start")
    table.send(ROSE, 30, combo="k")
    table.send(ROSE, 1, combo="k", sent=4_000, end=True)
    assert (table["votes"]["a"], table["outside"]) == (0, 1)
    table.wait(10)
    assert (table["votes"]["a"], table["outside"]) == (29, 1)


@pytest.mark.parametrize(("sent", "votes"), [(4_999, 0), (5_000, 8), (6_999, 8), (7_000, 0)])
def test_a_gift_recovered_during_a_pause_counts_if_it_was_sent_while_the_round_collected(sent, votes):
    table = Table(started=False)
    table.wait(5)
    table.press("start")
    table.wait(2)
    table.press("pause")
    table.wait(1)
    table.send(ROSE, 8, sent=sent)
    assert (table["votes"]["a"], table["outside"]) == (votes, 8 - votes)


def test_a_later_count_cannot_take_a_combo_past_the_greatest_worth_at_its_first_price():
    table = Table()
    table.send(ROSE, 1, diamonds=10**12, combo="k")
    with pytest.raises(Refused, match="bad_gift"):
        table.send(ROSE, 2, diamonds=1, combo="k")
