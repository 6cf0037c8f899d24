"""The diplomacy module: relations, the price of war, the Iron Price, meetings and the crown."""

import pytest

from moothall.engine.talk import CIRCLES, TALK, Ration
from moothall.games.thrones.modules.diplomacy_module.crown import crown_privileges, repay_lenders
from moothall.games.thrones.modules.diplomacy_module.dowries import give_dowry
from moothall.games.thrones.modules.diplomacy_module.meetings import call_meetings
from moothall.games.thrones.modules.diplomacy_module.phases import diplomacy_phase, upkeep
from moothall.games.thrones.modules.diplomacy_module.reaving import iron_price
from moothall.games.thrones.modules.diplomacy_module.talks import conclude_treaties, make_overtures
from moothall.games.thrones.modules.diplomacy_module.treaties import surcharge
from moothall.games.thrones.modules.diplomacy_module.wars import prices_of_war
from moothall.games.thrones.steps.westeros import westeros_card
from tests.games.thrones.battles import SHIP, F, K, finish, refused
from tests.games.thrones.modules.house_rules import bot
from tests.games.thrones.modules.realms import (
    ALLIANCE,
    ALLIES,
    MARRIAGE,
    NEUTRAL,
    TRADE,
    TRUCE,
    UNION,
    WAR,
    asked,
    captives,
    capture,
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
    stage,
    wed,
)
from tests.games.thrones.modules.staging import ESSOS
from tests.games.thrones.modules.treaties import warned
from tests.games.thrones.shortcuts import HOUSES, panel


def near(*modules, **setup):
    return realm_table(*modules, reach=12, raven_reach=12, **setup)


def talk(table, accept=True, **overtures):
    table.run(make_overtures(), conclude_treaties())
    stage(table, **overtures)
    table.play_defaults(until="answer-proposals")
    if table.asked:
        stage(table, **{h: dict.fromkeys(table.question(h).form.forms, accept) for h in asked(table)})


def open_to(table, house, other):
    table.run(make_overtures())
    form = table.question(house).form.forms.get(other)
    return list(form.options[1:]) if form else []


@rule("diplomacy-module.17", "diplomacy-module.19")
def test_a_relation_rises_one_level_a_round_by_consent_and_shows_on_the_chart():
    table = near()
    assert open_to(table, "stark", "tyrell") == ["truce", "war"]
    talk(table, accept=False, stark={"tyrell": "truce"})
    assert (level(table, "stark", "tyrell"), power(table, "stark", "tyrell")) == (NEUTRAL, (5, 5))
    talk(table, stark={"tyrell": "truce"})
    assert (level(table, "tyrell", "stark"), power(table, "stark", "tyrell")) == (TRUCE, (4, 4))
    chart = panel(table, "relations")
    assert ([(t.one, t.other, t.label) for t in chart.ties], chart.otherwise) == (
        [("stark", "tyrell", "Truce")],
        "neutral",
    )
    assert open_to(table, "stark", "tyrell") == ["alliance", "neutrality", "war"]


@rule("diplomacy-module.18", "diplomacy-module.26")
def test_matching_proposals_need_no_answer_and_a_declaration_voids_a_proposal():
    table = near()
    table.run(make_overtures(), conclude_treaties())
    stage(
        table,
        stark={"tyrell": "truce", "martell": "truce"},
        tyrell={"stark": "truce"},
        martell={"stark": "war"},
    )
    assert table.asked == []
    assert (level(table, "stark", "tyrell"), level(table, "stark", "martell")) == (TRUCE, WAR)
    assert power(table, "stark", "tyrell", "martell") == (4, 4, 5)


@rule("diplomacy-module.4", "diplomacy-module.19")
def test_proposals_apply_in_throne_order_and_one_that_cannot_be_paid_costs_nothing():
    table = near()
    means(table, "tyrell", power=1)
    talk(table, martell={"tyrell": "truce"}, stark={"tyrell": "truce"})
    assert (level(table, "stark", "tyrell"), level(table, "martell", "tyrell")) == (TRUCE, NEUTRAL)
    assert power(table, "stark", "martell", "tyrell") == (4, 5, 0)
    assert "but Tyrell cannot pay 1 power" in read(table)


@rule("diplomacy-module.19")
def test_two_different_proposals_improve_a_relation_only_once():
    table = near()
    relate(table, WAR, "stark", "tyrell")
    talk(table, stark={"tyrell": "peace"}, tyrell={"stark": "truce"})
    assert level(table, "stark", "tyrell") == NEUTRAL


@rule("diplomacy-module.20", "diplomacy-module.21", "diplomacy-module.22")
@pytest.mark.parametrize(("raven", "price"), [("lannister", 2), ("stark", 2), ("tyrell", 4)])
def test_example_1_the_reach_of_stark_and_lannister(raven, price):
    table = realm_table(bare=False)
    table.state.tracks["kings-court"].sort(key=lambda house: house != raven)
    talk(table, stark={"lannister": "truce"})
    assert power(table, "stark", "lannister") == (5 - price, 5 - price)


@rule("diplomacy-module.20")
def test_a_house_with_only_ships_measures_from_its_home():
    table = realm_table()
    table.put("stark", "sunset-sea", SHIP)
    table.put("tyrell", "the-twins", F)
    assert surcharge(table.game, "stark", "tyrell") == 2 - 1


@rule("diplomacy-module.23")
@pytest.mark.parametrize(
    ("players", "friends"), [(6, ["greyjoy", "tyrell", "martell"]), (5, ["greyjoy", "tyrell"])]
)
def test_a_house_has_room_for_so_many_coalitions(players, friends):
    table = near(players=players)
    relate(table, TRUCE, "stark", *friends[1:])
    talk(table, stark={"greyjoy": "truce"})
    talk(table, stark={"lannister": "truce", "greyjoy": "alliance"})
    assert (level(table, "stark", "lannister"), level(table, "stark", "greyjoy")) == (NEUTRAL, ALLIANCE)


@rule("diplomacy-module.24", "diplomacy-module.29", "diplomacy-module.25")
def test_a_house_has_one_union_which_ends_only_in_a_war_without_end():
    table = near()
    relate(table, ALLIANCE, "stark", "martell", "tyrell")
    talk(table, stark={"martell": "union", "tyrell": "union"})
    assert (level(table, "stark", "martell"), level(table, "stark", "tyrell")) == (UNION, ALLIANCE)
    assert open_to(table, "stark", "martell") == ["war"]
    talk(table, stark={"martell": "war"})
    assert realm(table).dowries == {"stark": "martell", "martell": "stark"}
    assert open_to(table, "martell", "stark") == []
    assert open_to(table, "stark", "tyrell") == ["neutrality", "war"]


@rule("diplomacy-module.24")
def test_targaryen_enters_no_union():
    table = near(players=8, scenario=ESSOS)
    relate(table, ALLIANCE, "stark", "targaryen", "arryn")
    assert "union" not in open_to(table, "stark", "targaryen")
    assert "union" in open_to(table, "stark", "arryn")


@rule("diplomacy-module.25", "diplomacy-module.26", "diplomacy-module.48")
def test_declarations_are_free_end_the_pairs_and_war_beats_neutrality():
    table = near()
    relate(table, ALLIANCE, "stark", "martell", "tyrell")
    lay(table, "stark", "martell", TRADE)
    talk(table, stark={"martell": "neutrality", "tyrell": "neutrality"}, tyrell={"stark": "war"})
    assert (level(table, "stark", "martell"), level(table, "stark", "tyrell")) == (NEUTRAL, WAR)
    assert (power(table, "stark", "tyrell"), pairs(table)) == ((5, 5), [])


@rule("diplomacy-module.27")
def test_enemies_within_reach_may_go_straight_to_truce():
    table = realm_table()
    relate(table, WAR, "stark", "tyrell", "martell")
    table.put("stark", "stoney-sept", F)
    table.put("tyrell", "blackwater", F)
    assert open_to(table, "stark", "martell") == ["peace"]
    talk(table, stark={"tyrell": "truce"})
    assert (level(table, "stark", "tyrell"), power(table, "stark", "tyrell")) == (TRUCE, (3, 5))


@rule("diplomacy-module.28")
@pytest.mark.parametrize(("accept", "after", "left"), [(True, UNION, (2, 4)), (False, TRUCE, (5, 5))])
def test_a_marriage_proposal_leads_from_truce_to_union_and_is_spent_either_way(accept, after, left):
    table = realm_table()
    table.put("tyrell", "the-twins", F)
    relate(table, TRUCE, "stark", "tyrell")
    assert "marriage" not in open_to(table, "stark", "tyrell")
    deal(table, "stark", MARRIAGE)
    talk(table, accept, stark={"tyrell": "marriage"})
    assert (level(table, "stark", "tyrell"), power(table, "stark", "tyrell"), hand(table, "stark")) == (
        after,
        left,
        [],
    )


@rule("diplomacy-module.30")
def test_the_throne_gains_from_a_truce_but_not_from_an_alliance():
    table = near()
    relate(table, TRUCE, "baratheon", "martell")
    talk(table, tyrell={"baratheon": "truce"}, martell={"baratheon": "alliance"})
    assert power(table, "baratheon") == 5 - 1 - 1 + 2


@rule("diplomacy-module.31", "diplomacy-module.32")
def test_a_war_on_the_blade_pays_it_and_a_war_on_the_raven_costs_a_place():
    table = near()
    table.run(make_overtures())
    stage(table, stark={"greyjoy": "war", "lannister": "war"}, greyjoy={"tyrell": "war"})
    assert (power(table, "greyjoy"), table.asked) == (6, [("lannister", "grudge")])
    table.answer("lannister", "fiefdoms")
    assert table.state.tracks["fiefdoms"][3:5] == ["baratheon", "stark"]


@rule("diplomacy-module.33", "diplomacy-module.34")
def test_each_war_costs_power_unless_it_was_being_won_last_round():
    table = realm_table()
    relate(table, WAR, "stark", "tyrell", "martell")
    table.put("stark", "stoney-sept", K, K, order="march")
    table.put("tyrell", "blackwater", F)
    table.hold_only("tyrell", "alester-florent")
    table.attack("blackwater", "stoney-sept")
    finish(table)
    table.run(prices_of_war())
    assert power(table, "stark", "tyrell", "martell") == (4, 4, 4)
    table.run(prices_of_war())
    assert power(table, "stark") == 2


def bankrupt(wars, coins):
    table = realm_table()
    relate(table, WAR, "stark", *[house for house in HOUSES if house != "stark"][:wars])
    means(table, "stark", power=1, gold=coins)
    table.put("stark", "winterfell", K, K, F)
    table.put("stark", "bay-of-ice", SHIP)
    table.run(prices_of_war())
    return table


@rule("diplomacy-module.35", "diplomacy-module.13")
def test_war_is_paid_in_power_then_gold_and_a_loan_is_offered():
    table = bankrupt(3, coins=3)
    table.answer("stark", True)
    assert (power(table, "stark"), gold(table, "stark"), realm(table).debts["stark"]) == (0, 5, [6])
    assert len(table.units("winterfell")) == 3


@rule("diplomacy-module.35")
def test_what_is_still_missing_is_paid_in_units_with_none_to_spare():
    table = bankrupt(5, coins=3)
    table.answer("stark", False)
    knight, footman, ship = "winterfell/stark/knight", "winterfell/stark/footman", "bay-of-ice/stark/ship"
    for wrong in ([footman, ship], [knight, footman, ship]):
        assert refused(table, "stark", wrong) == "diplomacy-module.35"
    table.answer("stark", [knight, knight])
    assert (gold(table, "stark"), table.units("winterfell")) == (1, ["stark footman"])


def reaving(house="baratheon"):
    table = realm_table()
    hold(table, "stark", "moat-cailin", "white-harbor", "seagard")
    hold(table, house, "storms-end")
    relate(table, ALLIANCE, house, "martell")
    lay(table, house, "martell", TRADE)
    deal(table, house, ALLIES)
    table.run(iron_price(), prices_of_war())
    stage(table, **{house: True})
    table.play_defaults()
    return table


@rule("diplomacy-module.86")
def test_the_iron_price_is_for_the_unwed_who_are_two_behind_and_only_once():
    table = realm_table()
    hold(table, "stark", "moat-cailin", "white-harbor")
    hold(table, "baratheon", "storms-end")
    wed(table, "martell", "tyrell")
    realm(table).iron_price["greyjoy"] = 0
    table.run(iron_price())
    assert table.asked == [("lannister", "declare-iron-price")]


@rule("diplomacy-module.88", "diplomacy-module.89", "diplomacy-module.91", "diplomacy-module.31")
def test_the_iron_price_is_a_free_war_on_everyone_without_cards_or_throne():
    table = reaving()
    assert {level(table, "baratheon", other) for other in HOUSES[1:]} == {WAR}
    assert power(table, "baratheon", "stark", "greyjoy") == (4, 5, 6)
    assert (hand(table, "baratheon"), pairs(table)) == ([], [])
    assert (table.game.holder("iron-throne"), table.game.turn_order[0]) == ("lannister", "baratheon")
    assert open_to(table, "stark", "baratheon") == []


@rule("diplomacy-module.87")
def test_the_iron_price_rises_and_its_wars_are_priced_when_it_ends():
    table = reaving()
    table.run(iron_price(), prices_of_war())
    stage(table, baratheon=True)
    assert power(table, "baratheon", "stark") == (2, 5)
    play_out(table, iron_price(), prices_of_war())
    assert (power(table, "baratheon", "stark"), table.game.holder("iron-throne")) == ((0, 4), "baratheon")


@rule("diplomacy-module.90")
def test_the_spoils_of_the_iron_price():
    table = reaving()
    assert table.state.houses["baratheon"].supply == 3
    table.run(upkeep())
    table.answer("baratheon", "storms-end")
    table.answer("baratheon", [{"castle": "storms-end", "recruit": "knight", "to": "storms-end"}])
    table.play_defaults()
    assert (gold(table, "baratheon"), power(table, "baratheon")) == (5 + 2 + 2, 4 + 2)
    assert table.state.houses["baratheon"].supply == 1 + 1


def ration(table, seat, *others):
    return TALK.apply(table.match.view(seat).game, Ration(), seat, others)


@rule("diplomacy-module.67", "diplomacy-module.69")
def test_private_talk_is_open_only_to_a_meeting_until_the_proposals_are_made():
    table = realm_table()
    assert (ration(table, "stark", "tyrell").messages, ration(table, "stark").messages) == (0, None)
    table.run(call_meetings(), make_overtures())
    stage(table, stark=["tyrell", "martell"])
    allowed = ration(table, "tyrell", "stark", "martell")
    assert (allowed.messages, allowed.length) == (5, 500)
    assert (
        ration(table, "tyrell", "stark").messages
        == ration(table, "greyjoy", "stark", "martell").messages
        == 0
    )
    threads = {seat: CIRCLES.apply(table.game, [(seat, "lannister")], seat) for seat in ("tyrell", "greyjoy")}
    assert threads == {"tyrell": [("martell", "stark", "tyrell")], "greyjoy": []}
    stage(table)
    assert ration(table, "tyrell", "stark", "martell").messages == 0


@rule("diplomacy-module.67")
def test_without_meetings_talk_is_free():
    table = realm_table(meetings="off")
    table.run(call_meetings())
    assert (table.asked, ration(table, "stark", "tyrell").messages) == ([], None)


@rule("diplomacy-module.68")
def test_a_host_spends_a_token_for_each_guest_and_buys_it_back_for_two_power():
    table = realm_table()
    table.run(call_meetings(), call_meetings())
    stage(table, stark=["tyrell"])
    assert "Stark calls a meeting with Tyrell." in table.log()
    assert "costs 2 power" in warned(table, "stark", ["tyrell", "martell"])[0]
    stage(table, stark=["tyrell", "martell"], tyrell=["stark"])
    assert power(table, "stark", "tyrell") == (3, 5)


@rule("diplomacy-module.85")
def test_web_of_lies_freezes_diplomacy_but_for_war():
    table = near()
    relate(table, ALLIANCE, "stark", "tyrell")
    relate(table, WAR, "stark", "martell")
    lay(table, "stark", "tyrell", TRADE)
    capture(table, "tyrell", "stark", "eddard-stark", taken=-5)
    kinds = {kind for _, kind in play_out(table, westeros_card("web-of-lies"), diplomacy_phase())}
    assert (kinds, table.state.banned) == ({"call-meeting", "overtures"}, ["support"])
    assert (pairs(table), hand(table, "stark"), power(table, "stark")) == ([], [], 4)
    assert captives(table) == {"eddard-stark": "tyrell"}
    assert open_to(table, "stark", "tyrell") == ["war"]


def crowned(**setup):
    table = realm_table(**setup)
    hold(table, "baratheon", "kings-landing")
    return table


@rule("diplomacy-module.92", "diplomacy-module.93")
def test_privileges_need_the_throne_and_the_capital_and_the_last_round_has_no_borrowing():
    table = realm_table()
    hold(table, "stark", "kings-landing")
    assert play_out(table, crown_privileges()) == []
    table = crowned()
    table.state.round = 10
    table.run(crown_privileges())
    assert table.options("baratheon") == [None, "tournament", "hedge-knights"]


@rule("diplomacy-module.93", "diplomacy-module.94")
def test_the_crown_borrows_two_and_repays_three_or_loses_a_place():
    table = crowned()
    means(table, "martell", gold=1)
    table.run(crown_privileges())
    assert "martell" not in table.options("baratheon", {"privilege": "borrow"})
    table.answer("baratheon", {"privilege": "borrow", "lenders": ["tyrell", "stark"]})
    assert gold(table, "baratheon", "stark", "tyrell") == (9, 3, 3)
    means(table, "baratheon", gold=5)
    table.run(repay_lenders())
    table.answer("baratheon", False)
    table.answer("tyrell", "iron-throne")
    assert gold(table, "baratheon", "stark", "tyrell") == (2, 6, 3)
    assert (table.game.turn_order[1], realm(table).crown_debts) == ("baratheon", {})


def test_a_host_can_change_the_dowry():
    table = realm_table(dowry=3)
    give_dowry(table.game, "lannister", "stark")
    assert gold(table, "stark") == 5 + 3


def test_a_host_can_change_the_crowns_terms():
    table = crowned(crown_loan=4, crown_repayment=5)
    table.run(crown_privileges())
    table.answer("baratheon", {"privilege": "borrow", "lenders": ["stark"]})
    assert gold(table, "baratheon", "stark") == (9, 1)
    table.run(repay_lenders())
    assert gold(table, "baratheon", "stark") == (4, 6)


@rule("diplomacy-module.95")
@pytest.mark.parametrize(
    ("knights", "gains"),
    [([2, 2, 1, 0, 0, 0], [3, 3, 1, 0, 0, 0]), ([1] * 6, [1] * 6), ([2, 1, 1, 1, 1, 1], [3, 0, 0, 0, 0, 0])],
)
def test_a_tournament_pays_for_knights(knights, gains):
    table = crowned()
    homes = {house: area for area, house in table.state.homes.items()}
    for house, count in zip(HOUSES, knights, strict=True):
        table.put(house, homes[house], *[K] * count)
    table.run(crown_privileges())
    table.answer("baratheon", {"privilege": "tournament"})
    assert [held - 5 for held in gold(table, *HOUSES)] == gains


@rule("diplomacy-module.96")
def test_a_hedge_knight_needs_a_home_with_room():
    table = crowned()
    table.put("stark", "winterfell", F, F, F)
    table.put("lannister", "pyke", F)
    table.run(crown_privileges())
    assert set(table.options("baratheon", {"privilege": "hedge-knights"})) == set(HOUSES) - {
        "stark",
        "greyjoy",
    }
    table.answer("baratheon", {"privilege": "hedge-knights", "house": "tyrell"})
    assert table.units("highgarden") == ["tyrell knight"]


def test_the_bot_courts_its_neighbours_and_accepts_a_cheap_truce():
    table = near()
    table.run(make_overtures(), conclude_treaties())
    assert set(bot(table, "stark").values()) == {"truce"}
    stage(table, stark={"tyrell": "truce"})
    assert bot(table, "tyrell") == {"stark": True}
