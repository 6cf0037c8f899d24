"""The Master of Chains: wildfire, and envoys to Essos."""

from typing import Any

from moothall.engine import Event
from moothall.engine.forms import Amount, Depends, Form, Group, Json, OneOf
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.common.treaties.hostility import INVIOLATE, OFFENDED, PRICES, holder_of, of_march
from moothall.games.thrones.control import settle
from moothall.games.thrones.data import DATA, rows
from moothall.games.thrones.modules.small_council.module import CHAINS, PHASE, Options, holder, module
from moothall.games.thrones.modules.small_council.settlers import room_for_a_footman, send_a_footman
from moothall.games.thrones.pieces import MARCH
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import lose_power
from moothall.games.thrones.steps.march import MARCH_TURN
from moothall.games.thrones.units import LAID_WASTE, Placed, destroy

BREW, ENVOY, WILDFIRE = "make-wildfire", "send-an-envoy", "wildfire-counter"
ESSOS = [row["id"] for row in rows(DATA / "areas.csv") if (row["board"], row["kind"]) == ("essos", "land")]

add_causes(
    module,
    {
        BREW: ("make wildfire", "small-council.46"),
        ENVOY: ("send an envoy", "small-council.49"),
        WILDFIRE: ("wildfire", "small-council.47"),
    },
)


@module.event("{house} pays {price} power for wildfire, and now has {count}.", "small-council.46", "major")
class WildfireMade(Event, frozen=True):
    house: str
    price: int
    count: int


@module.event("{house} looses wildfire on {area}, and everything there burns.", "small-council.47", "major")
class Burned(Event, frozen=True):
    house: str
    area: str


def the_work(game: Thrones, house: str) -> Group:
    most = game.power(house) // game.options(Options).wildfire_price
    lands = (area for area in ESSOS if area in game.board.lands and game.controller(area) in (None, house))
    free = room_for_a_footman(game, house, lands)
    return Group(
        {
            "action": OneOf([None, *[BREW] * bool(most), *[ENVOY] * bool(free)], decline="Nothing"),
            "counters": Depends("action", {BREW: Amount(1, most, "Counters")} if most else {}),
            "area": Depends("action", {ENVOY: OneOf(free, "area", "To")} if free else {}),
        }
    )


@module.question(
    "What does {house} do as Master of Chains? Wildfire, at {price} power, destroys all in an area.",
    "small-council.45",
    "sitting in council",
)
def chains(game: Thrones, house: str, price: int) -> Form[dict[str, Any]]:
    return the_work(game, house)


@module.step(PHASE)
async def work_the_chains(game: Thrones) -> None:
    house, price = holder(game, CHAINS), game.options(Options).wildfire_price
    if house is None or the_work(game, house).only() == {"action": None}:
        return
    chosen, counters = await chains(game, house, price), module.state(game).wildfire
    if chosen["action"] == BREW:
        counters[house] = counters.get(house, 0) + chosen["counters"]
        game.announce(
            WildfireMade(house, lose_power(game, house, price * chosen["counters"], None), counters[house])
        )
    elif chosen["action"] == ENVOY:
        send_a_footman(game, house, chosen["area"], ENVOY)
        await settle(game)


def flammable(game: Thrones, house: str) -> list[str]:
    safe = INVIOLATE.apply(game, [], house, MARCH)
    areas = (area.id for area in game.board.areas.values() if area.kind != "port")
    return [area for area in areas if area not in game.state.blocked and holder_of(game, area) not in safe]


@module.question(
    "Where, if anywhere, does {house} loose its wildfire? Everything there is destroyed.",
    "small-council.47",
    "marching",
)
def burn(game: Thrones, house: str) -> Form[str | None]:
    return OneOf([None, *flammable(game, house)], "area", "Burn", "Keep it")


@module.warns(burn)
def price_of_a_fire(game: Thrones, house: str, area: Json) -> list[str]:
    own = ["This is your own area."] if area and holder_of(game, area) == house else []
    return PRICES.apply(game, own, house, of_march(game, house, [area] if area else []))


@module.at(MARCH_TURN, priority=-10)
async def loose_the_wildfire(game: Thrones, house: str) -> None:
    state, counters = game.state, module.state(game).wildfire
    if not counters.get(house) or house not in game.players or not (area := await burn(game, house)):
        return
    counters[house] -= 1
    OFFENDED.send(game, house, of_march(game, house, [area]))
    game.announce(Burned(house, area))
    for pieces in (state.garrisons, state.neutral_forces, state.power_tokens, state.orders):
        pieces.pop(area, None)
    LAID_WASTE.send(game, area)
    await destroy(game, [Placed(area, unit) for unit in state.units.get(area, ())], WILDFIRE)
    await settle(game)
