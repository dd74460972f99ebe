"""A queue of requests with workers of its own."""

import logging
import threading
import time
from collections.abc import Callable
from queue import SimpleQueue

from runtime.http.connection import HttpConnection

log = logging.getLogger(__name__)

MAX_QUEUED = 512
FLOODED_FROM = 64  # Queued requests.
MAX_REST_SECONDS = 0.25


class Lane:
    """While it is flooded, its workers rest between requests, to use no more than about `share` of one core."""

    def __init__(
        self, name: str, workers: int, answer: Callable[[HttpConnection], None], share: float | None = None
    ) -> None:
        self._rest_per_work = workers / share - 1 if share else 0
        self._name, self._answer = name, answer
        self._queue: SimpleQueue[HttpConnection | None] = SimpleQueue()
        self._workers: set[threading.Thread] = set()
        for _ in range(workers):
            self._hire()

    def offer(self, connection: HttpConnection) -> bool:
        has_room = self._queue.qsize() < MAX_QUEUED
        if has_room:
            self._queue.put(connection)
        return has_room

    def step_aside(self) -> None:
        """A worker that now holds an open socket gives its place to a new one, and ends with that socket."""
        self._hire()
        self._workers.discard(threading.current_thread())

    def close(self, deadline: float) -> None:
        """Waits for what is being answered, until that moment on the monotonic clock."""
        self._queue.put(None)
        for worker in self._workers.copy():
            if worker.is_alive():
                worker.join(max(0, deadline - time.monotonic()))

    def _hire(self) -> None:
        threading.Thread(target=self._work, name=self._name, daemon=True).start()

    def _work(self) -> None:
        me = threading.current_thread()
        self._workers.add(me)
        while me in self._workers:
            if (connection := self._queue.get()) is None:
                self._queue.put(None)  # For the next worker.
                return
            began = time.thread_time()
            try:
                self._answer(connection)
            except Exception:
                log.exception("A request could not be answered")
                connection.close()
            if self._rest_per_work and self._queue.qsize() >= FLOODED_FROM:
                time.sleep(min((time.thread_time() - began) * self._rest_per_work, MAX_REST_SECONDS))
