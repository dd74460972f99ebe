"""Taking and holding a siege's banner."""

from games.siege import grid
from games.siege.grid import Cell
from games.siege.settings import MINUTE
from games.siege.sides import side_of
from games.siege.state import Siege, Timer, World

TIME_TO_TAKE = 7 * MINUTE


def ground(world: World, siege: Siege) -> tuple[Cell, ...]:
    """The cells on which a player stands at the banner."""
    return tuple(cell for cell in grid.around(siege.banner, 1) if cell not in world.claims)


def update_timers(world: World) -> None:
    """Start and drop timers. Called after everything that can move a player or change a side."""
    for siege in world.in_session():
        posts = set(ground(world, siege))
        running: dict[str, Timer] = {}
        for player in world.present.values():
            if player.cell in posts and player.alive:
                side = side_of(world, siege, player)
                if side is not None and side != siege.holder:
                    timer = siege.timers.get(player.key)
                    running[player.key] = timer if timer and timer.side == side else Timer(side, world.now)
        siege.timers = running


def pay_minute(world: World, siege: Siege) -> None:
    if siege.holder is not None and siege.next_minute_at <= world.now:
        siege.scores[-1][siege.holder] += siege.minute_points
        siege.next_minute_at += MINUTE


def change_hands(world: World, siege: Siege) -> None:
    ripe = {key: timer.side for key, timer in siege.timers.items() if timer.since + TIME_TO_TAKE <= world.now}
    takers = set(ripe.values())
    if len(takers) == 1:
        siege.holder, siege.next_minute_at = takers.pop(), world.now + MINUTE
    else:
        siege.timers.update({key: Timer(side, world.now) for key, side in ripe.items()})


def due_times(siege: Siege) -> list[int]:
    minute = [] if siege.holder is None else [siege.next_minute_at]
    return minute + [timer.since + TIME_TO_TAKE for timer in siege.timers.values()]
