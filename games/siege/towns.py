"""Founding a town, its land, its people and its peace."""

from games.refusal import Refused
from games.siege import goods, grid
from games.siege.checks import as_mayor, own_town, require_alive, require_not_peaceful, require_unbesieged
from games.siege.grid import Cell
from games.siege.settings import WEEK
from games.siege.state import Player, Rule, Town, World, key_of

MAX_CLAIMS = 32
GAP_BETWEEN_TOWNS = 2


def found(world: World, me: Player, name: str) -> Rule:
    _require_townless(me)
    require_alive(me)
    require_room(world, me.cell, None)
    key = key_of(name)
    if key in world.towns:
        raise Refused("name_taken", name=name)
    yield
    world.towns[key] = Town(key, name, me.key, me.cell, world.now, claims=[me.cell], residents=[me.key])
    world.claims[me.cell] = me.town = key


def claim(world: World, me: Player) -> Rule:
    town = _surveyed_by(world, me)
    if len(town.claims) >= MAX_CLAIMS:
        raise Refused("claim_limit", most=MAX_CLAIMS)
    if me.cell in world.claims:
        raise Refused("cell_taken")
    if all(world.claims.get(cell) != town.key for cell in grid.bordering(me.cell)):
        raise Refused("not_adjacent")
    require_room(world, me.cell, town.key)
    yield
    town.claims.append(me.cell)
    world.claims[me.cell] = town.key


def unclaim(world: World, me: Player) -> Rule:
    town = _surveyed_by(world, me)
    _require_own_claim(world, me)
    if me.cell == town.homeblock:
        raise Refused("homeblock")
    if me.cell in world.blocks:
        raise Refused("cell_taken", cause="block")
    yield
    town.claims.remove(me.cell)
    del world.claims[me.cell]


def move_homeblock(world: World, me: Player) -> Rule:
    town = _surveyed_by(world, me)
    require_not_peaceful(town)
    _require_own_claim(world, me)
    yield
    town.homeblock = me.cell


def invite(world: World, me: Player, guest: Player) -> Rule:
    town = as_mayor(world, me)
    _require_townless(guest)
    yield
    if guest.key not in town.invited:
        town.invited.append(guest.key)


def join(world: World, me: Player, town: Town) -> Rule:
    _require_townless(me)
    if me.key not in town.invited:
        raise Refused("not_invited", name=town.name)
    yield
    town.invited.remove(me.key)
    town.residents.append(me.key)
    me.town = town.key


def leave(world: World, me: Player) -> Rule:
    yield from _move_out(own_town(world, me), me)


def kick(world: World, me: Player, resident: Player) -> Rule:
    yield from _move_out(as_mayor(world, me), resident)


def set_mayor(world: World, me: Player, heir: Player) -> Rule:
    town = as_mayor(world, me)
    _require_resident(town, heir)
    yield
    town.mayor = heir.key


def add_guard(world: World, me: Player, resident: Player) -> Rule:
    town = as_mayor(world, me)
    _require_resident(town, resident)
    require_not_peaceful(town)
    yield
    resident.guard = True


def remove_guard(world: World, me: Player, resident: Player) -> Rule:
    _require_resident(as_mayor(world, me), resident)
    yield
    resident.guard = False


def delete(world: World, me: Player) -> Rule:
    town = as_mayor(world, me)
    if world.is_capital(town):
        raise Refused("capital", name=town.name)
    if town.occupied:
        raise Refused("occupied", name=town.name)
    require_unbesieged(world, town)
    yield
    for cell in town.claims:
        del world.claims[cell]
        world.blocks.pop(cell, None)
        for item, count in world.chests.pop(cell, {}).items():
            goods.add(me.items, item, count)
    for resident in world.residents_of(town):
        resident.town = None
        _strip_ranks(resident)
    for nation in world.nations.values():
        nation.invited = [key for key in nation.invited if key != town.key]
    world.sieges.pop(town.key, None)
    del world.towns[town.key]


def toggle_peace(world: World, me: Player) -> Rule:
    town = as_mayor(world, me)
    yield
    if town.peace_changes_at is not None:
        town.peace_changes_at = None
    else:
        town.peace_changes_at = world.now if is_new(world, town) else world.now + WEEK
        change_peace(world)


def is_new(world: World, town: Town) -> bool:
    return world.now < town.founded_at + WEEK


def peace_due_at(world: World, town: Town) -> int | None:
    """When the town's pending change takes effect. A siege holds it back."""
    return None if town.peace_changes_at is None or world.siege_of(town) else town.peace_changes_at


def change_peace(world: World) -> None:
    for town in world.towns.values():
        due = peace_due_at(world, town)
        if due is not None and due <= world.now:
            town.peaceful, town.peace_changes_at = not town.peaceful, None
            world.revision += 1
            if town.peaceful:
                for resident in world.residents_of(town):
                    _strip_ranks(resident)


def require_room(world: World, cell: Cell, town: str | None) -> None:
    for near in grid.around(cell, GAP_BETWEEN_TOWNS):
        if world.claims.get(near, town) != town:
            raise Refused("too_close", name=world.towns[world.claims[near]].name)


def _surveyed_by(world: World, me: Player) -> Town:
    """The town whose land this player may change just now."""
    town = as_mayor(world, me)
    require_alive(me)
    require_unbesieged(world, town)
    return town


def _move_out(town: Town, resident: Player) -> Rule:
    _require_resident(town, resident)
    if town.mayor == resident.key:
        raise Refused("is_mayor")
    yield
    town.residents.remove(resident.key)
    resident.town = None
    _strip_ranks(resident)


def _strip_ranks(player: Player) -> None:
    player.guard, player.rank = False, None


def _require_townless(player: Player) -> None:
    if player.town is not None:
        raise Refused("has_town", name=player.name)


def _require_resident(town: Town, player: Player) -> None:
    if player.town != town.key:
        raise Refused("not_resident", name=player.name)


def _require_own_claim(world: World, me: Player) -> None:
    if world.claims.get(me.cell) != me.town:
        raise Refused("not_yours")
