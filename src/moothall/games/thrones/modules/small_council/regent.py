"""The Crown Regent's contracts with the Faceless Men."""

from typing import Any

from moothall.engine import Event, Secret
from moothall.engine.forms import Amount, Depends, Form, Group, OneOf
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.control import settle
from moothall.games.thrones.modules.small_council.module import (
    PHASE,
    REGENT,
    Contract,
    Options,
    holder,
    module,
)
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import lose_power
from moothall.games.thrones.steps.round import begin_round
from moothall.games.thrones.units import Placed, destroy, some_units

FACELESS_MAN = "faceless-man"

add_causes(module, {FACELESS_MAN: ("a Faceless Man", "small-council.28")})


@module.event(
    "{house} hires a Faceless Man, who will strike as round {round} begins.", "small-council.27", "major"
)
class ContractMade(Event, frozen=True):
    house: str
    round: int


@module.event("Your Faceless Man is bound for {area}.", "small-council.27")
class MarkNamed(Event, frozen=True):
    area: str


@module.event("The Faceless Man of {house} comes to {area}{outcome:raw}.", "small-council.28", "major")
class ContractDue(Event, frozen=True):
    house: str
    area: str
    outcome: str


def can_hire(game: Thrones, house: str) -> bool:
    return (
        game.state.round < game.state.last_round and game.power(house) >= game.options(Options).contract_price
    )


def a_contract(game: Thrones, house: str) -> Form[dict[str, Any]]:
    state = game.state
    areas = [
        area.id for area in game.board.areas.values() if area.kind != "port" and area.id not in state.blocked
    ]
    rounds = Amount(state.round + 1, state.last_round, "Round")
    cases = dict.fromkeys(areas if can_hire(game, house) else (), rounds)
    return Group(
        {"area": OneOf([None, *cases], "area", "Area", "No contract"), "round": Depends("area", cases)}
    )


@module.question(
    "Does {house} pay {price} power for a Faceless Man? He kills one unit in an area named in secret.",
    "small-council.27",
    "sitting in council",
)
def contract(game: Thrones, house: str, price: int) -> Form[dict[str, Any]]:
    return a_contract(game, house)


@module.step(PHASE)
async def hire_a_faceless_man(game: Thrones) -> None:
    state, house, price = module.state(game), holder(game, REGENT), game.options(Options).contract_price
    if house and can_hire(game, house) and (chosen := await contract(game, house, price))["area"]:
        number = game.state.round
        lose_power(game, house, price, REGENT)
        state.contracts.append(Contract(number, house, chosen["round"]))
        state.marks[number] = Secret(chosen["area"], (house,))
        game.announce(ContractMade(house, chosen["round"]))
        game.confide(MarkNamed(chosen["area"]), house)


def within_reach(game: Thrones, house: str, area: str) -> list[Placed]:
    units = game.state.units.get(area, ())
    return [Placed(area, unit) for unit in units if unit.house != house and unit.kind != "dragon"]


@module.question("Which unit in {area} does the Faceless Man of {house} kill?", "small-council.28")
def mark(game: Thrones, house: str, area: str) -> Form[list[Placed]]:
    return some_units(within_reach(game, house, area), 1)


# Modules are placed in order of id, so Martell's assassin stands nearer the start of the round.
@module.step("A Faceless Man", after=begin_round, gist="Any contract that is due is carried out.")
async def contracts_fall_due(game: Thrones) -> None:
    state = module.state(game)
    for due in [each for each in state.contracts if each.round <= game.state.round]:
        state.contracts.remove(due)
        if (secret := state.marks.pop(due.number, None)) is None:
            continue
        area = game.reveal(secret)
        found = due.buyer in game.players and within_reach(game, due.buyer, area)
        game.announce(ContractDue(due.buyer, area, "" if found else ", and finds nobody to kill"))
        if found:
            await destroy(game, await mark(game, due.buyer, area), FACELESS_MAN)
            await settle(game)
