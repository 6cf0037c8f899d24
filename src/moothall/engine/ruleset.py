"""A game and its chosen modules, compiled once into tables that play reads."""

from __future__ import annotations

import dataclasses
import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeVar

import msgspec

from moothall.engine.acts import Act
from moothall.engine.dice import Counts
from moothall.engine.errors import FaultyModule
from moothall.engine.hooks import STAGES, Contributions, Registry
from moothall.engine.modules import Condition, Game, Module, Placing, Rule
from moothall.engine.owners import act_for_actors, instruction_for_actors
from moothall.engine.play import OWNERS, SEATS, Flow, Play
from moothall.engine.scene import Faction
from moothall.engine.state import Data, Frozen, Hidden
from moothall.engine.steps import Runner, Schedule, Step, StepKind
from moothall.engine.words import Words

T = TypeVar("T")


class Setup(Frozen, frozen=True):
    """Everything that decides the rules of a table. It lists every option, so later defaults cannot move."""

    game: str
    scenario: str
    players: int
    modules: tuple[str, ...] = ()
    options: dict[str, Any] = {}
    files: dict[str, str] = {}


class RuleSet:
    """`modules` starts with the base game, and its order does not depend on how they were listed."""

    def __init__(
        self,
        game: Game,
        setup: Setup,
        modules: Sequence[Module[Any]],
        options: Mapping[type[Data], Any],
        uploaded: Sequence[Rule] = (),
    ) -> None:
        self.game = game
        self.setup = setup
        self.modules = tuple(modules)
        self.options = options
        self.conditions = rules = _conditions((*self.modules, *uploaded))
        self.rulebooks = {rule.rulebook: rule.name for rule in rules if rule.rulebook}
        self.hooks = _hooks(rules)
        self._registries = _registries(rules, self)
        self.steps = {step.name: step for rule in rules for step in rule.steps}
        self.schedules = _schedules(rules)
        self.runners, self.may_ask = _runners(rules)
        self.acts = {act.name: _guarded_act(act, when) for rule, when in rules.items() for act in rule.acts}
        self.instructions = {
            each.name: dataclasses.replace(each, offer=_guarded(each.offer, when))
            for rule, when in rules.items()
            for each in rule.instructions
        }
        if self.hooks[OWNERS]:
            self.acts = {name: act_for_actors(act) for name, act in self.acts.items()}
            self.instructions = {
                name: instruction_for_actors(each) for name, each in self.instructions.items()
            }
        self.kinds = [kind for rule in rules for kind in rule.kinds]
        _check_declarations(self.kinds, self.modules)
        self.state_type = _state_type(self.modules)
        self.decode: Callable[[bytes], Any] = msgspec.json.Decoder(self.state_type).decode
        self.words = Words(self)

    def __getitem__(self, registry: Registry[T]) -> Mapping[str, T]:
        return self._registries.get(registry, {})

    def blank_state(self) -> Any:
        states = {module.field: module.state_type() for module in self.modules if module.state_type}
        return self.state_type(flow=Flow([self.game.opening()], Counts()), **states)

    def blank_game(self) -> Play:
        """Before set-up: enough for a hook whose value follows from the rules alone."""
        return self.game.play(self, self.blank_state())

    @cached_property
    def seats(self) -> list[Faction]:
        return SEATS.apply(self.blank_game(), [])

    @cached_property
    def seat_ids(self) -> tuple[str, ...]:
        return tuple(seat.id for seat in self.seats)


Rules = dict[Rule, Condition | None]


def _conditions(modules: Sequence[Rule]) -> Rules:
    """Every rule in force, with the condition under which some module applies it."""

    def walk(rule: Rule, needs: tuple[Condition, ...]) -> Iterator[tuple[Rule, tuple[Condition, ...]]]:
        needs += (rule.when,) if rule.when else ()
        yield rule, needs
        for part in rule.parts:
            yield from walk(part, needs)

    def either(ways: list[tuple[Condition, ...]]) -> Condition | None:
        if not all(ways):
            return None
        if len(ways) == len(ways[0]) == 1:
            return ways[0][0]
        return lambda game: any(all(need(game) for need in needs) for needs in ways)

    found: dict[Rule, list[tuple[Condition, ...]]] = {}
    for module in modules:
        for rule, needs in walk(module, ()):
            found.setdefault(rule, []).append(needs)
    return {rule: either(ways) for rule, ways in found.items()}


def _guarded(
    function: Callable[..., Any], when: Condition | None, otherwise: Callable[..., Any] | None = None
) -> Callable[..., Any]:
    if when is None:
        return function

    def guarded(game: Any, *args: Any) -> Any:
        if when(game):
            return function(game, *args)
        return otherwise(game, *args) if otherwise else None

    return guarded


def _guarded_act(act: Act, when: Condition | None) -> Act:
    return dataclasses.replace(act, offer=_guarded(act.offer, when))


def _hooks(rules: Rules) -> Contributions:
    given = [(contribution, when) for rule, when in rules.items() for contribution in rule.contributions]
    given.sort(key=lambda pair: (STAGES.index(pair[0].stage), pair[0].priority))
    hooks = Contributions()
    for contribution, when in given:
        hooks[contribution.hook] += (_guarded(contribution.function, when),)
    return hooks


def _registries(rules: Rules, compiling: RuleSet) -> dict[Registry[Any], dict[str, Any]]:
    registries: dict[Registry[Any], dict[str, Any]] = {}
    additions = [(rule, addition) for rule in rules for addition in rule.entries]
    for rule, (registry, entries, replace) in sorted(additions, key=lambda pair: pair[1][2]):
        known = registries.setdefault(registry, {})
        for key, entry in (entries(compiling) if callable(entries) else entries).items():
            if not replace and known.get(key, entry) != entry:
                raise FaultyModule(f'{rule.name} adds "{key}" to {registry.name}, which already has it.')
            known[key] = entry
    return registries


def _schedules(rules: Rules) -> dict[str, list[Step]]:
    steps = [step for rule in rules for step in rule.steps]
    schedules = {step.name: list(step.steps) for step in steps if isinstance(step, Schedule)}

    def place(placing: Placing, rule: Rule) -> None:
        homes = [members for members in schedules.values() if placing.anchor in members]
        if not homes:
            raise FaultyModule(
                f"{rule.name} puts a step beside {placing.anchor.name}, which no schedule has."
            )
        for members in schedules.values():
            members[:] = [member for member in members if member is not placing.step]
        for members in homes:
            members.insert(members.index(placing.anchor) + placing.after, placing.step)

    placings = [(placing, rule) for rule in rules for placing in rule.placings]
    for placing, rule in sorted(placings, key=lambda pair: pair[0].priority):
        if rules[rule] and placing.step not in rule.steps:
            raise FaultyModule(f"{rule.name} has a condition, so it cannot move {placing.step.name}.")
        place(placing, rule)
    return {name: [step() for step in members] for name, members in schedules.items()}


def _runners(rules: Rules) -> tuple[dict[str, Runner], frozenset[str]]:
    """What each step does once modules have replaced some, and which steps might wait for a player."""

    def asks(step: StepKind[Any] | None) -> bool:
        return step is not None and inspect.iscoroutinefunction(step.run)

    runners = {step.name: _guarded(step.run, when) for rule, when in rules.items() for step in rule.steps}
    may_ask = {step.name for rule in rules for step in rule.steps if asks(step)}
    for rule, when in rules.items():
        for old, new in rule.replacements:
            if old.name not in runners:
                raise FaultyModule(f"{rule.name} replaces {old.name}, which is not in this game.")
            runners[old.name] = _guarded(new.run if new else lambda *_: None, when, runners[old.name])
            if asks(new):
                may_ask.add(old.name)
    return runners, frozenset(may_ask)


def _check_declarations(kinds: list[str], modules: Sequence[Module[Any]]) -> None:
    if len(set(kinds)) < len(kinds):
        raise FaultyModule(f"The {next(k for k in kinds if kinds.count(k) > 1)} is declared twice.")
    for module in modules:
        for name, declared in module.declared.items():
            if isinstance(declared, Hidden) and declared.chose and name not in module.dealers:
                raise FaultyModule(f'{module.name} must say how its Chosen field "{name}" is dealt again.')


def _state_type(modules: Sequence[Module[Any]]) -> type[Any]:
    fields = [(module.field, module.state_type) for module in modules if module.state_type]
    names = {module.field: module.name for module in modules}
    # By seat, then by name. Nobody else sees even that there are any.
    standing: tuple[str, Any, Any] = ("instructions", dict[str, dict[str, Any]], {})
    return msgspec.defstruct("State", [("flow", Flow), *fields, standing], bases=(Data,), rename=names)
