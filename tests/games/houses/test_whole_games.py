import re
from collections import Counter
from pathlib import Path

import msgspec
import pytest

from moothall import atlas
from moothall.atlas.hooks import art_of, chart_of
from moothall.bots import next_answer
from moothall.engine import INVARIANTS, set_up
from moothall.games.houses.base import base
from moothall.games.houses.bot import StandardBot
from moothall.games.houses.options import Options
from moothall.games.houses.state import Peace
from moothall.lab.games import Plan, play_game
from tests.games.houses.table import LANDS, Table

EVERY_OPTION = {field.name: True for field in msgspec.structs.fields(Options) if field.default is False}


@pytest.mark.parametrize(("players", "options"), [(2, {}), (4, EVERY_OPTION)])
def test_a_short_game_passes_every_check(players, options):
    rules = set_up("houses", None, players, options=options | {"turn_limit": 6})
    played = play_game(rules, Plan(challenger=StandardBot, check=True), 1)
    assert not played.fault, played.traceback


@pytest.mark.rule("H.basics.3")
def test_the_seed_decides_the_game():
    rules = set_up("houses", None, 10, options={"turn_limit": 5})
    first, again, other = (play_game(rules, Plan(), seed).digest for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.rule("H.basics.1")
def test_unscripted_dice_show_every_face_about_as_often():
    faces = Counter()
    for seed in range(100):
        table = Table(seed=str(seed), A="fastdam", B="dum").attack("A", "vinland", dice=([], [])).resolve()
        attack = table.events("attacked")[0]
        faces.update(attack.attacker.dice + attack.defender.dice)
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert all(70 < count < 130 for count in faces.values())


@pytest.mark.parametrize(
    "spoil",
    [
        lambda state: state.holders.pop("dum"),
        lambda state: state.titles.update({"prince-of-palatia": "A"}),
        lambda state: state.marriages.extend([("A", "B"), ("B", "A")]),
        lambda state: state.peaces.append(Peace(("A", "B"), 1)),
        lambda state: setattr(state.houses["A"], "colour", state.houses["B"].colour),
    ],
)
def test_the_invariants_notice_an_impossible_position(spoil):
    table, faults = Table(A="fastdam", B="dum").open(), []
    INVARIANTS.send(table.match.driver.game, faults)
    assert not faults
    spoil(table.state)
    INVARIANTS.send(table.match.driver.game, faults)
    assert faults


def test_the_standard_bot_beats_random_players():
    rules = set_up("houses", None, 4)
    games = [play_game(rules, Plan(challenger=StandardBot), seed) for seed in range(8)]
    assert sum(game.winners == (game.challenger,) for game in games) >= 5


def bots_orders(table, house="A"):
    return next_answer(StandardBot(1), table.match, table.question(house))


def test_the_bot_denounces_a_house_about_to_win():
    table = Table(A="dum", B=" ".join([*LANDS[:15], "duke", "45"]), C="olm").open(court=True)
    assert bots_orders(table)["denounce"] == "B"


@pytest.mark.parametrize("sworn", [True, False], ids=["sworn", "agreed this Turn"])
@pytest.mark.parametrize("faithful", [False, True])
def test_the_bot_breaks_a_peace_for_its_only_target_unless_it_must_keep_faith(faithful, sworn):
    around = Table(A="dum", B="olm").open().match.driver.game.realm.neighbours["dum"]
    table = Table(A="dum 40", B=" ".join(around))
    if sworn:
        table.at_peace("A", "B", 9).open()
    else:
        table.open().act("A", "propose-peace", {"house": "B", "ends": 4})
        table.act("B", "propose-peace", {"house": "A", "ends": 4})
    player = StandardBot(1)
    player.faithful = faithful
    assert bool(next_answer(player, table.match, table.question("A")).get("attack")) != faithful


def test_the_bot_takes_up_offers_that_it_has_been_shown():
    table = Table(A="dum", B="fastdam", C="liminis", D="vinland").open().act("C", "propose-marriage", "A")
    orders = bots_orders(table.act("C", "propose-peace", {"house": "A", "ends": 6}))
    assert orders["marry"] == "C"
    assert {"house": "C", "ends": 6} in orders["peace"]


def test_the_scene_shows_each_seat_its_own_chances_and_offers():
    table = Table(A="zorich martial", B="dum", C="fastdam").open().act("A", "propose-marriage", "B")

    def cards(*houses):
        panels = table.match.view(*map(table.seat, houses)).scene().panels
        return [(card.title, card.text) for panel in panels if panel.place == "now" for card in panel.cards]

    assert ("Palatia · Copper", "Military 81%, Economy 45%, Diplomacy 45%, Espionage 45%") in cards("A")
    assert ("A", "Offers you a Marriage.") in cards("B")
    assert not any("Marriage" in text for _, text in cards("C"))
    assert cards() == []


def test_the_map_has_art_for_all_that_stands_on_it_and_keeps_names_as_text():
    table = Table(**{"<b>{A}": "einzland", "B": "borderia"}).open(event="unrest")
    view, art = table.match.view(), art_of(table.rules)
    svg = atlas.draw(chart_of(view), view.scene(), art)
    assert set(re.findall(r'href="#art-([^"]+)"', svg)) <= set(art)
    assert "#art-unrest" in svg
    assert "&lt;b&gt;{A}" in svg


def test_the_rulebook_has_every_rule_that_the_game_cites_and_every_option():
    book = base.rulebook.read_text(encoding="utf-8")
    source = "".join(file.read_text(encoding="utf-8") for file in Path(base.rulebook).parent.rglob("*.py"))
    assert set(re.findall(r'"(H\.\w+\.\d+)"', source)) <= set(re.findall(r"^\| (H\S+)", book, re.MULTILINE))
    assert set(re.findall(r"\*Option\* `(\w+)`", book)) == set(Options.__struct_fields__)
