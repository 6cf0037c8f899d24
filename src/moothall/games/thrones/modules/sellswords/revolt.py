"""A company that nobody pays takes the land for itself, and the unrest spreads from its camp."""

from moothall.engine import Event
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.common.forces.lawless import defence_of, overrun, strength_of
from moothall.games.thrones.control import SETTLED, settle
from moothall.games.thrones.modules.sellswords.module import (
    KINDS,
    CompanyFreed,
    Options,
    companies,
    deployed,
    employed_by,
    end_contract,
    module,
    survivors,
    troops_in,
)
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.westeros import resolve_westeros_cards
from moothall.games.thrones.transport import guards
from moothall.games.thrones.units import Placed, destroy

DIE = 6


@module.event("Nobody will pay {company}, and they rise against {house}.", "sellswords.39", "major")
class Disbanded(Event, frozen=True):
    company: str
    house: str


@module.event(
    "The die shows {roll}, and rebels hold {area} with a force of {force}.", "sellswords.39", "major"
)
class Revolted(Event, frozen=True):
    area: str
    roll: int
    force: int


@module.event("{area} stays quiet: the die shows {roll} against a defence of {defence}.", "sellswords.43")
class StayedQuiet(Event, frozen=True):
    area: str
    roll: int
    defence: int


@module.event("The camp of {company} is now in {area}, and unrest will spread from it.", "sellswords.42")
class RebelsCamped(Event, frozen=True):
    company: str
    area: str


async def _revolt(game: Thrones, area: str, roll: int, force: int) -> None:
    game.announce(Revolted(area, roll, force))
    await overrun(game, area, force)


@module.step("Sellswords revolt")
async def disband(game: Thrones, house: str) -> None:
    if not (name := employed_by(game, house)):
        return
    game.announce(Disbanded(name, house))
    forces = {}
    for area in sorted({area for area, _ in deployed(game, house)}):
        rebels = troops_in(game, house, area)
        others = [unit for unit in game.units_of(house, area) if unit.kind not in KINDS]
        strength = strength_of(game, area, rebels)
        defended = others or area in guards(game)
        crushed = defended and defence_of(game, area, others) >= strength
        await destroy(game, [Placed(area, unit) for unit in rebels], "crushed" if crushed else "turned-rebel")
        if not crushed:
            roll = game.dice.roll(DIE, "revolt", area)
            forces[area] = min(roll + strength // 2, game.options(Options).strongest_revolt)
            await _revolt(game, area, roll, forces[area])
    end_contract(game, name)
    if forces:
        companies(game)[name].camp = camp = max(forces, key=forces.__getitem__)
        game.announce(RebelsCamped(name, camp))
    elif survivors(game, name):
        game.announce(CompanyFreed(name))
    await settle(game)


def rebel_camps(game: Thrones) -> dict[str, str]:
    return {name: each.camp for name, each in companies(game).items() if each.camp and not each.employer}


@module.step("Unrest")
async def unrest(game: Thrones, area: str) -> None:
    walls = game.board.castles.get(area, 0)
    defence = defence_of(game, area, game.state.units.get(area, [])) + walls
    if area in game.state.neutral_forces or area in game.state.blocked or defence >= DIE:
        return
    if (roll := game.dice.roll(DIE, "unrest", area)) > defence:
        await _revolt(game, area, roll, roll + walls)
        await settle(game)
    else:
        game.announce(StayedQuiet(area, roll, defence))


@module.step(after=resolve_westeros_cards)
def unrest_spreads(game: Thrones) -> None:
    areas = {area for camp in rebel_camps(game).values() for area in game.board.lands_by[camp]}
    game.next(*map(unrest, sorted(areas)))


@module.event("The camp of {company} has fallen, and their revolt is over.", "sellswords.46", "major")
class RevoltEnded(Event, frozen=True):
    company: str


@module.on(SETTLED)
def the_camp_falls(game: Thrones) -> None:
    for name, camp in rebel_camps(game).items():
        if camp not in game.state.neutral_forces:
            end_contract(game, name)
            game.announce(RevoltEnded(name))


add_causes(
    module,
    {
        "crushed": ("their mutiny is crushed", "sellswords.40"),
        "turned-rebel": ("they turn rebel", "sellswords.39"),
    },
)
