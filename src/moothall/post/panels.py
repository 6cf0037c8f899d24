"""A scene's panels, as the blocks of a post."""

from collections.abc import Iterator

from moothall.engine import View, Words
from moothall.engine.scene import (
    Bracket,
    Cards,
    Contest,
    Face,
    Gauge,
    Note,
    Panel,
    Relations,
    Standings,
    Track,
    Tree,
)
from moothall.post.markup import Block


class Panels:
    def __init__(self, view: View) -> None:
        self.scene = view.scene()
        self.factions = {faction.id: faction for faction in (*view.rules.seats, *self.scene.factions)}
        self.words = view.rules.words

    def name(self, faction: str) -> str:
        return self.factions[faction].name if faction in self.factions else self.words.name(faction)

    def item(self, faction: str, text: str) -> Block:
        colour = self.factions[faction].colour if faction in self.factions else ""
        return Block("item", text, f"{self.name(faction)}:", colour)

    def blocks(self, panel: Panel) -> list[Block]:
        match panel:
            case Note(folded=True):
                return []
            case Note():
                text = " ".join(filter(None, [panel.headline and f"{panel.headline}.", panel.text]))
                return [
                    Block("paragraph", text, f"{panel.title}:"),
                    *(Block("item", p) for p in panel.points),
                ]
            case Gauge():
                return [Block("paragraph", str(panel.value), f"{panel.title}:")]
            case Track():
                order = ", ".join(self.name(rank.faction) for rank in panel.ranks)
                return [Block("paragraph", order, f"{panel.title}:")]
        items = list(self._bracket(panel) if isinstance(panel, Bracket) else self._items(panel))
        return [Block("heading", panel.title), *items] if items else []

    def _items(self, panel: Panel) -> Iterator[Block]:
        match panel:
            case Standings():
                for row in panel.rows:
                    cells = zip(panel.columns, row.cells, strict=False)
                    yield self.item(row.faction, ", ".join(f"{name} {cell}" for name, cell in cells if cell))
            case Cards():
                yield from (_card(face, self.words) for face in panel.cards)
            case Relations():
                for tie in panel.ties:
                    pair = f"{self.name(tie.one)} {'and' if tie.mutual else 'to'} {self.name(tie.other)}:"
                    yield Block("item", tie.label, pair)
            case Tree():
                for branch in (its for its in panel.branches if its.standing in ("sought", "open")):
                    state = "under way" if branch.standing == "sought" else "open"
                    yield Block(
                        "item", branch.text, f"{branch.title} ({state}, {branch.paid} of {branch.price}):"
                    )
            case Contest():
                for side in panel.sides:
                    terms = ", ".join(f"{label} {value:+}" for label, value in side.terms)
                    yield self.item(side.faction, f"{side.role}, {side.total}" + f" ({terms})" * bool(terms))

    def _bracket(self, panel: Bracket) -> Iterator[Block]:
        champion = f", won by {self.name(panel.champion)}" if panel.champion else ""
        yield Block("item", panel.prize + champion, "Prize:")
        yield from (self.item(entrant.faction, entrant.note) for entrant in panel.field)
        for stage in panel.stages:
            for bout in filter(None, stage.bouts):
                said = ((self.name(its.faction), its.score, its.note and f"({its.note})") for its in bout)
                yield Block(
                    "item", " against ".join(" ".join(filter(None, its)) for its in said), f"{stage.title}:"
                )
        for wager in panel.wagers:
            result = "" if wager.paid is None else f", and wins {wager.paid}" if wager.paid else ", and loses"
            yield self.item(wager.faction, f"stakes {wager.stake} on {self.name(wager.on)}{result}")


def _card(face: Face, words: Words) -> Block:
    icons = words.listing(face.icons) if face.icons else ""
    remarks = ", ".join(filter(None, (face.value, icons, "spent" * face.spent)))
    return Block("item", face.text, face.title + f" ({remarks})" * bool(remarks) + ":" * bool(face.text))
