import pytest

from moothall.games.thrones.state import Garrison
from moothall.games.thrones.steps.march import marches
from moothall.games.thrones.testing import Table
from tests.games.thrones.battles import (
    HOUND,
    RODRICK,
    F,
    K,
    attack,
    back,
    battle,
    finish,
    garrisoned,
    lost,
    march,
    play,
    strengths,
)


@pytest.mark.rule("T.garrison.1", "T.combat.1")
@pytest.mark.parametrize(("units", "strength"), [((), 4), ((F,), 5)])
def test_a_garrison_defends_with_or_without_units_and_stays_after_a_win(units, strength):
    table = garrisoned(("stark", F), *units)
    attack(table, "lannisport")
    play(table, RODRICK, HOUND)
    assert strengths(table) == (2, strength)
    assert table.state.garrisons == {"lannisport": Garrison("lannister", 2)}


@pytest.mark.rule("T.garrison.1")
def test_a_garrison_does_not_support():
    table = battle(("stark", F), ("lannister", F), "riverrun")
    table.put("lannister", "lannisport", F, order="support")
    table.state.garrisons["lannisport"] = Garrison("lannister", 2)
    attack(table, "riverrun")
    back(table, "lannister", lannisport="lannister")
    play(table, RODRICK, HOUND)
    assert strengths(table) == (2, 4)


@pytest.mark.rule("T.garrison.1")
def test_a_garrison_takes_no_supply_and_does_not_march():
    table = Table()
    table.state.garrisons["lannisport"] = Garrison("lannister", 2)
    table.put("lannister", "lannisport", F, order="march-minus-one")
    table.put("lannister", "stoney-sept", F, F, order="march")
    table.run(marches())
    march(table, "stoney-sept", {"lannisport": [F, F]})
    march(table, "lannisport", {"riverrun": [F, F, F]})
    assert list(table.state.garrisons) == ["lannisport"]


@pytest.mark.rule("T.garrison.2")
def test_a_garrison_alone_fights_with_support_a_card_and_the_blade():
    table = garrisoned(("stark", K, K), blade=True)
    table.state.tracks["fiefdoms"].reverse()
    table.put("lannister", "riverrun", F, order="support")
    attack(table, "lannisport")
    back(table, "lannister", riverrun="lannister")
    play(table, RODRICK, HOUND)
    table.answer("lannister", True)
    assert strengths(table) == (5, 2 + 1 + 2 + 1)


@pytest.mark.rule("T.garrison.3", "P.8")
def test_a_beaten_garrison_serves_no_conqueror_and_never_returns():
    table = garrisoned(("stark", K, K))
    attack(table, "lannisport")
    play(table, RODRICK, HOUND)
    assert table.state.garrisons == {}
    table.put("lannister", "riverrun", K, K, order="march")
    attack(table, "lannisport", "riverrun")
    play(table, "ser-kevan-lannister", "catelyn-stark")
    finish(table)
    assert strengths(table) == (5, 4)
    assert (table.game.controller("lannisport"), table.state.garrisons) == ("lannister", {})


@pytest.mark.rule("T.garrison.4")
def test_a_garrison_cannot_stand_in_for_a_casualty():
    table = garrisoned(("stark", K, K), F)
    attack(table, "lannisport")
    play(table, "greatjon-umber", "cersei-lannister")
    assert lost(table, "lannister") == [F]


@pytest.mark.rule("T.garrison.4")
def test_neither_mace_nor_a_skull_touches_a_garrison():
    table = garrisoned(("tyrell", F), modules=["tides-of-battle"])
    attack(table, "lannisport", script={"tides": [["tides-skull", "tides-zero"]]})
    play(table, "mace-tyrell", "tywin-lannister")
    assert (strengths(table), list(table.state.garrisons)) == ((5, 6), ["lannisport"])
