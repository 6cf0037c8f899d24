"""The Night King campaign: the hordes, the fights against them, and the end."""

import pytest

from moothall.engine import Refusal
from moothall.games.thrones.combat.retreat import refuges
from moothall.games.thrones.control import current_control, settle
from moothall.games.thrones.modules.alliances import module as alliances
from moothall.games.thrones.modules.night_king.activations import count_activations
from moothall.games.thrones.modules.night_king.dead import horde_strength
from moothall.games.thrones.modules.night_king.lands import road_from
from moothall.games.thrones.modules.night_king.module import Horde
from moothall.games.thrones.modules.night_king.wall import the_king_comes
from moothall.games.thrones.modules.special_units import module as special_units
from moothall.games.thrones.modules.vassals import module as vassals
from moothall.games.thrones.state import Garrison
from moothall.games.thrones.steps.march import marches
from moothall.games.thrones.steps.round import action_phase, game_round
from moothall.games.thrones.units import LAID_WASTE
from moothall.games.thrones.victory import at_target
from tests.games.thrones.modules.winter import (
    ESSOS,
    F,
    K,
    activate,
    campaign,
    hordes,
    loose,
    north,
    panel,
    tides,
    totals,
    vassal_cards,
    with_dragons,
)

CASTLES = ("oldtown", "the-reach", "starfall", "yronwood", "storms-end", "crackclaw-point")


def story(table, *wanted):
    events = (told.event for outcome in table.outcomes for told in outcome.told)
    return [kind for event in events if (kind := event.kind.partition(".")[2]) in wanted]


def settle_now(table):
    with pytest.raises(StopIteration):
        settle(table.game).send(None)


def from_the_action_phase(table):
    steps = table.game.rules.schedules[game_round.name]
    table.run(*steps[steps.index(action_phase()) :], until=game_round())
    table.play_defaults()


@pytest.mark.rule("night-king.57", "night-king.62", "night-king.63", "night-king.74")
def test_example_3_an_unopposed_horde_reaches_harrenhal_in_six():
    table = campaign(10)
    others = [area for area in table.game.board.castles if area not in table.state.homes]
    table.state.power_tokens = dict.fromkeys(others[:13], "baratheon")
    for sea in [area for area, its in table.game.board.areas.items() if its.kind == "sea"][:8]:
        table.put("greyjoy", sea, "ship", order="defense-plus-one")
    table.run(the_king_comes(), count_activations())
    assert (hordes(table), north(table).activations) == ({"the-wall": (19, 0)}, 8)
    table.run(action_phase())
    road = ["castle-black", "winterfell", "moat-cailin", "seagard", "riverrun", "harrenhal"]
    assert ([moved.to for moved in table.events("horde-moved")], north(table).activations) == (road, 2)
    assert table.match.ending.winners == ()
    assert table.match.ending.reason.startswith("The living have lost: the dead have entered Harrenhal")
    assert panel(table, "campaign").headline == "The living have lost"


def stand_at_moat_cailin(glass, men=0):
    table = loose(king="winterfell", winterfell=19)
    table.state.houses["stark"].supply = 6
    north(table).dragonglass, north(table).brothers = ["stark"] * glass, men
    table.put("stark", "moat-cailin", K, K, K, order="defense-plus-one")
    table.put("greyjoy", "seagard", K, K, order="support")
    activate(table, "fortification")
    table.answer("greyjoy", {"seagard": "stark"})
    if men:
        table.answer("tyrell", men)
    table.answer("stark", "eddard-stark")
    return table


@pytest.mark.rule("night-king.65", "night-king.66", "night-king.71", "night-king.72")
@pytest.mark.parametrize(("glass", "left"), [(True, 14), (False, 19)])
def test_example_4_only_an_armed_winner_destroys_walkers(glass, left):
    table = stand_at_moat_cailin(glass)
    assert (totals(table), hordes(table)) == ((12, 15), {"winterfell": (0, left)})
    assert table.state.houses["stark"].discards == ["eddard-stark"]
    assert (table.match.ending, table.game.controller("winterfell")) == (None, "stark")


@pytest.mark.rule("night-king.67", "night-king.73", "night-king.75")
@pytest.mark.parametrize(("glass", "men", "slain"), [(True, 2, True), (True, 1, False), (False, 2, False)])
def test_example_4_a_margin_of_five_with_dragonglass_slays_the_king(glass, men, slain):
    table = stand_at_moat_cailin(glass, men)
    assert (totals(table), north(table).brothers, bool(table.match.ending)) == ((12, 15 + men), 0, slain)
    if slain:
        assert set(table.match.ending.winners) == set(table.game.players)
        assert table.match.ending.reason.startswith("The living have won: Stark has slain the Night King")
        assert table.events("game-ended")[0].ranking[0] == "greyjoy"


@pytest.mark.rule("night-king.67")
def test_at_most_two_men_join_a_fight():
    table = loose(winterfell=1)
    north(table).brothers = 9
    table.put("stark", "moat-cailin", F)
    activate(table)
    assert table.options("tyrell") == [0, 1, 2]


@pytest.mark.rule("night-king.58", "night-king.59", "night-king.65")
def test_a_horde_of_any_size_counts_its_front_rank_and_the_kings_company():
    table = campaign(10, dead_dragons=2, options={"front-rank": 6})
    assert [horde_strength(table.game, *horde).value for horde in ((5, False), (40, False), (40, True))] == [
        5,
        6,
        13,
    ]


@pytest.mark.rule("night-king.60")
def test_standing_walkers_hold_an_area_and_fallen_ones_do_nothing():
    table = loose(9, winterfell=1)
    north(table).hordes["karhold"] = Horde(fallen=3)
    table.put("stark", "castle-black", F, order="march")
    assert "winterfell" not in current_control(table.game)
    assert refuges(table.game, "stark", "castle-black") == ["karhold"]
    table.attack("karhold", "castle-black")
    assert (table.asked, table.game.controller("karhold"), hordes(table)["karhold"]) == ([], "stark", (0, 3))


def attack_winterfell(walkers, *units):
    table = loose(9, winterfell=walkers)
    table.put("lannister", "moat-cailin", *units, order="march-plus-one")
    table.put("stark", "white-harbor", F)
    table.attack("winterfell", "moat-cailin", script=tides("zero"))
    return table


@pytest.mark.rule("night-king.1", "night-king.60", "night-king.66", "night-king.71")
def test_a_house_that_attacks_wins_a_tie_and_moves_in_with_no_help_from_card_text():
    table = attack_winterfell(7, K)
    table.answer("lannister", "tywin-lannister")
    assert (totals(table), hordes(table)) == ((2 + 1 + 4, 7), {"winterfell": (0, 7)})
    assert (table.game.controller("winterfell"), table.game.power("lannister")) == ("lannister", 5)
    assert (table.state.last_combat, table.state.orders) == (None, {})


@pytest.mark.rule("night-king.60")
def test_a_fight_is_the_one_attack_of_its_march():
    table = loose(9, winterfell=1)
    table.put("lannister", "moat-cailin", K, K, order="march")
    table.put("stark", "white-harbor", F)
    table.run(marches())
    with pytest.raises(Refusal, match="one attack"):
        table.march("moat-cailin", {"winterfell": [K], "white-harbor": [K]})


@pytest.mark.rule("night-king.68")
def test_a_beaten_attacker_goes_back_routed_and_the_horde_stays():
    table = attack_winterfell(8, K, F)
    table.answer("lannister", "cersei-lannister")
    table.play_defaults()
    assert (table.units("moat-cailin"), hordes(table)) == (
        ["lannister knight routed"],
        {"winterfell": (8, 0)},
    )


@pytest.mark.rule("night-king.68")
@pytest.mark.parametrize(
    ("tide", "card", "lost"),
    [
        ("two", "catelyn-stark", 1),
        ("sword", "catelyn-stark", 2),
        ("skull", "catelyn-stark", 2),
        ("sword", "ser-rodrick-cassel", 0),
    ],
)
def test_a_beaten_defender_takes_casualties_and_retreats_before_the_horde(tide, card, lost):
    table = loose(8, winterfell=8)
    table.state.houses["stark"].supply = 6
    table.put("stark", "moat-cailin", F, F, F, "siege-engine")
    activate(table, tide)
    table.answer("stark", card)
    assert "winterfell" not in table.options("stark")
    table.answer("stark", "seagard")
    assert (table.units("seagard"), hordes(table)) == (
        ["stark footman routed"] * (3 - lost),
        {"moat-cailin": (8, 0)},
    )


@pytest.mark.rule("night-king.53", "night-king.54")
def test_those_whom_the_dead_beat_in_a_haunted_land_join_them():
    table = loose(9, winterfell=8)
    north(table).haunted = ["moat-cailin"]
    table.put("stark", "moat-cailin", F, F, F)
    activate(table)
    table.answer("stark", "catelyn-stark")
    assert (table.state.units, hordes(table)) == ({}, {"moat-cailin": (8, 3)})


@pytest.mark.rule("night-king.66", "night-king.69", "night-king.72")
def test_the_blade_and_the_tides_add_and_the_blade_arms_its_holder_even_when_used():
    table = loose(9, "tides-of-battle", moat_cailin=8)
    table.put("greyjoy", "seagard", F)
    table.state.garrisons["seagard"] = Garrison("greyjoy", 2)
    activate(table, living=["sword"])
    table.answer("greyjoy", "victarion-greyjoy")
    table.answer("greyjoy", True)
    assert (totals(table), table.state.used_tokens) == ((8, 1 + 2 + 3 + 1 + 1), ["valyrian-steel-blade"])
    assert hordes(table) == {"moat-cailin": (0, 7)}


@pytest.mark.rule("night-king.66")
def test_a_modules_bonus_counts_against_the_dead():
    table = campaign(9, "special-units", "fan-decks", breached=True, hordes={"moat-cailin": Horde(1)})
    special_units.state(table.game).bastions = ["seagard"]
    activate(table)
    card = table.options("baratheon")[-1]
    table.answer("baratheon", card)
    assert totals(table) == (1, 2)


@pytest.mark.rule("night-king.66", "night-king.69")
@pytest.mark.parametrize(("glass", "left"), [(["stark"], {}), ([], {"moat-cailin": (0, 1)})])
def test_a_vassal_draws_its_cards_and_is_armed_by_its_commander(glass, left):
    table = campaign(
        9, players=4, scenario=ESSOS, breached=True, hordes={"moat-cailin": Horde(1)}, dragonglass=glass
    )
    commanders = vassals.state(table.game).commanders
    vassal = next(iter(commanders))
    commanders[vassal] = "stark"
    table.state.tracks["fiefdoms"].sort(key=lambda house: house != "lannister")
    table.put(vassal, "seagard", F)
    activate(table, script=vassal_cards("bronn", "varys", "syrio-forel"))
    assert table.options(vassal) == ["bronn", "syrio-forel", "varys"]
    table.answer(vassal, "varys")
    assert (totals(table), hordes(table)) == ((1, 1), left)


@pytest.mark.rule("night-king.35")
def test_a_dragon_that_the_dead_kill_joins_them():
    table = with_dragons(9, breached=True, hordes={"moat-cailin": Horde(8)})
    table.put("targaryen", "seagard", "dragon", routed=True)
    activate(table)
    table.play_defaults()
    assert north(table).dead_dragons == 1


@pytest.mark.rule("night-king.63", "night-king.59")
def test_the_nearest_horde_goes_first_the_fallen_rise_and_those_that_meet_merge():
    table = loose(karhold=2, castle_black=1, winterfell=4)
    north(table).hordes["the-stony-shore"] = Horde(fallen=3)
    activate(table)
    assert [moved.origin for moved in table.events("horde-moved")] == [
        "winterfell",
        "castle-black",
        "karhold",
        "the-stony-shore",
    ]
    assert hordes(table) == {"moat-cailin": (4, 0), "winterfell": (6, 0)}


@pytest.mark.rule("night-king.63")
@pytest.mark.parametrize(
    ("lair", "road"),
    [("blackwater", ["harrenhal"]), ("the-boneway", ["kingswood", "kings-landing"]), ("pyke", [])],
)
def test_the_road_leads_to_the_nearer_goal_with_ties_by_the_alphabet(lair, road):
    assert road_from(campaign(10).game, lair) == road


@pytest.mark.rule("night-king.64")
def test_a_horde_that_enters_sweeps_the_area_and_its_port():
    table = loose(castle_black=8)
    table.put("stark", "port-of-winterfell", "ship", order="support")
    table.state.garrisons["winterfell"] = Garrison("stark", 2)
    table.state.power_tokens["winterfell"] = "stark"
    activate(table)
    table.play_defaults()
    state = table.state
    assert (state.garrisons, state.power_tokens, state.orders, state.units) == ({}, {}, {}, {})
    assert (table.game.controller("winterfell"), hordes(table)) == (None, {"winterfell": (8, 0)})


@pytest.mark.rule("night-king.64", "night-king.71", "night-king.74")
@pytest.mark.parametrize(("tide", "enters"), [("zero", False), ("sword", True)])
def test_a_neutral_force_stops_a_horde_that_is_not_stronger(tide, enters):
    table = loose(8, kingswood=5)
    table.state.neutral_forces["kings-landing"] = 5
    activate(table, tide)
    assert hordes(table) == ({"kings-landing": (5, 0)} if enters else {"kingswood": (0, 5)})
    assert (bool(table.match.ending), bool(table.state.neutral_forces)) == (enters, not enters)


def marches_for(table, **orders):
    places = iter(("oldtown", "starfall", "sunspear", "the-arbor", "pyke"))
    for house, count in orders.items():
        for _ in range(count):
            table.put(house, next(places), F, order="march")


@pytest.mark.rule("night-king.61")
@pytest.mark.parametrize(("breached", "told"), [(False, []), (True, ["activated"])])
def test_before_round_ten_the_dead_march_once_and_only_after_the_breach(breached, told):
    table = campaign(9, breached=breached, hordes={"karhold": Horde(fallen=1)})
    marches_for(table, martell=2)
    table.run(action_phase())
    table.play_defaults()
    assert story(table, "activated", "stayed-put") == [*told, "stayed-put", "stayed-put"]


@pytest.mark.rule("night-king.62")
@pytest.mark.parametrize(("activations", "told"), [(4, "A-M-M-A-M-A-A-C"), (1, "A-M-M-M-C")])
def test_in_round_ten_an_activation_opens_each_pass_and_the_rest_follow(activations, told):
    table = loose(king="the-wall", the_wall=5)
    marches_for(table, martell=2, tyrell=1)
    table.put("tyrell", "highgarden", F, order="consolidate-power")
    north(table).activations = activations
    table.run(action_phase())
    table.play_defaults()
    letters = {"activated": "A", "stayed-put": "M", "power-gained": "C"}
    assert "-".join(letters[kind] for kind in story(table, *letters)) == told


@pytest.mark.rule("night-king.62")
def test_a_vassals_orders_count_for_nobody():
    table = campaign(10, players=4, scenario=ESSOS)
    marches_for(table, tyrell=3, stark=2)
    table.run(count_activations())
    assert "tyrell" not in table.game.players
    assert north(table).activations == 2


@pytest.mark.rule("night-king.73")
def test_wildfire_burns_the_walkers_and_leaves_the_king_standing():
    table = loose(king="winterfell", winterfell=9, karhold=1)
    north(table).dead_dragons = 1
    LAID_WASTE.send(table.game, "winterfell")
    settle_now(table)
    assert (hordes(table), north(table).king, north(table).dead_dragons) == (
        {"karhold": (1, 0)},
        "winterfell",
        1,
    )
    assert table.game.controller("winterfell") is None


@pytest.mark.rule("night-king.75")
@pytest.mark.parametrize(("number", "king"), [(9, None), (10, "winterfell")])
def test_all_win_when_the_last_walker_falls_in_round_ten(number, king):
    table = loose(number, king=king, winterfell=1)
    north(table).dragonglass = ["stark"]
    table.put("stark", "moat-cailin", K)
    activate(table)
    table.answer("stark", "roose-bolton")
    assert hordes(table) == {}
    assert len(table.match.ending.winners) == 6 if king else table.match.ending is None


@pytest.mark.rule("night-king.76")
@pytest.mark.parametrize(
    ("early", "breached", "wins"), [(True, False, True), (True, True, False), (False, False, False)]
)
@pytest.mark.parametrize("modules", [[], ["diplomacy-module"]])
def test_no_house_wins_while_the_dead_are_loose(early, breached, wins, modules):
    table = campaign(8, *modules, breached=breached, options={"early-victory": early})
    table.state.power_tokens = dict.fromkeys((*CASTLES, "harrenhal", "riverrun"), "tyrell")
    table.put("tyrell", "the-arbor", F)
    assert bool(at_target(table.game)) == wins
    if modules:
        from_the_action_phase(table)
        assert bool(table.match.ending) == wins


@pytest.mark.rule("night-king.76")
@pytest.mark.parametrize("breached", [False, True])
def test_no_alliance_wins_while_the_dead_are_loose(breached):
    table = campaign(8, "alliances", players=4, scenario=ESSOS, breached=breached)
    allied = alliances.state(table.game)
    allied.pairs, allied.marks = [("stark", "lannister")], {"stark": 1, "lannister": 1}
    table.state.power_tokens = dict.fromkeys(CASTLES[:4], "stark")
    table.state.power_tokens |= dict.fromkeys((*CASTLES[4:], "harrenhal", "riverrun"), "lannister")
    from_the_action_phase(table)
    assert bool(table.match.ending) != breached


@pytest.mark.rule("night-king.77")
@pytest.mark.parametrize("modules", [[], ["diplomacy-module"]])
def test_if_the_realm_holds_the_game_is_decided_as_usual(modules):
    table = loose(10, *modules, king="the-wall", the_wall=9)
    table.state.power_tokens = dict.fromkeys(CASTLES[:2], "tyrell")
    from_the_action_phase(table)
    assert table.match.ending.winners == ("tyrell",)
    assert table.match.ending.reason.startswith("The living have won: the realm has held")


def test_the_dead_the_wall_and_the_skulls_are_on_the_map():
    table = loose(king="winterfell", winterfell=19)
    state = north(table)
    state.brothers, state.haunted, state.skulls, state.children = (
        2,
        ["karhold"],
        {"karhold": 1},
        ["harrenhal"],
    )
    scene = table.match.view().scene()
    assert {(piece.area, piece.art, piece.value) for piece in scene.pieces} == {
        ("winterfell", "night-king", ""),
        ("winterfell", "walker", ""),
        ("winterfell", "horde", "19"),
        ("karhold", "skulls", ""),
        ("harrenhal", "child-of-the-forest", ""),
        ("the-wall", "brother", ""),
        ("the-wall", "garrison", "2"),
        ("the-wall", "breach", ""),
    }
    assert [(arrow.origin, arrow.target) for arrow in scene.arrows] == [("winterfell", "moat-cailin")]


def test_the_usual_instructions_leave_only_the_card_to_be_chosen():
    table = loose(king="winterfell", winterfell=19)
    north(table).brothers = 5
    table.put("greyjoy", "moat-cailin", K, K)
    table.put("stark", "white-harbor", K, order="support")
    activate(table)
    for seat, name in (
        ("stark", "back-the-living"),
        ("tyrell", "reserve"),
        ("greyjoy", "blade-against-the-dead"),
    ):
        table.match.act(seat, f"night-king.{name}", True)
    list(table.match.follow_instructions())
    assert (table.asked, totals(table)) == ([("greyjoy", "fight-card")], (11, 4 + 2 + 2))
    table.answer("greyjoy", "theon-greyjoy")
    list(table.match.follow_instructions())
    assert (totals(table), north(table).report.winner) == ((11, 11), "greyjoy")


@pytest.mark.parametrize(("margin", "outcome"), [(2, "slain"), (3, "destroyed")])
def test_the_kings_strength_and_the_margin_that_slays_him_are_options(margin, outcome):
    options = {"king-strength": 1, "king-margin": margin}
    table = campaign(10, options=options, breached=True, king="winterfell", hordes={"winterfell": Horde(3)})
    north(table).dragonglass = ["stark"]
    table.put("stark", "moat-cailin", K)
    activate(table)
    table.answer("stark", "eddard-stark")
    assert (totals(table), north(table).outcome) == ((3 + 1, 6), outcome)
