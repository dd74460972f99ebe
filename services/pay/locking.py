"""What a locked period refuses outside the pages of pay."""

from games.refusal import Refused
from runtime.service import Batch
from storage.pay import locks
from storage.wall.history import Entry


def refuse_if_locked(batch: Batch, entry: Entry) -> None:
    if locks.is_locked(batch.db, entry.at):
        raise Refused("locked")
