"""What happened, as typed data that reads as a sentence."""

from typing import Any, ClassVar, Literal

from msgspec import Struct, structs, to_builtins

from moothall.engine.words import Words

Weight = Literal["heading", "major", "plain", "minor"]


class Event(Struct, frozen=True, omit_defaults=True):
    """Declare one with `@rule.event(template)`. Its fields must not share lists with the state.

    One that `is_letter` stays with its audience even after the game.
    """

    kind: ClassVar[str]
    template: ClassVar[str]
    cites: ClassVar[str] = ""
    weight: ClassVar[Weight] = "plain"
    is_letter: ClassVar[bool] = False

    def cited(self, words: Words) -> str:
        return words.causes.get(getattr(self, "cause", ""), self.cites)

    def sentence(self, words: Words) -> str:
        return self.say(words, self.template)

    def say(self, words: Words, template: str, **more: Any) -> str:
        return words.say(template, {**structs.asdict(self), **more})

    def stored(self) -> Any:
        return to_builtins(self)


class Told(Struct, frozen=True):
    """An event and the seats that hear of it; None is everyone, spectators included."""

    event: Event
    audience: tuple[str, ...] | None


class Line(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """An event as it is stored. Its sentence is kept, so history never depends on later rules."""

    kind: str
    text: str
    audience: tuple[str, ...] | None
    rule: str = ""
    weight: Weight = "plain"
    data: Any = None
    is_letter: bool = False

    @classmethod
    def of(cls, told: Told, words: Words) -> "Line":
        event = told.event
        text, data = event.sentence(words), event.stored()
        return cls(event.kind, text, told.audience, event.cited(words), event.weight, data, event.is_letter)

    def reaches(self, seats: tuple[str, ...]) -> bool:
        return self.audience is None or any(seat in self.audience for seat in seats)
