from unittest.mock import Mock

import pytest
from bs4 import BeautifulSoup
from django.test import Client

from moothall.engine import Match, Module, offer, set_up
from moothall.engine.aids import order_of_play
from moothall.engine.ruleset import RuleSet
from moothall.games.thrones.steps.raid import raids
from moothall.web.tables import moves, seating
from moothall.web.tables.visits import visit_table

BASE_ROUND = [
    "Westeros phase", "Planning", "Messenger Raven", "Raids", "Marches", "Consolidate Power", "Clean-up",
]  # fmt: skip


def titles(rules):
    return [phase.title for phase in order_of_play(rules)]


def seated(host, rules):
    return seating.create_table(host, rules, ["me"] * rules.setup.players, public=True)


def play_until(host, table, heading):
    while not (view := (visit := visit_table(host, table.id)).view()).scene().heading.startswith(heading):
        moves.answer(visit, view.questions[0].id, view.questions[0].form.default())


def aids(table, query="", client=None):
    """Each aid's words, by its house."""
    page = BeautifulSoup((client or Client()).get(f"/tables/{table.id}/aids/{query}").content, "html.parser")
    return {aid.h2.text: " ".join(aid.get_text(" ").split()) for aid in page.select(".aid")}


def test_the_order_of_play_follows_the_modules():
    assert titles(set_up("thrones")) == BASE_ROUND
    added = titles(set_up("thrones", modules=["pacts", "hostages"]))
    assert added == [BASE_ROUND[0], "Diplomacy", *BASE_ROUND[1:6], "Hostages", "Clean-up"]
    court = titles(set_up("thrones", modules=["court-characters"]))
    assert court == ["Character phase", "Planning", *BASE_ROUND[3:], "Victory tokens"]


def test_a_strangers_step_is_listed_by_its_title():
    module, plain = Module("feasts", "Feasts"), set_up("thrones")

    @module.step("A feast", before=raids)
    def feast(game):
        pass

    rules = RuleSet(plain.game, plain.setup, [*plain.modules, module], plain.options)
    assert titles(rules) == [*BASE_ROUND[:3], "A feast", *BASE_ROUND[3:]]


def test_every_phase_that_we_ship_is_explained():
    every = [set_up("thrones", modules=[name]) for name in offer("thrones").modules.found]
    every += [set_up("houses"), set_up("nations")]
    assert {phase.title for rules in every for phase in order_of_play(rules) if not phase.gist} == set()


def test_an_aid_has_its_own_houses_start_cards_and_powers_however_late_it_is_printed(ada):
    options = {"special-units.direwolves": 1}
    table = seated(ada, set_up("thrones", None, 3, ["house-powers", "special-units"], options))
    first = aids(table)
    assert list(first) == ["Baratheon", "Lannister", "Stark"]
    assert "Win by holding 7 areas with a castle" in first["Stark"]
    for words in (
        "Power 5. Supply 1, for armies of 3·2. Iron Throne: place 3.",
        "Winterfell Home. 1 footman and 1 knight. A garrison of 2.",
        "Eddard Stark",
        "Old Faith",
        "Direwolf ×1 Strength 2.",
    ):
        assert words in first["Stark"]
        assert words not in first["Baratheon"]
    play_until(ada, table, "Round 2")
    assert aids(table) == first
    assert aids(table, "?for=stark") == {"Stark": first["Stark"]}


def test_a_dragon_is_given_no_fixed_strength(ada):
    table = seated(ada, set_up("thrones", "mother-of-dragons-essos", 8))
    assert "Dragon ×3 Its strength grows" in aids(table, "?for=targaryen")["Targaryen"]


def test_an_aid_shows_its_own_player_no_secret(ada, client):
    table = seated(ada, set_up("thrones", "a-feast-for-crows"))
    client.force_login(ada)
    assert aids(table, client=client) == aids(table) != {}


@pytest.mark.parametrize(
    ("game", "scenario", "words"),
    [("houses", None, "Viscount 3 Prestige and 2 Territories"), ("nations", "reference", "Masonry")],
)
def test_a_founded_house_has_an_aid(ada, game, scenario, words):
    table = seated(ada, set_up(game, scenario, 2))
    assert aids(table) == {}
    play_until(ada, table, "Turn 1")
    assert [words in aid and "Land at the start" in aid for aid in aids(table).values()] == [True, True]


def test_a_game_without_rounds_is_not_searched_for_its_first(ada, monkeypatch):
    table = seated(ada, set_up("knights"))
    monkeypatch.setattr(Match, "load", load := Mock(wraps=Match.load))
    assert (aids(table), load.call_count) == ({}, 1)


def test_before_the_game_there_is_only_the_waiting_room(ada):
    table = seating.create_table(ada, set_up("houses", players=2), ["me", "open"], public=True)
    assert Client().get(f"/tables/{table.id}/aids/").url == table.get_absolute_url()
