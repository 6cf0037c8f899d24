"""Questions: the decisions that a rule waits for."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Generator, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, ParamSpec, TypeVar

from msgspec import UNSET

from moothall.engine.forms import Form, Group, Json
from moothall.engine.hooks import Filter, G, Hook

if TYPE_CHECKING:
    from moothall.engine.play import Play

P = ParamSpec("P")
T = TypeVar("T")
# An answer in full as JSON, and as the rule wants it.
Reply = tuple[Json, Any]

HINTS: Filter[Any, dict[str, str], [Question[Any]]] = Filter(
    "hints", "What a newcomer is told with a question, by heading. Each is shown until it has been read once."
)


class QuestionKind(Generic[G, P, T]):
    """Calling it makes a Question to await. The form is built by a function so it can be built again.

    The arguments fill the prompt, so they must be plain values that the seat may know. A `private`
    question has options that others cannot work out, so it is asked even if only one is legal.
    A rule that adds such options to another's question says so by changing its `privacy`.
    """

    def __init__(
        self, name: str, build: Callable[..., Form[T]], prompt: str, rule: str, doing: str, private: bool
    ) -> None:
        self.name = name
        self.build = build
        self.prompt = prompt
        self.rule = rule
        self.doing = doing
        self.private = private
        self.parameters = list(inspect.signature(build).parameters)[1:]
        self.fields = Hook(f"{name} fields", "Fields that modules add to the question.")
        self.warnings = Hook(f"{name} warnings", "What a player should know before confirming a draft.")
        self.forecasts = Hook(f"{name} forecasts", "What may come of a draft.")
        self.firsts = Hook(f"{name} order", "Who must answer before the others.")
        self.privacy: Filter[G, bool, [str]] = Filter(
            f"{name} privacy", "Whether a rule has made an actor's options private."
        )

    def __call__(self, game: G, actor: str, *args: P.args, **kwargs: P.kwargs) -> Question[T]:
        if kwargs:
            raise TypeError(f"The question {self.name} takes its arguments by position.")
        return Question(game, self, actor, args)


class Field(NamedTuple):
    """Something more that a module asks along with a question, and what it does with the answer."""

    name: str
    form: Form[Any]
    then: Callable[[Any], None]


class Forecast(NamedTuple):
    """What may come of a draft: a `headline` that stays in sight, and perhaps a table and some notes."""

    headline: str
    columns: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()
    notes: Sequence[str] = ()


class First(NamedTuple):
    """An actor who must answer a sealed question before the others, perhaps for all to see."""

    actor: str
    openly: bool = False


class Amended(Group):
    """A question's own form under "answer", and the added fields. Those left out take their defaults."""

    def __init__(self, own: Form[Any], added: list[Field]) -> None:
        super().__init__({"answer": own, **{field.name: field.form for field in added}})
        self.added = added

    def whole(self, answer: Json) -> Json:
        given = answer if isinstance(answer, dict) and "answer" in answer else {"answer": answer}
        return given | {field.name: field.form.default() for field in self.added if field.name not in given}

    def check(self, answer: Json) -> dict[str, Any]:
        return super().check(self.whole(answer))


class Question(Generic[T]):
    """`actor` is whom it is for, such as a house; `seat` is who answers. `reply` is the answer given."""

    __slots__ = (
        "actor",
        "args",
        "forced",
        "form",
        "id",
        "kind",
        "openly",
        "private",
        "reply",
        "seat",
        "value",
        "words",
    )
    form: Form[Any]

    def __init__(
        self, game: Play, kind: QuestionKind[Any, Any, T], actor: str, args: tuple[Any, ...]
    ) -> None:
        self.kind = kind
        self.actor = actor
        self.args = args
        self.seat = game.seat_of(actor)
        self.words = game.rules.words
        self.id = ""
        self.reply: Json = UNSET
        self.value: Any = None
        self.forced = self.openly = False
        self.build(game)

    def build(self, game: Play) -> None:
        kind = self.kind
        self.form = kind.build(game, self.actor, *self.args)
        self.private = kind.private or kind.privacy.apply(game, False, self.actor)
        if adders := game.hooks[self.kind.fields]:
            added = [field for add in adders if (field := add(game, self.actor, *self.args))]
            if added:
                self.form = Amended(self.form, added)

    @property
    def details(self) -> dict[str, Any]:
        """The arguments by name, the actor among them."""
        return dict(zip(self.kind.parameters, (self.actor, *self.args), strict=True))

    @property
    def rule(self) -> str:
        """Like an event, a question that names a `cause` cites the rule for that cause."""
        return self.words.causes.get(self.details.get("cause", ""), self.kind.rule)

    @property
    def prompt(self) -> str:
        return self.words.say(self.kind.prompt, self.details)

    def warnings(self, game: Play, draft: Json) -> list[str]:
        """The price of a legal draft or answer, in sentences. `game` is the viewer's masked copy."""
        return [text for texts in self._remarks(self.kind.warnings, game, draft) for text in texts]

    def forecast(self, game: Play, draft: Json) -> Forecast | None:
        """The last rule to give one has its way."""
        forecasts: list[Forecast] = self._remarks(self.kind.forecasts, game, draft)
        return forecasts[-1] if forecasts else None

    def _remarks(self, hook: Hook, game: Play, draft: Json) -> list[Any]:
        if isinstance(self.form, Amended):
            draft = self.form.whole(draft)["answer"] if draft else UNSET
        rules = game.hooks[hook] if draft is not UNSET else ()
        return [remark for rule in rules if (remark := rule(game, self.actor, draft, *self.args))]

    def checked(self, answer: Json) -> Reply:
        form = self.form
        whole = form.whole(answer) if isinstance(form, Amended) else answer
        return whole, form.check(whole)

    def accept(self, answer: Json) -> None:
        self.reply, self.value = self.checked(answer)

    @property
    def own_value(self) -> T:
        """The answer without the fields that modules added."""
        value: T = self.value["answer"] if self.value and isinstance(self.form, Amended) else self.value
        return value

    def result(self) -> T:
        if isinstance(self.form, Amended):
            for field in self.form.added:
                field.then(self.value[field.name])
        return self.own_value

    def __await__(self) -> Generator[Asking, None, T]:
        yield Asking([[self]], sealed=False)
        return self.result()


class Asking:
    """The questions that one `await` waits for. Each wave is answered before the next is asked."""

    __slots__ = ("done", "sealed", "wave", "waves")

    def __init__(self, waves: list[list[Question[Any]]], sealed: bool) -> None:
        self.waves = waves
        self.sealed = sealed
        self.done: list[Question[Any]] = []
        self.wave: list[Question[Any]] = []

    @property
    def so_far(self) -> list[Question[Any]]:
        return [*self.done, *self.wave]

    def __await__(self) -> Generator[Asking, None, None]:
        yield self


async def sealed(game: Play, questions: Iterable[Question[T]]) -> dict[str, T]:
    """Asks several actors at once and in secret, and gives their answers together."""
    by_actor: dict[str, Question[T]] = {}
    for asked in questions:
        if by_actor.setdefault(asked.actor, asked) is not asked:
            raise ValueError(f"{asked.actor} is asked two sealed questions at once.")
    rest, waves = dict(by_actor), []
    for kind in dict.fromkeys(question.kind for question in by_actor.values()):
        for choose in game.hooks[kind.firsts]:
            for first in choose(game, list(by_actor)) or ():
                if question := rest.pop(first.actor, None):
                    question.openly = first.openly
                    waves.append([question])
    waves.append(list(rest.values()))
    await Asking(waves, sealed=True)
    return {actor: question.result() for actor, question in by_actor.items()}
