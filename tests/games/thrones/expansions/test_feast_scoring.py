"""The four scoring steps of A Feast for Crows, and its ends."""

import pytest

from moothall.games.thrones.steps.round import game_round
from tests.games.thrones.battles import F, refused
from tests.games.thrones.expansions.crows import (
    TURN_ORDER,
    cards,
    deal,
    deck,
    empty_board,
    feast,
    hand,
    hold,
    points,
    score,
    sent_to,
)
from tests.games.thrones.shortcuts import panel, play_defaults

SPECIAL, OTHER = "score-special", "score-objective"
BLACK, COURT, ARBOR = "take-the-black", "hold-court", "arbor-gold"


@pytest.mark.rule("TX.scoring.1")
def test_the_first_round_is_scored_before_the_second_begins():
    table = feast(bare=False)
    table.run(game_round())
    play_defaults(table, until=SPECIAL)
    assert table.state.round == 1
    table.answer("lannister", True)
    assert points(table) == {"lannister": 1}


@pytest.mark.rule("TX.scoring.1", "TX.scoring.2", "TX.scoring.4")
def test_supply_comes_first_then_the_special_objectives_then_the_others_in_turn_order():
    table = empty_board()
    table.put("stark", "winterfell", F, F, F, F)
    hold(table, "lannister", "kings-landing")
    table.state.houses["arryn"].power = 6
    deal(table, baratheon=[BLACK], lannister=[COURT], arryn=[ARBOR], stark=["the-raven"])
    table.state.tracks["iron-throne"].reverse()
    table.put("stark", "karhold", F, F, F)
    score(table)
    assert play_defaults(table) == [
        ("stark", "disband"),
        ("arryn", SPECIAL),
        ("lannister", SPECIAL),
        *((house, OTHER) for house in reversed(TURN_ORDER)),
    ]
    assert [table.state.houses[house].supply for house in TURN_ORDER] == [1, 2, 1, 1]
    assert len(table.units("winterfell") + table.units("karhold")) == 5


@pytest.mark.rule("TX.scoring.3")
def test_a_special_objective_may_be_scored_or_declined_every_round():
    table = empty_board()
    hold(table, "lannister", "kings-landing")
    for scores, total in [(True, 1), (False, 1), (True, 2)]:
        score(table)
        table.answer("lannister", scores)
        assert (points(table), cards(table).scored["lannister"]) == ({"lannister": total}, [])
        deal(table)


def stark_at_court():
    table = empty_board()
    hold(table, "stark", "kings-landing", "castle-black")
    deal(table, deck=[], stark=[BLACK, COURT, ARBOR], lannister=[])
    return table


@pytest.mark.rule("TX.scoring.4")
@pytest.mark.parametrize(("card", "total"), [(COURT, {"stark": 4}), (BLACK, {"stark": 1}), (None, {})])
def test_a_house_may_score_one_objective_that_it_holds_and_meets(card, total):
    table = stark_at_court()
    score(table)
    assert refused(table, "stark", ARBOR) == refused(table, "stark", "the-blade") == "TX.scoring.4"
    table.answer("stark", card)
    assert (points(table), table.asked) == (total, [])
    assert set(hand(table, "stark")) == {BLACK, COURT, ARBOR} - {card}


@pytest.mark.rule("TX.scoring.4")
def test_a_scored_card_lies_face_up_and_never_scores_again():
    table = stark_at_court()
    score(table)
    table.answer("stark", COURT)
    assert "Stark scores Hold Court for 4, and now has 4." in table.log()
    titles = [face.title for face in panel(table, "objectives-stark").cards]
    assert titles[1:] == ["Face down", "Face down", "Hold Court"]
    score(table)
    assert refused(table, "stark", COURT) == "TX.scoring.4"


@pytest.mark.rule("TX.scoring.4")
@pytest.mark.parametrize("seats", [(), ("arryn",)])
def test_others_cannot_tell_whether_a_house_could_have_scored(seats):
    def sent(card):
        table = stark_at_court()
        deal(table, deck=[], stark=[card])
        score(table)
        asked, waiting = table.asked, sent_to(table, *seats)
        table.answer("stark", None)
        return asked, waiting, sent_to(table, *seats)

    assert sent(COURT) == sent(ARBOR)


@pytest.mark.rule("TX.scoring.5")
def test_a_card_worth_nothing_can_be_scored_and_counts_as_scored():
    table = empty_board()
    deal(table, stark=["the-blade"])
    score(table)
    table.answer("stark", "the-blade")
    assert (points(table), cards(table).scored["stark"]) == ({}, ["the-blade"])


@pytest.mark.rule("TX.scoring.6")
def test_points_outlast_their_condition():
    table = stark_at_court()
    score(table)
    table.answer("stark", COURT)
    del table.state.units["kings-landing"]
    score(table)
    table.answer("stark", None)
    assert points(table) == {"stark": 4}


@pytest.mark.rule("TX.scoring.7")
def test_each_house_short_of_three_draws_one_in_turn_order_while_the_deck_lasts():
    table = empty_board()
    full = ["land-grab", "cavalry-charge", "home-invasion"]
    deal(table, deck=[COURT, BLACK], baratheon=["the-throne", ARBOR, "the-raven"], lannister=full)
    score(table)
    table.answer("baratheon", "the-throne")
    table.answer("lannister", None)
    hands = [hand(table, house) for house in TURN_ORDER]
    assert (hands, deck(table)) == ([[ARBOR, COURT, "the-raven"], sorted(full), [BLACK], []], [])


@pytest.mark.rule("TX.scoring.7", "TX.scoring.1")
def test_a_card_just_drawn_waits_for_the_next_round():
    table = empty_board()
    hold(table, "baratheon", "castle-black")
    deal(table, deck=[BLACK])
    score(table)
    assert (table.asked, hand(table, "baratheon"), points(table)) == ([], [BLACK], {})


@pytest.mark.rule("TX.scoring.7")
@pytest.mark.parametrize(("seats", "same"), [((), True), (("stark",), True), (("baratheon",), False)])
def test_only_its_holder_learns_the_card_drawn(seats, same):
    def sent(*order):
        table = empty_board()
        deal(table, deck=[order[0], "the-raven", "the-blade", "the-throne", order[1]])
        score(table)
        return sent_to(table, *seats)

    assert (sent(COURT, BLACK) == sent(BLACK, COURT)) == same


@pytest.mark.rule("TX.scoring.8", "TX.feast.8")
@pytest.mark.parametrize(("before", "after", "wins"), [(2, 6, False), (3, 7, True), (6, 7, True)])
def test_seven_points_are_the_most_and_win(before, after, wins):
    table = stark_at_court()
    cards(table).points["stark"] = before
    score(table)
    table.answer("stark", COURT)
    assert points(table) == {"stark": after}
    assert (table.match.ending and table.match.ending.winners) == (("stark",) if wins else None)


@pytest.mark.rule("TX.scoring.8")
@pytest.mark.parametrize("last", [True, False])
@pytest.mark.parametrize(("more", "victor"), [([], "baratheon"), (["karhold"], "stark")])
def test_a_later_house_can_still_reach_seven_and_land_then_the_throne_decides(more, victor, last):
    table = empty_board()
    cards(table).points |= {"baratheon": 6, "stark": 6}
    hold(table, "baratheon", "kings-landing", "harrenhal")
    # Stark has the higher supply, which does not count here.
    hold(table, "stark", "castle-black", "blackwater", *more)
    deal(table, stark=[BLACK])
    score(table, last)
    table.answer("baratheon", True)
    assert table.match.ending is None
    table.answer("stark", BLACK)
    assert (table.match.ending.winners, len(hand(table, "stark"))) == ((victor,), 1)


@pytest.mark.rule("TX.scoring.9", "TX.scoring.1")
@pytest.mark.parametrize(("card", "victor"), [(BLACK, "stark"), (None, "arryn")])
def test_after_round_ten_the_most_points_win_and_only_the_throne_breaks_a_tie(card, victor):
    table = empty_board()
    cards(table).points |= {"baratheon": 2, "arryn": 3, "stark": 3}
    hold(table, "stark", "castle-black", "blackwater", "harrenhal")
    deal(table, stark=[BLACK])
    score(table, last=True)
    table.answer("stark", card)
    assert table.match.ending.winners == (victor,)


@pytest.mark.rule("TX.scoring.10")
def test_a_deserted_house_is_left_out_of_comparisons():
    table = empty_board(modules=["vassals"])
    deal(table, stark=["backdoor-politics"])
    cards(table).points |= {"baratheon": 2, "lannister": 2, "stark": 1}
    table.run()
    table.match.act("arryn", "vassals.leave", True)
    score(table)
    table.answer("stark", "backdoor-politics")
    assert points(table)["stark"] == 3
