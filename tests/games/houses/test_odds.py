from fractions import Fraction

import pytest

from moothall.engine import MoothallError
from moothall.engine.words import percent
from moothall.games.houses.odds import Roll, attacker_wins


@pytest.mark.rule("H.conquest.10")
@pytest.mark.parametrize(
    ("attack", "defence", "chance"),
    [
        ("3d6", "3d6", "3527/7776"),
        ("3d6+1", "3d6", "4249/7776"),
        ("3D6 + 3", "3d6", "11207/15552"),
        ("4d6+2", "3d6+1", "2357/2916"),
        ("3d6", "3d6+15", "0"),
        ("3d6+16", "3d6", "1"),
    ],
)
def test_examples_1_and_2_chances_are_exact(attack, defence, chance):
    assert attacker_wins(Roll.parse(attack), Roll.parse(defence)) == Fraction(chance)


@pytest.mark.parametrize("text", ["", "d6", "0d6", "21d6", "3d8", "3d6+", "3d6+x"])
def test_what_is_not_a_roll_is_refused(text):
    with pytest.raises(MoothallError, match="not a roll"):
        Roll.parse(text)


def test_only_a_certainty_reads_as_one():
    chances = ["0", "1/1000", "2357/2916", "999/1000", "1"]
    assert [percent(Fraction(chance)) for chance in chances] == ["0%", "<1%", "81%", ">99%", "100%"]
