"""Choosing scenarios, modules and options, and finding them through entry points."""

from importlib.metadata import EntryPoint
from typing import Annotated

import pytest
from msgspec import Meta

from moothall.engine import BadSetup, Data, Module, Offer, Preset, catalogue, set_up
from tests.engine.toy import TOY, offering


class Rates(Data, omit_defaults=True, rename="kebab"):
    low_rate: Annotated[int, Meta(ge=1)] = 1
    top_rate: int = 5
    strict: bool = False

    def __post_init__(self):
        if self.low_rate > self.top_rate:
            raise ValueError("The low rate is above the top rate.")


TAX = Module("tax", "Tax", options=Rates)
OFFER = offering(
    TAX,
    Module("bailiff", "Bailiff", requires=["tax"]),
    Module("port", "Port", conflicts={"tax": "a free port pays none"}),
    Module("swords", "Swords", scenarios=["duel"]),
    Module("pairs", "Pairs", players=[2]),
)


@pytest.mark.parametrize(
    ("module", "expected"),
    [
        ("bailiff", ("village", 3, ("tax", "bailiff"))),
        ("swords", ("duel", 2, ("swords",))),
        ("pairs", ("village", 2, ("pairs",))),
    ],
)
def test_a_module_brings_what_it_needs(module, expected):
    setup = set_up(OFFER, modules=[module, module]).setup
    assert (setup.scenario, setup.players, setup.modules) == expected


def test_options_are_typed_and_all_stored_so_that_later_defaults_cannot_move_them():
    rules = set_up(OFFER, modules=["tax"], options={"tax.low-rate": "2", "tax.strict": "false"})
    assert rules.setup.options == {"tax.low-rate": 2, "tax.top-rate": 5, "tax.strict": False}
    assert rules.game.play(rules, rules.blank_state()).options(Rates) == Rates(2)


@pytest.mark.parametrize(
    ("choices", "reason"),
    [
        ({"modules": ["port", "bailiff"]}, "port and tax cannot be used together: a free port pays none"),
        ({"modules": ["tax", "port"]}, "port and tax cannot be used together"),
        ({"modules": ["tux"]}, 'no module "tux". Choose tax, '),
        ({"scenario": "city"}, 'no scenario "city"'),
        ({"players": 0}, "is for 2 or 3 players, not 0"),
        ({"modules": ["pairs"], "players": 3}, "module pairs is for 2 players"),
        ({"modules": ["swords"], "scenario": "village"}, "needs the scenario duel"),
        ({"options": {"tax.strict": True}}, 'no option "tax.strict"'),
        ({"modules": ["tax"], "options": {"tax.low-rate": 0}}, 'tax.low-rate cannot be "0"'),
        ({"modules": ["tax"], "options": {"tax.low-rate": 6}}, "above the top rate"),
        ({"modules": ["tax"], "options": {"tax.top-rate": 10**5000}}, "out of range"),
        ({"modules": ["tax"], "options": {"tax.top-rate": "\ud800"}}, "broken character"),
    ],
)
def test_a_set_up_that_makes_no_table_is_refused_with_the_reason(choices, reason):
    with pytest.raises(BadSetup, match=reason):
        set_up(OFFER, **choices)


@pytest.mark.parametrize(
    ("target", "reason"),
    [
        ("tests.engine.absent:module", "No module named"),
        ("tests.engine.toy:FOLK", "is not a Module"),
        ("tests.engine.toy:base", 'it calls itself "toy"'),
    ],
)
def test_a_module_that_fails_to_load_is_reported_and_spoils_no_other(monkeypatch, caplog, target, reason):
    group = "moothall.toy.modules"
    points = [EntryPoint("broken", target, group), EntryPoint("tax", f"{__name__}:TAX", group)]
    monkeypatch.setattr(catalogue, "entry_points", lambda group: [p for p in points if p.group == group])
    offered = Offer.of(TOY)
    assert reason in caplog.text
    assert set_up(offered, modules=["tax"]).setup.modules == ("tax",)
    with pytest.raises(BadSetup, match=f'"broken" failed to load: .*{reason}'):
        set_up(offered, modules=["broken"])


def test_a_module_whose_requirement_is_missing_is_named():
    with pytest.raises(BadSetup, match=r"bailiff requires tax\. It is not installed"):
        set_up(offering(Module("bailiff", "Bailiff", requires=["tax"])), modules=["bailiff"])


def test_a_preset_is_on_offer_only_if_all_that_it_names_is_installed():
    presets = [
        Preset("taxed", "Taxed", "", ("tax",), ("duel",)),
        Preset("tithed", "Tithed", "", ("tithe",)),
        Preset("urban", "Urban", "", ("tax",), ("city",)),
    ]
    assert list(offering(Module("tax", "Tax", presets=presets)).presets()) == ["taxed"]
