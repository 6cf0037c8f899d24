"""Finds games, scenarios and modules through entry points, ours the same way as a stranger's."""

import logging
import traceback
from functools import cache
from importlib.metadata import entry_points
from typing import Any, Generic, NamedTuple, TypeVar

from moothall.engine.errors import BadSetup
from moothall.engine.modules import Game, Module, Preset, Scenario
from moothall.engine.words import joined

T = TypeVar("T")
log = logging.getLogger(__name__)


def _id_of(loaded: object) -> str | None:
    """Tables store this id, and find the thing again by its entry point's name."""
    if isinstance(loaded, Module):
        return loaded.name
    return loaded.id if isinstance(loaded, Game | Scenario) else None


class Shelf(Generic[T]):
    """What an entry point group offers, by id. One that fails to load is reported and left out."""

    def __init__(self, noun: str, group: str, kind: type[Any], built_in: dict[str, T] | None = None) -> None:
        self.noun = noun
        self.found: dict[str, T] = dict(built_in or {})
        self.faults: dict[str, str] = {}
        self.homes: dict[str, str] = {}
        for point in sorted(entry_points(group=group), key=lambda point: point.name):
            try:
                loaded = point.load()
                if not isinstance(loaded, kind):
                    raise TypeError(f"{point.value} is not a {kind.__name__}")
                if (own := _id_of(loaded)) not in (None, point.name):
                    raise ValueError(f'it calls itself "{own}"')
            except (Exception, SystemExit) as error:
                self.faults[point.name] = f'The {noun} "{point.name}" failed to load: {error}'
                log.warning(self.faults[point.name])
            else:
                self.found[point.name], self.homes[point.name] = loaded, point.module

    def __getitem__(self, name: str) -> T:
        if name in self.faults:
            raise BadSetup(self.faults[name])
        if name not in self.found:
            known = f" Choose {joined(list(self.found), 'or')}." if self.found else ""
            raise BadSetup(f'There is no {self.noun} "{name[:60]}".{known}')
        return self.found[name]

    def blame(self, error: BaseException) -> str:
        """A sentence naming the last of these whose code the error passed through, if there is one."""
        for frame, _ in reversed(list(traceback.walk_tb(error.__traceback__))):
            place = f"{frame.f_globals.get('__name__')}."
            if names := [f'"{name}"' for name, home in self.homes.items() if place.startswith(f"{home}.")]:
                return f"The fault arose in the {self.noun} {joined(names, 'or')}."
        return ""


class Offer(NamedTuple):
    """A game with everything installed for it."""

    game: Game
    scenarios: Shelf[Scenario]
    modules: Shelf[Module[Any]]

    @classmethod
    def of(cls, game: Game) -> "Offer":
        own = {scenario.id: scenario for scenario in game.scenarios}
        return cls(
            game,
            Shelf("scenario", f"moothall.{game.id}.scenarios", Scenario, own),
            Shelf("module", f"moothall.{game.id}.modules", Module),
        )

    def conflicts(self, module: Module[Any]) -> list[str]:
        """A conflict that either module declares binds both."""
        declared_by = (name for name, other in self.modules.found.items() if module.name in other.conflicts)
        return sorted({*module.conflicts, *declared_by})

    def presets(self) -> dict[str, Preset]:
        modules, scenarios = self.modules.found, self.scenarios.found
        declared = [*self.game.presets, *(preset for module in modules.values() for preset in module.presets)]
        return {
            preset.id: preset
            for preset in declared
            if {*preset.modules} <= modules.keys() and {*preset.scenarios} <= scenarios.keys()
        }


@cache
def games() -> Shelf[Game]:
    return Shelf("game", "moothall.games", Game)


@cache
def offer(game: str) -> Offer:
    return Offer.of(games()[game])
