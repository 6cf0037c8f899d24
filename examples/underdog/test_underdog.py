from moothall.games.thrones import Table


def test_the_last_house_defends_harder():
    table = Table(players=6, modules=["underdog"], options={"underdog.defence": 2})
    table.put("stark", "stoney-sept", "knight", order="march")
    table.put("tyrell", "blackwater", "footman")
    table.hold_only("stark", "ser-rodrick-cassel")
    table.hold_only("tyrell", "alester-florent")
    table.attack("blackwater", origin="stoney-sept")
    table.play_defaults()
    assert table.strengths() == (2 + 1, 1 + 1 + 2)
