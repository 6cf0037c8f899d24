"""A post or a whole thread, played into a match, with a receipt for each post."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from msgspec import UNSET

from moothall.engine import Closed, Match, Outcome, Refusal, View
from moothall.engine.words import joined
from moothall.post.lines import Line, lines_of
from moothall.post.moves import Move, Remark
from moothall.post.orders import Reading, read_post
from moothall.post.text import EXACT, find, folded

_BYLINE = re.compile(
    r"(?i)(?:(?:posted by|post by|from|by|player|orders (?:for|from|of))\b:? ?)?"
    # The » of "by Wren » Friday" has become a plain quotation mark by now.
    r"(.+?)(?:'s orders| orders)?(?: (?:wrote|writes|said|says)\b.*| \" .*)?:?"
)


class Post(NamedTuple):
    """It `begins` at its heading's line. It has no seat if it stands above a thread's first heading."""

    seat: str | None
    lines: list[Line]
    headings: frozenset[str] = frozenset()
    begins: int = 1
    headed: bool = False


@dataclass
class Receipt:
    """A refused post changes nothing. A replaced one gave way to a later post, though its acts were done.

    An old one has been taken before. An `early` one was refused because its player is not asked yet.
    """

    post: Post
    status: Literal["accepted", "replaced", "refused", "old", "empty"] = "empty"
    understood: list[str] = field(default_factory=list)
    problems: list[Remark] = field(default_factory=list)
    ignored: list[Remark] = field(default_factory=list)
    early: bool = False

    def refuse(self, *problems: Remark) -> None:
        self.status = "refused"
        self.problems += problems


def posts_of(text: str, names: Mapping[str, Sequence[str]]) -> list[Post]:
    """A line that only names a player begins that player's post."""
    posts = _parted(lines_of(text), names)
    if not any(post.seat for post in posts):
        examples = joined([its[0] for its in names.values()][:3], "or")
        raise Refusal(f"Say whose post this is, or head each post with a name alone on a line: {examples}.")
    return posts


def post_of(text: str, seat: str, names: Mapping[str, Sequence[str]]) -> Post:
    """One player's post. A thread is refused, lest everyone's orders be given to that player."""
    lines = lines_of(text)
    for post in _parted(lines, names):
        if post.seat and post.seat != seat and (said := [line for line in post.lines if not line.aside]):
            raise Refusal(
                f"Line {said[0].number} stands under the name of {names[post.seat][0]}, but the post is "
                f"for {names[seat][0]}. If that name is no heading, put // before it."
            )
    return Post(seat, lines)


def _parted(lines: list[Line], names: Mapping[str, Sequence[str]]) -> list[Post]:
    known = [(name, seat) for seat, its in names.items() for name in its]
    posts, frames = [Post(None, [])], set()
    for line in lines:
        if not line.aside and (seat := _heading(line, known, posts[-1].seat)):
            posts.append(Post(seat, [], begins=line.number, headed=True))
            frames.add(line.frame)
        else:
            posts[-1].lines.append(line)
    headings = frozenset(frames - {""})
    return [post._replace(headings=headings) for post in posts if post.seat or post.lines]


def _heading(line: Line, known: list[tuple[str, str]], writer: str | None) -> str | None:
    byline = _BYLINE.fullmatch(line.text) if len(line.text) < 120 else None
    if not byline or ":" in byline[1]:
        return None
    names = (line.text, byline[1], byline[1].partition("(")[0])
    for name in (*names, re.sub(r"(?i)^house ", "", byline[1])):
        found = find(name, known)
        sure = found.quality == EXACT or (line.frame and len(folded(name)) <= 3 and len(name) > 3)
        # On a sheet, a player may name their house after themselves.
        if len(found.values) == 1 and sure and (name in names or found.values != [writer]):
            return found.values[0]
    return None


def deliver(
    match: Match,
    posts: Sequence[Post],
    keep: Callable[[Outcome], None] = lambda _: None,
    nudge: Callable[[], bool] = lambda: False,
    announce: Callable[[Move], None] = lambda _: None,
) -> list[Receipt]:
    """Answers go in last, so that the one which closes a turn shuts out no later post.

    A post by a seat that is not asked yet waits for the others. `keep` is told each outcome as it happens,
    `nudge` may move someone else, such as a bot, for whom such a post is waiting, and `announce` is told
    each move of an accepted post before it is made.
    """
    receipts = [Receipt(post) for post in posts]
    for receipt in receipts:
        if receipt.post.seat is None:
            receipt.ignored = [Remark(line.number, line.text, _UNHEADED) for line in receipt.post.lines]
    waiting = [receipt for receipt in receipts if receipt.post.seat]
    while waiting:
        asked = {question.seat for question in match.driver.asked}
        due = [receipt for receipt in waiting if receipt.post.seat in asked]
        if not due and nudge():
            continue
        _deliver(match, due or waiting, keep, announce)
        waiting = [receipt for receipt in waiting if due and receipt.post.seat not in asked]
    return receipts


_UNHEADED = "This stands above the first heading, so it is nobody's."


def _deliver(
    match: Match, receipts: list[Receipt], keep: Callable[[Outcome], None], announce: Callable[[Move], None]
) -> None:
    answers: dict[str, tuple[Receipt, Move]] = {}
    for receipt in receipts:
        for move in _accepted(match, receipt):
            announce(move)
            if move.decision.act:
                keep(match.act(move.decision.actor, move.decision.act.name, move.answer))
            elif question := move.decision.question:
                if question.id in answers:
                    answers[question.id][0].status = "replaced"
                answers[question.id] = receipt, move
    given = {question.id for question in match.driver.asked if question.reply is not UNSET}
    for key, (receipt, move) in sorted(answers.items(), key=lambda item: item[0] not in given):
        try:
            if outcome := match.answer(key, move.answer):
                keep(outcome)
        except (Refusal, Closed) as error:
            receipt.refuse(Remark(None, "", f"A later post has made these orders impossible. {error}"))


def _accepted(match: Match, receipt: Receipt) -> list[Move]:
    """The post's moves, if every one of them can be made."""
    seat, lines, headings, *_ = receipt.post
    view = match.view(seat or "")
    reading = read_post(view, lines, headings)
    receipt.ignored = reading.ignored
    if not (view.questions or view.sealed or reading.moves) and any(not line.aside for line in lines):
        receipt.refuse(Remark(None, "", _not_asked(view)))
        receipt.early, receipt.ignored = not view.ending, []
    elif problems := reading.problems or _rehearsed(match, reading):
        receipt.refuse(*problems)
    elif reading.moves:
        receipt.status = "accepted"
        receipt.understood = [text for move in reading.moves for text in move.decision.in_words(move.answer)]
        return reading.moves
    return []


def _not_asked(view: View) -> str:
    if view.ending:
        return "The game has ended."
    awaited = joined(list(dict.fromkeys(view.rules.words.name(each.actor) for each in view.awaited)))
    return "Nothing is asked of this player now." + (
        f" The game is waiting for {awaited}." if awaited else ""
    )


def _rehearsed(match: Match, reading: Reading) -> list[Remark]:
    """Each move is legal alone, but an act may change what the next can be."""
    acts = [move for move in reading.moves if move.decision.act]
    trial = match.copy() if acts else match
    for move in (*acts, *(move for move in reading.moves if acts and move.decision.question)):
        try:
            if act := move.decision.act:
                trial.act(move.decision.actor, act.name, move.answer)
            elif question := move.decision.question:
                trial.answer(question.id, move.answer)
        except (Refusal, Closed) as error:
            return [Remark(move.lines[0].line, move.lines[0].text, str(error))]
    return []
