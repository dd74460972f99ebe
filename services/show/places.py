"""Where the owner has put the portrait overlay's layers, for each kind of card."""

from msgspec import Struct
from sqlalchemy import Connection

from runtime.published import PublishedDict
from runtime.service import Batch
from storage.documents import Document


class Place(Struct, frozen=True):
    """Of a layer's top left corner, in pixels of the 1080 x 1920 frame."""

    x: int
    y: int
    scale: float = 1.0
    on: bool = True


_STORED = Document("portrait_places", dict[str, dict[str, Place]])


class Places(PublishedDict[str, dict[str, Place]]):
    """By kind, then by layer. Only what the owner has changed is here."""

    topic = "places"

    def load(self, db: Connection) -> None:
        self._fill(_STORED.read(db) or {})

    def move(self, batch: Batch, kind: str, layer: str, place: Place) -> None:
        self._store(batch, kind, self.working.get(kind, {}) | {layer: place})

    def reset(self, batch: Batch, kind: str) -> None:
        self._store(batch, kind, {})

    def _store(self, batch: Batch, kind: str, places: dict[str, Place]) -> None:
        self._put(kind, places)
        _STORED.write(batch.db, self.working)
