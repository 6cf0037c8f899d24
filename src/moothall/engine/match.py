"""A match: one game in progress, which takes moves whole or not at all."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
from msgspec import UNSET

from moothall.engine.dice import Luck, Script
from moothall.engine.driver import Driver, Pause, encode
from moothall.engine.errors import BadSetup, Closed, Refusal, Unreadable
from moothall.engine.events import Told
from moothall.engine.forms import Json, plain
from moothall.engine.inputs import By, Input, Outcome
from moothall.engine.instructions import instructed
from moothall.engine.notices import Rewound, RulesCorrected, TakenBack
from moothall.engine.play import Ending
from moothall.engine.questions import Question, Reply
from moothall.engine.restarts import Restart
from moothall.engine.resume import keep_instructions, resume
from moothall.engine.ruleset import RuleSet
from moothall.engine.saved import FORMAT, Counters, Saved, Stored, checksums, decode_saved, state_versions
from moothall.engine.setups import rules_for
from moothall.engine.views import View


class Match:
    """`opening` is what happened before the first input.

    After `load` it is None, unless a corrected rule changed the step: then store it like any outcome.
    """

    def __init__(self, driver: Driver, luck: Luck, counters: Counters, imagined: bool = False) -> None:
        self.driver = driver
        self.rules = driver.rules
        self.luck = luck
        self.opening: Outcome | None = None
        self._counters = counters
        self._imagined = imagined

    @classmethod
    def start(
        cls,
        rules: RuleSet,
        luck: Luck | None = None,
        *,
        state: Any = None,
        script: Script | None = None,
        pause: Pause | None = None,
    ) -> Match:
        """A new game. Tests may start from a `state`, `script` the dice and `pause` before a step."""
        luck = luck or Luck.fresh()
        driver = Driver(rules, state or rules.blank_state(), luck.key, script, pause)
        driver.run()
        match = cls(driver, luck, Counters(position=-1))
        match.opening = match._conclude(None)
        return match

    @property
    def ending(self) -> Ending | None:
        return self.driver.game.flow.ending

    @property
    def position(self) -> int:
        """The latest outcome's number, the opening being 0. It counts secret moves, so show it to no seat."""
        return self._counters.position

    @property
    def questions(self) -> list[Question[Any]]:
        """Every seat's unanswered questions. Show a player those of their view instead."""
        asking = self.driver.game.asking
        return [question for question in asking.wave if question.reply is UNSET] if asking else []

    def view(self, *seats: str) -> View:
        """What the seats know together; with none, what a spectator knows."""
        return View(self.driver, seats, self.version(*seats))

    def version(self, *seats: str) -> int:
        """Rises with each change that these seats can see, and with no other."""
        counters = self._counters
        return counters.public_changes + sum(counters.private_changes.get(seat, 0) for seat in seats)

    def answer(
        self, question_id: str, answer: Json, by: By = "player", dice: Sequence[int] = ()
    ) -> Outcome | None:
        """Answers a question or replaces a sealed answer. Repeating a sealed answer gives None."""
        for question in self.driver.asked:
            if question.id == question_id:
                break
        else:
            raise Closed("That question is no longer open.")
        kind = question.kind
        try:
            answer = plain(answer)
            checked = question.checked(msgspec.to_builtins(answer))
        except Refusal as refusal:
            raise self._worded(refusal, question.rule) from None
        if question.reply == checked[0] and not dice:
            return None
        given = Input(
            "answer", question.seat, kind.name, answer, question.actor, question_id, by, _faces(dice)
        )
        return self._apply(given, kind.rule, checked)

    def act(self, seat: str, act: str, answer: Json, by: By = "player", dice: Sequence[int] = ()) -> Outcome:
        """Makes an act, or sets a standing instruction."""
        known = self.rules.acts.get(act) or self.rules.instructions.get(act)
        if seat not in self.rules.seat_ids or known is None:
            raise Refusal("There is no such act for that seat.")
        given = Input("act", seat, act, plain(answer), by=by, dice=_faces(dice))
        return self._apply(given, known.rule)

    def log(self, outcome: Outcome | None, *seats: str) -> list[str]:
        """The sentences of an outcome that these seats may read; with none, that a spectator may."""
        lines = outcome.entry(self.rules.words).lines if outcome else ()
        return [line.text for line in lines if line.reaches(seats)]

    def follow_instructions(self) -> Iterator[Outcome]:
        """Gives each answer that a standing instruction has ready. Run through it after every move.

        Each is a move like any other, so that nobody else can tell it from one given by hand.
        """
        while self.driver.game.root.instructions:
            for question in self.questions:
                found = instructed(self.driver.game, question)
                if found and (outcome := self.answer(question.id, found.answer, "instruction")):
                    yield outcome
                    break
            else:
                return

    def end(self, winners: Sequence[str] = ()) -> Outcome:
        """Ends the game where it stands, because its players have agreed to."""
        if self.ending:
            raise Refusal("The game has already ended.")
        if not all(seat in self.rules.seat_ids for seat in winners):
            raise Refusal("Only a seat of this table can win.")
        return self._apply(Input("end", "", "", list(winners)), "")

    def take_back(self, seat: str, earlier: bytes, *, past_reveals: bool = False) -> Outcome:
        """Returns to a position that this match saved, undoing every answer and act since.

        Versions go on rising, and standing instructions stay as they are. Questions get new ids, except
        other seats' that have been open all along. `past_reveals`, with no `seat`, is for a rewind that the
        whole table accepts: the dice fall as they did, and nobody can unsee them.
        A move that only its seat saw is taken back unseen.
        """
        saved, counters = decode_saved(earlier), self._counters
        position = saved.counters.position
        if (saved.luck, saved.setup) != (self.luck, self.rules.setup) or position >= counters.position:
            raise Refusal("That is not an earlier position of this game.")
        if self.ending:
            raise Refusal("The game has ended, and its secrets are out.")
        if position < counters.revealed_at and not past_reveals:
            raise Refusal("Something has been rolled or revealed since, so that cannot be taken back.")
        old = self.driver
        self.driver, corrected = resume(saved, self.rules)
        keep_instructions(self.driver, old)
        unseen = bool(seat) and not corrected and saved.counters.public_changes == counters.public_changes
        ids = saved.question_ids.values()
        self._keep_ids(_ids([q for q in old.asked if q.id in ids and (unseen or q.seat != seat)]))
        outcome = self._conclude(Input("back", seat, "", position), quiet=unseen)
        if corrected:
            outcome.told.insert(0, Told(RulesCorrected(), None))
        outcome.told.insert(0, Told(TakenBack(seat) if seat else Rewound(), (seat,) if unseen else None))
        return outcome

    def correct(self, changes: Json) -> Outcome:
        """Makes a host's `Changes` to the position as this step found it, and plays the step again."""
        if self.ending:
            raise Refusal("The game has ended.")
        try:
            given = Input("correct", "", "", plain(changes))
            restart = Restart(self.driver, given.answer)
        except Refusal as refusal:
            raise self._worded(refusal, "") from None
        asked, self.driver = self.driver.asked, restart.driver
        self._keep_ids(_ids(asked) if restart.same_step else {})
        self.driver.game.revealed = True
        restart.retell(outcome := self._conclude(given))
        return outcome

    def _apply(self, given: Input, rule: str, checked: Reply | None = None) -> Outcome:
        driver = self.driver
        asked, awaited = driver.asked, self.questions
        checkpoint, key, inputs, count = driver.checkpoint, driver.key, driver.inputs, len(driver.inputs)
        try:
            driver.feed(given, checked)
        except Exception as error:
            self.driver = self._replayed(checkpoint, key, inputs[:count])
            self._keep_ids(_ids(asked))
            if isinstance(error, Refusal):
                raise self._worded(error, rule) from None
            raise
        return self._conclude(given, quiet=self.questions == awaited and not self.ending)

    def _worded(self, refusal: Refusal, rule: str) -> Refusal:
        return Refusal(self.rules.words.reason(refusal), refusal.rule or rule)

    def _conclude(self, given: Input | None, quiet: bool = False) -> Outcome:
        """Numbers the new questions, and counts the change for those who can see it."""
        counters, outcome = self._counters, self.driver.outcome(given)
        counters.position += 1
        if outcome.revealed:
            counters.revealed_at = counters.position
        for question in self.driver.asked:
            if not question.id:
                number = counters.questions[question.seat] = counters.questions.get(question.seat, 0) + 1
                question.id = f"{question.seat}-{number}"
        if given and quiet and all(told.audience is not None for told in outcome.told):
            heard = [given.seat, *(seat for told in outcome.told for seat in told.audience or ())]
            for seat in dict.fromkeys(heard):
                counters.private_changes[seat] = counters.private_changes.get(seat, 0) + 1
        else:
            counters.public_changes += 1
        return outcome

    def _replayed(self, checkpoint: bytes, key: bytes, inputs: list[tuple[Input, int]]) -> Driver:
        driver = self.driver.replayed(checkpoint, key, (given for given, _ in inputs))
        driver.outcome(None)
        return driver

    def _keep_ids(self, ids: dict[str, str]) -> None:
        for question in self.driver.asked:
            question.id = ids.get(_identity(question), "")

    def copy(self) -> Match:
        """An independent match with the same position, secrets and dice."""
        driver, counters = self.driver, msgspec.convert(msgspec.to_builtins(self._counters), Counters)
        replayed = self._replayed(driver.checkpoint, driver.key, driver.inputs)
        copy = Match(replayed, self.luck, counters, self._imagined)
        copy._keep_ids(_ids(driver.asked))
        return copy

    def imagine(self, seat: str, seed: str | int) -> Match:
        """A copy as the seat could imagine it: all that it has not seen is dealt again, with new dice."""
        return imagined_from(self.copy(), seat, seed)

    def digest(self) -> str:
        """A hash of the whole state, secrets included."""
        return hashlib.sha256(encode(self.driver.game.root)).hexdigest()

    def save(self) -> bytes:
        """The position with its secrets and its dice, but not its history."""
        if self._imagined:
            raise ValueError("An imagined match cannot be saved.")
        driver, heard = self.driver, checksums(self.driver.told)
        saved = Saved(
            FORMAT,
            self.rules.setup,
            self.luck,
            state_versions(self.rules),
            msgspec.Raw(driver.checkpoint),
            [Stored(given, heard[count]) for given, count in driver.inputs],
            heard[-1],
            _ids(driver.asked),
            self._counters,
        )
        return encode(saved)

    @classmethod
    def load(cls, data: bytes, rules: RuleSet | None = None) -> Match:
        """Runs only the current step again, so a corrected rule cannot disturb earlier play."""
        saved = decode_saved(data)
        try:
            rules = rules or rules_for(saved.setup)
        except BadSetup as error:
            raise Unreadable(f"This game cannot be opened here. {error}") from None
        driver, corrected = resume(saved, rules)
        match = cls(driver, saved.luck, saved.counters)
        if not corrected:
            match._keep_ids(saved.question_ids)
        if corrected or _ids(driver.asked) != saved.question_ids:
            match.opening = match._conclude(None)
            match.opening.told.insert(0, Told(RulesCorrected(), None))
        return match


def imagined_from(copy: Match, seat: str, seed: str | int) -> Match:
    """Turns a copy that nobody else needs into one that the seat could imagine."""
    copy.luck, copy._imagined = Luck(f"imagined {seed}"), True
    copy.driver.feed(Input("imagine", seat, "", copy.luck.key.hex()))
    copy.driver.outcome(None)
    return copy


def _faces(dice: Sequence[int]) -> tuple[int, ...]:
    if dice and any(type(face) is not int for face in plain(list(dice))):
        raise Refusal("Dice are entered as whole numbers.")
    return tuple(dice)


def _identity(question: Question[Any]) -> str:
    return f"{question.kind.name} {question.actor} {question.seat}"


def _ids(questions: list[Question[Any]]) -> dict[str, str]:
    return {_identity(question): question.id for question in questions}
