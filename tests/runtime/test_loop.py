import sqlite3
from contextlib import closing

import pytest

from games.refusal import Refused
from runtime.clock import ScriptedClock
from runtime.hub import Hub
from runtime.service import Service, StoreFailed
from services.world import World
from storage.documents import Document
from storage.prepared import driver_of

NOTES = Document("notes", list[tuple[str, int]])


class Notes(Service):
    def __init__(self):
        self.alarm = None

    def load(self, db):
        self.notes = NOTES.read(db) or []

    def writer(self, text):
        def write(batch):
            self.notes.append((text, batch.now))
            NOTES.write(batch.db, self.notes)
            if text == "poison":
                raise ZeroDivisionError

        return write

    def due(self):
        return self.alarm

    def advance(self, batch):
        raise ZeroDivisionError

    def publish(self, now):
        self.view = tuple(self.notes)
        return ()


@pytest.fixture
def world(tmp_path):
    with closing(World(tmp_path / "world.db", Hub(), ScriptedClock())) as world:
        world.notes = Notes()
        world.loop.add(world.notes)
        yield world


def test_one_bad_input_costs_only_itself(world):
    world.loop.post(*map(world.notes.writer, ["before", "poison", "after"]))
    world.loop.reload()
    assert world.notes.view == (("before", 0), ("after", 0))


def test_a_command_that_fails_tells_its_caller_and_leaves_no_trace(world):
    with pytest.raises(ZeroDivisionError):
        world.loop.call(world.notes.writer("poison"))
    world.loop.sync()
    assert world.notes.view == ()


def test_a_refusal_reaches_its_caller_and_spares_the_batch(world):
    def refuse(batch):
        raise Refused("no")

    world.loop.post(world.notes.writer("kept"))
    with pytest.raises(Refused):
        world.loop.call(refuse)
    assert world.notes.view == (("kept", 0),)


def test_a_broken_timer_does_not_cost_an_input(world):
    world.notes.alarm = 0
    world.loop.call(world.notes.writer("kept"))
    assert world.notes.view == (("kept", 0),)


def test_effects_run_once_and_only_after_the_commit(world):
    seen = []
    world.loop.post(world.notes.writer("one"), lambda batch: batch.after_commit(lambda: seen.append(world.notes.view)))
    world.loop.post(world.notes.writer("poison"))
    world.loop.sync()
    assert seen == [(("one", 0),)]


def test_a_locked_database_refuses_commands_and_holds_inputs_with_their_time_of_arrival(world):
    world.clock.move_to(5)
    world.loop.post(world.notes.writer("gift"))
    with closing(sqlite3.connect(world.database.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(StoreFailed, match="locked"):
            world.loop.call(world.notes.writer("command"))
        assert (world.loop.trouble, world.notes.view) == ("locked", ())
    world.clock.move_to(99)
    world.loop.sync()
    assert (world.loop.trouble, world.notes.view) == (None, (("gift", 5),))


def test_a_full_disk_shows_nothing_unsaved_and_loses_nothing(world):
    driver = world.loop.call(lambda batch: driver_of(batch.db))
    driver.execute("PRAGMA max_page_count = 1")  # SQLite raises it to the present size.
    world.loop.post(world.notes.writer("x" * 100_000))
    with pytest.raises(StoreFailed, match="full"):
        world.loop.sync()
    assert world.notes.view == ()
    driver.execute("PRAGMA max_page_count = 100000")
    world.loop.sync()
    assert len(world.notes.view) == 1


def test_stopping_stores_what_is_queued(world):
    world.loop.start()
    world.loop.post(*map(world.notes.writer, "abc"))
    world.loop.stop()
    with world.database.reading() as db:
        assert [text for text, _ in NOTES.read(db)] == ["a", "b", "c"]
