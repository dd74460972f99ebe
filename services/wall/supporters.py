"""Each side's top supporters in the round on air, kept from the counter's facts."""

from sqlalchemy import Connection

from games.wall.card import SIDES, Card, Side
from games.wall.scoreboard import Supporter, Supporters
from games.wall.state import CardEdited, LiveForgotten, Settled, VotesCleared
from runtime.service import Batch, Service
from storage.wall import supporters


class SideSupporters(Service):
    def __init__(self) -> None:
        self.top: Supporters = {}  # For the loop, and not yet through the fog's gate.
        self._changed = False

    def add(self, batch: Batch, settled: Settled) -> None:
        slot, gift = settled.slot, settled.gift
        if slot and slot.side and not settled.outside:
            given = Supporter(gift.labels.viewer or gift.labels.handle or gift.viewer, settled.diamonds)
            supporters.add_support(batch.db, slot.id, slot.side, gift.viewer, given, settled.row)
            self._changed = True

    def follow_slots(self, batch: Batch, edit: CardEdited) -> None:
        """A slot that changes sides or leaves takes its supporters along, unless the result is saved already."""
        before, after = _sides(edit.before), _sides(edit.after)
        if edit.round_open and before != after:
            supporters.forget_slots(batch.db, after.keys() - before.keys() - {edit.restored})
            supporters.regroup(batch.db, after)
            self._changed = True

    def clear(self, batch: Batch, fact: VotesCleared | LiveForgotten) -> None:
        supporters.forget_supporters(batch.db)
        self._changed = True

    def load(self, db: Connection) -> None:
        self.top, self._changed = {side: supporters.top_supporters(db, side) for side in SIDES}, False

    def save(self, batch: Batch) -> None:
        if self._changed:
            self.load(batch.db)


def _sides(card: Card) -> dict[str, Side]:
    return {slot.id: slot.side for slot in card.slots if slot.side}
