"""Who the vassals are, who commands them, and their part in the Westeros phase."""

import pytest

from moothall.engine import BadSetup
from moothall.games.thrones.bidding import auction
from moothall.games.thrones.steps.consolidate import consolidation
from moothall.games.thrones.steps.march import marches
from moothall.games.thrones.steps.round import advance_round, game_round, planning_phase
from moothall.games.thrones.steps.westeros import westeros_card
from moothall.games.thrones.testing import Table
from moothall.games.thrones.victory import scores
from moothall.games.thrones.wildlings import wildling_attack
from tests.games.thrones.battles import F, K, march
from tests.games.thrones.modules.staging import (
    DANCE,
    ESSOS,
    FEAST,
    MOTHER,
    PLAYERS,
    TARGARYEN,
    commanders,
    seats_asked,
    with_vassals,
)
from tests.games.thrones.shortcuts import bid, levy, play_defaults, powers, refused

CASTLES = ["oldtown", "the-reach", "starfall", "yronwood", "storms-end", "harrenhal"]


@pytest.mark.rule("vassals.1")
def test_a_small_table_gets_the_six_player_board():
    table, full = Table(3, ["vassals"], bare=False), Table(6, bare=False)
    assert (table.state.blocked, table.state.neutral_forces) == ([], {"kings-landing": 5, "the-eyrie": 6})
    assert table.state.stars[:4] == [3, 3, 2, 1]
    assert table.state.garrisons == full.state.garrisons


@pytest.mark.rule("vassals.1", "vassals.2")
@pytest.mark.parametrize(
    ("scenario", "players", "expected"),
    [
        (None, 3, ["greyjoy", "tyrell", "martell"]),
        (None, 5, ["martell"]),
        (None, 6, []),
        (DANCE, 6, []),
        (FEAST, 4, []),
        (MOTHER, 5, ["martell", "arryn"]),
    ],
)
def test_the_last_houses_are_the_vassals(scenario, players, expected):
    table = Table(players, ["vassals"], scenario=scenario)
    assert list(commanders(table)) == expected
    assert len(table.match.rules.seat_ids) == players


@pytest.mark.rule("vassals.2")
def test_the_host_may_name_the_vassals():
    table = Table(4, ["vassals"], options={"vassals.houses": "Stark, baratheon"})
    assert sorted(table.match.rules.seat_ids) == ["greyjoy", "lannister", "martell", "tyrell"]


@pytest.mark.rule("vassals.2")
@pytest.mark.parametrize("named", ["stark", "stark, stark", "stark, arryn", "stark, tyrell, martell"])
def test_the_names_must_fit_the_table(named):
    with pytest.raises(BadSetup, match=r"leave 2 vassals|cannot be a vassal"):
        Table(4, ["vassals"], options={"vassals.houses": named})


@pytest.mark.rule("TX.vassal.1", "vassals.3")
def test_a_vassal_of_the_base_game_has_a_players_units_but_no_power_or_cards():
    table = with_vassals(bare=False)
    tyrell = table.state.houses["tyrell"]
    assert (tyrell.power, tyrell.hand, tyrell.supply) == (0, [], 4)
    assert table.units("highgarden") == ["tyrell footman", "tyrell knight"]
    assert table.state.tracks["fiefdoms"] == [
        "greyjoy",
        "stark",
        "baratheon",
        "lannister",
        "tyrell",
        "martell",
    ]


@pytest.mark.rule("TX.vassal.1", "TX.vassal.7")
def test_seven_castles_win_nothing_for_a_vassal_or_its_commander():
    table = with_vassals()
    table.state.power_tokens = dict.fromkeys(CASTLES, "tyrell")
    table.put("tyrell", "blackwater", F, order="march")
    table.run(marches())
    march(table, "blackwater", {"crackclaw-point": [F]})
    assert (table.match.ending, scores(table.game)) == (None, dict.fromkeys(PLAYERS, 1))
    table.state.round = 10
    table.run(advance_round())
    assert table.match.ending.winners == ("baratheon",)


@pytest.mark.rule("TX.vassal.2", "TX.vassal.3", "TX.vassal.7")
def test_a_vassal_recounts_its_own_barrels_and_its_commander_picks_the_losses():
    table = with_vassals()
    table.put("tyrell", "highgarden", F, F, K, K)
    table.run(westeros_card("supply"))
    assert seats_asked(table) == [("stark", "tyrell")]
    table.answer("tyrell", ["highgarden/tyrell/footman"])
    assert [table.state.houses[house].supply for house in ("tyrell", "stark")] == [2, 1]


@pytest.mark.rule("TX.vassal.3")
def test_a_command_lasts_through_the_next_westeros_phase():
    table = with_vassals(bare=False)
    for deck, card in enumerate(["mustering", "last-days-of-summer", "sea-of-storms"], 1):
        table.stack(f"westeros-{deck}", card)
    table.state.round = 2
    table.run(game_round())
    for house in ("baratheon", "lannister", "stark"):
        table.answer(house, [])
    assert seats_asked(table) == [("lannister", "martell")]
    play_defaults(table, until="claim-vassals")
    table.answer("baratheon", ["martell"])
    play_defaults(table, until="orders")
    assert commanders(table) == {"martell": "baratheon", "tyrell": "lannister"}


def choosing(players, scenario=MOTHER):
    table = Table(players, scenario=scenario, bare=False)
    table.run(planning_phase())
    return table


@pytest.mark.rule("TX.vassal.4")
def test_each_player_has_an_equal_share_and_the_first_has_the_odd_one():
    table = choosing(3)
    assert refused(table, "baratheon", ["arryn", "tyrell", "martell"]).rule == "TX.vassal.4"
    table.answer("baratheon", ["arryn", "tyrell"])
    for wrong in (["greyjoy", "martell"], ["arryn"], ["stark"]):
        assert refused(table, "lannister", wrong).rule == "TX.vassal.4"
    table.answer("lannister", ["greyjoy"])
    assert commanders(table)["martell"] == "stark"


@pytest.mark.rule("TX.vassal.4")
def test_unused_picks_pass_on():
    table = choosing(3)
    table.answer("baratheon", [])
    table.answer("lannister", ["arryn", "tyrell", "martell"])
    assert list(commanders(table).values()) == ["stark", "lannister", "lannister", "lannister"]


@pytest.mark.rule("TX.vassal.4")
def test_targaryen_as_the_last_player_must_take_all_that_remain():
    table = choosing(4, ESSOS)
    for house in ("baratheon", "lannister", "stark"):
        table.answer(house, [])
    assert list(commanders(table).values()) == [TARGARYEN] * 4


@pytest.mark.rule("TX.vassal.15")
def test_mustering_reaches_only_a_vassals_home_and_only_while_it_holds_it():
    table = with_vassals()
    table.put("tyrell", "oldtown", F)
    table.put("martell", "yronwood", F)
    table.put("baratheon", "sunspear", F)
    table.run(westeros_card("mustering"))
    for house in PLAYERS:
        table.answer(house, [])
    assert refused(table, "tyrell", [levy("oldtown", F)]).rule == "T.muster.1"
    table.answer("tyrell", [levy("highgarden", K)])
    assert (table.units("highgarden"), table.asked) == (["tyrell knight"], [])


@pytest.mark.rule("TX.vassal.13", "TX.vassal.17")
def test_defense_and_muster_musters_in_any_castle_and_never_gains_power():
    table = with_vassals()
    table.put("tyrell", "oldtown", F, order="defense-muster")
    table.put("martell", "the-boneway", F, order="defense-muster")
    table.run(consolidation())
    assert refused(table, "tyrell", {"area": "oldtown", "action": "power"}).rule == "T.consolidate.1"
    table.answer("tyrell", {"area": "oldtown", "action": "muster"})
    table.answer("tyrell", [levy("oldtown", "ship", "port-of-oldtown")] * 2)
    assert (table.units("port-of-oldtown"), table.units("the-boneway")) == (
        ["tyrell ship"] * 2,
        ["martell footman"],
    )
    assert powers(table) == dict.fromkeys(PLAYERS, 5) | {"tyrell": 0, "martell": 0}


@pytest.mark.rule("P.29", "TX.vassal.7", "TX.vassal.16", "TX.vassal.24")
def test_a_vassal_collects_no_power_and_still_leaves_a_token():
    table = with_vassals()
    table.put("tyrell", "the-boneway", F, order="march")
    table.run(westeros_card("game-of-thrones"), marches())
    assert (powers(table)["tyrell"], powers(table)["stark"]) == (0, 6)
    march(table, "the-boneway", {"the-reach": [F]})
    assert table.state.power_tokens == {"the-boneway": "tyrell"}
    assert (powers(table)["tyrell"], powers(table)["stark"]) == (0, 6)


@pytest.mark.rule("TX.vassal.21", "TX.vassal.22")
def test_vassals_are_ranked_among_the_bids_of_nothing_and_pass_the_token_down():
    table = with_vassals()
    table.run(auction("iron-throne"), auction("fiefdoms"))
    assert [house for house, _ in table.asked] == PLAYERS
    bid(table)
    table.answer("baratheon", ["tyrell", "martell", "greyjoy", "stark", "lannister", "baratheon"])
    bid(table, lannister=1)
    rest = ["martell", "stark", "greyjoy", "baratheon"]
    assert refused(table, "greyjoy", ["tyrell", "lannister", *rest]).rule == "T.bidding.4"
    table.answer("greyjoy", ["lannister", "tyrell", *rest])
    assert table.state.tracks["fiefdoms"][:2] == ["lannister", "tyrell"]


@pytest.mark.rule("TX.vassal.23")
def test_the_wildlings_pass_vassals_by():
    table = with_vassals()
    table.stack("wildlings", "rattleshirts-raiders")
    table.run(wildling_attack(12, None))
    assert [house for house, _ in table.asked] == PLAYERS
    bid(table, baratheon=1, lannister=2, stark=2, greyjoy=2)
    supply = {house: own.supply for house, own in table.state.houses.items()}
    assert supply == {"baratheon": 0, "lannister": 1, "stark": 0, "greyjoy": 1, "tyrell": 4, "martell": 4}
