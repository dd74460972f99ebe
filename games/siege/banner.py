"""Taking and holding a siege's banner."""

from games.siege import grid
from games.siege.grid import Cell
from games.siege.sides import side_of
from games.siege.state import PerangState, Siege, Timer


def ground(state: PerangState, siege: Siege) -> tuple[Cell, ...]:
    """The cells on which a player stands at the banner."""
    return tuple(cell for cell in grid.around(siege.banner, 1) if cell not in state.claims)


def update_timers(state: PerangState) -> None:
    """Start and drop timers. Called after everything that can move a player or change a side."""
    for siege in state.in_session():
        posts = set(ground(state, siege))
        running: dict[str, Timer] = {}
        for player in state.present.values():
            if player.cell in posts and player.alive:
                side = side_of(state, siege, player)
                if side is not None and side != siege.holder:
                    timer = siege.timers.get(player.key)
                    running[player.key] = timer if timer and timer.side == side else Timer(side, state.now)
        siege.timers = running


def pay_minute(state: PerangState, siege: Siege) -> None:
    if siege.holder is not None and siege.next_minute_at <= state.now:
        siege.scores[-1][siege.holder] += siege.minute_points
        siege.next_minute_at += siege.pace.banner_pays_every


def change_hands(state: PerangState, siege: Siege) -> None:
    ripe = {key: timer.side for key, timer in siege.timers.items() if siege.takes_banner_at(timer) <= state.now}
    takers = set(ripe.values())
    if len(takers) == 1:
        siege.holder, siege.next_minute_at = takers.pop(), state.now + siege.pace.banner_pays_every
    else:
        siege.timers.update({key: Timer(side, state.now) for key, side in ripe.items()})


def due_times(siege: Siege) -> list[int]:
    minute = [] if siege.holder is None else [siege.next_minute_at]
    return minute + [siege.takes_banner_at(timer) for timer in siege.timers.values()]
