"""Silhouettes from game-icons.net, credited in CREDITS.md."""

import tomllib
from functools import cache
from importlib.resources import files


@cache
def _outlines() -> dict[str, str]:
    return tomllib.loads((files(__package__) / "glyphs.toml").read_text(encoding="utf-8"))


def glyph(name: str, size: float = 92, y: float = 50) -> str:
    """Centred across the square, in whatever paint it inherits. The originals are 512 units wide."""
    place = f"translate({50 - size / 2:g} {y - size / 2:g})scale({size / 512:.4f})"
    return f'<path transform="{place}" d="{_outlines()[name]}"/>'
