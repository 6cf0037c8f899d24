"""How the standard bot plays, keeps and accepts these cards."""

from collections.abc import Callable
from functools import partial
from typing import Any

from moothall.engine.asides import ASIDES, Aside
from moothall.engine.forms import Form, Json, put
from moothall.games.thrones.bidding import bid
from moothall.games.thrones.bot.advisers import ADVISERS, Adviser, best_few, options
from moothall.games.thrones.bot.battles import best_card, draw_to_turn_the_result, sides
from moothall.games.thrones.bot.council import Council
from moothall.games.thrones.bot.court import track_worth
from moothall.games.thrones.combat.strength import lead
from moothall.games.thrones.combat.support import support_of
from moothall.games.thrones.hands import HOUSE_CARDS, printed_strength
from moothall.games.thrones.modules.whispers_of_war import (
    assassins,
    battle,
    combat,
    dagger,
    free,
    occasions,
    piles,
    riders,
    trades,
)
from moothall.games.thrones.modules.whispers_of_war.cards import CARDS, card, hand
from moothall.games.thrones.modules.whispers_of_war.module import module
from moothall.games.thrones.modules.whispers_of_war.playing import answer_with_sabotage
from moothall.games.thrones.pieces import DEFENSE, IRON_THRONE
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.march import march

# Beside 1 for any other regular card.
SPECIAL = 3.0
WORTH = {free.spy.id: 0.2, free.militia.id: 2.0, free.exhibition.id: 2.0, battle.poison.id: 2.0}
# Strength is not spent on a combat that house cards could not turn.
WITHIN_REACH = 3
STRONG_CARD = 3
# With this much power a house would rather bid against the wildlings.
COMFORTABLE = 5
INSTRUCTED = (occasions.shift, occasions.negotiations, occasions.healer, occasions.shipment, riders.raven)


def worth(name: str) -> float:
    return SPECIAL if CARDS[name].special else WORTH.get(name, 1.0)


def would_tell(council: Council, name: str) -> bool:
    """Whether a card that is legal in this combat would do the house any good."""
    game, (own, other) = council.game, sides(council)
    useful: dict[str, Callable[[], object]] = {
        battle.plans.id: lambda: game.has_order(own.area, DEFENSE),
        battle.tactics.id: lambda: support_of(game, own),
        battle.spears.id: lambda: (
            battle.footmen(game, own)
            and any(game.is_a(unit, "knight") for unit in game.standing(other.house, other.area))
        ),
        assassins.assassination.id: lambda: any(
            printed_strength(game, c) >= STRONG_CARD for c in other.cards
        ),
        battle.wildfire.id: lambda: len(battle.fleet(game, own)) > 1,
        card("escape-tunnels").id: lambda: (
            lead(game, own) < 0 and any(game.rules[HOUSE_CARDS][c].swords for c in other.cards)
        ),
    }
    matters = name == battle.poison.id or abs(lead(game, own)) <= WITHIN_REACH
    return matters and bool(useful.get(name, lambda: True)())


def appeal(council: Council, name: str, field: str | int, option: Json) -> float:
    """How much the house likes one option for one of a card's choices. Ties go to the first."""
    game = council.game
    if field == "house":
        return game.power(option) if name == free.exhibition.id else council.rivalry(option)
    if field == "area":
        return option in sides(council)[0].support if name == battle.tactics.id else council.worth(option)
    if field == "track":
        return track_worth(option)
    return -council.rivalry(option) if isinstance(field, int) else 0


def play_those(council: Council, form: Form[Any], wanted: Callable[[str], bool]) -> Json:
    draft: list[Json] = []
    while cards := list(filter(wanted, options(form, draft))):
        name = max(cards, key=worth)
        draft.append({"card": name})
        while choice := next((each for each in form.choices(draft) if each.needed), None):
            liked = partial(appeal, council, name, choice.path[-1])
            put(draft, choice.path, max(choice.options or (), key=liked))
    return draft


def play_whatever_it_can(council: Council, form: Form[Any], *_: object) -> Json:
    return play_those(council, form, lambda name: True)


def play_what_tells(council: Council, form: Form[Any], area: str) -> Json:
    return play_those(council, form, partial(would_tell, council))


def play_with_a_bid(council: Council, form: Form[Any], stake: str) -> Json:
    poor = council.game.power(council.house) < COMFORTABLE
    return play_those(council, form, lambda name: stake == IRON_THRONE or poor)


def cancel_the_best(council: Council, form: Form[Any], *_: object) -> Json:
    return max(options(form), key=lambda name: worth(name) if name else 0.5)


def keep_the_best(council: Council, form: Form[Any]) -> Json:
    return max(options(form), key=worth)


def shed_the_worst(council: Council, form: Form[Any]) -> Json:
    return best_few(form, lambda name: -worth(name))


def the_best_camp(council: Council, form: Form[Any], areas: list[str]) -> Json:
    return max(areas, key=council.pull)


def accept_a_good_offer(council: Council, form: Form[Any], subject: str) -> Json:
    number = int(subject.split()[-1])
    offer = trades.offers_known_to(council.game, council.house)[number - 1].face
    gain = sum(map(worth, offer.given)) - sum(map(worth, offer.asked))
    return number if gain > 0 and number in options(form) else None


def set_it_at_once(council: Council, form: Form[Any], _: str) -> Json:
    return form.default()


def against_raids_on_itself(council: Council, form: Form[Any], _: str) -> Json:
    return {"houses": [council.house]}


@module.changes(ASIDES)
def what_a_bot_may_weigh(game: Thrones, asides: list[Aside]) -> None:
    """Nothing here has a default or a notice, so no person is shown it or kept by it."""
    now = game.state.round
    for house in game.players:
        held = hand(game, house)
        asides += [Aside(house, its.instruction.name, str(now)) for its in INSTRUCTED if its.id in held]
        for number, secret in enumerate(trades.offers_known_to(game, house), 1):
            if secret.face.open and secret.face.to == house and not game.state.combat:
                asides.append(Aside(house, trades.accept_offer.name, f"{now} {number}"))


ADVICE: dict[str, Adviser] = {
    free.before_orders.name: play_whatever_it_can,
    free.before_turn.name: play_whatever_it_can,
    riders.before_mustering.name: play_whatever_it_can,
    f"{march.name}/{riders.RIDER}": play_whatever_it_can,
    f"{bid.name}/{riders.RIDER}": play_with_a_bid,
    riders.carry_into.name: the_best_camp,
    combat.eve.name: play_what_tells,
    combat.reveal.name: play_what_tells,
    assassins.successor.name: best_card,
    dagger.use_dagger.name: draw_to_turn_the_result,
    answer_with_sabotage.name: cancel_the_best,
    piles.keep.name: keep_the_best,
    piles.shed.name: shed_the_worst,
    trades.accept_offer.name: accept_a_good_offer,
    **{its.instruction.name: set_it_at_once for its in INSTRUCTED},
    occasions.negotiations.instruction.name: against_raids_on_itself,
}
module.register(ADVISERS, ADVICE)
