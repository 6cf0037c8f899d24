"""Positions from seeded random games, put on a table so that the page can be opened on them."""

from collections import Counter
from functools import cache
from random import Random

from moothall.engine import Luck, Match, set_up
from moothall.engine.forms import random_answer
from moothall.web.tables import seating
from moothall.web.tables.models import Table

GAMES = 16


@cache
def questions_met():
    """The saved match and the question, for the first of each kind and a later one."""
    found, seen = {}, Counter()
    for seed in range(GAMES):
        rules = set_up("thrones", players=6 - seed % 4, modules=["tides-of-battle"] * (seed % 2))
        match, random = Match.start(rules, Luck(f"page {seed}")), Random(seed)
        while match.questions:
            question = match.questions[0]
            seen[question.kind.name] += 1
            if seen[question.kind.name] in (1, 30):
                found.setdefault(question.kind.name, []).append((match.save(), question.id))
            match.answer(question.id, random_answer(question.form, random.random))
    return found


def table_at(saved, user, seat):
    match = Match.load(saved)
    plans = ["me" if key == seat else "bot" for key in match.rules.seat_ids]
    table = seating.create_table(user, match.rules, plans, public=True)
    Table.objects.filter(id=table.id).update(position=saved)
    return table
