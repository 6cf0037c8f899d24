"""Two shapes that several of the module's questions take."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any, TypeVar

from moothall.engine import Refusal
from moothall.engine.forms import Assignment, Choice, Form, Guided, Json
from moothall.engine.forms.simple import expect
from moothall.games.thrones.units import Placed, some_units

T = TypeVar("T")


class Entries(Assignment[T]):
    """An entry for any of the keys. Those that are left out are left out of the answer too."""

    def choices(self, draft: Json) -> Iterator[Choice]:
        for choice in super().choices(draft):
            choice.needed &= choice.path[0] in draft
            yield choice

    def check(self, answer: Json) -> dict[str, T]:
        given = {key: form for key, form in self.forms.items() if key in expect(answer, dict, "an object")}
        return Assignment(given).check(answer)

    def default(self) -> Json:
        return {}


class Picking(Guided[list[Placed]]):
    """Units that make up one of the `ways`, each of which counts them by `sort`."""

    def __init__(
        self,
        units: Sequence[Placed],
        sort: Callable[[Placed], Hashable],
        ways: Sequence[Counter[Any]],
        refusal: Refusal,
    ) -> None:
        self.units = units
        self.sort = sort
        self.ways = ways
        self.refusal = refusal

    def shape(self) -> Form[Any]:
        return some_units(self.units, 0, len(self.units))

    def blank(self) -> Json:
        return []

    def _count(self, ids: Sequence[str]) -> Counter[Hashable]:
        return Counter(self.sort(Placed.parse(unit)) for unit in ids)

    def choices(self, draft: Json) -> Iterator[Choice]:
        for choice in self.shape().choices(draft):
            more = {unit: self._count([*draft, unit]) for unit in choice.options or ()}
            choice.options = [unit for unit in more if any(more[unit] <= way for way in self.ways)]
            choice.needed = self._count(draft) not in self.ways
            if choice.options:
                yield choice

    def check(self, answer: Json) -> list[Placed]:
        chosen: list[Placed] = self.shape().check(answer)
        if self._count(answer) not in self.ways:
            raise self.refusal
        return chosen
