from xml.etree import ElementTree

from django.test import Client

from tests.web.play.tab import Reading

GAMES = ("thrones", "houses", "knights", "nations")


def test_the_front_page_leads_with_the_largest_game_and_each_has_a_cover_of_its_own(db):
    sources = [src for src in Reading(Client().get("/").content.decode()).values("src") if "cover" in src]
    assert sources[0] == "/games/thrones/cover.svg"
    covers = [Client().get(f"/games/{game}/cover.svg") for game in GAMES]
    assert {cover["Content-Type"] for cover in covers} == {"image/svg+xml"}
    skies = {ElementTree.fromstring(cover.content).find("{*}rect").get("fill") for cover in covers}
    assert len(skies) == len(GAMES)


def test_an_unknown_game_has_no_cover(db):
    assert Client().get("/games/chess/cover.svg").status_code == 404
