"""Tables and moves for the parts of Mother of Dragons.

With four players and vassals, Tyrell and Martell are the vassals, and the tracks start as follows.
Iron Throne: Baratheon, Lannister, Stark, Martell, Greyjoy, Tyrell.
Fiefdoms: Greyjoy, Stark, Baratheon, Lannister, Tyrell, Martell.
King's Court: Lannister, Stark, Baratheon, Greyjoy, Martell, Tyrell.
"""

from moothall.engine import Match
from moothall.engine.checks import check_match
from moothall.games.thrones.expansions.mother.rules import essos
from moothall.games.thrones.modules.iron_bank import module as iron_bank
from moothall.games.thrones.modules.vassals import module as vassals
from moothall.games.thrones.steps.consolidate import consolidation
from moothall.games.thrones.steps.march import marches
from moothall.games.thrones.testing import Table
from tests.games.thrones.battles import BLADE, march
from tests.games.thrones.shortcuts import refusal_of

MOTHER, ESSOS = "mother-of-dragons", "mother-of-dragons-essos"
DANCE, FEAST = "a-dance-with-dragons", "a-feast-for-crows"
BANK = ["sea-orders", "iron-bank"]
PLAYERS = ["baratheon", "lannister", "stark", "greyjoy"]
EIGHT = ["baratheon", "lannister", "stark", "martell", "greyjoy", "tyrell", "arryn", "targaryen"]
TARGARYEN, DRAGON = "targaryen", "dragon"
GIVE, LEAVE = "gifts.give-power", "vassals.leave"
CALL, DENY = "vassals.call-deserted", "vassals.deny-desertion"


def commanders(table):
    return vassals.state(table.game).commanders


def bank(table):
    return iron_bank.state(table.game)


def east(table):
    return essos.state(table.game)


def with_vassals(*modules, tyrell="stark", martell="lannister", **setup):
    """Four players, two of whom command a vassal. The Blade is spent."""
    table = Table(4, ["vassals", *modules], **setup)
    commanders(table).update(tyrell=tyrell, martell=martell)
    table.state.used_tokens = [BLADE]
    return table


def with_essos(players=8, **setup):
    table = Table(players, scenario=ESSOS, **setup)
    table.state.used_tokens = [BLADE]
    return table


def set_power(table, **amounts):
    for house, amount in amounts.items():
        table.state.houses[house].power = amount


def charge(table, *cards, origin="stoney-sept", area="blackwater"):
    """Every unit in `origin` attacks. `cards` are the first that the vassals draw."""
    table.run(marches(), script={"shuffle/vassal-cards": [list(cards)]} if cards else None)
    march(table, origin, {area: [unit.kind for unit in table.state.units[origin]]})


def visit_bank(table, *slots, house="stark", sea="bay-of-ice"):
    """The house's ship goes to a bank that offers these loans, the dearest first."""
    bank(table).slots = list(slots)
    table.put(house, sea, "ship", order="sea-iron-bank")
    table.run(consolidation())


def borrow(table, loan, **who):
    """Takes a loan for 1 power."""
    visit_bank(table, None, None, loan, **who)
    table.answer(who.get("house", "stark"), loan)


def seats_asked(table):
    return [(question.seat, question.actor) for question in table.match.questions]


def reload(table, seat):
    """Runs the engine's own checks, and then carries on from a saved copy."""
    check_match(table.match, seat)
    table.match = Match.load(table.match.save(), table.match.rules)


def act(table, seat, name, answer):
    table.outcomes.append(table.match.act(seat, name, answer))
    reload(table, seat)


def act_refused(table, seat, name, answer):
    """The rule named in refusing an act, which must change nothing."""
    return refusal_of(table, table.match.act, seat, name, answer).rule
