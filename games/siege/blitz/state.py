"""What a Perang Kilat adds to Perang's own state. Its time starts at 0, and stands still in a pause."""

from collections import OrderedDict, defaultdict, deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from msgspec import Struct

from games.siege.blitz.words import Stance
from games.siege.state import SIDES, PerangState, Player, Side, Siege

FEATS_KEPT = 2  # Of each kind, so that a flood of one hides no other.

FeatKind = Literal["joined", "queued", "kill", "streak", "shield", "banner"]
Roll = Callable[[], float]  # A random number from 0 up to 1.


class Viewer(Struct, frozen=True):
    id: str
    name: str = ""
    avatar_url: str = ""


@dataclass(slots=True, eq=False)
class Soldier:
    player: Player
    viewer: Viewer | None  # None is a bot.
    side: Side
    stance: Stance
    enlisted_at: int
    entered_at: int | None = None  # When their latest turn on the field began.
    fell_at: int = 0
    shielded_until: int = 0
    healed_at: int | None = None  # The second in which they were last healed, and by how much.
    healed: int = 0
    kills: int = 0
    streak: int = 0
    captures: int = 0


@dataclass(slots=True)
class Army:
    enlisted: int = 0
    kills: int = 0
    fielded: dict[str, Soldier] = field(default_factory=dict)  # The fallen too, until their place is taken.
    # Those who wait, in turn. Whoever has not played yet goes first.
    recruits: OrderedDict[str, Soldier] = field(default_factory=OrderedDict)
    veterans: OrderedDict[str, Soldier] = field(default_factory=OrderedDict)

    def waiting(self) -> Iterator[Soldier]:
        yield from self.recruits.values()
        yield from self.veterans.values()


class Feat(Struct, frozen=True):
    """Something for the overlay to tell of."""

    serial: int
    what: FeatKind
    side: Side
    who: str  # Soldiers' keys. A viewer's is their id.
    whom: str | None = None
    figure: int = 0  # A place in the queue, the length of a streak, or a shield's seconds.


@dataclass(slots=True)
class Blitz:
    world: PerangState
    roll: Roll
    is_hidden: Callable[[str], bool]  # By viewer id. They stay enlisted, but get no turn.
    soldiers: dict[str, Soldier] = field(default_factory=dict)
    armies: dict[Side, Army] = field(default_factory=lambda: {side: Army() for side in SIDES})
    feats: dict[FeatKind, deque[Feat]] = field(default_factory=lambda: defaultdict(lambda: deque(maxlen=FEATS_KEPT)))
    feats_told: int = 0

    @property
    def siege(self) -> Siege:
        return self.world.sieges["defence"]

    def fielded(self) -> list[Soldier]:
        return [soldier for army in self.armies.values() for soldier in army.fielded.values()]
