"""Placing orders, and the Messenger Raven."""

import pytest

from moothall.engine.checks import check_match
from moothall.games.thrones.steps.planning import assign_orders, reveal_orders
from moothall.games.thrones.steps.raven import use_raven
from moothall.games.thrones.steps.round import planning_phase
from moothall.games.thrones.steps.westeros import westeros_card
from moothall.games.thrones.testing import Table
from moothall.games.thrones.wildlings import wildling_attack
from tests.games.thrones.shortcuts import HOUSES, bid, orders, panel, play_defaults, refused

PLAIN = {
    "march-minus-one": 1,
    "march": 1,
    "defense-plus-one": 2,
    "support": 2,
    "raid": 2,
    "consolidate-power": 2,
}
SPECIAL = [
    "march-plus-one",
    "defense-plus-two",
    "support-plus-one",
    "special-raid",
    "special-consolidate-power",
]
ALL_PLAIN = [token for token, count in PLAIN.items() for _ in range(count)]
LANDS = [
    *("karhold", "castle-black", "the-stony-shore", "widows-watch", "the-twins", "the-fingers"),
    *("blackwater", "kingswood", "stoney-sept", "searoad-marches", "the-boneway", "salt-shore"),
]
PASS = {"action": None}


def occupying(house, count, table=None):
    table = table or Table()
    for number, area in enumerate(LANDS[:count]):
        table.put(house, area, "footman" if number < 10 else "knight")
    return table


def placing(*tokens):
    return dict(zip(LANDS, tokens, strict=False))


def seen(table, *seats):
    return {
        piece.area: piece.art for piece in table.match.view(*seats).scene().pieces if piece.spot == "order"
    }


def swap(area, order):
    return {"action": "swap", "area": area, "order": order}


@pytest.mark.rule("T.planning.1", "T.setup.3")
@pytest.mark.parametrize(("token", "count"), [*PLAIN.items(), *((token, 1) for token in SPECIAL)])
def test_how_many_of_each_token_a_house_has(token, count):
    table = occupying("lannister", 3)
    table.run(assign_orders(), reveal_orders())
    fillers = [other for other in PLAIN if other != token]
    too_many = [*[token] * (count + 1), *fillers][:3]
    assert refused(table, "lannister", placing(*too_many)).rule == "T.planning.1"
    table.answer("lannister", placing(*[*[token] * count, *fillers][:3]))
    assert list(orders(table).values()).count(token) == count


@pytest.mark.rule("T.planning.1", "T.planning.3")
def test_a_house_without_stars_is_denied_just_the_five_special_orders():
    table = occupying("greyjoy", 1)
    table.run(assign_orders())
    assert set(table.options("greyjoy")) == set(PLAIN)
    assert {refused(table, "greyjoy", placing(token)).rule for token in SPECIAL} == {"T.planning.3"}
    assert refused(table, "greyjoy", placing("march-plus-two")).rule == "T.planning.1"


@pytest.mark.rule("T.planning.2", "P.15")
@pytest.mark.parametrize(
    ("skipped", "named"), [("port-of-lannisport", "Port of Lannisport"), ("karhold", "Karhold")]
)
def test_every_area_with_units_needs_an_order_even_for_the_ravens_holder(skipped, named):
    table = Table()
    table.put("lannister", "karhold", "footman")
    table.put("lannister", "port-of-lannisport", "ship")
    table.run(planning_phase())
    partial = {area: "raid" for area in ("karhold", "port-of-lannisport") if area != skipped}
    refusal = refused(table, "lannister", partial)
    assert refusal.rule == "T.planning.2"
    assert named in refusal.reason


@pytest.mark.rule("T.planning.2")
@pytest.mark.parametrize("area", ["winterfell", "pyke", "seagard", "nowhere"])
def test_no_order_goes_where_the_house_has_no_unit(area):
    table = occupying("stark", 1)
    table.put("greyjoy", "pyke", "footman")
    table.run(assign_orders())
    assert refused(table, "stark", {"karhold": "raid", area: "raid"}).rule == "T.planning.2"


@pytest.mark.rule("T.planning.2", "T.planning.6", "T.open.2", "T.open.1")
def test_orders_are_placed_at_once_in_secret_and_revealed_together():
    table = Table(bare=False)
    table.run(planning_phase())
    assert table.asked == [(house, "orders") for house in HOUSES]
    for house in reversed(HOUSES[1:]):
        table.answer(house, table.question(house).form.default())
    assert set(seen(table, "baratheon").values()) <= {"order-back"}
    assert table.match.view("baratheon").sealed == []
    check_match(table.match, "baratheon")
    play_defaults(table, until="raven")
    assert seen(table) == orders(table)
    assert orders(table).keys() == table.state.units.keys()


@pytest.mark.rule("T.planning.4")
def test_an_order_may_be_placed_where_it_can_do_nothing():
    table = Table()
    table.put("stark", "bay-of-ice", "ship")
    table.put("stark", "port-of-winterfell", "ship")
    table.run(planning_phase())
    useless = {"bay-of-ice": "consolidate-power", "port-of-winterfell": "defense-plus-one"}
    table.answer("stark", useless)
    assert orders(table) == useless


@pytest.mark.rule("T.planning.5")
@pytest.mark.parametrize(
    ("house", "banned", "tokens"),
    [
        ("greyjoy", [], ALL_PLAIN),
        ("baratheon", [], [*ALL_PLAIN, "special-raid"]),
        ("baratheon", ["raid"], [*(token for token in ALL_PLAIN if token != "raid"), "march-plus-one"]),
    ],
)
def test_a_house_short_of_tokens_places_all_it_can_where_it_likes(house, banned, tokens):
    table = occupying(house, 12)
    table.state.banned = banned
    table.run(planning_phase())
    assert refused(table, house, placing(*tokens[:-1])).rule == "T.planning.5"
    chosen = dict(zip(reversed(LANDS), tokens, strict=False))
    table.answer(house, chosen)
    assert orders(table) == chosen


@pytest.mark.rule("T.planning.5")
def test_a_house_with_just_enough_tokens_holds_nobody_up():
    table = occupying("greyjoy", 10)
    table.put("tyrell", "highgarden", "footman")
    table.run(assign_orders())
    assert table.asked == [("greyjoy", "orders"), ("tyrell", "orders")]


@pytest.mark.rule("T.planning.5", "T.open.2")
def test_in_a_short_round_each_house_sees_where_those_before_it_placed_but_not_what():
    table = occupying("greyjoy", 11)
    table.put("stark", "winterfell", "footman")
    table.put("tyrell", "highgarden", "footman")
    table.run(planning_phase())
    assert table.asked == [("stark", "orders")]
    table.answer("stark", {"winterfell": "march"})
    assert table.asked == [("greyjoy", "orders")]
    table.answer("greyjoy", placing(*ALL_PLAIN))
    assert table.asked == [("tyrell", "orders")]
    assert seen(table, "tyrell") == dict.fromkeys(["winterfell", *LANDS[:10]], "order-back")
    assert seen(table, "stark")["winterfell"] == "march"
    for seat in ("stark", "greyjoy", "tyrell"):
        check_match(table.match, seat)
    table.answer("tyrell", {"highgarden": "raid"})
    assert seen(table) == {"winterfell": "march", "highgarden": "raid"} | placing(*ALL_PLAIN)


def with_the_raven(*tokens, card=None):
    """Lannister has the Raven, three stars and these orders."""
    table = occupying("lannister", len(tokens))
    table.put("stark", "winterfell", "footman")
    table.stack("wildlings", "silence-at-the-wall", "crow-killers", "mammoth-riders")
    table.run(*([westeros_card(card)] if card else []), planning_phase())
    table.answer("lannister", placing(*tokens))
    table.answer("stark", {"winterfell": "march"})
    assert table.asked == [("lannister", "raven")]
    return table


@pytest.mark.rule("T.planning.7", "T.planning.8", "T.influence.6")
@pytest.mark.parametrize(
    ("use", "token"), [(PASS, "raid"), (swap("karhold", "special-raid"), "special-raid")]
)
def test_the_raven_swaps_once_or_does_nothing(use, token):
    table = with_the_raven("raid")
    table.answer("lannister", use)
    assert (orders(table), table.asked) == ({"karhold": token, "winterfell": "march"}, [])
    assert panel(table, "scouted", "lannister") is None


@pytest.mark.rule("T.planning.7")
def test_the_raven_does_not_both_scout_and_swap():
    table = with_the_raven("raid")
    refused(table, "lannister", swap("karhold", "march") | {"action": "scout"})
    table.answer("lannister", {"action": "scout"})
    table.answer("lannister", "top")
    assert table.asked == []


@pytest.mark.rule("T.planning.8", "P.15")
@pytest.mark.parametrize("area", ["winterfell", "lannisport"])
def test_the_raven_swaps_only_an_order_that_its_holder_has_placed(area):
    assert refused(with_the_raven("raid"), "lannister", swap(area, "support")).rule == "T.planning.8"


@pytest.mark.rule("T.planning.8")
def test_the_new_order_must_be_unused_and_within_the_stars():
    table = with_the_raven("march", "special-raid", "support-plus-one", "defense-plus-two")
    refused(table, "lannister", swap("castle-black", "march"))
    assert refused(table, "lannister", swap("karhold", "march-plus-one")).rule == "T.planning.8"
    table.answer("lannister", swap("castle-black", "march-plus-one"))
    assert orders(table)["castle-black"] == "march-plus-one"


@pytest.mark.rule("T.planning.8", "P.14")
@pytest.mark.parametrize("token", ["raid", "special-raid"])
def test_the_raven_obeys_the_rounds_ban(token):
    table = with_the_raven("march", card="sea-of-storms")
    assert refused(table, "lannister", swap("karhold", token)).rule == "T.planning.8"


def scouted(table, *seats):
    shown = panel(table, "scouted", *seats)
    return shown and shown.cards[0].title


@pytest.mark.rule("T.planning.9", "T.open.2")
@pytest.mark.parametrize(
    ("where", "told", "next_card"),
    [("top", "on top", "silence-at-the-wall"), ("bottom", "bottom", "crow-killers")],
)
def test_the_scout_alone_sees_the_card_and_everyone_sees_where_it_goes(where, told, next_card):
    table = with_the_raven("raid")
    table.answer("lannister", {"action": "scout"})
    assert (scouted(table, "lannister"), scouted(table, "stark")) == ("Silence at the Wall", None)
    check_match(table.match, "stark")
    table.answer("lannister", where)
    assert "Silence at the Wall" in " ".join(table.log("lannister"))
    assert "Silence" not in " ".join(table.log("stark"))
    assert told in table.log("stark")[-1]
    assert "silence-at-the-wall" not in str(table.match.view("stark").state())
    assert table.state.wildling_deck[0].face == next_card
    assert table.state.wildling_deck[0 if where == "top" else -1].face == "silence-at-the-wall"


@pytest.mark.rule("P.33")
def test_the_scout_remembers_the_card_until_it_is_played_and_never_learns_the_next():
    table = with_the_raven("raid")
    table.answer("lannister", {"action": "scout"})
    table.answer("lannister", "top")
    table.run(wildling_attack(2, None))
    assert scouted(table, "lannister") == "Silence at the Wall"
    assert "crow-killers" not in str(table.match.view("lannister").state())
    bid(table, stark=2)
    assert scouted(table, "lannister") is None
    assert "crow-killers" not in str(table.match.view("lannister").state())


@pytest.mark.rule("P.33")
def test_burying_a_card_shows_nothing_of_the_next():
    table = Table()
    table.stack("wildlings", "silence-at-the-wall", "crow-killers")
    table.run(use_raven())
    table.answer("lannister", {"action": "scout"})
    table.answer("lannister", "bottom")
    assert scouted(table, "lannister") is None
    assert "crow-killers" not in str(table.match.view("lannister").state())
