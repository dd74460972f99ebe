import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.nametag import membership, play
from games.nametag.calls import Call
from games.nametag.resolve import ACTIONS, Choice
from games.nametag.room import LOG_LENGTH, Chat
from games.refusal import Refused
from tests.games.nametag.tables import TALK_BEGINS, advance, player, playing, room_of, scripted

ACTION_BEGINS = TALK_BEGINS + 30_000


def four():
    return scripted(player("A"), player("B", "blue"), player("C"), player("D", "blue"))


def rip(room, holder, attacker, target):
    play.choose(room, holder, Choice("hold", target))
    play.choose(room, attacker, Choice("attack", target))


def test_lines_show_one_a_second_and_a_player_is_out_only_with_their_line():
    room = four()
    rip(room, "A", "C", "B")
    seen = []

    for offset in (-1, 0, 1_999, 2_000, 3_999, 4_000):
        advance(room, ACTION_BEGINS + offset)
        seen.append((room.game.phase, len(room.game.shown), room.game.alive("blue")))

    assert seen == [
        ("talk", 0, 2), ("action", 1, 2), ("action", 2, 2), ("action", 3, 1), ("action", 4, 1), ("talk", 4, 1),
    ]  # fmt: skip
    assert room.game.choices == {}


def test_the_team_that_is_left_wins():
    room = four()
    rip(room, "A", "C", "B")
    advance(room, 40_000)
    rip(room, "A", "C", "D")
    advance(room, 80_000)

    assert (room.game.phase, room.game.result, room.game.turn) == ("over", "red", 2)


def test_five_quiet_turns_in_a_row_are_a_draw():
    room = four()
    advance(room, 40_000)
    rip(room, "A", "C", "B")
    advance(room, 999_000)

    assert (room.game.result, room.game.turn, room.game.quiet) == ("draw", 7, 5)


def test_nobody_left_is_a_draw():
    room = four()
    for name, target in ("AB", "BA", "CD", "DC"):
        play.choose(room, name, Choice("attack", target))
    advance(room, 50_000)

    assert (room.game.result, room.game.turn) == ("draw", 1)


def test_ties_are_broken_at_random_outside_a_script():
    def first_holder(seed):
        room = four()
        room.game.ties_by_seat = False
        play.choose(room, "A", Choice("hold", "B"))
        play.choose(room, "C", Choice("hold", "B"))
        play.advance(room, ACTION_BEGINS, random.Random(seed))
        return room.game.shown[0].actor

    assert {first_holder(seed) for seed in range(20)} == {"A", "C"}
    assert not playing().game.ties_by_seat


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.sampled_from([4, 6, 8, 10, 12]), st.integers())
def test_every_game_ends(size, seed):
    room, chance = playing(size, seed), random.Random(seed)
    while room.running:
        names = [one.name for one in room.game.standing()]
        for name in names if room.game.phase == "talk" else ():
            target = chance.choice([one for one in names if one != name])
            play.choose(room, name.lower(), Choice(chance.choice(ACTIONS), target))
        play.advance(room, play.next_due(room), chance)
        assert room.game.turn <= 5 * size

    assert play.next_due(room) is None


@pytest.mark.parametrize(
    ("name", "target", "round_id", "code"),
    [
        ("A", "A", None, "self_target"),
        ("A", "B", None, "target_out"),
        ("B", "A", None, "player_out"),
        ("A", "Z", None, "unknown_player"),
        ("A", "D", "1.1", "stale_choice"),
        ("A", "D", "0.2", "stale_choice"),
    ],
)
def test_a_refused_choice_leaves_the_earlier_one(name, target, round_id, code):
    room = four()
    rip(room, "A", "C", "B")
    advance(room, 40_000)
    play.choose(room, "A", Choice("help", "C"), "1.2")

    with pytest.raises(Refused, match=code):
        play.choose(room, name, Choice("hold", target), round_id)

    assert room.game.choices == {"A": Choice("help", "C")}


def test_nobody_chats_or_chooses_during_the_action():
    room = playing()
    advance(room, ACTION_BEGINS)

    with pytest.raises(Refused, match="chat_closed"):
        play.say(room, "ayu", "halo", ACTION_BEGINS)
    with pytest.raises(Refused, match="not_now"):
        play.choose(room, "ayu", None)


@pytest.mark.parametrize(("text", "code"), [(" \u200b", "chat_empty"), ("a" * 201, "chat_too_long")])
def test_an_empty_or_long_line_is_refused(text, code):
    with pytest.raises(Refused, match=code):
        play.say(room_of(1), "ayu", text, 0)


def test_a_flood_is_refused_until_it_slows():
    room = room_of(2)
    for _ in range(play.CHAT_BURST):
        play.say(room, "ayu", "halo", 0)

    with pytest.raises(Refused, match="chat_flood"):
        play.say(room, "ayu", "halo", play.CHAT_INTERVAL_MS - 1)
    play.say(room, "budi", "halo", 0)
    play.say(room, "ayu", "halo", play.CHAT_INTERVAL_MS)


def test_the_log_keeps_only_its_latest_entries():
    room = room_of(1)
    for number in range(300):
        play.say(room, "ayu", str(number), number * 2_000)

    assert len(room.log) == LOG_LENGTH
    assert room.log[-1].event == Chat("Ayu", "299")


@pytest.mark.parametrize(
    ("text", "event"),
    [
        ("Tim merah, aku tahan Budi.", Call("Ayu", "red", "Budi")),
        ("tim BIRU aku tahan budi", Call("Ayu", "blue", "Budi")),
        ("Team blue, I hold Dedi.", Call("Ayu", "blue", "Dedi")),
        ("Tim merah, aku tahan Zaki.", Chat("Ayu", "Tim merah, aku tahan Zaki.")),
        ("Budi OUT!\nBudi adalah tim biru.", Chat("Ayu", "Budi OUT! Budi adalah tim biru.")),
    ],
)
def test_a_typed_call_is_a_call_and_anything_else_is_chat(text, event):
    room = playing()
    play.say(room, "ayu", text, TALK_BEGINS)

    assert room.log[-1].event == event


def test_the_call_button_calls_and_holds_or_does_neither():
    room = playing()
    play.call(room, "ayu", "blue", "Dedi", "1.1", TALK_BEGINS)
    membership.set_muted(room, "Ayu", True)

    with pytest.raises(Refused, match="muted"):
        play.call(room, "ayu", "red", "Budi", "1.1", TALK_BEGINS)

    assert room.game.calls == [Call("Ayu", "blue", "Dedi")]
    assert room.game.choices == {"Ayu": Choice("hold", "Dedi")}


def test_a_latecomer_only_watches_until_the_next_game():
    room = playing()
    membership.join(room, "eka", "Eka", TALK_BEGINS)

    with pytest.raises(Refused, match="watching"):
        play.choose(room, "eka", Choice("hold", "Ayu"))
    with pytest.raises(Refused, match="watching"):
        play.say(room, "eka", "halo", TALK_BEGINS)
    advance(room, 999_000)
    play.start(room, "ayu", 999_000, random.Random(), fill_with_bots=True)

    assert [one.name for one in room.game.players][4:] == ["Eka", "Semar"]


def test_an_outage_costs_no_turn_and_a_quick_restart_adds_no_time():
    room = playing()
    play.choose(room, "ayu", Choice("hold", "Budi"))

    play.resume(room, ACTION_BEGINS)
    assert room.game.due == ACTION_BEGINS
    play.resume(room, 600_000)
    advance(room, 600_000)

    assert (room.game.phase, room.game.turn, room.game.due) == ("talk", 1, 630_000)
    assert room.game.choices == {"Ayu": Choice("hold", "Budi")}
