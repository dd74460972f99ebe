"""The live's big gifts: one for a combo however it settles, kept until the MC ticks it as thanked."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import Connection

from games.wall.state import Combo, ComboChanged, LiveForgotten, Settled
from games.wall.thanks import BigGift
from runtime.loop import Loop
from runtime.service import Batch, Service
from services.live.events import GiftMessage, LiveBegan
from services.live.lives import Lives
from services.show.thanks_settings import ThanksSettings
from services.stored_value import StoredValue
from storage.show import big_gifts

BIG_GIFTS_TOPIC = "big_gifts"
LISTED = 30
TICKED_LISTED = 3
TOO_LATE = 30_000  # A combo that settles this long after its time was left open by a stop.


class Arrival(Struct, frozen=True):
    gift: BigGift
    combo: int | None
    is_new: bool  # To be thanked on air. Otherwise it was thanked before, or is old news.
    ends_at: int  # Later than now for a combo that a buzzer or a pause settled while it was still being tapped.


class BigGiftsView(Struct, frozen=True):
    unticked: tuple[BigGift, ...] = ()  # The latest first.
    count: int = 0  # Of all that are unticked.
    ticked: tuple[BigGift, ...] = ()


class BigGifts(Service):
    def __init__(self, loop: Loop, lives: Lives, settings: StoredValue[ThanksSettings]) -> None:
        self._loop, self._lives, self._settings = loop, lives, settings
        self.view = self._working = BigGiftsView()
        self._arrivals: list[Arrival] = []
        self._message: tuple[int, GiftMessage] | None = None
        self._combo: Combo | None = None
        self._combo_ends_at = 0
        self._open_until: dict[int, int] = {}  # By combo.
        self._live: int | None = None
        self._count, self._is_stale = 0, False

    def tick(self, ids: range) -> None:
        self._loop.call(lambda batch: self._recount(-big_gifts.tick(batch.db, ids, batch.now)))

    def untick(self, id: int) -> None:
        self._loop.call(lambda batch: self._recount(big_gifts.untick(batch.db, id)))

    def see_message(self, batch: Batch, message: GiftMessage) -> None:
        """Before the counter, since a settlement does not say whether a backlog brought it."""
        self._message = batch.now, message

    def see_combo(self, batch: Batch, changed: ComboChanged) -> None:
        """Each settlement of a combo follows one of these, which has its count so far."""
        combo = self._combo = changed.combo
        self._combo_ends_at = self._open_until.pop(combo.serial, 0)
        if combo.due is not None:
            self._open_until[combo.serial] = combo.due

    def is_open(self, combo: int) -> bool:
        return combo in self._open_until

    def add(self, batch: Batch, settled: Settled) -> None:
        sent = settled.gift
        combo = self._combo if sent.combo is not None else None
        count = combo.settled if combo else settled.count
        if count * sent.diamonds < self._settings.working.thanks_from:
            return
        serial = combo.serial if combo else None
        known = None if serial is None else big_gifts.id_of_combo(batch.db, serial)
        name, host = sent.labels.viewer or sent.labels.handle, settled.earner
        gift = BigGift(
            settled.row, settled.at, sent.viewer, name, sent.gift, sent.labels.gift, count, count * sent.diamonds, host
        )
        if known is None:
            big_gifts.add(batch.db, gift, serial)
        else:
            big_gifts.grow(batch.db, gift := replace(gift, id=known))
        self._recount(known is None)
        cause = self._cause_of(settled, batch.now)
        is_old = cause.sent is not None if cause else sent.sent is not None or batch.now - settled.at > TOO_LATE
        ends_at = self._combo_ends_at if combo and not (cause and cause.end) else 0
        self._arrivals.append(Arrival(gift, serial, known is None and not is_old, ends_at))

    def begin_live(self, batch: Batch, event: LiveBegan) -> None:
        if self._live != self._live_number:
            self.clear(batch, LiveForgotten())

    def clear(self, batch: Batch, fact: LiveForgotten) -> None:
        big_gifts.forget(batch.db)
        self.load(batch.db)

    def take_arrivals(self) -> list[Arrival]:
        """After a commit."""
        arrivals, self._arrivals = self._arrivals, []
        return arrivals

    def load(self, db: Connection) -> None:
        self._arrivals, self._message, self._combo, self._open_until = [], None, None, {}
        self._live, self._count = self._live_number, big_gifts.count_unticked(db)
        self._read(db)

    def save(self, batch: Batch) -> None:
        if self._is_stale:
            self._read(batch.db)

    def publish(self, now: int) -> Iterable[str]:
        before, self.view = self.view, self._working
        return () if before is self.view else [BIG_GIFTS_TOPIC]

    @property
    def _live_number(self) -> int | None:
        return self._lives.latest.number if self._lives.latest else None

    def _cause_of(self, settled: Settled, now: int) -> GiftMessage | None:
        """None if a timer or a button settled it."""
        at, message = self._message or (None, None)
        is_its_own = message and (at, message.viewer.id, message.gift) == (now, settled.gift.viewer, settled.gift.gift)
        return message if is_its_own else None

    def _recount(self, more: int) -> None:
        self._count += more
        self._is_stale = True

    def _read(self, db: Connection) -> None:
        unticked, ticked = big_gifts.latest(db, LISTED, ticked=False), big_gifts.latest(db, TICKED_LISTED, ticked=True)
        self._working, self._is_stale = BigGiftsView(unticked, self._count, ticked), False
