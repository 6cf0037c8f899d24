import re

import pytest
from bs4 import BeautifulSoup
from django.test import Client

from moothall.engine import offer, set_up
from moothall.games.thrones.modules.night_king import cards
from moothall.web.play.rulebook import address, chapters
from moothall.web.tables import curtains, seating
from tests.web.play.tab import Reading


@pytest.mark.parametrize("modules", [[], ["tides-of-battle"]])
def test_a_tables_rulebook_has_an_anchor_for_each_rule_of_its_modules(db, modules):
    rules = set_up("thrones", modules=modules)
    page = Reading(Client().get(address(rules)).content.decode())
    books = "".join(module.rulebook.read_text() for module in rules.modules if module.rulebook)
    anchors = page.values("id")
    assert [name for name in anchors if name.startswith("T.")] == re.findall(r"^\| (T\.\S+) \|", books, re.M)
    assert ("T.tides.1" in anchors) == bool(modules)
    assert {href[1:] for href in page.values("href") if href.startswith("#")} <= set(anchors)


@pytest.mark.parametrize("path", ["/rules/chess/", "/rules/thrones/?modules=none-such"])
def test_an_unknown_game_or_module_has_no_rulebook(db, path):
    assert Client().get(path).status_code == 404


def test_rules_link_to_each_other_and_html_in_a_rulebook_stays_text(tmp_path):
    book = tmp_path / "rulebook.md"
    book.write_text(
        "| Id | Rule |\n|--:|---|\n| X.oath.1 | <script>x</script> |\n| X.oath.2 | See X.oath.1, X.oath.9. |"
    )
    (chapter,) = chapters(((book, "oaths"),))
    assert 'See <a href="#X.oath.1">X.oath.1</a>, X.oath.9.' in chapter.html
    assert "<script>" not in chapter.html
    assert "style=" not in chapter.html


@pytest.mark.parametrize("scenario", ["a-dance-with-dragons", "a-feast-for-crows", "mother-of-dragons-essos"])
def test_the_official_rules_are_all_in_words(db, scenario):
    assert "<code>" not in Client().get(address(set_up("thrones", scenario))).content.decode()


@pytest.mark.parametrize("name", offer("thrones").modules.found)
def test_a_modules_rulebook_has_no_raw_id_outside_a_command(db, name):
    page = Client().get(address(set_up("thrones", modules=[name]))).content.decode()
    assert re.findall(r"<code>([^ /<]+)</code>", page) == []


@pytest.mark.parametrize("game", ["houses", "nations", "knights"])
def test_a_games_own_options_are_called_by_their_titles(db, game):
    page = Client().get(f"/rules/{game}/").content.decode()
    assert [key for key in set_up(game).setup.options if f"<code>{key}</code>" in page] == []


def test_modules_options_and_values_are_called_as_on_the_new_table_page(db):
    page = Client().get(address(set_up("thrones", modules=["new-ports"]))).content.decode()
    assert "With <i>Dragon house rules</i> and no Essos" in page
    assert "<i>“Loans that allow a port”</i> is <i>“Master at arms”</i>" in page


@pytest.mark.rule("night-king.78")
@pytest.mark.parametrize(("first", "shown"), [(1, False), (6, True)])
def test_a_veiled_tables_rulebook_has_only_the_rounds_that_have_opened(ada, first, shown):
    options = {"night-king.schedule": "veiled", "night-king.first-round": first}
    rules = set_up("thrones", players=3, modules=["night-king"], options=options)
    table = seating.create_table(ada, rules, ["me"] * 3, public=True)
    anchors = Reading(Client().get(address(rules, table.id)).content.decode()).values("id")
    assert [f"night-king.{row}" in anchors for row in (2, 25, 33, 57)] == [True, shown, False, False]
    assert "night-king.57" in Reading(Client().get(address(rules)).content.decode()).values("id")


def veiled_table(host, plans):
    rules = set_up("thrones", players=3, modules=["night-king"], options={"night-king.schedule": "veiled"})
    return seating.create_table(host, rules, plans)


def rules_linked_from(client, path):
    link = BeautifulSoup(client.get(path).text, "html.parser").find("a", string="Rules")["href"]
    return Reading(client.get(link).text).values("id")


@pytest.mark.rule("night-king.78")
def test_an_invite_leads_to_the_rules_of_a_private_table_still_veiled(ada, client):
    anchors = rules_linked_from(client, f"/join/{veiled_table(ada, ['me', 'open', 'open']).invite}/")
    assert [f"night-king.{row}" in anchors for row in (2, 57)] == [True, False]


@pytest.mark.rule("night-king.78")
def test_the_lore_of_the_wall_unveils_nothing_behind_another_seats_curtain(ada, client, monkeypatch):
    table = veiled_table(ada, ["me"] * 3)
    reader, other, _ = table.rules.seat_ids
    monkeypatch.setattr(cards, "learned_by", lambda game, lore: reader)
    client.force_login(ada)
    for seat in (reader, other):
        lifted = client.post(f"/tables/{table.id}/curtain/", {"lift": seat})
        # The test client would send the cookie to any path, and a browser does not.
        assert address(table.rules, table.id).startswith(lifted.cookies[curtains.COOKIE]["path"])
        assert ("night-king.57" in rules_linked_from(client, lifted.url)) == (seat == reader)
