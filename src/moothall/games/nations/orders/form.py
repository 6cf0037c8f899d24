"""Composing a Turn's orders, one pick at a time."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from typing import Any

from msgspec import UNSET, structs

from moothall.engine import Words
from moothall.engine.forms import (
    Amount,
    Choice,
    Filled,
    Form,
    Group,
    Guided,
    Json,
    ListOf,
    OneOf,
    SomeOf,
    read,
)
from moothall.engine.scene import Arrow, Face, Piece, Scene
from moothall.engine.words import percent
from moothall.games.nations import strength
from moothall.games.nations.orders import wording
from moothall.games.nations.orders.legality import DISMANTLE, Plan, Scope
from moothall.games.nations.play import Nations
from moothall.games.nations.state import Orders
from moothall.games.nations.tables import counted

DRAFTED = ("drafted",)


class Composing(Guided[Any]):
    """A form whose parts are all optional, and read as the lines that it has `filled`."""

    def __init__(self, game: Nations, nation: str) -> None:
        self.game = game
        self.scope = Scope(game, nation)

    def blank(self) -> Json:
        return {}

    def only(self) -> Json:
        return UNSET

    def say(self, draft: Json, words: Words) -> str:
        return "; ".join(part.text for part in self.filled(draft, words)) or "no orders"

    def draw_placements(self, draft: Json, scene: Scene) -> None:
        placed = draft.get("place", ())
        for key in dict.fromkeys(placed):
            self.draw_piece(
                scene, key, "recruits", f"{counted(placed.count(key))} to be placed", placed.count(key)
            )

    def draw_piece(self, scene: Scene, key: str, art: str, label: str, armies: int = 0) -> None:
        value = str(armies or "")
        scene.pieces.append(Piece(key, art, label, self.scope.nation, "order", value, subjects=DRAFTED))


class OrdersForm(Composing):
    def __init__(self, game: Nations, nation: str) -> None:
        super().__init__(game, nation)
        self.projects = [key for key in self.scope.projects if key != self.scope.its.project]

    @cached_property
    def first_works(self) -> list[str]:
        return Plan(self.scope).possible()

    def default(self) -> Json:
        return {}

    def check(self, answer: Json) -> Orders:
        orders = read(answer, Orders)
        self.scope.check(orders)
        return orders

    def choices(self, draft: Json) -> Iterator[Choice]:
        for choice in self._parts(draft):
            choice.decline = "No orders"
            yield choice

    def _parts(self, draft: Json) -> Iterator[Choice]:
        """Builds come last, because a page rebuilds a draft in this order and a half-made part stops it."""
        moves, builds = draft.get("move", ()), draft.get("build", ())
        if moves and "armies" not in moves[-1]:
            yield self._rest_of_move(draft, moves)
        elif not builds or "in" in builds[-1]:
            yield from self._at_home(draft)
            if origins := list(self._free(moves)):
                yield Choice(("move", len(moves), "from"), origins, "area", "Move from", False, folds=True)
        yield from self._building(builds)

    def _at_home(self, draft: Json) -> Iterator[Choice]:
        scope, placed = self.scope, draft.get("place", ())
        if len(placed) < len(scope.sites) and len(placed) < scope.room(bool(draft.get("crusade"))):
            sites = [key for key in dict.fromkeys(scope.sites) if placed.count(key) < scope.sites.count(key)]
            yield Choice(
                ("place", len(placed)), sites, "site", "Place an Army", False, look=self._site, folds=True
            )
        if "research" not in draft and (projects := self.projects):
            label = "Change your research to" if scope.its.project else "Research"
            yield Choice(("research",), projects, "technology", label, False, look=self._project, folds=True)
        if scope.heathens and "crusade" not in draft:
            yield Choice(("crusade",), scope.heathens, "nation", "Call a Crusade against", False, folds=True)

    def _free(self, moves: Sequence[Json]) -> dict[str, int]:
        free = dict(self.scope.armies)
        for move in moves:
            if left := free[move["from"]] - move.get("armies", 0):
                free[move["from"]] = left
            else:
                del free[move["from"]]
        return free

    def _rest_of_move(self, draft: Json, moves: Sequence[Json]) -> Choice:
        place, origin = len(moves) - 1, moves[-1]["from"]
        if "to" not in moves[-1]:
            targets, look = list(self.game.land.borders[origin]), partial(self._target, draft)
            return Choice(("move", place, "to"), targets, "area", "Move to", look=look, folds=True)
        counts, look = range(self._free(moves)[origin], 0, -1), partial(self._force, draft)
        return Choice(("move", place, "armies"), counts, "", "How many?", look=look, folds=True)

    def _building(self, builds: Sequence[Json]) -> Iterator[Choice]:
        place = len(builds)
        if builds and "in" not in builds[-1]:
            what = builds[-1]["what"]
            places = list(self._plan(builds).places_for(what))
            yield Choice(("build", place - 1, "in"), places, "area", "Where?", folds=True)
        elif works := self._works(builds):
            yield Choice(("build", place, "what"), works, "work", "Build", False, look=self._work, folds=True)

    def _works(self, builds: Sequence[Json]) -> list[str]:
        if len(builds) >= self.scope.builds and not self.game.table.free_upgrades:
            return []
        return self._plan(builds).possible() if builds else self.first_works

    def _plan(self, builds: Sequence[Json]) -> Plan:
        return Plan(self.scope, [(build["what"], build["in"]) for build in builds if "in" in build])

    # How the options look

    def _site(self, key: str) -> Face:
        capital = ", the Capital" * (key == self.scope.its.capital)
        return Face(f"site:{key}", self.game.land.names[key] + capital, art="recruits")

    def _project(self, key: str) -> Face:
        """A Nation that has a project is shown the others in brief."""
        its, entry = self.scope.its, self.game.lore[key]
        owed = str(entry.cost - its.progress.get(key, 0))
        face = Face(f"technology:{key}", entry.name)
        return face if its.project else structs.replace(face, text=entry.text, value=owed)

    def _work(self, what: str) -> Face:
        face, doing = self.game.rules.words.face("work", what), wording.work(self.scope, what)
        return structs.replace(
            face, title=face.title if doing.startswith(("Build", "Up")) else doing, text=""
        )

    def _chance(self, draft: Json, **move: Json) -> Any:
        *earlier, last = draft["move"]
        last = last | move
        return wording.chance(self.scope, [*earlier, last], last["to"], draft.get("crusade"))

    def _target(self, draft: Json, key: str) -> Face:
        game, text = self.game, "March" if key in self.scope.owned else self._prospect(draft, key)
        owner = game.state.provinces[key].owner or "Unclaimed"
        return Face(f"area:{key}", game.land.names[key], text, game.land.terrain[key], owner=owner, area=key)

    def _prospect(self, draft: Json, key: str) -> str:
        """The chance with every free Army, then what stands in their way."""
        game, nation, origin = self.game, self.scope.nation, draft["move"][-1]["from"]
        free = self._free(draft["move"])[origin]
        parts = [f"{percent(self._chance(draft, to=key, armies=free))} with {free}"]
        parts.append(wording.garrison(game, nation, key))
        if border := strength.hindrance(game, nation, origin, key):
            parts.append(f"{game.rules.words.name(border)} −1")
        return ". ".join(parts)

    def _force(self, draft: Json, armies: int) -> Face:
        marching = draft["move"][-1]["to"] in self.scope.owned
        return Face(
            "", counted(armies), "" if marching else wording.exactly(self._chance(draft, armies=armies))
        )

    # The whole draft

    def shape(self) -> Form[Any]:
        scope, most = self.scope, sum(self.scope.armies.values())
        targets = self.game.land.in_order({to for key in scope.armies for to in self.game.land.borders[key]})
        build = {
            "what": OneOf([*scope.works, *DISMANTLE], "work"),
            "in": OneOf(list(scope.owned), "area", "In"),
        }
        move: dict[str, Form[Any]] = {
            "from": OneOf(list(scope.armies), "area", "From"),
            "to": OneOf(targets, "area", "To"),
            "armies": Amount(1, max(scope.armies.values(), default=1), "Armies"),
        }
        most_builds = scope.builds + len(scope.owned) * self.game.table.free_upgrades
        return Group(
            {
                "crusade": OneOf([None, *scope.heathens], "nation", "Crusade"),
                "research": OneOf([None, *scope.projects], "technology", "Research"),
                "place": SomeOf(scope.sites, 0, scope.room(bool(scope.heathens)), "area", "Place"),
                "build": ListOf(Group(build), most_builds, "Build"),
                "move": ListOf(Group(move), most, "Move"),
            }
        )

    def filled(self, draft: Json, words: Words) -> list[Filled]:
        return list(wording.in_words(self.scope, draft))

    def gist(self, draft: Json, words: Words) -> str:
        scope = self.scope
        to_place = min(len(scope.sites), scope.room(bool(draft.get("crusade")))) - len(draft.get("place", ()))
        builds, project = self._plan(draft.get("build", ())).left, draft.get("research") or scope.its.project
        parts = [f"{to_place} to place", f"{builds} to build"]
        if project or scope.projects:
            parts.append(f"researching {words.name(project) if project else 'nothing'}")
        return " · ".join(parts)

    def draw(self, draft: Json, scene: Scene) -> None:
        scope = self.scope
        self.draw_placements(draft, scene)
        for build in draft.get("build", ()):
            if "in" in build:
                self.draw_piece(
                    scene, build["in"], f"new-{build['what']}", wording.work(scope, build["what"])
                )
        for move in draft.get("move", ()):
            if "to" in move:
                scene.arrows.append(Arrow(move["from"], move["to"], scope.nation, move["to"] in scope.owned))
            if "armies" in move:
                self.draw_piece(
                    scene, move["to"], "column", f"{counted(move['armies'])} on the way", move["armies"]
                )
