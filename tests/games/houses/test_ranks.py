import pytest

from tests.games.houses.table import FAIL, LANDS, Table


def holding(count):
    return " ".join(LANDS[:count])


@pytest.mark.rule("H.rank.2", "H.rank.3", "H.rank.4")
@pytest.mark.parametrize(
    ("start", "goal", "lands", "cost"),
    [("", "viscount", 2, 3), ("viscount", "count", 3, 7), ("count", "duke", 5, 15)],
)
def test_each_rank_needs_its_land_and_its_price(start, goal, lands, cost):
    def rise(lands, prestige):
        table = Table(A=f"{holding(lands)} {start} {prestige}", B="dum").order("A", rank=goal).resolve()
        return table.ranks[0] == goal, table.prestige["A"]

    assert rise(lands, cost) == (True, 0)
    assert rise(lands - 1, cost) == (False, cost)
    assert rise(lands, cost - 1) == (False, cost - 1)


@pytest.mark.rule("H.rank.1", "H.rank.5")
@pytest.mark.parametrize(
    ("lands", "prestige", "rank", "left"), [(5, 25, "duke", 0), (5, 24, "count", 14), (2, 25, "viscount", 22)]
)
def test_several_steps_are_bought_until_one_fails(lands, prestige, rank, left):
    table = Table(A=f"{holding(lands)} {prestige}", B=f"dum {rank}").order("A", rank="duke").resolve()
    assert (table.ranks, table.prestige["A"]) == ([rank, rank], left)


@pytest.mark.rule("H.rank.6", "H.conquest.15")
@pytest.mark.parametrize(("prestige", "attacks", "left"), [(10, 2, -4), (9, 1, 6)])
def test_a_second_attack_stands_or_falls_with_the_promotion(prestige, attacks, left):
    table = Table(A=f"{holding(3)} {prestige}", B="burgia").at_peace("A", "B", 4).order("A", rank="count")
    table.attack("A", "jurgia", dice=FAIL).attack("A", "burgia", "economy", 5, FAIL).resolve()
    assert (len(table.rolled), table.prestige["A"], len(table.peaces)) == (attacks, left, 2 - attacks)


@pytest.mark.rule("H.rank.7", "H.rank.8")
@pytest.mark.parametrize(
    ("lands", "per_step", "rank", "loss"),
    [(5, False, "duke", 0), (4, False, "count", 5), (1, False, "baron", 5), (1, True, "baron", 15)],
)
def test_a_duke_short_of_land_falls_only_at_court(lands, per_step, rank, loss):
    table = Table({"degrade_per_step": per_step}, A=f"{holding(lands)} duke", B="dum").resolve()
    assert table.ranks[0] == "duke"
    table.open(court=True).resolve()
    assert (table.ranks[0], table.prestige["A"]) == (rank, -loss)


@pytest.mark.rule("H.rank.8")
def test_land_won_back_before_the_court_saves_the_rank():
    table = Table(A="fastdam viscount", B="dum").open(court=True).attack("A", "vinland").resolve()
    assert table.ranks[0] == "viscount"
