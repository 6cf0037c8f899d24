"""What must hold at every decision of any game. `simulate --check` runs these."""

from typing import Any

from msgspec import UNSET

from moothall.engine.errors import Leak, Refusal
from moothall.engine.match import Match
from moothall.engine.play import INVARIANTS
from moothall.engine.questions import Question
from moothall.engine.secrecy import deal_again
from moothall.engine.words import Words


class Broken(Exception):
    """A match is in a position that its own rules should have made impossible."""


def check_match(match: Match, seat: str, seed: int = 0) -> None:
    """Raises Broken or Leak. Secrecy is checked for the one seat."""
    faults: list[str] = []
    INVARIANTS.send(match.driver.game, faults)
    if faults:
        raise Broken(" ".join(faults))
    for question in match.questions:
        try:
            question.form.check(question.form.default())
        except Refusal as refusal:
            raise Broken(f"The default of {question.kind.name} is refused: {refusal.reason}") from refusal
    check_saving(match)
    check_secrecy(match, seat, seed)


def check_saving(match: Match) -> None:
    loaded = Match.load(match.save(), match.rules)
    if loaded.opening or loaded.digest() != match.digest():
        raise Broken("Saving and loading changed the position.")
    words = match.rules.words
    if [_asked(q, words) for q in loaded.driver.asked] != [_asked(q, words) for q in match.driver.asked]:
        raise Broken("Saving and loading changed the questions.")


def check_secrecy(match: Match, seat: str, seed: int = 0) -> None:
    """Nothing that the seat sees may change when what it has not seen is dealt again."""
    seen = _seen(match, seat)
    view = match.view(seat)
    shown = [_asked(question, match.rules.words) for question in (*view.questions, *view.sealed)]
    if any(question not in shown for question in seen["questions"]):
        raise Leak(f"A question for {seat} is built from something that it has not seen.")
    _compare(seen, _seen(match.imagine(seat, seed), seat), seat)
    if not match.driver.inputs:
        _check_step_opening(match, seat)


def _check_step_opening(match: Match, seat: str) -> None:
    """Deals again before the step instead, which shows whether a secret steered it to this question."""
    rules, checkpoint = match.rules, match.driver.checkpoint
    true = Match.start(rules, match.luck, state=rules.decode(checkpoint))
    if true.opening is None or true.opening.revealed:
        return
    game = rules.game.play(rules, rules.decode(checkpoint), b"another deal")
    deal_again(game, seat)
    _compare(_seen(true, seat), _seen(Match.start(rules, match.luck, state=game.root), seat), seat)


def _compare(before: dict[str, Any], after: dict[str, Any], seat: str) -> None:
    for part, value in before.items():
        if after[part] != value:
            raise Leak(f"The {part} that {seat} sees changed with a secret that it has not seen.")


def _seen(match: Match, seat: str) -> dict[str, Any]:
    game, view, words = match.driver.game, match.view(seat), match.rules.words
    offers = ((name, act.offer(game, seat)) for name, act in match.rules.acts.items())
    heard = (told for told in match.driver.told if told.audience is None or seat in told.audience)
    return {
        "state": view.state(),
        "list of awaited seats": view.awaited,
        "questions": [_asked(question, words) for question in match.driver.asked if question.seat == seat],
        "acts": [(name, form.describe(words), form.default()) for name, form in offers if form],
        "events": [(told.event.kind, told.event.stored()) for told in heard],
    }


def _asked(question: Question[Any], words: Words) -> tuple[Any, ...]:
    form, reply = question.form, None if question.reply is UNSET else [question.reply]
    return question.id, question.kind.name, question.prompt, form.describe(words), form.default(), reply
