"""Founding a town, its land, its people and its peace."""

from games.names import look_alike
from games.refusal import Refused
from games.siege import goods, grid
from games.siege.checks import as_mayor, own_town, require_alive, require_not_peaceful, require_unbesieged
from games.siege.grid import Cell
from games.siege.settings import WEEK
from games.siege.state import PerangState, Player, Rule, Town, key_of

MAX_CLAIMS = 32
GAP_BETWEEN_TOWNS = 2


def found(state: PerangState, me: Player, name: str) -> Rule:
    _require_townless(me)
    require_alive(me)
    require_room(state, me.cell, None)
    key = key_of(name)
    for other in state.towns.values():
        if other.key == key or look_alike(other.name, name):
            raise Refused("name_taken", name=other.name)
    yield
    state.towns[key] = Town(key, name, me.key, me.cell, state.now, claims=[me.cell], residents=[me.key])
    state.claims[me.cell] = me.town = key


def claim(state: PerangState, me: Player) -> Rule:
    town = _surveyed_by(state, me)
    if len(town.claims) >= MAX_CLAIMS:
        raise Refused("claim_limit", most=MAX_CLAIMS)
    if me.cell in state.claims:
        raise Refused("cell_taken")
    if all(state.claims.get(cell) != town.key for cell in grid.bordering(me.cell)):
        raise Refused("not_adjacent")
    require_room(state, me.cell, town.key)
    yield
    town.claims.append(me.cell)
    state.claims[me.cell] = town.key


def unclaim(state: PerangState, me: Player) -> Rule:
    town = _surveyed_by(state, me)
    _require_own_claim(state, me)
    if me.cell == town.homeblock:
        raise Refused("homeblock")
    if me.cell in state.blocks:
        raise Refused("cell_taken", cause="block")
    yield
    town.claims.remove(me.cell)
    del state.claims[me.cell]


def move_homeblock(state: PerangState, me: Player) -> Rule:
    town = _surveyed_by(state, me)
    require_not_peaceful(town)
    _require_own_claim(state, me)
    yield
    town.homeblock = me.cell


def invite(state: PerangState, me: Player, guest: Player) -> Rule:
    town = as_mayor(state, me)
    _require_townless(guest)
    yield
    if guest.key not in town.invited:
        town.invited.append(guest.key)


def join(state: PerangState, me: Player, town: Town) -> Rule:
    _require_townless(me)
    if me.key not in town.invited:
        raise Refused("not_invited", name=town.name)
    yield
    town.invited.remove(me.key)
    town.residents.append(me.key)
    me.town = town.key


def leave(state: PerangState, me: Player) -> Rule:
    yield from _move_out(own_town(state, me), me)


def kick(state: PerangState, me: Player, resident: Player) -> Rule:
    yield from _move_out(as_mayor(state, me), resident)


def set_mayor(state: PerangState, me: Player, heir: Player) -> Rule:
    town = as_mayor(state, me)
    _require_resident(town, heir)
    yield
    town.mayor = heir.key


def add_guard(state: PerangState, me: Player, resident: Player) -> Rule:
    town = as_mayor(state, me)
    _require_resident(town, resident)
    require_not_peaceful(town)
    yield
    resident.guard = True


def remove_guard(state: PerangState, me: Player, resident: Player) -> Rule:
    _require_resident(as_mayor(state, me), resident)
    yield
    resident.guard = False


def delete(state: PerangState, me: Player) -> Rule:
    town = as_mayor(state, me)
    if state.is_capital(town):
        raise Refused("capital", name=town.name)
    if town.occupied:
        raise Refused("occupied", name=town.name)
    require_unbesieged(state, town)
    yield
    for cell in town.claims:
        del state.claims[cell]
        state.blocks.pop(cell, None)
        for item, count in state.chests.pop(cell, {}).items():
            goods.add(me.items, item, count)
    for resident in state.residents_of(town):
        resident.town = None
        _strip_ranks(resident)
    for nation in state.nations.values():
        nation.invited = [key for key in nation.invited if key != town.key]
    state.sieges.pop(town.key, None)
    del state.towns[town.key]


def toggle_peace(state: PerangState, me: Player) -> Rule:
    town = as_mayor(state, me)
    yield
    if town.peace_changes_at is not None:
        town.peace_changes_at = None
    else:
        town.peace_changes_at = state.now if is_new(state, town) else state.now + WEEK
        change_peace(state)


def is_new(state: PerangState, town: Town) -> bool:
    return state.now < town.founded_at + WEEK


def peace_due_at(state: PerangState, town: Town) -> int | None:
    """When the town's pending change takes effect. A siege holds it back."""
    return None if town.peace_changes_at is None or state.siege_of(town) else town.peace_changes_at


def change_peace(state: PerangState) -> None:
    for town in state.towns.values():
        due = peace_due_at(state, town)
        if due is not None and due <= state.now:
            town.peaceful, town.peace_changes_at = not town.peaceful, None
            state.revision += 1
            if town.peaceful:
                for resident in state.residents_of(town):
                    _strip_ranks(resident)


def require_room(state: PerangState, cell: Cell, town: str | None) -> None:
    for near in grid.around(cell, GAP_BETWEEN_TOWNS):
        if state.claims.get(near, town) != town:
            raise Refused("too_close", name=state.towns[state.claims[near]].name)


def _surveyed_by(state: PerangState, me: Player) -> Town:
    """The town whose land this player may change just now."""
    town = as_mayor(state, me)
    require_alive(me)
    require_unbesieged(state, town)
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


def _require_own_claim(state: PerangState, me: Player) -> None:
    if state.claims.get(me.cell) != me.town:
        raise Refused("not_yours")
