"""From the lines that were understood to whole answers, and from a refusal back to the line at fault."""

from collections.abc import Sequence
from copy import deepcopy
from typing import NamedTuple

from msgspec import UNSET

from moothall.engine import Refusal
from moothall.engine.forms import Json, Path, at, mended, put
from moothall.engine.words import joined
from moothall.post.decisions import Decision
from moothall.post.edits import Contradiction, Edit, built


class Remark(NamedTuple):
    """`line` is None for what concerns the post as a whole."""

    line: int | None
    text: str
    reason: str

    def __str__(self) -> str:
        return f"Line {self.line}: {self.reason}" if self.line else self.reason


class Taken(NamedTuple):
    line: int
    text: str
    decision: Decision
    edits: list[Edit]


class Move(NamedTuple):
    decision: Decision
    answer: Json
    lines: list[Taken]


def assembled(taken: Sequence[Taken]) -> tuple[list[Move], list[Remark]]:
    """All the lines for a question make one answer. An act that is said again is another act."""
    groups: list[list[Taken]] = []
    problems = []
    for order in taken:
        group = next((group for group in reversed(groups) if group[0].decision is order.decision), None)
        rival = next((other for other in group or () if not _agree([other, order])), None)
        if group is None or (rival and order.decision.act):
            groups.append([order])
        elif rival:
            problems.append(Remark(order.line, order.text, f"This contradicts line {rival.line}."))
        else:
            group.append(order)
    for group in groups:
        problems += _faults(group)
    return [Move(group[0].decision, _answer(group[0].decision, group), group) for group in groups], problems


def _draft(decision: Decision, lines: Sequence[Taken]) -> Json:
    draft = deepcopy(built(decision.whole.blank(), (edit for line in lines for edit in line.edits)))
    if decision.added and decision.form.blank() is not UNSET:
        draft.setdefault("answer", decision.form.blank())
    return draft


def _agree(lines: Sequence[Taken]) -> bool:
    try:
        _draft(lines[0].decision, lines)
    except Contradiction:
        return False
    return True


def _refusal(decision: Decision, answer: Json) -> str:
    if answer is UNSET or (decision.added and "answer" not in answer):
        return f"The answer itself is missing. {decision.title}"
    try:
        decision.whole.check(deepcopy(answer))
    except Refusal as refusal:
        asked = decision.question.kind if decision.question else decision.act
        return str(
            Refusal(decision.lexicon.words.reason(refusal), refusal.rule or (asked.rule if asked else ""))
        )
    return ""


def _answer(decision: Decision, lines: Sequence[Taken]) -> Json:
    """What could be only one thing need not be said."""
    draft, form = _draft(decision, lines), decision.whole
    while _refusal(decision, draft):
        known = mended(form, draft)
        sole = (c for c in form.choices(known) if c.needed and (c.options is None or len(c.options) == 1))
        choice = next(sole, None)
        if choice is None or not _is_empty(draft, choice.path):
            break
        draft = put(draft, choice.path, deepcopy(choice.options[0]) if choice.options else "")
    return draft


def _is_empty(draft: Json, path: Path) -> bool:
    """A list is the writer's own, so nothing is added to one."""
    items = (path[: place + 1] for place, key in enumerate(path) if type(key) is int)
    return at(draft, path) is UNSET and all(at(draft, item) is not UNSET for item in items)


def _faults(lines: list[Taken]) -> list[Remark]:
    """A refusal is laid at the first line by which it arises, and the rest are then tried without that."""
    decision, faults = lines[0].decision, list[Remark]()
    while lines and len(faults) < 10 and (reason := _refusal(decision, answer := _answer(decision, lines))):
        # Where saying nothing would not do either, an unfinished answer is no one line's fault.
        if mended(decision.whole, answer) == answer and _refusal(decision, _answer(decision, [])):
            return faults or [Remark(None, "", _lacking(decision, answer) if "lacks" in reason else reason)]
        sizes = range(1, len(lines) + 1)
        size = next(n for n in sizes if _refusal(decision, _answer(decision, lines[:n])) == reason)
        faults.append(Remark(lines[size - 1].line, lines[size - 1].text, reason))
        lines = [*lines[: size - 1], *lines[size:]]
    return faults


def _lacking(decision: Decision, draft: Json) -> str:
    needed = [choice for choice in decision.whole.choices(draft) if choice.needed]
    labels = [f'"{choice.label or choice.path[-1]}"' for choice in needed if choice.label or choice.path]
    return f"A line for {joined(labels[:5])} is still needed."
