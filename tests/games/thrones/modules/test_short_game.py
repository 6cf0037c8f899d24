"""The short game and the long."""

import pytest

from moothall.games.thrones.common.objectives.rule import cards_of
from moothall.games.thrones.hands import HOUSE_CARDS
from moothall.games.thrones.steps.round import game_round
from moothall.games.thrones.testing import Table
from tests.games.thrones.modules.staging import DANCE, ESSOS, FEAST, east
from tests.games.thrones.shortcuts import play_defaults

rule = pytest.mark.rule


def game(length, players=6, scenario=None, modules=(), options=None):
    options = {"short-game.length": length, **(options or {})}
    return Table(players, ["short-game", *modules], scenario=scenario, options=options, bare=False)


def decks(table):
    printed = table.game.rules[HOUSE_CARDS]
    return {printed[card].deck for own in table.state.houses.values() for card in own.hand}


@rule("short-game.1")
@pytest.mark.parametrize("scenario", [None, DANCE])
def test_the_long_game_is_ten_rounds_from_the_standard_position(scenario):
    state = game("long", scenario=scenario).state
    assert (state.round, state.last_round, state.units) == (1, 10, Table(bare=False).state.units)


@rule("short-game.2", "short-game.6", "short-game.7")
@pytest.mark.parametrize(
    ("length", "options", "expected"),
    [
        ("long", {}, {"base", "mod", "mod-a"}),
        ("short", {}, {"dwd", "ffc", "mod-b"}),
        ("short", {f"{ESSOS}.arryn-deck": "first"}, {"dwd", "mod", "mod-b"}),
    ],
)
def test_each_length_has_its_house_cards(length, options, expected):
    assert decks(game(length, 8, ESSOS, options=options)) == expected


@rule("short-game.3", "short-game.9")
@pytest.mark.parametrize(("length", "size"), [("long", 3), ("short", 2)])
@pytest.mark.parametrize(("scenario", "modules"), [(FEAST, []), (None, ["crows-round"])])
def test_a_short_game_has_a_smaller_hand_of_objectives(length, size, scenario, modules):
    assert set(map(len, cards_of(game(length, 4, scenario, modules).game).hands.values())) == {size}


@rule("short-game.4", "short-game.5")
def test_a_short_game_is_rounds_six_to_ten_with_four_westeros_phases():
    table = game("short", 3)
    table.run(game_round())
    play_defaults(table)
    assert [event.round for event in table.events("round-began")] == [6, 7, 8, 9, 10]
    assert len(table.events("westeros-revealed")) == 4


@rule("short-game.8")
@pytest.mark.parametrize(
    ("players", "scenario", "like"), [(6, None, DANCE), (6, DANCE, DANCE), (5, None, None)]
)
def test_a_short_game_takes_the_dance_position_if_it_fits_the_houses(players, scenario, like):
    state = game("short", players, scenario).state
    assert (state.units, state.last_round) == (Table(players, scenario=like, bare=False).state.units, 10)


@rule("short-game.10")
def test_dragons_start_a_short_game_at_strength_three():
    table = game("short", 8, ESSOS)
    table.run(game_round())
    assert (east(table).dragon_strength, east(table).strength_tokens) == (3, [8, 10])
