"""Standing instructions, since nine titles would otherwise each hold up a game by post."""

from collections.abc import Callable
from typing import Any

from moothall.engine import ASK, Question, as_set, by_default
from moothall.engine.forms import Form, Json, OneOf
from moothall.engine.instructions import Switch
from moothall.games.thrones.common import lore
from moothall.games.thrones.common.terms.instructions import lead_of
from moothall.games.thrones.modules.small_council import laws, maester, passage, ships, statutes, whisperers
from moothall.games.thrones.modules.small_council.chains import ENVOY, burn, chains, the_work
from moothall.games.thrones.modules.small_council.coin import needy, share
from moothall.games.thrones.modules.small_council.hand import boon, borrow_a_text, counterpart, use_the_edge
from moothall.games.thrones.modules.small_council.kingsguard import add_an_icon, telling_icon
from moothall.games.thrones.modules.small_council.module import (
    CHAINS,
    LAWS,
    REGENT,
    TITLES,
    WHISPERERS,
    holds,
    module,
)
from moothall.games.thrones.modules.small_council.regent import a_contract, can_hire, contract
from moothall.games.thrones.modules.small_council.session import by_the_tracks
from moothall.games.thrones.pieces import DEFENSE, MARCH, RAID, SUPPORT
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.victory import scores

# The borrowed texts that can cost their user something.
DOUBLE_EDGED = ("doran-martell-dwd", "khal-drogo")
CLOSE = 2
Offer = Callable[[Thrones, str], Form[Any] | None]


def for_the(title: str, form: Offer) -> Offer:
    """An answer in advance is offered to the title's holder, and to whoever is in line for it."""
    return lambda game, house: (
        form(game, house) if holds(game, house, title) or by_the_tracks(game).get(title) == house else None
    )


def _edge_when_close(game: Thrones, question: Question[Any], _: Json) -> Json:
    return ASK if abs(lead_of(game, question.actor)) <= CLOSE else False


def _harmless_text(game: Thrones, question: Question[Any], _: Json) -> Json:
    return ASK if counterpart(game, question.details["card"])[0] in DOUBLE_EDGED else True


def best_promotion(game: Thrones, house: str) -> str | None:
    areas = ships.promotions(game, house)
    return next(
        (a for kind in (MARCH, SUPPORT, DEFENSE, RAID) for a in areas if game.has_order(a, kind)), None
    )


def poorest(game: Thrones, house: str) -> str | None:
    points = scores(game)
    return min(needy(game, house), key=lambda other: points.get(other, 0), default=None)


def _first_deck(game: Thrones, question: Question[Any], _: Json) -> Json:
    return next(iter(game.state.westeros_decks), None)


def _chains_at_rest(game: Thrones, question: Question[Any], _: Json) -> Json:
    """An envoy is free, so it is not thrown away unasked."""
    actions = next(question.form.choices({})).options or ()
    return ASK if ENVOY in actions else question.form.default()


def _unless_against_me(game: Thrones, question: Question[Any], _: Json) -> Json:
    house, marcher = question.actor, question.details["marcher"]
    others = [other for other in game.players if other not in (house, marcher)]
    opened = passage.routes(game, marcher, [*others, house]) - passage.routes(game, marcher, others)
    opened |= passage.routes(game, marcher, [house]) - passage.routes(game, marcher, [])
    return all(game.controller(to) != house for _, _, to in opened)


def _a_contract(game: Thrones, house: str) -> Form[Any] | None:
    return a_contract(game, house) if can_hire(game, house) else None


def _a_victim(game: Thrones, house: str) -> Form[Any]:
    return OneOf(game.strangers(house), "house", "Spy on")


def _dragonglass(game: Thrones, house: str) -> Form[bool] | None:
    return OneOf([True, False], label="Buy it") if lore.DRAGONGLASS in lore.LORES.apply(game, []) else None


module.instruction(
    "my-boon",
    "Hand: what I take each round",
    {boon: as_set},
    form=boon.build,
    rule="small-council.8",
    usual=True,
)
module.instruction(
    "titles-in-combat",
    "Titles in combat: act for me, and ask only when it is close",
    {
        borrow_a_text: _harmless_text,
        use_the_edge: _edge_when_close,
        add_an_icon: lambda game, question, _: telling_icon(game, question.actor),
        whisperers.force_their_hand: lambda game, question, _: True,
        whisperers.spy_on_a_hand: by_default,
    },
    note="The Hand's text is added unless it has a price. The Kingsguard's icon goes to the first combat in "
    "which it kills or saves a unit. The Whisperer's first opponent shows its card first.",
    rule="small-council.29",
    usual=True,
)
module.instruction(
    "council-chores",
    "Titles at the table: do the routine for me",
    {
        ships.promote: lambda game, question, _: best_promotion(game, question.actor),
        maester.foresee: _first_deck,
        share: lambda game, question, _: poorest(game, question.actor),
    },
    note="The Master of Ships improves a March, or else a Support, Defense or Raid. The Grand Maester "
    "looks at the first deck. The Master of Coin gives to the player with the fewest points.",
    rule="small-council.3",
    usual=True,
)
module.instruction(
    "no-schemes",
    "Don't ask me about Faceless Men, making wildfire, or spying on orders",
    {contract: by_default, chains: _chains_at_rest, whisperers.watch: by_default},
    note="Any that you set in advance is still carried out.",
    rule="small-council.3",
    usual=True,
)
module.instruction(
    "no-bargains",
    "Don't ask me to buy a star or offer a truce",
    dict.fromkeys((statutes.buy_a_star, statutes.offer_a_truce), by_default),
    rule="small-council.21",
    usual=True,
)
module.instruction(
    "dragonglass",
    "Whether I buy dragonglass once it is discovered",
    {maester.buy_dragonglass: as_set},
    form=_dragonglass,
    rule="small-council.36",
    usual=True,
)
module.instruction(
    "no-passage",
    "Don't ask me about using or lending ships",
    dict.fromkeys((passage.press_ships, passage.ask_for_ships, passage.lend_ships), by_default),
    rule="small-council.15",
)
module.instruction(
    "lend-safely",
    "Lend my ships to whoever asks, unless they could carry a march into my lands",
    {passage.lend_ships: _unless_against_me},
    rule="small-council.15",
    usual=True,
)
module.instruction(
    "keep-wildfire",
    "Keep my wildfire, and don't ask me",
    {burn: by_default},
    form=lambda game, house: Switch() if module.state(game).wildfire.get(house) else None,
    rule="small-council.47",
)
for name, title, office, question, form in (
    ("next-business", "my next business", LAWS, laws.business, laws.business.build),
    ("next-contract", "my next contract", REGENT, contract, _a_contract),
    ("next-work", "my next wildfire or envoy", CHAINS, chains, the_work),
    ("next-victim", "whose orders I see next", WHISPERERS, whisperers.watch, _a_victim),
):
    module.instruction(
        name,
        f"{TITLES[office].name}: {title}",
        {question: as_set},
        form=for_the(office, form),
        rule=question.rule,
        once=True,
    )
