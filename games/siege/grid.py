"""The map's geometry."""

from collections.abc import Iterator

from games.refusal import Refused

SIZE = 48
Cell = tuple[int, int]


def on_map(cell: Cell) -> bool:
    return 0 <= cell[0] < SIZE and 0 <= cell[1] < SIZE


def checked(cell: Cell) -> Cell:
    if not on_map(cell):
        raise Refused("off_map")
    return cell


def distance(one: Cell, other: Cell) -> int:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


def bordering(cell: Cell) -> tuple[Cell, ...]:
    x, y = cell
    return (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)


def around(cell: Cell, reach: int) -> Iterator[Cell]:
    """Every cell of the map within `reach`, the centre included."""
    x, y = cell
    for row in range(max(0, y - reach), min(SIZE, y + reach + 1)):
        for column in range(max(0, x - reach), min(SIZE, x + reach + 1)):
            yield column, row


def toward(cell: Cell, target: Cell) -> Cell:
    x, y = cell
    return x + (target[0] > x) - (target[0] < x), y + (target[1] > y) - (target[1] < y)
