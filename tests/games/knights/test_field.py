from collections import Counter
from fractions import Fraction

import pytest

from moothall.games.knights import stock
from moothall.games.knights.combat.dice import pools_against
from moothall.games.knights.combat.forecast import prospect
from moothall.games.knights.state import Attack
from tests.games.knights.table import ONE, TWO, Table


def foreseen(table, who, target):
    attack = Attack(who, [target], table[who].arm)
    return prospect(table.game, table[target], pools_against(table.game, [attack], table[target]))


@pytest.mark.rule("K.field.1")
@pytest.mark.parametrize(
    ("breed", "foe", "charging", "sizes"),
    [
        ("Charger", {}, True, [10, 8]),
        ("Charger", {}, False, [10]),
        ("Horse", {}, True, [10]),
        ("Charger", {"large": True}, True, [10]),
        ("Charger", {"horsed": True}, True, [10]),
    ],
)
def test_trample(breed, foe, charging, sizes):
    table = Table()
    table.mounted(table.knight(holds=["Lance"]), breed)
    table.add("Ogre", **foe)
    table.fight()
    assert table.attack("Ada", "Ogre", *[1] * len(sizes), charging=charging) == sizes


def against_a_rider(**options):
    table = Table(**options)
    table.knight(holds=["Greatsword"])
    steed = table.mounted(table.add("Rider", holds=["Mail"], guard=9))
    steed.guard.now = 0
    table.fight()
    return table, steed


@pytest.mark.rule("K.field.2", "K.field.3", "K.field.4", "K.field.5")
@pytest.mark.parametrize("vig", [14, 7])
def test_a_rider_is_thrown_from_a_felled_steed(vig):
    table, steed = against_a_rider(shame_only_if_thrown=True)
    steed.vig.now = vig
    assert table.attack("Ada", steed.id, 7, 5) == [10, 6]
    assert (table["Rider"].guard.now, table["Rider"].mounted, table["Ada"].burdens) == (4, False, ["Shame"])


@pytest.mark.rule("K.field.5")
def test_shame_is_for_aiming_at_a_ridden_steed():
    for option, burdens in [(False, ["Shame"]), (True, [])]:
        table, steed = against_a_rider(shame_only_if_thrown=option)
        table.attack("Ada", steed.id, 1)
        assert table["Ada"].burdens == burdens
    table, steed = against_a_rider()
    table.attack("Ada", "Rider", 1, 1, feat="frenzy", also=[steed.id])
    assert table["Ada"].burdens == ["Shame"]


@pytest.mark.rule("K.field.6", "K.field.7", "K.feat.8")
def test_in_a_joust_both_may_fall():
    table = Table()
    table.mounted(table.knight(holds=["Lance"], guard=0, burdens=["Ache", "Ache"]))
    table.mounted(table.add("Rider", holds=["Lance"], guard=0))
    table.fight()
    table.do("challenge", seat=ONE, foe="Rider", feat="smite")
    assert "joust" in table.said
    assert not table.offers("accept-duel", ONE)
    table.do("refuse-duel")
    table.do("challenge", seat=ONE, foe="Rider", feat="smite")
    assert table.do("accept-duel", 1, 9, 9) == [10, 10, 10]
    assert (table["Ada"].mortal, table["Rider"].mortal) == (True, True)


def walled(*kinds):
    table = Table()
    table.mounted(table.knight(holds=["Lance"], stoic=True))
    for name in "XYZW":
        table.add(name, "Spearman")
    table.fight()
    for kind in kinds:
        assert "three fighters" in table.refused("form-wall", kind=kind, members=["X", "Y"])
        table.do("form-wall", kind=kind, members=["X", "Y", "Z"], behind=["W"])
    return table


@pytest.mark.rule("K.field.8", "K.field.9", "K.field.12")
def test_a_shieldwall_lasts_while_three_hold_it():
    table = walled("shieldwall")
    assert (table.armour("X"), table.armour("W")) == (3, 3)
    table.attack("Ada", "Z", 10)
    table.do("onslaught", effect="shatter")
    assert (table.state.fight.walls, table.armour("X"), table.armour("W")) == ([], 2, 2)


@pytest.mark.rule("K.field.10", "K.field.11", "K.field.1")
def test_a_spearwall_strikes_a_charge_first():
    table = walled("shieldwall", "spearwall")
    assert table.attack("Ada", "X", 2, 6, 1, 5, charging=True) == [6, 6, 6, 10]
    assert (table.left("Ada"), table["X"].guard.now, table.state.fight.clash) == ((0, 10), 1, None)
    table = walled("spearwall")
    table["Ada"].guard.now = 0
    table.attack("Ada", "X", 6, 1, 1, charging=True)
    table.do("let-land")
    assert (table["Ada"].mortal, table["X"].guard.now) == (True, 3)


@pytest.mark.rule("K.field.12")
def test_a_warband_is_a_wall_by_itself():
    table = Table()
    table.add("Host", "Knights")
    table.fight()
    table.do("form-wall", kind="shieldwall", members=["Host"])
    assert table.armour("Host") == 3


@pytest.mark.rule("K.field.13", "K.field.14", "K.field.15", "K.field.17")
@pytest.mark.parametrize(("leader", "score"), [(False, 7), (True, 15)])
def test_a_group_tests_its_morale_once_at_half(leader, score):
    table = Table()
    for name, cha in zip("ABCDEFG", [7, 7, 7, 7, 7, 7, 15], strict=True):
        table.add(name, cha=cha, leader=leader and cha == 15)
    table.fight()
    for name in "ABC":
        table.do("mark", who=name, condition="dead")
    table.do("place", 10, who="D", does="fled")
    assert f"Save against {score}" in table.said
    assert table.offers("give-up") != leader
    if not leader:
        table.do("give-up", fate="surrendered")
        assert table.said == "Surrendering: E, F and G."
    table.do("mark", who="E", condition="dead")


@pytest.mark.rule("K.field.16", "K.field.17")
def test_player_characters_and_lone_foes_never_test():
    table = Table()
    table.knight()
    table.knight("Bors", player=TWO)
    table.add("Ogre")
    table.fight()
    assert table.do("mark", who="Bors", condition="dead") == []
    assert table.do("inflict", who="Ogre", way="vig", amount=9) == []


def battle(opening="even", **options):
    table = Table(**options)
    table.knight(guard=9, cha=16, stoic=True, holds=["Sword", "Mail", "Shield", "Plate"])
    table.add("Ours", "Knights", side="company", stoic=True)
    table.add("Theirs", "Mercenaries")
    table.add("Others", "Mercenaries")
    table.fight(opening=opening)
    return table


@pytest.mark.rule("K.warband.1", "K.warband.2", "K.warband.3", "K.warband.6", "K.warband.17")
def test_a_warband_is_routed_or_wiped_out():
    table = battle("surprised")
    assert "no place" in table.refused("attack", who="Theirs", target="Ours", feat="smite")
    assert table.attack("Theirs", "Ours", 2) == [8]
    table.do("inflict", who="Ours", way="direct", amount=14)
    assert "routed" in table.said
    table.do("inflict", who="Theirs", way="direct", amount=15)
    assert "wiped out" in table.said
    table.do("end-combat")
    table.do("advance")
    table.do("rest", length="week")
    assert (table["Ours"].standing, table.left("Ours")) == (True, (7, 13))


@pytest.mark.rule("K.warband.5", "K.warband.4", "K.feat.6")
def test_worked_example_7_a_warband_against_one():
    table = Table()
    table.knight(stoic=True)
    table.add("Page", side="company")
    table.add("Theirs", "Mercenaries")
    table.fight(opening="surprised")
    fates = foreseen(table, "Theirs", "Ada").fates
    assert fates == Counter(
        {"No VIG lost": Fraction(3, 8), "Wounded": Fraction(13, 24), "Mortally Wounded": Fraction(1, 12)}
    )
    assert table.attack("Theirs", "Ada", 1, 1, 1, 1, also=["Page"]) == [8, 12, 8, 12]
    table.do("end-turn")
    table.attack("Ada", "Theirs")
    table.next_round()
    table.attack("Ada", "Theirs", 3, feat="frenzy")
    table.next_round()
    table.attack("Ada", "Theirs", 1, large=True)
    assert table["Theirs"].guard.now == 1


@pytest.mark.rule("K.warband.7", "K.warband.8")
@pytest.mark.parametrize(("own_armour", "guard"), [(False, 5), (True, 6)])
def test_leading_from_the_front(own_armour, guard):
    table = battle(leader_own_armour=own_armour)
    table.do("lead", seat=ONE, feat="smite")
    assert table.do("attack", 1, 2, 4, seat=ONE, target="Theirs") == [8, 8, 10]
    assert (table["Theirs"].guard.now, table["Ada"].burdens) == (1, ["Dread"])
    table.do("end-turn")
    table.attack("Theirs", "Ours", 6, 7, allies=["Others"])
    assert (table["Ours"].guard.now, table["Ada"].guard.now) == (2, guard)
    table.next_round()
    table.attack("Theirs", "Ours", 3)
    assert table["Ada"].guard.now == guard


def test_a_leader_gives_orders_to_the_referees_warband_but_not_to_another_players():
    table = battle()
    table.do("lead", seat=ONE)
    table.do("attack", seat=ONE, target="Theirs", wait=True)
    assert table.offers("roll-attack", ONE)
    table.do("hold-back", seat=ONE)
    table.do("hand-over", who="Ours", player=TWO)
    assert not table.offers("attack", ONE)
    assert table.do("attack", 1, 2, seat=TWO, target="Theirs") == [8, 8]


@pytest.mark.rule("K.field.18")
def test_a_warband_tests_at_half_vigour_with_its_leaders_charisma():
    table = battle()
    table.do("lead", seat=ONE)
    table.do("inflict", who="Ours", way="vig", amount=6)
    table.do("inflict", 16, who="Ours", way="vig", amount=1)
    assert "passes a CHA Save against 16" in table.said
    table.do("inflict", who="Ours", way="vig", amount=1)


@pytest.mark.rule("K.warband.10", "K.warband.11", "K.warband.9")
@pytest.mark.parametrize(
    ("option", "marks", "dice", "guard"),
    [
        ("by-origin", [], [], 5),
        ("by-origin", ["raised", "fed", "rested"], [3], 3),
        ("by-origin", ["raised", "fed", "rested", "experienced"], [3, 6], 9),
        ("rolled", [], [2], 2),
        ("printed", ["raised"], [], 5),
    ],
)
def test_a_warbands_guard(option, marks, dice, guard):
    table = Table(warband_guard=option)
    table.do("bring", profile="Mercenaries", side="company")
    for mark in marks:
        table.do("mark", who="Mercenaries", condition=mark)
    assert table.fight(*dice) == [6] * len(dice)
    assert table["Mercenaries"].guard.now == guard


@pytest.mark.parametrize(
    ("rule", "name", "sheet"),
    [
        ("K.warband.12", "Conscripts", (10, 10, 7, 4, 0, ["d6, long"], False, None)),
        ("K.warband.13", "Skirmishers", (10, 13, 10, 2, 0, ["d6, ranged, long"], False, None)),
        ("K.warband.14", "Mercenaries", (10, 10, 10, 5, 0, ["d8, long"], False, None)),
        ("K.warband.15", "Cavalry", (10, 13, 10, 4, 0, ["d6, melee or ranged", "d6"], True, None)),
        ("K.warband.16", "Knights", (13, 10, 13, 7, 2, ["d8"], True, 8)),
    ],
)
def test_the_stock_warbands(rule, name, sheet):
    table = Table()
    table.do("bring", profile=name)
    who = table[name]
    arms = [stock.qualities(item.arm) for item in who.gear if item.arm]
    scores = (who.vig.now, who.fin.now, who.cha.now, who.guard.now)
    assert (*scores, table.armour(name), arms, who.mounted, who.trample) == sheet


@pytest.mark.parametrize(
    ("rule", "name", "sheet"),
    [
        ("K.siege.5", "Wooden Fort", (10, 0, True, "")),
        ("K.siege.5", "Stone Fort", (10, 1, False, "")),
        ("K.siege.5", "Stone Castle", (15, 2, False, "")),
        ("K.siege.6", "Rowboat", (4, 0, True, "Carries 6 passengers.")),
        ("K.siege.6", "Longship", (10, 0, True, "Carries 1 Warband.")),
        ("K.siege.6", "Raiding Ship", (10, 1, True, "Carries 3 Warbands.")),
        ("K.siege.8", "Siege Tower", (7, 0, True, "")),
    ],
)
def test_the_stock_ships_and_structures(rule, name, sheet):
    table = Table()
    table.do("bring", profile=name)
    assert (table[name].guard.now, table.armour(name), table[name].wooden, table[name].about) == sheet


def siege(engine, walls="Stone Castle", **options):
    table = Table(**options)
    table.add("Crew", side="company", holds=[engine])
    table.add("Walls", walls)
    table.fight()
    return table


@pytest.mark.rule("K.siege.1", "K.siege.2", "K.siege.5", "K.siege.7")
def test_worked_example_8_a_siege():
    table = siege("Trebuchet")
    assert foreseen(table, "Crew", "Walls").damage == Fraction(55, 12)
    assert "cannot charge" in table.refused("attack", target="Walls", charging=True)
    for face, guard in [(9, 8), (2, 8), (10, 0)]:
        table.attack("Crew", "Walls", face)
        assert (table["Walls"].guard.now, table["Walls"].dead) == (guard, not guard)
        table.next_round()
    assert siege("Catapult").attack("Crew", "Walls") == []
    assert siege("Catapult", catapult_breaches=True).attack("Crew", "Walls", 5) == [10]


@pytest.mark.rule("K.siege.3", "K.siege.4")
def test_fire_harms_wood_and_only_repairs_mend_it():
    assert siege("Axe").attack("Crew", "Walls", fire=True) == []
    table = siege("Axe", "Raiding Ship")
    table.attack("Crew", "Walls", 5, fire=True)
    table.do("end-combat")
    table.do("advance", unit="season")
    assert table["Walls"].guard.now == 6
    table.do("repair")
    assert table["Walls"].guard.now == 10


@pytest.mark.rule("K.siege.8", "K.warband.4")
def test_a_ram_is_for_structures_and_causes_no_onslaught():
    table = siege("Battering ram")
    assert table.attack("Crew", "Walls", 12) == [12]
    assert (table.state.fight.clash, table.offers("attack")) == (None, False)
    assert siege("Battering ram", "Bandit").attack("Crew", "Walls", 1) == [4]
    assert siege("Battering ram", "Cavalry").attack("Crew", "Walls") == []
    assert siege("Bolt thrower", "Cavalry").attack("Crew", "Walls", 1) == [10]
