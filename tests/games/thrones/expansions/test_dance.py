"""The scenario of A Dance with Dragons."""

import msgspec
import pytest

from moothall.engine import BadSetup
from moothall.games.thrones.expansions.mother.rules import essos
from moothall.games.thrones.state import Garrison
from moothall.games.thrones.steps.march import marches
from moothall.games.thrones.steps.round import advance_round, game_round
from moothall.games.thrones.steps.westeros import westeros_card
from moothall.games.thrones.testing import Table
from tests.games.thrones.battles import SHIP, F, K, attack, finish, march, play, strengths
from tests.games.thrones.shortcuts import powers

DANCE = "a-dance-with-dragons"

UNITS = {
    "stark": {"winterfell": [F, K], "white-harbor": [K], "moat-cailin": [F, K], "the-twins": [F, F]},
    "greyjoy": {
        "pyke": [K],
        "bay-of-ice": [SHIP],
        "sunset-sea": [SHIP],
        "ironmans-bay": [SHIP],
        "west-summer-sea": [SHIP] * 3,
        "the-stony-shore": [F],
        "searoad-marches": [F, F],
    },
    "lannister": {
        "lannisport": [F],
        "the-golden-sound": [SHIP],
        "riverrun": [F, F],
        "harrenhal": [F],
        "kings-landing": [F, F],
    },
    "baratheon": {
        "dragonstone": [K],
        "the-shivering-sea": [SHIP] * 2,
        "castle-black": [F, F, K],
        "karhold": [F],
        "storms-end": [F],
    },
    "tyrell": {
        "highgarden": [F],
        "oldtown": [F],
        "kingswood": [K],
        "the-reach": [F],
        "crackclaw-point": [F, F],
        "shipbreaker-bay": [SHIP] * 3,
    },
    "martell": {
        "sunspear": [F, K],
        "port-of-sunspear": [SHIP],
        "salt-shore": [F],
        "yronwood": [K],
        "the-boneway": [F],
    },
}
TOKENS = {
    "stark": ["moat-cailin", "widows-watch"],
    "greyjoy": ["searoad-marches"],
    "lannister": ["stoney-sept", "blackwater"],
    "baratheon": ["storms-end"],
    "tyrell": ["oldtown", "the-reach", "dornish-marches", "three-towers", "the-arbor"],
    "martell": ["princes-pass", "starfall"],
}
SUPPLY = {"stark": 2, "greyjoy": 3, "lannister": 5, "baratheon": 1, "tyrell": 4, "martell": 4}
TRACKS = {
    "iron-throne": ["lannister", "tyrell", "greyjoy", "stark", "baratheon", "martell"],
    "fiefdoms": ["greyjoy", "martell", "baratheon", "tyrell", "lannister", "stark"],
    "kings-court": ["tyrell", "martell", "stark", "lannister", "baratheon", "greyjoy"],
}
HOMES = {
    "winterfell": "stark",
    "pyke": "greyjoy",
    "lannisport": "lannister",
    "dragonstone": "baratheon",
    "highgarden": "tyrell",
    "sunspear": "martell",
}


def dance():
    return Table(scenario=DANCE, bare=False)


@pytest.mark.rule("TX.dance.1")
def test_the_scenario_seats_the_six_base_houses_and_no_other_number():
    assert set(dance().match.rules.seat_ids) == set(UNITS)
    for players in (5, 7):
        with pytest.raises(BadSetup):
            Table(players, scenario=DANCE)


@pytest.mark.rule("TX.dance.3")
def test_the_armies_are_already_in_the_field():
    table = dance()
    state = table.state
    assert {area: table.units(area) for area in state.units} == {
        area: [f"{house} {kind}" for kind in kinds] for house in UNITS for area, kinds in UNITS[house].items()
    }
    assert state.power_tokens == {area: house for house in TOKENS for area in TOKENS[house]}
    assert {house: own.supply for house, own in state.houses.items()} == SUPPLY
    assert (state.tracks, state.stars, state.threat) == (TRACKS, [3, 3, 2, 1, 0, 0], 2)
    assert powers(table) == dict.fromkeys(UNITS, 5)


@pytest.mark.rule("TX.dance.3")
def test_the_tokens_on_the_board_count_towards_the_twenty():
    table = dance()
    table.state.houses["tyrell"].power = 14
    table.run(westeros_card("game-of-thrones"))
    assert table.game.power("tyrell") == 15


@pytest.mark.rule("TX.dance.4")
def test_the_garrisons_and_the_one_neutral_force():
    table = dance()
    assert table.state.garrisons == {area: Garrison(house, 2) for area, house in HOMES.items()} | {
        "storms-end": Garrison("baratheon", 4),
        "oldtown": Garrison("tyrell", 3),
    }
    assert (table.state.homes, table.state.neutral_forces) == (HOMES, {"the-eyrie": 6})
    assert table.game.controller("kings-landing") == "lannister"


@pytest.mark.rule("TX.dance.4")
@pytest.mark.parametrize(
    ("area", "origin", "card", "defence"),
    [
        ("storms-end", "the-boneway", "bastard-of-nightsong", 7),
        ("oldtown", "three-towers", "willas-tyrell", 6),
    ],
)
def test_the_extra_garrisons_fight_and_fall_and_their_areas_are_not_homes(area, origin, card, defence):
    table = dance()
    table.state.units.pop(origin, None)
    table.put("martell", origin, K, K, K, order="march")
    attack(table, area, origin)
    play(table, "areo-hotah-dwd", card)
    finish(table)
    assert (strengths(table), area in table.state.garrisons) == ((9, defence), False)
    table.put("martell", area, order="march")
    table.run(marches())
    march(table, area, {origin: [K, K, K]})
    assert table.game.controller(area) is None


@pytest.mark.rule("TX.dance.5", "TX.dance.6")
def test_play_opens_in_round_one_of_six_with_no_westeros_phase():
    table = dance()
    table.run(game_round())
    assert table.match.view().scene().heading == "Round 1 of 6"
    assert (table.events("westeros-revealed"), len(table.asked)) == ([], 6)


@pytest.mark.rule("TX.dance.5")
@pytest.mark.parametrize("number", [1, 5])
def test_rounds_two_to_six_follow_with_a_westeros_phase(number):
    table = dance()
    table.state.round = number
    table.run(advance_round())
    assert (table.state.round, len(table.events("westeros-revealed"))) == (number + 1, 1)


@pytest.mark.rule("TX.dance.5")
def test_after_round_six_land_breaks_a_tie_on_castles():
    table = dance()
    table.state.round = 6
    table.run(advance_round())
    # Lannister and Tyrell each start with four castle areas, and Tyrell with more land.
    assert table.match.ending.winners == ("tyrell",)
    assert "more land areas" in table.match.ending.reason


@pytest.mark.rule("TX.dance.5")
def test_a_seventh_castle_area_wins_at_once():
    table = dance()
    table.put("lannister", "flints-finger", F)
    table.state.power_tokens["starfall"] = "lannister"
    table.put("lannister", "riverrun", order="march")
    table.run(marches())
    assert table.match.ending is None
    march(table, "riverrun", {"seagard": [F]})
    assert table.match.ending.winners == ("lannister",)


@pytest.mark.rule("TX.dance.6")
def test_a_game_begun_in_round_six_skips_the_westeros_phase_and_has_grown_dragons():
    table = Table(8, scenario="mother-of-dragons-essos", bare=False)
    table.state.round = table.state.first_round = 6
    table.run(game_round())
    assert table.match.view().scene().heading == "Round 6 of 10"
    assert (table.events("westeros-revealed"), essos.state(table.game).dragon_strength) == ([], 3)


@pytest.mark.rule("P.27", "dance-cards.1")
def test_the_cards_bring_nothing_else_of_the_scenario_to_this_game_or_a_later_one():
    def board(*modules):
        state = msgspec.to_builtins(Table(6, modules, bare=False).state)
        return state, [own.pop("hand") for own in state["houses"].values()]

    plain, plain_hands = board()
    dance()
    with_cards, hands = board("dance-cards")
    assert (with_cards, board()) == (plain, (plain, plain_hands))
    assert (with_cards["neutral_forces"], with_cards["power_tokens"]) == (
        {"kings-landing": 5, "the-eyrie": 6},
        {},
    )
    assert hands != plain_hands
