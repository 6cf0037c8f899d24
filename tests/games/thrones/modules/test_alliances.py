"""Alliances: making them, what they forbid, and winning together.

With six players the turn order is Baratheon, Lannister, Stark, Martell, Greyjoy, Tyrell.
"""

import pytest

from moothall.games.thrones.modules.alliances import module
from moothall.games.thrones.modules.alliances.proposals import ally
from moothall.games.thrones.modules.vassals.command import choose_vassals
from moothall.games.thrones.power import power_limit
from moothall.games.thrones.steps.march import marches
from moothall.games.thrones.steps.raid import raid_targets
from moothall.games.thrones.steps.round import begin_round
from moothall.games.thrones.testing import Table
from moothall.games.thrones.transport import carrying_seas
from moothall.games.thrones.victory import scores
from tests.games.thrones.battles import SHIP, F, attack, battle, moving, refused
from tests.games.thrones.modules.house_rules import bot
from tests.games.thrones.modules.staging import commanders, set_power
from tests.games.thrones.modules.treaties import follow, standings, warned
from tests.games.thrones.shortcuts import HOUSES, panel, play_defaults

rule = pytest.mark.rule
ALLIANCES = ["alliances"]


@pytest.fixture
def table():
    return Table(modules=ALLIANCES)


def hold(table, **points):
    """Power tokens bring each house to this score, its home included."""
    table.state.power_tokens = {}
    free = [area for area in table.game.board.castles if area not in (*table.state.homes, "seagard")]
    for house, score in points.items():
        table.state.power_tokens |= {free.pop(): house for _ in range(score - 1)}
    table.run()
    assert points.items() <= scores(table.game).items()


def end_round(table):
    """Gives the winners, if there are any."""
    steps = table.match.rules.schedules["thrones.round"]
    table.run(*steps[-2:], until=begin_round())
    return table.game.flow.ending and sorted(table.game.flow.ending.winners)


def take_seagard(table, house):
    table.put(house, "the-twins", F, order="march")
    attack(table, "seagard", "the-twins")
    return table.game.flow.ending and list(table.game.flow.ending.winners)


@rule("alliances.1", "alliances.2", "alliances.8")
def test_allies_pay_and_take_their_marks_even_with_no_vassals(table):
    hold(table, baratheon=3)
    table.run(choose_vassals())
    assert "at least 4 for you and 2 for Tyrell" in warned(table, "baratheon", "tyrell")[0]
    table.answer("baratheon", "tyrell")
    table.answer("tyrell", True)
    assert module.state(table.game).marks == {"baratheon": 4, "tyrell": 2}
    assert (table.game.power("baratheon"), table.game.power("tyrell")) == (4, 4)
    assert panel(table, "alliances").rows[0].cells == ["Tyrell", "3 of 4", "4 of 10", "Held"]
    assert panel(table, "relations").legend == [("Allied this round", "tie-shield")]
    assert play_defaults(table) == [(house, "propose") for house in HOUSES[1:5]]


@rule("alliances.3")
def test_after_a_refusal_only_others_can_be_asked_and_then_the_turn_is_ordinary():
    table = Table(4, ALLIANCES)
    table.run(choose_vassals())
    table.answer("baratheon", "stark")
    table.answer("stark", False)
    assert refused(table, "baratheon", "stark") == "alliances.3"
    table.answer("baratheon", None)
    assert table.asked == [("baratheon", "claim-vassals")]


@rule("alliances.4")
def test_an_ally_must_be_free_solvent_and_not_at_war():
    table = Table(5, [*ALLIANCES, "pacts"])
    set_power(table, greyjoy=0)
    standings(table).wars.append(("stark", "tyrell"))
    table.run(choose_vassals())
    table.answer("baratheon", None)
    table.answer("baratheon", ["martell"])
    table.answer("lannister", None)
    assert table.options("stark") == [None, "lannister"]
    assert {refused(table, "stark", house) for house in ("baratheon", "greyjoy", "tyrell")} == {"alliances.4"}


@rule("alliances.5", "alliances.6", "alliances.7")
def test_the_last_unallied_player_takes_the_vassals_and_cannot_ally():
    table = Table(4, ALLIANCES)
    table.run(choose_vassals())
    table.answer("baratheon", "greyjoy")
    table.answer("greyjoy", True)
    assert table.asked == [("lannister", "claim-vassals")]
    table.answer("lannister", [])
    assert (table.asked, set(commanders(table).values())) == ([], {"stark"})


@rule("alliances.6")
def test_the_last_two_cannot_ally_while_a_vassal_is_unclaimed():
    table = Table(4, ALLIANCES)
    table.run(choose_vassals())
    for house in ("baratheon", "lannister"):
        table.answer(house, None)
        table.answer(house, [])
    assert refused(table, "stark", "greyjoy") == "alliances.6"


@rule("alliances.9", "alliances.10")
def test_allies_neither_march_on_nor_raid_nor_carry_each_other(table):
    ally(table.game, "stark", "tyrell")
    table.put("stark", "stoney-sept", F, order="march")
    table.put("stark", "harrenhal", F, order="raid")
    table.put("tyrell", "blackwater", F, order="support")
    table.put("tyrell", "sunset-sea", SHIP)
    assert (raid_targets(table.game, "stark"), carrying_seas(table.game, "stark")) == ({"harrenhal": []}, [])
    table.run(marches())
    refused(table, "stark", moving("stoney-sept", {"blackwater": [F]}))


@rule("alliances.9", "alliances.10")
def test_an_ally_need_not_support_but_cannot_back_the_foe():
    table = battle(("lannister", F), ("tyrell", F), modules=ALLIANCES)
    ally(table.game, "stark", "tyrell")
    table.put("stark", "harrenhal", F, order="support")
    attack(table)
    assert table.options("stark") == [None, "tyrell"]


@rule("alliances.11")
def test_an_ally_does_not_win_alone_nor_steal_the_win_of_another(table):
    hold(table, stark=6, greyjoy=6)
    ally(table.game, "stark", "tyrell")
    table.put("stark", "karhold", F)
    table.put("stark", "lannisport", F)
    table.put("stark", "stoney-sept", F, order="march")
    attack(table)
    assert (scores(table.game)["stark"], table.game.flow.ending) == (7, None)
    assert take_seagard(table, "greyjoy") == ["greyjoy"]


@rule("alliances.12", "alliances.15")
@pytest.mark.parametrize(
    ("before", "after", "home", "wins"),
    [
        ((5, 3), (6, 4), True, True),
        ((5, 3), (7, 3), True, False),
        ((4, 3), (5, 4), True, False),
        ((5, 3), (6, 5), False, False),
    ],
)
def test_allies_win_with_ten_points_both_homes_and_both_marks(table, before, after, home, wins):
    hold(table, stark=before[0], tyrell=before[1])
    ally(table.game, "stark", "tyrell")
    hold(table, stark=after[0], tyrell=after[1])
    if not home:
        table.put("martell", "highgarden", F)
    assert end_round(table) == (["stark", "tyrell"] if wins else None)


@rule("alliances.13")
@pytest.mark.parametrize(("stark", "winners"), [(3, ["stark", "tyrell"]), (2, ["greyjoy", "lannister"])])
def test_the_higher_total_wins_and_then_the_higher_place(stark, winners):
    table = Table(modules=ALLIANCES, options={"alliances.joint-score": 4})
    ally(table.game, "stark", "tyrell")
    ally(table.game, "greyjoy", "lannister")
    hold(table, stark=stark, tyrell=2, greyjoy=2, lannister=2)
    assert end_round(table) == winners


@rule("alliances.14")
def test_an_alliance_ends_with_the_round_and_can_be_made_again(table):
    ally(table.game, "baratheon", "tyrell")
    assert power_limit(table.game, "tyrell") == 19
    end_round(table)
    assert (table.game.power("tyrell"), power_limit(table.game, "tyrell")) == (4, 20)
    table.run(choose_vassals())
    assert "tyrell" in table.options("baratheon")


def former_ally(table):
    ally(table.game, "stark", "tyrell")
    hold(table, stark=7)
    assert end_round(table) is None


@rule("alliances.15")
def test_a_former_ally_wins_by_keeping_its_score_through_a_later_round(table):
    former_ally(table)
    assert take_seagard(table, "greyjoy") is None
    assert end_round(table) == ["stark"]


@rule("alliances.15")
@pytest.mark.parametrize("falls", [False, True])
def test_a_former_ally_wins_at_once_when_its_score_rises(table, falls):
    former_ally(table)
    if falls:
        hold(table, stark=6)
        table.put("martell", "stoney-sept", F, order="march")
        attack(table)
    assert take_seagard(table, "stark") == ["stark"]


@rule("alliances.16")
@pytest.mark.parametrize(("tyrell", "winners"), [(5, ["stark", "tyrell"]), (1, ["stark"])])
def test_in_the_last_round_the_joint_check_comes_first(table, tyrell, winners):
    table.state.round = 10
    ally(table.game, "stark", "tyrell")
    hold(table, stark=5, tyrell=tyrell, greyjoy=4)
    assert end_round(table) == winners


@pytest.mark.parametrize(("points", "wanted"), [(4, "tyrell"), (2, None)])
def test_bots_ally_and_players_are_asked_only_when_it_could_win(table, points, wanted):
    hold(table, baratheon=4, tyrell=points)
    table.run(choose_vassals())
    assert bot(table, "baratheon") == wanted
    assert follow(table, "baratheon", "alliances.late-alliances") == ([] if wanted else [None])
