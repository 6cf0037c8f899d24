"""The march form offers exactly the answers that it accepts."""

import random
from contextlib import suppress
from copy import deepcopy
from itertools import product

import pytest

from moothall.engine import Refusal
from moothall.engine.forms import put
from moothall.games.thrones.steps.march import marches
from moothall.games.thrones.steps.marching import Marching
from moothall.games.thrones.supply import Supply
from moothall.games.thrones.testing import Table
from tests.games.thrones.battles import SHIP, SIEGE, F, K, moving, refused

ORIGINS = ["harrenhal", "kingswood", "white-harbor", "lannisport", "the-golden-sound", "port-of-lannisport"]
FAR_AWAY = ["starfall", "salt-shore", "yronwood", "three-towers"]


def position(seed):
    """A Lannister march among friends, enemies and neutral forces, with supply nearly used up."""
    dice, table = random.Random(seed), Table()
    game, state = table.game, table.state
    origin = dice.choice(ORIGINS)
    state.houses["lannister"].supply = dice.choice([0, 1, 1, 2, 4, 5])
    state.houses["lannister"].power = dice.choice([0, 5])

    def add(area, count, **details):
        kinds = [F, F, K, SIEGE] if area in game.board.lands else [SHIP]
        for _ in range(count):
            berth = "port" not in area.split("-") or len(table.units(area)) < 3
            if berth and Supply(game, "lannister").fits({area: 1}):
                table.put("lannister", area, dice.choice(kinds), **details)

    add(origin, dice.randint(2, 4), order=dice.choice(["march-minus-one", "march", "march-plus-one"]))
    add(origin, dice.random() < 0.1, routed=True)
    for area in game.board.neighbours[origin]:
        land, port = area in game.board.lands, area.startswith("port-")
        what = dice.choice(["empty", "own", "own", "enemy", "neutral"])
        if port and game.controller(area) != "lannister":
            continue
        if what == "own":
            add(area, dice.randint(1, 2), order=dice.choice(["support", "support-plus-one", None]))
        elif what == "enemy" and not port and area != "lannisport":
            table.put("tyrell", area, K if land else SHIP, order=dice.choice(["support", None]))
        elif what == "neutral" and land and area not in state.homes:
            state.neutral_forces[area] = dice.randint(2, 6)
    for area in FAR_AWAY:
        add(area, dice.randint(2, 3))
    return Marching(game, "lannister", {})


def meaning(march):
    return tuple(
        sorted((area, kind) for area, kinds in march.by_destination.items() for kind in kinds)
    ), march.leave_power


def offered(form):
    """Every answer at which a path through the choices may stop. Each must be accepted."""
    found, seen, drafts = set(), set(), [form.blank()]
    while drafts:
        draft = drafts.pop()
        choices = list(form.choices(draft))
        if not any(choice.needed for choice in choices):
            found.add(meaning(form.check(draft)))
        for choice in choices:
            assert choice.options, f"{draft} is a dead end"
            for option in choice.options:
                longer = put(deepcopy(draft), choice.path, option)
                placed = sorted(
                    (row.get("to", ""), kind) for row in longer.get("moves", ()) for kind in row["units"]
                )
                if (key := (tuple(placed), longer.get("leave_power"))) not in seen:
                    seen.add(key)
                    drafts.append(longer)
    return found


def accepted(form):
    """Tries every unit in every area that is adjacent or across one sea, as far as these ships go."""
    (origin,) = form.origins
    neighbours = form.game.board.neighbours
    seas = [sea for sea in form.game.board.seas_by[origin] if form.game.occupant(sea) == "lannister"]
    shores = [
        land for sea in seas for land in form.game.board.lands_by[sea] if origin in form.game.board.lands
    ]
    areas = [area for area in dict.fromkeys(neighbours[origin] + shores) if area != origin]
    army = [unit.kind for unit in form.game.state.units[origin] if not unit.routed]
    found = set()
    ways = {tuple(sorted(zip(way, army, strict=True))) for way in product(["", *areas], repeat=len(army))}
    for way, leave_power in product(ways, (False, True)):
        rows = [{"units": [kind], "to": area} for area, kind in way if area]
        with suppress(Refusal):
            found.add(meaning(form.check({"from": origin, "moves": rows, "leave_power": leave_power})))
    return found


@pytest.mark.rule("T.march.2", "T.march.6", "T.march.8")
@pytest.mark.parametrize("seed", range(60))
def test_the_choices_lead_to_every_legal_march_and_to_no_other(seed):
    form = position(seed)
    assert offered(form) == accepted(form)


@pytest.mark.rule("T.march.6", "T.march.8")
def test_a_march_is_offered_even_if_neither_of_its_moves_is_legal_alone():
    table = Table()
    table.state.neutral_forces["blackwater"] = 3
    table.put("stark", "harrenhal", F, F, F, order="march")
    table.put("stark", "crackclaw-point", F, order="support")
    table.put("stark", "winterfell", F, F)
    # Alone, the attack is too weak, and the move to the Support order makes a third army.
    both = (("blackwater", F), ("crackclaw-point", F))
    form = Marching(table.game, "stark", {})
    assert (both, False) in accepted(form)
    assert offered(form) == accepted(form)


@pytest.mark.rule("T.march.6")
@pytest.mark.parametrize("neutral", [False, True])
def test_a_march_is_offered_even_if_each_of_its_moves_alone_breaks_supply(neutral):
    table = Table()
    table.state.houses["stark"].supply = 5
    table.state.neutral_forces = {"blackwater": 2} if neutral else {}
    table.put("stark", "harrenhal", F, F, F, F, order="march")
    for area, size in {"riverrun": 2, "winterfell": 3, "karhold": 2}.items():
        table.put("stark", area, *[F] * size)
    both = (("blackwater", F), ("blackwater", F), ("riverrun", F))
    form = Marching(table.game, "stark", {})
    assert (both, False) in accepted(form)
    assert offered(form) == accepted(form)


SCRAPS = [
    None,
    True,
    0,
    -1,
    2**70,
    1.5,
    "",
    "{house}",
    "x" * 500,
    "\ud800",
    F,
    SHIP,
    "harrenhal",
    "stoney-sept",
]


def junk(dice, depth=3):
    shape = dice.randrange(3) if depth else 0
    if shape == 0:
        return dice.choice(SCRAPS)
    if shape == 1:
        return [junk(dice, depth - 1) for _ in range(dice.randrange(3))]
    keys = dice.sample(["from", "moves", "units", "to", "leave_power", "answer", ""], dice.randrange(4))
    return {key: junk(dice, depth - 1) for key in keys}


@pytest.mark.parametrize(
    "path",
    [
        (),
        ("from",),
        ("moves",),
        ("moves", 0),
        ("moves", 0, "units"),
        ("moves", 0, "units", 0),
        ("moves", 0, "to"),
        ("leave_power",),
        ("extra",),
    ],
    ids=str,
)
def test_junk_anywhere_in_a_march_is_refused(path):
    dice, table = random.Random(0), Table()
    table.put("lannister", "stoney-sept", K, K, order="march")
    table.run(marches())
    legal = [{"from": "stoney-sept"}, moving("stoney-sept", {}), moving("stoney-sept", {"harrenhal": [K]})]
    for scrap in SCRAPS + [junk(dice) for _ in range(100)]:
        answer = put(moving("stoney-sept", {"harrenhal": [K]}), path, scrap)
        # As text, because 0 equals False.
        if repr(answer) not in map(repr, legal):
            assert refused(table, "lannister", answer).startswith("T.")
