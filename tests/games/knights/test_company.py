import pytest

from moothall.games.knights import stock
from moothall.games.knights.standing import RANKS, above_rank, rank, reliefs, worthy
from tests.games.knights.table import ONE, TWO, Table, skirmish


def scores(who):
    return [who.score(name).most for name in ("vig", "fin", "cha", "guard")]


@pytest.mark.rule("K.create.1", "K.create.2", "K.create.3", "K.gear.6")
def test_making_a_knight():
    table = Table()
    assert table.do("make-knight", 1, 2, 3, 4, 6, 6, 5, seat=ONE, name="Ada") == [6] * 7
    assert scores(table["Ada"]) == [8, 12, 17, 7]
    rolls = [1, 12, 7, 7, 3]
    assert table.do("swear", *rolls, seat=ONE, swap="vig-cha", traits=["Bold"], weapon="Mace") == [12] * 5
    ada = table["Ada"]
    assert scores(ada) == [17, 12, 8, 7]
    assert (ada.traits, ada.skills) == (["Bold", "Merry"], ["Old lore", "Healing"])
    assert (ada.glory, ada.burdens) == (0, [])
    assert sorted(item.name for item in ada.gear) == ["Dagger", "Mace", "Mail", "Shield"]
    assert (scores(table["Ada’s charger"]), table["Ada’s charger"].trample) == ([14, 10, 7, 4], 8)


@pytest.mark.rule("K.create.4")
def test_a_player_makes_another_knight_only_when_theirs_is_dead():
    table = Table()
    table.knight()
    assert not table.offers("make-knight", ONE)
    table.do("mark", who="Ada", condition="dead")
    assert table.offers("make-knight", ONE)


@pytest.mark.rule("K.squire.1")
def test_squires_are_for_one_or_two_knights_and_one_each():
    table = Table()
    table.knight()
    table.knight("Bors", player=TWO)
    table.do("make-squire", 1, 1, 1, 1, seat=ONE)
    assert (table.offers("make-squire", ONE), table.offers("make-squire", TWO)) == (False, True)
    table.knight("Cai", player="player-3")
    assert not table.offers("make-squire", TWO)


@pytest.mark.rule("K.squire.3", "K.squire.5", "K.squire.6", "K.gear.6")
def test_a_squire_is_made_and_knighted():
    table = Table()
    table.knight()
    table.do("make-squire", 1, 2, 6, 3, seat=ONE, name="Wat")
    table.do("swear", 1, 2, 3, 4, seat=ONE)
    wat = table["Wat"]
    assert (scores(wat), wat.traits, wat.skills) == (
        [6, 7, 11, 5],
        ["Bold", "Patient"],
        ["Healing", "Courtesy"],
    )
    assert sorted(item.name for item in wat.gear) == ["Dagger", "Shield", "Spear"]
    assert (scores(table["Wat’s horse"]), table["Wat’s horse"].trample) == ([12, 12, 5, 2], None)
    table.do("dub", 6, 5, 4)
    assert (wat.kind, wat.glory, scores(wat), wat.player) == ("knight", 0, [12, 12, 15, 5], ONE)


@pytest.mark.rule("K.squire.2", "K.squire.4", "K.squire.5")
@pytest.mark.parametrize(("only_when_made", "sizes"), [(False, [8]), (True, [6, 8])])
def test_a_squire_drops_the_smallest_die_and_has_no_feats_or_glory(only_when_made, sizes):
    table = Table(squire_creation_only=only_when_made)
    table.mounted(table.knight(kind="squire", holds=["Spear"]))
    table.add("Ogre", guard=30)
    table.fight()
    assert "no place" in table.refused("attack", who="Ada", target="Ogre", feat="smite")
    assert "Only Knights" in table.refused("set-value", who="Ada", what="glory", value=1)
    assert table.attack("Ada", "Ogre", *[1] * len(sizes), charging=True) == sizes


@pytest.mark.rule("K.gear.1", "K.siege.7")
def test_the_arms_list():
    assert {name: stock.qualities(arm) for name, arm in stock.ARMS.items()} == {
        "Dagger": "d6", "Axe": "d6", "Spear": "d6", "Javelin": "d6, melee or ranged", "Mace": "d8",
        "Sword": "d8", "Long axe": "d6, long", "Billhook": "d8, long", "Pike": "d8, long",
        "Greatsword": "d10, long", "Lance": "d10", "Shortbow": "d6, ranged, long",
        "Crossbow": "d10, ranged, long, Slow", "Battering ram": "d12", "Bolt thrower": "d10, ranged, large",
        "Catapult": "d10, ranged, Blast, large", "Trebuchet": "d12, ranged, large",
    }  # fmt: skip


@pytest.mark.rule("K.gear.2", "K.gear.3", "K.gear.4")
@pytest.mark.parametrize(
    ("holds", "armour"),
    [
        (["Mail"], 1),
        (["Plate"], 0),
        (["Mail", "Plate", "Shield", "Sword"], 3),
        (["Mail", "Shield", "Greatsword"], 1),
    ],
)
def test_armour(holds, armour):
    table = Table()
    table.knight(holds=holds)
    assert table.armour("Ada") == armour


@pytest.mark.rule("K.gear.4")
def test_what_is_in_hand_changes_once_at_the_start_of_a_turn():
    table = skirmish()
    table.do("give", who="Ada", thing="Mace")
    table.do("shift", seat=ONE, thing="Mace", place="used")
    assert [item.name for item in table["Ada"].gear if item.arm and item.place == "used"] == ["Mace"]
    assert "K.gear.4" in table.refused("attack", seat=ONE, target="Ogre", weapon="Sword")
    table.do("end-turn")
    assert "K.gear.4" in table.refused("shift", seat=ONE, thing="Sword", place="used")


@pytest.mark.rule("K.gear.7", "K.burden.1", "K.gear.8", "K.gear.9")
def test_a_third_bulky_thing_overloads_until_it_is_stowed_or_traded():
    table = Table()
    table.knight()
    table.do("give", who="Ada", thing="Regal jewellery")
    table.do("give", who="Ada", thing="Coffer of coin")
    assert table.exposure("Ada") == []
    table.do("give", who="Ada", thing="", name="Anvil", bulky=True)
    assert table.exposure("Ada") == ["overloaded"]
    table.do("shift", seat=ONE, thing="Anvil", place="stowed")
    assert table.exposure("Ada") == []
    table.do("shift", seat=ONE, thing="Mail", place="carried")
    assert table.exposure("Ada") == ["overloaded"]
    table.do("part-with", seat=ONE, thing="Coffer of coin")
    assert table.exposure("Ada") == []


@pytest.mark.rule("K.burden.6", "K.burden.7", "K.burden.8", "K.burden.12")
def test_burdens_repeat_and_are_relieved_one_at_a_time():
    table = Table()
    table.knight()
    for name in ("Shame", "Shame", "Ache"):
        assert table.exposure("Ada") == []
        table.do("burden", who="Ada", name=name)
    table.do("rest", length="week")
    assert table.exposure("Ada") == ["3 Burdens"]
    assert not table.offers("relieve", ONE)
    table.do("relieve", name="Shame")
    assert (table["Ada"].burdens, table.exposure("Ada")) == (["Shame", "Ache"], [])


@pytest.mark.rule("K.burden.9", "K.burden.10", "K.burden.11")
def test_each_burden_has_its_relief_and_the_referee_adds_more():
    table = Table()
    table.do("name-burden", name="Grief", relief="Bury them.")
    known = reliefs(table.game)
    assert "penance" in known["Shame"]
    assert "selfish vice" in known["Ache"]
    assert "outside the party" in known["Dread"]
    assert known["Grief"] == "Bury them."
    assert "outside" not in reliefs(Table(dread_any_hope=True).game)["Dread"]


@pytest.mark.rule("K.harm.6", "K.harm.4")
def test_virtue_loss_ignores_guard_and_armour_and_is_never_a_mortal_wound():
    table = Table()
    ada = table.knight()
    table.do("inflict", who="Ada", way="vig", amount=11)
    assert (table.left("Ada"), ada.mortal) == ((4, 1), False)
    table.do("inflict", who="Ada", way="cha", amount=20)
    assert table.exposure("Ada") == ["CHA 0"]
    table.do("inflict", who="Ada", way="vig", amount=1)
    assert ada.dead


@pytest.mark.rule("K.harm.7")
@pytest.mark.parametrize(("length", "virtues"), [("short", (5, 12)), ("night", (6, 12)), ("week", (12, 12))])
def test_rest(length, virtues):
    table = Table()
    ada = table.knight()
    ada.guard.now, ada.vig.now = 0, 5
    table.do("rest", length=length)
    assert (ada.guard.now, ada.vig.now, ada.fin.now) == (4, *virtues)


@pytest.mark.rule("K.glory.4", "K.glory.5", "K.glory.6")
@pytest.mark.parametrize(
    ("glory", "title", "honour"),
    [
        (2, "Petty Knight", "knighthood"),
        (3, "Knight Militant", "leading a Warband"),
        (8, "Knight Exemplar", "a place in Court"),
        (9, "Noble Knight", "a Holding"),
        (12, "Knight Commander", "leading an Army"),
        (15, "Knight Sovereign", "a Seat of Power"),
        (40, "Knight Radiant", "the City Quest"),
    ],
)
def test_rank_follows_glory(glory, title, honour):
    ada = Table().knight(glory=glory)
    assert RANKS[rank(glory)] == (title, honour)
    assert worthy(ada, "knighthood")
    assert worthy(ada, "a Holding") == (glory >= 9)


@pytest.mark.rule("K.glory.7", "K.glory.8")
def test_rank_grants_nothing_and_a_position_above_it_is_flagged():
    table = Table()
    ada = table.knight()
    table.do("set-value", who="Ada", what="glory", value=9)
    assert (table.state.domains, list(table.game.cast)) == ({}, ["Ada"])
    table.do("found", ruler="Ada", seat_of_power=True)
    assert above_rank(table.game, ada) == ["a Seat of Power"]


def test_the_referee_adds_weapons_and_saves_foes():
    table = Table()
    table.do("forge", name="Brand", size=12, marks=["fire"])
    table.do("design", name="Wyrm", vig=18, guard=9, armour=3, arms=["Brand"], marks=["large"])
    table.do("bring", profile="Wyrm", count=2)
    wyrm = table["Wyrm 2"]
    assert (table.left("Wyrm 2"), table.armour("Wyrm 2"), wyrm.arm.die, wyrm.large) == ((9, 18), 3, 12, True)
