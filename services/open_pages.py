import threading
from collections import Counter
from collections.abc import Hashable
from typing import Generic, TypeVar

Who = TypeVar("Who", bound=Hashable)


class OpenPages(Generic[Who]):
    """Who has at least one socket open. Kept beside the loop, so that a rollback cannot miscount."""

    def __init__(self) -> None:
        self._counts: Counter[Who] = Counter()
        self._lock = threading.Lock()

    def count(self, who: Who, change: int) -> None:
        with self._lock:
            self._counts[who] += change
            if not self._counts[who]:
                del self._counts[who]

    def everyone(self) -> set[Who]:
        with self._lock:
            return set(self._counts)

    def __contains__(self, who: Who) -> bool:
        with self._lock:
            return who in self._counts

    def __bool__(self) -> bool:
        return bool(self._counts)
