"""The deck that all vassals share."""

from moothall.engine import Event, Filter, Secret, face_down
from moothall.engine.forms import Form, OneOf, yes_or_no
from moothall.games.thrones.cards.ability import Ability, play_instead
from moothall.games.thrones.combat.casualties import in_combat
from moothall.games.thrones.combat.fight import AFTER_CASUALTIES
from moothall.games.thrones.combat.playing import (
    AFTER_COMBAT,
    BEFORE_CARDS,
    CANCEL_WINDOW,
    CARD_PLAYED,
    DRAWN_HAND,
    REVEAL,
    playable,
    send_back,
)
from moothall.games.thrones.combat.strength import FIGHTERS, Fighter
from moothall.games.thrones.common.cards.decks import VASSAL_CARDS
from moothall.games.thrones.hands import HOUSE_CARDS, add_house_cards, printed_strength
from moothall.games.thrones.influence import move_on_track
from moothall.games.thrones.modules.vassals.module import as_printed, is_vassal, module
from moothall.games.thrones.pieces import FIEFDOMS
from moothall.games.thrones.play import PILES, Thrones
from moothall.games.thrones.power import lose_power
from moothall.games.thrones.state import House, Side, Unit
from moothall.games.thrones.supply import Supply
from moothall.games.thrones.units import Placed, destroy, open_to_cards, place_units, some_units, stock

DRAWN = 3
BRONN_PRICE = 2

DRAWS: Filter[Thrones, int, [str]] = Filter(
    "vassal-cards-drawn", "How many vassal cards a house draws for a combat, in place of its own."
)

add_house_cards(module, VASSAL_CARDS)

bronn = Ability("bronn", module)
beric = Ability("beric-dondarrion", module)
connington = Ability("jon-connington", module)
jaqen = Ability("jaqen-hghar", module)
syrio = Ability("syrio-forel", module)
varys = Ability("varys", module)


def draws(game: Thrones, house: str) -> int:
    return DRAWS.apply(game, DRAWN * is_vassal(game, house), house)


@module.at(BEFORE_CARDS)
def draw_three(game: Thrones, side: Side) -> None:
    state = module.state(game)
    if count := draws(game, side.house):
        if not (state.hands and as_printed(game)):
            cards = [name for name, card in game.rules[HOUSE_CARDS].items() if card.deck == "vassal"]
            state.deck[:0] = face_down(game.dice.shuffled(cards, "shuffle", "vassal-cards"))
        state.hands[side.house], state.deck = state.deck[:count], state.deck[count:]
        for card in state.hands[side.house]:
            game.show(card, game.seat_of(side.house))


@module.changes(PILES)
def the_three_drawn(game: Thrones, own: House, house: str) -> House | None:
    """Made anew each time, so nothing that is done to a vassal's cards lasts."""
    if not draws(game, house):
        return None
    return House(hand=[card.value for card in module.state(game).hands.get(house, ()) if card.value])


@module.changes(DRAWN_HAND)
def still_face_down(game: Thrones, cards: list[Secret[str]], house: str) -> list[Secret[str]] | None:
    return module.state(game).hands.get(house)


@module.on(CARD_PLAYED)
def turn_it_up(game: Thrones, side: Side, card: str) -> None:
    for secret in module.state(game).hands.get(side.house, ()):
        if secret.face == card:
            game.reveal(secret)


@module.at(AFTER_CASUALTIES)
def return_all_cards(game: Thrones) -> None:
    state = module.state(game)
    state.deck, state.hands = [], {}


@module.question("Bronn: does {house} pay 2 power to make him count 0?", "TX.vassalcard.1")
def bronn_payment(game: Thrones, house: str) -> Form[bool]:
    return yes_or_no(able=game.power(house) >= BRONN_PRICE)


@bronn.at(REVEAL)
async def can_be_bought(game: Thrones, side: Side) -> None:
    buyer = game.opponent(side).house
    if await bronn_payment(game, buyer):
        lose_power(game, buyer, BRONN_PRICE, bronn.card)
        bronn.boost(side, -printed_strength(game, bronn.card))


@module.question(
    "Beric Dondarrion: which unit of {house} is destroyed?", "TX.vassalcard.2", "taking casualties"
)
def beric_loss(game: Thrones, house: str, units: list[Placed]) -> Form[list[Placed]]:
    return some_units(units, 1)


@module.at(AFTER_CASUALTIES, priority=1)
async def victory_costs_beric_a_unit(game: Thrones) -> None:
    for side in game.combat.sides:
        units = open_to_cards(game, in_combat(game, side))
        if beric.card in side.abilities and game.won(side) and units:
            await destroy(game, await beric_loss(game, side.house, units), beric.card)


@module.event("Jon Connington raises a knight for {house} in {area}.", rule="TX.vassalcard.3")
class KnightRaised(Event, frozen=True):
    house: str
    area: str


@module.question("Jon Connington: where, if anywhere, does {house} gain a knight?", "TX.vassalcard.3")
def connington_area(game: Thrones, house: str, retreated_to: str | None) -> Form[str | None]:
    supply, homes = Supply(game, house), game.state.homes
    areas = [area for area in game.lands_of(house) if area == retreated_to or homes.get(area) == house]
    return OneOf([*(area for area in areas if supply.room(area, 1)), None], "area", "Place it in")


@connington.at(AFTER_COMBAT)
async def raise_a_knight(game: Thrones, side: Side) -> None:
    if game.won(side) or not stock(game, side.house).get("knight"):
        return
    if area := await connington_area(game, side.house, side.retreated_to or side.origin):
        place_units(game, area, [Unit(side.house, "knight")])
        game.announce(KnightRaised(side.house, area))


@jaqen.at(CANCEL_WINDOW)
async def a_card_at_random(game: Thrones, side: Side) -> None:
    opponent = game.opponent(side)
    for card in opponent.cards[:1]:
        send_back(game, opponent, card, jaqen.card)
        drawn = game.dice.shuffled(playable(game, opponent.house), "jaqen")[0]
        await play_instead(game, opponent, drawn, CANCEL_WINDOW)


@syrio.changes(FIGHTERS, "own", "limit")
@syrio.changes(FIGHTERS, "opposing", "limit")
def players_footmen_count_nothing(game: Thrones, fighters: list[Fighter], side: Side) -> None:
    if not side.attacking:
        for house in game.players:
            if not any(own.house == house and syrio.card in own.cards for own in game.combat.sides):
                syrio.strengthen(fighters, house, "footman", 0)


@varys.at(AFTER_COMBAT)
def first_on_fiefdoms(game: Thrones, side: Side) -> None:
    move_on_track(game, side.house, FIEFDOMS, 0)
