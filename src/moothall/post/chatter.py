"""Telling the talk in a post from a line that was meant as an order."""

import re
from collections.abc import Sequence
from functools import cached_property

from moothall.post.decisions import Decision
from moothall.post.labels import names_in
from moothall.post.names import Lexicon, Misread, seat_names
from moothall.post.phrases import PHRASEBOOKS
from moothall.post.text import folded

ASIDE = "If it is not an order, put // before it."
_LEAD = re.compile(
    r"(?i)^(?:(?:i|we)(?:'ll|'d| will| shall| would)?|like to|want to|hereby|also|then|and|first|second|next"
    r"|finally|please|ok|okay|so|actually|edit|this turn)[\s,:]+"
)
_TAIL = re.compile(r"(?i)(?:[\s.!,]|\b(?:please|thanks|this turn|this round|instead)\b|[:;]-?[()DP])+$")
LABEL = r"\w+(?: \w+)?: "
_FILLER = frozenset(("the", "of", "for", "and", "with"))
SECTIONS = frozenset(("order", "orders", "turn", "round", "sheet", "vote", "votes", "ballot", "edit", "ooc"))


class Chatter:
    """Judges a seat's lines by the words of its game and of the decisions before it."""

    def __init__(self, lexicon: Lexicon, decisions: Sequence[Decision]) -> None:
        self.lexicon = lexicon
        self.decisions = decisions
        self.books = list(lexicon.view.rules[PHRASEBOOKS].values())

    def blame(self, text: str, error: Misread) -> str:
        """Why the line cannot be passed over as talk, if it cannot."""
        core = self.core(text)
        words = folded(core)
        named = self._named(core)
        numbered = any(area.id in words for area in self.lexicon.areas if area.id.isdigit())
        prose = len(words) > 5 and not named and not numbered and ":" not in text
        if not words or text.endswith("?") or (prose and self._players.isdisjoint(words[1:])):
            return ""
        if error.telling:
            return error.reason
        offered = [book for decision in self.decisions for book in decision.books]
        for book in sorted(self.books, key=lambda book: book not in offered):
            if pattern := book.begun_by(words[0]):
                if book not in offered:
                    return book.absent or f"That is not asked for now. {ASIDE}"
                return f'Write this as "{pattern}". {ASIDE}'
        figures = sum(word.lstrip("+-").isdigit() for word in words)
        players = sum(word in self._players for word in words)
        keywords = {word for book in offered for word in book.keywords if len(word) > 2} - _FILLER - SECTIONS
        terms = sum(word in keywords for word in words)
        weight = named + figures + (terms + players if terms and named + figures + players else 0)
        if (named or terms) and 2 * weight > len(words):
            return f"This looks like an order, but it cannot be read as one. {ASIDE}"
        return ""

    def doubtful(self, text: str, error: Misread) -> bool:
        labelled = re.match(rf"{LABEL}\w", text) and SECTIONS.isdisjoint(folded(text)[:1])
        return bool(error.telling or labelled or self._named(text))

    def core(self, text: str) -> str:
        """Without its courtesies, nor the writer's own name, as in "Ashgrove will attack"."""
        own = "|".join(map(re.escape, self._own_names))
        return without_courtesies(
            re.sub(rf"(?i)^(?:the )?(?:house )?(?:{own}) (?:will |shall )?", "", without_courtesies(text))
        )

    @cached_property
    def _own_names(self) -> list[str]:
        names = seat_names(self.lexicon.view)
        return [name for seat in self.lexicon.view.seats for name in names[seat]]

    def _named(self, text: str) -> int:
        return sum(word in self._vocabulary for word in folded(text))

    @cached_property
    def _vocabulary(self) -> set[str]:
        """The words of the places and options, but not of the players, whom talk is full of."""
        names = [
            name for decision in self.decisions if decision.question for name in names_in(decision.shape)
        ]
        names += [area.names[0] for area in self.lexicon.areas]
        places = {word for area in self.lexicon.areas for word in folded(area.names[0])}
        words = {word for name in names for word in folded(name) if len(word) > 2 and word.isalpha()}
        return words - (self._players - places) - _FILLER

    @cached_property
    def _players(self) -> set[str]:
        names = (faction.name for faction in self.lexicon.view.scene().factions)
        return {word for name in names for word in folded(name)} - _FILLER


def without_courtesies(text: str) -> str:
    text = text.strip()
    for _ in range(4):
        text = _LEAD.sub("", text)
    return text[:-60] + _TAIL.sub("", text[-60:])
