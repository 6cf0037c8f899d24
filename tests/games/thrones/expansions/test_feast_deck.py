"""The Westeros deck I of A Feast for Crows."""

from collections import Counter

import pytest

from moothall.games.thrones.steps.westeros import reveal_westeros_cards, westeros_card
from moothall.games.thrones.testing import Table
from tests.games.thrones.battles import F, K, refused
from tests.games.thrones.expansions.crows import (
    TURN_ORDER,
    cards,
    deal,
    deck,
    empty_board,
    feast,
    hand,
    hold,
    points,
    score,
    sent_to,
)
from tests.games.thrones.shortcuts import levy, panel, play_defaults

FIRST, BURDEN = "westeros-1-ffc", "the-burden-of-power"
COPIES = {
    "mustering-ffc": 1,
    "rally-the-men": 2,
    BURDEN: 2,
    "famine": 1,
    "ironborn-raid": 1,
    "shifting-ambitions": 2,
    "new-information": 1,
}
HANDS = {
    "baratheon": ["arbor-gold", "the-raven"],
    "lannister": ["hold-court", "the-blade"],
    "arryn": ["land-grab", "the-throne"],
    "stark": ["cavalry-charge", "take-the-black"],
}
DRAWN = ["a-firm-grip", "ample-harvest", "home-invasion", "pull-the-weeds"]


def decks(table):
    return {name: Counter(card.face for card in pile) for name, pile in table.state.westeros_decks.items()}


@pytest.mark.rule("TX.feast.7", "TX.feastdeck.1")
def test_only_the_first_deck_is_replaced_and_it_is_still_resolved_first():
    _, *others = decks(Table()).items()
    assert list(decks(feast()).items()) == [(FIRST, COPIES), *others]


@pytest.mark.rule("TX.feastdeck.1")
@pytest.mark.parametrize("card", COPIES)
def test_every_card_but_the_burden_of_power_stirs_the_wildlings(card):
    table = feast()
    table.stack(FIRST, card)
    table.stack("westeros-2", "game-of-thrones")
    table.stack("westeros-3", "put-to-the-sword")
    table.run(reveal_westeros_cards())
    assert table.state.threat == (2 if card == BURDEN else 4)


@pytest.mark.parametrize(("rule", "card"), [("TX.feastdeck.2", "mustering-ffc"), ("TX.feastdeck.4", BURDEN)])
def test_all_houses_muster_in_castles_and_strongholds(rule, card):
    table = empty_board()
    hold(table, "baratheon", "harrenhal")
    table.run(westeros_card(card))
    if card == BURDEN:
        table.answer("baratheon", "mustering")
    table.answer("baratheon", [levy("dragonstone", K), levy("harrenhal", F)])
    assert play_defaults(table) == [(house, "muster") for house in TURN_ORDER[1:]]
    assert (table.units("dragonstone"), table.units("harrenhal")) == (
        ["baratheon knight"],
        ["baratheon footman"] * 2,
    )
    assert table.state.threat == 2


@pytest.mark.rule("TX.feastdeck.3")
def test_rally_the_men_musters_in_castles_only():
    table = empty_board()
    hold(table, "baratheon", "harrenhal")
    hold(table, "stark", "moat-cailin")
    table.run(westeros_card("rally-the-men"))
    refused(table, "baratheon", [levy("dragonstone", F)])
    refused(table, "baratheon", [levy("harrenhal", K)])
    table.answer("baratheon", [levy("harrenhal", F)])
    assert play_defaults(table) == [("arryn", "muster"), ("stark", "muster")]
    assert table.units("harrenhal") == ["baratheon footman"] * 2


@pytest.mark.rule("TX.feastdeck.4")
def test_the_throne_must_choose_and_may_clear_the_threat_instead_of_mustering():
    table = empty_board()
    table.state.threat = 8
    table.state.tracks["iron-throne"] = ["lannister", "stark", "arryn", "baratheon"]
    table.run(westeros_card(BURDEN))
    refused(table, "lannister", None)
    table.answer("lannister", "clear-threat")
    assert (table.state.threat, table.asked) == (0, [])


@pytest.mark.rule("TX.feastdeck.5")
def test_famine_lowers_every_supply_level_and_houses_reconcile_in_turn_order():
    table = empty_board()
    table.state.houses["arryn"].supply = 0
    for house, areas in {
        "stark": ["karhold", "winterfell", "seagard"],
        "baratheon": ["harrenhal", "kingswood", "the-reach"],
    }.items():
        for area in areas:
            table.put(house, area, F, F)
    table.run(westeros_card("famine"))
    assert play_defaults(table) == [("baratheon", "disband"), ("stark", "disband")]
    assert [table.state.houses[house].supply for house in TURN_ORDER] == [1, 4, 0, 1]
    assert sum(map(len, table.state.units.values())) == 10


@pytest.mark.rule("TX.feastdeck.6", "TX.feast.8")
def test_the_ironborn_take_one_point_from_each_house_with_two_scored_cards():
    table = empty_board()
    cards(table).points = {"baratheon": 3, "lannister": 4, "arryn": 0, "stark": 2}
    cards(table).scored = {
        "baratheon": ["arbor-gold"],
        "lannister": ["hold-court", "land-grab", "the-throne"],
        "arryn": ["the-raven", "a-mountainous-task"],
        "stark": ["the-blade", "pull-the-weeds"],
    }
    table.run(westeros_card("ironborn-raid"))
    assert points(table) == {"baratheon": 3, "lannister": 3, "stark": 1}
    assert [event.house for event in table.events("point-lost")] == ["lannister", "stark"]


@pytest.mark.rule("TX.feastdeck.6", "TX.scoring.5")
@pytest.mark.parametrize(("second", "left"), [(None, 3), ("the-throne", 2)])
def test_the_ironborn_count_a_worthless_card_but_not_the_special_objective(second, left):
    table = empty_board()
    hold(table, "baratheon", "kings-landing")
    deal(table, deck=[], baratheon=["hold-court", "the-throne"])
    for card in ("hold-court", second):
        score(table)
        table.answer("baratheon", True)
        table.answer("baratheon", card)
    table.run(westeros_card("ironborn-raid"))
    assert points(table) == {"baratheon": left}


def turning_up(card, **hands):
    table = empty_board()
    deal(table, deck=[*DRAWN, "crossing-guard", "stop-the-storm"], **(HANDS | hands))
    table.run(westeros_card(card))
    return table


@pytest.mark.rule("TX.feastdeck.7")
def test_shifting_ambitions_pools_one_card_from_each_hand_to_be_taken_in_turn_order():
    table = turning_up("shifting-ambitions")
    assert {house for house, _ in table.asked} == set(TURN_ORDER)
    assert refused(table, "stark", "hold-court") == refused(table, "stark", None) == "TX.feastdeck.7"
    for house in reversed(TURN_ORDER):
        table.answer(house, HANDS[house][0])
    shown = {face.title for face in panel(table, "objective-pool").cards}
    assert shown == {"Arbor Gold", "Hold Court", "Land Grab", "Cavalry Charge"}
    assert table.asked == [("baratheon", "take-objective")]
    table.answer("baratheon", "cavalry-charge")
    assert refused(table, "lannister", "cavalry-charge") == "TX.feastdeck.7"
    table.answer("lannister", "hold-court")
    table.answer("arryn", "arbor-gold")
    assert [hand(table, house) for house in TURN_ORDER] == [
        ["cavalry-charge", "the-raven"],
        ["hold-court", "the-blade"],
        ["arbor-gold", "the-throne"],
        ["land-grab", "take-the-black"],
    ]
    assert (table.asked, panel(table, "objective-pool")) == ([], None)


@pytest.mark.rule("TX.feastdeck.7")
@pytest.mark.parametrize("seats", [(), ("baratheon",)])
def test_the_pool_does_not_tell_who_gave_which_card_or_what_was_kept(seats):
    def sent(**hands):
        table = turning_up("shifting-ambitions", **hands)
        for house in TURN_ORDER:
            table.answer(house, (HANDS | hands)[house][0])
        return sent_to(table, *seats)

    assert sent() == sent(arryn=HANDS["stark"], stark=HANDS["arryn"])


@pytest.mark.rule("TX.feastdeck.7")
def test_a_house_with_no_objective_neither_gives_nor_takes():
    table = turning_up("shifting-ambitions", baratheon=[])
    assert "baratheon" not in [house for house, _ in play_defaults(table)]
    assert [len(hand(table, house)) for house in TURN_ORDER] == [0, 2, 2, 2]


@pytest.mark.rule("TX.feastdeck.8")
def test_new_information_deals_each_house_a_card_and_shuffles_one_of_each_back():
    table = turning_up("new-information")
    for house, drawn in zip(TURN_ORDER, DRAWN, strict=True):
        assert set(table.options(house)) == {*HANDS[house], drawn}
    refused(table, "stark", None)
    returned = [DRAWN[0], "hold-court", "the-throne", DRAWN[3]]
    for house, card in zip(TURN_ORDER, returned, strict=True):
        table.answer(house, card)
    assert [hand(table, house) for house in TURN_ORDER] == [
        HANDS["baratheon"],
        [DRAWN[1], "the-blade"],
        [DRAWN[2], "land-grab"],
        HANDS["stark"],
    ]
    unshuffled = ["crossing-guard", "stop-the-storm", *returned]
    assert sorted(deck(table)) == sorted(unshuffled)
    assert deck(table) not in (unshuffled, sorted(unshuffled))


@pytest.mark.rule("TX.feastdeck.8")
@pytest.mark.parametrize("seats", [(), ("baratheon",)])
def test_nobody_can_tell_whether_a_card_taken_in_the_open_was_later_returned(seats):
    def sent(returned):
        table = turning_up("shifting-ambitions")
        play_defaults(table)
        assert "land-grab" in hand(table, "stark")
        table.run(westeros_card("new-information"))
        for house, drawn in zip(TURN_ORDER, DRAWN, strict=True):
            table.answer(house, returned if house == "stark" else drawn)
        return sent_to(table, *seats)

    assert sent("land-grab") == sent("take-the-black")
