"""Armies, Improvements and marks, each on a square of 100 units. All were drawn for Moothall.

What is left unpainted takes the owner's colour from `fill`, and `currentColor` is the owner's ink.
"""

from functools import cache

from moothall.atlas.colours import DARK, LIGHT
from moothall.atlas.geometry import Feature
from moothall.atlas.heraldry import CROWN, GOLD, arms, disc, figure, shield, solid
from moothall.atlas.ornament import FEATURES
from moothall.games.nations import tables
from moothall.games.nations.orders.legality import DISMANTLE

STONE, TILE, SLATE, GREEN, RED = "#e6dfcb", "#b5482c", "#3f6294", "#2f7040", "#c0262b"

_BUILDINGS = {
    tables.CAMP: figure("M8 88 47 30V6H76L68 14 76 22H53V30L92 88z", "#d98a3a")
    + solid("M36 86 50 52 64 86z", DARK),
    tables.SETTLEMENT: figure("M24 88V58H12L50 24 88 58H76V88z", STONE)
    + solid("M17 56 50 27 83 56z", TILE)
    + solid("M43 87V66H57V87z", DARK),
    tables.CITY: figure("M6 88V56L22 40 36 54V32L52 8 68 32V54L80 42 94 56V88z", STONE)
    + solid("M9 56 22 43 35 56zM38 33 52 12 66 33zM69 56 80 45 91 56z", TILE)
    + solid("M44 87V68a8 8 0 0 1 16 0V87zM48 40H56V50H48zM17 64H26V73H17zM76 64H85V73H76z", DARK),
    tables.METROPOLIS: figure(
        "M5 90V32L16 10 27 32V52H31V42Q31 22 50 14 69 22 69 42V52H73V32L84 10 95 32V90z", STONE
    )
    + solid("M7 33 16 14 25 33zM33 44Q32 24 50 17 68 24 67 44zM75 33 84 14 93 33z", GOLD)
    + solid(
        "M41 89V70a9 9 0 0 1 18 0V89zM12 42H20V56H12zM80 42H88V56H80zM6 62H36V66H6zM64 62H94V66H64z", DARK
    ),
    tables.TEMPLE: figure("M8 88V78H16V42H8V36L50 12 92 36V42H84V78H92V88z", LIGHT)
    + solid("M27 44H37V77H27zM45 44H55V77H45zM63 44H73V77H63z", DARK)
    + solid("M20 36 50 18 80 36z", GOLD),
    tables.FORT: figure("M16 90 22 44 14 38V14H30V25H42V14H58V25H70V14H86V38L78 44 84 90z", "#8c9198")
    + solid("M39 89V68a11 11 0 0 1 22 0V89zM46 34H54V48H46z", DARK),
    tables.ACADEMY: figure("M6 26Q30 14 50 26 70 14 94 26V82Q70 72 50 84 30 72 6 82z", SLATE)
    + solid("M13 28Q31 20 47 30V75Q31 66 13 72zM87 28Q69 20 53 30V75Q69 66 87 72z", LIGHT),
}
_PEOPLE = (
    "M50 20a13 13 0 1 0 .1 0zM29 78Q29 49 50 49T71 78zM24 33a9 9 0 1 0 .1 0zM76 33a9 9 0 1 0 .1 0z"
    "M13 68Q14 52 29 54 24 60 24 68zM87 68Q86 52 71 54 76 60 76 68z"
)
_SKULL = (
    "M50 18Q76 18 76 45 76 58 65 62V78H35V62Q24 58 24 45 24 18 50 18z"
    "M39 38a7.5 7.5 0 1 0 .1 0zM61 38a7.5 7.5 0 1 0 .1 0zM50 54 45 63H55zM43 69H46V78H43zM54 69H57V78H54z"
)
# Each terrain's colour, what grows on it, and how far apart.
COUNTRY: dict[str, tuple[str, tuple[Feature, ...], int]] = {
    tables.PLAINS: ("#dcdfb0", ("field", "field", "hill"), 34),
    tables.FOREST: ("#adc596", ("tree", "tree", "pine"), 16),
    tables.DESERT: ("#f3dc9f", ("dune",), 29),
    tables.MOUNTAINS: ("#cbc2b2", ("mountain",), 25),
}


def _badge(colour: str, sign: str) -> str:
    return f'<g transform="translate(56 -2)scale(.46)">{disc(colour)}{solid(sign, LIGHT)}</g>'


@cache
def art() -> dict[str, str]:
    plus = _badge(GREEN, "M42 22H58V42H78V58H58V78H42V58H22V42H42z")
    minus = _badge(RED, "M22 42H78V58H22z")
    return {
        **arms(),
        **_BUILDINGS,
        **{f"new-{kind}": drawing + plus for kind, drawing in _BUILDINGS.items()},
        **{f"new-{what}": _BUILDINGS[kind] + minus for what, kind in DISMANTLE.items()},
        **{
            terrain: f'{disc(colour)}<g transform="translate(50 68)scale(2)">{FEATURES[features[0]]}</g>'
            for terrain, (colour, features, _) in COUNTRY.items()
        },
        tables.CROSSING: disc("#5b9cba") + figure("M18 38H82V62H18z", "#ecdcb4"),
        tables.PASS: figure("M4 84 26 24 46 70H54L74 24 96 84z", "#a39682")
        + solid("M46 50H54V94H46z", "#8a3b1c"),
        "army": shield(),
        "column": disc(),
        "recruits": shield() + plus,
        "capital": figure(CROWN, GOLD),
        tables.POPULOUS: disc("#8a5a2b") + solid(_PEOPLE, LIGHT),
        "plague": disc("#3b4a22") + solid(_SKULL, "#dff09a"),
    }
