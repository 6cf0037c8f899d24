"""The board, the one track, and victory by crowns."""

from msgspec import structs

from moothall.engine import NAMES
from moothall.games.thrones.board import Board
from moothall.games.thrones.common.cards.arryn import arryn
from moothall.games.thrones.data import DATA
from moothall.games.thrones.hands import HOUSE_CARDS, read_house_cards
from moothall.games.thrones.interface.faces import REWORDINGS
from moothall.games.thrones.modules.darcy.module import HERE, Options, module
from moothall.games.thrones.muster import MUSTERING_POINTS
from moothall.games.thrones.pieces import FIEFDOMS, IRON_THRONE, KINGS_COURT
from moothall.games.thrones.play import BOARD, STAND_INS, Thrones
from moothall.games.thrones.steps.setup import FACTS, Fact, read_facts
from moothall.games.thrones.victory import SCORES, TIE_BREAKS, Measures, counts_for
from moothall.games.thrones.wildlings import THREAT_READING

SEVEN_HOUSES = 7
# The house that scores castles instead of crowns.
GREYJOY = "greyjoy"
RECAST = {"eddard-stark": "Rickard Karstark", "renly-baratheon": "Rolland Storm"}

module.include(arryn)

# The Initiative track keeps the Iron Throne's id, as it gives the turn order and that token.
module.register(STAND_INS, dict.fromkeys((FIEFDOMS, KINGS_COURT), IRON_THRONE))
module.register(NAMES, dict.fromkeys((IRON_THRONE, FIEFDOMS, KINGS_COURT), "Initiative"), replace=True)
module.register(
    REWORDINGS,
    {
        "Must pick an influence track; the opponent drops to last place on it": (
            "The opponent drops to last place on the Initiative track"
        ),
        **dict.fromkeys(("any one influence track", "one influence track"), "the Initiative track"),
        **dict.fromkeys(("Iron Throne track", "Fiefdoms track", "King's Court track"), "Initiative track"),
    },
)

_BASE_CARDS = read_house_cards(DATA / "house-cards.csv")
module.register(NAMES, RECAST, replace=True)
module.register(
    HOUSE_CARDS,
    {card: structs.replace(_BASE_CARDS[card], name=name) for card, name in RECAST.items()},
    replace=True,
)


# Before other modules choose the decks and the rounds.
@module.changes(FACTS, "set")
def seven_houses(game: Thrones, table: list[Fact]) -> list[Fact]:
    target = Fact("setting", item="score-to-win", value=str(game.options(Options).score_to_win))
    return [*read_facts(HERE / "setup.csv", SEVEN_HOUSES), target]


@module.changes(BOARD, "limit")
def no_strongholds(game: Thrones, board: Board) -> Board:
    areas = (structs.replace(area, castle=min(area.castle, 1)) for area in board.areas.values())
    return Board(areas, board.borders)


@module.changes(MUSTERING_POINTS, "base")
def castle_points(game: Thrones, points: dict[str, int], house: str) -> dict[str, int]:
    return dict.fromkeys(points, game.options(Options).castle_muster)


@module.changes(THREAT_READING)
def no_threat(game: Thrones, threat: int | None) -> int:
    return 0


def points_in(game: Thrones, house: str) -> dict[str, int]:
    """What each area scores for a house."""
    if house == GREYJOY:
        return game.board.castles
    return {area.id: area.crowns for area in game.board.areas.values() if area.crowns}


@module.changes(SCORES, "set")
def crowns(game: Thrones, scores: dict[str, int]) -> dict[str, int]:
    return {
        house: sum(points for area, points in points_in(game, house).items() if counts_for(game, house, area))
        for house in scores
    }


@module.changes(TIE_BREAKS, "set")
def castles_supply_power(game: Thrones, measures: Measures) -> Measures:
    houses, castles = game.state.houses, game.board.castles
    return {
        "more castles": {house: sum(area in castles for area in game.lands_of(house)) for house in houses},
        "the higher supply level": {house: own.supply for house, own in houses.items()},
        "more power": {house: own.power for house, own in houses.items()},
        "the higher Initiative": {house: -place for place, house in enumerate(game.turn_order)},
    }
