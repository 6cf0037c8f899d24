"""The Tournament at Harrenhal: entries, bets, and stages of jousts until one knight is left."""

from typing import Any

from moothall.engine import CAUSES, NAMES, Event, Words, face_down, sealed
from moothall.engine.forms import Amount, Depends, Form, Group, OneOf
from moothall.games.thrones.common.cards import tides
from moothall.games.thrones.common.forces.vacating import vacate, vacating
from moothall.games.thrones.common.money.purses import gain_gold, gold_of, pay_gold
from moothall.games.thrones.common.terms.rule import (
    EVENTS,
    TOURNAMENT,
    Bet,
    Joust,
    Lance,
    Tournament,
    annals,
    terms,
)
from moothall.games.thrones.control import settle
from moothall.games.thrones.hands import HOUSE_CARDS, discard, refill, strongest_first
from moothall.games.thrones.pieces import FIEFDOMS
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Unit
from moothall.games.thrones.units import Placed, all_units, destroy

PHASE = "The Tournament"
FEE, MOST_STAKED, ODDS, DEALT = 1, 3, 2, 3
JOUST, REFUND, WINNING_BET = "joust", "tournament-refund", "winning-bet"

terms.include(tides.tide_cards, vacating)
terms.register(NAMES, {JOUST: "a joust", REFUND: "its entry fee", WINNING_BET: "a bet on the champion"})
terms.register(CAUSES, {JOUST: "night-king.15", REFUND: "night-king.10", WINNING_BET: "night-king.11"})


@terms.event("The lists are opened at Harrenhal.", "night-king.9", "major")
class ListsOpened(Event, frozen=True):
    pass


@terms.event("{house} pays 1 gold into the prize, and enters its knight from {area}.", "night-king.9")
class Entered(Event, frozen=True):
    house: str
    area: str


@terms.event("Fewer than two knights have entered, so there is no tournament.", "night-king.10")
class CalledOff(Event, frozen=True):
    pass


@terms.event("{house} stakes {gold} gold on {on}.", "night-king.11")
class Staked(Event, frozen=True):
    house: str
    gold: int
    on: str


@terms.event(
    "{house}, first on the Fiefdoms track, takes the last place with its knight from {area}.", "night-king.13"
)
class PlaceTaken(Event, frozen=True):
    house: str
    area: str


@terms.event("{house} has a bye.", "night-king.13")
class Bye(Event, frozen=True):
    house: str


@terms.event(rule="night-king.14", weight="major")
class Unhorsed(Event, frozen=True):
    winner: str
    loser: str
    high: int
    low: int
    winning: tuple[str, ...]
    losing: tuple[str, ...]

    def sentence(self, words: Words) -> str:
        tie = ", by its place on the Fiefdoms track" if self.high == self.low else ""
        return self.say(
            words, "{winner} ({winning}) unhorses {loser} ({losing}), {high} to {low}" + tie + "."
        )


@terms.event(
    "{house} is champion of Harrenhal, and takes the prize of {gold} gold.", "night-king.16", "major"
)
class Crowned(Event, frozen=True):
    house: str
    gold: int


def lists(game: Thrones) -> Tournament:
    tournament = annals(game).tournament
    if tournament is None:
        raise LookupError("No tournament is being held.")
    return tournament


def stables(game: Thrones, house: str) -> list[str]:
    """The areas in which the house has a knight."""
    return list(dict.fromkeys(area for area, unit in all_units(game, house) if unit.kind == "knight"))


def a_knight(areas: list[str], decline: str) -> Form[str | None]:
    return OneOf([None, *areas], "area", "The knight in", decline)


@terms.step(PHASE)
def open_the_lists(game: Thrones) -> None:
    if any(gold_of(game, house) for house in game.players):
        annals(game).tournament = Tournament(game.state.round)
        game.announce(ListsOpened())
        game.next(*map(entry, game.players), close_the_lists())


def may_enter(game: Thrones, house: str) -> list[str]:
    return stables(game, house) if gold_of(game, house) >= FEE else []


@terms.question(
    "Does {house} pay 1 gold to enter a knight? Each joust spends a house card, and the knight may die.",
    "night-king.9",
    "entering the lists",
)
def enter(game: Thrones, house: str) -> Form[str | None]:
    return a_knight(may_enter(game, house), "Stay out")


@terms.step(PHASE)
async def entry(game: Thrones, house: str) -> None:
    if may_enter(game, house) and (area := await enter(game, house)):
        tournament = lists(game)
        tournament.prize += pay_gold(game, house, FEE, None)
        tournament.entrants.append(house)
        tournament.knights[house] = area
        game.announce(Entered(house, area))


@terms.step(PHASE)
def close_the_lists(game: Thrones) -> None:
    tournament = lists(game)
    if len(tournament.entrants) > 1:
        game.next(*map(betting, game.players), deal_the_tides(), pair_off())
        return
    game.announce(CalledOff())
    for house in tournament.entrants:
        gain_gold(game, house, FEE, REFUND)
    annals(game).tournament = None


def a_bet(riders: list[str], purse: int) -> Form[dict[str, Any]]:
    stakes = {rider: Amount(1, min(purse, MOST_STAKED), "Gold") for rider in riders if purse}
    return Group({"on": OneOf([None, *stakes], "house", "Bet on", "No bet"), "gold": Depends("on", stakes)})


@terms.question(
    "On whom, if anyone, does {house} bet? A stake on the champion comes back doubled.",
    "night-king.11",
    "betting",
)
def bet(game: Thrones, house: str) -> Form[dict[str, Any]]:
    return a_bet(lists(game).entrants, gold_of(game, house))


@terms.step(PHASE)
async def betting(game: Thrones, house: str) -> None:
    if gold_of(game, house) and (chosen := await bet(game, house))["on"]:
        lists(game).bets.append(Bet(house, chosen["on"], pay_gold(game, house, chosen["gold"], None)))
        game.announce(Staked(house, chosen["gold"], chosen["on"]))


def _deal(game: Thrones, house: str) -> None:
    record = annals(game)
    record.tides[house], record.tides_deck = record.tides_deck[:DEALT], record.tides_deck[DEALT:]
    for card in record.tides[house]:
        game.show(card, game.seat_of(house))


@terms.step(PHASE)
def deal_the_tides(game: Thrones) -> None:
    annals(game).tides_deck = face_down(game.dice.shuffled(tides.DECK, "shuffle", "tournament"))
    for house in lists(game).entrants:
        _deal(game, house)


@terms.question(
    "One place is empty. Does {house} take it with a knight, for no fee?",
    "night-king.13",
    "entering the lists",
)
def take_the_place(game: Thrones, house: str) -> Form[str | None]:
    return a_knight(stables(game, house), "Leave it empty")


@terms.step(PHASE)
async def pair_off(game: Thrones) -> None:
    tournament, players = lists(game), game.players
    left = [bout.winner for bout in tournament.stages[-1]] if tournament.stages else tournament.entrants
    track = game.state.tracks[FIEFDOMS]
    riders = [house for house in track if house in left]
    first = next(house for house in track if house in players)
    vacancy = len(riders) % 2 and first not in riders and stables(game, first)
    if vacancy and (area := await take_the_place(game, first)):
        riders.append(first)
        tournament.knights[first] = area
        game.announce(PlaceTaken(first, area))
        if first not in annals(game).tides:
            _deal(game, first)
    stage = []
    if len(riders) % 2:
        game.announce(Bye(riders[0]))
        stage.append(Joust([Lance(riders[0])], riders.pop(0)))
    stage += [Joust([Lance(one), Lance(other)]) for one, other in zip(riders[::2], riders[1::2], strict=True)]
    tournament.stages.append(stage)
    game.next(run_the_jousts())


@terms.question(
    "{house} rides against {rival}. Which house card and which Tides of Battle card?",
    "night-king.14",
    "jousting",
    private=True,
)
def joust(game: Thrones, house: str, rival: str) -> Form[dict[str, Any]]:
    hand: list[str | None] = [*strongest_first(game, game.state.houses[house].hand)]
    held = {card.face for card in annals(game).tides[house]}
    return Group(
        {
            "card": OneOf(hand or [None], "bare-card", "House card: strength and icons only"),
            "tide": OneOf([name for name in reversed(tides.CARDS) if name in held], "tide", "Tides card"),
        }
    )


def total(game: Thrones, lance: Lance) -> int:
    printed = game.rules[HOUSE_CARDS][lance.card].strength if lance.card else 0
    return printed + tides.CARDS[lance.tide].strength


def icons(game: Thrones, lance: Lance) -> list[str]:
    card = game.rules[HOUSE_CARDS].get(lance.card or "")
    printed = ["sword"] * card.swords + ["fortification"] * card.fortifications if card else []
    return [*printed, *filter(None, [tides.CARDS[lance.tide].icon])]


def _decide(game: Thrones, bout: Joust) -> None:
    track = game.state.tracks[FIEFDOMS]
    winner, loser = sorted(bout.lances, key=lambda lance: (-total(game, lance), track.index(lance.house)))
    blows, guard = icons(game, winner), icons(game, loser)
    bout.winner = winner.house
    loser.slain = "skull" in blows or blows.count("sword") > guard.count("fortification")
    winner.slain = "skull" in guard
    winning, losing = (tuple(filter(None, (lance.card, lance.tide))) for lance in (winner, loser))
    game.announce(
        Unhorsed(winner.house, loser.house, total(game, winner), total(game, loser), winning, losing)
    )


@terms.step(PHASE)
async def run_the_jousts(game: Thrones) -> None:
    """A stage's jousts are chosen all at once, so that it is one wait."""
    tournament, record = lists(game), annals(game)
    stage = tournament.stages[-1]
    bouts = [bout for bout in stage if not bout.winner]
    rivals = {one.house: other.house for bout in bouts for one, other in (bout.lances, bout.lances[::-1])}
    for house in rivals:
        refill(game, house, [])
    chosen = await sealed(game, (joust(game, house, rival) for house, rival in rivals.items()))
    fallen = []
    for bout in bouts:
        for lance in bout.lances:
            lance.card, lance.tide = chosen[lance.house]["card"], chosen[lance.house]["tide"]
            held = record.tides[lance.house]
            held.remove(next(card for card in held if card.face == lance.tide))
        _decide(game, bout)
        for lance in bout.lances:
            if lance.card:
                discard(game, lance.house, [lance.card], JOUST)
            # A knight dies only once, though its house may ride on.
            lance.slain &= tournament.knights.get(lance.house) in stables(game, lance.house)
            if lance.slain:
                fallen.append(Placed(tournament.knights.pop(lance.house), Unit(lance.house, "knight")))
    await destroy(game, fallen, JOUST)
    for area, unit in fallen:
        await vacate(game, unit.house, area)
    await settle(game)
    game.next(crown(stage[0].winner) if len(stage) == 1 and stage[0].winner else pair_off())


@terms.step(PHASE)
def crown(game: Thrones, champion: str) -> None:
    tournament, record = lists(game), annals(game)
    tournament.champion = champion
    record.tides, record.tides_deck = {}, []
    game.announce(Crowned(champion, gain_gold(game, champion, tournament.prize, None)))
    for wager in tournament.bets:
        if wager.on == champion:
            wager.paid = gain_gold(game, wager.house, ODDS * wager.gold, WINNING_BET)


terms.register(EVENTS, {TOURNAMENT: open_the_lists})
