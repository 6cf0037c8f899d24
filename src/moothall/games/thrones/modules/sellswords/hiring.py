"""Hiring a company's units at its camp."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from moothall.engine import Event, Refusal
from moothall.engine.forms import Choice, Form, Guided, Json, SomeOf
from moothall.games.thrones.common.money.purses import gold_of, pay_gold
from moothall.games.thrones.modules.sellswords.module import KINDS, companies, module, price
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Unit
from moothall.games.thrones.units import place_units, stock


class Hiring(Guided[list[str]]):
    """Any of the company's units that the purse runs to, or none if the camp is in other hands."""

    def __init__(self, game: Thrones, house: str, company: str) -> None:
        camp, spare = companies(game)[company].camp, stock(game, house)
        held = camp is not None and game.controller(camp) == house
        self.rules = game.rules
        self.gold = gold_of(game, house)
        self.kinds = [kind for kind in KINDS if held for _ in range(spare.get(kind, 0))]

    def shape(self) -> Form[Any]:
        return SomeOf(self.kinds, 0, len(self.kinds), "sellsword", "Hire")

    def blank(self) -> Json:
        return []

    def choices(self, draft: Json) -> Iterator[Choice]:
        left = Counter(self.kinds) - Counter(draft)
        if kinds := [kind for kind in left if price(self.rules, [*draft, kind]) <= self.gold]:
            spare = self.gold - price(self.rules, draft)
            yield Choice((len(draft),), kinds, "sellsword", f"Hire ({spare} of {self.gold} gold left)", False)

    def check(self, answer: Json) -> list[str]:
        kinds: list[str] = self.shape().check(answer)
        if (cost := price(self.rules, kinds)) > self.gold:
            reason = "That costs {cost} gold, and the purse holds {gold}."
            raise Refusal(reason, "sellswords.13", cost=cost, gold=self.gold)
        return kinds


@module.event("{house} hires {units} in {area} for {price} gold.", rule="sellswords.10")
class UnitsHired(Event, frozen=True):
    house: str
    units: tuple[str, ...]
    area: str
    price: int


def hire(game: Thrones, house: str, company: str, kinds: list[str]) -> None:
    if kinds and (camp := companies(game)[company].camp):
        place_units(game, camp, [Unit(house, kind) for kind in kinds])
        game.announce(
            UnitsHired(house, tuple(kinds), camp, pay_gold(game, house, price(game.rules, kinds), None))
        )


def landings(game: Thrones, house: str) -> list[str]:
    def open_water(sea: str) -> bool:
        return game.occupant(sea) in (None, house) and sea not in game.state.blocked

    return [area for area in game.lands_of(house) if any(map(open_water, game.board.seas_by[area]))]
