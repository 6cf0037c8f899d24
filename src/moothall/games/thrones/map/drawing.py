"""Brushes for art in the game's manner, and the door through which a module brings its own.

A drawing is SVG on a square of 100 units. What is left unpainted takes the owner's colour from `fill`, and
`currentColor` is the owner's ink.
"""

from collections.abc import Mapping

from moothall.engine import Registry, Rule
from moothall.games.thrones.map.heraldry import DARK, LIGHT

GOLD = "#f0bd3a"
STONE = "#e6e1d3"
STEEL = "#d5dde2"

STAR = "M50 6 62 36 94 38 69 59 77 91 50 73 23 91 31 59 6 38 38 36z"
CROWN = "M18 80 8 28 31 48 50 16 69 48 92 28 82 80z"

DRAWINGS: Registry[str] = Registry("drawings", "Art for new pieces, by the id that a scene names it with.")


def add_art(rule: Rule, drawings: Mapping[str, str]) -> None:
    """A unit or an order is drawn with the art that has its id."""
    rule.register(DRAWINGS, {name: rounded(drawing) for name, drawing in drawings.items()})


def rounded(drawing: str) -> str:
    return f'<g stroke-linejoin="round" stroke-linecap="round">{drawing}</g>'


def shape(outline: str, fill: str = "") -> str:
    paint = f' fill="{fill}"' if fill else ""
    return f'<path d="{outline}"{paint} stroke="{DARK}" stroke-width="4"/>'


def lines(outline: str, colour: str = "currentColor", width: float = 3) -> str:
    return f'<path d="{outline}" fill="none" stroke="{colour}" stroke-width="{width}"/>'


def solid(outline: str, colour: str = "currentColor") -> str:
    return f'<path d="{outline}" fill="{colour}"/>'


def circle(radius: float, x: float = 50, y: float = 50) -> str:
    return (
        f"M{x - radius} {y}a{radius} {radius} 0 1 0 {2 * radius} 0 {radius} {radius} 0 1 0 {-2 * radius} 0z"
    )


def placed(drawing: str, x: float, y: float, scale: float) -> str:
    return f'<g transform="translate({x - 50 * scale:g} {y - 50 * scale:g})scale({scale})">{drawing}</g>'


def figure(*parts: str, detail: str = "") -> str:
    """A pale rim keeps dark pieces distinct from the map and from each other."""
    body = lines("".join(parts), LIGHT, 11) + "".join(map(shape, parts))
    return body + lines(detail) if detail else body


EMBLEMS = {
    "march": solid("M4 34H52V10L98 50 52 90V66H4L16 50z"),
    "defense": solid("M12 14Q34 14 50 3 66 14 88 14V48Q88 82 50 98 12 82 12 48z"),
    "support": solid("M14 2H25V98H14zM29 8H94L75 35 94 62H29z"),
    "raid": solid(
        "M48 0Q76 20 70 44 79 40 80 30 98 62 80 84 72 94 60 96 70 78 50 58 30 78 40 96 14 90 14 62"
        " 14 46 26 34 27 46 34 48 32 26 48 0z"
    ),
    "power": solid(CROWN + "M18 86H82V96H18z"),
    "muster": solid("M22 94V42L14 34V8H30V20H42V8H58V20H70V8H86V34L78 42V94H60V70Q50 56 40 70V94z"),
    "bank": solid("M50 4 96 32H4zM14 38H28V78H14zM43 38H57V78H43zM72 38H86V78H72zM4 84H96V96H4z"),
}
# Drawn as strokes, so that a token needs no font.
_SIGNS = {"+": "M25 70H45M35 60V80", "-": "M26 70H44"}
_DIGITS = {
    "0": "M63 55C50 55 50 85 63 85S76 55 63 55z",
    "1": "M55 61 64 55V85",
    "2": "M54 61C58 50 76 54 70 66L54 84H71",
    "3": "M54 57C74 49 76 68 61 69 78 69 74 91 54 83",
}


def order_token(*emblems: str, bonus: str = "", special: bool = False, sea: bool = False) -> str:
    """Each emblem is a key of `EMBLEMS`, or a drawing of your own in `currentColor`."""
    face = lines(circle(45), LIGHT, 9) + shape(circle(45))
    y, scale = (30, 0.39) if bonus else (42, 0.48) if sea else (49, 0.6)
    if len(emblems) > 1:
        y, scale = y + 3, min(scale - 0.06, 0.38)
    for at, emblem in enumerate(emblems):
        face += placed(EMBLEMS.get(emblem, emblem), 50 + (at - (len(emblems) - 1) / 2) * scale * 95, y, scale)
    if bonus:
        face += lines(_SIGNS[bonus[0]] + _DIGITS[bonus[1]], width=7)
    if sea:
        face += lines("M26 78q6 0 12-6 6 6 12 6t12-6q6 6 12 6", width=5)
    if special:
        face += placed(lines(STAR, DARK, 16) + solid(STAR, "#ffe27a"), 82, 20, 0.34)
    return face
