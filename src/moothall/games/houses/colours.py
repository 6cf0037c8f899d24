"""The colours that Houses may bear."""

from collections.abc import Collection
from itertools import product
from math import dist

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
    """The palette's, or plainer ones if the Houses' own colours have shut all those out."""
    if free := [colour for colour in PALETTE if not too_like(colour, taken)]:
        return free
    corners = ("#" + "".join(parts) for parts in product(("00", "80", "FF"), repeat=3))
    return [colour for colour in corners if not too_like(colour, taken)]


def ink_on(colour: str) -> str:
    red, green, blue = _channels(colour)
    return DARK if 0.299 * red + 0.587 * green + 0.114 * blue > 135 else LIGHT
