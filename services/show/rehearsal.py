"""Rehearsal: a scratch copy of the wall goes on air, so made-up gifts meet the real rules and never the reports."""

import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from games.refusal import Refused
from games.wall import edits
from games.wall.card import Card
from runtime.hub import Hub
from runtime.service import Batch, Service
from services.live.events import Comment, LiveBegan, Person
from services.show.preferences import adopt, preferences_of
from services.show.services import OpenShow, ShowServices
from services.show.shows import Shows
from services.wall.audience import AUDIENCE_TOPIC
from services.wall.counter import WALL_TOPIC
from services.world import World
from storage.hosts.roster import Host
from storage.live.gifts import ListedGift

MAX_TIMES = 999
_TOPICS = (WALL_TOPIC, AUDIENCE_TOPIC)


class MadeUpViewers(Protocol):
    viewers: Sequence[Person]

    @property
    def cheering(self) -> bool: ...

    def cheer(self, batch: Batch, on: bool) -> None: ...

    def send(self, batch: Batch, viewer: Person, gift_id: int, times: int, to: Person | None) -> None: ...


@dataclass(frozen=True)
class _Run:
    show: ShowServices
    crowd: MadeUpViewers


class Rehearsal(Service):
    """Sits in the loop of the edited show, to pass its edits on and to step aside for a real live."""

    def __init__(
        self, shows: Shows, hub: Hub, open_show: OpenShow, make_crowd: Callable[[ShowServices], MadeUpViewers]
    ) -> None:
        self._shows, self._hub, self._make_crowd = shows, hub, make_crowd
        self._open_show = open_show
        self._run: _Run | None = None
        self._copied: object = None
        self._adopted: object = None
        self._switching = threading.RLock()
        shows.edited.loop.add(self)

    @property
    def crowd(self) -> MadeUpViewers | None:
        return run.crowd if (run := self._run) else None

    def start(self) -> None:
        with self._switching:
            source = self._shows.edited
            if self._run:
                return
            if source.lives.is_on:
                raise Refused("live_on")
            if source.view.standing.card is None:
                raise Refused("no_card")
            show = self._open_show(World(None, self._hub, source.clock))
            self._run, self._copied, self._adopted = _Run(show, self._make_crowd(show)), None, None
            self._copy_set_up(show)
            show.play(LiveBegan("rehearsal"))
            if show.view.standing.state == "ready":
                show.control("start")
            show.loop.start()
            self._shows.rehearsal = show
        self._hub.publish(_TOPICS)

    def stop(self) -> None:
        with self._switching:
            run, self._run, self._shows.rehearsal = self._run, None, None
        if run:
            self._hub.publish(_TOPICS)
            run.show.world.close()

    def cheer(self, on: bool) -> None:
        run = self._running()
        run.show.loop.call(lambda batch: run.crowd.cheer(batch, on))
        self._hub.publish(_TOPICS)

    def send(self, viewer_id: str, gift_id: int, times: int, host_id: str | None) -> None:
        run = self._running()
        viewer = next((viewer for viewer in run.crowd.viewers if viewer.id == viewer_id), None)
        host = run.show.roster.view.get(host_id or "")
        if viewer is None or gift_id not in run.show.gift_list.view or (host_id and host is None):
            raise Refused("stale_form")
        if not 1 <= times <= MAX_TIMES:
            raise Refused("bad_times", most=MAX_TIMES)
        # A tap on a host who is not linked goes unallocated, as it would on air.
        to = Person(host.account or f"unlinked-{host.id}", host.name) if host else None
        run.show.loop.call(lambda batch: run.crowd.send(batch, viewer, gift_id, times, to))

    def name_host(self, viewer_id: str, host_id: str) -> None:
        """A comment of the host's name."""
        run = self._running()
        viewer = next((viewer for viewer in run.crowd.viewers if viewer.id == viewer_id), None)
        host = run.show.roster.view.get(host_id)
        if viewer is None or host is None:
            raise Refused("stale_form")
        run.show.loop.call(lambda batch: run.show.events.tell(batch, Comment(viewer, host.name)))

    def forget(self) -> None:
        """Its copy is of cards and hosts that may be gone."""
        self.stop()

    def publish(self, now: int) -> Iterable[str]:
        with self._switching:
            if self._run and self._shows.edited.lives.is_on:
                self.stop()
            elif self._run:
                self._copy_set_up(self._run.show)
        return ()

    def _running(self) -> _Run:
        if (run := self._run) is None:
            raise Refused("no_rehearsal")
        return run

    def _copy_set_up(self, show: ShowServices) -> None:
        source = self._shows.edited
        if (preferences := preferences_of(source)) != self._adopted:
            self._adopted = preferences
            show.loop.post(partial(adopt, show, preferences))
        card, hosts, gifts = set_up = source.view.standing.card, source.roster.view, source.gift_list.view
        if card and set_up != self._copied:
            self._copied = set_up
            show.loop.post(partial(_furnish, show, card, hosts.values(), gifts.values()))


def _furnish(show: ShowServices, card: Card, hosts: Iterable[Host], gifts: Iterable[ListedGift], batch: Batch) -> None:
    for host in hosts:
        show.roster.store(batch, host)
    for gift in gifts:
        show.gift_list.store(batch, gift)
    _follow_card(show, card, batch)


def _follow_card(show: ShowServices, card: Card, batch: Batch) -> None:
    """The edit was made in a show with no round open, which knows neither this one's stage nor its votes."""
    counter = show.counter
    for id in [slot.id for slot in card.slots if slot.id in counter.wall.removed]:
        if edits.with_slot_restored(counter.wall, id) == card:
            counter.restore_slot(batch, id)
    try:
        edits.check_for_air(counter.wall, card)
    except Refused:  # It removes the slot on stage.
        staying = (slot.id for slot in card.slots if slot.id in counter.wall.tallies)
        counter.control(batch, "stage", next(staying, None))
    counter.put_on_air(batch, card)
