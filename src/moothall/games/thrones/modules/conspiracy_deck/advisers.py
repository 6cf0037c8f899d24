"""The standard bot buys cards with spare power, and aims them at whoever it fears most."""

from typing import Any

from moothall.engine.forms import Form, Json
from moothall.games.thrones.bot.advisers import ADVISERS, options
from moothall.games.thrones.bot.council import SCRUPLES, Council
from moothall.games.thrones.combat.support import support
from moothall.games.thrones.common.treaties.hostility import Hostility, of_march, of_raid, of_support
from moothall.games.thrones.modules.conspiracy_deck.backstabbing import FIELD, victims
from moothall.games.thrones.modules.conspiracy_deck.module import REBELLION, SCANDAL, module
from moothall.games.thrones.modules.conspiracy_deck.phase import EXCHANGE, buy_cards, conspire, price
from moothall.games.thrones.modules.conspiracy_deck.schemes import DIE, defence, strengths_open
from moothall.games.thrones.modules.diplomacy_module.breaches import breached_by
from moothall.games.thrones.modules.diplomacy_module.module import partners_of
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.march import march
from moothall.games.thrones.steps.raid import raid

# The power that is kept back from conspiracies.
RESERVE = 3
WORTH_A_SCANDAL = 3
# The share of the bot's scruples that is left when the penalty can be waived.
WITH_A_DAGGER = 0.6


def with_spare_power(council: Council, form: Form[Any]) -> Json:
    spare = max(0, council.game.power(council.house) - RESERVE)
    return max(count for count in options(form) if price(council.game, council.house, count) <= spare)


def _aim(council: Council, form: Form[Any], card: str) -> Json:
    """None if the card is better kept."""
    game, house = council.game, council.house
    friends = {house, *partners_of(game, house)}
    if card == SCANDAL:
        spare = game.power(house) - RESERVE
        hands = {h: own[0] for h, own in strengths_open(game, house).items() if h not in friends}
        marks = [other for other, strength in hands.items() if WORTH_A_SCANDAL <= strength <= spare]
        mark = max(marks, key=council.rivalry, default=None)
        return {"house": mark, "strength": hands[mark]} if mark else None
    aims = options(form, {"play": card})
    if card == REBELLION:
        castles = [
            area for area in aims if area in game.board.castles and game.controller(area) not in friends
        ]
        odds = {a: (DIE - defence(game, a)) * council.rivalry(game.state.control[a]) for a in castles}
        return max(odds, key=odds.__getitem__, default=None)
    # A house, a coalition and a pair all begin with the houses concerned.
    hurt = {aim: aim.split("/")[:2] for aim in aims if house not in aim.split("/")}
    return max(
        hurt, key=lambda aim: sum(council.rivalry(h) for h in hurt[aim] if h not in friends), default=None
    )


def against_the_greatest_rival(council: Council, form: Form[Any], *_: object) -> Json:
    for card in options(form):
        if card not in (None, EXCHANGE) and (aim := _aim(council, form, card)):
            return {"play": card, "on": aim}
    return form.default()


def _dearest_breach(council: Council, form: Form[Any], acts: list[Hostility]) -> Json:
    return next((v for v in breached_by(council.game, council.house, acts) if v in options(form)), None)


def with_a_march(council: Council, form: Form[Any], *_: object) -> Json:
    areas = [move["to"] for move in council.decided.get("moves", ())]
    return _dearest_breach(council, form, of_march(council.game, council.house, areas))


def with_a_raid(council: Council, form: Form[Any]) -> Json:
    return _dearest_breach(council, form, of_raid(council.game, council.decided.get("target")))


def with_support(council: Council, form: Form[Any], *_: object) -> Json:
    return _dearest_breach(council, form, of_support(council.game, council.house, council.decided))


@module.changes(SCRUPLES, "multiply")
def a_dagger_in_hand(game: Thrones, cost: float, council: Council, kind: str, victim: str) -> float | None:
    return cost * WITH_A_DAGGER if cost and victim in victims(game, council.house) else None


module.register(
    ADVISERS,
    {
        buy_cards.name: with_spare_power,
        conspire.name: against_the_greatest_rival,
        f"{march.name}/{FIELD}": with_a_march,
        f"{raid.name}/{FIELD}": with_a_raid,
        f"{support.name}/{FIELD}": with_support,
    },
)
