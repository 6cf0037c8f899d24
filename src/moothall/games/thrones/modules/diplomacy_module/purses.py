"""Starting gold and gifts of it, unless another module keeps the purses."""

from typing import Any

from moothall.engine import ABSENT, Event
from moothall.engine.forms import Amount, Form, Group, OneOf
from moothall.games.thrones.common.money.purses import (
    PURSES,
    gold_in_play,
    gold_of,
    hand_gold,
)
from moothall.games.thrones.modules.diplomacy_module.module import Options, module
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.setup import shuffle_decks


@module.event("{house} gives {amount} gold to {to}.", "diplomacy-module.7")
class GoldGiven(Event, frozen=True):
    house: str
    to: str
    amount: int


@module.changes(PURSES, "base")
def own_purses(game: Thrones, _: dict[str, int] | None) -> dict[str, int] | None:
    return module.state(game).purses


# After any other module that deals gold.
@module.step("Set-up", after=shuffle_decks, priority=-1)
def fill_purses(game: Thrones) -> None:
    if not gold_in_play(game):
        module.state(game).purses = dict.fromkeys(game.players, game.options(Options).starting_gold)


def gift_form(game: Thrones, house: str) -> Form[dict[str, Any]] | None:
    if module.state(game).purses is None or not gold_of(game, house) or (game.asking and game.asking.sealed):
        return None
    others = [other for other in game.other_players(house) if not ABSENT.apply(game, False, other)]
    gift = {"to": OneOf(others, "house", "Give to"), "amount": Amount(1, gold_of(game, house), "Gold")}
    return Group(gift) if others else None


@module.act("Give gold", gift_form, "diplomacy-module.7", rare=True)
def give_gold(game: Thrones, house: str, gift: dict[str, Any]) -> None:
    game.announce(GoldGiven(house, gift["to"], hand_gold(game, house, gift["to"], gift["amount"])))
