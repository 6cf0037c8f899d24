"""A Domain and the calendar, as their page shows them."""

from moothall.games.knights import clock
from moothall.games.knights.company.saves import luck_of
from moothall.games.knights.pages.sheets import Sheet
from moothall.games.knights.play import Knights
from moothall.games.knights.realm import calendar, fortune
from moothall.games.knights.realm.works import WORKS
from moothall.games.knights.state import Domain, Place
from moothall.games.knights.stock import PLIGHTS


class Almanac:
    def __init__(self, game: Knights, sheets: dict[str, Sheet]) -> None:
        self._game, self._sheets = game, sheets

    @property
    def weeks(self) -> list[tuple[int, str]]:
        """Each Week of this Season, as past, now, due or nothing."""
        now = self._game.state.now
        start, present = now - now % clock.SEASON, now % clock.SEASON // clock.WEEK
        due = {(when - start) // clock.WEEK for when, _ in calendar.falling_due(self._game)}
        return [
            (week + 1, "past" if week < present else "now" if week == present else "due" * (week in due))
            for week in range(clock.SEASON // clock.WEEK)
        ]

    @property
    def due(self) -> list[tuple[str, str]]:
        return [
            (clock.span(when - self._game.state.now), what) for when, what in calendar.falling_due(self._game)
        ]

    @property
    def judging(self) -> list[Sheet]:
        turning = self._game.state.turning
        return [self._sheets[knight] for knight in turning.judging] if turning else []


class Estate:
    def __init__(self, game: Knights, domain: Domain, sheets: dict[str, Sheet]) -> None:
        self._game, self._sheets, self.domain = game, sheets, domain
        self.ruler = sheets.get(domain.ruler)
        self.council = [(office, sheets.get(domain.council.get(office, ""))) for office in fortune.OFFICES]
        self.circle = [sheets[member] for member in domain.circle]
        self.plights = [(plight, PLIGHTS[plight]) for plight in domain.plights]
        self.misrule = fortune.in_misrule(domain)
        self.troubles = fortune.troubles(game, domain)
        self.harvest = fortune.FORECASTS[luck_of(domain.forecast)] if domain.forecast else ""

    @property
    def absence(self) -> str:
        since, now = self.domain.away_since, self._game.state.now
        return "" if since is None else f"Away for {clock.span(now - since)}" if now > since else "Away"

    @property
    def places(self) -> list[tuple[Place, Sheet | None, str]]:
        """Each with its Warband, and how long it must wait to raise one."""
        waits = ((place, place.barred_until - self._game.state.now) for place in self.domain.places)
        return [(p, self._sheets.get(p.warband), clock.span(wait) if wait > 0 else "") for p, wait in waits]

    @property
    def works(self) -> list[tuple[str, str, str]]:
        now = self._game.state.now
        return [
            (
                work.name,
                WORKS[work.kind],
                "when an Age passes" if work.due is None else f"in {clock.span(work.due - now)}",
            )
            for work in self.domain.works
        ]
