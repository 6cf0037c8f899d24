from hypothesis import given
from hypothesis import strategies as st

from moothall.atlas import Box
from moothall.atlas.packing import divide, pack


@given(st.integers(0, 20), st.integers(20, 200), st.integers(20, 200))
def test_any_crowd_stays_in_its_room(count, width, height):
    squares = pack(count, Box(0, 0, width, height), largest=60, pitch=0.7)
    assert len({(square.x, square.y) for square in squares}) == count
    for square in squares:
        assert abs(square.x) + square.width / 2 <= width / 2 + 1e-6
        assert abs(square.y) + square.height / 2 <= height / 2 + 1e-6


def test_a_crowd_forms_rows_before_it_shrinks():
    squares = pack(4, Box(0, 0, 120, 120), largest=60)
    assert {square.width for square in squares} == {60}
    assert len({square.y for square in squares}) == 2


def test_rival_crowds_share_a_room_side_by_side():
    assert divide(Box(75, 0, 150, 60), [4, 1]) == [Box(50, 0, 100, 60), Box(125, 0, 50, 60)]
