"""A small collection that the loop changes and any thread reads."""

from collections.abc import Iterable, Mapping
from typing import Generic, TypeVar

from runtime.service import Service

K = TypeVar("K")
V = TypeVar("V")


class PublishedDict(Service, Generic[K, V]):
    topic: str

    def __init__(self) -> None:
        self.working: dict[K, V] = {}  # The loop's own, uncommitted changes included.
        self.view: Mapping[K, V] = {}  # What is committed. Replaced, never changed.
        self.version = 0
        self._published = -1

    def publish(self, now: int) -> Iterable[str]:
        if self._published == self.version:
            return ()
        self._published, self.view = self.version, dict(self.working)
        return [self.topic]

    def _fill(self, items: dict[K, V]) -> None:
        self.working = items
        self.version += 1

    def _put(self, key: K, item: V) -> None:
        self.working[key] = item
        self.version += 1

    def _take_out(self, key: K) -> None:
        del self.working[key]
        self.version += 1
