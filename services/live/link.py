"""Following a TikTok account: what its link reports becomes the live's events, and its gaps become outages."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import Connection

from games.refusal import Refused
from runtime.clock import system_time
from runtime.service import Batch, Service
from services.access import Access
from services.live.events import (
    DEFAULT_REGION,
    AudienceEvent,
    GiftInfo,
    GiftMessage,
    Link,
    LinkStatus,
    LiveBegan,
    LiveEnded,
    LiveEvent,
    Person,
    Report,
    SignRequests,
    StillOn,
)
from services.live.services import LiveServices
from storage.documents import Document

LINK_TOPIC = "link"


class _Followed(Struct, frozen=True):
    handle: str | None = None
    on: bool = False


_FOLLOWED = Document("followed", _Followed)
_REGION = Document("gift_region", str)
_SIGN_REQUESTS = Document("sign_requests", SignRequests)


class LinkView(Struct, frozen=True):
    handle: str | None = None  # The one followed now, or last.
    status: LinkStatus = LinkStatus()  # With `retry_at` on the world's clock.
    region: str = DEFAULT_REGION

    @property
    def connected(self) -> bool:
        """And able to read what comes."""
        return self.status.connection == "connected" and self.status.problem != "unreadable"

    @property
    def can_retry(self) -> bool:
        """It is waiting to try again, rather than trying."""
        return self.status.connection != "connected" and self.status.problem is not None


@dataclass(slots=True)
class Reported:
    """An event in the loop's queue."""

    link: "LiveLink"
    event: LiveEvent
    spooled: bool = False

    def __call__(self, batch: Batch) -> None:
        self.link.tell(batch, self.event)


class LiveLink(Service):
    def __init__(
        self,
        live: LiveServices,
        access: Access,
        make_link: Callable[[Report], Link],
        parse_handle: Callable[[str], str],
        is_demo: bool,
    ) -> None:
        self.view = LinkView()
        self._live, self._loop, self._access = live, live.loop, access
        self._parse_handle, self._is_demo = parse_handle, is_demo
        self._followed = _Followed()
        self._status = LinkStatus()
        self._region, self._signed = DEFAULT_REGION, SignRequests()
        self._reported_room: str | None = None
        self._switching = threading.Lock()
        self.link = make_link(self.report)
        self._loop.add(self)
        self.link.recall(self._signed)

    def resume(self, heard_until: int) -> None:
        """At start: a live that was on has gone unheard since then. The demo follows nobody."""
        self.note_stop(heard_until)
        if not self._is_demo:
            self._follow_if_wanted()

    def close(self) -> None:
        self.link.close()
        if not self._loop.trouble:
            self._loop.post(self._live.lives.note_closing, self._live.counts.save_now)

    def note_stop(self, since: int) -> None:
        self._loop.post(lambda batch: self._live.lives.note_outage(batch, "stopped", since))

    @contextmanager
    def suspended(self, check: Callable[[], None]) -> Iterator[None]:
        """For a restore: if `check` allows, hear nothing of TikTok during the block, then follow whom the data says."""
        with self._switching:
            check()
            try:
                if self._followed.on:
                    self.link.disconnect()
                self._loop.sync()
                yield
            finally:
                self._follow_if_wanted()

    @contextmanager
    def kept_up(self) -> Iterator[None]:
        """While a damaged store is replaced, TikTok is still heard. If nobody was followed, the new data says whom."""
        with self._switching:
            was_following = self._followed.on
            yield
            if not was_following:
                self._follow_if_wanted()

    def carry_over(self, last_write: int) -> None:
        """Ahead of the held gifts, tell a store that replaced a damaged one whom we follow, and which live is on."""
        followed, began = self._followed, self.live_as_begun()

        def carry(batch: Batch) -> None:
            self._live.lives.note_outage(batch, "stopped", last_write)
            if followed.on:
                self._remember(batch, followed)
            if began:
                self.tell(batch, began)

        held = self._loop.held()
        self._loop.post_ahead((held[0][0] if held else self._live.clock.now(), carry))

    def live_as_begun(self) -> LiveBegan | None:
        """The live that was on at the last commit."""
        live = self._live.lives.view
        if live is None or not live.on or live.room is None:
            return None
        return LiveBegan(live.room, Person(live.owner) if live.owner else None)

    def connect(self, typed: str) -> None:
        self._refuse_in_demo()
        handle = self._parse_handle(typed)
        with self._switching:
            if self._followed.on and self._followed.handle == handle:
                self._retry_now()
                return
            if self._followed.on:
                self._disconnect()
            self._loop.call(lambda batch: self._remember(batch, _Followed(handle, on=True)))
            self._follow(handle)
            self._loop.sync()

    def disconnect(self) -> None:
        self._refuse_in_demo()
        with self._switching:
            self._disconnect()

    def retry_now(self) -> None:
        """Skips any wait. A link that is up is left alone, and so are the live and its round."""
        with self._switching:
            self._retry_now()

    def set_region(self, region: str) -> None:
        def store(batch: Batch) -> None:
            self._region = region
            _REGION.write(batch.db, region)

        self._loop.call(store)

    def fetch_gift_list(self) -> Sequence[GiftInfo]:
        """Blocks. Raises Refused with a Problem as its code."""
        live = self._live.lives.view
        return self.link.fetch_gift_list(self._access.keys.sign_api_key, self.view.region, live.room if live else None)

    def report(self, events: Sequence[LiveEvent]) -> None:
        """What the link heard joins the loop's queue and outlasts a failed commit, except the audience's events."""
        lead = self._live.clock.now() - system_time()
        kept, offered = [], []
        for event in events:
            if isinstance(event, LiveBegan):
                self._reported_room = event.room
            if isinstance(event, AudienceEvent):
                offered.append(partial(self._tell_of_audience, event=event, room=self._reported_room))
            elif isinstance(event, StillOn):
                offered.append(partial(self.tell, event=replace(event, at=event.at + lead)))
            else:
                kept.append(Reported(self, _on_world_clock(event, lead)))
        self._loop.post(*kept)
        self._loop.offer(*offered)

    def tell(self, batch: Batch, event: LiveEvent) -> None:
        if self._live.lives.on or not isinstance(event, LiveEnded):
            self._live.events.tell(batch, event)

    def note_status(self, batch: Batch, status: LinkStatus) -> None:
        self._status = status
        if status.connection in ("reconnecting", "waiting") or status.problem == "sign_server":
            since = batch.now if status.heard_at is None else min(status.heard_at, batch.now)
            self._live.lives.note_outage(batch, status.problem or "dropped", since)

    def note_sign_requests(self, batch: Batch, made: SignRequests) -> None:
        self._signed = made
        _SIGN_REQUESTS.write(batch.db, made)

    def note_handle(self, batch: Batch, event: LiveBegan) -> None:
        if self._followed.handle:
            self._live.lives.note_handle(batch, self._followed.handle)

    def load(self, db: Connection) -> None:
        self._followed = _FOLLOWED.read(db) or _Followed()
        self._region = _REGION.read(db) or DEFAULT_REGION
        self._signed = _SIGN_REQUESTS.read(db) or SignRequests()

    def publish(self, now: int) -> Iterable[str]:
        view = LinkView(self._followed.handle, self._status, self._region)
        changed, self.view = view != self.view, view
        return [LINK_TOPIC] if changed else ()

    def _refuse_in_demo(self) -> None:
        if self._is_demo:
            raise Refused("demo")

    def _follow_if_wanted(self) -> None:
        if self._followed.on and self._followed.handle:
            self._follow(self._followed.handle, at_once=not self._signed.failing)  # A restart mends no sign server.

    def _retry_now(self) -> None:
        if self._followed.on and self._followed.handle and self.view.status.connection != "connected":
            self.link.connect(self._followed.handle, self._access.keys.sign_api_key, self._region)

    def _follow(self, handle: str, at_once: bool = True) -> None:
        self.report([LinkStatus("connecting")])
        self.link.connect(handle, self._access.keys.sign_api_key, self._region, at_once=at_once)

    def _disconnect(self) -> None:
        self._loop.call(lambda batch: self._remember(batch, replace(self._followed, on=False)))
        self.link.disconnect()  # Gifts already received are queued ahead of the live's end.
        self.report([LiveEnded()])
        self._loop.sync()

    def _remember(self, batch: Batch, followed: _Followed) -> None:
        self._followed = followed
        _FOLLOWED.write(batch.db, followed)

    def _tell_of_audience(self, batch: Batch, event: AudienceEvent, room: str | None) -> None:
        """It may have been overtaken by its live's end, which does no harm, or by the start of another."""
        if (live := self._live.lives.latest) and room in (None, live.room):
            self._live.events.tell(batch, event)


def _on_world_clock(event: LiveEvent, lead: int) -> LiveEvent:
    """The link tells time by the system clock. Once that has been set back, the world's runs ahead by `lead`."""
    if isinstance(event, GiftMessage):
        return event if event.sent is None else replace(event, sent=event.sent + lead)
    if isinstance(event, LinkStatus) and event.retry_at is not None:
        event = replace(event, retry_at=event.retry_at + lead)
    if isinstance(event, LinkStatus | LiveEnded) and event.heard_at is not None:
        event = replace(event, heard_at=event.heard_at + lead)
    return event
