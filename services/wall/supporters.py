"""Each side's top supporters in the round on air, kept from the counter's facts."""

from collections.abc import Callable, Mapping
from itertools import islice

from sqlalchemy import Connection

from games.moderation import Moderation
from games.wall.card import SIDES, Card, Side
from games.wall.scoreboard import Supporter, Supporters
from games.wall.state import CardEdited, LiveForgotten, Settled, VotesCleared
from runtime.service import Batch, Service
from storage.wall import supporters
from storage.wall.supporters import NamedSupporter

SHOWN = 3


class SideSupporters(Service):
    def __init__(self, moderation: Callable[[], Moderation]) -> None:
        self._moderation, self._rules = moderation, Moderation()
        self.named: Mapping[Side, tuple[NamedSupporter, ...]] = {}  # As they call themselves, for the owner.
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
        self.named, self._changed = {side: supporters.top_supporters(db, side) for side in SIDES}, False
        self._rules = self._moderation()
        self.top = {side: _on_air(named, self._rules) for side, named in self.named.items()}

    def save(self, batch: Batch) -> None:
        if self._changed or self._rules is not self._moderation():
            self.load(batch.db)


def _on_air(named: tuple[NamedSupporter, ...], rules: Moderation) -> tuple[Supporter, ...]:
    shown = islice((one for one in named if not rules.hides(one.viewer)), SHOWN)
    return tuple(Supporter(rules.name_on_air(one.viewer, one.name), one.votes) for one in shown)


def _sides(card: Card) -> dict[str, Side]:
    return {slot.id: slot.side for slot in card.slots if slot.side}
