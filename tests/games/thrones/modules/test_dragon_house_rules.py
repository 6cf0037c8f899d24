"""The seven house rules for Mother of Dragons."""

import pytest

from moothall.engine import BadSetup
from moothall.games.thrones.bidding import auction
from moothall.games.thrones.influence import move_on_track, move_to_last, stars
from moothall.games.thrones.state import Garrison
from moothall.games.thrones.steps.consolidate import consolidation
from moothall.games.thrones.steps.march import marches
from moothall.games.thrones.steps.planning import assign_orders
from moothall.games.thrones.steps.raid import raids
from moothall.games.thrones.steps.round import game_round, westeros_phase
from moothall.games.thrones.testing import Table
from tests.games.thrones.battles import (
    BLADE,
    HOUND,
    RODRICK,
    SHIP,
    F,
    K,
    attack,
    back,
    finish,
    hold_only,
    lost,
    panel,
    play,
)
from tests.games.thrones.modules.house_rules import bot
from tests.games.thrones.modules.staging import ESSOS, MOTHER, TARGARYEN, commanders, reload, set_power
from tests.games.thrones.shortcuts import play_defaults

rule = pytest.mark.rule
NAME, CAPITAL, THRONE = "dragon-house-rules", "kings-landing", "iron-throne"
SWITCHES = (
    "vassal_setup",
    "lannister_capital",
    "weak_sea_support",
    "garrisons_return",
    "capital_throne",
    "deadly_skulls",
    "sea_trade",
)


def only(*on, scenario=ESSOS, players=None, modules=(), bare=True):
    """Just these switches are on, every house has a player unless told otherwise, and the Blade is spent."""
    options = {f"{NAME}.{switch.replace('_', '-')}": switch in on for switch in SWITCHES}
    players = players or (8 if scenario == ESSOS else 7)
    table = Table(players, [NAME, *modules], scenario=scenario, options=options, bare=bare)
    table.state.used_tokens = [BLADE]
    return table


def opening(*on, **setup):
    return only(*on, bare=False, **setup)


def track(table):
    return table.state.tracks[THRONE]


def test_it_needs_mother_of_dragons_and_changes_nothing_when_switched_off():
    with pytest.raises(BadSetup):
        Table(6, [NAME], scenario="base-game")
    state, plain = opening().state, Table(8, scenario=ESSOS, bare=False).state
    assert (state.units, state.tracks, state.neutral_forces) == (
        plain.units,
        plain.tracks,
        plain.neutral_forces,
    )


@rule("dragon-house-rules.1", "dragon-house-rules.2")
def test_every_house_starts_with_a_vassals_army_and_supply():
    table = opening("vassal_setup")
    assert (table.units("winterfell"), table.units("moat-cailin")) == (
        ["stark footman"] * 2,
        ["stark knight"],
    )
    assert table.units("the-rhoyne") == ["targaryen dragon"] * 2
    assert {(own.supply, own.power, len(own.hand)) for own in table.state.houses.values()} == {(4, 7, 7)}


@rule("dragon-house-rules.3")
@pytest.mark.parametrize(("more", "riverrun"), [(["vassal_setup"], ["lannister knight"]), ([], [])])
def test_lannister_starts_in_the_capital(more, riverrun):
    table = opening("lannister_capital", *more)
    assert (table.units("riverrun"), table.units(CAPITAL)) == (riverrun, ["lannister footman"])
    assert (table.state.garrisons[CAPITAL], track(table)[0]) == (Garrison("lannister", 5), "baratheon")


def test_lannister_holds_the_capital_where_neutral_forces_deny_control():
    table = opening("lannister_capital", modules=["golden-company"])
    assert (table.game.controller(CAPITAL), list(table.state.neutral_forces)) == ("lannister", ["braavos"])


@rule("dragon-house-rules.4")
@pytest.mark.parametrize(
    ("ships", "order", "afloat", "given"),
    [(2, "support-plus-one", False, 2), (2, "support-plus-one", True, 3), (1, "support", False, 0)],
)
def test_a_sea_gives_one_less_to_a_combat_on_land(ships, order, afloat, given):
    table = only("weak_sea_support")
    origin, area, kind = ("sunset-sea", "ironmans-bay", SHIP) if afloat else ("stoney-sept", "riverrun", F)
    table.put("lannister", origin, kind, order="march")
    table.put("stark", area, kind)
    table.put("lannister", "the-golden-sound", *[SHIP] * ships, order=order)
    attack(table, area, origin)
    back(table, "lannister", the_golden_sound="lannister")
    shown = panel(table).sides[0]
    assert shown.total == 1 + given
    assert (("Support from the sea: The Golden Sound", -1) in shown.terms) != afloat


@rule("dragon-house-rules.5")
@pytest.mark.parametrize(("ships", "enough"), [(1, False), (2, True)])
def test_sea_support_is_weak_against_a_neutral_force_too(ships, enough):
    table = only("weak_sea_support")
    table.state.neutral_forces["riverrun"] = 2
    table.put("lannister", "stoney-sept", F, order="march")
    table.put("lannister", "the-golden-sound", *[SHIP] * ships, order="support")
    table.run(marches())
    assert (
        "riverrun" in table.options("lannister", {"from": "stoney-sept", "moves": [{"units": [F]}]})
    ) == enough


@rule("dragon-house-rules.6")
def test_a_player_at_home_has_its_garrison_back_before_the_westeros_phase():
    table = only("garrisons_return", scenario=MOTHER)
    table.put("stark", "pyke", F)
    table.run(game_round(), until=westeros_phase())
    assert (table.state.garrisons["the-eyrie"], "pyke" in table.state.garrisons) == (
        Garrison("arryn", 4),
        False,
    )


def stark_takes_the_capital(*on):
    table = opening("lannister_capital", *on)
    table.state.houses["stark"].supply = 6
    table.put("stark", "blackwater", K, K, K, K, order="march")
    attack(table, CAPITAL, "blackwater")
    return table


@rule("dragon-house-rules.7", "dragon-house-rules.8")
def test_the_capitals_token_serves_each_owner_and_is_neutral_between():
    table = stark_takes_the_capital()
    assert panel(table).sides[1].total == 1 + 5
    play(table, RODRICK, HOUND)
    finish(table)
    assert table.state.garrisons[CAPITAL] == Garrison("stark", 5)
    table.put("stark", CAPITAL, order="march")
    attack(table, "blackwater", CAPITAL)
    state = table.state
    assert (state.neutral_forces[CAPITAL], CAPITAL in state.garrisons, state.control.get(CAPITAL)) == (
        5,
        False,
        None,
    )


@rule("dragon-house-rules.8")
def test_an_army_beaten_outside_the_capital_falls_back_into_it():
    table = opening("lannister_capital")
    table.put("lannister", CAPITAL, order="march")
    table.put("stark", "blackwater", K, K)
    attack(table, "blackwater", CAPITAL)
    play(table, HOUND, RODRICK)
    assert (table.units(CAPITAL), table.state.garrisons[CAPITAL].house) == (
        ["lannister footman routed"],
        "lannister",
    )


@rule("dragon-house-rules.9", "dragon-house-rules.10")
def test_the_throne_follows_the_capital_once_the_march_is_over():
    table = stark_takes_the_capital("capital_throne")
    play(table, RODRICK, HOUND)
    assert (table.asked, track(table)[:3]) == (
        [("lannister", "retreat")],
        ["lannister", "baratheon", "stark"],
    )
    finish(table)
    assert (track(table)[:3], table.game.holder(THRONE)) == (["stark", "lannister", "baratheon"], "stark")


@rule("dragon-house-rules.11")
def test_no_effect_moves_the_ruler_from_first_place():
    table = opening("lannister_capital", "capital_throne")
    move_to_last(table.game, "lannister", THRONE)
    move_on_track(table.game, "tyrell", THRONE, 0)
    assert track(table)[:3] == ["lannister", "tyrell", "baratheon"]


def bids(table, **answers):
    table.run(auction(THRONE))
    for house in table.game.players:
        table.answer(house, answers.get(house, 0))


@rule("dragon-house-rules.12", "dragon-house-rules.13")
def test_the_rulers_bid_goes_to_another_and_the_rest_are_ranked_below():
    table = opening("lannister_capital", "capital_throne")
    bids(table, lannister={"answer": 2, "favourite": "tyrell"}, stark=4, tyrell=3)
    assert play_defaults(table) == [("lannister", "break-ties")]
    assert (track(table)[:3], table.game.power("lannister")) == (["lannister", "tyrell", "stark"], 5)


def targaryen_rules():
    table = only("capital_throne")
    table.put(TARGARYEN, "blackwater", K, order="march")
    attack(table, CAPITAL, "blackwater")
    return table


@rule("dragon-house-rules.14")
def test_targaryen_can_take_the_throne_and_nothing_else():
    table = targaryen_rules()
    places = [order.index(TARGARYEN) for order in table.state.tracks.values()]
    assert (places, table.game.holder(THRONE), stars(table.game, TARGARYEN)) == ([0, 7, 7], TARGARYEN, 3)
    bids(table, targaryen={"answer": 1, "favourite": "arryn"})
    assert play_defaults(table) == [(TARGARYEN, "break-ties")]
    assert track(table)[:2] == [TARGARYEN, "arryn"]


@rule("dragon-house-rules.15")
@pytest.mark.parametrize(("house", "place"), [(TARGARYEN, 7), ("lannister", 0)])
def test_only_targaryen_loses_its_place_with_the_capital(house, place):
    table = targaryen_rules() if house == TARGARYEN else opening("lannister_capital", "capital_throne")
    table.put(house, CAPITAL, order="march")
    attack(table, "blackwater", CAPITAL)
    assert track(table).index(house) == place
    bids(table, stark=1)
    play_defaults(table)
    assert track(table)[0] == "stark"


@rule("dragon-house-rules.15")
def test_a_vassal_in_the_capital_takes_no_throne():
    table = only("capital_throne", players=7)
    commanders(table)["arryn"] = "stark"
    table.put("arryn", "blackwater", K, order="march")
    attack(table, CAPITAL, "blackwater")
    assert track(table)[0] == "baratheon"


def skull_fight(*modules, foe="stark", before=None, players=None, tides=("skull", "zero"), cards=()):
    """Lannister attacks, much the stronger, and draws the first of the tides."""
    table = only("deadly_skulls", modules=["tides-of-battle", *modules], players=players)
    table.put("lannister", "stoney-sept", K, K, K, order="march")
    table.put(foe, "blackwater", F, F)
    if before:
        before(table)
    script = {"tides": [[f"tides-{name}" for name in tides]]}
    attack(table, script=script | ({"shuffle/vassal-cards": [list(cards)]} if cards else {}))
    return table


@rule("dragon-house-rules.16", "dragon-house-rules.17")
@pytest.mark.parametrize(
    ("tides", "card", "dead", "fallen"),
    [
        (("skull", "zero"), RODRICK, [RODRICK], ([], [F])),
        (("zero", "skull"), RODRICK, [HOUND], ([K], [])),
        (("skull", "zero"), "the-blackfish", ["the-blackfish"], ([], [])),
        (("skull", "zero"), "roose-bolton", ["roose-bolton"], ([], [F])),
    ],
)
def test_a_skull_kills_the_opposing_card_whoever_won(tides, card, dead, fallen):
    table = skull_fight(tides=tides)
    play(table, HOUND, card)
    finish(table)
    assert (table.state.removed_cards, (lost(table, "lannister"), lost(table, "stark"))) == (dead, fallen)
    reload(table, "stark")


@rule("dragon-house-rules.17")
def test_a_vassals_card_survives_a_skull():
    table = skull_fight(foe="arryn", players=7, before=lambda table: commanders(table).update(arryn="stark"))
    finish(table)
    assert (lost(table, "arryn") != [], table.state.removed_cards) == (True, [])


@rule("hostages.3")
def test_a_card_that_a_skull_will_kill_is_no_hostage():
    table = skull_fight("hostages")
    play(table, HOUND, RODRICK)
    assert "take-hostage" not in [kind for _, kind in play_defaults(table)]


def left_with(*cards):
    def strip(table):
        hold_only(table, "stark", *cards[:1])
        own = table.state.houses["stark"]
        table.state.removed_cards = [card for card in own.discards if card not in cards]
        own.discards = list(cards[1:])

    return strip


@rule("dragon-house-rules.18")
@pytest.mark.parametrize(
    ("cards", "tide", "hand"),
    [([RODRICK, "robb-stark"], "skull", ["robb-stark"]), ([RODRICK], "zero", [RODRICK])],
)
def test_a_thin_hand_comes_back(cards, tide, hand):
    table = skull_fight(before=left_with(*cards), tides=(tide, "zero"))
    finish(table)
    assert (table.state.houses["stark"].hand, table.state.houses["stark"].discards) == (hand, [])


@rule("dragon-house-rules.19")
def test_a_player_with_no_cards_draws_two_vassal_cards():
    table = skull_fight(before=left_with(), cards=["syrio-forel", "bronn", "varys"])
    assert sorted(table.options("stark")) == ["bronn", "syrio-forel"]
    reload(skull_fight(before=left_with()), "lannister")
    play(table, HOUND, "syrio-forel")
    finish(table)
    stark, units = table.state.houses["stark"], table.state.last_combat.defender.strength.terms
    assert (stark.hand + stark.discards, sum(term.amount for term in units if term.part == "units")) == (
        [],
        2,
    )


def traders(**setup):
    table = only("sea_trade", **setup)
    table.put("greyjoy", "sunset-sea", SHIP, SHIP, SHIP, order="sea-iron-bank")
    set_power(table, greyjoy=2, stark=0)
    return table


@rule("dragon-house-rules.20", "dragon-house-rules.21")
@pytest.mark.parametrize(("scenario", "power", "asked"), [(MOTHER, 5, []), (ESSOS, 2, [("greyjoy", "loan")])])
def test_without_targaryen_the_bank_order_trades_instead_of_borrowing(scenario, power, asked):
    table = traders(scenario=scenario, modules=["iron-bank"])
    table.game.root.of_iron_bank.slots = [None, None, "sea-raiders"]
    table.run(consolidation())
    assert (table.game.power("greyjoy"), table.asked) == (power, asked)


@rule("dragon-house-rules.22")
def test_a_raider_takes_the_trade():
    table = traders(scenario=MOTHER)
    table.put("stark", "bay-of-ice", SHIP, order="raid")
    table.run(raids())
    table.answer("stark", {"from": "bay-of-ice", "target": "sunset-sea"})
    assert (table.game.power("stark"), table.game.power("greyjoy")) == (3, 0)


def test_the_bot_trades_with_an_idle_fleet():
    table = only("sea_trade", scenario=MOTHER)
    table.put("greyjoy", "port-of-pyke", SHIP, SHIP, SHIP)
    table.put("greyjoy", "ironmans-bay", SHIP, SHIP)
    set_power(table, greyjoy=0)
    table.run(assign_orders())
    assert "sea-iron-bank" in bot(table, "greyjoy").values()
