"""The ten phases of a round, and the Westeros cards whose work they take over."""

from moothall.engine import Event
from moothall.engine.forms import Form, OneOf
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.common.money.purses import gain_gold
from moothall.games.thrones.common.objectives.rule import RECOUNTING
from moothall.games.thrones.modules.diplomacy_module.cards import ALLIES, MUSTER, TOKEN, TRADE, discard_pair
from moothall.games.thrones.modules.diplomacy_module.crown import crown_privileges, repay_lenders
from moothall.games.thrones.modules.diplomacy_module.meetings import call_meetings
from moothall.games.thrones.modules.diplomacy_module.module import Options, module, pays_iron_price
from moothall.games.thrones.modules.diplomacy_module.pairing import card_step
from moothall.games.thrones.modules.diplomacy_module.payouts import (
    clear_pairs,
    come_due,
    powerplays,
    shares_of,
    support_comes_due,
)
from moothall.games.thrones.modules.diplomacy_module.ransoms import hostage_step
from moothall.games.thrones.modules.diplomacy_module.reaving import iron_price
from moothall.games.thrones.modules.diplomacy_module.talks import conclude_treaties, make_overtures
from moothall.games.thrones.modules.diplomacy_module.treasury import increase_debts
from moothall.games.thrones.modules.diplomacy_module.victory import check_victory
from moothall.games.thrones.modules.diplomacy_module.wars import prices_of_war
from moothall.games.thrones.muster import (
    MUSTERING_POINTS,
    SCHEDULED_MUSTERING,
    muster_house,
    mustering_points,
)
from moothall.games.thrones.pieces import SUPPORT
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import gain_power
from moothall.games.thrones.steps.consolidate import consolidation
from moothall.games.thrones.steps.raid import raids
from moothall.games.thrones.steps.round import advance_round, clean_up, planning_phase
from moothall.games.thrones.steps.westeros import WESTEROS_CARDS, WesterosCard
from moothall.games.thrones.supply import BARRELS, set_supply

add_causes(module, {"castle-taxes": ("taxes", "diplomacy-module.9")})


@module.event("{house} takes {points} more to muster with in {area}.", "diplomacy-module.82", "minor")
class PointsPlaced(Event, frozen=True):
    house: str
    points: int
    area: str


@module.step("Collect Taxes", gist="Castles pay gold.")
def collect_taxes(game: Thrones) -> None:
    for house in game.players:
        castles = len(game.castles_of(house))
        gain_gold(game, house, castles * game.options(Options).tax, "castle-taxes")
        gain_gold(game, house, castles * pays_iron_price(game, house), "iron-spoils")
    come_due(game, TRADE)


@module.step("Update Supply")
async def supply_house(game: Thrones, house: str) -> None:
    await set_supply(
        game, house, BARRELS.total(game, house).value - module.state(game).boycotts.pop(house, 0)
    )


@module.step("Update Supply", gist="Every house recounts its barrels.")
def update_supply(game: Thrones) -> None:
    game.next(*map(supply_house, game.turn_order))


@module.changes(RECOUNTING)
def only_in_its_own_phase(game: Thrones, recounting: bool) -> bool:
    return False


@module.question(
    "In which castle area does {house} have {points} more to muster with?", "diplomacy-module.82", "mustering"
)
def place_points(game: Thrones, house: str, points: int) -> Form[str]:
    return OneOf([area for area in game.castles_of(house) if area in mustering_points(game, house)], "area")


@module.step("Mustering")
async def muster_with_extras(game: Thrones, house: str) -> None:
    extra = module.state(game).extra_points
    grants = shares_of(game, house, MUSTER) + [1] * pays_iron_price(game, house)
    for points in grants if mustering_points(game, house).keys() & game.castles_of(house) else ():
        area = await place_points(game, house, points)
        extra[area] = extra.get(area, 0) + points
        game.announce(PointsPlaced(house, points, area))
    game.next(muster_house(house), extras_lapse())


@module.step("Mustering")
def extras_lapse(game: Thrones) -> None:
    module.state(game).extra_points = {}


@module.changes(MUSTERING_POINTS)
def with_extras(game: Thrones, points: dict[str, int], house: str) -> dict[str, int] | None:
    extra = module.state(game).extra_points
    return {area: own + extra.get(area, 0) for area, own in points.items()} if extra else None


@module.step("Mustering", gist="Every house musters in its castles.")
def mustering(game: Thrones) -> None:
    come_due(game, MUSTER)
    SCHEDULED_MUSTERING.send(game)
    game.next(*map(muster_with_extras, game.turn_order))


@module.step("Consolidate Power")
def power_comes_due(game: Thrones) -> None:
    come_due(game, TOKEN, ALLIES)
    for house in game.players:
        gain_power(game, house, len(game.castles_of(house)) * pays_iron_price(game, house), "iron-spoils")


def freeze(game: Thrones) -> None:
    game.state.banned.append(SUPPORT)
    module.state(game).frozen_round = game.state.round
    for pair in list(module.state(game).pairs):
        discard_pair(game, pair)


def _idle(name: str, wildling: bool = False) -> WesterosCard:
    text = "No effect, since every round has its own supply and mustering."
    return WesterosCard(name, "diplomacy-module.12", text, wildling=wildling)


module.register(
    WESTEROS_CARDS,
    {
        "supply": _idle("Supply"),
        "mustering": _idle("Mustering"),
        "a-throne-of-blades": _idle("A Throne of Blades", wildling=True),
        "web-of-lies": WesterosCard(
            "Web of Lies",
            "diplomacy-module.85",
            "No Support order may be placed this round. All pairs are discarded, and there are no ransoms, "
            "treaties or diplomacy cards.",
            freeze,
            wildling=True,
        ),
    },
    replace=True,
)

later_rounds = module.rule("later-rounds", when=lambda game: game.state.round > game.state.first_round)
diplomacy_phase = later_rounds.schedule(
    "diplomacy-phase",
    repay_lenders,
    iron_price,
    prices_of_war,
    hostage_step,
    call_meetings,
    make_overtures,
    conclude_treaties,
    card_step,
    crown_privileges,
)
upkeep = module.schedule("upkeep", collect_taxes, update_supply, mustering, power_comes_due)

module.move(diplomacy_phase, before=planning_phase, priority=-10)
module.move(powerplays, before=planning_phase, priority=10)
module.move(support_comes_due, before=raids, priority=-10)
module.move(upkeep, before=consolidation)
module.move(increase_debts, after=consolidation, priority=-10)
module.move(clear_pairs, after=clean_up)
module.move(check_victory, before=advance_round, priority=10)
