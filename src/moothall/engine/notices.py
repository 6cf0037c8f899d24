"""The events that the engine itself logs."""

from typing import Any

from moothall.engine.events import Event
from moothall.engine.forms import Json
from moothall.engine.modules import Rule
from moothall.engine.words import Words

_engine = Rule("engine")


class _AboutAnswer(Event, frozen=True):
    actor: str
    question: str
    doing: str
    answer: Json
    form: Any
    rule: str

    def cited(self, words: Words) -> str:
        return self.rule

    def sentence(self, words: Words) -> str:
        return self.say(words, self.template, said=self.form.say(self.answer, words))

    def stored(self) -> Any:
        return {"actor": self.actor, "question": self.question, "answer": self.answer}


@_engine.event("{actor} has no choice in {doing:raw} ({said:raw}).", weight="minor")
class NoChoice(_AboutAnswer, frozen=True):
    pass


@_engine.event("{actor} answers openly: {said:raw}.")
class AnsweredOpenly(_AboutAnswer, frozen=True):
    pass


@_engine.event("Nobody is there for {actor}, so the default settles its part in {doing:raw}.", weight="minor")
class AnsweredByDefault(Event, frozen=True):
    actor: str
    doing: str
    rule: str

    def cited(self, words: Words) -> str:
        return self.rule


@_engine.event("The sealed answer of {actor} no longer fits, and must be given again. {why:raw}")
class AnswerReturned(Event, frozen=True):
    actor: str
    why: str


@_engine.event("{seat} entered real dice: {faces:raw}.")
class DiceEntered(Event, frozen=True):
    seat: str
    faces: str


@_engine.event(
    "A rule has been corrected since this step began, so play resumes from here with the same dice.",
    weight="major",
)
class RulesCorrected(Event, frozen=True):
    pass


@_engine.event("{seat} takes back the last move.")
class TakenBack(Event, frozen=True):
    seat: str


@_engine.event("Your standing instruction “{title:raw}” is {now:raw}.", weight="minor")
class InstructionChanged(Event, frozen=True):
    title: str
    now: str


@_engine.event("Your standing instruction “{title:raw}” answers for {actor}.", weight="minor")
class InstructionFollowed(Event, frozen=True):
    title: str
    actor: str


@_engine.event("Play goes back to an earlier step, by agreement. The dice stay the same.", weight="major")
class Rewound(Event, frozen=True):
    pass


@_engine.event("The host corrects the position. {change:raw}.", weight="major")
class Corrected(Event, frozen=True):
    change: str


@_engine.event(
    "Play starts from a position that the host brought. The dice are new, and secrets are dealt again.",
    weight="major",
)
class PositionAdopted(Event, frozen=True):
    pass
