from random import Random

import pytest

from moothall.engine import BadSetup, Luck, Match, Refusal, set_up
from moothall.engine.forms import mended, random_answer
from moothall.games.nations import strength
from moothall.games.nations.founding.steps import found_nation
from tests.games.nations.table import case

SHEET = {
    "government": "monarchy",
    "size": "small",
    "deity": "varrun",
    "technologies": ["writing"],
    "capital": "20",
}


def start(players=2, scenario="reference", files=None, **options):
    rules = set_up("nations", scenario, players, (), options, files)
    return Match.start(rules, Luck("test"), script={"populous": [["1", "2", "3", "4", "5", "6", "7", "54"]]})


def give(match, answer):
    match.answer(match.questions[0].id, answer)
    return match


def nations(match):
    return list(match.driver.game.state.nations.values())


def lands(match):
    game = match.driver.game
    return [game.lands_of(name) for name in game.state.nations]


@pytest.mark.rule("N.setup.5", "N.setup.6", "N.trait.8", "N.setup.9", "N.setup.2")
def test_example_5_a_sheet():
    sheet = SHEET | {
        "government": "republic",
        "size": "large",
        "deity": "ismere",
        "name": "Lorn",
        "history": "Old.",
    }
    match = start()
    with pytest.raises(Refusal, match="spends 7 trait points"):
        give(match, sheet | {"traits": ["scholarly", "settled"]})
    game = give(match, sheet | {"traits": ["sparse", "scholarly", "settled"]}).driver.game
    assert (strength.limit(game, "Lorn"), strength.research_points(game, "Lorn")) == (2, 6)
    assert {key: its.improvements for key, its in game.state.provinces.items() if its.improvements} == {
        "20": ["settlement"]
    }
    card = next(panel for panel in match.view().scene().panels if panel.id == "sheets").cards[0]
    assert card.text.startswith("Republic, Large, ISMERE, Scholarly, Settled and Sparse.")
    assert card.text.endswith("Old.")


@pytest.mark.parametrize(
    ("size", "owned", "left"),
    [
        case("N.size.1", "tiny", 1, 8),
        case("N.size.2", "small", 2, 6),
        case("N.size.3", "medium", 3, 4),
        case("N.size.4", "large", 4, 2),
    ],
)
def test_a_size_gives_provinces_and_takes_points(size, owned, left):
    match = start()
    assert match.questions[0].form.gist({"size": size}, match.rules.words) == f"{left} of 6 trait points left"
    assert len(lands(give(match, SHEET | {"size": size}))[0]) == owned


@pytest.mark.rule("N.government.3", "N.trait.6")
def test_a_precocious_theocracy_starts_with_a_temple_and_two_technologies():
    match = give(start(), SHEET | {"government": "theocracy", "traits": ["precocious"]})
    assert match.driver.game.state.provinces["20"].improvements == ["temple"]
    assert len(set(nations(match)[0].technologies)) == 2


@pytest.mark.parametrize(
    ("change", "rule"),
    [
        case("N.setup.2", {"government": "varrun"}, "N.setup.2"),
        case("N.setup.3", {"name": "the  FIRST"}, "N.setup.3"),
        case("N.setup.3", {"name": "x" * 61}, "N.setup.3"),
        case("N.setup.3", {"name": "chevron"}, "N.setup.3"),
        case("N.setup.4", {"colour": "#C0C0C0"}, "N.setup.4"),
        case("N.setup.4", {"colour": "#10103B"}, "N.setup.4"),
        case("N.setup.7", {"capital": "21"}, "N.setup.7"),
        case("N.setup.8", {"capital": "30", "provinces": ["29"]}, "N.setup.8"),
        case("N.setup.8", {"provinces": ["1"]}, "N.setup.8"),
        case("N.setup.8", {"provinces": ["53", "45"]}, "N.setup.8"),
        case("N.trait.1", {"traits": ["hardy", "hardy"]}, "N.trait.1"),
        case("N.trait.1", {"traits": ["timid", "warlike"]}, "N.trait.1"),
        case("N.trait.1", {"traits": ["timid", "unready", "sparse"]}, "N.trait.1"),
        case("N.research.7", {"technologies": ["steel"]}, "N.research.7"),
        case("N.research.7", {"technologies": ["drill", "ritual"]}, "N.research.7"),
        case("N.trait.6", {"traits": ["precocious"], "technologies": ["drill", "drill"]}, "N.trait.6"),
    ],
)
def test_what_a_second_sheet_cannot_say(change, rule):
    match = give(start(), SHEET | {"name": "The First", "colour": "#101000", "provinces": ["29"]})
    with pytest.raises(Refusal) as refused:
        give(match, SHEET | {"capital": "54"} | change)
    assert refused.value.rule == rule


def test_traits_cost_what_the_rulebook_says():
    match = start()
    costs = {"builders": 5, "warlike": 4, "stalwart": 3, "scholarly": 2, "precocious": 2, "numerous": 2}
    costs |= {"settled": 1, "mountaineers": 1, "seafarers": 1, "hardy": 1}
    costs |= {"timid": -3, "unready": -2, "unlettered": -2, "sparse": -1}
    assert {key: 6 - match.driver.game.lore.points_left("small", [key]) for key in costs} == costs


def test_every_run_of_picks_makes_a_legal_sheet():
    form, chance = give(start(), SHEET).questions[0].form, Random(1)
    for _ in range(100):
        form.check(answer := random_answer(form, chance.random))
        assert mended(form, answer) == answer


@pytest.mark.rule("N.setup.1")
@pytest.mark.parametrize(
    ("players", "options", "npcs"), [(1, {}, 5), (4, {}, 2), (8, {}, 0), (2, {"npc_count": "1"}, 1)]
)
def test_npcs_are_seated_after_the_players(players, options, npcs):
    match = start(players, **options)
    for _ in range(players):
        give(match, {})
    assert [nation.npc for nation in nations(match)] == [False] * players + [True] * npcs
    assert players < 4 or tuple(nation.banner for nation in nations(match)[:players]) != match.rules.seat_ids


@pytest.mark.parametrize(
    ("players", "options"),
    [
        (1, {"npc_count": 0}),
        (7, {"npc_count": 2}),
        (2, {"npc_capitals": "99"}),
        (2, {"npc_capitals": "1, 2"}),
        (6, {"npc_capitals": "1"}),
    ],
)
def test_a_table_that_cannot_be_seated_is_refused(players, options):
    with pytest.raises(BadSetup):
        start(players, **options)


@pytest.mark.rule("N.npc.3", "N.setup.12", "N.npc.4")
def test_an_npc_and_a_silent_player_found_and_deploy_alike():
    match = start(1, npc_count=1)
    give(give(match, match.questions[0].form.default()), match.questions[0].form.default())
    assert [(its.size, its.traits, len(its.technologies)) for its in nations(match)] == [
        ("medium", ["stalwart", "hardy"], 1)
    ] * 2
    assert lands(match) == [["1", "2", "3"], ["35", "45", "54"]]
    game = match.driver.game
    for name, order in zip(game.state.nations, (["1", "2", "3"], ["54", "35", "45"]), strict=True):
        dealt = (order * 4)[: strength.limit(game, name)]
        assert [game.state.provinces[key].armies for key in order] == [dealt.count(key) for key in order]
        assert "camp" in game.state.provinces[order[1]].improvements


@pytest.mark.rule("N.npc.1")
def test_the_host_may_keep_capitals_for_the_npcs():
    match = start(1, npc_count=2, npc_capitals="Province 21, 40")
    with pytest.raises(Refusal, match="adjacent to another Capital"):
        give(match, SHEET)
    assert [nation.capital for nation in nations(give(match, SHEET | {"capital": "1"}))] == ["1", "21", "40"]


def hemmed_in(scenario, free):
    """The second sheet is asked for again, with only these Provinces left."""
    match = give(start(2, scenario, npc_count=0), {"name": "First"})
    game = match.driver.game
    for key, province in game.state.provinces.items():
        province.owner = None if key in free else "First"
    game.next(found_nation(match.questions[0].seat))
    return Match.start(match.rules, match.luck, state=game.root), game.state.layout


@pytest.mark.rule("N.setup.8")
def test_a_nation_takes_the_largest_group_that_is_left():
    match, _ = hemmed_in("reference", ["20", "53", "54"])
    with pytest.raises(Refusal, match="no room for 2"):
        give(match, SHEET | {"size": "large"})
    assert lands(give(match, {"size": "large", "capital": "54"}))[1] == ["53", "54"]


@pytest.mark.rule("N.setup.8")
def test_with_no_capital_left_the_picking_starts_again_on_a_new_map():
    match, _ = hemmed_in("new-world", [])
    assert nations(match) == []
    assert match.driver.game.state.layout != start(2, "new-world").driver.game.state.layout
    assert give(give(match, {}), {}).questions[0].kind.name == "nations.deployment"


@pytest.mark.rule("N.map.15", "N.map.16")
def test_eight_of_all_the_provinces_are_drawn_as_populous_after_the_sheets():
    match = give(start(npc_count=0), SHEET)
    provinces = match.driver.game.state.provinces
    assert not any(province.populous for province in provinces.values())
    give(match, SHEET | {"capital": "54"})
    assert [key for key in provinces if provinces[key].populous] == ["1", "2", "3", "4", "5", "6", "7", "54"]


@pytest.mark.rule("N.setup.10", "N.setup.11", "N.move.3")
def test_turn_0():
    match = give(
        give(start(npc_count=0, event_chance=0), SHEET | {"provinces": ["21"]}), SHEET | {"capital": "54"}
    )
    for wrong, rule in (
        ({"place": ["21"] * 5}, "N.setup.11"),
        ({"place": ["12"]}, "N.setup.10"),
        ({"camp": "20"}, "N.capital.3"),
    ):
        with pytest.raises(Refusal, match=rule):
            give(match, wrong)
    give(match, {"place": ["21"] * 4})
    assert (match.driver.game.state.turn, match.driver.game.state.provinces["21"].armies) == (0, 0)
    state = give(match, {}).driver.game.state
    assert (state.turn, nations(match)[0].bank) == (1, 0)
    give(give(match, {"move": [{"from": "21", "to": "20", "armies": 4}]}), {})
    assert match.driver.game.state.provinces["20"].armies == 4
