"""Rules and modules: named bundles of steps, questions, events, acts and hooks."""

from __future__ import annotations

import inspect
import re
from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Any, Concatenate, Generic, NamedTuple, ParamSpec, TypeVar

from moothall.engine.acts import Act
from moothall.engine.errors import FaultyModule
from moothall.engine.events import Event, Weight
from moothall.engine.forms import Form
from moothall.engine.hooks import Filter, G, Hook, Moment, Registry, Signal, Stage, Tally, Terms
from moothall.engine.instructions import Decide, Instruction, Switch
from moothall.engine.questions import Field, First, Forecast, QuestionKind
from moothall.engine.state import Data, Hidden, declarations
from moothall.engine.steps import Schedule, StepKind

if TYPE_CHECKING:
    from moothall.engine.play import Play
    from moothall.engine.ruleset import RuleSet

P = ParamSpec("P")
T = TypeVar("T")
S = TypeVar("S", bound=Data)
E = TypeVar("E", bound=type[Event])
Condition = Callable[[Any], bool]
Registrar = Callable[[T], T]
Entries = Mapping[str, T] | Callable[["RuleSet"], Mapping[str, T]]


class Contribution(NamedTuple):
    hook: Hook
    function: Callable[..., Any]
    stage: Stage
    priority: int


class Placing(NamedTuple):
    step: StepKind[Any]
    anchor: StepKind[Any]
    after: bool
    priority: int


def _kebab(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", "-", name.strip("_")).lower()


def _expect_text(given: object, decorator: str) -> None:
    """Without its brackets a decorator would swallow what it decorates, and declare nothing."""
    if not isinstance(given, str):
        raise FaultyModule(f'Write @module.{decorator}("...") with its brackets.')


def _fitting(hook: object, verb: str) -> Hook:
    if not isinstance(hook, Hook):
        raise FaultyModule(f"module.{verb} takes a hook. A step goes beside another by module.step.")
    if hook.verb != verb:
        raise FaultyModule(f'The hook "{hook.name}" takes module.{hook.verb}, not module.{verb}.')
    return hook


class Rule:
    """A bundle that applies while `when(game)` holds, so it can start in mid-game and be shared.

    Within a stage, contributions run by `priority`, lowest first, and then in a fixed order of modules.
    A shared rule's `rulebook` is a chapter at every table that includes it.
    """

    def __init__(self, name: str, when: Condition | None = None, rulebook: Path | None = None) -> None:
        self.name = name
        self.when = when
        self.rulebook = rulebook
        self.parts: list[Rule] = []
        self.contributions: list[Contribution] = []
        self.entries: list[tuple[Registry[Any], Entries[Any], bool]] = []
        self.steps: list[StepKind[Any]] = []
        self.placings: list[Placing] = []
        self.replacements: list[tuple[StepKind[Any], StepKind[Any] | None]] = []
        self.acts: list[Act] = []
        self.instructions: list[Instruction] = []
        self.kinds: list[str] = []

    def _tag(self, what: str, name: str) -> str:
        tag = f"{self.name.partition('.')[0]}.{_kebab(name)}"
        if f"{what} {tag}" in self.kinds:
            raise FaultyModule(f"The {what} {tag} is declared twice.")
        self.kinds.append(f"{what} {tag}")
        return tag

    def rule(self, name: str, when: Condition | None = None) -> Rule:
        part = Rule(f"{self.name}.{name}", when)
        self.include(part)
        return part

    def include(self, *rules: Rule) -> None:
        """A rule that two modules include applies once, while either of them would apply it."""
        self.parts += rules

    # Schedules

    def step(
        self,
        title: str = "",
        *,
        before: StepKind[[]] | None = None,
        after: StepKind[[]] | None = None,
        instead_of: StepKind[Any] | None = None,
        priority: int = 0,
        gist: str = "",
    ) -> Callable[[Callable[Concatenate[G, P], Awaitable[None] | None]], StepKind[P]]:
        """`gist` is what a house's aid says of the step, in its order of play."""
        _expect_text(title, "step")

        def declare(run: Callable[Concatenate[G, P], Awaitable[None] | None]) -> StepKind[P]:
            step: StepKind[P] = StepKind(self._tag("step", run.__name__), title, run, gist)
            self.steps.append(step)
            if before or after:
                self.move(step, before=before, after=after, priority=priority)
            if instead_of:
                self.replacements.append((instead_of, step))
            return step

        return declare

    def schedule(self, name: str, *steps: StepKind[[]]) -> Schedule:
        schedule = Schedule(self._tag("step", name), steps)
        self.steps.append(schedule)
        return schedule

    def move(
        self,
        step: StepKind[Any],
        *,
        before: StepKind[[]] | None = None,
        after: StepKind[[]] | None = None,
        priority: int = 0,
    ) -> None:
        """Of the steps put on one side of another, that with the highest `priority` stands nearest."""
        anchor = before or after
        if not isinstance(anchor, StepKind) or (before and after):
            raise FaultyModule(
                f"The step {step.name} must go either before or after one other step, "
                "which is named without brackets."
            )
        self.placings.append(Placing(step, anchor, after is not None, priority))

    def remove(self, step: StepKind[Any]) -> None:
        self.replacements.append((step, None))

    # Values and moments

    def contribute(self, hook: Hook, stage: Stage = "add", priority: int = 0) -> Registrar[Any]:
        def declare(function: Callable[..., Any]) -> Callable[..., Any]:
            if inspect.iscoroutinefunction(function) and not isinstance(hook, Moment):
                raise FaultyModule(f'The hook "{hook.name}" cannot ask, so it takes a plain function.')
            self.contributions.append(Contribution(hook, function, stage, priority))
            return function

        return declare

    def adds_to(
        self, tally: Tally[G, P], stage: Stage = "add", priority: int = 0
    ) -> Registrar[Callable[Concatenate[G, P], Terms]]:
        return self.contribute(_fitting(tally, "adds_to"), stage, priority)

    def changes(
        self, value: Filter[G, T, P], stage: Stage = "add", priority: int = 0
    ) -> Registrar[Callable[Concatenate[G, T, P], T | None]]:
        """The function returns the new value, or None to leave it."""
        return self.contribute(_fitting(value, "changes"), stage, priority)

    def at(
        self, moment: Moment[G, P], priority: int = 0
    ) -> Registrar[Callable[Concatenate[G, P], Awaitable[str | None] | str | None]]:
        return self.contribute(_fitting(moment, "at"), "add", priority)

    def on(self, signal: Signal[G, P], priority: int = 0) -> Registrar[Callable[Concatenate[G, P], None]]:
        return self.contribute(_fitting(signal, "on"), "add", priority)

    # Questions, events and acts

    def question(
        self, prompt: str, rule: str, doing: str = "deciding", private: bool = False
    ) -> Callable[[Callable[Concatenate[G, str, P], Form[T]]], QuestionKind[G, P, T]]:
        """`doing` is what others are told of the wait, as in "Stark is placing orders"."""

        def declare(build: Callable[Concatenate[G, str, P], Form[T]]) -> QuestionKind[G, P, T]:
            return QuestionKind(self._tag("question", build.__name__), build, prompt, rule, doing, private)

        return declare

    def adds_field(
        self, question: QuestionKind[G, P, Any]
    ) -> Registrar[Callable[Concatenate[G, str, P], Field | None]]:
        return self.contribute(question.fields)

    def warns(self, question: QuestionKind[Any, Any, Any]) -> Registrar[Callable[..., Iterable[str] | None]]:
        """`warn(game, actor, draft, *args)` gives what a player should know before confirming a draft."""
        return self.contribute(question.warnings)

    def forecasts(self, question: QuestionKind[Any, Any, Any]) -> Registrar[Callable[..., Forecast | None]]:
        """`forecast(game, actor, draft, *args)` gives what may come of a draft, for the page to show."""
        return self.contribute(question.forecasts)

    def asks_first(
        self, question: QuestionKind[G, Any, Any]
    ) -> Registrar[Callable[[G, list[str]], Iterable[First] | None]]:
        return self.contribute(question.firsts)

    def event(self, template: str = "", rule: str = "", weight: Weight = "plain") -> Callable[[E], E]:
        _expect_text(template, "event")

        def declare(event: E) -> E:
            for name in event.__struct_fields__:
                if name in Event.__annotations__:
                    raise FaultyModule(f'The event {event.__name__} cannot have a field called "{name}".')
            event.kind = self._tag("event", event.__name__)
            event.template, event.cites, event.weight = template, rule, weight
            return event

        return declare

    def act(
        self, title: str, offer: Callable[[G, str], Form[T] | None], rule: str = "", rare: bool = False
    ) -> Callable[[Callable[[G, str, T], None]], Act]:
        def declare(do: Callable[[G, str, T], None]) -> Act:
            if inspect.iscoroutinefunction(do):
                raise FaultyModule(f"The act {do.__name__} must be a plain function: acts never ask.")
            self.acts.append(Act(self._tag("act", do.__name__), title, rule, offer, do, rare))
            return self.acts[-1]

        return declare

    def instruction(
        self,
        name: str,
        title: str,
        answers: Mapping[QuestionKind[Any, Any, Any], Decide] | None = None,
        *,
        form: Callable[[G, str], Form[Any] | None] = lambda game, seat: Switch(),
        note: str = "",
        rule: str = "",
        waives: tuple[str, ...] = (),
        once: bool = False,
        usual: bool = False,
        of_seat: bool = False,
    ) -> Instruction:
        """Each of `answers` is `decide(game, question, setting)`, which gives an answer or `ASK`.

        `once` is spent by its first answer. `usual` suits most players, with its form's default.
        `waives` names the fields, added to other questions, that the seat need not be asked for.
        Where seats own actors, `form` is given each actor in turn, or with `of_seat` the seat itself.
        """
        tag = self._tag("act", name)
        self.instructions.append(
            Instruction(tag, title, rule, note, form, answers or {}, waives, once, usual, of_seat)
        )
        return self.instructions[-1]

    # Registries

    def register(self, registry: Registry[T], entries: Entries[T], replace: bool = False) -> None:
        """Entries that depend on options are given by a function, which reads `rules.options`."""
        _fitting(registry, "register")
        self.entries.append((registry, entries, replace))


@dataclass(frozen=True)
class Preset:
    """A named set-up that a game or a module recommends. It is on offer if all that it names is installed.

    The host chooses among its `scenarios`, of which the first is the default, and sets each option named in
    `asks`. What it leaves unsaid is chosen to suit its modules.
    """

    id: str
    name: str
    summary: str
    modules: tuple[str, ...] = ()
    scenarios: tuple[str, ...] = ()
    players: int | None = None
    options: Mapping[str, Any] | None = None
    asks: tuple[str, ...] = ()


class Module(Rule, Generic[S]):
    """What a host ticks: rules with their own state, options, needs and conflicts.

    `conflicts` maps a module's id to the reason. Empty `scenarios` or `players` suit every table.
    `theme` is the heading under which a host finds it.
    `upgrades[n]` turns the state stored by version n, as a dict, into that of version n + 1.
    """

    def __init__(
        self,
        name: str,
        title: str,
        summary: str = "",
        *,
        state: type[S] | None = None,
        options: type[Data] | None = None,
        requires: Iterable[str] = (),
        conflicts: Mapping[str, str] | None = None,
        scenarios: Iterable[str] = (),
        players: Iterable[int] = (),
        theme: str = "",
        presets: Iterable[Preset] = (),
        rulebook: Path | None = None,
        rules_version: int = 1,
        upgrades: Mapping[int, Callable[[dict[str, Any]], dict[str, Any]]] | None = None,
    ) -> None:
        super().__init__(name, rulebook=rulebook)
        self.declared = declarations(state) if state else {}
        self.hidden = {name: how for name, how in self.declared.items() if isinstance(how, Hidden)}
        self.title = title
        self.summary = summary
        self.state_type = state
        self.options_type = options
        self.requires = tuple(requires)
        self.conflicts = dict(conflicts or {})
        self.scenarios = tuple(scenarios)
        self.players = tuple(players)
        self.theme = theme
        self.presets = tuple(presets)
        self.rules_version = rules_version
        self.upgrades = dict(upgrades or {})
        self.state_version = max(self.upgrades, default=0) + 1
        if sorted(self.upgrades) != list(range(1, self.state_version)):
            raise FaultyModule(f"The upgrades of {name} must be numbered from 1, without a gap.")
        self.dealers: dict[str, Callable[[Any, str], None]] = {}
        self.field = "of_" + name.replace("-", "_")

    def state(self, game: Play) -> S:
        state: S = getattr(game.root, self.field)
        return state

    def deals_again(self, field: str) -> Registrar[Callable[[Any, str], None]]:
        """For a Chosen field: replaces what the seat has not seen with choices it could believe."""

        def declare(deal: Callable[[Any, str], None]) -> Callable[[Any, str], None]:
            self.dealers[field] = deal
            return deal

        return declare


@dataclass(frozen=True)
class Scenario:
    """A way to set a game up. `rules` are its own, and `requires` the modules that it always brings."""

    id: str
    name: str
    players: tuple[int, ...]
    summary: str = ""
    rules: Module[Any] | None = None
    requires: tuple[str, ...] = ()


@dataclass(frozen=True)
class Upload:
    """A file that a host may bring, such as a map. Its text is kept in the set-up.

    `read` turns the text into a rule that replaces registry entries, or raises BadSetup with the cause.
    """

    id: str
    title: str
    summary: str
    read: Callable[[str], Rule]


@dataclass(frozen=True)
class Game:
    """What a package offers under the `moothall.games` entry point. Its first scenario is the default.

    `odds` is `moothall odds GAME`: its positional parameters are the arguments, its keyword-only ones the
    options, and its docstring and any `Annotated` text the help.
    """

    id: str
    name: str
    summary: str
    base: Module[Any]
    play: type[Play]
    opening: Schedule
    scenarios: tuple[Scenario, ...]
    uploads: tuple[Upload, ...] = ()
    odds: Callable[..., Mapping[str, Fraction]] | None = None
    presets: tuple[Preset, ...] = ()
