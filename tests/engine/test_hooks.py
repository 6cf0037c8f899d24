"""Modules change a game through its hooks."""

from itertools import permutations

import pytest

from moothall.engine import (
    CANCEL,
    NAMES,
    SCENE,
    Event,
    FaultyModule,
    Filter,
    Module,
    Moment,
    Registry,
    Rule,
    Term,
    set_up,
)
from moothall.engine.forms import yes_or_no
from moothall.engine.scene import Note
from tests.engine.toy import (
    INCOME,
    answer,
    auction,
    awaited,
    bid,
    fair,
    heard,
    income,
    offering,
    only,
    play_out,
    prepare,
    reloaded,
    rules_with,
    say,
    state,
    tidy,
    whole_game,
    with_step,
)


def feast(game):
    say(game, "feast")


def round_of(*modules):
    return [step.name.partition(".")[2] for step in rules_with(*modules).schedules["toy.round"]]


def income_of(match):
    return INCOME.total(match.driver.game, "ann")


def test_a_module_inserts_and_moves_steps():
    module = Module("extra", "Extra")
    module.step(after=income)(feast)
    assert round_of(module) == ["income", "feast", "auction", "tidy"]
    module.move(income, before=tidy)
    assert round_of(module) == ["feast", "auction", "income", "tidy"]
    assert round_of() == ["income", "auction", "tidy"]


def test_a_module_removes_a_step():
    module = Module("extra", "Extra")
    module.remove(income)
    assert state(whole_game(module)).purses["ann"] == 3


def test_a_step_that_never_asked_can_be_replaced_by_one_that_does():
    module = Module("extra", "Extra")

    @module.step(instead_of=income)
    async def beg(game):
        fair(game).purses["bob"] += await bid(game, "bob")

    match = reloaded(whole_game(module))
    assert (awaited(match), match.opening) == (["bob"], None)
    answer(match, "bob", 1)
    assert state(match).purses == {"ann": 3, "bob": 4, "cat": 3}


def test_a_step_must_be_placed_beside_one_that_a_schedule_has():
    module = Module("extra", "Extra")
    stray = module.step()(feast)
    module.move(prepare, after=stray)
    with pytest.raises(FaultyModule, match="which no schedule has"):
        rules_with(module)
    with pytest.raises(FaultyModule, match="either before or after"):
        module.move(stray, before=income, after=income)


def test_terms_apply_stage_by_stage_and_add_up_to_the_total():
    module = Module("extra", "Extra")
    module.adds_to(INCOME, "limit")(lambda game, seat: Term(11, "cap", op="at-most"))
    module.adds_to(INCOME, "limit")(lambda game, seat: Term(1, "floor", op="at-least"))
    module.adds_to(INCOME, "multiply")(lambda game, seat: Term(2, "boom", op="multiply"))
    module.adds_to(INCOME)(lambda game, seat: [Term(1, "tips"), Term(2, "rent")])
    module.adds_to(INCOME)(lambda game, seat: None)
    module.adds_to(INCOME, "set")(lambda game, seat: Term(3, "guild", op="set"))
    total = income_of(only(modules=[module]))
    explained = {term.source: term.amount for term in total.terms}
    assert list(explained.items()) == list(
        {"wage": 2, "guild": 1, "tips": 1, "rent": 2, "boom": 6, "cap": -1}.items()
    )
    assert total.value == 11


def test_filters_run_by_stage_then_priority_then_module_however_they_are_listed():
    order = Filter("order", "")
    a, b, c = Module("a", "A", requires=["c"]), Module("b", "B"), Module("c", "C")
    for module in (a, b, c):
        module.changes(order)(lambda game, so_far, name=module.name: [*so_far, name])
    b.changes(order, priority=-1)(lambda game, so_far: [*so_far, "early"])
    b.changes(order, "base", priority=9)(lambda game, so_far: [*so_far, "base"])
    b.changes(order)(lambda game, so_far: None)
    for listed in permutations("abc"):
        rules = set_up(offering(a, b, c), modules=listed)
        game = rules.game.play(rules, rules.blank_state())
        assert order.apply(game, []) == ["base", "early", "c", "a", "b"]
        assert rules.setup.modules == ("c", "a", "b")


@pytest.mark.parametrize(("toll", "told"), [(1, ["Before", "After", "True"]), (0, ["Before", "False"])])
def test_at_a_moment_rules_act_ask_and_cancel(toll, told):
    crossing, module = Moment("crossing", ""), Module("extra", "Extra")
    module.at(crossing, priority=1)(lambda game, seat: say(game, "after"))
    module.at(crossing, priority=-1)(lambda game, seat: say(game, "before"))

    @module.at(crossing)
    async def charge(game, seat):
        return None if await bid(game, seat) else CANCEL

    async def cross(game):
        say(game, await crossing.fire(game, "cat"))

    match = with_step(cross, module)
    assert heard(match, match.opening) + heard(match, answer(reloaded(match), "cat", toll)) == told


def test_a_module_adds_and_replaces_registry_entries():
    goods = Registry("goods", "")
    first, second = Module("a", "A"), Module("b", "B")
    first.register(goods, {"wool": 9}, replace=True)
    first.register(NAMES, {"ann": "Queen Ann"}, replace=True)
    second.register(goods, {"wool": 1, "salt": 2})
    rules = rules_with(first, second)
    assert (rules[goods], rules.words.name("ann")) == ({"wool": 9, "salt": 2}, "Queen Ann")


def test_an_entry_is_not_replaced_by_accident():
    module = Module("extra", "Extra")
    module.register(NAMES, {"ann": "Anne"})
    with pytest.raises(FaultyModule, match='adds "ann" to names'):
        rules_with(module)


def test_a_module_adds_to_the_scene():
    module = Module("extra", "Extra")
    module.on(SCENE)(lambda game, scene, seats: scene.panels.append(Note(str(seats), id="n", title="")))
    scene = only(auction(), modules=[module]).view("cat").scene()
    assert (scene.phase, [panel.text for panel in scene.panels]) == ("Auction", ["('cat',)"])


def test_a_conditional_rule_starts_in_mid_game():
    module = Module("extra", "Extra")
    late = module.rule("late", when=lambda game: fair(game).round == 3)
    late.step(before=tidy)(feast)
    late.act("Cheer", lambda game, seat: yes_or_no())(lambda game, seat, _: None)
    late.adds_to(INCOME)(lambda game, seat: Term(5, "harvest"))
    match = whole_game(module)
    assert (income_of(match).value, len(match.view("ann").acts())) == (2, 2)
    while state(match).round < 3:
        assert "Feast" not in heard(
            match, match.answer(match.questions[0].id, match.questions[0].form.default())
        )
    assert (income_of(match).value, len(match.view("ann").acts())) == (7, 3)
    assert heard(match, play_out(match)[-1])[-1] == "Feast"


def test_a_conditional_removal_leaves_the_step_at_other_times():
    module = Module("extra", "Extra")
    module.rule("holiday", when=lambda game: fair(game).round == 2).remove(auction)
    play_out(match := whole_game(module))
    assert len(state(match).prizes) == 2


def test_a_conditional_rule_cannot_move_a_step_for_good():
    module = Module("extra", "Extra")
    module.rule("late", when=lambda game: False).move(income, after=auction)
    with pytest.raises(FaultyModule, match="has a condition"):
        rules_with(module)


@pytest.mark.parametrize(("first", "second", "coins"), [(0, 0, 2), (1, 0, 7), (0, 1, 7), (1, 1, 7)])
def test_a_shared_rule_applies_once_while_either_module_would_apply_it(first, second, coins):
    shared = Rule("harvest")
    shared.adds_to(INCOME)(lambda game, seat: Term(5, "harvest"))
    a, b = Module("a", "A"), Module("b", "B")
    a.rule("law", when=lambda game: first).include(shared)
    b.rule("curse", when=lambda game: second).include(shared)
    assert income_of(only(modules=[a, b])).value == coins


async def asks(game, seat):
    await bid(game, seat)


@pytest.mark.parametrize(
    ("slip", "said"),
    [
        (lambda module: module.changes(INCOME), "takes module.adds_to, not module.changes"),
        (lambda module: module.at(SCENE), "takes module.on, not module.at"),
        (lambda module: module.on(NAMES), "takes module.register, not module.on"),
        (lambda module: module.register(INCOME, {}), "takes module.adds_to, not module.register"),
        (lambda module: module.at(auction), "takes a hook"),
        (lambda module: module.adds_to(INCOME)(asks), "cannot ask"),
        (lambda module: module.step(feast), "with its brackets"),
        (lambda module: module.event(Event), "with its brackets"),
        (lambda module: module.step(before=auction())(feast), "without brackets"),
    ],
)
def test_a_slip_in_a_declaration_is_named_at_once(slip, said):
    with pytest.raises(FaultyModule, match=said):
        slip(Module("extra", "Extra"))


def test_a_bare_number_is_no_term():
    module = Module("extra", "Extra")
    module.adds_to(INCOME)(lambda game, seat: 2)
    with pytest.raises(FaultyModule, match=r"takes Term\(2, source\)"):
        income_of(only(modules=[module]))
