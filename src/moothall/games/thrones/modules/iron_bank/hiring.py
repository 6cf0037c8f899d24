"""Placing the units that a loan hires."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from moothall.engine import (
    Data,
    Event,
    Refusal,
)
from moothall.engine.forms import (
    Choice,
    Form,
    Group,
    Guided,
    Json,
    ListOf,
    OneOf,
    read,
    shown,
)
from moothall.games.thrones.board import PORT_BERTHS
from moothall.games.thrones.modules.iron_bank.module import module
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Unit
from moothall.games.thrones.supply import Supply
from moothall.games.thrones.units import place_units, stock


class Hire(Data):
    unit: str
    area: str


class Hiring(Guided[list[Hire]]):
    """Units are placed until none that is left can be."""

    def __init__(self, game: Thrones, house: str, kinds: Sequence[str]) -> None:
        self.game = game
        self.house = house
        self.hired = Counter(kinds) & Counter(stock(game, house))
        self.supply = Supply(game, house)
        self.held = [area for area in game.board.areas if game.controller(area) == house]

    def sites(self, kind: str, placed: Sequence[Hire]) -> list[str]:
        game, growth = self.game, Counter(hire.area for hire in placed)

        def has_room(area: str) -> bool:
            full = len(game.state.units.get(area, ())) + growth[area] >= PORT_BERTHS
            crowded = full and game.board.areas[area].kind == "port"
            return not crowded and self.supply.fits(growth + Counter([area]))

        afloat = game.unit_types[kind].afloat
        return [area for area in self.held if (area not in game.board.lands) == afloat and has_room(area)]

    def placeable(self, placed: Sequence[Hire]) -> list[str]:
        return [
            kind for kind in self.hired - Counter(hire.unit for hire in placed) if self.sites(kind, placed)
        ]

    def blank(self) -> Json:
        return []

    def choices(self, draft: Json) -> Iterator[Choice]:
        placed = [Hire(**row) for row in draft if "area" in row]
        if len(placed) < len(draft):
            kind = draft[-1]["unit"]
            label = f"Place the {self.game.rules.words.name(kind)} in"
            yield Choice((len(placed), "area"), self.sites(kind, placed), "area", label)
        elif kinds := self.placeable(placed):
            yield Choice((len(placed), "unit"), kinds, "unit-type", "Unit to place")

    def check(self, answer: Json) -> list[Hire]:
        hires = read(answer, list[Hire])
        for number, hire in enumerate(hires):
            if hire.unit not in self.hired - Counter(other.unit for other in hires[:number]):
                raise Refusal("No further {unit} is hired and in stock.", unit=shown(hire.unit))
            if hire.area not in self.sites(hire.unit, hires[:number]):
                reason = "A {unit} cannot go to {area}: it needs an area that {house} holds, with room in it."
                raise Refusal(reason, unit=hire.unit, area=shown(hire.area), house=self.house)
        if kinds := self.placeable(hires):
            raise Refusal("There is still room for {kinds}.", kinds=kinds)
        return hires

    def shape(self) -> Form[Any]:
        hire = {"unit": OneOf(list(self.hired), "unit-type"), "area": OneOf(self.held, "area", "In")}
        return ListOf(Group(hire), self.hired.total(), "Hired units")


@module.event("{house} places {units}, newly hired, in {area}.", rule="TX.bank.7")
class Hired(Event, frozen=True):
    house: str
    units: tuple[str, ...]
    area: str


@module.question("Where does {house} place {units}?", "TX.bank.7", "placing hired units")
def place_hired(game: Thrones, house: str, units: tuple[str, ...]) -> Form[list[Hire]]:
    return Hiring(game, house, units)


async def hire(game: Thrones, house: str, units: tuple[str, ...]) -> None:
    hires = await place_hired(game, house, units)
    for area in dict.fromkeys(hire.area for hire in hires):
        kinds = tuple(hire.unit for hire in hires if hire.area == area)
        place_units(game, area, [Unit(house, kind) for kind in kinds])
        game.announce(Hired(house, kinds, area))
