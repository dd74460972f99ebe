"""The map, in layers that change at different rates."""

from collections import defaultdict

from msgspec import Struct

from games.siege import banner, sides
from games.siege.grid import SIZE, Cell
from games.siege.state import PerangState, Player, Side, Town

BAND_HEIGHT = 8  # Blocks are sent in bands of rows, so that one block resends only its own band.


class Territory(Struct, frozen=True, cache_hash=True):
    name: str
    nation: str | None
    colour: int | None
    cells: tuple[Cell, ...]
    homeblock: Cell
    capital: bool
    peaceful: bool
    occupied: bool
    immune: bool
    besieged: bool


class Front(Struct, frozen=True):
    town: str
    banner: Cell
    ground: tuple[Cell, ...]
    colour: str
    holder: Side | None
    in_session: bool


class Band(Struct, frozen=True, cache_hash=True):
    number: int
    blocks: tuple[tuple[Cell, str], ...]


class Figure(Struct, frozen=True, array_like=True):
    name: str
    cell: Cell
    health: int
    colour: int | None
    sides: tuple[tuple[int, Side], ...]  # by siege number, the nearest siege first


def colour_of(state: PerangState, nation: str | None) -> int | None:
    return state.nations[nation].colour if nation in state.nations else None


def territory(state: PerangState, town: Town) -> Territory:
    return Territory(
        name=town.name,
        nation=state.nations[town.nation].name if town.nation else None,
        colour=colour_of(state, town.nation),
        cells=tuple(town.claims),
        homeblock=town.homeblock,
        capital=state.is_capital(town),
        peaceful=town.peaceful,
        occupied=town.occupied,
        immune=state.now < town.immune_until,
        besieged=state.siege_of(town) is not None,
    )


def territories(state: PerangState) -> tuple[Territory, ...]:
    return tuple(territory(state, town) for town in state.towns.values())


def fronts(state: PerangState) -> tuple[Front, ...]:
    return tuple(
        Front(one.town_name, one.banner, banner.ground(state, one), one.colour, one.holder, one.in_session)
        for one in state.under_way()
    )


def bands(state: PerangState) -> tuple[Band, ...]:
    rows: defaultdict[int, list[tuple[Cell, str]]] = defaultdict(list)
    for cell, block in state.blocks.items():
        rows[cell[1] // BAND_HEIGHT].append((cell, block))
    return tuple(Band(number, tuple(rows[number])) for number in range(SIZE // BAND_HEIGHT))


def figures(state: PerangState) -> frozenset[Figure]:
    return frozenset(_figure(state, player) for player in state.present.values())


def _figure(state: PerangState, player: Player) -> Figure:
    town = state.town_of(player)
    sieges = sorted(state.under_way(), key=lambda siege: not sides.in_war_zone(siege, player.cell))
    taken = tuple((siege.number, side) for siege in sieges if (side := sides.side_of(state, siege, player)))
    return Figure(player.name, player.cell, player.health, colour_of(state, town.nation if town else None), taken)
