"""All that the game page shows to one visitor, made from their view and their desk."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

import msgspec
from msgspec import UNSET

from moothall.engine import Question, View
from moothall.engine.forms import Json
from moothall.engine.notices import NoChoice
from moothall.engine.questions import Forecast
from moothall.engine.scene import Cards, Faction
from moothall.engine.words import capitalised, joined
from moothall.web.play import desk as desks
from moothall.web.play import hints, standing, suggestions
from moothall.web.play.controls import Controls
from moothall.web.play.desk import Decision, Desk, Press
from moothall.web.play.drafts import Draft, Sketch
from moothall.web.play.picture import Picture
from moothall.web.play.pointing import Light, light, show_draft
from moothall.web.tables import log
from moothall.web.tables.visits import Visit

LOG_LINES = 100


class Player(NamedTuple):
    faction: Faction
    occupant: str
    mine: bool
    doing: str


class Tab(NamedTuple):
    decision: Decision
    press: str
    on: bool


class Page(Picture):
    """`controls` are those of the decision in hand. They are `locked` while it shows a sealed answer."""

    # A template that follows the controls, on a page that is not for playing.
    errand = ""

    def __init__(self, visit: Visit, view: View, desk: Desk) -> None:
        super().__init__(view)
        self.visit = visit
        offered = self.decisions()
        desks.tidy(desk, offered)
        self.desk = msgspec.json.encode(desk).decode()
        self.decision = decision = desks.current(desk, offered)
        self.tabs = [Tab(d, Press(d.key, "open").encoded(), d is decision) for d in offered.values()]
        self.controls: Controls | None = None
        self.lights: list[Light] = []
        self.locked = self.replacing = False
        for other in offered.values():
            if other is not decision and other.sealed is not UNSET:
                show_draft(self.scene, Draft(other.form, Sketch(other.sealed)), other.actor, self.words)
        if decision:
            self._take_up(decision, desk)

    def decisions(self) -> dict[str, Decision]:
        return desks.decisions(self.view)

    def _take_up(self, decision: Decision, desk: Desk) -> None:
        draft = desks.draft_of(desk, decision)
        self.controls = Controls(decision, draft, self.words)
        self._show_values(self.controls)
        self.replacing = decision.sealed is not UNSET and decision.key in desk.sketches
        self.locked = decision.sealed is not UNSET and not self.replacing
        show_draft(self.scene, draft, decision.actor, self.words)
        if self.chart and not self.locked:
            self.lights = light(self.scene, self.controls)

    @property
    def _drafts(self) -> Iterator[tuple[Question[Any], Json]]:
        """The question in hand, if there is one, with its draft."""
        for question in (*self.view.questions, *self.view.sealed):
            if self.controls and question.id == self.controls.decision.key:
                yield question, self.controls.draft.value

    @cached_property
    def warnings(self) -> list[str]:
        """What confirming the draft in hand would cost."""
        return [text for question, draft in self._drafts for text in question.warnings(self.view.game, draft)]

    @cached_property
    def forecast(self) -> Forecast | None:
        return next((question.forecast(self.view.game, draft) for question, draft in self._drafts), None)

    @property
    def can_suggest(self) -> bool:
        return self.decision is not None and suggestions.is_offered(self.visit, self.view, self.decision)

    @cached_property
    def hints(self) -> list[hints.Hint]:
        key = self.decision.key if self.decision else ""
        return hints.unread(self.visit.caller, self.view, key)

    @property
    def hints_again(self) -> str:
        return hints.AGAIN.encoded() if self.view.seats and hints.are_given(self.view) else ""

    def _show_values(self, controls: Controls) -> None:
        """A card on offer shows what the scene says that it costs, or is worth, at present."""
        cards = (card for panel in self.scene.panels if isinstance(panel, Cards) for card in panel.cards)
        values = {card.subject: card.value for card in cards}
        for row in (*controls.fields, *controls.further):
            for button in row.buttons if row.look == "cards" else ():
                value = button.face.value or values.get(button.face.subject, "")
                button.face = msgspec.structs.replace(button.face, value=value)

    @property
    def my_move(self) -> bool:
        return bool(self.view.questions) or any(owed.seat in self.view.seats for owed in self.view.owed)

    @property
    def pointing(self) -> bool:
        """The decision in hand is made on the map, even if nothing more is lit."""
        picks = self.controls.draft.picks if self.controls else []
        return bool(self.lights) or any(self.words.face(c.subject, value).area for c, value in picks)

    @property
    def questions(self) -> list[Tab]:
        return [tab for tab in self.tabs if not tab.decision.act]

    @property
    def acts(self) -> list[Tab]:
        return [
            tab for tab in self.tabs if tab.decision.act and not (tab.decision.rare or tab.decision.apart)
        ]

    @property
    def rare_acts(self) -> list[Tab]:
        return [tab for tab in self.tabs if tab.decision.rare]

    @cached_property
    def habits(self) -> list[standing.Habit]:
        return standing.habits(self.view)

    @property
    def habit_groups(self) -> list[standing.Group]:
        return standing.groups(self.view, self.habits)

    @property
    def habits_set(self) -> int:
        return sum(habit.on for habit in self.habits)

    @property
    def usual(self) -> str:
        """The press that sets the usual instructions, while any is unset."""
        return Press(standing.USUAL, "confirm").encoded() if standing.usual_unset(self.view) else ""

    @property
    def players(self) -> list[Player]:
        doing = {awaited.seat: awaited.doing for awaited in self.view.awaited}
        return [
            Player(
                self.factions[seat.key], seat.occupant, seat.key in self.view.seats, doing.get(seat.key, "")
            )
            for seat in self.visit.seating
        ]

    @property
    def waiting(self) -> str:
        """What the other seats are doing, such as "Stark and Tyrell are placing orders"."""
        actors = defaultdict(list)
        for awaited in self.view.awaited:
            if awaited.seat not in self.view.seats:
                actors[awaited.doing].append(self.words.name(awaited.actor))
        return " ".join(
            capitalised(f"{joined(names)} {'are' if len(names) > 1 else 'is'} {doing}.")
            for doing, names in actors.items()
        )

    @property
    def winners(self) -> list[Player]:
        winners = self.view.ending.winners if self.view.ending else ()
        return [player for player in self.players if player.faction.id in winners]

    @property
    def victors(self) -> list[str]:
        return list(dict.fromkeys(player.occupant for player in self.winners))

    @property
    def verdict(self) -> str:
        if len(self.winners) == len(self.players) > 1:
            return "Everybody wins"
        names = [player.faction.name for player in self.winners]
        return f"{joined(names)} {'win' if len(names) > 1 else 'wins'}" if names else "Nobody wins"

    @cached_property
    def lines(self) -> list[log.Numbered]:
        """A question that answered itself is followed by its effect, so only the whole log shows it."""
        return [entry for entry in log.latest(self.visit, LOG_LINES) if entry.line.kind != NoChoice.kind]

    @property
    def sights(self) -> str:
        """The areas to keep in sight: those that can be tapped now, and those fought over."""
        tapped = [found.area for found in self.lights if found.look != "done"]
        if self.locked:
            tapped = [piece.area for piece in self.scene.pieces if "drafted" in piece.subjects]
        return " ".join(tapped + [area for area, ground in self.scene.ground.items() if ground.contested])
