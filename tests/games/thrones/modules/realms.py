"""Tables and moves for the diplomacy module and its conspiracy deck.

Every house starts with 5 power and 5 gold. The tracks start as follows.
Iron Throne: Baratheon, Lannister, Stark, Martell, Greyjoy, Tyrell.
Fiefdoms: Greyjoy, Tyrell, Martell, Stark, Baratheon, Lannister.
King's Court: Lannister, Stark, Martell, Baratheon, Tyrell, Greyjoy.
"""

import pytest

from moothall.engine import Secret
from moothall.games.thrones.common.money.purses import gold_of
from moothall.games.thrones.modules.diplomacy_module import module
from moothall.games.thrones.modules.diplomacy_module.cards import deck
from moothall.games.thrones.modules.diplomacy_module.module import Hostage, Pair, Relation, level_between
from moothall.games.thrones.testing import Table
from tests.games.thrones.battles import BLADE

NAME = "diplomacy-module"
WAR, NEUTRAL, TRUCE, ALLIANCE, UNION = -1, 0, 1, 2, 3
TRADE, ALLIES, POWERPLAY = "joint-trade", "powerful-allies", "powerplay"
SUPPORT, MUSTER, MARRIAGE = "enhanced-support", "enhanced-muster", "marriage-proposal"
rule = pytest.mark.rule


def realm_table(*modules, players=6, bare=True, scenario=None, more=None, **options):
    """In the second round, with the Blade spent. `options` are this module's."""
    chosen = {f"{NAME}.{key.replace('_', '-')}": value for key, value in options.items()} | (more or {})
    table = Table(players, [NAME, *modules], bare=bare, scenario=scenario, options=chosen)
    table.state.round += 1
    table.state.used_tokens = [BLADE]
    return table


def realm(table):
    return module.state(table.game)


def relate(table, level, house, *others):
    realm(table).relations += [Relation((house, other), level) for other in others]


def wed(table, one, other):
    relate(table, UNION, one, other)
    realm(table).dowries |= {one: other, other: one}


def level(table, one, other):
    return level_between(table.game, one, other)


def power(table, *houses):
    held = tuple(map(table.game.power, houses))
    return held if len(houses) > 1 else held[0]


def gold(table, *houses):
    held = tuple(gold_of(table.game, house) for house in houses)
    return held if len(houses) > 1 else held[0]


def means(table, house, power=None, gold=None):
    if power is not None:
        table.state.houses[house].power = power
    if gold is not None:
        realm(table).purses[house] = gold


def hold(table, house, *areas):
    table.state.power_tokens |= dict.fromkeys(areas, house)


def from_the_deck(table, card, of=deck):
    pile = of.piles(table.game).deck
    return pile.pop([secret.face for secret in pile].index(card)).face


def deal(table, house, *cards, of=deck):
    for card in cards:
        of.give(table.game, house, from_the_deck(table, card, of))


def hand(table, house, of=deck):
    return of.hand(table.game, house)


def lay(table, leader, partner, lead, answer=None):
    """A pair as it lies after step 6, true unless another answer is given. Gives its id."""
    state = realm(table)
    state.leads_made += 1
    pair = Pair(leader, partner, from_the_deck(table, lead), state.leads_made, stake=2 * (lead == POWERPLAY))
    state.pairs.append(pair)
    state.answers[pair.id] = Secret(from_the_deck(table, answer or lead), (partner,))
    return pair.id


def pairs(table):
    return [pair.lead for pair in realm(table).pairs]


def capture(table, keeper, owner, card, taken=1):
    table.state.houses[owner].hand.remove(card)
    realm(table).hostages[card] = Hostage(keeper, taken)


def captives(table):
    return {card: hostage.keeper for card, hostage in realm(table).hostages.items()}


def asked(table):
    return [house for house, _ in table.asked]


def stage(table, **answers):
    """Everyone who is being asked answers, by default unless told otherwise."""
    houses = asked(table)
    assert houses
    assert set(answers) <= set(houses), table.asked
    for house in houses:
        table.answer(house, answers[house] if house in answers else table.question(house).form.default())


def play_out(table, *steps):
    table.run(*steps)
    return table.play_defaults()


def read(table, *seats):
    return " ".join(table.log(*seats))
