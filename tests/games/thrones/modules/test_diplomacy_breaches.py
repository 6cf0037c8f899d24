"""The diplomacy module: breaches, the surprise attack, and what alliances and unions bring."""

import pytest

from moothall.games.thrones.modules.diplomacy_module.dowries import give_dowry
from moothall.games.thrones.modules.diplomacy_module.payouts import clear_pairs
from moothall.games.thrones.modules.diplomacy_module.phases import collect_taxes, update_supply
from moothall.games.thrones.modules.diplomacy_module.treasury import loans_open
from moothall.games.thrones.state import Garrison
from moothall.games.thrones.steps.march import marches
from moothall.games.thrones.steps.raid import raids
from moothall.games.thrones.steps.westeros import reveal_westeros_cards
from moothall.games.thrones.wildlings import wildling_attack
from tests.games.thrones.battles import ALESTER, HOUND, RODRICK, SHIP, F, K, finish, icons, moving, refused
from tests.games.thrones.modules.house_rules import bot
from tests.games.thrones.modules.realms import (
    ALLIANCE,
    ALLIES,
    MUSTER,
    NEUTRAL,
    TRADE,
    TRUCE,
    UNION,
    WAR,
    asked,
    deal,
    gold,
    hand,
    hold,
    lay,
    level,
    means,
    pairs,
    play_out,
    power,
    read,
    realm,
    realm_table,
    relate,
    rule,
)
from tests.games.thrones.modules.staging import MOTHER, commanders
from tests.games.thrones.modules.treaties import raid, warned
from tests.games.thrones.shortcuts import bid

SEPT, FIELD = "stoney-sept", "blackwater"
CHARGE = moving(SEPT, {FIELD: [K]})


def facing(relation, *defenders, purse=10, **setup):
    """A Stark knight is about to march on Tyrell, which holds the area by a token if it has no units."""
    table = realm_table(**setup)
    if relation:
        relate(table, relation, "stark", "tyrell")
    means(table, "stark", power=purse)
    hold(table, "tyrell", FIELD)
    table.put("stark", SEPT, K, order="march")
    table.put("tyrell", FIELD, *defenders)
    table.hold_only("stark", RODRICK)
    table.hold_only("tyrell", ALESTER)
    return table


def charge(table):
    table.attack(FIELD, SEPT)
    return table


@rule("diplomacy-module.36", "diplomacy-module.42")
@pytest.mark.parametrize(("relation", "price"), [(NEUTRAL, 1), (TRUCE, 2), (ALLIANCE, 4), (UNION, 6)])
def test_an_attack_is_priced_beforehand_and_paid_for_before_it_is_made(relation, price):
    table = facing(relation, F)
    table.run(marches())
    (warning,) = warned(table, "stark", CHARGE)
    assert f"It costs you {price} power." in warning
    table.answer("stark", CHARGE)
    assert (level(table, "stark", "tyrell"), power(table, "stark")) == (WAR, 10 - price)
    table.play_defaults()
    assert read(table).index("Stark gives up") < read(table).index("Stark attacks")


@rule("diplomacy-module.36")
def test_nothing_is_a_breach_in_war():
    assert power(charge(facing(WAR, F)), "stark") == 10


@rule("diplomacy-module.37", "diplomacy-module.38")
@pytest.mark.parametrize(
    ("relation", "garrison", "after"), [(NEUTRAL, 0, NEUTRAL), (NEUTRAL, 2, WAR), (TRUCE, 0, WAR)]
)
def test_a_lone_token_is_protected_only_by_a_coalition(relation, garrison, after):
    table = facing(relation)
    if garrison:
        table.state.garrisons[FIELD] = Garrison("tyrell", garrison)
    assert level(charge(table), "stark", "tyrell") == after


@rule("diplomacy-module.37", "diplomacy-module.38", "diplomacy-module.39")
@pytest.mark.parametrize(("relation", "after"), [(TRUCE, TRUCE), (ALLIANCE, WAR), (UNION, WAR)])
def test_a_raid_breaches_only_an_alliance_or_a_union(relation, after):
    table = realm_table()
    relate(table, relation, "stark", "tyrell")
    raid(table, "stark", "tyrell")
    assert level(table, "stark", "tyrell") == after


def onlooker(relation, **others):
    """Martell is asked for its support as Stark attacks Tyrell."""
    table = facing(WAR, F)
    for house, its in {"tyrell": relation, **others}.items():
        if its:
            relate(table, its, "martell", house)
    means(table, "martell", power=10)
    table.put("martell", "the-reach", F, order="support")
    return charge(table)


@rule("diplomacy-module.37", "diplomacy-module.38", "diplomacy-module.41")
@pytest.mark.parametrize(
    ("relation", "others", "backs", "price"),
    [
        (NEUTRAL, {}, "stark", 0),
        (TRUCE, {}, "stark", 2),
        (ALLIANCE, {}, None, 0),
        (UNION, {}, None, 6),
        (UNION, {}, "stark", 6),
        (UNION, {}, "tyrell", 0),
        (UNION, {"stark": TRUCE}, None, 0),
    ],
)
def test_the_price_of_support_and_of_withholding_it(relation, others, backs, price):
    table = onlooker(relation, **others)
    assert len(warned(table, "martell", {"the-reach": backs})) == bool(price)
    table.answer("martell", {"the-reach": backs})
    assert (power(table, "martell"), level(table, "martell", "tyrell")) == (
        10 - price,
        WAR if price else relation,
    )


@rule("diplomacy-module.5")
def test_neither_a_lapsed_clock_nor_the_bot_deserts_a_partner():
    table = onlooker(UNION)
    assert table.question("martell").form.default() == bot(table, "martell") == {"the-reach": "tyrell"}
    table = realm_table()
    relate(table, ALLIANCE, "stark", "tyrell")
    table.put("stark", SEPT, F, order="raid")
    table.put("tyrell", FIELD, F, order="support")
    play_out(table, raids())
    assert (level(table, "stark", "tyrell"), FIELD in table.state.orders) == (ALLIANCE, True)


@rule("diplomacy-module.40")
@pytest.mark.parametrize(("between", "after"), [(TRUCE, ALLIANCE), (ALLIANCE, WAR)])
def test_attacking_the_ally_of_an_ally_breaches_the_alliance(between, after):
    table = facing(WAR, F)
    relate(table, ALLIANCE, "stark", "martell")
    relate(table, between, "martell", "tyrell")
    assert level(charge(table), "stark", "martell") == after


@rule("diplomacy-module.44", "diplomacy-module.43")
def test_several_breaches_are_settled_one_by_one_the_highest_first():
    table = facing(NEUTRAL, F, purse=4)
    relate(table, ALLIANCE, "martell", "stark", "tyrell")
    charge(table)
    assert [event.victim for event in table.events("breached")] == ["martell", "tyrell"]
    assert table.question("stark").args == (1, 2)


@rule("diplomacy-module.43", "diplomacy-module.16")
@pytest.mark.parametrize(("relation", "size"), [(NEUTRAL, 1), (TRUCE, 1), (ALLIANCE, 2), (UNION, 3)])
def test_a_house_that_is_short_may_take_a_boycott_that_outlasts_one_recount(relation, size):
    table = facing(relation, F, purse=0)
    hold(table, "stark", "lannisport", "searoad-marches")
    table.state.houses["stark"].supply = 4
    charge(table).play_defaults()
    supplies = [table.state.houses["stark"].supply]
    table.state.units.pop(FIELD, None)
    hold(table, "tyrell", FIELD)
    for _ in range(2):
        table.run(update_supply())
        supplies.append(table.state.houses["stark"].supply)
    assert supplies == [4 - size, 4 - size, 4]


@rule("diplomacy-module.43", "diplomacy-module.13")
def test_gold_is_an_option_only_if_all_of_it_can_be_raised():
    table = charge(facing(ALLIANCE, F, purse=0))
    table.answer("stark", "loan")
    assert (gold(table, "stark"), realm(table).debts["stark"]) == (5 + 6 - 8, [6])
    table = charge(facing(UNION, F, purse=0))
    assert table.asked == [("stark", "send-away")]


@rule(
    "diplomacy-module.43",
    "diplomacy-module.45",
    "diplomacy-module.31",
    "diplomacy-module.46",
    "diplomacy-module.48",
)
def test_example_2_lannister_betrays_greyjoy():
    table = realm_table()
    relate(table, ALLIANCE, "lannister", "greyjoy")
    means(table, "lannister", power=3)
    deal(table, "lannister", ALLIES, MUSTER)
    lay(table, "greyjoy", "lannister", TRADE)
    table.put("lannister", "lannisport", K, K, order="march")
    table.put("greyjoy", "riverrun", K, F, F)
    table.attack("riverrun", "lannisport")
    table.answer("lannister", "gold")
    assert (power(table, "lannister", "greyjoy"), gold(table, "lannister"), hand(table, "lannister")) == (
        (0, 6),
        3,
        [],
    )
    knight, footman = "riverrun/greyjoy/knight", "riverrun/greyjoy/footman"
    assert refused(table, "lannister", [knight, footman, footman]) == "diplomacy-module.46"
    table.answer("lannister", [knight, footman])
    table.answer("greyjoy", "seagard")
    assert table.units("seagard") == ["greyjoy footman", "greyjoy knight"]
    assert table.units("riverrun") == ["greyjoy footman", "lannister knight", "lannister knight"]
    finish(table)
    table.run(collect_taxes(), clear_pairs())
    trade = [(event.house, event.amount) for event in table.events("gold-gained") if event.cause == TRADE]
    assert (trade, pairs(table)) == ([("lannister", 2)], [])


@rule("diplomacy-module.45", "diplomacy-module.46")
def test_a_breach_of_neutrality_costs_no_cards_and_is_no_surprise():
    table = facing(NEUTRAL, F)
    deal(table, "stark", ALLIES)
    charge(table)
    assert (hand(table, "stark"), len(table.events("attacked"))) == ([ALLIES], 1)


@rule("diplomacy-module.47", "diplomacy-module.46")
def test_an_area_emptied_by_surprise_is_taken_without_a_combat():
    table = facing(TRUCE)
    table.put("tyrell", FIELD, "siege-engine", order="support")
    charge(table).answer("stark", [f"{FIELD}/tyrell/siege-engine"])
    assert SEPT not in table.options("tyrell")
    table.answer("tyrell", "the-reach")
    assert (table.state.control[FIELD], table.state.orders, table.events("attacked")) == ("stark", {}, [])
    assert table.units("the-reach") == ["tyrell siege-engine"]


@rule("diplomacy-module.46")
def test_routed_units_are_not_sent_away():
    table = facing(UNION, F)
    table.put("tyrell", FIELD, K, routed=True)
    assert charge(table).options("stark") == [f"{FIELD}/tyrell/footman"]


@rule("diplomacy-module.32")
def test_the_raven_answers_a_breach_before_the_combat():
    table = realm_table()
    table.put("stark", SEPT, K, order="march")
    table.put("lannister", FIELD, F)
    charge(table)
    assert (table.asked, power(table, "stark"), table.state.combat) == ([("lannister", "grudge")], 4, None)


@rule("diplomacy-module.8")
def test_a_vassal_is_outside_diplomacy():
    table = realm_table("vassals", players=4)
    commanders(table).update(tyrell="lannister", martell="lannister")
    relate(table, ALLIANCE, "stark", "lannister")
    table.put("stark", SEPT, K, order="march")
    table.put("tyrell", FIELD, F)
    charge(table).play_defaults()
    assert table.events("breached") == []
    table.run(collect_taxes(), update_supply())
    assert (gold(table, "tyrell"), "tyrell" in {event.house for event in table.events("supply-changed")}) == (
        0,
        True,
    )


def ferried(relation):
    table = realm_table()
    relate(table, relation, "stark", "greyjoy")
    table.put("stark", "winterfell", K, order="march")
    table.put("greyjoy", "bay-of-ice", SHIP)
    table.put("greyjoy", "greywater-watch", F)
    table.run(marches())
    return table


@rule("diplomacy-module.49")
def test_an_allys_ships_carry_a_march_unless_it_betrays_that_ally():
    assert refused(ferried(TRUCE), "stark", moving("winterfell", {"flints-finger": [K]})) == "T.march.3"
    table = ferried(ALLIANCE)
    assert refused(table, "stark", moving("winterfell", {"greywater-watch": [K]})) == "diplomacy-module.49"
    table.march("winterfell", {"flints-finger": [K]})
    assert table.units("flints-finger") == ["stark knight"]


def wall_held(card):
    table = realm_table()
    relate(table, ALLIANCE, "stark", "tyrell")
    relate(table, TRUCE, "stark", "martell")
    table.stack("wildlings", card)
    table.run(wildling_attack(2, None))
    bid(table, stark=3)
    return table


@rule("diplomacy-module.50")
def test_allies_share_the_reward_for_holding_the_wall():
    table = wall_held("rattleshirts-raiders")
    assert [event.house for event in table.events("supply-changed")] == ["stark", "tyrell"]
    table = wall_held("preemptive-raid")
    assert asked(table) == ["baratheon", "lannister", "martell", "greyjoy"]
    table.play_defaults()
    assert len(table.events("wildlings-attacked")) == 2


@rule("diplomacy-module.51", "diplomacy-module.53")
def test_lannister_brings_gold_and_credit_and_an_unlisted_house_gold():
    table = realm_table()
    give_dowry(table.game, "lannister", "stark")
    give_dowry(table.game, "targaryen", "tyrell")
    assert gold(table, "stark", "tyrell", "lannister") == (13, 13, 5)
    assert [loans_open(table.game, house) for house in ("stark", "tyrell", "lannister")] == [2, 1, 1]


def dowered(giver, house="stark", **setup):
    table = facing(WAR, F, **setup)
    realm(table).dowries[house] = giver
    return table


def fought(table):
    charge(table).play_defaults()
    return table.strengths()


@rule("diplomacy-module.52")
@pytest.mark.parametrize(("deck", "strength"), [("westeros-1", 4), ("westeros-2", 3)])
def test_the_stark_dowry_strengthens_marches_after_winter_in_the_first_deck(deck, strength):
    table = dowered("stark")
    table.stack("westeros-1", "supply")
    table.stack(deck, "winter-is-coming")
    table.run(reveal_westeros_cards())
    assert fought(table) == (strength, 2)


@rule("diplomacy-module.54")
@pytest.mark.parametrize(("more", "swords"), [((), 0), ((F,), 1), ((K,), 1), ((K, F), 2)])
def test_the_baratheon_dowry_gives_a_sword_for_every_two_of_margin(more, swords):
    table = dowered("baratheon")
    table.put("stark", SEPT, *more)
    fought(table)
    assert icons(table, "stark")[0] == swords


@rule("diplomacy-module.55")
def test_the_greyjoy_dowry_adds_to_support_from_the_sea():
    table = realm_table()
    realm(table).dowries["lannister"] = "greyjoy"
    table.put("lannister", SEPT, K, order="march")
    table.put("lannister", "the-golden-sound", SHIP, SHIP, order="support")
    table.put("lannister", "lannisport", F, order="support")
    table.put("tyrell", "searoad-marches", F)
    table.hold_only("lannister", HOUND)
    table.attack("searoad-marches", SEPT)
    table.play_defaults()
    assert table.strengths()[0] == 2 + 2 + 1 + 2 + 1


@rule("diplomacy-module.56")
def test_the_tyrell_dowry_needs_a_knight_in_the_combat():
    assert fought(dowered("tyrell")) == (4, 2)
    table = dowered("tyrell", "tyrell")
    table.put("tyrell", "the-reach", K, order="support")
    assert fought(table) == (3, 4)


@rule("diplomacy-module.57")
def test_the_martell_dowry_holds_where_a_house_began():
    assert realm(realm_table()).provinces["lannister"] == ["lannisport", SEPT]
    table = dowered("martell", "tyrell")
    assert fought(table) == (3, 2)
    table = dowered("martell", "tyrell")
    realm(table).provinces["tyrell"].append(FIELD)
    assert fought(table) == (3, 3)


@rule("diplomacy-module.58")
def test_the_arryn_dowry_knights_a_footman_after_a_victory():
    table = dowered("arryn", scenario=MOTHER, players=7)
    table.put("stark", SEPT, F)
    charge(table).play_defaults(until="dub")
    table.answer("stark", True)
    assert table.units(FIELD) == ["stark knight", "stark knight"]
