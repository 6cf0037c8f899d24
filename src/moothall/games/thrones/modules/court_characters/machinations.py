"""How Master of Coin meddles in a combat for King's Landing."""

from collections.abc import Callable
from typing import Any, NamedTuple

from moothall.engine import FACES, Event, RuleSet, Term, by_default
from moothall.engine.forms import Depends, Form, Group, OneOf
from moothall.engine.scene import Face
from moothall.games.thrones.board import CAPITAL
from moothall.games.thrones.combat import playing
from moothall.games.thrones.combat.fight import CARDS_REVEALED
from moothall.games.thrones.combat.support import support_of
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.hands import CardsDiscarded, refill
from moothall.games.thrones.modules.court_characters.module import (
    COIN,
    COIN_HOUSE,
    ROYAL_HOUSE,
    Options,
    court,
    habit,
    module,
    rule,
)
from moothall.games.thrones.modules.court_characters.victory import lose_tokens
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import gain_power

CITY_WATCH, KNIFE, VOYAGE, LOVER = "the-city-watch", "knife-behind-throat", "voyage", "only-lover"


def involved(game: Thrones) -> list[str]:
    """The houses attacking, defending or supporting."""
    sides, orders = game.combat.sides, game.state.orders
    backers = [orders[area].house for side in sides for area in support_of(game, side)]
    return list(dict.fromkeys([*(side.house for side in sides), *backers]))


def call_the_watch(game: Thrones, house: str) -> None:
    game.combat.side_of(house).boosts.append(Term(1, CITY_WATCH, part="support"))


def cancel_the_card(game: Thrones, house: str) -> None:
    side = game.combat.side_of(house)
    card = side.cards[0]
    playing.cast_aside(game, side, card)
    game.announce(CardsDiscarded(house, (card,), KNIFE))
    refill(game, house, [card])


def set_sail(game: Thrones, _: str) -> None:
    for house in involved(game):
        lose_tokens(game, house, 1, VOYAGE)


def call_on_the_lover(game: Thrones, _: str) -> None:
    gain_power(game, COIN_HOUSE, game.options(Options).lover, LOVER)


class Machination(NamedTuple):
    """`do` is given the house that it is aimed at, if it has one."""

    name: str
    rule: int
    text: str
    do: Callable[[Thrones, str], None]


MACHINATIONS = {
    CITY_WATCH: Machination("The City Watch", 27, "One side gets +1 support.", call_the_watch),
    KNIFE: Machination(
        "Knife Behind Throat",
        28,
        "Once: cancel the card of The Throne's or the Hand's house.",
        cancel_the_card,
    ),
    VOYAGE: Machination("Voyage", 29, "Once: each house in the combat loses a victory token.", set_sail),
    LOVER: Machination(
        "Only Lover", 30, "Once: Master of Coin's house gains {lover} power.", call_on_the_lover
    ),
}


def machination_face(rules: RuleSet, name: str) -> Face:
    its = MACHINATIONS[name]
    return Face(f"machination:{name}", its.name, its.text.format(lover=rules.options[Options].lover), COIN)


add_causes(module, {name: (its.name, its.rule) for name, its in MACHINATIONS.items()})
module.register(FACES, {"machination": machination_face})


@module.event("Master of Coin uses {cause}{aim:raw}.", weight="major")
class Machinated(Event, frozen=True):
    cause: str
    aim: str


@module.question(
    "The cards are face up in King's Landing. Does Master of Coin take a hand?", rule(26), "weighing a scheme"
)
def machinate(game: Thrones, seat: str) -> Form[dict[str, Any]]:
    state, sides = court(game), game.combat.sides
    exposed = [side.house for side in sides if side.cards and side.house in (ROYAL_HOUSE, state.hand)]
    left = [
        name for name in MACHINATIONS if name not in state.spent_machinations and (exposed or name != KNIFE)
    ]
    aims: dict[str, Form[Any]] = {CITY_WATCH: OneOf([side.house for side in sides], "house", "For")}
    if KNIFE in left:
        aims[KNIFE] = OneOf(exposed, "house", "Against")
    use = OneOf([None, *left], "machination", "Machination", "Stay out of it")
    return Group({"use": use, "house": Depends("use", aims)})


# Before any card's text.
@module.at(CARDS_REVEALED, priority=-100)
async def offer_a_machination(game: Thrones) -> None:
    if game.combat.area != CAPITAL or COIN_HOUSE in involved(game):
        return
    chosen = await machinate(game, COIN)
    if name := chosen["use"]:
        house = chosen.get("house", "")
        aim = f" {'against' if name == KNIFE else 'for'} {game.rules.words.name(house)}" if house else ""
        game.announce(Machinated(name, aim))
        if name != CITY_WATCH:
            court(game).spent_machinations.append(name)
        MACHINATIONS[name].do(game, house)


habit("no-machinations", "Don't ask me about combats in King's Landing", {machinate: by_default}, COIN, 26)
