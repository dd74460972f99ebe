"""Made-up viewers who play Perang Kilat in the demo and in a rehearsal, through the same events as TikTok's."""

import random
from itertools import count

from games.siege.blitz.state import Blitz
from games.siege.state import Side
from runtime.service import Batch, Service
from services.live.events import Comment, GiftInfo, GiftMessage, Likes, LiveEvent, Person
from services.live.services import LiveServices
from services.siege.blitz import BlitzGame

_NAMES = (
    "Agus", "Intan", "Rizky", "Nia 🌷", "Bayu", "Lala", "Om Hendra", "Tika", "Dodi", "Mbak Yuni", "Arif", "Cici",
    "Galih", "Nurul", "Joko", "Vera ✨", "Ucok", "Salsa", "Wahyu", "Bunda Ratna", "Ilham", "Dinda", "Pak RT", "Mira",
    "Reza", "Ningsih", "Asep", "Kiki", "Teguh", "Zahra", "Bagas", "Euis", "Farhan", "Oliv", "Made", "Tari", "Yoga",
    "Fitri", "Iwan", "Chelsea", "Udin", "Amel", "Rangga", "Desi", "Lukman", "Sinta", "Koko Jun", "Ranti",
)  # fmt: skip
_WORDS: dict[Side, tuple[str, ...]] = {
    "attack": ("merah", "MERAH!", "merah 🔥"),
    "defence": ("biru", "Biru", "biru 💙"),
}
GAP = 250
# The chance of each, in every gap.
JOINS_AT_FIRST, JOINS_LATER, ORDERS, LIKES, GIFTS = 0.3, 0.05, 0.1, 0.7, 0.03
FIRST_TO_JOIN = 22
PRICE_LIMIT = 300


class BlitzCrowd(Service):
    def __init__(self, live: LiveServices, game: BlitzGame) -> None:
        self._live, self._game, self._chance = live, game, random.Random(live.clock.now())
        self._viewers = [Person(f"made-up-soldier-{n}", name) for n, name in enumerate(_NAMES, 1)]
        self._serials = count(1)
        self._next_at = 0

    def due(self) -> int | None:
        return self._next_at if self._game.under_way else None

    def advance(self, batch: Batch) -> None:
        self._next_at = batch.now + GAP
        if blitz := self._game.under_way:
            for event in self._events(blitz):
                self._live.events.tell(batch, event)

    def _events(self, blitz: Blitz) -> list[LiveEvent]:
        chance, events = self._chance, list[LiveEvent]()
        enlisted = [viewer for viewer in self._viewers if viewer.id in blitz.soldiers]
        others = [viewer for viewer in self._viewers if viewer.id not in blitz.soldiers]
        if others and chance.random() < (JOINS_AT_FIRST if len(enlisted) < FIRST_TO_JOIN else JOINS_LATER):
            smaller = min(blitz.armies, key=lambda side: blitz.armies[side].enlisted + chance.random())
            events.append(Comment(chance.choice(others), chance.choice(_WORDS[smaller])))
        if enlisted and chance.random() < ORDERS:
            events.append(Comment(chance.choice(enlisted), chance.choice(("serbu", "serbu!!", "jaga"))))
        if enlisted and chance.random() < LIKES:
            events.append(Likes(chance.choice(enlisted), chance.randint(1, 15)))
        gifts = [gift for gift in self._live.gift_list.working.values() if 0 < gift.diamonds <= PRICE_LIMIT]
        if enlisted and gifts and self._live.lives.on and chance.random() < GIFTS:
            gift = chance.choice(gifts)
            details = GiftInfo(gift.id, gift.name, gift.diamonds, gift.combo)
            id = f"blitz-{next(self._serials)}"
            events.append(GiftMessage(id, chance.choice(enlisted), gift.id, details, 1, None, True))
        return events
