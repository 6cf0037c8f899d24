"""The modules that a host can tick: what each brings with it, and why one cannot be had."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from django import forms
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.text import slugify

from moothall.engine import BadSetup, Module, Offer, Scenario
from moothall.engine.setups import seated_by, with_required
from moothall.engine.words import joined
from moothall.web.tables.pages.options import count_changed

# With no more modules than this, nothing is folded away and there is no search.
FEW = 8


class Row(NamedTuple):
    """`needed_by` names what keeps the module on, and `obstacle` says why it does not fit."""

    module: Module[Any]
    ticked: bool
    needed_by: str
    brings: str
    obstacle: str
    rulebook: str
    options: list[forms.BoundField]

    @property
    def on(self) -> bool:
        return self.ticked or bool(self.needed_by)

    @property
    def changed(self) -> int:
        return count_changed(self.options)


class Theme(NamedTuple):
    title: str
    rows: list[Row]

    @property
    def chosen(self) -> list[Row]:
        return [row for row in self.rows if row.on]


class Picker:
    """Of the modules ticked, `fitting` has those that suit the table and each other."""

    def __init__(
        self, offered: Offer, scenario: Scenario, players: int | None, ticked: Iterable[str]
    ) -> None:
        self.offered, self.scenario, self.players = offered, scenario, players
        self.installed = offered.modules.found
        self.broken = list(offered.modules.faults)
        self.many = len(self.installed) > FEW
        self.ticked = [name for name in dict.fromkeys(ticked) if name in self.installed]
        self.fitting: list[str] = []
        for name in self.ticked:
            if not self.obstacle(name):
                self.fitting.append(name)

    def misfits(self) -> list[str]:
        names = (name for name in self.ticked if name not in self.fitting)
        return [f"{self.installed[name].title} does not fit. {self.obstacle(name)}" for name in names]

    def obstacle(self, name: str) -> str:
        try:
            brought = with_required(self.offered, [name])
        except BadSetup:
            return "It needs a module that this server lacks."
        present = [*self._active(), *([self.scenario.rules] if self.scenario.rules else [])]
        for module in reversed(brought):
            if objection := self._objection(module, present):
                who = "It" if module.name == name else f"It needs {module.title}, which"
                return f"{who} {objection}."
        return ""

    def _active(self) -> list[Module[Any]]:
        return with_required(self.offered, [*self.fitting, *self.scenario.requires])

    def _objection(self, module: Module[Any], present: list[Module[Any]]) -> str:
        if module.scenarios and self.scenario.id not in module.scenarios:
            names = [s.name for s in self.offered.scenarios.found.values() if s.id in module.scenarios]
            return f"is only for {joined(names, 'or') or 'a scenario that this server lacks'}"
        if module.players and not {*module.players} & {
            *([self.players] if self.players else seated_by(self.scenario, [module]))
        }:
            return f"is for {joined([str(count) for count in module.players], 'or')} players"
        for other in present:
            if reason := module.conflicts.get(other.name) or other.conflicts.get(module.name):
                return f"cannot be used with {other.title}: {reason}"
        return ""

    def themes(self, options: Callable[[str], list[forms.BoundField]]) -> list[Theme]:
        """In alphabetical order, and then the modules without a theme."""
        wanted = {self.installed[name].title: self.installed[name].requires for name in self.fitting}
        wanted[self.scenario.name] = self.scenario.requires
        needs = {title: with_required(self.offered, list(names)) for title, names in wanted.items()}
        active, rows = self._active(), dict[str, list[Row]]()
        for module in sorted(self.installed.values(), key=lambda m: (not m.theme, m.theme, m.title)):
            name, obstacle = module.name, "" if module in active else self.obstacle(module.name)
            brought = [] if obstacle else with_required(self.offered, [name])
            rows.setdefault(module.theme, []).append(
                Row(
                    module,
                    ticked=name in self.ticked,
                    needed_by=joined([title for title, needed in needs.items() if module in needed]),
                    brings=joined([other.title for other in brought if other is not module]),
                    obstacle=obstacle,
                    rulebook=self._rulebook(module),
                    options=options(name),
                )
            )
        return [Theme(title or "Other modules", listed) for title, listed in rows.items()]

    def _rulebook(self, module: Module[Any]) -> str:
        if not module.rulebook:
            return ""
        page = reverse("play:rules", args=[self.offered.game.id])
        return f"{page}?{urlencode({'modules': module.name})}#{slugify(f'{module.name} {module.title}')}"
