"""The abilities of the Stark, Tully, Greyjoy and Baratheon cards."""

from collections.abc import Container

from msgspec import structs

from moothall.engine import SCENE, Event, Term, by_default
from moothall.engine.forms import Amount, Form, OneOf, yes_or_no
from moothall.engine.scene import Note, Scene
from moothall.games.thrones.cards.ability import BY_TEXT
from moothall.games.thrones.combat.casualties import SPARED, in_combat, spared
from moothall.games.thrones.combat.fight import AFTER_CASUALTIES, CARDS_REVEALED
from moothall.games.thrones.combat.playing import AFTER_COMBAT, REVEAL, bearer, retire
from moothall.games.thrones.combat.strength import CARD_STRENGTH, FORTIFICATIONS, STRENGTH, SWORDS
from moothall.games.thrones.combat.support import support_of
from moothall.games.thrones.common.cards.foresight import decks_with_cards
from moothall.games.thrones.common.cards.thin_hands import DOOMED
from moothall.games.thrones.hands import HOUSE_CARDS, remove_from_game
from moothall.games.thrones.influence import move_on_track, move_to_last
from moothall.games.thrones.modules.fan_decks.module import ability, can_spare_a_card, discarded, fan, module
from moothall.games.thrones.modules.fan_decks.south import blanked, give_order
from moothall.games.thrones.pieces import CONSOLIDATE, IRON_THRONE
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import gain_power, lose_power
from moothall.games.thrones.state import Side
from moothall.games.thrones.steps.planning import Tokens
from moothall.games.thrones.units import Placed, destroy, ships_in, some_units

robb = ability("robb-stark")
sansa = ability("sansa-stark")
jon = ability("jon-snow")
walder = ability("walder-frey")
brynden = ability("brynden-tully")
roslin = ability("roslin-frey")
euron = ability("euron-crows-eye")
victarion = ability("victarion")
rodrik = ability("rodrik-the-reader")
moqorro = ability("moqorro")
stannis = ability("stannis-baratheon")
davos = ability("davos-seaworth")
melisandre = ability("melisandre")
axell = ability("axell-florent")

BRAN, SHIREEN = fan("bran-stark"), fan("shireen-baratheon")
INITIAL_STRENGTH = ("units", "order", "garrison", "support")


def falls(game: Thrones, side: Side) -> bool:
    beaten = robb.card in side.abilities and not game.won(side)
    return beaten and can_spare_a_card(game, bearer(side, robb.card))


@robb.at(AFTER_COMBAT)
def the_red_wedding(game: Thrones, side: Side) -> None:
    if falls(game, side):
        retire(game, side, robb.card)


@module.changes(DOOMED)
def past_ransom(game: Thrones, cards: list[str]) -> list[str]:
    return cards + [bearer(side, robb.card) for side in game.combat.sides if falls(game, side)]


def worth_of(game: Thrones, side: Side, parts: Container[str], card: str) -> int:
    """What some parts of a side's strength add up to. The card that asks is marked, so it sits this out."""
    marked = structs.replace(side, resolved=[*side.resolved, card])
    return sum(term.amount for term in STRENGTH.total(game, marked).terms if term.part in parts)


@module.adds_to(STRENGTH)
def their_support_counts_nothing(game: Thrones, side: Side) -> Term | None:
    opponent = game.opponent(side)
    for card in (sansa.card, brynden.card):
        acts = card in opponent.abilities and card not in side.resolved and (side.support or side.aid)
        if acts and (opponent.aid or not game.board.lands.isdisjoint(support_of(game, opponent))):
            return Term(-worth_of(game, side, ("support",), card), card, BY_TEXT, "support")
    return None


@roslin.adds_to(STRENGTH)
def behind_the_river(game: Thrones, side: Side) -> int:
    if side.attacking or not game.board.areas[side.area].river or roslin.card in side.resolved:
        return 0
    return worth_of(game, side, INITIAL_STRENGTH, roslin.card)


@module.adds_to(CARD_STRENGTH)
@module.adds_to(SWORDS)
def bran_watches_over_jon(game: Thrones, side: Side) -> Term | None:
    watched = jon.card in side.cards and discarded(game, side, "bran-stark") and not blanked(game)
    return Term(1, BRAN, BY_TEXT) if watched else None


@module.changes(SPARED)
def rodrik_guards_the_children(game: Thrones, safe: bool, side: Side) -> bool:
    children = BRAN in side.cards or sansa.card in side.cards
    return safe or (children and bool(discarded(game, side, "rodrik-cassel")))


@jon.adds_to(CARD_STRENGTH)
def king_in_the_north(game: Thrones, side: Side) -> int:
    return 3 * (robb.card in game.state.removed_cards)


@jon.adds_to(SWORDS)
def avenging_robb(game: Thrones, side: Side) -> int:
    return 2 * (robb.card in game.state.removed_cards)


@module.question("Walder Frey: which order, if any, does {house} place in {area}?", "fan-decks.63")
def walder_order(game: Thrones, house: str, area: str) -> Form[str | None]:
    placed = [order.token for at, order in game.state.orders.items() if order.house == house and at != area]
    unused = [
        token
        for token, count in Tokens(game, house).owned.items()
        if game.order_types[token].kinds == (CONSOLIDATE,) and placed.count(token) < count
    ]
    return OneOf([None, *unused], "order", "Order")


@walder.at(AFTER_COMBAT)
async def exact_the_toll(game: Thrones, side: Side) -> None:
    holds = game.won(side) and side.area in game.board.lands and game.occupant(side.area) == side.house
    if holds and (token := await walder_order(game, side.house, side.area)):
        give_order(game, side, token, walder.card)


@euron.adds_to(CARD_STRENGTH)
def on_deck(game: Thrones, side: Side) -> int:
    return 3 * bool(ships_in(game, side.house, side.area))


@euron.adds_to(SWORDS)
def two_swords_on_deck(game: Thrones, side: Side) -> int:
    return 2 * bool(ships_in(game, side.house, side.area))


@module.at(CARDS_REVEALED, priority=-1)
def count_the_ships(game: Thrones) -> None:
    sides = game.combat.sides
    module.state(game).ships = {side.house: ships_in(game, side.house, side.area) for side in sides}


@victarion.at(AFTER_COMBAT)
def the_iron_price(game: Thrones, side: Side) -> None:
    if game.won(side):
        gain_power(game, side.house, module.state(game).ships[side.house], victarion.card)


@module.event("{house} looks at the top card of {deck}.", "fan-decks.8")
class DeckGlimpsed(Event, frozen=True):
    house: str
    deck: str


@module.event("The top card of {deck} is {card}.", "fan-decks.8")
class TopCardSeen(Event, frozen=True):
    deck: str
    card: str


@module.question("Rodrik the Reader: of which deck, if any, does {house} see the top card?", "fan-decks.8")
def rodrik_deck(game: Thrones, house: str) -> Form[str | None]:
    return OneOf([None, *decks_with_cards(game)])


@rodrik.at(AFTER_COMBAT)
async def read_ahead(game: Thrones, side: Side) -> None:
    if game.won(side) and (deck := await rodrik_deck(game, side.house)):
        seat = game.seat_of(side.house)
        game.announce(DeckGlimpsed(side.house, deck))
        game.confide(TopCardSeen(deck, game.show(game.state.westeros_decks[deck][0], seat)), seat)


@module.adds_to(SWORDS)
def rodrik_blunts_them(game: Thrones, side: Side) -> Term | None:
    if rodrik.card not in game.opponent(side).abilities:
        return None
    return Term(-sum(game.rules[HOUSE_CARDS][card].swords for card in side.cards), rodrik.card, BY_TEXT)


@module.question(
    "Moqorro: for how many of its {ships} ships does {house} pay 1 power? The rest are destroyed.",
    "fan-decks.12",
    "paying for its ships",
)
def moqorro_payment(game: Thrones, house: str, ships: int) -> Form[int]:
    return Amount(0, min(ships, game.power(house)), "Ships", usual=ships)


@module.question("Moqorro: {house} must destroy {count} of its ships.", "fan-decks.12", "taking casualties")
def moqorro_losses(game: Thrones, house: str, count: int, ships: list[Placed]) -> Form[list[Placed]]:
    return some_units(ships, count)


module.instruction(
    "pay-moqorro",
    "Pay Moqorro for as many ships as I can",
    {moqorro_payment: by_default},
    rule="fan-decks.12",
    usual=True,
)


@module.at(AFTER_CASUALTIES, priority=2)
async def burn_the_unpaid(game: Thrones) -> None:
    for priest in (side for side in game.combat.sides if moqorro.card in side.abilities):
        for side in (game.opponent(priest), priest):
            ships = [each for each in in_combat(game, side) if game.unit_types[each.unit.kind].afloat]
            if not ships or spared(game, side):
                continue
            paid = await moqorro_payment(game, side.house, len(ships))
            if unpaid := len(ships) - lose_power(game, side.house, paid, moqorro.card):
                await destroy(game, await moqorro_losses(game, side.house, unpaid, ships), moqorro.card)


@stannis.at(AFTER_COMBAT)
def all_or_nothing(game: Thrones, side: Side) -> None:
    if game.won(side):
        move_on_track(game, side.house, IRON_THRONE, 0)
    else:
        move_to_last(game, side.house, IRON_THRONE)


@davos.adds_to(CARD_STRENGTH)
def shireen_in_hand(game: Thrones, side: Side) -> bool:
    return SHIREEN in game.piles(side.house).hand


@module.question("Melisandre: does {house} remove Shireen from the game?", "fan-decks.50")
def light_the_pyre(game: Thrones, house: str) -> Form[bool]:
    return yes_or_no()


@melisandre.at(REVEAL)
async def the_pyre(game: Thrones, side: Side) -> None:
    own = game.piles(side.house)
    at_hand = SHIREEN in own.hand + own.discards and can_spare_a_card(game, SHIREEN)
    if at_hand and await light_the_pyre(game, side.house):
        remove_from_game(game, side.house, SHIREEN, melisandre.card)
        module.state(game).pyre = True


@module.adds_to(CARD_STRENGTH, priority=1)
def after_the_pyre(game: Thrones, side: Side) -> Term | None:
    if not module.state(game).pyre:
        return None
    if davos.card in side.cards:
        return Term(0, melisandre.card, BY_TEXT, op="set")
    blessed = any(game.rules[HOUSE_CARDS][card].deck == fan("baratheon") for card in side.cards)
    return Term(1, melisandre.card, BY_TEXT) if blessed else None


@axell.adds_to(FORTIFICATIONS)
def shireen_is_discarded(game: Thrones, side: Side) -> int:
    return discarded(game, side, "shireen-baratheon")


@axell.adds_to(SWORDS)
def two_swords_for_shireen(game: Thrones, side: Side) -> int:
    return 2 * shireen_is_discarded(game, side)


@module.on(SCENE)
def what_lasts(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    if module.state(game).pyre:
        text = "Every Baratheon card has +1 strength, except Davos Seaworth, who counts 0."
        scene.panels.append(Note(text, id="pyre", title="Shireen has burned"))
