"""The texts of the six decks."""

from moothall.engine import CANCEL, Event, Term
from moothall.engine.forms import Form, OneOf, yes_or_no
from moothall.games.thrones.cards.ability import BY_TEXT, Ability
from moothall.games.thrones.combat.casualties import SPARED, in_combat, spared
from moothall.games.thrones.combat.fight import AFTER_CASUALTIES, OCCUPIED
from moothall.games.thrones.combat.playing import AFTER_COMBAT, CANCEL_WINDOW, REVEAL, retire
from moothall.games.thrones.combat.strength import CARD_STRENGTH, FIGHTERS, SWORDS, Fighter
from moothall.games.thrones.combat.support import support_of
from moothall.games.thrones.hands import HOUSE_CARDS, discard, strongest_first, take_back
from moothall.games.thrones.modules.roberts_rebellion_roles.module import Options, module, rule
from moothall.games.thrones.modules.roberts_rebellion_roles.points import (
    FORCED,
    FORCING,
    SHIELD,
    lose_point,
    points,
    points_lost,
)
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import gain_power, lose_power
from moothall.games.thrones.state import Order, Side, Unit
from moothall.games.thrones.supply import Supply
from moothall.games.thrones.units import Placed, destroy, open_to_cards, place_units, some_units, stock


def ability(name: str) -> Ability:
    """A card's id must differ from that of its official namesake."""
    return Ability(f"{name}-rr", module)


aerys, rhaegar, barristan, rossart, varys = map(
    ability, ("aerys-ii", "rhaegar", "barristan-selmy", "rossart", "varys")
)
robert, jon_arryn, stannis, corbray, davos, cressen = map(
    ability, ("robert", "jon-arryn", "stannis", "lyn-corbray", "davos", "maester-cressen")
)
kevan, jaime, quellon = map(ability, ("kevan", "jaime", "quellon-greyjoy"))
mace, randyll, olenna, paxter = map(ability, ("mace", "randyll-tarly", "olenna", "paxter-redwyne"))
arthur, doran, elia = map(ability, ("arthur-dayne", "doran", "elia"))
eddard, hoster, howland, walder, lyanna = map(
    ability, ("eddard", "hoster-tully", "howland-reed", "walder-frey", "lyanna")
)


@module.event("{house} takes {amount} power from {victim} ({cause}).")
class PowerSeized(Event, frozen=True):
    house: str
    victim: str
    amount: int
    cause: str


@module.event("{house} keeps its victory point ({cause}).")
class PointKept(Event, frozen=True):
    house: str
    cause: str


# Targaryen


@module.question("{cause}: which of its units does {house} destroy?", rule(24), "choosing a unit to lose")
def burn(game: Thrones, house: str, cause: str, units: list[Placed]) -> Form[list[Placed]]:
    return some_units(units, 1)


async def _burn(game: Thrones, side: Side, card: str) -> None:
    units = [placed for placed in open_to_cards(game, in_combat(game, side)) if not placed.unit.routed]
    if units and not spared(game, side):
        await destroy(game, await burn(game, side.house, card, units), card)


@module.at(AFTER_CASUALTIES)
async def wildfire(game: Thrones) -> None:
    for side in game.combat.sides:
        if aerys.card in side.abilities:
            await _burn(game, game.opponent(side), aerys.card)
            await _burn(game, side, aerys.card)
        if rossart.card in side.abilities and not game.won(side):
            await _burn(game, game.opponent(side), rossart.card)


def _seize(game: Thrones, side: Side, amount: int, card: str) -> None:
    victim = game.opponent(side).house
    if taken := lose_power(game, victim, amount, None):
        game.announce(PowerSeized(side.house, victim, taken, card))
        gain_power(game, side.house, taken, None, earned=False)


@rhaegar.at(AFTER_COMBAT)
def ransom(game: Thrones, side: Side) -> None:
    if game.won(side):
        _seize(game, side, game.options(Options).rhaegar_power, rhaegar.card)


@varys.at(AFTER_COMBAT)
def little_birds(game: Thrones, side: Side) -> None:
    _seize(game, side, game.options(Options).varys_power, varys.card)


@module.question("Barristan Selmy: does {house} pay {price} power to keep its victory point?", rule(26))
def barristan_payment(game: Thrones, house: str, price: int) -> Form[bool]:
    return yes_or_no(default=True, able=game.power(house) >= price)


@module.at(FORCING)
async def the_bold(game: Thrones, side: Side) -> str | None:
    price = game.options(Options).barristan_price
    if barristan.card in side.abilities and await barristan_payment(game, side.house, price):
        lose_power(game, side.house, price, barristan.card)
        game.announce(PointKept(side.house, barristan.card))
        return CANCEL
    return None


# Baratheon


@module.event("Robert carries the March order into {area}.", rule(31))
class MarchCarried(Event, frozen=True):
    area: str


@robert.on(OCCUPIED)
def march_on(game: Thrones, side: Side) -> None:
    if side.order:
        game.state.orders[side.area] = Order(side.house, side.order)
        game.announce(MarchCarried(side.area))


@module.event("{house} places a footman in {area} ({cause}).")
class FootmanPlaced(Event, frozen=True):
    house: str
    area: str
    cause: str


@module.question("{cause}: where, if anywhere, does {house} place a footman?", rule(32))
def footman_area(game: Thrones, house: str, cause: str) -> Form[str | None]:
    supply, lands = Supply(game, house), game.lands_of(house) if stock(game, house)["footman"] else []
    return OneOf(
        [*(area for area in lands if supply.fits({area: 1})), None], "area", "Place it in", "Nowhere"
    )


@jon_arryn.at(AFTER_COMBAT)
async def call_a_bannerman(game: Thrones, side: Side) -> None:
    if game.won(side) and (area := await footman_area(game, side.house, jon_arryn.card)):
        place_units(game, area, [Unit(side.house, "footman")])
        game.announce(FootmanPlaced(side.house, area, jon_arryn.card))


@stannis.changes(SHIELD)
def holds_out(game: Thrones, shield: str | None, side: Side) -> str | None:
    return None if side.attacking else stannis.card


@corbray.adds_to(CARD_STRENGTH, SWORDS)
def when_attacking(game: Thrones, side: Side) -> bool:
    return side.attacking


@davos.changes(FIGHTERS, "opposing", "limit")
def runs_the_blockade(game: Thrones, fighters: list[Fighter], side: Side) -> None:
    for fighter in fighters if support_of(game, side) else ():
        if fighter.area != side.area and game.unit_types[fighter.unit.kind].afloat:
            fighter.counts(0, davos.card)


@module.question("Maester Cressen: which discarded card, if any, does {house} take back?", rule(37))
def cressen_card(game: Thrones, house: str) -> Form[str | None]:
    others = (card for card in game.piles(house).discards if card != cressen.card)
    return OneOf([*strongest_first(game, others), None], "card")


@cressen.at(AFTER_COMBAT)
async def nurse_one_back(game: Thrones, side: Side) -> None:
    if card := await cressen_card(game, side.house):
        take_back(game, side.house, [card], cressen.card)


# Lannister


# Before Doran Martell can cost Lannister its first point.
@module.on(FORCED, priority=-1)
def a_second_point(game: Thrones, loser: Side) -> None:
    winner = game.opponent(loser)
    unhurt = kevan.card in winner.abilities and not points_lost(game, winner.house)
    if unhurt and points(game, loser.house) > 1:
        lose_point(game, loser.house, kevan.card, winner.house)


@module.event("{cause} cancels the text of {card}.")
class TextCancelled(Event, frozen=True):
    card: str
    cause: str


@jaime.at(CANCEL_WINDOW)
def kingslayer(game: Thrones, side: Side) -> None:
    if aerys.card in (theirs := game.opponent(side).abilities):
        theirs.remove(aerys.card)
        game.announce(TextCancelled(aerys.card, jaime.card))


@quellon.adds_to(SWORDS)
def for_every_two_points_lost(game: Thrones, side: Side) -> int:
    return points_lost(game, side.house) // 2


# Tyrell


@module.question("Mace: which card, if any, does {house} discard for its icons?", rule(45))
def mace_discard(game: Thrones, house: str) -> Form[str | None]:
    return OneOf([None, *strongest_first(game, game.piles(house).hand)], "card")


@mace.at(REVEAL)
async def borrow_its_icons(game: Thrones, side: Side) -> None:
    if card := await mace_discard(game, side.house):
        discard(game, side.house, [card], mace.card)
        printed = game.rules[HOUSE_CARDS][card]
        icons = {"swords": printed.swords, "fortifications": printed.fortifications}
        side.boosts += [Term(count, mace.card, BY_TEXT, part) for part, count in icons.items() if count]


@randyll.at(AFTER_COMBAT)
def spoils(game: Thrones, side: Side) -> None:
    if game.won(side):
        gain_power(game, side.house, game.options(Options).tarly_power, randyll.card)


@module.question("Olenna: does {house} pay {price} power to make {loser} lose the victory point?", rule(47))
def olenna_payment(game: Thrones, house: str, loser: str, price: int) -> Form[bool]:
    return yes_or_no(default=True, able=game.power(house) >= price)


@module.at(FORCING)
async def at_a_price(game: Thrones, side: Side) -> str | None:
    if olenna.card not in side.abilities:
        return None
    winner, price = game.opponent(side).house, game.options(Options).olenna_price
    if await olenna_payment(game, winner, side.house, price):
        lose_power(game, winner, price, olenna.card)
        return None
    game.announce(PointKept(side.house, olenna.card))
    return CANCEL


@paxter.adds_to(CARD_STRENGTH)
def two_at_sea(game: Thrones, side: Side) -> int:
    return 2 * (side.area not in game.board.lands)


# Martell


@arthur.at(AFTER_COMBAT)
def dies_in_defeat(game: Thrones, side: Side) -> None:
    if not game.won(side):
        retire(game, side, arthur.card)


@doran.on(FORCED)
def vengeance(game: Thrones, side: Side) -> None:
    if points(game, winner := game.opponent(side).house) > 1:
        lose_point(game, winner, doran.card)


@elia.at(AFTER_COMBAT)
def mourned(game: Thrones, side: Side) -> None:
    if not game.won(side):
        gain_power(game, side.house, game.options(Options).elia_power, elia.card)


# Stark


@module.question("Eddard: does {house} add {strength} strength? It works once in the game.", rule(59))
def eddard_stand(game: Thrones, house: str, strength: int) -> Form[bool]:
    return yes_or_no()


@module.event("Eddard makes his stand, for +{strength}.", rule(59))
class StandMade(Event, frozen=True):
    strength: int


@eddard.at(REVEAL)
async def at_bay(game: Thrones, side: Side) -> None:
    state = module.state(game)
    strength = min(points_lost(game, side.house), game.options(Options).eddard_strength)
    if strength and not state.eddard_spent and await eddard_stand(game, side.house, strength):
        state.eddard_spent = True
        eddard.boost(side, strength)
        game.announce(StandMade(strength))


@hoster.adds_to(CARD_STRENGTH)
def when_supported(game: Thrones, side: Side) -> bool:
    return bool(support_of(game, side))


@module.changes(SHIELD)
def guards_the_last_point(game: Thrones, shield: str | None, side: Side) -> str | None:
    held = howland.card in game.piles(side.house).hand and howland.card not in side.cards
    return howland.card if held and points(game, side.house) == 1 else None


@walder.changes(SPARED)
def keeps_out_of_it(game: Thrones, spared: bool, side: Side) -> bool:
    return True


@module.event("{house} will pick the next Westeros card (Lyanna).", rule(65))
class PickTaken(Event, frozen=True):
    house: str


@lyanna.at(AFTER_COMBAT)
def takes_the_pick(game: Thrones, side: Side) -> None:
    module.state(game).picker = side.house
    game.announce(PickTaken(side.house))
