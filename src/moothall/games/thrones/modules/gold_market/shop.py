"""What gold buys in a mustering of all the houses."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from moothall.engine import ASK, FACES, NAMES, Event, Question, RuleSet, Term, by_default
from moothall.engine.forms import Depends, Form, Group, Json, OneOf
from moothall.engine.scene import Face
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.common.money.purses import gain_gold, gold_of, pay_gold
from moothall.games.thrones.levies import RECRUITS, Levy, Mustering
from moothall.games.thrones.map.drawing import EMBLEMS, add_art, figure, placed
from moothall.games.thrones.modules.gold_market.homes import reactivate
from moothall.games.thrones.modules.gold_market.module import Options, module, trading
from moothall.games.thrones.muster import CALL_ANSWERED, CALLED
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import gain_power, lose_power, room_for_power
from moothall.games.thrones.state import Unit
from moothall.games.thrones.supply import BARRELS, LEVELS, set_supply
from moothall.games.thrones.units import place_units

TROOPS = {"brigand": "footman", "smuggler": "ship", "sellsword": "knight"}
SELL, POWER, BARREL, REACTIVATE = "sell-power", "buy-power", "barrel", "reactivate"
PERMANENT, REVOLT = "fortified-permanent", "fortified-revolt"
BEFORE, AFTER = "before", "after"


class Ware(NamedTuple):
    title: str
    price: int
    text: str
    art: str


def wares(rules: RuleSet) -> dict[str, Ware]:
    at = rules.options[Options]
    permanent = "Your home garrison comes back, free, whenever you hold your home."
    revolt = "While another house holds your home, you still score it, muster and consolidate there."
    return {
        "brigand": Ware("Brigand", at.brigand, "A footman.", "footman"),
        "smuggler": Ware("Smuggler", at.smuggler, "A ship.", "ship"),
        "sellsword": Ware("Sellsword", at.sellsword, "A knight.", "knight"),
        SELL: Ware("Sell 1 power", 0, f"Gain {at.power_sells_for} gold.", "gold"),
        POWER: Ware("Buy 1 power", at.power_costs, "", "power-token"),
        BARREL: Ware("Barrel", at.barrel, "Supply +1, for good.", "barrel"),
        REACTIVATE: Ware("Reactivate your garrison", at.reactivate, "", "garrison"),
        PERMANENT: Ware("Fortify: permanent", at.fortify, permanent, PERMANENT),
        REVOLT: Ware("Fortify: revolt", at.fortify, revolt, REVOLT),
    }


def face(rules: RuleSet, name: str) -> Face:
    ware = wares(rules)[name]
    return Face(
        f"ware:{name}", ware.title, (f"{ware.price} gold. " * (ware.price > 0) + ware.text).strip(), ware.art
    )


@module.event("{house} pays {price} gold for {units} in {area}.", rule="gold-market.13")
class TroopsBought(Event, frozen=True):
    house: str
    units: tuple[str, ...]
    area: str
    price: int


@module.event("{house} pays {price} gold to fortify {area}: {how}.", "gold-market.18", "major")
class Fortified(Event, frozen=True):
    house: str
    area: str
    how: str
    price: int


def _sites(game: Thrones, house: str, kind: str) -> list[str]:
    castles = [area for area in game.lands_of(house) if area in game.board.castles]
    form = Mustering(game, house, dict.fromkeys(castles, game.rules[RECRUITS][kind].cost))
    form.recruits = {kind: form.recruits[kind]}

    def offered(**levy: str) -> Sequence[str]:
        return next(form.choices([levy])).options or ()

    able = (castle for castle in castles if kind in offered(castle=castle))
    return list(dict.fromkeys(site for castle in able for site in offered(castle=castle, recruit=kind)))


def _home(game: Thrones, house: str) -> str | None:
    """Its home with a garrison, while it controls that."""
    garrisons = module.state(game).garrisons
    return next((a for a, own in garrisons.items() if own.house == house == game.controller(a)), None)


@module.question("Does {house} buy anything, {when:raw} mustering?", "gold-market.12", "going to market")
def purchase(game: Thrones, house: str, when: str) -> Form[dict[str, Any]]:
    affordable = [name for name, ware in wares(game.rules).items() if ware.price <= gold_of(game, house)]
    sites = {name: _sites(game, house, TROOPS[name]) for name in affordable if name in TROOPS}
    home = _home(game, house)
    unfortified = home in game.state.garrisons and home not in module.state(game).fortified
    of_use = {name: bool(areas) for name, areas in sites.items()} | {
        SELL: game.power(house) > 0,
        POWER: room_for_power(game, house) > 0,
        BARREL: game.state.houses[house].supply < len(LEVELS) - 1,
        REACTIVATE: home is not None and home not in game.state.garrisons,
        PERMANENT: unfortified,
        REVOLT: unfortified,
    }
    label = f"One at a time, from {gold_of(game, house)} gold"
    return Group(
        {
            "buy": OneOf([None, *filter(of_use.get, affordable)], "ware", label, "Nothing more"),
            "area": Depends(
                "buy", {name: OneOf(to, "area", "Place it in") for name, to in sites.items() if to}
            ),
        }
    )


async def _buy(game: Thrones, house: str, name: str, area: str) -> None:
    state, price = module.state(game), wares(game.rules)[name].price
    if name in TROOPS:
        place_units(game, area, [Unit(house, TROOPS[name])])
        game.announce(TroopsBought(house, (TROOPS[name],), area, pay_gold(game, house, price, None)))
    elif name in (PERMANENT, REVOLT):
        state.fortified[area] = "permanent" if name == PERMANENT else "revolt"
        game.announce(Fortified(house, area, name, pay_gold(game, house, price, None)))
    elif name == SELL:
        lose_power(game, house, 1, "exchange")
        gain_gold(game, house, game.options(Options).power_sells_for, "exchange")
    else:
        pay_gold(game, house, price, "exchange" if name == POWER else "market")
        if name == POWER:
            gain_power(game, house, 1, "exchange", earned=False)
        elif name == REACTIVATE:
            reactivate(game, area)
        else:
            state.barrels[house] = state.barrels.get(house, 0) + 1
            await set_supply(game, house, game.state.houses[house].supply + 1)


async def go_shopping(game: Thrones, house: str, when: str) -> None:
    while house in game.players and (chosen := await purchase(game, house, when))["buy"]:
        await _buy(game, house, chosen["buy"], chosen.get("area") or _home(game, house) or "")


@trading.at(CALLED)
async def before_mustering(game: Thrones, house: str) -> None:
    await go_shopping(game, house, BEFORE)


@trading.at(CALL_ANSWERED)
async def after_mustering(game: Thrones, house: str, levies: list[Levy]) -> None:
    await go_shopping(game, house, AFTER)


@module.adds_to(BARRELS)
def bought_barrels(game: Thrones, house: str) -> Term:
    return Term(module.state(game).barrels.get(house, 0), "market")


def _only_afterwards(game: Thrones, question: Question[Any], _: Json) -> Json:
    return question.form.default() if question.args == (BEFORE,) else ASK


trading.instruction(
    "shop-once",
    "Offer me the market only after I muster",
    {purchase: _only_afterwards},
    rule="gold-market.12",
)
trading.instruction("no-shopping", "Don't offer me the market", {purchase: by_default}, rule="gold-market.12")
module.register(FACES, {"ware": face})
module.register(
    NAMES, {PERMANENT: "its garrison will always return", REVOLT: "it will revolt against any occupier"}
)
add_causes(
    module,
    {"market": ("the market", "gold-market.12"), "exchange": ("exchanged at the market", "gold-market.15")},
)
_SHIELD = figure("M14 14Q34 14 50 4 66 14 86 14V48Q86 80 50 96 14 80 14 48z")
add_art(
    module,
    {
        PERMANENT: _SHIELD + placed(EMBLEMS["muster"], 50, 46, 0.5),
        REVOLT: _SHIELD + placed(EMBLEMS["raid"], 50, 46, 0.5),
    },
)
