"""The form on which a house posts its units in and around Winterfell."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from moothall.engine import Data, Refusal
from moothall.engine.forms import Choice, Form, Group, Guided, Json, ListOf, OneOf, read, shown
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.supply import Supply
from moothall.games.thrones.units import Placed


class Posting(Data):
    unit: str
    to: str


class Postings(Guided[list[Posting]]):
    """Each posting on offer keeps within supply, though only the whole answer has to."""

    def __init__(self, game: Thrones, house: str, units: Sequence[Placed], areas: Sequence[str]) -> None:
        self.units = Counter(placed.id for placed in units)
        self.areas = areas
        self.supply = Supply(game, house)
        self.types = game.unit_types

    def _changes(self, postings: Sequence[Posting]) -> Counter[str]:
        changes = Counter[str]()
        for posting in postings:
            origin, unit = Placed.parse(posting.unit)
            changes[origin] -= self.types[unit.kind].needs_supply
            changes[posting.to] += self.types[unit.kind].needs_supply
        return changes

    def _open_to(self, unit: str, made: list[Posting]) -> list[str]:
        others = (area for area in self.areas if area != Placed.parse(unit).area)
        return [area for area in others if self.supply.fits(self._changes([*made, Posting(unit, area)]))]

    def blank(self) -> Json:
        return []

    def choices(self, draft: Json) -> Iterator[Choice]:
        made = [Posting(**row) for row in draft if "to" in row]
        if len(made) < len(draft):
            yield Choice((len(made), "to"), self._open_to(draft[-1]["unit"], made), "area", "Post it to")
        elif left := [u for u in self.units - Counter(p.unit for p in made) if self._open_to(u, made)]:
            yield Choice((len(made), "unit"), left, "unit", "Unit to move", needed=False)

    def check(self, answer: Json) -> list[Posting]:
        postings = read(answer, list[Posting])
        for unit in Counter(posting.unit for posting in postings) - self.units:
            raise Refusal("There is no further {unit} that can be moved.", "night-king.42", unit=shown(unit))
        for posting in postings:
            if posting.to not in self.areas:
                raise Refusal("No unit can be posted to {area}.", "night-king.42", area=shown(posting.to))
        if not self.supply.fits(changes := self._changes(postings)):
            raise self.supply.refusal(changes, "night-king.42")
        return postings

    def shape(self) -> Form[Any]:
        posting: dict[str, Form[Any]] = {
            "unit": OneOf(list(self.units), "unit"),
            "to": OneOf(self.areas, "area", "To"),
        }
        return ListOf(Group(posting), self.units.total(), "Moves")
