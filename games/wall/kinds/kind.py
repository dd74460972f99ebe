"""What a kind of card can decide. Each default is the gift wall's."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Generic, TypeVar

import msgspec

from games.wall import routing, scores
from games.wall.card import MAX_SLOTS, Card, Side, Slot
from games.wall.routing import Choice, Destination
from games.wall.scoreboard import Scoreboard, Supporters
from games.wall.state import Gift, Live, Press, SlotMark, Wall

R = TypeVar("R")
L = TypeVar("L")
Votes = Mapping[str, int]

COMMON_SETTINGS = frozenset({"style", "frame", "countdown", "motion", "duration", "grace", "how_to"})
PICK_SETTINGS = frozenset({"carry", "comments"})
FAIR_DEFAULTS = MappingProxyType({"grace": 5, "carry": True})
Ending = tuple[str | None, dict[str, SlotMark]]  # The winner, and marks by slot.


def to_translate(english: str) -> str:
    """Marks a text for the catalogue. Pages translate it."""
    return english


class Kind(Generic[R, L]):
    """`R` and `L` are structs of its own, stored with the round and with the live. All their fields need defaults."""

    name: str  # In cards and scripts, and of its template, script, sheet and icon.
    title: str
    about: str
    settings: frozenset[str] = COMMON_SETTINGS | PICK_SETTINGS | {"mode", "rotation", "decay", "idle", "percent"}
    defaults: Mapping[str, object] = FAIR_DEFAULTS  # For a card made in the editor, never for a `card` step.
    min_slots: int = 0
    max_slots: int = MAX_SLOTS
    sides: tuple[Side, ...] = ()  # If any, every slot is on one and each needs a slot.
    slots_a_page: int | None = None  # If the card's order decides the overlay's pages.
    keeps_result: bool = False  # A finished round is shown with the slots that it had, whatever is edited.
    uses_stickers: bool = True  # And so picks.
    actions: tuple[str, ...] = ()  # Its own script steps and API routes.
    is_rail: bool = False  # On the portrait overlay: down the side, and not a strip across the top.
    round_shape: type[R]
    live_shape: type[L]

    def check(self, card: Card) -> None:
        """Refuse a card that this kind cannot play."""

    def check_edit(self, wall: Wall, card: Card) -> None:
        """Refuse an edit of the card on air that the round cannot take."""

    def how_to_vote(self, card: Card) -> str:
        if card.comments:
            return to_translate("Send a host's gift, or comment their name and send any gift")
        return to_translate("Send the gift beside a host to vote for them")

    def route(self, wall: Wall, live: Live, gift: Gift, choice: Choice, now: int) -> Destination:
        return routing.by_sticker_tap_or_pick(wall, live, gift, choice)

    def out(self, wall: Wall) -> Sequence[str]:
        """The slots that take no votes."""
        return ()

    def made_fresh(self, wall: Wall, card: Card) -> None:
        """The votes were cleared."""

    def opened(self, wall: Wall, card: Card, now: int) -> None:
        """A round began to collect for the first time."""

    def act(self, wall: Wall, card: Card, press: Press, now: int) -> bool:
        """One of its `actions`. Returns whether that ends the round."""
        raise NotImplementedError

    def time_ran_out(self, wall: Wall, card: Card, now: int) -> bool:
        """Returns whether that ends the round. If not, it must count down anew."""
        return True

    def votes_changed(self, wall: Wall, now: int) -> None:
        """After a settlement into a slot, an edit of the card, or added time."""

    def end(self, wall: Wall, card: Card, votes: Votes, played_out: bool) -> Ending:
        """The round is being saved. It is `played_out` unless a reset, another card or the live's end closed it."""
        return scores.leader(wall, votes), {}

    def has_won(self, slot: Slot, winner: str | None) -> bool:
        return slot.id == winner

    def look(self, wall: Wall, card: Card, votes: Votes) -> dict[str, object]:
        """What it adds to the API's answer and a script's `look`."""
        return {}

    def view(self, wall: Wall, card: Card, votes: Votes, supporters: Supporters, plain: Scoreboard) -> Scoreboard:
        """What the audience sees while there is no fog."""
        return plain

    def fog_begins(self, wall: Wall) -> int | None:
        """When the running round's fog comes, or came."""
        return None

    def is_fogged(self, wall: Wall, now: int) -> bool:
        return False

    def detail_under_fog(self, wall: Wall) -> object:
        """It must not depend on anything that settled under the fog."""
        return None

    def round_state(self, wall: Wall) -> R:
        """A start or a fresh round begins it anew."""
        state = wall.round.of_kind = _shaped(wall.round.of_kind, self.round_shape)
        return state

    def live_state(self, wall: Wall) -> L:
        """It outlasts rounds and cards, until a new live."""
        state = wall.of_kinds[self.name] = _shaped(wall.of_kinds.get(self.name), self.live_shape)
        return state


def _shaped(stored: object, shape: type[R]) -> R:
    """Storage knows no kind, and hands its state back as plain JSON values."""
    return stored if isinstance(stored, shape) else msgspec.convert(stored or {}, shape)
