"""One connection to one room, from the sign request to the last frame."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

from TikTokLive.proto import HeartBeatMessage

from connectors.tiktok import wire
from connectors.tiktok.client import Client
from connectors.tiktok.frames import FrameReader, client_frame
from connectors.tiktok.live_socket import LiveSocket
from connectors.tiktok.pacing import Timings, WakeDetector
from connectors.tiktok.problems import Failure
from connectors.tiktok.replies import RoomInfo
from runtime.shareable_log import SHAREABLE
from services.live.events import GuestsSeen, LinkStatus, LiveBegan, LiveEnded, Problem, StillOn

log = logging.getLogger(__name__)

UNREADABLE_GIFTS = 3  # In a row, before the owner is warned.


class Session:
    def __init__(
        self,
        client: Client,
        room: str,
        resumed: bool,
        while_open: Callable[[], Coroutine[Any, Any, None]],
        report: Callable[[wire.Event], None],
        timings: Timings,
        clock: Callable[[], float],
    ) -> None:
        self._client = client
        self._room = room
        self._while_open = while_open
        self._report = report
        self._timings = timings
        self._clock = clock
        self._frames = FrameReader(report, clock, resumed)
        self._info = RoomInfo(client.owner)
        self._info_asked = asyncio.Event()
        self._backlog: list[tuple[str, bytes]] = []
        self._socket: asyncio.Future[LiveSocket] = asyncio.get_running_loop().create_future()
        self._tasks: list[asyncio.Task[Any]] = []
        self._found_over = False
        self._lost = Failure("dropped", "the socket closed")

    @property
    def heard_at(self) -> int | None:
        """Its last frame, in system-clock milliseconds. None if it never opened."""
        return round(self._frames.heard_at * 1000) if self._socket.done() else None

    async def run(self) -> LiveEnded:
        """Returns at the live's end, or raises Failure, once all that came is reported."""
        try:
            self._start(self._keep_room_info())
            socket = await self._open()
            self._start(self._while_open())
            self._start(self._keep_reporting())
            endings = (socket.finished.wait(), self._until_silent(socket), self._until_unreadable(), self._until_over())
            await asyncio.wait([self._start(ending) for ending in endings], return_when=asyncio.FIRST_COMPLETED)
        finally:
            if self._socket.done():
                await self._socket.result().hang_up()
                self._frames.flush_sums()
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)
        if not (self._frames.ended or self._found_over):
            raise self._lost
        return LiveEnded(None if self._frames.ended else self.heard_at)

    def _start(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        self._tasks.append(asyncio.create_task(work))
        return self._tasks[-1]

    async def _open(self) -> LiveSocket:
        try:
            task = await self._client.join(self._room, partial(LiveSocket, self._frames, self._opened), self._signed)
            self._tasks.append(task)
            either: list[asyncio.Future[Any]] = [task, self._socket]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            if not self._socket.done():
                raise self._client.socket_failure(task.exception() or Failure("failed", "the socket never opened"))
        except Failure as failure:
            if failure.problem in ("blocked", "sign_server", "failed"):
                await self._info_asked.wait()
                if self._info.age_restricted:
                    raise Failure("age_restricted", str(failure)) from None
            raise
        return self._socket.result()

    async def _signed(self, reply: Any) -> None:
        self._backlog = [(message.method, message.payload) for message in reply.messages]
        self._frames.note_their_time(reply.now)
        if not self._info.owner:  # A gift addressed to the owner goes astray while they are unknown.
            await asyncio.wait([self._start(self._info_asked.wait())], timeout=self._timings.owner_wait)

    def _opened(self, socket: LiveSocket) -> None:
        self._socket.set_result(socket)
        self._frames.heard_at = self._clock()
        self._report(LiveBegan(self._room, self._info.owner))
        if self._info.members:
            self._report(GuestsSeen(self._info.members))
        self._frames.read_backlog(self._backlog)
        self._frames.flush()
        self._backlog = []
        self._start(self._report_once_entered(socket))

    async def _report_once_entered(self, socket: LiveSocket) -> None:
        await socket.entered.wait()
        self._report_connected()

    def _report_connected(self) -> None:
        problem: Problem | None = None
        if self._frames.unreadable_gifts >= UNREADABLE_GIFTS:
            problem = "unreadable"
        elif self._info.age_restricted and not self._frames.any_message:  # It may let us in, and then send nothing.
            problem = "age_restricted"
        self._report(LinkStatus("connected", problem))

    async def _keep_reporting(self) -> None:
        reported = 0.0
        while True:
            await asyncio.sleep(self._timings.sums)
            self._frames.flush_sums()
            if self._frames.heard_at - reported >= self._timings.tick:
                reported = self._frames.heard_at
                self._report(StillOn(self._room, round(reported * 1000)))

    async def _until_unreadable(self) -> None:
        """A new connection may mend it, and its backlog may hold what those frames did."""
        while (since := self._frames.unreadable_since) is None or self._clock() - since < self._timings.unreadable:
            await asyncio.sleep(self._timings.tick)
        self._lost = Failure("unreadable", "no frame of messages could be read")

    async def _until_silent(self, socket: LiveSocket) -> None:
        """After a quiet spell or the PC's sleep, sends a heartbeat; returns if nothing at all comes back."""
        wake = WakeDetector(self._clock)
        while True:
            await asyncio.sleep(self._timings.tick)
            self._report_connected()
            heard_at = socket.heard_at
            if wake.woke() or socket.loop.time() - heard_at > self._timings.quiet:
                socket.send_now(client_frame(b"hb", bytes(HeartBeatMessage(room_id=int(self._room)))))
                for _ in range(round(self._timings.answer / self._timings.tick)):  # Ticks, which a stall cannot use up.
                    await asyncio.sleep(self._timings.tick)
                    if socket.heard_at != heard_at:
                        break
                else:
                    log.warning("TikTok has gone silent")
                    return

    async def _until_over(self) -> None:
        while not self._found_over:
            await asyncio.sleep(self._timings.live_check)
            self._found_over = await self._is_over()

    async def _is_over(self) -> bool:
        """A wrong yes would close a round on air, so either source saying that the room is on settles it."""
        try:
            room = await self._client.look_up()
        except Failure:
            return await self._client.is_alive(self._room) is False
        return room != self._room if room else not await self._client.is_alive(self._room)

    async def _keep_room_info(self) -> None:
        while True:
            try:
                self._learn(await self._client.room_info(self._room))
            except Failure as failure:
                log.info("No room info: %s", failure, extra=SHAREABLE)
            self._info_asked.set()
            await asyncio.sleep(self._timings.room_refresh if self._info.owner else self._timings.live_check)

    def _learn(self, info: RoomInfo) -> None:
        known = self._info
        self._info = RoomInfo(known.owner or info.owner, info.members, info.age_restricted)
        if not self._socket.done():
            return
        if info.owner and not known.owner:
            self._report(LiveBegan(self._room, info.owner))
        if info.members and info.members != known.members:
            self._report(GuestsSeen(info.members))
