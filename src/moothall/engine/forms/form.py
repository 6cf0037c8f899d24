"""What every form can do: offer the next choices for a draft, and check a whole answer.

A draft is a part-finished answer, in the answer's own shape.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Generic, TypeAlias, TypeVar

from msgspec import UNSET, Struct

from moothall.engine.scene import Face, Scene
from moothall.engine.words import Words

T = TypeVar("T", covariant=True)
Json: TypeAlias = Any
Path: TypeAlias = tuple[str | int, ...]


class Choice(Struct):
    """A place in the draft that can be filled now, and what may go there (None: any text).

    Each option points at `subject:option`. `about` is the subject that the choice concerns, such as the
    area being given an order. A draft with no `needed` choice left is a legal answer.

    `look` gives an option's face where that depends on the position. Once a choice that `folds` is
    made, a page shows only the form's `filled` line for it. `decline` names the option None or, in a
    list, leaving it empty.
    """

    path: Path
    options: Sequence[Json] | None
    subject: str = ""
    label: str = ""
    needed: bool = True
    about: str = ""
    decline: str = "None"
    # Where an amount starts.
    usual: int | None = None
    look: Callable[[Json], Face] | None = None
    folds: bool = False
    # The most characters in a text, if there is a limit.
    longest: int = 0


class Filled(Struct):
    """A part of a draft in words, with the path by which it can be taken out again."""

    path: Path
    text: str


class Form(ABC, Generic[T]):
    label = ""

    @abstractmethod
    def choices(self, draft: Json) -> Iterator[Choice]:
        """What can be picked next. No pick leads to a draft that cannot be finished."""

    @abstractmethod
    def check(self, answer: Json) -> T:
        """The answer as the rule wants it, or a Refusal."""

    @abstractmethod
    def describe(self, words: Words) -> dict[str, Json]:
        """The shape as JSON, for programs."""

    @abstractmethod
    def say(self, draft: Json, words: Words) -> str:
        """An answer or draft in words."""

    def filled(self, draft: Json, words: Words) -> list[Filled]:
        if draft is UNSET:
            return []
        text = self.say(draft, words)
        return [Filled((), f"{self.label}: {text}" if self.label else text)]

    def gist(self, draft: Json, words: Words) -> str:
        """A running total to keep in sight while drafting, such as the points left to spend."""
        return ""

    def draw(self, draft: Json, scene: Scene) -> None:
        """Adds a draft to the scene. A page does this itself for choices that do not fold."""
        return

    def blank(self) -> Json:
        return UNSET

    def default(self) -> Json:
        return self.complete(self.blank())

    def complete(self, draft: Json) -> Json:
        """Finishes a draft in place with the first option of each needed choice."""
        while choice := next((choice for choice in self.choices(draft) if choice.needed), None):
            draft = put(draft, choice.path, choice.options[0] if choice.options else "")
        return draft

    def only(self) -> Json:
        """The one legal answer, or UNSET if there are more."""
        draft = self.blank()
        while True:
            sole = None
            for choice in self.choices(draft):
                if not choice.needed or choice.options is None or len(choice.options) > 1:
                    return UNSET
                if sole is not None:
                    # Filling one place first might shut the other out.
                    return UNSET
                sole = (choice.path, choice.options[0])
            if sole is None:
                return draft
            draft = put(draft, *sole)


def put(draft: Json, path: Path, value: Json) -> Json:
    """Fills a place in the draft, making the lists and objects on the way to it."""
    if not path:
        return value
    key, rest = path[0], path[1:]
    if type(key) is int:
        draft = [] if draft is UNSET else draft
        if key == len(draft):
            draft.append(UNSET)
        draft[key] = put(draft[key], rest, value)
    else:
        draft = {} if draft is UNSET else draft
        draft[key] = put(draft.get(key, UNSET), rest, value) if rest else value
    return draft


_Located = TypeVar("_Located", bound=Choice | Filled)


def under(key: str | int, parts: Iterable[_Located]) -> Iterator[_Located]:
    """The choices or filled parts of an inner form, as its outer form sees them."""
    for part in parts:
        part.path = (key, *part.path)
        yield part
