"""Rehearsal: a scratch copy of the wall goes on air, so made-up gifts meet the real rules and never the reports."""

import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from games.refusal import Refused
from games.wall.card import Card
from runtime.hub import Hub
from runtime.service import Batch, Service
from services.live.events import Person
from services.show.services import Studio
from services.show.shows import Stage
from services.wall.counter import WALL_TOPIC
from services.world import World
from storage.hosts.roster import Host
from storage.live.gifts import ListedGift

MAX_TIMES = 999


class Audience(Protocol):
    viewers: Sequence[Person]

    @property
    def cheering(self) -> bool: ...

    def cheer(self, batch: Batch, on: bool) -> None: ...

    def send(self, batch: Batch, viewer: Person, gift_id: int, times: int, to: Person | None) -> None: ...


@dataclass(frozen=True)
class _Run:
    studio: Studio
    audience: Audience


class Rehearsal(Service):
    """Sits in the loop of the owner's studio, to pass its edits on and to step aside for a real live."""

    def __init__(self, stage: Stage, hub: Hub, make_audience: Callable[[Studio], Audience]) -> None:
        self._stage, self._hub, self._make_audience = stage, hub, make_audience
        self._run: _Run | None = None
        self._copied: object = None
        self._switching = threading.RLock()
        stage.studio.loop.add(self)

    @property
    def audience(self) -> Audience | None:
        return run.audience if (run := self._run) else None

    def start(self) -> None:
        with self._switching:
            source = self._stage.studio
            if self._run:
                return
            if source.view.standing.live_on:
                raise Refused("live_on")
            if source.view.standing.card is None:
                raise Refused("no_card")
            studio = Studio(World(None, self._hub, source.clock))
            self._run, self._copied = _Run(studio, self._make_audience(studio)), None
            self._copy_set_up(studio)
            studio.loop.call(lambda batch: studio.counter.begin_live(batch, "rehearsal", None))
            if studio.view.standing.state == "ready":
                studio.control("start")
            studio.loop.start()
            self._stage.rehearsal = studio
        self._hub.publish([WALL_TOPIC])

    def stop(self) -> None:
        with self._switching:
            run, self._run, self._stage.rehearsal = self._run, None, None
        if run:
            self._hub.publish([WALL_TOPIC])
            run.studio.world.close()

    def cheer(self, on: bool) -> None:
        run = self._running()
        run.studio.loop.call(lambda batch: run.audience.cheer(batch, on))
        self._hub.publish([WALL_TOPIC])

    def send(self, viewer_id: str, gift_id: int, times: int, host_id: str | None) -> None:
        run = self._running()
        viewer = next((viewer for viewer in run.audience.viewers if viewer.id == viewer_id), None)
        host = run.studio.roster.view.get(host_id or "")
        if viewer is None or gift_id not in run.studio.gift_list.view or (host_id and host is None):
            raise Refused("stale_form")
        if not 1 <= times <= MAX_TIMES:
            raise Refused("bad_times", most=MAX_TIMES)
        # A tap on a host who is not linked goes unallocated, as it would on air.
        to = Person(host.account or f"unlinked-{host.id}", host.name) if host else None
        run.studio.loop.call(lambda batch: run.audience.send(batch, viewer, gift_id, times, to))

    def forget(self) -> None:
        """Its copy is of cards and hosts that may be gone."""
        self.stop()

    def publish(self, now: int) -> Iterable[str]:
        with self._switching:
            if self._run and self._stage.studio.view.standing.live_on:
                self.stop()
            elif self._run:
                self._copy_set_up(self._run.studio)
        return ()

    def _running(self) -> _Run:
        if (run := self._run) is None:
            raise Refused("no_rehearsal")
        return run

    def _copy_set_up(self, studio: Studio) -> None:
        source = self._stage.studio
        card, hosts, gifts = set_up = source.view.standing.card, source.roster.view, source.gift_list.view
        if card and set_up != self._copied:
            self._copied = set_up
            studio.loop.post(partial(_furnish, studio, card, hosts.values(), gifts.values()))


def _furnish(studio: Studio, card: Card, hosts: Iterable[Host], gifts: Iterable[ListedGift], batch: Batch) -> None:
    for host in hosts:
        studio.roster.store(batch, host)
    for gift in gifts:
        studio.gift_list.store(batch, gift)
    studio.counter.put_on_air(batch, card)
