"""A view: all that some seats may know of a match. Pages, programs and bots get this, never the state."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec import UNSET

from moothall.engine.acts import Act
from moothall.engine.driver import Driver
from moothall.engine.forms import Form, Json
from moothall.engine.instructions import Instruction
from moothall.engine.play import FOUNDED, OWED, SCENE
from moothall.engine.questions import Asking, Question
from moothall.engine.scene import Scene
from moothall.engine.secrecy import masked


class Awaited(NamedTuple):
    seat: str
    actor: str
    doing: str


class Offered(NamedTuple):
    act: Act
    seat: str
    form: Form[Any]


class Standing(NamedTuple):
    """`setting` is None until the seat sets one. Without a `form`, it can only be withdrawn."""

    instruction: Instruction
    seat: str
    form: Form[Any] | None
    setting: Json


class View:
    """`game` runs on a masked copy of the state, and the forms and the scene are built from that copy.

    `questions` await these seats; `sealed` hold answers of theirs that can still be replaced.
    `own` is the seats and the actors that they own.
    """

    def __init__(self, driver: Driver, seats: Sequence[str], version: int) -> None:
        rules = driver.rules
        self.rules = rules
        self.seats = tuple(seats)
        self.own = driver.game.with_actors(seats)
        self.version = version
        self.game = masked(driver.game, seats)
        self.ending = self.game.flow.ending
        self.phase = rules.steps[driver.step.name].title if driver.step else ""
        self.awaited = [Awaited(q.seat, q.actor, q.kind.doing) for q in driver.asked if q.reply is UNSET]
        self.owed = [] if self.ending else OWED.apply(self.game, [])
        self.awaited += [Awaited(each.seat, each.seat, each.doing) for each in self.owed]
        self.questions: list[Question[Any]] = []
        self.sealed: list[Question[Any]] = []
        if asking := driver.game.asking:
            self.game.asking = own = Asking([], asking.sealed)
            closed = (*asking.done, *(q for q in asking.wave if q.forced))
            own.done = [self._rebuilt(q) for q in closed if q.seat in seats]
            own.wave = [self._rebuilt(q) for q in driver.asked if q.seat in seats]
            self.questions = [question for question in own.wave if question.reply is UNSET]
            self.sealed = [question for question in own.wave if question.reply is not UNSET]

    def _rebuilt(self, asked: Question[Any]) -> Question[Any]:
        question = Question(self.game, asked.kind, asked.actor, asked.args)
        question.id, question.seat = asked.id, asked.seat
        if asked.reply is not UNSET:
            question.accept(msgspec.to_builtins(asked.reply))
        return question

    def own_copy(self, question: Question[Any]) -> Question[Any]:
        """One of these seats' questions, built again from what they may see."""
        return next(own for own in (*self.questions, *self.sealed) if own.id == question.id)

    def acts(self) -> list[Offered]:
        offers = ((act, seat) for seat in self.seats for act in self.rules.acts.values() if not self.ending)
        return [Offered(act, seat, form) for act, seat in offers if (form := act.offer(self.game, seat))]

    def form_of(self, act: str) -> Form[Any] | None:
        """For the first of the seats, if the act or instruction is on offer to it."""
        kind = self.rules.acts.get(act) or self.rules.instructions[act]
        return None if self.ending else kind.offer(self.game, self.seats[0])

    def instructions(self) -> list[Standing]:
        every = (
            Standing(each, seat, each.offer(self.game, seat), each.setting(self.game, seat))
            for seat in (() if self.ending else self.seats)
            for each in self.rules.instructions.values()
        )
        return [standing for standing in every if standing.form or standing.setting is not None]

    def scene(self) -> Scene:
        scene = Scene(phase=self.phase, factions=FOUNDED.apply(self.game, []))
        SCENE.send(self.game, scene, self.own)
        return scene

    def state(self) -> dict[str, Json]:
        """Each module's state as these seats see it."""
        return {module.name: msgspec.to_builtins(state) for module, state in self.game.states()}
