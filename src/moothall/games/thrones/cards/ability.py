"""The text of a house card: ordinary hooks that apply only to the side that played it."""

from collections.abc import Awaitable, Callable
from typing import Any, Literal, TypeVar

from moothall.engine import Event, Filter, Registry, Rule, Signal, Tally, Term
from moothall.engine.hooks import Stage
from moothall.games.thrones.base import base
from moothall.games.thrones.combat.playing import Window, play_card
from moothall.games.thrones.combat.strength import Fighter
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Side

T = TypeVar("T")
Effect = Callable[[Thrones, Side], Awaitable[None] | None]
Whose = Literal["own", "opposing"]

# Tells what a card's text adds from its printed strength.
BY_TEXT = ("ability",)

ABILITIES: Registry["Ability"] = Registry("abilities", "The ability of each house card that has one.")


@base.event("{card} removes the {order} of {house} in {area}.", rule="T.timing.1")
class OrderRemoved(Event, frozen=True):
    card: str
    house: str
    order: str
    area: str


class Ability:
    """Each function is given the side that played the card, whichever side's value it changes."""

    def __init__(self, card: str, rule: Rule = base) -> None:
        self.card = card
        self.rule = rule
        self.effects: dict[Window, Effect] = {}
        rule.register(ABILITIES, {card: self})

    def _player(self, game: Thrones, side: Side, whose: Whose) -> Side | None:
        if whose == "opposing":
            if game.state.combat is None:
                return None
            side = game.opponent(side)
        return side if self.card in side.abilities else None

    def adds_to(
        self, *tallies: Tally[Thrones, [Side]], part: str = ""
    ) -> Callable[[Callable[[Thrones, Side], int]], Callable[[Thrones, Side], int]]:
        """The function gives an amount; true counts as 1."""

        def declare(amount: Callable[[Thrones, Side], int]) -> Callable[[Thrones, Side], int]:
            def term(game: Thrones, side: Side) -> Term | None:
                if self.card in side.abilities and (added := amount(game, side)):
                    return Term(int(added), self.card, BY_TEXT, part)
                return None

            for tally in tallies:
                self.rule.adds_to(tally)(term)
            return amount

        return declare

    def sets(
        self, tally: Tally[Thrones, [Side]], whose: Whose, stage: Stage = "set"
    ) -> Callable[[Callable[[Thrones, Side], int | None]], None]:
        def declare(value: Callable[[Thrones, Side], int | None]) -> None:
            @self.rule.adds_to(tally, stage)
            def term(game: Thrones, side: Side) -> Term | None:
                player = self._player(game, side, whose)
                fixed = value(game, player) if player else None
                return None if fixed is None else Term(fixed, self.card, BY_TEXT, op="set")

        return declare

    def changes(
        self, value: Filter[Thrones, T, [Side]], whose: Whose = "own", stage: Stage = "set"
    ) -> Callable[[Callable[[Thrones, T, Side], T | None]], Callable[[Thrones, T, Side], T | None]]:
        def declare(change: Callable[[Thrones, T, Side], T | None]) -> Callable[[Thrones, T, Side], T | None]:
            def changed(game: Thrones, before: T, side: Side) -> T | None:
                player = self._player(game, side, whose)
                return change(game, before, player) if player else None

            self.rule.changes(value, stage)(changed)
            return change

        return declare

    def on(self, signal: Signal[Thrones, [Side]]) -> Callable[[Callable[[Thrones, Side], None]], None]:
        def declare(react: Callable[[Thrones, Side], None]) -> None:
            self.rule.on(signal)(
                lambda game, side: react(game, side) if self.card in side.abilities else None
            )

        return declare

    def at(self, window: Window) -> Callable[[Effect], None]:
        def declare(effect: Effect) -> None:
            self.effects[window] = effect
            self.rule.at(window)(lambda game, side: self.resolve(game, side, window))

        return declare

    def resolve(self, game: Thrones, side: Side, window: Window) -> Any:
        """At most once in a combat (T.timing.2)."""
        if self.card not in side.abilities or window not in self.effects:
            return None
        if (mark := f"{self.card} {window.name}") in side.resolved:
            return None
        side.resolved.append(mark)
        return self.effects[window](game, side)

    def strengthen(self, fighters: list[Fighter], house: str, kind: str, strength: int) -> None:
        for fighter in fighters:
            if fighter.unit.house == house and kind in (fighter.unit.kind, fighter.like):
                fighter.counts(strength, self.card)

    def boost(self, side: Side, strength: int) -> None:
        side.boosts.append(Term(strength, self.card, BY_TEXT, "card"))

    def remove_order(self, game: Thrones, area: str) -> None:
        order = game.state.orders.pop(area)
        game.announce(OrderRemoved(self.card, order.house, order.token, area))


async def play_instead(game: Thrones, side: Side, card: str, window: Window) -> None:
    """A card that replaces another does not miss the window in which it arrives (T.timing.11)."""
    play_card(game, side, card)
    ability = game.rules[ABILITIES].get(card)
    if ability and (waiting := ability.resolve(game, side, window)):
        await waiting
