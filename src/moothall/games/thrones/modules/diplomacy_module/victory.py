"""Victory points, the check at the end of each round, and the joint victory of a union."""

from typing import NamedTuple

from moothall.engine import Term
from moothall.games.thrones.combat.strength import STRENGTH
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.modules.diplomacy_module.module import (
    UNION,
    Options,
    last_round,
    module,
    partners_of,
)
from moothall.games.thrones.muster import MUSTERING_POINTS
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Side
from moothall.games.thrones.victory import (
    AT_TARGET,
    SCORES,
    counts_for,
    proclaim,
    scores,
    suspended,
    tie_breaks,
)

GREAT_SEAT = 3
SMALL_TABLE = 3
# More castles than any map has.
_PROBE = 1000

add_causes(module, {"castle-garrison": ("the castle's garrison", "diplomacy-module.99")})
full_values = module.rule("full-values", when=lambda game: game.options(Options).castle_values == "full")


class Entrant(NamedTuple):
    """A house or a union, with its own figures and those by which it is compared."""

    houses: tuple[str, ...]
    castles: int
    points: int
    compared: tuple[int, int]
    qualifies: bool


def scoring_castles(game: Thrones) -> list[str]:
    """The players whose score follows their castles, found by pretending that each has a great many."""
    pretended = SCORES.apply(game, dict.fromkeys(game.players, _PROBE))
    return [house for house, score in pretended.items() if score >= _PROBE]


def by_musso(game: Thrones) -> bool:
    return game.options(Options).victory == "musso" and bool(scoring_castles(game))


def worth(game: Thrones, area: str) -> int:
    return GREAT_SEAT if area == "kings-landing" or area in game.state.homes else game.board.castles[area]


def victory_points(game: Thrones) -> dict[str, int]:
    scoring = scoring_castles(game)
    return {
        house: sum(worth(game, area) for area in game.board.castles if counts_for(game, house, area))
        if house in scoring
        else score * 12 // 7
        for house, score in scores(game).items()
    }


def targets(game: Thrones) -> tuple[int, int]:
    numbers, small = game.options(Options), game.rules.setup.players <= SMALL_TABLE
    return numbers.castles_to_win - small, numbers.points_to_win - 2 * small


def active(game: Thrones, one: str, other: str) -> bool:
    return any({game.controller(a), game.controller(b)} == {one, other} for a, b in game.board.borders)


def entrants(game: Thrones) -> list[Entrant]:
    numbers, counts, values = game.options(Options), scores(game), victory_points(game)
    found: list[Entrant] = []
    for house in counts:
        if any(house in entrant.houses for entrant in found):
            continue
        houses = (house, *partners_of(game, house, UNION))
        castles, points = sum(counts[h] for h in houses), sum(values[h] for h in houses)
        if len(houses) > 1:
            enough = castles >= numbers.union_castles or points >= numbers.union_points
            compared, qualifies = (castles * 7 // 12, points * 6 // 11), enough and active(game, *houses)
        else:
            enough = castles >= targets(game)[0] or points >= targets(game)[1]
            compared, qualifies = (castles, points), enough and house in scoring_castles(game)
        found.append(Entrant(houses, castles, points, compared, qualifies))
    return found


@module.changes(AT_TARGET, "limit")
def castles_never_win_at_once(game: Thrones, houses: list[str]) -> list[str] | None:
    if not houses or not by_musso(game):
        return None
    return [house for house in houses if house not in scoring_castles(game)]


@module.step("Victory", gist="Whoever meets the table’s terms of victory wins.")
def check_victory(game: Thrones) -> None:
    if not by_musso(game) or suspended(game):
        return
    measures = tie_breaks(game).values()

    def claim(entrant: Entrant) -> tuple[bool, tuple[int, int], list[int]]:
        better_member = max([by[house] for by in measures] for house in entrant.houses)
        return entrant.qualifies, entrant.compared, better_member

    ranking = sorted(entrants(game), key=claim, reverse=True)
    best = ranking[0]
    if best.qualifies or last_round(game):
        reason = "{houses} " + ("win together" if len(best.houses) > 1 else "wins")
        reason += "" if best.qualifies else " after the last round"
        reason += " with {castles} castle area" + "s" * (best.castles != 1)
        reason += " and {points} victory point" + "s" * (best.points != 1) + "."
        order = [house for entrant in ranking for house in entrant.houses]
        proclaim(game, best.houses, order, game.rules.words.say(reason, best._asdict()))


@full_values.changes(MUSTERING_POINTS, "set")
def worth_musters(game: Thrones, points: dict[str, int], house: str) -> dict[str, int]:
    return points | {area: worth(game, area) for area in points if area in game.board.castles}


@full_values.adds_to(STRENGTH)
def worth_garrisons(game: Thrones, side: Side) -> Term | None:
    area = side.area
    if side.attacking or area not in game.board.castles or not game.units_of(side.house, area):
        return None
    token = game.state.garrisons.get(area)
    more = worth(game, area) - (token.strength if token else 0)
    return Term(more, "castle-garrison", part="garrison") if more > 0 else None
