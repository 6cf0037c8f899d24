"""Westeros deck IV, which spreads loyalty to Targaryen."""

from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any

from moothall.engine import (
    CAUSES,
    NAMES,
    Event,
)
from moothall.engine.forms import (
    Depends,
    Form,
    Group,
    OneOf,
    SomeOf,
    yes_or_no,
)
from moothall.games.thrones.cards.westeros import add_westeros_cards
from moothall.games.thrones.control import settle
from moothall.games.thrones.data import DATA, rows
from moothall.games.thrones.expansions.mother.rules import HERE, PENTOS, TARGARYEN, essos
from moothall.games.thrones.expansions.mother.targaryen import DRAGON, grow_dragons, place_loyalty
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import lose_power
from moothall.games.thrones.state import Unit
from moothall.games.thrones.steps.westeros import (
    WESTEROS_DECKS,
    WesterosCard,
)
from moothall.games.thrones.supply import Supply
from moothall.games.thrones.transport import defended
from moothall.games.thrones.units import all_units, destroy, place_units, some_units, stock
from moothall.games.thrones.victory import scores

PRINTED = {row["id"]: row for row in rows(HERE / "deck-four.csv")}
WESTEROS_LANDS = list(
    dict.fromkeys(
        row["id"] for row in rows(DATA / "areas.csv") if row["kind"] == "land" and row["board"] != "essos"
    )
)
MOST_HOMES = 4


def if_it_can_pay(game: Thrones, options: Sequence[str]) -> list[str | None]:
    return [None, *(options if game.power(TARGARYEN) else ())]


@essos.question("{card}: does Targaryen pay {price} power?", "TX.deckfour.2")
def pay(game: Thrones, house: str, card: str, price: int) -> Form[bool]:
    return yes_or_no(able=game.power(house) >= price)


async def pays(game: Thrones, card: str, price: int) -> bool:
    paid = await pay(game, TARGARYEN, card, price)
    lose_power(game, TARGARYEN, price * paid, card)
    return paid


@essos.question("{card}: where does {house} place loyalty?", "TX.deckfour.1", "placing loyalty")
def loyalty_areas(
    game: Thrones, house: str, card: str, areas: Sequence[str], least: int, most: int
) -> Form[list[str]]:
    return SomeOf(areas, least, most, "area", "Loyalty in")


async def spread(game: Thrones, house: str, card: str, areas: Sequence[str], least: int, most: int) -> None:
    for area in await loyalty_areas(game, house, card, areas, least, most):
        place_loyalty(game, area)


async def one_more(game: Thrones, card: str, areas: Sequence[str]) -> None:
    if await pays(game, card, 1):
        await spread(game, TARGARYEN, card, areas, 1, 1)


async def domestic_disputes(game: Thrones, card: str) -> None:
    if await pays(game, card, 1):
        homes = [area for area, house in game.state.homes.items() if house != TARGARYEN]
        await spread(game, TARGARYEN, card, homes, 1, MOST_HOMES)


async def watering_the_seed(game: Thrones, card: str) -> None:
    if await pays(game, card, scores(game)[TARGARYEN]):
        rivers = [
            area.id
            for area in game.board.areas.values()
            if area.river and game.controller(area.id) != TARGARYEN
        ]
        await spread(game, TARGARYEN, card, rivers, 2, 2)


@essos.question("The Long Plan: does Targaryen pay 1 power to make a player place loyalty?", "TX.deckfour.10")
def long_plan(game: Thrones, house: str) -> Form[str | None]:
    return OneOf(if_it_can_pay(game, game.other_players(TARGARYEN)), "house")


async def the_long_plan(game: Thrones, card: str) -> None:
    if house := await long_plan(game, TARGARYEN):
        lose_power(game, TARGARYEN, 1, card)
        await spread(game, house, card, WESTEROS_LANDS, 2, 2)


@essos.event("{house} places a {unit} in {area} ({cause}).", rule="TX.deckfour.1")
class UnitArrived(Event, frozen=True):
    house: str
    unit: str
    area: str
    cause: str


def arrive(game: Thrones, house: str, kind: str, area: str, cause: str) -> None:
    place_units(game, area, [Unit(house, kind)])
    game.announce(UnitArrived(house, kind, area, cause))


@essos.question("Fire Made Flesh: what does Targaryen do?", "TX.deckfour.5")
def fire_made_flesh(game: Thrones, house: str) -> Form[dict[str, Any]]:
    dragons, tokens = all_units(game, house, DRAGON), essos.state(game).strength_tokens
    actions: list[str | None] = [None]
    if (
        stock(game, house)[DRAGON]
        and game.controller(PENTOS) == house
        and Supply(game, house).room(PENTOS, 1)
    ):
        actions.insert(0, "regain-dragon")
    if dragons and tokens:
        actions.append("sacrifice-dragon")
    return Group(
        {
            "action": OneOf(actions, decline="Nothing"),
            "dragon": Depends("action", {"sacrifice-dragon": some_units(dragons, 1)}),
            "round": Depends("action", {"sacrifice-dragon": OneOf(tokens[::-1], label="The token of round")}),
        }
    )


async def sacrifice_or_regain(game: Thrones, card: str) -> None:
    chosen = await fire_made_flesh(game, TARGARYEN)
    if chosen["action"] == "regain-dragon":
        arrive(game, TARGARYEN, DRAGON, PENTOS, card)
    elif chosen["action"]:
        await destroy(game, chosen["dragon"], card)
        grow_dragons(game, chosen["round"])


def land_units_in_stock(game: Thrones, house: str) -> list[str]:
    return [
        kind for kind, left in stock(game, house).items() if left > 0 and not game.unit_types[kind].afloat
    ]


@essos.question("Playing with Fire: where does loyalty go, and whose unit with it?", "TX.deckfour.6")
def fire_target(game: Thrones, house: str, areas: list[str], houses: list[str]) -> Form[dict[str, Any]]:
    return Group({"area": OneOf(areas, "area", "Area"), "house": OneOf(houses, "house", "House")})


@essos.question("Playing with Fire: which unit does {house} place in {area}?", "TX.deckfour.6")
def fire_unit(game: Thrones, house: str, area: str) -> Form[str]:
    return OneOf(land_units_in_stock(game, house), "unit-type")


async def playing_with_fire(game: Thrones, card: str) -> None:
    areas = [
        area for area in WESTEROS_LANDS if not (game.controller(area) or defended(game, area, TARGARYEN))
    ]
    houses = [house for house in game.other_players(TARGARYEN) if land_units_in_stock(game, house)]
    if areas and houses and await pays(game, card, 1):
        chosen = await fire_target(game, TARGARYEN, areas, houses)
        area, house = chosen["area"], chosen["house"]
        place_loyalty(game, area)
        arrive(game, house, await fire_unit(game, house, area), area, card)


@essos.event("{house} moves a loyalty token from {origin} to {to}.", rule="TX.deckfour.7")
class LoyaltyMoved(Event, frozen=True):
    house: str
    origin: str
    to: str


@essos.question("{card}: which loyalty token does {house} move?", "TX.deckfour.7", "moving loyalty")
def move_loyalty(game: Thrones, house: str, card: str) -> Form[dict[str, Any]]:
    ways = {area: OneOf(game.board.lands_by[area], "area", "To") for area in movable(game)}
    return Group({"from": OneOf(list(ways), "area", "From"), "to": Depends("from", ways)})


@essos.question(
    "Does Targaryen pay {price} power to send the token in {to} back to {origin}?", "TX.deckfour.7"
)
def undo_move(game: Thrones, house: str, origin: str, to: str, price: int) -> Form[bool]:
    return yes_or_no(able=game.power(house) >= price)


def movable(game: Thrones) -> list[str]:
    return [area for area in essos.state(game).loyalty if game.board.lands_by[area]]


def shift(game: Thrones, house: str, origin: str, to: str) -> None:
    state = essos.state(game)
    state.loyalty = dict(Counter(state.loyalty) - Counter([origin]) + Counter([to]))
    game.announce(LoyaltyMoved(house, origin, to))


@essos.step("Westeros phase")
async def loyalty_turn(game: Thrones, house: str, card: str, price: int) -> None:
    await settle(game)
    if movable(game) and house in game.players:
        move = await move_loyalty(game, house, card)
        shift(game, house, move["from"], move["to"])
        if await undo_move(game, TARGARYEN, move["from"], move["to"], price):
            lose_power(game, TARGARYEN, price, card)
            shift(game, TARGARYEN, move["to"], move["from"])


async def each_player_moves_one(game: Thrones, card: str, price: int, backwards: bool) -> None:
    players = game.players[::-1] if backwards else game.players
    game.next(*(loyalty_turn(house, card, price) for house in players))


EFFECTS: dict[str, Callable[[Thrones, str], Awaitable[None]]] = {
    "domestic-disputes": domestic_disputes,
    "empty-promises": partial(one_more, areas=("moat-cailin", "the-mountains-of-the-moon")),
    "fire-made-flesh": sacrifice_or_regain,
    "playing-with-fire": playing_with_fire,
    "scattering-dissent": partial(each_player_moves_one, price=1, backwards=True),
    "southron-ambitions": partial(one_more, areas=("the-boneway", "blackwater")),
    "strongholds-of-resistance": partial(one_more, areas=("white-harbor", "harrenhal")),
    "the-long-plan": the_long_plan,
    "watering-the-seed": watering_the_seed,
    "word-spreads-quickly": partial(each_player_moves_one, price=2, backwards=False),
}


async def resolve(game: Thrones, card: str) -> None:
    for area in PRINTED[card]["loyalty_areas"].split():
        place_loyalty(game, area)
    await EFFECTS[card](game, card)


add_westeros_cards(
    essos,
    {
        card: WesterosCard(row["name"], row["rule"], row["effect"], partial(resolve, card=card))
        for card, row in PRINTED.items()
    },
)
essos.register(CAUSES, {card: row["rule"] for card, row in PRINTED.items()})
essos.register(WESTEROS_DECKS, {"westeros-4": dict.fromkeys(PRINTED, 1)})
essos.register(
    NAMES,
    {
        "westeros-4": "deck IV",
        "regain-dragon": "bring a dragon back in Pentos",
        "sacrifice-dragon": "sacrifice a dragon for strength",
    },
)
