from contextlib import closing

import pytest
from sqlalchemy import func, select

from games.nametag import membership, play
from games.nametag.membership import EXPIRY_MS
from games.nametag.room import LOG_LENGTH, Chat
from games.refusal import Refused
from runtime.clock import ScriptedClock
from runtime.hub import Hub
from services.nametag.rooms import MAX_ROOMS, Rooms
from services.world import World
from storage import nametag as store


@pytest.fixture
def world():
    with closing(World(None, Hub(), ScriptedClock())) as scratch:
        yield scratch


@pytest.fixture
def rooms(world):
    return Rooms(world)


def wait(world, milliseconds):
    world.clock.move_to(world.clock.now() + milliseconds)
    world.loop.sync()


def rows(world, table):
    with world.database.reading() as db:
        return db.scalar(select(func.count()).select_from(table))


def test_a_game_with_bots_survives_a_crash_at_any_second(world, rooms):
    code = rooms.create("ayu", "Ayu", against_bots=True)
    rooms.put_on_air(code)

    while rooms.views[code].public.listing.running:
        wait(world, 1_000)
        before = rooms.views
        world.loop.reload()
        assert (rooms.views, rooms.on_air) == (before, code)

    assert any(entry.by_bot for entry in rooms.views[code].public.log)


def test_a_room_expires_once_nobody_has_it_open_and_leaves_nothing_stored(world, rooms):
    code = rooms.create("ayu", "Ayu")
    rooms.put_on_air(code)
    with rooms.attending(code, "ayu"):
        with rooms.attending(code, "ayu"):
            world.loop.sync()
        wait(world, 2 * EXPIRY_MS)
    wait(world, EXPIRY_MS - 1)
    assert code in rooms.views

    wait(world, 1)

    assert (rooms.views, rooms.on_air) == ({}, "")
    assert rows(world, store.rooms) == rows(world, store.log) == 0


def test_a_room_closes_when_its_last_person_leaves(rooms):
    code = rooms.create("ayu", "Ayu", against_bots=True)
    rooms.apply(code, lambda room, now: membership.leave(room, "ayu"))

    assert rooms.views == {}


def test_a_player_is_in_one_room_but_a_refusal_costs_them_nothing(rooms):
    first, second = rooms.create("ayu", "Ayu"), rooms.create("budi", "Budi")
    with pytest.raises(Refused, match="name_taken"):
        rooms.join(second, "ayu", "Budi")
    assert "ayu" in rooms.views[first].members

    rooms.join(second, "ayu", "Ayu")

    assert list(rooms.views) == [second]


def test_the_number_of_rooms_is_limited(rooms):
    for number in range(MAX_ROOMS):
        rooms.create(str(number), "Ayu")

    with pytest.raises(Refused, match="too_many_rooms"):
        rooms.create("one more", "Ayu")


def test_the_stored_log_does_not_grow_without_end(world, rooms):
    code = rooms.create("ayu", "Ayu")
    for _ in range(LOG_LENGTH + 10):
        wait(world, 2_000)
        rooms.apply(code, lambda room, now: play.say(room, "ayu", "halo", now))

    assert rows(world, store.log) == LOG_LENGTH


def test_one_job_can_make_a_room_fill_it_and_chat(world, rooms):
    def job(batch):
        code = rooms.create_in_batch(batch, "ayu", "Ayu")
        rooms.join_in_batch(batch, code, "budi", "Budi")
        rooms.apply_in_batch(batch, code, lambda room, now: play.say(room, "budi", "halo", now))
        return code

    code = world.loop.call(job)
    world.loop.reload()

    assert rooms.views[code].public.log[-1].event == Chat("Budi", "halo")


def test_chat_from_inside_a_batch_meets_the_rate_limit_and_the_mute(world, rooms):
    code = rooms.create("ayu", "Ayu")

    def say(batch):
        rooms.apply_in_batch(batch, code, lambda room, now: play.say(room, "ayu", "halo", now))

    for _ in range(play.CHAT_BURST):
        world.loop.call(say)
    with pytest.raises(Refused, match="chat_flood"):
        world.loop.call(say)
    rooms.apply(code, lambda room, now: membership.set_muted(room, "Ayu", True))
    with pytest.raises(Refused, match="muted"):
        world.loop.call(say)
