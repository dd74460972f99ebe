"""Made-up gifts, for the demo and for rehearsals. They take the same path as TikTok's."""

import heapq
import random
from collections.abc import Sequence
from itertools import count

from connectors.made_up_audience import MadeUpAudience
from games.wall.comments import slots_to_name
from games.wall.kinds import kind_on_air
from runtime.service import Batch, Service
from services.live.events import Comment, GiftInfo, GiftMessage, Person
from services.show.services import ShowServices

_NAMES = ("Rina", "Dimas", "Sari ✨", "Bang Tono", "Mega", "Yusuf", "Wulan", "Kak Nanda", "Fajar", "Putri 🌸")
TAP_GAP = 180
CROWD_PRICE_LIMIT = 100


class Crowd(Service):
    """Sends gifts as a rehearsal asks, and by itself, with the rest of an audience's events, while it is `cheering`."""

    viewers: Sequence[Person] = tuple(Person(f"made-up-{n}", name) for n, name in enumerate(_NAMES, 1))

    def __init__(self, show: ShowServices) -> None:
        self._show, self._chance = show, random.Random(show.clock.now())
        self._audience = MadeUpAudience(self.viewers, show.clock.now())
        self._serials = count(1)
        self._coming: list[tuple[int, int, GiftMessage]] = []
        self._next_cheer: int | None = None
        show.loop.add(self)

    @property
    def cheering(self) -> bool:
        return self._next_cheer is not None

    def cheer(self, batch: Batch, on: bool) -> None:
        self._next_cheer = batch.now if on else None

    def send(self, batch: Batch, viewer: Person, gift_id: int, times: int, to: Person | None = None) -> None:
        """A combo gift arrives tap by tap and then ends, as TikTok's do."""
        gift = self._show.gift_list.working.get(gift_id)
        details = GiftInfo(gift.id, gift.name, gift.diamonds, gift.combo) if gift else None
        group = str(next(self._serials)) if gift and gift.combo else None
        taps = [*range(1, min(times, 10)), times] if group else [times]
        for n, total in enumerate(taps):
            serial = next(self._serials)
            message = GiftMessage(str(serial), viewer, gift_id, details, total, group, total == times, to)
            heapq.heappush(self._coming, (batch.now + n * TAP_GAP, serial, message))

    def due(self) -> int | None:
        dues = (self._next_cheer, self._coming[0][0] if self._coming else None)
        return min((due for due in dues if due is not None), default=None)

    def advance(self, batch: Batch) -> None:
        if self._next_cheer is not None and self._next_cheer <= batch.now:
            self._name_a_host(batch)
            self._send_something(batch)
            self._be_an_audience(batch)
            self._next_cheer = batch.now + self._chance.randint(250, 900)
        while self._coming and self._coming[0][0] <= batch.now:
            self._show.events.tell(batch, heapq.heappop(self._coming)[2])

    def _name_a_host(self, batch: Batch) -> None:
        """Now and then, on a card where a comment makes a pick."""
        hosts = [slot.host for slot in slots_to_name(self._show.counter.wall) if slot.host]
        if hosts and self._chance.random() < 0.3:
            name = self._show.roster.working[self._chance.choice(hosts)].name
            self._show.events.tell(batch, Comment(self._chance.choice(self.viewers), name))

    def _be_an_audience(self, batch: Batch) -> None:
        hosts, slots = self._show.roster.working, self._show.counter.wall.slots
        for event in self._audience.next_events([hosts[slot.host].name for slot in slots if slot.host]):
            self._show.events.tell(batch, event)

    def _send_something(self, batch: Batch) -> None:
        chance, wall, listed = self._chance, self._show.counter.wall, self._show.gift_list.working
        kind = kind_on_air(wall)
        slots = [slot for slot in wall.slots if slot.id not in kind.out(wall)] if kind.uses_stickers else []
        stickers = [slot.gift for slot in slots if slot.gift is not None]
        others = [id for id, gift in listed.items() if gift.diamonds <= CROWD_PRICE_LIMIT and id not in stickers]
        accounts = [slot.account for slot in slots if slot.account]
        sends_sticker = bool(stickers) and (chance.random() < 0.7 or not others)
        gift_id = chance.choice(stickers if sends_sticker else others or list(listed))
        to = Person(chance.choice(accounts)) if accounts and not sends_sticker and chance.random() < 0.4 else None
        is_cheap = gift_id in listed and listed[gift_id].diamonds < 10
        self.send(batch, chance.choice(self.viewers), gift_id, chance.choice((1, 1, 3, 5, 12)) if is_cheap else 1, to)
