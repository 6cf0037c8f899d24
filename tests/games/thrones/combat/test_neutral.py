import pytest

from moothall.games.thrones.steps.march import marches
from moothall.games.thrones.testing import Table
from tests.games.thrones.battles import SHIP, SIEGE, F, K, attack, back, march, moving, refused


def before_kings_landing(*units, order="march", house="lannister", **setup):
    table = Table(**setup)
    table.state.neutral_forces["kings-landing"] = 5
    table.put(house, "blackwater", *units, order=order)
    return table


def storming(*units):
    return moving("blackwater", {"kings-landing": units})


@pytest.mark.rule("T.neutral.1")
def test_a_neutral_force_leaves_its_area_to_nobody_and_cannot_be_supported():
    table = before_kings_landing(K, K)
    table.put("tyrell", "the-reach", K, order="support")
    attack(table, "kings-landing", "blackwater")
    assert table.game.controller("kings-landing") is None
    assert set(table.options("tyrell")) == {None, "lannister"}


@pytest.mark.rule("T.neutral.2", "T.neutral.5", "P.2")
def test_equal_strength_with_the_orders_bonus_is_enough():
    table = before_kings_landing(K, F, F, order="march-plus-one")
    attack(table, "kings-landing", "blackwater")
    assert table.units("kings-landing") == ["lannister footman"] * 2 + ["lannister knight"]
    assert (table.state.neutral_forces, table.game.controller("kings-landing")) == ({}, "lannister")


@pytest.mark.rule("T.neutral.2", "T.neutral.4", "P.2")
@pytest.mark.parametrize(("units", "order"), [((K, F, F), "march"), ((K, K, F), "march-minus-one")])
def test_a_march_that_falls_short_is_refused(units, order):
    table = before_kings_landing(*units, order=order)
    table.run(marches())
    assert refused(table, "lannister", storming(*units)) == "T.neutral.4"


@pytest.mark.rule("T.neutral.2")
def test_siege_engines_count_against_a_neutral_castle_only():
    table = before_kings_landing(SIEGE, F)
    table.state.neutral_forces["searoad-marches"] = 3
    table.run(marches())
    assert refused(table, "lannister", moving("blackwater", {"searoad-marches": [SIEGE, F]})) == "T.neutral.4"
    table.answer("lannister", storming(SIEGE, F))
    assert table.state.neutral_forces == {"searoad-marches": 3}


@pytest.mark.rule("T.neutral.2", "T.march.8")
def test_own_support_counts_with_the_units_that_the_march_brings_to_it():
    table = before_kings_landing(K, K)
    table.put("lannister", "the-reach", F, order="support")
    table.run(marches())
    assert refused(table, "lannister", storming(K)) == "T.neutral.4"
    march(table, "blackwater", {"kings-landing": [K], "the-reach": [K]})
    assert table.units("kings-landing") == ["lannister knight"]


@pytest.mark.rule("T.neutral.3")
def test_there_are_no_cards_blade_tides_or_losses():
    table = before_kings_landing(K, K, F, house="greyjoy", modules=["tides-of-battle"])
    table.run(marches())
    assert refused(table, "greyjoy", storming(K, K)) == "T.neutral.4"
    table.answer("greyjoy", storming(K, K, F))
    assert (table.asked, table.events("drawn"), table.state.houses["greyjoy"].discards) == ([], [], [])
    assert table.units("kings-landing") == ["greyjoy footman", "greyjoy knight", "greyjoy knight"]


@pytest.mark.rule("T.neutral.2", "T.neutral.4", "P.3")
def test_another_house_may_grant_the_missing_strength():
    table = before_kings_landing(K, F)
    table.put("baratheon", "blackwater-bay", SHIP, order="support-plus-one")
    attack(table, "kings-landing", "blackwater")
    back(table, "baratheon", blackwater_bay="lannister")
    assert table.game.controller("kings-landing") == "lannister"


@pytest.mark.rule("T.neutral.4", "P.3")
def test_with_too_little_offered_the_house_resolves_the_order_another_way():
    table = before_kings_landing(K, F)
    table.put("baratheon", "blackwater-bay", SHIP, order="support")
    table.put("tyrell", "the-reach", K, order="support")
    attack(table, "kings-landing", "blackwater")
    back(table, "baratheon", blackwater_bay="lannister")
    back(table, "tyrell", the_reach=None)
    assert table.units("blackwater") == ["lannister footman", "lannister knight"]
    assert refused(table, "lannister", storming(K, F)) == "T.neutral.4"
    march(table, "blackwater", {"harrenhal": [K]})
    assert (table.units("harrenhal"), table.state.neutral_forces) == (
        ["lannister knight"],
        {"kings-landing": 5},
    )


@pytest.mark.rule("T.neutral.5")
def test_the_force_does_not_return_when_the_area_is_left():
    table = before_kings_landing(K, K, F)
    attack(table, "kings-landing", "blackwater")
    table.put("lannister", "kings-landing", order="march")
    table.put("tyrell", "the-reach", F, order="march")
    attack(table, "kingswood", "kings-landing")
    march(table, "the-reach", {"kings-landing": [F]})
    assert table.game.controller("kings-landing") == "tyrell"
