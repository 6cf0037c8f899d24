"""How the standard bot plays the terms."""

from typing import Any

from moothall.engine.forms import Form, Json
from moothall.games.thrones.bot.advisers import ADVISERS, Adviser, options
from moothall.games.thrones.bot.battles import VICTORY, card_cost, card_worth, sides
from moothall.games.thrones.bot.council import Council
from moothall.games.thrones.bot.forces import chance
from moothall.games.thrones.bot.losses import harm, missed
from moothall.games.thrones.combat.playing import playable
from moothall.games.thrones.common.cards import tides
from moothall.games.thrones.common.money.advisers import coin_worth
from moothall.games.thrones.common.money.purses import gold_of
from moothall.games.thrones.common.terms.grand_battle import call_in, disperse
from moothall.games.thrones.common.terms.instructions import lead_of
from moothall.games.thrones.common.terms.last_stand import make_a_stand, two_cards
from moothall.games.thrones.common.terms.revenge import avenge, judge
from moothall.games.thrones.common.terms.rule import annals, terms
from moothall.games.thrones.common.terms.tournament import bet, enter, joust, lists, take_the_place
from moothall.games.thrones.hands import printed_strength
from moothall.games.thrones.state import Unit
from moothall.games.thrones.units import Placed

# What it costs to give up a March order, and the chance that an entrant's knight dies.
A_MARCH = 1.0
FATAL = 0.2


def _expected_lead(council: Council) -> float:
    own, other = sides(council)
    lead = lead_of(council.game, own.house) + council.now.edge(own.house, other.house)
    if council.game.combat.support_declared:
        return lead
    backing = [council.now.backing(side.house, side.area, side.attacking).values() for side in (own, other)]
    return lead + sum(backing[0]) - sum(backing[1])


def _gain(council: Council, strength: float) -> float:
    lead, area = _expected_lead(council), council.game.combat.area
    return (chance(lead + strength) - chance(lead)) * (VICTORY + council.prize_worth(area))


def join_if_it_turns_the_day(council: Council, form: Form[Any], origin: str, area: str) -> Json:
    army = council.now.army(origin)

    def worth(units: list[str]) -> float:
        rest = list(army)
        for kind in units:
            rest.remove(kind)
        left_open = council.station(origin, army) - council.station(origin, tuple(rest))
        attacked = area if sides(council)[0].attacking else None
        return _gain(council, council.now.strength(tuple(units), attacked)) - left_open - A_MARCH

    groups = [group for group in options(form, {"from": origin}) if isinstance(group, list)]
    if not groups or worth(best := max(groups, key=worth)) <= 0:
        return form.default()
    return form.complete({"from": origin, "moves": [{"units": best, "to": area}]})


def to_the_best_camp(council: Council, form: Form[Any], camps: list[str]) -> Json:
    unit = min(filter(None, options(form)), key=lambda unit: council.unit_worth(Placed.parse(unit).unit.kind))
    army = (Placed.parse(unit).unit.kind,)
    return {
        "unit": unit,
        "to": max(options(form, {"unit": unit}), key=lambda to: council.reinforcing(to, army)),
    }


def stand_if_a_second_card_wins(council: Council, form: Form[Any], area: str) -> Json:
    game = council.game
    second = playable(game, council.house)[1]
    strength = printed_strength(game, second)
    army = sum(council.unit_worth(unit.kind) for unit in game.units_of(council.house, area))
    risk = army * (1 - chance(_expected_lead(council) + strength))
    return _gain(council, strength) > card_cost(council, second) + risk


def the_best_pair(council: Council, form: Form[Any], area: str) -> Json:
    record, cards = annals(council.game), options(form)

    def worth(pair: tuple[str, str]) -> float:
        leader, second = pair
        record.stands[council.house] = second
        record.seconds.append(second)
        together = card_worth(council, leader) - card_cost(council, second)
        record.seconds.pop()
        return together

    # Weak pairs are not worth the rehearsal, with the whole army at stake.
    leader, second = max(
        ((one, other) for one in cards[:3] for other in cards[:4] if one != other), key=worth
    )
    return {"leader": leader, "second": second}


def a_knight_that_can_be_spared(council: Council, form: Form[Any]) -> Json:
    def risk(area: str) -> float:
        return FATAL * missed(council, Placed(area, Unit(council.house, "knight")).id, [])

    purse = coin_worth(council) * len(council.game.players) / 2
    return max(options(form), key=lambda area: purse * council.whim() - risk(area) if area else 0)


def back_the_best_hand(council: Council, form: Form[Any]) -> Json:
    """Even money is a poor bet in a large field, so only a rich house makes one there."""
    game, field = council.game, lists(council.game).entrants
    if len(field) > 2 and gold_of(game, council.house) < 2:
        return {"on": None}
    favourite = max(field, key=lambda house: council.later.cards(house) * council.whim())
    return {"on": favourite, "gold": 1}


def couch_a_lance(council: Council, form: Form[Any], rival: str) -> Json:
    """A house card is worth more in battle, so the best is kept back until the final."""
    cards, final = options(form), len(lists(council.game).stages[-1]) == 1
    card = cards[0] if final else cards[len(cards) // 3]
    return {"card": card, "tide": max(options(form, {"card": card}), key=lambda t: tides.CARDS[t].strength)}


def strike_where_it_hurts(council: Council, form: Form[Any], betrayer: str) -> Json:
    unit = max(options(form), key=lambda unit: harm(council, unit, []))
    return [unit] if harm(council, unit, []) > council.power_worth else []


def side_with_the_weaker(council: Council, form: Form[Any], charges: list[str]) -> Json:
    parties = {charge: [council.rivalry(house) for house in charge.split(":")] for charge in charges}
    return [charge for charge, (accuser, accused) in parties.items() if accused > accuser]


ADVICE: dict[str, Adviser] = {
    call_in.name: join_if_it_turns_the_day,
    disperse.name: to_the_best_camp,
    make_a_stand.name: stand_if_a_second_card_wins,
    two_cards.name: the_best_pair,
    enter.name: a_knight_that_can_be_spared,
    take_the_place.name: a_knight_that_can_be_spared,
    bet.name: back_the_best_hand,
    joust.name: couch_a_lance,
    avenge.name: strike_where_it_hurts,
    judge.name: side_with_the_weaker,
}
terms.register(ADVISERS, ADVICE)
