"""Who fights for whom, and where. Sides are never stored: they follow ranks and alliances as those change."""

from games.siege import grid
from games.siege.grid import Cell
from games.siege.state import PerangState, Player, Side, Siege

WAR_ZONE = 6


def in_war_zone(siege: Siege, cell: Cell) -> bool:
    return grid.distance(siege.banner, cell) <= WAR_ZONE


def side_of(state: PerangState, siege: Siege, player: Player) -> Side | None:
    town = state.town_of(player)
    if town is None or town.peaceful:
        return None
    is_mayor = town.mayor == player.key
    if town.key == siege.town:
        return siege.town_side if is_mayor or player.guard or player.rank else None
    if town.nation is None or not (player.rank or (is_mayor and state.is_capital(town))):
        return None
    if _stands_with(state, town.nation, siege.leaders["defence"]):
        return "defence"
    return "attack" if _stands_with(state, town.nation, siege.leaders["attack"]) else None


def are_enemies(state: PerangState, siege: Siege, one: Player, another: Player) -> bool:
    side = side_of(state, siege, one)
    return side is not None and side_of(state, siege, another) not in (None, side)


def soldiers(state: PerangState, siege: Siege, side: Side) -> list[Player]:
    """Everyone on that side, present or not, by name."""
    townsfolk = (player for town in state.towns.values() for player in state.residents_of(town))
    return sorted((player for player in townsfolk if side_of(state, siege, player) == side), key=lambda one: one.key)


def commander(state: PerangState, siege: Siege, side: Side) -> Player | None:
    in_line: list[Player] = []
    if (leader := siege.leaders[side]) is not None:
        nation = state.nations[leader]
        generals = (one for one in state.present.values() if one.rank == "general" and state.nation_of(one) is nation)
        in_line += [state.king_of(nation), *sorted(generals, key=lambda general: general.key)]
    if side == siege.town_side:
        in_line.append(state.players[state.towns[siege.town].mayor])
    fit = (one for one in in_line if one.key in state.present and one.alive and side_of(state, siege, one) == side)
    return next(fit, None)


def _stands_with(state: PerangState, nation: str, leader: str | None) -> bool:
    return leader is not None and (nation == leader or state.are_allies(nation, leader))
