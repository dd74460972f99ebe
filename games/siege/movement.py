"""Arriving, leaving, walking and teleporting."""

from games.refusal import Refused
from games.siege import banner, grid
from games.siege.checks import own_town, require_alive
from games.siege.grid import Cell
from games.siege.settings import SECOND
from games.siege.state import Attack, Player, Rule, Walk, World, key_of

STEP = SECOND
STEP_ONTO_BLOCK = 3 * SECOND


def enrol(world: World, name: str, cell: Cell) -> Player:
    """The player of that name, who starts on `cell` if they are new."""
    key = key_of(name)
    if key not in world.players:
        world.players[key] = Player(key, name, len(world.players), grid.checked(cell))
    return world.players[key]


def find_player(world: World, name: str) -> Player:
    player = world.players.get(key_of(name))
    if player is None:
        raise Refused("unknown_player", name=name)
    return player


def arrive(world: World, player: Player) -> None:
    world.present[player.key] = player
    banner.update_timers(world)


def depart(world: World, player: Player) -> None:
    world.present.pop(player.key, None)
    drop_out(world, player)
    banner.update_timers(world)


def drop_out(world: World, player: Player) -> None:
    """End the player's order, and every order against them."""
    player.order = None
    against = Attack(player.key)
    for attacker in world.present.values():
        if attacker.order == against:
            attacker.order = None


def teleport(player: Player, cell: Cell) -> None:
    player.cell = cell
    player.order = None


def go(world: World, me: Player, to: Cell) -> Rule:
    require_alive(me)
    yield
    _begin_step(world, me, to)


def stop(world: World, me: Player) -> Rule:
    yield
    me.order = None


def go_home(world: World, me: Player) -> Rule:
    town = own_town(world, me)
    require_alive(me)
    yield
    teleport(me, town.homeblock)


def land_steps(world: World) -> None:
    for player in world.present.values():
        if isinstance(walk := player.order, Walk) and walk.lands_at <= world.now:
            player.cell = grid.toward(player.cell, walk.to)
            _begin_step(world, player, walk.to)


def _begin_step(world: World, player: Player, to: Cell) -> None:
    if player.cell == to:
        player.order = None
        return
    onto = grid.toward(player.cell, to)
    slowed = onto in world.blocks and onto not in world.claims
    player.order = Walk(to, world.now + (STEP_ONTO_BLOCK if slowed else STEP))
