from games.wall.ladder import Rung, ladder


def test_taking_the_next_place_needs_one_vote_more_than_it_has():
    rungs = ladder(["b", "a", "c", "d"], {"a": 50, "b": 200, "c": 50, "d": 0})

    assert rungs == (Rung("b", 1, None), Rung("a", 0.25, 151), Rung("c", 0.25, 1), Rung("d", 0, 51))


def test_before_any_vote_every_bar_is_empty_and_one_vote_moves_a_slot_up():
    assert ladder(["a", "b"], {"a": 0, "b": 0}) == (Rung("a", 0, None), Rung("b", 0, 1))


def test_an_arena_may_have_no_slots():
    assert ladder([], {}) == ()
