"""The houses, the board and the decks, as they differ from those of six players."""

from functools import lru_cache, partial

from msgspec import structs

from moothall.engine import NAMES, BadSetup, RuleSet
from moothall.engine.scene import Faction
from moothall.games.thrones.board import Board
from moothall.games.thrones.common.cards.decks import FEMALE
from moothall.games.thrones.hands import HOUSE_CARDS, HouseCard, add_house_cards, read_house_cards
from moothall.games.thrones.map.drawing import add_art, circle, solid
from moothall.games.thrones.map.heraldry import LIGHT, shield
from moothall.games.thrones.modules.roberts_rebellion.module import EIGHT, HERE, NAME, Options, module
from moothall.games.thrones.modules.roberts_rebellion_roles.module import CARDS as SIX_DECKS
from moothall.games.thrones.modules.roberts_rebellion_roles.module import with_numbers
from moothall.games.thrones.play import BOARD, Thrones
from moothall.games.thrones.steps.setup import FACTS, HOUSES, SETUPS, Fact, read_facts

CARDS = HERE / "house-cards.csv"
TULLY, RIVER_BLUE = "tully", "#27479e"
TROUT = (
    "M19 44Q30 29 45 30L52 20 60 32Q68 36 72 44L85 36 80 50 86 63 71 54Q64 58 57 58L53 68 46 58Q29 57 19 44z"
)
STRONGHOLD = 2

RENAMED_FOR_SEVEN = {"jaime-rr": "Pycelle", "quellon-greyjoy-rr": "Jaime"}
RENAMED_FOR_EIGHT = RENAMED_FOR_SEVEN | {"lyn-corbray-rr": "Silveraxe", "jon-arryn-rr": "Thoros"}
REPLACED_FOR_EIGHT = ("hoster-tully-rr", "walder-frey-rr", "jonothor-darry-rr", "oswell-whent-rr")

module.register(SETUPS, {NAME: HERE / "setups.csv"})
module.register(HOUSES, {TULLY: Faction(TULLY, "Tully", RIVER_BLUE, LIGHT, TULLY)})
module.register(NAMES, {TULLY: "Tully"})
add_art(
    module, {TULLY: shield(RIVER_BLUE, LIGHT, solid(TROUT, LIGHT) + solid(circle(2.5, 30, 42), RIVER_BLUE))}
)
add_house_cards(module, CARDS)
module.register(
    FEMALE,
    dict.fromkeys(("anya-waynwood-rr2", "ashara-dayne-rr2", "catelyn-tully-rr2", "lysa-tully-rr2"), True),
)


@module.changes(FACTS, "base")
def added_to_the_six(game: Thrones, added: list[Fact]) -> list[Fact]:
    absent = game.options(Options).exclude
    if absent != TULLY and game.rules.setup.players != EIGHT:
        raise BadSetup(f"{absent.title()} can be left out only with eight players.")
    added = [f._replace(house=TULLY) if (f.kind, f.house) == ("track", absent) else f for f in added]
    added = [f for f in added if f.role in ("", f"without-{absent}") and f.house != absent]
    claimed = {fact.area for fact in added if fact.kind == "home"}
    six = read_facts(game.rules[SETUPS]["base-game"], 6)
    kept = [f for f in six if f.kind not in ("track", "role") and f.area not in claimed and f.house != absent]
    table = kept + added
    return table + [Fact("power-token", f.house, area=f.area) for f in table if f.kind == "garrison"]


@module.changes(BOARD, "base")
def castles_and_crowns(game: Thrones, board: Board) -> Board:
    crowns = tuple(sorted(module.state(game).crowns.items()))
    return _redrawn(board, game.options(Options).exclude == "stark", crowns)


@lru_cache(maxsize=256)
def _redrawn(board: Board, without_stark: bool, crowns: tuple[tuple[str, int], ...]) -> Board:
    areas = dict(board.areas)
    castles = {"storms-end": STRONGHOLD} | (
        {"winterfell": 0, "searoad-marches": STRONGHOLD} if without_stark else {}
    )
    for area, castle in castles.items():
        areas[area] = structs.replace(areas[area], castle=castle)
    for area, change in crowns:
        areas[area] = structs.replace(areas[area], crowns=max(areas[area].crowns + change, 0))
    return Board(areas.values(), board.borders)


def new_names(rules: RuleSet) -> dict[str, str]:
    return RENAMED_FOR_EIGHT if rules.setup.players == EIGHT else RENAMED_FOR_SEVEN


def changed_cards(rules: RuleSet) -> dict[str, HouseCard]:
    """Of a card and its replacement, the one that is not used goes to a deck that no house holds."""
    old, new = read_house_cards(SIX_DECKS), read_house_cards(CARDS)
    if rules.setup.players == EIGHT:
        unused = {card: old[card] for card in REPLACED_FOR_EIGHT}
    else:
        unused = {card: printed for card, printed in new.items() if printed.house in ("stark", "martell")}
    renamed = {card: structs.replace(old[card], name=name) for card, name in new_names(rules).items()}
    return renamed | {card: structs.replace(printed, deck="unused") for card, printed in unused.items()}


module.register(NAMES, new_names, replace=True)
module.register(HOUSE_CARDS, changed_cards, replace=True)
module.register(HOUSE_CARDS, partial(with_numbers, CARDS, Options), replace=True)
