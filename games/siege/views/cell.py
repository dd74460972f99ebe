"""What a player sees on tapping a cell."""

from msgspec import Struct

from games.siege import grid, sides
from games.siege.grid import Cell
from games.siege.state import Player, World
from games.siege.views.land import Territory, territory
from games.siege.views.offers import Offer, offer
from games.siege.views.personal import Underfoot, WarOrders, underfoot, war_orders

PEOPLE_LISTED = 12


class Occupant(Struct, frozen=True):
    name: str
    health: int
    attack: Offer | None  # only against an enemy


class CellCard(Struct, frozen=True):
    cell: Cell
    town: Territory | None
    block: str | None
    banner_of: str | None
    in_war_zone: bool
    people: tuple[Occupant, ...]
    walk: Offer | None
    dig: Offer
    place: tuple[tuple[str, Offer], ...]
    chest: tuple[tuple[str, int], ...] | None  # only for a chest that this player can open from here
    carried: tuple[tuple[str, int], ...]
    underfoot: Underfoot | None
    war: WarOrders | None  # only underfoot, at the border of a town with no siege


def cell_card(world: World, me: Player, cell: Cell) -> CellCard:
    x, y = grid.checked(cell)
    here = cell == me.cell
    beside = (world.towns[world.claims[near]] for near in grid.bordering(cell) if near in world.claims)
    at_border = cell not in world.claims and any(world.siege_of(town) is None for town in beside)
    opens = offer(world, me, f"/chest take dirt 1 {x} {y}").refusal in (None, "no_item")
    people = [_occupant(world, me, one) for one in world.present.values() if one.cell == cell and one is not me]
    return CellCard(
        cell=cell,
        town=territory(world, world.towns[world.claims[cell]]) if cell in world.claims else None,
        block=world.blocks.get(cell),
        banner_of=next((siege.town_name for siege in world.under_way() if siege.banner == cell), None),
        in_war_zone=any(sides.in_war_zone(siege, cell) for siege in world.under_way()),
        people=tuple(sorted(people, key=lambda one: one.attack is None)[:PEOPLE_LISTED]),
        walk=None if here else offer(world, me, f"/go {x} {y}"),
        dig=offer(world, me, f"/break {x} {y}"),
        place=tuple((item, offer(world, me, f"/place {item} {x} {y}")) for item in sorted(me.items)),
        chest=tuple(sorted(world.chests[cell].items())) if opens else None,
        carried=tuple(sorted(me.items.items())),
        underfoot=underfoot(world, me) if here else None,
        war=war_orders(world, me) if here and at_border else None,
    )


def _occupant(world: World, me: Player, one: Player) -> Occupant:
    is_enemy = any(sides.are_enemies(world, siege, me, one) for siege in world.under_way())
    return Occupant(one.name, one.health, offer(world, me, f"/attack {one.name}") if is_enemy else None)
