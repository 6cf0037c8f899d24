"""Dice are fair, checkable and cannot be steered."""

import hashlib
from collections import Counter

import pytest

from moothall.engine import Luck, Refusal, dice
from moothall.engine.dice import Counts, Dice
from tests.engine.toy import CARDS, answer, auction, bid, heard, only, reloaded, say, state, with_step

KEY = Luck("secret").key


def fresh(script=None):
    return Dice(KEY, Counts(), script)


def chi_squared(counts):
    expected = counts.total() / len(counts)
    return sum((count - expected) ** 2 / expected for count in counts.values())


def test_the_commitment_is_the_hash_of_the_secret_and_every_phrase_changes_the_dice():
    assert Luck("secret", ("a",)).commitment == hashlib.sha256(b"secret").hexdigest()
    phrases = [(), ("",), ("ab",), ("a", "b"), ("b", "a")]
    assert len({Luck("secret", each).key for each in phrases}) == len(phrases)
    assert Luck.fresh() != Luck.fresh()


def test_a_draw_can_be_worked_out_with_only_a_hash_function():
    key = hashlib.sha256(hashlib.sha256(b"secret").digest()).digest()
    number = int.from_bytes(hashlib.shake_256(key + b"0/fight/north|0|0").digest(9))
    assert fresh().roll(1000, "fight", "north") == number % 1000 + 1


def test_rolls_and_shuffles_are_even():
    rolling = fresh()
    faces = Counter(rolling.roll(6, "die") for _ in range(6000))
    orders = Counter("".join(rolling.shuffled("abcd", "deck")) for _ in range(6000))
    # The limits that fair dice pass 999 times in 1,000.
    assert (sorted(faces), len(orders)) == ([1, 2, 3, 4, 5, 6], 24)
    assert chi_squared(faces) < 20.5
    assert chi_squared(orders) < 49.7


def test_a_hash_that_would_favour_low_faces_is_drawn_again(monkeypatch):
    class Rigged:
        def __init__(self, message):
            self.first = message.endswith(b"|0")

        def digest(self, width):
            return b"\xff" * width if self.first else (1).to_bytes(width)

    monkeypatch.setattr(dice.hashlib, "shake_256", Rigged)
    assert fresh().roll(6, "die") == 2


def test_using_up_other_draws_does_not_steer_a_roll():
    steered = fresh()
    steered.roll(6, "fight", "south")
    steered.shuffled(CARDS, "deck")
    assert steered.roll(10**9, "fight", "north") == fresh().roll(10**9, "fight", "north")


def test_each_count_subject_and_turn_has_its_own_draw():
    rolling = fresh()
    rolls = [rolling.roll(10**9, "fight", subject) for subject in ("north", "north", "south")]
    rolling.begin_turn(0)
    rolls.append(rolling.roll(10**9, "fight", "north"))
    rolling.begin_turn(1)
    rolls.append(rolling.roll(10**9, "fight", "north"))
    assert len(set(rolls)) == 5


def test_a_script_fixes_draws_and_survives_a_copy():
    match = only(auction(), script={"deck": [["card-7", "card-2"]], "auction": [42]}).copy()
    deck = [card.face for card in state(match).deck]
    assert (deck[:2], sorted(deck)) == (["card-7", "card-2"], sorted(CARDS))
    answer(match, "ann", 1)
    answer(match, "bob", 0)
    assert heard(match, answer(match, "cat", 0))[0].endswith("die 42")


async def throw(game):
    if await bid(game, "ann"):
        say(game, [game.dice.roll(6, "throw") for _ in range(2)])
    await bid(game, "bob")


def test_only_an_input_that_rolled_is_marked_as_revealing():
    assert not answer(with_step(throw), "ann", 0).revealed
    assert answer(with_step(throw), "ann", 1).revealed


def test_real_dice_are_used_marked_and_kept():
    match = with_step(throw)
    outcome = answer(match, "ann", 1, dice=[6, 2])
    assert heard(match, outcome) == ["Ann entered real dice: 6, 2.", "[6, 2]"]
    assert [draw.entered for draw in outcome.draws] == [True, True]
    assert reloaded(match).opening is None


@pytest.mark.parametrize(
    "faces", [[7, 1], [1, 0], [1, 2, 3], [2.5, 1], [True, 1], ["1", "2"], [10**5000, 1]], ids=list("abcdefg")
)
def test_real_dice_that_do_not_fit_are_refused(faces):
    match = with_step(throw)
    saved = match.save()
    with pytest.raises(Refusal):
        answer(match, "ann", 1, dice=faces)
    assert match.save() == saved
