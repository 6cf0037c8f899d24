import pytest

from moothall.engine import BadSetup
from moothall.games.thrones.steps.march import marches
from moothall.games.thrones.steps.planning import assign_orders
from moothall.games.thrones.steps.round import advance_round
from moothall.games.thrones.steps.westeros import westeros_card
from moothall.games.thrones.testing import Table
from moothall.games.thrones.units import stock
from moothall.games.thrones.victory import scores
from tests.games.thrones.battles import SHIP, SIEGE, F, K, march, moving, refused
from tests.games.thrones.modules.staging import (
    EIGHT,
    ESSOS,
    MOTHER,
    TARGARYEN,
    bank,
    commanders,
    set_power,
    with_essos,
)
from tests.games.thrones.shortcuts import levy, play_defaults, powers

TABLES = [*((MOTHER, n) for n in range(3, 8)), *((ESSOS, n) for n in range(4, 9))]


@pytest.mark.rule("TX.mother.1", "TX.mother.2", "TX.mother.4", "TX.mother.5", "TX.mother.9")
@pytest.mark.parametrize(("scenario", "players"), TABLES)
def test_every_house_is_on_an_open_board_at_every_count(scenario, players):
    table, essos = Table(players, scenario=scenario, bare=False), scenario == ESSOS
    state, seats = table.state, table.match.rules.seat_ids
    assert sorted([*seats, *commanders(table)]) == sorted(EIGHT if essos else EIGHT[:-1])
    assert (len(seats), TARGARYEN in seats) == (players, essos)
    parts = {module.name for module in table.match.rules.modules}
    assert parts >= {"vassals", "sea-orders", "gifts"}
    assert ["iron-bank" in parts, "westeros-4" in state.westeros_decks] == [essos, essos]
    assert state.neutral_forces == {"kings-landing": 5} | ({"braavos": 5} if essos else {})
    assert (state.blocked, {powers(table)[seat] for seat in seats}) == ([], {7 if essos else 5})


@pytest.mark.rule("TX.mother.1", "TX.mother.2")
@pytest.mark.parametrize(
    ("scenario", "players", "named"),
    [(MOTHER, 2, ""), (MOTHER, 8, ""), (ESSOS, 3, ""), (ESSOS, 9, ""), (ESSOS, 7, TARGARYEN)],
)
def test_tables_that_cannot_be_set(scenario, players, named):
    with pytest.raises(BadSetup, match=r"players|cannot be a vassal"):
        Table(players, scenario=scenario, options={"vassals.houses": named})


@pytest.mark.rule("TX.mother.9")
def test_the_bank_brings_seven_power_without_essos_too():
    table = Table(6, ["iron-bank"], scenario=MOTHER)
    assert powers(table) == dict.fromkeys(EIGHT[:6], 7) | {"arryn": 0}


@pytest.mark.rule("TX.mother.3")
def test_the_eyrie_is_a_garrisoned_stronghold_with_a_port_and_the_vale_a_castle_with_a_crown():
    table = Table(7, scenario=MOTHER, bare=False)
    table.state.houses["arryn"].supply = 6
    assert (table.state.garrisons["the-eyrie"].strength, table.state.homes["the-eyrie"]) == (4, "arryn")
    table.run(westeros_card("game-of-thrones"), westeros_card("mustering"))
    assert (powers(table)["arryn"], scores(table.game)["arryn"]) == (5 + 2 + 1, 2)
    for house in EIGHT[:6]:
        table.answer(house, [])
    assert refused(table, "arryn", [levy("the-vale-of-arryn", K)]) == "T.muster.3"
    table.answer("arryn", [levy("the-eyrie", SHIP, "port-of-the-eyrie")] * 2 + [levy("the-vale-of-arryn", F)])
    assert table.units("port-of-the-eyrie") == ["arryn ship"] * 3


@pytest.mark.rule("TX.mother.3")
@pytest.mark.parametrize(("land", "sea"), [("white-harbor", "the-bite"), ("the-eyrie", "the-narrow-sea")])
def test_where_the_ports_of_the_vale_open(land, sea):
    table, port = Table(7, scenario=MOTHER), f"port-of-{land}"
    table.put("arryn", land, F)
    table.put("arryn", port, SHIP, order="march")
    table.run(marches())
    assert table.options("arryn", {"from": port, "moves": [{"units": [SHIP]}]}) == [sea]


@pytest.mark.rule("TX.mother.4")
def test_any_house_may_sail_to_essos_and_score_its_castles():
    table = with_essos()
    table.put("martell", "sunspear", F, order="march")
    table.put("martell", "east-summer-sea", SHIP)
    table.run(marches())
    assert refused(table, "martell", moving("sunspear", {"volantis": [F]})) == "T.march.3"
    table.put("martell", "the-orange-shore", SHIP)
    table.run(marches())
    march(table, "sunspear", {"volantis": [F]})
    assert scores(table.game)["martell"] == 2


@pytest.mark.rule("TX.mother.4")
def test_no_land_of_essos_borders_westeros():
    board = with_essos().game.board
    essos = {"braavos", "myr", "norvos", "pentos", "the-disputed-lands", "the-rhoyne", "volantis"}
    assert {other for area in essos for other in board.lands_by[area]} == essos


def army(table, house):
    units = table.state.units.items()
    return {area: sorted(unit.kind for unit in here) for area, here in units if here[0].house == house}


@pytest.mark.rule("TX.mother.6", "TX.vassal.2")
@pytest.mark.parametrize(("scenario", "full"), [(MOTHER, 7), (ESSOS, 8)])
def test_players_keep_their_usual_units_and_vassals_have_their_own(scenario, full):
    table, usual = Table(full, scenario=scenario, bare=False), Table(6, bare=False)
    assert [army(table, house) for house in EIGHT[:6]] == [army(usual, house) for house in EIGHT[:6]]
    assert army(table, "arryn") == {
        "the-eyrie": [K, K],
        "port-of-the-eyrie": [SHIP],
        "the-vale-of-arryn": [K],
    }
    table = Table(4, scenario=scenario, bare=False)
    assert army(table, "tyrell") == {
        "highgarden": [F],
        "redwyne-straits": [SHIP] * 3,
        "oldtown": [K],
        "three-towers": [F],
        "dornish-marches": [K],
    }
    assert {table.state.houses[vassal].supply for vassal in commanders(table)} == {4}


@pytest.mark.rule("TX.mother.7")
def test_vassals_go_behind_the_players_only_on_tracks_where_one_is_in_the_top_three():
    table = Table(6, scenario=ESSOS, options={"vassals.houses": "tyrell, arryn"})
    assert {track: " ".join(order) for track, order in table.state.tracks.items()} == {
        "iron-throne": " ".join(EIGHT),
        "fiefdoms": "greyjoy martell stark baratheon lannister tyrell arryn targaryen",
        "kings-court": "lannister stark martell tyrell arryn baratheon greyjoy targaryen",
    }


@pytest.mark.rule("TX.mother.8")
@pytest.mark.parametrize(("place", "stars"), list(enumerate([3, 3, 2, 1, 0, 0, 0, 3])))
def test_the_stars_of_each_place_at_court(place, stars):
    table, house = with_essos(4), TARGARYEN if place == 7 else "stark"
    court = table.state.tracks["kings-court"]
    court.remove(house)
    court.insert(place, house)
    areas = ["karhold", "seagard", "oldtown", "yronwood"]
    special = ["march-plus-one", "defense-plus-two", "support-plus-one", "special-raid"]
    plain = ["march", "raid", "support", "defense-plus-one"]
    for area in areas:
        table.put(house, area, F)
    table.run(assign_orders())
    too_many, allowed = (dict(zip(areas, special[:n] + plain[n:], strict=True)) for n in (stars + 1, stars))
    assert refused(table, house, too_many) == "T.planning.3"
    table.answer(house, allowed)


@pytest.mark.rule("TX.mother.10")
@pytest.mark.parametrize(
    ("modules", "chosen", "cards"),
    [
        ([], "paired", ("robert-arryn", "khal-drogo")),
        ([], "second", ("littlefinger", "missandei")),
        (["dance-cards"], "paired", ("littlefinger", "missandei")),
        (["dance-cards"], "first", ("robert-arryn", "khal-drogo")),
    ],
)
def test_the_second_decks_go_with_the_dance_cards_unless_the_host_chooses(modules, chosen, cards):
    table = with_essos(modules=modules, options={f"{ESSOS}.{h}-deck": chosen for h in EIGHT[6:]})
    for house, card in zip(("arryn", TARGARYEN), cards, strict=True):
        hand = table.state.houses[house].hand
        assert (card in hand, len(hand)) == (True, 7)
    table = Table(7, modules, scenario=MOTHER, options={f"{MOTHER}.arryn-deck": chosen})
    assert cards[0] in table.state.houses["arryn"].hand
    assert stock(table.game, "arryn") == {F: 10, K: 5, SIEGE: 2, SHIP: 6}


@pytest.mark.rule("TX.mother.11")
def test_the_order_of_a_westeros_phase():
    table, cards = with_essos(), ["last-days-of-summer", "game-of-thrones", "web-of-lies", "empty-promises"]
    for deck, card in enumerate(cards, 1):
        table.stack(f"westeros-{deck}", card)
    bank(table).loans = {"stark": ["spymaster"]}
    set_power(table, stark=0)
    table.run(advance_round(), until=assign_orders())
    play_defaults(table)
    told = [each.event for outcome in table.outcomes for each in outcome.told]
    kinds = [event.kind.partition(".")[2] for event in told]
    kinds = [kind for kind in kinds if kind not in ("no-choice", "garrison-returned")]
    assert kinds[:7] == [
        "round-began",
        "dragons-grew",
        "loans-offered",
        "defaulted",
        "westeros-revealed",
        "threat-changed",
        "westeros-resolved",
    ]
    assert [event.card for event in table.events("westeros-resolved")] == cards
