"""Whispers cards are played, instructed and traded with the page's buttons, and reach no other page."""

from moothall.engine import Match
from moothall.games.thrones.bidding import auction
from moothall.games.thrones.modules.whispers_of_war import module
from moothall.games.thrones.modules.whispers_of_war.free import planning_window
from moothall.web.tables.models import Table
from tests.games.thrones.modules.whispers import Court, ids
from tests.web.play.positions import table_at
from tests.web.play.tab import Tab
from tests.web.play.test_thrones_questions import check_drawing


def opened(court, user, seat):
    table = table_at(court.match.save(), user, seat)
    return Tab(user, table), lambda: Match.load(bytes(Table.objects.get(id=table.id).position)).driver.game


def press(tab, rules, *beginnings):
    for words in beginnings:
        tab.send(next(b for b in tab.page.buttons if b.enabled and b.name.startswith(words)).press)
        check_drawing(tab, rules)


def test_two_cards_are_played_in_one_window(ada):
    court = Court(lannister="rogue ambush", stark="wildfire").clash()
    court.answer("stark", [])
    tab, game = opened(court, ada, "lannister")
    assert "Wildfire" not in tab.html
    press(tab, court.match.rules, "Rogue", "Stark", "−1 sword", "Ambush", "Confirm")
    assert module.state(game()).played == {"lannister": ids("rogue", "ambush")}


def test_a_card_goes_with_a_bid(ada):
    court = Court(stark="iron-throne-crown")
    court.run(auction("iron-throne"))
    for house, _ in court.asked:
        if house != "stark":
            court.answer(house, 0)
    tab, game = opened(court, ada, "stark")
    press(tab, court.match.rules, "Intel, played with a bid", "Confirm")
    assert game().turn_order[0] == "stark"


def test_instructions_and_trades(ada):
    court = Court(stark="negotiations assassination", tyrell="ambush")
    court.run(planning_window())
    court.match.act("tyrell", "whispers-of-war.make-offer", {"to": "stark", "give": ids("ambush")})
    tab, game = opened(court, ada, "stark")
    press(tab, court.match.rules, "Play Negotiations", "Confirm")
    press(tab, court.match.rules, "Play Assassination", "Whoever fights me", "Tywin", "Confirm")
    settings = game().root.instructions["stark"]
    assert settings["whispers-of-war.play-negotiations"] == {}
    assert settings["whispers-of-war.play-assassination"] == {"house": None, "cards": ["tywin-lannister"]}
    assert "Tyrell offers Stark Ambush for nothing." in tab.page.text
    press(tab, court.match.rules, "Accept an offer", "Confirm")
    assert "Yours from next round." in tab.page.text
