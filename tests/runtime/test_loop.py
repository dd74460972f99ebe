import sqlite3
from contextlib import closing

import pytest

from games.refusal import Refused
from runtime.clock import ScriptedClock
from runtime.hub import Hub
from runtime.loop import STUCK_AFTER_SECONDS, Loop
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


@pytest.fixture(params=["with a thread", "without"])
def loop(request, world):
    if request.param == "with a thread":
        world.loop.start()
    return world.loop


@pytest.mark.parametrize(
    "wait", [Loop.sync, Loop.reload, lambda loop: loop.while_paused(pytest.fail)], ids=["call", "reload", "pause"]
)
def test_a_job_that_waits_for_its_own_loop_fails_and_the_loop_goes_on(world, loop, wait):
    with pytest.raises(RuntimeError, match="wait for itself"):
        loop.call(lambda batch: wait(loop))
    loop.call(world.notes.writer("next"))
    assert world.notes.view == (("next", 0),)


def test_an_effect_or_a_publish_that_calls_its_own_loop_is_logged_and_costs_no_commit(world, loop, caplog):
    class Caller(Service):
        armed = False

        def publish(self, now):
            if self.armed:
                loop.call(world.notes.writer("from publish"))
            return ()

    def job(batch):
        caller.armed = True
        world.notes.writer("kept")(batch)
        batch.after_commit(lambda: loop.call(world.notes.writer("from an effect")))

    loop.add(caller := Caller())
    loop.call(job)
    assert world.notes.view == (("kept", 0),)
    assert [record.exc_info[0] for record in caplog.records] == [RuntimeError] * 2


def test_a_job_may_post_to_its_own_loop_and_call_another(world, loop):
    with closing(World(None, Hub(), world.clock)) as other:
        assert loop.call(lambda batch: other.loop.call(lambda batch: "answered")) == "answered"
    loop.call(lambda batch: loop.post(world.notes.writer("posted")))
    loop.sync()
    assert world.notes.view == (("posted", 0),)


@pytest.fixture
def healthy_after(world, monkeypatch):
    """Lets that many seconds pass, and asks."""
    passed = []
    monkeypatch.setattr("runtime.loop.monotonic", lambda: sum(passed))

    def ask(seconds):
        passed.append(seconds)
        return world.loop.healthy

    return ask


def test_a_loop_is_healthy_only_while_it_runs(world):
    assert not world.loop.healthy
    world.loop.start()
    assert world.loop.healthy
    world.loop.stop()
    assert not world.loop.healthy


def test_a_loop_is_unhealthy_while_a_batch_takes_too_long(world, healthy_after):
    world.loop.start()
    assert world.loop.call(lambda batch: (healthy_after(STUCK_AFTER_SECONDS), healthy_after(1))) == (True, False)
    world.loop.sync()
    assert world.loop.healthy


def test_a_long_restore_is_not_stuck(world, healthy_after):
    seen = []

    def restore():
        world.loop.post(world.notes.writer("waits"))
        seen.append(healthy_after(10 * STUCK_AFTER_SECONDS))

    world.loop.start()
    world.loop.while_paused(restore)
    assert seen == [True]
