"""Nations: their towns, allies and ranks."""

from games.names import look_alike
from games.refusal import Refused
from games.siege.checks import as_king, as_mayor, own_nation, own_town, require_not_peaceful, require_unbesieged
from games.siege.state import Nation, PerangState, Player, Rule, Town, key_of

COLOURS = 10


def found(state: PerangState, me: Player, name: str) -> Rule:
    town = as_mayor(state, me)
    _require_nationless(town)
    require_unbesieged(state, town)
    key = key_of(name)
    for other in state.nations.values():
        if other.key == key or look_alike(other.name, name):
            raise Refused("name_taken", name=other.name)
    yield
    worn = [nation.colour for nation in state.nations.values()]
    state.nations[key] = Nation(key, name, town.key, colour=min(range(COLOURS), key=worn.count))
    town.nation = key


def invite(state: PerangState, me: Player, town: Town) -> Rule:
    nation = as_king(state, me)
    _require_nationless(town)
    yield
    if town.key not in nation.invited:
        nation.invited.append(town.key)


def join(state: PerangState, me: Player, nation: Nation) -> Rule:
    town = as_mayor(state, me)
    _require_nationless(town)
    if town.key not in nation.invited:
        raise Refused("not_invited", name=nation.name)
    require_unbesieged(state, town)
    yield
    nation.invited.remove(town.key)
    town.nation = nation.key


def leave(state: PerangState, me: Player) -> Rule:
    town = as_mayor(state, me)
    own_nation(state, me)
    if town.occupied:
        raise Refused("occupied", name=town.name)
    yield from _part_with(state, town)


def kick(state: PerangState, me: Player, town: Town) -> Rule:
    if town.nation != as_king(state, me).key:
        raise Refused("not_member", name=town.name)
    yield from _part_with(state, town)


def add_ally(state: PerangState, me: Player, friend: Nation) -> Rule:
    nation = _courting(state, me, friend)
    if any({nation.key, friend.key} == set(siege.leaders.values()) for siege in state.under_way()):
        raise Refused("at_war", cause="ally", name=friend.name)
    yield
    if friend.key not in nation.friends:
        nation.friends.append(friend.key)


def remove_ally(state: PerangState, me: Player, friend: Nation) -> Rule:
    nation = _courting(state, me, friend)
    yield
    _forget(nation, friend)


def add_rank(state: PerangState, me: Player, member: Player, rank: str) -> Rule:
    _require_subject(state, me, member)
    town = own_town(state, member)
    require_not_peaceful(town)
    if town.occupied:
        raise Refused("occupied", name=town.name)
    yield
    member.rank = rank


def remove_rank(state: PerangState, me: Player, member: Player, rank: str) -> Rule:
    _require_subject(state, me, member)
    yield
    if member.rank == rank:
        member.rank = None


def delete(state: PerangState, me: Player) -> Rule:
    nation = as_king(state, me)
    if any(nation.key in siege.leaders.values() for siege in state.under_way()):
        raise Refused("at_war")
    yield
    for town in state.towns.values():
        if town.nation == nation.key:
            release(state, town)
        if town.victor == nation.key:
            town.victor = None
    del state.nations[nation.key]
    for remaining in state.nations.values():
        _forget(remaining, nation)


def release(state: PerangState, town: Town) -> None:
    """Leave the town free and with no nation."""
    town.nation, town.occupied = None, False
    for resident in state.residents_of(town):
        resident.rank = None


def _part_with(state: PerangState, town: Town) -> Rule:
    if state.is_capital(town):
        raise Refused("capital", name=town.name)
    require_unbesieged(state, town)
    yield
    release(state, town)


def _courting(state: PerangState, me: Player, friend: Nation) -> Nation:
    nation = as_king(state, me)
    if friend is nation:
        raise Refused("bad_arguments", cause="own_nation")
    return nation


def _forget(nation: Nation, friend: Nation) -> None:
    nation.friends = [key for key in nation.friends if key != friend.key]


def _require_nationless(town: Town) -> None:
    if town.nation is not None:
        raise Refused("has_nation", name=town.name)


def _require_subject(state: PerangState, me: Player, member: Player) -> None:
    if as_king(state, me) is not state.nation_of(member):
        raise Refused("not_member", name=member.name)
