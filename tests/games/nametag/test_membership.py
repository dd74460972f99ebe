import random

import pytest

from games.nametag import membership, play
from games.nametag.calls import read_call
from games.nametag.membership import CREATOR_AWAY_MS, EXPIRY_MS
from games.nametag.views import view_of
from games.refusal import Refused
from tests.games.nametag.tables import advance, playing, room_of


def names(members):
    return [member.name for member in members]


@pytest.mark.parametrize("name", ["Budi", " bUDI ", "Bu di", "Bu\u200bdi", "Вudі", "semar"])
def test_a_name_like_one_in_the_room_is_refused(name):
    room = room_of(2)
    membership.add_bot(room, "ayu")

    with pytest.raises(Refused, match="name_taken"):
        membership.join(room, "other", name, 0)


def test_joining_twice_takes_one_seat():
    room = room_of(2)
    membership.join(room, "budi", "Budi Lagi", 0)

    assert names(room.members) == ["Ayu", "Budi"]


def test_a_thirteenth_player_is_refused_but_may_watch_and_gets_the_next_free_seat():
    room = room_of(12)
    with pytest.raises(Refused, match="room_full"):
        membership.join(room, "mira", "Mira", 0)
    with pytest.raises(Refused, match="room_full"):
        membership.add_bot(room, "ayu")

    membership.join(room, "mira", "Mira", 0, watch=True)
    assert "Mira" not in names(room.seated())
    membership.leave(room, "budi")
    assert "Mira" in names(room.seated())


def test_watchers_are_limited_too():
    room = playing(12)
    for letter in "abcdefghjkmn":
        membership.join(room, letter, letter, 0)

    with pytest.raises(Refused, match="room_packed"):
        membership.join(room, "z", "z", 0, watch=True)


@pytest.mark.parametrize(
    "deed",
    [
        lambda room: play.start(room, "budi", 0, random.Random()),
        lambda room: membership.kick(room, "budi", "Citra"),
        lambda room: membership.add_bot(room, "budi"),
        lambda room: membership.set_listed(room, "budi", False),
    ],
)
def test_only_the_creator_runs_the_room(deed):
    with pytest.raises(Refused, match="not_creator"):
        deed(room_of(4))


def test_a_kicked_person_cannot_return_but_a_removed_bot_can():
    room = room_of(2)
    membership.add_bot(room, "ayu")
    membership.kick(room, "ayu", "Budi")
    membership.kick(room, "ayu", "Semar")
    membership.add_bot(room, "ayu")

    with pytest.raises(Refused, match="kicked"):
        membership.join(room, "budi", "Budi", 0)
    assert names(room.members) == ["Ayu", "Semar"]


def test_the_creators_role_passes_to_a_person_who_is_there():
    room = room_of(1)
    membership.add_bot(room, "ayu")
    membership.join(room, "budi", "Budi", 0)
    membership.join(room, "citra", "Citra", 0)
    membership.set_present(room, "citra", True, 0)

    membership.leave(room, "ayu")

    assert room.creator == "citra"


def test_a_creator_who_stays_away_loses_the_role():
    room = room_of(2)
    membership.set_present(room, "ayu", False, 1_000)

    advance(room, CREATOR_AWAY_MS + 999)
    assert room.creator == "ayu"
    advance(room, CREATOR_AWAY_MS + 1_000)
    assert room.creator == "budi"


def test_a_seat_is_kept_for_whoever_walks_out_until_the_game_ends():
    room = playing()
    membership.leave(room, "budi")
    membership.leave(room, "citra")
    with pytest.raises(Refused, match="name_taken"):
        membership.join(room, "other", "Budi", 0)

    membership.join(room, "budi", "Another name", 0)
    assert room.member("budi").dealt
    advance(room, 999_000)
    assert names(room.members) == ["Ayu", "Budi", "Dedi"]


def test_a_room_expires_only_once_everybody_is_away():
    room = room_of(2)
    membership.add_bot(room, "ayu")
    membership.set_present(room, "ayu", False, 1_000)
    assert membership.expiry(room) is None

    membership.set_present(room, "budi", False, 5_000)
    assert membership.expiry(room) == 5_000 + EXPIRY_MS


def test_a_mute_outlasts_joining_again():
    room = room_of(2)
    membership.set_muted(room, "Budi", True)
    membership.leave(room, "budi")
    membership.join(room, "budi", "Bukan Budi", 0)

    with pytest.raises(Refused, match="muted"):
        play.say(room, "budi", "halo", 0)
    membership.set_muted(room, "Budi", False)
    play.say(room, "budi", "halo", 0)


def test_a_ban_is_lifted_by_the_creator_but_the_owners_only_by_the_owner():
    room = room_of(4)
    membership.kick(room, "ayu", "Budi")
    membership.kick_as_owner(room, "Citra")
    budi, citra = view_of(room).public.roster.bans
    assert (budi.name, citra.name) == ("Budi", "Citra")
    for by, ban, code in (("dedi", budi, "not_creator"), ("ayu", citra, "owners_ban")):
        with pytest.raises(Refused, match=code):
            membership.lift_ban(room, by, ban.key)
    membership.lift_ban(room, "ayu", budi.key)
    membership.join(room, "budi", "Budi Baru", now=0)
    with pytest.raises(Refused, match="kicked"):
        membership.join(room, "citra", "Citra", now=0)
    membership.lift_ban_as_owner(room, citra.key)
    membership.join(room, "citra", "Citra", now=0)
    membership.kick_as_owner(room, "Ayu")
    assert ([one.name for one in room.members], room.creator) == (["Dedi", "Budi Baru", "Citra"], "dedi")


def test_a_muted_player_cannot_speak_through_a_new_name():
    room = room_of(2)
    membership.set_muted(room, "Budi", True)
    log = list(room.log)
    membership.leave(room, "budi")
    with pytest.raises(Refused, match="name_taken"):
        membership.join(room, "other", "Budi", now=0)
    membership.join(room, "budi", "beli di toko X", now=0)
    assert ([one.name for one in room.members], room.log) == (["Ayu", "Budi"], log)


def test_ila_plays_beside_lia_and_a_call_finds_the_right_one():
    room = room_of(1)
    for name in ("Ila", "Lia"):
        membership.join(room, name, name, now=0)
    calls = [read_call("Ayu", f"tim merah aku tahan {name}", ["Ila", "Lia"]) for name in ("lia", "ila")]
    assert [call.target for call in calls] == ["Lia", "Ila"]
