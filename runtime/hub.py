"""Wakes the sockets that care when a view changes.

Nothing is queued for a reader. It is only told to look again, so updates coalesce and a stalled one holds no memory.
"""

import threading
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Protocol, TypeVar


def readers_of(topic: str) -> str:
    """The topic that tells when a reader of that one comes or goes."""
    return f"{topic}/readers"


class Wakeable(Protocol):
    def wake(self) -> None:
        """Called on the publisher's thread, so it must not wait."""


class Subscription:
    """For a thread that waits."""

    def __init__(self) -> None:
        self._woken = threading.Event()

    def wake(self) -> None:
        self._woken.set()

    def wait(self, timeout: float) -> None:
        self._woken.wait(timeout)
        self._woken.clear()


W = TypeVar("W", bound=Wakeable)


class Hub:
    def __init__(self) -> None:
        self.closing = False
        self.era = 0  # Rises when the data is replaced, as by a restore. Pages opened before must reload.
        self._readers: defaultdict[str, set[Wakeable]] = defaultdict(set)
        self._lock = threading.Lock()

    @contextmanager
    def subscribe(self, subscription: W, topics: Iterable[str]) -> Iterator[W]:
        topics = set(topics)
        with self._lock:
            for topic in topics:
                self._readers[topic].add(subscription)
        self.publish(map(readers_of, topics))
        try:
            yield subscription
        finally:
            with self._lock:
                for topic in topics:
                    self._readers[topic].remove(subscription)
                    if not self._readers[topic]:
                        del self._readers[topic]
            self.publish(map(readers_of, topics))

    def publish(self, topics: Iterable[str]) -> None:
        for topic in topics:
            with self._lock:
                readers = list(self._readers.get(topic, ()))
            for reader in readers:
                reader.wake()

    def readers(self, topic: str) -> int:
        return len(self._readers.get(topic, ()))

    def close(self) -> None:
        self.closing = True
        self._wake_all()

    def start_afresh(self) -> None:
        self.era += 1
        self._wake_all()

    def _wake_all(self) -> None:
        with self._lock:
            topics = list(self._readers)
        self.publish(topics)


class SocketQuota:
    """Caps open sockets by pool, so that no number of players can crowd out the overlay or the owner."""

    def __init__(self, caps: dict[str, int]) -> None:
        self._caps = caps
        self._taken: Counter[str] = Counter()
        self._lock = threading.Lock()

    def take(self, pool: str) -> bool:
        with self._lock:
            if self._taken[pool] >= self._caps[pool]:
                return False
            self._taken[pool] += 1
            return True

    def give_back(self, pool: str) -> None:
        with self._lock:
            self._taken[pool] -= 1
