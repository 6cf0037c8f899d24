"""What the forms of these modules offer is exactly what they accept."""

from itertools import combinations_with_replacement, product
from random import Random

import pytest

from moothall.engine import Refusal
from moothall.engine.forms import random_answer
from moothall.games.thrones.modules.iron_bank.hiring import place_hired
from moothall.games.thrones.modules.vassals.command import vassal_orders
from moothall.games.thrones.steps.planning import orders
from moothall.games.thrones.testing import Table
from tests.games.thrones.battles import SHIP, SIEGE, F, K
from tests.games.thrones.modules.staging import BANK, with_vassals
from tests.games.thrones.test_big_forms import FAR_LANDS, LANDS, WATERS, accepts, key, reachable, spoilt

BANS = ["raid", "defense", "support", "consolidate-power"]
SEA_TOKENS = ["sea-march", "sea-support", "sea-iron-bank"]
VASSAL_TOKENS = ["march", "defense-plus-three", "raid-support-plus-one", "defense-muster"]
LOANS = [(F, K, SIEGE, SHIP), (SHIP, SHIP, SHIP, F), (SIEGE, SIEGE, F), (K, K, K)]


def spread(table, house, areas):
    for area in areas:
        table.put(house, area, SHIP if area in WATERS else F)
    return areas


def assignments(areas, tokens):
    slots = product([None, *tokens], repeat=len(areas))
    return ({area: token for area, token in zip(areas, slot, strict=True) if token} for slot in slots)


def short_at_sea(luck, large=False):
    """Bans on nearly everything make tokens short in a position small enough to search."""
    table = Table(modules=["sea-orders"])
    luck.shuffle(table.state.tracks["kings-court"])
    table.state.banned = [luck.choice(BANS)] if large else [*BANS, *luck.sample(["march", "sea-march"], 1)]
    if not large and luck.random() < 0.5:
        table.state.banned.pop()
    lands = luck.sample(LANDS + FAR_LANDS, luck.randint(6, 13) if large else luck.randint(0, 2))
    areas = spread(table, "stark", lands + luck.sample(WATERS, luck.randint(1, 5 if large else 2)))
    tokens = ["march-minus-one", "march", "march-plus-one", *SEA_TOKENS]
    return orders(table.game, "stark").form, assignments(areas, tokens)


def commanding(luck, large=False):
    table = with_vassals("sea-orders")
    table.state.banned = luck.sample(BANS, luck.randint(0, 1))
    areas = spread(table, "tyrell", luck.sample(LANDS + WATERS, 9 if large else luck.randint(0, 3)))
    tokens = [*VASSAL_TOKENS, "support", "sea-march"]
    return vassal_orders(table.game, "tyrell").form, assignments(areas, tokens)


def hiring(luck, large=False):
    table, units = Table(modules=BANK), luck.choice(LOANS)
    table.state.houses["stark"].supply = luck.randint(0, 6 if large else 2)
    areas = ["winterfell", "karhold", "bay-of-ice", "port-of-winterfell"]
    for area in luck.sample(areas, 2):
        table.put("stark", area, *[SHIP if area in WATERS else luck.choice([F, K])] * luck.randint(0, 2))
    spread(table, "stark", FAR_LANDS[:6] if large else [])
    rows = [{"unit": unit, "area": area} for unit in dict.fromkeys(units) for area in areas]
    sizes = range(len(units) + 1)
    answers = (list(some) for size in sizes for some in combinations_with_replacement(rows, size))
    return place_hired(table.game, "stark", units).form, answers


every_form = pytest.mark.parametrize("position", [short_at_sea, commanding, hiring])


@every_form
def test_the_choices_lead_to_every_accepted_answer_and_to_no_other(position):
    for seed in range(8 if position is hiring else 16):
        form, answers = position(Random(seed))
        assert reachable(form) == {key(answer) for answer in answers if accepts(form, answer)}, f"seed {seed}"


@every_form
def test_in_large_positions_the_default_and_random_paths_are_accepted(position):
    for seed in range(6):
        luck = Random(seed)
        form, _ = position(luck, large=True)
        for answer in (form.default(), *(random_answer(form, luck.random) for _ in range(8))):
            assert accepts(form, answer), f"seed {seed}: {answer}"


@every_form
def test_junk_is_refused_in_words(position):
    words = Table(modules=["vassals", *BANK]).match.rules.words
    for seed in range(4):
        form, _ = position(Random(seed))
        legal = reachable(form)
        for junk in spoilt(form.default(), ["area", "unit", "{x}"]):
            try:
                form.check(junk)
            except Refusal as refusal:
                reason = words.reason(refusal)
            else:
                reason = None
            assert reason or key(junk) in legal, junk
