"""The island under the map. It is scenery only: every cell is walked alike. One unit is one cell."""

import math
import random
from collections import defaultdict
from dataclasses import dataclass

from games.siege.grid import SIZE, Cell

Point = tuple[float, float]

# What grows there, its centre, and its two radii. The rest is grass.
REGIONS = (
    ("meadow", 22, 24, 10, 6), ("meadow", 39, 31, 6, 4), ("meadow", 9, 14, 5, 4), ("meadow", 25, 42, 7, 3.6),
    ("forest", 7, 5, 8, 5), ("forest", 4, 34, 5.5, 8), ("forest", 32, 36, 6, 3.8), ("forest", 45, 21, 4.6, 6),
    ("forest", 27, 11, 4, 3), ("forest", 16, 19, 2.8, 2.2), ("forest", 24, 31, 2.4, 1.6),
    ("hills", 39, 5, 8.5, 5), ("hills", 17, 36, 5.4, 3.8), ("hills", 22, 3, 5, 3),
    ("paddies", 34, 25, 3.6, 2.8), ("paddies", 7, 22, 3.8, 2.6), ("paddies", 41, 41, 4.8, 3.8),
    ("paddies", 12, 44, 4.4, 2.4), ("paddies", 14, 10, 2.6, 1.8),
)  # fmt: skip
# For each ground: the share of its cells on which something stands, and what.
GROWTH = {
    "grass": (0.24, ("tuft",) * 8 + ("bush", "bush", "rock", "tree", "flowers")),
    "meadow": (0.24, ("tuft", "tuft", "flowers", "flowers", "blooms")),
    "forest": (0.86, ("tree", "tree", "pine", "pine", "bush")),
    "hills": (0.42, ("peak", "peak", "rock", "pine")),
    "paddies": (1, ("rice",)),
}
LANDMARKS = (("volcano", 40, 5.5), ("temple", 17.5, 35.5), ("temple", 30.5, 16.5))
SHADES = 4


@dataclass(frozen=True)
class Island:
    coast: str
    grounds: dict[tuple[str, int], tuple[Cell, ...]]  # the cells of each ground and shade
    scenery: list[tuple[str, float, float, float]]  # what, where and how large, the farthest first


def island() -> Island:
    rng = random.Random(48)
    grounds: defaultdict[tuple[str, int], tuple[Cell, ...]] = defaultdict(tuple)
    scenery = [("palm", x, y, rng.uniform(1.1, 1.5)) for x, y in _along_edge(rng, -0.1) if rng.random() < 0.6]
    for y in range(-2, SIZE + 2):
        for x in range(-2, SIZE + 2):
            kind = _ground(x + 0.5, y + 0.5)
            shade = SHADES / 2 + _swell(x * 0.6, y * 0.6) * 1.3 + rng.uniform(-0.6, 0.6)
            grounds[kind, min(SHADES - 1, max(0, int(shade)))] += ((x, y),)
            share, plants = GROWTH[kind]
            is_clear = all(math.hypot(x + 0.5 - across, y + 0.5 - down) > 1.2 for _, across, down in LANDMARKS)
            if 0 <= x < SIZE and 0 <= y < SIZE and is_clear and rng.random() < share:
                stray = 0 if kind == "paddies" else 0.2
                across, down, size = (rng.uniform(-stray, stray) for _ in range(3))
                scenery.append((rng.choice(plants), x + 0.5 + across, y + 0.5 + down, 1 + size))
    scenery += [(name, across, down, 1) for name, across, down in LANDMARKS]
    return Island(_smooth(_along_edge(rng, 0.75)), grounds, sorted(scenery, key=lambda thing: thing[2]))


def _ground(x: float, y: float) -> str:
    edge = 1 + 0.22 * _swell(x * 1.7, y * 1.7)
    around = (kind for kind, cx, cy, wide, high in REGIONS[::-1] if math.hypot((x - cx) / wide, (y - cy) / high) < edge)
    return next(around, "grass")


def _swell(x: float, y: float) -> float:
    """Smooth noise between -1 and 1."""
    return (math.sin(x * 0.61 + 2 * math.sin(y * 0.37)) + math.sin(y * 0.53 + 2 * math.sin(x * 0.29 + 1))) / 2


def _along_edge(rng: random.Random, beyond: float) -> list[Point]:
    """Points round the map, about `beyond` cells outside it."""
    points = []
    for side in range(4):
        for along in range(0, SIZE, 2):
            out = beyond + rng.uniform(0, 0.8) * (1 if beyond > 0 else -0.5)
            x, y = (along if along else -beyond), -out
            points.append([(x, y), (SIZE - y, x), (SIZE - x, SIZE - y), (y, SIZE - x)][side])
    return points


def _smooth(points: list[Point]) -> str:
    """A closed curve through the middle of each side of a polygon."""
    following = points[1:] + points[:1]
    middles = [((x1 + x2) / 2, (y1 + y2) / 2) for (x1, y1), (x2, y2) in zip(points, following, strict=True)]
    curves = (f"Q{x:.2f} {y:.2f} {mx:.2f} {my:.2f}" for (x, y), (mx, my) in zip(points, middles, strict=True))
    return f"M{middles[-1][0]:.2f} {middles[-1][1]:.2f}{''.join(curves)}Z"
