"""Text as people's machines save it, and names as people type them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")

EXACT, SHORTENED, MISSPELT = 3, 2, 1
_FILLER = frozenset(("the", "of", "a", "an"))


def decoded(data: bytes) -> str:
    """Whatever a byte-order mark says; without one, UTF-8 or else Windows-1252."""
    from bs4.dammit import UnicodeDammit  # Slow to import, and most commands read no file.

    return (data and UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup) or ""


@lru_cache(maxsize=8192)
def folded(text: str) -> tuple[str, ...]:
    """The words, without case, accents or punctuation. A signed number keeps its sign."""
    letters = (c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
    bare = re.sub("['’‘`]", "", "".join(letters)).replace("−", "-").replace("★", "*")
    return tuple(re.findall(r"(?:\+|(?<!\d)-)\d+|[^\W_]+|\*", bare))


def slug(name: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", " ".join(folded(name))))


class Found(NamedTuple, Generic[T]):
    """The best fits for a name: one, several if it is ambiguous, or none."""

    values: list[T]
    quality: int


def find(typed: str, names: Mapping[str, T] | Iterable[tuple[str, T]]) -> Found[T]:
    """An exact name beats a shortened one, which beats a misspelt one. A value may have several names."""
    words = _telling(typed)
    pairs = names.items() if isinstance(names, Mapping) else names
    initials = typed.isupper() and len(words) == 1
    rated = [(_fit(words, _telling(name), initials), value) for name, value in pairs] if words else []
    best = max((fit for fit, _ in rated), default=0)
    values: list[T] = []
    for fit, value in rated:
        if fit == best > 0 and value not in values:
            values.append(value)
    return Found(values, best)


@lru_cache(maxsize=8192)
def _telling(name: str) -> tuple[str, ...]:
    words = folded(name) or tuple(name.split())
    return tuple(word for word in words if word not in _FILLER) or words


def _fit(typed: tuple[str, ...], name: tuple[str, ...], initials: bool) -> int:
    whole = "".join(typed)
    if whole == "".join(name):
        return EXACT
    if initials and len(name) > 1 and whole == "".join(word[0] for word in name):
        return SHORTENED
    if not 3 <= len(whole) <= sum(len(word) + 2 for word in name):
        return 0
    rest = iter(name)
    if all(any(_shortens(word, full) for full in rest) for word in typed):
        return SHORTENED
    rest = iter(name)
    nearly = all(any(_shortens(word, full) or misspells(word, full) for full in rest) for word in typed)
    return MISSPELT if nearly or misspells(whole, "".join(name)) else 0


def _shortens(typed: str, full: str) -> bool:
    return full.startswith(typed) if typed.isalpha() else typed == full


@lru_cache(maxsize=8192)
def misspells(typed: str, full: str) -> bool:
    """A slip in a short word or two in a long one. Other digits make another name."""
    from rapidfuzz.distance import OSA

    if not (typed.isalpha() and full.isalpha()) or len(typed) < 4:
        return False
    slips = 1 if len(full) < 8 else 2
    return OSA.distance(typed, full, score_cutoff=slips) <= slips
