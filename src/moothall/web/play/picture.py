"""A view made ready to draw: its map and its panels, with nothing to press."""

import zlib
from collections.abc import Sequence
from functools import cached_property

import msgspec
from django.utils.safestring import SafeString, mark_safe

from moothall import atlas
from moothall.atlas.hooks import art_of, chart_of
from moothall.engine import View
from moothall.engine.scene import Contest, Note, Panel, Scene


def _holdings(scene: Scene) -> str:
    """A checksum of each area's owner and pieces, as JSON, by which the page tells what has changed."""
    held = {area: [ground.owner] for area, ground in scene.ground.items() if ground.owner}
    for piece in scene.pieces:
        if piece.spot != "order":
            held.setdefault(piece.area, []).append(f"{piece.art} {piece.owner} {piece.value}")
    sums = {area: zlib.crc32(" ".join(sorted(things)).encode()) for area, things in held.items()}
    return msgspec.json.encode(sums).decode()


class Picture:
    """The map opens on the lands of the `home` seats, which are the view's own by default."""

    def __init__(self, view: View, home: Sequence[str] | None = None) -> None:
        self.view = view
        self.words = view.rules.words
        self.scene = view.scene()
        self.holdings = _holdings(self.scene)
        self.chart = chart_of(view)
        self.factions = {faction.id: faction for faction in (*view.rules.seats, *self.scene.factions)}
        self._home = view.own if home is None else view.game.with_actors(home)

    @cached_property
    def panels(self) -> dict[str, list[Panel]]:
        """By place. A proclamation, or a contest still in the balance, is `pressing`."""
        placed: dict[str, list[Panel]] = {"pressing": [], "now": [], "status": [], "reference": []}
        for panel in self.scene.panels:
            undecided = isinstance(panel, Contest) and not any(side.won for side in panel.sides)
            urgent = undecided or (isinstance(panel, Note) and panel.headline)
            placed["pressing" if urgent and panel.place == "now" else panel.place].append(panel)
        return placed

    @property
    def home(self) -> str:
        return " ".join(area for area, ground in self.scene.ground.items() if ground.owner in self._home)

    @property
    def hearts(self) -> str:
        """Where each area's pieces stand, as JSON."""
        spots = {region.id: region.spots["pieces"] for region in (self.chart.regions if self.chart else ())}
        return msgspec.json.encode({area: (spot.x, spot.y) for area, spot in spots.items()}).decode()

    # The atlas escapes all the text that it draws.

    def symbols(self) -> SafeString:
        return mark_safe(atlas.symbols(art_of(self.view.rules)))

    def terrain(self) -> SafeString:
        return mark_safe(atlas.terrain(self.chart) if self.chart else "")

    def position(self) -> SafeString:
        return mark_safe(atlas.position(self.chart, self.scene) if self.chart else "")
