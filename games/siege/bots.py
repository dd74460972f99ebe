"""The practice world's players. They use the same commands as anyone, and act out a conquest and then a revolt."""

from collections.abc import Callable
from contextlib import suppress

from games.refusal import Refused
from games.siege import banner, commands, grid, settings, sides, war
from games.siege.grid import Cell
from games.siege.practice import BOTS, CAPITAL, FRONTIER, SIEGE_GROUND
from games.siege.settings import MINUTE, SECOND
from games.siege.state import Attack, PerangState, Player, Side, Siege, Walk, key_of, other

BATTLEFIELD = 3  # cells from the banner
DEFENDERS_PATIENCE = 2 * MINUTE
HOPELESS_DEFICIT = 1000
PAUSE_BEFORE_CAPTURE = 8 * SECOND
OCCUPIERS_WHO_TURN_UP = 3

Pick = Callable[[int], int]  # a random whole number below its argument


def act(state: PerangState, pick: Pick) -> None:
    for name in BOTS:
        bot = state.players[key_of(name)]
        if bot.alive and (text := _decide(state, bot, pick)):
            with suppress(Refused):  # The newcomer's own moves can make a bot's command invalid.
                commands.run(state, bot, text)


def next_step(state: PerangState) -> str:
    """What must happen next in the practice war, for the coach to show."""
    town = state.towns[key_of(FRONTIER.name)]
    if siege := state.siege_of(town) or next(iter(state.under_way()), None):  # The newcomer may pick another town.
        if any(_has_lost_heart(state, siege, state.players[key_of(name)]) for name in BOTS):
            return "surrender"
        return "battle" if siege.in_session else "session"
    if state.victor_over(town):
        return "capture"
    if settings.is_thursday(state.settings, state.now) and (town.occupied or state.now >= town.immune_until):
        return "revolt" if town.occupied else "declaration"
    return "occupation" if town.occupied else "thursday"


def _decide(state: PerangState, bot: Player, pick: Pick) -> str | None:
    for siege in state.under_way():
        if (side := sides.side_of(state, siege, bot)) is None:
            continue
        if _has_lost_heart(state, siege, bot):
            return _once_there(bot, siege.banner, "/banner white")
        if siege.in_session and _turns_up(siege, bot, side):
            return _fight(state, siege, bot, pick)
        return _stroll(state, bot, pick)
    return _scheme(state, bot) or _stroll(state, bot, pick)


def _scheme(state: PerangState, bot: Player) -> str | None:
    town = state.towns[key_of(FRONTIER.name)]
    if state.siege_of(town):
        return None
    thursday = settings.is_thursday(state.settings, state.now)
    if bot.name == FRONTIER.mayor and town.occupied and thursday:
        return _once_there(bot, SIEGE_GROUND, "/banner green")
    if bot.name != CAPITAL.mayor or town.occupied:
        return None
    if state.victor_over(town):
        ended_at = state.sieges[town.key].ended_at or 0
        return f"/sw capture {town.name}" if state.now >= ended_at + PAUSE_BEFORE_CAPTURE else None
    return _once_there(bot, SIEGE_GROUND, "/banner red") if thursday and state.now >= town.immune_until else None


def _fight(state: PerangState, siege: Siege, bot: Player, pick: Pick) -> str | None:
    for loiterer in _loiterers(state, siege):
        if loiterer is bot:
            return "/t spawn"
        if loiterer.name not in BOTS and sides.are_enemies(state, siege, bot, loiterer):
            return f"/attack {loiterer.name}" if grid.distance(bot.cell, loiterer.cell) <= 1 else _go(loiterer.cell)
    if isinstance(bot.order, Attack) and grid.distance(bot.cell, state.players[bot.order.target].cell) <= 1:
        return None
    if bot.durability == 0 and state.is_homeblock(bot.cell):
        return "/repair"
    bearer = _bears_the_standard(siege, bot)
    posts = banner.ground(state, siege) if bearer else tuple(grid.around(siege.banner, BATTLEFIELD))
    if bot.cell not in posts:
        return None if isinstance(bot.order, Walk) and bot.order.to in posts else _go(posts[pick(len(posts))])
    foes = [one for one in state.present.values() if one.alive and _is_fair_game(state, siege, bot, one)]
    if near := [foe for foe in foes if grid.distance(foe.cell, bot.cell) <= 1]:
        return f"/attack {near[pick(len(near))].name}"
    rivals = [foe.cell for foe in foes if foe.cell in posts and not bearer]
    return _go(grid.toward(bot.cell, rivals[0])) if rivals and pick(2) else None


def _loiterers(state: PerangState, siege: Siege) -> list[Player]:
    """Defenders close to taking the banner. The attack is meant to win, so these retreat or are attacked."""
    long_ago = state.now - DEFENDERS_PATIENCE
    timers = siege.timers.items()
    return [state.players[key] for key, timer in timers if timer.side == "defence" and timer.since <= long_ago]


def _is_fair_game(state: PerangState, siege: Siege, bot: Player, foe: Player) -> bool:
    """Bots attack the newcomer only in return, and spare bots that must take the banner or surrender."""
    if foe.name not in BOTS:
        return foe.order == Attack(bot.key)
    if not sides.are_enemies(state, siege, bot, foe):
        return False
    return not _bears_the_standard(siege, foe) and not _has_lost_heart(state, siege, foe)


def _bears_the_standard(siege: Siege, bot: Player) -> bool:
    return bot.name == (CAPITAL.mayor if siege.kind == "conquest" else FRONTIER.mayor)


def _turns_up(siege: Siege, bot: Player, side: Side) -> bool:
    return siege.kind == "conquest" or side == "attack" or bot.name in CAPITAL.people[:OCCUPIERS_WHO_TURN_UP]


def _has_lost_heart(state: PerangState, siege: Siege, bot: Player) -> bool:
    side = war.side_led_by(state, siege, bot) if len(siege.scores) >= 2 else None
    return side is not None and siege.points(other(side)) - siege.points(side) >= HOPELESS_DEFICIT


def _stroll(state: PerangState, bot: Player, pick: Pick) -> str | None:
    town = state.town_of(bot)
    if town is None or bot.order is not None or (bot.cell in town.claims and pick(12)):
        return None
    return _go(town.claims[pick(len(town.claims))])


def _once_there(bot: Player, cell: Cell, command: str) -> str:
    return command if bot.cell == cell else _go(cell)


def _go(cell: Cell) -> str:
    return f"/go {cell[0]} {cell[1]}"
