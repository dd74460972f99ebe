"""Following a TikTok account: what its link reports becomes the wall's input, and its gaps become outages."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import Connection

from games.refusal import Refused
from runtime.clock import system_time
from runtime.service import Batch, Service
from services.access import Access
from services.live.events import GiftInfo, GiftMessage, Link, LinkListener, LinkStatus, Person
from services.show.shows import Shows
from storage.documents import Document
from storage.wall import history

LINK_TOPIC = "link"


class _Followed(Struct, frozen=True):
    handle: str | None = None
    on: bool = False


_FOLLOWED = Document("followed", _Followed)


class LinkView(Struct, frozen=True):
    handle: str | None = None  # The one followed now, or last.
    status: LinkStatus = LinkStatus()  # With `retry_at` on the world's clock.

    @property
    def connected(self) -> bool:
        return self.status.connection == "connected"


class LiveLink(Service):
    def __init__(
        self,
        shows: Shows,
        access: Access,
        make_link: Callable[[LinkListener], Link],
        parse_handle: Callable[[str], str],
    ) -> None:
        self.view = LinkView()
        self._shows, self._parse_handle, show = shows, parse_handle, shows.real
        self._show, self._counter, self._loop, self._access = show, show.counter, show.loop, access
        self._followed = _Followed()
        self._status = LinkStatus()
        self._switching = threading.Lock()
        self.link = make_link(self)
        self._loop.add(self)

    def resume(self) -> None:
        """At start: a live that was on has been unheard since the last write. The demo follows nobody."""
        self.note_stop(self._show.world.database.last_write())
        if not self._shows.is_demo:
            self._follow_if_wanted()

    def note_stop(self, since: int) -> None:
        self._loop.post(lambda batch: self._note_outage(batch, "stopped", since))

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

    def connect(self, typed: str) -> None:
        self._refuse_in_demo()
        handle = self._parse_handle(typed)
        with self._switching:
            followed, connection = self._followed, self.view.status.connection
            if followed.on and followed.handle == handle and connection in ("connecting", "connected"):
                return
            if followed.on and followed.handle != handle:
                self._disconnect()
            self._loop.call(lambda batch: self._remember(batch, _Followed(handle, on=True)))
            self._follow(handle)
            self._loop.sync()

    def disconnect(self) -> None:
        self._refuse_in_demo()
        with self._switching:
            self._disconnect()

    def retry_now(self) -> None:
        """After a new sign key. A link that is up is left alone."""
        if self.view.handle and self.view.status.connection in ("waiting", "reconnecting"):
            self.connect(self.view.handle)

    def status_changed(self, status: LinkStatus) -> None:
        if status.retry_at is not None:
            status = replace(status, retry_at=status.retry_at + self._clock_lead())
        self._loop.post(partial(self._set_status, status=status))

    def live_began(self, room: str, owner: Person | None) -> None:
        self._loop.post(partial(self._begin, room=room, owner=owner))

    def live_ended(self) -> None:
        self._loop.post(self._end)

    def gifts_arrived(self, gifts: Sequence[GiftMessage]) -> None:
        lead = self._clock_lead()
        shifted = (gift if gift.sent is None else replace(gift, sent=gift.sent + lead) for gift in gifts)
        self._loop.post(*(partial(self._receive, message=gift) for gift in shifted))

    def guests_seen(self, guests: Sequence[Person]) -> None:
        self._loop.post(partial(self._show.sightings.see, people=guests, role="guest"))

    def gift_list_arrived(self, gifts: Sequence[GiftInfo]) -> None:
        self._loop.post(*(partial(self._show.gift_list.learn, info=gift) for gift in gifts))

    def load(self, db: Connection) -> None:
        self._followed = _FOLLOWED.read(db) or _Followed()

    def publish(self, now: int) -> Iterable[str]:
        view = LinkView(self._followed.handle, self._status)
        changed, self.view = view != self.view, view
        return [LINK_TOPIC] if changed else ()

    def _refuse_in_demo(self) -> None:
        if self._shows.is_demo:
            raise Refused("demo")

    def _clock_lead(self) -> int:
        """The link tells time by the system clock, which the world's runs ahead of once it has been set back."""
        return self._show.clock.now() - system_time()

    def _follow_if_wanted(self) -> None:
        if self._followed.on and self._followed.handle:
            self._follow(self._followed.handle)

    def _follow(self, handle: str) -> None:
        self.status_changed(LinkStatus("connecting"))
        self.link.connect(handle, self._access.keys.sign_api_key)

    def _disconnect(self) -> None:
        self._loop.call(lambda batch: self._remember(batch, replace(self._followed, on=False)))
        self.link.disconnect()  # Gifts already received are queued ahead of the live's end.
        self.live_ended()
        self._loop.sync()

    def _remember(self, batch: Batch, followed: _Followed) -> None:
        self._followed = followed
        _FOLLOWED.write(batch.db, followed)

    def _set_status(self, batch: Batch, status: LinkStatus) -> None:
        self._status = status
        if status.connection in ("reconnecting", "waiting"):
            self._note_outage(batch, status.problem or "dropped", batch.now)

    def _note_outage(self, batch: Batch, cause: str, since: int) -> None:
        if live := self._counter.wall.live_on:
            history.begin_outage(batch.db, live.number, since, cause)

    def _begin(self, batch: Batch, room: str, owner: Person | None) -> None:
        self._end_outage(batch)
        self._counter.begin_live(batch, room, owner.id if owner else None)
        self._show.sightings.see(batch, [owner] if owner else [], "owner")
        if (live := self._counter.wall.live_on) and self._followed.handle:
            history.name_live(batch.db, live.number, self._followed.handle)

    def _receive(self, batch: Batch, message: GiftMessage) -> None:
        if message.recipient:
            self._show.sightings.see_recipient(batch, message.recipient, message.gift)
        self._counter.receive_message(batch, message)

    def _end(self, batch: Batch) -> None:
        self._end_outage(batch)
        if self._counter.wall.live_on:
            self._counter.end_live(batch)

    def _end_outage(self, batch: Batch) -> None:
        if live := self._counter.wall.live_on:
            history.end_outage(batch.db, live.number, batch.now)
