"""What a player sees on tapping a cell."""

from msgspec import Struct

from games.siege import grid, sides
from games.siege.grid import Cell
from games.siege.state import PerangState, Player
from games.siege.views.land import Territory, territory
from games.siege.views.offers import CommandOffer, offer
from games.siege.views.personal import Underfoot, WarOrders, underfoot, war_orders

PEOPLE_LISTED = 12


class Occupant(Struct, frozen=True):
    name: str
    health: int
    attack: CommandOffer | None  # only against an enemy


class CellCard(Struct, frozen=True):
    cell: Cell
    town: Territory | None
    block: str | None
    banner_of: str | None
    in_war_zone: bool
    people: tuple[Occupant, ...]
    walk: CommandOffer | None
    dig: CommandOffer
    place: tuple[tuple[str, CommandOffer], ...]
    chest: tuple[tuple[str, int], ...] | None  # only for a chest that this player can open from here
    carried: tuple[tuple[str, int], ...]
    underfoot: Underfoot | None
    war: WarOrders | None  # only underfoot, at the border of a town with no siege


def cell_card(state: PerangState, me: Player, cell: Cell) -> CellCard:
    x, y = grid.checked(cell)
    here = cell == me.cell
    beside = (state.towns[state.claims[near]] for near in grid.bordering(cell) if near in state.claims)
    at_border = cell not in state.claims and any(state.siege_of(town) is None for town in beside)
    opens = offer(state, me, f"/chest take dirt 1 {x} {y}").refusal in (None, "no_item")
    people = [_occupant(state, me, one) for one in state.present.values() if one.cell == cell and one is not me]
    return CellCard(
        cell=cell,
        town=territory(state, state.towns[state.claims[cell]]) if cell in state.claims else None,
        block=state.blocks.get(cell),
        banner_of=next((siege.town_name for siege in state.under_way() if siege.banner == cell), None),
        in_war_zone=any(sides.in_war_zone(siege, cell) for siege in state.under_way()),
        people=tuple(sorted(people, key=lambda one: one.attack is None)[:PEOPLE_LISTED]),
        walk=None if here else offer(state, me, f"/go {x} {y}"),
        dig=offer(state, me, f"/break {x} {y}"),
        place=tuple((item, offer(state, me, f"/place {item} {x} {y}")) for item in sorted(me.items)),
        chest=tuple(sorted(state.chests[cell].items())) if opens else None,
        carried=tuple(sorted(me.items.items())),
        underfoot=underfoot(state, me) if here else None,
        war=war_orders(state, me) if here and at_border else None,
    )


def _occupant(state: PerangState, me: Player, one: Player) -> Occupant:
    is_enemy = any(sides.are_enemies(state, siege, me, one) for siege in state.under_way())
    return Occupant(one.name, one.health, offer(state, me, f"/attack {one.name}") if is_enemy else None)
