"""Who gets which team and stats."""

from collections.abc import Sequence
from itertools import permutations
from typing import Literal

from msgspec import Struct

from games.nametag.chance import Chance, shuffled
from games.refusal import Refused

Team = Literal["red", "blue"]
TEAMS: tuple[Team, Team] = ("red", "blue")
LOW, MEDIUM, HIGH = 1, 2, 3
PROFILES = ((MEDIUM, MEDIUM, MEDIUM), *permutations((LOW, MEDIUM, HIGH)))
MIN_PLAYERS, MAX_PLAYERS = 4, 12


class Player(Struct, frozen=True):
    """A player's name, and their secret team and stats."""

    name: str
    team: Team
    attack: int
    hold: int
    help: int


def other_team(team: Team) -> Team:
    return "blue" if team == "red" else "red"


def missing_players(count: int) -> int:
    """How many more players are needed before a game can start."""
    return max(MIN_PLAYERS - count, count % 2)


def check_count(count: int) -> None:
    if count < MIN_PLAYERS:
        raise Refused("too_few", limit=MIN_PLAYERS)
    if count > MAX_PLAYERS:
        raise Refused("too_many", limit=MAX_PLAYERS)
    if count % 2:
        raise Refused("odd_count")


def deal(names: Sequence[str], chance: Chance) -> list[Player]:
    """Both teams get the same profiles. Players keep their seats, so the order reveals nothing."""
    check_count(len(names))
    profiles = chance.sample(PROFILES, k=len(names) // 2)
    hands = shuffled([(team, profile) for team in TEAMS for profile in profiles], chance)
    return [Player(name, team, *profile) for name, (team, profile) in zip(names, hands, strict=True)]
