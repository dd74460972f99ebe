"""One test for each private method of websockets that LiveSocket overrides."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import pytest
from websockets.frames import Frame, Opcode

from connectors.tiktok import live_socket, wire
from connectors.tiktok.frames import FrameReader
from connectors.tiktok.live_socket import LiveSocket
from services.live.events import LiveBegan
from tests.support.tiktok_messages import frame, gift


def run_apart(coroutine):
    """This thread may hold the browser's event loop."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


def run_socket(heard, act):
    async def run():
        reader = FrameReader(lambda event: heard(wire.live_events_in(event)), time.time)
        socket = LiveSocket(reader, lambda _: heard([LiveBegan("1")]), ping_interval=None)
        socket.connection_made(Mock())
        act(socket)
        await asyncio.wait_for(socket.finished.wait(), 30)
        await socket.close_connection_task
        return socket

    return run_apart(run())


def arrive(socket, *ids):
    for id in ids:
        socket.data_received(Frame(Opcode.BINARY, frame(gift(id))).serialize(mask=False))


def test_connection_open_reports_the_live_before_frames_that_came_with_the_handshake(heard):
    run_socket(heard, lambda socket: (arrive(socket, 1), socket.connection_open(), socket.connection_lost(None)))
    assert heard.story() == ["began 1", "1"]


def test_read_message_batches_gifts_and_leaves_the_library_nothing_to_decode(heard):
    def act(socket):
        socket.connection_open()
        arrive(socket, 1, 2, 3)
        socket.connection_lost(None)

    assert not run_socket(heard, act).messages
    assert [len(batch) for batch in heard.all("gifts")] == [3]


def test_connection_lost_keeps_what_was_buffered_at_a_reset(heard):
    def act(socket):
        socket.connection_open()
        arrive(socket, 1, 2)
        socket.connection_lost(ConnectionResetError())

    run_socket(heard, act)
    assert heard.story() == ["began 1", "1", "2"]


@pytest.mark.parametrize(
    ("pieces", "seconds", "turns"),
    [(1, 0.001, 5), (8, 0.001, 5), (1, 0.04, 2)],
    ids=["whole frames", "frames in pieces", "on a stalling PC"],
)
def test_a_burst_is_acknowledged_in_its_lull_even_on_a_coarse_clock(monkeypatch, pieces, seconds, turns):
    exact = [1.0]
    monkeypatch.setattr(live_socket, "perf_counter", lambda: exact[0])

    async def run():
        loop = asyncio.get_running_loop()
        loop.time, loop._clock_resolution = lambda: 1.0, 0.0156  # As on Windows: every short timer is due at once.
        socket = LiveSocket(FrameReader(lambda event: None, time.time), lambda _: None, ping_interval=None)
        socket.connection_made(Mock())
        socket.connection_open()
        socket.send_now = Mock()

        async def let_pass(seconds, turns):
            for _ in range(turns):
                exact[0] += seconds / turns
                await asyncio.sleep(0)

        for id in range(1, 21):
            data = Frame(Opcode.BINARY, frame(gift(id), ack=id)).serialize(mask=False)
            for n in range(pieces):
                socket.data_received(data[len(data) * n // pieces : len(data) * (n + 1) // pieces])
                await let_pass(seconds, turns)
        in_the_burst = socket.send_now.call_count
        await let_pass(0.003, 5)
        socket.connection_lost(None)
        await socket.close_connection_task
        return in_the_burst, socket.send_now.call_count

    assert run_apart(run()) == (0, 20)
