"""Setting up A Feast for Crows."""

import pytest

from moothall.engine import BadSetup, Luck, Match, set_up
from moothall.games.thrones.state import Garrison
from moothall.games.thrones.steps.march import marches
from moothall.games.thrones.steps.westeros import westeros_card
from moothall.games.thrones.testing import Table
from moothall.games.thrones.units import stock
from moothall.games.thrones.victory import scores
from tests.games.thrones.battles import (
    HOUND,
    RODRICK,
    SHIP,
    SIEGE,
    F,
    K,
    attack,
    finish,
    march,
    moving,
    play,
    refused,
    strengths,
)
from tests.games.thrones.expansions.crows import (
    EYRIE_PORT,
    FEAST,
    TURN_ORDER,
    deck,
    empty_board,
    feast,
    hand,
    hold,
    sent_to,
)
from tests.games.thrones.shortcuts import panel, powers

EYRIE, MOUNTAINS = "the-eyrie", "the-mountains-of-the-moon"
UNITS = {
    "baratheon": {
        "dragonstone": [F],
        "shipbreaker-bay": [SHIP] * 2,
        "kingswood": [F, SIEGE],
        "storms-end": [K],
    },
    "stark": {
        "winterfell": [F, K],
        "port-of-winterfell": [SHIP],
        "white-harbor": [K],
        "moat-cailin": [F, SIEGE],
        "seagard": [K],
        "the-shivering-sea": [SHIP],
    },
    "lannister": {
        "lannisport": [F, F],
        "the-golden-sound": [SHIP],
        "stoney-sept": [F],
        "harrenhal": [F, K],
        "kings-landing": [F, F],
        "blackwater-bay": [SHIP],
    },
    "arryn": {
        EYRIE: [K],
        MOUNTAINS: [F, F, K],
        "the-twins": [F],
        "the-fingers": [F],
        "the-narrow-sea": [SHIP],
    },
}
BLOCKED = {
    *("dornish-marches", "highgarden", "oldtown", "princes-pass", "pyke", "salt-shore", "starfall"),
    *("sunspear", "the-boneway", "three-towers", "yronwood"),
    *("port-of-oldtown", "port-of-pyke", "port-of-sunspear"),
}


@pytest.mark.rule("TX.feast.1")
def test_exactly_four_houses_play_and_only_arryn_has_new_cards():
    table, base = feast(), Table()
    assert set(table.match.rules.seat_ids) == set(table.state.houses) == set(TURN_ORDER)
    for house in ("baratheon", "lannister", "stark"):
        assert table.state.houses[house].hand == base.state.houses[house].hand
    assert stock(table.game, "arryn") == {F: 10, K: 5, SHIP: 6, SIEGE: 2}
    for players in (3, 5):
        with pytest.raises(BadSetup):
            Table(players, scenario=FEAST)


@pytest.mark.rule("TX.feast.2")
def test_the_starting_position():
    table = feast(bare=False)
    state = table.state
    assert {area: table.units(area) for area in state.units} == {
        area: [f"{house} {kind}" for kind in kinds] for house in UNITS for area, kinds in UNITS[house].items()
    }
    tokens = ["stoney-sept", "kings-landing", "blackwater", "searoad-marches"]
    assert state.power_tokens == dict.fromkeys(tokens, "lannister")
    assert state.tracks == {
        "iron-throne": TURN_ORDER,
        "fiefdoms": ["stark", "arryn", "baratheon", "lannister"],
        "kings-court": ["arryn", "lannister", "baratheon", "stark"],
    }
    assert [state.houses[house].supply for house in TURN_ORDER] == [2, 5, 3, 2]
    assert (state.stars, state.threat, powers(table)) == ([3, 2, 1, 0], 2, dict.fromkeys(TURN_ORDER, 5))
    assert table.match.view().scene().heading == "Round 1 of 10"


@pytest.mark.rule("TX.feast.3")
def test_the_south_and_pyke_are_blocked_but_storms_end_is_open():
    table = feast(bare=False)
    assert set(table.state.blocked) == BLOCKED
    assert table.game.controller("port-of-storms-end") == "baratheon"
    table.put("baratheon", "kingswood", order="march")
    table.run(marches())
    assert refused(table, "baratheon", moving("kingswood", {"the-boneway": [F]}))
    march(table, "kingswood", {"storms-end": [F]})
    assert table.units("storms-end") == ["baratheon footman", "baratheon knight"]


@pytest.mark.rule("TX.feast.4")
def test_the_eyrie_returns_to_arryn_when_an_invader_leaves():
    table = empty_board()
    table.put("stark", EYRIE, F, order="march")
    table.run(marches())
    march(table, EYRIE, {MOUNTAINS: [F]})
    assert table.game.controller(EYRIE) == "arryn"


@pytest.mark.rule("TX.feast.4")
@pytest.mark.parametrize("invaded", [True, False])
def test_arryn_has_only_nineteen_tokens_whoever_holds_the_eyrie(invaded):
    table = empty_board()
    hold(table, "arryn", "the-twins", "kings-landing")
    hold(table, "stark", "karhold", EYRIE if invaded else "castle-black")
    table.state.houses["arryn"].power = table.state.houses["stark"].power = 18
    table.run(westeros_card("game-of-thrones"))
    assert (table.game.power("arryn"), table.game.power("stark")) == (19, 20)


@pytest.mark.rule("TX.feast.5")
def test_the_garrisons_and_homes():
    state = feast(bare=False).state
    homes = {"winterfell": "stark", "lannisport": "lannister", "dragonstone": "baratheon", EYRIE: "arryn"}
    assert state.garrisons == {area: Garrison(house, 2) for area, house in homes.items()} | {
        EYRIE: Garrison("arryn", 6),
        "kings-landing": Garrison("lannister", 5),
    }
    assert (state.homes, state.neutral_forces) == (homes, {})


@pytest.mark.rule("TX.feast.5")
@pytest.mark.parametrize(
    ("area", "origin", "card", "defence"),
    [(EYRIE, MOUNTAINS, "nestor-royce", 8), ("kings-landing", "blackwater", HOUND, 7)],
)
def test_the_great_garrisons_fight_a_full_combat_alone(area, origin, card, defence):
    table = feast(bare=False)
    table.state.units = {}
    table.put("stark", origin, SIEGE, SIEGE, order="march")
    attack(table, area, origin)
    play(table, RODRICK, card)
    finish(table)
    assert (strengths(table), table.game.controller(area)) == ((9, defence), "stark")
    assert area not in table.state.garrisons


@pytest.mark.rule("TX.feast.6")
@pytest.mark.parametrize("options", [None, EYRIE_PORT])
def test_the_eyrie_has_a_port_only_as_an_option(options):
    table = feast(bare=False, options=options)
    table.put("arryn", "the-narrow-sea", order="march")
    table.run(marches())
    docking = moving("the-narrow-sea", {"port-of-the-eyrie": [SHIP]})
    if options:
        table.answer("arryn", docking)
    else:
        refused(table, "arryn", docking)
    assert table.units("port-of-the-eyrie") == (["arryn ship"] if options else [])


@pytest.mark.rule("TX.feast.8")
def test_castles_neither_score_nor_win():
    table = empty_board()
    hold(table, "stark", "white-harbor", "moat-cailin", "seagard", "flints-finger", "harrenhal")
    table.put("stark", "stoney-sept", F, order="march")
    table.run(marches())
    march(table, "stoney-sept", {"riverrun": [F]})
    assert (scores(table.game), table.match.ending) == (dict.fromkeys(TURN_ORDER, 0), None)


def just_dealt():
    table = feast()
    table.match = Match.start(set_up("thrones", FEAST, 4, (), None), Luck("test"))
    table.outcomes = [table.match.opening]
    return table


@pytest.mark.rule("TX.feast.9")
def test_each_house_keeps_three_of_five_and_the_rest_are_shuffled_back():
    table = just_dealt()
    dealt = {house: table.options(house) for house in TURN_ORDER}
    every = {card for five in dealt.values() for card in five}
    assert (len(every), len(deck(table))) == (20, 8)
    five = dealt["stark"]
    for illegal in (five[:2], five[:4], [five[0]] * 3, [*five[:2], dealt["arryn"][0]]):
        assert refused(table, "stark", illegal) == "TX.feast.9"
    for house in TURN_ORDER:
        table.answer(house, dealt[house][2:])
    assert [hand(table, house) for house in TURN_ORDER] == [sorted(dealt[house][2:]) for house in TURN_ORDER]
    returned = {card for five in dealt.values() for card in five[:2]}
    assert (len(set(deck(table))), every & set(deck(table))) == (16, returned)
    assert returned not in (set(deck(table)[:8]), set(deck(table)[8:]))
    assert deck(table) != sorted(deck(table))


@pytest.mark.rule("TX.feast.9")
@pytest.mark.parametrize("seats", [(), ("arryn",)])
def test_nobody_else_learns_which_three_were_kept(seats):
    def sent(kept):
        table = just_dealt()
        for house in TURN_ORDER:
            table.answer(house, table.options(house)[kept if house == "stark" else slice(3)])
        return sent_to(table, *seats)

    assert sent(slice(3)) == sent(slice(2, 5))


@pytest.mark.rule("TX.feast.9")
def test_the_deal_names_an_objective_only_to_its_holder():
    table = just_dealt()
    name = table.match.rules.words.name
    for card in hand(table, "stark"):
        assert any(name(card) in line for line in table.log("stark"))
        assert card in str(sent_to(table, "stark"))
        for seats in [(), ("arryn", "baratheon", "lannister")]:
            assert card not in str(sent_to(table, *seats))
            assert not any(name(card) in line for line in table.log(*seats))


@pytest.mark.rule("TX.feast.9")
def test_a_special_objective_is_face_up_and_the_others_show_only_to_their_holder():
    table = feast()

    def shown(*seats):
        return [face.title for face in panel(table, "objectives-stark", *seats).cards]

    assert shown() == shown("arryn") == ["Stark special objective", *["Face down"] * 3]
    assert sorted(shown("stark")[1:]) == sorted(map(table.match.rules.words.name, hand(table, "stark")))
