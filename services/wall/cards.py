"""Every stored card, on air or not."""

from sqlalchemy import Connection

from games.wall.card import Card
from runtime.service import Batch
from services.wall.shelf import Shelf
from storage.wall import setup
from storage.wall.setup import StoredCard


class Cards(Shelf[str, StoredCard]):
    topic = "cards"

    def load(self, db: Connection) -> None:
        self._fill({stored.card.id: stored for stored in setup.load_cards(db)})

    @property
    def kept(self) -> list[Card]:
        """Those on Beranda, oldest first."""
        return [stored.card for stored in self.view.values() if not stored.draft]

    def store(self, batch: Batch, stored: StoredCard) -> None:
        """The card on air is changed through `Counter.put_on_air` instead."""
        if self.working.get(stored.card.id) != stored:
            setup.save_card(batch.db, stored)
            self._put(stored.card.id, stored)

    def delete(self, batch: Batch, id: str) -> None:
        setup.delete_card(batch.db, id)
        self._take_out(id)
