import pytest

from moothall.games.thrones.state import Garrison
from tests.games.thrones.battles import (
    RODRICK,
    SHIP,
    SIEGE,
    F,
    K,
    attack,
    battle,
    finish,
    icons,
    orders,
    play,
    refused,
    strengths,
    winner,
)

ARIANNE, DORAN = "arianne-martell", "doran-martell"


@pytest.mark.rule("T.card.14")
def test_arianne_sends_the_winners_back_unrouted_while_her_own_army_pays_and_retreats():
    table = battle(("stark", K, SIEGE), ("martell", F, F), "sunspear", origin="yronwood", defense="raid")
    table.state.garrisons["sunspear"] = Garrison("martell", 2)
    attack(table, "sunspear", "yronwood")
    play(table, "greatjon-umber", ARIANNE)
    assert table.units("yronwood") == ["stark knight", "stark siege-engine"]
    assert table.units("salt-shore") == ["martell footman routed"]
    assert (table.units("sunspear"), table.game.controller("sunspear")) == ([], "martell")
    assert (orders(table), table.state.garrisons) == ({}, {})


@pytest.mark.rule("T.card.14", "T.port.9")
@pytest.mark.parametrize("token", [True, False])
def test_arianne_keeps_the_area_and_its_ships_only_with_a_power_token(token):
    table = battle(("stark", K, K), ("martell", F), "storms-end", origin="kingswood")
    table.put("martell", "port-of-storms-end", SHIP)
    if token:
        table.state.power_tokens["storms-end"] = "martell"
    attack(table, "storms-end", "kingswood")
    play(table, RODRICK, ARIANNE)
    held = table.game.controller("storms-end"), table.units("port-of-storms-end")
    assert held == (("martell", ["martell ship"]) if token else (None, []))


@pytest.mark.rule("T.card.14")
@pytest.mark.parametrize(
    ("army", "area", "units"),
    [([K, K], "blackwater", ["martell knight"] * 2), ([F], "stoney-sept", ["martell footman routed"])],
)
def test_arianne_does_nothing_in_an_attack(army, area, units):
    table = battle(("martell", *army), ("stark", K))
    attack(table)
    play(table, ARIANNE, RODRICK)
    finish(table)
    assert table.units(area) == units


@pytest.mark.rule("T.card.15")
@pytest.mark.parametrize(("way", "expected"), [(1, (1, 0)), (-1, (0, 1))], ids=["attack", "defence"])
def test_nymeria_has_a_sword_in_attack_and_a_fortification_in_defence(way, expected):
    table = battle(*[("martell", F), ("stark", F)][::way])
    attack(table)
    play(table, *["nymeria-sand", RODRICK][::way])
    assert icons(table, "martell") == expected


@pytest.mark.rule("T.card.16")
@pytest.mark.parametrize("track", ["iron-throne", "fiefdoms", "kings-court"])
def test_doran_must_send_the_opponent_to_the_bottom_of_one_track(track):
    table = battle(("stark", F), ("martell", K))
    expected = {name: list(order) for name, order in table.state.tracks.items()}
    expected[track] = [house for house in expected[track] if house != "stark"] + ["stark"]
    attack(table)
    play(table, RODRICK, DORAN)
    assert refused(table, "martell", None) == "T.card.16"
    table.answer("martell", track)
    assert table.state.tracks == expected


@pytest.mark.rule("T.card.16", "T.combat.10")
def test_doran_can_win_the_tie_break_of_his_own_combat():
    table = battle(("greyjoy", F), ("martell", K), blade=True)
    attack(table)
    play(table, "dagmar-cleftjaw", DORAN)
    table.answer("martell", "fiefdoms")
    assert (strengths(table), winner(table)) == ((2, 2), "martell")


@pytest.mark.rule("T.card.16", "T.influence.7")
@pytest.mark.parametrize("unused", [True, False])
def test_doran_can_take_the_blade_for_his_own_combat_unless_it_is_spent(unused):
    table = battle(("greyjoy", F), ("martell", K), blade=unused)
    table.state.tracks["fiefdoms"][1:3] = ["martell", "tyrell"]
    attack(table)
    play(table, "dagmar-cleftjaw", DORAN)
    table.answer("martell", "fiefdoms")
    assert table.asked == ([("martell", "blade")] if unused else [])
