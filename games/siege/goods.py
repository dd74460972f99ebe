"""Blocks, chests, coins and gear."""

from games.refusal import Refused
from games.siege import grid
from games.siege.checks import require_alive
from games.siege.grid import Cell
from games.siege.sides import in_war_zone
from games.siege.state import NEW_GEAR, PerangState, Player, Rule

BANNED_BLOCKS = ("obsidian", "ice", "lava", "water", "tnt", "end_crystal", "cobweb", "magma", "dripstone")
BLOCKS = ("dirt", "stone", "wood", "glass", "chest", *BANNED_BLOCKS)
BLOCK_PRICE = 1


def add(items: dict[str, int], item: str, count: int) -> None:
    items[item] = items.get(item, 0) + count
    if not items[item]:
        del items[item]


def place(state: PerangState, me: Player, block: str, cell: Cell) -> Rule:
    _require_workable(state, me, cell)
    if block == "chest" and cell not in state.claims:
        raise Refused("protected", cause="chest")
    if cell in state.blocks:
        raise Refused("cell_taken", cause="block")
    if block in BANNED_BLOCKS and any(in_war_zone(siege, cell) for siege in state.under_way()):
        raise Refused("banned_block")
    _require_items(me.items, block, 1)
    yield
    add(me.items, block, -1)
    state.blocks[cell] = block
    if block == "chest":
        state.chests[cell] = {}


def dig(state: PerangState, me: Player, cell: Cell) -> Rule:
    _require_workable(state, me, cell)
    if state.chests.get(cell):
        raise Refused("not_empty")
    yield
    state.chests.pop(cell, None)
    add(me.items, state.blocks.pop(cell, "dirt"), 1)


def put(state: PerangState, me: Player, item: str, count: int, cell: Cell) -> Rule:
    yield from _move(me.items, _own_chest(state, me, cell), item, count)


def take(state: PerangState, me: Player, item: str, count: int, cell: Cell) -> Rule:
    yield from _move(_own_chest(state, me, cell), me.items, item, count, cause="chest")


def buy(state: PerangState, me: Player, block: str, count: int) -> Rule:
    _require_coins(me, count * BLOCK_PRICE)
    yield
    me.coins -= count * BLOCK_PRICE
    add(me.items, block, count)


def pay(state: PerangState, me: Player, payee: Player, coins: int) -> Rule:
    _require_coins(me, coins)
    yield
    me.coins -= coins
    payee.coins += coins


def repair(state: PerangState, me: Player) -> Rule:
    town = state.town_of(me)
    if town is None or me.cell != town.homeblock:
        raise Refused("not_home")
    require_alive(me)
    yield
    me.durability = NEW_GEAR


def _move(source: dict[str, int], destination: dict[str, int], item: str, count: int, **details: str) -> Rule:
    _require_items(source, item, count, **details)
    yield
    add(source, item, -count)
    add(destination, item, count)


def _own_chest(state: PerangState, me: Player, cell: Cell) -> dict[str, int]:
    _require_reach(me, cell)
    if me.town is None or state.claims.get(cell) != me.town:
        raise Refused("protected", cause="chest")
    if cell not in state.chests:
        raise Refused("no_chest")
    return state.chests[cell]


def _require_workable(state: PerangState, me: Player, cell: Cell) -> None:
    _require_reach(me, cell)
    if state.claims.get(cell, me.town) != me.town or any(siege.banner == cell for siege in state.under_way()):
        raise Refused("protected")


def _require_reach(me: Player, cell: Cell) -> None:
    require_alive(me)
    if grid.distance(me.cell, cell) > 1:
        raise Refused("too_far")


def _require_items(items: dict[str, int], item: str, count: int, **details: str) -> None:
    if items.get(item, 0) < count:
        raise Refused("no_item", **details)


def _require_coins(me: Player, coins: int) -> None:
    if me.coins < coins:
        raise Refused("no_coins", coins=me.coins)
