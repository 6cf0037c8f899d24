"""The cards that change strength, icons and casualties."""

from collections.abc import Callable, Iterator
from functools import partial

from moothall.engine import NAMES, Term
from moothall.engine.forms import Form, Json, OneOf
from moothall.games.thrones.combat.casualties import in_combat
from moothall.games.thrones.combat.fight import (
    AFTER_CASUALTIES,
    CALLED_OFF,
    COMBAT_ENDED,
)
from moothall.games.thrones.combat.strength import (
    FIGHTERS,
    FORTIFICATIONS,
    STRENGTH,
    SWORDS,
    Fighter,
)
from moothall.games.thrones.combat.support import support_of
from moothall.games.thrones.hands import printed_strength
from moothall.games.thrones.modules.whispers_of_war.cards import (
    Card,
    Fields,
    card,
    one,
)
from moothall.games.thrones.modules.whispers_of_war.combat import (
    any_house,
    boost,
    combatants,
    has_played,
    in_force,
    meant,
)
from moothall.games.thrones.modules.whispers_of_war.free import move_up
from moothall.games.thrones.modules.whispers_of_war.module import Play, Shown, module, rule
from moothall.games.thrones.pieces import DEFENSE, FIEFDOMS
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Side
from moothall.games.thrones.units import Placed, destroy, open_to_cards, some_units

plans = card("defence-plans")
tactics = card("support-tactics")
rogue = card("rogue")
poison = card("vipers-poison")
trap = card("burning-oil-trap")
spears = card("long-spears")
rage = card("alchemys-rage")
banner = card("high-lords-banner")
wildfire = card("wildfire")

WEAKER, BLUNTER, BREACHED = "one-less-strength", "one-less-sword", "one-less-fortification"
module.register(
    NAMES,
    {WEAKER: "−1 strength", BLUNTER: "−1 sword", BREACHED: "−1 fortification"},
)


def when(its: Card, test: Callable[[Thrones, Side], object], **gains: int) -> None:
    """A card for the house's own combat, which may bring it strength and icons."""
    its.needs(lambda game, house: test(game, game.combat.side_of(house)))
    if gains:
        its.does(lambda game, house, play: boost(game.combat.side_of(house), its.id, **gains))


def defends(game: Thrones, side: Side) -> bool:
    return not side.attacking


def holds_a_castle(game: Thrones, side: Side) -> bool:
    return not side.attacking and side.area in game.board.castles


def on_land(game: Thrones, side: Side) -> bool:
    return side.area in game.board.lands


def footmen(game: Thrones, side: Side) -> int:
    return sum(game.is_a(unit, "footman") for unit in game.standing(side.house, side.area))


def fleet(game: Thrones, side: Side) -> list[Placed]:
    return [each for each in in_combat(game, side) if game.unit_types[each.unit.kind].afloat]


when(card("preparations"), defends, fortifications=1)
when(card("escape-tunnels"), holds_a_castle, fortifications=2)
when(card("oil-pots"), holds_a_castle, strength=1)
when(card("ambush"), lambda game, side: on_land(game, side) and side.area not in game.board.castles, swords=1)
when(rage, lambda game, side: on_land(game, side) and footmen(game, side), strength=1)
when(plans, lambda game, side: side.attacking)
when(poison, on_land)
when(trap, defends)
when(wildfire, fleet)


@module.adds_to(SWORDS, "limit")
@module.adds_to(FORTIFICATIONS, "limit")
def icons_are_never_below_zero(game: Thrones, side: Side) -> Term:
    return Term(0, "floor", op="at-least")


@module.adds_to(FORTIFICATIONS, "limit")
def rage_has_no_guard(game: Thrones, side: Side) -> Term | None:
    return Term(0, rage.id, op="set") if has_played(game, side, rage) else None


@module.adds_to(STRENGTH)
def their_plans_are_known(game: Thrones, side: Side) -> Term | None:
    if side.attacking or not in_force(game, plans) or not game.has_order(side.area, DEFENSE):
        return None
    return Term(-1, plans.id) if game.order_types[game.state.orders[side.area].token].bonus > 0 else None


@trap.does
def scald_the_attackers(game: Thrones, house: str, play: Play) -> None:
    boost(game.combat.attacker, trap.id, strength=-1, fortifications=-1)


@module.changes(FIGHTERS, "limit", priority=1)
def spears_stop_knights(game: Thrones, fighters: list[Fighter], side: Side) -> None:
    for shown in in_force(game, spears):
        if shown.house != side.house:
            knights = [each for each in fighters if each.area == side.area and game.is_a(each.unit, "knight")]
            knights.sort(key=lambda knight: -knight.strength)
            for knight in knights[: footmen(game, game.combat.side_of(shown.house))]:
                knight.counts(1, spears.id)


@banner.does
def raise_the_banner(game: Thrones, house: str, play: Play) -> None:
    own, strength = game.state.houses[house], partial(printed_strength, game)
    best = own.hand and max(map(strength, own.hand)) >= max(map(strength, own.discards), default=0)
    boost(game.combat.side_of(house), banner.id, 1 + bool(best), 1, 1)


@module.question("{card}: which of these units does {house} destroy?", rule(46), "taking casualties")
def sacrifice(game: Thrones, house: str, card: str, units: list[Placed]) -> Form[list[Placed]]:
    return some_units(units, 1)


@wildfire.does
async def light_a_fire_ship(game: Thrones, house: str, play: Play) -> None:
    side = game.combat.side_of(house)
    await destroy(game, await sacrifice(game, house, wildfire.id, fleet(game, side)), wildfire.id)
    boost(side, wildfire.id, strength=3, swords=2)


@module.at(AFTER_CASUALTIES, priority=3)
async def the_poison_works(game: Thrones) -> None:
    for shown in in_force(game, poison):
        victim = game.opponent(game.combat.side_of(shown.house))
        units = open_to_cards(game, in_combat(game, victim))
        if units := [each for each in units if any(game.is_a(each.unit, k) for k in ("footman", "knight"))]:
            await destroy(game, await sacrifice(game, victim.house, poison.id, units), poison.id)


def supporting(game: Thrones) -> dict[str, Side]:
    """In the order of the map."""
    backed = {area: side for side in game.combat.sides for area in support_of(game, side)}
    return {area: backed[area] for area in game.board.areas if area in backed}


@tactics.offers
def a_supporting_area(game: Thrones, house: str) -> Fields | None:
    return one("area", list(supporting(game)), "Strengthen the support from")


@tactics.is_set
def whom_to_help(game: Thrones, house: str) -> Fields:
    houses = sorted(game.state.houses, key=lambda other: other != house)
    return {
        "side": OneOf(houses, "house", "Help"),
        "backer": OneOf([None, *houses], "house", "Supported by", "Anyone"),
    }


@tactics.reads
def the_first_that_fits(game: Thrones, house: str, setting: Json) -> Json:
    for area, side in supporting(game).items():
        if side.house == setting["side"] and setting["backer"] in (None, game.state.orders[area].house):
            return {"area": area}
    return None


@tactics.does
def note_a_lesser_ally(game: Thrones, house: str, play: Play) -> None:
    if game.ahead(house, game.state.orders[play.area].house, FIEFDOMS):
        module.state(game).tacticians.append(Shown(house, play))


@module.adds_to(STRENGTH)
def better_support(game: Thrones, side: Side) -> Iterator[Term]:
    for shown in in_force(game, tactics):
        if shown.play.area in support_of(game, side):
            yield Term(1, tactics.id, (shown.play.area,), "support")


HARM = OneOf([WEAKER, BLUNTER, BREACHED], label="For")
rogue.offers(
    lambda game, house: {"house": OneOf(combatants(game, house), "house", "Against"), "effect": HARM}
)
rogue.is_set(lambda game, house: {"house": any_house(game, house), "effect": HARM})


@rogue.reads
def against_whom(game: Thrones, house: str, setting: Json) -> Json:
    return (victim := meant(game, house, setting)) and {"house": victim, "effect": setting["effect"]}


@rogue.does
def steal_an_icon(game: Thrones, house: str, play: Play) -> None:
    lost = {"swords": -(play.effect == BLUNTER), "fortifications": -(play.effect == BREACHED)}
    boost(game.combat.side_of(play.house), rogue.id, **lost)


# After the floor of 0, and before whatever replaces a whole strength.
@module.adds_to(STRENGTH, "limit")
def weakened_by_a_rogue(game: Thrones, side: Side) -> Iterator[Term]:
    for shown in in_force(game, rogue):
        if (shown.play.house, shown.play.effect) == (side.house, WEAKER):
            yield Term(-1, rogue.id)


@module.at(COMBAT_ENDED, priority=15)
@module.on(CALLED_OFF)
def close_the_combat(game: Thrones) -> None:
    state = module.state(game)
    backers = [area for side in game.combat.sides if game.won(side) for area in side.support]
    for shown in state.tacticians:
        if shown.play.area in backers:
            move_up(game, shown.house, FIEFDOMS)
    state.in_combat, state.tacticians = [], []
