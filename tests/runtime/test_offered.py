"""Inputs that the loop may drop."""

from contextlib import closing

import pytest

from runtime.clock import ScriptedClock
from runtime.hub import Hub
from runtime.loop import MAX_OFFERED, MAX_OFFERED_BATCH
from runtime.service import StoreFailed
from services.world import World
from tests.support.waiting import wait_until


@pytest.fixture
def loop(tmp_path):
    with closing(World(tmp_path / "world.db", Hub(), ScriptedClock())) as world:
        yield world.loop


def noting(ran, *names):
    return [lambda batch, name=name: ran.append(name) for name in names]


def test_they_are_bounded_and_a_gift_waits_for_one_small_batch_at_most(loop):
    ran = []
    loop.offer(*noting(ran, "too old"), lambda batch: loop.post(*noting(ran, "second gift")))
    loop.offer(*noting(ran, *range(MAX_OFFERED - 1)))
    loop.post(*noting(ran, "first gift"))
    loop.start()
    wait_until(lambda: len(ran) == MAX_OFFERED + 1)
    assert (ran.index("first gift"), ran.index("second gift"), ran[-1]) == (0, MAX_OFFERED_BATCH, MAX_OFFERED - 2)


def test_a_failed_commit_drops_them(loop):
    tries, ran = [], []

    def fill_the_disk(batch):
        tries.append(batch.now)
        raise StoreFailed("full")

    loop.offer(fill_the_disk)
    loop.start()
    wait_until(lambda: tries)
    loop.post(*noting(ran, "posted"))  # Unlike `sync`, it outlasts the failure, which may not be over yet.
    wait_until(lambda: ran and not loop.trouble)
    loop.offer(*noting(ran, "offered"))
    wait_until(lambda: "offered" in ran)
    assert len(tries) == 1
