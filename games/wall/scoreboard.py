"""The scores as the audience may see them."""

from collections.abc import Mapping

from msgspec import Struct

from games.wall.card import Card, Side
from games.wall.countdown import Countdown


class Supporter(Struct, frozen=True):
    name: str
    votes: int


Supporters = Mapping[Side, tuple[Supporter, ...]]


class SlotScore(Struct, frozen=True):
    id: str
    votes: int | None = None  # None under fog.
    last_gift: int = 0  # Grows with every gift.
    fading: bool = False
    pending: int = 0  # What its open combos will add.


class Scoreboard(Struct, frozen=True):
    card: Card | None  # As it is drawn.
    countdown: Countdown
    slots: tuple[SlotScore, ...] = ()
    leader: str | None = None
    fog: bool = False
    detail: object = None  # The kind's own, for its script: it may change with every gift.
    result: object = None  # The kind's own, for its template: a change redraws the card.
