"""Deleting lives for good, in steps so small that gifts never queue behind them."""

import logging
import threading
from collections.abc import Callable
from functools import partial

from sqlalchemy import Connection

from games.refusal import Refused
from runtime.service import Batch, Service, StoreFailed
from services.show.shows import EditedShow
from storage.reports import erasure, lives

log = logging.getLogger(__name__)

REST_SECONDS = 0.005
RETRY_SECONDS = 1.0


class Eraser(Service):
    """Work that a stop or a crash cuts short is taken up at the next start, or when a backup brings it back."""

    def __init__(self, show: EditedShow) -> None:
        self._show, self._loop, self._database = show, show.loop, show.world.database
        self._wanted, self._closing = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._serve, name="eraser", daemon=True)

    def start(self) -> None:
        """Once the loop runs."""
        self._loop.add(self)
        self._thread.start()

    def load(self, db: Connection) -> None:
        if erasure.unfinished(db):
            self._wanted.set()

    def close(self) -> None:
        self._closing.set()
        self._wanted.set()
        if self._thread.is_alive():
            self._thread.join()

    def delete_live(self, number: int) -> None:
        def delete(batch: Batch) -> None:
            if live := lives.find_live(batch.db, number):
                if live.ended_at is None:
                    raise Refused("live_is_on")
                self._begin(batch, [number])

        self._loop.call(delete)

    def delete_before(self, moment: int) -> None:
        """Every live that had ended by then, and the rounds played with no live."""

        def delete(batch: Batch) -> None:
            erasure.delete_rounds_with_no_live(batch.db, moment)
            self._begin(batch, lives.ended_before(batch.db, moment))

        self._loop.call(delete)

    def unfinished(self) -> tuple[int, ...]:
        with self._database.reading() as db:
            return erasure.unfinished(db)

    def _begin(self, batch: Batch, numbers: list[int]) -> None:
        erasure.begin(batch.db, numbers)
        if (latest := self._show.lives.latest) and latest.number in numbers:
            self._show.lives.forget_latest(batch)
            self._show.counter.forget_live(batch)
        batch.after_commit(self._wanted.set)

    def _serve(self) -> None:
        while self._wanted.wait() and not self._closing.is_set():
            self._wanted.clear()
            try:
                finished = self._erase(self.unfinished())
            except StoreFailed:
                finished = False
            except Exception:
                log.exception("Deleting lives failed, and is tried again at the next start")
                continue
            if not finished:
                self._closing.wait(RETRY_SECONDS)
                self._wanted.set()

    def _erase(self, numbers: tuple[int, ...]) -> bool:
        if not numbers:
            return True
        if not all(self._repeat(partial(erasure.erase_some, live=number)) for number in numbers):
            return False
        with self._database.reading() as db:
            stretches = erasure.far_from_names(db)
        if not all(self._repeat(partial(erasure.delete_some_blanks, ids=ids)) for ids in stretches):
            return False
        emptied: list[bool] = []
        self._loop.call(lambda batch: batch.after_commit(lambda: emptied.append(self._database.empty_log())))
        if any(emptied):
            self._loop.call(lambda batch: erasure.finish(batch.db, numbers))
        return any(emptied)

    def _repeat(self, step: Callable[[Connection], bool]) -> bool:
        """Until it has nothing left to do. False if the program is stopping."""
        while self._loop.call(lambda batch: step(batch.db)):
            if self._closing.wait(REST_SECONDS):
                return False
        return True
