"""Once a player has named a House or a Nation, the pages about the table call their seat by that name."""

import pytest
from django.test import Client

from moothall.engine import set_up
from moothall.web.tables import seating, store
from moothall.web.tables.models import Table
from moothall.web.tables.visits import visit_table
from tests.web.callers import let_bots_move
from tests.web.play.tab import Reading, Tab


def read(user, path):
    client = Client()
    client.force_login(user)
    return Reading(client.get(path).text).text


@pytest.fixture(params=[("houses", None), ("nations", "reference")], ids=lambda setup: setup[0])
def founded(request, ada):
    table = seating.create_table(ada, set_up(*request.param, 2), public=True)
    let_bots_move()
    assert "You play Chevron" in read(ada, "/")
    Tab(ada, table).press("Suggest", "Confirm")
    let_bots_move()
    return table


def test_a_seat_goes_by_the_name_that_the_board_gives_it(ada, founded, client):
    name = next(
        each.name for each in visit_table(ada, founded.id).view().scene().factions if each.id == "chevron"
    )
    assert f"You play {name}" in read(ada, "/")
    client.force_login(ada)
    client.post(f"/tables/{founded.id}/manage/resign/")
    assert f"A bot plays {name} until" in read(ada, f"/tables/{founded.id}/play/")
    for page in ("manage", "talk"):
        assert "Chevron" not in read(ada, f"/tables/{founded.id}/{page}/")


def test_a_game_that_cannot_be_opened_is_still_listed(ada, founded):
    Table.objects.update(position=b"damaged")
    assert "You play Chevron" in read(ada, "/")


def test_a_name_is_known_as_soon_as_the_move_that_founds_it_is_stored(ada):
    table = seating.create_table(ada, set_up("houses", None, 2), ["me", "me"])
    match = store.match_to_play(table)
    (question,) = match.questions
    assert table.factions[question.seat].name == question.seat.title()
    store.append(table, match, match.answer(question.id, {"name": "Ashgrove"}))
    assert table.factions[question.seat].name == "Ashgrove"
