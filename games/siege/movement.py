"""Arriving, leaving, walking and teleporting."""

from games.refusal import Refused
from games.siege import banner, grid
from games.siege.checks import own_town, require_alive
from games.siege.grid import Cell
from games.siege.settings import SECOND
from games.siege.state import Attack, PerangState, Player, Rule, Walk, key_of

STEP = SECOND
STEP_ONTO_BLOCK = 3 * SECOND


def enrol(state: PerangState, name: str, cell: Cell) -> Player:
    """The player of that name, who starts on `cell` if they are new."""
    key = key_of(name)
    if key not in state.players:
        state.players[key] = Player(key, name, len(state.players), grid.checked(cell))
    return state.players[key]


def find_player(state: PerangState, name: str) -> Player:
    player = state.players.get(key_of(name))
    if player is None:
        raise Refused("unknown_player", name=name)
    return player


def arrive(state: PerangState, player: Player) -> None:
    state.present[player.key] = player
    banner.update_timers(state)


def depart(state: PerangState, player: Player) -> None:
    state.present.pop(player.key, None)
    drop_out(state, player)
    banner.update_timers(state)


def drop_out(state: PerangState, player: Player) -> None:
    """End the player's order, and every order against them."""
    player.order = None
    against = Attack(player.key)
    for attacker in state.present.values():
        if attacker.order == against:
            attacker.order = None


def teleport(player: Player, cell: Cell) -> None:
    player.cell = cell
    player.order = None


def go(state: PerangState, me: Player, to: Cell) -> Rule:
    require_alive(me)
    yield
    _begin_step(state, me, to)


def stop(state: PerangState, me: Player) -> Rule:
    yield
    me.order = None


def go_home(state: PerangState, me: Player) -> Rule:
    town = own_town(state, me)
    require_alive(me)
    yield
    teleport(me, town.homeblock)


def land_steps(state: PerangState) -> None:
    for player in state.present.values():
        if isinstance(walk := player.order, Walk) and walk.lands_at <= state.now:
            player.cell = grid.toward(player.cell, walk.to)
            _begin_step(state, player, walk.to)


def _begin_step(state: PerangState, player: Player, to: Cell) -> None:
    if player.cell == to:
        player.order = None
        return
    onto = grid.toward(player.cell, to)
    slowed = onto in state.blocks and onto not in state.claims
    player.order = Walk(to, state.now + (STEP_ONTO_BLOCK if slowed else STEP))
