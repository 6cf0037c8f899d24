from fractions import Fraction

import pytest

from moothall.games.knights.company.saves import save_pool
from moothall.games.knights.odds import save_chance
from tests.games.knights.table import ONE, TWO, Table


@pytest.fixture
def table():
    table = Table()
    table.knight()
    return table


@pytest.mark.rule("K.save.2", "K.save.3")
@pytest.mark.parametrize(
    ("helps", "dice", "result"),
    [
        ({}, [12], "passes"),
        ({}, [13], "fails"),
        ({"trait": "Bold"}, [20, 12], "passes"),
        ({"trait": "Bold", "skill": "Song"}, [13, 14, 20], "fails"),
        ({"skill": "Song", "upper_hand": 2}, [13, 14, 20, 1], "passes"),
    ],
)
def test_a_save_keeps_its_lowest_die(table, helps, dice, result):
    assert table.do("save", *dice, who="Ada", virtue="fin", **helps) == [20] * len(dice)
    assert f"Ada {result} a FIN Save against 12" in table.said


@pytest.mark.rule("K.save.2")
def test_a_save_is_against_the_current_score(table):
    table["Ada"].vig.now = 5
    table.do("save", 6, who="Ada", virtue="vig")
    assert "fails" in table.said


@pytest.mark.rule("K.save.2", "K.save.3", "K.save.5", "K.squire.4")
@pytest.mark.parametrize(
    ("sheet", "helps", "chance"),
    [
        ({}, {}, "3/5"),
        ({}, {"skill": "Song"}, "21/25"),
        ({}, {"skill": "Song", "trait": "Bold"}, "117/125"),
        ({"unready": True}, {}, "9/25"),
        ({"kind": "squire"}, {"skill": "Song"}, "3/5"),
        ({"kind": "squire"}, {}, "3/5"),
    ],
)
def test_worked_example_1_saves(sheet, helps, chance):
    table = Table()
    assert save_chance(save_pool(table.game, table.knight(**sheet), **helps).dice, 12) == Fraction(chance)


@pytest.mark.rule("K.save.4", "K.save.5", "K.burden.3")
def test_an_exposed_squire_loses_the_bonus_first_and_then_rolls_twice():
    table = Table()
    table.knight(kind="squire", unready=True)
    table.do("save", 1, 13, who="Ada", skill="Song")
    assert "fails" in table.said
    assert "the worse of 1 and 13" in table.said


@pytest.mark.rule("K.save.6")
@pytest.mark.parametrize(
    ("face", "luck"), list(enumerate(["bad", "mixed", "mixed", "good", "good", "good"], 1))
)
def test_a_luck_roll(table, face, luck):
    table["Ada"].unready = True
    assert table.do("luck", face, seat=ONE) == [6]
    assert table.said == f"Luck Roll: d6 = {face}, {luck}."


@pytest.mark.rule("K.basics.1")
@pytest.mark.parametrize("typed", ["2d6+d8-1", " 2D6 + 1d8 − 1 ", "d6, d6, d8 -1"])
def test_a_free_roll_logs_each_die(table, typed):
    table.match.driver.run()
    outcome = table.match.act(TWO, "knights.free-roll", {"dice": typed})
    faces = [draw.result[0] for draw in outcome.draws]
    text = outcome.entry(table.match.rules.words).lines[0].text
    assert text.endswith("d6 = {}, d6 = {}, d8 = {}, making {}.".format(*faces, sum(faces) - 1))


@pytest.mark.rule("K.basics.1")
@pytest.mark.parametrize("typed", ["d7", "0d6", "99d6", "+3", "{x}", "d6*2"])
def test_what_cannot_be_rolled_is_refused(table, typed):
    table.match.driver.run()
    with pytest.raises(Exception, match=r"cannot be rolled|from 1 to 40 dice"):
        table.match.act(ONE, "knights.free-roll", {"dice": typed})


@pytest.mark.rule("K.basics.1")
def test_real_dice_are_marked_and_need_the_referees_leave(table):
    table.do("luck", 5, seat=ONE)
    assert "5" in table.lines[0].text
    assert not table.lines[0].kind.startswith("knights.")
    assert "cannot be secret" in table.refused("luck", 5, secret=True)
    assert "cannot show 7" in table.refused("luck", 7)
    table.do("real-dice")
    assert "not allowed real dice" in table.refused("luck", 5, seat=ONE)


@pytest.mark.rule("K.basics.2")
def test_what_the_referee_does_in_secret_leaves_no_trace(table):
    table.match.driver.run()
    before = table.match.view(ONE)
    for act, answer in [
        ("save", {"who": "Ada", "secret": True}),
        ("note", {"title": "The heir", "text": "is alive"}),
        ("bring", {"profile": "Giant", "hide": True}),
        ("design", {"name": "Wyrm"}),
    ]:
        outcome = table.match.act("referee", f"knights.{act}", answer)
        assert {told.audience for told in outcome.told} == {("referee",)}
    after = table.match.view(ONE)
    assert (after.version, after.state()) == (before.version, before.state())
    table.do("reveal")
    assert table.said == "Enter Giant."


def test_players_control_only_their_own(table):
    table.knight("Bors", player=TWO)
    assert "cannot be chosen" in table.refused("save", seat=TWO, who="Ada")
    assert "no place" in table.refused("luck", seat=TWO, secret=True)
    assert "cannot be done" in table.refused("set-value", seat=ONE, who="Ada", what="glory", value=9)
    table.do("hand-over", who="Ada", player=TWO)
    table.do("save", 3, seat=TWO, who="Ada")
    assert not table.offers("save", ONE)


@pytest.mark.rule("K.basics.2", "K.save.1")
def test_the_referee_sets_any_value_and_it_is_logged(table):
    table.do("set-value", who="Ada", what="most-cha", value=19)
    assert table.said == "The Referee changes Maximum CHA of Ada from 12 to 19."
    assert (table["Ada"].cha.now, table["Ada"].cha.most) == (12, 19)
    assert "from 0 to 19" in table.refused("set-value", who="Ada", what="cha", value=20)
    table.do("bring", profile="Commoner")
    assert [table["Commoner"].score(name).now for name in ("vig", "fin", "cha", "guard")] == [10, 10, 10, 2]


@pytest.mark.rule("K.basics.5")
def test_the_campaign_ends_by_agreement_with_no_winner(table):
    assert "table agrees" in table.refused("end-campaign")
    table.do("end-campaign", agreed=True)
    assert table.match.ending.winners == ()


def test_notes_and_handouts(table):
    table.do("note", title="Map", text="A ford\nby the mill")
    table.do("revise", title="Map", text="A ford", share=True)
    assert [paper.text for paper in table.match.view(TWO).game.state.handouts] == ["A ford"]
    table.do("withdraw-handout")
    assert (table.state.handouts, len(table.state.notes)) == ([], 1)
    table.do("write", seat=ONE, text="We rode {north}.")
    assert table.said == "Ada: We rode {north}."
