"""The banners under which players sit. Each keeps its charge, in whatever colour its player chooses."""

from moothall.atlas.colours import DARK, LIGHT, PALETTE, ink_on
from moothall.engine.scene import Faction

SHIELD = "M11 8H89V50Q89 81 50 96 11 81 11 50z"
GOLD = "#e9b730"
CROWN = "M20 74 12 30 33 48 50 20 67 48 88 30 80 74z"
SHORT_NAME = 12
UNDYED = "#8d8372"

CHARGES = {
    "chevron": "M50 26 82 58 73 73 50 49 27 73 18 58z",
    "cross": "M42 16H58V36H80V52H58V82H42V52H20V36H42z",
    "crescent": "M36 22A28 28 0 1 0 64 22 21 21 0 1 1 36 22z",
    "star": "M50 16 58 38 81 38 62 52 69 75 50 61 31 75 38 52 19 38 42 38z",
    "tower": "M30 20H39V28H45V20H55V28H61V20H70V37L64 42 67 74H56V62A6 6 0 0 0 44 62V74H33L36 42 30 37z",
    "lozenge": "M50 15 75 48 50 82 25 48z",
    "saltire": "M31 18 50 37 69 18 79 28 60 47 77 64 67 74 50 57 33 74 23 64 40 47 21 28z",
    "ring": "M50 20a27 27 0 1 0 .1 0zm0 13a14 14 0 1 1-.1 0z",
    "key": "M50 14a14 14 0 0 0-5 27V82H55V77H68V69H55V65H65V57H55V41A14 14 0 0 0 50 14zm0 8a6 6 0 1 1-.1 0z",
    "heart": "M50 78Q22 56 22 37A14 14 0 0 1 50 34 14 14 0 0 1 78 37Q78 56 50 78z",
}
BANNERS = {seat: Faction(seat, seat.title(), UNDYED, LIGHT, f"arms-{seat}") for seat in CHARGES}


def shield(charge: str = "") -> str:
    """It takes the owner's colour from `fill`, and its ink from `color`."""
    rim = f'<path d="{SHIELD}" fill="none" stroke="{LIGHT}" stroke-width="9" stroke-linejoin="round"/>'
    field = f'<path d="{SHIELD}" stroke="{DARK}" stroke-width="4" stroke-linejoin="round"/>'
    return rim + field + (f'<path d="{charge}" fill="currentColor" stroke="none"/>' if charge else "")


def solid(outline: str, paint: str, place: str = "") -> str:
    moved = f' transform="{place}"' if place else ""
    return f'<path d="{outline}" fill="{paint}" fill-rule="evenodd"{moved}/>'


def figure(outline: str, paint: str = "") -> str:
    fill = f' fill="{paint}"' if paint else ""
    return (
        f'<g stroke-linejoin="round"><path d="{outline}" fill="none" stroke="{LIGHT}" stroke-width="11"/>'
        f'<path d="{outline}"{fill} stroke="{DARK}" stroke-width="4"/></g>'
    )


def disc(paint: str = "") -> str:
    return figure("M50 7a43 43 0 1 0 .1 0z", paint)


def arms() -> dict[str, str]:
    """The art for a plain shield, each banner and each colour of the palette."""
    return {
        "shield": shield(),
        **{f"arms-{seat}": shield(charge) for seat, charge in CHARGES.items()},
        **{f"swatch-{colour[1:]}": disc(colour) for colour in PALETTE},
    }


def factions(seat: str, name: str, short: str, colour: str) -> tuple[Faction, Faction]:
    """One owner twice: by its seat, with a name short enough for a table, and by its own name."""
    short = short if len(short) <= SHORT_NAME else short[: SHORT_NAME - 1].rstrip() + "…"
    bearing = colour, ink_on(colour), BANNERS[seat].art
    return Faction(seat, short, *bearing), Faction(name, name, *bearing)
