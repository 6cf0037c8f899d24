"""The standing instructions that Thrones and Houses offer."""

import pytest

from moothall.engine import Luck, Match, set_up
from moothall.games.houses.state import Motion
from moothall.games.houses.steps.ballot import hold_ballot
from moothall.games.thrones.steps.consolidate import consolidation
from moothall.games.thrones.steps.march import marches
from moothall.games.thrones.steps.raid import raids
from moothall.games.thrones.testing import Table


def follow(table, house, **settings):
    for name, setting in settings.items():
        table.match.act(house, f"thrones.{name.replace('_', '-')}", setting)
    return [outcome.input.answer for outcome in table.match.follow_instructions()]


def battle(supporter=None, attackers=("footman",)):
    table = Table()
    table.put("lannister", "lannisport", *attackers, order="march")
    table.put("greyjoy", "riverrun", "footman")
    if supporter:
        table.put(supporter, "harrenhal", "footman", order="support")
    table.run(marches())
    table.answer("lannister", {"from": "lannisport", "moves": [{"to": "riverrun", "units": list(attackers)}]})
    return table


@pytest.mark.parametrize(
    ("house", "settings", "backed"),
    [
        ("greyjoy", {"support_myself": True}, ["greyjoy"]),
        ("greyjoy", {"always_support": ["lannister"]}, []),
        ("stark", {"support_myself": True}, []),
        ("stark", {"never_support": ["lannister"]}, []),
        ("stark", {"never_support": ["lannister", "greyjoy"]}, [None]),
        ("stark", {"always_support": ["lannister", "greyjoy"]}, []),
        ("stark", {"always_support": ["lannister", "greyjoy"], "never_support": ["lannister"]}, ["greyjoy"]),
    ],
)
def test_support_is_given_only_when_the_instructions_leave_no_doubt(house, settings, backed):
    assert follow(battle(house), house, **settings) == [{"harrenhal": each} for each in backed]


@pytest.mark.parametrize(
    ("attackers", "answers"), [(("footman",), [False]), (("knight",), []), (("knight", "footman"), [False])]
)
def test_the_blade_is_asked_about_only_when_it_would_turn_the_combat(attackers, answers):
    table = battle(attackers=attackers)
    table.answer("lannister", "ser-gregor-clegane")
    table.answer("greyjoy", "victarion-greyjoy")
    assert table.asked == [("greyjoy", "blade")]
    assert follow(table, "greyjoy", spare_blade=True) == answers


@pytest.mark.parametrize(("neighbour", "cleared"), [("defense-plus-one", 1), ("support", 0)])
def test_raids_are_cleared_only_while_none_has_a_target(neighbour, cleared):
    table = Table()
    table.put("stark", "winterfell", "footman", order="raid")
    table.put("stark", "riverrun", "footman", order="raid")
    table.put("greyjoy", "karhold", "footman", order=neighbour)
    table.run(raids())
    assert len(follow(table, "stark", idle_raids=True)) == cleared


def test_power_is_collected_but_an_order_that_could_muster_is_left_to_its_player():
    table = Table()
    table.put("stark", "winterfell", "footman", order="special-consolidate-power")
    table.put("stark", "karhold", "footman", order="consolidate-power")
    table.run(consolidation())
    assert follow(table, "stark", collect_power=True) == [{"area": "karhold", "action": "power"}]
    assert table.asked == [("stark", "consolidate")]


def founded():
    match = Match.start(set_up("houses", players=3), Luck("habits"))
    while match.questions[0].kind.name != "houses.orders":
        match.answer(match.questions[0].id, match.questions[0].form.default())
    return match


def test_a_house_votes_for_itself_and_is_asked_about_the_rest_unless_it_abstains():
    match = founded()
    root = match.rules.decode(match.driver.checkpoint)
    (me, own), (rival, _), (third, _) = root.of_houses.houses.items()
    motions = root.of_houses.motions = [Motion("denounce", me, (rival,)), Motion("denounce", third, (rival,))]
    root.flow.agenda[:] = [hold_ballot()]
    match = Match.start(match.rules, match.luck, state=root)
    match.act(own.seat, "houses.vote-for-myself", True)
    assert list(match.follow_instructions()) == []
    match.act(own.seat, "houses.abstain", True)
    (outcome,) = match.follow_instructions()
    assert outcome.input.answer == {"votes": {motions[0].id: "against", motions[1].id: None}}


def test_orders_given_in_advance_serve_once():
    match = founded()
    seat = match.questions[0].seat
    match.act(seat, "houses.next-orders", {})
    assert [outcome.input.kind for outcome in match.follow_instructions()] == ["houses.orders"]
    assert match.driver.game.root.instructions == {}
