import pytest

from moothall.games.thrones.steps.westeros import westeros_card
from moothall.games.thrones.testing import Table
from tests.games.thrones.shortcuts import HOUSES, bid, levy, play_defaults, powers, refused

NORTH = ["castle-black", "the-stony-shore", "widows-watch", "the-twins", "the-fingers"]


@pytest.fixture
def table():
    table = Table()
    for house in table.state.houses.values():
        house.supply = 6
    return table


def attack(table, threat, *cards):
    table.state.threat = threat
    table.stack("wildlings", *cards)
    table.run(westeros_card("wildlings-attack"))


def win(table, *cards, highest="stark"):
    attack(table, 4, *cards)
    bid(table, **{highest: 3, "martell": 1})


def lose(table, card, lowest="stark"):
    attack(table, 12, card)
    bid(table, **{house: 1 for house in HOUSES if house != lowest})


def discarding(table, house, *cards):
    own = table.state.houses[house]
    own.hand, own.discards = [card for card in own.hand if card not in cards], list(cards)
    return own


def holding(table, house, *cards):
    return discarding(table, house, *(card for card in table.state.houses[house].hand if card not in cards))


def spread(table, house, kind, count):
    for number in range(count):
        table.put(house, NORTH[number % len(NORTH)], kind)


@pytest.mark.rule("T.wildlings.9")
@pytest.mark.parametrize("fight", [win, lose])
def test_silence_at_the_wall_touches_nobody(fight):
    def position():
        state = table.match.view().state()["thrones"]
        houses = [(own["supply"], own["hand"]) for own in state["houses"].values()]
        return state["units"], state["tracks"], houses

    table = Table(bare=False)
    before = position()
    fight(table, "silence-at-the-wall")
    assert (position(), table.asked) == (before, [])


@pytest.mark.rule("T.wildlings.10", "T.wildlings.11")
@pytest.mark.parametrize(
    ("bids", "supplies"), [({"stark": 3, "tyrell": 3}, [2, 2, 3]), ({"lannister": 5}, [2, 1, 0])]
)
def test_preemptive_raid_brings_a_second_attack_of_six_without_the_highest_bidder(bids, supplies):
    table = Table()
    table.state.houses["stark"].supply = 2
    win(table, "preemptive-raid", "rattleshirts-raiders", highest="baratheon")
    assert (table.asked, table.state.threat) == ([(house, "bid") for house in HOUSES[1:]], 0)
    bid(table, **bids)
    assert "baratheon" not in table.options("baratheon")
    table.answer("baratheon", "tyrell")
    levels = [table.state.houses[house].supply for house in ("baratheon", "stark", "tyrell")]
    assert levels == supplies
    assert (table.state.threat, table.asked) == (0, [])


@pytest.mark.rule("T.wildlings.10")
def test_preemptive_raid_can_cost_the_lowest_bidder_two_units(table):
    table.put("stark", "karhold", "footman", "knight")
    table.put("stark", "bay-of-ice", "ship")
    table.put("tyrell", "highgarden", "footman")
    lose(table, "preemptive-raid")
    table.answer("stark", "destroy-units")
    refused(table, "stark", ["bay-of-ice/stark/ship"])
    table.answer("stark", ["bay-of-ice/stark/ship", "karhold/stark/knight"])
    assert {area: table.units(area) for area in table.state.units} == {
        "karhold": ["stark footman"],
        "highgarden": ["tyrell footman"],
    }


@pytest.mark.rule("T.wildlings.10", "T.influence.1")
def test_preemptive_raid_can_cost_two_places_on_the_best_track(table):
    lose(table, "preemptive-raid")
    table.answer("stark", "lose-influence")
    assert table.state.tracks["kings-court"] == [
        "lannister",
        "martell",
        "baratheon",
        "stark",
        "tyrell",
        "greyjoy",
    ]
    assert (table.state.tracks["iron-throne"], table.asked) == (HOUSES, [])


@pytest.mark.rule("T.wildlings.11")
def test_the_throne_picks_between_equally_good_tracks(table):
    lose(table, "preemptive-raid", lowest="martell")
    table.answer("martell", "lose-influence")
    refused(table, "baratheon", "iron-throne")
    table.answer("baratheon", "fiefdoms")
    assert [order.index("martell") + 1 for order in table.state.tracks.values()] == [4, 5, 3]


@pytest.mark.rule("T.wildlings.12")
@pytest.mark.parametrize(("knights", "most"), [(0, 2), (4, 1)])
def test_crow_killers_let_the_highest_bidder_knight_two_footmen_from_stock(table, knights, most):
    spread(table, "stark", "knight", knights)
    table.put("stark", "karhold", "footman", "footman", "footman")
    win(table, "crow-killers")
    refused(table, "stark", ["karhold/stark/footman"] * (most + 1))
    assert table.question("stark").form.check([]) == []
    table.answer("stark", ["karhold/stark/footman"] * most)
    assert table.units("karhold") == ["stark footman"] * (3 - most) + ["stark knight"] * most


@pytest.mark.rule("T.wildlings.12")
def test_crow_killers_unhorse_all_the_lowest_bidders_knights_and_two_of_each_other(table):
    table.put("stark", "karhold", "knight", "knight", "knight", "siege-engine")
    table.put("tyrell", "highgarden", "knight", "knight")
    table.put("tyrell", "oldtown", "knight")
    table.put("martell", "sunspear", "knight")
    lose(table, "crow-killers")
    refused(table, "tyrell", ["oldtown/tyrell/knight"])
    table.answer("tyrell", ["oldtown/tyrell/knight", "highgarden/tyrell/knight"])
    assert table.units("karhold") == ["stark footman"] * 3 + ["stark siege-engine"]
    assert table.units("highgarden") + table.units("oldtown") == [
        "tyrell footman",
        "tyrell knight",
        "tyrell footman",
    ]
    assert table.units("sunspear") == ["martell footman"]


@pytest.mark.rule("T.wildlings.12", "P.24")
@pytest.mark.parametrize("lowest", ["stark", "tyrell"])
def test_a_knight_with_no_footman_in_stock_is_destroyed(table, lowest):
    spread(table, "stark", "footman", 9)
    table.put("stark", "karhold", "knight")
    table.put("stark", "moat-cailin", "knight")
    lose(table, "crow-killers", lowest)
    table.answer("stark", ["karhold/stark/knight"])
    assert (table.units("karhold"), table.units("moat-cailin")) == ([], ["stark footman"])


@pytest.mark.rule("T.wildlings.13")
@pytest.mark.parametrize(("before", "after"), [(1, 2), (6, 6)])
def test_rattleshirt_raises_the_highest_bidders_supply_until_the_next_recount(table, before, after):
    table.state.houses["stark"].supply = before
    win(table, "rattleshirts-raiders")
    assert table.state.houses["stark"].supply == after
    table.run(westeros_card("supply"))
    assert table.state.houses["stark"].supply == 1


@pytest.mark.rule("T.wildlings.13")
@pytest.mark.parametrize(("before", "after"), [(5, 3), (1, 0)])
def test_rattleshirt_cuts_supply_and_the_houses_reconcile(table, before, after):
    table.state.houses["stark"].supply, table.state.houses["martell"].supply = before, 0
    table.state.houses["tyrell"].supply = 1
    table.put("tyrell", "highgarden", "footman", "footman", "knight")
    lose(table, "rattleshirts-raiders")
    table.answer("tyrell", ["highgarden/tyrell/knight"])
    assert [table.state.houses[house].supply for house in HOUSES] == [5, 5, after, 0, 5, 0]


@pytest.mark.rule("T.wildlings.14")
def test_massing_returns_the_highest_bidders_discards(table):
    stark = discarding(table, "stark", "eddard-stark", "robb-stark")
    martell = discarding(table, "martell", "darkstar")
    win(table, "massing-on-the-milkwater")
    assert (len(stark.hand), stark.discards, martell.discards) == (7, [], ["darkstar"])


@pytest.mark.rule("T.wildlings.14")
@pytest.mark.parametrize(
    ("hand", "kept"),
    [
        (["eddard-stark", "robb-stark", "catelyn-stark"], {"robb-stark", "catelyn-stark"}),
        (["roose-bolton", "greatjon-umber", "catelyn-stark"], {"catelyn-stark"}),
        (["roose-bolton", "greatjon-umber"], {"roose-bolton", "greatjon-umber"}),
        (["eddard-stark"], {"eddard-stark"}),
    ],
)
def test_massing_takes_the_lowest_bidders_strongest_cards(table, hand, kept):
    stark = holding(table, "stark", *hand)
    lose(table, "massing-on-the-milkwater")
    assert (set(stark.hand), len(stark.discards)) == (kept, 7 - len(kept))


@pytest.mark.rule("T.wildlings.14")
def test_massing_takes_a_card_of_their_choice_from_others_with_two_or_more(table):
    baratheon = holding(table, "baratheon", "patchface")
    lannister = holding(table, "lannister", "the-hound", "tywin-lannister")
    lose(table, "massing-on-the-milkwater")
    refused(table, "lannister", None)
    refused(table, "lannister", "cersei-lannister")
    table.answer("lannister", "tywin-lannister")
    assert (baratheon.hand, lannister.hand) == (["patchface"], ["the-hound"])
    assert [house for house, _ in play_defaults(table)] == ["martell", "greyjoy", "tyrell"]


@pytest.mark.rule("T.wildlings.15", "T.influence.1", "T.influence.7")
def test_a_king_beyond_the_wall_puts_the_highest_bidder_first_on_a_track(table):
    win(table, "a-king-beyond-the-wall")
    assert table.options("stark") == ["iron-throne", "fiefdoms", "kings-court"]
    table.answer("stark", "fiefdoms")
    assert table.state.tracks["fiefdoms"] == [
        "stark",
        "greyjoy",
        "tyrell",
        "martell",
        "baratheon",
        "lannister",
    ]
    table.run(westeros_card("put-to-the-sword"))
    assert table.asked == [("stark", "decree")]


@pytest.mark.rule("T.wildlings.15", "T.wildlings.6")
def test_a_king_beyond_the_wall_sends_the_lowest_bidder_last_and_the_others_after_it(table):
    lose(table, "a-king-beyond-the-wall", lowest="baratheon")
    assert [order[-1] for order in table.state.tracks.values()] == ["baratheon"] * 3
    refused(table, "lannister", "iron-throne")
    for house, track in zip(HOUSES[1:], ["kings-court", "fiefdoms"] * 3, strict=False):
        table.answer(house, track)
    assert table.state.tracks == {
        "iron-throne": ["lannister", "stark", "martell", "greyjoy", "tyrell", "baratheon"],
        "fiefdoms": ["tyrell", "martell", "lannister", "baratheon", "stark", "greyjoy"],
        "kings-court": ["stark", "greyjoy", "baratheon", "lannister", "martell", "tyrell"],
    }


@pytest.mark.rule("T.wildlings.16")
@pytest.mark.parametrize(
    ("pick", "left"), [("robb-stark", ["eddard-stark"]), (None, ["eddard-stark", "robb-stark"])]
)
def test_mammoth_riders_let_the_highest_bidder_take_back_a_card(table, pick, left):
    stark = discarding(table, "stark", "eddard-stark", "robb-stark")
    win(table, "mammoth-riders")
    refused(table, "stark", "catelyn-stark")
    table.answer("stark", pick)
    assert (stark.discards, len(stark.hand)) == (left, 7 - len(left))


@pytest.mark.rule("T.wildlings.16", "T.wildlings.8", "T.control.5", "T.terms.2")
def test_mammoth_riders_destroy_three_units_and_two_of_each_other_house_or_all_it_has():
    table = Table(bare=False)
    table.state.power_tokens["starfall"] = "martell"
    del table.state.units["sunspear"], table.state.units["sea-of-dorne"]
    lose(table, "mammoth-riders")
    losses = ["white-harbor/stark/footman", "the-shivering-sea/stark/ship", "winterfell/stark/knight"]
    refused(table, "stark", losses[:2])
    refused(table, "stark", [*losses[:2], "pyke/greyjoy/knight"])
    table.answer("stark", losses)
    assert {kind for _, kind in play_defaults(table)} == {"destroy-units"}
    owners = [unit.house for units in table.state.units.values() for unit in units]
    assert [owners.count(house) for house in HOUSES] == [3, 3, 1, 0, 3, 2]
    assert "white-harbor" not in table.state.control
    assert (table.state.power_tokens, len(table.state.garrisons)) == ({"starfall": "martell"}, 6)


@pytest.mark.rule("P.10", "T.wildlings.8", "T.control.9")
def test_a_home_emptied_by_the_wildlings_goes_back_at_once_with_the_ships_in_its_port(table):
    table.put("martell", "dragonstone", "knight")
    table.put("martell", "port-of-dragonstone", "ship", "ship")
    lose(table, "the-horde-descends")
    table.answer("martell", ["dragonstone/martell/knight"])
    assert (table.state.control["dragonstone"], table.options("baratheon")) == ("baratheon", [0, 1, 2])
    table.answer("baratheon", 2)
    assert table.units("port-of-dragonstone") == ["baratheon ship"] * 2


@pytest.mark.rule("T.wildlings.8")
def test_ships_are_lost_with_a_port_that_the_wildlings_leave_to_nobody(table):
    table.put("martell", "oldtown", "knight")
    table.put("martell", "port-of-oldtown", "ship", "ship")
    lose(table, "the-horde-descends")
    table.answer("martell", ["oldtown/martell/knight"])
    assert table.state.units == {}


@pytest.mark.rule("T.wildlings.17")
def test_the_horde_lets_the_highest_bidder_muster_in_one_castle_area(table):
    table.state.power_tokens["seagard"] = "stark"
    win(table, "the-horde-descends")
    assert set(table.options("stark")) == {"winterfell", "seagard", None}
    table.answer("stark", "seagard")
    refused(table, "stark", [levy("seagard", "knight"), levy("winterfell", "knight")])
    table.answer("stark", [levy("seagard", "knight")])
    assert (table.units("seagard"), table.asked) == (["stark knight"], [])


@pytest.mark.rule("T.wildlings.17")
def test_the_horde_destroys_two_units_that_stand_together_in_a_castle_area(table):
    table.put("stark", "winterfell", "footman", "knight", "knight")
    table.put("stark", "white-harbor", "footman")
    table.put("stark", "karhold", "footman", "footman")
    table.put("tyrell", "highgarden", "footman", "footman")
    lose(table, "the-horde-descends")
    refused(table, "stark", {"area": "karhold", "units": ["karhold/stark/footman"] * 2})
    apart = ["winterfell/stark/footman", "white-harbor/stark/footman"]
    refused(table, "stark", {"area": "winterfell", "units": apart})
    table.answer("stark", {"area": "winterfell", "units": ["winterfell/stark/knight"] * 2})
    assert (table.units("winterfell"), table.units("highgarden")) == (["stark footman"], ["tyrell footman"])


@pytest.mark.rule("T.wildlings.17")
def test_with_no_two_in_a_castle_the_horde_destroys_two_anywhere(table):
    table.put("stark", "winterfell", "knight")
    table.put("stark", "port-of-winterfell", "ship", "ship")
    table.put("stark", "karhold", "footman")
    lose(table, "the-horde-descends")
    table.answer("stark", ["karhold/stark/footman", "port-of-winterfell/stark/ship"])
    assert (table.units("karhold"), table.units("port-of-winterfell")) == ([], ["stark ship"])


@pytest.mark.rule("T.wildlings.18")
def test_the_skinchanger_returns_the_highest_bid_alone(table):
    win(table, "skinchanger-scout")
    assert powers(table) == dict.fromkeys(HOUSES, 5) | {"martell": 4}


@pytest.mark.rule("T.wildlings.18", "T.wildlings.4", "T.wildlings.8", "T.power.3")
def test_the_skinchanger_takes_all_from_the_lowest_bidder_and_two_from_the_others(table):
    table.state.houses["tyrell"].power = 2
    lose(table, "skinchanger-scout")
    assert powers(table) == dict.fromkeys(HOUSES, 2) | {"stark": 0, "tyrell": 0}
