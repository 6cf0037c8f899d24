"""Starting the current step again, from a corrected position."""

from collections import Counter
from typing import Any

import msgspec

from moothall.engine.corrections import UNPLAYABLE, Changes, amended
from moothall.engine.dice import Luck
from moothall.engine.driver import Driver, encode
from moothall.engine.errors import Closed, Refusal
from moothall.engine.events import Told
from moothall.engine.forms import Json, read
from moothall.engine.inputs import Input, Outcome
from moothall.engine.notices import AnswerReturned, Corrected, PositionAdopted
from moothall.engine.ruleset import RuleSet
from moothall.engine.saved import checksums
from moothall.engine.secrecy import deal_again


def between_steps(rules: RuleSet, checkpoint: bytes, key: bytes = b"") -> Driver:
    """The position at which a step began, not played on."""
    try:
        return Driver(rules, rules.decode(checkpoint), key)
    except msgspec.DecodeError as error:
        raise Refusal("That position does not fit these rules. {why:raw}.", why=str(error)[:200]) from None


def handed_on(rules: RuleSet, checkpoint: bytes) -> Json:
    """A position for another table, whose record will show it: letters and instructions stay behind."""
    game = between_steps(rules, checkpoint, Luck.fresh().key).game
    deal_again(game, "")
    return msgspec.json.decode(encode(game.root))


class Restart:
    """`driver` has played the step again with the same dice, and with each move in it that still fits."""

    def __init__(self, old: Driver, answer: Json) -> None:
        self._old = old
        position = read(answer, Changes).position
        game = between_steps(
            old.rules, old.checkpoint if position is None else encode(position), old.key
        ).game
        said = amended(game, answer)
        self._corrected, self._draws = encode(game.root), game.dice.draws
        self._news = [Told(PositionAdopted(), None)] * (position is not None)
        self._news += [Told(Corrected(each), None) for each in said]
        self._kept: list[Input] = []
        try:
            self.driver = self._replayed()
        except Exception as error:
            raise Refusal(UNPLAYABLE) from error
        for given, _ in old.inputs if position is None else ():
            self._keep(given)

    def _replayed(self) -> Driver:
        return self._old.replayed(self._corrected, self._old.key, self._kept)

    @property
    def same_step(self) -> bool:
        return self.driver.steps_begun == 1 and self.driver.step == self._old.step

    def _keep(self, given: Input) -> None:
        if given.type == "answer" and not self.same_step:
            return
        try:
            self.driver.feed(given)
        except (Refusal, Closed) as error:
            if isinstance(error, Refusal) and given.type == "answer":
                why = self._old.rules.words.reason(error)
                self._news.append(Told(AnswerReturned(given.actor, why), (given.seat,)))
            self.driver = self._replayed()
        else:
            self._kept.append(given)

    def retell(self, outcome: Outcome) -> None:
        """Puts the corrections first, and leaves out what the log already has of this step."""
        heard: Counter[Any] = Counter(checksums([told])[-1] for told in self._old.told)
        fresh = []
        for told in outcome.told:
            heard[mark := checksums([told])[-1]] -= 1
            if heard[mark] < 0:
                fresh.append(told)
        outcome.told, outcome.draws = self._news + fresh, self._draws + outcome.draws
