"""What is noted of a game beyond who won it, without knowing which game it is."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Struct, structs

from moothall.engine import Event, Outcome, Question, RuleSet, Total, View, Words
from moothall.engine.forms import Json
from moothall.engine.notices import NoChoice
from moothall.engine.scene import Faction
from moothall.engine.words import capitalised


class Study(Struct):
    """`cited` counts the uses of each rule, by id. `held` is each area's holder at the end.

    `ending` is the reason that the game gave, with no names in it. `turn_name` is such as "Round".
    `defaults` counts each module's questions, and is None once one has had another answer than its default.
    """

    cited: dict[str, int] = {}
    turns: int = 0
    turn_name: str = ""
    ending: str = ""
    held: dict[str, str] = {}
    factions: list[Faction] = []
    defaults: dict[str, int | None] = {}

    def note(self, outcome: Outcome, rules: RuleSet) -> None:
        for told in outcome.told:
            if not isinstance(told.event, NoChoice):
                for rule in filter(None, dict.fromkeys(_citations(told.event, rules.words))):
                    self.cited[rule] = self.cited.get(rule, 0) + 1

    def note_answer(self, question: Question[Any], answer: Json) -> None:
        module = question.kind.name.partition(".")[0]
        if (count := self.defaults.get(module, 0)) is not None:
            self.defaults[module] = count + 1 if answer == question.form.default() else None

    def conclude(self, view: View, turns: int) -> None:
        scene = view.scene()
        self.turns, self.factions = turns, scene.factions
        self.turn_name = counted[1] if (counted := re.match(rf"(\w+) {turns}\b", scene.heading)) else ""
        self.held = {area: ground.owner for area, ground in scene.ground.items() if ground.owner}
        names = (name for faction in scene.factions for name in (faction.id, faction.name))
        self.ending = nameless(view.ending.reason, names) if view.ending else ""


def _citations(event: Event, words: Words) -> Iterator[str]:
    """The event's own rule, and those behind its cause and its totals. A cause with no rule is its own."""
    yield event.cited(words)
    totals = (value for value in structs.astuple(event) if isinstance(value, Total))
    for cause in (getattr(event, "cause", ""), *(term.source for total in totals for term in total.terms)):
        yield words.causes.get(cause, cause)


def nameless(reason: str, names: Iterable[str]) -> str:
    """Its first sentence, as it would read whoever had won."""
    if not (either := "|".join(map(re.escape, sorted(filter(None, names), key=len, reverse=True)))):
        return reason
    name, mentioned = rf"(?<!\w)(?:{either})(?!\w)", list[str]()

    def stand_in(found: re.Match[str]) -> str:
        mentioned.append(found[0])
        if len(mentioned) > 1:
            return "others" if found[1] else "another"
        return "several sides" if found[1] else "one side"

    text = re.sub(rf"{name}((?:, {name})* and {name})?", stand_in, reason)
    return capitalised(re.split(r"(?<=[.!]) ", text)[0])
