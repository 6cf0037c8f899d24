"""House Targaryen: its dragons, its place at the foot of the tracks, and loyalty."""

from moothall.engine import (
    SCENE,
    Event,
)
from moothall.engine.scene import Gauge, Piece, Scene
from moothall.games.thrones.combat.strength import (
    FIGHTERS,
    Fighter,
)
from moothall.games.thrones.common.last_place import keep_targaryen_last
from moothall.games.thrones.control import SETTLED, settle
from moothall.games.thrones.expansions.mother.rules import PENTOS, TARGARYEN, essos
from moothall.games.thrones.modules.vassals.module import MAY_BE_VASSALS
from moothall.games.thrones.pieces import (
    UnitType,
    add_units,
)
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Garrison, Side
from moothall.games.thrones.steps.marching import MARCH_REACH
from moothall.games.thrones.steps.round import begin_round
from moothall.games.thrones.steps.setup import (
    facts,
    set_up_board,
)
from moothall.games.thrones.steps.westeros import (
    resolve_westeros_cards,
)
from moothall.games.thrones.units import OWNED
from moothall.games.thrones.victory import AIM, SCORES, counts_for

DRAGON = "dragon"
STOCK = {"footman": 8, "knight": 6, "siege-engine": 0, "ship": 8, DRAGON: 3}
STRENGTH_ROUNDS = (2, 4, 6, 8, 10)
LOYALTY_TOKENS = 20
PENTOS_GARRISON = 2

add_units(essos, {DRAGON: UnitType("dragon", "dragons", strength=0, stock=0, grows=True)})
keep_targaryen_last(essos, "TX.targaryen.3")


@essos.event("The dragons grow to strength {strength}.", "TX.dragon.3", "major")
class DragonsGrew(Event, frozen=True):
    strength: int


@essos.event("A loyalty token is placed in {area}.", rule="TX.loyalty.1")
class LoyaltyPlaced(Event, frozen=True):
    area: str


@essos.event("Targaryen wins {count} loyalty in {area}.", "TX.loyalty.3", "major")
class LoyaltyCollected(Event, frozen=True):
    area: str
    count: int


@essos.event("The garrison of Pentos is raised again.", rule="TX.targaryen.7")
class GarrisonReturned(Event, frozen=True):
    pass


@essos.step("Set-up", after=set_up_board)
def hatch(game: Thrones) -> None:
    state = essos.state(game)
    state.strength_tokens = list(STRENGTH_ROUNDS)
    state.loyalty = {fact.area: int(fact.value) for fact in facts(game) if fact.kind == "loyalty"}


@essos.changes(OWNED, "set")
def own_stock(game: Thrones, owned: dict[str, int], house: str) -> dict[str, int] | None:
    return dict(STOCK) if house == TARGARYEN else None


@essos.changes(MAY_BE_VASSALS)
def never_a_vassal(game: Thrones, houses: list[str]) -> list[str]:
    return [house for house in houses if house != TARGARYEN]


def grow_dragons(game: Thrones, token: int) -> None:
    state = essos.state(game)
    state.strength_tokens.remove(token)
    state.dragon_strength += 1
    game.announce(DragonsGrew(state.dragon_strength))


@essos.step(after=begin_round)
def raise_dragon_strength(game: Thrones) -> None:
    for token in [token for token in essos.state(game).strength_tokens if token <= game.state.round]:
        grow_dragons(game, token)


@essos.changes(FIGHTERS, "base")
def dragon_strength(game: Thrones, fighters: list[Fighter], side: Side) -> None:
    for fighter in fighters:
        if fighter.unit.kind == DRAGON:
            fighter.usual = fighter.strength = essos.state(game).dragon_strength


@essos.changes(MARCH_REACH)
def flight(game: Thrones, reach: dict[str, list[str]], house: str, origin: str) -> None:
    if DRAGON in reach:
        lands = (area.id for area in game.board.areas.values() if area.kind == "land")
        reach[DRAGON] = [area for area in lands if area != origin and area not in game.state.blocked]


def place_loyalty(game: Thrones, area: str) -> None:
    loyalty = essos.state(game).loyalty
    if sum(loyalty.values()) < LOYALTY_TOKENS:
        loyalty[area] = loyalty.get(area, 0) + 1
        game.announce(LoyaltyPlaced(area))


@essos.on(SETTLED)
def collect_loyalty(game: Thrones) -> None:
    state = essos.state(game)
    for area in [area for area in state.loyalty if game.controller(area) == TARGARYEN]:
        state.collected += state.loyalty[area]
        game.announce(LoyaltyCollected(area, state.loyalty.pop(area)))


@essos.on(SETTLED)
def garrison_returns(game: Thrones) -> None:
    if game.controller(PENTOS) == TARGARYEN and PENTOS not in game.state.garrisons:
        game.state.garrisons[PENTOS] = Garrison(TARGARYEN, PENTOS_GARRISON)
        game.announce(GarrisonReturned())


@essos.step("Westeros phase", after=resolve_westeros_cards)
async def gather_loyalty(game: Thrones) -> None:
    await settle(game)


@essos.changes(SCORES, "set")
def loyalty_scores(game: Thrones, points: dict[str, int]) -> dict[str, int]:
    return points | {TARGARYEN: essos.state(game).collected + counts_for(game, TARGARYEN, PENTOS)}


@essos.changes(AIM)
def to_win_loyalty(game: Thrones, _: str, house: str) -> str | None:
    if house != TARGARYEN:
        return None
    return (
        f"Win by scoring {game.state.score_to_win}: one for Pentos, and one for each loyalty token collected."
    )


@essos.on(SCENE)
def dragons_and_loyalty(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    state = essos.state(game)
    for area, count in state.loyalty.items():
        scene.pieces.append(
            Piece(area, "loyalty-token", f"Loyalty: {count}", spot="marker", value=str(count))
        )
    if PENTOS in scene.ground:
        scene.ground[PENTOS].icons.append("loyalty-token")
    marks = list(range(len(STRENGTH_ROUNDS) + 1))
    due = f" (next in round {state.strength_tokens[0]})" if state.strength_tokens else ""
    scene.panels.append(
        Gauge(state.dragon_strength, marks, DRAGON, id="dragons", title=f"Dragon strength{due}")
    )
