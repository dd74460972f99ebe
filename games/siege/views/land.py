"""The map, in layers that change at different rates."""

from collections import defaultdict

from msgspec import Struct

from games.siege import banner, sides
from games.siege.grid import SIZE, Cell
from games.siege.state import Player, Side, Town, World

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


def colour_of(world: World, nation: str | None) -> int | None:
    return world.nations[nation].colour if nation in world.nations else None


def territory(world: World, town: Town) -> Territory:
    return Territory(
        name=town.name,
        nation=world.nations[town.nation].name if town.nation else None,
        colour=colour_of(world, town.nation),
        cells=tuple(town.claims),
        homeblock=town.homeblock,
        capital=world.is_capital(town),
        peaceful=town.peaceful,
        occupied=town.occupied,
        immune=world.now < town.immune_until,
        besieged=world.siege_of(town) is not None,
    )


def territories(world: World) -> tuple[Territory, ...]:
    return tuple(territory(world, town) for town in world.towns.values())


def fronts(world: World) -> tuple[Front, ...]:
    return tuple(
        Front(one.town_name, one.banner, banner.ground(world, one), one.colour, one.holder, one.in_session)
        for one in world.under_way()
    )


def bands(world: World) -> tuple[Band, ...]:
    rows: defaultdict[int, list[tuple[Cell, str]]] = defaultdict(list)
    for cell, block in world.blocks.items():
        rows[cell[1] // BAND_HEIGHT].append((cell, block))
    return tuple(Band(number, tuple(rows[number])) for number in range(SIZE // BAND_HEIGHT))


def figures(world: World) -> frozenset[Figure]:
    return frozenset(_figure(world, player) for player in world.present.values())


def _figure(world: World, player: Player) -> Figure:
    town = world.town_of(player)
    sieges = sorted(world.under_way(), key=lambda siege: not sides.in_war_zone(siege, player.cell))
    taken = tuple((siege.number, side) for siege in sieges if (side := sides.side_of(world, siege, player)))
    return Figure(player.name, player.cell, player.health, colour_of(world, town.nation if town else None), taken)
