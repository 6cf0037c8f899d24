"""The Westeros phase and its cards."""

from collections import Counter

import pytest

from moothall.games.thrones.steps.planning import assign_orders
from moothall.games.thrones.steps.round import westeros_phase
from moothall.games.thrones.steps.westeros import reveal_westeros_cards, westeros_card
from moothall.games.thrones.testing import Table
from tests.games.thrones.shortcuts import HOUSES, bid, panel, play_defaults, powers, refused

WINTER, SUMMER = "winter-is-coming", "last-days-of-summer"
BANS = ["storm-of-swords", "rains-of-autumn", "sea-of-storms", "web-of-lies", "feast-for-crows"]
DECKS = {
    "westeros-1": {"supply": 3, "mustering": 3, "a-throne-of-blades": 2, SUMMER: 1, WINTER: 1},
    "westeros-2": {
        "clash-of-kings": 3,
        "game-of-thrones": 3,
        "dark-wings-dark-words": 2,
        SUMMER: 1,
        WINTER: 1,
    },
    "westeros-3": {"wildlings-attack": 3, "put-to-the-sword": 2, **dict.fromkeys(BANS, 1)},
}
WITH_ICON = {SUMMER, "a-throne-of-blades", "dark-wings-dark-words", *BANS}
NO_ICONS = {"westeros-1": "supply", "westeros-2": "game-of-thrones", "westeros-3": "put-to-the-sword"}
TOKENS = {
    *("march-minus-one", "march", "march-plus-one", "defense-plus-one", "defense-plus-two"),
    *(
        "support",
        "support-plus-one",
        "raid",
        "special-raid",
        "consolidate-power",
        "special-consolidate-power",
    ),
}


def turning_up(*cards, threat=2):
    table = Table()
    table.state.round, table.state.threat = 2, threat
    table.game.dice.begin_turn(2)
    table.stack("wildlings", "silence-at-the-wall", "rattleshirts-raiders")
    for deck, card in zip(DECKS, cards, strict=True):
        table.stack(deck, card)
    return table


def cards_in(table, deck):
    return Counter(card.face for card in table.state.westeros_decks[deck])


@pytest.mark.rule("T.westeros.1")
@pytest.mark.parametrize("deck", DECKS)
def test_what_each_deck_holds(deck):
    assert cards_in(Table(), deck) == DECKS[deck]


@pytest.mark.rule("T.westeros.1", "T.open.1", "T.open.2")
def test_cards_go_to_open_discard_piles_and_the_decks_stay_hidden_and_unshuffled():
    table = turning_up(*NO_ICONS.values())
    beneath = {deck: [card.face for card in cards[1:]] for deck, cards in table.state.westeros_decks.items()}
    table.run(westeros_phase())
    play_defaults(table)
    assert [panel(table, deck).cards[0].title for deck in DECKS] == [
        "Supply",
        "Game of Thrones",
        "Put to the Sword",
    ]
    assert {
        deck: [card.face for card in cards] for deck, cards in table.state.westeros_decks.items()
    } == beneath
    known = table.match.view(*HOUSES).game.state
    assert {
        card.value for deck in (known.wildling_deck, *known.westeros_decks.values()) for card in deck
    } == {None}


@pytest.mark.rule("T.westeros.2")
@pytest.mark.parametrize(("deck", "card"), [(d, card) for d in DECKS for card in DECKS[d] if card != WINTER])
def test_which_cards_raise_the_threat(deck, card):
    table = turning_up(*(NO_ICONS | {deck: card}).values())
    table.run(reveal_westeros_cards())
    assert table.state.threat == (4 if card in WITH_ICON else 2)


@pytest.mark.rule("T.westeros.2", "T.round.3", "T.westeros.20")
def test_all_icons_count_first_and_then_the_cards_resolve_in_deck_order():
    table = turning_up("a-throne-of-blades", "dark-wings-dark-words", "put-to-the-sword")
    table.run(westeros_phase())
    assert table.state.threat == 6
    for holder in ("baratheon", "lannister", "greyjoy"):
        assert table.asked == [(holder, "decree")]
        table.answer(holder, None)
    assert (table.asked, table.state.used_tokens, table.state.banned) == ([], [], [])
    assert set(powers(table).values()) == {5}


@pytest.mark.rule("T.westeros.3", "T.westeros.2", "T.wildlings.1")
def test_at_twelve_the_wildlings_come_before_the_first_card_and_spare_icons_are_lost():
    table = turning_up("a-throne-of-blades", SUMMER, "web-of-lies", threat=10)
    table.run(westeros_phase())
    assert table.state.threat == 12
    bid(table, stark=5, tyrell=4, martell=3)
    assert (table.state.threat, table.asked) == (0, [("baratheon", "decree")])


@pytest.mark.rule("T.westeros.3")
def test_at_ten_they_wait():
    table = turning_up(SUMMER, SUMMER, "web-of-lies", threat=4)
    table.run(westeros_phase())
    assert (table.state.threat, table.asked) == (10, [])


@pytest.mark.rule("T.westeros.3", "T.westeros.13")
@pytest.mark.parametrize(("bids", "second"), [({"stark": 5, "tyrell": 4, "martell": 3}, 0), ({}, 8)])
def test_a_wildlings_attack_card_brings_a_second_attack_at_the_threat_that_is_left(bids, second):
    table = turning_up(SUMMER, SUMMER, "wildlings-attack", threat=8)
    table.run(westeros_phase())
    bid(table, **bids)
    play_defaults(table, until="bid")
    assert [attack.strength for attack in table.events("wildlings-attacked")] == [12, second]
    assert ("lannister", "bid") in table.asked


@pytest.mark.rule("T.westeros.4")
@pytest.mark.parametrize("deck", ["westeros-1", "westeros-2"])
def test_winter_shuffles_the_discards_back_until_another_card_comes(deck):
    table = turning_up(*(NO_ICONS | {deck: SUMMER}).values())
    table.run(reveal_westeros_cards())
    for other, card in (NO_ICONS | {deck: WINTER}).items():
        table.stack(other, card)
    table.run(reveal_westeros_cards(), script={f"shuffle/{deck}": [[WINTER], [SUMMER]]})
    assert len(table.events("deck-reshuffled")) == 2
    assert (table.state.westeros_cards[deck], table.state.westeros_discards[deck]) == (SUMMER, [SUMMER])
    assert cards_in(table, deck) + Counter([SUMMER]) == DECKS[deck]
    assert table.state.westeros_discards["westeros-3"] == ["put-to-the-sword"] * 2


@pytest.mark.rule("T.westeros.5", "P.22")
def test_the_icon_on_winters_replacement_can_bring_the_attack_before_any_card():
    table = turning_up("mustering", WINTER, "put-to-the-sword", threat=10)
    table.run(westeros_phase(), script={"shuffle/westeros-2": [[SUMMER]]})
    assert (table.state.threat, table.asked) == (12, [(house, "bid") for house in HOUSES])


@pytest.mark.rule("T.westeros.6")
def test_the_last_days_of_summer_do_nothing():
    table = Table(bare=False)
    before = table.match.view().state()
    table.run(westeros_card(SUMMER))
    assert (table.match.view().state(), table.asked) == (before, [])


@pytest.mark.rule("T.westeros.9")
@pytest.mark.parametrize(
    ("pick", "musterers", "supply"), [("supply", [], 1), ("mustering", HOUSES, 2), (None, [], 2)]
)
def test_a_throne_of_blades(pick, musterers, supply):
    table = Table()
    table.run(westeros_card("a-throne-of-blades"))
    refused(table, "baratheon", "clash-of-kings")
    table.answer("baratheon", pick)
    assert play_defaults(table) == [(house, "muster") for house in musterers]
    assert table.state.houses["martell"].supply == table.state.houses["baratheon"].supply == supply


def with_crowns_and_ports():
    """Stark has four crowns and a trading port, and Greyjoy a crown and a blockaded port."""
    table = Table()
    table.put("stark", "kings-landing", "footman")
    table.state.power_tokens["karhold"] = "stark"
    table.put("stark", "port-of-winterfell", "ship", "ship")
    table.put("stark", "bay-of-ice", "ship")
    table.put("greyjoy", "port-of-pyke", "ship")
    table.put("stark", "ironmans-bay", "ship")
    return table


@pytest.mark.rule("T.westeros.11")
def test_game_of_thrones_pays_for_crowns_and_trading_ports_in_turn_order():
    table = with_crowns_and_ports()
    table.run(westeros_card("game-of-thrones"))
    assert list(map(powers(table).get, HOUSES)) == [6, 5, 10, 6, 6, 5]
    assert [gain.house for gain in table.events("power-gained")] == [
        "baratheon",
        "stark",
        "martell",
        "greyjoy",
    ]


@pytest.mark.rule("T.westeros.12")
def test_dark_wings_pays_for_crowns_but_not_ports():
    table = with_crowns_and_ports()
    table.run(westeros_card("dark-wings-dark-words"))
    table.answer("lannister", "collect-power")
    assert list(map(powers(table).get, HOUSES)) == [6, 5, 9, 6, 6, 5]


@pytest.mark.rule("T.westeros.12")
def test_dark_wings_can_call_a_clash_of_kings():
    table = Table()
    table.run(westeros_card("dark-wings-dark-words"))
    table.answer("lannister", "clash-of-kings")
    assert play_defaults(table).count(("stark", "bid")) == 3


@pytest.mark.rule("T.planning.3")
@pytest.mark.parametrize(
    ("rule", "card", "pick", "banned"),
    [
        ("T.westeros.14", "put-to-the-sword", "ban-defense", {"defense-plus-one", "defense-plus-two"}),
        ("T.westeros.14", "put-to-the-sword", "ban-march-plus-one", {"march-plus-one"}),
        ("T.westeros.14", "put-to-the-sword", None, set()),
        ("T.westeros.15", "sea-of-storms", None, {"raid", "special-raid"}),
        ("T.westeros.16", "rains-of-autumn", None, {"march-plus-one"}),
        ("T.westeros.17", "feast-for-crows", None, {"consolidate-power", "special-consolidate-power"}),
        ("T.westeros.18", "web-of-lies", None, {"support", "support-plus-one"}),
        ("T.westeros.19", "storm-of-swords", None, {"defense-plus-one", "defense-plus-two"}),
    ],
)
def test_bans(rule, card, pick, banned):
    table = Table()
    table.put("stark", "winterfell", "footman")
    table.run(westeros_card(card), assign_orders())
    if card == "put-to-the-sword":
        table.answer("greyjoy", pick)
    assert set(table.options("stark")) == TOKENS - banned
    for token in banned:
        assert refused(table, "stark", {"winterfell": token}).rule == "T.planning.3"


@pytest.mark.rule("T.westeros.20")
def test_a_clash_of_kings_changes_who_rules_on_the_next_card():
    table = turning_up("supply", "clash-of-kings", "put-to-the-sword")
    table.run(westeros_phase())
    for _ in range(3):
        play_defaults(table, until="bid")
        bid(table, martell=1)
    play_defaults(table, until="decree")
    table.answer("martell", "ban-defense")
    assert not panel(table, "fiefdoms").token.spent
