from collections import Counter
from itertools import product

import pytest

from moothall.games.knights import clock
from moothall.games.knights.realm.fortune import OFFICES, in_misrule, troubles
from moothall.games.knights.stock import PLIGHTS
from tests.games.knights.table import ONE, TWO, Table

WEEK, SEASON = 21, 252


def realm(glory=9, **terms):
    """Ada rules Elm with a full council."""
    table = Table()
    table.knight(glory=glory)
    table.do("found", name="Elm", ruler="Ada", **terms)
    for office in OFFICES:
        table.do("appoint", seat=ONE, office=office)
    return table, table.state.domains["Elm"]


def turn_season(table, *luck, due=(), upheld=()):
    table.do("advance", *due, unit="season")
    table.do("judge", *luck, seat=ONE, upheld=list(upheld))


@pytest.mark.rule("K.time.1", "K.time.2")
def test_the_calendar():
    table = Table()
    assert clock.date(table.state.now) == "Spring of year 1: Week 1, day 1, Morning"
    for unit, count, date in [
        ("phase", 2, "Spring of year 1: Week 1, day 1, Night"),
        ("day", 7, "Spring of year 1: Week 2, day 1, Night"),
        ("week", 11, "Summer of year 1: Week 1, day 1, Night"),
        ("season", 1, "Harvest of year 1: Week 1, day 1, Morning"),
        ("week", 12, "Winter of year 1: Week 1, day 1, Morning"),
        ("season", 1, "Spring of year 2: Week 1, day 1, Morning"),
    ]:
        table.do("advance", unit=unit, count=count)
        assert clock.date(table.state.now) == date


@pytest.mark.rule("K.task.1", "K.task.2", "K.time.2")
def test_tasks_fall_due_in_time_order():
    table = Table()
    table.knight()
    for name in ("Bors", "Cai", "Dai"):
        table.add(name)
    table.do("task", who="Ada", aim="find the ford", length="week", skill="Riding", cost="a horse")
    table.do("task", who="Bors", aim="scout", length="phase")
    table.do("task", who="Cai", aim="walk", length="week", ruling="certain")
    table.do("task", who="Dai", aim="fly", length="week", ruling="impossible")
    table.do("advance", 10, 13, 20, unit="week", count=2)
    assert [line.text for line in table.lines if line.kind == "knights.concluded"] == [
        "Bors achieves a Task: scout.",
        "Ada fails a Task: find the ford (the cost: a horse).",
        "Cai achieves a Task: walk.",
        "Dai fails a Task: fly.",
    ]


@pytest.mark.rule("K.task.3")
def test_one_task_at_a_time_and_an_abandoned_one_brings_nothing():
    table = Table()
    table.knight()
    table.do("task", who="Ada")
    assert "K.task.3" in table.refused("task", who="Ada")
    table.do("abandon", seat=ONE)
    assert table.do("advance") == []


@pytest.mark.rule("K.glory.1", "K.glory.2", "K.basics.4")
def test_each_player_alone_judges_their_oath():
    table = Table()
    ada, bors = table.knight(), table.knight("Bors", player=TWO)
    table.do("advance", unit="season")
    assert not table.offers("judge")
    assert not table.offers("advance")
    assert "cannot be chosen" in table.refused("judge", seat=TWO, who="Ada")
    table.do("judge", seat=ONE, upheld=["protect", "honour", "seek"])
    assert "“Protect the weak”, “Honour the knighthood” and “Seek the Shining City”" in table.said
    table.do("hand-over", who="Bors", player="referee")
    table.do("judge")
    assert (ada.glory, bors.glory, table.state.turning) == (3, 0, None)


@pytest.mark.rule("K.time.3", "K.harm.7")
def test_the_order_of_a_change_of_season():
    table, _ = realm()
    table["Ada"].vig.now = 3
    table.do("task", who="Ada", length="season")
    table.do("build", kind="repair")
    table.do("advance", 4, unit="season")
    assert [line.kind[8:] for line in table.lines[1:]] == ["saved", "concluded", "worked", "closing"]
    assert "fails a VIG Save against 3" in table.said
    table.do("judge", 6, seat=ONE)
    assert [line.kind[8:] for line in table.lines[1:]] == ["judged", "opening", "fated"]
    assert table["Ada"].vig.now == 12


@pytest.mark.rule("K.time.4", "K.time.5", "K.time.6", "K.glory.3")
def test_ages():
    table = Table()
    ada = table.knight(vig=7)
    table.do("advance", unit="week", count=3)
    table.do("pass-age")
    table.do("judge", seat=ONE, upheld=["seek"])
    assert clock.date(table.state.now) == "Spring of year 11: Week 1, day 1, Morning"
    assert (table.left("Ada"), ada.glory, table.state.turning) == ((5, 7), 1, None)
    for face, left in [(4, (6, 3)), (3, (6, 0))]:
        table.do("pass-age")
        assert table.do("judge", face, seat=ONE) == [6]
        assert table.left("Ada") == left
    assert ada.dead


@pytest.mark.rule("K.domain.1", "K.domain.2", "K.domain.3", "K.domain.4")
def test_a_domain_and_its_council():
    table, elm = realm()
    assert (elm.ruler, len(elm.places) - 1, elm.treasury) == ("Ada", 2, 1)
    assert list(elm.council) == ["Steward", "Marshal", "Sheriff", "Envoy"]
    table.do("revoke", seat=ONE, office="Envoy")
    for who in ("Ada", "The Steward"):
        assert "K.domain.4" in table.refused("appoint", office="Envoy", who=who)
    assert not table.offers("appoint", TWO)


@pytest.mark.rule("K.domain.6", "K.domain.7", "K.domain.8")
def test_the_circle_is_the_rulers_and_the_court_is_not():
    table, elm = realm()
    table.knight("Bors", player=TWO)
    table.do("circle", seat=ONE, who="Bors")
    assert (elm.circle, troubles(table.game, elm)) == (["Bors"], [])
    table.do("court", name="Maud", role="Courtier", leverage="a secret")
    assert [(each.name, each.leverage) for each in elm.court] == [("Maud", "a secret")]
    assert not table.offers("court", ONE)
    assert not table.offers("leave-court", ONE)


@pytest.mark.rule("K.domain.5", "K.domain.15", "K.domain.16", "K.domain.14", "K.domain.13")
def test_misrule_takes_a_die_from_council_tasks():
    table, elm = realm()
    for plight in ("Chaos", "Chaos", "Panic"):
        table.do("befall", what=plight)
    assert "Misrule" in table.said
    assert table.exposure("Ada") == []
    table.do("task", who="The Envoy", risk="plight")
    assert table.do("advance", 1, 11, 3) == [20, 20, 6]
    for plight in ("Famine", "Chaos"):
        table.do("ease", plight=plight)
    assert (elm.plights, in_misrule(elm)) == (["Chaos", "Panic"], False)
    assert PLIGHTS["Chaos"] == "Enforce your authority."


@pytest.mark.rule("K.domain.9", "K.domain.10", "K.domain.11")
@pytest.mark.parametrize(
    ("empty_seat", "counts"),
    [
        (False, {"stricken": 1, "plight-rolled": 2, "": 3}),
        (True, {"stricken": 11, "plight-rolled": 16, "": 9}),
    ],
)
def test_worked_example_9_a_seasons_luck(empty_seat, counts):
    table, _ = realm()
    if empty_seat:
        table.do("revoke", office="Envoy")
    table.do("advance", unit="season")
    found = Counter()
    for dice in product(range(1, 7), repeat=1 + empty_seat):
        told = table.match.copy().act(ONE, "knights.judge", {}, dice=dice).told
        kinds = [each.event.kind[8:] for each in told] + [""]
        found[kinds[kinds.index("fated") + 1]] += 1
    assert found == counts


@pytest.mark.rule("K.domain.9", "K.domain.10")
@pytest.mark.parametrize(
    ("days", "absence", "dice"), [(27, None, []), (28, None, [4]), (1, "long", [4]), (28, "short", [])]
)
def test_a_ruler_returning_from_a_long_absence_makes_a_luck_roll(days, absence, dice):
    table, _ = realm()
    table.do("travel", seat=ONE)
    table.state.now = table.state.bound = 3 * days
    assert table.do("travel", *dice, absence=absence) == [6] * len(dice)


@pytest.mark.rule("K.domain.12", "K.glory.6")
@pytest.mark.parametrize(
    ("face", "plights"), list(enumerate([["Chaos"], ["Debt"], ["Famine"], ["Misery"], ["Panic"], []], 1))
)
def test_a_plight_roll(face, plights):
    table, elm = realm(glory=1)
    table.do("befall", face, what="plight")
    assert (elm.plights, table["Ada"].glory) == (plights, int(face < 6))


@pytest.mark.rule("K.time.3", "K.glory.2", "K.domain.12", "K.glory.6")
def test_worked_example_10_glory():
    table, elm = realm(glory=8)
    turn_season(table, 3, 6, upheld=["protect", "seek"])
    assert table.said.index("Noble Knight") < table.said.index("Knight Exemplar")
    assert (table["Ada"].glory, elm.plights, troubles(table.game, elm)) == (8, [], ["an unworthy ruler"])


@pytest.mark.rule("K.domain.17", "K.domain.18")
def test_a_seat_of_power_makes_two_luck_rolls_in_turn():
    table, elm = realm(glory=15, seat_of_power=True)
    turn_season(table, 2, 6, 6, 3, 5)
    assert (table["Ada"].glory, elm.plights) == (13, ["Panic"])


@pytest.mark.rule("K.domain.26", "K.domain.27", "K.domain.11")
def test_turmoil_lasts_through_two_starts_of_a_season():
    table, elm = realm(glory=0, by_force=True)
    turn_season(table, 6, 6)
    table["Ada"].glory = 9
    turn_season(table, 6, 6)
    turn_season(table, 6, due=[6])
    assert elm.turmoil == 0


@pytest.mark.rule("K.domain.19", "K.domain.20")
def test_mustering():
    table, elm = realm()
    table.do("muster", seat=ONE)
    table.do("advance", 11, unit="week")
    assert [place.warband for place in elm.places] == [
        f"Conscripts of Elm{s}" for s in ("", " Shire 1", " Shire 2")
    ]
    table.do("mark", who="Conscripts of Elm", condition="dead")
    assert "another Warband yet" in table.refused("muster")
    turn_season(table, 6)
    table.do("muster", seat=ONE)
    table.do("advance", 10, unit="week")
    assert "CHA Save" in table.said
    table.do("levy", seat=ONE, kind="Cavalry")
    assert (elm.places[0].warband, table.offers("levy")) == ("Cavalry of Elm", False)
    assert table.game.player_of(table["Cavalry of Elm"]) == ONE


@pytest.mark.rule("K.domain.21", "K.domain.22", "K.domain.23")
def test_only_higher_taxes_fill_the_treasury():
    table, elm = realm()
    table.do("tax", seat=ONE)
    turn_season(table, 6, due=[10])
    assert elm.treasury == 2
    table.do("tax", seat=ONE)
    turn_season(table, 6, due=[11, 1])
    assert (elm.treasury, elm.plights) == (2, ["Famine", "Misery"])
    table.do("befall", what="Debt")
    table.do("pay-debt", seat=ONE)
    assert (elm.treasury, elm.plights) == (1, ["Famine", "Misery"])


@pytest.mark.rule("K.domain.24", "K.domain.25")
@pytest.mark.parametrize(
    ("face", "found", "choice", "after"),
    [
        (1, False, "", (1, ["Famine"])),
        (1, True, "", (1, [])),
        (2, False, "pay", (0, [])),
        (3, False, "misery", (1, ["Misery"])),
        (4, False, "", (1, [])),
    ],
)
def test_the_harvest(face, found, choice, after):
    table, elm = realm()
    table.state.now = table.state.bound = 2 * SEASON + 6 * WEEK - 2
    table.do("advance")
    table.do("advance", face)
    if found:
        table.do("find-food")
    turn_season(table, *([] if choice else [6]))
    if choice:
        table.do("winter", 6, seat=ONE, choice=choice)
    assert (elm.treasury, elm.plights) == after


@pytest.mark.rule("K.domain.28", "K.domain.29", "K.domain.30", "K.domain.31")
def test_works():
    table, elm = realm()
    table.do("advance", unit="week")
    for name, kind in [("roof", "repair"), ("well", "repair"), ("mill", "building")]:
        table.do("build", name=name, kind=kind)
    assert "K.domain.29" in table.refused("build", kind="grand")
    table.do("build", name="road", kind="grand", alongside=True)
    turn_season(table, 6)
    assert elm.built == ["roof", "well"]
    table.do("advance", unit="week")
    assert elm.built[2:] == ["mill"]
    assert "road is under way" in table.refused("build", kind="building")
    table.do("pass-age")
    assert elm.built[3:] == ["road"]


def disaster(*dice):
    table, elm = realm()
    table.do("build", kind="repair")
    table.do("task", who="The Marshal", length="week")
    table.do("befall", *dice, what="disaster")
    return table, elm


@pytest.mark.rule("K.disaster.2", "K.disaster.3", "K.disaster.4")
def test_blight_raiders_and_theft():
    assert disaster(1)[1].plights == ["Famine", "Misery"]
    _, elm = disaster(2, 2)
    assert (elm.plights, [place.barred_until for place in elm.places]) == (["Panic"], [0, 0, 12 * WEEK])
    _, elm = disaster(3)
    assert (elm.plights, elm.treasury) == (["Debt"], 0)


@pytest.mark.rule("K.disaster.5", "K.disaster.6", "K.disaster.7")
def test_treachery_fire_and_a_pretender():
    table, elm = disaster(4, 2)
    assert (elm.plights, "Marshal" in elm.council, table["The Marshal"].task) == (["Chaos"], False, None)
    _, elm = disaster(5)
    assert (elm.plights, elm.works) == (["Misery"], [])
    table, elm = disaster(6)
    assert (elm.plights, table["Ada"].burdens, elm.pretender) == (["Chaos"], ["Dread"], True)
    table.do("court", name="Maud", leverage="a claim")
    assert not elm.pretender


@pytest.mark.rule("K.disaster.1")
def test_a_disaster_skips_what_has_nothing_to_act_on():
    table = Table()
    table.knight()
    table.do("found", name="Elm", ruler="Ada", shires=0)
    for face in (2, 4):
        assert table.do("befall", face, what="disaster") == [6]
    assert table.state.domains["Elm"].plights == ["Panic", "Chaos"]
