"""The True Heir: Stark and Targaryen may unite, and hold the gate of the North side by side."""

from collections import Counter

from moothall.engine import Event, sealed
from moothall.engine.forms import Form, yes_or_no
from moothall.engine.scene import Relations, Tie
from moothall.games.thrones.common.treaties.hostility import INVIOLATE
from moothall.games.thrones.common.treaties.relations import RELATIONS
from moothall.games.thrones.control import settle
from moothall.games.thrones.modules.night_king.lands import ESSOS
from moothall.games.thrones.modules.night_king.module import STARK, TARGARYEN, module
from moothall.games.thrones.modules.night_king.postings import Posting, Postings
from moothall.games.thrones.pieces import MARCH
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.marching import MARCH_REACH
from moothall.games.thrones.transport import defended, guards
from moothall.games.thrones.units import Placed, all_units, move_units

PHASE = "The True Heir"
WINTERFELL = "winterfell"
KIN = {STARK: TARGARYEN, TARGARYEN: STARK}

united = module.rule("united", when=lambda game: module.state(game).united)


@module.event("The True Heir is found: Stark and Targaryen unite.", "night-king.41", "major")
class HousesUnited(Event, frozen=True):
    pass


@module.event("Stark and Targaryen do not unite.", "night-king.41")
class UnionRefused(Event, frozen=True):
    pass


@module.event("{house} posts {units} from {origin} to {to}.", "night-king.42")
class Posted(Event, frozen=True):
    house: str
    units: tuple[str, ...]
    origin: str
    to: str


def gate(game: Thrones) -> list[str]:
    return [area for area in (WINTERFELL, *game.board.lands_by[WINTERFELL]) if area not in game.state.blocked]


@module.question("Does {house} unite with {other}? Both must agree.", "night-king.41", "weighing a union")
def unite(game: Thrones, house: str, other: str) -> Form[bool]:
    return yes_or_no()


@module.question(
    "Which units, if any, does {house} post in and around Winterfell?", "night-king.42", "manning the gate"
)
def man_the_gate(game: Thrones, house: str) -> Form[list[Posting]]:
    sources, hosts = (gate(game), (None, STARK)) if house == STARK else (list(ESSOS), (None, *KIN))
    units = [
        each for each in all_units(game, house) if each.area in sources and each.area in game.board.lands
    ]
    areas = [
        area for area in gate(game) if game.controller(area) in hosts and not defended(game, area, house)
    ]
    return Postings(game, house, units, areas)


@module.step(PHASE)
async def post_units(game: Thrones, house: str) -> None:
    moves = Counter((*Placed.parse(each.unit), each.to) for each in await man_the_gate(game, house))
    for (origin, unit, to), count in moves.items():
        move_units(game, [unit] * count, origin, to)
        game.announce(Posted(house, (unit.kind,) * count, origin, to))
    await settle(game)


@module.step(PHASE)
async def true_heir(game: Thrones) -> None:
    state = module.state(game)
    if state.united or not set(KIN) <= set(game.players) or set(KIN).isdisjoint(state.recruiters):
        return
    answers = await sealed(game, (unite(game, house, other) for house, other in KIN.items()))
    state.united = all(answers.values())
    game.announce(HousesUnited() if state.united else UnionRefused())
    if state.united:
        game.next(*map(post_units, KIN))


@united.changes(MARCH_REACH)
def over_the_narrow_sea(game: Thrones, reach: dict[str, list[str]], house: str, origin: str) -> None:
    if house == TARGARYEN and origin in ESSOS & game.board.lands and game.controller(WINTERFELL) in KIN:
        for kind, areas in reach.items():
            reach[kind] = list(dict.fromkeys(areas + gate(game)))


@united.changes(MARCH_REACH, "limit")
def never_against_kin(game: Thrones, reach: dict[str, list[str]], house: str, origin: str) -> None:
    """Unlike a ban on hostile marches, this leaves an area that is held by a token alone open."""
    if kin := KIN.get(house):
        closed = {*game.occupied(kin), *(area for area, its in guards(game).items() if its.house == kin)}
        for kind, areas in reach.items():
            reach[kind] = [area for area in areas if area not in closed]


@united.changes(INVIOLATE)
def no_raid_or_support_against_kin(game: Thrones, safe: list[str], house: str, kind: str) -> list[str] | None:
    return [*safe, KIN[house]] if house in KIN and kind != MARCH else None


@united.changes(RELATIONS)
def on_the_chart(game: Thrones, chart: Relations) -> None:
    chart.ties.append(Tie(STARK, TARGARYEN, "United by the True Heir", "tie-shield"))
