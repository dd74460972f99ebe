"""The course of a siege: its declaration, its sessions, its end and what follows."""

from games.refusal import Refused
from games.siege import fighting, grid, nations, settings, sides, towns
from games.siege.checks import nation_led_by, own_town, require_alive, require_not_peaceful
from games.siege.goods import BANNED_BLOCKS
from games.siege.settings import MINUTE, SESSIONS, WEEK
from games.siege.state import FULL_HEALTH, SIDES, Nation, News, Player, Rule, Side, Siege, Town, World, other

BANNER_COLOURS = ("red", "blue", "green", "yellow", "purple", "black")
QUIET_AFTER_SESSION = 10 * MINUTE


def declare(world: World, me: Player, colour: str = "red") -> Rule:
    require_thursday(world)
    town = _town_beside(world, me)
    if world.siege_of(town):
        raise Refused("besieged", name=town.name)
    is_revolt = town.occupied and town.mayor == me.key
    attacker = None if is_revolt else _conqueror(world, me, town)
    require_not_peaceful(town)
    yield
    world.sieges_declared += 1
    world.sieges[town.key] = siege = Siege(
        number=world.sieges_declared,
        kind="revolt" if is_revolt else "conquest",
        town=town.key,
        town_name=town.name,
        leaders={"attack": attacker.key if attacker else None, "defence": town.nation},
        names={
            "attack": attacker.name if attacker else town.name,
            "defence": world.nations[town.nation].name if town.nation else town.name,
        },
        banner=me.cell,
        colour=colour,
        declared_at=world.now,
        starts=settings.session_starts(world.settings, world.now),
        kill_points=world.settings.kill_points,
        minute_points=world.settings.minute_points,
    )
    town.victor = None
    world.blocks.pop(siege.banner, None)
    for cell in grid.around(siege.banner, sides.WAR_ZONE):
        if cell not in world.claims and world.blocks.get(cell) in BANNED_BLOCKS:
            del world.blocks[cell]
    world.events.append(News("declared", siege.snapshot()))


def surrender(world: World, me: Player) -> Rule:
    town = _town_beside(world, me)
    siege = world.siege_of(town)
    if siege is None:
        raise Refused("no_siege", name=town.name)
    side = side_led_by(world, siege, me)
    if side is None:
        raise Refused("not_leader", cause="white_flag")
    yield
    if siege.in_session:
        _end_session(world, siege)
    siege.surrendered = True
    _end_siege(world, siege, other(side))
    towns.change_peace(world)


def capture(world: World, me: Player, town: Town) -> Rule:
    nation = nation_led_by(world, me)
    if nation is None:
        raise Refused("not_leader")
    if world.is_capital(town):
        raise Refused("capital", name=town.name)
    if world.victor_over(town) != nation.key:
        raise Refused("not_won", name=town.name)
    yield
    nations.release(world, town)
    town.nation, town.occupied, town.victor = nation.key, True, None
    siege = world.sieges[town.key]
    siege.captured = True
    world.events.append(News("captured", siege.snapshot()))


def require_thursday(world: World) -> None:
    if not settings.is_thursday(world.settings, world.now):
        raise Refused("not_thursday", until=settings.next_thursday(world.settings, world.now))


def side_led_by(world: World, siege: Siege, player: Player) -> Side | None:
    """The side for which this player may give up."""
    nation = nation_led_by(world, player)
    for side in SIDES:
        leader = siege.leaders[side]
        if leader is None and world.towns[siege.town].mayor == player.key:
            return side
        if nation is not None and leader == nation.key:
            return side
    return None


def end_sessions(world: World) -> None:
    ending = [siege for siege in world.in_session() if siege.turns_at <= world.now]
    for siege in sorted(ending, key=lambda siege: siege.number):
        _end_session(world, siege)
        if len(siege.scores) == SESSIONS:
            _end_siege(world, siege, "attack" if siege.points("attack") > siege.points("defence") else "defence")


def begin_sessions(world: World) -> None:
    for siege in world.under_way():
        if not siege.in_session and siege.turns_at <= world.now:
            siege.in_session = True
            siege.scores.append({"attack": 0, "defence": 0})
            world.revision += 1
            for side in SIDES:
                for soldier in sides.soldiers(world, siege, side):
                    if soldier.alive:
                        soldier.health = FULL_HEALTH


def _end_session(world: World, siege: Siege) -> None:
    siege.in_session, siege.holder, siege.timers = False, None, {}
    fighting.call_off_attacks(world)
    world.chat_opens_at = world.now + QUIET_AFTER_SESSION
    world.revision += 1
    world.events.append(News("session_ended", siege.snapshot()))


def _end_siege(world: World, siege: Siege, winner: Side) -> None:
    siege.winner, siege.ended_at = winner, world.now
    siege.veterans = {side: tuple(one.name for one in sides.soldiers(world, siege, side)) for side in SIDES}
    town = world.towns[siege.town]
    if winner == siege.town_side:
        town.immune_until = world.now + WEEK
        if siege.kind == "revolt":
            nations.release(world, town)
    elif siege.kind == "conquest" and not world.is_capital(town):
        town.victor, town.capture_until = siege.leaders["attack"], world.now + WEEK
    world.events.append(News("ended", siege.snapshot()))


def _town_beside(world: World, me: Player) -> Town:
    """The town that the wilderness underfoot borders. Towns lie too far apart for there to be two."""
    require_alive(me)
    beside = [world.claims[cell] for cell in grid.bordering(me.cell) if cell in world.claims]
    if me.cell in world.claims or not beside:
        raise Refused("not_border")
    return world.towns[beside[0]]


def _conqueror(world: World, me: Player, town: Town) -> Nation:
    nation = nation_led_by(world, me)
    if nation is None:
        raise Refused("not_leader")
    require_not_peaceful(own_town(world, me))
    if any(siege.leaders["attack"] == nation.key for siege in world.under_way()):
        raise Refused("already_attacking")
    if town.nation is not None and (town.nation == nation.key or world.are_allies(nation.key, town.nation)):
        raise Refused("friendly", name=town.name)
    if world.now < town.immune_until:
        raise Refused("immune", name=town.name, until=town.immune_until)
    return nation
