"""Plague, events and attrition."""

from collections import Counter

import pytest

from tests.games.nations.table import Table, case


def fates(sheet, **options):
    """What each face of the die does to a plague in 20, beside a town in 21."""
    found = Counter()
    for die in range(1, 7):
        table = Table(options, A=f"20+infected {sheet}", B="21+settlement").upkeep(plague_20=die)
        found[table[20].infected, table[21].infected] += 1
    return found[True, True], found[True, False], found[False, False]


@pytest.mark.parametrize(
    ("sheet", "faces"),
    [
        case("N.plague.7", "", (3, 2, 1)),
        case("N.tech.6", "herbalism", (3, 2, 1)),
        case("N.tech.7", "pharmacy", (2, 2, 2)),
        case(["N.plague.8", "N.tech.8"], "pharmacy sanitation", (1, 2, 3)),
        case(["N.trait.11", "N.deity.5"], "hardy oshuna", (1, 2, 3)),
    ],
)
def test_example_8_how_often_plague_spreads_lingers_and_ends(sheet, faces):
    assert fates(sheet) == faces


@pytest.mark.rule("N.plague.8")
def test_by_option_only_one_technology_counts():
    assert fates("pharmacy sanitation hardy", plague_bonus_once=True) == (1, 2, 3)


@pytest.mark.rule("N.plague.10", "N.plague.11")
@pytest.mark.parametrize(
    ("first", "dice", "town"),
    [
        (False, [4], "metropolis"),
        (False, [3, 4], "city"),
        (False, [3, 3, 3, 4], "settlement"),
        (True, [4], "city"),
    ],
)
def test_example_8_a_town_drops_a_level_for_each_turn_that_plague_persists(first, dice, town):
    table = Table({"plague_degrades_first": first}, A="20+metropolis+infected pharmacy sanitation", B="54")
    for die in dice:
        table.upkeep(plague_20=die)
    assert (table[20].improvements, table[20].infected) == ([town], False)


@pytest.mark.rule("N.plague.9", "N.plague.6", "N.plague.11", "N.plague.1")
@pytest.mark.parametrize(("to_all", "sick"), [(False, ["20", "29"]), (True, ["20", "21", "29"])])
def test_plague_spreads_to_adjacent_towns_that_have_not_had_it_this_upkeep(to_all, sick):
    sheet = "11+settlement+infected 19+temple 20+infected 21+city 30+city"
    table = Table({"plague_spreads_to_all": to_all}, A=sheet, B="29+city+populous")
    table.upkeep(plague_11=6, plague_20=1, spread_20=2)
    assert [key for key, province in table.state.provinces.items() if province.infected] == sick
    assert (table[29].improvements, table[29].populous, len(table.events("plague-rolled"))) == (
        ["city"],
        False,
        2,
    )


@pytest.mark.rule("N.event.1")
@pytest.mark.parametrize(("options", "faces"), [({}, 3), ({"event_chance": 0}, 0), ({"event_chance": 5}, 5)])
def test_how_many_faces_bring_an_event(options, faces):
    def befalls(die):
        table = Table(options, A="20", B="54")
        table.script = {"event": [die]}
        return bool(table._run([table.rules.steps["nations.upkeep"]()]).events("befell"))

    assert [befalls(die) for die in range(1, 7)] == [True] * faces + [False] * (6 - faces)


@pytest.mark.parametrize(
    ("event", "targets"),
    [
        case("N.event.2", "outbreak", 3),
        case("N.event.2", "earthquake", 2),
        case("N.event.2", "emigration", 2),
        case(["N.event.2", "N.event.10"], "immigration", 51),
    ],
)
def test_an_event_is_one_of_five_and_is_drawn_among_its_targets(event, targets):
    table = Table(A="20+infected 21+temple+populous 29+camp", B="54")
    table[1].populous = True
    sizes = {draw.purpose: draw.size for draw in table.upkeep(event, plague_20=4).match.opening.draws}
    assert (sizes["2/fortune"], sizes["2/target"]) == (5, targets)


@pytest.mark.rule("N.event.1")
def test_an_event_without_a_target_does_nothing():
    assert Table(A="20", B="54").upkeep("wise-man").log[1:] == [
        "An event (rolled 3): Wise Man, which finds no target."
    ]


@pytest.mark.rule("N.event.3", "N.tech.6", "N.plague.6")
@pytest.mark.parametrize(
    ("knows", "die", "struck"), [("", 4, True), ("herbalism", 3, True), ("herbalism", 4, False)]
)
def test_an_outbreak_infects_unless_herbalism_stops_it(knows, die, struck):
    table = Table(A=f"20+populous {knows}", B="54").upkeep("outbreak", target=1, resist=die)
    assert (table[20].infected, table[20].populous) == (struck, not struck)


@pytest.mark.parametrize(
    ("sheet", "lots", "left"),
    [
        case(["N.event.4", "N.event.5"], "20+city+temple+fort", [1, 1], ["settlement", "fort"]),
        case("N.event.4", "20+city+temple+fort", [3, 2], ["city"]),
        case("N.deity.1", "20+city+temple+fort elkaton", [3, 2], ["city", "temple"]),
        case("N.event.5", "20+metropolis", [], ["city"]),
        case("N.event.5", "20+camp", [], []),
    ],
)
def test_example_9_an_earthquake(sheet, lots, left):
    assert Table(A=sheet, B="54").upkeep("earthquake", earthquake_20=lots)[20].improvements == left


@pytest.mark.rule("N.event.6", "N.event.9")
def test_people_come_and_go():
    table = Table(A=" ".join(f"{key}+populous" for key in range(1, 9)), B="54")
    assert table.upkeep("immigration", target=1)[9].populous
    assert not table.upkeep("emigration", target=2)[2].populous


@pytest.mark.rule("N.event.8")
def test_a_wise_man_teaches_nothing_until_research():
    table = Table(A="20", B="54")
    table["A"].project, table["A"].progress = "drill", {"drill": 9}
    assert table.upkeep("wise-man").order("A", research="writing").resolve()["A"].technologies == []
    assert table.order("A", research="drill").resolve()["A"].technologies == ["drill"]


@pytest.mark.rule("N.army.8", "N.army.9", "N.army.7", "N.army.3")
def test_example_10_attrition():
    table = Table(A="12:3+camp 20:3 21:1 horde", B="54")
    for left in ([2, 3, 1], [2, 2, 1], [2, 2, 1]):
        assert [armies for _, armies in table.upkeep().held(12, 20, 21)] == left
        assert table.order("A", place=["12"]).refuses("A") == "N.army.7"
        table.resolve()
