"""What lies behind the Referee's screen. In anyone else's view these lists are empty."""

from collections.abc import Iterable
from typing import Any

from moothall.games.knights import stock
from moothall.games.knights.acts import numbered
from moothall.games.knights.company.screen import lurking
from moothall.games.knights.play import Knights
from moothall.games.knights.standing import reliefs


def _keyed(things: Iterable[tuple[str, Any]]) -> list[tuple[str, Any]]:
    """Each with its option in a form."""
    return list(numbered("", things).entries.values())


class Screen:
    def __init__(self, game: Knights) -> None:
        state = game.state
        self.notes = _keyed((each.face.title, each.face) for each in state.notes)
        self.handouts = _keyed((paper.title, paper) for paper in state.handouts)
        self.lurkers = _keyed((lurking(each.face), each.face) for each in state.lurkers)
        self.own_foes = [each.face.name for each in state.profiles]
        self.armoury = {name: stock.qualities(arm) for name, arm in state.armoury.items()}
        self.reliefs = reliefs(game)
        self.stock_foes = {
            label: [name for name, profile in stock.PROFILES.items() if profile.kind in kinds]
            for label, kinds in [
                ("People and beasts", ("person", "knight", "steed")),
                ("Warbands", ("warband",)),
                ("Ships and structures", ("structure",)),
            ]
        }
