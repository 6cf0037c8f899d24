"""Shields, tokens and icons, each on a square of 100 units. All were drawn for Moothall.

What is left unpainted takes the owner's colour from `fill`, and `currentColor` is the owner's ink.
"""

from moothall.atlas.colours import DARK, LIGHT
from moothall.atlas.heraldry import CHARGES, CROWN, GOLD, arms, disc, figure, solid
from moothall.games.houses.tables import ASPECTS, RESOURCES

# Each Aspect's colour and emblem: a sword, scales, a sealed letter and an eye.
EMBLEMS = {
    "military": (
        "#a8322a",
        "M84 16 81 32 50 61 39 50 68 19zM29 46 54 71 48 77 39 68 29 78Q28 88 18 86 12 76 22 71L32 61 23 52z",
    ),
    "economy": (
        "#2f7040",
        "M46 16H54V25H76L90 57Q75 74 60 57L71 32H54V74H68V82H32V74H46V32H29L40 57Q25 74 10 57L24 25H46z"
        "M25 37 17 56H33zM75 37 67 56H83z",
    ),
    "diplomacy": (
        "#2b5c9e",
        "M18 27H82L57 47A11 11 0 0 0 43 47zM17 33 39 52A12 12 0 1 0 61 52L83 33V75H17z"
        "M50 49a7.5 7.5 0 1 0 .1 0z",
    ),
    "espionage": (
        "#573a78",
        "M10 50Q50 4 90 50 50 96 10 50zM50 33a17 17 0 1 0 .1 0zM50 41a9 9 0 1 0 .1 0z",
    ),
    "prestige": (GOLD, CROWN),
}


def _emblem(name: str) -> str:
    colour, outline = EMBLEMS[name]
    return disc(colour) + solid(outline, DARK if colour == GOLD else LIGHT, "translate(9 9)scale(.82)")


def _resource(name: str) -> str:
    """The emblem of the Aspect that it serves, over its bonus."""
    resource = RESOURCES[name]
    colour, outline = EMBLEMS[resource.aspect] if resource.aspect else (GOLD, CHARGES["star"])
    ink = LIGHT if resource.aspect else DARK
    return (
        f'<rect x="14" y="2" width="72" height="96" rx="16" fill="{colour}" '
        f'stroke="{DARK}" stroke-width="3"/>'
        + solid(outline, ink, "translate(19 -1)scale(.62)")
        + f'<text x="49" y="91" font-size="48" font-weight="700" text-anchor="middle" fill="{ink}">'
        f"+{resource.bonus}</text>"
    )


def art() -> dict[str, str]:
    return {
        **arms(),
        **{f"emblem-{name}": _emblem(name) for name in EMBLEMS},
        **{
            aspect: disc() + solid(EMBLEMS[aspect][1], "currentColor", "translate(9 9)scale(.82)")
            for aspect in ASPECTS
        },
        **{name: _resource(name) for name in RESOURCES},
        "coronet": figure(CROWN),
        "prince": figure(CROWN, GOLD),
        "margrave": figure("M24 88 30 40 22 34V12H35V22H44V12H56V22H65V12H78V34L70 40 76 88z", "#d9d4c6")
        + solid("M42 86V68a8 8 0 0 1 16 0V86z", DARK),
        "landgrave": figure("M22 92V8H29V14H86L72 35 86 56H29V92z", GOLD),
        "unrest": figure(
            "M50 92Q18 90 20 58 22 46 32 36 32 48 38 50 36 22 56 8 54 30 68 42 82 56 79 68 75 90 50 92z",
            "#d9481c",
        )
        + solid("M50 86Q34 82 40 68 44 62 50 52 54 64 60 68 66 82 50 86z", GOLD),
    }
