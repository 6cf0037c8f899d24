import pytest

from tests.games.houses.table import LANDS, Table


def holding(count):
    return " ".join(LANDS[:count])


@pytest.mark.rule("H.victory.2")
@pytest.mark.parametrize(
    ("lands", "rest", "winners"),
    [(15, "duke 50", ["A"]), (14, "duke 50", None), (15, "duke 49", None), (15, "count 50", None)],
)
def test_a_duke_with_15_territories_and_50_prestige_wins(lands, rest, winners):
    assert Table(A=f"{holding(lands)} {rest}", B="dum").resolve().winners == winners


def last_step(options=None, court=False):
    return Table(options, A=f"{holding(14)} duke 51", B="dum").open(court).attack("A", "western-rexia", bid=3)


@pytest.mark.rule("H.victory.2", "H.victory.3", "H.court.5", "H.turn.2")
def test_example_10_the_last_step():
    table = last_step().resolve()
    assert (table.prestige["A"], table.winners) == (50, ["A"])
    table = (
        last_step(court=True).order("A", court="strengthen-ties").order("B", court="denounce", denounce="A")
    )
    table.resolve().vote(B={"denounce A": "for"})
    assert (table.prestige["A"], table.winners) == (45, None)


@pytest.mark.rule("H.victory.3")
@pytest.mark.parametrize("instant", [False, True])
def test_an_instant_victory_comes_after_any_step(instant):
    options, winners = {"instant_victory": instant}, ["A"] if instant else None
    table = last_step(options, court=True).order("B", court="denounce", denounce="A")
    assert table.resolve().winners == winners
    assert Table(options, A=f"{holding(15)} duke prestigious 48", B="dum").open().winners == winners
    for rest, step in (("duke 48", {"marry": "B"}), ("count 65", {"rank": "duke"})):
        table = Table(options, A=f"{holding(15)} {rest}", B="dum").order("A", **step).order("B", marry="A")
        if "rank" in step:
            table.order("B", marry=None)
        assert table.attack("A", "olm", bid=20).resolve().winners == winners


@pytest.mark.rule("H.victory.4")
def test_the_last_house_alive_wins():
    assert Table(A="fastdam", B="vinland").attack("B", "fastdam").resolve().winners == ["B"]


@pytest.mark.rule("H.victory.5")
@pytest.mark.parametrize(
    ("a", "b", "winners"),
    [("vinland", "9 duke", ["A"]), ("duke", "1", ["B"]), ("viscount", "", ["A"]), ("", "", ["A", "B"])],
)
def test_after_turn_60_land_then_prestige_then_rank_decide(a, b, winners):
    table = Table(turn=59, A=f"fastdam {a}", B=f"dum {b}").resolve()
    assert table.winners is None
    assert table.resolve().winners == winners


@pytest.mark.rule("H.victory.5")
@pytest.mark.parametrize(("limit", "turn", "winners"), [(5, 5, ["A"]), (5, 9, ["A"]), (0, 60, None)])
def test_the_turn_limit_can_be_moved_or_lifted(limit, turn, winners):
    """A host's correction can put the Turn past it."""
    assert Table({"turn_limit": limit}, turn=turn, A="fastdam 1", B="dum").resolve().winners == winners
