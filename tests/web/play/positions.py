"""Positions from seeded random games, put on a table so that the page can be opened on them."""

from collections import Counter
from functools import cache
from itertools import chain, product
from random import Random

from moothall.engine import Luck, Match, set_up
from moothall.engine.forms import random_answer
from moothall.web.tables import seating
from moothall.web.tables.models import Table
from tests.web.play.rare import rare_questions

SETUPS = [
    *(("base-game", 6 - n, ["tides-of-battle"] * (n % 2)) for n in range(4)),
    ("a-dance-with-dragons", 6, []),
    ("a-feast-for-crows", 4, []),
    ("mother-of-dragons", 3, []),
    ("mother-of-dragons-essos", 5, []),
    ("mother-of-dragons-essos", 8, ["dance-cards"]),
]
MOST_GAMES = 40


def every_rule_set():
    return [set_up("thrones", *setup) for setup in SETUPS]


def question_kinds(rules):
    return {kind.split()[1] for kind in rules.kinds if kind.startswith("question ")}


def _random_play(met):
    """Each set-up is played until all its questions are met, so that none is lost by chance."""
    rule_sets = every_rule_set()
    for seed, rules in product(range(MOST_GAMES), rule_sets):
        lacking = question_kinds(rules) - met.keys()
        # What the base game lacks is sought there alone, since its games are the quickest.
        if rules.setup.scenario != "base-game":
            lacking -= question_kinds(rule_sets[0])
        if seed and not lacking:
            continue
        match, random = Match.start(rules, Luck(f"page {seed}")), Random(seed)
        while match.questions:
            yield match
            question = match.questions[0]
            match.answer(question.id, random_answer(question.form, random.random))


@cache
def questions_met():
    """The saved match and the question, for the first of each kind and a later one."""
    found, seen = {}, Counter()
    for match in chain(rare_questions(), _random_play(found)):
        question = match.questions[0]
        seen[question.kind.name] += 1
        if seen[question.kind.name] in (1, 30):
            found.setdefault(question.kind.name, []).append((match.save(), question.id))
    return found


def table_at(saved, user, seat):
    match = Match.load(saved)
    plans = ["me" if key == seat else "bot" for key in match.rules.seat_ids]
    table = seating.create_table(user, match.rules, plans, public=True)
    Table.objects.filter(id=table.id).update(position=saved)
    return table
