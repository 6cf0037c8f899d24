"""What a rule is handed as `game`: the state, the dice and the log. Each game subclasses it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn, TypeVar

from moothall.engine.dice import Counts, Dice, Script
from moothall.engine.events import Event, Told
from moothall.engine.forms import Json
from moothall.engine.hooks import Filter, Signal
from moothall.engine.inputs import Input
from moothall.engine.scene import Faction, Scene
from moothall.engine.state import EVERYONE, Data, Frozen, Secret
from moothall.engine.steps import Step

if TYPE_CHECKING:
    from moothall.engine.modules import Module
    from moothall.engine.questions import Asking, QuestionKind
    from moothall.engine.ruleset import RuleSet

T = TypeVar("T")
D = TypeVar("D", bound=Data)

SEATS: Filter[Any, list[Faction], []] = Filter("seats", "The seats of a table, from its set-up alone.")
FOUNDED: Filter[Any, list[Faction], []] = Filter(
    "founded", "The factions that players have named in play. One with a seat's id gives that seat its name."
)
SEAT_OF: Filter[Any, str, []] = Filter("seat-of", "The seat that decides for an actor.")
OWNERS: Filter[Any, dict[str, str], []] = Filter(
    "owners", "Where seats are not actors: the seat that owns each, sees its secrets and makes its acts."
)
ABSENT: Filter[Any, bool, [str]] = Filter(
    "absent", "Whether a seat has gone, so that defaults answer for it."
)
SCENE: Signal[Any, [Scene, tuple[str, ...]]] = Signal("scene", "Adds to what the given seats see.")
WITHHELD: Filter[Any, list[str], [tuple[str, ...]]] = Filter(
    "withheld", "The headings of the sections of the rulebook that the given seats are not to read yet."
)
INVARIANTS: Signal[Any, [list[str]]] = Signal("invariants", "Lists whatever is impossible in the position.")


class Owed(NamedTuple):
    """A wait that is no question, because the seat ends it by an act. A deadline makes `act` for it."""

    seat: str
    doing: str
    act: str = ""
    answer: Json = None


OWED: Filter[Any, list[Owed], []] = Filter("owed", "Whose acts the table is waiting for. It must be public.")
RANDOM_ACT: Filter[Any, Input | None, [Random]] = Filter(
    "random-act", "An act for a simulation to try while nobody is asked anything."
)


class Ending(Frozen, frozen=True):
    winners: tuple[str, ...]
    reason: str


class Flow(Data):
    """The engine's own part of the state. An empty agenda means idle, not finished."""

    agenda: list[Step]
    dice: Counts
    ending: Ending | None = None


class GameOver(Exception):
    """Unwinds the current step, because a win takes effect at once."""


class Play:
    def __init__(self, rules: RuleSet, root: Any, key: bytes = b"", script: Script | None = None) -> None:
        self.rules = rules
        self.hooks = rules.hooks
        self.root = root
        self.flow: Flow = root.flow
        self.dice = Dice(key, self.flow.dice, script)
        self.told: list[Told] = []
        self.revealed = False
        self.asking: Asking | None = None

    def states(self) -> Iterator[tuple[Module[Any], Data]]:
        return ((module, module.state(self)) for module in self.rules.modules if module.state_type)

    def options(self, kind: type[D]) -> D:
        options: D = self.rules.options[kind]
        return options

    def owner(self, actor: str) -> str:
        """The actor's own seat, even while another decides for it."""
        return OWNERS.apply(self, {}).get(actor, actor) if self.hooks[OWNERS] else actor

    def actors_of(self, seat: str) -> list[str]:
        owners = OWNERS.apply(self, {})
        return [actor for actor, owner in owners.items() if owner == seat] if owners else [seat]

    def with_actors(self, seats: Sequence[str]) -> tuple[str, ...]:
        """All in whose name these seats see secrets."""
        return (*seats, *(actor for actor, owner in OWNERS.apply(self, {}).items() if owner in seats))

    def seat_of(self, actor: str) -> str:
        return SEAT_OF.apply(self, self.owner(actor))

    def next(self, *steps: Step) -> None:
        """Puts steps at the front of the agenda, to follow the current one."""
        self.flow.agenda[:0] = steps

    def by_lot(self, candidates: Sequence[T], kind: str, subject: str = "") -> T:
        if len(candidates) == 1:
            return candidates[0]
        return candidates[self.dice.roll(len(candidates), kind, subject) - 1]

    def announce(self, event: Event) -> None:
        self.told.append(Told(event, None))

    def confide(self, event: Event, *seats: str) -> None:
        self.told.append(Told(event, tuple(dict.fromkeys(map(self.owner, seats)))))

    def show(self, secret: Secret[T], seat: str) -> T:
        """Lets one seat see a secret from now on. What an actor is shown goes with it to a new owner."""
        self.revealed = True
        if seat not in secret.seen_by:
            secret.seen_by += (seat,)
        return secret.face

    def reveal(self, secret: Secret[T]) -> T:
        return self.show(secret, EVERYONE)

    def sealed_answer(self, question: QuestionKind[Any, Any, Any], actor: str) -> Json:
        """What an actor has committed and not yet revealed, so that its acts do not spend it twice."""
        asked = self.asking.so_far if self.asking else ()
        return next((q.own_value for q in asked if q.kind is question and q.actor == actor), None)

    def finish(self, winners: Iterable[str], reason: str) -> NoReturn:
        """Ends the game. `winners` are seats, and may be none or several."""
        self.flow.ending = Ending(tuple(winners), reason)
        self.flow.agenda.clear()
        raise GameOver
