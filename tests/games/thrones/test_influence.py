"""The tracks, their tokens, and the auctions for them."""

import pytest

from moothall.engine import Match
from moothall.games.thrones.bidding import auction
from moothall.games.thrones.steps.march import marches
from moothall.games.thrones.steps.planning import assign_orders
from moothall.games.thrones.steps.raven import use_raven
from moothall.games.thrones.steps.round import clean_up
from moothall.games.thrones.steps.westeros import westeros_card
from moothall.games.thrones.testing import Table
from tests.games.thrones.shortcuts import HOUSES, bid, march, orders, panel, play_defaults, powers, refused

SPECIALS = ["march-plus-one", "defense-plus-two", "support-plus-one", "special-raid"]
PLAIN = ["march", "defense-plus-one", "support", "raid"]
NORTH = ["winterfell", "karhold", "castle-black", "white-harbor"]
CARDS = {"greyjoy": "dagmar-cleftjaw", "lannister": "the-hound", "baratheon": "brienne-of-tarth"}


def fight(table, attacker, origin, defender, area, **cards):
    """A footman attacks a footman, and both sides play a card."""
    table.put(attacker, origin, "footman", order="march")
    table.put(defender, area, "footman")
    table.run(marches())
    table.answer(attacker, march(origin, area, "footman"))
    play_defaults(table, until="house-card")
    for house in (attacker, defender):
        table.answer(house, (CARDS | cards)[house])


@pytest.mark.rule("T.influence.3", "T.influence.2")
@pytest.mark.parametrize("attacker", ["stark", "baratheon"])
def test_fiefdoms_and_not_the_throne_settles_a_tied_combat(attacker):
    table = Table()
    defender = "baratheon" if attacker == "stark" else "stark"
    fight(table, attacker, "seagard", defender, "riverrun", stark="greatjon-umber")
    play_defaults(table)
    assert table.state.last_combat.winner == "stark"


@pytest.mark.rule("T.influence.4")
@pytest.mark.parametrize("sides", [("greyjoy", "lannister"), ("lannister", "greyjoy")])
@pytest.mark.parametrize(("used", "winner"), [(True, "greyjoy"), (False, "lannister")])
def test_the_blade_adds_one_in_attack_or_defence(sides, used, winner):
    table = Table()
    fight(table, sides[0], "seagard", sides[1], "riverrun")
    table.answer("greyjoy", used)
    play_defaults(table)
    combat = table.state.last_combat
    assert {side.house: side.strength.value for side in combat.sides} == {"greyjoy": 2 + used, "lannister": 3}
    assert combat.winner == winner
    assert panel(table, "fiefdoms").token.spent == used


@pytest.mark.rule("T.influence.4", "P.16", "T.round.6")
def test_a_used_blade_stays_used_through_a_save_and_is_ready_next_round():
    table = Table()
    fight(table, "greyjoy", "seagard", "lannister", "riverrun")
    table.answer("greyjoy", True)
    play_defaults(table)
    table.match = Match.load(table.match.save(), table.match.rules)
    assert panel(table, "fiefdoms").token.spent
    fight(table, "greyjoy", "karhold", "baratheon", "castle-black", greyjoy="theon-greyjoy")
    assert ("greyjoy", "blade") not in play_defaults(table)
    table.run(clean_up())
    fight(table, "greyjoy", "yronwood", "stark", "starfall", greyjoy="balon-greyjoy", stark="greatjon-umber")
    assert table.asked == [("greyjoy", "blade")]


@pytest.mark.rule("T.influence.4")
def test_the_blade_is_of_no_use_to_a_supporter():
    table = Table()
    table.put("greyjoy", "harrenhal", "footman", order="support")
    fight(table, "baratheon", "seagard", "lannister", "riverrun")
    assert ("greyjoy", "blade") not in play_defaults(table)


@pytest.mark.rule("T.influence.4")
def test_the_blade_is_of_no_use_against_a_neutral_force():
    table = Table()
    table.state.neutral_forces["kings-landing"] = 5
    table.put("greyjoy", "kingswood", "knight", "knight", order="march")
    table.run(marches())
    refused(table, "greyjoy", march("kingswood", "kings-landing", "knight", "knight"))
    assert table.state.neutral_forces == {"kings-landing": 5}


@pytest.mark.rule("T.influence.5", "T.planning.3")
@pytest.mark.parametrize(
    ("players", "allowed"), [(6, [3, 3, 2, 1, 0, 0]), (5, [3, 3, 2, 1, 0]), (4, [3, 2, 1, 0]), (3, [3, 2, 1])]
)
def test_stars_follow_the_place_at_court(players, allowed):
    for place, stars in enumerate(allowed):
        table = Table(players)
        court = table.state.tracks["kings-court"]
        court.remove("stark")
        court.insert(place, "stark")
        for area in NORTH:
            table.put("stark", area, "footman")
        table.run(assign_orders())
        greedy = dict(zip(NORTH, SPECIALS[: stars + 1] + PLAIN, strict=False))
        assert refused(table, "stark", greedy).rule == "T.planning.3"
        table.answer("stark", dict(zip(NORTH, SPECIALS[:stars] + PLAIN, strict=False)))


@pytest.mark.rule("T.influence.6", "T.influence.7")
def test_the_raven_goes_to_whoever_is_now_first_at_court():
    table = Table()
    table.run(auction("kings-court"), use_raven())
    bid(table, tyrell=1)
    play_defaults(table, until="raven")
    assert table.asked == [("tyrell", "raven")]


@pytest.mark.rule("T.influence.7", "T.influence.1")
@pytest.mark.parametrize("used", [False, True])
def test_the_blade_changes_hands_in_mid_combat_and_stays_used_if_it_was(used):
    table = Table()
    table.state.tracks["fiefdoms"] = ["greyjoy", "martell", "tyrell", "stark", "baratheon", "lannister"]
    table.state.used_tokens = ["valyrian-steel-blade"] * used
    fight(table, "greyjoy", "seagard", "martell", "riverrun", martell="doran-martell")
    table.answer("martell", "fiefdoms")
    assert table.state.tracks["fiefdoms"] == [
        "martell",
        "tyrell",
        "stark",
        "baratheon",
        "lannister",
        "greyjoy",
    ]
    assert [asked for asked in play_defaults(table) if asked[1] == "blade"] == [("martell", "blade")] * (
        not used
    )


@pytest.mark.rule("T.influence.8")
def test_special_orders_outlast_a_fall_at_court():
    table = Table()
    table.put("lannister", "lannisport", "footman", order="defense-plus-two")
    fight(table, "lannister", "seagard", "martell", "riverrun", martell="doran-martell")
    table.answer("martell", "kings-court")
    play_defaults(table)
    assert table.state.tracks["kings-court"][-1] == "lannister"
    assert orders(table) == {"lannisport": "defense-plus-two"}


@pytest.mark.rule("T.bidding.1", "T.westeros.10")
@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_a_clash_is_three_auctions_each_paid_for_before_the_next(players):
    table = Table(players)
    table.run(westeros_card("clash-of-kings"))
    for left, track in [(5, "iron-throne"), (4, "fiefdoms"), (3, "kings-court")]:
        assert table.options("stark") == list(range(left + 1))
        assert table.question("stark").details["stake"] == track
        bid(table, stark=1)
        play_defaults(table, until="bid")
        assert table.state.tracks[track][0] == "stark"
    assert table.asked == []


@pytest.mark.rule("T.bidding.2", "T.bidding.3", "T.bidding.6")
def test_the_track_is_rebuilt_from_the_bids_and_every_bid_is_paid():
    table = Table()
    table.run(auction("fiefdoms"))
    assert table.asked == [(house, "bid") for house in HOUSES]
    assert {refused(table, "stark", amount).rule for amount in (-1, 6, 1.0, True, "1")} == {"T.bidding.2"}
    bid(table, lannister=5, stark=4, baratheon=3, tyrell=2, martell=1)
    assert table.state.tracks["fiefdoms"] == [
        "lannister",
        "stark",
        "baratheon",
        "tyrell",
        "martell",
        "greyjoy",
    ]
    assert powers(table) == {
        "lannister": 0,
        "stark": 1,
        "baratheon": 2,
        "tyrell": 3,
        "martell": 4,
        "greyjoy": 5,
    }


@pytest.mark.rule("T.bidding.4", "T.influence.2")
def test_the_throne_orders_each_group_of_equal_bids_as_it_pleases():
    table = Table()
    table.run(auction("fiefdoms"))
    bid(table, baratheon=2, stark=2, martell=1)
    assert table.asked == [("baratheon", "break-ties")]
    across_groups = ["baratheon", "martell", "stark", "lannister", "tyrell", "greyjoy"]
    assert refused(table, "baratheon", across_groups).rule == "T.bidding.4"
    ruling = ["stark", "baratheon", "martell", "tyrell", "lannister", "greyjoy"]
    table.answer("baratheon", ruling)
    assert table.state.tracks["fiefdoms"] == ruling


@pytest.mark.rule("T.bidding.5")
def test_the_old_king_settles_the_first_auction_and_the_new_king_the_others():
    table = Table()
    table.run(westeros_card("clash-of-kings"))
    bid(table, tyrell=3)
    rulings = [house for house, kind in play_defaults(table) if kind == "break-ties"]
    assert rulings == ["baratheon", "tyrell", "tyrell"]
