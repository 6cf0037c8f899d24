"""The game page as a host's workbench: its decisions are corrections, and its map shows what they come to."""

import secrets
from collections import defaultdict
from typing import NamedTuple

from moothall.web.play.desk import Decision, Desk, Press
from moothall.web.play.page import Page, Tab
from moothall.web.revisions.correcting import still_fitting
from moothall.web.revisions.models import Slate
from moothall.web.tables.visits import Visit

# Stands for a decision in the press that takes a change off the slate.
SLATE = "the slate"


class Listed(NamedTuple):
    text: str
    undo: str


class Bench(Page):
    errand = "revisions/bench.html"

    def __init__(self, visit: Visit, desk: Desk) -> None:
        self.changes = Slate.of(visit.table).wanted.changes
        self.amendment, view = still_fitting(visit.table, self.changes)
        view.version = visit.version
        self.faults = self.amendment.faults()
        super().__init__(visit, view, desk)

    def decisions(self) -> dict[str, Decision]:
        return {
            name: Decision(name, "", "", known.title, known.group, "", form, name, apart=True)
            for name, known, form in self.amendment.offers()
        }

    @property
    def groups(self) -> list[tuple[str, list[Tab]]]:
        """The corrections of each module."""
        found = defaultdict(list)
        for tab in self.tabs:
            found[tab.decision.label].append(tab)
        return list(found.items())

    @property
    def listed(self) -> list[Listed]:
        texts = self.amendment.said + ["A change that no longer fits the position"] * self.misfits
        return [
            Listed(text, Press(SLATE, "drop", (), place, secrets.token_urlsafe(12)).encoded())
            for place, text in enumerate(texts)
        ]

    @property
    def misfits(self) -> int:
        return len(self.changes) - len(self.amendment.said)

    @property
    def ready(self) -> bool:
        return not self.faults and not self.misfits and bool(self.changes or not self.visit.table.started)
