"""Sembunyikan: whether the overlays are blanked. Counting goes on either way."""

from collections.abc import Iterable

from sqlalchemy import Connection

from runtime.loop import Loop
from runtime.service import Batch, Service
from storage.documents import Document

VISIBILITY_TOPIC = "visibility"
_HIDDEN = Document("overlays_hidden", bool)


class OverlayVisibility(Service):
    """It is stored, so that a restart never puts on air what the owner took off."""

    def __init__(self, loop: Loop) -> None:
        self._loop = loop
        self.hidden = self._working = False
        loop.add(self)

    def set_hidden(self, hidden: bool) -> None:
        def store(batch: Batch) -> None:
            _HIDDEN.write(batch.db, hidden)
            self._working = hidden

        self._loop.call(store)

    def load(self, db: Connection) -> None:
        self._working = bool(_HIDDEN.read(db))

    def publish(self, now: int) -> Iterable[str]:
        before, self.hidden = self.hidden, self._working
        return () if before == self.hidden else [VISIBILITY_TOPIC]
