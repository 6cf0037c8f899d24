"""The objective cards: what each asks, and what it is worth."""

from collections.abc import Callable
from pathlib import Path

from moothall.engine import FACES, NAMES, RuleSet
from moothall.engine.scene import Face
from moothall.games.thrones.board import Area
from moothall.games.thrones.common.objectives.rule import COLUMNS, SPECIAL_TEXTS, VALUES, objectives
from moothall.games.thrones.data import rows
from moothall.games.thrones.pieces import BLADE, RAVEN, THRONE
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.units import all_units, ships_in
from moothall.games.thrones.victory import counts_for, scores

Condition = Callable[[Thrones, str], bool]
Count = Callable[[Thrones, str], int]

PRINTED = {row["id"]: row for row in rows(Path(__file__).with_name("objectives.csv"))}


def holds(*areas: str) -> Condition:
    return lambda game, house: all(counts_for(game, house, area) for area in areas)


def has_token(token: str) -> Condition:
    return lambda game, house: game.holder(token) == house


def most(count: Count) -> Condition:
    """Strictly more than every other player (TX.scoring.10)."""
    return lambda game, house: all(count(game, house) > count(game, h) for h in game.other_players(house))


def controlled(wanted: Callable[[Area], object]) -> Count:
    return lambda game, house: sum(
        game.controller(a.id) == house for a in game.board.areas.values() if wanted(a)
    )


def units_in(game: Thrones, house: str, *areas: str) -> int:
    return sum(len(game.units_of(house, area)) for area in areas)


def at_least(number: int, count: Count) -> Condition:
    return lambda game, house: count(game, house) >= number


def holds_a_bridge(game: Thrones, house: str) -> bool:
    bridges = (("seagard", "the-twins"), ("crackclaw-point", "the-mountains-of-the-moon"))
    return any(holds(*ends)(game, house) for ends in bridges)


def holds_anothers_home(game: Thrones, house: str) -> bool:
    return any(owner != house and game.controller(area) == house for area, owner in game.state.homes.items())


def alone_in_harrenhal(game: Thrones, house: str) -> bool:
    nearby = game.board.neighbours["harrenhal"]
    return units_in(game, house, "harrenhal") == 1 and not units_in(game, house, *nearby)


def at_the_gates(game: Thrones, house: str) -> bool:
    return units_in(game, house, "crackclaw-point") == 3 and not units_in(game, house, "kings-landing")


def holds_its_home(game: Thrones, house: str) -> bool:
    return holds(*game.homes_of(house))(game, house)


# What each column's special objective asks besides the house's own home.
SPECIAL: dict[str, Condition] = {
    "arryn": most(Thrones.power),
    "baratheon": holds("kings-landing"),
    "lannister": holds("kings-landing"),
    "stark": at_least(5, controlled(lambda area: area.castle)),
}

CONDITIONS: dict[str, Condition] = {
    "a-firm-grip": holds("kingswood", "crackclaw-point"),
    "a-mountainous-task": holds("the-eyrie"),
    "a-riper-fruit": holds("winterfell"),
    "a-stalwart-position": most(controlled(lambda area: area.castle == 2)),
    "ample-harvest": at_least(5, lambda game, house: game.state.houses[house].supply),
    "arbor-gold": holds("the-arbor"),
    "backdoor-politics": most(lambda game, house: -scores(game)[house]),
    "cavalry-charge": at_least(5, lambda game, house: len(all_units(game, house, "knight"))),
    "crossing-guard": holds_a_bridge,
    "extend-your-reach": most(controlled(lambda area: area.kind == "sea")),
    "friendly-confines": most(controlled(lambda area: area.castle == 1)),
    "hold-court": holds("kings-landing"),
    "home-invasion": holds_anothers_home,
    "land-grab": most(controlled(lambda area: area.kind == "land")),
    "mercantile-ventures": most(controlled(lambda area: area.kind == "port")),
    "naval-superiority": most(lambda game, house: sum(ships_in(game, house, a) for a in game.state.units)),
    "nothing-but-ghosts": alone_in_harrenhal,
    "protect-the-neck": holds("flints-finger", "greywater-watch", "seagard"),
    "pull-the-weeds": holds("blackwater", "the-reach", "searoad-marches"),
    "spreading-the-wealth": most(lambda game, house: list(game.state.power_tokens.values()).count(house)),
    "stop-the-storm": holds("storms-end"),
    "support-the-crown": at_the_gates,
    "take-the-black": holds("castle-black"),
    "the-blade": has_token(BLADE),
    "the-final-hour": lambda game, house: len(game.piles(house).hand) == 1,
    "the-peoples-chosen": at_least(4, controlled(lambda area: area.crowns)),
    "the-raven": has_token(RAVEN),
    "the-throne": has_token(THRONE),
}


def special_card(house: str) -> str:
    return f"{house}-special-objective"


def meets_special(game: Thrones, house: str) -> bool:
    return holds_its_home(game, house) and SPECIAL[game.rules[COLUMNS][house]](game, house)


def printed_values(card: str) -> dict[str, int]:
    return {house: int(text) for house in SPECIAL if (text := PRINTED[card][f"points_{house}"])}


def worth(game: Thrones, card: str, house: str) -> int:
    return game.rules[VALUES][card][game.rules[COLUMNS][house]]


def face(ruleset: RuleSet, card: str) -> Face:
    values, columns = ruleset[VALUES][card], ruleset[COLUMNS]
    houses = [house for house in columns if house in ruleset.seat_ids and columns[house] in values]
    points = ", ".join(f"{ruleset.words.name(house)} {values[columns[house]]}" for house in houses)
    return Face(f"objective:{card}", ruleset.words.name(card), f"{PRINTED[card]['effect']} Points: {points}.")


def special_face(ruleset: RuleSet, house: str) -> Face:
    card = special_card(house)
    return Face(f"objective:{card}", ruleset.words.name(card), ruleset[SPECIAL_TEXTS][house], value="1")


objectives.register(NAMES, {card: row["name"] for card, row in PRINTED.items()})
objectives.register(FACES, {"objective": face})
objectives.register(VALUES, {card: printed_values(card) for card in PRINTED})
objectives.register(COLUMNS, {house: house for house in SPECIAL})
objectives.register(SPECIAL_TEXTS, {house: PRINTED[special_card(house)]["effect"] for house in SPECIAL})
