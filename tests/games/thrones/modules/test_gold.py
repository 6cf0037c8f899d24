"""Gold: earning it, bidding it and dealing with it."""

from random import Random

import pytest

from moothall.engine.checks import check_match
from moothall.games.thrones.bidding import auction
from moothall.games.thrones.bot import Council
from moothall.games.thrones.bot.advisers import advice
from moothall.games.thrones.cards.westeros import collect_power
from moothall.games.thrones.common.money.purses import in_the_bank
from moothall.games.thrones.modules.gold.deals import deal_turn
from moothall.games.thrones.steps.consolidate import consolidation
from moothall.games.thrones.steps.march import marches
from moothall.games.thrones.steps.raid import raids
from moothall.games.thrones.steps.round import action_phase, begin_round
from moothall.games.thrones.wildlings import wildling_attack
from tests.games.thrones.battles import HOUND, RODRICK, SHIP, F, K, march, moving, play, strengths
from tests.games.thrones.modules.coins import NO_OFFER, coins, no_offers, propose, rich_table
from tests.games.thrones.modules.house_rules import bot
from tests.games.thrones.shortcuts import HOUSES, panel, play_defaults, refused

CAPITAL, SWAP = "kings-landing", "power-and-a-coin"


def bids(table, **mixes):
    for house, _ in list(table.asked):
        power, gold = mixes.get(house, (0, 0))
        table.answer(house, {"answer": power, "gold": gold} if gold else power)


@pytest.mark.rule("gold.1", "gold.2", "gold.4")
@pytest.mark.parametrize(("rich", "purses", "bank"), [(False, (3, 3, 3), 42), (True, (3, 4, 4), 40)])
def test_starting_gold_comes_out_of_ten_coins_a_player(rich, purses, bank):
    table = rich_table(options={"gold.rich-houses": rich})
    assert coins(table, "stark", "lannister", "tyrell") == purses
    assert panel(table, "gold-bank").text == f"It holds {bank} gold."
    standings = panel(table, "standings")
    column = standings.columns.index("Gold")
    assert {row.faction: row.cells[column] for row in standings.rows}["tyrell"] == str(purses[2])


@pytest.mark.rule("gold.4")
def test_vassals_hold_none():
    table = rich_table("vassals", players=4)
    assert (coins(table, "stark", "tyrell"), in_the_bank(table.game)) == ((3, 0), 28)


@pytest.mark.rule("gold.3", "gold.5")
def test_a_mixed_bid_is_hidden_then_counted_whole_and_paid_to_the_bank():
    table = rich_table()
    table.run(auction("fiefdoms"))
    refused(table, "stark", {"answer": 2, "gold": 4})
    table.answer("stark", {"answer": 2, "gold": 3})
    assert coins(table, "stark") == 3
    check_match(table.match, "tyrell")
    bids(table, tyrell=(4, 0))
    play_defaults(table)
    assert table.state.tracks["fiefdoms"][:2] == ["stark", "tyrell"]
    assert (table.game.power("stark"), coins(table, "stark"), in_the_bank(table.game)) == (3, 0, 45)
    assert "Stark puts 3 gold in its bid." in table.log()


@pytest.mark.rule("gold.5", "gold.7")
@pytest.mark.parametrize(("strength", "left"), [(4, (5, 3)), (12, (2, 1))])
def test_skinchanger_scout_refunds_gold_as_gold_and_takes_only_power(strength, left):
    table = rich_table()
    table.stack("wildlings", "skinchanger-scout")
    table.run(wildling_attack(strength, None))
    bids(table, stark=(1, 2), tyrell=(1, 0))
    play_defaults(table)
    assert (table.game.power("stark"), coins(table, "stark")) == left


@pytest.mark.rule("gold.6")
def test_gold_keeps_no_area():
    table = rich_table()
    table.state.houses["stark"].power = 0
    table.put("stark", "blackwater", F, order="march")
    table.run(marches())
    no_offers(table)
    assert refused(table, "stark", moving("blackwater", {"harrenhal": [F]}, True)).rule == "T.control.3"


@pytest.mark.rule("gold.8")
def test_one_power_a_round_may_be_taken_as_gold():
    table = rich_table()
    table.put("stark", CAPITAL, F, order="consolidate-power")
    table.put("stark", "harrenhal", F, order="consolidate-power")
    table.run(consolidation())
    table.answer("stark", {"area": CAPITAL, "action": SWAP})
    assert (table.asked, table.game.power("stark"), coins(table, "stark")) == ([], 5 + 2 + 2, 4)
    table.put("stark", CAPITAL, F, order="consolidate-power")
    table.run(*table.game.rules.schedules["thrones.round"][:2], consolidation())
    assert table.game.rules.schedules["thrones.round"][0] == begin_round()
    assert SWAP in table.options("stark", {"area": CAPITAL})


@pytest.mark.rule("gold.3", "gold.9", "gold.10")
@pytest.mark.parametrize(("others", "purse"), [(0, 3), (58, 2)])
def test_the_special_order_yields_gold_while_the_bank_has_it(others, purse):
    table = rich_table(tyrell=others)
    table.put("stark", CAPITAL, F, order="special-consolidate-power")
    table.run(consolidation())
    assert table.options("stark", {"area": CAPITAL}) == ["take-gold", "muster"]
    table.answer("stark", {"area": CAPITAL, "action": "take-gold"})
    assert (table.game.power("stark"), coins(table, "stark")) == (5, purse)


@pytest.mark.rule("gold.10")
@pytest.mark.parametrize(("area", "unit", "purse"), [("kingswood", F, 5), ("sunset-sea", SHIP, 3)])
def test_the_special_order_needs_no_castle(area, unit, purse):
    table = rich_table()
    table.put("stark", area, unit, order="special-consolidate-power")
    table.run(consolidation())
    assert (coins(table, "stark"), len(table.events("no-gold-yielded"))) == (purse, purse == 3)


@pytest.mark.rule("gold.11")
def test_power_beyond_the_pool_comes_as_gold():
    table = rich_table()
    table.state.houses["tyrell"].power = 19
    table.put("tyrell", CAPITAL, F, order="consolidate-power")
    table.put("tyrell", "kingswood", F, order="consolidate-power")
    table.run(consolidation())
    table.answer("tyrell", {"area": CAPITAL, "action": "power"})
    assert (table.game.power("tyrell"), coins(table, "tyrell")) == (20, 5)
    assert SWAP in table.options("tyrell", {"area": "kingswood"})
    collect_power(table.game, with_ports=False)
    assert coins(table, "tyrell") == 5 + 3


@pytest.mark.rule("gold.11")
def test_a_gift_is_not_turned_into_gold():
    table = rich_table("gifts")
    table.state.houses["tyrell"].power = 19
    table.run(deal_turn("stark"))
    table.match.act("stark", "gifts.give-power", {"to": "tyrell", "amount": 3})
    assert coins(table, "tyrell") == 3


def contested():
    table = rich_table()
    table.put("stark", "stoney-sept", K, order="march")
    table.put("lannister", "blackwater", K)
    table.put("tyrell", "the-reach", K, order="support")
    table.put("tyrell", "searoad-marches", F, order="support")
    return table


def begin_the_fight(table):
    table.run(marches())
    no_offers(table)
    march(table, "stoney-sept", {"blackwater": [K]})


@pytest.mark.rule("gold.12", "gold.13")
def test_the_windows_of_a_round():
    table = contested()
    table.run(action_phase())
    assert play_defaults(table, until="march") == [(house, "offer") for house in [*HOUSES, "stark"]]
    march(table, "stoney-sept", {"blackwater": [K]})
    assert play_defaults(table, until="support") == [("stark", "offer"), ("lannister", "offer")]
    assert "offer" not in dict(map(reversed, play_defaults(table)))


@pytest.mark.rule("gold.14", "gold.15")
@pytest.mark.parametrize(
    ("deal", "accepted", "purses"),
    [("buy-goodwill", True, (1, 5)), ("sell-goodwill", True, (5, 1)), ("buy-goodwill", False, (3, 3))],
)
def test_gold_moves_on_acceptance_and_the_note_is_private(deal, accepted, purses):
    table = rich_table()
    table.run(deal_turn("stark"), raids())
    refused(table, "stark", {"to": "tyrell", "terms": {"deal": deal, "gold": 4}})
    propose(table, "stark", "tyrell", deal, 2, note="Spare {the} North")
    assert table.question("tyrell").form.default() is False
    assert "Spare {the} North" in table.question("tyrell").prompt
    check_match(table.match, "martell")
    table.answer("tyrell", accepted)
    assert coins(table, "stark", "tyrell") == purses
    assert ["Spare" in " ".join(table.log(seat)) for seat in ("tyrell", "martell")] == [True, False]


def buy_passage(table):
    table.put("greyjoy", "ironmans-bay", SHIP)
    table.run(marches())
    propose(table, "stark", "greyjoy", "buy-passage", 1, areas=["ironmans-bay"])
    table.answer("greyjoy", True)


@pytest.mark.rule("gold.16")
def test_passage_serves_for_one_march():
    table = rich_table()
    table.put("stark", "flints-finger", F, order="march")
    table.put("stark", "greywater-watch", F, order="march-minus-one")
    buy_passage(table)
    assert "Ironman's Bay" in panel(table, "deals").text
    march(table, "flints-finger", {"riverrun": [F]})
    no_offers(table)
    assert table.units("riverrun") == ["stark footman"]
    assert refused(table, "stark", moving("greywater-watch", {"riverrun": [F]})).rule == "T.march.3"


@pytest.mark.rule("gold.16")
def test_passage_does_not_serve_for_a_retreat():
    table = rich_table()
    table.put("stark", "seagard", F, order="march")
    table.put("lannister", "riverrun", K, K, order="march")
    table.put("greyjoy", "ironmans-bay", SHIP)
    table.run(deal_turn("stark"), marches())
    propose(table, "stark", "greyjoy", "buy-passage", 0, areas=["ironmans-bay"])
    table.answer("greyjoy", True)
    no_offers(table)
    march(table, "riverrun", {"seagard": [K, K]})
    no_offers(table)
    play(table, HOUND, RODRICK)
    assert sorted(table.options("stark")) == ["greywater-watch", "moat-cailin", "the-twins"]


@pytest.mark.rule("gold.17")
def test_bought_support_comes_from_every_order_and_is_sold_once():
    table = contested()
    table.run(deal_turn("stark"))
    assert "buy-support" not in table.options("stark", {"to": "tyrell"})
    begin_the_fight(table)
    for other in ("lannister", "martell"):
        assert "buy-support" not in table.options("stark", {"to": other})
    propose(table, "stark", "tyrell", "buy-support", 2)
    table.answer("tyrell", True)
    assert "buy-support" not in table.options("lannister", {"to": "tyrell"})
    table.answer("lannister", NO_OFFER)
    table.answer("stark", [])
    play(table, RODRICK, HOUND)
    play_defaults(table)
    assert (strengths(table), panel(table, "deals")) == ((2 + 3 + 1, 2 + 2), None)


def test_bots_strike_a_deal_for_support_and_bid_gold():
    def advised(house):
        table.answer(house, advice(Council(table.game, house, Random(1)), table.question(house)))

    table = contested()
    begin_the_fight(table)
    advised("stark")
    advised("tyrell")
    assert coins(table, "stark", "tyrell") == (1, 5)
    table = rich_table(stark=8)
    table.run(auction("fiefdoms"))
    advised("stark")
    play_defaults(table)
    assert coins(table, "stark") < 8


def test_the_bot_takes_a_coin_when_rich_in_power():
    table = rich_table(stark=0)
    table.state.houses["stark"].power = 12
    table.put("stark", "karhold", F, order="consolidate-power")
    table.run(consolidation())
    assert bot(table, "stark") == {"area": "karhold", "action": SWAP}


def test_standing_instructions_pass_the_deal_windows():
    table = rich_table()
    table.run(deal_turn("stark"), deal_turn("tyrell"))
    table.match.act("stark", "gold.no-offers", True)
    table.match.act("stark", "gold.no-deals", True)
    list(table.match.follow_instructions())
    propose(table, "tyrell", "stark", "sell-goodwill", 3)
    list(table.match.follow_instructions())
    assert (table.asked, coins(table, "stark")) == ([], 3)
