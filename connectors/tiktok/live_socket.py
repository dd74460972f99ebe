"""The WebSocket that TikTokLive opens, changed to hand us each frame and keep it from the library's decoder."""

import asyncio
from collections.abc import Callable
from time import perf_counter
from typing import Any

from websockets.frames import Opcode
from websockets.legacy.client import WebSocketClientProtocol

from connectors.tiktok.frames import FrameReader

_LULL = 0.002
_LONGEST_ACK_DELAY = 1


class LiveSocket(WebSocketClientProtocol):
    """`connection_open`, `read_message` and `connection_lost` are private to websockets, which is pinned for that."""

    def __init__(self, frames: FrameReader, opened: Callable[["LiveSocket"], None], **options: Any) -> None:
        super().__init__(**options)
        self.heard_at = self.loop.time()
        self.entered = asyncio.Event()  # Until it has been asked for the room, TikTok sends nothing.
        self.finished = asyncio.Event()  # The live has ended, or the last frame has been read.
        self._frames = frames
        self._opened = opened
        self._flush_due = False
        self._acks: list[bytes] = []
        self._quiet_since: float | None = None  # None when anything has come since `_acknowledge` last looked.

    def connection_open(self) -> None:
        super().connection_open()
        self.transfer_data_task.add_done_callback(lambda _: self.finished.set())
        self._opened(self)  # Before any frame is read, so the backlog comes first.
        self._flush()

    def data_received(self, data: bytes) -> None:
        self._quiet_since = None
        super().data_received(data)

    async def read_message(self) -> None:
        """Returns only at the close, so no frame ever waits in a queue that the close would discard."""
        while (frame := await super().read_message()) is not None:
            self.heard_at = self.loop.time()
            ack = self._frames.read_frame(frame.encode() if isinstance(frame, str) else frame)
            self._quiet_since = None
            if not self._flush_due:
                self._flush_due = True
                self.loop.call_soon(self._flush)  # Runs once the frames that have already arrived are read.
            if ack:
                if not self._acks:
                    self.loop.call_later(_LULL, self._acknowledge, now := perf_counter(), now)
                self._acks.append(ack)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(None)  # Told of an error, the stream would throw away what it still holds.

    async def send(self, message: Any) -> None:
        """Only the library sends this way, and the first thing that it says is which room to enter."""
        await super().send(message)
        self.entered.set()

    def send_now(self, frame: bytes) -> None:
        if self.open and not self.transport.is_closing():
            self.write_frame_sync(True, Opcode.BINARY, frame)

    async def hang_up(self, patience: float = 0.3) -> None:
        """Closes, having reported every frame that arrived."""
        closing = asyncio.create_task(self.close())
        await asyncio.wait([self.transfer_data_task], timeout=patience)
        self.transport.abort()
        await asyncio.wait([self.transfer_data_task, closing], timeout=patience)
        self._flush()

    def _flush(self) -> None:
        self._flush_due = False
        self._frames.flush()
        if self._frames.ended:
            self.finished.set()

    def _acknowledge(self, since: float, looked: float) -> None:
        """Waits for a lull: a write to a peer that has hung up resets the socket, and unread frames go with it.

        A lull counts only until it last `looked`. After that this process may have stalled, with frames waiting.
        """
        now = perf_counter()  # On Windows the loop's own clock may tick every 15.6 ms, and then runs this at once.
        self._quiet_since = self._quiet_since or now
        if looked - self._quiet_since < _LULL and now - since < _LONGEST_ACK_DELAY:
            self.loop.call_later(_LULL, self._acknowledge, since, now)
            return
        for ack in self._acks:
            self.send_now(ack)
        self._acks.clear()
