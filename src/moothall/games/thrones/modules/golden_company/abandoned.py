"""Company units left on their own: claimed by a neighbour, or standing as a neutral force."""

from moothall.engine import SCENE, Event, Refusal, by_default
from moothall.engine.forms import Form, OneOf, SomeOf, yes_or_no
from moothall.engine.scene import Piece, Scene
from moothall.games.thrones.combat.neutral import Moves
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.common.forces.hired import has_escort, kinds_in
from moothall.games.thrones.common.forces.lawless import raise_neutral_force
from moothall.games.thrones.common.money.auctions import gold_auction
from moothall.games.thrones.common.money.purses import gold_of, pay_gold
from moothall.games.thrones.control import SETTLED, SETTLING, settle_board
from moothall.games.thrones.modules.golden_company.module import (
    MATCHES,
    Options,
    misfit,
    module,
    of_the_company,
    price,
)
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Unit
from moothall.games.thrones.steps.march import MARCH_TURN, MARCH_TURN_ENDED, MARCHING
from moothall.games.thrones.steps.marching import MARCH_OBSTACLE, March, Marching
from moothall.games.thrones.units import Placed, destroy, lift_units, place_units


@module.event("{house} has abandoned {units} in {area}.", "golden-company.15", "major")
class Abandoned(Event, frozen=True):
    house: str
    units: tuple[str, ...]
    area: str


@module.event("{house} takes on {units}, in {area}.", rule="golden-company.16")
class TakenOn(Event, frozen=True):
    house: str
    units: tuple[str, ...]
    area: str


@module.event("The Company holds {area} for itself, as a neutral force of {force}.", "golden-company.19")
class TurnedNeutral(Event, frozen=True):
    area: str
    force: int


@module.event("The garrison of {house} in {area} is back at its post.", rule="golden-company.19")
class GarrisonBack(Event, frozen=True):
    house: str
    area: str


@module.question("Does {house} pay {cost} gold for {units}, abandoned in {area}?", "golden-company.18")
def claim_group(game: Thrones, house: str, units: tuple[str, ...], area: str, cost: int) -> Form[bool]:
    return yes_or_no(able=gold_of(game, house) >= cost)


@module.question("Where does {house} take {units}?", "golden-company.17", "placing the Company")
def place_group(game: Thrones, house: str, units: tuple[str, ...], areas: list[str]) -> Form[str]:
    return OneOf(areas, "area", "Take them to")


def _take_on(game: Thrones, house: str, group: tuple[str, ...], area: str) -> None:
    place_units(game, area, [Unit(house, kind) for kind in group])
    game.announce(TakenOn(house, group, area))


async def _claimed(game: Thrones, area: str, group: tuple[str, ...]) -> bool:
    def berths(house: str) -> list[str]:
        near = game.board.lands_by[area]
        return [to for to in near if not misfit(game, house, to, [*kinds_in(game, house, to), *group])]

    claimants, winner = [house for house in game.players if berths(house)], None
    if len(claimants) > 1:
        lot = game.rules.words.say("{units} in {area}", {"units": group, "area": area})
        winner = await gold_auction(game, lot, dict.fromkeys(claimants, 0), "company-auctioned")
    elif claimants:
        cost = game.options(Options).claim_multiplier * price(game.rules, group)
        if await claim_group(game, claimants[0], group, area, cost):
            winner = claimants[0]
            pay_gold(game, winner, cost, "company-claimed")
    if winner:
        _take_on(game, winner, group, await place_group(game, winner, group, berths(winner)))
    return winner is not None


async def _abandon(game: Thrones, house: str, area: str) -> None:
    state, group = module.state(game), tuple(of_the_company(kinds_in(game, house, area)))
    units = [unit for unit in game.units_of(house, area) if unit.kind in MATCHES]
    game.announce(Abandoned(house, group, area))
    if await _claimed(game, area, group):
        lift_units(game, area, units)
    elif len(units) < len(game.state.units[area]):
        await destroy(game, [Placed(area, unit) for unit in units], "company-dispersed")
    else:
        lift_units(game, area, units)
        strength = sum(game.unit_types[kind].strength for kind in group)
        raise_neutral_force(game, area, game.options(Options).neutral_multiplier * strength)
        state.groups[area] = list(group)
        if garrison := game.state.garrisons.pop(area, None):
            state.displaced[area] = garrison
        game.announce(TurnedNeutral(area, game.state.neutral_forces[area]))


@module.at(SETTLING)
async def look_to_the_abandoned(game: Thrones) -> None:
    state = module.state(game)
    state.groups = {area: group for area, group in state.groups.items() if area in game.state.neutral_forces}
    posts = {(area, u.house) for area, units in game.state.units.items() for u in units if u.kind in MATCHES}
    for area, house in sorted(posts):
        if not has_escort(game, kinds_in(game, house, area)):
            await settle_board(game)
            await _abandon(game, house, area)


@module.on(SETTLED, priority=-1)
def garrisons_come_back(game: Thrones) -> None:
    displaced = module.state(game).displaced
    for area in [area for area, garrison in displaced.items() if game.controller(area) == garrison.house]:
        game.state.garrisons[area] = displaced.pop(area)
        game.announce(GarrisonBack(game.state.garrisons[area].house, area))


def ransom(game: Thrones, area: str) -> int:
    return game.options(Options).neutral_multiplier * price(game.rules, module.state(game).groups[area])


@module.question(
    "Which neutral Company would {house} pay, not fight, if it marches there now?",
    "golden-company.20",
    "marching",
)
def parley(game: Thrones, house: str, areas: list[str]) -> Form[list[str]]:
    costs = "; ".join(f"{game.rules.words.name(area)}: {ransom(game, area)} gold" for area in areas)
    return SomeOf(areas, 0, len(areas), "area", f"Pay on arrival ({costs})")


@module.at(MARCH_TURN, priority=10)
async def offer_a_parley(game: Thrones, house: str) -> None:
    """A group that is to be paid is no neutral force while the march is being declared."""
    state, forces = module.state(game), game.state.neutral_forces
    if not state.groups or house not in game.players:
        return
    form = Marching(game, house, {})
    reach = {area for origin in form.origins for areas in form.reach(origin).values() for area in areas}
    near = [area for area in state.groups if area in reach and area in forces]
    if areas := [area for area in near if ransom(game, area) <= gold_of(game, house)]:
        state.parleys = {area: forces.pop(area) for area in await parley(game, house, areas)}


@module.changes(MARCH_OBSTACLE)
def all_must_be_paid(
    game: Thrones, refusal: Refusal | None, house: str, origin: str, moves: Moves
) -> Refusal | None:
    cost = sum(ransom(game, area) for area in module.state(game).parleys if area in moves)
    if cost and cost > gold_of(game, house):
        return Refusal(
            "That takes {cost} gold, which {house} lacks.", "golden-company.20", cost=cost, house=house
        )
    return None


# After any rule that might cancel the march.
@module.at(MARCHING, priority=200)
def pay_on_arrival(game: Thrones, house: str, march: March) -> None:
    state = module.state(game)
    for area in [area for area in state.parleys if area in march.by_destination]:
        pay_gold(game, house, ransom(game, area), "company-paid-off")
        del state.parleys[area]
        _take_on(game, house, tuple(state.groups.pop(area)), area)
    end_the_parleys(game, house)


@module.on(MARCH_TURN_ENDED)
def end_the_parleys(game: Thrones, house: str) -> None:
    state = module.state(game)
    game.state.neutral_forces |= state.parleys
    state.parleys = {}


@module.on(SCENE)
def neutral_groups(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    for area, group in module.state(game).groups.items():
        for kind in group:
            label = f"Neutral {game.rules.words.name(kind)}: the group costs {ransom(game, area)} gold"
            scene.pieces.append(Piece(area, kind, label))


add_causes(
    module,
    {
        "company-paid-off": ("winning the Company over", "golden-company.20"),
        "company-claimed": ("taking the Company on", "golden-company.18"),
        "company-dispersed": ("abandoned, with no ground to hold", "golden-company.15"),
    },
)
module.instruction(
    "no-claims",
    "Don't ask me about abandoned Company units",
    {claim_group: by_default, parley: by_default},
    rule="golden-company.18",
)
