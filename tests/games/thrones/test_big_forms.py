"""What the big forms offer is exactly what they accept, and junk is only ever refused."""

import json
from copy import deepcopy
from itertools import combinations, combinations_with_replacement, product
from random import Random

import pytest

from moothall.engine import Refusal
from moothall.engine.forms import put, random_answer
from moothall.games.thrones.muster import muster
from moothall.games.thrones.steps.consolidate import consolidate
from moothall.games.thrones.steps.planning import orders
from moothall.games.thrones.steps.raid import raid
from moothall.games.thrones.steps.raven import raven
from moothall.games.thrones.supply import disband
from moothall.games.thrones.testing import Table
from tests.games.thrones.shortcuts import levy

LANDS = ["winterfell", "white-harbor", "karhold", "moat-cailin", "castle-black", "the-stony-shore"]
WATERS = ["bay-of-ice", "the-shivering-sea", "the-narrow-sea", "port-of-winterfell", "port-of-white-harbor"]
FAR_LANDS = ["the-arbor", "salt-shore", "kingswood", "blackwater", "the-twins", "the-fingers", "stoney-sept"]
FAR_LANDS += ["the-boneway", "three-towers", "princes-pass"]
PLAIN = ["march-minus-one", "march", *["defense-plus-one", "support", "raid", "consolidate-power"] * 2]
SPECIAL = [
    "march-plus-one",
    "defense-plus-two",
    "support-plus-one",
    "special-raid",
    "special-consolidate-power",
]
TOKENS = sorted({*PLAIN, *SPECIAL})
RECRUITS = ["footman", "knight", "siege-engine", "ship", "upgrade-to-knight", "upgrade-to-siege-engine"]


def kind_for(area, luck):
    return "ship" if area in WATERS else luck.choice(["footman", "footman", "knight"])


def at_court(luck):
    """A table with any number of stars for Stark, and perhaps a ban."""
    table = Table()
    luck.shuffle(table.state.tracks["kings-court"])
    table.state.banned = luck.choice([[], ["raid"], ["defense"], ["march-plus-one"], ["support"]])
    return table


def ordering(luck, large=False):
    table = at_court(luck)
    areas = luck.sample(LANDS + FAR_LANDS, luck.randint(7, 14) if large else luck.randint(1, 3))
    for area in areas:
        table.put("stark", area, "footman")
    slots = product([None, *TOKENS], repeat=len(areas))
    answers = ({area: token for area, token in zip(areas, slot, strict=True) if token} for slot in slots)
    return orders(table.game, "stark").form, answers


def mustering(luck, large=False):
    table = Table()
    table.state.houses["stark"].supply = luck.randint(0, 3)
    castles = ["winterfell", "white-harbor", *(["seagard", "moat-cailin", "oldtown"] if large else [])]
    table.state.power_tokens = dict.fromkeys(castles[1:], "stark")
    one, other = luck.sample(castles[:2] + WATERS, 2)
    for area, count in [(one, luck.randint(0, 2)), (other, luck.randint(0, 2))]:
        table.put("stark", area, *["ship" if area in WATERS else "footman"] * count)
    for sea in WATERS[:3]:
        if not table.units(sea) and luck.random() < 0.3:
            table.put("greyjoy", sea, "ship")
    scarce, owned = luck.choice([("footman", 10), ("footman", 10), ("knight", 5), ("siege-engine", 2)])
    placed = sum(table.units(area).count(f"stark {scarce}") for area in castles)
    for area in FAR_LANDS[: owned - placed - luck.randint(0, 1)]:
        table.put("stark", area, scarce)
    levies = [levy(castle, recruit) for castle in castles for recruit in RECRUITS]
    levies += [levy(castle, "ship", to) for castle in castles for to in WATERS]
    answers = (list(some) for size in range(4) for some in combinations_with_replacement(levies, size))
    return muster(table.game, "stark", tuple(castles)).form, answers


def disbanding(luck, large=False):
    table = Table()
    table.state.houses["stark"].supply = luck.randint(0, 6 if large else 1)
    for area in luck.sample(LANDS + WATERS[:3], 6 if large else 3):
        for _ in range(luck.randint(2, 4 if large else 3)):
            table.put("stark", area, kind_for(area, luck), routed=luck.random() < 0.1)
    units = [f"{area}/{unit.replace(' ', '/')}" for area in table.state.units for unit in table.units(area)]
    answers = (list(some) for size in range(len(units) + 1) for some in combinations(units, size))
    return disband(table.game, "stark").form, answers


def swapping(luck, large=False):
    table = at_court(luck)
    areas = luck.sample(LANDS + FAR_LANDS, 12 if large else luck.randint(0, 4))
    for area in areas:
        table.put("stark", area, "footman")
    for area, token in random_answer(orders(table.game, "stark").form, luck.random).items():
        table.put("stark", area, order=token)
    table.put("greyjoy", "pyke", "footman", order="march")
    parts = product([None, "swap", "scout"], [None, "pyke", *areas], [None, *TOKENS])
    answers = (
        {"action": action} | ({"area": area} if area else {}) | ({"order": token} if token else {})
        for action, area, token in parts
    )
    return raven(table.game, "stark").form, answers


def crowded_north(luck, own):
    table, areas = Table(), luck.sample(LANDS + WATERS, len(LANDS + WATERS))
    for area, token in zip(areas, own, strict=False):
        table.put("stark", area, kind_for(area, luck), order=token)
    for area in areas[len(own) :]:
        table.put(luck.choice(["greyjoy", "tyrell"]), area, kind_for(area, luck), order=luck.choice(TOKENS))
    return table, areas


def raiding(luck, large=False):
    table, areas = crowded_north(luck, ["support", "special-raid", "raid", "raid"][: 4 if large else 3])
    answers = ({"from": origin, "target": target} for origin in areas for target in [None, *areas])
    return raid(table.game, "stark").form, answers


def consolidating(luck, large=False):
    table, areas = crowded_north(
        luck, ["raid", "special-consolidate-power", *["consolidate-power"] * (1 + large)]
    )
    answers = ({"area": area, "action": action} for area in areas for action in ("power", "muster"))
    return consolidate(table.game, "stark").form, answers


every_form = pytest.mark.parametrize(
    "position", [ordering, mustering, disbanding, swapping, raiding, consolidating]
)


def key(answer):
    """The same for answers that differ only in the order of their parts."""
    parts = answer.items() if isinstance(answer, dict) else answer
    return tuple(sorted(json.dumps(part, sort_keys=True) for part in parts))


def accepts(form, answer):
    try:
        form.check(answer)
    except Refusal:
        return False
    return True


def reachable(form):
    """Every answer in which some path through the choices can end."""
    finished, visited, drafts = set(), set(), [form.blank()]
    while drafts:
        draft = drafts.pop()
        if key(draft) in visited:
            continue
        visited.add(key(draft))
        choices = list(form.choices(draft))
        assert all(choice.options for choice in choices), f"{draft} is a dead end"
        if not any(choice.needed for choice in choices):
            finished.add(key(draft))
        drafts += [
            put(deepcopy(draft), choice.path, option) for choice in choices for option in choice.options
        ]
    return finished


@every_form
def test_the_choices_lead_to_every_accepted_answer_and_to_no_other(position):
    for seed in range(16):
        form, answers = position(Random(seed))
        assert reachable(form) == {key(answer) for answer in answers if accepts(form, answer)}, f"seed {seed}"


@every_form
def test_in_large_positions_the_default_and_random_paths_are_accepted(position):
    for seed in range(12):
        luck = Random(seed)
        form, _ = position(luck, large=True)
        for answer in (form.default(), *(random_answer(form, luck.random) for _ in range(8))):
            assert accepts(form, answer), f"seed {seed}: {answer}"


JUNK = [
    None,
    True,
    0,
    -1,
    10**30,
    1.5,
    "",
    "{x}",
    "a/b",
    "winterfell",
    "\ud800",
    [],
    [[]],
    [None],
    {},
    {"": {}},
]


def spoilt(answer, names):
    """The answer with junk in place of each part in turn, and with junk added."""
    yield from JUNK
    if isinstance(answer, dict):
        for name in dict.fromkeys([*answer, *names]):
            yield from (answer | {name: part} for part in spoilt(answer.get(name), names))
    elif isinstance(answer, list):
        for place in range(len(answer) + 1):
            parts = spoilt(answer[place] if place < len(answer) else None, names)
            yield from ([*answer[:place], part, *answer[place + 1 :]] for part in parts)


@every_form
def test_junk_is_refused_in_words(position):
    words = Table().match.rules.words
    for seed in range(6):
        luck = Random(seed)
        form, _ = position(luck)
        legal = reachable(form)
        for answer in (form.default(), random_answer(form, luck.random)):
            for junk in spoilt(answer, ["area", "order", "target", "{x}"]):
                try:
                    form.check(junk)
                except Refusal as refusal:
                    reason = words.say(refusal.reason, refusal.details)
                else:
                    reason = None
                assert reason or key(junk) in legal, junk
