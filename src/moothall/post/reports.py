"""A turn's report, and each player's private note, made from the log and from views."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from moothall.engine import Line, View
from moothall.engine.notices import NoChoice
from moothall.engine.words import capitalised, joined
from moothall.post.decisions import decisions_of
from moothall.post.markup import Block
from moothall.post.names import Lexicon
from moothall.post.panels import Panels


def turns_of(lines: Iterable[Line]) -> list[int]:
    """The turn of each line. A game begins one with a heading that bears its number; before that is 0."""
    turns, turn, kind = [], 0, ""
    for line in lines:
        if line.weight == "heading" and kind in ("", line.kind) and (number := re.search(r"\d+", line.text)):
            turn, kind = int(number[0]), line.kind
        turns.append(turn)
    return turns


def story(lines: Iterable[Line]) -> Iterator[Block]:
    """A question that answered itself is left out, because its effect follows."""
    for line in lines:
        if line.weight == "heading":
            yield Block("heading", line.text)
        elif line.weight == "major":
            yield Block("item", "", line.text)
        elif line.kind != NoChoice.kind:
            yield Block("item", line.text)


def narration(text: str) -> list[Block]:
    return [Block("paragraph", line) for line in text.splitlines() if line.strip()]


def standings(view: View) -> list[Block]:
    """All that the game keeps in constant view, with what bears on the next decision last."""
    panels = Panels(view)
    shown = (panel for place in ("status", "now") for panel in panels.scene.panels if panel.place == place)
    # A one-line panel would seem to belong to the list above it.
    blocks = sorted(filter(None, map(panels.blocks, shown)), key=lambda its: its[0].kind == "heading")
    return (
        [Block("heading", "How things stand"), *(block for its in blocks for block in its)] if blocks else []
    )


def reference(view: View) -> list[Block]:
    """What the page keeps folded away, such as sheets and cards, for players who never see the page."""
    panels = Panels(view)
    shown = (panel for panel in panels.scene.panels if panel.place == "reference")
    return [block for panel in shown for block in panels.blocks(panel)]


def asked_next(view: View, due: str = "", posters: Mapping[str, str] = {}) -> Iterator[Block]:
    """`posters` are the names that seats go by on the forum."""
    name = Panels(view).name
    if view.ending:
        winners = [name(seat) for seat in view.ending.winners]
        verdict = f"{joined(winners)} {'win' if len(winners) > 1 else 'wins'}." if winners else "Nobody wins."
        yield from (Block("heading", "The game is over"), Block("paragraph", verdict))
    elif view.awaited:
        yield Block("heading", "What is asked next")
        actors = defaultdict(list)
        for awaited in view.awaited:
            poster = posters.get(awaited.seat)
            actors[awaited.doing].append(name(awaited.actor) + f" ({poster})" * bool(poster))
        for doing, names in actors.items():
            yield Block("item", f"{joined(names)}.", f"{capitalised(doing)}:")
        if due:
            yield Block("item", f"{due}.", "Deadline:")


def private_note(lines: Sequence[Line], view: View | None, public: View | None) -> list[Block]:
    """What one seat knows beyond the report. The views are left out of a note on a past turn."""
    blocks = list(story(line for line in lines if line.audience is not None))
    if view is None or public is None:
        return blocks
    panels, known = Panels(view), public.scene().panels
    blocks += [block for panel in panels.scene.panels if panel not in known for block in panels.blocks(panel)]
    for decision in decisions_of(Lexicon(view)):
        if question := decision.question:
            blocks.append(Block("heading", decision.title))
            sealed = question in view.sealed
            blocks.append(Block("paragraph", "You have posted:" if sealed else "A post might read:"))
            said = decision.in_words(question.reply) if sealed else decision.example()
            blocks += [Block("item", line) for line in said]
    return blocks
