import random
from collections import Counter

import pytest

from games.wall.kinds.pk import Duel
from games.wall.scoreboard import Supporter
from services.show.shows import Shows
from services.world import World
from tests.support.overlay import card_of, pk_of, play, votes_for
from tests.support.tiktok_messages import gift


def board(show):
    return show.part(Shows).on_air.audience.view.board


def duel(show):
    return board(show).detail


def names(team):
    return [(supporter.name, supporter.votes) for supporter in team.supporters]


def win(show, step, *votes):
    """Plays a whole PK with these votes by slot, and returns the result."""
    show.put_card(step)
    show.press("reset")
    show.press("start")
    show.send(*(votes_for(slot, diamonds) for slot, diamonds in enumerate(votes)))
    show.advance(60)
    return board(show).result


def test_a_side_scores_the_sum_of_its_slots_and_holds_that_share_of_the_bar(show):
    play(show, pk_of("llr"))
    assert duel(show).share == 0.5

    show.send(votes_for(0, 10), votes_for(1, 20), votes_for(2, 10))

    assert (duel(show).left.total, duel(show).right.total, duel(show).share) == (30, 10, 0.75)
    assert board(show).result is None


def test_the_top_three_supporters_add_up_over_a_side_and_the_first_to_a_total_stays_ahead(show):
    play(show, pk_of("llr"))
    show.send(votes_for(0, 5, 1, "A"), votes_for(0, 7, 2, "B"), votes_for(1, 1, 3, "C"), votes_for(1, 2, 4, "D"))
    show.send(votes_for(1, 2, 1, "A"), votes_for(2, 9, 1, "A"))

    assert names(duel(show).left) == [("B", 7), ("A", 7), ("D", 2)]
    assert names(duel(show).right) == [("A", 9)]


def test_only_gifts_that_became_votes_make_a_supporter(show):
    show.put_card(pk_of())
    show.begin_live()
    show.send(votes_for(0, 5, 1))
    show.press("start")
    show.send(gift(10**9, viewer=2, gift=42, diamonds=50))
    show.press("pause")
    show.send(votes_for(0, 5, 3))

    assert duel(show).left.supporters == duel(show).right.supporters == ()


def test_a_slot_that_changes_sides_takes_its_votes_and_supporters_along(show):
    play(show, pk_of("llr"))
    show.send(votes_for(0, 3, 1, "A"), votes_for(1, 8, 2, "B"), votes_for(2, 1, 2, "B"))

    show.put_card(pk_of("lrr"))

    assert (duel(show).left.total, names(duel(show).left)) == (3, [("A", 3)])
    assert (duel(show).right.total, names(duel(show).right)) == (9, [("B", 9)])


def test_a_removed_slots_supporters_do_not_come_back_with_its_id(show):
    play(show, pk_of("lrr"))
    show.send(votes_for(2, 8, 1, "A"))
    for sides in ("lr", "lrr", "lrl"):
        show.put_card(pk_of(sides))
        assert duel(show).left.supporters == duel(show).right.supporters == ()


def test_a_saved_result_outlasts_edits_late_gifts_and_a_restart(show):
    play(show, pk_of("llr"))
    show.send(votes_for(0, 3), votes_for(1, 8), votes_for(2, 9))
    show.advance(60)
    saved = board(show)
    assert (saved.result.winner, saved.result.leader, saved.detail.left.total) == ("left", "s1", 11)

    show.put_card(pk_of("rl"))
    show.send(votes_for(0, 100))
    assert board(show) == saved
    show.restart()
    assert board(show) == saved

    show.press("reset")
    assert (board(show).result, duel(show).left.total, duel(show).left.supporters) == (None, 0, ())


def test_a_combo_still_open_at_the_buzzer_counts_for_the_result_and_its_supporter(show):
    play(show, pk_of())
    show.send(votes_for(1, 4))
    show.advance(58)
    show.send(gift(10**9, viewer=7, count=5, group=1))
    show.advance(2)

    assert board(show).result.winner == "left"
    assert duel(show).left.supporters == (Supporter("Viewer 7", 5),)


def test_a_streak_follows_the_host_across_sides_cards_and_restarts(show):
    show.begin_live()
    assert win(show, pk_of("lr"), 2, 1).streak == 1
    assert win(show, pk_of("rl"), 2, 1).streak == 2
    show.restart()
    assert win(show, pk_of("lr", ("Citra", "Dewi"), name="Lain"), 2, 1).streak == 1
    assert win(show, pk_of("lr", ("Citra", "Ayu"), name="Final"), 1, 2).streak == 3


def test_a_teams_streak_is_the_one_that_all_its_hosts_have(show):
    show.begin_live()
    win(show, pk_of("lr"), 2, 1)
    assert win(show, pk_of("lrl"), 2, 1).streak == 1


@pytest.mark.parametrize(("votes", "streak"), [((1, 2), 1), ((2, 2), 1), ((0, 0), 2)])
def test_a_loss_or_a_draw_ends_a_streak_but_a_round_without_votes_does_not(show, votes, streak):
    show.begin_live()
    win(show, pk_of(), 2, 1)
    win(show, pk_of(), *votes)
    assert win(show, pk_of(), 2, 1).streak == streak


def test_a_streak_survives_a_wall_round_but_not_a_new_live(show):
    show.begin_live()
    win(show, pk_of(), 2, 1)
    play(show, card_of(2, name="Dinding"))
    show.send(votes_for(1, 5))
    assert duel(show) is None
    assert win(show, pk_of(), 2, 1).streak == 2
    show.begin_live("2")
    assert win(show, pk_of(), 2, 1).streak == 1


def test_fog_comes_on_time_freezes_the_bar_and_lifts_at_the_buzzer(show):
    play(show, pk_of(fog=15))
    show.send(votes_for(0, 30), votes_for(1, 10))
    show.advance(44.999)
    assert not board(show).fog
    show.advance(0.001)
    frozen = Duel(0.75)
    assert (board(show).fog, duel(show)) == (True, frozen)

    show.send(votes_for(1, 500))
    assert duel(show) == frozen
    show.press("pause")
    show.advance(100)
    show.restart()
    assert duel(show) == frozen
    assert show.wall()["sides"] == {"left": 30, "right": 510}

    show.press("resume")
    show.advance(15)
    assert (board(show).fog, duel(show).right.total, board(show).result.winner) == (False, 510, "right")


def test_fog_that_came_while_the_program_was_down_hides_what_settled_under_it(show):
    play(show, pk_of(fog=15))
    show.send(votes_for(1, 10))
    show.advance(40)
    show.send(gift(10**9, count=90, group=1))
    show.stop()
    show.clock.move_to(show.clock.now() + 12_000)
    show.start()
    show.sync()

    assert show.wall()["sides"] == {"left": 90, "right": 10}
    assert duel(show) == Duel(0)


def test_under_fog_the_audiences_whole_view_is_the_same_whatever_is_given(show):
    play(show, pk_of(fog=15))
    show.send(votes_for(0, 30))
    show.advance(45)
    seen = show.part(Shows).on_air.audience.view

    show.send(votes_for(1, 987_654, 5, "Rahasia"))

    assert show.part(Shows).on_air.audience.view == seen
    assert [slot.votes for slot in seen.board.slots] == [None, None]


def test_fog_as_long_as_the_round_starts_from_an_even_bar(show):
    show.begin_live()
    win(show, pk_of(fog=60), 9, 1)
    show.press("reset")
    assert not board(show).fog
    show.press("start")
    show.send(votes_for(0, 5))
    assert duel(show) == Duel(0.5)


@pytest.mark.parametrize("seed", range(3))
def test_supporters_match_a_recount_after_any_gifts_moves_and_reloads(show, seed):
    rng, sides, given = random.Random(seed), "lrlr", []
    play(show, pk_of(sides))
    for _ in range(60):
        if rng.random() < 0.2:
            sides = "lr" + "".join(rng.choices("lr", k=2))
            show.put_card(pk_of(sides))
        elif rng.random() < 0.1:
            show.part(World).loop.reload()
        else:
            given.append((rng.randrange(4), rng.randint(1, 9), rng.randint(1, 6)))
            show.send(votes_for(*given[-1]))
        for side, team in (("l", duel(show).left), ("r", duel(show).right)):
            recount = Counter()
            for slot, diamonds, viewer in given:
                recount[f"Viewer {viewer}"] += diamonds if sides[slot] == side else 0
            assert [votes for _, votes in names(team)] == [votes for _, votes in (+recount).most_common(3)]
            assert all(recount[name] == votes for name, votes in names(team))
