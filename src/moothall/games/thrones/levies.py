"""What mustering points buy, and the form on which a house spends them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Struct

from moothall.engine import NAMES, Data, Filter, Refusal, Registry
from moothall.engine.forms import Choice, Form, Group, Guided, Json, ListOf, OneOf, read, shown
from moothall.engine.scene import Scene
from moothall.games.thrones.base import base
from moothall.games.thrones.board import PORT_BERTHS
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.supply import Supply
from moothall.games.thrones.units import stock

_OUT_OF_STOCK = "{house} has no further {kind} in stock."


class Recruit(Struct, frozen=True):
    """Something that mustering points buy: a new unit, or one that `replaces` another.

    Up to `pooled` points of its cost may come from the other areas in the same mustering.
    """

    unit: str
    cost: int
    replaces: str | None = None
    # What it costs besides, in words. Its module charges that, at `MUSTERED`.
    besides: str = ""
    pooled: int = 0


class Levy(Data):
    castle: str
    recruit: str
    to: str


RECRUITS: Registry[Recruit] = Registry("recruits", "What mustering points buy.")
MUSTER_SITES: Filter[Thrones, list[str], [str, str, Recruit]] = Filter(
    "muster-sites", "Where a house may place a recruit that a castle musters."
)
MUSTER_OBSTACLE: Filter[Thrones, Refusal | None, [str, list[Levy]]] = Filter(
    "muster-obstacle", "What else forbids a house these levies, whole or as the start of its mustering."
)

base.register(
    RECRUITS,
    {
        "footman": Recruit("footman", 1),
        "knight": Recruit("knight", 2),
        "siege-engine": Recruit("siege-engine", 2),
        "ship": Recruit("ship", 1),
        "upgrade-to-knight": Recruit("knight", 1, replaces="footman"),
        "upgrade-to-siege-engine": Recruit("siege-engine", 1, replaces="footman"),
    },
)
base.register(
    NAMES,
    {"upgrade-to-knight": "footman to knight", "upgrade-to-siege-engine": "footman to siege engine"},
)


class _Spent:
    """What some levies use up. The order in which they are listed makes no difference."""

    def __init__(self, form: "Mustering", levies: list[Levy]) -> None:
        self.levies = levies
        self.points = dict(form.points)
        self.total = sum(form.points.values())
        self.stock = dict(form.stock)
        self.growth: dict[str, int] = {}
        self.added: defaultdict[tuple[str, str], int] = defaultdict(int)
        for levy in levies:
            recruit = form.recruits[levy.recruit]
            self.points[levy.castle] -= form.own_share(recruit)
            self.total -= recruit.cost
            self.stock[recruit.unit] = self.stock.get(recruit.unit, 0) - 1
            self.added[levy.to, recruit.unit] += 1
            if recruit.replaces:
                self.stock[recruit.replaces] = self.stock.get(recruit.replaces, 0) + 1
                self.added[levy.to, recruit.replaces] -= 1
            elif form.game.unit_types[recruit.unit].needs_supply:
                self.growth[levy.to] = self.growth.get(levy.to, 0) + 1


class Mustering(Guided[list[Levy]]):
    def __init__(self, game: Thrones, house: str, points: Mapping[str, int]) -> None:
        self.game = game
        self.house = house
        self.points = points
        self.recruits = game.rules[RECRUITS]
        self.stock = stock(game, house)
        self.supply = Supply(game, house)
        self._sites: dict[tuple[str, Recruit], list[str]] = {}
        self._spent = _Spent(self, [])

    def own_share(self, recruit: Recruit) -> int:
        """What the area that musters it must pay out of its own points."""
        return recruit.cost - (recruit.pooled if len(self.points) > 1 else 0)

    def sites(self, castle: str, recruit: Recruit) -> list[str]:
        if (sites := self._sites.get((castle, recruit))) is None:
            sites = MUSTER_SITES.apply(
                self.game, self._usual_sites(castle, recruit), self.house, castle, recruit
            )
            self._sites[castle, recruit] = sites
        return sites

    def _usual_sites(self, castle: str, recruit: Recruit) -> list[str]:
        game, unit = self.game, self.game.unit_types[recruit.unit]
        if not unit.afloat:
            return [castle, *game.board.ports_by[castle]] if unit.docks else [castle]
        seas = [sea for sea in game.board.seas_by[castle] if game.occupant(sea) in (None, self.house)]
        return [area for area in (*seas, *game.board.ports_by[castle]) if area not in game.state.blocked]

    def _count(self, area: str, kind: str, spent: _Spent) -> int:
        present = sum(unit.kind == kind for unit in self.game.units_of(self.house, area))
        return present + spent.added.get((area, kind), 0)

    def _berths_taken(self, area: str, spent: _Spent) -> int:
        if self.game.board.areas[area].kind != "port":
            return 0
        arriving = sum(count for (place, _), count in spent.added.items() if place == area)
        return len(self.game.state.units.get(area, ())) + arriving

    def _open_sites(self, castle: str, recruit: Recruit, spent: _Spent) -> Iterator[str]:
        if recruit.replaces:
            if self._count(castle, recruit.replaces, spent):
                yield castle
            return
        grows = self.game.unit_types[recruit.unit].needs_supply
        for site in self.sites(castle, recruit):
            grown = {**spent.growth, site: spent.growth.get(site, 0) + grows}
            if self._berths_taken(site, spent) < PORT_BERTHS and self.supply.fits(grown):
                yield site

    def _allowed_sites(self, castle: str, name: str, spent: _Spent) -> Iterator[str]:
        for site in self._open_sites(castle, self.recruits[name], spent):
            levies = [*spent.levies, Levy(castle, name, site)]
            if not MUSTER_OBSTACLE.apply(self.game, None, self.house, levies):
                yield site

    def _affordable(self, castle: str, spent: _Spent) -> Iterator[str]:
        points = spent.points[castle]
        for name, recruit in self.recruits.items():
            paid = recruit.cost <= spent.total and (
                recruit.cost <= points or self.own_share(recruit) <= points
            )
            if (
                paid
                and spent.stock.get(recruit.unit, 0) > 0
                and any(self._allowed_sites(castle, name, spent))
            ):
                yield name

    def blank(self) -> Json:
        return []

    def choices(self, draft: Json) -> Iterator[Choice]:
        whole = [Levy(**row) for row in draft if "to" in row]
        if whole != self._spent.levies:
            self._spent = _Spent(self, whole)
        spent, row = self._spent, len(whole)
        if row == len(draft):
            if castles := [castle for castle in self.points if any(self._affordable(castle, spent))]:
                yield Choice((row, "castle"), castles, "area", "Muster in", False, decline="No recruits")
            return
        castle = draft[row]["castle"]
        if "recruit" not in draft[row]:
            left = min(spent.points[castle], spent.total)
            label = f"What to muster ({left} of {self.points[castle]} points left)"
            options = list(self._affordable(castle, spent))
            yield Choice((row, "recruit"), options, "recruit", label, about=f"area:{castle}")
        else:
            sites = list(self._allowed_sites(castle, draft[row]["recruit"], spent))
            yield Choice((row, "to"), sites, "area", "Place it in")

    def draw(self, draft: Json, scene: Scene) -> None:
        """A page adds the new units, so only those that they replace have to go."""
        for levy in (Levy(**row) for row in draft if "to" in row):
            old = (levy.to, self.recruits[levy.recruit].replaces, self.house)
            if found := [piece for piece in scene.pieces if (piece.area, piece.art, piece.owner) == old]:
                scene.pieces.remove(min(found, key=lambda piece: piece.spent))

    def check(self, answer: Json) -> list[Levy]:
        levies = read(answer, list[Levy])
        for levy in levies:
            self._check_levy(levy)
        spent = _Spent(self, levies)
        self._check_points(spent)
        for area, kind in spent.added:
            if spent.stock[kind] < 0:
                raise Refusal(_OUT_OF_STOCK, "T.muster.7", house=self.house, kind=kind)
            if self._count(area, kind, spent) < 0:
                raise Refusal("{area} has no {kind} left to upgrade.", "T.muster.2", area=area, kind=kind)
            if self._berths_taken(area, spent) > PORT_BERTHS:
                raise Refusal("{area} holds at most {most} ships.", "T.port.2", area=area, most=PORT_BERTHS)
        if spent.growth and not self.supply.fits(spent.growth):
            raise self.supply.refusal(spent.growth, "T.muster.7")
        self._check_upgrades(levies)
        if refusal := MUSTER_OBSTACLE.apply(self.game, None, self.house, levies):
            raise refusal
        return levies

    def _check_points(self, spent: _Spent) -> None:
        for castle, left in spent.points.items():
            if left < 0:
                reason = "{castle} gives {points} mustering points, and this spends {cost}."
                points = self.points[castle]
                raise Refusal(reason, "T.muster.3", castle=castle, points=points, cost=points - left)
        if spent.total < 0:
            reason = "This mustering gives {points} points in all, and this spends {cost}."
            points = sum(self.points.values())
            raise Refusal(reason, "T.muster.3", points=points, cost=points - spent.total)

    def _check_upgrades(self, levies: list[Levy]) -> None:
        """With none of a kind in stock, the first to be upgraded must be on the board already."""
        upgrades = [(levy.to, kind) for levy in levies if (kind := self.recruits[levy.recruit].replaces)]
        for _, kind in upgrades:
            units = (unit for area, _ in upgrades for unit in self.game.units_of(self.house, area))
            if self.stock.get(kind, 0) < 1 and not any(unit.kind == kind for unit in units):
                raise Refusal(_OUT_OF_STOCK, "T.muster.7", house=self.house, kind=kind)

    def _check_levy(self, levy: Levy) -> None:
        if levy.castle not in self.points:
            reason = "{house} has no mustering points in {castle}."
            raise Refusal(reason, "T.muster.1", house=self.house, castle=shown(levy.castle))
        if levy.recruit not in self.recruits:
            raise Refusal("{recruit} cannot be mustered.", "T.muster.2", recruit=shown(levy.recruit))
        recruit = self.recruits[levy.recruit]
        if levy.to not in self.sites(levy.castle, recruit):
            raise Refusal(
                "A {unit} mustered in {castle} cannot be placed in {to}.",
                "T.muster.5" if self.game.unit_types[recruit.unit].afloat else "T.muster.4",
                unit=recruit.unit,
                castle=levy.castle,
                to=shown(levy.to),
            )

    def shape(self) -> Form[Any]:
        pairs = ((castle, recruit) for castle in self.points for recruit in self.recruits.values())
        sites = list(dict.fromkeys(site for pair in pairs for site in self.sites(*pair)))
        levy = {
            "castle": OneOf(list(self.points), "area"),
            "recruit": OneOf(list(self.recruits), "recruit"),
            "to": OneOf(sites, "area", "To"),
        }
        return ListOf(Group(levy), sum(self.points.values()), "Muster")
