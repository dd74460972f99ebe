import threading
from collections import Counter


class OpenPages:
    """How many sockets each player has open in each room. Kept beside the loop, so that a rollback cannot miscount."""

    def __init__(self) -> None:
        self._counts: Counter[tuple[str, str]] = Counter()
        self._lock = threading.Lock()

    def count(self, code: str, player: str, change: int) -> None:
        with self._lock:
            self._counts[code, player] += change
            if not self._counts[code, player]:
                del self._counts[code, player]

    def has(self, code: str, player: str) -> bool:
        with self._lock:
            return (code, player) in self._counts
