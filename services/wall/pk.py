"""Follows the counter during a PK, and decides what the audience sees of the wall."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import Connection

from games.wall import pk
from games.wall.card import SIDES, Side, Slot
from games.wall.pk import Duel, Supporter
from games.wall.scores import side_scores
from games.wall.standing import Standing, standing_of
from runtime.service import Batch, Service
from services.wall.counter import Counter
from services.wall.views import WallView
from storage.wall import pk as stored
from storage.wall.pk import Book, Place

AUDIENCE_TOPIC = "audience"


class AudienceView(Struct, frozen=True):
    """Both in one value, so that no reader can pair a fogged round's votes with an earlier, clear duel."""

    wall: WallView
    duel: Duel | None


class Referee(Service):
    """Counts nothing itself: after each batch it reads what the counter wrote. So it runs after the counter."""

    view: AudienceView

    def __init__(self, counter: Counter) -> None:
        self._counter = counter
        self._book = Book()
        self._supporters: dict[Side, tuple[Supporter, ...]] = {}
        self._followed: object = None
        self._shown: WallView | None = None
        self._fog_at: int | None = None

    def load(self, db: Connection) -> None:
        self._book = stored.BOOK.read(db) or Book()
        self._read_supporters(db)
        self._followed = self._shown = None

    def due(self) -> int | None:
        return self._fog_at

    def save(self, batch: Batch) -> None:
        wall = self._counter.wall
        progress = (wall.serial, wall.card, wall.round.state, wall.rounds_saved)
        if progress == self._followed:
            return
        self._followed, book = progress, self._book
        if book.rounds_read != wall.rounds_saved:
            book = replace(_after_saved_rounds(batch.db, book), rounds_read=wall.rounds_saved)
        if wall.card and wall.card.kind == "pk":
            standing = standing_of(wall, batch.now)
            number = wall.rounds_saved + (standing.state != "finished")
            if book.round != number:
                book = _for_new_round(batch.db, book, number, wall.round.opened_at or batch.now)
            slots = book.result.slots if book.result and standing.state == "finished" else wall.card.slots
            book = _after_new_entries(batch.db, _with_slots(batch.db, book, slots))
            if not pk.is_fogged(standing, batch.now):
                book = replace(book, last_clear_share=pk.left_share(side_scores(wall.card, standing.votes)))
            self._read_supporters(batch.db)
        if book != self._book:
            self._book = book
            stored.BOOK.write(batch.db, book)

    def publish(self, now: int) -> Iterable[str]:
        wall = self._counter.view
        if wall is self._shown and (self._fog_at is None or now < self._fog_at):
            return ()
        duel = self._duel(wall.standing, now)
        self._shown, self.view = wall, AudienceView(wall, duel)
        self._fog_at = pk.fog_begins(wall.standing) if duel and not duel.fog else None
        return [AUDIENCE_TOPIC]

    def _duel(self, standing: Standing, now: int) -> Duel | None:
        card, result = standing.card, self._book.result
        if card is None or card.kind != "pk":
            return None
        if pk.is_fogged(standing, now):
            return Duel(self._book.last_clear_share, fog=True)
        if result and standing.state == "finished":
            return pk.in_the_clear(replace(card, slots=result.slots), dict(result.votes), self._supporters, result)
        return pk.in_the_clear(card, standing.votes, self._supporters)

    def _read_supporters(self, db: Connection) -> None:
        self._supporters = {side: stored.top_supporters(db, side) for side in SIDES}


def _after_saved_rounds(db: Connection, book: Book) -> Book:
    for saved in stored.rounds_after(db, book.rounds_read):
        if saved.card.kind == "pk":
            streaks = pk.streaks_after(book.streaks if saved.live == book.live else {}, saved.card, saved.votes)
            book = replace(
                book, live=saved.live, streaks=streaks, result=pk.result_of(saved.card, saved.votes, streaks)
            )
    return book


def _for_new_round(db: Connection, book: Book, number: int, opened_at: int) -> Book:
    stored.forget_supporters(db)
    entry = stored.last_entry_before(db, opened_at)
    return replace(book, round=number, places={}, entries_read=entry, last_clear_share=pk.EVEN)


def _with_slots(db: Connection, book: Book, slots: tuple[Slot, ...]) -> Book:
    """A slot that changes sides or leaves takes its supporters along, so the round's entries are then read again."""
    places = {
        slot.id: Place(slot.side, book.places[slot.id].after if slot.id in book.places else book.entries_read)
        for slot in slots
        if slot.side
    }
    if book.places.items() <= places.items():
        return replace(book, places=places)
    stored.forget_supporters(db)
    return replace(book, places=places, entries_read=min(place.after for place in places.values()))


def _after_new_entries(db: Connection, book: Book) -> Book:
    read = book.entries_read
    for given in stored.contributions_after(db, read):
        read, place = given.id, book.places.get(given.slot) if given.slot is not None else None
        if place and given.round == book.round and given.id > place.after:
            stored.add_support(db, place.side, given)
    return replace(book, entries_read=read)
