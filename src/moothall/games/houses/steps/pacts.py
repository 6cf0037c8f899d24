"""Pacts: renunciations, then Blood Peaces, then Marriages."""

from itertools import combinations

from moothall.engine import Event, Words
from moothall.engine.words import joined
from moothall.games.houses.base import base
from moothall.games.houses.play import Houses, other_of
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


@base.event("{house} swears Blood Peace with {terms:raw}. {reward:raw}", "H.peace.2")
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
        paid, unpaid = f"Each oath gives both {self.gain} Prestige.", "Renewed so soon, it gives no Prestige."
        said = ", and with ".join(terms)
        return self.say(words, self.template, terms=said, reward=paid if self.gain else unpaid)


@base.event("{house} marries {other}. They gain {gain} and {other_gain} Prestige.", rule="H.marriage.4")
class Married(Event, frozen=True):
    house: str
    other: str
    gain: int
    other_gain: int


def peace_terms(game: Houses) -> range:
    """The Turns at which a Blood Peace made now may end."""
    return range(game.state.turn + SHORTEST_PEACE, game.state.turn + LONGEST_PEACE + 1)


def peace_gains(game: Houses, house: str) -> dict[str, int]:
    """By partner, what a Blood Peace made now would give each of the two."""
    lately = [other_of(oath.houses, house) for oath in game.state.paid_oaths if house in oath.houses]
    return {other: 0 if other in lately else PEACE_GAIN for other in game.state.houses}


def dowry(game: Houses, house: str, other: str, at_peace: bool) -> int:
    """What a House gains by marrying another."""
    houses = game.state.houses
    steps = max(0, RANKS[houses[other].rank].step - RANKS[houses[house].rank].step)
    return WEDDING_GAIN + steps + WEDDING_AT_PEACE * at_peace + len(game.titles_of(other))


@base.step("Pacts", gist="Renunciations take effect, and matching offers become Blood Peaces and Marriages.")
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
        sworn: dict[int, dict[str, int]] = {PEACE_GAIN: {}, 0: {}}
        for other in houses[place:]:
            if (ends := offered[house].get(other)) and offered[other].get(house) == ends:
                sworn[_swear(game, house, other, ends)][other] = ends
        for gained, partners in sworn.items():
            if partners:
                game.announce(PeaceSworn(house, partners, gained))


def _swear(game: Houses, house: str, other: str, ends: int) -> int:
    state, gained = game.state, peace_gains(game, house)[other]
    state.peaces.append(Peace((house, other), ends))
    if gained and game.table.peace_pays_seldom:
        state.paid_oaths.append(Peace((house, other), state.turn + LONGEST_PEACE))
    gain(game, house, gained)
    gain(game, other, gained)
    return gained


@base.step("Pacts")
def hold_weddings(game: Houses) -> None:
    offered = {house: orders.marry for house, orders in game.orders.items() if orders.marry}
    for house, other in combinations(offered, 2):
        if offered[house] == other and offered[other] == house:
            game.state.marriages.append((house, other))
            at_peace = game.peace_between(house, other) is not None
            gains = [gain(game, a, dowry(game, a, b, at_peace)) for a, b in ((house, other), (other, house))]
            game.announce(Married(house, other, *gains))
