"""The starting armies, and the garrisons that return."""

from moothall.engine import Event
from moothall.games.thrones.board import CAPITAL
from moothall.games.thrones.modules.dragon_house_rules.module import Options, module
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Garrison
from moothall.games.thrones.steps.round import begin_round
from moothall.games.thrones.steps.setup import FACTS, Fact, facts

FORCES = ("unit", "supply")


@module.event("The garrison of {house} in {area} is raised again.", "dragon-house-rules.6")
class GarrisonRaised(Event, frozen=True):
    house: str
    area: str


@module.changes(FACTS, "set")
def a_vassals_forces_for_all(game: Thrones, table: list[Fact]) -> list[Fact] | None:
    if not game.options(Options).vassal_setup:
        return None
    kept = (fact for fact in table if fact.kind not in FORCES or fact.role != "player")
    return [fact._replace(role="") if fact.kind in FORCES else fact for fact in kept]


@module.changes(FACTS, "set", priority=1)
def a_footman_for_the_capital(game: Thrones, table: list[Fact]) -> list[Fact] | None:
    if not game.options(Options).lannister_capital:
        return None
    spared = ("unit", "lannister", "riverrun", "footman")
    table = [
        f._replace(value=str(int(f.value) - 1)) if (f.kind, f.house, f.area, f.item) == spared else f
        for f in table
    ]
    table = [fact for fact in table if (fact.kind, fact.area) != ("neutral", CAPITAL)]
    return [*table, Fact("unit", "lannister", "", CAPITAL, "footman", "1")]


@module.step(after=begin_round)
def raise_garrisons(game: Thrones) -> None:
    state = game.state
    held = [
        area
        for area, house in state.homes.items()
        if house == game.controller(area) and house in game.players
    ]
    bare = [area for area in held if area not in state.garrisons]
    for fact in facts(game) if bare and game.options(Options).garrisons_return else ():
        if fact.kind == "garrison" and fact.area in bare:
            state.garrisons[fact.area] = Garrison(state.homes[fact.area], int(fact.value))
            game.announce(GarrisonRaised(state.homes[fact.area], fact.area))
