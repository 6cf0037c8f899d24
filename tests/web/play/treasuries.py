"""A position at each question of the modules for gold and hired troops."""

from moothall.games.thrones.common.money.debts import pay_interest
from moothall.games.thrones.modules.gold.deals import deal_turn
from moothall.games.thrones.modules.gold_market.homes import order_the_rebels
from moothall.games.thrones.modules.gold_market.loans import market_turn
from moothall.games.thrones.modules.sellswords.employment import pay_company
from moothall.games.thrones.modules.sellswords.module import CAVALRY, ELEPHANT, FOOT, GOLDEN
from moothall.games.thrones.steps.march import marches
from moothall.games.thrones.steps.raid import raids
from moothall.games.thrones.steps.round import action_phase
from tests.games.thrones.battles import F, K
from tests.games.thrones.modules import test_gold_market as market
from tests.games.thrones.modules import test_golden_company as company
from tests.games.thrones.modules import test_sellswords as sellswords
from tests.games.thrones.modules.coins import no_offers, propose, rich_table
from tests.games.thrones.shortcuts import play_defaults


def deals():
    table = rich_table("gold-market", bare=False)
    table.run(deal_turn("stark"))
    yield table
    propose(table, "stark", "tyrell", "buy-favour", 2, areas=["blackwater"], note="For old times")
    yield table
    table.answer("tyrell", True)
    market.books(table).loans["stark"] = 2
    table.run(pay_interest(), market_turn("tyrell"))
    yield table
    table.answer("stark", 1)
    yield table
    yield market.shopping()
    table = market.raiding("special-raid")
    table.run(raids())
    table.answer("stark", {"from": "riverrun", "target": None})
    yield table
    table = market.fortified("revolt")
    table.run(order_the_rebels(), action_phase())
    no_offers(table)
    yield table


def shipped_in():
    table = company.recruiting(F, outer="greyjoy")
    yield table
    table.answer("lannister", {"to": "greyjoy", "gold": 1})
    yield table
    table.answer("greyjoy", True)
    yield table
    near = [("stark", "harrenhal", F), ("stark", "riverrun", F)]
    table = company.left_alone(company.KNIGHT, neighbours=near, stark=5)
    yield table
    table.answer("stark", True)
    yield table
    table = company.left_alone(company.KNIGHT, company.SOLDIER, stark=9)
    table.put("stark", "harrenhal", F, order="march")
    table.run(marches())
    no_offers(table)
    yield table


def free_companies():
    table = sellswords.card_drawn(rich_table("sellswords", bare=False, lannister=20, stark=4))
    yield table
    sellswords.gold_bids(table, lannister=2, stark=2)
    yield table
    table.answer("baratheon", "lannister")
    yield table
    table.answer("lannister", {"company": GOLDEN, "camp": "lannisport"})
    yield table
    table.answer("lannister", [FOOT, FOOT, CAVALRY, ELEPHANT])
    table.run(pay_company("lannister"))
    yield table
    table = sellswords.unpaid(harrenhal=[FOOT], riverrun=[FOOT, F, K], blackwater=[CAVALRY] * 3 + [ELEPHANT])
    table.answer("tyrell", 1)
    yield table
    table.answer("tyrell", "riverrun")
    yield table
    play_defaults(table, until="move-camp")
    yield table
    yield sellswords.unpaid(0, blackwater=[CAVALRY] * 3 + [FOOT] * 4 + [F])


def a_host_of_every_kind():
    table = sellswords.employing(GOLDEN, "mercenaries", "golden-company", lannister=9)
    hired = [FOOT, FOOT, CAVALRY, ELEPHANT, company.KNIGHT, company.SOLDIER, "mercenary", "mercenary"]
    table.put("lannister", "stoney-sept", F, K, *hired, order="march")
    table.put("lannister", "lannisport", F, "mercenary")
    table.state.houses["lannister"].power = 1
    table.run(action_phase())
    no_offers(table)
    yield table
    play_defaults(table, until="dismiss")
    yield table


STAGES = [deals, shipped_in, free_companies, a_host_of_every_kind]
