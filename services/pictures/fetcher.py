"""Stores gifts' and hosts' pictures from TikTok, whose URLs expire. It has its own thread and takes its time."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from games.refusal import Refused
from runtime.hub import Hub, Subscription
from runtime.service import Batch
from services.pictures.reencode import reencode
from services.show.shows import EditedShow
from storage.hosts.roster import Host
from storage.live.gifts import ListedGift

log = logging.getLogger(__name__)

Download = Callable[[str], bytes]

RETRY_AFTER = (60_000, 600_000, 3_600_000, 6 * 3_600_000)
OFFLINE_REST = 60_000
A_COMMIT = 8  # Pictures that nobody is waiting for share a commit, and so one redraw of the pages.
BREATH_SECONDS = 0.05


class _Wanted(Struct, frozen=True):
    owner: ListedGift | Host
    url: str
    urgent: bool

    @property
    def key(self) -> int | tuple[str, str]:
        """A gift's URL may be signed anew in every message, which must not earn it more tries."""
        return self.owner.id if isinstance(self.owner, ListedGift) else (self.owner.id, self.url)


class PictureFetcher:
    def __init__(self, show: EditedShow, download: Download) -> None:
        self._show, self._download = show, download
        self._failures: dict[object, int] = {}
        self._not_before: dict[object, int] = {}
        self._offline_until = 0
        self._stopping = threading.Event()
        self._wake: Callable[[], None] = lambda: None

    def start(self, hub: Hub) -> None:
        if not self._show.world.database.damaged:  # What it names may be only a part, or nothing.
            with suppress(OSError):
                self._tidy()
        threading.Thread(target=self._run, args=[hub], name="pictures", daemon=True).start()

    def stop(self) -> None:
        """Does not wait for a download under way, whose picture is then dropped."""
        self._stopping.set()
        self._wake()

    def fetch_some(self) -> bool:
        """The most pressing picture, or a few of the rest. Returns whether there was any to try."""
        wanted = list(islice(self._due(), A_COMMIT))
        if wanted and wanted[0].urgent:
            del wanted[1:]
        fetched = []
        for one in wanted:
            if self._show.clock.now() < self._offline_until or self._stopping.is_set():
                break
            if name := self._fetch(one):
                fetched.append(partial(self._attach, owner=one.owner, name=name))
            self._stopping.wait(BREATH_SECONDS)
        if fetched:
            self._show.loop.post(*fetched)
        return bool(wanted)

    def _tidy(self) -> None:
        """Delete the pictures that nothing names, and forget the names whose file has gone."""
        show = self._show
        hosts, gifts = show.roster.view.values(), show.gift_list.view.values()
        named = {name for name in (*(host.avatar for host in hosts), *(gift.picture for gift in gifts)) if name}
        show.pictures.keep_only(named)
        if lost := named - show.pictures.names():
            show.loop.post(partial(self._forget, lost=lost))

    def _forget(self, batch: Batch, lost: set[str]) -> None:
        show = self._show
        for host in show.roster.present:
            if host.avatar in lost:
                show.counter.store_host(batch, replace(host, avatar=None))
        for gift in list(show.gift_list.working.values()):
            if gift.picture in lost:
                show.gift_list.store(batch, replace(gift, picture=None))

    def _run(self, hub: Hub) -> None:
        show = self._show
        topics = [published.topic for published in (show.gift_list, show.roster, show.sightings)]
        with hub.subscribe(Subscription(), topics) as changes:
            self._wake = changes.wake
            while not self._stopping.is_set():
                try:
                    if self.fetch_some():
                        continue
                except Exception:
                    log.exception("Pictures could not be fetched")
                changes.wait(timeout=10)
                self._stopping.wait(BREATH_SECONDS)

    def _due(self) -> Iterator[_Wanted]:
        now = self._show.clock.now()
        if now >= self._offline_until:
            yield from (wanted for wanted in self._missing() if self._not_before.get(wanted.key, 0) <= now)

    def _missing(self) -> Iterator[_Wanted]:
        """Stickers on air, hosts, other cards' stickers, gifts just received, then the rest of the list."""
        show, wall = self._show, self._show.view
        lacking = {id: gift for id, gift in show.gift_list.view.items() if gift.picture_url and not gift.picture}

        def gifts(ids: list[int | None], urgent: bool = True) -> Iterator[_Wanted]:
            found = (lacking.pop(id) for id in ids if id is not None and id in lacking)
            return (_Wanted(gift, gift.picture_url, urgent) for gift in found)

        yield from gifts([slot.gift for slot in wall.layout.card.slots] if wall.layout else [])
        for host in show.roster.hosts:
            if host.avatar is None and (url := show.sightings.avatar_url(host)):
                yield _Wanted(host, url, urgent=True)
        yield from gifts([slot.gift for stored in show.cards.view.values() for slot in stored.card.slots])
        yield from gifts([entry.gift for entry in wall.feed])
        yield from gifts([*sorted(lacking, key=lambda id: lacking[id].diamonds)], urgent=False)

    def _fetch(self, wanted: _Wanted) -> str | None:
        key, clock = wanted.key, self._show.clock
        failures = self._failures.pop(key, 0)
        # Set after a success too, since its commit is still to come.
        self._not_before[key] = clock.now() + RETRY_AFTER[min(failures, len(RETRY_AFTER) - 1)]
        try:
            picture = reencode(self._download(wanted.url), square=isinstance(wanted.owner, Host))
            return None if self._stopping.is_set() else self._show.pictures.put(picture)
        except (Refused, OSError) as problem:
            offline = isinstance(problem, Refused) and problem.code == "no_internet"
            self._failures[key] = 1 if offline else failures + 1  # An evening offline must not cost hours more.
            self._offline_until = clock.now() + OFFLINE_REST if offline else 0
            log.info("No picture for %s: %s", wanted.owner.name, problem)
            return None

    def _attach(self, batch: Batch, owner: ListedGift | Host, name: str) -> None:
        show = self._show
        if isinstance(owner, ListedGift):
            if gift := show.gift_list.working.get(owner.id):
                show.gift_list.store(batch, replace(gift, picture=name))
        elif (host := show.roster.working.get(owner.id)) and host.avatar is None and host.account == owner.account:
            show.counter.store_host(batch, replace(host, avatar=name, avatar_account=host.account))
