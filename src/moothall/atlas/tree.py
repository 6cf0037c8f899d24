"""A tree of things to be gained, drawn with each to the right of all that it needs."""

from collections.abc import Iterator
from itertools import count

from moothall.atlas.heraldry import GOLD, UNDYED
from moothall.atlas.markup import INK, PAPER, TYPEFACE, tag, text, title
from moothall.engine.scene import Branch, Faction, Tree

WIDTH, HEIGHT = 82, 31
COLUMN, ROW, HEADING = 94, 36, 19
Places = dict[str, tuple[int, int]]


def tree(panel: Tree, owner: Faction) -> str:
    """One standalone SVG. What is held takes the owner's colour."""
    places, headings = _laid_out(panel.branches)
    width = max((x for x, _ in places.values()), default=0) + WIDTH
    height = max((y for _, y in places.values()), default=0) + HEIGHT
    return tag(
        "svg",
        *_links(panel.branches, places),
        *(text(name, y=y, font_size=13, font_style="italic", fill="currentColor") for name, y in headings),
        *(_box(branch, panel.branches, *places[branch.id], owner) for branch in panel.branches),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"-2 0 {width + 4} {height + 2}",
        class_="tree",
        font_family=TYPEFACE,
        font_weight=700,
        role="list",
    )


def _laid_out(branches: list[Branch]) -> tuple[Places, list[tuple[str, int]]]:
    """Each takes the first free row from that of the first thing in its group that it needs."""
    by_id, depths = {branch.id: branch for branch in branches}, dict[str, int]()

    def depth(key: str) -> int:
        if key not in depths:
            depths[key] = max((depth(need) + 1 for need in by_id[key].needs), default=0)
        return depths[key]

    places: Places = {}
    headings, top = [], 0
    for group in dict.fromkeys(branch.group for branch in branches):
        headings.append((group, top + HEADING - 5))
        cells: Places = {}
        for branch in sorted((b for b in branches if b.group == group), key=lambda b: depth(b.id)):
            first = next((cells[need][1] for need in branch.needs if need in cells), 0)
            free = ((depth(branch.id), row) for row in count(first))
            cells[branch.id] = next(cell for cell in free if cell not in cells.values())
        places |= {key: (x * COLUMN, top + HEADING + y * ROW) for key, (x, y) in cells.items()}
        top += HEADING + ROW * (1 + max(row for _, row in cells.values()))
    return places, headings


def _links(branches: list[Branch], places: Places) -> Iterator[str]:
    groups = {branch.id: branch.group for branch in branches}
    for branch in branches:
        x, y = places[branch.id]
        for start, rise in (places[need] for need in branch.needs if groups[need] == branch.group):
            course = f"M{start + WIDTH} {rise + HEIGHT / 2}H{x - 6}V{y + HEIGHT / 2}H{x}"
            yield tag("path", d=course, fill="none", stroke=UNDYED, stroke_width=1.5)


def _box(branch: Branch, branches: list[Branch], x: int, y: int, owner: Faction) -> str:
    """What it needs from another group is named beside its price, since a line would cross the tree."""
    held, sought = branch.standing == "held", branch.standing == "sought"
    ink = owner.ink if held else "#6b6152" if branch.standing == "closed" else INK
    price = (
        "✓" if held else f"{branch.paid} of {branch.price}" if branch.paid or sought else str(branch.price)
    )
    if branch.standing == "closed":
        afar = (other for other in branches if other.id in branch.needs and other.group != branch.group)
        price += "".join(f" + {other.title}" for other in afar)
    size = min(13.5, 160 / max(1, len(branch.title)))
    return tag(
        "g",
        title(f"{branch.title}: {branch.text}"),
        tag("rect", width=WIDTH, height=HEIGHT, rx=4, fill=owner.colour if held else PAPER),
        tag("rect", width=WIDTH * min(1, branch.paid / branch.price), height=HEIGHT, rx=4, fill=GOLD),
        tag(
            "rect",
            width=WIDTH,
            height=HEIGHT,
            rx=4,
            fill="none",
            stroke=owner.colour if sought or branch.standing == "open" else UNDYED,
            stroke_width=3.5 if sought else 1.5 if branch.standing == "open" else 0.6,
        ),
        text(branch.title, x=WIDTH / 2, y=14, font_size=size, fill=ink),
        text(price, x=WIDTH / 2, y=26.5, font_size=min(11.5, 175 / len(price)), fill=ink),
        class_=branch.standing,
        role="listitem",
        text_anchor="middle",
        transform=f"translate({x} {y})",
    )
