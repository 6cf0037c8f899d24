"""How the two Masters meddle in other houses' combats."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from moothall.engine import ASK, FACES, Event, Question, RuleSet, Term, by_default
from moothall.engine.forms import Depends, Form, Group, Json, OneOf
from moothall.engine.scene import Face
from moothall.games.thrones.board import CAPITAL
from moothall.games.thrones.cards.ability import ABILITIES
from moothall.games.thrones.combat import playing
from moothall.games.thrones.combat.fight import CALLED_OFF, CARDS_REVEALED, COMBAT_ENDED, SUPPORT_SETTLED
from moothall.games.thrones.combat.strength import FORTIFICATIONS, STRENGTH, SWORDS
from moothall.games.thrones.combat.support import support_of
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.hands import HOUSE_CARDS, CardsDiscarded, refill
from moothall.games.thrones.influence import ready_holder
from moothall.games.thrones.modules.court_characters.module import (
    COIN,
    COIN_HOUSE,
    ROYAL_HOUSE,
    WHISPER,
    Options,
    court,
    habit,
    module,
    rule,
)
from moothall.games.thrones.modules.court_characters.phase import put_out_of_the_game
from moothall.games.thrones.modules.court_characters.victory import lose_tokens
from moothall.games.thrones.pieces import RAVEN
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import gain_power
from moothall.games.thrones.state import Side

BLOOD_AND_FIRE = "blood-and-fire"
CITY_WATCH, KNIFE, VOYAGE, LOVER = "the-city-watch", "knife-behind-throat", "voyage", "only-lover"
# Before and after every card's text.
_FIRST, _LAST = -100, 100


@module.event("Master of Whisper flips the Raven, and plays {card} for {house}.", rule(24), "major")
class CardLent(Event, frozen=True):
    house: str
    card: str


@module.question(
    "Blood and Fire: for which side in {area}, if any, does Master of Whisper play {card}?",
    rule(24),
    "weighing its card",
)
def lend(game: Thrones, seat: str, area: str, card: str) -> Form[str | None]:
    return OneOf([None, *(side.house for side in game.combat.sides)], "house", "Play it for", "Keep it")


@module.at(SUPPORT_SETTLED)
async def offer_the_saved_card(game: Thrones) -> None:
    state = court(game)
    if not (card := state.saved) or not ready_holder(game, RAVEN):
        return
    if house := await lend(game, WHISPER, game.combat.area, card):
        game.state.used_tokens.append(RAVEN)
        state.helped = house
        game.combat.side_of(house).abilities.append(card)
        game.announce(CardLent(house, card))


def lent_to(game: Thrones, house: str) -> str | None:
    state = court(game)
    return state.saved if state.helped == house else None


def _printed(figure: str, game: Thrones, side: Side) -> Term | None:
    """It is never among the side's own cards, so nothing that cancels or weakens those can reach it."""
    card = lent_to(game, side.house)
    return Term(getattr(game.rules[HOUSE_CARDS][card], figure), BLOOD_AND_FIRE, (card,)) if card else None


for tally, figure in ((STRENGTH, "strength"), (SWORDS, "swords"), (FORTIFICATIONS, "fortifications")):
    module.adds_to(tally)(partial(_printed, figure))


def _hold_the_text_back(window: playing.Window, game: Thrones, side: Side) -> None:
    """It waits for the house's own card, and stays out of sight while texts are cancelled."""
    state = court(game)
    if state.helped and (state.helped == side.house or window is playing.CANCEL_WINDOW):
        helped = game.combat.side_of(state.helped)
        helped.abilities = [card for card in helped.abilities if card != state.saved]


def _let_the_text_act(window: playing.Window, game: Thrones, side: Side) -> Any:
    state = court(game)
    if not (state.helped and state.saved):
        return None
    helped, ability = game.combat.side_of(state.helped), game.rules[ABILITIES].get(state.saved)
    if state.saved not in helped.abilities:
        helped.abilities.append(state.saved)
    return ability.resolve(game, side, window) if ability else None


for each in (playing.CANCEL_WINDOW, playing.IMMEDIATE, playing.REVEAL, playing.OUTCOME, playing.AFTER_COMBAT):
    module.at(each, _FIRST)(partial(_hold_the_text_back, each))
    module.at(each, _LAST)(partial(_let_the_text_act, each))


def the_card_is_spent(game: Thrones) -> None:
    state = court(game)
    if state.helped and state.saved:
        put_out_of_the_game(game, WHISPER, state.saved, BLOOD_AND_FIRE)
        state.helped = state.saved = None


module.at(COMBAT_ENDED, _LAST)(the_card_is_spent)
module.on(CALLED_OFF)(the_card_is_spent)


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
add_causes(module, {BLOOD_AND_FIRE: ("Blood and Fire", 24)})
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


@module.at(CARDS_REVEALED, _FIRST)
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


def _only_for_castles(game: Thrones, question: Question[Any], _: Json) -> Json:
    return ASK if game.combat.area in game.board.castles else None


habit(
    "castles-only",
    "Ask about my card only in combats for a castle",
    {lend: _only_for_castles},
    WHISPER,
    24,
    True,
)
habit("no-lending", "Don't ask me about my card", {lend: by_default}, WHISPER, 24)
habit("no-machinations", "Don't ask me about combats in King's Landing", {machinate: by_default}, COIN, 26)
