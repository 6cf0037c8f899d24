"""The standard bot befriends all but its prey, pairs its cards truly, and betrays when it pays."""

from typing import Any

from moothall.engine.forms import Form, Json
from moothall.games.thrones.bot.advisers import ADVISERS, Adviser, as_usual, best_few, options
from moothall.games.thrones.bot.battles import best_refuge
from moothall.games.thrones.bot.council import AREA_WORTH, SCRUPLES, Council
from moothall.games.thrones.bot.losses import lose_the_least_missed
from moothall.games.thrones.common.cards.captives import owner_of
from moothall.games.thrones.common.money.purses import gold_of
from moothall.games.thrones.common.treaties.advisers import HONOUR, SUPPLY_STEP, TEMPTING, temptation
from moothall.games.thrones.hands import printed_strength
from moothall.games.thrones.modules.diplomacy_module import (
    crown,
    dowries,
    executions,
    hostages,
    meetings,
    pairing,
    payouts,
    phases,
    quarrels,
    ransoms,
    reaving,
    surprise,
    talks,
    treasury,
    treaties,
    wars,
)
from moothall.games.thrones.modules.diplomacy_module.breaches import (
    FORBIDDEN_FROM,
    allies_in_common,
    penalty_for,
)
from moothall.games.thrones.modules.diplomacy_module.cards import MARRIAGE, MUSTER, deck, kind_of, pairs_of
from moothall.games.thrones.modules.diplomacy_module.module import (
    NEUTRAL,
    TRUCE,
    UNION,
    WAR,
    Options,
    Pair,
    level_between,
    levels_of,
    module,
    partners_of,
)
from moothall.games.thrones.modules.diplomacy_module.victory import by_musso, worth
from moothall.games.thrones.pieces import MARCH
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.units import Placed

# The most power that a treaty is worth, and the power that is kept back from treaties.
DEAREST, RESERVE = 3, 1
# Each level of a coalition makes an attack on the partner this much less tempting.
LOYALTY = 6.0
VICTORY_POINT = 1.0
# The castles that pay for the Iron Price, and how far behind the bot must be to turn to it.
IRON_CASTLES, DESPERATE = 3, 3
WORTH_EXECUTING = 3


@module.changes(SCRUPLES)
def price_of_a_breach(game: Thrones, cost: float, council: Council, kind: str, victim: str) -> float:
    house, players = council.house, game.players
    if house not in players or victim not in players or house == victim:
        return cost
    level = level_between(game, house, victim)
    broken = [level] if level >= (NEUTRAL if kind == MARCH else FORBIDDEN_FROM[kind]) else []
    if kind == MARCH:
        broken += [level_between(game, house, ally) for ally in allies_in_common(game, house, victim)]
    for level in broken:
        due, purse = penalty_for(game, level), game.power(house)
        cost += HONOUR * level * (1 + (level == UNION)) - council.purse_change(-min(due, purse))
        cost += SUPPLY_STEP * quarrels.boycott_for(level) * (purse < due and gold_of(game, house) < 2 * due)
    return cost


@module.changes(AREA_WORTH)
def points_beyond_the_first(game: Thrones, value: float, council: Council, area: str) -> float | None:
    return (
        value + VICTORY_POINT * (worth(game, area) - 1)
        if area in game.board.castles and by_musso(game)
        else None
    )


def _befriends(council: Council, other: str) -> bool:
    level = max(level_between(council.game, council.house, other), 0)
    return not council.about_to_win(other) and temptation(council, other) < 2 * TEMPTING + LOYALTY * level


def _worth_concluding(council: Council, offers: list[tuple[str, str, str]]) -> list[tuple[str, str, str]]:
    """Of these proposers, recipients and proposals, the best that the purse allows."""
    game, house = council.game, council.house
    purse, chosen = game.power(house) - RESERVE, dict[str, tuple[str, str, str]]()
    for offer in sorted(
        offers, key=lambda o: (-treaties.PROPOSALS[o[2]].level, treaties.prices(game, *o)[house])
    ):
        price, other = treaties.prices(game, *offer)[house], offer[offer[0] == house]
        affordable = price <= min(purse, DEAREST) and not treaties.obstacle(game, *offer)
        if other not in chosen and affordable and _befriends(council, other):
            purse, chosen[other] = purse - price, offer
    return list(chosen.values())


def court_and_renounce(council: Council, form: Form[Any]) -> Json:
    game, house = council.game, council.house
    wedding = MARRIAGE in deck.hand(game, house)
    open_to = {other: treaties.overtures_open(game, house, other) for other in game.other_players(house)}
    offers = [
        (house, other, name)
        for other, names in open_to.items()
        for name in names
        if name in treaties.PROPOSALS and (wedding or name != "marriage")
    ]
    leaving = [
        other for other, names in open_to.items() if "neutrality" in names and not _befriends(council, other)
    ]
    return dict.fromkeys(leaving, "neutrality") | {
        to: name for _, to, name in _worth_concluding(council, offers)
    }


def accept_friends(council: Council, form: Form[Any]) -> Json:
    made = talks.proposals_to(council.game, council.house)
    offers = [(other, council.house, name) for other, name in made.items()]
    return {other: True for other, _, _ in _worth_concluding(council, offers)}


def lead_what_fits(council: Council, form: Form[Any]) -> Json:
    """Half the hand is kept for answers."""
    game, house, leads = council.game, council.house, list[Pair]()
    hand = [card for card in deck.hand(game, house) if card != MARRIAGE]
    council.random.shuffle(hand)
    for card in hand[: (len(hand) + 1) // 2]:
        fitting = (
            lead
            for partner, level in levels_of(game, house).items()
            if level >= TRUCE + (card == MUSTER)
            and not pairing.misfit(game, lead := Pair(house, partner, card, 0), leads)
        )
        if lead_made := next(fitting, None):
            leads.append(lead_made)
    return [
        {"card": lead.lead, "to": lead.partner} | ({"replacing": None} if pairs_of(game, lead.houses) else {})
        for lead in leads
    ]


def answer_in_kind(council: Council, form: Form[Any]) -> Json:
    game, hand, answer = council.game, deck.hand(council.game, council.house), {}
    for lead in pairing.leads_to(game, council.house):
        cards = [card for card in hand if kind_of(card) == kind_of(lead.lead)]
        if cards and pairing.answerable(game, lead):
            answer[lead.id] = hand.pop(hand.index(max(cards)))
    return answer


def repay_then_buy(council: Council, form: Form[Any]) -> Json:
    game, house, answer = council.game, council.house, form.default()
    gold = gold_of(game, house)
    for name, debt in zip(treasury.REPAYMENTS, treasury.debts_of(game, house), strict=False):
        if name in answer:
            answer[name] = min(debt, gold)
            gold -= answer[name]
    if "power" in answer:
        answer["power"] = treasury.power_within(game, house, gold)
    return answer


def reave_when_desperate(council: Council, form: Form[Any]) -> Json:
    game, house = council.game, council.house
    behind = max(council.scores.values()) - council.scores[house] >= DESPERATE
    friendless = not partners_of(game, house) and WAR in levels_of(game, house).values()
    return behind and friendless and len(game.castles_of(house)) >= IRON_CASTLES


def while_it_pays(council: Council, form: Form[Any], due: int) -> Json:
    return due <= len(council.game.castles_of(council.house)) + len(council.game.players) // 2


def gold_if_it_has_it(council: Council, form: Form[Any], *_: object) -> Json:
    return quarrels.GOLD if quarrels.GOLD in options(form) else quarrels.BOYCOTT


def where_it_stands_highest(council: Council, form: Form[Any], victim: str) -> Json:
    tracks = council.game.state.tracks
    return min(filter(None, options(form)), key=lambda track: tracks[track].index(victim), default=None)


def topple_the_greatest_rival(council: Council, form: Form[Any], partner: str) -> Json:
    rival = max(options(form), key=council.rivalry)
    return form.complete({"house": rival})


def send_off_the_strongest(council: Council, form: Form[Any], *_: object) -> Json:
    return best_few(form, lambda unit: council.game.unit_types[Placed.parse(unit).unit.kind].strength)


def ransom_its_own(council: Council, form: Form[Any]) -> Json:
    game, gold, answer = council.game, gold_of(council.game, council.house), {}
    for card in module.state(game).hostages:
        if owner_of(game, card) == council.house and (price := printed_strength(game, card)) <= gold:
            answer[card], gold = {"gold": price}, gold - price
    return answer


def sell_or_execute(council: Council, form: Form[Any]) -> Json:
    game, answer = council.game, {}
    for card in hostages.kept_by(game, council.house):
        strong = printed_strength(game, card) >= WORTH_EXECUTING
        if offers := ransoms.offers_for(game, card):
            answer[card] = max(offers.values(), key=lambda ransom: ransom.gold).house
        elif strong and hostages.term_is_up(game, card):
            answer[card] = ransoms.EXECUTE
    return answer


def bid_when_concerned(council: Council, form: Form[Any], keeper: str, card: str) -> Json:
    game, house = council.game, council.house
    wanted = printed_strength(game, card) if owner_of(game, card) == house else int(house == keeper)
    return form.default() | {"power": min(wanted, game.power(house))}


def spare_friends(council: Council, form: Form[Any], card: str) -> Json:
    friends = (council.house, *partners_of(council.game, council.house))
    return executions.SPARE if owner_of(council.game, card) in friends else executions.EXECUTE


def knights_or_gold(council: Council, form: Form[Any]) -> Json:
    knight = {"privilege": crown.HEDGE_KNIGHTS}
    if crown.HEDGE_KNIGHTS in options(form) and council.house in options(form, knight):
        return knight | {"house": council.house}
    prizes = crown.prizes(council.game)
    return {"privilege": crown.TOURNAMENT if prizes[council.house] == max(prizes.values()) else None}


def at_the_front(council: Council, form: Form[Any], points: int) -> Json:
    return max(options(form), key=council.pull)


def borrow_if_it_is_soon_repaid(council: Council, form: Form[Any], due: int) -> Json:
    numbers = council.game.options(Options)
    return True in options(form) and 2 * numbers.tax * len(council.game.castles_of(council.house)) >= due


ADVICE: dict[str, Adviser] = {
    talks.overtures.name: court_and_renounce,
    talks.answer_proposals.name: accept_friends,
    meetings.call_meeting.name: as_usual,
    pairing.lead_cards.name: lead_what_fits,
    pairing.answer_leads.name: answer_in_kind,
    payouts.powerplay.name: topple_the_greatest_rival,
    treasury.accounts.name: repay_then_buy,
    treasury.take_loan.name: borrow_if_it_is_soon_repaid,
    reaving.declare_iron_price.name: reave_when_desperate,
    reaving.keep_iron_price.name: while_it_pays,
    wars.pay_in_units.name: lose_the_least_missed,
    quarrels.amends.name: gold_if_it_has_it,
    quarrels.grudge.name: where_it_stands_highest,
    surprise.send_away.name: send_off_the_strongest,
    surprise.withdraw.name: best_refuge,
    ransoms.offer_ransoms.name: ransom_its_own,
    ransoms.judge_hostages.name: sell_or_execute,
    executions.bid_on_life.name: bid_when_concerned,
    executions.casting_vote.name: spare_friends,
    crown.privilege.name: knights_or_gold,
    crown.punish_crown.name: where_it_stands_highest,
    phases.place_points.name: at_the_front,
    dowries.dub.name: lambda *_: True,
}
module.register(ADVISERS, ADVICE)
