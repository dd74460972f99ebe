"""The practice world's players. They use the same commands as anyone, and act out a conquest and then a revolt."""

from collections.abc import Callable
from contextlib import suppress

from games.refusal import Refused
from games.siege import banner, commands, grid, settings, sides, war
from games.siege.grid import Cell
from games.siege.practice import BOTS, CAPITAL, FRONTIER, SIEGE_GROUND
from games.siege.settings import SECOND
from games.siege.state import Attack, Player, Side, Siege, World, key_of, other

HOPELESS_DEFICIT = 1000
PAUSE_BEFORE_CAPTURE = 8 * SECOND
OCCUPIERS_WHO_TURN_UP = 3

Pick = Callable[[int], int]  # a random whole number below its argument


def act(world: World, pick: Pick) -> None:
    for name in BOTS:
        bot = world.players[key_of(name)]
        if bot.alive and (text := _decide(world, bot, pick)):
            with suppress(Refused):  # The newcomer may have changed the story.
                commands.run(world, bot, text)


def stage(world: World) -> str:
    """What the story is waiting for."""
    town = world.towns[key_of(FRONTIER.name)]
    if siege := world.siege_of(town):
        if any(_has_lost_heart(world, siege, world.players[key_of(name)]) for name in BOTS):
            return "surrender"
        return "battle" if siege.in_session else "session"
    if world.victor_over(town):
        return "capture"
    if settings.is_thursday(world.settings, world.now) and (town.occupied or world.now >= town.immune_until):
        return "revolt" if town.occupied else "declaration"
    return "occupation" if town.occupied else "thursday"


def _decide(world: World, bot: Player, pick: Pick) -> str | None:
    for siege in world.under_way():
        if (side := sides.side_of(world, siege, bot)) is None:
            continue
        if _has_lost_heart(world, siege, bot):
            return _once_there(bot, siege.banner, "/banner white")
        if siege.in_session and _turns_up(siege, bot, side):
            return _fight(world, siege, bot, side, pick)
        return _stroll(world, bot, pick)
    return _scheme(world, bot) or _stroll(world, bot, pick)


def _scheme(world: World, bot: Player) -> str | None:
    town = world.towns[key_of(FRONTIER.name)]
    if world.siege_of(town):
        return None
    thursday = settings.is_thursday(world.settings, world.now)
    if bot.name == FRONTIER.mayor and town.occupied and thursday:
        return _once_there(bot, SIEGE_GROUND, "/banner green")
    if bot.name != CAPITAL.mayor or town.occupied:
        return None
    if world.victor_over(town):
        ended_at = world.sieges[town.key].ended_at or 0
        return f"/sw capture {town.name}" if world.now >= ended_at + PAUSE_BEFORE_CAPTURE else None
    return _once_there(bot, SIEGE_GROUND, "/banner red") if thursday and world.now >= town.immune_until else None


def _fight(world: World, siege: Siege, bot: Player, side: Side, pick: Pick) -> str | None:
    if isinstance(bot.order, Attack) and grid.distance(bot.cell, world.players[bot.order.target].cell) <= 1:
        return None
    if bot.durability == 0 and world.is_homeblock(bot.cell):
        return "/repair"
    posts = banner.ground(world, siege)
    if bot.cell not in posts:
        x, y = posts[pick(len(posts))]
        return f"/go {x} {y}"
    foes = [one for one in world.present.values() if one.alive and _is_fair_game(world, siege, one, other(side))]
    near = [foe for foe in foes if grid.distance(foe.cell, bot.cell) <= 1]
    if near:
        return f"/attack {near[pick(len(near))].name}"
    rivals = [foe.cell for foe in foes if foe.cell in posts]
    return "/go {} {}".format(*grid.toward(bot.cell, rivals[0])) if rivals and pick(2) else None


def _is_fair_game(world: World, siege: Siege, player: Player, side: Side) -> bool:
    """The attack's leader is spared, so that somebody stands at the banner for the whole seven minutes."""
    spared = player.name == (CAPITAL.mayor if siege.kind == "conquest" else FRONTIER.mayor)
    return not spared and sides.side_of(world, siege, player) == side


def _turns_up(siege: Siege, bot: Player, side: Side) -> bool:
    return siege.kind == "conquest" or side == "attack" or bot.name in CAPITAL.people[:OCCUPIERS_WHO_TURN_UP]


def _has_lost_heart(world: World, siege: Siege, bot: Player) -> bool:
    side = war.side_led_by(world, siege, bot)
    if side is None or len(siege.scores) < 2:
        return False
    return siege.points(other(side)) - siege.points(side) >= HOPELESS_DEFICIT


def _stroll(world: World, bot: Player, pick: Pick) -> str | None:
    town = world.town_of(bot)
    if town is None or bot.order is not None or (bot.cell in town.claims and pick(12)):
        return None
    return "/go {} {}".format(*town.claims[pick(len(town.claims))])


def _once_there(bot: Player, cell: Cell, command: str) -> str:
    return command if bot.cell == cell else "/go {} {}".format(*cell)
