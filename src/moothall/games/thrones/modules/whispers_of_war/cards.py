"""The cards as printed, and how each is given its choices, its instruction and its effect."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any, NamedTuple

from moothall.engine import CAUSES, NAMES
from moothall.engine.forms import Depends, Form, Group, Json, OneOf, SomeOf
from moothall.games.thrones.data import rows
from moothall.games.thrones.modules.whispers_of_war.module import HERE, Play, module, rule
from moothall.games.thrones.play import Thrones

Fields = Mapping[str, Form[Any] | Depends]
Offering = Callable[[Thrones, str], Fields | None]
Reading = Callable[[Thrones, str, Json], Json]
Effect = Callable[[Thrones, str, Play], Awaitable[None] | None]

PLANNING, TURN, EVE, REVEAL, ANSWER = "planning", "turn", "eve", "reveal", "answer"
WATCH_BID, THRONE_BID, MARCH, MUSTER = "watch", "throne", "march", "muster"
ONLOOKER, CONSOLIDATION, RAID = "onlooker", "consolidation", "raid"
DEFEAT, RETREAT, INCOME = "defeat", "retreat", "income"


class Window(NamedTuple):
    """`houses` and `areas` say by what an instruction can narrow it."""

    when: str
    houses: bool = False
    areas: bool = False


WINDOWS = {
    PLANNING: Window("before orders"),
    TURN: Window("on your turn"),
    EVE: Window("before house cards", True, True),
    REVEAL: Window("after house cards", True, True),
    ANSWER: Window("in answer, or by instruction", houses=True),
    WATCH_BID: Window("with a wildling bid"),
    THRONE_BID: Window("with a bid for the Iron Throne"),
    MARCH: Window("with a march"),
    MUSTER: Window("when you muster"),
    ONLOOKER: Window("in any combat by instruction", True, True),
    CONSOLIDATION: Window("by instruction", True, True),
    RAID: Window("by instruction", True, True),
    DEFEAT: Window("by instruction"),
    RETREAT: Window("by instruction", True, True),
    INCOME: Window("by instruction"),
}


class Card:
    """`offer` gives the choices of a legal play, or None. `settings` gives those of its instruction,
    and `read` turns such a setting into choices, or into None if it does not suit the occasion.
    """

    def __init__(self, row: Mapping[str, str]) -> None:
        self.id = f"whisper-{row['id']}"
        self.name, self.type, self.text = row["name"], row["type"], row["text"]
        self.special = bool(row["special"])
        self.windows = row["windows"].split()
        self.rule = rule(row["rule"])
        self.offer: Offering = lambda game, house: {}
        self.settings: Offering = lambda game, house: {}
        self.read: Reading = lambda game, house, setting: {
            name: value for name, value in setting.items() if name in Play.__struct_fields__
        }
        self.effect: Effect = lambda game, house, play: None
        self.instruction = module.instruction(
            f"play-{row['id']}",
            f"Play {self.name} for me",
            form=self._instruction_form,
            note="At the first chance that fits, and without asking you.",
            rule=self.rule,
        )

    def offers(self, offer: Offering) -> Offering:
        self.offer = offer
        if not {PLANNING, TURN}.isdisjoint(self.windows):
            self.settings = offer
        return offer

    def needs(self, test: Callable[[Thrones, str], object]) -> None:
        """For a card with no choices."""
        self.offer = lambda game, house: {} if test(game, house) else None

    def is_set(self, settings: Offering) -> None:
        self.settings = settings

    def reads(self, read: Reading) -> None:
        self.read = read

    def does(self, effect: Effect) -> None:
        self.effect = effect

    def _instruction_form(self, game: Thrones, house: str) -> Form[Any] | None:
        if self.id not in hand(game, house) or (own := self.settings(game, house)) is None:
            return None
        fields, windows = dict(own), [WINDOWS[name] for name in self.windows]
        if any(window.houses for window in windows):
            houses = list(game.state.houses)
            fields["houses"] = SomeOf(houses, 0, len(houses), "house", "Only if it involves one of")
        if any(window.areas for window in windows):
            areas = [name for name, area in game.board.areas.items() if name not in game.state.blocked]
            fields["areas"] = SomeOf(areas, 0, len(areas), "area", "Only in")
        return Group(fields)


CARDS = {each.id: each for each in map(Card, rows(HERE / "cards.csv"))}
PLAYED_IN = {window: [each for each in CARDS.values() if window in each.windows] for window in WINDOWS}

module.register(NAMES, {name: each.name for name, each in CARDS.items()})
module.register(CAUSES, {name: each.rule for name, each in CARDS.items()})


def card(name: str) -> Card:
    return CARDS[f"whisper-{name}"]


def hand(game: Thrones, house: str) -> list[str]:
    """On a masked copy, only the cards that its seat has seen."""
    held = module.state(game).hands.get(house)
    return [secret.value for secret in held if secret.value] if held and game.is_player(house) else []


def hand_size(game: Thrones, house: str) -> int:
    return len(module.state(game).hands.get(house, ()))


def one(name: str, options: list[str], label: str) -> Fields | None:
    """A card's only choice, of a house, an area or a track."""
    return {name: OneOf(options, name, label)} if options else None
