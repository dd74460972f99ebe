"""The server's link to TikTok: keeps a child process following the handle, and passes on what it reports."""

import logging
import queue
import threading
import time
from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from connectors.tiktok import wire
from connectors.tiktok.pacing import Timings
from connectors.tiktok.process import Child
from games.refusal import Refused
from services.live.events import (
    DEFAULT_REGION,
    GiftInfo,
    LinkStatus,
    LiveBegan,
    LiveEnded,
    Report,
    SignRequests,
    StillOn,
)

log = logging.getLogger(__name__)

_PATIENCE = 0.8
_NO_REPLY = wire.GiftListReply([], "failed")


class TikTokLink:
    """Implements `Link`. Its methods may be called from any thread; `report` is called from the link's own."""

    def __init__(self, report: Report, stand_in_url: str | None, timings: Timings | None = None) -> None:
        self._report = report
        self._timings = timings or Timings()
        self._stand_in_url = stand_in_url
        self._lock = threading.Lock()
        self._work = threading.Event()
        self._thread = threading.Thread(target=self._supervise, name="tiktok-link", daemon=True)
        self._follow: wire.Follow | None = None
        self._child: Child | None = None
        self._awaiting_off: list[threading.Event] = []
        self._awaiting_gift_list: list[queue.SimpleQueue[wire.GiftListReply]] = []
        self._closed = False
        # What outlasts a child.
        self._signed = SignRequests()
        self._heard_at: int | None = None
        self._room: str | None = None
        self._crashes = 0

    def recall(self, made: SignRequests) -> None:
        self._signed = made

    def connect(self, handle: str, sign_key: str | None, region: str = DEFAULT_REGION, *, at_once: bool = True) -> None:
        with self._lock:
            self._follow = wire.Follow(handle, _trimmed(sign_key), region, at_once)
            if self._child:
                self._child.send(self._follow)
            else:
                self._rouse()

    def disconnect(self) -> None:
        off = threading.Event()
        with self._lock:
            if self._closed:
                return
            child, self._child, self._follow = self._child, None, None
            self._awaiting_off.append(off)
            self._rouse()
        if child:
            child.stop(_PATIENCE)
        off.wait(1)

    def close(self) -> None:
        """Ends the child, after reporting the gifts that it holds and nothing else: the live goes on without us."""
        with self._lock:
            child, self._child, self._follow, self._closed = self._child, None, None, True
            self._work.set()
        deadline = time.monotonic() + 0.95
        if child:
            child.stop(_PATIENCE)
        if self._thread.is_alive():
            self._thread.join(max(0, deadline - time.monotonic()))

    def fetch_gift_list(self, sign_key: str | None, region: str, room: str | None) -> Sequence[GiftInfo]:
        asking = wire.FetchGiftList(_trimmed(sign_key), region, room)
        reply = self._ask_running_child(asking) or self._ask_new_child(asking)
        if reply.problem:
            raise Refused(reply.problem)
        return reply.gifts

    def _ask_running_child(self, asking: wire.FetchGiftList) -> wire.GiftListReply | None:
        replies: queue.SimpleQueue[wire.GiftListReply] = queue.SimpleQueue()
        with self._lock:
            if not self._child:
                return None
            self._awaiting_gift_list.append(replies)
            self._child.send(asking)
        with suppress(queue.Empty):
            return replies.get(timeout=self._timings.child_start + 2 * self._timings.request)
        return _NO_REPLY

    def _ask_new_child(self, asking: wire.FetchGiftList) -> wire.GiftListReply:
        child = self._start_child()
        reply = _NO_REPLY
        if child:
            child.send(asking)
            for event in child.events():
                if isinstance(event, wire.GiftListReply):
                    reply = event
                    child.stop(patience=0)
                else:
                    self._handle(event)
        return reply

    def _rouse(self) -> None:
        self._work.set()
        if self._thread.ident is None:
            self._thread.start()

    def _supervise(self) -> None:
        pause: float | None = None
        while True:
            self._work.wait(pause)
            with self._lock:
                self._work.clear()
                awaiting_off, self._awaiting_off = self._awaiting_off, []
                follow, closed = self._follow, self._closed
            for off in awaiting_off:
                self._tell(LinkStatus("off"))
                off.set()
            if closed:
                return
            if follow and not follow.restarted:
                self._tell(LinkStatus("connecting"))
            pause = self._run_child() if follow else None

    def _run_child(self) -> float | None:
        """Returns when it is gone, with the seconds until the next one if it crashed."""
        started_at, child = time.monotonic(), self._start_child()
        if child:
            with self._lock:
                follow = None if self._awaiting_off or self._closed else self._follow
                if follow:
                    self._child = child
                    self._work.clear()
                    self._room = self._room if follow.restarted else None
                    child.send(replace(follow, room=self._room))
            if not follow:
                child.stop(patience=0)
            for event in child.events():
                self._handle(event)
        self._answer_gift_list(_NO_REPLY)
        with self._lock:
            self._child = None
            if self._work.is_set() or not self._follow:
                return None
            self._follow = replace(self._follow, restarted=True, at_once=False)
        return self._crashed(time.monotonic() - started_at)

    def _start_child(self) -> Child | None:
        try:
            return Child(wire.Setup(self._stand_in_url, self._timings, self._signed))
        except OSError as error:
            log.error("The TikTok process could not start: %s", error)
            return None

    def _crashed(self, lifetime: float) -> float:
        if lifetime >= self._timings.steady:
            self._crashes = 0
        pause = min(self._timings.back_off_after(self._crashes), self._timings.longest_free_back_off)
        self._crashes += 1
        log.warning("The TikTok process ended; starting another in %g s", pause)
        retry_at = round((time.time() + pause) * 1000)
        self._tell(LinkStatus("reconnecting" if self._room else "connecting", "failed", retry_at, self._heard_at))
        return pause

    def _handle(self, event: wire.Event) -> None:
        match event:
            case SignRequests():
                self._signed = event
            case StillOn(_, at):
                self._heard_at = at
            case wire.GiftListReply():
                self._answer_gift_list(event)
            case LiveBegan(room):
                self._room, self._crashes = room, 0  # From here on, the quota paces restarts.
            case LiveEnded() | LinkStatus("connecting"):
                self._room = None
        self._tell(event)

    def _answer_gift_list(self, reply: wire.GiftListReply) -> None:
        with self._lock:
            awaiting, self._awaiting_gift_list = self._awaiting_gift_list, []
        for replies in awaiting:
            replies.put(reply)

    def _tell(self, event: wire.Event) -> None:
        try:
            if events := wire.live_events_in(event):
                self._report(events)
        except Exception:
            log.exception("A report from TikTok could not be handled")


def _trimmed(sign_key: str | None) -> str | None:
    return (sign_key or "").strip() or None
