import pytest

from moothall.games.thrones.steps.march import marches
from moothall.games.thrones.steps.round import action_phase, advance_round, planning_phase
from moothall.games.thrones.steps.westeros import westeros_card
from moothall.games.thrones.testing import Table
from moothall.games.thrones.wildlings import wildling_attack
from tests.games.thrones.shortcuts import bid, march, orders, panel, play_defaults, powers

NORTH = ["white-harbor", "moat-cailin", "flints-finger", "seagard", "riverrun", "the-eyrie"]
SOUTH = ["starfall", "yronwood", "storms-end", "oldtown", "the-reach", "kings-landing"]


def holding(**lands):
    """Each house holds its home, and these areas by power tokens."""
    table = Table()
    table.state.power_tokens = {area: house for house, areas in lands.items() for area in areas}
    return table


def after_round_ten(table):
    table.state.round = 10
    table.run(advance_round())
    return table.match.ending


@pytest.mark.rule("T.victory.1", "T.victory.3")
def test_three_castles_beat_two_strongholds_and_any_amount_of_land():
    table = holding(tyrell=NORTH[:3], stark=["seagard", "riverrun", "karhold", "castle-black", "the-twins"])
    assert list(after_round_ten(table).winners) == ["tyrell"]
    assert [(row.faction, row.cells[0]) for row in panel(table, "standings").rows[:2]] == [
        ("tyrell", "4"),
        ("stark", "3"),
    ]


@pytest.mark.rule("T.victory.2", "P.21")
def test_a_seventh_castle_ends_the_game_with_orders_still_on_the_board():
    table = holding(stark=NORTH[:5])
    table.put("stark", "stoney-sept", "footman", order="march")
    table.put("tyrell", "highgarden", "footman", order="march")
    table.put("baratheon", "dragonstone", "footman", order="consolidate-power")
    table.run(action_phase())
    table.answer("stark", march("stoney-sept", "harrenhal", "footman"))
    assert (list(table.match.ending.winners), table.asked) == (["stark"], [])
    assert orders(table) == {"highgarden": "march", "dragonstone": "consolidate-power"}
    assert powers(table)["baratheon"] == 5


@pytest.mark.rule("T.victory.2")
@pytest.mark.parametrize("leave", [False, True])
def test_the_count_is_taken_when_the_march_is_complete(leave):
    table = holding(stark=NORTH[:4])
    table.put("stark", "riverrun", "footman", order="march")
    table.run(marches())
    table.answer("stark", march("riverrun", "harrenhal", "footman", leave_power=leave))
    assert bool(table.match.ending) == leave


@pytest.mark.rule("T.victory.2")
@pytest.mark.parametrize(("card", "won"), [("eddard-stark", True), ("catelyn-stark", False)])
def test_an_attack_on_a_seventh_castle_has_to_be_won(card, won):
    table = holding(stark=NORTH[:5])
    table.put("stark", "stoney-sept", "footman", order="march")
    table.put("lannister", "harrenhal", "footman")
    table.run(marches())
    table.answer("stark", march("stoney-sept", "harrenhal", "footman"))
    table.answer("stark", card)
    table.answer("lannister", "the-hound")
    play_defaults(table)
    assert bool(table.match.ending) == won
    assert ("lannister footman" in table.units("harrenhal")) != won


def two_homes_fall_free(table):
    """The wildlings destroy Greyjoy's footmen in Winterfell and Sunspear together."""
    table.put("greyjoy", "winterfell", "footman")
    table.put("greyjoy", "sunspear", "footman")
    table.stack("wildlings", "mammoth-riders")
    table.run(wildling_attack(12, None))
    bid(table, baratheon=1, lannister=1, stark=1, martell=1, tyrell=1)
    return table.match.ending


@pytest.mark.rule("T.victory.2", "T.wildlings.8")
def test_a_home_freed_by_the_wildlings_can_win_the_game():
    assert list(two_homes_fall_free(holding(stark=NORTH)).winners) == ["stark"]


@pytest.mark.rule("T.victory.5")
@pytest.mark.parametrize(("more_land", "winner"), [([], "martell"), (["karhold"], "stark")])
def test_houses_that_reach_seven_together_go_to_the_tie_breaks(more_land, winner):
    table = holding(stark=NORTH + more_land, martell=SOUTH)
    assert list(two_homes_fall_free(table).winners) == [winner]


@pytest.mark.rule("T.victory.5")
def test_an_eighth_castle_taken_in_the_same_march_counts_for_no_more_than_a_seventh():
    castles = ["seagard", "riverrun", "the-eyrie", "harrenhal", "crackclaw-point", "kings-landing"]
    table = holding(stark=[*castles, "karhold", "castle-black"], martell=SOUTH[:4])
    table.put("martell", "bay-of-ice", "ship")
    table.put("martell", "winterfell", "footman", "footman", "footman", order="march")
    table.run(marches())
    moves = [{"units": ["footman"], "to": area} for area in NORTH[:3]]
    table.answer("martell", {"from": "winterfell", "moves": moves})
    assert list(table.match.ending.winners) == ["stark"]


@pytest.mark.rule("T.victory.4", "P.26")
def test_land_breaks_a_tie_before_strongholds_supply_power_and_the_throne():
    table = holding(baratheon=["seagard"], tyrell=["starfall", "the-arbor"])
    table.state.houses["baratheon"].supply, table.state.houses["baratheon"].power = 6, 15
    ending = after_round_ten(table)
    assert list(ending.winners) == ["tyrell"]
    assert "land areas" in ending.reason


@pytest.mark.rule("T.victory.4")
@pytest.mark.parametrize(("supply", "winner", "decider"), [(3, "tyrell", "supply"), (2, "martell", "Throne")])
def test_supply_breaks_a_tie_next_and_the_throne_track_last(supply, winner, decider):
    table = holding(martell=["starfall"], tyrell=["oldtown"])
    table.put("tyrell", "redwyne-straits", "ship")
    table.state.houses["tyrell"].supply, table.state.houses["tyrell"].power = supply, 15
    ending = after_round_ten(table)
    assert list(ending.winners) == [winner]
    assert decider in ending.reason


@pytest.mark.rule("T.victory.6")
def test_a_house_with_no_units_still_collects_bids_and_holds_tokens():
    table = holding(stark=["karhold"])
    table.run(westeros_card("game-of-thrones"), westeros_card("clash-of-kings"), planning_phase())
    assert powers(table)["stark"] == 7
    for _ in range(3):
        play_defaults(table, until="bid")
        bid(table, stark=2)
    play_defaults(table, until="raven")
    assert table.asked == [("stark", "raven")]
