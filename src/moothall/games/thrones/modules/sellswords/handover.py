"""A deployed company changes employer, and fights the old one for the ground that they shared."""

from typing import Any

from moothall.engine import NAMES, Event, Term, Terms
from moothall.engine.forms import Depends, Form, Group, OneOf
from moothall.games.thrones.bidding import CLASH_CALLED
from moothall.games.thrones.combat.fight import KEEPS_OUT, fight
from moothall.games.thrones.combat.playing import BEFORE_CARDS
from moothall.games.thrones.combat.retreat import Withdrew, refuges
from moothall.games.thrones.combat.strength import STRENGTH
from moothall.games.thrones.common.money.auctions import gold_auction
from moothall.games.thrones.control import CONTROL, settle
from moothall.games.thrones.modules.sellswords.hiring import landings
from moothall.games.thrones.modules.sellswords.module import (
    GOLDEN,
    Turncoats,
    companies,
    deployed,
    employed_by,
    module,
    price_deployed,
)
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Combat, Side, Unit
from moothall.games.thrones.supply import Supply
from moothall.games.thrones.transport import guards
from moothall.games.thrones.units import (
    Placed,
    lift_units,
    move_units,
    open_to_cards,
    place_units,
    some_units,
)


@module.event("{house} wins {company} away from {former}.", "sellswords.32", "major")
class ChangedSides(Event, frozen=True):
    company: str
    former: str
    house: str


@module.event("{house} moves the camp of {company} to {area}.", rule="sellswords.36")
class CampMoved(Event, frozen=True):
    house: str
    company: str
    area: str


def loyal(game: Thrones, area: str) -> bool:
    return area in game.board.castles or area in guards(game)


async def auction_off(game: Thrones, name: str, employer_bids: bool) -> str | None:
    """Gives the winner, if anyone bid."""
    former = companies(game)[name].employer
    assert former
    bidders = {house: price_deployed(game, former) for house in game.players if not employed_by(game, house)}
    if employer_bids and former in game.players:
        bidders[former] = 0
    winner = await gold_auction(
        game, game.rules.words.name(name), bidders, "better-pay" if employer_bids else "unpaid-company"
    )
    if winner and winner != former:
        await _change_sides(game, name, former, winner)
    return winner


async def _change_sides(game: Thrones, name: str, former: str, house: str) -> None:
    turned: dict[str, list[Unit]] = {}
    for area, unit in deployed(game, former):
        lift_units(game, area, [unit])
        turned.setdefault(area, []).append(Unit(house, unit.kind, unit.routed))
    for area in [area for area in turned if not loyal(game, area) and not game.occupant(area)]:
        place_units(game, area, turned.pop(area))
    companies(game)[name].employer = house
    module.state(game).turncoats = Turncoats(former, turned)
    game.announce(ChangedSides(name, former, house))
    game.next(fight_for_the_ground(house, name))
    await settle(game)


@module.changes(CONTROL)
def held_until_it_is_fought_for(game: Thrones, control: dict[str, str]) -> None:
    if turncoats := module.state(game).turncoats:
        control |= dict.fromkeys(turncoats.units, turncoats.former)


@module.question("Where do the sellswords of {house} fight next?", "sellswords.33", "turning on its foe")
def next_fight(game: Thrones, house: str, areas: list[str]) -> Form[str]:
    return OneOf(areas, "area", "Fight in")


@module.question("Where does {house} move the camp of {company}?", "sellswords.36", "moving a camp")
def move_camp(game: Thrones, house: str, company: str, areas: list[str]) -> Form[str]:
    return OneOf(areas, "area", "Camp in")


@module.step("Sellswords change sides")
async def fight_for_the_ground(game: Thrones, house: str, name: str) -> None:
    state = module.state(game)
    if state.turncoats and state.turncoats.units:
        area = await next_fight(game, house, sorted(state.turncoats.units))
        game.state.combat = Combat(Side(house, area, area), Side(state.turncoats.former, area))
        place_units(game, area, state.turncoats.units.pop(area))
        game.next(fight_for_the_ground(house, name))
        await fight(game)
        await settle(game)
        return
    state.turncoats = None
    sites = list(dict.fromkeys([*(area for area, _ in deployed(game, house)), *landings(game, house)]))
    if sites and employed_by(game, house):
        companies(game)[name].camp = camp = await move_camp(game, house, name, sites)
        game.announce(CampMoved(house, name, camp))


def _betrayed(game: Thrones, side: Side) -> bool:
    return not side.attacking and game.state.combat is not None and module.state(game).turncoats is not None


@module.adds_to(STRENGTH)
def betrayal_and_walls(game: Thrones, side: Side) -> Terms:
    if not _betrayed(game, side):
        return None
    walls = game.board.castles.get(side.area, 0)
    return [Term(-1, "betrayed"), *([Term(walls, "loyal-walls")] if walls else [])]


@module.changes(KEEPS_OUT, "limit")
def they_are_inside_already(game: Thrones, kept_out: bool, side: Side) -> bool:
    return kept_out and not _betrayed(game, side)


@module.question("Does {house} withdraw any units from {area}?", "sellswords.34", "weighing a withdrawal")
def withdraw(game: Thrones, house: str, area: str) -> Form[dict[str, Any]]:
    units = open_to_cards(game, (Placed(area, unit) for unit in game.units_of(house, area)))
    supply, fed = Supply(game, house), sum(game.unit_types[unit.kind].needs_supply for _, unit in units)

    def most(to: str) -> int:
        return next((n for n in range(fed) if not supply.fits({to: n + 1, area: -n - 1})), len(units))

    cases = {to: some_units(units, 1, most(to)) for to in refuges(game, house, area) if most(to)}
    return Group({"to": OneOf([None, *cases], "area", "Withdraw to", "Stay"), "units": Depends("to", cases)})


@module.at(BEFORE_CARDS, priority=-1)
async def slip_out(game: Thrones, side: Side) -> None:
    if _betrayed(game, side) and loyal(game, side.area):
        chosen = await withdraw(game, side.house, side.area)
        if to := chosen["to"]:
            units = [placed.unit for placed in chosen["units"]]
            move_units(game, units, side.area, to)
            game.announce(Withdrew(side.house, tuple(unit.kind for unit in units), side.area, to))


@module.step("Sellswords seek better pay")
async def poach(game: Thrones, name: str) -> None:
    if companies(game)[name].employer:
        await auction_off(game, name, employer_bids=True)


@module.step()
def companies_up_for_bids(game: Thrones) -> None:
    names = (employed_by(game, house) for house in game.turn_order)
    game.next(*(poach(name) for name in names if name and name != GOLDEN))


@module.on(CLASH_CALLED)
def after_the_clash(game: Thrones) -> None:
    game.next(companies_up_for_bids())


module.register(NAMES, {"betrayed": "betrayed", "loyal-walls": "loyal walls"})
