"""No id and no JSON reaches a player, in the log or on the page, over whole games played at random."""

import json
import re
from functools import cache
from importlib.resources import files
from random import Random

import pytest

from moothall.atlas.hooks import chart_of
from moothall.engine import NAMES, Luck, Match, set_up
from moothall.engine.forms import random_answer
from moothall.web.tables.models import Table
from tests.web.play.positions import table_at
from tests.web.play.tab import Reading, Tab

SETUPS = {
    "beyond-the-wall": (
        "thrones",
        "mother-of-dragons-essos",
        6,
        "night-king small-council house-diplomacy hostages house-powers special-units gold-market sellswords "
        "golden-company mercenaries new-ports dragon-house-rules tides-of-battle messenger-ravens",
    ),
    "treachery": (
        "thrones",
        "base-game",
        6,
        "conspiracy-deck conspiracy-of-ravens whispers-of-war fan-decks gifts iron-bank short-game",
    ),
    "crows": ("thrones", "base-game", 5, "crows-round alliances raven-slips faith-of-the-seven"),
    "court": ("thrones", "base-game", 5, "court-characters"),
    "darcy": ("thrones", "base-game", 7, "darcy"),
    "rebellion": ("thrones", "roberts-rebellion", 7, "roberts-rebellion"),
    "houses": ("houses", "empire", 4, ""),
    "nations": ("nations", "new-world", 3, ""),
}
MOST_DECISIONS = 600
JOINED = re.compile(r"\b[A-Za-z]+(?:[-_:.][a-z][a-z0-9]*)+\b")
CODE = re.compile(r"[{}\[\]]|\b(?:True|False|UNSET|null)\b(?! [A-Z])")
ENGLISH = {"clean-up", "semi-finals"}


@cache
def prose():
    """The hyphenated words that the rulebooks use, outside their ids."""
    books = (book.read_text(encoding="utf-8") for book in files("moothall.games").rglob("*.md"))
    text = re.sub(r"`[^`]*`|[\w.-]+\.\d+", "", " ".join(books))
    return {word.lower() for word in JOINED.findall(text)} | ENGLISH


def raw_in(text, match):
    rules, chart = match.rules, chart_of(match.view())
    names = rules[NAMES]
    plain = prose() - names.keys() | {word.lower() for word in JOINED.findall(" ".join(names.values()))}
    proper = {*rules.seat_ids, *(region.id for region in chart.regions)} - plain
    found = [hit for hit in JOINED.finditer(text) if hit[0].lower() not in plain]
    found += [hit for hit in re.finditer(r"\b[a-z]+\d*\b", text) if hit[0] in proper]
    return {hit[0]: text[max(0, hit.start() - 40) : hit.end() + 20] for hit in (*found, *CODE.finditer(text))}


def drawn(tab, key, draft, whole):
    """The decision, filled in. The standings are slow to draw, so they come only with the `whole` page."""
    desk, press = {"sketches": {key: {"draft": draft}}}, {"decision": key, "verb": "open"}
    fields = {"desk": json.dumps(desk), "press": json.dumps(press)}
    version = "" if whole else tab.page.values("data-version")[0]
    return Reading(tab.client.post(tab.url, fields | {"parts": version}).text).text


@pytest.mark.slow
@pytest.mark.parametrize("name", SETUPS)
def test_the_log_and_each_kind_of_decision_are_in_words(ada, name):
    game, scenario, players, modules = SETUPS[name]
    rules, random = set_up(game, scenario, players, modules.split()), Random(name)
    match = Match.start(rules, Luck(name))
    table = table_at(match.save(), ada, rules.seat_ids[0])
    tab, met = Tab(ada, table), set()
    texts = [tab.page.text]
    for _ in range(MOST_DECISIONS):
        if match.ending:
            break
        question = match.questions[0]
        answer = random_answer(question.form, random.random)
        # The base game's questions have a test of their own.
        if question.kind not in met and not question.kind.name.startswith("thrones."):
            met.add(question.kind)
            Table.objects.filter(id=table.id).update(position=match.save())
            table.seats.update(user=None)
            table.seats.filter(key=question.seat).update(user=ada)
            texts.append(drawn(tab, question.id, answer, whole=len(met) % 8 == 1))
            assert question.prompt in texts[-1]
        texts += [line.text for line in match.answer(question.id, answer).entry(rules.words).lines]
    assert met
    assert raw_in(" | ".join(texts), match) == {}


@pytest.mark.parametrize("slip", ["to kings-landing", "Kings-landing", "stark wins", "area:pyke", "['Pyke']"])
def test_a_slip_would_be_seen(slip):
    assert raw_in(slip, Match.start(set_up("thrones"), Luck("slip")))
