"""Reading one post: each line becomes part of a move, a problem with its reason, or a line passed over."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from moothall.engine import View
from moothall.engine.forms import Json
from moothall.post.chatter import ASIDE, LABEL, SECTIONS, Chatter, without_courtesies
from moothall.post.decisions import Decision, decisions_of
from moothall.post.edits import Edit
from moothall.post.labels import has_cases
from moothall.post.lines import Line
from moothall.post.moves import Move, Remark, Taken, assembled
from moothall.post.names import Lexicon, Misread
from moothall.post.text import EXACT, find, folded

MOST_LINES = 300
MOST_LOOKUPS = 3000
PROSE = 1000
DOUBT = "This speaks of the game, but was not read as an order."


class Reading(NamedTuple):
    """The moves may be made only if there is no problem."""

    moves: list[Move]
    problems: list[Remark]
    ignored: list[Remark]


def read_post(view: View, lines: Sequence[Line], headings: frozenset[str] = frozenset()) -> Reading:
    """`view` is that of the writer's seat alone. `headings` are the frames of its thread's headings."""
    if len(lines) > MOST_LINES:
        return Reading([], [Remark(None, "", f"A post may have at most {MOST_LINES} lines.")], [])
    reader = _Reader(view)
    # What a line means can rest on another, as a march's moves rest on where it starts.
    for _ in range(3):
        taken, problems, ignored = reader.sort(lines, headings)
        moves, faults = assembled(taken)
        drafts = {move.decision: move.answer for move in moves if move.decision.question}
        if drafts == reader.drafts or not any(has_cases(decision.shape) for decision in drafts):
            break
        reader.drafts = drafts
    # With a line unread, what the answer lacks is no news.
    problems += [fault for fault in faults if fault.line or not problems]
    return Reading(moves, sorted(problems, key=lambda problem: problem.line or 0), ignored)


class _Reader:
    def __init__(self, view: View) -> None:
        self.lexicon = Lexicon(view)
        self.decisions = decisions_of(self.lexicon)
        self.chatter = Chatter(self.lexicon, self.decisions)
        self.drafts: dict[Decision, Json] = {}

    def sort(
        self, lines: Sequence[Line], headings: frozenset[str]
    ) -> tuple[list[Taken], list[Remark], list[Remark]]:
        taken: list[Taken] = []
        problems: list[Remark] = []
        ignored = [Remark(line.number, line.text, "") for line in lines if line.aside]
        strangers, self.lexicon.lookups = [], 0
        for line in lines:
            if self.lexicon.lookups > MOST_LOOKUPS:
                reason = "That is too much to read. Leave out the talk."
                return [], [Remark(line.number, line.text, reason)], []
            for text, outcome in () if line.aside else self._pieces(line.text):
                if not isinstance(outcome, Misread):
                    taken.append(Taken(line.number, text, *outcome))
                elif taken and (
                    longer := self._continued(taken[-1], text)
                    or (line.frame not in headings and _told_on(taken[-1], text, outcome))
                ):
                    taken[-1] = longer
                elif reason := self.chatter.blame(text, outcome):
                    problems.append(Remark(line.number, text, reason))
                else:
                    ignored.append(
                        Remark(line.number, text, DOUBT if self.chatter.doubtful(text, outcome) else "")
                    )
                    words = folded(text)
                    if line.frame in headings and len(words) <= 4 and SECTIONS.isdisjoint(words):
                        strangers.append(line)
        for line in strangers:
            if any(order.line > line.number for order in taken):
                reason = f"This looks like a heading, but no player has that name. {ASIDE}"
                problems.append(Remark(line.number, line.text, reason))
        return taken, problems, sorted(ignored)

    def _continued(self, order: Taken, text: str) -> Taken | None:
        """A line such as "Bid: 2" may add to the order before it, but never change what that says."""
        if not any(word in book.keywords for book in order.decision.books for word in folded(text)[:1]):
            return None
        outcome = self._attempt(longer := f"{order.text}, {text}")
        if isinstance(outcome, Misread) or outcome[0] is not order.decision:
            return None
        said = [edit for edit in order.edits if edit.value not in ([], {})]
        adds = len(outcome[1]) > len(said) and all(edit in outcome[1] for edit in said)
        return order._replace(text=longer, edits=outcome[1]) if adds else None

    def _pieces(self, text: str) -> list[tuple[str, tuple[Decision, list[Edit]] | Misread]]:
        """A line that is no order as a whole may be several, or an order and some talk.

        A row of labels is parted even if it reads as a whole, since a name would swallow all that follows.
        """
        whole = self._attempt(text)
        sentences = [(r"(?<=[.!?]) |;", any), (",| and ", all)] if isinstance(whole, Misread) else []
        labelled = [(f"[;,|] (?={LABEL})", all)] if re.match(f'{LABEL}[^"]', text) else []
        for mark, needs in (*labelled, *sentences):
            parts = [part.strip() for part in re.split(mark, text) if folded(part)]
            if 1 < len(parts) <= 20:
                outcomes = [self._attempt(part) for part in parts]
                if needs(not isinstance(outcome, Misread) for outcome in outcomes):
                    return list(zip(parts, outcomes, strict=True))
        return [(text, whole)]

    def _attempt(self, text: str) -> tuple[Decision, list[Edit]] | Misread:
        label, colon, rest = text.partition(":")
        ways = [(text, self.decisions), (self.chatter.core(text), self.decisions)]
        if colon and rest:
            words = self.lexicon.words
            actors = [(f"{lead}{words.name(d.actor)}", d) for d in self.decisions for lead in ("", "for ")]
            if (whose := find(label, actors)).quality == EXACT:
                ways += [(rest.strip(), whose.values), (without_courtesies(rest), whose.values)]
            elif not SECTIONS.isdisjoint(folded(label)):
                ways.append((without_courtesies(rest), self.decisions))
        errors = []
        for said, decisions in dict.fromkeys((said, tuple(decisions)) for said, decisions in ways):
            try:
                return self._read(said, decisions)
            except Misread as error:
                errors.append(error)
        return max(reversed(errors), key=lambda error: error.telling)

    def _read(self, text: str, decisions: Sequence[Decision]) -> tuple[Decision, list[Edit]]:
        errors, readings = [Misread("")], []
        for decision in decisions if len(text) < 5000 else ():
            self.lexicon.strayed = 0
            try:
                edits = decision.read(text, self.drafts.get(decision))
            except Misread as error:
                errors.insert(0 if decision.begins(text) else len(errors), error)
            else:
                # An act is meant only if the line begins as its own do, or if no question can take the line.
                kind = (not decision.begins(text), bool(decision.act))
                readings.append(((bool(self.lexicon.strayed), *kind), decision, edits))
        if not readings:
            raise max(errors, key=lambda error: error.telling)
        best = min(rank for rank, _, _ in readings)
        (decision, edits), *others = (reading[1:] for reading in readings if reading[0] == best)
        if others and decision.question:
            names = [self.lexicon.words.name(each.actor) for each in (decision, *(d for d, _ in others))]
            raise Misread(f'This could be for {" or ".join(names)}. Begin it with "{names[0]}:".', True)
        return decision, edits


def _told_on(order: Taken, text: str, error: Misread) -> Taken | None:
    """A long text, such as a nation's history, runs on to the next order or label."""
    if error.telling or len(order.edits) != 1 or re.match(r"(?:\S+ ){0,3}\S+:(?: |$)", text):
        return None
    ((path, value),) = order.edits
    field = order.decision.shape.get("fields", {}).get(path[0], {}) if len(path) == 1 else {}
    if field.get("longest", 0) < PROSE:
        return None
    return order._replace(edits=[Edit(path, f"{value} {text}".strip())])
