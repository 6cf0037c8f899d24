"""The board and everything that stands on it, as the atlas draws them."""

from functools import cache
from importlib.resources import files

import msgspec

from moothall.atlas import Chart
from moothall.games.thrones.map.artwork import art
from moothall.games.thrones.map.heraldry import FACTIONS

__all__ = ["FACTIONS", "art", "chart"]


@cache
def chart(map_id: str) -> Chart:
    return msgspec.json.decode((files(__name__) / "charts" / f"{map_id}.json").read_bytes(), type=Chart)
