"""Attack orders, strikes, deaths and respawns."""

from collections import defaultdict
from collections.abc import Iterator

from games.refusal import Refused
from games.siege import grid, movement, sides
from games.siege.checks import require_alive
from games.siege.state import FULL_HEALTH, Attack, Kill, Killed, PerangState, Player, Rule, Siege, Town, other

DAMAGE = 4
DAMAGE_WITH_WORN_GEAR = 2
WEAR_PER_DEATH = 5
KILLS_KEPT = 20

Strike = tuple[Player, Player, list[Siege]]  # who strikes whom, and in which sieges


def attack(state: PerangState, me: Player, target: Player) -> Rule:
    require_alive(me)
    if target.key not in state.present or not target.alive:
        raise Refused("no_target", name=target.name)
    feuds = [siege for siege in state.under_way() if sides.are_enemies(state, siege, me, target)]
    if not feuds:
        raise Refused("not_enemy", name=target.name)
    if not any(siege.in_session for siege in feuds):
        raise Refused("no_session", until=min(siege.turns_at for siege in feuds))
    yield
    me.order = Attack(target.key)


def join_commander(state: PerangState, me: Player, town: Town) -> Rule:
    require_alive(me)
    siege = state.siege_of(town)
    if siege is None:
        raise Refused("no_siege", name=town.name)
    side = sides.side_of(state, siege, me)
    if side is None:
        raise Refused("not_soldier")
    if not siege.in_session:
        raise Refused("no_session", until=siege.turns_at)
    commander = sides.commander(state, siege, side)
    if commander is None:
        raise Refused("no_commander")
    yield
    movement.teleport(me, commander.cell)


def strikes(state: PerangState) -> Iterator[Strike]:
    """The strikes that would land if a second passed with everyone where they are."""
    battles = state.in_session()
    for striker, target in _attack_orders(state):
        if not _obstacle(state, striker, target) and (fields := _battlefields(state, battles, striker, target)):
            yield striker, target, fields


def hindrance(state: PerangState, striker: Player, target: Player) -> str | None:
    """Why an attack order strikes no blow just now."""
    if obstacle := _obstacle(state, striker, target):
        return obstacle
    return None if _battlefields(state, state.in_session(), striker, target) else "outside_zone"


def _obstacle(state: PerangState, striker: Player, target: Player) -> str | None:
    if grid.distance(striker.cell, target.cell) > 1:
        return "too_far"
    if state.is_homeblock(striker.cell) or state.is_homeblock(target.cell):
        return "homeblock"
    return None


def _battlefields(state: PerangState, battles: list[Siege], one: Player, another: Player) -> list[Siege]:
    """The battles in which the two are enemies and both in the war zone."""
    return [
        siege
        for siege in battles
        if sides.in_war_zone(siege, one.cell)
        and sides.in_war_zone(siege, another.cell)
        and sides.are_enemies(state, siege, one, another)
    ]


def land_strikes(state: PerangState) -> None:
    taken: defaultdict[str, list[Strike]] = defaultdict(list)
    for strike in strikes(state):
        striker, target, _ = strike
        target.health = max(0, target.health - (DAMAGE if striker.durability else DAMAGE_WITH_WORN_GEAR))
        taken[target.key].append(strike)
    for key, blows in taken.items():
        if not state.players[key].alive:
            _die(state, state.players[key], blows)


def respawn(state: PerangState) -> None:
    for key in [key for key, due in state.respawns.items() if due <= state.now]:
        del state.respawns[key]
        player = state.players[key]
        player.health = FULL_HEALTH
        if town := state.town_of(player):
            player.cell = town.homeblock


def call_off_attacks(state: PerangState) -> None:
    """An attack order lasts only while its two players are enemies in a running session."""
    battles = state.in_session()
    for striker, target in _attack_orders(state):
        if not any(sides.are_enemies(state, siege, striker, target) for siege in battles):
            striker.order = None


def _attack_orders(state: PerangState) -> Iterator[tuple[Player, Player]]:
    for player in state.present.values():
        if isinstance(player.order, Attack):
            yield player, state.players[player.order.target]


def _die(state: PerangState, victim: Player, blows: list[Strike]) -> None:
    fields = (siege for _, _, sieges in blows for siege in sieges)
    siege = min(fields, key=lambda siege: (grid.distance(siege.banner, victim.cell), siege.number))
    fallen_side = sides.side_of(state, siege, victim)
    assert fallen_side is not None  # only enemies strike each other
    kill = Kill(state.now, victim.name, tuple(sorted(striker.name for striker, _, _ in blows)), other(fallen_side))
    siege.scores[-1][kill.scorer] += siege.kill_points
    siege.kills = [*siege.kills, kill][-KILLS_KEPT:]
    state.events.append(Killed(siege.town_name, kill))
    victim.durability = max(0, victim.durability - WEAR_PER_DEATH)
    state.respawns[victim.key] = state.now + siege.pace.dead
    movement.drop_out(state, victim)
