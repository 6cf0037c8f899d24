"""From what a host asked for to a rule set, or to a clear reason why there is none."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

import msgspec

from moothall.engine.catalogue import Offer, offer
from moothall.engine.errors import BadSetup, FaultyModule, MoothallError, Refusal
from moothall.engine.forms import plain, shown
from moothall.engine.hooks import Registry
from moothall.engine.modules import Game, Module, Rule, Scenario
from moothall.engine.ruleset import RuleSet, Setup
from moothall.engine.state import Data
from moothall.engine.words import joined

LONGEST_FILE = 200_000
CAUTIONS: Registry[str] = Registry("cautions", "What may surprise a host in a set-up that is allowed.")


def set_up(
    game: str | Offer,
    scenario: str | None = None,
    players: int | None = None,
    modules: Iterable[str] = (),
    options: Mapping[str, Any] | None = None,
    files: Mapping[str, str] | None = None,
) -> RuleSet:
    """Modules bring those that they require. A missing scenario or player count is chosen to suit them.

    `files` gives the text of each of the game's uploads that the host has brought, by its id.
    """
    offered = offer(game) if isinstance(game, str) else game
    wanted = list(modules)
    chosen = _scenario(offered, scenario, players, with_required(offered, wanted))
    added = with_required(offered, [*wanted, *chosen.requires])
    active = [offered.game.base, *added, *([chosen.rules] if chosen.rules else [])]
    _refuse_conflicts(active)
    values, typed = _options(active, options or {})
    names = tuple(module.name for module in added)
    texts = dict(sorted((files or {}).items()))
    setup = Setup(offered.game.id, chosen.id, _players(chosen, players, added), names, values, texts)
    uploaded = [_uploaded(offered.game, name, text) for name, text in texts.items()]
    try:
        rules = RuleSet(offered.game, setup, active, typed, uploaded)
        # Seating is where a module refuses options that do not fit the players.
        seats = rules.seats
    except Exception as error:
        if isinstance(error, MoothallError) or not (blame := offered.modules.blame(error)):
            raise
        raise FaultyModule(f"The game cannot be set up. {blame} {type(error).__name__}: {error}") from error
    if not seats:
        raise BadSetup("This set-up has no seats.")
    return rules


def rules_for(setup: Setup) -> RuleSet:
    """The rule set of a stored table, compiled once for all tables that share it."""
    return _compiled(msgspec.json.encode(setup))


@lru_cache(maxsize=128)
def _compiled(encoded: bytes) -> RuleSet:
    setup = msgspec.json.decode(encoded, type=Setup)
    return set_up(setup.game, setup.scenario, setup.players, setup.modules, setup.options, setup.files)


def _uploaded(game: Game, name: str, text: str) -> Rule:
    uploads = {upload.id: upload for upload in game.uploads}
    if name not in uploads:
        known = f" It takes {joined(list(uploads))}." if uploads else ""
        raise BadSetup(f'{game.name} takes no file called "{name[:60]}".{known}')
    try:
        if len(text) > LONGEST_FILE:
            raise BadSetup(f"It is longer than {LONGEST_FILE:,} characters.")
        return uploads[name].read(text)
    except BadSetup as error:
        raise BadSetup(f"The {name} file cannot be used. {error}") from None


def with_required(offered: Offer, names: list[str]) -> list[Module[Any]]:
    """In order of id, except that a module follows those that it requires."""
    ordered: dict[str, Module[Any]] = {}

    def add(name: str, wanted_by: tuple[str, ...]) -> None:
        if wanted_by and name not in offered.modules.found:
            lack = offered.modules.faults.get(name, "It is not installed.")
            raise BadSetup(f"The module {wanted_by[-1]} requires {name}. {lack}")
        if name not in ordered and name not in wanted_by:
            module = offered.modules[name]
            for required in sorted(module.requires):
                add(required, (*wanted_by, name))
            ordered[name] = module

    for name in names:
        add(name, ())
    everything, ordered = sorted(ordered), {}
    for name in everything:
        add(name, ())
    return list(ordered.values())


def seated_by(scenario: Scenario, modules: Iterable[Module[Any]]) -> tuple[int, ...]:
    """The scenario's player counts, and those of any module that is made for that scenario alone."""
    added = (module.players for module in modules if module.scenarios == (scenario.id,))
    return tuple(sorted({*scenario.players}.union(*added)))


def _counts(scenario: Scenario, modules: list[Module[Any]]) -> list[int]:
    limits = [module.players for module in modules if module.players]
    return [n for n in seated_by(scenario, modules) if all(n in limit for limit in limits)]


def _scenario(offered: Offer, name: str | None, players: int | None, modules: list[Module[Any]]) -> Scenario:
    def unsuited(scenario: Scenario) -> list[Module[Any]]:
        return [module for module in modules if module.scenarios and scenario.id not in module.scenarios]

    candidates = [offered.scenarios[name]] if name else list(offered.scenarios.found.values())
    suited = [scenario for scenario in candidates if not unsuited(scenario)]
    if not suited:
        module = unsuited(candidates[0])[0]
        needs = joined(list(module.scenarios), "or")
        raise BadSetup(f"The module {module.name} needs the scenario {needs}, not {candidates[0].id}.")
    if not modules:
        return suited[0]
    fitting = (s for s in suited if (players in _counts(s, modules) if players else _counts(s, modules)))
    return next(fitting, suited[0])


def _players(scenario: Scenario, players: int | None, modules: list[Module[Any]]) -> int:
    if players is None:
        players = max(_counts(scenario, modules) or scenario.players)
    limits = [(f"scenario {scenario.id}", seated_by(scenario, modules))]
    limits += [(f"module {module.name}", module.players) for module in modules if module.players]
    for what, counts in limits:
        if players not in counts:
            raise BadSetup(
                f"The {what} is for {joined([str(n) for n in counts], 'or')} players, not {players}."
            )
    return players


def _refuse_conflicts(modules: list[Module[Any]]) -> None:
    names = [module.name for module in modules]
    for module in modules:
        for other, reason in module.conflicts.items():
            if other in names:
                raise BadSetup(f"The modules {module.name} and {other} cannot be used together: {reason}.")


def _options(
    modules: list[Module[Any]], given: Mapping[str, Any]
) -> tuple[dict[str, Any], dict[type[Data], Any]]:
    """Every option's value by `MODULE.KEY`, and each module's options as its own struct."""
    values: dict[str, Any] = {}
    typed: dict[type[Data], Any] = {}
    for module in modules:
        if module.options_type is None:
            continue
        if module.options_type in typed:
            raise FaultyModule(f"{module.name} must have an options struct of its own.")
        prefix = "" if module is modules[0] else f"{module.name}."
        keys = {prefix + field.encode_name: field for field in msgspec.structs.fields(module.options_type)}
        chosen = {
            field.name: _option(key, given[key], field.type) for key, field in keys.items() if key in given
        }
        try:
            typed[module.options_type] = options = module.options_type(**chosen)
        except (TypeError, ValueError) as error:
            raise BadSetup(f"The options of {module.name} are refused. {error}") from None
        for key, field in keys.items():
            values[key] = msgspec.json.decode(msgspec.json.encode(getattr(options, field.name)))
    for key in given:
        if key not in values:
            known = f"It has {joined(list(values))}." if values else "It has no options."
            raise BadSetup(f'This set-up has no option "{key[:60]}". {known}')
    return values, typed


def _option(key: str, value: Any, kind: Any) -> Any:
    """Text is read as the option's type, as it comes from a form or the command line.

    A list may be written with commas between its items, and "none" is no value at all.
    """
    listed = msgspec.inspect.type_info(kind)
    listed = listed.type if isinstance(listed, msgspec.inspect.Metadata) else listed
    if isinstance(value, str) and isinstance(listed, msgspec.inspect.CollectionType):
        value = [item.strip() for item in value.split(",") if item.strip()]
    if value == "none" and isinstance(listed, msgspec.inspect.UnionType) and listed.includes_none:
        return None
    try:
        return msgspec.convert(plain(value), kind, strict=False)
    except (msgspec.ValidationError, Refusal) as error:
        raise BadSetup(
            f'The option {key} cannot be "{shown(value)}". {str(error)[:200].rstrip(".")}.'
        ) from None
