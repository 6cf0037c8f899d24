"""Each house's way with pacts."""

import pytest

from moothall.games.thrones.modules.house_diplomacy import module
from moothall.games.thrones.modules.pacts.module import Betrayal, Pact
from moothall.games.thrones.modules.pacts.talks import diplomacy_phase
from moothall.games.thrones.power import power_limit
from moothall.games.thrones.steps.march import marches
from moothall.games.thrones.steps.raid import raid_targets
from tests.games.thrones.battles import ALESTER, F, K, attack, finish, hold_only, moving, refused
from tests.games.thrones.modules.house_rules import bot
from tests.games.thrones.modules.staging import act, act_refused, set_power, with_essos
from tests.games.thrones.modules.treaties import (
    ANY_DISTANCE,
    COMMITTED,
    PACT,
    WAR,
    beat,
    bind,
    end_talks,
    follow,
    income,
    offered,
    raid,
    standings,
    status,
    talk,
)
from tests.games.thrones.shortcuts import panel, powers

rule = pytest.mark.rule
PLEDGE = "house-diplomacy.pledge"


def eight(*more, **options):
    """Everyone has 7 power."""
    given = {f"house-diplomacy.{key.replace('_', '-')}": value for key, value in options.items()}
    return with_essos(modules=["house-diplomacy", *more], options=ANY_DISTANCE | given)


@pytest.fixture
def table():
    return eight()


def wed(table, one="arryn", other="stark"):
    standings(table).pacts.append(Pact((one, other), table.state.round, committed=True, forced=True))


def invade(table, house, victim):
    table.put(house, "stoney-sept", K, order="march")
    table.put(victim, "blackwater", F)
    attack(table)


@rule("house-diplomacy.1")
@pytest.mark.parametrize(
    ("deed", "house", "victim", "after"),
    [(raid, "greyjoy", "stark", PACT), (raid, "stark", "greyjoy", WAR), (invade, "greyjoy", "stark", WAR)],
)
def test_only_greyjoys_own_raids_are_free(table, deed, house, victim, after):
    bind(table, "greyjoy", "stark")
    deed(table, house, victim)
    assert status(table, "greyjoy", "stark") == after


def test_a_house_that_is_not_listed_has_no_bonus():
    table = eight(houses="stark,tyrell")
    bind(table, "greyjoy", "stark")
    raid(table, "greyjoy", "stark")
    assert status(table, "greyjoy", "stark") == WAR
    assert [card.owner for card in panel(table, "house-diplomacy").cards] == ["stark", "tyrell"]


@rule("house-diplomacy.2")
@pytest.mark.parametrize(("allied", "targets"), [(False, ["blackwater"]), (True, [])])
def test_greyjoy_may_raid_a_forced_partner_but_not_an_ally(allied, targets):
    table = eight("alliances")
    wed(table, other="greyjoy")
    table.game.root.of_alliances.pairs += [("arryn", "greyjoy")] * allied
    table.put("greyjoy", "stoney-sept", F, order="raid")
    table.put("arryn", "blackwater", F, order="support")
    assert raid_targets(table.game, "greyjoy") == {"stoney-sept": targets}


@rule("house-diplomacy.3")
@pytest.mark.parametrize(("second", "stark", "arryn"), [(False, 5, 4), (True, 3, 3)])
def test_starks_only_committed_pact_pays_more(table, second, stark, arryn):
    table.state.round = 4
    bind(table, "stark", "arryn", committed=True, made=3)
    bind(table, "stark", "baratheon", committed=second)
    gained = income(table)
    assert (gained["stark"], gained["arryn"]) == (stark, arryn)


@rule("house-diplomacy.4", "house-diplomacy.5", "house-diplomacy.6")
def test_pacts_that_run_out_give_tourneys_in_turn_order(table):
    bind(table, "tyrell", "lannister")
    bind(table, "tyrell", "greyjoy")
    hold_only(table, "tyrell", ALESTER)
    table.run(diplomacy_phase())
    assert table.question("tyrell").details["guest"] == "lannister"
    assert bot(table, "tyrell") is True
    table.answer("tyrell", True)
    table.answer("tyrell", bot(table, "tyrell"))
    table.answer("lannister", "the-hound")
    tyrell, lannister = (table.state.houses[house] for house in ("tyrell", "lannister"))
    assert (len(tyrell.hand), tyrell.discards, lannister.discards) == (6, [ALESTER], ["the-hound"])
    assert table.question("tyrell").details["guest"] == "greyjoy"
    table.answer("tyrell", False)
    assert table.asked[0][1] == "stances"


@rule("house-diplomacy.5")
def test_a_betrayal_gives_its_tourney_after_the_combat(table):
    bind(table, "tyrell", "stark")
    invade(table, "stark", "tyrell")
    assert {kind for _, kind in table.asked} == {"house-card"}
    finish(table)
    assert table.asked == [("tyrell", "hold-tourney")]


@rule("house-diplomacy.7", "house-diplomacy.8")
@pytest.mark.parametrize(("wronged", "supply"), [("tyrell", 2), ("martell", 0)])
def test_martell_pays_nothing_to_betray_one_who_betrayed_another(table, wronged, supply):
    standings(table).betrayals.append(Betrayal("stark", wronged, 1))
    bind(table, "martell", "stark", committed=True)
    set_power(table, martell=2)
    raid(table, "martell", "stark")
    martell = table.state.houses["martell"]
    assert (martell.power, martell.supply, status(table, "martell", "stark")) == (supply, supply, WAR)
    assert standings(table).betrayals[-1] == Betrayal("martell", "stark", 1)


@rule("house-diplomacy.9", "house-diplomacy.10")
@pytest.mark.parametrize(
    ("friends", "given", "gains"),
    [
        ([], None, {"baratheon": 3}),
        (["stark"], None, {"baratheon": 2, "stark": 1}),
        (["stark", "martell", "greyjoy"], ["stark", "stark", "martell"], {"stark": 2, "martell": 1}),
    ],
)
def test_baratheon_shares_three_power_for_its_war_on_the_throne(table, friends, given, gains):
    table.state.tracks["iron-throne"].sort(key=lambda house: house != "lannister")
    offers = {friend: {"baratheon": PACT} for friend in friends}
    talk(table, baratheon={"lannister": WAR} | dict.fromkeys(friends, PACT), **offers)
    end_talks(table)
    if friends:
        table.answer("baratheon", given or table.question("baratheon").form.default())
    assert {house: power - 7 for house, power in powers(table).items() if power != 7} == gains


@rule("house-diplomacy.11")
@pytest.mark.parametrize(
    ("committed", "power", "after"), [(False, 2, (0, 2)), (True, 5, (1, 2)), (True, 3, (0, 0))]
)
def test_lannister_breaks_its_pacts_for_less(table, committed, power, after):
    bind(table, "lannister", "stark", committed)
    set_power(table, lannister=power)
    raid(table, "lannister", "stark")
    assert (table.game.power("lannister"), table.state.houses["lannister"].supply) == after


def pledged(table, house="greyjoy"):
    """Lannister has 6 power, and pledges 4 at the talks for a house's committed pact with Stark."""
    table.state.round = 2
    bind(table, house, "stark", committed=True, made=1)
    set_power(table, lannister=6)
    table.run(diplomacy_phase())
    both = {"answer": {}, "pledges": [f"{house}/stark", f"stark/{house}"]}
    assert refused(table, "lannister", both) == "house-diplomacy.12"
    beat(table, lannister={"answer": {}, "pledges": [f"{house}/stark"]})
    assert (table.game.power("lannister"), power_limit(table.game, "lannister")) == (2, 16)


@rule("house-diplomacy.12", "house-diplomacy.13")
def test_a_pledge_pays_for_the_betrayal(table):
    pledged(table)
    assert panel(table, "pledges").rows[0].cells == ["Stark", "4"]
    set_power(table, greyjoy=0)
    invade(table, "greyjoy", "stark")
    finish(table)
    assert (table.state.houses["greyjoy"].supply, status(table, "greyjoy", "stark")) == (2, WAR)
    assert (table.game.power("lannister"), power_limit(table.game, "lannister")) == (2, 20)


@rule("house-diplomacy.14")
@pytest.mark.parametrize("ending", ["runs out", "betrayed", "free"])
def test_a_pledge_that_is_not_needed_comes_back(table, ending):
    pledged(table, "martell")
    if ending == "runs out":
        table.state.round = 3
        table.run(diplomacy_phase())
    elif ending == "betrayed":
        raid(table, "stark", "martell")
    else:
        standings(table).betrayals.append(Betrayal("stark", "tyrell", 1))
        raid(table, "martell", "stark")
    assert (table.game.power("lannister"), module.state(table.game).pledges) == (6, [])


@rule("house-diplomacy.12")
def test_lannister_may_pledge_once_for_each_partner_before_it_marches(table):
    bind(table, "greyjoy", "stark")
    table.put("lannister", "lannisport", F, order="march")
    table.run(marches())
    act(table, "lannister", PLEDGE, ["stark/greyjoy"])
    assert table.game.power("lannister") == 5
    act_refused(table, "lannister", PLEDGE, ["stark/greyjoy"])
    assert PLEDGE not in offered(table, "stark")


@rule("house-diplomacy.15", "house-diplomacy.16")
def test_a_marriage_comes_before_the_beats_wars_and_only_once(table):
    talk(table, arryn={"answer": {}, "marriage": "stark"}, stark={"arryn": WAR})
    assert (status(table, "arryn", "stark"), table.game.power("stark")) == (COMMITTED, 7)
    refused(table, "stark", {"arryn": WAR})
    refused(table, "arryn", {"answer": {}, "marriage": "tyrell"})


@rule("house-diplomacy.15")
def test_a_marriage_needs_reach():
    table = with_essos(modules=["house-diplomacy"])
    for house, area in [("arryn", "the-twins"), ("stark", "moat-cailin"), ("martell", "sunspear")]:
        table.put(house, area, F)
    table.run(diplomacy_phase())
    assert table.question("arryn").form.fields["marriage"].options == [None, "stark"]


@rule("house-diplomacy.16")
def test_a_forced_pact_cannot_be_broken_and_pays(table):
    wed(table, other="tyrell")
    table.state.round = 2
    gained = income(table)
    assert (gained["arryn"], gained["tyrell"]) == (3, 3)
    table.put("tyrell", "stoney-sept", F, order="march")
    table.put("arryn", "blackwater", F)
    table.run(marches())
    refused(table, "tyrell", moving("stoney-sept", {"blackwater": [F]}))
    assert "pacts.renounce" not in offered(table, "tyrell")


def dragons_attack(table):
    table.put("stark", "harrenhal", F, order="support")
    table.put("stark", "the-reach", K, order="support")
    table.put("tyrell", "searoad-marches", F, order="support")
    invade(table, "targaryen", "tyrell")


@rule("house-diplomacy.17", "house-diplomacy.18")
@pytest.mark.parametrize(("before", "after"), [(7, 8), (20, 20)])
def test_targaryen_buys_support_that_breaks_no_pact(table, before, after):
    bind(table, "stark", "tyrell")
    set_power(table, stark=before)
    dragons_attack(table)
    assert table.options("targaryen") == [None, "stark"]
    table.answer("targaryen", bot(table, "targaryen"))
    assert sorted(table.state.combat.attacker.support) == ["harrenhal", "the-reach"]
    assert (table.game.power("targaryen"), table.game.power("stark")) == (6, after)
    assert status(table, "stark", "tyrell") == PACT
    finish(table)
    assert module.state(table.game).hired is None


@rule("house-diplomacy.18")
def test_support_that_would_be_illegal_cannot_be_bought(table):
    wed(table, "stark", "tyrell")
    dragons_attack(table)
    assert (table.asked, table.options("stark")) == ([("stark", "support")], [None, "tyrell"])


def test_a_player_can_waive_its_bonus_to_sit_out_the_talks(table):
    table.run(diplomacy_phase())
    assert follow(table, "arryn", "pacts.no-talks") == []
    assert len(follow(table, "arryn", "house-diplomacy.no-favours")) == 1
