"""Runs steps until one waits, and feeds it inputs.

Coroutines cannot be stored, so a position is the checkpoint taken as a step began plus the inputs since.
"""

from __future__ import annotations

from collections.abc import Callable, Coroutine
from typing import Any

import msgspec
from msgspec import UNSET

from moothall.engine.dice import Script
from moothall.engine.errors import Closed, Refusal
from moothall.engine.events import Told
from moothall.engine.forms import Json, random_answer
from moothall.engine.inputs import Input, Outcome
from moothall.engine.notices import AnsweredOpenly, AnswerReturned, DiceEntered, NoChoice
from moothall.engine.play import GameOver
from moothall.engine.questions import Amended, Asking, Question
from moothall.engine.ruleset import RuleSet
from moothall.engine.secrecy import deal_again
from moothall.engine.steps import Step

encode = msgspec.json.Encoder().encode
Pause = Callable[[Step], bool]


class Driver:
    """`inputs` pairs each input of this step with how many of the step's events came before it."""

    def __init__(
        self, rules: RuleSet, state: Any, key: bytes, script: Script | None = None, pause: Pause | None = None
    ) -> None:
        self.rules = rules
        self.game = rules.game.play(rules, state, key, script)
        self.pause = pause
        self.checkpoint = b""
        self.key = key
        self.step: Step | None = None
        self.inputs: list[tuple[Input, int]] = []
        self._running: Coroutine[Asking, None, None] | None = None
        self._first_told = self._reported = 0
        self.steps_begun = 0

    @property
    def told(self) -> list[Told]:
        """The events since the checkpoint."""
        return self.game.told[self._first_told :]

    @property
    def asked(self) -> list[Question[Any]]:
        """The questions that can be answered now, including sealed answers that can be replaced."""
        asking = self.game.asking
        return [question for question in asking.wave if not question.forced] if asking else []

    def outcome(self, given: Input | None) -> Outcome:
        game = self.game
        draws, game.dice.draws = game.dice.draws, []
        outcome = Outcome(given, game.told[self._reported :], draws, game.revealed or bool(draws))
        del game.told[: self._first_told]
        self._first_told, self._reported, game.revealed = 0, len(game.told), False
        return outcome

    def run(self) -> None:
        """Plays on until a question is open, the agenda is empty or the game is over."""
        game, rules = self.game, self.rules
        agenda = game.flow.agenda
        try:
            while not self._waits():
                if not agenda or (self.pause and self.pause(agenda[0])):
                    break
                # A step that cannot ask never holds play, so it needs no checkpoint of its own.
                if agenda[0].name in rules.may_ask:
                    self._take_checkpoint()
                self.step = agenda.pop(0)
                self.steps_begun += 1
                started: Any = rules.runners[self.step.name](game, *self.step.args)
                self._running = started
            else:
                return
        except GameOver:
            self._running = game.asking = None
        self.step = None
        self._take_checkpoint()

    def _take_checkpoint(self) -> None:
        self.checkpoint = encode(self.game.root)
        self.key = self.game.dice.key
        self.inputs = []
        self._first_told = len(self.game.told)

    def _waits(self) -> bool:
        game = self.game
        while self._running:
            if game.asking and not self._all_answered(game.asking):
                return True
            game.asking = None
            try:
                game.asking = self._running.send(None)
            except StopIteration:
                self._running = None
        return False

    def _all_answered(self, asking: Asking) -> bool:
        while True:
            for question in asking.wave:
                if question.reply is UNSET:
                    return False
            for question in asking.wave:
                self.game.revealed |= asking.sealed and not question.forced
                if question.openly:
                    self._tell_answer(AnsweredOpenly, question)
            if not asking.waves:
                return True
            asking.done += asking.wave
            asking.wave = asking.waves.pop(0)
            for question in asking.wave:
                if asking.done:
                    question.build(self.game)
                self._answer_if_forced(question)

    def _answer_if_forced(self, question: Question[Any]) -> None:
        if not question.kind.private and (only := question.form.only()) is not UNSET:
            question.reply, question.value, question.forced = only, question.form.check(only), True
            self._tell_answer(NoChoice, question)

    def _tell_answer(self, event: type[NoChoice | AnsweredOpenly], question: Question[Any]) -> None:
        kind, form = question.kind, question.form
        answer = form.whole(question.reply) if isinstance(form, Amended) else question.reply
        self.game.announce(event(question.actor, kind.name, kind.doing, answer, form))

    def feed(self, given: Input, checked: Any = UNSET) -> None:
        """Applies an input and plays on. After any error this driver must be thrown away."""
        game = self.game
        self.inputs.append((given, len(game.told) - self._first_told))
        if given.dice:
            game.dice.entered = list(given.dice)
            game.announce(DiceEntered(given.seat, ", ".join(map(str, given.dice))))
        if given.type == "answer":
            question = self._question_for(given)
            question.value = question.form.check(given.answer) if checked is UNSET else checked
            question.reply = given.answer
        elif given.type == "act":
            self._act(given)
        else:
            self._imagine(given.seat, given.answer)
        self.run()
        if game.dice.entered:
            raise Refusal("{count} of the dice entered were not needed.", count=len(game.dice.entered))

    def _question_for(self, given: Input) -> Question[Any]:
        for question in self.asked:
            if question.actor == given.actor and question.seat == given.seat:
                if question.kind.name == given.kind:
                    return question
                break
        raise Closed("That question is not open.")

    def _act(self, given: Input) -> None:
        game, act = self.game, self.rules.acts.get(given.kind)
        form = act.offer(game, given.seat) if act and not game.flow.ending else None
        if act is None or form is None:
            raise Refusal("That cannot be done now.")
        try:
            act.do(game, given.seat, form.check(given.answer))
        except GameOver:
            self._running = game.asking = None
        for question in (*game.asking.done, *game.asking.wave) if game.asking else ():
            self._ask_again(question)

    def _ask_again(self, question: Question[Any]) -> None:
        """An act may have changed what is legal."""
        question.build(self.game)
        if question.forced and question.form.only() != question.reply:
            question.forced = False
            self._reopen(question)
        elif question.reply is not UNSET:
            try:
                question.value = question.form.check(question.reply)
            except Refusal as refusal:
                why = self.rules.words.say(refusal.reason, refusal.details)
                self.game.confide(AnswerReturned(question.actor, why), question.seat)
                self._reopen(question)
        if question.reply is UNSET:
            self._answer_if_forced(question)

    def _reopen(self, question: Question[Any]) -> None:
        question.reply, question.value = UNSET, None
        asking = self.game.asking
        if asking and question in asking.done:
            asking.done.remove(question)
            asking.wave.append(question)

    def _imagine(self, seat: str, key: Json) -> None:
        game = self.game
        game.dice.key, game.dice.script = bytes.fromhex(key), {}
        deal_again(game, seat)
        for question in (*game.asking.done, *game.asking.wave) if game.asking else ():
            question.build(game)
            known = question.seat == seat or question.forced or question.openly
            # A made-up answer stands in for a sealed one, so that the same seats are awaited.
            if question.reply is not UNSET and not known:
                question.reply = random_answer(question.form, game.dice.fraction)
                question.value = question.form.check(question.reply)
