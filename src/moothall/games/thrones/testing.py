"""Sets up any position and plays from it, for tests of the base game and of modules."""

from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from typing import Any

from moothall.engine import NAMES, Luck, Match, Outcome, Question, Step, face_down, set_up
from moothall.engine.catalogue import Offer
from moothall.engine.dice import Script
from moothall.engine.events import Event
from moothall.engine.forms import Json
from moothall.engine.words import joined
from moothall.games.thrones.combat.fight import StrengthCounted
from moothall.games.thrones.control import current_control
from moothall.games.thrones.hands import HOUSE_CARDS
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Order, ThronesState, Unit
from moothall.games.thrones.steps.march import marches
from moothall.games.thrones.steps.round import game_round
from moothall.games.thrones.steps.setup import HOUSES
from moothall.games.thrones.units import place_units


def moving(origin: str, moves: Mapping[str, Iterable[str]], leave_power: bool = False) -> Json:
    rows = [{"units": list(units), "to": area} for area, units in moves.items()]
    return {"from": origin, "moves": rows, "leave_power": leave_power}


def _expect(noun: str, known: Iterable[str], *given: str) -> None:
    """A misspelt id would otherwise make a position that cannot be, or a check that cannot fail."""
    known = list(known)
    for name in given:
        if name not in known:
            near = get_close_matches(name.lower(), known) or sorted(known)
            raise LookupError(f'This table has no {noun} "{name}". Try {joined(near, "or") or "another"}.')


def _kinds_of(event: type[Event]) -> Iterator[str]:
    """Those of modules that are off too, since a test may show that one leaves no trace."""
    for each in event.__subclasses__():
        if hasattr(each, "kind"):
            yield each.kind.partition(".")[2]
        yield from _kinds_of(each)


class Table:
    """Arrange the board, `run` some steps, and `answer` for the houses.

    It starts as a game does after set-up; with `bare`, the units, garrisons and neutral forces are gone.
    """

    def __init__(
        self,
        players: int = 6,
        modules: Iterable[str] = (),
        *,
        bare: bool = True,
        scenario: str | None = None,
        options: Mapping[str, Any] | None = None,
        seed: str = "test",
        offer: Offer | None = None,
    ) -> None:
        rules = set_up(offer or "thrones", scenario, players, modules, options)
        self.match = Match.start(rules, Luck(seed), pause=lambda step: step == game_round())
        self.outcomes: list[Outcome] = []
        while self.match.questions:
            self.answer(self.match.questions[0].actor, self.match.questions[0].form.default())
        if bare:
            self.state.units, self.state.garrisons, self.state.neutral_forces = {}, {}, {}
            self.state.control = current_control(self.game)

    @property
    def game(self) -> Thrones:
        game = self.match.driver.game
        assert isinstance(game, Thrones)
        return game

    @property
    def state(self) -> ThronesState:
        return self.game.state

    def put(self, house: str, area: str, *kinds: str, order: str | None = None, routed: bool = False) -> None:
        rules = self.match.rules
        # A module may field a force that is no house.
        if (kinds or order) and (house in rules[HOUSES] or house not in rules[NAMES]):
            _expect("house", self.state.houses, house)
        _expect("area", self.game.board.areas, area)
        _expect("unit", self.game.unit_types, *kinds)
        _expect("order", self.game.order_types, *filter(None, [order]))
        place_units(self.game, area, [Unit(house, kind, routed) for kind in kinds])
        if order:
            self.state.orders[area] = Order(house, order)
        self.state.control = current_control(self.game)

    def stack(self, deck: str, *cards: str) -> None:
        """Moves cards to the top of a Westeros deck, or of "wildlings"."""
        piles = self.state.westeros_decks | {"wildlings": self.state.wildling_deck}
        _expect("deck", piles, deck)
        rest = [secret.face for secret in piles[deck]]
        for card in cards:
            _expect(f"card left in the deck {deck} called", dict.fromkeys(rest), card)
            rest.remove(card)
        piles[deck][:] = face_down([*cards, *rest])

    def hold_only(self, house: str, *cards: str) -> None:
        """Discards the rest of the house's hand."""
        _expect("house", self.state.houses, house)
        _expect("house card", self.match.rules[HOUSE_CARDS], *cards)
        own = self.state.houses[house]
        own.hand, own.discards = list(cards), [card for card in own.hand + own.discards if card not in cards]

    def run(self, *steps: Step, script: Script | None = None, until: Step | None = None) -> None:
        """Plays these steps and all that they lead to, stopping at a question or before `until`."""
        if not all(isinstance(step, Step) for step in (*steps, *filter(None, [until]))):
            raise TypeError("Call each step that a table is to run or stop at, as in table.run(marches()).")
        self.state.control = current_control(self.game)
        self.game.flow.agenda[:] = steps
        # A script counts from here, whatever was shuffled at set-up.
        for purpose in script or ():
            self.game.flow.dice.used.pop(purpose, None)
        match = self.match
        self.match = Match.start(
            match.rules, match.luck, state=self.game.root, script=script, pause=lambda step: step == until
        )
        self.outcomes = [self.match.opening] if self.match.opening else []

    @property
    def asked(self) -> list[tuple[str, str]]:
        """Each open question's house and kind, without the module's name."""
        return [(question.actor, question.kind.name.partition(".")[2]) for question in self.match.questions]

    def question(self, house: str) -> Question[Any]:
        for question in self.match.driver.asked:
            if question.actor == house:
                return question
        raise LookupError(f"{house} is not being asked. The open questions are {self.asked}.")

    def options(self, house: str, draft: Json = None) -> list[Json]:
        """What the house can pick next, after a draft if one is given."""
        form = self.question(house).form
        choice = next(form.choices(form.blank() if draft is None else draft), None)
        return list(choice.options or ()) if choice else []

    def answer(self, house: str, answer: Json) -> None:
        if outcome := self.match.answer(self.question(house).id, answer):
            self.outcomes.append(outcome)

    def march(self, origin: str, moves: Mapping[str, Iterable[str]], leave_power: bool = False) -> None:
        """Answers for the March order in `origin`, with the kinds of unit that go to each area."""
        self.answer(self.state.orders[origin].house, moving(origin, moves, leave_power))

    def attack(
        self, area: str, origin: str, *, leave_power: bool = False, script: Script | None = None
    ) -> None:
        """Starts the marches, and sends every standing unit from `origin`."""
        _expect("order in", self.state.orders, origin)
        self.run(marches(), script=script)
        units = [unit.kind for unit in self.state.units[origin] if not unit.routed]
        self.march(origin, {area: units}, leave_power)

    def play_defaults(self, until: str | None = None) -> list[tuple[str, str]]:
        """Takes the default of each question, up to the first of a kind. Returns those answered."""
        answered = []
        while self.asked and self.asked[0][1] != until:
            answered.append(self.asked[0])
            house = self.asked[0][0]
            self.answer(house, self.question(house).form.default())
        return answered

    def strengths(self) -> tuple[int, ...]:
        """The final strengths in the latest combat, the attacker's first."""
        return tuple(event.strength.value for event in self.events(StrengthCounted)[-2:])

    def units(self, area: str) -> list[str]:
        """Such as "stark footman" and "stark knight routed", sorted."""
        if area not in self.match.rules[NAMES]:
            _expect("area", self.game.board.areas, area)
        units = self.state.units.get(area, ())
        return sorted(f"{unit.house} {unit.kind}" + " routed" * unit.routed for unit in units)

    def events(self, kind: str | type[Event]) -> list[Any]:
        """Those of one class since `run`. Its name will do, as "power-gained" does for `PowerGained`."""
        events = (told.event for outcome in self.outcomes for told in outcome.told)
        if not isinstance(kind, str):
            return [event for event in events if isinstance(event, kind)]
        _expect("event", set(_kinds_of(Event)), kind)
        return [event for event in events if event.kind.partition(".")[2] == kind]

    def log(self, *seats: str) -> list[str]:
        """The sentences that these seats have read since `run`."""
        return [text for outcome in self.outcomes for text in self.match.log(outcome, *seats)]
