"""The child process: commands come on its standard input, and it ends when that closes, however the parent died."""

import asyncio
import gc
import logging
import os
import signal
import sys
import threading
import time
import warnings
from collections.abc import Callable
from functools import partial
from typing import IO, TYPE_CHECKING, Any

from connectors.tiktok import wire
from connectors.tiktok.quota import Quota
from runtime.shareable_log import SHAREABLE, shareable_text

if TYPE_CHECKING:
    from connectors.tiktok.follower import Follower

log = logging.getLogger("connectors.tiktok.child")

_TIME_TO_FINISH = 0.7


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    commands, events = _take_pipes()
    loop = asyncio.new_event_loop()
    inbox: asyncio.Queue[wire.Command | None] = asyncio.Queue()
    threading.Thread(target=_listen, args=(commands, loop, inbox), daemon=True).start()

    report = partial(_report, events)
    logging.basicConfig(handlers=[_ParentLog(report)], format="%(message)s")
    logging.getLogger("connectors").setLevel(logging.INFO)
    loop.set_exception_handler(_log_stray_error)
    try:
        _import_library()
        loop.run_until_complete(_Worker(report).serve(inbox))
    except Exception:
        log.exception("The TikTok process failed")
        os._exit(1)
    os._exit(0)


def _take_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Off the standard streams: a stray print would corrupt one, and on Windows a read of the other blocks imports."""
    commands, events = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    return commands, events


def _listen(pipe: IO[bytes], loop: asyncio.AbstractEventLoop, inbox: "asyncio.Queue[wire.Command | None]") -> None:
    try:
        for command in wire.read(pipe, wire.COMMANDS):
            loop.call_soon_threadsafe(inbox.put_nowait, command)
        if loop.is_running():
            loop.call_soon_threadsafe(inbox.put_nowait, None)
            time.sleep(_TIME_TO_FINISH)
    finally:
        os._exit(0)


def _report(pipe: IO[bytes], event: wire.Event) -> None:
    try:
        wire.write(pipe, event)
    except OSError:  # The parent is gone.
        os._exit(0)


def _log_stray_error(_loop: object, context: dict[str, Any]) -> None:
    """The library leaves tasks behind that fail once their socket has closed."""
    log.info("%s: %s", context["message"], type(context.get("exception")).__name__)


def _import_library() -> None:
    """Takes seconds, so it comes after the watch on the parent has begun."""
    warnings.simplefilter("ignore", DeprecationWarning)
    sys.modules["httpx._main"] = None  # type: ignore[assignment]  # Its command line, which imports rich if it can.
    import TikTokLive  # noqa: F401

    gc.collect()
    gc.freeze()  # No later collection walks the library while a gift waits.


class _ParentLog(logging.Handler):
    def __init__(self, report: Callable[[wire.Event], None]) -> None:
        super().__init__()
        self._report = report

    def emit(self, record: logging.LogRecord) -> None:
        self._report(
            wire.Log(record.levelno, self.format(record).encode(errors="replace").decode(), shareable_text(record))
        )


class _Worker:
    def __init__(self, report: Callable[[wire.Event], None]) -> None:
        self._report = report
        self._following: tuple[Follower, asyncio.Task[None]] | None = None

    async def serve(self, inbox: "asyncio.Queue[wire.Command | None]") -> None:
        """If any task fails, so does the process, and the parent starts another."""
        setup = await inbox.get()
        assert isinstance(setup, wire.Setup)
        quota = Quota(setup.signed, setup.timings, self._report, time.time)
        async with asyncio.TaskGroup() as tasks:
            beating = tasks.create_task(self._beat(setup.timings.tick))
            while command := await inbox.get():
                if isinstance(command, wire.Follow):
                    await self._follow(setup, command, quota, tasks)
                elif isinstance(command, wire.FetchGiftList):
                    tasks.create_task(self._fetch_gift_list(setup, command, quota))
            await self._unfollow()
            beating.cancel()

    async def _beat(self, tick: float) -> None:
        while True:
            self._report(wire.Beat())
            await asyncio.sleep(tick)

    async def _follow(self, setup: wire.Setup, follow: wire.Follow, quota: Quota, tasks: asyncio.TaskGroup) -> None:
        from connectors.tiktok.follower import Follower

        if self._following:
            current = self._following[0]
            if (current.follow.handle, current.follow.sign_key) == (follow.handle, follow.sign_key):
                current.follow = follow
                current.try_now()
                return
        await self._unfollow()
        follower = Follower(setup, follow, quota, self._report)
        self._following = follower, tasks.create_task(follower.run())

    async def _unfollow(self) -> None:
        if self._following:
            task = self._following[1]
            while not task.done():  # A library may swallow one cancellation.
                task.cancel()
                await asyncio.wait([task], timeout=1)

    async def _fetch_gift_list(self, setup: wire.Setup, asked: wire.FetchGiftList, quota: Quota) -> None:
        from connectors.tiktok.client import Client
        from connectors.tiktok.problems import Failure

        client = Client("tiktok", asked.sign_key, setup.stand_in_url, setup.timings, quota, time.time)
        try:
            self._report(wire.GiftListReply(await client.gift_list(asked.region, asked.room, may_sign=True)))
        except Failure as failure:
            log.info("No gift list: %s", failure, extra=SHAREABLE)
            self._report(wire.GiftListReply([], failure.problem))
        finally:
            await client.close()


if __name__ == "__main__":
    main()
