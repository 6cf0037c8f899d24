"""Units, tokens and icons, each on a square of 100 units.

What is left unpainted takes the owner's colour from `fill`, and `currentColor` is the owner's ink.
"""

from collections.abc import Mapping
from functools import cache
from types import MappingProxyType

from moothall.games.thrones.map.glyphs import glyph
from moothall.games.thrones.map.heraldry import DARK, LIGHT, shields

GOLD = "#f0bd3a"
STONE = "#e6e1d3"
STEEL = "#d5dde2"

STAR = "M50 6 62 36 94 38 69 59 77 91 50 73 23 91 31 59 6 38 38 36z"
CROWN = "M18 80 8 28 31 48 50 16 69 48 92 28 82 80z"
BLADE = "M92 8 88 27 46 67 33 54 73 12z"
HILT = "M24 47 53 76 46 83 35 72 23 84Q22 95 11 92 5 80 16 77L28 65 17 54z"


def _shape(outline: str, fill: str = "") -> str:
    paint = f' fill="{fill}"' if fill else ""
    return f'<path d="{outline}"{paint} stroke="{DARK}" stroke-width="4"/>'


def _lines(outline: str, colour: str = "currentColor", width: float = 3) -> str:
    return f'<path d="{outline}" fill="none" stroke="{colour}" stroke-width="{width}"/>'


def _solid(outline: str, colour: str = "currentColor") -> str:
    return f'<path d="{outline}" fill="{colour}"/>'


def _circle(radius: float, x: float = 50, y: float = 50) -> str:
    return (
        f"M{x - radius} {y}a{radius} {radius} 0 1 0 {2 * radius} 0 {radius} {radius} 0 1 0 {-2 * radius} 0z"
    )


def _placed(drawing: str, x: float, y: float, scale: float) -> str:
    return f'<g transform="translate({x - 50 * scale:g} {y - 50 * scale:g})scale({scale})">{drawing}</g>'


def _figure(*parts: str, detail: str = "") -> str:
    """A pale rim keeps dark pieces distinct from the map and from each other."""
    body = _lines("".join(parts), LIGHT, 11) + "".join(map(_shape, parts))
    return body + _lines(detail) if detail else body


def _outlined(name: str, fill: str = "", rim: str = DARK) -> str:
    paint = f' fill="{fill}"' if fill else ""
    return f'<g{paint} stroke="{rim}" stroke-width="40" paint-order="stroke">{glyph(name, 88)}</g>'


def _units() -> dict[str, str]:
    return {
        "footman": _figure(
            "M70 92V27L67 22 73 6 79 22 76 27V92z",
            "M30 94V86H35L36 52Q36 42 46 40H54Q66 42 67 54L76 56V65L65 65 67 86H76V94z",
            "M37 37V25Q38 13 50 8 62 13 63 25V37Q50 45 37 37z",
            "M21 47Q36 43 51 47V64Q51 80 36 88 21 80 21 64z",
            detail="M43 26H57M50 26V35M36 53V78M28 61H44",
        ),
        "knight": _figure(
            "M30 85Q28 68 47 52 39 52 33 58 27 63 20 59L13 51Q22 37 28 25 33 18 41 16L43 6 53 15"
            "Q83 21 81 60 80 75 76 85z",
            "M24 94V88Q24 83 30 83H76Q82 83 82 88V94z",
            detail="M37 31h3M57 25Q74 35 71 62M23 43 32 52",
        ),
        "siege-engine": _figure(
            "M62 42 85 24 90 31 64 52z",
            "M22 82 30 32H25V8H36V16H43V8H53V16H60V8H71V32H66L76 82z",
            _circle(11, 30, 83),
            _circle(11, 68, 83),
            detail="M36 33H60M36 42 62 66M60 42 34 66M30 83h.1M68 83h.1",
        ),
        "ship": _figure(
            "M48 68V6L68 11 53 16V68z",
            "M26 20H74Q83 40 75 58H25Q34 40 26 20z",
            "M6 56H22L26 66H72L78 57H94Q88 80 74 90H26Q10 80 6 56z",
            detail="M44 26Q49 40 44 52M60 26Q65 40 60 52M25 77H75",
        ),
        "dragon": f'<g stroke="{LIGHT}" stroke-width="66">{glyph("wyvern", 88)}</g>' + _outlined("wyvern"),
    }


_EMBLEMS = {
    "march": _solid("M4 34H52V10L98 50 52 90V66H4L16 50z"),
    "defense": _solid("M12 14Q34 14 50 3 66 14 88 14V48Q88 82 50 98 12 82 12 48z"),
    "support": _solid("M14 2H25V98H14zM29 8H94L75 35 94 62H29z"),
    "raid": _solid(
        "M48 0Q76 20 70 44 79 40 80 30 98 62 80 84 72 94 60 96 70 78 50 58 30 78 40 96 14 90 14 62"
        " 14 46 26 34 27 46 34 48 32 26 48 0z"
    ),
    "power": _solid(CROWN + "M18 86H82V96H18z"),
    "muster": _solid("M22 94V42L14 34V8H30V20H42V8H58V20H70V8H86V34L78 42V94H60V70Q50 56 40 70V94z"),
    "bank": _solid("M50 4 96 32H4zM14 38H28V78H14zM43 38H57V78H43zM72 38H86V78H72zM4 84H96V96H4z"),
}
# Drawn as strokes, so that a token needs no font.
_SIGNS = {"+": "M25 70H45M35 60V80", "-": "M26 70H44"}
_DIGITS = {
    "0": "M63 55C50 55 50 85 63 85S76 55 63 55z",
    "1": "M55 61 64 55V85",
    "2": "M54 61C58 50 76 54 70 66L54 84H71",
    "3": "M54 57C74 49 76 68 61 69 78 69 74 91 54 83",
}


def _order(*emblems: str, bonus: str = "", special: bool = False, sea: bool = False) -> str:
    face = _lines(_circle(45), LIGHT, 9) + _shape(_circle(45))
    y, scale = (30, 0.39) if bonus else (42, 0.48) if sea else (49, 0.6)
    if len(emblems) > 1:
        y, scale = y + 3, min(scale - 0.06, 0.38)
    for at, emblem in enumerate(emblems):
        face += _placed(_EMBLEMS[emblem], 50 + (at - (len(emblems) - 1) / 2) * scale * 95, y, scale)
    if bonus:
        face += _lines(_SIGNS[bonus[0]] + _DIGITS[bonus[1]], width=7)
    if sea:
        face += _lines("M26 78q6 0 12-6 6 6 12 6t12-6q6 6 12 6", width=5)
    if special:
        face += _placed(_lines(STAR, DARK, 16) + _solid(STAR, "#ffe27a"), 82, 20, 0.34)
    return face


def _orders() -> dict[str, str]:
    return {
        "march-minus-one": _order("march", bonus="-1"),
        "march": _order("march", bonus="+0"),
        "march-plus-one": _order("march", bonus="+1", special=True),
        "defense-plus-one": _order("defense", bonus="+1"),
        "defense-plus-two": _order("defense", bonus="+2", special=True),
        "support": _order("support"),
        "support-plus-one": _order("support", bonus="+1", special=True),
        "raid": _order("raid"),
        "special-raid": _order("raid", special=True),
        "consolidate-power": _order("power"),
        "special-consolidate-power": _order("power", special=True),
        "order-back": _order()
        + _lines(_circle(33))
        + _solid("M50 27 57 43 73 50 57 57 50 73 43 57 27 50 43 43z"),
        "defense-plus-three": _order("defense", bonus="+3"),
        "raid-support-plus-one": _order("raid", "support", bonus="+1"),
        "defense-muster": _order("defense", "muster", bonus="+1"),
        "sea-march": _order("march", sea=True),
        "sea-support": _order("support", sea=True),
        "sea-iron-bank": _order("bank", sea=True),
    }


def _markers() -> dict[str, str]:
    octagon = "M31 6H69L94 31V69L69 94H31L6 69V31z"
    return {
        "power-token": _figure(octagon) + _placed(_EMBLEMS["power"], 50, 46, 0.46),
        "garrison": _figure("M12 94V8H29V19H41V8H59V19H71V8H88V94z", detail="M22 85H78"),
        "neutral-force": _figure("M50 5 91 26V74L50 95 9 74V26z"),
        "loyalty-token": _lines(_circle(44), LIGHT, 10)
        + _shape(_circle(44), GOLD)
        + _lines(_circle(35), DARK, 2),
    }


def _icons() -> dict[str, str]:
    gate = _solid("M41 90V74Q50 60 59 74V90z", DARK)
    return {
        "castle": _shape("M18 90 23 46 13 38V12H30V23H41V12H59V23H70V12H87V38L77 46 82 90z", "#8d939c")
        + _lines("M23 45H77M50 53V58", DARK, 4)
        + gate,
        "stronghold": _shape("M33 60V28H67V60z", STONE)
        + _shape("M28 29 50 3 72 29z", "#a8402f")
        + _shape("M4 90V42H28V58H72V42H96V90z", STONE)
        + _shape("M2 42 16 20 30 42zM70 42 84 20 98 42z", "#a8402f")
        + _lines("M50 39V47M16 55V64M84 55V64", DARK, 5)
        + gate,
        "barrel": _shape("M29 16Q50 9 71 16 87 52 71 88 50 95 29 88 13 52 29 16z", "#bd8146")
        + _lines("M42 16Q37 52 42 89M58 16Q63 52 58 89", "#7c4e25")
        + _lines("M24 33Q50 39 76 33M24 70Q50 76 76 70", DARK, 5),
        "crown": _shape(CROWN, GOLD) + _shape("M17 74H83V87H17z", GOLD),
        "sword": _shape(BLADE, STEEL) + _shape(HILT, "#a9793f"),
        "fortification": _shape("M14 92V14H30V28H42V14H58V28H70V14H86V92z", "#aeb4b6")
        + _lines("M14 50H86M14 71H86M38 50V71M62 50V71M50 71V92M50 38V50", DARK),
        "skull": _shape("M31 91V73Q13 66 13 44 15 9 50 9T87 44Q87 66 69 73V91z", LIGHT)
        + _solid(_circle(10, 35, 47) + _circle(10, 65, 47) + "M50 57 56 70H44z", DARK)
        + _lines("M44 79V90M56 79V90", DARK),
        "star": _shape(STAR, GOLD),
        "wildling": _outlined("mammoth", "#dfe9ee"),
        "iron-throne": _outlined("stone-throne", "#b9c0c6"),
        "valyrian-steel-blade": _outlined("relic-blade", STEEL),
        "messenger-raven": _outlined("raven", DARK, LIGHT),
    }


@cache
def art() -> Mapping[str, str]:
    drawings = _units() | _orders() | _markers() | _icons() | shields()
    return MappingProxyType(
        {
            name: f'<g stroke-linejoin="round" stroke-linecap="round">{drawing}</g>'
            for name, drawing in drawings.items()
        }
    )
