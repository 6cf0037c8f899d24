import re

import pytest
from django.test import Client

from moothall.engine.notices import NoChoice


@pytest.fixture
def played(master):
    master.paste("Ashgrove\nAttack Olm with Military\nOffer peace to Bellmont until Turn 4")
    master.resolve()
    return master


def test_the_report_has_the_rolls_the_standings_and_what_is_asked_next(played):
    text = played.report().text
    assert text.startswith("Hester’s table: Turn 1\n")
    assert re.search(r"Ashgrove attacks Olm.*\(\d\+\d\+\d\+\d with a die for Martial, Resources \+1\)", text)
    assert "- Ashgrove: Rank Baron, Land " in text
    assert "== Turn 2 ==" in text
    assert "- Giving orders: House of" in text
    assert "Blood Peace until" not in text


def test_a_past_turns_report_and_map_stay_as_they_were(played):
    def shown():
        text = played.report("turn=1").text
        return text, Client().get(re.search(r"Map: http://testserver(\S+)", text)[1]).content

    text, picture = shown()
    assert picture.startswith(b"\x89PNG")
    played.paste("Bellmont\nMarry Ashgrove\nAshgrove\nI accept")
    played.resolve()
    assert "marries" in played.report().text
    assert shown() == (text, picture)


def test_the_map_needs_its_key_and_the_report_a_place_at_the_table(played, stranger):
    assert Client().get(f"/maps/{played.id}/guess/now.png").status_code == 404
    assert stranger.get(f"tables/{played.id}/report").status_code == 404
    assert Client().get(f"/api/v1/tables/{played.id}/report").status_code == 401
    assert [played.report(query).status_code for query in ("turn=9", "turn=x", "format=x")] == [404, 422, 422]


def test_an_open_offer_reaches_only_the_notes_of_the_two_houses(master):
    master.paste("Ashgrove\nOffer peace to Bellmont until Turn 4")
    notes = {player.seat.key: "".join(parts) for player, parts in master.get("report/").context["notes"]}
    assert [seat for seat in notes if "a Blood Peace until Turn 4" in notes[seat]] == ["chevron", "cross"]


def test_narration_opens_the_report_and_only_the_host_writes_it(open_table, stranger):
    master = open_table(public=True)
    master.send("report/?turn=0", narration="Snow falls.\r\n\r\nThe realm stirs.")
    assert stranger.browser.post(f"/tables/{master.id}/report/", {"narration": "No"}).status_code == 403
    assert "Set-up\n\nSnow falls.\n\nThe realm stirs.\n" in master.report().text


def test_the_page_splits_at_the_length_last_chosen(played):
    played.get("report/?format=markdown&longest=600")
    parts = played.get("report/").context["parts"]
    assert len(parts) > 2
    assert max(map(len, parts)) <= 600
    assert parts[0].startswith("# ")


def test_a_report_can_take_up_from_the_last_one_posted(played):
    played.send("report/", posted=played.get("report/").context["report"].told)
    played.resolve()
    (text,) = played.get("report/?new=on&format=text").context["parts"]
    assert "Income" not in text.partition("has not posted")[0]
    assert "== Turn 3 ==" in text


@pytest.mark.rule("P.47")
def test_every_public_step_of_a_round_of_thrones_is_reported(open_table, stranger):
    master = open_table("thrones", public=True)
    while "Round 2" not in [event["text"] for event in stranger.events(master.id)]:
        master.resolve()
    told = [event["text"] for event in stranger.events(master.id) if event["kind"] != NoChoice.kind]
    text, at = master.report("turn=1&format=bbcode").text, 0
    for line in told[told.index("Round 1") :]:
        at = text.index(line, at)
    for line in text.splitlines():
        assert sorted(re.findall(r"\[(\w+)", line)) == sorted(re.findall(r"\[/(\w+)", line))


def test_a_turn_in_which_nobody_did_anything_has_its_report(master):
    for turn in (1, 2, 3):
        master.resolve()
        assert master.report().text.startswith(f"Hester’s table: Turn {turn}\n")


def test_a_card_is_listed_with_its_icons(open_table):
    (reference,) = open_table("thrones").get("report/?format=text").context["reference"]
    assert "eddard stark (4, sword ×2)" in reference.lower()
