"""What the wall remembers, and the facts that its rules report. Rules change a `Wall` in place."""

from collections import OrderedDict
from dataclasses import dataclass, field
from typing import Any, Literal

from msgspec import Struct

from games.wall.card import Card, Slot

State = Literal["ready", "running", "paused", "finished"]
# Why a gift went where it did. The first five name a slot; the rest leave it unallocated.
Route = Literal["sticker", "tap", "pick", "carry", "stage", "not_on_wall", "no_pick", "slot_changed", "no_stage", "out"]
# Why a gift is outside a round: the round's state then, or that it was sent before the round began collecting.
Outside = Literal["ready", "paused", "finished", "sent_earlier"]
SlotMark = Literal["out", "went_out", "champion"]  # What a saved round says of a slot, besides its votes.
# Combo id, viewer, gift, and the recipient of its first message. Combo ids rise with time, so with that first, new
# combos are stored side by side and a long live costs no more pages a gift.
ComboKey = tuple[str, str, int, str | None]

UNNAMED_VIEWER = "0"  # Everyone whom TikTok does not name.


class Labels(Struct, frozen=True):
    """Names as they were when a gift was sent, and what was odd about it. They reach the ledger and decide nothing."""

    viewer: str = ""
    handle: str = ""
    gift: str = ""
    recipient: str = ""
    flags: tuple[str, ...] = ()


class Gift(Struct, frozen=True):
    id: str | None
    viewer: str
    gift: int
    diamonds: int
    count: int = 1
    combo: str | None = None
    end: bool = False
    to: str | None = None
    sent: int | None = None
    labels: Labels = Labels()

    @property
    def combo_key(self) -> ComboKey | None:
        return None if self.combo is None else (self.combo, self.viewer, self.gift, self.to)


class Press(Struct, frozen=True, omit_defaults=True):
    """One of the owner's buttons, with the keys of its script step."""

    action: str
    slot: str | None = None
    seconds: int | float | None = None


class Combo(Struct, rename={"slot_key": "seat"}):
    """A gift on its way to the ledger. One with no combo id is a combo that ends as it begins."""

    first: Gift
    serial: int
    slot_key: int | None
    route: Route
    count: int = 0
    settled: int = 0
    due: int | None = None
    named_later: str | None = None  # The recipient, if the first message had none and a later one did.
    tapped_host: str | None = None  # The one host whose account its first message named.
    former_host: str | None = None  # Of the slot that it has lost.
    sent: int | None = None  # Of the message that last raised its count, if that was a repeated one.
    flags: tuple[str, ...] = ()  # Of all its messages.

    @property
    def recipient(self) -> str | None:
        return self.first.to or self.named_later


class Tally(Struct, rename={"slot_key": "seat"}):
    """A slot's votes.

    Picks and combos point at the `slot_key`, a number never used again, so giving a slot a new one voids them all.
    It is stored as "seat".
    """

    slot_key: int
    base: int = 0
    active_at: int = 0  # On the round's clock.
    settled_serial: int = 0


class Round(Struct):
    state: State = "ready"
    duration: int | None = None  # Where the round's clock stands when the countdown reaches 0.
    opened_at: int = 0
    collecting_since: int = 0
    elapsed_before: int = 0  # The round's clock when it last began or stopped collecting.
    unallocated: int = 0
    winner: str | None = None  # A slot's id, a side, or "draw".
    paused_at: int | None = None
    grace: int = 0
    of_kind: Any = None  # The kind of card's own state. Read it through `Kind.round_state`.

    @property
    def is_open(self) -> bool:
        return self.state in ("running", "paused")

    @property
    def ends_at(self) -> int | None:
        if self.state != "running" or self.duration is None:
            return None
        return self.collecting_since + self.duration - self.elapsed_before

    @property
    def runs_out_at(self) -> int | None:
        return None if (ends_at := self.ends_at) is None else ends_at + self.grace

    def count_down_anew(self, card: Card, now: int) -> None:
        if card.mode == "timed":
            self.duration, self.grace = self.clock(now) + card.duration * 1000, card.grace * 1000

    def clock(self, now: int) -> int:
        return self.elapsed_before + (now - self.collecting_since if self.state == "running" else 0)


class Live(Struct):
    """What the counting needs of a live, and its totals."""

    number: int
    owner: str | None = None
    on: bool = True
    earlier_end: int | None = None  # Of the latest earlier live in the same room.
    received: int = 0
    outside: int = 0
    credited: dict[str, int] = {}
    earned: dict[str, int] = {}  # Corrections included.


class RemovedSlot(Struct):
    slot: Slot
    place: int
    tally: Tally


class Settled(Struct, frozen=True):
    at: int
    live: int
    round: int | None
    gift: Gift
    count: int
    slot: Slot | None
    route: Route
    outside: Outside | None
    earner: str | None
    sent: int | None = None
    flags: tuple[str, ...] = ()
    row: int = 0  # In the ledger. The counter fills it in before its listeners hear.

    @property
    def diamonds(self) -> int:
        return self.count * self.gift.diamonds


class CountedAsZero(Struct, frozen=True):
    """A flagged gift worth nothing. It is no settlement, but the ledger keeps a row so that a search finds it."""

    would_be: Settled


class Picked(Struct, frozen=True):
    viewer: str
    slot_key: int
    host: str | None  # Now their favourite.


class SlotVacated(Struct, frozen=True):
    """Its key is void. A combo that still points at it goes on earning for this host."""

    slot_key: int
    host: str


class Corrected(Struct, frozen=True):
    """An entry's earnings moved. Both give diamonds by host, and leave out what is unowned."""

    live: int
    row: int
    before: dict[str, int]
    after: dict[str, int]


class ComboChanged(Struct, frozen=True):
    combo: Combo


class RoundSaved(Struct, frozen=True):
    number: int
    live: int | None
    card: Card
    opened_at: int
    closed_at: int
    votes: dict[str, int]
    unallocated: int
    winner: str | None  # A slot's id, or for a PK its side or "draw".
    marks: dict[str, SlotMark]  # By slot.


class VotesCleared(Struct, frozen=True):
    pass


class CardEdited(Struct, frozen=True):
    """The card on air was changed and kept its votes."""

    before: Card
    after: Card
    round_open: bool
    restored: str | None  # A slot that came back with its votes.


class LiveForgotten(Struct, frozen=True):
    """The most recent live is being deleted, so no viewer's name may be kept."""


Fact = (
    Settled
    | CountedAsZero
    | Picked
    | SlotVacated
    | Corrected
    | ComboChanged
    | RoundSaved
    | VotesCleared
    | CardEdited
    | LiveForgotten
)


@dataclass(slots=True)
class Wall:
    card: Card | None = None
    tallies: dict[str, Tally] = field(default_factory=dict)
    round: Round = field(default_factory=Round)
    live: Live | None = None  # The current or most recent.
    rounds_saved: int = 0
    serial: int = 0
    # By kind of card, what outlasts its rounds until a new live. Read it through `Kind.live_state`.
    of_kinds: dict[str, Any] = field(default_factory=dict)
    removed: dict[str, RemovedSlot] = field(default_factory=dict)  # From the card on air, and still to be restored.
    # Only combos with something left to settle, soonest due first.
    combos: OrderedDict[ComboKey, Combo] = field(default_factory=OrderedDict)
    # What has happened since the caller last emptied this list.
    facts: list[Fact] = field(default_factory=list)

    @property
    def slots(self) -> tuple[Slot, ...]:
        return self.card.slots if self.card else ()

    @property
    def live_on(self) -> Live | None:
        return self.live if self.live and self.live.on else None

    def next_serial(self) -> int:
        self.serial += 1
        return self.serial

    def slot_at(self, slot_key: int | None) -> Slot | None:
        if slot_key is not None:
            for slot in self.slots:
                if self.tallies[slot.id].slot_key == slot_key:
                    return slot
        return None
