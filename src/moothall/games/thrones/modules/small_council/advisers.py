"""How the standard bot uses its titles, and how it sees the laws."""

from collections.abc import Sequence
from typing import Any

from moothall.engine.forms import Form, Json
from moothall.games.thrones.bot.advisers import ADVISERS, Adviser, options
from moothall.games.thrones.bot.battles import boost_worth, rehearse, sides
from moothall.games.thrones.bot.council import BRINK, Council
from moothall.games.thrones.bot.losses import destroy_the_most_missed
from moothall.games.thrones.common import terms
from moothall.games.thrones.common.cards.decks import FEMALE
from moothall.games.thrones.influence import stars
from moothall.games.thrones.modules.small_council import (
    hand,
    laws,
    maester,
    passage,
    ships,
    statutes,
    whisperers,
)
from moothall.games.thrones.modules.small_council.chains import BREW, ENVOY, burn, chains
from moothall.games.thrones.modules.small_council.coin import share
from moothall.games.thrones.modules.small_council.instructions import best_promotion
from moothall.games.thrones.modules.small_council.kingsguard import add_an_icon, telling_icon
from moothall.games.thrones.modules.small_council.module import module
from moothall.games.thrones.modules.small_council.regent import contract, mark, within_reach
from moothall.games.thrones.modules.small_council.session import name_a_hand
from moothall.games.thrones.pieces import MARCH, THRONE
from moothall.games.thrones.supply import BARRELS

# The power that the bot keeps for bidding, whatever is for sale.
RESERVE = 3
# What a law must be worth to be enacted, and what a fire must be worth to be lit before the last round.
WORTH_A_LAW = 0.5
WORTH_A_FIRE = 7.0


def _spare(council: Council) -> int:
    return council.game.power(council.house) - RESERVE


def _starless(council: Council) -> bool:
    return stars(council.game, council.house) == 0


def the_least_feared(council: Council, form: Form[Any]) -> Json:
    return min(options(form), key=lambda house: council.rivalry(house) if house else 0)


def the_boon_most_needed(council: Council, form: Form[Any]) -> Json:
    if not council.rounds_left:
        return hand.EDGE
    return hand.STAR if _starless(council) and _spare(council) > 0 else hand.POWER


def borrow_unless_it_harms(council: Council, form: Form[Any], card: str, text: str) -> Json:
    own, before = sides(council)[0], rehearse(council, None, None)
    ability = hand.counterpart(council.game, card)[0]
    own.abilities.append(ability)
    gain = rehearse(council, None, None) - before
    own.abilities.pop()
    # Khal Drogo's text takes the card out of the game.
    return gain > 0 if ability == "khal-drogo" else gain >= 0


def _law_worth(council: Council, law: str, wording: str = "") -> float:
    """What a law does for the house, beside what it does for the others."""
    game, house = council.game, council.house
    others = game.strangers(house)

    def beside_others(figure: dict[str, int]) -> float:
        return figure[house] - sum(figure[other] for other in others) / max(len(others), 1)

    match law:
        case laws.WOMEN:
            cards = {each: game.piles(each).hand + game.piles(each).discards for each in game.players}
            return beside_others({each: sum(c in game.rules[FEMALE] for c in cards[each]) for each in cards})
        case laws.TAXES:
            houses = game.state.houses
            return beside_others(
                {each: BARRELS.total(game, each).value - houses[each].supply for each in houses}
            )
        case laws.STARS_FOR_SALE:
            return 1.0 if _starless(council) else -0.5
        case laws.ROYAL_STAR:
            return 1.0 if game.holder(THRONE) == house else -1.0
        case laws.LASTING_TERM if wording in (terms.WALLS, terms.STORM_OF_SWORDS):
            # The leader wants walls, and those behind want to attack.
            lead = beside_others({each: council.scores.get(each, 0) for each in game.players})
            return (lead if wording == terms.WALLS else -lead) / 2
    return 0.0


def rule_in_its_own_favour(council: Council, form: Form[Any]) -> Json:
    """A law that favours nobody is enacted now and then, on a whim."""
    plans: list[tuple[float, Json]] = [(WORTH_A_LAW, {"action": None})]
    for law in module.state(council.game).laws:
        plans.append((-_law_worth(council, law.id, law.wording), {"action": laws.REPEAL, "law": law.id}))
    bills = options(form, {"action": laws.ENACT}) if laws.ENACT in options(form) else []
    for bill in (bill for bill in bills if bill in laws.BOOK):
        draft = {"action": laws.ENACT, "bill": bill}
        for answer in [{**draft, "wording": term} for term in options(form, draft)] or [draft]:
            worth = _law_worth(council, bill, answer.get("wording", ""))
            plans.append((worth + WORTH_A_LAW * (council.whim() - 0.07), answer))
    return max(plans, key=lambda plan: plan[0])[1]


def vote_its_interest(council: Council, form: Form[Any], law: str, text: str) -> Json:
    return law in laws.BOOK and _law_worth(council, law) >= 0


def _damage(council: Council, area: str) -> float:
    """What it is worth to the house that everything in an area is destroyed."""
    game = council.game
    owner = game.controller(area)
    if owner is None:
        guard = council.now.guards.get(area)
        return guard.strength if guard and guard.house not in game.state.houses else 0.0
    if council.friendly(owner):
        return 0.0
    units = sum(council.unit_worth(unit.kind) for unit in game.state.units.get(area, ()))
    near = any(area in council.now.reach(council.house, at) for at in game.orders_of(council.house, MARCH))
    opened = council.prize_worth(area) * (0.5 if near else 0.1)
    return units * (1 + council.brink(owner)) + opened - council.scruple(MARCH, owner)


def hire_with_power_to_spare(council: Council, form: Form[Any], price: int) -> Json:
    game = council.game

    def worth(area: str) -> float:
        victims = [
            unit for _, unit in within_reach(game, council.house, area) if not council.friendly(unit.house)
        ]
        kill = max(
            (council.unit_worth(unit.kind) + council.rivalry(unit.house) for unit in victims), default=0
        )
        # A castle's guard is the likeliest to be there still.
        return kill * (area in game.board.castles)

    area = max(filter(None, options(form)), key=worth)
    hires = _spare(council) >= price and worth(area) > -council.purse_change(-price)
    return {"area": area, "round": game.state.round + 1} if hires else {"area": None}


def brew_or_send(council: Council, form: Form[Any], price: int) -> Json:
    actions = options(form)
    if BREW in actions and (_spare(council) >= price or not council.rounds_left):
        return {"action": BREW, "counters": 1}
    if ENVOY in actions:
        return {"action": ENVOY, "area": max(options(form, {"action": ENVOY}), key=council.worth)}
    return {"action": None}


def burn_the_richest_target(council: Council, form: Form[Any]) -> Json:
    area = max(filter(None, options(form)), key=lambda area: _damage(council, area))
    return area if _damage(council, area) > (WORTH_A_FIRE if council.rounds_left else 0) else None


def _passage_worth(council: Council, owners: Sequence[str]) -> float:
    """How much better the best prize in reach would be with these players' ships, less their price."""
    game, house, forces = council.game, council.house, council.now

    def best(aboard: Sequence[str]) -> float:
        ways = {
            (origin, area)
            for origin, _, area in passage.routes(game, house, aboard)
            if council.is_prize(area)
        }
        return max(
            (
                council.prize_worth(area)
                * forces.odds(house, forces.attack(house, at, forces.army(at), area), area)
                - council.scruple(MARCH, game.controller(area))
                for at, area in ways
            ),
            default=0.0,
        )

    return best(owners) - best([]) - len(owners) * council.power_worth


def the_most_useful_fleet(council: Council, form: Form[Any], owners: list[str]) -> Json:
    return max([None, *owners], key=lambda owner: _passage_worth(council, [owner]) if owner else 1)


def ask_for_the_most_useful(council: Council, form: Form[Any], owners: list[str]) -> Json:
    return [owner] if (owner := the_most_useful_fleet(council, form, owners)) else []


def obliges(council: Council, form: Form[Any], other: str) -> Json:
    """For 1 power, it does a favour to a house that is no threat to it."""
    harmless = council.rivalry(other) < council.scores.get(council.house, 0) + 1
    return harmless and council.brink(other) < BRINK[3]


def pay_off_the_worst_threat(council: Council, form: Form[Any]) -> Json:
    game, forces = council.game, council.now
    fears = {
        threat.house: council.worth(area) * council.risk(area, forces.army(area), forces)
        for area in game.lands_of(council.house)
        for threat in forces.threats(area)
        if area in game.board.castles and threat.house in options(form)
    }
    return max(
        (house for house in fears if fears[house] > 2 * council.power_worth),
        key=fears.__getitem__,
        default=None,
    )


def spy_when_no_fight_is_near(council: Council, form: Form[Any]) -> Json:
    """The secret is better kept for a combat, so orders are read only when a rival is about to win."""
    return next((house for house in options(form) if house and council.about_to_win(house)), None)


def the_first_on_offer(council: Council, form: Form[Any], *_: object) -> Json:
    return next(filter(None, options(form)), None)


ADVICE: dict[str, Adviser] = {
    name_a_hand.name: the_least_feared,
    share.name: the_least_feared,
    hand.boon.name: the_boon_most_needed,
    hand.use_the_edge.name: lambda council, form: boost_worth(council, 1) > 0,
    hand.borrow_a_text.name: borrow_unless_it_harms,
    hand.settle_in.name: lambda council, form: max(options(form), key=lambda a: council.worth(a) if a else 0),
    laws.business.name: rule_in_its_own_favour,
    laws.vote.name: vote_its_interest,
    laws.casting_vote.name: vote_its_interest,
    statutes.buy_a_star.name: lambda council, form: _starless(council) and _spare(council) > 0,
    statutes.offer_a_truce.name: pay_off_the_worst_threat,
    statutes.accept_a_truce.name: obliges,
    contract.name: hire_with_power_to_spare,
    mark.name: destroy_the_most_missed,
    add_an_icon.name: lambda council, form: telling_icon(council.game, council.house),
    ships.promote.name: lambda council, form: best_promotion(council.game, council.house),
    passage.press_ships.name: the_most_useful_fleet,
    passage.ask_for_ships.name: ask_for_the_most_useful,
    passage.lend_ships.name: obliges,
    maester.foresee.name: the_first_on_offer,
    maester.take_a_lore.name: the_first_on_offer,
    maester.buy_dragonglass.name: lambda council, form, price: (
        _spare(council) > 0 or council.rounds_left < RESERVE
    ),
    whisperers.watch.name: spy_when_no_fight_is_near,
    whisperers.force_their_hand.name: lambda council, form, victim: True,
    whisperers.spy_on_a_hand.name: the_first_on_offer,
    chains.name: brew_or_send,
    burn.name: burn_the_richest_target,
}
module.register(ADVISERS, ADVICE)
