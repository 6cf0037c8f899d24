"""The pages of Knights: the sheets, the encounter tracker, the Domains, the chronicle and the screen."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any, cast

from moothall.engine import View
from moothall.engine.forms import Json
from moothall.engine.layouts import Advice, Layout
from moothall.engine.words import joined
from moothall.games.knights import clock, restoring
from moothall.games.knights.pages import advice
from moothall.games.knights.pages.realm import Almanac, Estate
from moothall.games.knights.pages.screen import Screen
from moothall.games.knights.pages.sheets import Sheet
from moothall.games.knights.pages.tracker import Tracker
from moothall.games.knights.play import Knights
from moothall.games.knights.state import REFEREE

TABS = {
    "company": "Company",
    "encounter": "Encounter",
    "domain": "Domain",
    "chronicle": "Chronicle",
    "screen": "Referee",
}
CHRONICLE_LINES = 400


class Pages(Layout):
    folder = Path(__file__).parent
    keeper = REFEREE
    restoring = restoring.restore.name

    def show(self, view: View, query: Mapping[str, str]) -> dict[str, Any]:
        """With no page asked for, it is the one that matters now, and so changes as a combat starts."""
        game, referee = cast(Knights, view.game), REFEREE in view.seats
        sheets = {who.id: Sheet(game, who, view.seats) for who in game.cast.values()}
        own = [sheets[who.id] for who in game.knights if who.player in view.seats and not referee]
        tabs = {tab: label for tab, label in TABS.items() if referee or tab != "screen"}
        tab, sheet = query.get("page", ""), sheets.get(query.get("who", ""))
        if not sheet and tab not in tabs:
            tab, sheet = ("encounter", None) if game.state.fight else ("company", own[0] if own else None)
        context = {
            "tab": "sheet" if sheet else tab,
            "tabs": tabs,
            "sheet": sheet,
            "own": own,
            "cast": _grouped(sheets.values()),
            "unsworn": [each for each in sheets.values() if each.who.unsworn and each.mine],
            "state": game.state,
            "season": clock.season_name(game.state.now),
            "day": clock.day_name(game.state.now),
            "referee": referee,
            "waiting": _awaited(game, view),
            "tracker": Tracker(game, sheets, view.seats),
            "almanac": Almanac(game, sheets),
            "estates": [Estate(game, domain, sheets) for domain in game.state.domains.values()],
            "screen": Screen(game),
        }
        return context | ({"lines_wanted": CHRONICLE_LINES} if tab == "chronicle" else {})

    def has_character(self, view: View, seat: str) -> bool:
        return any(who.player == seat for who in cast(Knights, view.game).cast.values())

    def needless(self, view: View, act: str, answer: Json) -> Collection[str]:
        return advice.needless(cast(Knights, view.game), act, answer)

    def advise(self, view: View, seat: str, act: str, answer: Json) -> Advice:
        return advice.advise(cast(Knights, view.game), seat, act, answer)


def _awaited(game: Knights, view: View) -> str:
    others = [game.voice(owed.seat) for owed in view.owed if owed.seat not in view.seats]
    return joined(["you"] * (len(others) < len(view.owed)) + others)


def _grouped(sheets: Collection[Sheet]) -> dict[str, list[Sheet]]:
    """A steed is listed on its master's sheet."""
    groups: dict[str, list[Sheet]] = {
        "The company": [],
        "Allies and followers": [],
        "Foes": [],
        "The fallen": [],
    }
    for sheet in sheets:
        who = sheet.who
        if not (who.kind == "steed" and who.master):
            place = 3 if who.dead else 2 if who.side == "foes" else 0 if who.played else 1
            groups[list(groups)[place]].append(sheet)
    return groups


LAYOUT = Pages()
