"""The typed places where rules may change a game. A game declares them; any rule contributes."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Generic, Literal, ParamSpec, TypeVar

from msgspec import Struct, structs

from moothall.engine.errors import FaultyModule

if TYPE_CHECKING:
    from moothall.engine.play import Play

G = TypeVar("G", bound="Play")
P = ParamSpec("P")
T = TypeVar("T")

Stage = Literal["base", "set", "add", "multiply", "limit"]
STAGES: tuple[Stage, ...] = ("base", "set", "add", "multiply", "limit")
CANCEL = "cancel"


class Term(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One labelled part of a total. `source` and `detail` are ids, put into words only when read."""

    amount: int
    source: str
    detail: tuple[str, ...] = ()
    part: str = ""
    op: Literal["add", "set", "multiply", "at-least", "at-most"] = "add"

    def applied_to(self, value: int) -> int:
        match self.op:
            case "add":
                return value + self.amount
            case "set":
                return self.amount
            case "multiply":
                return value * self.amount
            case "at-least":
                return max(value, self.amount)
            case "at-most":
                return min(value, self.amount)


class Total(Struct, frozen=True, forbid_unknown_fields=True):
    """A value with its explanation. Every term is given as what it added, so they sum to the value."""

    value: int
    terms: tuple[Term, ...] = ()


Terms = Term | Iterable[Term] | None


class Hook:
    """`verb` is the method by which a rule contributes to it."""

    verb = "contribute"

    def __init__(self, name: str, purpose: str) -> None:
        self.name = name
        self.purpose = purpose


class Tally(Hook, Generic[G, P]):
    """A number made of labelled terms, stage by stage."""

    verb = "adds_to"

    def total(self, game: G, *args: P.args, **kwargs: P.kwargs) -> Total:
        value = 0
        terms: list[Term] = []
        for contribute in game.hooks[self]:
            given = contribute(game, *args, **kwargs)
            if given is None:
                continue
            if type(given) is int:
                raise FaultyModule(f'The hook "{self.name}" takes Term({given}, source), not a bare number.')
            for term in (given,) if type(given) is Term else given:
                if term.op != "add":
                    change = term.applied_to(value) - value
                    if not change:
                        continue
                    term = structs.replace(term, amount=change, op="add")
                value += term.amount
                terms.append(term)
        return Total(value, tuple(terms))


class Filter(Hook, Generic[G, T, P]):
    """A value that each rule in turn may keep or replace. Pass whole collections, not single items."""

    verb = "changes"

    def apply(self, game: G, value: T, *args: P.args, **kwargs: P.kwargs) -> T:
        for change in game.hooks[self]:
            changed: T | None = change(game, value, *args, **kwargs)
            if changed is not None:
                value = changed
        return value


class Moment(Hook, Generic[G, P]):
    """A point in a step where rules may act, ask players, or return `CANCEL`."""

    verb = "at"

    async def fire(self, game: G, *args: P.args, **kwargs: P.kwargs) -> bool:
        """False if a rule cancelled what was about to happen."""
        for react in game.hooks[self]:
            result = react(game, *args, **kwargs)
            if result is not None and result is not CANCEL:
                result = await result
            if result is CANCEL:
                return False
        return True


class Signal(Hook, Generic[G, P]):
    """A moment at which nobody can be asked, so that acts can reach it too."""

    verb = "on"

    def send(self, game: G, *args: P.args, **kwargs: P.kwargs) -> None:
        for react in game.hooks[self]:
            react(game, *args, **kwargs)


class Registry(Hook, Generic[T]):
    """Entries by id, such as unit types or cards. Read it as `game.rules[REGISTRY]`."""

    verb = "register"


class Contributions(dict[object, tuple[Any, ...]]):
    """Each hook's functions in running order; a hook that nobody uses has none."""

    def __missing__(self, hook: object) -> tuple[Any, ...]:
        self[hook] = ()
        return ()
