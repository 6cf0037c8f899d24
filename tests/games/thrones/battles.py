"""Short ways to stage a march or a combat.

With six houses the tracks start as follows, and supply allows armies of 3, 2, 2 (Stark: 3, 2).
Iron Throne: Baratheon, Lannister, Stark, Martell, Greyjoy, Tyrell.
Fiefdoms: Greyjoy, Tyrell, Martell, Stark, Baratheon, Lannister.
"""

from moothall.games.thrones import testing
from moothall.games.thrones.state import Garrison
from moothall.games.thrones.testing import Table
from tests.games.thrones import shortcuts

F, K, SIEGE, SHIP = "footman", "knight", "siege-engine", "ship"
BLADE = "valyrian-steel-blade"

# Cards with no text and no swords.
RODRICK = "ser-rodrick-cassel"  # Stark, 1, two fortifications
HOUND = "the-hound"  # Lannister, 2, two fortifications
ALESTER = "alester-florent"  # Tyrell, 1, one fortification

moving, march, hold_only, strengths = testing.moving, Table.march, Table.hold_only, Table.strengths
orders = shortcuts.orders


def battle(
    attacker,
    defender,
    area="blackwater",
    *,
    origin="stoney-sept",
    order="march",
    defense=None,
    blade=False,
    **setup,
):
    """Two armies about to meet, each a house and its units. The Blade is spent unless asked for."""
    table = Table(**setup)
    table.put(attacker[0], origin, *attacker[1:], order=order)
    table.put(defender[0], area, *defender[1:], order=defense)
    table.state.used_tokens = [] if blade else [BLADE]
    return table


def sea_battle(attacker, defender, **details):
    return battle(attacker, defender, "the-golden-sound", origin="sunset-sea", **details)


def garrisoned(attacker, *defenders, **details):
    """An attack on Lannisport with its garrison of 2."""
    table = battle(attacker, ("lannister", *defenders), "lannisport", **details)
    table.state.garrisons["lannisport"] = Garrison("lannister", 2)
    return table


def attack(table, area="blackwater", origin="stoney-sept", **more):
    table.attack(area, origin, **more)


def attack_at_sea(table):
    attack(table, "the-golden-sound", "sunset-sea")


def back(table, house, **areas):
    """Declares support, as in `back(table, "tyrell", the_reach="stark")`."""
    table.answer(house, {area.replace("_", "-"): side for area, side in areas.items()})


def accept(table, house):
    assert table.asked == [(house, "refuse-support")]
    table.answer(house, [])


def play(table, attackers_card, defenders_card):
    """Give None for a house's last card, which is played without asking."""
    houses = [side.house for side in table.state.combat.sides]
    for house, card in zip(houses, (attackers_card, defenders_card), strict=True):
        if card:
            table.answer(house, card)


def finish(table):
    """Gives the default answer to whatever is left of the combat."""
    while table.state.combat:
        question = table.match.questions[0]
        table.answer(question.actor, question.form.default())


def icons(table, house):
    """Swords and fortifications in the latest combat."""
    counted = [event for event in table.events("strength-counted") if event.house == house][-1]
    return counted.swords, counted.fortifications


def winner(table):
    return table.events("combat-won")[-1].winner


def lost(table, house):
    """The kinds of every unit of the house destroyed so far, sorted."""
    events = table.events("units-destroyed")
    return sorted(kind for event in events if event.house == house for kind in event.units)


def panel(table, *seats):
    """The combat as these seats are shown it."""
    return next(panel for panel in table.match.view(*seats).scene().panels if panel.id == "combat")


def refused(table, house, answer):
    """The rule named in refusing an answer, which must change nothing."""
    return shortcuts.refused(table, house, answer).rule
