"""A helm between dice and shields. All were drawn for Moothall."""

from moothall.atlas.colours import DARK, LIGHT
from moothall.atlas.cover import Cover
from moothall.atlas.heraldry import CHARGES, GOLD, figure, shield, solid

_HELM = (
    figure("M47 28Q40 6 62 4 82 4 86 26 74 16 66 20 58 22 55 28z", "#9c2b20")
    + figure("M25 40Q27 25 50 23 73 25 75 40L78 84Q64 95 50 96 36 95 22 84z", "#c9cfd4")
    + solid("M46 26H54V44H73L74 60H54V93H46V60H26L27 44H46z", GOLD)
    + solid("M29 49H47V55H29zM53 49H71V55H53z", DARK)
    + solid("".join(f"M{x} {y}h3v4h-3z" for x in (31, 38, 59, 66) for y in (67, 76)), DARK)
)


def _die(outline: str, edges: str) -> str:
    return figure(outline, LIGHT) + f'<path d="{edges}" fill="none" stroke="{DARK}" stroke-width="3"/>'


def _arms(charge: str, colour: str) -> str:
    return f'<g fill="{colour}" color="{GOLD}">{shield(CHARGES[charge])}</g>'


_D8 = _die("M50 10 87 32V74L50 95 13 74V32z", "M50 10 87 74H13z")
_D20 = _die(
    "M50 8 88 30V73L50 95 12 73V30z",
    "M50 28 74 68H26zM50 8V28L88 30 74 68 88 73M50 28 12 30 26 68 12 73M26 68 50 95 74 68",
)
LID = Cover("#24558c", [_D8, _arms("chevron", "#9c2b20"), _HELM, _arms("cross", "#2f6135"), _D20])
