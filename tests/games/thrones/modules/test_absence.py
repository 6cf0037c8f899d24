"""The engine answers for a seat that has gone, and gives nothing away in doing so."""

import pytest

from moothall.engine import ABSENT, Closed, Data, First, Module, Public, sealed
from moothall.engine.checks import check_match
from moothall.engine.forms import OneOf, yes_or_no
from tests.engine.toy import answer, asked, auction, awaited, bid, fair, heard, only, reloaded, say

GONE = "Nobody is there for Ann, so the default settles its part in {}."


class Door(Data):
    gone: Public[list[str]] = []


def door(fine=0):
    """A module that lets a seat walk out, for a fine."""
    module = Module("door", "Door", state=Door)
    module.changes(ABSENT)(lambda game, absent, seat: seat in module.state(game).gone)

    @module.act("Leave", lambda game, seat: yes_or_no())
    def leave(game, seat, _):
        module.state(game).gone.append(seat)
        fair(game).purses[seat] -= fine
        say(game, "Left")

    return module


def leave(match, seat):
    outcome = match.act(seat, "door.leave", True)
    check_match(match, "bob")
    return heard(match, outcome, "bob")


@pytest.mark.parametrize(("coins", "counted"), [(1, 1), (3, 0)])
def test_nobody_is_told_whether_a_sealed_answer_still_fits(coins, counted):
    match = only(auction(), modules=[door(fine=2)])
    answer(match, "ann", coins)
    question = asked(match, "ann").id
    assert leave(match, "ann") == ["Left"]
    with pytest.raises(Closed):
        match.answer(question, 0)
    match = reloaded(match)
    answer(match, "bob", 2)
    assert heard(match, answer(match, "cat", 0))[0].startswith(f"Bids [{counted}, 2, 0]")


def test_a_missing_answer_takes_the_default_and_is_not_read_out():
    match = only(auction(), modules=[door()])
    assert leave(match, "ann") == ["Left", GONE.format("bidding")]
    assert awaited(reloaded(match)) == ["bob", "cat"]


def test_the_only_option_of_a_private_question_is_not_read_out():
    module = door()

    @module.question("Which card?", "F.9", "picking", private=True)
    def pick(game, seat):
        return OneOf([fair(game).deck[0].face])

    @module.step()
    async def peek(game):
        game.show(fair(game).deck[0], "ann")
        await pick(game, "ann")
        await pick(game, "ann")
        await bid(game, "bob")

    match = only(peek(), modules=[module])
    assert leave(match, "ann") == ["Left", GONE.format("picking"), GONE.format("picking")]


def test_an_answer_that_is_due_openly_is_still_told():
    module = door()
    module.asks_first(bid)(lambda game, seats: [First("ann", openly=True)])
    match = only(auction(), modules=[module])
    assert leave(match, "ann")[-1].startswith("Ann answers openly")


def test_opening_an_absent_seats_sealed_answer_cannot_be_taken_back():
    module = door()

    @module.step()
    async def duel(game):
        say(game, await sealed(game, [bid(game, "ann"), bid(game, "cat")]))

    match = only(duel(), modules=[module])
    answer(match, "ann", 2)
    leave(match, "ann")
    assert match.act("cat", "door.leave", True).revealed


@pytest.mark.parametrize("private", [True, False])
def test_a_default_picked_from_a_secret_cannot_be_taken_back(private):
    module = door()

    @module.question("Play a card?", "F.9", "picking", private=private)
    def play_card(game, seat):
        return yes_or_no()

    @module.step()
    async def window(game):
        await play_card(game, "ann")
        await bid(game, "bob")

    assert only(window(), modules=[module]).act("ann", "door.leave", True).revealed == private
