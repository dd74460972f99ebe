"""The island under the map. It is scenery only: every cell is walked alike. One unit is one cell."""

import math
import random
from dataclasses import dataclass

from games.siege.grid import SIZE

Point = tuple[float, float]

# What grows there, its centre, and its two radii.
REGIONS = (
    ("meadow", 22, 22, 11, 8), ("meadow", 38, 30, 7, 5), ("meadow", 8, 14, 5, 6), ("meadow", 24, 42, 8, 4),
    ("forest", 8, 6, 7, 4.5), ("forest", 6, 34, 4.5, 7), ("forest", 32, 36, 6, 3.6), ("forest", 43, 21, 3.6, 5),
    ("forest", 27, 11, 3.6, 2.6), ("forest", 16, 19, 2.4, 1.8),
    ("hills", 38, 6, 7.5, 4.2), ("hills", 17, 36, 5, 3.6), ("hills", 22, 4, 4, 2.4),
    ("paddies", 33, 25, 3.6, 2.6), ("paddies", 7, 22, 3.6, 2.6), ("paddies", 41, 41, 4.6, 3.6),
    ("paddies", 12, 44, 4, 2.2),
)  # fmt: skip
PLANTS = {
    "meadow": ("tuft", "tuft", "flowers"),
    "forest": ("tree", "tree", "pine"),
    "hills": ("peak",),
    "paddies": ("rice",),
}
DENSITY = {"meadow": 0.13, "forest": 0.8, "hills": 0.2, "paddies": 0.6}


@dataclass(frozen=True)
class Island:
    coast: str
    regions: list[tuple[str, list[str]]]  # each with its outline, then smaller ones within it
    plants: list[tuple[str, float, float]]


def island() -> Island:
    rng = random.Random(48)
    regions = []
    plants = [("palm", *spot) for spot in _along_edge(rng, -0.25) if rng.random() < 0.45]
    for kind, x, y, width, height in REGIONS:
        swell = [rng.uniform(0.82, 1.12) for _ in range(11)]
        rings = [_ring((x, y), width * size, height * size, swell) for size in (1, 0.7, 0.4)]
        regions.append((kind, [_smooth(ring) for ring in rings]))
        for column in range(SIZE):
            for row in range(SIZE):
                inside = math.hypot((column + 0.5 - x) / width, (row + 0.5 - y) / height) < 0.86
                if inside and rng.random() < DENSITY[kind]:
                    plants.append(
                        (rng.choice(PLANTS[kind]), column + rng.uniform(0.3, 0.7), row + rng.uniform(0.4, 0.7))
                    )
    plants += [
        (rng.choice(("tuft", "tuft", "tree")), rng.uniform(1, SIZE - 1), rng.uniform(1, SIZE - 1)) for _ in range(110)
    ]
    return Island(_smooth(_along_edge(rng, 0.75)), regions, sorted(plants, key=lambda plant: plant[2]))


def _along_edge(rng: random.Random, beyond: float) -> list[Point]:
    """Points round the map, about `beyond` cells outside it."""
    points = []
    for side in range(4):
        for along in range(0, SIZE, 2):
            out = beyond + rng.uniform(0, 0.8) * (1 if beyond > 0 else -0.5)
            x, y = (along if along else -beyond), -out
            points.append([(x, y), (SIZE - y, x), (SIZE - x, SIZE - y), (y, SIZE - x)][side])
    return points


def _ring(centre: Point, width: float, height: float, swell: list[float]) -> list[Point]:
    angles = [math.tau * index / len(swell) for index in range(len(swell))]
    return [
        (centre[0] + width * size * math.cos(angle), centre[1] + height * size * math.sin(angle))
        for angle, size in zip(angles, swell, strict=True)
    ]


def _smooth(points: list[Point]) -> str:
    """A closed curve through the middle of each side of a polygon."""
    following = points[1:] + points[:1]
    middles = [((x1 + x2) / 2, (y1 + y2) / 2) for (x1, y1), (x2, y2) in zip(points, following, strict=True)]
    curves = (f"Q{x:.2f} {y:.2f} {mx:.2f} {my:.2f}" for (x, y), (mx, my) in zip(points, middles, strict=True))
    return f"M{middles[-1][0]:.2f} {middles[-1][1]:.2f}{''.join(curves)}Z"
