"""The start of each round: who is the Septon, and who becomes a Sparrow."""

from moothall.engine import Event, Words, by_default
from moothall.engine.forms import Form, OneOf, yes_or_no
from moothall.engine.instructions import Switch
from moothall.games.thrones.board import CAPITAL
from moothall.games.thrones.common.forces.vacating import offer_to_keep
from moothall.games.thrones.control import settle
from moothall.games.thrones.modules.faith_of_the_seven.module import FINAL_ROUND, Options, module, septon
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.round import begin_round
from moothall.games.thrones.supply import reconcile
from moothall.games.thrones.units import Placed, all_units, lift_units
from moothall.games.thrones.victory import scores

CONVERTIBLE = ("footman", "knight")


@module.event(rule="faith-of-the-seven.1", weight="major")
class SeptonNamed(Event, frozen=True):
    house: str
    for_good: bool

    def sentence(self, words: Words) -> str:
        term = "for the rest of the game" if self.for_good else "for this round"
        return self.say(words, "{house} trails the other houses, and is the Septon " + term + ".")


@module.event("A Sparrow appears in {area}.", rule="faith-of-the-seven.6")
class SparrowAppeared(Event, frozen=True):
    area: str


@module.event("A {unit} of {house} in {area} becomes a Sparrow.", rule="faith-of-the-seven.7")
class Converted(Event, frozen=True):
    house: str
    unit: str
    area: str


def trailing(game: Thrones) -> str:
    """The player with the fewest points, then units, then land areas, and then the last in turn order."""
    points = scores(game)
    return min(
        reversed(game.players),
        key=lambda house: (points.get(house, 0), len(all_units(game, house)), len(game.lands_of(house))),
    )


def within_earshot(game: Thrones, house: str) -> list[Placed]:
    """The units that the house could convert."""
    sparrows = module.state(game).sparrows
    if len(sparrows) >= game.options(Options).sparrows:
        return []
    near = dict.fromkeys(land for area in sparrows for land in game.board.lands_by[area])
    return [
        Placed(area, unit)
        for area in near
        for unit in game.state.units.get(area, ())
        if unit.house != house and unit.kind in CONVERTIBLE
    ]


@module.question(
    "Which unit, if any, does {house} convert to a Sparrow?", "faith-of-the-seven.7", "preaching"
)
def convert(game: Thrones, house: str) -> Form[str | None]:
    units = dict.fromkeys(placed.id for placed in within_earshot(game, house))
    return OneOf([None, *units], "unit", "Convert", "Nobody")


@module.question(
    "The last unit of {house} in {area} has joined the Faith. Leave a power token to keep the area?",
    "faith-of-the-seven.9",
    "weighing a power token",
)
def keep_area(game: Thrones, house: str, area: str) -> Form[bool]:
    return yes_or_no(able=game.power(house) > 0)


async def take_vows(game: Thrones, convert: Placed) -> None:
    area, unit = convert
    lift_units(game, area, [unit])
    module.state(game).sparrows.append(area)
    game.announce(Converted(unit.house, unit.kind, area))
    if not game.occupant(area):
        await offer_to_keep(game, unit.house, area, keep_area)


async def rise_in_the_capital(game: Thrones) -> None:
    if CAPITAL not in game.board.lands or CAPITAL in game.state.blocked:
        return
    units = list(game.state.units.get(CAPITAL, ()))
    if footman := next((unit for unit in units if unit.kind == "footman"), None):
        await take_vows(game, Placed(CAPITAL, footman))
        return
    module.state(game).sparrows.append(CAPITAL)
    game.announce(SparrowAppeared(CAPITAL))
    for house in dict.fromkeys(unit.house for unit in units):
        await reconcile(game, house)


# After whatever else opens a round.
@module.step(
    "The Faith",
    after=begin_round,
    priority=-1,
    gist="Once it has arisen, the Septon may turn a unit into a Sparrow.",
)
async def preach(game: Thrones) -> None:
    state, now = module.state(game), game.state.round
    if now < game.options(Options).first_round:
        return
    leader = septon(game)
    if leader is None or now == FINAL_ROUND:
        leader = state.septon = trailing(game)
        game.announce(SeptonNamed(leader, now >= FINAL_ROUND))
    if not state.sparrows:
        await rise_in_the_capital(game)
    elif within_earshot(game, leader) and (chosen := await convert(game, leader)):
        await take_vows(game, Placed.parse(chosen))
    await settle(game)


def _for_the_septon(game: Thrones, seat: str) -> Switch | None:
    return Switch() if septon(game) == seat else None


module.instruction(
    "no-conversion",
    "Don't ask me to convert a unit",
    {convert: by_default},
    form=_for_the_septon,
    rule="faith-of-the-seven.7",
)
module.instruction(
    "keep-areas",
    "Leave a power token where the Faith takes my last unit",
    {keep_area: lambda game, question, setting: True},
    rule="faith-of-the-seven.9",
    usual=True,
)
