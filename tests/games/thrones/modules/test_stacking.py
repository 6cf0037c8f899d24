"""What holds of all the modules that are installed."""

import sys
from itertools import pairwise
from random import Random

import grimp
import pytest

from moothall.engine import BadSetup, offer, set_up
from moothall.engine.questions import QuestionKind
from moothall.lab import Plan, play_game
from tools.contracts import undeclared_imports

THRONES = offer("thrones")
MODULES = "moothall.games.thrones.modules"


def all_that_fit(scenario):
    names = []
    for name in THRONES.modules.found:
        try:
            set_up(THRONES, scenario, 6, [*names, name])
        except BadSetup:
            continue
        names.append(name)
    return names


def test_every_module_loads_and_has_its_rulebook():
    assert not THRONES.modules.faults
    for name, module in THRONES.modules.found.items():
        assert module.rulebook.is_file(), name
        assert module.summary, name


def test_the_order_in_which_modules_are_listed_changes_no_game():
    names = all_that_fit("mother-of-dragons-essos")
    assert {"house-powers", "special-units", "new-ports"} < set(names)
    listings = [names, names[::-1], Random(1).sample(names, len(names))]
    games = [
        play_game(set_up(THRONES, "mother-of-dragons-essos", 6, listed), Plan(), 1) for listed in listings
    ]
    assert [game.fault for game in games] == [""] * 3
    assert len({game.digest for game in games}) == 1


@pytest.mark.parametrize("preset", THRONES.presets().values(), ids=lambda preset: preset.id)
def test_a_preset_makes_a_table_in_each_of_its_scenarios(preset):
    for scenario in preset.scenarios or [None]:
        setup = set_up(THRONES, scenario, preset.players, preset.modules, preset.options).setup
        assert set(preset.asks) <= set(setup.options)


@pytest.mark.parametrize(
    ("chain", "faults"),
    [
        (["new_ports", "sea_orders"], []),
        (["sea_orders", "iron_bank"], [(f"{MODULES}.sea_orders", "iron-bank")]),
        (["new_ports", "helper", "special_units"], [(f"{MODULES}.new_ports", "special-units")]),
    ],
)
def test_the_import_contract_allows_only_what_a_module_requires(chain, faults):
    graph = grimp.ImportGraph()
    for importer, imported in pairwise(chain):
        graph.add_import(importer=f"{MODULES}.{importer}", imported=f"{MODULES}.{imported}")
    assert list(undeclared_imports(graph, "thrones")) == faults


def test_what_a_player_is_doing_fits_each_sentence_that_tells_of_it():
    """Both "Stark is ..." and "Stark has no choice in ..." go on with it."""
    loaded = [code for name, code in list(sys.modules.items()) if name.startswith("moothall.games.thrones")]
    doings = {kind.doing for code in loaded for kind in vars(code).values() if isinstance(kind, QuestionKind)}
    assert "choosing a loan" in doings
    assert [doing for doing in doings if not doing.split()[0].endswith("ing")] == []
