"""Steps: the short units of play that the agenda holds as data."""

from collections.abc import Awaitable, Callable
from typing import Any, Generic, ParamSpec

from moothall.engine.state import Frozen

P = ParamSpec("P")
Runner = Callable[..., Awaitable[None] | None]


class Step(Frozen, frozen=True, omit_defaults=True):
    name: str
    args: tuple[str | int | None, ...] = ()


class StepKind(Generic[P]):
    """Calling it makes a Step for the agenda; `run` does the work at once, from inside another step."""

    def __init__(self, name: str, title: str, run: Runner, gist: str = "") -> None:
        self.name = name
        self.title = title
        self.run = run
        self.gist = gist

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> Step:
        if kwargs:
            raise TypeError(f"The step {self.name} takes its arguments by position.")
        plain: tuple[Any, ...] = args
        return Step(self.name, plain)


class Schedule(StepKind[[]]):
    """A named list of steps, which modules may add to, reorder and replace. It is a step itself."""

    def __init__(self, name: str, steps: tuple[StepKind[[]], ...]) -> None:
        super().__init__(name, "", lambda game: game.next(*game.rules.schedules[name]))
        self.steps = steps
