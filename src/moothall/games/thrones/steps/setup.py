"""Setting up the board from a scenario's table of facts."""

from pathlib import Path
from typing import NamedTuple

from moothall.engine import NAMES, SEATS, Filter, Registry, face_down
from moothall.engine.scene import Faction
from moothall.games.thrones.base import base
from moothall.games.thrones.control import current_control
from moothall.games.thrones.data import DATA, rows
from moothall.games.thrones.hands import HOUSE_CARDS
from moothall.games.thrones.map import FACTIONS
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Garrison, House, Unit
from moothall.games.thrones.steps.westeros import deck_cards
from moothall.games.thrones.units import place_units
from moothall.games.thrones.wildlings import WILDLING_CARDS


class Fact(NamedTuple):
    kind: str
    house: str = ""
    role: str = ""
    area: str = ""
    item: str = ""
    value: str = ""


SETUPS: Registry[Path] = Registry("setups", "Each scenario's table of facts.")
HOUSES: Registry[Faction] = Registry("houses", "The houses, in the order in which they are seated.")
TABLE_SIZE: Filter[Thrones, int, []] = Filter("table-size", "The player count whose set-up is used.")
FACTS: Filter[Thrones, list[Fact], []] = Filter("facts", "The facts from which the board is set up.")

base.register(SETUPS, {"base-game": DATA / "setups.csv"})
base.register(HOUSES, FACTIONS)
base.register(NAMES, {house: faction.name for house, faction in FACTIONS.items()})


def read_facts(path: Path, players: int) -> list[Fact]:
    table = (row for row in rows(path) if str(players) in row["players"].split())
    return [Fact(*(row[column] for column in Fact._fields)) for row in table]


def facts(game: Thrones) -> list[Fact]:
    setup = game.rules.setup
    size = TABLE_SIZE.apply(game, setup.players)
    return FACTS.apply(game, read_facts(game.rules[SETUPS][setup.scenario], size))


@base.changes(SEATS, "base")
def a_seat_for_each_house(game: Thrones, seats: list[Faction]) -> list[Faction]:
    present = [fact.house for fact in facts(game) if fact.kind == "house"]
    return [faction for house, faction in game.rules[HOUSES].items() if house in present]


@base.step("Set-up")
def set_up_board(game: Thrones) -> None:
    state, table = game.state, facts(game)
    decks = {fact.house: fact.value for fact in table if fact.kind == "house"}
    for house in filter(decks.__contains__, game.rules[HOUSES]):
        cards = game.rules[HOUSE_CARDS].items()
        hand = [name for name, card in cards if card.house == house and card.deck == decks[house]]
        state.houses[house] = House(hand=hand)
    for fact in sorted((fact for fact in table if fact.kind == "track"), key=lambda fact: int(fact.value)):
        state.tracks.setdefault(fact.item, []).append(fact.house)
    for fact in table:
        _apply_setting(game, fact.item, fact.value) if fact.kind == "setting" else _apply_fact(game, fact)
    game.redraw()
    state.control = current_control(game)


def _apply_setting(game: Thrones, item: str, value: str) -> None:
    state = game.state
    match item:
        case "map":
            state.map = value
        case "first-round":
            state.round = state.first_round = int(value)
        case "last-round":
            state.last_round = int(value)
        case "threat":
            state.threat = int(value)
        case "score-to-win":
            state.score_to_win = int(value)
        case "stars":
            state.stars = [int(count) for count in value.split()]
        case "westeros-decks":
            state.westeros_discards = {deck: [] for deck in value.split()}


def _apply_fact(game: Thrones, fact: Fact) -> None:
    state = game.state
    match fact.kind:
        case "supply":
            state.houses[fact.house].supply = int(fact.value)
        case "power":
            state.houses[fact.house].power = int(fact.value)
        case "unit":
            place_units(game, fact.area, [Unit(fact.house, fact.item)] * int(fact.value))
        case "power-token":
            state.power_tokens[fact.area] = fact.house
        case "home":
            state.homes[fact.area] = fact.house
        case "garrison":
            state.garrisons[fact.area] = Garrison(fact.house, int(fact.value))
        case "neutral":
            state.neutral_forces[fact.area] = int(fact.value)
        case "blocked":
            state.blocked.append(fact.area)


@base.step("Set-up")
def shuffle_decks(game: Thrones) -> None:
    state = game.state
    for deck in state.westeros_discards:
        cards = list(deck_cards(game, deck).elements())
        state.westeros_decks[deck] = face_down(game.dice.shuffled(cards, "shuffle", deck))
    if state.threat is not None:
        cards = list(game.rules[WILDLING_CARDS])
        state.wildling_deck = face_down(game.dice.shuffled(cards, "shuffle", "wildlings"))
