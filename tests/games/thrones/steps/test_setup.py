from collections import Counter

import pytest

from moothall.games.thrones.steps.march import marches
from moothall.games.thrones.testing import Table
from tests.games.thrones.shortcuts import march, panel, refused

PLAYING = {
    3: {"baratheon", "lannister", "stark"},
    4: {"baratheon", "lannister", "stark", "greyjoy"},
    5: {"baratheon", "lannister", "stark", "greyjoy", "tyrell"},
    6: {"baratheon", "lannister", "stark", "greyjoy", "tyrell", "martell"},
}
HOMES = {
    "baratheon": "dragonstone",
    "lannister": "lannisport",
    "stark": "winterfell",
    "greyjoy": "pyke",
    "tyrell": "highgarden",
    "martell": "sunspear",
}
# Besides a footman and a knight at home.
UNITS = {
    "baratheon": {"kingswood": ["footman"], "shipbreaker-bay": ["ship", "ship"]},
    "lannister": {"stoney-sept": ["footman"], "the-golden-sound": ["ship"], "port-of-lannisport": ["ship"]},
    "stark": {"white-harbor": ["footman"], "the-shivering-sea": ["ship"]},
    "greyjoy": {"greywater-watch": ["footman"], "ironmans-bay": ["ship"], "port-of-pyke": ["ship"]},
    "tyrell": {"dornish-marches": ["footman"], "redwyne-straits": ["ship"]},
    "martell": {"salt-shore": ["footman"], "sea-of-dorne": ["ship"]},
}
TRACKS = {
    "iron-throne": ["baratheon", "lannister", "stark", "martell", "greyjoy", "tyrell"],
    "fiefdoms": ["greyjoy", "tyrell", "martell", "stark", "baratheon", "lannister"],
    "kings-court": ["lannister", "stark", "martell", "baratheon", "tyrell", "greyjoy"],
}
DORNE = ["princes-pass", "the-boneway", "three-towers", "starfall", "yronwood", "salt-shore"]
ALWAYS = {"kings-landing": 5, "the-eyrie": 6}
FIVE = ALWAYS | {"sunspear": 5} | dict.fromkeys(DORNE, 3)
FOUR = FIVE | {"storms-end": 4, "oldtown": 3, "dornish-marches": 3}

at_every_count = pytest.mark.parametrize("players", PLAYING)


@pytest.mark.rule("T.setup.1", "T.terms.1")
@at_every_count
def test_the_houses_in_play_have_a_seat_each(players):
    table = Table(players)
    assert set(table.state.houses) == set(table.match.rules.seat_ids) == PLAYING[players]


@pytest.mark.rule("T.setup.2")
@at_every_count
def test_the_game_opens_in_round_one_at_threat_two(players):
    table = Table(players)
    assert (table.match.view().scene().heading, panel(table, "threat").value) == ("Round 1 of 10", 2)


@pytest.mark.rule("T.setup.2")
def test_each_deck_is_shuffled_on_its_own():
    def decks(seed):
        state = Table(seed=seed).state
        return [
            [card.face for card in deck] for deck in (state.wildling_deck, *state.westeros_decks.values())
        ]

    for one, other in zip(decks("one"), decks("other"), strict=True):
        assert one != other
        assert Counter(one) == Counter(other)


@pytest.mark.rule("T.setup.3", "T.setup.6")
@at_every_count
def test_starting_units(players):
    table = Table(players, bare=False)
    expected = {
        area: [f"{house} {kind}" for kind in kinds]
        for house in PLAYING[players]
        for area, kinds in (UNITS[house] | {HOMES[house]: ["footman", "knight"]}).items()
    }
    assert {area: table.units(area) for area in table.state.units} == expected


@pytest.mark.rule("T.setup.3")
@at_every_count
def test_starting_cards_power_and_supply(players):
    table = Table(players)
    for house, own in table.state.houses.items():
        assert (own.power, own.supply, own.discards) == (5, 1 if house == "stark" else 2, [])
        assert [card.value for card in panel(table, f"hand-{house}").cards] == list("4322110")


@pytest.mark.rule("T.setup.3", "T.setup.11")
@at_every_count
def test_only_the_houses_in_play_hold_and_garrison_their_homes(players):
    table = Table(players, bare=False)
    garrisons = {area: (token.house, token.strength) for area, token in table.state.garrisons.items()}
    assert garrisons == {HOMES[house]: (house, 2) for house in PLAYING[players]}
    ground = table.match.view().scene().ground
    for house, home in HOMES.items():
        assert ground[home].owner == ground[home].home_of == (house if house in PLAYING[players] else None)


@pytest.mark.rule("T.setup.4", "T.setup.5")
@pytest.mark.parametrize(("players", "blade"), [(3, "stark"), (4, "greyjoy"), (5, "greyjoy"), (6, "greyjoy")])
def test_tracks_close_up_and_the_first_house_takes_the_token(players, blade):
    table = Table(players)
    for track, order in TRACKS.items():
        assert table.state.tracks[track] == [house for house in order if house in PLAYING[players]]
    assert [panel(table, track).token.owner for track in TRACKS] == ["baratheon", blade, "lannister"]


@pytest.mark.parametrize(
    ("rule", "players", "forces"),
    [("T.setup.7", 6, ALWAYS), ("T.setup.7", 3, ALWAYS), ("T.setup.8", 5, FIVE), ("T.setup.9", 4, FOUR)],
)
def test_neutral_forces(rule, players, forces):
    assert Table(players, bare=False).state.neutral_forces == forces


@pytest.mark.rule("T.setup.9", "T.setup.11")
def test_with_four_players_highgarden_is_there_for_the_taking():
    table = Table(4, bare=False)
    table.put("lannister", "searoad-marches", "footman", order="march-minus-one")
    table.run(marches())
    table.answer("lannister", march("searoad-marches", "highgarden", "footman"))
    assert (table.state.control["highgarden"], table.asked) == ("lannister", [])


@pytest.mark.rule("T.setup.10")
@at_every_count
def test_only_three_players_have_blocked_areas(players):
    lands = {*DORNE, "pyke", "highgarden", "oldtown", "dornish-marches", "storms-end", "sunspear"}
    ports = {"port-of-pyke", "port-of-oldtown", "port-of-storms-end", "port-of-sunspear"}
    assert set(Table(players).state.blocked) == (lands | ports if players == 3 else set())


@pytest.mark.rule("T.setup.10")
def test_no_army_enters_a_blocked_area_but_the_seas_beside_it_are_open():
    table = Table(3)
    table.put("baratheon", "kingswood", "knight", "knight", "siege-engine", order="march-plus-one")
    table.put("baratheon", "shipbreaker-bay", "ship", order="march")
    table.run(marches())
    refused(table, "baratheon", march("kingswood", "storms-end", "knight", "knight", "siege-engine"))
    refused(table, "baratheon", march("shipbreaker-bay", "port-of-storms-end", "ship"))
    table.answer("baratheon", march("shipbreaker-bay", "east-summer-sea", "ship"))
    assert table.units("east-summer-sea") == ["baratheon ship"]
