"""What a host can correct, or enter from a game begun elsewhere."""

from typing import Any

from moothall.engine import Refusal
from moothall.engine.corrections import KINDS, correctable, correction, uncorrectable
from moothall.engine.forms import Amount, Depends, Form, Group, OneOf, SomeOf
from moothall.games.houses.base import base
from moothall.games.houses.play import Houses
from moothall.games.houses.state import House, Peace
from moothall.games.houses.steps.founding import SheetForm, found_house
from moothall.games.houses.steps.pacts import LONGEST_PEACE
from moothall.games.houses.steps.turn import opening, turn
from moothall.games.houses.tables import LADDER, TRAITS

Given = dict[str, Any]
LATEST_TURN = 200
MOST_PRESTIGE = 300

base.register(
    KINDS,
    {
        "house": lambda game: game.living,
        "territory": lambda game: list(game.realm.territories),
        "title": lambda game: list(game.realm.titles),
    },
)
uncorrectable(base, "taking_orders", "motions", "paid_oaths")
correctable(base, "court_called", "A Court is called")
correctable(base, "unrest", values="territory")


def _house(game: Houses) -> OneOf[str]:
    return OneOf(list(game.state.houses), label="House")


def founding_form(game: Houses) -> Form[Given] | None:
    seated = [house.seat for house in game.state.houses.values()]
    seats = [seat for seat in game.rules.seat_ids if seat not in seated]
    return Group({"seat": OneOf(seats, label="Seat"), "sheet": SheetForm(game)}) if seats else None


@correction(base, "Add a House", founding_form)
def add_house(game: Houses, given: Given) -> str:
    seat, sheet = given["seat"], given["sheet"]
    if not (sheet.territory and sheet.trait and sheet.colour and sheet.name):
        raise Refusal("A House that already exists draws nothing by lot. Give all four of its details.")
    game.state.houses[sheet.name] = House(seat, sheet.colour, sheet.trait)
    game.state.holders[sheet.territory] = sheet.name
    game.flow.agenda.remove(found_house(seat))
    return game.rules.words.say("{seat} plays {name}", {"seat": seat, "name": sheet.name})


def turn_form(game: Houses) -> Form[int]:
    return Amount(1, LATEST_TURN, "Give orders for Turn", max(1, game.state.turn))


@correction(base, "Turn", turn_form, "turn")
def go_to_turn(game: Houses, number: int) -> str:
    state, steps = game.state, game.rules.schedules[turn.name]
    state.turn, state.orders, state.motions, state.paid_oaths = number, {}, [], []
    game.dice.begin_turn(number)
    founding = [step for step in game.flow.agenda if step.name == found_house.name]
    game.flow.agenda[:] = founding + steps[steps.index(opening()) + 1 :]
    return f"play goes on from the orders of Turn {number}"


def standing_form(game: Houses) -> Form[Given] | None:
    def standing(house: House) -> Form[Any]:
        most = max(MOST_PRESTIGE, 2 * abs(house.prestige))
        prestige = Amount(-most, most, "Prestige", house.prestige)
        return Group({"prestige": prestige, "rank": OneOf(LADDER, label="Rank")})

    cases = {name: standing(house) for name, house in game.state.houses.items()}
    return Group({"house": _house(game), "has": Depends("house", cases)}) if cases else None


@correction(base, "Prestige and rank", standing_form, "houses")
def prestige_and_rank(game: Houses, given: Given) -> str:
    house, has = game.state.houses[given["house"]], given["has"]
    house.prestige, house.rank = has["prestige"], has["rank"]
    return game.rules.words.say("{house} is {rank}, with {prestige} Prestige", given | has)


def trait_form(game: Houses) -> Form[Given] | None:
    return (
        Group({"house": _house(game), "trait": OneOf(list(TRAITS), label="Trait")}) if game.living else None
    )


@correction(base, "Trait", trait_form)
def trait(game: Houses, given: Given) -> None:
    game.state.houses[given["house"]].trait = given["trait"]


def _holder(game: Houses, nobody: str) -> OneOf[str | None]:
    return OneOf([None, *game.state.houses], label="Held by", decline=nobody)


def lands_form(game: Houses) -> Form[Given]:
    lands = sorted(game.realm.territories)
    return Group(
        {"house": _holder(game, "Neutral"), "lands": SomeOf(lands, 1, len(lands), label="Territories")}
    )


@correction(base, "Territories", lands_form, "holders")
def territories(game: Houses, given: Given) -> None:
    state = game.state
    for land in given["lands"]:
        _give(state.holders, land, given["house"])
    for name, house in state.houses.items():
        house.eliminated = not game.lands_of(name)


def titles_form(game: Houses) -> Form[Given]:
    return Group({"title": OneOf(list(game.realm.titles), label="Title"), "house": _holder(game, "Vacant")})


@correction(base, "Titles", titles_form, "titles")
def title(game: Houses, given: Given) -> None:
    _give(game.state.titles, given["title"], given["house"])


def _give(holders: dict[str, str], what: str, house: str | None) -> None:
    if house:
        holders[what] = house
    else:
        holders.pop(what, None)


def pacts_form(game: Houses) -> Form[Given] | None:
    houses, now = list(game.state.houses), game.state.turn
    ends = OneOf([None, *range(now + 1, now + LONGEST_PEACE + 1)], label="Blood Peace ends at Turn")
    fields: dict[str, Form[Any]] = {"houses": SomeOf(houses, 2, 2, label="Between"), "ends": ends}
    return Group(fields | {"married": OneOf((False, True), label="Married")}) if len(houses) > 1 else None


@correction(base, "Marriage and Blood Peace", pacts_form, "marriages", "peaces")
def pacts(game: Houses, given: Given) -> None:
    state = game.state
    one, other = (house for house in state.houses if house in given["houses"])
    state.marriages = [pair for pair in state.marriages if {*pair} != {one, other}]
    state.peaces = [peace for peace in state.peaces if {*peace.houses} != {one, other}]
    state.marriages += [(one, other)] * given["married"]
    if given["ends"]:
        state.peaces.append(Peace((one, other), given["ends"]))
