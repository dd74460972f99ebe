"""Follows one handle from live to live: decides when to try again, and says how things stand."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from connectors.tiktok import wire
from connectors.tiktok.client import Client
from connectors.tiktok.pacing import WakeDetector
from connectors.tiktok.problems import Failure
from connectors.tiktok.quota import Quota
from connectors.tiktok.session import Session
from runtime.shareable_log import SHAREABLE
from services.live.events import GiftsListed, LinkStatus, LiveBegan, LiveEnded, Problem, StillOn

log = logging.getLogger(__name__)


class Follower:
    def __init__(
        self,
        setup: wire.Setup,
        follow: wire.Follow,
        quota: Quota,
        report: Callable[[wire.Event], None],
        clock: Callable[[], float] = time.time,
    ) -> None:
        self.follow = follow
        self._stand_in_url = setup.stand_in_url
        self._timings = setup.timings
        self._send = report
        self._clock = clock
        self._quota = quota
        self._may_sign_gift_list = True
        self._heard_at: int | None = None
        self._room = follow.room  # The live that is on, as far as we know.
        self._ended_room: str | None = None
        self._hold_until = 0.0  # TikTok may list a room for a while after its end.
        self._offline_since: float | None = None
        self._connected_at: float | None = None
        self._failures = 0
        self._status: LinkStatus | None = None
        self._asked = asyncio.Event()  # The owner said to try, so no wait and no quota applies.
        if follow.at_once:
            self.try_now()

    def try_now(self) -> None:
        if self._connected_at is None:
            self._failures = 0
            self._asked.set()
            self._report(LinkStatus("reconnecting" if self._room else "connecting"))

    async def run(self) -> None:
        while True:
            client = Client(
                self.follow.handle, self.follow.sign_key, self._stand_in_url, self._timings, self._quota, self._clock
            )
            try:
                pause = await self._attempt(client)
            except Failure as failure:
                pause = self._failed(failure, client)
            finally:
                self._asked.clear()
                await client.close()
            await self._pause(pause)

    async def _attempt(self, client: Client) -> float:
        """Returns the seconds until the next."""
        room = await self._find_room(client)
        if room is None:
            self._hold_until = 0
        if room is None or (room == self._ended_room and time.monotonic() < self._hold_until):
            return self._offline()
        if self._room not in (None, room):
            self._end_live()
        self._offline_since = None
        self._send(StillOn(room, round(self._clock() * 1000)))

        wait = 0 if client.keyed or self._asked.is_set() else self._quota.wait()
        if wait:
            self._trouble(self._quota.failing or "rate_limited", wait)
            return min(wait, self._timings.live_check)  # Meanwhile, keep watching for the live's end.
        return await self._stay_in(client, room)

    async def _find_room(self, client: Client) -> str | None:
        """The room's own word outweighs the handle's, so that one bad reply does not end a live."""
        try:
            room = await client.look_up()
        except Failure as failure:
            alive = await client.is_alive(self._room) if self._room and failure.problem != "no_internet" else None
            if alive is None:
                raise
            return self._room if alive else None
        if room:
            return None if await client.is_alive(room) is False else room
        return self._room if self._room and await client.is_alive(self._room) else None

    async def _stay_in(self, client: Client, room: str) -> float:
        get_gift_list = partial(self._get_gift_list, client, room)
        session = Session(
            client, room, room == self._ended_room, get_gift_list, self._report, self._timings, self._clock
        )
        try:
            ended = await session.run()
        finally:
            self._heard_at = session.heard_at or self._heard_at
            if self._connected_at is not None and time.monotonic() - self._connected_at >= self._timings.steady:
                self._failures = 0
            self._connected_at = None
        self._heard_at = ended.heard_at
        self._end_live()
        self._hold_until = time.monotonic() + self._timings.ended_hold
        self._offline()
        return 0

    async def _get_gift_list(self, client: Client, room: str) -> None:
        while True:
            try:
                self._send(GiftsListed(await client.gift_list(self.follow.region, room, self._may_sign_gift_list)))
                self._may_sign_gift_list = False
                return
            except Failure as failure:
                log.info("No gift list: %s", failure, extra=SHAREABLE)
                if failure.problem == "blocked":
                    self._may_sign_gift_list = False
                    return
            await asyncio.sleep(self._timings.room_refresh)

    def _offline(self) -> float:
        if self._offline_since is None:
            if self._room or not self._ended_room:
                self._end_live()
            self._offline_since = time.monotonic()
        self._failures = 0
        self._report(LinkStatus("waiting", "offline"))
        recent = time.monotonic() - self._offline_since < self._timings.slow_poll_after
        return self._timings.poll if recent else self._timings.slow_poll

    def _end_live(self) -> None:
        self._ended_room, self._room = self._room, None
        self._send(LiveEnded(self._heard_at))
        self._heard_at = None

    def _failed(self, failure: Failure, client: Client) -> float:
        timings, problem, signed = self._timings, failure.problem, client.signed
        if not self._status or self._status.problem != problem:
            log.warning("Not connected to TikTok (%s)", failure, extra=SHAREABLE)
        if problem == "unknown_handle":  # TikTok says so of an account before its first live, too.
            self._report(LinkStatus("waiting", problem))
            return timings.slow_poll
        if problem == "no_internet" and not signed:
            pause = timings.no_internet
        else:
            pause = (timings.sign_back_off_after if problem == "sign_server" else timings.back_off_after)(
                self._failures
            )
            self._failures += 1
        if not signed:
            pause = min(pause, timings.longest_free_back_off)
        if problem in ("rate_limited", "bad_sign_key", "age_restricted"):  # Trying again soon would not help.
            pause = max(pause, failure.retry_after or timings.rate_limited)
        if signed and (problem != "dropped" or self._failures > timings.burst):  # A few drops are no reason to wait.
            self._quota.note_outcome(problem)
        self._trouble(problem, max(pause, self._quota.wait()) if signed and not client.keyed else pause)
        return pause

    def _trouble(self, problem: Problem, pause: float) -> None:
        retry_at = round((self._clock() + pause) * 1000)
        self._report(LinkStatus("reconnecting" if self._room else "connecting", problem, retry_at, self._heard_at))

    def _report(self, event: wire.Event) -> None:
        if isinstance(event, LinkStatus):
            if event == self._status:
                return
            self._status = event
        elif isinstance(event, LiveBegan) and self._connected_at is None:
            self._room, self._connected_at = event.room, time.monotonic()
            self._quota.note_outcome(None)
        self._send(event)

    async def _pause(self, seconds: float) -> None:
        """Cut short when the owner asks, or the PC wakes."""
        wake, deadline = WakeDetector(self._clock), time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0 and not self._asked.is_set() and not wake.woke():
            with suppress(TimeoutError):
                async with asyncio.timeout(min(left, self._timings.tick)):
                    await self._asked.wait()
