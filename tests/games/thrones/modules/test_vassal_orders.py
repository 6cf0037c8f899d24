"""A vassal's orders, and what a family may not do to its own."""

import pytest

from moothall.games.thrones.state import Garrison
from moothall.games.thrones.steps.march import marches
from moothall.games.thrones.steps.raid import raids
from moothall.games.thrones.steps.round import planning_phase
from moothall.games.thrones.steps.westeros import westeros_card
from tests.games.thrones.battles import HOUND, SHIP, F, K, march, moving, play, refused, strengths
from tests.games.thrones.modules.staging import charge, seats_asked, with_vassals
from tests.games.thrones.shortcuts import orders, play_defaults, powers

EITHER, MUSTER, WALL = "raid-support-plus-one", "defense-muster", "defense-plus-three"
FOUR = {"march", WALL, EITHER, MUSTER}


def ordering(*cards):
    """Baratheon is about to give Tyrell its orders."""
    table = with_vassals("sea-orders", bare=False)
    table.run(*map(westeros_card, cards), planning_phase())
    play_defaults(table, until="vassal-orders")
    return table


@pytest.mark.rule("TX.vassal.8")
def test_a_vassal_has_one_each_of_four_tokens_even_at_sea():
    table = ordering()
    offered = {choice.path[0]: set(choice.options) for choice in table.question("tyrell").form.choices({})}
    assert offered == dict.fromkeys(["highgarden", "dornish-marches", "redwyne-straits"], FOUR)
    for wrong in ({"redwyne-straits": "sea-march"}, {"highgarden": WALL, "dornish-marches": WALL}):
        assert refused(table, "tyrell", wrong) == "T.planning.1"


@pytest.mark.rule("TX.vassal.9")
def test_commanders_place_up_to_two_orders_face_down_after_the_players():
    table = ordering()
    assert (seats_asked(table), table.state.orders) == ([("baratheon", "tyrell")], {})
    two = {"highgarden": WALL, "dornish-marches": "march"}
    assert refused(table, "tyrell", two | {"redwyne-straits": EITHER}) == "TX.vassal.9"
    assert refused(table, "tyrell", {"oldtown": WALL}) == "T.planning.2"
    table.answer("tyrell", two)
    assert seats_asked(table) == [("lannister", "martell")]
    seen = [table.match.view(seat).game.state.planned["highgarden"].value for seat in ("baratheon", "stark")]
    assert (seen[0].token, seen[1]) == (WALL, None)
    table.answer("martell", {})
    assert {a: o.token for a, o in table.state.orders.items() if o.house in ("tyrell", "martell")} == two


@pytest.mark.rule("TX.vassal.20")
def test_the_raven_cannot_swap_a_vassals_order():
    table = ordering()
    table.answer("tyrell", {})
    table.answer("martell", {"sunspear": WALL})
    assert refused(table, "lannister", {"action": "swap", "area": "sunspear", "order": "march"})


@pytest.mark.rule("TX.vassal.14")
@pytest.mark.parametrize(
    ("card", "banned"),
    [
        ("storm-of-swords", {WALL, MUSTER}),
        ("feast-for-crows", set()),
        ("sea-of-storms", set()),
        ("web-of-lies", set()),
    ],
)
def test_only_a_ban_on_defense_takes_whole_tokens_away(card, banned):
    assert set(ordering(card).options("tyrell")) == FOUR - banned


@pytest.mark.rule("TX.vassal.11", "TX.vassal.14")
@pytest.mark.parametrize(
    ("card", "may_raid", "support"),
    [("last-days-of-summer", True, 2), ("sea-of-storms", False, 2), ("web-of-lies", True, 0)],
)
def test_an_unused_raid_stays_to_support_unless_that_half_is_banned(card, may_raid, support):
    table = with_vassals()
    table.put("tyrell", "the-reach", F)
    table.put("baratheon", "stoney-sept", F)
    table.put("lannister", "blackwater", F)
    table.put("lannister", "kingswood", F)
    table.run(westeros_card(card), planning_phase(), raids(), marches())
    play_defaults(table, until="orders")
    table.answer("baratheon", {"stoney-sept": "march"})
    table.answer("lannister", {"blackwater": "defense-plus-one", "kingswood": "consolidate-power"})
    table.answer("tyrell", {"the-reach": EITHER})
    table.answer("lannister", {"action": None})
    assert (table.asked == [("tyrell", "raid")]) == may_raid
    if may_raid:
        table.answer("tyrell", {"from": "the-reach", "target": None})
    march(table, "stoney-sept", {"blackwater": [F]})
    play_defaults(table, until="house-card")
    play(table, "melisandre", HOUND)
    assert strengths(table) == (2 + support, 4)


@pytest.mark.rule("TX.vassal.11", "TX.vassal.12")
def test_a_vassals_pillage_spends_its_order_and_profits_nobody():
    table = with_vassals()
    table.put("tyrell", "the-reach", F, order=EITHER)
    table.put("lannister", "blackwater", F, order="consolidate-power")
    table.run(raids())
    table.answer("tyrell", {"from": "the-reach", "target": "blackwater"})
    assert (orders(table), [powers(table)[h] for h in ("lannister", "tyrell", "stark")]) == ({}, [4, 0, 5])


@pytest.mark.rule("TX.vassal.11", "TX.vassal.13")
@pytest.mark.parametrize(
    ("raid", "token", "removed"),
    [("raid", EITHER, True), ("raid", MUSTER, False), ("special-raid", MUSTER, True), ("raid", WALL, False)],
)
def test_which_raids_remove_a_vassals_order(raid, token, removed):
    table = with_vassals()
    table.put("lannister", "blackwater", F, order=raid)
    table.put("tyrell", "the-reach", F, order=token)
    table.run(raids())
    play_defaults(table)
    assert ("the-reach" not in orders(table), powers(table)["lannister"]) == (removed, 5)


@pytest.mark.rule("TX.vassal.8", "TX.vassal.13")
@pytest.mark.parametrize(("token", "bonus"), [(WALL, 3), (MUSTER, 1), (EITHER, 0)])
def test_what_each_order_adds_to_a_defence(token, bonus):
    table = with_vassals()
    table.put("lannister", "stoney-sept", F, order="march")
    table.put("tyrell", "blackwater", F, order=token)
    charge(table, "varys")
    play(table, HOUND, "varys")
    assert strengths(table) == (3, 1 + bonus)


@pytest.mark.rule("TX.vassal.10")
def test_a_vassal_marches_at_its_own_place_in_turn_order():
    table = with_vassals(tyrell="baratheon", martell="greyjoy")
    for house, area in [("tyrell", "oldtown"), ("martell", "yronwood"), ("greyjoy", "pyke")]:
        table.put(house, area, F, order="march")
    table.put("greyjoy", "ironmans-bay", SHIP)
    table.run(marches())
    assert [house for house, _ in play_defaults(table)] == ["martell", "greyjoy", "tyrell"]


@pytest.mark.rule("TX.vassal.5")
@pytest.mark.parametrize(("house", "kin"), [("stark", "tyrell"), ("tyrell", "stark"), ("tyrell", "martell")])
@pytest.mark.parametrize("held_by", ["unit", "token", "home", "garrison"])
def test_no_march_into_what_the_family_holds(house, kin, held_by):
    table = with_vassals(martell="stark")
    table.put(house, "stoney-sept", F, order="march")
    if held_by == "unit":
        table.put(kin, "blackwater", F)
    elif held_by == "garrison":
        table.state.garrisons["blackwater"] = Garrison(kin, 2)
    else:
        (table.state.power_tokens if held_by == "token" else table.state.homes)["blackwater"] = kin
    table.run(marches())
    assert refused(table, house, moving("stoney-sept", {"blackwater": [F]})) == "T.march.3"


@pytest.mark.rule("TX.vassal.5")
@pytest.mark.parametrize(
    ("house", "token", "kin"), [("stark", "raid", "tyrell"), ("tyrell", EITHER, "stark")]
)
def test_no_raid_on_the_family(house, token, kin):
    table = with_vassals()
    table.put(house, "blackwater", F, order=token)
    table.put(kin, "harrenhal", F, order="support")
    table.put("lannister", "the-reach", F, order="support")
    table.run(raids())
    assert table.options(house, {"from": "blackwater"}) == ["the-reach", None]


@pytest.mark.rule("TX.vassal.5")
def test_no_retreat_into_what_the_family_holds():
    table = with_vassals()
    table.put("lannister", "stoney-sept", K, order="march")
    table.put("tyrell", "blackwater", F)
    table.state.power_tokens["harrenhal"] = "stark"
    charge(table, "varys")
    play(table, HOUND, "varys")
    assert refused(table, "tyrell", "harrenhal") == "T.retreat.3"


@pytest.mark.rule("TX.vassal.6")
@pytest.mark.parametrize(("backer", "kin"), [("stark", "tyrell"), ("tyrell", "stark"), ("martell", "tyrell")])
def test_the_family_backs_its_own_or_nobody(backer, kin):
    table = with_vassals(martell="stark")
    table.put("lannister", "stoney-sept", K, order="march")
    table.put(kin, "blackwater", F)
    table.put(backer, "harrenhal", F, order="support")
    charge(table)
    assert table.options(backer) == [kin, None]
    assert table.question(backer).form.default() == {"harrenhal": kin}
    assert refused(table, backer, {"harrenhal": "lannister"})


@pytest.mark.rule("TX.vassal.7")
@pytest.mark.parametrize(("army", "fleet"), [("stark", "tyrell"), ("tyrell", "stark")])
def test_ships_carry_only_their_own_house(army, fleet):
    table = with_vassals()
    table.put(army, "oldtown", F, order="march")
    table.put(fleet, "redwyne-straits", SHIP)
    table.run(marches())
    assert refused(table, army, moving("oldtown", {"the-arbor": [F]})) == "T.march.3"


@pytest.mark.rule("TX.vassal.16")
@pytest.mark.parametrize(
    ("origin", "units", "to"),
    [
        ("highgarden", [F], "oldtown"),
        ("the-reach", [F, F], "blackwater"),
        ("sunset-sea", [SHIP], "bay-of-ice"),
    ],
)
def test_no_token_is_left_at_home_at_sea_or_beside_a_unit(origin, units, to):
    table = with_vassals()
    table.put("tyrell", origin, *units, order="march")
    table.run(marches())
    march(table, origin, {to: units[:1]})
    assert table.state.power_tokens == {}


@pytest.mark.rule("TX.vassal.17")
def test_a_vassals_ships_march_out_of_a_port_but_not_in():
    table = with_vassals()
    table.put("martell", "port-of-sunspear", SHIP, order="march")
    table.put("tyrell", "redwyne-straits", SHIP, order="march")
    table.put("tyrell", "oldtown", F)
    table.run(marches())
    march(table, "port-of-sunspear", {"east-summer-sea": [SHIP]})
    assert table.units("east-summer-sea") == ["martell ship"]
    assert refused(table, "tyrell", moving("redwyne-straits", {"port-of-oldtown": [SHIP]})) == "T.march.3"


@pytest.mark.rule("TX.vassal.17")
def test_a_vassals_ships_may_retreat_into_its_port():
    table = with_vassals()
    table.put("lannister", "west-summer-sea", SHIP, order="march")
    table.put("tyrell", "redwyne-straits", SHIP)
    table.put("tyrell", "oldtown", F)
    charge(table, "varys", origin="west-summer-sea", area="redwyne-straits")
    play(table, HOUND, "varys")
    assert table.units("port-of-oldtown") == ["tyrell ship routed"]


@pytest.mark.rule("TX.vassal.17")
def test_a_vassal_captures_ships_in_a_port():
    table = with_vassals()
    table.put("tyrell", "highgarden", F, order="march")
    table.state.power_tokens["oldtown"] = "lannister"
    table.put("lannister", "port-of-oldtown", SHIP, SHIP)
    charge(table, origin="highgarden", area="oldtown")
    table.answer("tyrell", 2)
    assert table.units("port-of-oldtown") == ["tyrell ship"] * 2
