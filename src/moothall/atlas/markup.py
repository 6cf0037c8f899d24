"""Writing SVG: escaped elements and compact paths."""

from collections.abc import Iterable
from html import escape
from itertools import pairwise

from moothall.atlas.geometry import Line

TYPEFACE = "'EB Garamond', Garamond, Georgia, serif"
INK = "#2c2118"
PAPER = "#f7f0dc"


def number(value: float) -> str:
    return f"{round(value, 2):g}"


def tag(name: str, /, *children: str, **attributes: str | float | None) -> str:
    """An element whose children are already markup. `stroke_width` is written `stroke-width`."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(value) if isinstance(value, str) else number(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"


def text(words: str, **attributes: str | float | None) -> str:
    return tag("text", escape(words), **attributes)


def title(words: str) -> str:
    return tag("title", escape(words))


def path(lines: Iterable[Line], *, closed: bool = False) -> str:
    """Path data in relative steps, which compress to half the size of absolute ones."""
    parts = []
    for line in lines:
        steps = " ".join(f"{number(x - x0)} {number(y - y0)}" for (x0, y0), (x, y) in pairwise(line))
        parts.append(f"M{number(line[0][0])} {number(line[0][1])}l{steps}{'z' if closed else ''}")
    return "".join(parts).replace(" -", "-")
