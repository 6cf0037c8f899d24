import json
import re
from copy import deepcopy
from datetime import timedelta
from itertools import count
from random import Random

import pytest
import time_machine
from bs4 import BeautifulSoup
from django.contrib.auth import get_user
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from moothall.engine import Luck, Match, set_up
from moothall.engine.records import verify
from moothall.games.knights.pages import LAYOUT, TABS
from moothall.lab.games import random_act
from moothall.web.clocks import expiry, handover
from moothall.web.layouts.dialog import Dialog, Press
from moothall.web.tables import store
from moothall.web.tables.models import Table
from tests.games.knights import table as fixed
from tests.web.callers import Caller
from tests.web.clocks.helpers import agree, manage

KEYS = count()


class Seat(Caller):
    table = ""

    def page(self, **query):
        response = self.browser.get(f"/tables/{self.table}/play/", query)
        assert response.status_code == 200
        return BeautifulSoup(response.content, "html.parser")

    def press(self, act, answer=None, seat="referee", **more):
        press = {"act": f"knights.{act}", "seat": seat, "answer": answer or {}, **more}
        response = self.browser.post(f"/tables/{self.table}/play/", {"press": json.dumps(press)})
        return BeautifulSoup(response.content, "html.parser")

    def do(self, act, seat="referee", dice="", **answer):
        page = self.press(act, answer, seat, key=str(next(KEYS)), dice=dice)
        assert not page.select("#dialog *, #notice *"), page.select_one("#dialog").text
        return page

    def undo(self, page=None):
        button = (page or self.page()).select_one("#undo [formaction]")
        return BeautifulSoup(
            self.browser.post(button["formaction"], {"version": button["value"]}, follow=True).content,
            "html.parser",
        )

    @property
    def state(self):
        return self.view(self.table)["view"]["state"]["knights"]

    def download(self, path):
        return self.browser.get(f"/tables/{self.table}/{path}/")

    def bring(self, data):
        return self.browser.post("/games/knights/import/", {"file": SimpleUploadedFile("c.json", data)})


@pytest.fixture
def party(transactional_db):
    referee, ann = Seat("Rhea"), Seat("Ann")
    referee.table = ann.table = referee.make(
        "knights", players=3, seats=["me", "open", "bot"], deadline_seconds=3600
    )
    ann.join(ann.table, "player-1", referee)
    referee.do("real-dice")
    ann.do("make-knight", "player-1", "3 4, 3 4, 3 4, 2", name="<b>Ada</b> [x]")
    ann.do("swear", "player-1")
    referee.do("note", title="The heir", text="is a changeling")
    referee.do("bring", profile="Giant", hide=True)
    return referee, ann


def test_a_player_is_sent_none_of_the_referees_secrets(party):
    referee, ann = party
    referee.do("free-roll", why="the omen", secret=True)
    secrets = ("changeling", "Giant", "the omen")
    assert all(word in str(referee.page(page="screen")) for word in secrets)
    sent = [str(ann.page(page=tab)) for tab in TABS] + [referee.download("chronicle/markdown").text]
    assert not [word for word in secrets for page in sent if word in page]
    assert ann.download("export").status_code == 403
    assert "not your seat" in ann.press("note", key="k").select_one("#notice").text


def test_a_refused_act_keeps_its_form_and_what_was_typed(party):
    referee, _ = party
    for answer, dice, why in [
        ({"dice": "3d7"}, "", "cannot be rolled"),
        ({"dice": "d6"}, "six", "as numbers"),
    ]:
        dialog = referee.press("free-roll", answer | {"why": "the ford"}, key="k", dice=dice).select_one(
            "#dialog"
        )
        assert why in dialog.text
        assert dialog.select_one("[name=why]")["value"] == "the ford"


def test_a_late_press_does_not_end_another_turn(party):
    referee, _ = party
    seen = int(referee.do("start-combat").select_one("#parts")["data-version"])
    assert not referee.press("end-turn", key="a", version=seen).select_one("#notice").text
    late = referee.press("end-turn", key="b", version=seen)
    assert "moved on" in late.select_one("#notice").text
    assert "Round 2" not in late.text


def test_a_deadline_lets_an_unanswered_blow_land(party):
    referee, ann = party
    referee.do("reveal")
    referee.do("start-combat", opening="surprised")
    referee.do("attack", dice="7", target="<b>Ada</b> [x]")
    assert "Endure the 7" in ann.page().text
    with time_machine.travel(timezone.now() + timedelta(hours=3)):
        expiry.attend(ann.table)
    assert "takes 5 damage" in ann.page().text


def test_a_player_takes_back_a_slip_but_not_a_roll(party):
    _, ann = party
    undo = ann.do("mount", "player-1").find(string="Undo").parent
    assert "Mounted" in ann.page().select_one(".tags").text
    ann.browser.post(undo["formaction"])
    assert "Mounted" not in ann.page().select_one(".tags").text
    page = ann.do("luck", "player-1")
    assert not page.find(string="Undo")
    asked = {"version": page.select_one("#parts")["data-version"]}
    assert "no act that you" in ann.browser.post(f"/tables/{ann.table}/undo/", asked, follow=True).text


def test_the_referee_takes_back_act_after_act_and_the_dice_stay_the_same(party):
    referee, ann = party
    referee.do("bring", profile="Mercenaries")
    before = referee.state
    referee.do("start-combat")
    rolled = ann.do("free-roll", "player-1", why="first").select(".lines li")[-1].text
    assert "(first)" in referee.page().select_one("#undo").text
    assert "rolls d6 (first)" in referee.undo().select_one(".lines s").text
    assert ann.do("free-roll", "player-1", why="first").select(".lines li")[-1].text == rolled
    referee.undo()
    assert "Combat!" in referee.page().select_one("#undo").text
    referee.undo()
    assert referee.state == before
    referee.do("end-campaign", agreed=True)
    assert verify(store.record(Table.objects.get())) == (None, None)


def test_a_secret_act_is_taken_back_unseen_and_a_late_undo_takes_back_nothing(party):
    referee, ann = party
    seen = ann.view(ann.table), ann.events(ann.table)
    referee.undo()
    assert not referee.state["lurkers"]
    assert (ann.view(ann.table)["version"], ann.events(ann.table)) == (seen[0]["version"], seen[1])
    stale = referee.page()
    ann.do("mount", "player-1")
    assert "nothing was taken back" in referee.undo(stale).text
    assert "Mounted" in ann.page().select_one(".tags").text


def test_the_table_rewinds_past_a_roll(party):
    referee, ann = party
    referee.do("reveal")
    referee.do("start-combat")
    before = referee.state
    ann.do("attack", "player-1", "8", target="Giant")
    page = BeautifulSoup(referee.download("steps").content, "html.parser")
    (step,) = (each for each in page.select(".steps li") if "Round 1" in each.select_one("p").text)
    referee.browser.post(step.button["formaction"])
    assert referee.state != before
    agree = ann.page().find("button", string="Agree")
    ann.browser.post(agree["formaction"], {agree.get("name", ""): agree.get("value", "")})
    assert referee.state == before
    assert "Onslaught on" in ann.do("attack", "player-1", "8", target="Giant").select_one(".call").text


def test_a_program_enters_real_dice_only_where_they_are_allowed(party):
    referee, ann = party

    def roll(dice, table=ann.table):
        act = {"act": "knights.free-roll", "answer": {"dice": "2d6"}, "key": str(next(KEYS)), "dice": dice}
        return ann.post(f"tables/{table}/acts", act)

    assert roll([6, 5]).status_code == 200
    assert [each["text"][-12:] for each in ann.events(ann.table)[-2:]] == [" dice: 6, 5.", ", making 11."]
    assert "cannot show 7" in roll([7]).json()["detail"]
    assert "takes no real dice" in roll([6], ann.make("houses")).json()["detail"]
    referee.do("real-dice")
    assert "not allowed real dice" in roll([6]).json()["detail"]


def test_a_player_who_comes_back_is_told_what_they_missed(party):
    referee, ann = party
    left = {"version": ann.page().select_one("#parts")["data-version"]}
    ann.browser.post(f"/tables/{ann.table}/bookmark/", left)
    for day in range(6):
        referee.do("write", text=f"Day {day}.")
    referee.do("advance")
    # A page that had fallen behind has not shown them.
    ann.browser.post(f"/tables/{ann.table}/bookmark/", left)
    card = ann.page().select_one("#missed")
    assert "Day 5." in card.text
    missed = BeautifulSoup(ann.browser.get(card.a["href"]).content, "html.parser").select("#missed-lines li")
    assert ["Day" in line.text for line in missed] == [True] * 6 + [False]
    here = f"/tables/{ann.table}/play/"
    assert "Since you were last" not in ann.browser.get(here, headers={"Referer": here}).text


def test_the_big_screen_hides_the_referees_own_secrets(party):
    referee, _ = party
    shown = referee.browser.get(
        referee.page().find("a", string="Big screen")["href"], {"page": "screen"}
    ).text
    assert "takes the Oath" in shown
    assert not [word for word in ("The heir", "Giant", "data-press", "Undo") if word in shown]


def test_a_press_sent_to_the_big_screen_does_not_show_it_the_referees_view(party):
    referee, _ = party
    press = json.dumps({"act": "knights.note", "seat": "referee", "key": "k"})
    shown = referee.browser.post(f"/tables/{referee.table}/screen/", {"press": press, "page": "screen"}).text
    assert "takes the Oath" in shown
    assert not [word for word in ("The heir", "Giant") if word in shown]


def test_the_dying_are_not_forgotten(party):
    referee, _ = party
    assert "dies when this Phase ends" in referee.do("mark", who="<b>Ada</b> [x]", condition="mortal").text


def test_players_join_and_leave_in_mid_campaign(party):
    referee, ann = party
    ben = Seat("Ben")
    ben.table = referee.table
    referee.browser.post(f"/tables/{ben.table}/manage/replace/?seat=player-2")
    ben.join(ben.table, "player-2", referee)
    assert "Bors is rolled up" in ben.do("make-knight", "player-2", name="Bors").text
    ann.browser.post(f"/tables/{ann.table}/manage/resign/")
    assert "Ann resigns. The seat of Player 1 is free" in referee.do("save", who="<b>Ada</b> [x]").text
    seats = BeautifulSoup(referee.download("manage").content, "html.parser")
    assert "Free seat" in seats.select_one("#seat-player-1").text
    assert "bot plays" not in seats.text


def test_the_pages_that_every_game_has_show_a_player_no_secret(party):
    _, ann = party
    for path in ("manage", "catch-up", "replay", "screen", "log", "steps", "talk", "report"):
        response = ann.download(path)
        assert response.status_code == 200, path
        assert "The heir" not in response.text
        assert "Giant" not in response.text


def test_the_chronicle_keeps_users_text_as_text(party):
    _, ann = party
    page = ann.do("write", "player-1", text="We *rode*\n# north [url]")
    assert "<b>Ada</b> [x]: We *rode*" in page.select_one(".said-entry").text
    assert "We \\*rode\\*\n\n\\# north \\[url\\]" in ann.download("chronicle/markdown").text
    assert "[url]" not in ann.download("chronicle/bbcode").text
    assert ann.download("chronicle/pdf").status_code == 404


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_campaign_moves_to_another_table_without_its_dice(party, encoding):
    referee, ann = party
    ann.do("write", "player-1", text="We rode north.")
    exported, old = referee.download("export").text, Table.objects.get()
    assert old.secret not in exported
    heir = Seat("Hal")
    heir.table = heir.bring(exported.encode(encoding)).url.split("/")[2]
    assert heir.view(heir.table)["view"]["state"] == referee.view(old.id)["view"]["state"]
    assert "We rode north." in heir.page().select_one(".said-entry").text
    assert "The heir" not in heir.download("chronicle/bbcode").text
    assert not heir.page().select_one("#undo")
    heir.do("end-campaign", agreed=True)
    new = Table.objects.get(id=heir.table)
    assert new.secret != old.secret
    assert verify(store.record(new)) == (None, None)


def test_a_damaged_export_is_refused_and_leaves_no_table(party):
    referee, _ = party
    exported = referee.download("export").text
    for text, why in [
        (exported[:-40], "cannot be read"),
        ("[]", "not a campaign"),
        (exported.replace('"game":"knights"', '"game":"houses"'), "not a campaign of Knights"),
        (exported.replace('"kind":"steed"', '"kind":"dragon"'), "damaged"),
        (re.sub('"master":"[^"]*"', '"master":"Nobody"', exported), "no character"),
    ]:
        assert why in referee.bring(text.encode()).text
    assert Table.objects.count() == 1


def test_every_act_has_a_button():
    templates = "".join(path.read_text() for path in LAYOUT.folder.glob("templates/knights/*.html"))
    placed = {f"knights.{name}" for name in re.findall(r'{% (?:ask|do) "([a-z-]+)"', templates)}
    assert placed | {LAYOUT.restoring} == set(set_up("knights").acts)


def test_the_pool_is_explained_before_the_roll():
    table = fixed.skirmish()
    table.do("upper-hand", side="company", level=1)
    view = table.match.view(fixed.ONE)
    offered = next(each for each in view.acts() if each.act.name == "knights.attack")
    dialog = Dialog(LAYOUT, view, offered, Press("knights.attack", fixed.ONE, {"feat": "smite"}))
    (pool,) = dialog.advice.detail
    assert [(die.size, die.source) for die in pool.dice] == [(8, "Sword"), (10, "Smite"), (8, "Upper Hand")]
    assert pool.chances["No VIG lost"] == "100%"
    assert view.game.fight.declared == []


def test_every_page_and_form_is_drawn_in_random_play(party):
    match, random = Match.start(set_up("knights", players=3), Luck("pages")), Random(4)
    for step in range(120):
        random_act(match, random)
        if step % 20 == 19:
            Table.objects.update(position=match.save())
            who = random.choice([*match.driver.game.cast, ""])
            for query in [*({"page": tab} for tab in TABS), {"who": who}]:
                assert random.choice(party).page(**query).select_one("#stage").text.strip()
            view = match.view("referee")
            for offered in view.acts():
                assert Dialog(LAYOUT, view, offered, Press(offered.act.name, "referee")).kept


def test_a_seat_is_kept_for_later_where_other_games_offer_a_bot(db):
    browser = Caller("Rhea").browser
    for game, word, wording in [("knights", "Later", "joins later"), ("houses", "Bot", "to a bot later")]:
        page = BeautifulSoup(browser.get(f"/games/{game}/new/").content, "html.parser")
        assert page.select_one("input[value=bot]").parent.text == word
        assert wording in page.text


def test_one_link_seats_newcomers_but_never_in_a_seat_that_has_been_played(party):
    referee, ann = party
    link = referee.page().select_one("#invite input")["value"]
    assert not ann.page(page="company").select_one("#invite")
    ann.browser.post(f"/tables/{ann.table}/manage/resign/")
    assert ann.browser.post(link).status_code == 200
    ben, cai = Seat("Ben"), Seat("Cai")
    ben.browser.post(link)
    assert ben.view(ann.table)["my_seats"] == ["player-2"]
    assert "no open seat left" in cai.browser.post(link).text
    assert not referee.page().select_one("#invite")


def test_a_player_who_is_voted_out_cannot_come_back_by_the_link(transactional_db):
    referee, ann, ben, cai = (Seat(name) for name in ("Rhea", "Ann", "Ben", "Cai"))
    referee.table = table = referee.make("knights", players=4)
    old = referee.page().select_one("#invite input")["value"]
    for player in (ann, ben):
        player.browser.post(old)
    manage(referee, table, "replace", seat="player-1")
    agree(ben, table)
    assert [player.browser.post(old).status_code for player in (ann, cai)] == [404, 404]
    cai.browser.post(referee.page().select_one("#invite input")["value"])
    assert cai.view(table)["my_seats"] == ["player-3"]


def seats_by_link(table):
    """Those that newcomers get from the table's own invite, until it has no more."""
    link, taken = f"/join/{Table.objects.get(id=table).invite}/", []
    while (newcomer := Seat(f"Newcomer {len(taken)}")).browser.post(link).status_code == 302:
        taken += newcomer.view(table)["my_seats"]
    return taken


def test_the_link_gives_nobody_the_knight_of_an_imported_campaign(party):
    referee, _ = party
    imported = referee.bring(referee.download("export").content).url.split("/")[2]
    assert seats_by_link(imported) == ["player-2"]


def test_the_link_never_makes_a_referee(transactional_db):
    table = Seat("Ann").make("knights", players=3, seats=["bot", "me", "bot"])
    assert seats_by_link(table) == ["player-2"]


def test_a_double_click_on_the_link_takes_one_seat_and_leads_to_it(transactional_db, client):
    table = Table.objects.get(id=Seat("Rhea").make("knights", players=3))
    client.get(link := f"/join/{table.invite}/")
    cookies = deepcopy(client.cookies)
    for _ in range(2):
        client.cookies = deepcopy(cookies)
        assert client.post(link, {"guest": "Gil"}).get("Location") == table.get_absolute_url()
    # As when both clicks are under way at once.
    handover.join_campaign(get_user(client), table.id, table.invite)
    assert [seat.occupant for seat in table.read_seats()] == ["Rhea", "Gil", "Free seat"]


def test_the_replay_shows_a_combat_as_it_stood_and_offers_no_act(party):
    referee, ann = party
    referee.do("bring", profile="Wolf")
    referee.do("start-combat")
    referee.do("end-combat")
    last = int(BeautifulSoup(ann.download("replay").content, "html.parser").select_one("#frame")["max"])
    during, after = (
        BeautifulSoup(ann.browser.get(f"/tables/{ann.table}/replay/", {"frame": n}).content, "html.parser")
        for n in (last - 1, last)
    )
    assert "Wolf" in during.select_one("#side-foes").text
    assert not during.select("[data-press]")
    assert not after.select("#side-foes")


def test_the_table_says_when_it_waits_for_the_reader(party):
    referee, ann = party
    assert "Waiting for <b>Ada</b> [x]." in referee.do("start-combat").text
    assert "Waiting for you." in ann.page().text
