"""What a player keeps beside the board: a sheet for their house, and the order of play."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from msgspec import structs

from moothall.engine.hooks import Filter
from moothall.engine.ruleset import RuleSet
from moothall.engine.scene import Cards, Face, Faction, Panel, Scene
from moothall.engine.steps import StepKind


class Aid(NamedTuple):
    faction: Faction
    panels: list[Panel]


class Phase(NamedTuple):
    title: str
    gist: str


AIDS: Filter[Any, list[Aid], [Scene]] = Filter(
    "aids", "A sheet to print for each house, given what everybody saw as the first round began."
)


def cards_owned(scene: Scene, owner: str) -> list[Panel]:
    """Whatever cards any module shows as the owner's, so that a module need do no more to be on its aid."""
    return [
        structs.replace(panel, cards=own)
        for panel in scene.panels
        if isinstance(panel, Cards) and panel.place != "now"
        if (
            own := [card for card in filter(_is_face_up, panel.cards) if (card.owner or panel.owner) == owner]
        )
    ]


def _is_face_up(card: Face) -> bool:
    return bool(card.text or card.value)


def steps_of_a_round(rules: RuleSet) -> list[StepKind[Any]]:
    """The round is the schedule with which a game's opening ends."""

    def unfolded(step: StepKind[Any]) -> Iterator[StepKind[Any]]:
        for inner in rules.schedules[step.name]:
            kind = rules.steps[inner.name]
            yield from unfolded(kind) if inner.name in rules.schedules else [kind]

    return [
        step
        for last in rules.game.opening.steps[-1:]
        if last.name in rules.schedules
        for step in unfolded(last)
    ]


def order_of_play(rules: RuleSet) -> list[Phase]:
    """Each step that has a gist, and by its title alone any other that always runs and is not yet named."""
    always = [rule for rule, when in rules.conditions.items() if when is None]
    stand_ins = {old: new for rule in always for old, new in rule.replacements}
    steps = [found for step in steps_of_a_round(rules) if (found := stand_ins.get(step, step))]
    named = {step.title for step in steps if step.gist}
    plain = {step for rule in always for step in rule.steps if step.title and step.title not in named}
    listed = (step for step in steps if step.gist or step in plain)
    return [
        Phase(title, " ".join(step.gist for step in run if step.gist))
        for title, run in groupby(listed, lambda step: step.title)
    ]
