"""Every stored card, on air or not."""

from sqlalchemy import Connection

from games.wall.card import Card
from runtime.published import PublishedDict
from runtime.service import Batch
from storage.wall.cards import StoredCard, delete_card, load_cards, save_card


class Cards(PublishedDict[str, StoredCard]):
    topic = "cards"

    def load(self, db: Connection) -> None:
        self._fill({stored.card.id: stored for stored in load_cards(db)})

    @property
    def kept(self) -> list[Card]:
        """Those on Beranda, oldest first."""
        return [stored.card for stored in self.view.values() if not stored.draft]

    def store(self, batch: Batch, stored: StoredCard) -> None:
        """The card on air is changed through `Counter.put_on_air` instead."""
        if self.working.get(stored.card.id) != stored:
            save_card(batch.db, stored)
            self._put(stored.card.id, stored)

    def delete(self, batch: Batch, id: str) -> None:
        delete_card(batch.db, id)
        self._take_out(id)
