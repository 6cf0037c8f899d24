import pytest

from moothall.games.thrones.steps.march import marches
from moothall.games.thrones.steps.westeros import westeros_card
from moothall.games.thrones.testing import Table
from tests.games.thrones.shortcuts import levy, march, refused

# Stark holds Winterfell's one barrel, and none of these has another.
BARREN = ["karhold", "castle-black", "white-harbor", "moat-cailin", "the-twins", "flints-finger"]
ONE_BARREL = [
    "the-stony-shore",
    "widows-watch",
    "greywater-watch",
    "the-fingers",
    "seagard",
    "riverrun",
    "kingswood",
]
PRINTED = {
    0: [2, 2],
    1: [3, 2],
    2: [3, 2, 2],
    3: [3, 2, 2, 2],
    4: [3, 3, 2, 2],
    5: [4, 3, 2, 2],
    6: [4, 3, 2, 2, 2],
}


def recount(level, armies):
    """Stark has armies of these sizes when a Supply card finds it with `level` barrels."""
    table = Table()
    del table.state.homes["winterfell"]
    table.state.power_tokens = dict.fromkeys(ONE_BARREL[:level], "stark")
    units = iter(["footman"] * 10 + ["knight"] * 5)
    for area, size in zip(BARREN, armies, strict=False):
        table.put("stark", area, *(next(units) for _ in range(size)))
    table.run(westeros_card("supply"))
    return table


def over_the_limit(table):
    return table.asked == [("stark", "disband")] or bool(table.events("units-destroyed"))


@pytest.mark.rule("T.supply.1", "T.supply.2", "T.westeros.7")
@pytest.mark.parametrize(("level", "armies"), PRINTED.items())
def test_each_level_feeds_its_armies_and_not_one_unit_more(level, armies):
    assert not over_the_limit(recount(level, armies))
    assert not over_the_limit(recount(level, armies[::-1]))
    assert over_the_limit(recount(level, [*armies, 2]))
    for place in range(len(armies)):
        assert over_the_limit(recount(level, [size + (n == place) for n, size in enumerate(armies)]))


@pytest.mark.rule("T.supply.2", "T.terms.5")
def test_lone_units_are_not_armies():
    assert not over_the_limit(recount(0, [2, 2, 1, 1, 1, 1]))


@pytest.mark.rule("T.supply.2", "T.terms.5")
@pytest.mark.parametrize(
    ("area", "kind", "routed"),
    [("bay-of-ice", "ship", False), ("port-of-winterfell", "ship", False), ("karhold", "knight", True)],
)
def test_ships_and_routed_units_make_armies_too(area, kind, routed):
    table = Table()
    table.put("stark", "winterfell", "footman", "footman")
    table.put("stark", "white-harbor", "footman", "footman")
    table.put("stark", area, kind, kind, routed=routed)
    table.run(westeros_card("supply"))
    table.answer("stark", [f"{area}/stark/{kind}" + "/routed" * routed])
    assert len(table.units(area)) == 1


@pytest.mark.rule("T.supply.3", "T.terms.7")
def test_a_recount_counts_barrels_under_units_tokens_and_homes():
    table = Table()
    table.put("stark", "blackwater", "footman")
    table.put("stark", "highgarden", "footman")
    table.state.power_tokens["seagard"] = "greyjoy"
    table.run(westeros_card("supply"))
    levels = {house: own.supply for house, own in table.state.houses.items()}
    assert levels == {"stark": 5, "greyjoy": 2, "lannister": 2, "baratheon": 1, "martell": 1, "tyrell": 0}


@pytest.mark.rule("T.supply.3")
def test_seven_barrels_give_level_six():
    assert recount(7, []).state.houses["stark"].supply == 6


@pytest.mark.rule("T.supply.3", "T.terms.9")
def test_each_house_recounts_and_reconciles_before_the_next():
    table = Table()
    table.state.tracks["iron-throne"].reverse()
    table.put("baratheon", "dragonstone", "footman", "footman", "knight", "knight")
    table.put("greyjoy", "pyke", "footman", "footman", "knight", "knight")
    table.run(westeros_card("supply"))
    assert table.asked == [("greyjoy", "disband")]
    assert table.state.houses["baratheon"].supply == 2
    table.answer("greyjoy", ["pyke/greyjoy/knight"])
    assert table.asked == [("baratheon", "disband")]
    assert table.units("pyke") == ["greyjoy footman", "greyjoy footman", "greyjoy knight"]


@pytest.mark.rule("T.supply.4")
def test_barrels_won_and_lost_wait_for_the_next_recount():
    table = Table()
    table.put("stark", "searoad-marches", "footman", order="march")
    table.run(marches())
    table.answer("stark", march("searoad-marches", "lannisport", "footman"))
    assert (table.state.houses["stark"].supply, table.state.houses["lannister"].supply) == (1, 2)
    table.run(westeros_card("supply"))
    assert (table.state.houses["stark"].supply, table.state.houses["lannister"].supply) == (3, 0)


@pytest.mark.rule("T.supply.5")
def test_a_house_destroys_enough_units_and_no_more():
    table = recount(1, [3, 3, 2])
    big, other, small = (f"{area}/stark/footman" for area in BARREN[:3])
    for wrong in ([], [big], [small], [big, big, small], [big, other, small], ["pyke/greyjoy/footman"]):
        assert refused(table, "stark", wrong).rule == "T.supply.5"
    table.answer("stark", [other, small])
    assert [len(table.units(area)) for area in BARREN[:3]] == [3, 2, 1]


@pytest.mark.rule("T.supply.5")
def test_a_house_may_lose_more_units_than_another_choice_would_cost():
    table = recount(1, [3, 2, 2])
    table.answer("stark", ["karhold/stark/footman"] * 2)
    assert [len(table.units(area)) for area in BARREN[:3]] == [1, 2, 2]


@pytest.mark.rule("T.supply.6")
def test_no_march_may_break_the_limit():
    table = Table()
    table.put("stark", "winterfell", "footman", "footman", "footman")
    table.put("stark", "karhold", "knight", order="march")
    table.run(marches())
    assert refused(table, "stark", march("karhold", "winterfell", "knight")).rule in (
        "T.supply.6",
        "T.march.6",
    )


@pytest.mark.rule("T.supply.6", "T.muster.7")
def test_no_muster_may_break_the_limit():
    table = Table(3)
    table.state.tracks["iron-throne"] = ["stark", "baratheon", "lannister"]
    table.put("stark", "winterfell", "footman", "footman")
    table.run(westeros_card("mustering"))
    assert refused(table, "stark", [levy("winterfell", "footman")] * 2).rule == "T.muster.7"
    table.answer("stark", [levy("winterfell", "footman")])
    assert len(table.units("winterfell")) == 3


@pytest.mark.rule("T.supply.6")
def test_no_capture_of_ships_may_break_the_limit():
    table = Table()
    table.put("stark", "karhold", "footman", "footman", "footman")
    table.put("stark", "searoad-marches", "footman", order="march")
    table.put("lannister", "port-of-lannisport", "ship", "ship", "ship")
    table.run(marches())
    table.answer("stark", march("searoad-marches", "lannisport", "footman"))
    refused(table, "stark", 3)
    table.answer("stark", 2)
    assert table.units("port-of-lannisport") == ["stark ship"] * 2
