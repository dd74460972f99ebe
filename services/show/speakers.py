"""Which of the open portrait overlays makes the sound, so that the audience hears everything once."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

from runtime.hub import Hub

SPEAKERS_TOPIC = "speakers"

Page = tuple[bool, int]


class Speakers:
    """A page in OBS goes before one in a browser, and then the latest opened: an older one may be dead."""

    def __init__(self, hub: Hub) -> None:
        self._hub, self._lock, self._numbers = hub, threading.Lock(), count()
        self._pages: set[Page] = set()
        self.tests = 0

    @property
    def chosen(self) -> Page | None:
        with self._lock:
            return max(self._pages, default=None)

    @contextmanager
    def offering(self, in_obs: bool) -> Iterator[Page]:
        with self._lock:
            self._pages.add(page := (in_obs, next(self._numbers)))
        self._hub.publish([SPEAKERS_TOPIC])
        try:
            yield page
        finally:
            with self._lock:
                self._pages.remove(page)
            self._hub.publish([SPEAKERS_TOPIC])

    def test(self) -> None:
        self.tests += 1
        self._hub.publish([SPEAKERS_TOPIC])
