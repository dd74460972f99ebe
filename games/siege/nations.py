"""Nations: their towns, allies and ranks."""

from games.refusal import Refused
from games.siege.checks import as_king, as_mayor, own_nation, own_town, require_not_peaceful, require_unbesieged
from games.siege.state import Nation, Player, Rule, Town, World, key_of

COLOURS = 10


def found(world: World, me: Player, name: str) -> Rule:
    town = as_mayor(world, me)
    _require_nationless(town)
    require_unbesieged(world, town)
    key = key_of(name)
    if key in world.nations:
        raise Refused("name_taken", name=name)
    yield
    worn = [nation.colour for nation in world.nations.values()]
    world.nations[key] = Nation(key, name, town.key, colour=min(range(COLOURS), key=worn.count))
    town.nation = key


def invite(world: World, me: Player, town: Town) -> Rule:
    nation = as_king(world, me)
    _require_nationless(town)
    yield
    if town.key not in nation.invited:
        nation.invited.append(town.key)


def join(world: World, me: Player, nation: Nation) -> Rule:
    town = as_mayor(world, me)
    _require_nationless(town)
    if town.key not in nation.invited:
        raise Refused("not_invited", name=nation.name)
    require_unbesieged(world, town)
    yield
    nation.invited.remove(town.key)
    town.nation = nation.key


def leave(world: World, me: Player) -> Rule:
    town = as_mayor(world, me)
    own_nation(world, me)
    if town.occupied:
        raise Refused("occupied", name=town.name)
    yield from _part_with(world, town)


def kick(world: World, me: Player, town: Town) -> Rule:
    if town.nation != as_king(world, me).key:
        raise Refused("not_member", name=town.name)
    yield from _part_with(world, town)


def add_ally(world: World, me: Player, friend: Nation) -> Rule:
    nation = _courting(world, me, friend)
    if any({nation.key, friend.key} == set(siege.leaders.values()) for siege in world.under_way()):
        raise Refused("at_war", cause="ally", name=friend.name)
    yield
    if friend.key not in nation.friends:
        nation.friends.append(friend.key)


def remove_ally(world: World, me: Player, friend: Nation) -> Rule:
    nation = _courting(world, me, friend)
    yield
    _forget(nation, friend)


def add_rank(world: World, me: Player, member: Player, rank: str) -> Rule:
    _require_subject(world, me, member)
    town = own_town(world, member)
    require_not_peaceful(town)
    if town.occupied:
        raise Refused("occupied", name=town.name)
    yield
    member.rank = rank


def remove_rank(world: World, me: Player, member: Player, rank: str) -> Rule:
    _require_subject(world, me, member)
    yield
    if member.rank == rank:
        member.rank = None


def delete(world: World, me: Player) -> Rule:
    nation = as_king(world, me)
    if any(nation.key in siege.leaders.values() for siege in world.under_way()):
        raise Refused("at_war")
    yield
    for town in world.towns.values():
        if town.nation == nation.key:
            release(world, town)
        if town.victor == nation.key:
            town.victor = None
    del world.nations[nation.key]
    for remaining in world.nations.values():
        _forget(remaining, nation)


def release(world: World, town: Town) -> None:
    """Leave the town free and with no nation."""
    town.nation, town.occupied = None, False
    for resident in world.residents_of(town):
        resident.rank = None


def _part_with(world: World, town: Town) -> Rule:
    if world.is_capital(town):
        raise Refused("capital", name=town.name)
    require_unbesieged(world, town)
    yield
    release(world, town)


def _courting(world: World, me: Player, friend: Nation) -> Nation:
    nation = as_king(world, me)
    if friend is nation:
        raise Refused("bad_arguments", cause="own_nation")
    return nation


def _forget(nation: Nation, friend: Nation) -> None:
    nation.friends = [key for key in nation.friends if key != friend.key]


def _require_nationless(town: Town) -> None:
    if town.nation is not None:
        raise Refused("has_nation", name=town.name)


def _require_subject(world: World, me: Player, member: Player) -> None:
    if as_king(world, me) is not world.nation_of(member):
        raise Refused("not_member", name=member.name)
