"""Runs steps until one waits, and feeds it inputs.

Coroutines cannot be stored, so a position is the checkpoint taken as a step began plus the inputs since.
"""

from __future__ import annotations

from collections.abc import Callable, Coroutine, Iterable
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import UNSET

from moothall.engine.dice import Script
from moothall.engine.errors import Closed, FaultyModule, Refusal
from moothall.engine.events import Told
from moothall.engine.forms import Json, random_answer
from moothall.engine.inputs import Input, Outcome
from moothall.engine.instructions import Instruction, instructed
from moothall.engine.notices import (
    AnsweredByDefault,
    AnsweredOpenly,
    AnswerReturned,
    DiceEntered,
    InstructionChanged,
    InstructionFollowed,
    NoChoice,
)
from moothall.engine.play import ABSENT, GameOver
from moothall.engine.questions import Asking, Question, Reply
from moothall.engine.ruleset import RuleSet
from moothall.engine.secrecy import deal_again
from moothall.engine.steps import Step

encode = msgspec.json.Encoder().encode
Pause = Callable[[Step], bool]
MOST_STEPS_UNASKED = 100_000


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
        self._queued_by_acts: list[Step] = []
        self._first_told = self._reported = 0
        self.steps_begun = 0

    def replayed(self, checkpoint: bytes, key: bytes, inputs: Iterable[Input]) -> Driver:
        """Another under the same rules, which has played a step from its checkpoint."""
        driver = Driver(self.rules, self.rules.decode(checkpoint), key, self.game.dice.script, self.pause)
        driver.run()
        for given in inputs:
            driver.feed(given)
        return driver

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
        game = self.game
        agenda, limit = game.flow.agenda, self.steps_begun + MOST_STEPS_UNASKED
        try:
            while not self._waits():
                if not agenda or (self.pause and self.pause(agenda[0])):
                    break
                if self.steps_begun == limit:
                    raise RuntimeError(f"The steps around {agenda[0].name} go round without asking anybody.")
                self._begin_step()
            else:
                return
        except GameOver:
            self._running = game.asking = None
        self.step = None
        self._take_checkpoint()

    def _begin_step(self) -> None:
        agenda = self.game.flow.agenda
        # A step that cannot ask never holds play, so it needs no checkpoint of its own.
        if may_ask := agenda[0].name in self.rules.may_ask:
            self._take_checkpoint()
        self.step = step = agenda.pop(0)
        self.steps_begun += 1
        started: Any = self.rules.runners[step.name](self.game, *step.args)
        if started is not None and not may_ask:
            raise FaultyModule(f"The step {step.name} must be an async def, or return nothing.")
        self._running = started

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
                self._put_acts_first()
        return False

    def _put_acts_first(self) -> None:
        """What an act queued follows this step, ahead of whatever the step has queued since."""
        queued, self._queued_by_acts = self._queued_by_acts, []
        for step in queued:
            self.game.flow.agenda.remove(step)
        self.game.next(*queued)

    def _all_answered(self, asking: Asking) -> bool:
        while True:
            for question in asking.wave:
                if question.reply is UNSET:
                    return False
            for question in asking.wave:
                if question.openly and not _had_no_choice(question):
                    self.game.revealed = True
                    self._tell_answer(AnsweredOpenly, question)
            if not asking.waves:
                if asking.sealed and not all(map(_had_no_choice, asking.so_far)):
                    self.game.revealed = True
                return True
            self._next_wave(asking)

    def _next_wave(self, asking: Asking) -> None:
        asking.done += asking.wave
        asking.wave = asking.waves.pop(0)
        for question in asking.wave:
            if asking.done:
                question.build(self.game)
            if (only := _only(question)) is not UNSET:
                self.self_answer(question, only)
            elif ABSENT.apply(self.game, False, question.seat):
                self._answer_for_absentee(question)

    def _answer_for_absentee(self, question: Question[Any]) -> None:
        """What the seat sealed before it left stands, if it still fits. Nobody is told whether it does."""
        if question.private:
            # The default is picked from options that others cannot see, so what follows tells of them.
            self.game.revealed = True
        if question.reply is UNSET:
            self.game.announce(AnsweredByDefault(question.actor, question.kind.doing, question.rule))
        if question.reply is UNSET or not _legal(question):
            question.accept(question.form.default())
        question.forced = True

    def self_answer(self, question: Question[Any], only: Json) -> None:
        question.accept(only)
        question.forced = True
        self._tell_answer(NoChoice, question)

    def _tell_answer(self, event: type[NoChoice | AnsweredOpenly], question: Question[Any]) -> None:
        kind = question.kind
        told = event(question.actor, kind.name, kind.doing, question.reply, question.form, question.rule)
        self.game.announce(told)

    def feed(self, given: Input, checked: Reply | None = None) -> None:
        """Applies an input and plays on. After any error this driver must be thrown away."""
        game = self.game
        self.inputs.append((given, len(game.told) - self._first_told))
        if given.dice:
            game.dice.entered = list(given.dice)
            game.announce(DiceEntered(given.seat, ", ".join(map(str, given.dice))))
        if given.type == "answer":
            question = self._question_for(given)
            if given.by == "instruction":
                self._follow_instruction(question, given)
            # The rule gets a copy, or by changing it would rewrite the stored input.
            question.reply, question.value = checked or question.checked(msgspec.to_builtins(given.answer))
        elif given.type == "act" and given.kind in self.rules.instructions:
            self._instruct(self.rules.instructions[given.kind], given)
        elif given.type == "act":
            self._act(given)
        elif given.type == "end":
            self._running = game.asking = None
            with suppress(GameOver):
                game.finish(given.answer, "The players agreed to end the game.")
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

    def _instruct(self, instruction: Instruction, given: Input) -> None:
        game = self.game
        form = instruction.offer(game, given.seat)
        if game.flow.ending or (form is None and given.answer is not None):
            raise Refusal("That cannot be done now.")
        if form and given.answer is not None:
            form.check(msgspec.to_builtins(given.answer))
        instruction.set(game, given.seat, given.answer)
        now = "withdrawn" if given.answer is None else "set"
        game.confide(InstructionChanged(instruction.title, now), given.seat)

    def _follow_instruction(self, question: Question[Any], given: Input) -> None:
        found = instructed(self.game, question)
        if found is None or msgspec.json.decode(encode(found.answer)) != given.answer:
            raise Refusal("No standing instruction gives that answer.")
        if found.instruction.once:
            found.instruction.clear(self.game, given.seat)
        self.game.confide(InstructionFollowed(found.instruction.title, question.actor), given.seat)

    def _act(self, given: Input) -> None:
        game, act = self.game, self.rules.acts.get(given.kind)
        form = act.offer(game, given.seat) if act and not game.flow.ending else None
        if act is None or form is None:
            raise Refusal("That cannot be done now.")
        agenda, waiting = game.flow.agenda, len(game.flow.agenda)
        try:
            act.do(game, given.seat, form.check(msgspec.to_builtins(given.answer)))
        except GameOver:
            self._running = game.asking = None
        if asking := game.asking:
            self._queued_by_acts[:0] = agenda[: max(0, len(agenda) - waiting)]
            for question in asking.so_far:
                self._ask_again(asking, question)

    def _ask_again(self, asking: Asking, question: Question[Any]) -> None:
        """An act may have changed what is legal."""
        question.build(self.game)
        if (only := _only(question)) is not UNSET:
            # Whatever was sealed, because telling only of a changed answer would give it away.
            if question.forced and only == question.reply:
                question.accept(only)
            else:
                self.self_answer(question, only)
        elif ABSENT.apply(self.game, False, question.seat):
            self._answer_for_absentee(question)
        elif question.forced:
            _reopen(asking, question)
        elif question.reply is not UNSET:
            try:
                question.accept(question.reply)
            except Refusal as refusal:
                why = self.rules.words.reason(refusal)
                self.game.confide(AnswerReturned(question.actor, why), question.seat)
                _reopen(asking, question)

    def _imagine(self, seat: str, key: Json) -> None:
        game = self.game
        game.dice.key, game.dice.script = bytes.fromhex(key), {}
        # How often something has been drawn for in secret must leave no trace in the deal.
        game.flow.dice.used.clear()
        deal_again(game, seat)
        for question in game.asking.so_far if game.asking else ():
            question.build(game)
            if question.reply is UNSET:
                continue
            told = question.openly or _had_no_choice(question)
            known = question.seat == seat or told
            # A made-up answer stands in for a sealed one, so that the same seats are awaited.
            if not known or not _legal(question):
                question.accept(random_answer(question.form, game.dice.fraction))


def _only(question: Question[Any]) -> Json:
    return UNSET if question.private else question.form.only()


def _had_no_choice(question: Question[Any]) -> bool:
    """An absent seat's answer is forced too, but nobody can work it out from the options."""
    return question.forced and _only(question) is not UNSET


def _legal(question: Question[Any]) -> bool:
    try:
        question.accept(question.reply)
    except Refusal:
        return False
    return True


def _reopen(asking: Asking, question: Question[Any]) -> None:
    """An answer that could still be replaced keeps its id. A question that had closed is a new one."""
    if question.forced or question in asking.done:
        question.id = ""
    question.reply, question.value, question.forced = UNSET, None, False
    if question in asking.done:
        asking.done.remove(question)
        asking.wave.append(question)
