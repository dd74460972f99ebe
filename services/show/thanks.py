"""The thank-you on air. It is held in memory alone, so a restart thanks nobody again."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from games.wall.thanks import BigGift, Thank, ThanksQueue, without
from runtime.service import Service
from services.live.events import Person
from services.show.big_gifts import Arrival
from services.show.moderation import person_on_air
from storage.hosts.roster import Host
from storage.live.gifts import ListedGift

if TYPE_CHECKING:
    from services.show.services import ShowServices

THANKS_TOPIC = "thanks"
SHOWN = 5_000


class ThankOnAir(Struct, frozen=True):
    """Of merged gifts, it has the biggest one's details."""

    id: str
    givers: tuple[Person, ...]
    gifts: int
    gift: ListedGift
    count: int
    diamonds: int
    host: Host | None
    is_grand: bool


class Thanks(Service):
    """It joins the loop after the audience's view, whose fog it follows. Under fog nothing new is published."""

    def __init__(self, show: "ShowServices") -> None:
        self._show = show
        self.view: ThankOnAir | None = None
        self.coming: Person | None = None  # Likely to be next, so that their picture can be fetched in time.
        self._live: int | None = None
        self.forget()

    def forget(self) -> None:
        self._sources: object = None
        self._queue = ThanksQueue()
        self._unfinished: dict[int, Arrival] = {}  # By combo.
        self._shown: Thank | None = None
        self._id, self._ends_at = "", 0

    def due(self) -> int | None:
        if not self._unfinished:
            return self._ends_at if self._shown else None
        is_open = self._show.big_gifts.is_open
        dues = [arrival.ends_at for combo, arrival in self._unfinished.items() if not is_open(combo)]
        return min([*dues, self._ends_at] if self._shown else dues, default=None)

    def publish(self, now: int) -> Iterable[str]:
        show, before = self._show, (self.view, self.coming)
        if (live := show.lives.on.number if show.lives.on else None) != self._live:
            self._live = live
            self.forget()
        arrivals, fog = show.big_gifts.take_arrivals(), show.audience.view.board.fog
        sources, due = (live, fog, show.moderation.view, show.gift_list.version, show.roster.version), self.due()
        if not arrivals and sources == self._sources and (due is None or now < due):
            return ()
        self._sources, is_hidden = sources, show.moderation.view.hides
        self._queue_arrivals(arrivals, now)
        self._shown = without(self._shown, is_hidden) if self._shown and now < self._ends_at else None
        if self._queue and not fog:
            self._queue.drop(is_hidden)
            if self._shown is None:
                self._shown, self._ends_at = self._queue.take(), now + SHOWN
                self._id = f"{now}-{self._shown.named[0].id}" if self._shown else ""
        self.view = self._on_air(self._shown, self.view if fog else None) if self._shown else None
        self.coming = self._giver(biggest) if not fog and (biggest := self._queue.biggest) else None
        return () if before == (self.view, self.coming) else [THANKS_TOPIC]

    def _queue_arrivals(self, arrivals: list[Arrival], now: int) -> None:
        for arrival in arrivals:
            if arrival.combo is not None and (arrival.is_new or arrival.combo in self._unfinished):
                self._unfinished[arrival.combo] = arrival
            elif arrival.is_new:
                self._add(arrival.gift)
            else:
                self._queue.update(arrival.gift)
        for combo, arrival in list(self._unfinished.items()):
            if arrival.ends_at <= now and not self._show.big_gifts.is_open(combo):
                self._add(self._unfinished.pop(combo).gift)

    def _add(self, gift: BigGift) -> None:
        if self._live and not self._show.moderation.view.hides(gift.viewer):
            self._queue.add(gift)

    def _on_air(self, thank: Thank, frozen: ThankOnAir | None) -> ThankOnAir:
        """Gifts teach us pictures and addresses, so under fog it keeps those that it had."""
        show, first = self._show, thank.named[0]
        if frozen:
            rules, named = show.moderation.view, {gift.viewer for gift in thank.named}
            return replace(frozen, givers=tuple(person_on_air(rules, one) for one in frozen.givers if one.id in named))
        listed = show.gift_list.view.get(first.gift) or ListedGift(first.gift, "", 0, combo=False)
        return ThankOnAir(
            id=self._id,
            givers=tuple(map(self._giver, thank.named)),
            gifts=thank.gifts,
            gift=ListedGift(listed.id, first.gift_name or listed.name, 0, combo=False, picture=listed.picture),
            count=first.count,
            diamonds=first.diamonds,
            host=show.roster.view.get(first.host or ""),
            is_grand=first.diamonds >= show.thanks_settings.view.grand_from,
        )

    def _giver(self, gift: BigGift) -> Person:
        address = self._show.viewer_pictures.address_of(gift.viewer)
        return person_on_air(self._show.moderation.view, Person(gift.viewer, gift.name, avatar_url=address))
