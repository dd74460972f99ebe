"""The battlefield: nine cells by nine around the banner, with a town at each end. One half mirrors the other."""

from games.siege import grid
from games.siege.blitz.times import Times
from games.siege.grid import Cell
from games.siege.state import SIDES, Nation, PerangState, Side, Siege, Town

REACH = 4
BANNER: Cell = (grid.SIZE // 2, grid.SIZE // 2)
CELLS = tuple(cell for cell in grid.around(BANNER, REACH) if cell != BANNER)  # Nobody hides the flag.
POSTS = frozenset(grid.around(BANNER, 1))
FORWARD: dict[Side, int] = {"attack": 1, "defence": -1}
_AROUND = {cell: tuple(near for near in grid.around(cell, 1) if near != cell and near in CELLS) for cell in CELLS}
# Squared, and as the crow flies, so that soldiers walk in straight lines.
APART = {one: {two: (one[0] - two[0]) ** 2 + (one[1] - two[1]) ** 2 for two in CELLS} for one in CELLS}


def cell_at(side: Side, ahead: int, across: int) -> Cell:
    """Counted from the banner, as that side faces."""
    return BANNER[0] + FORWARD[side] * ahead, BANNER[1] + across


def _ahead(side: Side, cell: Cell) -> int:
    return (cell[0] - BANNER[0]) * FORWARD[side]


def _from_the_rear(side: Side, cells: tuple[Cell, ...], lane: int = 0) -> tuple[Cell, ...]:
    return tuple(sorted(cells, key=lambda cell: (_ahead(side, cell), abs(cell[1] - BANNER[1] - lane), cell[1])))


# Where soldiers come on, by the row that they would like, the best first.
ENTRIES = {side: {lane: _from_the_rear(side, CELLS, lane) for lane in range(-REACH, REACH + 1)} for side in SIDES}
NEIGHBOURS = {side: {cell: _from_the_rear(side, _AROUND[cell]) for cell in CELLS} for side in SIDES}
# Nobody walks within reach of the enemy's last line, so that a soldier who comes on there is not struck at once.
STEPS = {
    side: {
        cell: _from_the_rear(side, tuple(near for near in _AROUND[cell] if _ahead(side, near) < REACH - 1))
        for cell in CELLS
    }
    for side in SIDES
}


def homeblock(side: Side) -> Cell:
    return cell_at(side, -REACH - 1, 0)


def besieged_world(times: Times) -> PerangState:
    """At time 0. Each side is a nation of one town, keyed by the side, with no ruler."""
    state = PerangState()
    for colour, side in enumerate(SIDES):
        home = homeblock(side)
        state.towns[side] = Town(side, side, "", home, 0, [home], [], nation=side, peaceful=False)
        state.nations[side] = Nation(side, side, side, colour)
        state.claims[home] = side
    state.sieges["defence"] = Siege(
        number=1,
        kind="conquest",
        town="defence",
        town_name="defence",
        leaders={side: side for side in SIDES},
        names={side: side for side in SIDES},
        banner=BANNER,
        colour="red",
        declared_at=0,
        starts=times.starts,
        kill_points=state.settings.kill_points,
        minute_points=state.settings.minute_points,
        pace=times.pace,
    )
    return state
