"""Natural lines, such as "attack Olm with military", which a game may add to any of its forms."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from moothall.engine import Act, Registry, Rule
from moothall.engine.forms import Form, Json
from moothall.engine.questions import QuestionKind
from moothall.post.edits import NEXT, Edit
from moothall.post.names import NUMBERS, Lexicon, Misread, Option, number
from moothall.post.text import folded, misspells

_LONGEST_LINE = 40
_MOST_MATCHES = 200
_WORD = re.compile(r"->|→|[+−-]?\d+|[^\W_]+(?:['-][^\W\d_]+)*[*★]?|[*★]")


class Said:
    """One way to match a line: what stood in each slot, and the `edits` that its reader makes of that."""

    def __init__(self, slots: Mapping[str, str], form: Any, actor: str, lexicon: Lexicon) -> None:
        self.slots = slots
        self.form = form
        self.actor = actor
        self.game: Any = lexicon.view.game
        self.lexicon = lexicon
        self.edits: list[Edit] = []
        self.understood = 0

    def __contains__(self, slot: str) -> bool:
        return slot in self.slots

    def one(self, slot: str, subject: str, ids: Iterable[Json], also: Mapping[str, Json] = {}) -> Json:
        """Which of the ids the slot names. `also` gives further names for them."""
        chosen = self.lexicon.one(self.slots[slot], self._options(subject, ids, also), subject)
        self.understood += 1
        return chosen

    def some(self, slot: str, subject: str, ids: Iterable[Json], also: Mapping[str, Json] = {}) -> list[Json]:
        chosen = self.lexicon.some(self.slots[slot], self._options(subject, ids, also), subject)
        self.understood += 1
        return chosen

    def _options(self, subject: str, ids: Iterable[Json], also: Mapping[str, Json]) -> list[Option]:
        return [
            Option(key, (*names, *(name for name, its in also.items() if its == key)))
            for key, names in self.lexicon.options(subject, dict.fromkeys(ids))
        ]

    def number(self, slot: str) -> int:
        return number(self.slots[slot])

    def put(self, value: Json, *path: str | int) -> None:
        self.edits.append(Edit(path, value))

    def add(self, value: Json, *path: str | int) -> None:
        """Adds to the end of the list at the path."""
        self.put(value, *path, NEXT)


class _Term(NamedTuple):
    """One of some words, a slot, or further terms that may be left out."""

    words: tuple[str, ...] = ()
    slot: str = ""
    optional: tuple["_Term", ...] = ()


class Pattern(NamedTuple):
    terms: tuple[_Term, ...]
    read: Callable[[Said], None]

    @property
    def openers(self) -> set[str]:
        """The words by which a line is known to be meant as this."""
        return set(next((term.words for term in self.terms if not term.optional), ()))

    def __str__(self) -> str:
        return _shown(self.terms)


def _words(terms: Sequence[_Term]) -> Iterator[str]:
    for term in terms:
        yield from (*term.words, *_words(term.optional))


def _shown(terms: Sequence[_Term]) -> str:
    def shown(term: _Term) -> str:
        if term.optional:
            return f"[{inner}]" if "‹" in (inner := _shown(term.optional)) else ""
        return f"‹{term.slot.lstrip('#')}›" if term.slot else term.words[0]

    return " ".join(filter(None, map(shown, terms)))


def _parsed(tokens: Iterator[str]) -> tuple[_Term, ...]:
    terms = []
    for token in tokens:
        if token == "]":
            break
        if token == "[":
            terms.append(_Term(optional=_parsed(tokens)))
        else:
            terms.append(_Term(slot=token[1:-1]) if token[0] == "{" else _Term(tuple(token.split("|"))))
    return tuple(terms)


Writer = Callable[[Any, Any, Json], Iterable[str]]
PHRASEBOOKS: Registry["Phrasebook"] = Registry("phrasebooks", "The natural lines of typed orders.")


class Phrasebook:
    """The natural lines for a class of form, a kind of question or an act.

    A pattern has words, `one|other`, `[what may be left out]`, `{slots}` and `{#numbers}`. Its reader turns
    the slots into edits, or raises Misread. `absent` is the reason given while no such thing is on offer.
    """

    def __init__(
        self, rule: Rule, subject: type[Form[Any]] | QuestionKind[Any, Any, Any] | Act, absent: str = ""
    ) -> None:
        self.subject = subject
        self.absent = absent
        self.patterns: list[Pattern] = []
        self.write: Writer | None = None
        name = subject.__name__ if isinstance(subject, type) else subject.name
        rule.register(PHRASEBOOKS, {f"{rule.name} {type(subject).__name__} {name}": self})

    def reads(self, *patterns: str) -> Callable[[Callable[[Said], None]], Callable[[Said], None]]:
        """The first pattern is the one that the page shows."""

        def declare(read: Callable[[Said], None]) -> Callable[[Said], None]:
            for pattern in patterns:
                self.patterns.append(Pattern(_parsed(iter(re.findall(r"[][]|[^][ ]+", pattern))), read))
            return read

        return declare

    def writes(self, write: Writer) -> Writer:
        """`write(game, form, answer)` gives lines that read back as the answer. Examples are made by it."""
        self.write = write
        return write

    def serves(self, form: Form[Any], asker: QuestionKind[Any, Any, Any] | Act) -> bool:
        if isinstance(self.subject, type):
            return isinstance(form, self.subject)
        return type(asker) is type(self.subject) and asker.name == self.subject.name

    @cached_property
    def keywords(self) -> set[str]:
        return {word for pattern in self.patterns for word in _words(pattern.terms)}

    def begun_by(self, word: str) -> Pattern | None:
        """The pattern to show, of the order that may begin with the word."""
        reads = (pattern.read for pattern in self.patterns if _is_word(word, pattern.openers, self.keywords))
        read = next(reads, None)
        return next((pattern for pattern in self.patterns if pattern.read is read), None)

    def matches(self, text: str) -> Iterator[tuple[Pattern, dict[str, str]]]:
        words = list(_WORD.finditer(text))
        for pattern in self.patterns if len(words) <= _LONGEST_LINE else ():
            for slots in _bound(pattern.terms, words, 0, self.keywords):
                yield pattern, slots

    def read(self, text: str, form: Form[Any], actor: str, lexicon: Lexicon) -> list[Edit]:
        """If no match can be read, the reason is that of the one which got furthest."""
        failures = []
        for pattern, slots in islice(self.matches(text), _MOST_MATCHES):
            said = Said(slots, form, actor, lexicon)
            try:
                pattern.read(said)
            except Misread as error:
                sure = bool(pattern.openers) or said.understood > 0
                length = sum(map(len, slots.values()))
                failures.append(
                    ((sure, said.understood, error.telling, -length), Misread(error.reason, sure))
                )
            else:
                return said.edits
        raise max(failures, key=lambda failure: failure[0])[1] if failures else Misread("")


def _is_word(typed: str, words: Collection[str], keywords: set[str]) -> bool:
    """One of the game's words is never a slip for another, as "denounce" might be for "renounce"."""
    plain = "".join(folded(typed)) or "->"
    if plain in keywords:
        return plain in words
    return any(len(word) > 4 and misspells(plain, word) for word in words)


def _bound(
    terms: Sequence[_Term], words: list[re.Match[str]], at: int, keywords: set[str]
) -> Iterator[dict[str, str]]:
    if not terms:
        if at == len(words):
            yield {}
        return
    term, rest = terms[0], terms[1:]
    if term.optional:
        yield from _bound((*term.optional, *rest), words, at, keywords)
        yield from _bound(rest, words, at, keywords)
    elif at == len(words):
        return
    elif term.words:
        if _is_word(words[at][0], term.words, keywords):
            yield from _bound(rest, words, at + 1, keywords)
    elif term.slot[0] == "#":
        if words[at][0][-1].isdigit() or words[at][0].lower() in NUMBERS:
            yield from (
                {term.slot[1:]: words[at][0]} | slots for slots in _bound(rest, words, at + 1, keywords)
            )
    else:
        for end in range(len(words), at, -1):
            text = words[at].string[words[at].start() : words[end - 1].end()]
            yield from ({term.slot: text} | slots for slots in _bound(rest, words, end, keywords))
