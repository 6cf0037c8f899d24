"""Targaryen starts each story with 7 power, and with no loyalty token on the board."""

import pytest

from moothall.games.thrones.steps.round import advance_round, westeros_phase
from moothall.games.thrones.steps.westeros import reveal_westeros_cards
from moothall.games.thrones.victory import scores
from tests.games.thrones.battles import SHIP, SIEGE, F, K, refused
from tests.games.thrones.modules.staging import DRAGON, EIGHT, TARGARYEN, east, set_power, with_essos
from tests.games.thrones.shortcuts import play_defaults, powers

LISTED = {
    "domestic-disputes": ["storms-end"],
    "empty-promises": ["the-stony-shore"],
    "fire-made-flesh": ["the-reach"],
    "playing-with-fire": ["riverrun", "the-arbor"],
    "scattering-dissent": ["karhold", "oldtown"],
    "southron-ambitions": ["searoad-marches", "dornish-marches"],
    "strongholds-of-resistance": ["seagard"],
    "the-long-plan": ["castle-black", "yronwood"],
    "watering-the-seed": [],
    "word-spreads-quickly": ["crackclaw-point", "three-towers"],
}
PAID = [
    card for card in LISTED if card not in ("fire-made-flesh", "scattering-dissent", "word-spreads-quickly")
]
SUMMER = "last-days-of-summer"


def turn_up(card, table=None, loyalty=()):
    """Plays a Westeros phase in which nothing else happens."""
    table = table or with_essos()
    east(table).loyalty = dict(loyalty)
    for deck, top in enumerate([SUMMER, SUMMER, "rains-of-autumn", card], 1):
        table.stack(f"westeros-{deck}", top)
    table.state.round = 2
    table.run(westeros_phase())
    return table


def tokens(table):
    return sorted(area for area, count in east(table).loyalty.items() for _ in range(count))


def power(table):
    return powers(table)[TARGARYEN]


def score(table):
    return scores(table.game)[TARGARYEN]


@pytest.mark.rule("TX.deckfour.1")
def test_ten_different_cards_come_up_once_each():
    table, drawn = with_essos(), []
    for _ in LISTED:
        table.run(reveal_westeros_cards())
        drawn.append(table.state.westeros_cards["westeros-4"])
    assert sorted(drawn) == list(LISTED)


@pytest.mark.rule("TX.deckfour.1", "TX.loyalty.2")
@pytest.mark.parametrize("card", LISTED)
def test_the_listed_tokens_come_first_free_and_whoever_holds_the_area(card):
    table = with_essos()
    for area in LISTED[card]:
        table.put("stark", area, F)
    turn_up(card, table)
    assert (tokens(table), power(table)) == (sorted(LISTED[card]), 7)
    assert table.state.threat == 2 + 3 * 2


@pytest.mark.rule("TX.deckfour.2")
@pytest.mark.parametrize("card", PAID)
@pytest.mark.parametrize("purse", [0, 7])
def test_targaryen_may_decline_and_must_if_it_cannot_pay(card, purse):
    table = with_essos()
    set_power(table, targaryen=purse)
    turn_up(card, table)
    if purse:
        table.answer(TARGARYEN, None if card == "the-long-plan" else False)
    assert (table.asked, tokens(table), power(table)) == ([], sorted(LISTED[card]), purse)


@pytest.mark.rule("TX.loyalty.3", "TX.loyalty.4")
def test_a_token_placed_on_targaryens_power_token_is_collected_when_the_phase_ends():
    table = with_essos()
    table.state.power_tokens["the-stony-shore"] = TARGARYEN
    turn_up("empty-promises", table)
    assert score(table) == 1
    table.answer(TARGARYEN, False)
    assert (score(table), tokens(table)) == (2, [])


@pytest.mark.rule("TX.loyalty.5", "TX.loyalty.1")
def test_no_more_than_twenty_tokens_lie_on_the_board():
    table = turn_up("the-long-plan", loyalty={"castle-black": 19})
    assert tokens(table) == ["castle-black"] * 20


@pytest.mark.rule("TX.deckfour.3")
@pytest.mark.parametrize("count", [1, 4])
def test_domestic_disputes_reach_up_to_four_homes_of_players_or_vassals(count):
    table, homes = (
        turn_up("domestic-disputes", with_essos(4)),
        ["pyke", "the-eyrie", "winterfell", "sunspear"],
    )
    table.answer(TARGARYEN, True)
    for wrong in (["pentos"], ["oldtown"], ["pyke", "pyke"], [*homes, "lannisport"]):
        assert refused(table, TARGARYEN, wrong)
    table.answer(TARGARYEN, homes[:count])
    assert (tokens(table), power(table)) == (sorted(["storms-end", *homes[:count]]), 6)


@pytest.mark.parametrize(
    ("rule", "card", "areas"),
    [
        ("TX.deckfour.4", "empty-promises", ["moat-cailin", "the-mountains-of-the-moon"]),
        ("TX.deckfour.8", "southron-ambitions", ["the-boneway", "blackwater"]),
        ("TX.deckfour.9", "strongholds-of-resistance", ["white-harbor", "harrenhal"]),
    ],
)
def test_one_power_buys_one_more_token_in_either_of_two_areas(rule, card, areas):
    table = turn_up(card)
    table.answer(TARGARYEN, True)
    assert table.options(TARGARYEN) == areas
    assert refused(table, TARGARYEN, areas)
    table.answer(TARGARYEN, areas[1:])
    assert (tokens(table), power(table)) == (sorted([*LISTED[card], areas[1]]), 6)


@pytest.mark.rule("TX.deckfour.5", "TX.dragon.3")
def test_a_sacrificed_dragon_brings_one_strength_token_forward():
    table = with_essos()
    east(table).dragon_strength, east(table).strength_tokens = 1, [4, 6, 8, 10]
    table.put(TARGARYEN, "norvos", DRAGON)
    turn_up("fire-made-flesh", table)
    sacrifice = {"action": "sacrifice-dragon", "dragon": ["norvos/targaryen/dragon"]}
    assert refused(table, TARGARYEN, sacrifice | {"round": 2})
    table.answer(TARGARYEN, sacrifice | {"round": 6})
    assert (table.state.units, table.game.controller("norvos"), power(table)) == ({}, None, 7)
    seen = [east(table).dragon_strength]
    for _ in range(8):
        table.run(advance_round(), until=westeros_phase())
        seen.append(east(table).dragon_strength)
    assert seen == [2, 2, 3, 3, 3, 3, 4, 4, 5]


@pytest.mark.rule("TX.deckfour.5", "TX.dragon.8")
def test_a_dead_dragon_comes_back_in_pentos():
    table = turn_up("fire-made-flesh")
    table.answer(TARGARYEN, {"action": "regain-dragon"})
    assert (table.units("pentos"), power(table), table.asked) == (["targaryen dragon"], 7, [])


@pytest.mark.rule("TX.deckfour.5")
@pytest.mark.parametrize(
    ("house", "area", "units"),
    [("stark", "pentos", [F]), (TARGARYEN, "pentos", [F, F, F]), (TARGARYEN, "norvos", [DRAGON] * 2)],
    ids=["Pentos lost", "no supply", "none dead"],
)
def test_but_only_to_a_pentos_that_has_room_for_it(house, area, units):
    table = with_essos()
    table.put(TARGARYEN, "myr", DRAGON)
    table.put(house, area, *units)
    assert turn_up("fire-made-flesh", table).options(TARGARYEN) == [None, "sacrifice-dragon"]


@pytest.mark.rule("TX.deckfour.6")
def test_playing_with_fire_puts_a_token_and_another_players_unit_in_an_empty_area():
    table = with_essos(4)
    table.state.neutral_forces["kings-landing"] = 5
    table.state.power_tokens["karhold"] = "stark"
    table.put("stark", "winterfell", SIEGE, SIEGE)
    table.put("lannister", "lannisport", *[F] * 10, *[K] * 5, SIEGE, SIEGE)
    turn_up("playing-with-fire", table).answer(TARGARYEN, True)
    for area in ("kings-landing", "karhold", "pyke", "myr", "sunset-sea"):
        assert refused(table, TARGARYEN, {"area": area, "house": "stark"}) == "TX.deckfour.6"
    assert table.options(TARGARYEN, {"area": "seagard"}) == ["baratheon", "stark"]
    table.answer(TARGARYEN, {"area": "seagard", "house": "stark"})
    assert table.options("stark") == [F, K]
    table.answer("stark", K)
    assert (tokens(table), power(table)) == (["riverrun", "seagard", "the-arbor"], 6)
    assert (table.units("seagard"), scores(table.game)["stark"]) == (["stark knight"], 2)


MOVING = [("TX.deckfour.7", "scattering-dissent", -1, 1), ("TX.deckfour.12", "word-spreads-quickly", 1, 2)]


@pytest.mark.parametrize(("rule", "card", "direction", "price"), MOVING)
def test_each_player_moves_a_token_and_targaryen_may_pay_to_undo_it(rule, card, direction, price):
    table = turn_up(card, with_essos(4), {"the-reach": 1})
    first, *others = ["baratheon", "lannister", "stark", TARGARYEN][::direction]
    table.answer(first, {"from": "the-reach", "to": "blackwater"})
    table.answer(TARGARYEN, False)
    for house, undone in zip(others, (True, False, False), strict=True):
        origin, to = ("harrenhal", "riverrun") if house == others[-1] else ("blackwater", "harrenhal")
        table.answer(house, {"from": origin, "to": to})
        table.answer(TARGARYEN, undone)
    assert (tokens(table), power(table), table.asked) == (sorted([*LISTED[card], "riverrun"]), 7 - price, [])


@pytest.mark.parametrize(("rule", "card", "direction", "price"), MOVING)
def test_a_move_is_compulsory_by_land_and_final_if_targaryen_cannot_pay(rule, card, direction, price):
    table, (first, second, *_) = with_essos(), EIGHT[::direction]
    table.put(first, "redwyne-straits", SHIP)
    set_power(table, targaryen=price - 1)
    turn_up(card, table)
    origin = LISTED[card][1]
    for wrong in (None, *({"from": origin, "to": to} for to in ("the-arbor", "redwyne-straits", origin))):
        assert refused(table, first, wrong)
    table.answer(first, {"from": origin, "to": "dornish-marches"})
    assert table.asked == [(second, "move-loyalty")]


@pytest.mark.rule("TX.loyalty.4", "TX.deckfour.7")
def test_tokens_are_collected_before_and_after_each_move_and_players_without_a_move_are_skipped():
    table = with_essos()
    table.state.power_tokens = dict.fromkeys(["karhold", "three-towers"], TARGARYEN)
    turn_up("scattering-dissent", table, {"the-arbor": 1})
    assert (score(table), table.options(TARGARYEN)) == (2, ["oldtown"])
    table.answer(TARGARYEN, {"from": "oldtown", "to": "three-towers"})
    table.answer(TARGARYEN, False)
    assert (score(table), tokens(table), table.asked) == (3, ["the-arbor"], [])


@pytest.mark.rule("TX.deckfour.10")
def test_the_long_plan_makes_another_player_place_two_tokens_in_westeros():
    table = turn_up("the-long-plan", with_essos(4))
    assert table.options(TARGARYEN) == [None, "baratheon", "lannister", "stark"]
    table.answer(TARGARYEN, "stark")
    for other in ([], ["pyke"], ["myr"], ["sunset-sea"]):
        assert refused(table, "stark", ["pyke", *other])
    table.answer("stark", ["pyke", "the-vale-of-arryn"])
    assert (tokens(table), power(table)) == (["castle-black", "pyke", "the-vale-of-arryn", "yronwood"], 6)
    assert powers(table)["stark"] == 7


@pytest.mark.rule("TX.deckfour.11")
def test_watering_the_seed_costs_the_score_and_seeds_two_rivers_that_targaryen_does_not_hold():
    table = with_essos()
    east(table).collected = 3
    table.put(TARGARYEN, "seagard", F)
    table.put("stark", "riverrun", F)
    turn_up("watering-the-seed", table).answer(TARGARYEN, True)
    for other in ([], ["riverrun"], ["seagard"], ["blackwater"]):
        assert refused(table, TARGARYEN, ["riverrun", *other])
    table.answer(TARGARYEN, ["riverrun", "starfall"])
    assert (tokens(table), power(table)) == (["riverrun", "starfall"], 3)


@pytest.mark.rule("TX.deckfour.11")
def test_part_of_the_price_buys_nothing():
    table = with_essos()
    east(table).collected = 3
    set_power(table, targaryen=3)
    assert (play_defaults(turn_up("watering-the-seed", table)), power(table)) == ([], 3)
