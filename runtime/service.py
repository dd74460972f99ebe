"""What the loop asks of the services that it runs, and of the store under them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:  # `panggung token` needs StoreFailed, and should not wait for SQLAlchemy.
    from sqlalchemy import Connection

CAUSES = {
    "full": "The disk is full. Free some space.",
    "locked": "Another program has locked the database. Close that program.",
    "damaged": "The database is damaged. Beranda offers the ways on.",
    "unwritable": "The data folder cannot be written to. Check the disk and the folder's permissions.",
    "closed": "Panggung is closing.",
}


class StoreFailed(Exception):
    """Nothing was stored. The cause is one of CAUSES, whose words are for the host's window."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause


class Store(Protocol):
    def reading(self) -> AbstractContextManager[Connection]: ...

    def writing(self, now: int, *, probe: bool = False) -> AbstractContextManager[Connection]:
        """One transaction, or StoreFailed. A probe writes even if nothing changed, to prove that it can."""

    def is_at_fault(self, error: BaseException) -> bool: ...


class Batch:
    """One transaction. `now` is the time of the job at hand."""

    def __init__(self, db: Connection) -> None:
        self.db = db
        self.now = 0
        self.effects: list[Callable[[], object]] = []

    def after_commit(self, effect: Callable[[], object]) -> None:
        """Runs on the loop's thread, so it must not block or `call` this loop."""
        self.effects.append(effect)


class Service:
    """A part of a world's state. Only the loop calls these methods; other threads read only the views."""

    def load(self, db: Connection) -> None:
        """Replace what is held in memory with what is stored: at start, and after every rollback."""

    def forget(self) -> None:
        """The store was replaced by a restore: drop whatever `load`, which follows, would carry over."""

    def due(self) -> int | None:
        """When `advance` is next needed. Asked before every job, so it must be quick."""
        return None

    def advance(self, batch: Batch) -> None:
        """Let all that is due by `batch.now` happen, each at its own time."""

    def save(self, batch: Batch) -> None:
        """Write what the batch changed and has not written yet."""

    def publish(self, now: int) -> Iterable[str]:
        """After a commit: replace the immutable views that changed, and name their topics."""
        return ()
