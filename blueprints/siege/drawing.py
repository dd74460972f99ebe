"""Shapes for the map's templates. One unit is one cell."""

from games.siege.grid import Cell, bordering


def area(cells: tuple[Cell, ...]) -> str:
    return "".join(f"M{x} {y}h1v1h-1z" for x, y in cells)


def outline(cells: tuple[Cell, ...]) -> str:
    edges = []
    for x, y in cells:
        sides = f"M{x} {y}h1", f"M{x + 1} {y}v1", f"M{x} {y + 1}h1", f"M{x} {y}v1"
        edges += [side for side, beyond in zip(sides, bordering((x, y)), strict=True) if beyond not in cells]
    return "".join(edges)


def label_anchor(cells: tuple[Cell, ...]) -> tuple[float, int]:
    """Above the middle of the topmost row."""
    top = min(y for _, y in cells)
    columns = [x for x, y in cells if y == top]
    return (min(columns) + max(columns) + 1) / 2, top
