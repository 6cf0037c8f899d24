"""Supply: how many armies a house may have, and how large."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from operator import le
from typing import Any

from moothall.engine import NAMES, Event, Filter, Refusal, Tally, Term
from moothall.engine.forms import Choice, Form, Guided, Json
from moothall.games.thrones.base import base
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.units import Placed, all_units, destroy, replaceable, some_units

LEVELS = ((2, 2), (3, 2), (3, 2, 2), (3, 2, 2, 2), (3, 3, 2, 2), (4, 3, 2, 2), (4, 3, 2, 2, 2))

FOLLOWERS: Filter[Thrones, dict[str, int], []] = Filter(
    "followers", "How many pieces of no house count in the army of whoever needs supply in each area."
)
UNSUPPLIED: Filter[Thrones, bool, [str, str]] = Filter(
    "unsupplied", "Whether a house's supply is ignored as it enters a combat in an area, and while it fights."
)
UNRECONCILED: Filter[Thrones, list[str], []] = Filter(
    "unreconciled", "The houses that may be over their supply just now, as they have yet to reconcile."
)
BARRELS: Tally[Thrones, [str]] = Tally("barrels", "What a house counts at a supply recount.")

base.register(NAMES, {"over-supply": "over the supply limit"})


@base.event("{house} is now on supply level {level}.", rule="T.supply.3")
class SupplyChanged(Event, frozen=True):
    house: str
    level: int


class Supply:
    """A house's armies as they stand, against which changes, or another `level`, can be tried."""

    def __init__(self, game: Thrones, house: str, level: int | None = None) -> None:
        level = game.state.houses[house].supply if level is None else level
        self.limits = LEVELS[level]
        self.followers = FOLLOWERS.apply(game, {})
        combat = game.state.combat
        self.ignored = (
            combat is not None
            and house in (combat.attacker.house, combat.defender.house)
            and UNSUPPLIED.apply(game, False, house, combat.area)
        )
        self.sizes: dict[str, int] = {}
        types, sizes = game.unit_types, self.sizes
        for area, units in game.state.units.items():
            for unit in units:
                if unit.house == house and types[unit.kind].needs_supply:
                    sizes[area] = sizes.get(area, 0) + 1

    def armies(self, changes: Mapping[str, int]) -> list[int]:
        sizes = self.sizes.copy()
        for area, change in changes.items():
            sizes[area] = sizes.get(area, 0) + change
        if self.followers:
            sizes = {area: size and size + self.followers.get(area, 0) for area, size in sizes.items()}
        armies = sorted(sizes.values(), reverse=True)
        while armies and armies[-1] < 2:
            armies.pop()
        return armies

    def fits(self, changes: Mapping[str, int]) -> bool:
        armies = self.armies(changes)
        return self.ignored or (len(armies) <= len(self.limits) and all(map(le, armies, self.limits)))

    def room(self, area: str, wanted: int) -> int:
        """How many of `wanted` more units fit in the area."""
        return next((count for count in range(wanted, 0, -1) if self.fits({area: count})), 0)

    def refusal(self, changes: Mapping[str, int], rule: str) -> Refusal:
        return Refusal(
            "That would make armies of {armies:raw}, and supply allows {limits:raw}.",
            rule,
            armies=", ".join(map(str, self.armies(changes))),
            limits=", ".join(map(str, self.limits)),
        )


class Disbanding(Guided[list[Placed]]):
    """Enough units to fit supply, and none that could have been kept."""

    def __init__(self, game: Thrones, house: str) -> None:
        self.supply = supply = Supply(game, house)
        # Beside followers even a lone unit is an army, and may have to go.
        sizes = {area: size + (area in supply.followers) for area, size in supply.sizes.items()}
        armies = {area: size for area, size in sizes.items() if size > 1}
        self.units = [
            placed
            for placed in all_units(game, house)
            if placed.area in armies and game.unit_types[placed.unit.kind].needs_supply
        ]
        losses = (+Counter(dict(zip(armies, n, strict=True))) for n in product(*map(range, armies.values())))
        self.ways = [lost for lost in losses if supply.fits(_taken(lost)) and not self._needless(lost)]

    def _needless(self, lost: Counter[str]) -> str | None:
        return next((area for area in lost if self.supply.fits(_taken(lost - Counter([area])))), None)

    def shape(self) -> Form[Any]:
        return some_units(self.units, 0, len(self.units))

    def blank(self) -> Json:
        return []

    def choices(self, draft: Json) -> Iterator[Choice]:
        lost = Counter(Placed.parse(text).area for text in draft)
        areas = {area for way in self.ways if lost <= way for area in way - lost}
        for choice in self.shape().choices(draft) if areas else ():
            options = [text for text in choice.options or () if Placed.parse(text).area in areas]
            yield Choice(choice.path, options, "unit", "Unit to disband")

    def check(self, answer: Json) -> list[Placed]:
        chosen: list[Placed] = self.shape().check(answer)
        lost = Counter(placed.area for placed in chosen)
        if not self.supply.fits(_taken(lost)):
            raise self.supply.refusal(_taken(lost), "T.supply.5")
        if area := self._needless(lost):
            raise Refusal("A unit in {area} could be kept, so it may not be destroyed.", area=area)
        return chosen


def _taken(lost: Mapping[str, int]) -> dict[str, int]:
    return {area: -count for area, count in lost.items()}


@base.question("{house} is over its supply limit. Which units go?", "T.supply.5", "disbanding units")
def disband(game: Thrones, house: str) -> Form[list[Placed]]:
    return Disbanding(game, house)


def promotable(game: Thrones, house: str, among: Iterable[Placed]) -> list[Placed]:
    """Those that a card can turn into knights, each of which needs room in supply."""
    supply, types = Supply(game, house), game.unit_types
    footmen = (placed for placed in replaceable(game, among) if game.is_a(placed.unit, "footman"))
    return [each for each in footmen if types[each.unit.kind].needs_supply or supply.fits({each.area: 1})]


async def reconcile(game: Thrones, house: str) -> None:
    if not Supply(game, house).fits({}):
        await destroy(game, await disband(game, house), "over-supply")


def mark_supply(game: Thrones, house: str, level: int) -> None:
    """The one door through which a supply level changes."""
    level = max(0, min(level, len(LEVELS) - 1))
    if level != game.state.houses[house].supply:
        game.state.houses[house].supply = level
        game.announce(SupplyChanged(house, level))


async def set_supply(game: Thrones, house: str, level: int) -> None:
    mark_supply(game, house, level)
    await reconcile(game, house)


@base.adds_to(BARRELS, "base")
def controlled_barrels(game: Thrones, house: str) -> Term:
    return Term(sum(game.board.areas[area].barrels for area in game.lands_of(house)), "barrels")


@base.step("Supply")
async def recount(game: Thrones, house: str) -> None:
    await set_supply(game, house, BARRELS.total(game, house).value)


def recount_all(game: Thrones) -> None:
    game.next(*map(recount, game.turn_order))
