"""Everything Perang remembers. Players, towns and nations refer to each other by key: the name, case-folded."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

import msgspec
from msgspec import Struct

from games.siege.grid import Cell
from games.siege.settings import Pace, SiegeSettings

Side = Literal["attack", "defence"]
SIDES: tuple[Side, Side] = ("attack", "defence")

FULL_HEALTH = 20
NEW_GEAR = 100
RANKS = ("private", "sergeant", "lieutenant", "captain", "major", "colonel", "general")

# A rule is a generator: it checks, yields once, and only then changes the state. Stopping it at the
# yield answers "may I?" with the very checks that the command itself runs.
Rule = Iterator[None]


def key_of(name: str) -> str:
    return name.casefold()


def other(side: Side) -> Side:
    return "defence" if side == "attack" else "attack"


class Walk(Struct, frozen=True, tag="walk"):
    to: Cell
    lands_at: int


class Attack(Struct, frozen=True, tag="attack"):
    target: str


class Player(Struct):
    key: str
    name: str
    number: int
    cell: Cell
    health: int = FULL_HEALTH
    durability: int = NEW_GEAR
    coins: int = 100
    items: dict[str, int] = {}
    town: str | None = None
    guard: bool = False
    rank: str | None = None
    order: Walk | Attack | None = None
    tried: list[str] = []  # the commands they have used, for the first-steps checklist

    @property
    def alive(self) -> bool:
        return self.health > 0


class Town(Struct):
    key: str
    name: str
    mayor: str
    homeblock: Cell
    founded_at: int
    claims: list[Cell]
    residents: list[str]
    invited: list[str] = []
    nation: str | None = None
    occupied: bool = False
    peaceful: bool = True
    peace_changes_at: int | None = None
    immune_until: int = 0
    victor: str | None = None  # the nation that may capture it, until `capture_until`
    capture_until: int = 0


class Nation(Struct):
    key: str
    name: str
    capital: str
    colour: int
    invited: list[str] = []
    friends: list[str] = []  # the nations it has added; an alliance needs both


class Kill(Struct, frozen=True):
    at: int
    victim: str
    killers: tuple[str, ...]
    scorer: Side


class Timer(Struct, frozen=True):
    side: Side
    since: int


class Siege(Struct):
    number: int
    kind: Literal["conquest", "revolt"]
    town: str
    town_name: str
    leaders: dict[Side, str | None]  # the nation that leads each side
    names: dict[Side, str]  # what each side was called, which outlives a deleted nation
    banner: Cell
    colour: str
    declared_at: int
    starts: tuple[int, ...]
    kill_points: int
    minute_points: int
    scores: list[dict[Side, int]] = []  # one for each session that has begun
    in_session: bool = False
    holder: Side | None = None
    next_minute_at: int = 0
    timers: dict[str, Timer] = {}
    kills: list[Kill] = []  # the latest few
    winner: Side | None = None
    veterans: dict[Side, tuple[str, ...]] = {}  # who was on each side at the end
    ended_at: int | None = None
    surrendered: bool = False
    captured: bool = False
    pace: Pace = Pace()

    @property
    def town_side(self) -> Side:
        return "defence" if self.kind == "conquest" else "attack"

    @property
    def session(self) -> int | None:
        return len(self.scores) if self.in_session else None

    @property
    def turns_at(self) -> int:
        """When the session that is on ends, or else the next one begins."""
        begun = len(self.scores)
        return self.starts[begun - 1] + self.pace.session if self.in_session else self.starts[begun]

    def takes_banner_at(self, timer: Timer) -> int:
        return timer.since + self.pace.taking_banner

    def points(self, side: Side) -> int:
        return sum(score[side] for score in self.scores)

    def copy(self) -> "Siege":
        scores = [dict(score) for score in self.scores]
        return msgspec.structs.replace(self, scores=scores, timers=dict(self.timers), kills=list(self.kills))


class News(Struct, frozen=True, tag="news"):
    """A turn in a siege, with the siege as it stood just then."""

    what: Literal["declared", "session_ended", "ended", "captured"]
    siege: Siege


class Killed(Struct, frozen=True, tag="kill"):
    town_name: str
    kill: Kill


class Said(Struct, frozen=True):
    at: int
    channel: str
    author: str
    text: str
    to: str | None  # the addressee of a private message
    hearers: tuple[str, ...] | None  # None is everyone


Event = News | Killed | Said


@dataclass
class PerangState:
    now: int = 0  # always a whole second
    settings: SiegeSettings = field(default_factory=SiegeSettings)
    players: dict[str, Player] = field(default_factory=dict)
    towns: dict[str, Town] = field(default_factory=dict)
    nations: dict[str, Nation] = field(default_factory=dict)
    sieges: dict[str, Siege] = field(default_factory=dict)  # each town's latest
    claims: dict[Cell, str] = field(default_factory=dict)  # an index of the towns' own lists
    blocks: dict[Cell, str] = field(default_factory=dict)
    chests: dict[Cell, dict[str, int]] = field(default_factory=dict)
    present: dict[str, Player] = field(default_factory=dict)
    respawns: dict[str, int] = field(default_factory=dict)
    sieges_declared: int = 0
    chat_opens_at: int = 0

    # Not stored. The service takes the events; `revision` counts every change to towns, nations, ranks and
    # the course of sieges, so that views of those need not be rebuilt for a step or a strike.
    events: list[Event] = field(default_factory=list, compare=False)
    revision: int = field(default=0, compare=False)

    def town_of(self, player: Player) -> Town | None:
        return None if player.town is None else self.towns[player.town]

    def nation_of(self, player: Player) -> Nation | None:
        town = self.town_of(player)
        return None if town is None or town.nation is None else self.nations[town.nation]

    def king_of(self, nation: Nation) -> Player:
        return self.players[self.towns[nation.capital].mayor]

    def towns_of(self, nation: Nation) -> list[Town]:
        return [town for town in self.towns.values() if town.nation == nation.key]

    def residents_of(self, town: Town) -> list[Player]:
        return [self.players[key] for key in town.residents]

    def is_capital(self, town: Town) -> bool:
        return town.nation is not None and self.nations[town.nation].capital == town.key

    def is_homeblock(self, cell: Cell) -> bool:
        return cell in self.claims and self.towns[self.claims[cell]].homeblock == cell

    def are_allies(self, one: str, another: str) -> bool:
        return another in self.nations[one].friends and one in self.nations[another].friends

    def under_way(self) -> list[Siege]:
        return [siege for siege in self.sieges.values() if siege.winner is None]

    def in_session(self) -> list[Siege]:
        return [siege for siege in self.sieges.values() if siege.in_session]

    def siege_of(self, town: Town) -> Siege | None:
        siege = self.sieges.get(town.key)
        return siege if siege is not None and siege.winner is None else None

    def victor_over(self, town: Town) -> str | None:
        return town.victor if self.now < town.capture_until else None
