"""The colours that players may choose to bear."""

import re
from collections.abc import Collection
from itertools import product
from math import dist

from moothall.engine import Refusal, RuleSet
from moothall.engine.scene import Face

OWN_COLOUR = "own-colour"
NEUTRAL = "#C8C8C8"
LEAST_DISTANCE = 60
DARK, LIGHT = "#241B14", "#FBF5E4"

PALETTE = {
    "#C0262B": "Red",
    "#2458B8": "Blue",
    "#2C8040": "Green",
    "#F0C22E": "Yellow",
    "#76308F": "Purple",
    "#EC7A1C": "Orange",
    "#2B2E35": "Black",
    "#18A5A5": "Teal",
    "#EE6FA8": "Pink",
    "#7A4A21": "Brown",
    "#62AEF5": "Sky",
    "#8FC82E": "Lime",
}


def _channels(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])


def too_like(colour: str, taken: Collection[str]) -> str | None:
    """A colour in use, the neutral one included, from which this could not be told."""
    mine = _channels(colour)
    return next((other for other in (NEUTRAL, *taken) if dist(mine, _channels(other)) < LEAST_DISTANCE), None)


def free_colours(taken: Collection[str]) -> list[str]:
    """The palette's, or plainer ones if the players' own colours have shut all those out."""
    if free := [colour for colour in PALETTE if not too_like(colour, taken)]:
        return free
    corners = ("#" + "".join(parts) for parts in product(("00", "80", "FF"), repeat=3))
    return [colour for colour in corners if not too_like(colour, taken)]


def ink_on(colour: str) -> str:
    red, green, blue = _channels(colour)
    return DARK if 0.299 * red + 0.587 * green + 0.114 * blue > 135 else LIGHT


def checked_colour(given: str, taken: Collection[str], rule: str) -> str | None:
    """As #RRGGBB, or None if none was given."""
    if not (colour := given.strip().upper()):
        return None
    if not re.fullmatch("#[0-9A-F]{6}", colour):
        raise Refusal("Write the colour as #RRGGBB, such as #3A7D44.", rule)
    if other := too_like(colour, taken):
        raise Refusal(
            "{colour:raw} is too like {other:raw}, which is on the map. Colours must lie {far} apart.",
            rule,
            colour=colour,
            other=other,
            far=LEAST_DISTANCE,
        )
    return colour


def colour_face(rules: RuleSet, code: str) -> Face:
    if code in PALETTE:
        return Face(f"colour:{code}", PALETTE[code], art=f"swatch-{code[1:]}")
    return Face(f"colour:{code}", "Another…" if code == OWN_COLOUR else code)
