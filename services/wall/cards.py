"""Every stored card, on air or not, in the night's order."""

from collections.abc import Sequence

from msgspec import Struct
from sqlalchemy import Connection

from games.wall.card import MAX_SLOTS, Card, Slot
from runtime.published import PublishedDict
from runtime.service import Batch
from storage.documents import Document
from storage.wall.cards import StoredCard, delete_card, load_cards, save_card

QUICK_PK = "panggung:quick-pk"  # The one card that every PK cepat reuses. It has no place in the night's order.
_INTERRUPTED = Document("card_before_quick_pk", str)


class Removal(Struct, frozen=True):
    card: str
    slot: Slot
    place: int


class Cards(PublishedDict[str, StoredCard]):
    topic = "cards"

    def __init__(self) -> None:
        super().__init__()
        self.removals: list[Removal] = []  # For the editor's undo. The wall itself stores those of the card on air.
        self._interrupted = ""

    def load(self, db: Connection) -> None:
        self._fill({stored.card.id: stored for stored in load_cards(db)})
        self._interrupted = _INTERRUPTED.read(db) or ""

    def forget(self) -> None:
        self.removals = []

    @property
    def kept(self) -> list[Card]:
        """Those on Beranda: the night's order, then PK cepat."""
        cards = (stored.card for stored in self.view.values() if not stored.draft)
        return sorted(cards, key=lambda card: card.id == QUICK_PK)

    def following(self, on_air: Card | None, working: bool = False) -> Card | None:
        """After the last comes the first. After PK cepat, the night goes on from the card that it interrupted."""
        cards = self.working if working else self.view
        ids = [id for id, stored in cards.items() if not stored.draft and id != QUICK_PK]
        current = on_air.id if on_air else None
        latest = self._interrupted if current == QUICK_PK else current
        place = ids.index(latest) + 1 if latest in ids else 0
        following = ids[place % len(ids)] if ids else None
        return None if following is None or following == current else cards[following].card

    def note_leaving_air(self, batch: Batch, card: Card | None) -> None:
        if card and card.id not in (QUICK_PK, self._interrupted):
            _INTERRUPTED.write(batch.db, card.id)
            self._interrupted = card.id

    def note_removal(self, removal: Removal) -> None:
        self.removals = [*self.removals, removal][-MAX_SLOTS:]

    def store(self, batch: Batch, stored: StoredCard) -> None:
        """The card on air is changed through `Counter.put_on_air` instead."""
        if self.working.get(stored.card.id) != stored:
            save_card(batch.db, stored)
            self._put(stored.card.id, stored)

    def put_last(self, batch: Batch, ids: Sequence[str]) -> None:
        """These follow all the others, in this order."""
        for id in ids:
            stored = self.working[id]
            self.delete(batch, id)
            self.store(batch, stored)

    def delete(self, batch: Batch, id: str) -> None:
        delete_card(batch.db, id)
        self._take_out(id)
