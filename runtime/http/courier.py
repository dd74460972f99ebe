"""One thread that updates many sockets. Waking a thread for each costs more than the update, and starves the loop."""

import heapq
import threading
import time
from collections.abc import Callable
from itertools import count

IDLE_SECONDS = 5


class Courier:
    """Its thread exists only while there are errands. An errand must neither wait nor raise."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._errands: list[tuple[float, int, Callable[[], None]]] = []
        self._serials = count()
        self._changed = threading.Condition(threading.Lock())
        self._at_work = False

    def run(self, errand: Callable[[], None], not_before: float = 0) -> None:
        """`not_before` is on the monotonic clock."""
        with self._changed:
            heapq.heappush(self._errands, (max(not_before, time.monotonic()), next(self._serials), errand))
            if not self._at_work:
                threading.Thread(target=self._work, name=self._name, daemon=True).start()
                self._at_work = True
            self._changed.notify()

    def _work(self) -> None:
        while errand := self._next():
            errand()

    def _next(self) -> Callable[[], None] | None:
        with self._changed:
            while self._errands or self._changed.wait_for(lambda: self._errands, IDLE_SECONDS):
                early_by = self._errands[0][0] - time.monotonic()
                if early_by <= 0:
                    return heapq.heappop(self._errands)[2]
                self._changed.wait(early_by)
            self._at_work = False
            return None
