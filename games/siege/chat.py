"""Chat channels. Who hears a line is settled as it is said, so joining a town later reveals nothing."""

from collections.abc import Iterable

from games.refusal import Refused
from games.siege import grid
from games.siege.checks import own_nation, own_town
from games.siege.state import Player, Rule, Said, World
from games.siege.war import QUIET_AFTER_SESSION

EARSHOT = 8


def closed_until(world: World) -> int | None:
    """When the open channels open again, or None while they are open."""
    opens_at = max([world.chat_opens_at, *(siege.turns_at + QUIET_AFTER_SESSION for siege in world.in_session())])
    return opens_at if world.in_session() or world.now < opens_at else None


def to_everyone(world: World, me: Player, text: str) -> Rule:
    _require_open(world)
    yield
    world.events.append(Said(world.now, "g", me.name, text, None, None))


def to_those_near(world: World, me: Player, text: str) -> Rule:
    _require_open(world)
    yield
    near = (one.key for one in world.present.values() if grid.distance(one.cell, me.cell) <= EARSHOT)
    _say(world, "l", me, text, near)


def to_player(world: World, me: Player, addressee: Player, text: str) -> Rule:
    _require_open(world)
    yield
    _say(world, "msg", me, text, {me.key, addressee.key}, addressee.name)


def to_town(world: World, me: Player, text: str) -> Rule:
    town = own_town(world, me)
    yield
    _say(world, "tc", me, text, town.residents)


def to_nation(world: World, me: Player, text: str) -> Rule:
    nation = own_nation(world, me)
    yield
    _say(world, "nc", me, text, _people_of(world, {nation.key}))


def to_allies(world: World, me: Player, text: str) -> Rule:
    nation = own_nation(world, me)
    yield
    allies = {friend for friend in nation.friends if world.are_allies(nation.key, friend)}
    _say(world, "ac", me, text, _people_of(world, {nation.key, *allies}))


def _people_of(world: World, nations: set[str]) -> Iterable[str]:
    return (key for town in world.towns.values() if town.nation in nations for key in town.residents)


def _say(world: World, channel: str, me: Player, text: str, hearers: Iterable[str], to: str | None = None) -> None:
    world.events.append(Said(world.now, channel, me.name, text, to, tuple(sorted(hearers))))


def _require_open(world: World) -> None:
    if (until := closed_until(world)) is not None:
        raise Refused("chat_closed", until=until)
