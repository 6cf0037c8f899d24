"""The abilities of the Lannister, Tyrell and Martell cards."""

from typing import Any

from moothall.engine import NAMES, Event, Term
from moothall.engine.forms import Depends, Form, Group, OneOf, yes_or_no
from moothall.games.thrones.board import printed_board
from moothall.games.thrones.cards.ability import ABILITIES, BY_TEXT
from moothall.games.thrones.combat.fight import CARDS_REVEALED
from moothall.games.thrones.combat.playing import AFTER_COMBAT, CANCEL_WINDOW, OUTCOME, REVEAL
from moothall.games.thrones.combat.strength import CARD_STRENGTH, FORTIFICATIONS, SWORDS
from moothall.games.thrones.hands import HOUSE_CARDS, HouseCard, strongest_first
from moothall.games.thrones.influence import can_swap, move_on_track, swap_places
from moothall.games.thrones.modules.fan_decks.module import ability, discarded, module
from moothall.games.thrones.pieces import IRON_THRONE, RAID
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import gain_power
from moothall.games.thrones.state import Order, Side
from moothall.games.thrones.steps.planning import ORDER_TOKENS

jaime = ability("jaime-lannister")
kevan = ability("kevan-lannister")
cersei = ability("cersei-lannister")
qyburn = ability("qyburn")
mace = ability("mace-tyrell")
randyll = ability("randyll-tarly")
renly = ability("renly-baratheon")
margaery = ability("margaery-tyrell")
oberyn = ability("oberyn-martell")
ellaria = ability("ellaria-sand")
doran = ability("doran-martell")

ICONS, TEXT = "its-icons", "its-text"
module.register(NAMES, {ICONS: "its icons", TEXT: "its text"})


def printed(game: Thrones, cards: list[str]) -> list[HouseCard]:
    return [game.rules[HOUSE_CARDS][card] for card in cards]


@jaime.adds_to(SWORDS)
def the_swords_of_the_fallen(game: Thrones, side: Side) -> int:
    if not game.ahead(game.opponent(side).house, side.house, IRON_THRONE):
        return 0
    return sum(card.swords for card in printed(game, game.piles(side.house).discards))


@kevan.at(REVEAL)
def crown_lands(game: Thrones, side: Side) -> None:
    if (area := printed_board(game.state.map).areas.get(side.area)) and area.crowns:
        gain_power(game, side.house, 3, kevan.card)


@cersei.adds_to(CARD_STRENGTH)
def above_them(game: Thrones, side: Side) -> int:
    return 2 * game.ahead(side.house, game.opponent(side).house, IRON_THRONE)


@module.event("Qyburn copies {card}, for {part}.", "fan-decks.40")
class Copied(Event, frozen=True):
    card: str
    part: str


def worth_copying(game: Thrones, name: str) -> list[str]:
    card, cards = game.rules[HOUSE_CARDS][name], game.rules[HOUSE_CARDS].values()
    kin = (each.name for each in cards if (each.deck, each.house) == (card.deck, card.house) and each != card)
    # Card text knows its kin by their first names.
    names_another = any(
        other.removeprefix("Ser ").removeprefix("The ").split()[0] in card.text for other in kin
    )
    has_text = name in game.rules[ABILITIES] and not names_another
    return [ICONS] * bool(card.swords or card.fortifications) + [TEXT] * has_text


@module.question("Qyburn: which discard of {victim}, if any, does {house} copy?", "fan-decks.40")
def qyburn_copy(game: Thrones, house: str, victim: str) -> Form[dict[str, Any]]:
    parts = {card: worth_copying(game, card) for card in strongest_first(game, game.piles(victim).discards)}
    cases = {card: OneOf(its, label="Use") for card, its in parts.items() if its}
    return Group({"card": OneOf([None, *cases], "card", "Copy"), "part": Depends("card", cases)})


@module.at(CARDS_REVEALED, priority=20)
async def copy_a_discard(game: Thrones) -> None:
    for side in (side for side in game.combat.sides if qyburn.card in side.abilities):
        chosen = await qyburn_copy(game, side.house, game.opponent(side).house)
        if card := chosen["card"]:
            game.announce(Copied(card, chosen["part"]))
            if chosen["part"] == TEXT:
                side.abilities.append(card)
            else:
                module.state(game).copied = card


def copied(game: Thrones) -> list[HouseCard]:
    return printed(game, [card] if (card := module.state(game).copied) else [])


@qyburn.adds_to(SWORDS)
def copied_swords(game: Thrones, side: Side) -> int:
    return sum(card.swords for card in copied(game))


@qyburn.adds_to(FORTIFICATIONS)
def copied_fortifications(game: Thrones, side: Side) -> int:
    return sum(card.fortifications for card in copied(game))


@mace.adds_to(SWORDS)
def for_his_children(game: Thrones, side: Side) -> int:
    return discarded(game, side, "margaery-tyrell", "garlan-tyrell", "loras-tyrell")


@module.event("{house} places {order} in {area} ({cause}).")
class OrderGiven(Event, frozen=True):
    house: str
    order: str
    area: str
    cause: str


def give_order(game: Thrones, side: Side, token: str, cause: str) -> None:
    game.state.orders[side.area] = Order(side.house, token)
    game.announce(OrderGiven(side.house, token, side.area, cause))


@module.question("Randyll Tarly: does {house} keep the {order}, as its own order in {area}?", "fan-decks.14")
def keep_order(game: Thrones, house: str, order: str, area: str) -> Form[bool]:
    return yes_or_no()


@randyll.at(OUTCOME)
def note_their_order(game: Thrones, side: Side) -> None:
    """It will have left the board by the time that he may keep it."""
    if not side.attacking:
        module.state(game).spoils = game.combat.attacker.order
    elif (order := game.state.orders.get(side.area)) and not game.has_order(side.area, RAID):
        module.state(game).spoils = order.token


@randyll.at(AFTER_COMBAT)
async def seize_their_order(game: Thrones, side: Side) -> None:
    memory = module.state(game)
    token = memory.spoils if game.won(side) and game.occupant(side.area) == side.house else None
    if token and await keep_order(game, side.house, token, side.area):
        give_order(game, side, token, randyll.card)
        memory.kept.append(Order(side.house, token))


@module.changes(ORDER_TOKENS, "limit", priority=1)
def kept_orders_are_extra(game: Thrones, tokens: dict[str, int], house: str) -> dict[str, int]:
    for order in module.state(game).kept:
        if order.house == house:
            tokens = tokens | {order.token: tokens.get(order.token, 0) + 1}
    return tokens


@renly.at(AFTER_COMBAT)
def claim_the_throne(game: Thrones, side: Side) -> None:
    if game.won(side):
        move_on_track(game, side.house, IRON_THRONE, 0)


@module.question("On which track, if any, does {house} swap places with {other}?", "fan-decks.19")
def swap_track(game: Thrones, house: str, other: str) -> Form[str | None]:
    return OneOf([None, *(each for each in game.state.tracks if can_swap(game, house, other, each))], "track")


async def change_places(game: Thrones, side: Side) -> None:
    other = game.opponent(side).house
    if track := await swap_track(game, side.house, other):
        swap_places(game, side.house, other, track)


margaery.at(AFTER_COMBAT)(change_places)


@oberyn.adds_to(SWORDS)
def out_for_revenge(game: Thrones, side: Side) -> bool:
    return side.house in module.state(game).beaten


@oberyn.adds_to(CARD_STRENGTH)
def two_stronger_for_revenge(game: Thrones, side: Side) -> int:
    return 2 * out_for_revenge(game, side)


@ellaria.adds_to(SWORDS)
def for_the_sand_snakes(game: Thrones, side: Side) -> int:
    return discarded(game, side, "obara-sand", "nymeria-sand", "tyene-sand")


@module.event("Doran Martell leaves both house cards without strength, icons or text.", "fan-decks.61")
class Blanked(Event, frozen=True):
    pass


def blanked(game: Thrones) -> bool:
    return any(doran.card in side.abilities for side in game.combat.sides)


@doran.at(CANCEL_WINDOW)
def blank_both_cards(game: Thrones, side: Side) -> None:
    game.opponent(side).abilities = []
    game.announce(Blanked())


@module.at(CARDS_REVEALED, priority=10)
def doran_comes_first(game: Thrones) -> None:
    for side in game.combat.sides:
        doran.resolve(game, side, CANCEL_WINDOW)


@module.adds_to(CARD_STRENGTH, "limit")
def no_strength(game: Thrones, side: Side) -> Term | None:
    return Term(0, doran.card, BY_TEXT, op="set") if blanked(game) else None


@module.adds_to(SWORDS)
def no_swords(game: Thrones, side: Side) -> Term | None:
    swords = sum(card.swords for card in printed(game, side.cards)) if blanked(game) else 0
    return Term(-swords, doran.card, BY_TEXT) if swords else None


@module.adds_to(FORTIFICATIONS)
def no_fortifications(game: Thrones, side: Side) -> Term | None:
    walls = sum(card.fortifications for card in printed(game, side.cards)) if blanked(game) else 0
    return Term(-walls, doran.card, BY_TEXT) if walls else None
