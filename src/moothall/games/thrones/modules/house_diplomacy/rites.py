"""The bonuses that are a choice: those of Tyrell, Baratheon, Arryn and Targaryen."""

from collections import Counter
from functools import partial

from moothall.engine import Event, Field, by_default
from moothall.engine.forms import Form, OneOf, SomeOf, yes_or_no
from moothall.games.thrones.combat.fight import CALLED_OFF, COMBAT_BEGAN, COMBAT_ENDED
from moothall.games.thrones.combat.support import BOUND_TO_SUPPORT, Offers, supporters
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.hands import discard, strongest_first
from moothall.games.thrones.modules.house_diplomacy.module import Options, has_bonus, module
from moothall.games.thrones.modules.pacts.breaking import EXCUSED
from moothall.games.thrones.modules.pacts.module import PACT_ENDED, Pact, enemies_of, pacts_of
from moothall.games.thrones.modules.pacts.talks import (
    PHASE,
    close_talks,
    make_pact,
    neutrals_of,
    spoiler,
    stances,
    within_reach,
)
from moothall.games.thrones.pieces import SUPPORT, THRONE
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import gain_power, lose_power

TYRELL, BARATHEON, ARRYN, TARGARYEN = "tyrell", "baratheon", "arryn", "targaryen"

add_causes(
    module,
    {
        "tourney": ("a tourney", "house-diplomacy.4"),
        "rebellion": ("Baratheon's war on the Iron Throne", "house-diplomacy.9"),
    },
)


@module.event("Tyrell holds a tourney with {guest}.", "house-diplomacy.4")
class TourneyHeld(Event, frozen=True):
    guest: str


@module.event("Arryn forces a marriage on {house}.", "house-diplomacy.15", "major")
class MarriageForced(Event, frozen=True):
    house: str


@module.event("Targaryen pays {house} {price} power, and must be given its support.", "house-diplomacy.17")
class SupportBought(Event, frozen=True):
    house: str
    price: int


@module.question(
    "Its pact with {guest} has ended. Does {house} hold a tourney, where each may discard a house card?",
    "house-diplomacy.4",
    "weighing a tourney",
)
def hold_tourney(game: Thrones, house: str, guest: str) -> Form[bool]:
    return yes_or_no()


@module.question(
    "Which house card, if any, does {house} discard at the tourney?", "house-diplomacy.4", "jousting"
)
def tourney_card(game: Thrones, house: str) -> Form[str | None]:
    return OneOf([None, *strongest_first(game, game.state.houses[house].hand)], "card", "Discard")


@module.on(PACT_ENDED)
def invite(game: Thrones, pact: Pact) -> None:
    if TYRELL in pact.partners and has_bonus(game, TYRELL):
        module.state(game).guests.append(pact.partner_of(TYRELL))
        game.next(tourney())


@module.step("A tourney")
async def tourney(game: Thrones) -> None:
    guests = module.state(game).guests
    guest = min(guests, key=game.turn_order.index)
    guests.remove(guest)
    if {TYRELL, guest} <= set(game.players) and await hold_tourney(game, TYRELL, guest):
        game.announce(TourneyHeld(guest))
        for house in (TYRELL, guest):
            if card := await tourney_card(game, house):
                discard(game, house, [card], "tourney")


@module.question(
    "{house} is at war with the Iron Throne. Who gets the {left} power left over?",
    "house-diplomacy.10",
    "sharing out power",
)
def share_out(game: Thrones, house: str, rebels: list[str], left: int) -> Form[list[str]]:
    return SomeOf([rebel for rebel in rebels for _ in range(left)], left, left, "house", "Give 1 to")


@module.step(PHASE, after=close_talks)
async def reward_the_rebels(game: Thrones) -> None:
    if has_bonus(game, BARATHEON) and game.holder(THRONE) in enemies_of(game, BARATHEON):
        rebels = [BARATHEON, *pacts_of(game, BARATHEON)]
        each, left = divmod(game.options(Options).rebel_power, len(rebels))
        extra = Counter(await share_out(game, BARATHEON, rebels, left) if left else ())
        for house in rebels:
            gain_power(game, house, each + extra[house], "rebellion")


@module.adds_field(stances)
def marriage(game: Thrones, house: str, beat: int, beats: int) -> Field | None:
    spent = module.state(game).marriages >= game.options(Options).marriages
    if house != ARRYN or spent or not has_bonus(game, house):
        return None
    near = within_reach(game, house)
    free = [other for other in neutrals_of(game, house) if other in near and not spoiler(game, house, other)]
    form = OneOf([None, *free], "house", "Force a marriage on", "Nobody")
    return Field("marriage", form, partial(marry, game)) if free else None


def marry(game: Thrones, house: str | None) -> None:
    if house:
        module.state(game).marriages += 1
        game.announce(MarriageForced(house))
        make_pact(game, Pact((ARRYN, house), game.state.round, committed=True, forced=True))


def _for_hire(game: Thrones) -> list[str]:
    """Support that is already owed to a side cannot be bought."""
    fighting, orders = [side.house for side in game.combat.sides], game.state.orders
    offers = supporters(game, game.combat.area, fighting)
    bound = BOUND_TO_SUPPORT.apply(game, {}, offers)
    able = [orders[area].house for area, sides in offers.items() if TARGARYEN in sides and area not in bound]
    return [house for house in game.players if house in able and house not in fighting]


@module.question("Whom, if anyone, does {house} pay {price} power for its support?", "house-diplomacy.17")
def buy_support(game: Thrones, house: str, price: int) -> Form[str | None]:
    return OneOf([None, *(_for_hire(game) if game.power(house) >= price else ())], "house", "Pay", "Nobody")


# After any bargain over support that the players make freely.
@module.at(COMBAT_BEGAN, priority=10)
async def demand_support(game: Thrones) -> None:
    fights = any(side.house == TARGARYEN for side in game.combat.sides)
    price = game.options(Options).support_price
    if not (fights and has_bonus(game, TARGARYEN) and _for_hire(game)):
        return
    if house := await buy_support(game, TARGARYEN, price):
        module.state(game).hired = house
        gain_power(game, house, lose_power(game, TARGARYEN, price, None), None, earned=False)
        game.announce(SupportBought(house, price))


@module.changes(BOUND_TO_SUPPORT)
def bought_support(game: Thrones, bound: dict[str, str], offers: Offers) -> dict[str, str]:
    hired, orders = module.state(game).hired, game.state.orders
    return bound | {
        a: TARGARYEN for a, sides in offers.items() if orders[a].house == hired and TARGARYEN in sides
    }


@module.changes(EXCUSED)
def it_had_no_choice(game: Thrones, excused: bool, house: str, kind: str) -> bool:
    return excused or (kind == SUPPORT and house == module.state(game).hired)


@module.at(COMBAT_ENDED)
@module.on(CALLED_OFF)
def release_the_hired(game: Thrones) -> None:
    module.state(game).hired = None


module.instruction(
    "no-favours",
    "Don't ask me about tourneys, pledges, marriages or buying support",
    dict.fromkeys((hold_tourney, tourney_card, buy_support), by_default),
    waives=("pledges", "marriage"),
    rule="house-diplomacy.4",
)
