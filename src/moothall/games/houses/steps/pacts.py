"""Pacts: renunciations, then Blood Peaces, then Marriages."""

from itertools import combinations

from moothall.engine import Event, Words
from moothall.engine.words import joined
from moothall.games.houses.base import base
from moothall.games.houses.play import Houses
from moothall.games.houses.prestige import gain
from moothall.games.houses.state import Peace
from moothall.games.houses.tables import RANKS

PEACE_GAIN = 2
WEDDING_GAIN = 2
WEDDING_AT_PEACE = 2
SHORTEST_PEACE, LONGEST_PEACE = 2, 5


@base.event("{house} renounces its Blood Peace with {other}. It binds until the next Turn.", "H.peace.7")
class PeaceRenounced(Event, frozen=True):
    house: str
    other: str


@base.event("{house} swears Blood Peace with {terms:raw}. Each oath gives both {gain} Prestige.", "H.peace.2")
class PeaceSworn(Event, frozen=True):
    """`ends` gives the end Turn by partner. Each Peace is told once, under the House seated first."""

    house: str
    ends: dict[str, int]
    gain: int

    def sentence(self, words: Words) -> str:
        terms = [
            f"{joined([other for other, its in self.ends.items() if its == turn])} until Turn {turn}"
            for turn in sorted(set(self.ends.values()))
        ]
        return self.say(words, self.template, terms=", and with ".join(terms))


@base.event("{house} marries {other}. They gain {gain} and {other_gain} Prestige.", rule="H.marriage.4")
class Married(Event, frozen=True):
    house: str
    other: str
    gain: int
    other_gain: int


def peace_terms(game: Houses) -> range:
    """The Turns at which a Blood Peace made now may end."""
    return range(game.state.turn + SHORTEST_PEACE, game.state.turn + LONGEST_PEACE + 1)


def dowry(game: Houses, house: str, other: str, at_peace: bool) -> int:
    """What a House gains by marrying another."""
    houses = game.state.houses
    steps = max(0, RANKS[houses[other].rank].step - RANKS[houses[house].rank].step)
    return WEDDING_GAIN + steps + WEDDING_AT_PEACE * at_peace + len(game.titles_of(other))


@base.step("Pacts")
def renounce_peaces(game: Houses) -> None:
    for house, orders in game.orders.items():
        for other in orders.renounce:
            if peace := game.peace_between(house, other):
                peace.ends = game.state.turn + 1
                game.announce(PeaceRenounced(house, other))


@base.step("Pacts")
def swear_peaces(game: Houses) -> None:
    offered = {house: {o.house: o.ends for o in orders.peace} for house, orders in game.orders.items()}
    houses = list(offered)
    for place, house in enumerate(houses, 1):
        sworn = {}
        for other in houses[place:]:
            if (ends := offered[house].get(other)) and offered[other].get(house) == ends:
                sworn[other] = ends
                game.state.peaces.append(Peace((house, other), ends))
                gain(game, house, PEACE_GAIN)
                gain(game, other, PEACE_GAIN)
        if sworn:
            game.announce(PeaceSworn(house, sworn, PEACE_GAIN))


@base.step("Pacts")
def hold_weddings(game: Houses) -> None:
    offered = {house: orders.marry for house, orders in game.orders.items() if orders.marry}
    for house, other in combinations(offered, 2):
        if offered[house] == other and offered[other] == house:
            game.state.marriages.append((house, other))
            at_peace = game.peace_between(house, other) is not None
            gains = [gain(game, a, dowry(game, a, b, at_peace)) for a, b in ((house, other), (other, house))]
            game.announce(Married(house, other, *gains))
