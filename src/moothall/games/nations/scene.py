"""The map and everything beside it."""

from msgspec import structs

from moothall.atlas import Chart
from moothall.atlas.cover import Cover
from moothall.atlas.heraldry import factions
from moothall.atlas.hooks import ART, CHART, COVER
from moothall.engine import SCENE
from moothall.engine.play import FOUNDED
from moothall.engine.scene import (
    Branch,
    Cards,
    Face,
    Faction,
    Ground,
    Note,
    Piece,
    Place,
    Row,
    Scene,
    Standings,
    Tree,
)
from moothall.engine.words import signed
from moothall.games.nations import faces, strength
from moothall.games.nations.base import base
from moothall.games.nations.effects import total
from moothall.games.nations.lore import DEITY, GOVERNMENT, MOST_FLAWS, POINTS, SIZE, TECHNOLOGY, TRAIT
from moothall.games.nations.map.artwork import art
from moothall.games.nations.orders.wording import in_terms
from moothall.games.nations.play import Nations
from moothall.games.nations.steps.victory import standing
from moothall.games.nations.tables import CROSSING, DESERT, FOREST, MOUNTAINS, PASS, PLAINS, POPULOUS, counted


@base.changes(CHART, "base")
def drawn_land(game: Nations, _: Chart | None) -> Chart:
    from moothall.games.nations.map.chart import chart  # Shapely loads slowly, and most processes never draw.

    return chart(game.land)


@base.changes(ART, "base")
def nations_art(game: Nations, _: dict[str, str]) -> dict[str, str]:
    return dict(art())


@base.changes(COVER, "base")
def skyline(game: Nations, _: Cover) -> Cover:
    row = ("camp", "fort", "city", "metropolis", "temple", "settlement", "academy")
    return Cover("#35694a", [art()[name] for name in row])


@base.changes(FOUNDED, "base")
def founded(game: Nations, found: list[Faction]) -> list[Faction]:
    for name, its in game.state.nations.items():
        found += factions(its.banner, name, name.rpartition(" of ")[2].removeprefix("The "), its.colour)
    return found


@base.on(SCENE)
def board(game: Nations, scene: Scene, seats: tuple[str, ...]) -> None:
    state = game.state
    scene.heading = f"Turn {state.turn} of {game.table.turn_limit}" if state.turn else "The founding"
    for key, province in state.provinces.items():
        owner = province.owner
        marks = {"capital": game.is_capital(key), POPULOUS: province.populous, "plague": province.infected}
        icons = [*(mark for mark, shown in marks.items() if shown), *province.improvements]
        scene.ground[key] = Ground(owner and game.seat_of(owner), icons=icons)
        if province.armies:
            label = f"{owner}: {counted(province.armies)}"
            scene.pieces.append(Piece(key, "army", label, owner, value=str(province.armies)))


@base.on(SCENE, priority=1)
def fallen(game: Nations, scene: Scene, seats: tuple[str, ...]) -> None:
    for name, its in game.state.nations.items():
        if its.eliminated and its.banner in seats:
            text = f"{name} is out of the game."
            scene.panels.append(Note(text, id=f"fallen-{its.banner}", title="Fallen", place="now"))


@base.on(SCENE, priority=1)
def standings(game: Nations, scene: Scene, seats: tuple[str, ...]) -> None:
    ranked = sorted(game.living, key=lambda nation: standing(game, nation), reverse=True)
    if ranked:
        rows = [Row(game.seat_of(nation), _figures(game, nation)) for nation in ranked]
        scene.panels.append(
            Standings(id="nations", title="Nations", columns=["Land", "Armies", "RP"], rows=rows)
        )
    scene.panels.append(Note(id="goal", title="The world", text=_goal(game)))
    mine = [nation for nation in game.living if game.seat_of(nation) in seats]
    scene.panels += [_tree(game, nation, "status" if len(mine) == 1 else "reference") for nation in mine]
    scene.panels += [] if mine else [_tree(game, None, "reference")]
    if ranked:
        sheets = [_sheet(game, nation) for nation in ranked]
        scene.panels.append(Cards(id="sheets", title="Nation sheets", place="reference", cards=sheets))
    scene.panels += [] if game.state.turn else _makings(game)
    technologies = [_technology(game, key) for key in game.lore.of[TECHNOLOGY]]
    scene.panels += [
        Cards(id="technologies", title="What each technology does", place="reference", cards=technologies),
        Cards(id="key", title="Key to the map", place="reference", cards=_key(game)),
    ]


def _figures(game: Nations, nation: str) -> list[str]:
    lands, armies, _ = standing(game, nation)
    return [
        str(lands),
        f"{armies}/{strength.limit(game, nation)}",
        str(strength.research_points(game, nation)),
    ]


def _goal(game: Nations) -> str:
    nations, land = game.state.nations, game.land
    lines = [f"{land.two_thirds} Provinces win, or the most after Turn {game.table.turn_limit}."]
    if game.state.turn and game.living:
        lines.append(f"{game.initiative[0]} attacks first this Turn.")
    lines += [
        f"{name} leads a Crusade against {its.crusade}." for name, its in nations.items() if its.crusade
    ]
    return " ".join(lines)


def _makings(game: Nations) -> list[Cards]:
    """What a sheet is made from, for players who write theirs on a forum."""
    titles = {
        GOVERNMENT: "Governments",
        DEITY: "Deities",
        SIZE: f"Sizes, paid for from your {POINTS} trait points",
        TRAIT: f"Traits, with at most {MOST_FLAWS} flaws",
    }
    cards = {kind: [faces.lore(game.rules, key) for key in game.lore.of[kind]] for kind in titles}
    return [Cards(id=kind, title=titles[kind], place="reference", cards=cards[kind]) for kind in titles]


def _technology(game: Nations, key: str) -> Face:
    entry = game.lore[key]
    needs = f" Needs {game.rules.words.name(entry.needs)}." * bool(entry.needs)
    return Face(f"technology:{key}", entry.name, f"{entry.text}. {entry.cost} RP.{needs}")


def _tree(game: Nations, nation: str | None, place: Place) -> Tree:
    branches = []
    its = game.state.nations[nation] if nation else None
    known = its.technologies if its else []
    for key in game.lore.of[TECHNOLOGY]:
        entry = game.lore[key]
        branch = Branch(key, entry.name, entry.text, entry.category, entry.needs, entry.cost)
        if key in known:
            branch = structs.replace(branch, standing="held")
        elif its and key in game.lore.open_to(*known):
            sought = key == its.project
            branch = structs.replace(
                branch, standing="sought" if sought else "open", paid=its.progress.get(key, 0)
            )
        branches.append(branch)
    banked = f", {its.bank} RP banked" if its and its.bank else ""
    return Tree(
        id=f"tree-{its.banner}" if its else "tree",
        title=f"Technology tree{banked}",
        place=place,
        owner=nation,
        branches=branches,
    )


def _sheet(game: Nations, nation: str) -> Face:
    words, its = game.rules.words, game.state.nations[nation]
    builds = strength.builds(game.powers(nation), len(game.lands_of(nation)))
    lines = ["Non-player."] * its.npc
    lines.append(f"{words.name([its.government, its.size, its.deity, *its.traits])}.")
    sums = {"Limit": strength.limit_terms(game, nation), "RP": strength.research_terms(game, nation)}
    lines += [
        f"{what} {max(0, total(terms))} ({in_terms(terms, words) or 'nothing'})."
        for what, terms in sums.items()
    ]
    lines.append(f"Builds {builds}. Knows {words.name(its.technologies)}.")
    if its.project:
        lines.append(
            f"{words.name(its.project)}: {its.progress.get(its.project, 0)} of {game.lore[its.project].cost}."
        )
    text = " ".join([*lines, its.history]).strip()
    return Face(f"nation:{nation}", nation, text, f"arms-{its.banner}", owner=nation)


def _key(game: Nations) -> list[Face]:
    meanings = {
        PLAINS: "No modifier",
        FOREST: "No modifier",
        DESERT: "−1 Defence",
        MOUNTAINS: "+1 Defence",
        CROSSING: "A bridge: −1 Attack. Nothing else crosses a river",
        PASS: "A track: −1 Attack. Nothing else crosses a range",
        "capital": "+1 Limit, +2 RP, +1 Defence; places an Army",
        POPULOUS: "+1 Limit",
        "plague": "No placing, except in a Capital, and no upgrading",
    }
    for kind, its in game.improvements.items():
        gives = {"Limit": its.limit, "RP": its.research, "Defence": its.defence}
        parts = [f"{signed(amount)} {what}" for what, amount in gives.items() if amount]
        meanings[kind] = ", ".join([*parts, *["places an Army"] * (kind in ("camp", "fort"))])
    name = game.rules.words.name
    return [Face(f"key:{key}", name(key), text[0].upper() + text[1:], key) for key, text in meanings.items()]
