"""The course of a wildling attack."""

import pytest

from moothall.engine.checks import check_match
from moothall.games.thrones.steps.westeros import westeros_card
from moothall.games.thrones.testing import Table
from tests.games.thrones.shortcuts import HOUSES, bid, panel, play_defaults, powers, refused


def attack(threat, card="silence-at-the-wall"):
    table = Table()
    table.state.threat = threat
    table.stack("wildlings", card)
    table.run(westeros_card("wildlings-attack"))
    return table


@pytest.mark.rule("T.wildlings.1")
def test_the_threat_track():
    assert panel(Table(), "threat").marks == [0, 2, 4, 6, 8, 10, 12]


@pytest.mark.rule("T.wildlings.2", "T.open.2", "T.power.4")
def test_bids_are_secret_until_all_are_in():
    table = attack(6)
    assert table.asked == [(house, "bid") for house in HOUSES]
    refused(table, "stark", 6)
    before = table.match.view("tyrell").state(), table.log("tyrell")
    table.answer("stark", 4)
    assert (table.match.view("tyrell").state(), table.log("tyrell")) == before
    check_match(table.match, "tyrell")
    bid(table, tyrell=1)
    assert [(row.faction, row.cells) for row in panel(table, "bids").rows[:2]] == [
        ("stark", ["4"]),
        ("tyrell", ["1"]),
    ]


@pytest.mark.rule("T.wildlings.1", "T.wildlings.2", "T.wildlings.3", "T.wildlings.9")
@pytest.mark.parametrize(("second_bid", "threat"), [(3, 0), (2, 4)])
def test_the_watch_wins_by_matching_the_threat_and_bids_are_paid_either_way(second_bid, threat):
    table = attack(8)
    bid(table, stark=5, tyrell=second_bid)
    assert {kind for _, kind in play_defaults(table)} <= {"wildling-tie"}
    assert table.state.threat == threat
    assert powers(table) == dict.fromkeys(HOUSES, 5) | {"stark": 0, "tyrell": 5 - second_bid}


@pytest.mark.rule("T.wildlings.3", "T.westeros.13")
def test_an_attack_of_no_strength_is_bid_for_and_won_by_the_watch():
    table = attack(0, "rattleshirts-raiders")
    bid(table)
    table.answer("baratheon", "tyrell")
    assert (table.state.houses["tyrell"].supply, table.state.houses["martell"].supply) == (3, 2)


@pytest.mark.rule("T.wildlings.4", "P.23", "T.influence.2")
@pytest.mark.parametrize(
    ("threat", "bids", "supply"),
    [
        (4, {"stark": 2, "tyrell": 2}, 3),
        (12, {"baratheon": 1, "lannister": 1, "martell": 1, "greyjoy": 1}, 0),
    ],
)
def test_the_throne_settles_a_tie_before_anyone_sees_the_card(threat, bids, supply):
    table = attack(threat, "rattleshirts-raiders")
    bid(table, **bids)
    assert table.asked == [("baratheon", "wildling-tie")]
    assert "rattleshirt" not in f"{table.match.view(*HOUSES).state()} {table.log(*HOUSES)}".lower()
    assert refused(table, "baratheon", "baratheon").rule == "T.wildlings.4"
    table.answer("baratheon", "tyrell")
    assert panel(table, "wildling-card").cards[0].title == "Rattleshirt's Raiders"
    assert table.state.houses["tyrell"].supply == supply


@pytest.mark.rule("T.wildlings.5")
def test_the_card_goes_to_the_bottom_of_a_deck_of_nine_that_is_never_shuffled():
    table = Table()
    table.stack("wildlings", "silence-at-the-wall")
    before = [card.face for card in table.state.wildling_deck]
    table.run(westeros_card("wildlings-attack"))
    bid(table, stark=2)
    assert [card.face for card in table.state.wildling_deck] == [*before[1:], "silence-at-the-wall"]
    assert len(set(before)) == len(before) == 9


@pytest.mark.rule("T.wildlings.6")
def test_the_lowest_bidder_suffers_first_and_then_the_others_in_turn_order():
    table = attack(12, "the-horde-descends")
    table.state.tracks["iron-throne"].reverse()
    for house, area in [("baratheon", "kingswood"), ("stark", "karhold"), ("tyrell", "the-arbor")]:
        table.put(house, area, "footman", "footman", "knight")
    bid(table, **{house: 1 for house in HOUSES if house != "stark"})
    assert [house for house, _ in play_defaults(table)] == ["stark", "tyrell", "baratheon"]


@pytest.mark.rule("T.wildlings.7", "P.25")
@pytest.mark.parametrize(("before", "after"), [(12, 8), (6, 2), (4, 0), (2, 0)])
def test_a_wildling_victory_sets_the_threat_back_two_spaces(before, after):
    table = attack(before)
    play_defaults(table)
    assert table.state.threat == after
