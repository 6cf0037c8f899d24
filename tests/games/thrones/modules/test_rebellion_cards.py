"""The six decks of Robert's Rebellion."""

import pytest

from moothall.games.thrones.hands import HOUSE_CARDS
from moothall.games.thrones.steps.round import westeros_phase
from tests.games.thrones.battles import SHIP, SIEGE, F, K, icons, lost, orders
from tests.games.thrones.modules.rebels import (
    HOST,
    KING,
    beat,
    deck,
    fight,
    force,
    hand,
    kinds_asked,
    points,
    power,
    rebellion,
)

AT_SEA = {"area": "the-golden-sound", "origin": "sunset-sea"}


@pytest.mark.parametrize(
    ("rule", "house", "name", "printed"),
    [
        ("roberts-rebellion-roles.27", KING, "Gerold Hightower", "211"),
        ("roberts-rebellion-roles.28", KING, "Jon Connington", "110"),
        ("roberts-rebellion-roles.31", "baratheon", "Robert", "410"),
        ("roberts-rebellion-roles.36", "baratheon", "Yohn Royce", "102"),
        ("roberts-rebellion-roles.38", "lannister", "Tywin", "420"),
        ("roberts-rebellion-roles.39", "lannister", "Gregor Clegane", "330"),
        ("roberts-rebellion-roles.41", "lannister", "Jaime", "210"),
        ("roberts-rebellion-roles.43", "lannister", "Amory Lorch", "110"),
        ("roberts-rebellion-roles.44", "lannister", "Cersei", "020"),
        ("roberts-rebellion-roles.48", "tyrell", "Mathis Rowan", "220"),
        ("roberts-rebellion-roles.50", "tyrell", "Baelor Hightower", "110"),
        ("roberts-rebellion-roles.51", "tyrell", "Leyton Hightower", "002"),
        ("roberts-rebellion-roles.52", "martell", "Arthur Dayne", "420"),
        ("roberts-rebellion-roles.53", "martell", "Oberyn", "310"),
        ("roberts-rebellion-roles.55", "martell", "Lewyn", "211"),
        ("roberts-rebellion-roles.56", "martell", "Jonothor Darry", "101"),
        ("roberts-rebellion-roles.57", "martell", "Oswell Whent", "110"),
        ("roberts-rebellion-roles.62", "stark", "Brandon", "210"),
        ("roberts-rebellion-roles.64", "stark", "Rodrik Cassel", "102"),
    ],
)
def test_what_is_printed(rule, house, name, printed):
    cards = deck(rebellion(), house)
    assert cards[name] == printed
    assert sorted(each[0] for each in cards.values()) == list("0112234")


@pytest.mark.rule("roberts-rebellion-roles.24")
@pytest.mark.parametrize(("kings", "starks"), [((F, F), HOST), (HOST, (F, K))])
def test_aerys_burns_a_unit_on_each_side_the_opponent_first(kings, starks):
    table = fight(rebellion(), ("aerys-ii-rr", *kings), ("stark", *starks))
    table.play_defaults()
    assert [(e.house, e.cause) for e in table.events("units-destroyed")] == [
        ("stark", "aerys-ii-rr"),
        (KING, "aerys-ii-rr"),
    ]


@pytest.mark.rule("roberts-rebellion-roles.41")
def test_jaime_cancels_aerys():
    table = fight(rebellion(), ("aerys-ii-rr", F, K), ("jaime-rr", F, K))
    table.play_defaults()
    assert table.events("units-destroyed") == []
    assert table.strengths() == (7, 5)


@pytest.mark.rule("roberts-rebellion-roles.63")
@pytest.mark.parametrize("card", ["aerys-ii-rr", "gregor-clegane-rr"])
def test_walder_frey_loses_no_unit(card):
    table = fight(rebellion(), (card, *HOST), ("walder-frey-rr", F, F))
    table.play_defaults()
    assert lost(table, "stark") == []


@pytest.mark.rule("roberts-rebellion-roles.29")
@pytest.mark.parametrize(("defenders", "burned"), [((F,), [SIEGE]), (HOST, [])])
def test_rossart_burns_the_winner(defenders, burned):
    table = fight(rebellion(), ("stark", SIEGE, K), ("rossart-rr", *defenders))
    if burned:
        table.answer("stark", [f"blackwater/stark/{SIEGE}"])
    table.play_defaults()
    assert [
        kind for e in table.events("units-destroyed") if e.cause == "rossart-rr" for kind in e.units
    ] == burned


@pytest.mark.parametrize(
    ("rule", "card", "wins", "theirs", "after"),
    [
        ("roberts-rebellion-roles.25", "rhaegar-rr", True, 5, (7, 3)),
        ("roberts-rebellion-roles.25", "rhaegar-rr", True, 1, (6, 0)),
        ("roberts-rebellion-roles.25", "rhaegar-rr", False, 5, (5, 5)),
        ("roberts-rebellion-roles.30", "varys-rr", False, 5, (8, 2)),
        ("roberts-rebellion-roles.30", "varys-rr", True, 2, (7, 0)),
        ("roberts-rebellion-roles.46", "randyll-tarly-rr", True, 5, (7, 5)),
        ("roberts-rebellion-roles.46", "randyll-tarly-rr", False, 5, (5, 5)),
        ("roberts-rebellion-roles.58", "elia-rr", False, 5, (8, 5)),
        ("roberts-rebellion-roles.58", "elia-rr", True, 5, (5, 5)),
    ],
)
def test_cards_that_bring_power(rule, card, wins, theirs, after):
    table = rebellion()
    table.state.houses["stark"].power = theirs
    own, other = (HOST, (F,)) if wins else ((F,), HOST)
    fight(table, (card, *own), ("stark", *other)).play_defaults()
    assert power(table, table.game.rules[HOUSE_CARDS][card].house, "stark") == after


@pytest.mark.parametrize(
    ("option", "card", "wins", "after"),
    [
        ("rhaegar-power", "rhaegar-rr", True, (9, 1)),
        ("varys-power", "varys-rr", False, (9, 1)),
        ("tarly-power", "randyll-tarly-rr", True, (9, 5)),
        ("elia-power", "elia-rr", False, (9, 5)),
    ],
)
def test_the_power_that_a_card_brings_is_an_option(option, card, wins, after):
    table = rebellion(options={option: 4})
    own, other = (HOST, (F,)) if wins else ((F,), HOST)
    fight(table, (card, *own), ("stark", *other)).play_defaults()
    printed = table.game.rules[HOUSE_CARDS][card]
    assert (power(table, printed.house, "stark"), "4 power" in printed.text) == (after, True)


def test_the_limit_on_eddard_is_an_option():
    table = fight(rebellion(options={"eddard-strength": 2}, stark=1), ("eddard-rr", F), ("martell", F))
    table.answer("stark", True)
    table.play_defaults()
    assert table.strengths()[0] == 1 + 4 + 2
    assert table.game.rules[HOUSE_CARDS]["eddard-rr"].text.endswith("at most 2.")


@pytest.mark.rule("roberts-rebellion-roles.26")
@pytest.mark.parametrize(("price", "after"), [(6, (4, 5)), (5, (5, 0))])
def test_barristan_must_have_the_price(price, after):
    table = beat(rebellion(options={"barristan-price": price}), "stark", "barristan-selmy-rr")
    table.play_defaults()
    assert points(table, KING) + power(table, KING) == after
    assert f"pay {price} power" in table.game.rules[HOUSE_CARDS]["barristan-selmy-rr"].text


@pytest.mark.rule("roberts-rebellion-roles.31")
def test_robert_marches_again():
    table = beat(rebellion(), "robert-rr", "stark")
    assert orders(table) == {"blackwater": "march"}
    assert table.asked == [("baratheon", "march")]


@pytest.mark.rule("roberts-rebellion-roles.32")
def test_jon_arryn_places_a_footman_within_supply():
    table = fight(rebellion(), ("jon-arryn-rr", *HOST), ("stark", F))
    table.play_defaults(until="footman-area")
    assert set(table.options("baratheon")) == {"storms-end", "the-eyrie", None}
    table.answer("baratheon", "the-eyrie")
    assert table.units("the-eyrie") == ["baratheon footman"]
    assert "footman-area" not in kinds_asked(fight(rebellion(), ("jon-arryn-rr", F), ("stark", *HOST)))


@pytest.mark.rule("roberts-rebellion-roles.33")
def test_stannis_cannot_be_forced_in_defence_only():
    assert "force" not in kinds_asked(fight(rebellion(), ("stark", *HOST), ("stannis-rr", F)))
    assert "force" in kinds_asked(fight(rebellion(), ("stannis-rr", F), ("stark", *HOST)))


@pytest.mark.rule("roberts-rebellion-roles.34")
def test_lyn_corbray_is_stronger_in_attack():
    table = fight(rebellion(), ("lyn-corbray-rr", F), ("stark", F))
    assert (table.strengths()[0], icons(table, "baratheon")) == (4, (1, 0))
    table = fight(rebellion(), ("stark", F), ("lyn-corbray-rr", F))
    assert (table.strengths()[1], icons(table, "baratheon")) == (3, (0, 0))


@pytest.mark.rule("roberts-rebellion-roles.35")
@pytest.mark.parametrize(("backed", "strengths"), [("baratheon", (3, 2)), (None, (2, 3))])
def test_davos_blanks_supporting_ships_if_he_is_supported(backed, strengths):
    backers = [("stark", "ironmans-bay", SHIP, "stark"), ("baratheon", "port-of-lannisport", SHIP, backed)]
    table = rebellion()
    table.put("baratheon", "lannisport", F)
    fight(table, ("davos-rr", SHIP), ("stark", SHIP), backers=backers, **AT_SEA)
    assert table.strengths() == strengths


@pytest.mark.rule("roberts-rebellion-roles.37")
def test_cressen_returns_another_card():
    table = rebellion()
    table.hold_only("baratheon", "maester-cressen-rr", "davos-rr")
    fight(table, ("maester-cressen-rr", F), ("stark", *HOST)).play_defaults(until="cressen-card")
    assert "maester-cressen-rr" not in table.options("baratheon")
    table.answer("baratheon", "stannis-rr")
    assert hand(table, "baratheon") == {"davos-rr", "stannis-rr"}


@pytest.mark.rule("roberts-rebellion-roles.40")
@pytest.mark.parametrize(("own", "theirs", "left"), [(5, 5, 3), (5, 3, 1), (5, 2, 1), (5, 1, 0), (4, 5, 4)])
def test_kevan_takes_a_second_point_but_never_the_last(own, theirs, left):
    assert points(beat(rebellion(lannister=own, martell=theirs), "kevan-rr", "martell"), "martell") == (left,)


@pytest.mark.rule("roberts-rebellion-roles.42")
@pytest.mark.parametrize(("start", "left", "swords"), [(5, 4, 0), (5, 2, 1), (5, 1, 2), (7, 1, 3)])
def test_quellon_gains_swords_as_points_go(start, left, swords):
    table = fight(
        rebellion(options={"points": start}, lannister=left), ("quellon-greyjoy-rr", F), ("stark", F)
    )
    assert icons(table, "lannister") == (swords, 0)


@pytest.mark.rule("roberts-rebellion-roles.45")
@pytest.mark.parametrize(("card", "gained"), [("mathis-rowan-rr", (2, 0)), ("leyton-hightower-rr", (0, 2))])
def test_mace_gains_the_icons_of_a_discard(card, gained):
    table = rebellion()
    everything = hand(table, "tyrell")
    table.hold_only("tyrell", "mace-rr", card)
    fight(table, ("mace-rr", F), ("stark", F)).answer("tyrell", card)
    table.play_defaults()
    assert (table.strengths()[0], icons(table, "tyrell")) == (5, gained)
    assert hand(table, "tyrell") == everything - {"mace-rr", card}


@pytest.mark.rule("roberts-rebellion-roles.47")
@pytest.mark.parametrize(
    ("purse", "pays", "after"), [(5, True, (4, 3)), (5, False, (5, 5)), (1, None, (5, 1))]
)
def test_olenna_sets_a_price_on_her_point(purse, pays, after):
    table = rebellion()
    table.state.houses["stark"].power = purse
    beat(table, "stark", "olenna-rr")
    if pays is not None:
        table.answer("stark", pays)
    assert table.asked == []
    assert points(table, "tyrell") + power(table, "stark") == after


def test_olennas_price_is_an_option():
    table = beat(rebellion(options={"olenna-price": 4}), "stark", "olenna-rr")
    table.answer("stark", True)
    assert points(table, "tyrell") + power(table, "stark") == (4, 1)


@pytest.mark.rule("roberts-rebellion-roles.49")
def test_paxter_is_stronger_at_sea():
    assert fight(rebellion(), ("tyrell", SHIP), ("stark", SHIP), **AT_SEA).strengths() == (4, 2)
    assert fight(rebellion(), ("tyrell", F), ("stark", F)).strengths() == (2, 2)


@pytest.mark.rule("roberts-rebellion-roles.52")
@pytest.mark.parametrize(("defenders", "gone"), [(HOST, ["arthur-dayne-rr"]), ((F,), [])])
def test_arthur_dayne_leaves_the_game_in_defeat(defenders, gone):
    table = fight(rebellion(), ("arthur-dayne-rr", F), ("stark", *defenders))
    table.play_defaults()
    assert table.state.removed_cards == gone


@pytest.mark.rule("roberts-rebellion-roles.54")
@pytest.mark.parametrize(
    ("theirs", "forced", "after"), [(5, True, (4, 4)), (1, True, (4, 1)), (5, False, (5, 5))]
)
def test_doran_takes_a_point_back_but_never_the_last(theirs, forced, after):
    table = force(fight(rebellion(stark=theirs), ("stark", *HOST), ("doran-rr", F)), forced)
    assert points(table, "martell", "stark") == after


@pytest.mark.rule("roberts-rebellion-roles.59", "roberts-rebellion-roles.61")
@pytest.mark.parametrize(("garrison", "left"), [(0, 1), (2, 0)])
def test_stark_at_bay(garrison, left):
    """The fourth example."""
    table = rebellion(stark=1)
    backers = [("lannister", "karhold", K, "lannister")]
    fight(table, ("tywin-rr", *HOST), ("eddard-rr", F), "winterfell", "moat-cailin", garrison, backers)
    table.answer("stark", True)
    assert "force" not in kinds_asked(table)
    assert table.strengths() == (12, 8 + 1 + garrison)
    assert points(table, "stark") == (left,)


@pytest.mark.rule("roberts-rebellion-roles.59")
def test_eddard_adds_at_most_four_and_only_once():
    table = fight(rebellion(options={"points": 7}, stark=1), ("eddard-rr", F), ("martell", F))
    table.answer("stark", True)
    table.play_defaults()
    assert table.strengths()[0] == 9
    table.hold_only("stark", "eddard-rr", "brandon-rr")
    assert fight(table, ("eddard-rr", F), ("tyrell", F), "karhold", "castle-black").strengths()[0] == 5


@pytest.mark.rule("roberts-rebellion-roles.61")
@pytest.mark.parametrize(
    ("left", "held", "played"),
    [
        (2, "howland-reed-rr", "brandon-rr"),
        (1, "brandon-rr", "howland-reed-rr"),
        (1, "eddard-rr", "brandon-rr"),
    ],
)
def test_howland_reed_guards_only_the_last_point_and_only_from_the_hand(left, held, played):
    table = rebellion(stark=left)
    table.hold_only("stark", held, played)
    assert points(beat(table, "martell", played), "stark") == (left - 1,)


@pytest.mark.rule("roberts-rebellion-roles.60")
@pytest.mark.parametrize(("backed", "strength"), [("stark", 6), (None, 4)])
def test_hoster_tully_gains_by_support(backed, strength):
    table = fight(
        rebellion(), ("hoster-tully-rr", F), ("martell", F), backers=[("stark", "the-reach", F, backed)]
    )
    assert table.strengths()[0] == strength


@pytest.mark.rule("roberts-rebellion-roles.65")
def test_lyanna_picks_the_next_card_only():
    table = fight(rebellion(), ("lyanna-rr", F), ("martell", K))
    table.play_defaults()
    table.state.round = 2
    table.run(westeros_phase(), westeros_phase())
    assert [house for house, kind in table.play_defaults() if kind == "pick-card"] == ["stark", KING]
