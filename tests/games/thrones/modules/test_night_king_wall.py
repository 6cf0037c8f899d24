"""The Night King campaign: the Watch, the skulls and the dead dragons."""

import pytest

from moothall.games.thrones.modules.night_king.campaign import campaign_step
from moothall.games.thrones.modules.night_king.dragons import dragon_terror
from moothall.games.thrones.modules.night_king.haunting import spread_skulls
from moothall.games.thrones.modules.night_king.module import Horde
from moothall.games.thrones.modules.night_king.wall import assault, the_king_comes
from moothall.games.thrones.modules.night_king.watch import lord_commander, sanctuary
from moothall.games.thrones.state import Garrison
from moothall.games.thrones.units import all_units, destroy, stock
from moothall.games.thrones.wildlings import wildling_attack
from tests.games.thrones.modules.winter import (
    F,
    K,
    campaign,
    hordes,
    north,
    tides,
    totals,
    vassal_cards,
    with_dragons,
)

# Strengths 4, 2 with a fortification, and 0.
DRAWN = vassal_cards("bronn", "janos-slynt", "varys")


def kill(table, house, cause):
    with pytest.raises(StopIteration):
        destroy(table.game, all_units(table.game, house), cause).send(None)


def rout_in(table, area, origin, *defenders, house="stark"):
    """Lannister wins without a sword."""
    table.put(house, area, *defenders)
    table.put("lannister", origin, K, K, K, order="march-plus-one")
    table.hold_only("lannister", "tywin-lannister")
    table.hold_only(house, min(table.state.houses[house].hand, key=lambda card: "catelyn" not in card))
    table.attack(area, origin)
    table.play_defaults()


@pytest.mark.rule("night-king.27")
def test_the_lord_commander_is_the_last_on_the_throne_but_for_targaryen():
    table = with_dragons(6)
    track = table.state.tracks["iron-throne"]
    assert (track[-1], lord_commander(table.game)) == ("targaryen", track[-2])
    track[0], track[-2] = track[-2], track[0]
    assert lord_commander(table.game) == track[-2]


@pytest.mark.rule("night-king.28", "night-king.52")
@pytest.mark.parametrize(
    ("brothers", "strength", "asked"),
    [(2, 6, "bid"), (3, 6, "ride-out"), (5, 12, "bid"), (6, 12, "ride-out")],
)
def test_the_watch_rides_out_with_three_brothers_or_six_at_full_threat(brothers, strength, asked):
    table = campaign(7, brothers=brothers, free_folk=4)
    table.run(wildling_attack(strength, None))
    assert table.asked[0][1] == asked


@pytest.mark.rule("night-king.29", "night-king.30")
@pytest.mark.parametrize(
    ("card", "strength", "men"), [("bronn", 8, (3, 1)), ("janos-slynt", 6, (3, 0)), ("varys", 4, (2, 0))]
)
def test_the_watch_ends_an_attack_that_it_equals_or_loses_men(card, strength, men):
    table = campaign(7, brothers=3, free_folk=1)
    table.state.threat = 8
    table.run(wildling_attack(8, None), script=DRAWN)
    table.answer("tyrell", True)
    assert table.options("tyrell") == ["bronn", "janos-slynt", "varys"]
    table.answer("tyrell", card)
    assert (totals(table), (north(table).brothers, north(table).free_folk)) == ((8, strength), men)
    won = card == "bronn"
    assert (table.state.threat, len(table.asked), table.state.wildling_card) == (
        0 if won else 8,
        6 * (not won),
        None,
    )


@pytest.mark.rule("night-king.31")
def test_the_first_skull_takes_nothing_from_whoever_holds_castle_black():
    table = campaign(6)
    table.put("stark", "castle-black", F)
    table.run(spread_skulls())
    assert (north(table).skulls, north(table).haunted) == ({"castle-black": 1}, ["castle-black"])
    assert table.game.controller("castle-black") == "stark"


@pytest.mark.rule("night-king.33", "night-king.34", "night-king.45")
def test_example_1_the_skulls_spread_by_what_the_watch_lacks():
    table = campaign(7, brothers=5, haunted=["castle-black"], skulls={"castle-black": 1})
    table.run(spread_skulls())
    assert north(table).haunted[1:] == ["karhold", "winterfell"]
    table.state.round, north(table).brothers = 8, 6
    table.run(assault(), spread_skulls())
    assert north(table).haunted[3:] == ["moat-cailin", "the-stony-shore"]
    assert (table.asked, north(table).brothers, set(north(table).skulls.values())) == ([], 6, {1})


@pytest.mark.rule("night-king.34")
def test_no_skull_goes_to_harrenhal_the_capital_an_island_or_a_blocked_area():
    table = campaign(10, players=3)
    table.run(*[spread_skulls()] * 4)
    spared = table.game.board.lands.difference(north(table).haunted, table.state.blocked)
    assert spared == {"harrenhal", "kings-landing", "dragonstone", "the-arbor"}
    assert set(north(table).haunted).isdisjoint(table.state.blocked)


@pytest.mark.rule("night-king.32", "night-king.54")
@pytest.mark.parametrize(
    ("number", "cause", "skulls", "walkers"),
    [
        (8, "assassin", {"karhold": 2}, {}),
        (8, "over-supply", {}, {}),
        (9, "assassin", {}, {"karhold": (0, 2)}),
        (9, "mammoth-riders", {}, {}),
    ],
)
def test_a_killing_in_a_haunted_land_leaves_a_skull_and_later_a_walker(number, cause, skulls, walkers):
    table = campaign(number, "special-units", haunted=["karhold"])
    table.put("stark", "karhold", F, K, "siege-engine")
    table.put("stark", "winterfell", F)
    kill(table, "stark", cause)
    assert (north(table).skulls, hordes(table)) == (skulls, walkers)


@pytest.mark.rule("night-king.32")
def test_a_casualty_of_combat_leaves_a_skull():
    table = campaign(7, haunted=["moat-cailin"])
    table.put("stark", "moat-cailin", F, routed=True)
    rout_in(table, "moat-cailin", "seagard", F)
    assert north(table).skulls == {"moat-cailin": 1}


@pytest.mark.rule("night-king.53", "night-king.54", "night-king.55")
@pytest.mark.parametrize(
    ("number", "haunted", "risen"), [(8, True, 0), (9, True, 2), (10, True, 2), (9, False, 0), (10, False, 0)]
)
def test_from_round_nine_the_beaten_do_not_leave_a_haunted_land(number, haunted, risen):
    table = campaign(number, haunted=["moat-cailin"] * haunted)
    rout_in(table, "moat-cailin", "seagard", F, K)
    assert len(all_units(table.game, "stark")) == 2 - risen
    assert hordes(table) == ({"moat-cailin": (0, 2)} if risen else {})


@pytest.mark.rule("night-king.55", "night-king.56")
def test_in_round_ten_all_rise_and_those_with_no_road_join_the_king():
    table = campaign(10, king="winterfell", hordes={"winterfell": Horde(5)}, haunted=["oldtown"])
    for area in ("oldtown", "harrenhal", "kings-landing", "pyke"):
        table.put("stark", area, F)
    table.put("stark", "the-reach", "siege-engine")
    kill(table, "stark", "over-supply")
    assert (hordes(table), north(table).skulls) == ({"winterfell": (8, 0), "oldtown": (0, 1)}, {})


@pytest.mark.rule("night-king.35")
@pytest.mark.parametrize(("number", "dead"), [(5, 0), (6, 1)])
def test_a_dragon_that_falls_in_combat_never_returns(number, dead):
    table = with_dragons(number)
    table.put("targaryen", "harrenhal", "dragon", routed=True)
    table.put("lannister", "riverrun", K, K, K, order="march")
    table.hold_only("lannister", "tywin-lannister")
    table.attack("harrenhal", "riverrun")
    table.play_defaults()
    assert (north(table).dead_dragons, stock(table.game, "targaryen")["dragon"]) == (dead, 3 - dead)


@pytest.mark.rule("night-king.35")
def test_a_dragon_that_dies_otherwise_does_not_rise():
    table = with_dragons(7)
    table.put("targaryen", "harrenhal", "dragon")
    kill(table, "targaryen", "over-supply")
    assert north(table).dead_dragons == 0


@pytest.mark.rule("night-king.36", "night-king.37")
def test_a_dead_dragon_empties_one_area_of_westeros():
    table = with_dragons(7, dead_dragons=1)
    chooser = table.state.tracks["fiefdoms"][-2]
    table.put("stark", "white-harbor", K, "siege-engine")
    table.put("stark", "the-bite", "ship")
    table.put("greyjoy", "moat-cailin", F)
    table.put("targaryen", "pentos", F)
    table.state.garrisons["white-harbor"] = Garrison("stark", 2)
    table.state.power_tokens["white-harbor"] = "stark"
    table.run(dragon_terror())
    assert table.options(chooser) == [None, "moat-cailin", "white-harbor"]
    table.answer(chooser, "white-harbor")
    assert table.options("stark") == ["widows-watch", "winterfell"]
    table.answer("stark", "winterfell")
    assert table.units("winterfell") == ["stark knight", "stark siege-engine"]
    assert "white-harbor" in table.state.garrisons.keys() & table.state.power_tokens.keys()


@pytest.mark.rule("night-king.36", "night-king.37")
@pytest.mark.parametrize(("dragons", "left"), [(0, ["greyjoy knight"]), (1, [])])
def test_those_who_cannot_flee_a_dead_dragon_die(dragons, left):
    table = campaign(7, dead_dragons=dragons)
    table.put("greyjoy", "pyke", K)
    table.run(dragon_terror())
    for house, _ in table.asked:
        table.answer(house, "pyke")
    assert table.units("pyke") == left


@pytest.mark.rule("night-king.44", "night-king.45", "night-king.46")
@pytest.mark.parametrize(
    ("number", "brothers", "more", "card", "strengths", "left"),
    [
        (8, 4, {}, "bronn", (6 + 2, 8), 3),
        (8, 5, {}, "janos-slynt", (6 + 2, 7), 5),
        (9, 8, {}, "bronn", (9 + 2, 12), 7),
        (9, 8, {"dead_dragons": 1, "swelled": 2, "free_folk": 2}, "bronn", (9 + 2 + 2 + 2, 14), 8),
    ],
)
def test_the_host_breaches_the_wall_only_with_a_higher_total(number, brothers, more, card, strengths, left):
    table = campaign(number, brothers=brothers, **more)
    table.run(assault(), script=DRAWN | tides("two"))
    table.answer("tyrell", card)
    assert (totals(table), north(table).brothers) == (strengths, left)
    assert (north(table).breached, north(table).hordes) == (strengths[0] > strengths[1], {})


@pytest.mark.rule("night-king.45")
@pytest.mark.parametrize(("number", "state"), [(7, {}), (9, {"brothers": 9}), (9, {"breached": True})])
def test_when_there_is_no_assault(number, state):
    table = campaign(number, **state)
    table.run(campaign_step())
    table.play_defaults()
    assert table.events("wall-assaulted") == []


@pytest.mark.rule("night-king.47")
def test_the_breach_raises_every_skull_and_every_later_one():
    table = campaign(8, haunted=["castle-black"], skulls={"castle-black": 2}, brothers=0)
    table.run(assault())
    table.play_defaults()
    assert (north(table).skulls, hordes(table)) == ({}, {"castle-black": (0, 2)})
    north(table).brothers = 7
    table.run(spread_skulls())
    assert (north(table).skulls, hordes(table)["karhold"]) == ({}, (0, 1))


@pytest.mark.rule("night-king.51", "night-king.52")
@pytest.mark.parametrize(("granted", "joined"), [(True, (6, 0)), (False, (0, 6))])
def test_sanctuary_sends_the_threat_to_the_wall_or_to_the_host(granted, joined):
    table = campaign(9)
    table.state.threat = 6
    table.run(sanctuary())
    assert table.question("tyrell").form.default() is True
    table.answer("tyrell", granted)
    assert (north(table).free_folk, north(table).swelled) == joined
    assert (table.state.threat, north(table).brothers) == (0, 0)


@pytest.mark.rule("night-king.57", "night-king.58")
def test_the_king_comes_with_a_walker_for_each_point_and_for_each_one_denied():
    table = campaign(10, brothers=20, swelled=4, hordes={"karhold": Horde(fallen=1)})
    table.put("stark", "white-harbor", F)
    table.run(the_king_comes())
    assert hordes(table) == {"karhold": (0, 1), "the-wall": (7 + 4, 0)}
    assert (north(table).king, north(table).breached) == ("the-wall", True)


@pytest.mark.parametrize(("number", "walkers"), [(8, 2), (9, 4)])
def test_the_size_of_the_host_is_an_option_for_each_round(number, walkers):
    table = campaign(number, options={"first-host": 2, "second-host": 4})
    table.run(assault())
    assert totals(table)[0] == walkers
