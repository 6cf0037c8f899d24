"""Tables and moves for pacts and what is built on them.

Turn order is Baratheon, Lannister, Stark, Martell, Greyjoy, Tyrell, and with Essos then Arryn and Targaryen.
"""

from moothall.games.thrones.modules.pacts import module as pacts
from moothall.games.thrones.modules.pacts.module import Pact, enemies_of, pacts_of
from moothall.games.thrones.modules.pacts.talks import diplomacy_phase
from moothall.games.thrones.steps.raid import raids
from moothall.games.thrones.steps.round import action_phase
from tests.games.thrones.shortcuts import powers

PACT, COMMITTED, WAR, NONE = "pact", "committed-pact", "war", "none"
ANY_DISTANCE = {"pacts.reach": False}


def standings(table):
    return pacts.state(table.game)


def bind(table, one, other, committed=False, made=None):
    standings(table).pacts.append(Pact((one, other), made or table.state.round, committed))


def status(table, one, other):
    if pact := pacts_of(table.game, one).get(other):
        return COMMITTED if pact.committed else PACT
    return WAR if other in enemies_of(table.game, one) else "neutral"


def beat(table, **stances):
    """Every house that is asked answers, and keeps its stances unless told otherwise."""
    asked = [house for house, kind in table.asked if kind == "stances"]
    assert asked
    assert set(stances) <= set(asked)
    for house in asked:
        table.answer(house, stances.get(house, {}))


def talk(table, **stances):
    """Opens a Diplomacy phase and plays its first beat."""
    table.run(diplomacy_phase())
    beat(table, **stances)


def end_talks(table):
    while table.asked and table.asked[0][1] == "stances":
        beat(table)


def income(table):
    """What an Action phase with no orders pays, where it pays anything."""
    before = powers(table)
    table.run(action_phase())
    return {house: now - before[house] for house, now in powers(table).items() if now != before[house]}


def raid(table, house, victim):
    table.put(house, "stoney-sept", "footman", order="raid")
    table.put(victim, "blackwater", "footman", order="support")
    table.run(raids())
    table.answer(house, {"from": "stoney-sept", "target": "blackwater"})


def warned(table, house, draft):
    return table.question(house).warnings(table.match.view(house).game, draft)


def offered(table, seat):
    return [offer.act.name for offer in table.match.view(seat).acts()]


def follow(table, seat, name, setting=True):
    """Sets a standing instruction, and gives the answers that follow."""
    table.match.act(seat, name, setting)
    return [outcome.input.answer for outcome in table.match.follow_instructions()]
