"""Attack orders, strikes, deaths and respawns."""

from collections import defaultdict
from collections.abc import Iterator

from games.refusal import Refused
from games.siege import grid, movement, sides
from games.siege.checks import require_alive
from games.siege.settings import SECOND
from games.siege.state import FULL_HEALTH, Attack, Kill, Killed, Player, Rule, Siege, Town, World, other

DAMAGE = 4
DAMAGE_WITH_WORN_GEAR = 2
WEAR_PER_DEATH = 5
TIME_DEAD = 30 * SECOND
KILLS_KEPT = 20

Strike = tuple[Player, Player, list[Siege]]  # who strikes whom, and in which sieges


def attack(world: World, me: Player, target: Player) -> Rule:
    require_alive(me)
    if target.key not in world.present or not target.alive:
        raise Refused("no_target", name=target.name)
    feuds = [siege for siege in world.under_way() if sides.are_enemies(world, siege, me, target)]
    if not feuds:
        raise Refused("not_enemy", name=target.name)
    if not any(siege.in_session for siege in feuds):
        raise Refused("no_session", until=min(siege.turns_at for siege in feuds))
    yield
    me.order = Attack(target.key)


def join_commander(world: World, me: Player, town: Town) -> Rule:
    require_alive(me)
    siege = world.siege_of(town)
    if siege is None:
        raise Refused("no_siege", name=town.name)
    side = sides.side_of(world, siege, me)
    if side is None:
        raise Refused("not_soldier")
    if not siege.in_session:
        raise Refused("no_session", until=siege.turns_at)
    commander = sides.commander(world, siege, side)
    if commander is None:
        raise Refused("no_commander")
    yield
    movement.teleport(me, commander.cell)


def strikes(world: World) -> Iterator[Strike]:
    """The strikes that would land if a second passed with everyone where they are."""
    battles = world.in_session()
    for striker, target in _attack_orders(world):
        if not _obstacle(world, striker, target) and (fields := _battlefields(world, battles, striker, target)):
            yield striker, target, fields


def hindrance(world: World, striker: Player, target: Player) -> str | None:
    """Why an attack order strikes no blow just now."""
    if obstacle := _obstacle(world, striker, target):
        return obstacle
    return None if _battlefields(world, world.in_session(), striker, target) else "outside_zone"


def _obstacle(world: World, striker: Player, target: Player) -> str | None:
    if grid.distance(striker.cell, target.cell) > 1:
        return "too_far"
    if world.is_homeblock(striker.cell) or world.is_homeblock(target.cell):
        return "homeblock"
    return None


def _battlefields(world: World, battles: list[Siege], one: Player, another: Player) -> list[Siege]:
    """Those of the battles in whose war zone the two stand as enemies."""
    return [
        siege
        for siege in battles
        if sides.in_war_zone(siege, one.cell)
        and sides.in_war_zone(siege, another.cell)
        and sides.are_enemies(world, siege, one, another)
    ]


def land_strikes(world: World) -> None:
    taken: defaultdict[str, list[Strike]] = defaultdict(list)
    for strike in strikes(world):
        striker, target, _ = strike
        target.health = max(0, target.health - (DAMAGE if striker.durability else DAMAGE_WITH_WORN_GEAR))
        taken[target.key].append(strike)
    for key, blows in taken.items():
        if not world.players[key].alive:
            _die(world, world.players[key], blows)


def respawn(world: World) -> None:
    for key in [key for key, due in world.respawns.items() if due <= world.now]:
        del world.respawns[key]
        player = world.players[key]
        player.health = FULL_HEALTH
        if town := world.town_of(player):
            player.cell = town.homeblock


def call_off_attacks(world: World) -> None:
    """An attack order lasts only while its two players are enemies in a running session."""
    battles = world.in_session()
    for striker, target in _attack_orders(world):
        if not any(sides.are_enemies(world, siege, striker, target) for siege in battles):
            striker.order = None


def _attack_orders(world: World) -> Iterator[tuple[Player, Player]]:
    for player in world.present.values():
        if isinstance(player.order, Attack):
            yield player, world.players[player.order.target]


def _die(world: World, victim: Player, blows: list[Strike]) -> None:
    fields = (siege for _, _, sieges in blows for siege in sieges)
    siege = min(fields, key=lambda siege: (grid.distance(siege.banner, victim.cell), siege.number))
    fallen_side = sides.side_of(world, siege, victim)
    assert fallen_side is not None  # only enemies strike each other
    kill = Kill(world.now, victim.name, tuple(sorted(striker.name for striker, _, _ in blows)), other(fallen_side))
    siege.scores[-1][kill.scorer] += siege.kill_points
    siege.kills = [*siege.kills, kill][-KILLS_KEPT:]
    world.events.append(Killed(siege.town_name, kill))
    victim.durability = max(0, victim.durability - WEAR_PER_DEATH)
    world.respawns[victim.key] = world.now + TIME_DEAD
    movement.drop_out(world, victim)
