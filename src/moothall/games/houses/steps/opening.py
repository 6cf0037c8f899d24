"""The Opening: Blood Peaces end, Houses draw income, and the Emperor tosses for a Court."""

from itertools import groupby
from operator import itemgetter

from moothall.engine import Event, Words
from moothall.games.houses.base import base
from moothall.games.houses.play import Houses
from moothall.games.houses.prestige import gain
from moothall.games.houses.steps.pacts import WEDDING_GAIN
from moothall.games.houses.tables import PRESTIGIOUS

PRESTIGIOUS_INCOME = 2


@base.event("Turn {turn}", rule="H.turn.2", weight="heading")
class TurnBegan(Event, frozen=True):
    turn: int


@base.event("The Blood Peace of {house} with {others} ends.", rule="H.peace.6", weight="minor")
class PeaceEnded(Event, frozen=True):
    house: str
    others: tuple[str, ...]


@base.event("Income in Prestige: {list:raw}.", rule="H.prestige.8", weight="minor")
class IncomePaid(Event, frozen=True):
    incomes: dict[str, int]

    def sentence(self, words: Words) -> str:
        paid = ", ".join(f"{house} +{income}" for house, income in self.incomes.items())
        return self.say(words, self.template, list=paid)


@base.event("Heads: the Emperor calls a Royal Court for the end of this Turn.", "H.court.1", "major")
class CourtCalled(Event, frozen=True):
    pass


@base.event("Tails: no Court sits this Turn.", rule="H.court.1", weight="minor")
class NoCourt(Event, frozen=True):
    pass


@base.step(
    "Opening", gist="Blood Peaces run out, income is paid, and coins are tossed for a Court and for an event."
)
def begin_turn(game: Houses) -> None:
    game.state.turn += 1
    game.state.unrest = None
    game.dice.begin_turn(game.state.turn)
    game.announce(TurnBegan(game.state.turn))


@base.step("Opening")
def end_peaces(game: Houses) -> None:
    state = game.state
    ended = sorted(peace.houses for peace in state.peaces if peace.ends <= state.turn)
    for house, pairs in groupby(ended, itemgetter(0)):
        game.announce(PeaceEnded(house, tuple(other for _, other in pairs)))
    state.peaces = [peace for peace in state.peaces if peace.ends > state.turn]
    state.paid_oaths = [oath for oath in state.paid_oaths if oath.ends > state.turn]


def income(game: Houses, house: str) -> int:
    earned = list(game.state.titles.values()).count(house)
    if game.state.houses[house].trait == PRESTIGIOUS:
        earned += PRESTIGIOUS_INCOME
    if game.table.marriage_income:
        earned += WEDDING_GAIN * len(game.spouses_of(house))
    return earned


@base.step("Opening")
def pay_income(game: Houses) -> None:
    incomes = {house: gain(game, house, earned) for house in game.living if (earned := income(game, house))}
    if incomes:
        game.announce(IncomePaid(incomes))


@base.step("Opening")
def toss_for_court(game: Houses) -> None:
    state = game.state
    if state.court_called:
        state.court_called = False
    else:
        state.court_called = game.heads("court")
        game.announce(CourtCalled() if state.court_called else NoCourt())
