"""Mercenaries: hiring them, keeping them escorted, and the cap on their number."""

import pytest

from moothall.games.thrones.muster import muster_house
from moothall.games.thrones.steps.march import marches
from moothall.games.thrones.steps.round import action_phase
from moothall.games.thrones.supply import Supply
from moothall.games.thrones.testing import Table
from moothall.games.thrones.wildlings import wildling_attack
from tests.games.thrones.battles import (
    ALESTER,
    HOUND,
    RODRICK,
    F,
    K,
    attack,
    battle,
    finish,
    lost,
    march,
    moving,
    play,
    strengths,
    winner,
)
from tests.games.thrones.modules.house_rules import bot
from tests.games.thrones.shortcuts import bid, levy, refused

M, MODULES = "mercenary", ["mercenaries"]
HOMES = {"stark": "winterfell", "lannister": "lannisport"}


def mustering(house, *army, power=5, **options):
    given = {f"mercenaries.{key.replace('_', '-')}": value for key, value in options.items()}
    table = Table(modules=MODULES, options=given)
    table.put(house, HOMES[house], *army)
    table.state.houses[house].power = power
    table.run(muster_house(house))
    return table


@pytest.mark.rule("mercenaries.1")
def test_each_costs_a_point_and_a_power():
    table = mustering("stark", F)
    assert refused(table, "stark", [levy("winterfell", M)] * 3).rule == "T.muster.3"
    table.answer("stark", [levy("winterfell", M)] * 2)
    assert (table.units("winterfell").count("stark mercenary"), table.game.power("stark")) == (2, 3)


@pytest.mark.rule("mercenaries.1")
def test_none_is_hired_without_the_power():
    table = mustering("stark", F, power=1)
    assert refused(table, "stark", [levy("winterfell", M)] * 2).rule == "mercenaries.1"


def test_the_price_is_an_option():
    table = Table(modules=MODULES, options={"mercenaries.power": 3, "mercenaries.points": 2})
    table.put("stark", "winterfell", F)
    table.run(muster_house("stark"))
    assert table.match.rules.words.face("recruit", M).text == "2 points and 3 power"
    table.answer("stark", [levy("winterfell", M)])
    assert table.game.power("stark") == 2


@pytest.mark.rule("mercenaries.3")
def test_there_are_five_pieces_and_no_upgrade():
    table = mustering("stark", K, *[M] * 5)
    assert refused(table, "stark", [levy("winterfell", M)]).rule == "T.muster.7"
    assert refused(table, "stark", [levy("winterfell", "upgrade-to-knight")]).rule == "T.muster.2"


@pytest.mark.rule("mercenaries.7")
def test_one_is_mustered_only_beside_an_escort_which_may_be_new():
    table = mustering("stark")
    assert refused(table, "stark", [levy("winterfell", M)]).rule == "mercenaries.7"
    table.answer("stark", [levy("winterfell", M), levy("winterfell", F)])
    assert table.units("winterfell") == ["stark footman", "stark mercenary"]


@pytest.mark.rule("mercenaries.2", "mercenaries.4")
def test_a_knight_and_three_have_strength_five_and_are_no_army():
    table = battle(("stark", K, M, M, M), ("lannister", F), modules=MODULES)
    assert Supply(table.game, "stark").armies({}) == []
    assert Supply(table.game, "stark").armies({"stoney-sept": 1}) == [2]
    attack(table)
    play(table, RODRICK, HOUND)
    assert strengths(table) == (5 + 1, 1 + 2)


@pytest.mark.rule("mercenaries.5", "mercenaries.7")
def test_they_cannot_march_off_alone_but_can_be_left_to_desert():
    table = Table(modules=MODULES)
    table.put("stark", "stoney-sept", F, M, M, order="march")
    table.put("stark", "harrenhal", F, routed=True)
    table.run(marches())
    assert refused(table, "stark", moving("stoney-sept", {"blackwater": [M]})).rule == "mercenaries.7"
    draft = {"from": "stoney-sept", "moves": [{"units": [F], "to": "blackwater"}]}
    assert ("leave_power",) in [choice.path for choice in table.question("stark").form.choices(draft)]
    march(table, "stoney-sept", {"blackwater": [F], "harrenhal": [M]}, leave_power=True)
    assert (table.units("stoney-sept"), table.game.controller("stoney-sept")) == ([], "stark")
    assert table.units("harrenhal") == ["stark footman routed", "stark mercenary"]


@pytest.mark.rule("mercenaries.6")
def test_they_fight_on_without_their_escort_but_do_not_advance():
    table = battle(("stark", F, M, M, M, M, M), ("tyrell", F), modules=MODULES)
    attack(table)
    play(table, RODRICK, "mace-tyrell")
    table.answer("tyrell", ["blackwater/stark/footman"])
    finish(table)
    assert (strengths(table), winner(table)) == ((6, 5), "stark")
    assert (len(lost(table, "stark")), table.game.controller("blackwater")) == (6, None)


@pytest.mark.rule("mercenaries.2")
def test_they_fall_as_casualties_and_retreat():
    table = battle(("tyrell", K, K), ("stark", F, M, M), modules=MODULES)
    attack(table)
    play(table, "ser-garlan-tyrell", "catelyn-stark")
    table.answer("stark", ["blackwater/stark/mercenary"] * 2)
    finish(table)
    assert lost(table, "stark") == [M, M]
    table = battle(("tyrell", K, K), ("stark", F, M), modules=MODULES)
    attack(table)
    play(table, ALESTER, RODRICK)
    table.answer("stark", "harrenhal")
    assert table.units("harrenhal") == ["stark footman routed", "stark mercenary routed"]


@pytest.mark.rule("mercenaries.8")
def test_a_card_takes_them_for_footmen():
    table = battle(("lannister", K, M, M), ("stark", F), modules=MODULES)
    attack(table)
    play(table, "ser-kevan-lannister", RODRICK)
    assert strengths(table)[0] == 2 + 2 * 2 + 1


@pytest.mark.rule("mercenaries.8")
def test_one_is_knighted_only_where_supply_has_room():
    table = Table(modules=MODULES)
    table.put("stark", "winterfell", K, K, K, M)
    table.put("stark", "karhold", K, M)
    table.stack("wildlings", "crow-killers")
    table.run(wildling_attack(2, None))
    bid(table, stark=2)
    assert table.options("stark") == ["karhold/stark/mercenary"]
    table.answer("stark", ["karhold/stark/mercenary"])
    assert table.units("karhold") == ["stark knight"] * 2


@pytest.mark.rule("mercenaries.9", "mercenaries.10")
@pytest.mark.parametrize(("house", "cap"), [("lannister", "lannister"), ("stark", "everyone")])
def test_a_capped_house_with_four_power_and_one_hires_only_one_more(house, cap):
    table, hire = mustering(house, F, M, power=4, power_cap=cap), levy(HOMES[house], M)
    assert refused(table, house, [hire] * 2).rule == "mercenaries.10"
    table.answer(house, [hire])
    assert table.game.power(house) == 3


@pytest.mark.rule("mercenaries.9", "mercenaries.10")
def test_at_clean_up_lannister_alone_sends_the_excess_away():
    table = Table(modules=MODULES)
    table.put("lannister", "lannisport", F, M)
    table.put("lannister", "stoney-sept", F, M)
    table.put("stark", "winterfell", F, M, M)
    table.state.houses["lannister"].power = table.state.houses["stark"].power = 1
    table.run(action_phase())
    table.answer("lannister", ["stoney-sept/lannister/mercenary"])
    assert (lost(table, "lannister"), lost(table, "stark")) == ([M], [])


def test_the_bot_hires_them_when_supply_is_full():
    table = mustering("stark", K, K, K, power=12)
    table.put("stark", "karhold", K, K)
    table.put("lannister", "moat-cailin", K, K)
    table.put("greyjoy", "bay-of-ice", "ship")
    table.run(muster_house("stark"))
    assert levy("winterfell", M) in bot(table, "stark")
