"""Turning a few placed points into a line that looks surveyed. The same points give the same line."""

from itertools import pairwise
from math import dist, sin
from random import Random

from moothall.atlas import Point


def points(written: str) -> list[Point]:
    return [bend((float(x), float(y))) for x, y in (pair.split(",") for pair in written.split())]


def bend(point: Point) -> Point:
    """Sways the whole sheet a little, so that areas sketched in rows do not lie in rows."""
    x, y = point
    return round(x + 15 * sin(y / 83 + x / 310)), round(y + 17 * sin(x / 71 + y / 260))


def curve(line: list[Point]) -> list[Point]:
    """Adds a point between each two, on a smooth curve through them all."""
    padded = [line[0], *line, line[-1]]
    result = [line[0]]
    for before, a, b, after in zip(padded, padded[1:], padded[2:], padded[3:], strict=False):
        x, y = ((9 * (a[axis] + b[axis]) - before[axis] - after[axis]) / 16 for axis in (0, 1))
        result += [(x, y), b]
    return result


def smooth(line: list[Point]) -> list[Point]:
    return curve(curve(curve(line)))


def roughen(line: list[Point], roughness: float, grain: float) -> list[Point]:
    """Each stretch is seeded by its own ends, so moving one point leaves the rest of the map alone."""
    result = [line[0]]
    for a, b in pairwise(line):
        result += _wander(a, b, Random(f"{a}{b}"), roughness, grain)
    return curve(result)


def _wander(a: Point, b: Point, chance: Random, roughness: float, grain: float) -> list[Point]:
    length = dist(a, b)
    if length < grain:
        return [b]
    # Long stretches stray less for their length, so that areas keep the room they were given.
    aside = chance.choice((-1, 1)) * chance.uniform(0.3, 1) * roughness * min(1, (36 / length) ** 0.7)
    along = chance.uniform(0.4, 0.6)
    across, down = b[0] - a[0], b[1] - a[1]
    middle = (a[0] + across * along - down * aside, a[1] + down * along + across * aside)
    return _wander(a, middle, chance, roughness, grain) + _wander(middle, b, chance, roughness, grain)
