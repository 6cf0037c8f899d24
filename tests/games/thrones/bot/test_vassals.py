"""The standard bot in command of vassals, and against them."""

import pytest

from moothall.games.thrones.modules.vassals.command import choose_vassals, order_vassals
from moothall.games.thrones.modules.vassals.module import module
from moothall.games.thrones.steps.consolidate import consolidate_turn
from moothall.games.thrones.steps.march import march_turn
from moothall.games.thrones.testing import Table
from tests.games.thrones.battles import F, K, attack


@pytest.fixture
def table():
    table = Table(3, scenario="mother-of-dragons")
    commanders = {"greyjoy": "stark", "tyrell": "lannister", "martell": "baratheon", "arryn": "baratheon"}
    module.state(table.game).commanders = commanders
    return table


def destinations(table, ask, house):
    table.run(march_turn(house))
    return {move["to"] for move in ask(table, house)["moves"]}


@pytest.mark.parametrize("vassal", ["tyrell", "arryn"])
def test_it_claims_the_vassal_at_its_gates(table, ask, vassal):
    table.put("baratheon", "kings-landing", F)
    table.put(vassal, "blackwater", K, K)
    table.run(choose_vassals())
    assert ask(table, "baratheon")[0] == vassal


def test_it_orders_a_vassal_to_march_and_to_muster(table, ask):
    table.put("greyjoy", "stoney-sept", K, K)
    table.put("greyjoy", "pyke", F)
    table.put("lannister", "harrenhal", F)
    table.run(order_vassals())
    while table.asked[0][0] != "greyjoy":
        table.answer(table.asked[0][0], {})
    assert ask(table, "greyjoy") == {"stoney-sept": "march", "pyke": "defense-muster"}


def test_a_vassal_takes_a_rivals_castle_rather_than_a_free_one(table, ask):
    table.put("greyjoy", "stoney-sept", K, order="march")
    table.state.power_tokens["harrenhal"] = "lannister"
    table.put("lannister", "lannisport", K, K)
    assert destinations(table, ask, "greyjoy") == {"harrenhal"}


@pytest.mark.parametrize(("neighbour", "takes"), [("stark", False), ("lannister", True)])
def test_a_vassal_leaves_a_free_castle_to_its_commander_only(table, ask, neighbour, takes):
    table.put("greyjoy", "the-twins", K, order="march")
    table.put(neighbour, "riverrun", F)
    assert ("seagard" in destinations(table, ask, "greyjoy")) is takes


def test_a_vassal_musters(table, ask):
    table.put("greyjoy", "pyke", F, order="defense-muster")
    table.run(consolidate_turn("greyjoy"))
    assert ask(table, "greyjoy")["action"] == "muster"


def fight(table, attackers, card):
    """Greyjoy, which is Stark's vassal, attacks a Lannister knight with a card of its own choosing."""
    table.put("greyjoy", "stoney-sept", *attackers, order="march")
    table.put("lannister", "harrenhal", K)
    attack(table, "harrenhal")
    module.state(table.game).hands["greyjoy"][0].value = card
    table.answer("greyjoy", card)
    table.answer("lannister", "the-hound")


@pytest.mark.parametrize(("attackers", "pays"), [([F], True), ([K, K, K], False)])
def test_it_buys_bronn_only_to_win(table, ask, attackers, pays):
    fight(table, attackers, "bronn")
    assert ask(table, "lannister") is pays
