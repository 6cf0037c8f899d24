"""Vassals in combat. Stark commands Tyrell, and Lannister commands Martell."""

import pytest

from moothall.games.thrones.state import Garrison
from moothall.games.thrones.steps.march import marches
from moothall.games.thrones.testing import Table
from tests.games.thrones.battles import (
    BLADE,
    HOUND,
    SHIP,
    F,
    K,
    back,
    finish,
    hold_only,
    icons,
    lost,
    march,
    play,
    refused,
    strengths,
    winner,
)
from tests.games.thrones.modules.staging import (
    MOTHER,
    charge,
    commanders,
    seats_asked,
    set_power,
    with_vassals,
)
from tests.games.thrones.shortcuts import powers

BRONN, BERIC, JON, JANOS = "bronn", "beric-dondarrion", "jon-connington", "janos-slynt"
JAQEN, SYRIO, VARYS = "jaqen-hghar", "syrio-forel", "varys"
CERSEI, TYWIN = "cersei-lannister", "tywin-lannister"
DECK = [BRONN, BERIC, JON, JANOS, JAQEN, SYRIO, VARYS]


def meeting(attacker, defender, origin="stoney-sept", area="blackwater", table=None):
    table = table or with_vassals()
    table.put(attacker[0], origin, *attacker[1:], order="march")
    table.put(defender[0], area, *defender[1:])
    return table


def fought(attacker, defender, *cards):
    table = meeting(attacker, defender)
    charge(table, *(card for card in cards if card in DECK))
    play(table, *cards)
    return table


@pytest.mark.rule("TX.vassal.18")
def test_the_commander_alone_sees_three_cards_and_all_come_back():
    table = meeting(("tyrell", K), ("lannister", F))
    table.put("lannister", "searoad-marches", F)
    table.put("baratheon", "kingswood", F)
    charge(table, JANOS, VARYS, JON)
    assert (set(table.options("tyrell")), seats_asked(table)[0]) == ({JANOS, VARYS, JON}, ("stark", "tyrell"))
    assert refused(table, "tyrell", BRONN) == "T.combat.6"
    assert [VARYS in str(table.match.view(seat).state()) for seat in ("stark", "lannister")] == [True, False]
    play(table, JANOS, HOUND)
    assert (strengths(table), icons(table, "tyrell")) == ((4, 3), (2, 1))
    finish(table)
    assert VARYS not in str(table.match.view("lannister").state())
    table.put("tyrell", "blackwater", order="march")
    table.put("baratheon", "the-reach", F)
    charge(table, JANOS, BRONN, SYRIO, origin="blackwater", area="the-reach")
    assert set(table.options("tyrell")) == {JANOS, BRONN, SYRIO}


@pytest.mark.rule("TX.vassal.18")
def test_two_vassals_draw_six_different_cards():
    table = meeting(("tyrell", K), ("martell", F))
    charge(table)
    assert len({*table.options("tyrell"), *table.options("martell")}) == 6


@pytest.mark.rule("TX.vassal.19")
@pytest.mark.parametrize(
    ("attacker", "defender", "cards", "power"),
    [
        (("tyrell", K), ("lannister", F), (JON, CERSEI), 6),
        (("lannister", F), ("tyrell", K), (CERSEI, JON), 6),
        (("tyrell", F), ("lannister", K), (SYRIO, HOUND), 5),
    ],
)
def test_a_vassals_victory_gives_its_commander_one_power(attacker, defender, cards, power):
    table = fought(attacker, defender, *cards)
    assert (powers(table)["stark"], powers(table)["tyrell"]) == (power, 0)


@pytest.mark.rule("TX.vassal.19")
def test_a_neutral_force_gives_none():
    table = with_vassals()
    table.state.neutral_forces["blackwater"] = 2
    table.put("tyrell", "stoney-sept", K, order="march")
    charge(table)
    assert (table.units("blackwater"), powers(table)["stark"]) == (["tyrell knight"], 5)


@pytest.mark.rule("TX.vassal.20")
@pytest.mark.parametrize(("used", "victor"), [(True, "tyrell"), (False, "lannister")])
def test_the_commander_lends_its_blade_but_not_its_place_on_fiefdoms(used, victor):
    table = meeting(("tyrell", F), ("lannister", F), table=with_vassals(tyrell="greyjoy"))
    table.state.used_tokens = []
    charge(table, JON)
    play(table, JON, HOUND)
    table.answer("greyjoy", used)
    assert (winner(table), BLADE in table.state.used_tokens) == (victor, used)


@pytest.mark.rule("TX.vassal.25")
def test_tyrion_makes_a_vassal_pick_another_of_its_three():
    table = meeting(("lannister", F), ("tyrell", F))
    charge(table, BRONN, JANOS, VARYS)
    play(table, "tyrion-lannister", BRONN)
    table.answer("lannister", True)
    assert set(table.options("tyrell")) == {JANOS, VARYS}
    table.answer("tyrell", JANOS)
    assert strengths(table) == (2, 3)


@pytest.mark.rule("TX.vassal.25")
def test_patchface_finds_nothing_to_discard():
    table = fought(("baratheon", F), ("tyrell", K), "patchface", JON)
    assert (table.asked, table.events("cards-discarded")) == ([], [])


def against_arryn(deck):
    options = {"vassals.houses": "tyrell", f"{MOTHER}.arryn-deck": deck}
    table = meeting(("tyrell", F), ("arryn", K), table=Table(6, scenario=MOTHER, options=options))
    commanders(table)["tyrell"] = "stark"
    hold_only(table, "stark", "eddard-stark")
    set_power(table, stark=2)
    charge(table, SYRIO)
    return table


@pytest.mark.rule("TX.vassal.25")
def test_robert_arryn_finds_no_discards():
    table = against_arryn("first")
    play(table, SYRIO, "robert-arryn")
    table.answer("arryn", True)
    assert table.state.removed_cards == ["robert-arryn"]


@pytest.mark.rule("TX.vassal.24")
@pytest.mark.parametrize(("card", "strength"), [("bronze-yohn-royce-ffc", 6), ("alayne-stone", 3)])
def test_abilities_find_no_power_to_compare_or_take(card, strength):
    table = against_arryn("second")
    play(table, SYRIO, card)
    assert (strengths(table), table.asked, powers(table)["stark"]) == ((2, strength), [], 2)


@pytest.mark.rule("TX.vassalcard.1")
@pytest.mark.parametrize(("paid", "strength", "power"), [(True, 1, 3), (False, 5, 5)])
def test_bronn_can_be_bought_for_two_power(paid, strength, power):
    table = fought(("tyrell", F), ("lannister", F), BRONN, HOUND)
    table.answer("lannister", paid)
    assert (strengths(table), powers(table)["lannister"]) == ((strength, 3), power)


@pytest.mark.rule("TX.vassalcard.1", "TX.vassal.24")
@pytest.mark.parametrize(("opponent", "power", "card"), [("lannister", 1, HOUND), ("martell", 5, JANOS)])
def test_but_not_for_less_and_not_for_a_vassal(opponent, power, card):
    table = meeting(("tyrell", F), (opponent, F))
    table.state.tracks["iron-throne"].sort(key=lambda house: house != "tyrell")
    set_power(table, lannister=power)
    charge(table, BRONN, JON, VARYS, JANOS)
    play(table, BRONN, card)
    assert (strengths(table), powers(table)["lannister"]) == ((5, 3), power)


@pytest.mark.rule("TX.vassalcard.2")
def test_berics_victory_costs_a_unit_of_the_commanders_choice():
    table = fought(("tyrell", F, K), ("lannister", F), BERIC, HOUND)
    assert (seats_asked(table), strengths(table)) == ([("stark", "tyrell")], (6, 3))
    table.answer("tyrell", ["blackwater/tyrell/knight"])
    finish(table)
    assert table.units("blackwater") == ["tyrell footman"]


@pytest.mark.rule("TX.vassalcard.2")
def test_beric_costs_nothing_in_defeat_and_never_a_garrison():
    assert lost(fought(("tyrell", F), ("lannister", K), BERIC, TYWIN), "tyrell") == []
    table = meeting(("lannister", F), ("tyrell",), "oldtown", "highgarden")
    table.state.garrisons["highgarden"] = Garrison("tyrell", 2)
    charge(table, BERIC, origin="oldtown", area="highgarden")
    play(table, HOUND, BERIC)
    assert (winner(table), list(table.state.garrisons)) == ("tyrell", ["highgarden"])


@pytest.mark.rule("TX.vassalcard.2")
def test_beric_takes_his_unit_after_a_skull_has_taken_one():
    table = meeting(("tyrell", F, K), ("lannister", F), table=with_vassals("tides-of-battle"))
    table.run(marches(), script={"shuffle/vassal-cards": [[BERIC]], "tides": [["tides-zero", "tides-skull"]]})
    march(table, "stoney-sept", {"blackwater": [F, K]})
    play(table, BERIC, HOUND)
    finish(table)
    assert [(event.units, event.cause) for event in table.events("units-destroyed")][1:] == [((K,), BERIC)]


@pytest.mark.rule("P.28")
def test_there_is_no_retreat_to_where_berics_last_unit_came_from():
    table = meeting(("tyrell", SHIP), ("lannister", SHIP), "sunset-sea", "the-golden-sound")
    charge(table, BERIC, origin="sunset-sea", area="the-golden-sound")
    play(table, BERIC, HOUND)
    assert lost(table, "tyrell") == [SHIP]
    assert refused(table, "lannister", "sunset-sea") == "T.retreat.4"


@pytest.mark.rule("TX.vassalcard.3")
@pytest.mark.parametrize("area", ["highgarden", "harrenhal"])
def test_jon_raises_a_standing_knight_at_home_or_where_the_army_fled(area):
    table = fought(("lannister", K), ("tyrell", F), TYWIN, JON)
    table.answer("tyrell", "harrenhal")
    assert set(table.options("tyrell")) == {"highgarden", "harrenhal", None}
    table.answer("tyrell", area)
    assert "tyrell knight" in table.units(area)


@pytest.mark.rule("TX.vassalcard.3")
def test_jon_counts_the_area_marched_from_although_nobody_got_back():
    table = fought(("tyrell", F), ("lannister", K), JON, "ser-jaime-lannister")
    assert lost(table, "tyrell") == [F]
    table.answer("tyrell", "stoney-sept")
    assert table.units("stoney-sept") == ["tyrell knight"]


@pytest.mark.rule("TX.vassalcard.3")
@pytest.mark.parametrize(
    ("house", "areas", "units", "card"),
    [
        ("tyrell", [], [], CERSEI),
        ("lannister", ["highgarden"], [F], TYWIN),
        ("tyrell", ["highgarden"], [F, F, F], TYWIN),
        ("tyrell", ["oldtown", "starfall", "yronwood", "kingswood", "the-reach"], [K], TYWIN),
    ],
    ids=["a win", "home lost", "no supply", "no stock"],
)
def test_jon_needs_a_loss_a_land_area_held_supply_and_stock(house, areas, units, card):
    table = meeting(("tyrell", SHIP), ("lannister", SHIP), "sunset-sea", "the-golden-sound")
    table.state.houses["tyrell"].supply = 1
    for area in areas:
        table.put(house, area, *units)
    charge(table, JON, origin="sunset-sea", area="the-golden-sound")
    play(table, JON, card)
    assert ("tyrell", "connington-area") not in table.asked
    finish(table)
    assert table.events("knight-raised") == []


@pytest.mark.rule("TX.vassalcard.4")
@pytest.mark.parametrize(("drawn", "strength"), [(CERSEI, 1), (TYWIN, 5)])
def test_jaqen_swaps_the_opposing_card_for_any_in_the_hand(drawn, strength):
    table = meeting(("tyrell", F), ("lannister", F))
    table.run(marches(), script={"shuffle/vassal-cards": [[JAQEN]], "jaqen": [[drawn]]})
    march(table, "stoney-sept", {"blackwater": [F]})
    play(table, JAQEN, TYWIN)
    finish(table)
    lannister = table.state.houses["lannister"]
    assert (strengths(table), lannister.discards, len(lannister.hand)) == ((2, strength), [drawn], 6)


@pytest.mark.rule("TX.vassalcard.5")
def test_syrio_defending_counts_no_players_footmen_on_either_side():
    table = meeting(("lannister", F, K), ("tyrell", F))
    table.put("stark", "harrenhal", F, K, order="support")
    table.put("martell", "the-reach", F, order="raid-support-plus-one")
    charge(table, SYRIO)
    back(table, "stark", harrenhal="tyrell")
    back(table, "martell", the_reach="lannister")
    play(table, HOUND, SYRIO)
    assert strengths(table) == (2 + 2 + 2, 1 + 2 + 1)


@pytest.mark.rule("TX.vassalcard.5")
def test_syrio_attacking_changes_nothing():
    assert strengths(fought(("tyrell", F), ("lannister", F, F), SYRIO, HOUND)) == (2, 4)


@pytest.mark.rule("TX.vassalcard.6", "TX.vassal.21")
@pytest.mark.parametrize(("card", "victor"), [(CERSEI, "tyrell"), (HOUND, "lannister")])
def test_varys_takes_first_place_on_fiefdoms_but_not_the_blade(card, victor):
    table = fought(("tyrell", K), ("lannister", F), VARYS, card)
    finish(table)
    assert (winner(table), table.state.tracks["fiefdoms"][:2]) == (victor, ["tyrell", "greyjoy"])
    assert table.game.holder(BLADE) == "greyjoy"
