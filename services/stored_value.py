"""One small value that the owner sets, the loop stores and any thread reads."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from sqlalchemy import Connection

from runtime.loop import Loop
from runtime.service import Batch, Service
from storage.documents import Document

T = TypeVar("T")


class StoredValue(Service, Generic[T]):
    """`name` is that of its document and of its topic."""

    def __init__(self, loop: Loop, name: str, default: T) -> None:
        self._loop, self._topic, self._default = loop, name, default
        self._document = Document(name, type(default))
        self.working = self.view = default
        loop.add(self)

    def change(self, edit: Callable[[T], T]) -> None:
        self._loop.call(lambda batch: self.store(batch, edit(self.working)))

    def store(self, batch: Batch, value: T) -> None:
        if value != self.working:
            self._document.write(batch.db, value)
            self.working = value

    def load(self, db: Connection) -> None:
        self.working = self._document.read(db) or self._default

    def publish(self, now: int) -> Iterable[str]:
        before, self.view = self.view, self.working
        return () if before is self.view else [self._topic]
