import asyncio
import threading
import time
from contextlib import suppress

import pytest
from msgspec.structs import replace

from connectors.tiktok import wire
from connectors.tiktok.quota import Quota
from tests.support.tiktok_listener import QUICK, Recorder
from tests.support.tiktok_stand_in import StandIn


@pytest.fixture
def tiktok(monkeypatch):
    monkeypatch.delenv("SIGN_API_KEY", raising=False)
    with StandIn() as stand_in:
        yield stand_in


@pytest.fixture
def heard():
    return Recorder()


@pytest.fixture
def follow(tiktok, heard):
    """Runs the child's work, real client and all, in a thread: a process would import the library for each test."""
    from connectors.tiktok.follower import Follower

    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    tasks = []

    def report(event):
        heard(wire.live_events_in(event))

    def start(handle="ayu", sign_key=None, clock=time.time, **timings):
        async def begin():
            setup = wire.Setup(tiktok.url, replace(QUICK, **timings))
            quota = Quota(setup.signed, setup.timings, report, clock)
            follower = Follower(setup, wire.Follow(handle, sign_key), quota, report, clock)
            tasks.append(asyncio.create_task(follower.run()))
            return lambda: loop.call_soon_threadsafe(follower.try_now)

        return asyncio.run_coroutine_threadsafe(begin(), loop).result()

    async def stop():
        for task in tasks:
            while not task.done():
                task.cancel()
                await asyncio.wait([task], timeout=1)
            with suppress(asyncio.CancelledError):
                task.result()

    yield start
    asyncio.run_coroutine_threadsafe(stop(), loop).result(30)
    loop.call_soon_threadsafe(loop.stop)
    thread.join()
    loop.close()
