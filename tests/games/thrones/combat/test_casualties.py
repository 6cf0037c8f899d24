import pytest

from moothall.games.thrones.steps.march import marches
from tests.games.thrones.battles import RODRICK, SIEGE, F, K, attack, battle, lost, march, play, refused

GREGOR = "ser-gregor-clegane"


@pytest.mark.rule("T.combat.11")
@pytest.mark.parametrize(
    ("card", "against", "count"),
    [
        (GREGOR, "catelyn-stark", 3),
        (GREGOR, RODRICK, 1),
        ("ser-jaime-lannister", "catelyn-stark", 1),
        ("ser-jaime-lannister", RODRICK, 0),
    ],
)
def test_the_loser_loses_a_unit_for_each_sword_beyond_its_fortifications(card, against, count):
    table = battle(("lannister", K, K), ("stark", F, F, F))
    attack(table)
    play(table, card, against)
    assert lost(table, "stark") == [F] * count


@pytest.mark.rule("T.combat.11")
def test_the_loser_picks_among_its_units_in_the_combat_and_a_knight_is_one_casualty():
    table = battle(("stark", F, K, K), ("lannister", K, K))
    table.run(marches())
    march(table, "stoney-sept", {"blackwater": [F, K]})
    play(table, "catelyn-stark", "ser-jaime-lannister")
    knight, footman = "blackwater/stark/knight", "blackwater/stark/footman"
    for wrong in ([], [knight, footman], ["stoney-sept/stark/knight"], ["blackwater/lannister/knight"]):
        assert refused(table, "stark", wrong) == "T.combat.11"
    table.answer("stark", [knight])
    assert table.units("stoney-sept") == ["stark footman routed", "stark knight"]


@pytest.mark.rule("T.combat.12")
def test_the_losers_swords_and_the_winners_fortifications_do_nothing():
    table = battle(("martell", K, K), ("lannister", F, F, F))
    attack(table)
    play(table, "the-red-viper", GREGOR)
    assert (lost(table, "martell"), lost(table, "lannister")) == ([], [F, F])


@pytest.mark.rule("T.combat.13", "T.retreat.8", "T.retreat.11")
def test_routed_units_and_siege_engines_are_lost_on_top_of_the_casualties():
    table = battle(("lannister", K, K), ("stark", F, K, SIEGE))
    table.state.houses["stark"].supply = 6
    table.put("stark", "blackwater", F, routed=True)
    attack(table)
    play(table, "ser-jaime-lannister", "catelyn-stark")
    assert table.options("stark") == ["blackwater/stark/footman", "blackwater/stark/knight"]
    table.answer("stark", ["blackwater/stark/footman"])
    assert lost(table, "stark") == [F, F, SIEGE]


@pytest.mark.rule("T.combat.13")
def test_swords_beyond_the_losers_units_are_wasted_and_the_winner_keeps_everything():
    table = battle(("stark", F), ("lannister", F, SIEGE))
    table.put("lannister", "blackwater", K, routed=True)
    table.put("stark", "harrenhal", F)
    attack(table)
    play(table, "catelyn-stark", GREGOR)
    assert (lost(table, "stark"), lost(table, "lannister"), table.asked) == ([F], [], [])
