"""State is plain typed data, each field declared public or secret."""

from dataclasses import dataclass
from typing import Any

import msgspec
import pytest

from moothall.engine import Chosen, Data, Dealt, Event, FaultyModule, Module, Private, Public, Secret
from moothall.engine.checks import Broken, check_match
from tests.engine.toy import auction, only, rules_with, state, whole_game


class Lax(msgspec.Struct):
    count: Public[int] = 0


class HoldsSet(Data):
    members: set[str]


@dataclass
class Loose:
    count: int


def module_with(hint, *default):
    return Module("odd", "Odd", state=msgspec.defstruct("Odd", [("thing", hint, *default)], bases=(Data,)))


@pytest.mark.parametrize(
    ("hint", "reason"),
    [
        (int, "must be declared"),
        (Public[Dealt[list[Secret[str]]]], "must be declared"),
        (Public[set[str]], "holds a set"),
        (Public[dict[str, list[HoldsSet]]], "holds a set"),
        (Public[tuple[int, frozenset[str]]], "holds a set"),
        (Dealt[list[Secret[HoldsSet]]], "holds a set"),
        (Public[list[Secret[str]]], "shows a Secret"),
        (Public[tuple[str, Secret[str]]], "shows a Secret"),
        (Dealt[list[str]], "only Secrets"),
        (Dealt[Secret[str] | int], "only Secrets"),
        (Private[Secret[str]], "a list, a dict or optional"),
        (Public[Lax], "derive from Data"),
        (Public[list[Loose]], "derive from Data"),
        (Public[dict[str, Any]], "plain values"),
    ],
)
def test_a_field_that_could_leak_or_be_stored_wrongly_stops_its_module_loading(hint, reason):
    with pytest.raises(FaultyModule, match=f"Odd.thing .*{reason}"):
        module_with(hint, None)


def test_a_field_needs_a_default():
    with pytest.raises(FaultyModule, match="needs a default"):
        module_with(Public[int])


def test_the_state_itself_must_forbid_unknown_fields():
    with pytest.raises(FaultyModule, match="Lax must derive from Data"):
        Module("lax", "Lax", state=Lax)


def test_a_chosen_field_needs_a_way_to_be_dealt_again():
    with pytest.raises(FaultyModule, match='how its Chosen field "thing"'):
        rules_with(module_with(Chosen[list[Secret[str]]], []))


def test_each_module_has_its_own_part_of_a_state_that_forbids_the_rest():
    rules = rules_with(module_with(Public[int], 7))
    stored = msgspec.json.encode(rules.blank_state())
    assert msgspec.json.decode(stored)["odd"] == {"thing": 7}
    with pytest.raises(msgspec.ValidationError, match="unknown field `odd`"):
        rules_with().decode(stored)


def test_steps_questions_events_and_acts_are_tagged_with_their_module():
    match = whole_game()
    assert match.driver.step.name == "toy.auction"
    assert match.questions[0].kind.name == "toy.bid"
    assert match.act("ann", "toy.write", "Hello").told[0].event.kind == "toy.said"


@pytest.mark.parametrize("in_part", [False, True])
def test_a_name_cannot_be_declared_twice(in_part):
    module = Module("twice", "Twice")

    def feast(game):
        pass

    def declare_twice():
        module.step()(feast)
        (module.rule("part") if in_part else module).step()(feast)
        rules_with(module)

    with pytest.raises(FaultyModule, match=r"step twice\.feast is declared twice"):
        declare_twice()


def test_an_event_cannot_have_a_field_that_its_tag_would_hide():
    class Built(Event, frozen=True):
        kind: str

    with pytest.raises(FaultyModule, match='field called "kind"'):
        Module("odd", "Odd").event("{kind}")(Built)


def test_the_check_finds_an_object_held_in_two_places():
    match = only(auction())
    state(match).deck[1] = state(match).deck[0]
    with pytest.raises(Broken, match=r"deck\.0 and .*deck\.1 are the same object"):
        check_match(match, "ann")
