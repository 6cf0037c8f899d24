import pytest

from moothall.games.houses.play import HEADS, TAILS
from tests.games.houses.table import Table

MARSHAL = "contest arch-marshal"


def court(options=None, lots=None, **houses):
    return Table(options, **(houses or {"A": "fastdam", "B": "olm", "C": "dum"})).open(
        court=True, **lots or {}
    )


def denounce(table, target, *houses):
    for house in houses:
        table.order(house, court="denounce", denounce=target)
    return table


def claim(table, title, *houses):
    for house in houses:
        table.order(house, court="contest", contest=title)
    return table


def counts(table):
    return [(event.ayes, event.noes) for event in table.events("motion-decided")]


@pytest.mark.rule("H.court.3", "H.court.7")
@pytest.mark.parametrize(
    "orders",
    [
        {"court": "denounce", "denounce": "A"},
        {"court": "denounce"},
        {"court": "denounce", "denounce": "B", "contest": "arch-marshal"},
        {"court": "strengthen-ties", "denounce": "B"},
        {"court": "contest", "contest": "emperor"},
        {"court": "feast"},
    ],
)
def test_a_house_takes_one_whole_action_and_not_against_itself(orders):
    assert court().refuses("A", orders) in ("H.court.3", "H.court.7", "H.title.1")


@pytest.mark.rule("H.court.4", "H.court.5", "H.court.10", "H.title.2")
def test_ties_and_an_unopposed_claim_need_no_ballot():
    table = court(A="fastdam", B="olm arch-treasurer -1").order("A", court="strengthen-ties")
    claim(table, "arch-marshal", "B").resolve()
    assert (table.match.questions, table.prestige) == ([], {"A": 5, "B": 0})
    assert table.state.titles == {"arch-treasurer": "B", "arch-marshal": "B"}


@pytest.mark.rule("H.court.5", "H.court.18")
@pytest.mark.parametrize(("vote", "gain"), [("for", 5), ("against", 0)])
def test_ties_go_to_the_vote_last_by_option(vote, gain):
    table = denounce(court({"vote_on_ties": True}).order("A", court="strengthen-ties"), "C", "B").resolve()
    assert [motion.id for motion in table.state.motions] == ["denounce C", "strengthen-ties A"]
    assert table.vote(B={"strengthen-ties A": vote}).prestige["A"] == gain


@pytest.mark.rule("H.court.6", "H.court.13", "H.court.15", "H.court.17")
@pytest.mark.parametrize(("coin", "left"), [(HEADS, 7), (TAILS, 17)])
def test_example_8_a_denouncement(coin, left):
    duke = "dum estia triangel murgia olm duke 22"
    lots = {"motion/denounce C": coin}
    table = court(lots=lots, A="fastdam vinland burgia count", B="palatia prince-of-palatia", C=duke)
    denounce(table, "C", "A").resolve()
    table.vote(A={"denounce C": "for"}, B={"denounce C": "for"}, C={"denounce C": ("against", 1)})
    assert (counts(table), table.prestige["C"]) == ([(4, 4)], left)
    assert "Denounce C: " in next(
        line for line in table.log() if "For: A (2), B (2). Against: C (3 and 1" in line
    )


@pytest.mark.rule("H.court.7", "H.court.17")
@pytest.mark.parametrize(("vote", "loss"), [("for", 10), ("against", 0)])
def test_denouncements_of_one_house_are_one_motion(vote, loss):
    table = denounce(court(), "C", "A", "B").resolve().vote(A={"denounce C": vote})
    assert table.prestige == {"A": 0, "B": 0, "C": -loss}


@pytest.mark.rule("H.court.14", "H.court.17")
@pytest.mark.parametrize(("coin", "loss"), [(HEADS, 10), (TAILS, 0)])
def test_default_ballots_abstain_and_leave_it_to_the_coin(coin, loss):
    table = denounce(court(lots={"motion/denounce C": coin}), "C", "A").resolve()
    for house in "ABC":
        table.answer(house, table.question(house).form.default())
    assert (counts(table), table.prestige["C"]) == ([(0, 0)], -loss)


@pytest.mark.rule("H.court.13", "H.title.9")
@pytest.mark.parametrize(("cumulative", "votes"), [(False, [1, 2, 2, 3]), (True, [1, 2, 3, 5])])
def test_votes_follow_rank_and_princely_titles(cumulative, votes):
    def cast(more):
        table = court(
            {"cumulative_votes": cumulative}, A=f"einzland palatia burgia vinland fastdam {more}", B="dum"
        )
        return counts(denounce(table, "B", "A").resolve().vote(A={"denounce B": "for"}))[0][0]

    assert [cast(rank) for rank in ("", "viscount", "count", "duke")] == votes
    assert cast("prince-of-einzland prince-of-palatia") == 3


@pytest.mark.rule("H.court.4", "H.court.14")
def test_the_ballot_counts_this_courts_degradations_claims_and_ties():
    table = court(A="fastdam duke", B="palatia", C="dum", D="olm").order("C", court="strengthen-ties")
    denounce(claim(table, "prince-of-palatia", "B"), "A", "D").resolve()
    table.vote(A={"denounce A": "against"}, B={"denounce A": "for"}, C={"denounce A": ("for", 1)})
    assert counts(table) == [(2 + 1 + 1, 1)]


@pytest.mark.rule("H.court.16")
def test_extra_votes_are_paid_in_agenda_order_and_dropped_when_the_purse_is_empty():
    table = denounce(denounce(court(A="fastdam 17", B="olm", C="dum"), "C", "B"), "A", "C").resolve()
    assert table.refuses("A", {"extra": {"denounce C": 1}}) == "H.court.16"
    table.vote(A={"denounce C": ("for", 2), "denounce A": ("for", 2)})
    assert (counts(table), table.prestige["A"]) == ([(3, 0), (2, 0)], 17 - 15 - 10)


@pytest.mark.rule("H.court.11")
@pytest.mark.parametrize(
    "ballot",
    [
        {"votes": {MARSHAL: "for"}},
        {"votes": {MARSHAL: "C"}},
        {"votes": {"denounce A": "for"}},
        {"votes": {MARSHAL: "A"}, "extra": {MARSHAL: -1}},
    ],
)
def test_a_vote_on_a_title_names_a_claimant(ballot):
    claim(court(), "arch-marshal", "A", "B").resolve().refuses("C", ballot)


@pytest.mark.rule("H.court.11", "H.court.12")
@pytest.mark.parametrize(("bought", "holder"), [(0, "B"), (2, "C")])
def test_only_the_leading_claimants_votes_are_set_against_the_holders_friends(bought, holder):
    table = court(A="fastdam 5", B="olm 10", C="dum arch-marshal 20", D="zorich")
    claim(table, "arch-marshal", "A", "B").resolve()
    table.vote(
        A={MARSHAL: ("A", 1)}, B={MARSHAL: ("B", 2)}, C={MARSHAL: ("against", bought)}, D={MARSHAL: "against"}
    )
    assert (counts(table), table.state.titles) == ([(3, 2 + bought)], {"arch-marshal": holder})


@pytest.mark.rule("H.court.12")
@pytest.mark.parametrize(("lot", "holder"), [(1, "A"), (2, "B")])
def test_tied_claimants_draw_lots(lot, holder):
    table = claim(court(lots={f"claimant/{MARSHAL}": lot}), "arch-marshal", "A", "B").resolve()
    assert table.vote(A={MARSHAL: "A"}, B={MARSHAL: "B"}).state.titles == {"arch-marshal": holder}


@pytest.mark.rule("H.court.8")
def test_actions_by_or_against_the_eliminated_and_claims_to_ones_own_title_are_void():
    table = court(A="fastdam arch-marshal", B="vinland", C="dum").attack("A", "vinland")
    denounce(denounce(claim(table, "arch-marshal", "A"), "A", "B"), "B", "C").resolve()
    assert [event.house for event in table.events("action-void")] == ["A", "B", "C"]
    assert table.match.questions == []


@pytest.mark.rule("H.court.9", "H.title.8", "H.title.9")
@pytest.mark.parametrize(
    ("land", "title"), [("palatia", "prince-of-palatia"), ("liminis", "margrave-of-liminis")]
)
def test_a_claim_needs_its_land_when_the_court_starts(land, title):
    def table():
        return claim(court(A="zorich", B="dum"), title, "A")

    assert table().resolve().state.titles == {}
    assert table().attack("A", land).resolve().state.titles == {title: "A"}


@pytest.mark.rule("H.court.18", "H.title.1")
def test_the_agenda_is_denouncements_by_seat_then_titles_in_order():
    table = court(A="fastdam", B="olm", C="dum", D="zorich", E="estia arch-marshal arch-cupbearer")
    denounce(denounce(table, "E", "A"), "A", "B")
    claim(claim(table, "arch-cupbearer", "C"), "arch-marshal", "D").resolve()
    agenda = [motion.id for motion in table.state.motions]
    assert agenda == ["denounce A", "denounce E", MARSHAL, "contest arch-cupbearer"]
    assert ", ".join(title.name for title in table.game.realm.titles.values()) == (
        "Arch-Marshal, Arch-Treasurer, Arch-Chamberlain, Arch-Cupbearer, Landgrave of Sudia, "
        "Landgrave of Westeresse, Landgrave of Rexia, Margrave of Borderia, Margrave of Liminis, "
        "Margrave of Ostarichi, Prince of Einzland, Prince of Palatia"
    )
