import pytest

from moothall.engine import Refusal
from tests.games.houses.table import FAIL, Table


def neighbours(options=None, turn=1):
    return Table(options, turn=turn, A="fastdam burgia", B="vinland einzland", C="dum")


@pytest.mark.rule("H.peace.4")
@pytest.mark.parametrize(
    ("options", "prestige"), [({}, [2, 2, 4, 4, 4, 6]), ({"peace_pays_seldom": True}, [2, 2, 2, 2, 2, 4])]
)
def test_every_peace_pays_unless_the_table_limits_renewals(options, prestige):
    table, seen = Table(options, A="fastdam", B="dum"), []
    for turn in range(1, 7):
        table.open()
        if turn in (1, 3, 6):
            table.swear("A", "B", turn + 2)
        seen.append(table.resolve().prestige["B"])
    assert (seen, table.peaces) == (prestige, [("A", "B", 8)])


@pytest.mark.rule("H.peace.1", "H.peace.2", "H.peace.4", "H.peace.5")
def test_matching_offers_make_a_peace_with_each_partner():
    table = neighbours().swear("A", "B", 3).swear("A", "C", 6).resolve()
    assert table.peaces == [("A", "B", 3), ("A", "C", 6)]
    assert table.prestige == {"A": 4, "B": 2, "C": 2}
    assert table.open().refuses("B", {"peace": [{"house": "A", "ends": 5}]}) == "H.peace.5"


@pytest.mark.rule("H.peace.1", "H.peace.2")
def test_unmatched_offers_lapse():
    table = neighbours().order("A", peace=[{"house": "B", "ends": 4}, {"house": "C", "ends": 4}])
    table.order("B", peace=[{"house": "A", "ends": 5}]).resolve()
    assert table.order("C", peace=[{"house": "A", "ends": 4}]).resolve().peaces == []


@pytest.mark.rule("H.peace.3")
def test_example_6_a_peace_of_turn_4_ends_at_6_to_9():
    for ends in (5, 10):
        assert neighbours(turn=4).swear("A", "B", ends).refuses("A") == "H.peace.3"
    for ends in (6, 9):
        assert neighbours(turn=4).swear("A", "B", ends).resolve().peaces == [("A", "B", ends)]


@pytest.mark.rule("H.peace.2", "H.peace.6", "H.peace.7", "H.peace.8")
@pytest.mark.parametrize(
    ("renounced", "attack", "cost"), [(0, 4, 4), (0, 7, 4), (0, 8, 0), (5, 5, 4), (5, 6, 0)]
)
def test_example_6_attacking_a_partner_costs_4_while_the_peace_binds(renounced, attack, cost):
    table = neighbours(turn=4)
    for turn in range(4, attack + 1):
        table.open()
        if turn == 4:
            table.swear("A", "B", 8)
        if turn == renounced:
            table.order("A", renounce=["B"])
        if turn == attack:
            table.attack("A", "vinland", dice=FAIL)
        table.resolve()
    assert (table.prestige["A"], table.peaces) == (2 - cost, [])


@pytest.mark.rule("H.peace.9", "H.conquest.15")
def test_each_side_pays_once_for_a_broken_peace_after_its_bids():
    table = Table(A="fastdam burgia count 3", B="vinland einzland").at_peace("A", "B", 3)
    table.attack("A", "vinland", "military", 3, FAIL).attack("A", "einzland", "economy", dice=FAIL)
    table.attack("B", "burgia", dice=FAIL).resolve()
    assert table.rolled[0][0] == (3, 3)
    assert table.prestige == {"A": 3 - 3 + 1 - 4, "B": 2 - 4}


@pytest.mark.rule("H.marriage.4", "H.marriage.5", "H.marriage.6", "H.marriage.7")
def test_example_4_a_wedding():
    table = Table(A="olm viscount", B="borderia duke arch-marshal margrave-of-borderia -2")
    assert table.at_peace("A", "B", 3).wed("A", "B").resolve().prestige == {"A": 8, "B": 4}


@pytest.mark.rule("H.marriage.1", "H.marriage.3")
def test_only_two_who_name_each_other_marry():
    table = neighbours().wed("A", "B").order("C", marry="A").resolve()
    assert (table.state.marriages, table.prestige) == ([("A", "B")], {"A": 2, "B": 2, "C": 0})


@pytest.mark.rule("H.marriage.2")
def test_a_house_may_marry_another_but_not_its_spouse_again():
    table = neighbours().married("A", "B").open()
    assert table.refuses("B", {"marry": "A"}) == "H.marriage.2"
    assert table.wed("A", "C").resolve().state.marriages == [("A", "B"), ("A", "C")]


@pytest.mark.rule("H.marriage.8")
def test_a_renounced_peace_counts_at_the_wedding_and_a_later_one_does_not():
    renounced = neighbours().at_peace("A", "B", 5).wed("A", "B").order("A", renounce=["B"]).resolve()
    later = neighbours().wed("A", "B").resolve().swear("A", "B", 5).resolve()
    assert (renounced.prestige["A"], later.prestige["A"]) == (2 + 2, 2 + 2)


@pytest.mark.rule("H.marriage.8")
@pytest.mark.parametrize(("income", "prestige"), [(False, [0, 0, 0]), (True, [4, 2, 2])])
def test_a_marriage_pays_income_only_by_option(income, prestige):
    table = neighbours({"marriage_income": income}).married("A", "B").married("A", "C").open()
    assert list(table.prestige.values()) == prestige


@pytest.mark.rule("H.marriage.9")
def test_a_marriage_outlasts_an_attack_and_can_be_made_again_after_a_death():
    table = neighbours().married("A", "B").attack("A", "vinland", dice=FAIL).resolve()
    assert (table.state.marriages, table.prestige["A"]) == ([("A", "B")], 0)
    assert table.open(event="death").wed("A", "B").resolve().prestige["A"] == 2


def shown_peace():
    return neighbours().open().act("A", "propose-peace", {"house": "B", "ends": 4})


@pytest.mark.rule("H.peace.10", "H.basics.4")
def test_a_shown_offer_reaches_only_the_house_it_names_which_can_agree():
    table = shown_peace().act("B", "agree", "a Blood Peace until Turn 4 with A")
    assert table.log("B")[-2:] == [
        "A offers B a Blood Peace until Turn 4.",
        "B agrees to a Blood Peace until Turn 4 with A.",
    ]
    assert table.log("C") == table.log()
    assert table.match.view(table.seat("C")).state()["houses"]["offers"] == []
    assert table.resolve().peaces == [("A", "B", 4)]


@pytest.mark.rule("H.peace.10")
def test_agreeing_amends_orders_already_sealed():
    table = shown_peace().order("B", peace=[{"house": "A", "ends": 6}]).swear("B", "C", 3)
    table.answer("B", table.orders["B"])
    table.act("B", "agree", "a Blood Peace until Turn 4 with A")
    assert table.resolve().peaces == [("A", "B", 4), ("B", "C", 3)]


@pytest.mark.rule("H.peace.10")
def test_a_withdrawal_is_told_and_overrules_the_sealed_orders():
    table = shown_peace().swear("A", "B", 4).act("A", "withdraw", "a Blood Peace until Turn 4 with B")
    assert table.log("B")[-1] == "A withdraws from a Blood Peace until Turn 4 with B."
    assert table.resolve().peaces == []


@pytest.mark.rule("H.marriage.10", "H.marriage.1")
def test_agreeing_to_a_marriage_replaces_any_other_offer():
    table = neighbours().wed("B", "C").act("B", "propose-marriage", "C").act("A", "propose-marriage", "B")
    table.act("B", "agree", "a Marriage with A")
    assert table.log("C")[-1] == "B withdraws from a Marriage with C."
    assert table.resolve().state.marriages == [("A", "B")]


@pytest.mark.rule("H.basics.5")
def test_a_proposal_binds_nobody_who_has_not_agreed():
    table = shown_peace().act("A", "propose-marriage", "B").resolve()
    assert (table.peaces, table.state.marriages) == ([], [])


@pytest.mark.rule("H.peace.10")
def test_no_offer_is_made_during_a_ballot():
    table = neighbours().open(court=True).order("A", court="denounce", denounce="B").resolve()
    with pytest.raises(Refusal):
        table.act("A", "propose-marriage", "B")
