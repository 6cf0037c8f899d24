"""How an act of Knights is declared: a flat form, whose fields reach the rule as its arguments."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sized
from typing import Any

from msgspec import UNSET

from moothall.engine import Act, Refusal, Signal, Words
from moothall.engine.forms import Amount, Choice, Depends, Form, Group, Json, OneOf, SomeOf, Text, yes_or_no
from moothall.engine.forms.simple import expect
from moothall.engine.words import capitalised, unlike
from moothall.games.knights.base import base
from moothall.games.knights.characters import SIZES, Character
from moothall.games.knights.play import Knights
from moothall.games.knights.state import REFEREE, Domain

Fields = dict[str, Form[Any] | Depends]
Offer = Callable[[Knights, str], Fields | None]
# Each option's id, with its label and what the rule is given for it.
Entries = Mapping[Any, tuple[str, Any]]

AFTER_ACT: Signal[Knights, []] = Signal("knights.after-act", "What follows at once from any change.")
LONGEST_NAME = 40
LONGEST_LIST = 200


def _described(entries: Entries, subject: str) -> list[Json]:
    return [
        {"id": key, "label": label, "subject": f"{subject}:{key}" if subject and key is not None else None}
        for key, (label, _) in entries.items()
    ]


class Pick(OneOf[Any]):
    """One of some things that the table has named. With a `subject`, it is never taken for granted."""

    def __init__(self, label: str, entries: Entries, subject: str = "") -> None:
        super().__init__(list(entries), subject, label)
        self.entries = entries

    def check(self, answer: Json) -> Any:
        return self.entries[super().check(answer)][1]

    def describe(self, words: Words) -> dict[str, Json]:
        return {"shape": "one-of", "label": self.label, "options": _described(self.entries, self.subject)}

    def say(self, draft: Json, words: Words) -> str:
        return self.entries[draft][0]


class Several(SomeOf[Any]):
    def __init__(self, label: str, entries: Entries, least: int = 0, most: int = 200) -> None:
        super().__init__(list(entries), least, most, "", label)
        self.entries = entries

    def check(self, answer: Json) -> list[Any]:
        return [self.entries[key][1] for key in super().check(answer)]

    def describe(self, words: Words) -> dict[str, Json]:
        return super().describe(words) | {"options": _described(self.entries, "")}


class Writing(Text):
    """Tidied, and kept to one line unless it is long. Left empty, it is its `usual` text."""

    def __init__(self, label: str, longest: int = LONGEST_NAME, usual: str = "") -> None:
        super().__init__(longest, label)
        self.usual = usual

    def check(self, answer: Json) -> str:
        lines = super().check(answer).splitlines()
        tidy = (" ".join("".join(c if c >= " " else " " for c in line).split()) for line in lines)
        return ("\n" if self.longest > 200 else " ").join(tidy).strip() or self.usual


class Particulars(Group):
    """An answer may leave out any field but those that say whom or what it is about."""

    def check(self, answer: Json) -> dict[str, Any]:
        whole = dict(expect(answer, dict, "an object"))
        for name, form in self._forms(whole):
            pointed = isinstance(form, Pick) and form.subject and None not in form.entries
            if name not in whole and (usual := form.only() if pointed else form.default()) is not UNSET:
                whole[name] = usual
        return super().check(whole)

    def choices(self, draft: Json) -> Iterator[Choice]:
        return (choice for choice in super().choices(draft) if choice.options != [])


def act(title: str, rule: str, offer: Offer, referee: bool = False) -> Callable[[Callable[..., None]], Act]:
    """It is on offer unless `offer` gives None, or a field has nothing to pick."""

    def form(game: Knights, seat: str) -> Particulars | None:
        fields = None if referee and seat != REFEREE else offer(game, seat)
        if fields is None or any(isinstance(each, Pick) and not each.options for each in fields.values()):
            return None
        return Particulars(fields)

    def declare(rule_itself: Callable[..., None]) -> Act:
        def do(game: Knights, seat: str, answer: dict[str, Any]) -> None:
            if game.dice.entered and not game.state.real_dice:
                raise Refusal("The Referee has not allowed real dice at this table.", "K.basics.1")
            if game.dice.entered and answer.get("secret"):
                raise Refusal(
                    "Dice that are entered are shown to all, so they cannot be secret.", "K.basics.1"
                )
            rule_itself(game, seat, **answer)
            AFTER_ACT.send(game)

        do.__name__ = rule_itself.__name__
        return base.act(title, form, rule)(do)

    return declare


def room_for(entries: Sized) -> None:
    if len(entries) >= LONGEST_LIST:
        raise Refusal(f"That list already holds {LONGEST_LIST} entries.")


def people(among: Iterable[Character]) -> dict[Any, tuple[str, Any]]:
    return {who.id: (who.name, who) for who in among}


def one(among: Iterable[Character], label: str = "Who", nobody: str = "") -> Pick:
    return Pick(label, ({None: (nobody, None)} if nobody else {}) | people(among), "character")


def domain_of(among: Iterable[Domain]) -> Pick:
    return Pick("Domain", {domain.name: (domain.name, domain) for domain in among}, "domain")


def listed(options: Iterable[str] | Mapping[str, str]) -> dict[Any, tuple[str, Any]]:
    labels = options if isinstance(options, Mapping) else {option: capitalised(option) for option in options}
    return {option: (label, option) for option, label in labels.items()}


def word(label: str, options: Iterable[str] | Mapping[str, str], nothing: str = "") -> Pick:
    return Pick(label, ({None: (nothing, "")} if nothing else {}) | listed(options))


def numbered(label: str, things: Iterable[tuple[str, Any]]) -> Pick:
    """Things by their labels, which are numbered where several are alike."""
    entries: dict[str, tuple[str, Any]] = {}
    for name, thing in things:
        key = unlike(name, list(entries))
        entries[key] = (key, thing)
    return Pick(label, entries, "thing")


def flag(label: str) -> Form[bool]:
    return yes_or_no(False, label)


def number(label: str, least: int, most: int, usual: int | None = None) -> Amount:
    return Amount(least, most, label, usual)


def die_size(label: str, usual: int) -> Pick:
    return Pick(label, {size: (f"d{size}", size) for size in (usual, *SIZES)})


def virtue_field(label: str = "Virtue") -> Pick:
    return word(label, {"vig": "Vigour", "fin": "Finesse", "cha": "Charisma"})


def for_each(among: Iterable[Character], form: Callable[[Character], Form[Any]], on: str = "who") -> Depends:
    return Depends(on, {who.id: form(who) for who in among})
