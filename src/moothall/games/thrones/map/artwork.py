"""The base game's units, tokens and icons."""

from collections.abc import Mapping
from functools import cache
from types import MappingProxyType

from moothall.games.thrones.map.drawing import (
    CROWN,
    EMBLEMS,
    GOLD,
    STAR,
    STEEL,
    STONE,
    circle,
    figure,
    lines,
    order_token,
    placed,
    rounded,
    shape,
    solid,
)
from moothall.games.thrones.map.glyphs import glyph
from moothall.games.thrones.map.heraldry import DARK, LIGHT, shields

BLADE = "M92 8 88 27 46 67 33 54 73 12z"
HILT = "M24 47 53 76 46 83 35 72 23 84Q22 95 11 92 5 80 16 77L28 65 17 54z"


def _outlined(name: str, fill: str = "", rim: str = DARK) -> str:
    paint = f' fill="{fill}"' if fill else ""
    return f'<g{paint} stroke="{rim}" stroke-width="40" paint-order="stroke">{glyph(name, 88)}</g>'


def _units() -> dict[str, str]:
    return {
        "footman": figure(
            "M70 92V27L67 22 73 6 79 22 76 27V92z",
            "M30 94V86H35L36 52Q36 42 46 40H54Q66 42 67 54L76 56V65L65 65 67 86H76V94z",
            "M37 37V25Q38 13 50 8 62 13 63 25V37Q50 45 37 37z",
            "M21 47Q36 43 51 47V64Q51 80 36 88 21 80 21 64z",
            detail="M43 26H57M50 26V35M36 53V78M28 61H44",
        ),
        "knight": figure(
            "M30 85Q28 68 47 52 39 52 33 58 27 63 20 59L13 51Q22 37 28 25 33 18 41 16L43 6 53 15"
            "Q83 21 81 60 80 75 76 85z",
            "M24 94V88Q24 83 30 83H76Q82 83 82 88V94z",
            detail="M37 31h3M57 25Q74 35 71 62M23 43 32 52",
        ),
        "siege-engine": figure(
            "M62 42 85 24 90 31 64 52z",
            "M22 82 30 32H25V8H36V16H43V8H53V16H60V8H71V32H66L76 82z",
            circle(11, 30, 83),
            circle(11, 68, 83),
            detail="M36 33H60M36 42 62 66M60 42 34 66M30 83h.1M68 83h.1",
        ),
        "ship": figure(
            "M48 68V6L68 11 53 16V68z",
            "M26 20H74Q83 40 75 58H25Q34 40 26 20z",
            "M6 56H22L26 66H72L78 57H94Q88 80 74 90H26Q10 80 6 56z",
            detail="M44 26Q49 40 44 52M60 26Q65 40 60 52M25 77H75",
        ),
        "dragon": f'<g stroke="{LIGHT}" stroke-width="66">{glyph("wyvern", 88)}</g>' + _outlined("wyvern"),
    }


def _orders() -> dict[str, str]:
    return {
        "march-minus-one": order_token("march", bonus="-1"),
        "march": order_token("march", bonus="+0"),
        "march-plus-one": order_token("march", bonus="+1", special=True),
        "defense-plus-one": order_token("defense", bonus="+1"),
        "defense-plus-two": order_token("defense", bonus="+2", special=True),
        "support": order_token("support"),
        "support-plus-one": order_token("support", bonus="+1", special=True),
        "raid": order_token("raid"),
        "special-raid": order_token("raid", special=True),
        "consolidate-power": order_token("power"),
        "special-consolidate-power": order_token("power", special=True),
        "order-back": order_token()
        + lines(circle(33))
        + solid("M50 27 57 43 73 50 57 57 50 73 43 57 27 50 43 43z"),
        "defense-plus-three": order_token("defense", bonus="+3"),
        "raid-support-plus-one": order_token("raid", "support", bonus="+1"),
        "defense-muster": order_token("defense", "muster", bonus="+1"),
        "sea-march": order_token("march", sea=True),
        "sea-support": order_token("support", sea=True),
        "sea-iron-bank": order_token("bank", sea=True),
    }


def _markers() -> dict[str, str]:
    octagon = "M31 6H69L94 31V69L69 94H31L6 69V31z"
    return {
        "power-token": figure(octagon) + placed(EMBLEMS["power"], 50, 46, 0.46),
        "garrison": figure("M12 94V8H29V19H41V8H59V19H71V8H88V94z", detail="M22 85H78"),
        "neutral-force": figure("M50 5 91 26V74L50 95 9 74V26z"),
        "loyalty-token": lines(circle(44), LIGHT, 10) + shape(circle(44), GOLD) + lines(circle(35), DARK, 2),
    }


def _icons() -> dict[str, str]:
    gate = solid("M41 90V74Q50 60 59 74V90z", DARK)
    return {
        "castle": shape("M18 90 23 46 13 38V12H30V23H41V12H59V23H70V12H87V38L77 46 82 90z", "#8d939c")
        + lines("M23 45H77M50 53V58", DARK, 4)
        + gate,
        "stronghold": shape("M33 60V28H67V60z", STONE)
        + shape("M28 29 50 3 72 29z", "#a8402f")
        + shape("M4 90V42H28V58H72V42H96V90z", STONE)
        + shape("M2 42 16 20 30 42zM70 42 84 20 98 42z", "#a8402f")
        + lines("M50 39V47M16 55V64M84 55V64", DARK, 5)
        + gate,
        "barrel": shape("M29 16Q50 9 71 16 87 52 71 88 50 95 29 88 13 52 29 16z", "#bd8146")
        + lines("M42 16Q37 52 42 89M58 16Q63 52 58 89", "#7c4e25")
        + lines("M24 33Q50 39 76 33M24 70Q50 76 76 70", DARK, 5),
        "crown": shape(CROWN, GOLD) + shape("M17 74H83V87H17z", GOLD),
        "sword": shape(BLADE, STEEL) + shape(HILT, "#a9793f"),
        "fortification": shape("M14 92V14H30V28H42V14H58V28H70V14H86V92z", "#aeb4b6")
        + lines("M14 50H86M14 71H86M38 50V71M62 50V71M50 71V92M50 38V50", DARK),
        "skull": shape("M31 91V73Q13 66 13 44 15 9 50 9T87 44Q87 66 69 73V91z", LIGHT)
        + solid(circle(10, 35, 47) + circle(10, 65, 47) + "M50 57 56 70H44z", DARK)
        + lines("M44 79V90M56 79V90", DARK),
        "star": shape(STAR, GOLD),
        "wildling": _outlined("mammoth", "#dfe9ee"),
        "iron-throne": _outlined("stone-throne", "#b9c0c6"),
        "valyrian-steel-blade": _outlined("relic-blade", STEEL),
        "messenger-raven": _outlined("raven", DARK, LIGHT),
    }


@cache
def art() -> Mapping[str, str]:
    drawings = _units() | _orders() | _markers() | _icons() | shields()
    return MappingProxyType({name: rounded(drawing) for name, drawing in drawings.items()})
