"""Rate limits for commands that run on the loop."""

from typing import NamedTuple

from games.refusal import Refused
from runtime.service import Batch


class _Window(NamedTuple):
    ends_at: int
    tries: int


class RateLimit:
    """Allows each player `most` tries in the `span` milliseconds from their first.

    Tries are kept only once their batch commits, so a job that is run again after a rollback counts once.
    """

    def __init__(self, most: int, span: int) -> None:
        self._most, self._span = most, span
        self._committed: dict[str, _Window] = {}
        self._pending: dict[str, _Window] = {}
        self._batch: Batch | None = None

    def count(self, batch: Batch, player: str, now: int) -> None:
        """Refuses `too_fast` past the limit. A try counts even if its command is then refused."""
        if batch is not self._batch:
            self._batch, self._pending = batch, {}
            batch.after_commit(lambda: self._commit(now))
        window = self._pending.get(player) or self._committed.get(player)
        if window is None or window.ends_at <= now:
            window = _Window(now + self._span, 0)
        if window.tries >= self._most:
            raise Refused("too_fast")
        self._pending[player] = _Window(window.ends_at, window.tries + 1)

    def _commit(self, now: int) -> None:
        still_open = {player: window for player, window in self._committed.items() if window.ends_at > now}
        self._committed = still_open | self._pending
