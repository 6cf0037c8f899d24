"""The gold market: loans, thefts, favours, purchases and fortified homes."""

import pytest

from moothall.games.thrones.common.money.debts import DEBTS, FORGIVEN, pay_interest
from moothall.games.thrones.common.money.purses import gain_gold
from moothall.games.thrones.modules.gold.deals import deal_turn
from moothall.games.thrones.modules.gold_market import module
from moothall.games.thrones.modules.gold_market.homes import order_the_rebels
from moothall.games.thrones.modules.gold_market.loans import market_turn
from moothall.games.thrones.modules.iron_bank import module as iron_bank
from moothall.games.thrones.muster import muster_house
from moothall.games.thrones.state import Garrison
from moothall.games.thrones.steps.consolidate import consolidation
from moothall.games.thrones.steps.march import marches
from moothall.games.thrones.steps.raid import raids
from moothall.games.thrones.steps.round import action_phase, westeros_phase
from moothall.games.thrones.supply import recount
from moothall.games.thrones.victory import scores
from tests.games.thrones.battles import SHIP, F, K, finish, lost, march, moving
from tests.games.thrones.modules.coins import NO_OFFER, coins, no_offers, propose, rich_table
from tests.games.thrones.modules.house_rules import bot, eight_houses, pieces
from tests.games.thrones.shortcuts import HOUSES, levy, panel, play_defaults, refused

PORT, SEPT, DONE = "lannisport", "stoney-sept", {"buy": None}
GARRISON = {PORT: Garrison("lannister", 2)}


def market(*modules, options=None, **purses):
    return rich_table("gold-market", *modules, options=options, **({"stark": 0} | purses))


def books(table):
    return module.state(table.game)


def shopping(house="lannister", gold=20, garrisons=GARRISON):
    table = market(**{house: gold})
    table.state.garrisons = dict(garrisons)
    table.run(muster_house(house))
    return table


def take(table, house, area, origin, *army):
    table.put(house, origin, *army, order="march")
    table.run(marches())
    no_offers(table)
    march(table, origin, {area: army})
    finish(table)


def fortified(how):
    """Greyjoy has taken Lannisport."""
    table = shopping()
    table.answer("lannister", {"buy": f"fortified-{how}"})
    assert coins(table, "lannister") == 13
    assert not [ware for ware in table.options("lannister") if ware and ware.startswith("fortified")]
    play_defaults(table)
    take(table, "greyjoy", PORT, "riverrun", K, K)
    assert (table.game.controller(PORT), table.state.garrisons) == ("greyjoy", {})
    return table


@pytest.mark.rule("gold-market.1")
def test_the_marketplace_closes_the_westeros_phase_in_turn_order():
    table = market(**dict.fromkeys(HOUSES, 1))
    table.state.round = 2
    for deck, card in enumerate(["last-days-of-summer", "last-days-of-summer", "sea-of-storms"], 1):
        table.stack(f"westeros-{deck}", card)
    table.run(westeros_phase())
    assert table.state.banned == ["raid"]
    assert play_defaults(table) == [(house, kind) for house in HOUSES for kind in ("banking", "offer")]


@pytest.mark.rule("gold-market.2")
def test_the_bank_never_runs_out():
    assert gain_gold(market().game, "stark", 100, None) == 100


@pytest.mark.rule("gold-market.3")
@pytest.mark.parametrize(("collateral", "more"), [("castles", 2), ("crowns", 1)])
def test_martell_with_three_castles_two_crowns_and_a_loan(collateral, more):
    table = market(options={"gold-market.collateral": collateral})
    for area in ("yronwood", "starfall", "dornish-marches"):
        table.put("martell", area, F)
    books(table).loans["martell"] = 1
    table.run(market_turn("martell"))
    refused(table, "martell", {"action": "take-loans", "loans": more + 1})
    table.answer("martell", {"action": "take-loans", "loans": more})
    assert (coins(table, "martell"), books(table).loans) == (4 * more, {"martell": 1 + more})


@pytest.mark.rule("gold-market.6")
def test_four_gold_ends_a_loan():
    table = market(stark=9)
    books(table).loans["stark"] = 3
    table.run(market_turn("stark"))
    assert bot(table, "stark") == {"action": "repay-loans", "loans": 1}
    refused(table, "stark", {"action": "repay-loans", "loans": 3})
    table.answer("stark", {"action": "repay-loans", "loans": 2})
    assert (coins(table, "stark"), books(table).loans) == (1, {"stark": 1})


@pytest.mark.rule("gold-market.4")
def test_interest_is_any_mix_but_must_be_paid():
    table = market(stark=5)
    books(table).loans["stark"], table.state.houses["stark"].power = 3, 2
    table.run(pay_interest())
    assert (table.options("stark"), table.question("stark").form.default()) == ([1, 2, 3], 3)
    table.answer("stark", 2)
    assert (coins(table, "stark"), table.game.power("stark")) == (3, 1)


@pytest.mark.rule("gold-market.4", "gold-market.5")
def test_each_unpaid_loan_costs_a_unit_once_the_iron_bank_has_had_its_power():
    table = market("iron-bank", stark=1)
    table.put("stark", "winterfell", F, F, K)
    books(table).loans["stark"], table.state.houses["stark"].power = 3, 1
    iron_bank.state(table.game).loans["stark"] = ["customs-officer"]
    table.run(pay_interest())
    table.answer("greyjoy", ["winterfell/stark/knight", "winterfell/stark/footman"])
    assert (lost(table, "stark"), books(table).loans["stark"]) == ([F, K], 3)
    FORGIVEN.send(table.game, "stark", "market-loan")
    assert DEBTS.apply(table.game, [], "stark").count("market-loan") == 2


def raiding(token, *modules):
    """The King's Court runs Lannister, Stark, Martell, Baratheon, Tyrell, Greyjoy."""
    table = market(*modules, lannister=3, greyjoy=3, tyrell=3, martell=3)
    table.put("stark", "riverrun", F, order=token)
    table.put("greyjoy", "ironmans-bay", SHIP)
    table.put("tyrell", "harrenhal", F, order="support")
    return table


@pytest.mark.rule("gold-market.7", "gold-market.8")
def test_the_special_raid_also_robs_a_neighbour_lower_at_court():
    table = raiding("special-raid")
    table.run(raids())
    table.answer("stark", {"from": "riverrun", "target": "harrenhal"})
    assert table.options("stark") == [None, "greyjoy", "tyrell"]
    assert bot(table, "stark") in ("greyjoy", "tyrell")
    table.answer("stark", "greyjoy")
    assert (coins(table, "stark", "greyjoy"), table.state.orders) == ((1, 2), {})
    table = raiding("raid")
    table.run(raids())
    table.answer("stark", {"from": "riverrun", "target": "harrenhal"})
    assert table.asked == []


@pytest.mark.rule("gold-market.8", "gold-market.9", "gold-market.10")
def test_a_favour_bars_raids_thefts_and_marches_until_the_round_ends():
    table = raiding("special-raid")
    table.put("tyrell", SEPT, F, order="march")
    table.run(deal_turn("tyrell"), action_phase())
    refused(table, "tyrell", {"to": "stark", "terms": {"deal": "buy-favour", "gold": 0}})
    propose(table, "tyrell", "stark", "buy-favour", 2)
    table.answer("stark", True)
    no_offers(table)
    assert (table.asked, table.options("stark")) == ([("stark", "rob")], [None, "greyjoy"])
    assert [tie.label for tie in panel(table, "relations").ties] == ["Favour"]
    table.answer("stark", None)
    no_offers(table)
    refused(table, "tyrell", moving(SEPT, {"riverrun": [F]}))
    play_defaults(table)
    assert panel(table, "deals") is None


@pytest.mark.rule("gold-market.10", "gold-market.11")
@pytest.mark.parametrize("areas", [[], ["blackwater"]])
def test_the_paid_player_cannot_back_the_foe_and_must_back_the_payer_in_the_area_named(areas):
    table = market(stark=5, lannister=5)
    table.put("lannister", SEPT, F, order="march")
    table.put("stark", "blackwater", F)
    table.put("tyrell", "the-reach", K, order="support")
    table.run(deal_turn("stark"), marches())
    refused(table, "stark", {"to": "tyrell", "terms": {"deal": "buy-favour", "gold": 4}})
    propose(table, "stark", "tyrell", "buy-favour", 3, areas=areas)
    table.answer("tyrell", True)
    draft = {"to": "tyrell", "terms": {"deal": "buy-favour", "gold": 1}}
    assert ("blackwater" in table.options("lannister", draft)) == (not areas)
    no_offers(table)
    march(table, SEPT, {"blackwater": [F]})
    no_offers(table)
    if areas:
        assert table.state.combat.defender.support == ["the-reach"]
    else:
        assert table.options("tyrell") == [None, "stark"]


@pytest.mark.rule("gold-market.12", "gold-market.13", "gold-market.15")
def test_stark_sells_a_power_to_buy_a_sellsword_before_mustering_and_a_brigand_after():
    table = market(stark=5)
    table.state.houses["stark"].power = 2
    table.run(muster_house("stark"))
    table.answer("stark", {"buy": "sell-power"})
    table.answer("stark", {"buy": "sellsword", "area": "winterfell"})
    table.answer("stark", DONE)
    table.answer("stark", [levy("winterfell", K)])
    table.answer("stark", {"buy": "brigand", "area": "winterfell"})
    assert (coins(table, "stark"), table.game.power("stark")) == (1, 1)
    assert table.units("winterfell") == ["stark footman", "stark knight", "stark knight"]


@pytest.mark.rule("gold-market.12")
def test_a_one_area_mustering_has_no_market():
    table = market(stark=9)
    table.put("stark", "winterfell", F, order="special-consolidate-power")
    table.run(consolidation())
    table.answer("stark", {"area": "winterfell", "action": "muster"})
    assert play_defaults(table) == [("stark", "muster")]


@pytest.mark.rule("gold-market.13", "gold-market.14", "gold-market.15")
def test_troops_need_a_castle_a_piece_and_supply():
    table = market(stark=9)
    table.put("stark", "winterfell", K, K, K)
    table.put("stark", "white-harbor", K)
    table.put("stark", "karhold", K)
    table.put("greyjoy", "bay-of-ice", SHIP)
    table.run(muster_house("stark"))
    assert "sellsword" not in table.options("stark")
    assert table.options("stark", {"buy": "brigand"}) == ["white-harbor"]
    assert "bay-of-ice" not in table.options("stark", {"buy": "smuggler"})
    table.answer("stark", {"buy": "smuggler", "area": "the-narrow-sea"})
    table.answer("stark", {"buy": "buy-power"})
    assert (coins(table, "stark"), table.game.power("stark"), table.units("the-narrow-sea")) == (
        4,
        6,
        ["stark ship"],
    )


@pytest.mark.rule("gold-market.16", "gold-market.17", "gold-market.18")
def test_a_defeated_garrison_is_bought_back_by_an_owner_at_home():
    table = shopping(garrisons={})
    assert PORT in pieces(table, "garrison")
    assert "fortified-revolt" not in table.options("lannister")
    table.answer("lannister", {"buy": "reactivate"})
    assert (table.state.garrisons, coins(table, "lannister")) == (GARRISON, 17)
    table = shopping(garrisons={})
    table.put("greyjoy", PORT, F)
    table.run(muster_house("lannister"))
    assert "reactivate" not in table.options("lannister")


@pytest.mark.rule("gold-market.18", "gold-market.19")
def test_a_permanent_garrison_returns_with_its_owner():
    table = fortified("permanent")
    assert scores(table.game)["lannister"] == 0
    take(table, "lannister", PORT, SEPT, K, K, K)
    assert table.state.garrisons == GARRISON


@pytest.mark.rule("gold-market.20", "gold-market.23")
def test_a_home_in_revolt_scores_for_both_but_supplies_only_the_occupier():
    table = fortified("revolt")
    assert (scores(table.game)["lannister"], scores(table.game)["greyjoy"]) == (1, 2)
    table.run(recount("lannister"), recount("greyjoy"))
    assert [table.state.houses[house].supply for house in ("lannister", "greyjoy")] == [0, 3]


@pytest.mark.rule("gold-market.20")
def test_targaryen_keeps_its_point_for_a_pentos_in_revolt():
    table = eight_houses("gold-market")
    table.put("stark", "pentos", F)
    before = scores(table.game)["targaryen"]
    books(table).fortified["pentos"] = "revolt"
    assert scores(table.game)["targaryen"] == before + 1


@pytest.mark.rule("gold-market.21")
def test_the_owner_of_a_shared_home_musters_outside_it():
    table = fortified("revolt")
    table.put("tyrell", "searoad-marches", F)
    table.run(muster_house("lannister"))
    table.answer("lannister", DONE)
    assert sorted(table.options("lannister", [{"castle": PORT, "recruit": F}])) == ["riverrun", SEPT]
    assert table.options("lannister", [{"castle": PORT, "recruit": SHIP}]) == ["the-golden-sound"]
    table.answer("lannister", [levy(PORT, K, SEPT)])
    assert table.game.controller(SEPT) == "lannister"


@pytest.mark.rule("gold-market.22")
@pytest.mark.parametrize(
    ("used", "coin", "gains"), [(1, False, (1, 0)), (1, True, (0, 1)), (2, None, (0, 0))]
)
def test_a_spare_consolidate_token_works_in_a_shared_home(used, coin, gains):
    table = fortified("revolt")
    for sea in ["sunset-sea", "bay-of-ice"][:used]:
        table.put("lannister", sea, SHIP, order="consolidate-power")
    table.run(order_the_rebels(), action_phase())
    play_defaults(table, until="rebel-coin")
    if coin is not None:
        table.answer("lannister", coin)
    assert (table.game.power("lannister") - 5, coins(table, "lannister") - 13) == gains


@pytest.mark.rule("gold-market.24")
def test_a_barrel_counts_at_once_and_for_good_but_not_at_six():
    table = shopping()
    table.answer("lannister", {"buy": "barrel"})
    assert (table.state.houses["lannister"].supply, coins(table, "lannister")) == (3, 14)
    table.run(recount("lannister"))
    assert table.state.houses["lannister"].supply == 3
    table.state.houses["lannister"].supply = 6
    table.run(muster_house("lannister"))
    assert "barrel" not in table.options("lannister")


def test_the_bot_borrows_when_short_shops_after_mustering_and_buys_a_truce_in_peril():
    table = market()
    table.run(market_turn("stark"))
    assert bot(table, "stark") == {"action": "take-loans", "loans": 1}
    table = shopping()
    assert bot(table, "lannister") == DONE
    table.answer("lannister", DONE)
    table.answer("lannister", [])
    assert bot(table, "lannister") != DONE
    table.run(deal_turn("lannister"))
    assert bot(table, "lannister") == NO_OFFER
    table.put("greyjoy", "riverrun", K, K, K, order="march")
    table.run(deal_turn("lannister"))
    assert bot(table, "lannister") == {"to": "greyjoy", "terms": {"deal": "buy-favour", "gold": 3}}
