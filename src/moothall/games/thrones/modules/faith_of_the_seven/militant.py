"""Sparrows in combat."""

from collections import Counter
from typing import Any

from moothall.engine import ASK, CAUSES, NAMES, Event, Question, Term
from moothall.engine.forms import Depends, Form, Group, Json, OneOf, SomeOf
from moothall.games.thrones.combat.fight import COMBAT_ENDED
from moothall.games.thrones.combat.retreat import open_to
from moothall.games.thrones.combat.support import SUPPORT_CALLED
from moothall.games.thrones.common.treaties.hostility import INVIOLATE, OFFENDED, PRICES, of_support
from moothall.games.thrones.control import update_control
from moothall.games.thrones.modules.faith_of_the_seven.module import (
    SPARROW,
    Options,
    SparrowsLost,
    module,
    remove_sparrows,
    septon,
)
from moothall.games.thrones.pieces import SUPPORT
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Unit
from moothall.games.thrones.supply import Supply
from moothall.games.thrones.units import place_units, stock

BEATEN, DISPERSED = "sparrows-beaten", "sparrows-dispersed"


@module.event("{house} commits {sparrows} to the side of {backs}.", rule="faith-of-the-seven.13")
class SparrowsCommitted(Event, frozen=True):
    house: str
    sparrows: tuple[str, ...]
    backs: str


@module.event("A Sparrow in {area} becomes a footman of {house}.", rule="faith-of-the-seven.14")
class SparrowEnlisted(Event, frozen=True):
    house: str
    area: str


def within_call(game: Thrones) -> list[str]:
    """The area of each Sparrow that could join the combat."""
    embattled, board = game.combat.area, game.board
    near = (embattled, *board.lands_by[embattled]) if embattled in board.lands else ()
    return [area for area in module.state(game).sparrows if area in near]


def may_back(game: Thrones, house: str) -> list[str]:
    """As for any support: never against the house's own, nor against those that a treaty shields."""
    sides, safe = game.combat.sides, INVIOLATE.apply(game, [], house, SUPPORT)
    own = [side for side in sides if game.one_family(house, side.house)]
    return [
        side.house for side in own or sides if side.house == house or game.opponent(side).house not in safe
    ]


@module.question(
    "Does {house} commit Sparrows to the combat in {area}?", "faith-of-the-seven.13", "rousing the Sparrows"
)
def commit(game: Thrones, house: str, area: str) -> Form[dict[str, Any]]:
    sparrows, sides = within_call(game), may_back(game, house)
    which = SomeOf[str](sparrows, 1, len(sparrows), "area", "Sparrows in")
    return Group(
        {
            "side": OneOf([None, *sides], "house", "Fight for", "Nobody"),
            "sparrows": Depends("side", dict.fromkeys(sides, which)),
        }
    )


@module.warns(commit)
def price_of_zeal(game: Thrones, house: str, draft: Json, area: str) -> list[str]:
    if not (backed := draft.get("side")):
        return []
    fate = "Committed Sparrows are gone after the combat. If they win, those on your own or free land enlist."
    return [fate, *PRICES.apply(game, [], house, of_support(game, house, {area: backed}))]


@module.at(SUPPORT_CALLED)
async def take_up_arms(game: Thrones) -> None:
    combat, house = game.combat, septon(game)
    if not (house and within_call(game) and may_back(game, house)):
        return
    chosen = await commit(game, house, combat.area)
    for side in combat.sides:
        if side.house == chosen["side"]:
            each = game.options(Options).strength
            terms = [Term(each, SPARROW, (area,), "support") for area in chosen["sparrows"]]
            side.aid.setdefault(house, []).extend(terms)
            game.announce(SparrowsCommitted(house, (SPARROW,) * len(terms), side.house))
            OFFENDED.send(game, house, of_support(game, house, {combat.area: side.house}))


def _enlist(game: Thrones, house: str, committed: list[str]) -> None:
    """All of them leave before any is fed as a footman, and those already beside the house go first."""
    sparrows, dispersed = module.state(game).sparrows, Counter[str]()
    for area in committed:
        sparrows.remove(area)
    for area in sorted(committed, key=lambda area: game.occupant(area) != house):
        room = stock(game, house)["footman"] > 0 and Supply(game, house).fits({area: 1})
        if room and house in game.players and open_to(game, house, area):
            place_units(game, area, [Unit(house, "footman")])
            game.announce(SparrowEnlisted(house, area))
        else:
            dispersed[area] += 1
    for area, count in dispersed.items():
        game.announce(SparrowsLost((SPARROW,) * count, area, DISPERSED))


@module.at(COMBAT_ENDED)
async def neutral_no_more(game: Thrones) -> None:
    for side in game.combat.sides:
        for house, terms in side.aid.items():
            committed = Counter(term.detail[0] for term in terms if term.source == SPARROW)
            committed &= Counter(module.state(game).sparrows)
            if game.won(side):
                _enlist(game, house, list(committed.elements()))
                await update_control(game)
            else:
                for area, count in committed.items():
                    remove_sparrows(game, area, count, BEATEN)


def _only_my_own(game: Thrones, question: Question[Any], _: Json) -> Json:
    fighting = any(game.one_family(question.actor, side.house) for side in game.combat.sides)
    return ASK if fighting else {"side": None}


module.instruction(
    "own-combats",
    "As Septon, ask me about Sparrows only in my own combats",
    {commit: _only_my_own},
    rule="faith-of-the-seven.13",
    usual=True,
)
module.register(NAMES, {BEATEN: "their side lost", DISPERSED: "no place for them after the victory"})
module.register(CAUSES, dict.fromkeys((BEATEN, DISPERSED), "faith-of-the-seven.14"))
