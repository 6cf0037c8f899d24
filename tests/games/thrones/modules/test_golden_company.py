"""The Golden Company: recruiting it, fighting with it, and what becomes of units left alone."""

import pytest

from moothall.engine.checks import check_match
from moothall.games.thrones.modules.golden_company import module
from moothall.games.thrones.modules.sellswords.module import FOOT, GOLDEN, companies
from moothall.games.thrones.muster import muster_house
from moothall.games.thrones.state import Garrison
from moothall.games.thrones.steps.march import marches
from moothall.games.thrones.supply import Supply
from moothall.games.thrones.wildlings import wildling_attack
from tests.games.thrones.battles import (
    ALESTER,
    RODRICK,
    SHIP,
    SIEGE,
    F,
    K,
    finish,
    lost,
    march,
    moving,
    play,
    strengths,
)
from tests.games.thrones.modules.coins import assault, coins, no_offers, rich_table
from tests.games.thrones.modules.house_rules import bot, pieces
from tests.games.thrones.modules.treaties import follow
from tests.games.thrones.shortcuts import bid, levy, refused

SOLDIER, KNIGHT, ENGINE = "company-soldier", "company-knight", "company-engine"
PORT, SEPT = "lannisport", "stoney-sept"
FIELDS = ["karhold", "castle-black", "widows-watch", "the-fingers", "the-stony-shore"]


def company_table(*modules, options=None, **purses):
    return rich_table("golden-company", *modules, options=options, **({"stark": 0} | purses))


def recruiting(*army, outer="lannister", knights=5, gold=5):
    """Lannister has its knights out, and a ship in The Golden Sound."""
    table = company_table(lannister=gold)
    for area in FIELDS[:knights]:
        table.put("lannister", area, K)
    table.put("lannister", PORT, *army)
    table.put("lannister", "the-golden-sound", SHIP)
    if outer:
        table.put(outer, "sunset-sea", SHIP)
    table.run(muster_house("lannister"))
    return table


@pytest.mark.rule("golden-company.3", "golden-company.4", "golden-company.5", "golden-company.6")
def test_with_every_knight_out_and_ships_to_the_sunset_sea_lannister_recruits_one():
    table = recruiting(F)
    assert refused(table, "lannister", [levy(PORT, SOLDIER)]).rule == "golden-company.3"
    assert refused(table, "lannister", [levy(PORT, KNIGHT), levy(PORT, F)]).rule == "T.muster.3"
    table.answer("lannister", [levy(PORT, KNIGHT)])
    assert (table.units(PORT), coins(table, "lannister")) == (
        ["lannister company-knight", "lannister footman"],
        3,
    )


@pytest.mark.parametrize(
    ("army", "details", "rule"),
    [
        ([F], {"outer": None}, "golden-company.5"),
        ([F], {"knights": 4}, "golden-company.3"),
        ([F], {"gold": 1}, "golden-company.4"),
        ([], {}, "golden-company.8"),
        ([F, ENGINE], {}, "golden-company.12"),
    ],
)
def test_what_stops_a_recruit(army, details, rule):
    table = recruiting(*army, **details)
    assert KNIGHT not in table.options("lannister", [{"castle": PORT}])
    assert refused(table, "lannister", [levy(PORT, KNIGHT)]).rule == rule


@pytest.mark.rule("golden-company.2", "golden-company.4")
def test_the_stock_is_endless_and_an_engine_costs_three_gold():
    table = recruiting(F)
    for area in FIELDS:
        table.put("lannister", area, ENGINE)
    table.put("lannister", "kingswood", SIEGE, SIEGE)
    table.run(muster_house("lannister"))
    table.answer("lannister", [levy(PORT, ENGINE)])
    assert coins(table, "lannister") == 2


@pytest.mark.rule("golden-company.7")
@pytest.mark.parametrize("accepted", [True, False])
def test_another_fleet_completes_the_chain_for_gold(accepted):
    table = recruiting(F, outer="greyjoy")
    assert bot(table, "lannister") == {"to": "greyjoy", "gold": 2}
    table.answer("lannister", {"to": "greyjoy", "gold": 2})
    assert bot(table, "greyjoy") is True
    table.answer("greyjoy", accepted)
    assert coins(table, "lannister", "greyjoy") == ((3, 2) if accepted else (5, 0))
    assert (KNIGHT in table.options("lannister", [{"castle": PORT}])) == accepted
    table.answer("lannister", [])
    assert module.state(table.game).shippers == []


@pytest.mark.rule("golden-company.8", "golden-company.12", "golden-company.13")
def test_a_march_keeps_them_escorted_and_in_allowed_groups():
    table = company_table()
    table.put("lannister", SEPT, F, SOLDIER, KNIGHT, order="march")
    table.put("lannister", PORT, F, KNIGHT)
    table.put("lannister", "harrenhal", F)
    table.run(marches())
    no_offers(table)
    for moves, rule in [
        ({"blackwater": [F]}, "golden-company.8"),
        ({"blackwater": [KNIGHT]}, "golden-company.8"),
        ({PORT: [SOLDIER, KNIGHT]}, "golden-company.12"),
    ]:
        assert refused(table, "lannister", moving(SEPT, moves)).rule == rule
    march(table, SEPT, {PORT: [SOLDIER], "harrenhal": [KNIGHT], "blackwater": [F]})
    assert table.units(PORT) == ["lannister company-knight", "lannister company-soldier", "lannister footman"]


@pytest.mark.rule("golden-company.1", "golden-company.9", "golden-company.10", "golden-company.11")
def test_in_defeat_they_all_die_and_the_sword_falls_on_a_footman():
    table = company_table()
    table.put("stark", SEPT, K, K, K, order="march")
    table.put("lannister", "blackwater", F, F, KNIGHT, SOLDIER, SOLDIER)
    table.put("lannister", "harrenhal", F, SOLDIER, order="support")
    assert Supply(table.game, "lannister").armies({}) == [2]
    assault(table, SEPT, "blackwater")
    table.answer("lannister", {"harrenhal": "lannister"})
    play(table, "greatjon-umber", "cersei-lannister")
    finish(table)
    assert strengths(table) == (6 + 2, 6 + 2)
    assert lost(table, "lannister") == [KNIGHT, SOLDIER, SOLDIER, F]
    assert "lannister company-soldier" in table.units("harrenhal")


@pytest.mark.rule("golden-company.1", "golden-company.14")
def test_the_engine_besieges_and_kevan_passes_the_soldier_by():
    table = company_table()
    table.put("lannister", SEPT, F, SOLDIER, ENGINE, order="march")
    table.put("stark", "harrenhal", F)
    assault(table, SEPT, "harrenhal")
    play(table, "ser-kevan-lannister", RODRICK)
    assert strengths(table)[0] == 2 + 1 + 4 + 1


def raided(table, card, **bids):
    table.stack("wildlings", card)
    table.run(wildling_attack(12, None))
    bid(table, **bids)


def left_alone(*group, area=SEPT, neighbours=(), modules=(), **details):
    """Wildlings take Lannister's one footman, and cannot touch the Company with it."""
    table = company_table(*modules, **details)
    table.put("lannister", area, F, *group)
    for house, near, *army in neighbours:
        table.put(house, near, *army)
    table.state.power_tokens[area] = "lannister"
    table.state.garrisons = {PORT: Garrison("lannister", 2)}
    raided(table, "mammoth-riders", stark=1, baratheon=1, martell=1, greyjoy=1, tyrell=1)
    return table


@pytest.mark.rule("golden-company.14", "golden-company.15", "golden-company.19")
@pytest.mark.parametrize(("times", "force"), [(2, 8), (3, 12)])
def test_an_unclaimed_group_is_a_neutral_force(times, force):
    table = left_alone(KNIGHT, SOLDIER, SOLDIER, options={"golden-company.neutral-multiplier": times})
    assert (lost(table, "lannister"), table.state.neutral_forces) == ([F], {SEPT: force})
    assert (table.game.controller(SEPT), table.state.power_tokens) == (None, {})
    assert pieces(table, SOLDIER) == [SEPT, SEPT]


@pytest.mark.rule("golden-company.19", "golden-company.20")
def test_a_home_and_its_garrison_are_lost_until_the_owner_fights_its_way_back():
    table = left_alone(SOLDIER, area=PORT)
    assert (table.game.controller(PORT), table.state.garrisons) == (None, {})
    table.put("lannister", SEPT, F, F, order="march")
    table.run(marches())
    no_offers(table)
    assert refused(table, "lannister", moving(SEPT, {PORT: [F]})).rule == "T.neutral.4"
    march(table, SEPT, {PORT: [F, F]})
    assert (table.state.garrisons, pieces(table, SOLDIER)) == ({PORT: Garrison("lannister", 2)}, [])


@pytest.mark.rule("golden-company.16", "golden-company.18")
def test_a_sole_claimant_pays_double_and_one_without_room_is_no_claimant():
    near = [("stark", "harrenhal", F), ("tyrell", "blackwater", F, ENGINE)]
    table = left_alone(KNIGHT, neighbours=near, stark=12, tyrell=9)
    assert (table.asked, bot(table, "stark")) == ([("stark", "claim-group")], True)
    table.answer("stark", True)
    assert table.events("taken-on")[0].area == "harrenhal"
    assert (coins(table, "stark"), table.units(SEPT)) == (8, [])


@pytest.mark.rule("golden-company.17")
def test_claimants_bid_in_secret_and_only_the_winner_pays():
    near = [("stark", "harrenhal", F), ("stark", "riverrun", F), ("tyrell", "blackwater", F)]
    table = left_alone(KNIGHT, neighbours=near, stark=5, tyrell=5)
    table.answer("stark", 2)
    check_match(table.match, "tyrell")
    table.answer("tyrell", 2)
    table.answer("baratheon", "stark")
    assert sorted(table.options("stark")) == ["harrenhal", "riverrun"]
    table.answer("stark", "riverrun")
    assert (coins(table, "stark", "tyrell"), table.events("taken-on")[0].area) == ((3, 5), "riverrun")


@pytest.mark.parametrize(("name", "answers"), [("golden-company", [0]), ("sellswords", [])])
def test_an_instruction_to_pass_is_for_its_own_modules_auctions(name, answers):
    near = [("stark", "harrenhal", F), ("tyrell", "blackwater", F)]
    table = left_alone(KNIGHT, neighbours=near, modules=["sellswords"], stark=5, tyrell=5)
    assert follow(table, "stark", f"{name}.no-bids") == answers


@pytest.mark.rule("golden-company.20", "golden-company.21", "golden-company.12")
def test_a_knight_and_two_soldiers_are_bought_for_eight_by_a_march_that_also_attacks():
    table = left_alone(KNIGHT, SOLDIER, SOLDIER, stark=9)
    table.put("stark", "harrenhal", F, K, SOLDIER, order="march")
    table.put("tyrell", "blackwater", F)
    table.run(marches())
    no_offers(table)
    table.answer("stark", [SEPT])
    assert refused(table, "stark", moving("harrenhal", {SEPT: [F, SOLDIER]})).rule == "golden-company.12"
    march(table, "harrenhal", {SEPT: [F], "blackwater": [K, SOLDIER]})
    assert (coins(table, "stark"), len(table.units(SEPT)), table.state.combat.area) == (1, 4, "blackwater")


@pytest.mark.rule("golden-company.21")
def test_a_group_that_is_not_entered_stays_and_nobody_retreats_there():
    table = left_alone(SOLDIER, stark=9)
    table.put("stark", "harrenhal", K, K, order="march")
    table.put("tyrell", "blackwater", F)
    table.run(marches())
    no_offers(table)
    table.answer("stark", [SEPT])
    march(table, "harrenhal", {"blackwater": [K, K]})
    no_offers(table)
    play(table, RODRICK, ALESTER)
    assert SEPT not in table.options("tyrell")
    assert (coins(table, "stark"), table.state.neutral_forces) == (9, {SEPT: 2})


@pytest.mark.rule("golden-company.22", "golden-company.23")
def test_bane_of_the_golden_takes_all_from_the_lowest_and_the_two_dearest_groups_from_others():
    table = company_table()
    for area in (PORT, SEPT, "riverrun"):
        table.put("lannister", area, F, SOLDIER)
    for area, *group in [("winterfell", ENGINE), ("karhold", KNIGHT), ("castle-black", SOLDIER, SOLDIER)]:
        table.put("stark", area, F, *group)
    table.put("stark", "moat-cailin", F, SOLDIER)
    raided(table, "silence-at-the-wall", stark=1, baratheon=1, martell=1, greyjoy=1, tyrell=1)
    assert table.options("stark") == ["karhold", "castle-black"]
    table.answer("stark", ["karhold"])
    assert (lost(table, "lannister"), lost(table, "stark")) == ([SOLDIER] * 3, [ENGINE, KNIGHT])


@pytest.mark.rule("golden-company.24")
def test_the_highest_bidder_against_the_bane_gains_four_gold():
    table = company_table()
    raided(table, "silence-at-the-wall", stark=5, tyrell=4, martell=3)
    assert coins(table, "stark", "tyrell") == (4, 0)
    assert "Stark gains 4 gold (Bane of the Golden)." in table.log()


def test_the_bot_recruits_the_company_when_supply_is_full():
    table = recruiting(F, gold=10)
    table.state.houses["lannister"].supply = 0
    for area in FIELDS[:2]:
        table.put("lannister", area, F)
    table.put("stark", "riverrun", K, K)
    table.run(muster_house("lannister"))
    assert levy(PORT, KNIGHT) in bot(table, "lannister")


@pytest.mark.rule("golden-company.8", "golden-company.19")
def test_sellswords_are_no_escort_and_an_unclaimed_group_beside_them_disperses():
    table = company_table("sellswords")
    companies(table.game)[GOLDEN].employer = "lannister"
    table.put("lannister", SEPT, F, order="march")
    table.put("lannister", PORT, FOOT, SOLDIER)
    table.run(marches())
    march(table, SEPT, {"blackwater": [F]})
    assert (table.units(PORT), table.state.neutral_forces) == (["lannister sellsword-footman"], {})
