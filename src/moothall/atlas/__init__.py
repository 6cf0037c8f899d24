"""Map geometry, and scenes drawn on it as SVG or PNG."""

from moothall.atlas.geometry import Box, Chart, Label, Line, Point, Region, Ring, Scenery
from moothall.atlas.landscape import terrain
from moothall.atlas.overlay import position
from moothall.atlas.picture import FONTS, draw, png, symbols

__all__ = [
    "FONTS",
    "Box",
    "Chart",
    "Label",
    "Line",
    "Point",
    "Region",
    "Ring",
    "Scenery",
    "draw",
    "png",
    "position",
    "symbols",
    "terrain",
]
