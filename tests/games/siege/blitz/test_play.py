import random

import pytest

from games.siege.blitz import field, play
from games.siege.blitz.state import Viewer
from games.siege.blitz.times import MUSTER, Times
from games.siege.blitz.view import best_of, view_of
from games.siege.settings import SECOND
from games.siege.state import FULL_HEALTH, SIDES

SHORT = Times(sessions=2, session=40)


def siege(attack=0, defence=0, seed=1, times=SHORT, hidden=()):
    """Viewers are a0, a1, ... and d0, d1, ..."""
    blitz = play.begin(times, random.Random(seed).random, lambda viewer: viewer in hidden)
    for side, count in zip(SIDES, (attack, defence), strict=True):
        for n in range(count):
            play.enlist(blitz, Viewer(f"{side[0]}{n}"), side, 0)
    return blitz


def seconds(blitz):
    while blitz.siege.winner is None:
        play.advance(blitz, blitz.world.now + SECOND)
        yield blitz.world.now


def play_until(blitz, found):
    return next(one for _ in seconds(blitz) for one in blitz.fielded() if one.viewer and found(one))


def test_the_default_siege_is_three_sessions_of_three_minutes():
    blitz = siege(times=Times())
    in_session = [blitz.siege.session for _ in seconds(blitz)]
    assert [in_session.count(n) for n in (1, 2, 3)] == [180, 180, 180]
    assert blitz.world.now == 584 * SECOND


def test_bots_keep_a_side_at_four_and_give_way_to_viewers():
    blitz = siege(attack=1, defence=5)
    for _ in seconds(blitz):
        bots = [sum(one.viewer is None for one in army.fielded.values()) for army in blitz.armies.values()]
        assert bots == [3, 0]
    assert all(merit.viewer[0] in "ad" for merit in best_of(blitz))


def test_a_viewer_enlists_for_good():
    blitz = siege(attack=1)
    play.enlist(blitz, Viewer("a0"), "defence", 0)
    assert (blitz.soldiers["a0"].side, blitz.armies["attack"].enlisted, blitz.armies["defence"].enlisted) == (
        "attack",
        1,
        0,
    )


@pytest.mark.parametrize("crowds", [(150, 150), (150, 0), (31, 33)])
def test_thirty_a_side_are_on_the_field_each_on_a_cell_of_its_own_and_all_get_to_play(crowds):
    blitz = siege(*crowds)
    for _ in seconds(blitz):
        cells = [one.player.cell for one in blitz.fielded() if one.player.alive]
        assert len(set(cells)) == len(cells) or blitz.siege.winner
        assert [len(army.fielded) for army in blitz.armies.values()] == [30, 30 if crowds[1] else 4]
    assert all(one.entered_at is not None for one in blitz.soldiers.values())


def test_newcomers_come_on_in_the_order_in_which_they_enlisted():
    blitz, first_turns = siege(60, 60), {}
    for now in seconds(blitz):
        first_turns = dict.fromkeys(blitz.armies["attack"].fielded, now) | first_turns
    turns = [first_turns[f"a{n}"] for n in range(60)]
    assert turns == sorted(turns)


def test_the_banner_takes_twenty_seconds_and_then_pays_every_five():
    blitz = siege(attack=1)
    hero = blitz.soldiers["a0"]
    hero.stance = "guard"
    held = []
    for now in seconds(blitz):
        play.reward_gift(blitz, hero, 1)
        for one in blitz.fielded():
            one.stance = "guard" if one is hero else "charge"
        if blitz.siege.session == 1 and (timer := blitz.siege.timers.get("a0")):
            since = timer.since
        if blitz.siege.session == 1 and blitz.siege.holder == "attack":
            held.append((now - since, blitz.siege.points("attack") - 50 * blitz.armies["attack"].kills))
    assert held[:11] == [((20 + n) * SECOND, n // 5 * 100) for n in range(11)]
    assert hero.captures


def test_serbu_leaves_the_banner_and_jaga_goes_to_it():
    for stance, at_banner in (("guard", True), ("charge", False)):
        blitz = siege(attack=1)
        hero = blitz.soldiers["a0"]
        hero.stance = stance
        for one in blitz.fielded():
            one.shielded_until = 10**9
        play.advance(blitz, MUSTER + 10 * SECOND)
        assert (hero.player.cell in field.POSTS) == at_banner


def test_the_fallen_are_back_after_eight_seconds():
    blitz = siege(4, 4)
    fallen = play_until(blitz, lambda one: not one.player.alive)
    fell_at = blitz.world.now
    assert next(now for now in seconds(blitz) if fallen.player.alive) == fell_at + 8 * SECOND


def test_likes_heal_the_living_up_to_a_cap_a_second():
    blitz = siege(attack=1)
    soldier = blitz.soldiers["a0"]
    soldier.player.health = 10
    for likes, health in ((2, 12), (500, 13), (1, 13)):
        play.heal(blitz, soldier, likes)
        assert soldier.player.health == health
    play.advance(blitz, SECOND)
    play.heal(blitz, soldier, 500)
    assert soldier.player.health == 16
    soldier.player.health, soldier.healed = 0, 0
    play.heal(blitz, soldier, 500)
    assert not soldier.player.alive


def test_a_gift_brings_back_the_fallen_and_nothing_hurts_them_until_its_shield_is_over():
    blitz = siege(4, 20)
    giver = play_until(blitz, lambda one: one.side == "attack" and not one.player.alive)
    play.reward_gift(blitz, giver, 30)
    given_at = blitz.world.now
    assert giver.player.health == FULL_HEALTH
    hurt_at = next(now for now in seconds(blitz) if giver.player.health < FULL_HEALTH)
    assert hurt_at > given_at + 12 * SECOND


def test_a_shield_grows_with_the_gift_and_adds_up_to_a_cap():
    assert [play.shield_for(worth) // SECOND for worth in (1, 30, 100, 243, 10**12)] == [4, 12, 20, 30, 30]
    blitz = siege(attack=1)
    for shield in (12, 24, 30, 30):
        play.reward_gift(blitz, blitz.soldiers["a0"], 30)
        assert blitz.soldiers["a0"].shielded_until == shield * SECOND


def test_a_gift_from_the_queue_comes_on_at_once_and_not_in_place_of_another_giver():
    blitz = siege(attack=40)
    play.reward_gift(blitz, blitz.soldiers["a0"], 1)
    play.reward_tap(blitz, blitz.soldiers["a39"])
    fielded = blitz.armies["attack"].fielded
    assert (len(fielded), "a39" in fielded, "a0" in fielded) == (30, True, True)


def test_a_hidden_viewer_leaves_the_field_and_the_honours_whatever_they_send():
    hidden = {"a1"}
    blitz = siege(2, 2, hidden=hidden)
    hidden.add(play_until(blitz, lambda one: one.kills and one.side == "defence").player.key)
    for _ in seconds(blitz):
        play.reward_gift(blitz, blitz.soldiers["a1"], 100)
        view = view_of(blitz, best_of(blitz))
        assert not hidden & {*(one.key for one in view.soldiers), *(merit.viewer for merit in view.best)}
    assert len(view.soldiers) == 8


def test_the_side_with_more_points_wins_and_a_seed_decides_everything():
    one, again = siege(5, 10), siege(5, 10)
    play.advance(one, 10**9)
    list(seconds(again))
    view = view_of(one, best_of(one))
    assert view == view_of(again, best_of(again))
    assert (view.winner, view.defence.points > view.attack.points, len(view.best)) == ("defence", True, 3)


@pytest.mark.parametrize("crowd", [3, 12, 45])
def test_neither_side_is_favoured_since_swapping_them_mirrors_the_siege(crowd, monkeypatch):
    def points(sides):
        for module in ("state", "turns"):
            monkeypatch.setattr(f"games.siege.blitz.{module}.SIDES", sides)
        blitz, chance = play.begin(SHORT, random.Random(1).random), random.Random(2)
        for n in range(2 * crowd):
            play.enlist(blitz, Viewer(str(n)), sides[n % 2], 0)
        for now in seconds(blitz):
            play.heal(blitz, blitz.soldiers[str(chance.randrange(2 * crowd))], 5)
            if now % (7 * SECOND) == 0:
                play.reward_gift(blitz, blitz.soldiers[str(chance.randrange(2 * crowd))], 30)
        return [blitz.siege.points(side) for side in sides]

    first, second = points(SIDES)
    assert first != second
    assert points(SIDES[::-1]) == [first, second]
