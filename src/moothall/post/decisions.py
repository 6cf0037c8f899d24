"""The questions and acts that a seat's post may speak to, and how each reads and writes a line."""

from functools import cached_property
from random import Random
from typing import Any

from moothall.engine import Act, Question
from moothall.engine.forms import Form, Group, Json, random_answer
from moothall.engine.questions import Amended
from moothall.post import labels
from moothall.post.edits import Edit
from moothall.post.labels import Labels, Shape
from moothall.post.names import Lexicon, Misread
from moothall.post.phrases import PHRASEBOOKS
from moothall.post.text import folded

PASS = "Pass"
_PASSES = ("pass", "no orders", "no action", "nothing", "do nothing", "hold", "skip", "abstain", "no changes")
_DEFAULTS = ("default", "use the default")


class Decision:
    """Its `form` leaves out the fields that modules add, which have labelled lines of their own."""

    def __init__(self, asked: Question[Any] | Act, actor: str, form: Form[Any], lexicon: Lexicon) -> None:
        self.question = asked if isinstance(asked, Question) else None
        self.act = asked if isinstance(asked, Act) else None
        self.title = asked.prompt if isinstance(asked, Question) else asked.title
        self.actor = actor
        self.whole = form
        self.added = {field.name: field.form for field in form.added} if isinstance(form, Amended) else {}
        own = form.fields["answer"] if isinstance(form, Amended) else form
        assert isinstance(own, Form)
        self.form: Form[Any] = own
        self.lexicon = lexicon
        asker = asked.kind if isinstance(asked, Question) else asked
        self.books = [book for book in lexicon.view.rules[PHRASEBOOKS].values() if book.serves(own, asker)]

    @cached_property
    def shape(self) -> Shape:
        """An act's lines begin with its title."""
        shape = self.form.describe(self.lexicon.words)
        if self.act:
            return {"shape": "group", "label": "", "fields": {self.title: shape | {"label": self.title}}}
        return shape

    @cached_property
    def _added_shape(self) -> Shape:
        return Group(self.added).describe(self.lexicon.words)

    def read(self, text: str, draft: Json) -> list[Edit]:
        """Edits to the whole answer. `draft` is what the post's other lines are known to say."""
        if not self.added:
            return self._read_own(text, draft)
        try:
            own = self._read_own(text, (draft or {}).get("answer"))
        except Misread as error:
            try:
                return Labels(self._added_shape, self.lexicon, draft).read(text, bare=False)
            except Misread as other:
                raise error if error.telling else other from None
        return [Edit(("answer", *path), value) for path, value in own]

    def begins(self, text: str) -> bool:
        """Whether the line begins like one of this decision's natural ones."""
        return any(book.begun_by(word) for book in self.books for word in folded(text)[:1])

    def _read_own(self, text: str, draft: Json) -> list[Edit]:
        said = " ".join(folded(text))
        # A line that begins like a natural one is held to that, so that half an order is not taken for one.
        loose = not self.begins(text)
        try:
            if not self.act:
                return Labels(self.shape, self.lexicon, draft).read(text, True, loose)
            edits = Labels(self.shape, self.lexicon, {self.title: draft}).read(text, False, loose)
            if all(edit.path for edit in edits):
                return [Edit(path[1:], value) for path, value in edits]
            errors = [Misread("")]
        except Misread as error:
            errors = [error]
        if self.question and said in _DEFAULTS:
            return [Edit((), self.form.default())]
        if self.question and said in _PASSES and self.form.blank() in ([], {}):
            return [Edit((), self.form.blank())]
        for book in self.books:
            try:
                return book.read(text, self.form, self.actor, self.lexicon)
            except Misread as error:
                errors.insert(0, error)
        raise max(errors, key=lambda error: error.telling)

    def written(self, answer: Json, naturally: bool = True) -> list[str]:
        own = answer.get("answer", self.form.blank()) if self.added else answer
        write = next((book.write for book in self.books if book.write), None)
        if write and naturally:
            lines = list(write(self.lexicon.view.game, self.form, own)) or [PASS]
        else:
            lines = labels.written(self.shape, {self.title: own} if self.act else own, self.lexicon)
        added = {name: answer[name] for name in self.added if name in answer}
        return lines + (labels.written(self._added_shape, added, self.lexicon) if added else [])

    def in_words(self, answer: Json) -> list[str]:
        """As the page would show it, which may say more than was typed."""
        words = self.lexicon.words
        if self.act and type(answer) is dict and any(book.write for book in self.books):
            return self.written(answer)
        if self.act:
            return [f"{self.title}: {self.form.say(answer, words)}".rstrip(": ")]
        return [part.text for part in self.whole.filled(answer, words)] or ["No orders"]

    def example(self) -> list[str]:
        """One of a few answers, of about three lines, drawn from nothing that the seat does not know."""
        answers = (random_answer(self.whole, Random(seed).random) for seed in range(6))
        return min(map(self.written, answers), key=lambda lines: abs(len(lines) - 3))

    def patterns(self) -> list[str]:
        first = {pattern.read: pattern for book in self.books for pattern in reversed(book.patterns)}
        return [
            str(pattern) for book in self.books for pattern in book.patterns if first[pattern.read] is pattern
        ]


def decisions_of(lexicon: Lexicon) -> list[Decision]:
    """The questions come first."""
    view = lexicon.view
    asked = [Decision(each, each.actor, each.form, lexicon) for each in (*view.questions, *view.sealed)]
    return asked + [Decision(act, seat, form, lexicon) for act, seat, form in view.acts()]
