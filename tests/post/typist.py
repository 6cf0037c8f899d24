"""Typing at a match, as a player on a forum would."""

from moothall.post.lines import lines_of
from moothall.post.orders import read_post


def reading(match, seat, text):
    return read_post(match.view(seat), lines_of(text))


def answer(match, seat, text):
    """The one answer that the text makes."""
    read = reading(match, seat, text)
    assert read.problems == []
    (move,) = read.moves
    return move.answer


def problems(match, seat, text):
    return [str(problem) for problem in reading(match, seat, text).problems]
