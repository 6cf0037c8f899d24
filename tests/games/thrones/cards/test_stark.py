import pytest

from moothall.games.thrones.state import Garrison
from tests.games.thrones.battles import (
    ALESTER,
    HOUND,
    SIEGE,
    F,
    K,
    attack,
    battle,
    hold_only,
    lost,
    play,
    refused,
    strengths,
)

BLACKFISH, CATELYN, ROBB, ROOSE = "the-blackfish", "catelyn-stark", "robb-stark", "roose-bolton"


def robb_attacks(*defenders):
    table = battle(("stark", K, K, K), ("lannister", *defenders), "harrenhal")
    table.put("lannister", "riverrun", F, F)
    return table


@pytest.mark.rule("T.card.10")
def test_robb_picks_the_retreat_among_the_areas_that_cost_least():
    table = robb_attacks(F, F)
    attack(table, "harrenhal")
    play(table, ROBB, HOUND)
    assert set(table.options("stark")) == {None, "blackwater", "crackclaw-point"}
    assert refused(table, "stark", "riverrun") == "T.card.10"
    table.answer("stark", "crackclaw-point")
    assert table.units("crackclaw-point") == ["lannister footman routed"] * 2


@pytest.mark.rule("T.card.10")
def test_robb_may_leave_the_choice_to_the_loser():
    table = robb_attacks(F)
    attack(table, "harrenhal")
    play(table, ROBB, HOUND)
    table.answer("stark", None)
    assert table.asked == [("lannister", "retreat")]


@pytest.mark.rule("T.card.10")
def test_the_loser_still_picks_the_units_lost_in_robbs_retreat():
    table = robb_attacks(F, K)
    table.put("lannister", "blackwater", F, F)
    table.put("tyrell", "crackclaw-point", F)
    attack(table, "harrenhal")
    play(table, ROBB, HOUND)
    table.answer("stark", "riverrun")
    table.answer("lannister", ["harrenhal/lannister/footman"])
    assert "lannister knight routed" in table.units("riverrun")


@pytest.mark.rule("T.card.10")
def test_robb_in_defence_sends_the_attacker_back_or_to_any_legal_retreat():
    table = battle(("lannister", F), ("stark", F), "harrenhal")
    table.put("tyrell", "riverrun", F)
    attack(table, "harrenhal")
    play(table, HOUND, ROBB)
    assert set(table.options("stark")) == {None, "stoney-sept", "blackwater", "crackclaw-point"}
    table.answer("stark", "blackwater")
    assert table.units("blackwater") == ["lannister footman routed"]


@pytest.mark.rule("T.card.10")
def test_a_beaten_robb_goes_back_like_any_attacker():
    table = battle(("stark", F), ("lannister", K, K))
    attack(table)
    play(table, ROBB, HOUND)
    assert (table.asked, table.units("stoney-sept")) == ([], ["stark footman routed"])


@pytest.mark.rule("T.card.11")
@pytest.mark.parametrize("others", [[], [ROBB]], ids=["last card", "one more"])
def test_roose_and_all_discards_return_on_a_loss(others):
    table = battle(("stark", F), ("lannister", K))
    hold_only(table, "stark", ROOSE, *others)
    attack(table)
    play(table, ROOSE if others else None, HOUND)
    assert (len(table.state.houses["stark"].hand), table.state.houses["stark"].discards) == (7, [])


@pytest.mark.rule("T.card.11")
def test_roose_is_discarded_on_a_win():
    table = battle(("lannister", F), ("stark", K))
    hold_only(table, "stark", ROOSE, ROBB)
    attack(table)
    play(table, HOUND, ROOSE)
    assert table.state.houses["stark"].hand == [ROBB]


@pytest.mark.rule("T.card.12")
@pytest.mark.parametrize(
    ("card", "tide"), [("ser-garlan-tyrell", "zero"), ("mace-tyrell", "zero"), (ALESTER, "skull")]
)
def test_the_blackfish_stops_swords_abilities_and_skulls(card, tide):
    table = battle(("stark", F, F), ("tyrell", K, K), modules=["tides-of-battle"])
    attack(table, script={"tides": [["tides-zero", f"tides-{tide}"]]})
    play(table, BLACKFISH, card)
    assert table.units("stoney-sept") == ["stark footman routed"] * 2


@pytest.mark.rule("T.card.12")
def test_the_blackfish_saves_no_siege_engine_routed_unit_garrison_or_cornered_unit():
    table = battle(("greyjoy", K, K, K), ("stark", F, SIEGE), "karhold", origin="winterfell")
    table.put("stark", "karhold", K, routed=True)
    table.put("greyjoy", "castle-black", F)
    table.state.garrisons["karhold"] = Garrison("stark", 2)
    attack(table, "karhold", "winterfell")
    play(table, "balon-greyjoy", BLACKFISH)
    assert (lost(table, "stark"), table.state.garrisons) == ([F, K, SIEGE], {})


@pytest.mark.rule("T.card.12")
def test_the_blackfish_saves_no_unit_beyond_supply():
    table = battle(("greyjoy", K, K), ("stark", F, F), "karhold", origin="winterfell")
    table.put("stark", "castle-black", F, F)
    attack(table, "karhold", "winterfell")
    play(table, "balon-greyjoy", BLACKFISH)
    assert lost(table, "stark") == [F]


@pytest.mark.rule("T.card.13")
@pytest.mark.parametrize(
    ("order", "bonus"), [("defense-plus-one", 2), ("defense-plus-two", 4), ("support-plus-one", 0), (None, 0)]
)
def test_catelyn_doubles_her_defense_order_and_not_the_garrison(order, bonus):
    table = battle(("lannister", F), ("stark", F), "winterfell", origin="karhold", defense=order)
    table.state.garrisons["winterfell"] = Garrison("stark", 2)
    attack(table, "winterfell", "karhold")
    play(table, HOUND, CATELYN)
    assert strengths(table) == (3, 1 + 2 + bonus)


@pytest.mark.rule("T.card.13", "P.17")
def test_an_attacking_catelyn_doubles_nothing():
    table = battle(("stark", F), ("lannister", F), defense="defense-plus-two")
    attack(table)
    play(table, CATELYN, HOUND)
    assert strengths(table) == (1, 1 + 2 + 2)
