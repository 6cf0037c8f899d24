"""What the standard bot does in positions where any sensible player would agree."""

import pytest

from moothall.games.thrones.bidding import auction
from moothall.games.thrones.muster import muster_house
from moothall.games.thrones.state import Garrison
from moothall.games.thrones.steps.consolidate import consolidate_turn
from moothall.games.thrones.steps.march import march_turn
from moothall.games.thrones.steps.planning import assign_orders
from moothall.games.thrones.steps.raid import raid_turn
from moothall.games.thrones.testing import Table
from moothall.games.thrones.wildlings import wildling_attack


@pytest.fixture
def table():
    return Table()


def destinations(march):
    return {move["to"] for move in march["moves"]}


def attack(table, house, origin, area):
    units = [unit.kind for unit in table.state.units[origin]]
    table.run(march_turn(house))
    table.answer(house, {"from": origin, "moves": [{"units": units, "to": area}]})


def test_it_opens_by_marching_from_home(ask):
    table = Table(bare=False)
    table.run(assign_orders())
    assert ask(table, "tyrell")["highgarden"].startswith("march")


def test_it_splits_an_army_to_take_two_empty_castles(table, ask):
    table.put("tyrell", "highgarden", "footman", "knight", order="march")
    table.run(march_turn("tyrell"))
    assert destinations(ask(table, "tyrell")) == {"oldtown", "the-reach"}


def test_it_leaves_a_power_token_in_a_castle_that_it_empties(table, ask):
    table.put("lannister", "riverrun", "footman", order="march")
    table.run(march_turn("lannister"))
    march = ask(table, "lannister")
    assert march["moves"]
    assert march["leave_power"]


@pytest.mark.parametrize(
    ("own", "theirs", "attacks"),
    [(["knight", "knight"], ["footman"], True), (["footman"], ["knight", "knight"], False)],
)
def test_it_attacks_only_when_stronger(table, ask, own, theirs, attacks):
    table.put("lannister", "lannisport", *own, order="march")
    table.put("stark", "riverrun", *theirs)
    table.run(march_turn("lannister"))
    assert ("riverrun" in destinations(ask(table, "lannister"))) is attacks


def test_it_holds_back_from_a_weak_army_with_strong_support(table, ask):
    table.put("lannister", "lannisport", "knight", "knight", order="march")
    table.put("stark", "riverrun", "footman")
    table.put("stark", "seagard", "knight", "knight", "knight", order="support")
    table.run(march_turn("lannister"))
    assert "riverrun" not in destinations(ask(table, "lannister"))


def test_it_brings_enough_to_beat_a_neutral_force(table, ask):
    table.state.neutral_forces = {"kings-landing": 5, "storms-end": 6, "the-reach": 6}
    table.put("baratheon", "kingswood", "footman", "siege-engine", order="march")
    table.run(march_turn("baratheon"))
    table.answer("baratheon", ask(table, "baratheon"))
    assert table.game.controller("kings-landing") == "baratheon"


def test_it_does_not_strip_a_threatened_home(table, ask):
    table.state.garrisons["lannisport"] = Garrison("lannister", 2)
    table.put("lannister", "lannisport", "knight", "knight", order="march")
    table.put("greyjoy", "riverrun", "knight", "footman", order="march")
    table.put("greyjoy", "seagard", "knight", "knight", order="support")
    table.run(march_turn("lannister"))
    table.answer("lannister", ask(table, "lannister"))
    assert table.units("lannisport")


def test_it_attacks_the_house_about_to_win_before_a_richer_prize(table, ask):
    for castle in ("harrenhal", "white-harbor", "moat-cailin", "flints-finger", "the-eyrie"):
        table.put("stark", castle, "footman")
    table.put("tyrell", "riverrun", "footman")
    table.put("lannister", "stoney-sept", "knight", "knight", order="march")
    table.run(march_turn("lannister"))
    assert "harrenhal" in destinations(ask(table, "lannister"))


def test_it_spends_its_mustering_points(table, ask):
    table.run(muster_house("stark"))
    table.answer("stark", ask(table, "stark"))
    assert sum(table.game.unit_types[u.kind].strength for us in table.state.units.values() for u in us) == 2


def test_it_musters_with_the_special_order(table, ask):
    table.put("stark", "winterfell", "footman", order="special-consolidate-power")
    table.run(consolidate_turn("stark"))
    assert ask(table, "stark")["action"] == "muster"


def test_it_raids_the_support_for_an_attack_on_it_before_pillaging(table, ask):
    table.put("lannister", "stoney-sept", "footman", order="raid")
    table.put("lannister", "lannisport", "knight")
    table.put("greyjoy", "searoad-marches", "footman", order="march")
    table.put("greyjoy", "harrenhal", "footman", order="consolidate-power")
    table.put("greyjoy", "riverrun", "knight", order="support")
    table.run(raid_turn("lannister"))
    assert ask(table, "lannister")["target"] == "riverrun"


@pytest.mark.parametrize(
    ("attackers", "card"),
    [
        pytest.param(["footman"], "catelyn-stark", id="won already"),
        pytest.param(["knight", "footman"], "roose-bolton", id="in the balance"),
        pytest.param(["siege-engine", "siege-engine", "knight"], "catelyn-stark", id="lost already"),
    ],
)
def test_it_plays_the_cheapest_card_that_does_the_job(table, ask, attackers, card):
    table.state.houses["lannister"].hand = ["the-hound", "tyrion-lannister"]
    table.state.houses["stark"].hand = ["robb-stark", "roose-bolton", "catelyn-stark"]
    table.put("lannister", "lannisport", *attackers, order="march")
    table.put("stark", "riverrun", "knight", "footman")
    attack(table, "lannister", "lannisport", "riverrun")
    assert ask(table, "stark") == card


@pytest.mark.parametrize(
    ("against", "drawn"), [("tywin-lannister", False), ("the-hound", True), ("cersei-lannister", False)]
)
def test_it_draws_the_blade_only_to_turn_the_result(table, ask, against, drawn):
    table.put("greyjoy", "seagard", "footman", order="march")
    table.put("lannister", "riverrun", "footman")
    attack(table, "greyjoy", "seagard", "riverrun")
    table.answer("greyjoy", "dagmar-cleftjaw")
    table.answer("lannister", against)
    assert ask(table, "greyjoy") is drawn


def test_it_supports_whoever_fights_the_house_about_to_win(table, ask):
    for castle in ("riverrun", "white-harbor", "moat-cailin", "flints-finger", "the-eyrie"):
        table.put("stark", castle, "footman")
    table.put("lannister", "lannisport", "knight", order="march")
    table.put("baratheon", "harrenhal", "knight", order="support")
    attack(table, "lannister", "lannisport", "riverrun")
    assert ask(table, "baratheon") == {"harrenhal": "lannister"}


def test_it_keeps_power_back_from_the_last_auction(table, ask):
    table.state.threat = 10
    table.run(auction("kings-court"))
    assert 0 < ask(table, "stark") < table.game.power("stark")


def test_it_gives_the_watch_more_against_a_greater_threat(table, ask):
    def given(threat):
        table.state.threat = threat
        table.run(wildling_attack(threat, None))
        return ask(table, "stark")

    assert given(0) == 0
    assert given(12) >= 2


def test_it_bids_against_the_strength_of_the_attack_and_not_the_threat(table, ask):
    table.state.threat = 0
    table.run(wildling_attack(12, None))
    assert ask(table, "stark") >= 2


def test_it_gives_the_watch_nothing_against_a_card_that_it_knows_is_harmless(table, ask):
    table.state.threat = 12
    table.stack("wildlings", "silence-at-the-wall")
    table.game.show(table.state.wildling_deck[0], "stark")
    table.run(wildling_attack(12, None))
    assert ask(table, "stark") == 0
    assert ask(table, "tyrell") > 0
