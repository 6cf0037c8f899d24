"""Players may give each other power."""

from pathlib import Path
from typing import Any

from moothall.engine import ABSENT, Data, Event, Module
from moothall.engine.forms import Amount, Form, Group, OneOf
from moothall.games.thrones.bidding import bid
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import gain_power, lose_power, room_for_power

module: Module[Data] = Module(
    "gifts",
    "Gifts of power",
    "A player may give power to another at almost any time.",
    theme="From the expansions",
    rulebook=Path(__file__).with_name("rulebook.md"),
)


@module.event("{house} gives {amount} power to {to}.", rule="TX.gift.1")
class PowerGiven(Event, frozen=True):
    house: str
    to: str
    amount: int


def gift_form(game: Thrones, house: str) -> Form[dict[str, Any]] | None:
    combat = game.state.combat
    players = [player for player in game.players if not ABSENT.apply(game, False, player)]
    if house not in players or (combat and combat.support_declared):
        return None
    spare = game.power(house) - (game.sealed_answer(bid, house) or 0)
    others = [other for other in players if not game.one_family(house, other) and room_for_power(game, other)]
    if spare < 1 or not others:
        return None
    return Group({"to": OneOf(others, "house", "Give to"), "amount": Amount(1, spare, "Power")})


@module.act("Give power", gift_form, "TX.gift.1")
def give_power(game: Thrones, house: str, gift: dict[str, Any]) -> None:
    amount = gain_power(game, gift["to"], gift["amount"], None, earned=False)
    lose_power(game, house, amount, None)
    game.announce(PowerGiven(house, gift["to"], amount))
