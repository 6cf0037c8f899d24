"""The files that a host brings to a new table. A file field forgets, so the form carries their text."""

from collections.abc import Mapping
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.utils.safestring import mark_safe

from moothall import atlas
from moothall.atlas.hooks import art_of, chart_of
from moothall.engine import Game, Match, RuleSet
from moothall.engine.setups import LONGEST_FILE
from moothall.post.text import decoded


def brought(game: Game, given: Mapping[str, Any], files: Mapping[str, Any]) -> dict[str, str]:
    """Each file's text, by the id of its upload."""
    texts = {}
    for upload in game.uploads:
        if isinstance(file := files.get(f"file-{upload.id}"), UploadedFile):
            texts[upload.id] = decoded(file.read(4 * LONGEST_FILE + 8))[: LONGEST_FILE + 1]
        elif given.get(f"keep-{upload.id}"):
            texts[upload.id] = given.get(f"text-{upload.id}", "")
    return texts


def drawn(rules: RuleSet) -> str:
    """The starting board as SVG, if the game has one."""
    view = Match.start(rules).view()
    chart = chart_of(view)
    return mark_safe(atlas.draw(chart, view.scene(), art_of(rules))) if chart else ""
