"""Placing, building, moving and research, and the form that composes them."""

from random import Random

import pytest

from moothall.engine import Refusal
from moothall.engine.forms import mended, random_answer
from tests.games.nations.table import Table, case

ALL_WORKS = "architecture sanitation fortifications academics"


def table_of(sheet, **options):
    return Table(options, A=sheet, B="54")


@pytest.mark.parametrize(
    ("sheet", "places", "refusal"),
    [
        case(
            ["N.army.4", "N.capital.2", "N.build.8"], "*20 21+camp 29+fort fortifications", "20 21 29", None
        ),
        case(["N.army.5", "N.plague.3"], "*20+fort+infected fortifications", "20 20", None),
        case("N.army.5", "*20", "20 20", "N.army.5"),
        case("N.army.4", "*20 21", "21", "N.army.4"),
        case(["N.army.6", "N.tech.3"], "21+fort", "21", "N.army.6"),
        case("N.army.7", "*20:3 21+camp", "20 21", "N.army.7"),
        case("N.plague.2", "21+camp+infected", "21", "N.plague.2"),
    ],
)
def test_placement(sheet, places, refusal):
    table = table_of(sheet).order("A", place=places.split())
    if refusal:
        assert table.refuses("A") == refusal
    else:
        table.resolve()
        assert all(table[key].armies == places.count(key) for key in places.split())


@pytest.mark.rule("N.army.5")
def test_by_option_a_province_places_only_one():
    table = table_of("*20+fort fortifications", one_placement_per_province=True)
    assert table.order("A", place=["20", "20"]).refuses("A") == "N.army.5"


@pytest.mark.parametrize(
    ("sheet", "builds", "after"),
    [
        case("N.build.12", "20", ["settlement 20"], ["settlement"]),
        case(
            ["N.tech.2", "N.build.4"],
            "20+settlement+temple+fort architecture",
            ["city 20"],
            ["city", "temple", "fort"],
        ),
        case("N.tech.8", "20+city sanitation", ["metropolis 20"], ["metropolis"]),
        case(
            ["N.tech.3", "N.trait.2"],
            "20 fortifications builders",
            ["fort 20", "temple 20"],
            ["temple", "fort"],
        ),
        case(
            ["N.tech.11", "N.tech.5"],
            "20 academics engineering",
            ["academy 20", "camp 20"],
            ["camp", "academy"],
        ),
        case(
            ["N.build.7", "N.tech.13", "N.build.2"],
            "20+metropolis bureaucracy",
            ["dismantle-metropolis 20", "settlement 20"],
            ["settlement"],
        ),
        case("N.build.1", "20 1 2 3 4 5 6 7 8 9", ["camp 20", "temple 20"], ["camp", "temple"]),
        case("N.plague.5", "20+infected", ["settlement 20"], ["settlement"]),
        case("N.capital.3", "*20+temple+fort", ["settlement 20"], ["settlement", "temple", "fort"]),
    ],
)
def test_building(sheet, builds, after):
    assert table_of(sheet).build("A", *builds).resolve()[20].improvements == after


@pytest.mark.parametrize(
    ("sheet", "builds", "refusal"),
    [
        case("N.build.1", "20 1 2 3 4 5 6 7 8", ["camp 20", "temple 20"], "N.build.1"),
        case("N.build.6", "20+temple", ["dismantle-temple 20", "camp 20"], "N.build.1"),
        case("N.build.4", "20+settlement architecture", ["city 20", "camp 20"], "N.build.1"),
        case("N.build.2", "20", ["temple 21"], "N.build.2"),
        case("N.build.3", "20+temple", ["temple 20"], "N.build.3"),
        case("N.build.3", "20+city", ["settlement 20"], "N.build.3"),
        case(["N.build.3", "N.build.9"], "20+camp+city+fort", ["temple 20"], "N.build.3"),
        case("N.build.5", f"20 builders {ALL_WORKS}", ["settlement 20", "city 20"], "N.build.5"),
        case("N.build.5", f"20+settlement builders {ALL_WORKS}", ["city 20", "metropolis 20"], "N.build.5"),
        case("N.build.14", f"20+settlement {ALL_WORKS}", ["metropolis 20"], "N.build.4"),
        case("N.build.13", "20+settlement", ["city 20"], "N.research.6"),
        case("N.build.14", "20+city architecture", ["metropolis 20"], "N.research.6"),
        case("N.build.17", "20", ["fort 20"], "N.research.6"),
        case("N.build.18", "20", ["academy 20"], "N.research.6"),
        case("N.capital.3", "*20", ["camp 20"], "N.capital.3"),
        case("N.plague.4", "20+settlement+infected architecture", ["city 20"], "N.plague.4"),
    ],
)
def test_what_cannot_be_built(sheet, builds, refusal):
    assert table_of(sheet).build("A", *builds).refuses("A") == refusal


@pytest.mark.rule("N.build.4", "N.build.9")
def test_by_option_upgrades_are_free_and_the_camp_takes_no_slot():
    table = table_of("20+camp+settlement+fort architecture", free_upgrades=True, camp_takes_no_slot=True)
    assert table.build("A", "temple 20", "city 20").resolve()[20].improvements == [
        "camp",
        "city",
        "temple",
        "fort",
    ]


@pytest.mark.rule("N.build.8", "N.build.10", "N.build.11")
def test_a_camp_that_moves_places_at_its_old_site_and_at_the_new_one_next_turn():
    table = table_of("20+camp+temple 21")
    assert table.build("A", "camp 21").order("A", place=["21"]).refuses("A") == "N.army.4"
    table.build("A", "camp 21").order("A", place=["20"]).resolve().order("A", place=["21"]).resolve()
    assert (table[20].improvements, table[21].improvements) == (["temple"], ["camp"])
    assert table.held(20, 21) == [("A", 1), ("A", 1)]


@pytest.mark.parametrize(
    ("moves", "refusal"),
    [
        case(["N.map.8", "N.map.10"], [(12, 22, 1)], "N.map.10"),
        case(["N.move.1", "N.basics.4"], [(12, 29, 1)], "N.map.10"),
        case("N.move.1", [(12, 21, 2), (21, 20, 1)], "N.move.2"),
        case("N.move.2", [(12, 21, 2), (12, 11, 1)], "N.move.2"),
        case("N.move.1", [(12, 21, -1)], "N.move.1"),
        case("N.basics.4", [(54, 53, 1)], "N.move.1"),
    ],
)
def test_what_cannot_move(moves, refusal):
    table = table_of("*12:2 21").order("A", place=["12"])
    for move in moves:
        table.move("A", *move)
    assert table.refuses("A") == refusal


@pytest.mark.rule("N.turn.4", "N.turn.5", "N.basics.3")
def test_orders_are_sealed_replaceable_and_refused_whole():
    table = table_of("20")
    before = table.open().match.view("cross").state()
    table.answer("A", {"build": [{"what": "camp", "in": "20"}]})
    table.answer("A", {"build": [{"what": "temple", "in": "20"}]})
    assert table.order("A", research="drill", place=["20"]).refuses("A") == "N.army.4"
    assert table.match.view("cross").state() == before
    assert (table.resolve()[20].improvements, table["A"].project) == (["temple"], None)


@pytest.mark.rule("N.research.4", "N.event.7", "N.research.5", "N.event.8", "N.turn.6")
@pytest.mark.parametrize(("wise_man", "turn", "bank"), [(None, 7, 1), ("wise-man", 6, 0)])
def test_example_7_research(wise_man, turn, bank):
    table = table_of("*20+settlement masonry scholarly").order("A", research="architecture").resolve()
    while "architecture" not in table["A"].technologies:
        table.upkeep(wise_man if table.state.turn == 3 else None)
        assert table.build("A", "city 20").refuses("A") == "N.research.6"
        table.resolve()
    assert (table.state.turn, table["A"].bank, table["A"].project) == (turn, bank, None)
    assert table.build("A", "city 20").resolve()[20].improvements == ["city"]


@pytest.mark.rule("N.research.3", "N.research.4")
def test_each_project_keeps_its_progress_and_idle_points_are_banked():
    table = table_of("*20 masonry").resolve().order("A", research="drill").resolve()
    assert table.order("A", research="writing").resolve()["A"].progress == {"drill": 4, "writing": 2}
    assert [table.order("A", research=key).refuses("A") for key in ("masonry", "roads", "horde")] == [
        "N.research.3"
    ] * 3


@pytest.mark.rule("N.research.2")
def test_points_are_counted_after_the_attacks():
    assert Table(A="20:1", B="21+academy 54").move("A", 20, 21, 1).resolve()["A"].bank == 2


@pytest.mark.rule("N.turn.6")
def test_a_nation_whose_player_resigns_plays_on_as_an_npc():
    table = Table(turn=50, A="*20 21", B="54").open()
    table.outcomes.append(table.match.act("chevron", "nations.resign", True))
    assert table.resolve().held(20) == [("A", 1)]
    assert table.winners == ["B"]


RICH = f"*20:2+settlement 21:3+camp+city+fort 29:1+infected+settlement holy-war builders {ALL_WORKS}"


@pytest.mark.parametrize("options", [{}, {"free_upgrades": True, "camp_takes_no_slot": True}])
def test_every_run_of_picks_is_legal_and_a_page_can_rebuild_it(options):
    form, chance = Table(options, A=RICH, B="12:2 ismere").question("A").form, Random(1)
    for _ in range(150):
        answer = random_answer(form, chance.random)
        form.check(answer)
        assert mended(form, answer) == answer
        for part, key in (("move", "armies"), ("build", "in")):
            if part in answer:
                half = answer | {
                    part: [*answer[part][:-1], {k: v for k, v in answer[part][-1].items() if k != key}]
                }
                assert mended(form, half) == half


@pytest.mark.parametrize(
    "answer", [None, [], {"place": "20"}, {"move": [{"from": "20"}]}, {"fly": 1}, {"crusade": ""}]
)
def test_an_answer_of_the_wrong_shape_is_refused(answer):
    with pytest.raises(Refusal):
        table_of(RICH).open().answer("A", answer)


def test_each_attack_shows_its_chance_before_and_after_it_is_picked():
    table = Table(A="20:3", B="21:2")
    form, words = table.question("A").form, table.rules.words
    move = {"from": "20"}
    assert next(form.choices({"move": [move]})).look("21").text == "55% with 3. 2 Armies"
    move["to"] = "21"
    assert next(form.choices({"move": [move]})).look(3).text == "55% (425/768)"
    move["armies"] = 3
    assert (
        form.say({"move": [move]}, words)
        == "Attack Province 21 with 3 Armies from Province 20: 55% (425/768)"
    )
