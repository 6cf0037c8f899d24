"""The True Heir: Stark and Targaryen may unite, and hold the gate of the North side by side."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from moothall.engine import Data, Event, Refusal, sealed
from moothall.engine.forms import Choice, Form, Group, Guided, Json, ListOf, OneOf, read, shown, yes_or_no
from moothall.engine.scene import Relations, Tie
from moothall.games.thrones.common.treaties.hostility import INVIOLATE
from moothall.games.thrones.common.treaties.relations import RELATIONS
from moothall.games.thrones.control import settle
from moothall.games.thrones.modules.night_king.lands import ESSOS
from moothall.games.thrones.modules.night_king.module import STARK, TARGARYEN, module
from moothall.games.thrones.pieces import MARCH
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.marching import MARCH_REACH
from moothall.games.thrones.supply import Supply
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


class Posting(Data):
    unit: str
    to: str


class Postings(Guided[list[Posting]]):
    """Each posting on offer keeps within supply, though only the whole answer has to."""

    def __init__(self, game: Thrones, house: str, units: Sequence[Placed], areas: Sequence[str]) -> None:
        self.units = Counter(placed.id for placed in units)
        self.areas = areas
        self.supply = Supply(game, house)
        self.types = game.unit_types

    def _changes(self, postings: Sequence[Posting]) -> Counter[str]:
        changes = Counter[str]()
        for posting in postings:
            origin, unit = Placed.parse(posting.unit)
            changes[origin] -= self.types[unit.kind].needs_supply
            changes[posting.to] += self.types[unit.kind].needs_supply
        return changes

    def _open_to(self, unit: str, made: list[Posting]) -> list[str]:
        others = (area for area in self.areas if area != Placed.parse(unit).area)
        return [area for area in others if self.supply.fits(self._changes([*made, Posting(unit, area)]))]

    def blank(self) -> Json:
        return []

    def choices(self, draft: Json) -> Iterator[Choice]:
        made = [Posting(**row) for row in draft if "to" in row]
        if len(made) < len(draft):
            yield Choice((len(made), "to"), self._open_to(draft[-1]["unit"], made), "area", "Post it to")
        elif left := [u for u in self.units - Counter(p.unit for p in made) if self._open_to(u, made)]:
            yield Choice((len(made), "unit"), left, "unit", "Unit to move", needed=False)

    def check(self, answer: Json) -> list[Posting]:
        postings = read(answer, list[Posting])
        for unit in Counter(posting.unit for posting in postings) - self.units:
            raise Refusal("There is no further {unit} that can be moved.", "night-king.42", unit=shown(unit))
        for posting in postings:
            if posting.to not in self.areas:
                raise Refusal("No unit can be posted to {area}.", "night-king.42", area=shown(posting.to))
        if not self.supply.fits(changes := self._changes(postings)):
            raise self.supply.refusal(changes, "night-king.42")
        return postings

    def shape(self) -> Form[Any]:
        posting: dict[str, Form[Any]] = {
            "unit": OneOf(list(self.units), "unit"),
            "to": OneOf(self.areas, "area", "To"),
        }
        return ListOf(Group(posting), self.units.total(), "Moves")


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
