"""The form for picking things that each have a price."""

from collections.abc import Iterator, Mapping

from moothall.engine import Refusal
from moothall.engine.forms import Choice, Json, SomeOf


class WithinBudget(SomeOf[str]):
    """Any of the priced options, so long as together they come to no more than the `budget`."""

    def __init__(
        self, prices: Mapping[str, int], budget: int, subject: str, label: str, refusal: Refusal
    ) -> None:
        super().__init__(list(prices), 0, len(prices), subject, label)
        self.prices, self.budget, self.refusal = prices, budget, refusal

    def cost(self, picked: list[str]) -> int:
        return sum(self.prices[option] for option in picked)

    def choices(self, draft: Json) -> Iterator[Choice]:
        for choice in super().choices(draft):
            choice.options = [
                each for each in choice.options or () if self.cost([*draft, each]) <= self.budget
            ]
            if choice.options:
                yield choice

    def check(self, answer: Json) -> list[str]:
        picked = super().check(answer)
        if self.cost(picked) > self.budget:
            raise self.refusal
        return picked
