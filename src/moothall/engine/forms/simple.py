"""The shapes that hold no other form."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Generic, TypeVar

from msgspec import UNSET

from moothall.engine.errors import Refusal
from moothall.engine.forms.form import Choice, Filled, Form, Json
from moothall.engine.forms.plain import plain, shown
from moothall.engine.words import Words, joined

Option = TypeVar("Option", bound=str | int | None)
_Item = TypeVar("_Item")


def among(answer: Json, options: Sequence[Json]) -> bool:
    """Like `in`, but true is not 1 and 1.0 is not 1."""
    kind = type(answer)
    if type(options) is range:
        # Looking for anything else in a range would walk the whole of it.
        return kind is int and answer in options
    return answer in options and (kind is str or any(type(o) is kind and o == answer for o in options))


def expect(answer: Json, kind: type[_Item], what: str) -> _Item:
    if type(answer) is not kind:
        raise Refusal("The answer must be {what:raw}.", what=what)
    return answer


def _options(words: Words, subject: str, options: Sequence[Json]) -> list[Json]:
    faces = ((option, words.face(subject, option)) for option in options)
    return [
        {
            "id": option,
            "label": face.title,
            "subject": face.subject if subject and option is not None else None,
        }
        for option, face in faces
    ]


class OneOf(Form[Option], Generic[Option]):
    """One option; the first is the default. `None` among the options declines, and reads as `decline`.

    `explain` may raise a Refusal that says why some other answer is not on offer.
    """

    def __init__(
        self,
        options: Sequence[Option],
        subject: str = "",
        label: str = "",
        decline: str = "None",
        explain: Callable[[str], None] | None = None,
    ) -> None:
        self.options = options
        self.subject = subject
        self.label = label
        self.decline = decline
        self.explain = explain

    def choices(self, draft: Json) -> Iterator[Choice]:
        if draft is UNSET:
            yield Choice((), self.options, self.subject, self.label, decline=self.decline)

    def check(self, answer: Json) -> Option:
        if not among(answer, self.options):
            if self.explain and type(answer) is str:
                self.explain(shown(answer))
            raise Refusal(
                "{answer} cannot be chosen here. Choose {options:or}.",
                answer=shown(answer),
                options=self.options,
            )
        option: Option = answer
        return option

    def only(self) -> Json:
        return self.options[0] if len(self.options) == 1 else UNSET

    def describe(self, words: Words) -> dict[str, Json]:
        options = _options(words, self.subject, self.options)
        for option in options:
            if option["id"] is None:
                option["label"] = self.decline
        return {"shape": "one-of", "label": self.label, "options": options}

    def say(self, draft: Json, words: Words) -> str:
        return self.decline if draft is None else words.face(self.subject, draft).title


def yes_or_no(default: bool = False, label: str = "", *, able: bool = True) -> OneOf[bool]:
    """Whoever is not `able`, for want of the price perhaps, can only say no."""
    return OneOf((default, not default), label=label) if able else OneOf([False])


class SomeOf(Form[list[_Item]]):
    """Between `least` and `most` options. One that is listed twice can be picked twice."""

    def __init__(
        self, options: Sequence[str], least: int, most: int, subject: str = "", label: str = ""
    ) -> None:
        self.options = options
        self.least = min(least, len(options))
        self.most = min(most, len(options))
        self.subject = subject
        self.label = label

    def blank(self) -> Json:
        return []

    def choices(self, draft: Json) -> Iterator[Choice]:
        if len(draft) < self.most:
            left = [option for option in dict.fromkeys(self.options) if self._spare(option, draft)]
            yield Choice((len(draft),), left, self.subject, self.label, len(draft) < self.least)

    def _spare(self, option: str, draft: list[str]) -> bool:
        return draft.count(option) < self.options.count(option)

    def check(self, answer: Json) -> list[_Item]:
        if not self.least <= len(expect(answer, list, "a list")) <= self.most:
            wanted = self.most if self.least == self.most else f"from {self.least} to {self.most}"
            raise Refusal("Choose {wanted:raw}, not {count}.", wanted=wanted, count=len(answer))
        for place, option in enumerate(answer):
            if not self._spare(option, answer[:place]):
                reason = "again" if option in self.options else "here"
                raise Refusal("{option} cannot be chosen {reason:raw}.", option=shown(option), reason=reason)
        return list(answer)

    def only(self) -> Json:
        alike = self.least in (0, len(self.options)) or len(set(self.options)) == 1
        return list(self.options[: self.least]) if alike and self.least == self.most else UNSET

    def describe(self, words: Words) -> dict[str, Json]:
        options = _options(words, self.subject, self.options)
        limits = {"least": self.least, "most": self.most}
        return {"shape": "some-of", "label": self.label, "options": options, **limits}

    def say(self, draft: Json, words: Words) -> str:
        counts = Counter(words.face(self.subject, option).title for option in draft)
        return joined([title + (f" ×{n}" if n > 1 else "") for title, n in counts.items()]) or "none"

    def filled(self, draft: Json, words: Words) -> list[Filled]:
        return [Filled((n,), words.face(self.subject, option).title) for n, option in enumerate(draft)]


class Amount(Form[int]):
    def __init__(self, least: int, most: int, label: str = "", usual: int | None = None) -> None:
        self.usual = least if usual is None else max(least, min(usual, most))
        self.least = least
        self.most = most
        self.label = label

    def choices(self, draft: Json) -> Iterator[Choice]:
        if draft is UNSET:
            yield Choice((), range(self.least, self.most + 1), "amount", self.label, usual=self.usual)

    def default(self) -> Json:
        return self.usual

    def check(self, answer: Json) -> int:
        amount = expect(answer, int, "a whole number")
        if not self.least <= amount <= self.most:
            raise Refusal("The amount must be from {least} to {most}.", least=self.least, most=self.most)
        return amount

    def describe(self, words: Words) -> dict[str, Json]:
        return {"shape": "amount", "label": self.label, "least": self.least, "most": self.most}

    def say(self, draft: Json, words: Words) -> str:
        return str(draft)


class Ranking(Form[list[str]]):
    """Everything in order, best first. Only those in the same tier may change places."""

    def __init__(self, tiers: Sequence[Sequence[str]], subject: str = "", label: str = "") -> None:
        self.tiers = tiers
        self.subject = subject
        self.label = label
        self._tier_at = [tier for tier in tiers for _ in tier]

    def blank(self) -> Json:
        return []

    def choices(self, draft: Json) -> Iterator[Choice]:
        place = len(draft)
        if place < len(self._tier_at):
            left = [option for option in self._tier_at[place] if option not in draft]
            yield Choice((place,), left, self.subject, f"Place {place + 1}")

    def check(self, answer: Json) -> list[str]:
        if len(expect(answer, list, "a list")) != len(self._tier_at):
            raise Refusal("The ranking must list all {count}.", count=len(self._tier_at))
        for place, option in enumerate(answer):
            if option not in self._tier_at[place] or option in answer[:place]:
                left = [other for other in self._tier_at[place] if other not in answer[:place]]
                raise Refusal("Place {place} must go to {left:or}.", place=place + 1, left=left)
        return list(answer)

    def describe(self, words: Words) -> dict[str, Json]:
        tiers = [_options(words, self.subject, tier) for tier in self.tiers]
        return {"shape": "ranking", "label": self.label, "tiers": tiers}

    def say(self, draft: Json, words: Words) -> str:
        return ", ".join(words.face(self.subject, option).title for option in draft)

    def filled(self, draft: Json, words: Words) -> list[Filled]:
        return [Filled((n,), f"{n + 1}. {self.say([option], words)}") for n, option in enumerate(draft)]


class Text(Form[str]):
    def __init__(self, longest: int, label: str = "") -> None:
        self.longest = longest
        self.label = label

    def choices(self, draft: Json) -> Iterator[Choice]:
        if draft is UNSET:
            yield Choice((), None, "text", self.label, longest=self.longest)

    def check(self, answer: Json) -> str:
        text = expect(plain(answer), str, "text")
        if len(text) > self.longest:
            raise Refusal("The text may be at most {longest} characters long.", longest=self.longest)
        return text

    def describe(self, words: Words) -> dict[str, Json]:
        return {"shape": "text", "label": self.label, "longest": self.longest}

    def say(self, draft: Json, words: Words) -> str:
        return str(draft)
