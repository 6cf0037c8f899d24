from fractions import Fraction
from itertools import product

import pytest

from moothall.games.knights.combat.dice import pools_against
from moothall.games.knights.odds import chances
from moothall.games.knights.state import Attack, Die
from tests.games.knights.table import ONE, TWO, Table, skirmish


def odds(table, who="Ada", target="Ogre", **how):
    attack = Attack(who, [target], table[who].arm, **how)
    found = chances(pools_against(table.game, [attack], table[target])[0][1].dice)
    return str(found.mean), str(found.onslaught)


def band(table, *weapons, **fields):
    for name, weapon in zip("XYZW", weapons, strict=False):
        table.add(name, holds=[weapon], **fields)


@pytest.mark.rule("K.combat.1")
@pytest.mark.parametrize(("opening", "first"), [("even", True), ("surprised", False)])
def test_the_sides_alternate_with_one_action_each(opening, first):
    table = skirmish(opening=opening)
    assert table.offers("attack", ONE) == first
    table.do("end-turn")
    assert table.offers("attack", ONE) != first
    if first:
        table.do("end-turn")
    table.do("other-action", seat=ONE)
    assert not table.offers("attack", ONE)


@pytest.mark.rule("K.burden.2", "K.combat.2", "K.burden.5", "K.burden.4")
def test_an_ambush_exposes_until_the_end_of_the_victims_next_turn():
    table = skirmish(opening="ambushed")
    table["Ada"].unready = True
    table.attack("Ogre", "Ada", 5)
    assert table.left("Ada") == (1, 12)
    table.do("end-turn")
    assert "K.burden.5" in table.refused("attack", seat=ONE, target="Ogre", feat="smite")
    table.do("upper-hand", side="company", level=2)
    assert table.attack("Ada", "Ogre", 1, 1) == [8, 8]
    assert table.exposure("Ada") == ["caught unready", "ambushed"]
    table.do("end-turn")
    assert table.exposure("Ada") == ["caught unready"]


@pytest.mark.rule("K.burden.4")
def test_the_exposed_may_have_no_guard():
    table = skirmish(opening="ambushed", exposed_no_guard=True)
    table.attack("Ogre", "Ada", 5)
    assert table.left("Ada") == (4, 9)


@pytest.mark.rule("K.combat.3", "K.combat.4")
def test_attacks_on_one_target_are_one_pool_and_its_highest_die_is_kept():
    table = Table()
    for name, seat, weapon in [("Ada", ONE, "Sword"), ("Bors", TWO, "Axe"), ("Cai", "player-3", "Axe")]:
        table.knight(name, [weapon], seat)
    table.add("Ogre", guard=30)
    table.fight()
    table.do("attack", seat=ONE, target="Ogre", wait=True)
    assert table.do("attack", 4, 5, seat=TWO, target="Ogre") == [8, 6]
    assert table["Ogre"].guard.now == 25
    assert "K.combat.4" in table.refused("attack", who="Cai", target="Ogre")


@pytest.mark.rule("K.harm.1", "K.harm.2", "K.harm.3")
def test_worked_example_2_damage():
    table = Table()
    ada = table.knight(unready=True)
    table.add("Ogre", holds=["Sword"])
    table.fight(opening="surprised")
    for face, left, mortal in [(1, (4, 12), 0), (6, (0, 12), 0), (7, (0, 7), 0), (6, (0, 3), 1)]:
        table.attack("Ogre", "Ada", face)
        assert (table.left("Ada"), ada.mortal) == (left, mortal)
        table.next_round()
    table.do("end-turn")
    assert not table.offers("attack", ONE)


@pytest.mark.rule("K.harm.3", "K.harm.4", "K.harm.5")
def test_exactly_half_is_mortal_and_the_untended_die_when_the_phase_ends():
    table = Table()
    table.knight()
    bors, cai = table.knight("Bors", player=TWO), table.knight("Cai", player=TWO)
    table.add("Ogre")
    table.fight()
    table.do("inflict", who="Ogre", way="direct", amount=12)
    assert table["Ogre"].dead
    for name in ("Bors", "Cai"):
        table.do("inflict", who=name, way="direct", amount=10)
    table.do("tend", seat=ONE, target="Bors")
    assert not table.offers("attack", ONE)
    assert "K.harm.5" in table.refused("place", who="Bors", does="joins")
    table.do("end-combat")
    table.do("advance")
    assert (bors.vig.now, bors.mortal, bors.dead, cai.dead) == (6, False, False, True)


@pytest.mark.rule("K.feat.3", "K.combat.3", "K.onslaught.2")
def test_worked_example_3_smite():
    table = skirmish()
    assert (odds(table), odds(table, feat="smite")) == (("9/2", "1/8"), ("131/20", "1/5"))
    assert table.attack("Ada", "Ogre", 3, 7, feat="smite") == [8, 10]
    assert (table["Ogre"].guard.now, table["Ada"].burdens) == (23, ["Dread"])


@pytest.mark.rule("K.combat.17", "K.gear.5", "K.combat.6", "K.combat.7", "K.combat.16")
def test_worked_example_4_the_upper_hand():
    sword, billhook = skirmish(), skirmish(["Billhook"])
    for table in (sword, billhook):
        table.do("upper-hand", side="company", level=2)
        table.do("close-quarters")
    assert (odds(sword), odds(billhook)) == (("207/32", "169/512"), ("5/2", "0"))
    assert billhook.attack("Ada", "Ogre", 4) == [4]
    assert not billhook.offers("onslaught")


@pytest.mark.rule("K.combat.17")
@pytest.mark.parametrize(
    ("steps", "claims", "sizes"),
    [(False, False, [6, 8, 8, 8, 8]), (False, True, [6] * 4 + [8]), (True, False, [6, 8, 10])],
)
def test_the_upper_hand_is_added_once_to_a_shared_pool(steps, claims, sizes):
    table = Table(upper_hand_steps=steps)
    table.knight()
    band(table, "Axe", "Sword")
    table.fight(opening="surprised")
    table.do("upper-hand", side="foes", level=3)
    assert table.attack("X", "Ada", *[1] * len(sizes), allies=["Y"], claims=claims) == sizes


@pytest.mark.rule("K.combat.7", "K.combat.8", "K.feat.9", "K.gear.1")
@pytest.mark.parametrize(
    ("holds", "minus_die", "sizes"),
    [(["Mail"], False, [4]), (["Lance"], False, [4]), (["Mail"], True, [4, 4]), (["Lance"], True, [10, 10])],
)
def test_impaired_attacks(holds, minus_die, sizes):
    table = skirmish(holds, impaired_minus_die=minus_die)
    for feat in ("smite", "frenzy"):
        assert "K.feat.9" in table.refused("attack", target="Ogre", feat=feat)
    assert table.attack("Ada", "Ogre", *sizes) == sizes
    assert not table.offers("onslaught")


@pytest.mark.rule("K.combat.8")
def test_natural_weapons_have_their_own_die():
    table = Table()
    table.knight()
    table.add("Wolf", "Wolf")
    table.fight(opening="surprised")
    assert table.attack("Wolf", "Ada", 1) == [6]


@pytest.mark.rule("K.combat.9", "K.combat.10", "K.feat.6", "K.feat.7", "K.feat.2")
@pytest.mark.parametrize(("one_roll", "dice", "left"), [(False, [3, 5], [27, 25]), (True, [3], [27, 27])])
def test_a_frenzy_strikes_friend_and_foe_but_not_the_knight(one_roll, dice, left):
    table = Table(blast_one_roll=one_roll)
    steed = table.mounted(table.knight(stoic=True))
    table.add("Ogre", guard=30)
    table.add("Page", side="company", guard=30)
    table.fight()
    assert "K.combat.9" in table.refused("attack", who="Ada", target="Ogre", also=["Page"], feat="smite")
    for own in ("Ada", steed.id):
        assert "K.feat.7" in table.refused("attack", who="Ada", target="Ogre", also=[own], feat="frenzy")
    table.attack("Ada", "Ogre", *dice, also=["Page"], feat="frenzy")
    assert [table[name].guard.now for name in ("Ogre", "Page")] == left
    assert table["Ada"].burdens == ["Shame"]
    assert not table.offers("attack", ONE)


@pytest.mark.rule("K.combat.11", "K.combat.12")
def test_ongoing_damage_strikes_as_the_victims_turn_ends():
    table = skirmish()
    table["Ada"].stoic = True
    table.do("afflict", who="Ada")
    assert table.do("end-turn", 4) == [4]
    assert (table.left("Ada"), table.offers("onslaught")) == ((0, 12), False)
    table.do("end-turn")
    table.do("end-turn", 3)
    assert table.left("Ada") == (0, 9)
    table.do("cure")
    table.next_round()


@pytest.mark.rule("K.combat.13", "K.combat.14", "K.combat.15")
def test_a_slow_attack_is_declared_a_turn_ahead_and_binds():
    table = skirmish(["Crossbow"])
    assert "K.combat.13" in table.refused("attack", target="Ogre")
    table.do("declare-slow", seat=ONE, aims=["Ogre"])
    assert table.offers("attack", ONE)
    table.next_round()
    assert "K.combat.15" in table.refused("other-action", who="Ada")
    assert table.attack("Ada", "Ogre", 10) == [10]
    table.next_round()
    assert "K.combat.13" in table.refused("attack", target="Ogre")
    table.do("declare-slow", seat=ONE, aims=["Ogre"])
    table.next_round()
    table.do("thwart")
    assert not table.offers("other-action", ONE)


@pytest.mark.rule("K.combat.15")
def test_the_referee_may_allow_a_declaration_before_the_combat():
    table = skirmish(["Crossbow"])
    table.do("declare-slow", who="Ada", aims=["Ogre"], before=True)
    assert table.attack("Ada", "Ogre", 2) == [10]


@pytest.mark.rule("K.onslaught.1", "K.onslaught.2", "K.onslaught.3", "K.onslaught.4")
@pytest.mark.parametrize(
    ("weapons", "dice", "largest_only", "by"),
    [
        (["Axe", "Greatsword"], [6, 5], False, ["X", "Y"]),
        (["Axe", "Greatsword"], [6, 6], False, ["X", "Y"]),
        (["Axe", "Greatsword"], [6, 7], False, []),
        (["Axe", "Greatsword"], [6, 5], True, []),
        (["Axe", "Shortbow"], [5, 6], False, []),
        (["Axe", "Shortbow"], [6, 6], False, ["X"]),
    ],
)
def test_what_causes_an_onslaught(weapons, dice, largest_only, by):
    table = Table(onslaught_largest_die=largest_only)
    table.knight(unready=True, armour=9)
    band(table, *weapons)
    table.fight(opening="surprised")
    table.attack("X", "Ada", *dice, allies=["Y"])
    clash = table.state.fight.clash
    assert (clash.onslaughts[0].attackers if clash else []) == by


def pressed(effect):
    table = Table()
    table.knight(guard=20)
    table.mounted(table.add("Rival", "Rival Knight", guard=30, stoic=True))
    table.fight()
    table.attack("Ada", "Rival", 8)
    assert table["Rival"].guard.now == 24
    table.do("onslaught", seat=ONE, effect=effect)
    return table


@pytest.mark.rule("K.onslaught.5", "K.onslaught.6", "K.onslaught.7")
def test_the_effects_of_an_onslaught():
    assert pressed("shatter").armour("Rival") == 1
    table = pressed("dismount")
    assert (table["Rival"].mounted, table["Rival"].guard.now) == (False, 24)
    table = pressed("restrict")
    table.do("end-turn")
    assert "Restricted" in table.refused("attack", target="Ada", charging=True)
    table = pressed("disarm")
    table.do("end-turn")
    assert table["Rival"].arm is None
    table.do("recover")
    assert (table["Rival"].arm.name, table.offers("attack")) == ("Sword", False)
    table = pressed("vulnerable")
    for sizes in ([8, 8, 8], [8]):
        table.next_round()
        assert table.attack("Ada", "Rival", *[1] * len(sizes)) == sizes


@pytest.mark.rule("K.onslaught.8", "K.onslaught.9")
def test_a_manoeuvre_is_a_save_that_costs_the_action():
    table = skirmish()
    table.do("manoeuvre", 13, seat=ONE, target="Ogre", effect="disarm", virtue="fin")
    assert not table.offers("attack", ONE)
    table.do("end-turn")
    assert table.attack("Ogre", "Ada", 1, 1) == [6, 6]
    table.do("end-turn")
    table.do("manoeuvre", 12, seat=ONE, target="Ogre", effect="disarm", virtue="fin")
    assert table["Ogre"].arm is None


def three_bandits():
    table = Table()
    table.knight(guard=5)
    band(table, "Axe", "Axe", "Sword")
    table.fight(opening="surprised")
    table.attack("X", "Ada", 6, 2, 7, allies=["Y", "Z"])
    return table


@pytest.mark.rule("K.combat.4", "K.feat.4", "K.onslaught.2", "K.combat.5", "K.feat.1")
def test_worked_example_5_endure():
    table = three_bandits()
    table.do("let-land", seat=ONE)
    assert (table.left("Ada"), table.state.fight.clash) == ((0, 12), None)
    table = three_bandits()
    table.do("endure", seat=ONE, die="1.3")
    assert (table.left("Ada"), table["Ada"].burdens) == ((1, 12), [])
    table.do("onslaught", who="Y", effect="shatter")
    assert table["Ada"].burdens == ["Ache"]


def test_an_unanswered_endure_does_not_hold_up_the_table():
    table = three_bandits()
    (owed,) = table.match.view().owed
    assert (owed.seat, owed.act, owed.answer) == (ONE, "knights.let-land", {"who": "Ada"})
    table.do("wait-no-longer")
    assert table.left("Ada") == (0, 12)


@pytest.mark.rule("K.feat.5", "K.feat.4", "K.basics.3")
def test_several_nearby_knights_endure_one_die_each():
    table = Table()
    for name, seat in [("Ada", ONE), ("Bors", TWO), ("Cai", "player-3")]:
        table.knight(name, player=seat)
    band(table, "Axe", "Sword")
    table.fight(opening="surprised")
    table.do("place", who="Cai", does="apart")
    table.attack("X", "Ada", 6, 8, allies=["Y"])
    table.do("endure", seat=ONE)
    assert [table.offers("endure", seat) for seat in (ONE, TWO, "player-3")] == [False, True, False]
    table.do("endure", seat=TWO)
    assert (table.left("Ada"), table.state.fight.clash) == ((4, 12), None)
    assert [table[name].burdens for name in ("Ada", "Bors")] == [["Ache"], ["Ache"]]


@pytest.mark.rule("K.feat.8", "K.burden.12", "K.burden.6", "K.save.5")
def test_worked_example_6_the_third_burden():
    table = skirmish(["Mace"])
    table["Ada"].burdens = ["Dread", "Shame"]
    assert table.attack("Ada", "Ogre", 1, 2, feat="smite") == [8, 10]
    assert (table["Ada"].burdens, table.exposure("Ada")) == (["Dread", "Shame", "Dread"], ["3 Burdens"])
    table.do("end-turn")
    table.attack("Ogre", "Ada", 3)
    assert (table.left("Ada"), table.offers("endure", ONE)) == ((1, 12), False)
    assert odds(table)[0] == "51/16"


def test_the_chances_agree_with_counting_every_roll():
    dice = [Die(4, fierce=True), Die(6), Die(6, twice=True, fierce=True)]
    rolls = [(a, b, min(c, d)) for a, b, c, d in product(range(1, 5), *[range(1, 7)] * 3)]
    found = chances(dice)
    assert found.mean == Fraction(sum(map(max, rolls)), len(rolls))
    assert found.onslaught == Fraction(sum(r[2] == 6 or r[0] == max(r) == 4 for r in rolls), len(rolls))


@pytest.mark.rule("K.gear.4")
def test_a_player_cannot_drop_a_long_weapon_under_a_blow_or_load_a_foe():
    table = skirmish(holds=("Greatsword", "Shield", "Mail"), opening="surprised")
    table.attack("Ogre", "Ada", 5)
    assert "at the start of a turn" in table.refused("part-with", seat=ONE, thing="Greatsword")
    table.do("let-land", seat=ONE)
    table.do("end-turn")
    assert table.refused("part-with", seat=ONE, thing="Greatsword", to="Ogre")
    table.do("part-with", seat=ONE, thing="Greatsword")
    assert table.armour("Ada") == 2
