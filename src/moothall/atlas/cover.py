"""A game's cover, like the lid of its box: its own pieces on a hill, before a rising sun."""

from collections.abc import Sequence
from math import cos, pi, sin
from random import Random
from typing import NamedTuple

from moothall.atlas.heraldry import GOLD
from moothall.atlas.markup import INK, PAPER, path, tag
from moothall.engine.scene import Faction

WIDTH, HEIGHT = 1600, 240
MIDDLE, HORIZON = WIDTH / 2, 132
RAYS = 20
PINE = "M0-30 7-17H4L11-4H2V6H-2V-4H-11L-4-17H-7z"


class Cover(NamedTuple):
    """`figures` are drawings on a square of 100 units, from left to right. The middle one is the emblem."""

    sky: str
    figures: Sequence[str]


def painted(drawing: str, owner: Faction) -> str:
    return tag("g", drawing, fill=owner.colour, color=owner.ink)


def draw_cover(cover: Cover) -> str:
    """One standalone SVG, which may be cropped to any width round its middle."""
    return tag(
        "svg",
        tag("rect", width=WIDTH, height=HEIGHT, fill=cover.sky),
        _sun(),
        _range(cover.sky, height=84, shade=0.22),
        _range(cover.sky, height=50, shade=0.42),
        _hill(cover.sky),
        *_row(cover.figures),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {WIDTH} {HEIGHT}",
        width=WIDTH,
        height=HEIGHT,
    )


def _sun() -> str:
    def tip(step: float) -> tuple[float, float]:
        angle = 2 * pi * step / RAYS
        return round(MIDDLE + WIDTH * cos(angle)), round(HORIZON + WIDTH * sin(angle))

    rays = [((MIDDLE, HORIZON), tip(ray - 0.25), tip(ray + 0.25)) for ray in range(RAYS)]
    return (
        tag("path", d=path(rays, closed=True), fill=GOLD, opacity=0.13)
        + tag("circle", cx=MIDDLE, cy=HORIZON, r=112, fill="none", stroke=GOLD, stroke_width=2)
        + tag("circle", cx=MIDDLE, cy=HORIZON, r=104, fill=GOLD)
        + tag("circle", cx=MIDDLE, cy=HORIZON, r=96, fill=PAPER, opacity=0.45)
    )


def _shaded(outline: str, sky: str, shade: float) -> str:
    return tag("g", outline, fill=sky) + tag("g", outline, fill=INK, opacity=shade)


def _range(sky: str, height: int, shade: float) -> str:
    """Peaks that sink towards the middle, to leave the sun clear."""
    chance, crest = Random(f"{sky} {height}"), [(0.0, float(HEIGHT))]
    for place, x in enumerate(range(-40, WIDTH + 80, 40)):
        rise = height * min(1, abs(x - MIDDLE) / 260) * (chance.uniform(0.8, 1.4) if place % 2 else 0.55)
        crest.append((x + chance.randint(-12, 12), round(206 - rise)))
    return _shaded(tag("path", d=path([(*crest, (WIDTH, HEIGHT))], closed=True)), sky, shade)


def _ground(x: float) -> float:
    return round(200 + 26 * ((x - MIDDLE) / MIDDLE) ** 2, 1)


def _hill(sky: str) -> str:
    chance = Random(sky)
    slope = tag("path", d=f"M0 {_ground(0)}Q{MIDDLE} 174 {WIDTH} {_ground(0)}V{HEIGHT}H0z")
    pines = (
        tag("path", d=PINE, transform=f"translate({x} {_ground(x)})scale({chance.uniform(0.7, 1.4):.1f})")
        for x in range(10, WIDTH, 22)
        if abs(x - MIDDLE) > 300 and chance.random() < 0.7
    )
    return _shaded(slope + "".join(pines), sky, 0.68)


def _row(figures: Sequence[str]) -> list[str]:
    placed = []
    for place, figure in enumerate(figures):
        step = place - len(figures) // 2
        size = 92 - 8 * abs(step) if step else 168
        x = MIDDLE + (step and (72 + 86 * abs(step)) * step / abs(step))
        corner = f"{x - size / 2:g} {_ground(x) + 14 - size:g}"
        placed.append(tag("g", figure, transform=f"translate({corner})scale({size / 100:g})"))
    return placed
