"""Options that shape registries, and steps that must stand next to another."""

from typing import Literal

import pytest

from moothall.engine import BadSetup, Data, Module, Registry, set_up
from moothall.games.thrones import THRONES
from moothall.games.thrones.steps.planning import assign_orders
from tests.offers import offering

WARES = Registry("wares", "What is for sale.")


class Options(Data):
    price: int = 2
    wares: tuple[Literal["salt", "wine"], ...] = ("salt",)


def with_modules(*modules, **options):
    given = {f"market.{key}": value for key, value in options.items()}
    return set_up(offering(THRONES, *modules), modules=[module.name for module in modules], options=given)


def market():
    module = Module("market", "Market", options=Options)
    module.register(WARES, lambda rules: dict.fromkeys((own := rules.options[Options]).wares, own.price))
    return module


@pytest.mark.parametrize(
    ("options", "wares"),
    [
        ({}, {"salt": 2}),
        ({"price": "5", "wares": " salt, wine,"}, {"salt": 5, "wine": 5}),
        ({"wares": ["wine"]}, {"wine": 2}),
        ({"wares": ""}, {}),
    ],
)
def test_registry_entries_can_follow_the_options(options, wares):
    assert with_modules(market(), **options)[WARES] == wares


def test_an_unknown_item_in_a_list_is_named():
    with pytest.raises(BadSetup, match=r"market\.wares.*silk"):
        with_modules(market(), wares="salt,silk")


def test_the_step_with_the_highest_priority_stands_nearest():
    def around(name, priority):
        def first(game): ...
        def last(game): ...

        module = Module(name, name)
        module.step(before=assign_orders, priority=priority)(first)
        module.step(after=assign_orders, priority=priority)(last)
        return module

    steps = with_modules(around("a", 1), around("b", 0)).schedules["thrones.planning-phase"]
    assert [step.name for step in steps[:5]] == ["b.first", "a.first", assign_orders.name, "a.last", "b.last"]
