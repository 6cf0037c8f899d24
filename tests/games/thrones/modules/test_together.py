"""Rows in which one module's rule meets another's."""

import pytest

from moothall.games.thrones.common.money.debts import pay_interest
from moothall.games.thrones.modules.alliances.proposals import ally
from moothall.games.thrones.modules.gold import module as gold
from moothall.games.thrones.modules.gold.module import Deal
from moothall.games.thrones.modules.gold_market import module as market
from moothall.games.thrones.modules.house_powers import module as powers
from moothall.games.thrones.modules.house_powers.module import harvest_window, march_window, planning_window
from moothall.games.thrones.steps.consolidate import consolidation
from tests.games.thrones.battles import F, K
from tests.games.thrones.modules.coins import coins, rich_table
from tests.games.thrones.modules.house_rules import eight_houses, pieces
from tests.games.thrones.modules.staging import DRAGON, TARGARYEN
from tests.games.thrones.modules.test_alliances import end_round, hold
from tests.games.thrones.modules.treaties import bind, warned

rule = pytest.mark.rule
ORDINARY, SPECIAL = "consolidate-power", "special-consolidate-power"


@rule("gold-market.20", "alliances.12")
@pytest.mark.parametrize(("how", "winners"), [("revolt", ["stark", "tyrell"]), ("permanent", None)])
def test_a_home_in_revolt_counts_as_an_allys_own(how, winners):
    table = rich_table("gold-market", "alliances")
    ally(table.game, "stark", "tyrell")
    hold(table, stark=6, tyrell=5)
    market.state(table.game).fortified["winterfell"] = how
    table.put("greyjoy", "winterfell", F)
    assert end_round(table) == winners


@rule("special-units.16", "gold.8", "gold.9")
@pytest.mark.parametrize(
    ("order", "use", "power", "purse"),
    [(SPECIAL, "gold-and-bastion", 5, 3 + 3), (ORDINARY, "coin-and-bastion", 5 + 2, 3 + 1)],
)
def test_collecting_gold_builds_a_bastion_too(order, use, power, purse):
    table = rich_table("special-units")
    table.put("baratheon", "kings-landing", F, order=order)
    table.run(consolidation())
    table.answer("baratheon", {"area": "kings-landing", "action": use})
    assert pieces(table, "bastion") == ["kings-landing"]
    assert (table.game.power("baratheon"), coins(table, "baratheon")) == (power, purse)


def bribing(table, order):
    table.put("lannister", "stoney-sept", F, order=order)
    table.put("stark", "harrenhal", K)
    table.run(consolidation())
    use = table.options("lannister", {"area": "stoney-sept"})[-1]
    table.answer("lannister", {"area": "stoney-sept", "action": use})
    return table


@rule("gold.9", "gold.10")
def test_a_special_order_that_bribes_nobody_still_yields_no_power():
    table = bribing(rich_table("special-units"), SPECIAL)
    table.answer("lannister", {"unit": None})
    assert (table.game.power("lannister"), coins(table, "lannister")) == (5, 3 + 3)


@rule("special-units.22")
def test_a_bribe_breaks_a_pact_and_says_so_first():
    table = eight_houses("special-units", "pacts")
    bind(table, "lannister", "stark")
    bribing(table, ORDINARY)
    answer = {"unit": "harrenhal/stark/knight", "to": "stoney-sept"}
    assert "It costs you 3 power" in warned(table, "lannister", answer)[0]
    table.answer("lannister", answer)
    assert (table.game.power("lannister"), table.units("harrenhal")) == (5 - 3 - 2, [])


def scourging(table):
    table.put(TARGARYEN, "volantis", DRAGON)
    table.state.power_tokens["harrenhal"] = "stark"
    table.state.homes = {}
    table.run(march_window())
    table.answer(TARGARYEN, "scourge")


@rule("house-powers.25")
def test_a_strike_breaks_a_pact_and_says_so_first():
    table = eight_houses("house-powers", "pacts")
    bind(table, TARGARYEN, "stark")
    scourging(table)
    assert "breaks your pact with Stark" in warned(table, TARGARYEN, "harrenhal")[0]
    assert warned(table, TARGARYEN, "the-reach") == []
    table.answer(TARGARYEN, "harrenhal")
    assert table.game.power(TARGARYEN) == 5 - 3


@rule("gold.16")
def test_a_strike_leaves_a_bought_passage_for_the_next_march():
    table = eight_houses("house-powers", "gold")
    passage = Deal("passage", TARGARYEN, "greyjoy", 1, ("sunset-sea",))
    gold.state(table.game).deals.append(passage)
    scourging(table)
    table.answer(TARGARYEN, "harrenhal")
    assert gold.state(table.game).deals == [passage]


@rule("house-powers.17", "house-powers.18")
def test_debt_paid_gives_back_a_market_loan_in_a_game_with_no_iron_bank():
    table = rich_table("gold-market", "house-powers")
    table.run(planning_window())
    assert not table.asked
    market.state(table.game).loans["lannister"] = 2
    table.run(pay_interest())
    table.answer("lannister", "debt-paid")
    assert market.state(table.game).loans == {"lannister": 1}
    assert (table.game.power("lannister"), coins(table, "lannister"), table.asked) == (5 - 3, 3, [])


@rule("gold.11", "house-powers.11")
def test_growing_strong_yields_gold_when_the_pool_is_empty():
    table = rich_table("house-powers")
    table.state.houses["tyrell"].power = 20
    powers.state(table.game).tyrell_income = 4
    table.run(harvest_window())
    table.answer("tyrell", "growing-strong")
    assert coins(table, "tyrell") == 3 + 4
