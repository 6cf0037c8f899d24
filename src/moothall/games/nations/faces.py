"""What everything is called, and how it looks as a card or an option."""

from moothall.atlas.colours import colour_face
from moothall.atlas.heraldry import BANNERS
from moothall.engine import FACES, NAMES, RuleSet
from moothall.engine.scene import Face
from moothall.games.nations.base import base
from moothall.games.nations.land import NUMBERED
from moothall.games.nations.lore import DEITY, SIZE, TRAIT, lore_of
from moothall.games.nations.orders.legality import DISMANTLE
from moothall.games.nations.strength import CAPITAL, CRUSADE
from moothall.games.nations.tables import CROSSING, IMPROVEMENTS, PASS, POPULOUS, TERRAINS


def area(rules: RuleSet, key: str) -> Face:
    return Face(f"area:{key}", rules.words.name(key), area=key)


def nation(rules: RuleSet, name: str) -> Face:
    return Face(f"nation:{name}", name, art="shield", owner=name)


def lore(rules: RuleSet, key: str) -> Face:
    entry = lore_of(rules)[key]
    text = (
        f"{entry.category.capitalize()}. {entry.text}"
        if entry.kind == DEITY and entry.category
        else entry.text
    )
    price = str(entry.cost).replace("-", "−") if entry.kind in (SIZE, TRAIT) else ""
    return Face(f"lore:{key}", entry.name, text, value=price)


def work(rules: RuleSet, what: str) -> Face:
    return Face(f"work:{what}", rules.words.name(what), art=f"new-{what}")


base.register(
    NAMES,
    {name: name.title() for name in (*TERRAINS, CROSSING, PASS, POPULOUS, CAPITAL, CRUSADE, "plague")}
    | {kind: its.name for kind, its in IMPROVEMENTS.items()}
    | {what: f"Dismantle {IMPROVEMENTS[kind].name}" for what, kind in DISMANTLE.items()}
    | {seat: banner.name for seat, banner in BANNERS.items()}
    | NUMBERED,
)
base.register(FACES, {face.__name__: face for face in (area, nation, lore, work)} | {"colour": colour_face})
