"""Winning a company from the Westeros card, paying it, and letting it go."""

from collections import Counter
from typing import Any

from moothall.engine import NAMES, Event, by_default, face_down
from moothall.engine.forms import Depends, Form, Group, OneOf, SomeOf
from moothall.games.thrones.cards.westeros import add_westeros_cards
from moothall.games.thrones.common.forces.hired import kinds_in
from moothall.games.thrones.common.money.auctions import gold_auction
from moothall.games.thrones.common.money.purses import gold_of, pay_gold
from moothall.games.thrones.control import SETTLED, leave_power_token, settle
from moothall.games.thrones.modules.sellswords.handover import auction_off
from moothall.games.thrones.modules.sellswords.hiring import Hiring, hire, landings
from moothall.games.thrones.modules.sellswords.module import (
    CARD,
    CompanyFreed,
    Options,
    companies,
    deployed,
    employed_by,
    end_contract,
    module,
    salary,
    survivors,
)
from moothall.games.thrones.modules.sellswords.revolt import disband
from moothall.games.thrones.muster import SCHEDULED_MUSTERING
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.round import clean_up
from moothall.games.thrones.steps.westeros import (
    DECK_CARDS,
    WESTEROS_CARDS,
    WesterosCard,
    draw_westeros_card,
    westeros_card,
)
from moothall.games.thrones.units import lift_units
from moothall.games.thrones.wildlings import MOST_THREAT, THREAT_SPACE, set_threat, wildling_attack

DECKS = ("westeros-1", "westeros-2", "westeros-3")
KEEP, DISMISS = "keep-company", "dismiss-company"


@module.event("No company is hired, and {card} is drawn from {deck} instead.", rule="sellswords.2")
class CardReplaced(Event, frozen=True):
    deck: str
    card: str


@module.event("{house} takes {company} into its pay, with a camp in {camp}.", "sellswords.10", "major")
class CompanyHired(Event, frozen=True):
    house: str
    company: str
    camp: str


@module.event("{house} pays {company} a salary of {gold} gold.", rule="sellswords.25")
class SalaryPaid(Event, frozen=True):
    house: str
    company: str
    gold: int


@module.event("{house} cannot pay {company} a salary of {gold} gold.", "sellswords.30", "major")
class SalaryUnpaid(Event, frozen=True):
    house: str
    company: str
    gold: int


@module.event("{house} dismisses {company}.", "sellswords.28", "major")
class CompanyDismissed(Event, frozen=True):
    house: str
    company: str


@module.event("The last of {company} has fallen.", "sellswords.29", "major")
class CompanyDestroyed(Event, frozen=True):
    company: str


@module.changes(DECK_CARDS)
def one_in_each_deck(game: Thrones, cards: Counter[str], deck: str) -> None:
    out = [*module.state(game).aside, *(company.deck for company in companies(game).values())]
    if deck.startswith(DECKS) and deck not in out:
        cards[CARD] = 1


def for_hire(game: Thrones) -> list[str]:
    return [name for name, company in companies(game).items() if not company.camp and survivors(game, name)]


@module.question(
    "Which company does {house} take, and where does it camp?", "sellswords.8", "hiring a company"
)
def engage(game: Thrones, house: str) -> Form[dict[str, Any]]:
    camp = OneOf(landings(game, house), "area", "Camp in")
    return Group({"company": OneOf(for_hire(game), "company", "Company"), "camp": camp})


@module.question("Which units of {company} does {house} hire?", "sellswords.10", "hiring sellswords")
def first_hires(game: Thrones, house: str, company: str) -> Form[list[str]]:
    return Hiring(game, house, company)


async def offer_a_company(game: Thrones) -> None:
    state, discards = game.state, game.state.westeros_discards
    drawn = [deck for deck in discards if CARD in discards[deck]]
    if not drawn:
        return
    deck = max(drawn, key=lambda deck: state.westeros_cards.get(deck) == CARD)
    winner = None
    if state.round >= game.options(Options).first_round and for_hire(game):
        free = [house for house in game.players if not employed_by(game, house) and landings(game, house)]
        winner = await gold_auction(
            game, "a company of sellswords", dict.fromkeys(free, 0), "company-for-hire"
        )
    if winner is None:
        _replace(game, deck)
        return
    chosen = await engage(game, winner)
    name, company = chosen["company"], companies(game)[chosen["company"]]
    discards[deck].remove(CARD)
    company.employer, company.camp, company.deck = winner, chosen["camp"], deck
    game.announce(CompanyHired(winner, name, chosen["camp"]))
    hire(game, winner, name, await first_hires(game, winner, name))


def _replace(game: Thrones, deck: str) -> None:
    state = game.state
    state.westeros_discards[deck].remove(CARD)
    module.state(game).aside.append(deck)
    game.next(shuffle_back(deck))
    if card := draw_westeros_card(game, deck):
        state.westeros_cards[deck] = card
        game.announce(CardReplaced(deck, card))
        game.next(westeros_card(card))
        if game.rules[WESTEROS_CARDS][card].wildling:
            set_threat(game, (state.threat or 0) + THREAT_SPACE)
            if state.threat == MOST_THREAT:
                game.next(wildling_attack(MOST_THREAT, None))


@module.step("Westeros phase")
def shuffle_back(game: Thrones, deck: str) -> None:
    module.state(game).aside.remove(deck)
    cards = sorted([CARD, *(secret.face for secret in game.state.westeros_decks[deck])])
    game.state.westeros_decks[deck] = face_down(game.dice.shuffled(cards, "shuffle", deck))


@module.question("Does {house} keep {company} on?", "sellswords.26", "paying its sellswords")
def retain(game: Thrones, house: str, company: str) -> Form[dict[str, Any]]:
    hires = Depends("choice", {KEEP: Hiring(game, house, company)})
    return Group({"choice": OneOf([KEEP, DISMISS]), "hire": hires})


@module.question("Where does {house} leave power tokens as the company goes?", "sellswords.28")
def tokens_left(game: Thrones, house: str, areas: list[str]) -> Form[list[str]]:
    return SomeOf(areas, 0, game.power(house), "area", "Leave a token in")


async def _dismiss(game: Thrones, house: str, name: str) -> None:
    state, leaving = game.state, deployed(game, house)
    counts = Counter(area for area, _ in leaving)
    emptied = [area for area, count in counts.items() if count == len(kinds_in(game, house, area))]
    unheld = [area for area in emptied if area not in state.power_tokens and state.homes.get(area) != house]
    game.announce(CompanyDismissed(house, name))
    for area in await tokens_left(game, house, unheld):
        leave_power_token(game, house, area)
    for area, unit in leaving:
        lift_units(game, area, [unit])
    end_contract(game, name)
    game.announce(CompanyFreed(name))
    await settle(game)


@module.step("Sellswords' pay")
async def pay_company(game: Thrones, house: str) -> None:
    if not (name := employed_by(game, house)):
        return
    if (due := salary(game, house)) > gold_of(game, house):
        game.announce(SalaryUnpaid(house, name, due))
        if not await auction_off(game, name, employer_bids=False):
            game.next(disband(house))
        return
    game.announce(SalaryPaid(house, name, pay_gold(game, house, due, None)))
    chosen = await retain(game, house, name)
    if chosen["choice"] == DISMISS:
        await _dismiss(game, house, name)
    else:
        hire(game, house, name, chosen["hire"])


@module.step(
    "Sellswords' pay",
    before=clean_up,
    priority=100,
    gist="Employers who have not yet paid this round do so, and may hire more.",
)
def pay_day(game: Thrones) -> None:
    state = module.state(game)
    if state.paid_in_round != game.state.round:
        state.paid_in_round = game.state.round
        game.next(*(pay_company(house) for house in game.turn_order if employed_by(game, house)))


@module.on(SCHEDULED_MUSTERING)
def paid_after_mustering(game: Thrones) -> None:
    game.next(pay_day())


@module.on(SETTLED)
def none_left(game: Thrones) -> None:
    for name, company in companies(game).items():
        if company.employer and not survivors(game, name):
            end_contract(game, name)
            game.announce(CompanyDestroyed(name))


_TEXT = (
    "Once companies can be hired, players with a landing bid gold for one. Otherwise another card is drawn."
)
add_westeros_cards(module, {CARD: WesterosCard("Sellswords to Hire", "sellswords.1", _TEXT, offer_a_company)})
module.register(NAMES, {KEEP: "keep them on", DISMISS: "dismiss them"})
module.instruction(
    "keep-company", "Keep my sellswords on, and hire no more", {retain: by_default}, rule="sellswords.26"
)
