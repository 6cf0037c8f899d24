"""The layers put together as one picture."""

from collections.abc import Mapping
from pathlib import Path

from moothall.atlas.geometry import Chart
from moothall.atlas.landscape import terrain
from moothall.atlas.markup import tag, title
from moothall.atlas.overlay import position
from moothall.engine.scene import Scene

FONTS = Path(__file__).with_name("fonts")


def symbols(art: Mapping[str, str]) -> str:
    """A `<symbol id="art-ID">` for each drawing. Drawings fill a square of 100 units."""
    return tag(
        "defs",
        *(tag("symbol", drawing, id=f"art-{name}", viewBox="0 0 100 100") for name, drawing in art.items()),
    )


def draw(chart: Chart, scene: Scene, art: Mapping[str, str]) -> str:
    """One standalone SVG."""
    return tag(
        "svg",
        title(", ".join(filter(None, [chart.title, scene.heading, scene.phase]))),
        symbols(art),
        terrain(chart),
        position(chart, scene),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {chart.width} {chart.height}",
        role="img",
    )


def png(svg: str, width: int = 1200) -> bytes:
    """Only the bundled fonts are used, so every machine draws the same picture."""
    import resvg_py  # Most processes never draw a picture.

    fonts = sorted(str(font) for font in FONTS.glob("*.ttf"))
    return resvg_py.svg_to_bytes(svg, width=width, font_files=fonts, skip_system_fonts=True)
