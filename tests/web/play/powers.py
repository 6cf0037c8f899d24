"""A position at each question of the modules that give a house something of its own."""

from moothall.games.thrones.common.money.debts import pay_interest
from moothall.games.thrones.modules.house_powers.module import planning_window
from moothall.games.thrones.steps.raid import raids
from tests.games.thrones.battles import F, K, attack
from tests.games.thrones.modules import test_house_powers as powers
from tests.games.thrones.modules import test_new_ports as ports
from tests.games.thrones.modules import test_scourge as scourge
from tests.games.thrones.modules import test_special_orders as orders
from tests.games.thrones.modules.house_rules import eight_houses
from tests.games.thrones.modules.staging import DRAGON, TARGARYEN, bank

RIDER = "rider"


def homeless():
    table = eight_houses("house-powers")
    table.state.homes = {}
    return table


def before_orders():
    table = homeless()
    powers.scored(table)
    table.state.power_tokens["seagard"] = "lannister"
    table.put("martell", "the-boneway", F)
    table.put("tyrell", "the-reach", K)
    table.put("baratheon", "storms-end", K)
    for house, power in (("stark", "old-faith"), ("martell", "viper"), ("greyjoy", "drowned-god")):
        table.run(planning_window())
        powers.play_defaults_until(table, house)
        yield table, house
        table.answer(house, power)
        yield table, house
    bank(table).loans = {"lannister": ["spymaster", "full-host"]}
    table.run(pay_interest())
    table.answer("lannister", "debt-paid")
    yield table, "lannister"


def in_battle():
    powers.fury_at_stake(table := homeless(), K, K)
    table.answer("greyjoy", False)
    yield table, "baratheon"
    table = homeless()
    table.state.houses["martell"].supply = 0
    table.put("lannister", "stoney-sept", K, K, order="march")
    table.put("martell", "blackwater", F, F, K)
    table.hold_only("lannister", "ser-gregor-clegane")
    attack(table)
    yield table, "martell"
    table.answer("martell", "the-reach")
    yield table, "martell"
    table = homeless()
    table.put(TARGARYEN, "volantis", DRAGON)
    table.put("stark", "harrenhal", F)
    scourge.strike(table)
    yield table, TARGARYEN
    table.answer(TARGARYEN, "harrenhal")
    yield table, "stark"


def intrigues():
    orders.plan(table := eight_houses("special-units"))
    yield table, "martell"
    table = eight_houses("special-units")
    table.put("stark", "harrenhal", K)
    orders.bribing(table)
    yield table, "lannister"
    table.answer("lannister", {"unit": "harrenhal/stark/knight", "to": "stoney-sept"})
    yield table, "stark"
    table.put("lannister", "stoney-sept", order="consolidate-power")
    table.put("stark", "riverrun", F, order="raid")
    table.run(raids())
    table.answer("stark", {"from": "riverrun", "target": "stoney-sept"})
    yield table, "lannister"


def riders():
    table = eight_houses("special-units")
    table.put(TARGARYEN, "riverrun", RIDER, order="march-minus-one")
    table.put(TARGARYEN, "the-reach", RIDER)
    table.put(TARGARYEN, "stoney-sept", DRAGON, order="march")
    table.put("stark", "blackwater", K)
    attack(table, "harrenhal", "riverrun")
    yield table, TARGARYEN
    table.answer(TARGARYEN, None)
    table.march("stoney-sept", {"blackwater": [DRAGON]})
    yield table, TARGARYEN
    table.answer(TARGARYEN, None)
    yield table, TARGARYEN


def a_new_port():
    yield ports.at_the_bank(), "greyjoy"


STORIES = (before_orders, in_battle, intrigues, riders, a_new_port)
