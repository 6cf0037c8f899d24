"""Blood and Fire: Master of Whisper plays its saved card in a combat."""

from functools import partial
from typing import Any

from moothall.engine import ASK, Event, Question, Term, by_default
from moothall.engine.forms import Form, Json, OneOf
from moothall.games.thrones.cards.ability import ABILITIES
from moothall.games.thrones.combat import playing
from moothall.games.thrones.combat.fight import CALLED_OFF, COMBAT_ENDED, SUPPORT_SETTLED
from moothall.games.thrones.combat.strength import FORTIFICATIONS, STRENGTH, SWORDS
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.hands import HOUSE_CARDS
from moothall.games.thrones.influence import ready_holder
from moothall.games.thrones.modules.court_characters.module import (
    WHISPER,
    court,
    habit,
    module,
    rule,
)
from moothall.games.thrones.modules.court_characters.phase import put_out_of_the_game
from moothall.games.thrones.pieces import RAVEN
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Side

BLOOD_AND_FIRE = "blood-and-fire"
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
add_causes(module, {BLOOD_AND_FIRE: ("Blood and Fire", 24)})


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
