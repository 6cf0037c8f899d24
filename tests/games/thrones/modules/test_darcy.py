"""D'Arcy's game. The Initiative starts Baratheon, Lannister, Stark, Martell, Greyjoy, Tyrell, Arryn."""

from collections import Counter

import pytest

from moothall.engine import BadSetup, Secret, set_up
from moothall.games.thrones import Table
from moothall.games.thrones.hands import HOUSE_CARDS
from moothall.games.thrones.modules.darcy import cards, module
from moothall.games.thrones.modules.darcy.intrigue import NO_CARD, buying, intrigue, plot_turn
from moothall.games.thrones.modules.darcy.rally import DECK, rally
from moothall.games.thrones.modules.vassals.command import choose_vassals
from moothall.games.thrones.modules.vassals.module import module as vassals
from moothall.games.thrones.modules.whispers_of_war.cards import CARDS as WHISPERS
from moothall.games.thrones.muster import muster_house, mustering_points
from moothall.games.thrones.steps.consolidate import consolidation
from moothall.games.thrones.steps.march import marches
from moothall.games.thrones.steps.planning import Tokens
from moothall.games.thrones.steps.raid import raids
from moothall.games.thrones.steps.raven import use_raven
from moothall.games.thrones.steps.round import (
    advance_round,
    clean_up,
    game_round,
    planning_phase,
    westeros_phase,
)
from moothall.games.thrones.victory import scores
from moothall.lab import Plan, play_game
from tests.games.thrones.battles import ALESTER, HOUND, RODRICK, SHIP, F, K, icons, moving, refused, winner
from tests.games.thrones.modules.house_rules import bot
from tests.games.thrones.modules.staging import commanders, reload, seats_asked, set_power
from tests.games.thrones.shortcuts import bid, levy, orders, panel

ORDER = ["baratheon", "lannister", "stark", "martell", "greyjoy", "tyrell", "arryn"]
CP = "consolidate-power"


def darcy(players=7, *modules, bare=True, **options):
    given = {f"darcy.{key.replace('_', '-')}": value for key, value in options.items()}
    return Table(players, ["darcy", *modules], bare=bare, options=given)


def four_players(**more):
    """Stark commands Tyrell and Arryn, and Lannister commands Martell."""
    table = darcy(4, **more)
    commanders(table).update(tyrell="stark", arryn="stark", martell="lannister")
    return table


def piles(table):
    return module.state(table.game)


def give(table, house, *names):
    deck = piles(table).deck
    for name in names:
        deck.remove(Secret(name))
        piles(table).hands.setdefault(house, []).append(Secret(name, (house,)))


def hand(table, house):
    return cards.hand(table.game, house)


def supply(table, house):
    return table.state.houses[house].supply


def initiative(table):
    (track,) = table.state.tracks.values()
    return track


def turn_up(table, card, *steps):
    table.state.round = 2
    table.stack(DECK, card)
    table.run(westeros_phase(), *steps)


def scheme(table, house, card, target=None):
    give(table, house, card)
    table.run(plot_turn(house))
    table.answer(house, {"card": card} | ({"target": target} if target else {}))


def duel(table, attacker, defender):
    """Each is a house, its card, its Combat card or None, and its units."""
    for (house, _, extra, *units), area in ((attacker, "stoney-sept"), (defender, "blackwater")):
        table.put(house, area, *units, order="march" if area == "stoney-sept" else None)
        give(table, house, *filter(None, [extra]))
    table.attack("blackwater", "stoney-sept")
    for house, card, extra, *_ in (attacker, defender):
        table.answer(house, {"answer": card, "intrigue": extra} if extra else card)
    return table


# Set-up and victory


@pytest.mark.rule("darcy.1", "darcy.2", "darcy.4", "darcy.5")
def test_seven_houses_start_as_players_would():
    table = darcy(3, bare=False)
    state = table.state
    assert table.match.rules.seat_ids == ("baratheon", "lannister", "stark")
    assert set(commanders(table)) == {"martell", "greyjoy", "tyrell", "arryn"}
    assert [(supply(table, house), table.game.power(house)) for house in ("stark", "arryn")] == [
        (1, 5),
        (1, 0),
    ]
    assert table.units("the-eyrie") == ["arryn knight"] * 2
    assert table.units("storms-end") == ["baratheon footman", "baratheon knight"]
    assert (table.units("moat-cailin"), table.units("white-harbor")) == (["stark footman"], [])
    assert (state.homes["storms-end"], state.garrisons["storms-end"].strength) == ("baratheon", 2)
    assert (table.game.controller("dragonstone"), "dragonstone" in state.garrisons) == (None, False)
    assert (state.neutral_forces, state.blocked, "the-bite" in table.game.board.areas) == (
        {"kings-landing": 5},
        [],
        True,
    )


def test_only_this_module_seats_seven_at_the_base_game():
    assert set_up("thrones", None, None, ["darcy"]).setup.players == 7
    with pytest.raises(BadSetup, match="not 7"):
        set_up("thrones", "base-game", 7, ["vassals"])
    with pytest.raises(BadSetup, match="needs the scenario base-game"):
        set_up("thrones", "mother-of-dragons", 7, ["darcy"])


@pytest.mark.rule("darcy.3")
@pytest.mark.parametrize(("options", "points"), [({}, 1), ({"castle_muster": 2}, 2)])
def test_a_stronghold_is_a_castle(options, points):
    table = darcy(**options)
    table.put("stark", "moat-cailin", F)
    assert mustering_points(table.game, "stark") == {"winterfell": points, "moat-cailin": points}
    assert set(table.game.board.castles.values()) == {1}


@pytest.mark.rule("darcy.6")
def test_two_cards_are_recast():
    table = darcy()
    assert "ser-vardis-egen" in table.state.houses["arryn"].hand
    duel(table, ("baratheon", "renly-baratheon", None, K, F), ("stark", "eddard-stark", None, F))
    assert table.question("baratheon").prompt.startswith("Rolland Storm:")
    assert ("Stark plays Rickard Karstark." in table.log(), icons(table, "stark")) == (True, (2, 0))


@pytest.mark.rule("darcy.7", "darcy.8")
def test_one_track_one_token_and_no_wildlings():
    table = Table(5, ["darcy"], options={"vassals.houses": "baratheon, stark"})
    holders = [
        table.game.holder(token) for token in ("iron-throne", "valyrian-steel-blade", "messenger-raven")
    ]
    assert (initiative(table), holders) == (ORDER, ["lannister", None, None])
    assert (table.state.threat, table.state.wildling_deck) == (None, [])
    assert panel(table, "iron-throne").title == "Initiative"


@pytest.mark.rule("darcy.9")
def test_card_text_means_the_one_track_and_reads_no_threat():
    table = duel(darcy(), ("martell", "doran-martell", None, K), ("lannister", HOUND, None, F))
    assert initiative(table)[-1] == "lannister"
    table = darcy(7, "dance-cards")
    duel(table, ("baratheon", "mance-rayder", None, K), ("greyjoy", "euron-crows-eye-dwd", None, F))
    assert table.strengths() == (0, 1 + 4 + 1)


@pytest.mark.rule("darcy.9")
@pytest.mark.parametrize("others", [["dance-cards", "whispers-of-war"], ["fan-decks"]])
def test_no_card_names_a_track_that_is_not_there(others):
    rules = set_up("thrones", None, 7, ["darcy", *others])
    shown = {card: rules.words.face("card", card).text for card in rules[HOUSE_CARDS]}
    if "whispers-of-war" in others:
        shown |= {card: rules.words.face("whisper", card).text for card in WHISPERS}
    assert [text for text in shown.values() if " track" in text.replace("the Initiative track", "")] == []
    assert shown["doran-martell"] == "The opponent drops to last place on the Initiative track."
    assert "Iron Throne track" in set_up("thrones").words.face("card", "stannis-baratheon").text


@pytest.mark.rule("darcy.10", "darcy.11")
@pytest.mark.parametrize(("house", "score", "over"), [("baratheon", 6, True), ("greyjoy", 3, False)])
def test_six_crowns_win_at_once_but_greyjoy_counts_castles(house, score, over):
    table = darcy()
    table.state.homes = {}
    table.state.power_tokens = dict.fromkeys(("dragonstone", "kingswood", "the-boneway", "harrenhal"), house)
    table.put(house, "kingswood", K, order="march")
    table.attack("kings-landing", "kingswood")
    assert (scores(table.game)[house], bool(table.events("game-ended"))) == (score, over)


@pytest.mark.rule("darcy.10", "darcy.11")
@pytest.mark.parametrize(
    ("castle", "level", "power", "victor"),
    [(True, 0, 0, "stark"), (False, 3, 0, "stark"), (False, 2, 6, "stark"), (False, 2, 5, "baratheon")],
)
def test_ties_after_the_last_round(castle, level, power, victor):
    table = four_players()
    table.state.round, table.state.homes = 10, {}
    table.state.power_tokens = {"kingswood": "baratheon", "blackwater": "baratheon"}
    table.state.power_tokens |= {"harrenhal" if castle else "karhold": "stark", "kings-landing": "tyrell"}
    table.state.houses["stark"].supply, table.state.houses["stark"].power = level, power
    table.run(advance_round())
    assert table.events("game-ended")[0].winners == (victor,)


# The round


@pytest.mark.rule("darcy.12", "darcy.19")
@pytest.mark.parametrize(("number", "before"), [(1, []), (2, ["muster", "buy"])])
def test_the_order_of_a_round(number, before):
    table = darcy(4, bare=False)
    table.state.round = number
    commanders(table).update(dict.fromkeys(commanders(table), "stark"))
    table.stack(DECK, "last-days-of-summer")
    table.run(game_round())
    asked = table.play_defaults(until="vassal-orders")
    assert list(dict.fromkeys(kind for _, kind in asked)) == [*before, "take-vassal", "orders"]
    assert [house for house, kind in asked if kind == "muster"] == (ORDER if before else [])


@pytest.mark.rule("darcy.13")
def test_nine_of_the_ten_cards_are_seen():
    table = darcy()
    assert Counter(secret.face for secret in table.state.westeros_decks[DECK]) == {
        "clash-of-kings": 3,
        "game-of-thrones": 3,
        "winds-of-winter": 2,
        "last-days-of-summer": 1,
        "wildlings-attack": 1,
    }
    table.run(game_round())
    table.play_defaults()
    assert (table.state.round, [len(deck) for deck in table.state.westeros_decks.values()]) == (10, [1])


@pytest.mark.rule("darcy.14", "darcy.59")
def test_one_bid_reorders_the_initiative():
    table = four_players()
    turn_up(table, "clash-of-kings")
    bid(table, greyjoy=2, stark=1)
    assert table.asked == [("baratheon", "break-ties")]
    wished = ["greyjoy", "stark", "arryn", "lannister", "tyrell", "martell", "baratheon"]
    table.answer("baratheon", wished)
    assert (initiative(table), table.asked) == (wished, [])


@pytest.mark.rule("darcy.15", "darcy.16")
@pytest.mark.parametrize(("card", "power"), [("game-of-thrones", 5 + 3), ("last-days-of-summer", 5)])
def test_crowns_pay_and_ports_do_not(card, power):
    table = darcy()
    table.put("greyjoy", "kings-landing", F)
    table.put("greyjoy", "port-of-pyke", SHIP)
    turn_up(table, card)
    assert table.game.power("greyjoy") == power


@pytest.mark.rule("darcy.17", "darcy.19", "darcy.35")
@pytest.mark.parametrize(("cities", "level", "then"), [(1, 3, "muster"), (0, 2, "disband")])
def test_a_hard_winter(cities, level, then):
    table = darcy()
    for area in ("highgarden", "searoad-marches", "dornish-marches", "oldtown"):
        table.put("tyrell", area, F, F)
    table.state.houses["tyrell"].supply = 3
    give(table, "tyrell", cards.CITIES)
    turn_up(table, "wildlings-attack", rally())
    assert (supply(table, "tyrell"), supply(table, "baratheon"), bot(table, "tyrell")) == (
        2,
        0,
        {"cities": 1},
    )
    reload(table, "stark")
    table.answer("tyrell", {"cities": cities})
    assert (supply(table, "tyrell"), table.game.power("tyrell")) == (level, 5 - cities)
    assert table.asked[0][1] == then
    table.play_defaults()
    table.run(rally())
    assert supply(table, "tyrell") == 3


@pytest.mark.rule("darcy.18", "darcy.27")
def test_winter_stops_one_mustering_and_no_rally_card():
    table = darcy()
    give(table, "stark", cards.CITIES, cards.CITIES)
    give(table, "martell", cards.SWORD)
    table.state.houses["stark"].supply = 4
    turn_up(table, "winds-of-winter", rally())
    assert table.asked == [("stark", "rally-cards"), ("martell", "rally-cards")]
    table.answer("stark", {"cities": 2})
    assert supply(table, "stark") == 1
    table.answer("martell", None)
    assert (supply(table, "stark"), table.asked) == (3, [])
    table.run(rally())
    assert ("stark", "muster") in table.play_defaults()


@pytest.mark.rule("darcy.36", "darcy.27")
@pytest.mark.parametrize(("cities", "units", "power"), [(1, 3, 1), (0, 1, 5)])
def test_the_company_lands_only_if_supply_allows(cities, units, power):
    table = darcy()
    table.put("baratheon", "storms-end", F)
    table.put("baratheon", "harrenhal", F)
    give(table, "baratheon", cards.CITIES, cards.COMPANY)
    table.run(rally())
    assert table.options("baratheon", {"cities": cities}) == [None, "storms-end"]
    assert bot(table, "baratheon") == {"cities": 1, "company": "storms-end"}
    answer = {"cities": cities, "company": "storms-end"}
    assert len(table.question("baratheon").warnings(table.game, answer)) == 1 - cities
    table.answer("baratheon", answer)
    assert (len(table.units("storms-end")), table.game.power("baratheon")) == (units, power)
    assert len(hand(table, "baratheon")) == 2 - 2 * cities


@pytest.mark.rule("darcy.20", "darcy.50")
def test_eleven_orders_for_a_player_and_four_for_a_vassal():
    game = four_players().game
    last = Tokens(game, "greyjoy")
    assert (sum(last.owned.values()), last.special & set(last.left([]))) == (11, {"march-plus-one"})
    assert Tokens(game, "tyrell").left([]) == ["raid", "march", "support", "defense-plus-two"]


@pytest.mark.rule("darcy.21", "darcy.22", "darcy.47")
def test_a_combat():
    table = darcy()
    table.put("lannister", "stoney-sept", K, order="march-plus-one")
    table.put("lannister", "harrenhal", K, K, K, order="support")
    table.put("stark", "blackwater", F, F, order="defense-plus-one")
    give(table, "stark", cards.STEEL)
    table.attack("blackwater", "stoney-sept")
    table.play_defaults(until="house-card")
    table.answer("lannister", HOUND)
    table.answer("stark", {"answer": "greatjon-umber", "intrigue": cards.STEEL})
    assert (table.strengths(), winner(table), hand(table, "stark")) == ((6, 6), "lannister", [])
    assert "Lannister beats Stark in Blackwater, 6 to 6, by its place on the Initiative track." in table.log()


@pytest.mark.rule("darcy.21")
@pytest.mark.parametrize(
    ("card", "area", "unit", "routed", "lent"),
    [
        ("ser-kevan-lannister", "harrenhal", F, False, 1),
        ("cersei-lannister", "harrenhal", "siege-engine", False, 1),
        ("cersei-lannister", "harrenhal", K, True, 0),
        ("cersei-lannister", "blackwater-bay", SHIP, False, 0),
    ],
)
def test_what_a_support_order_adds(card, area, unit, routed, lent):
    table = darcy()
    table.put("lannister", "stoney-sept", K, order="march")
    table.put("lannister", area, unit, unit, order="support", routed=routed)
    table.put("baratheon", "blackwater", F)
    table.put("baratheon", "kings-landing", F, order="support")
    table.hold_only("lannister", card)
    table.hold_only("baratheon", "salladhor-saan")
    table.attack("blackwater", "stoney-sept")
    table.play_defaults()
    assert table.strengths()[0] == 2 + lent + (card == "ser-kevan-lannister")


@pytest.mark.rule("darcy.21")
@pytest.mark.parametrize(("marchers", "enough"), [((K, F), False), ((K, K), True)])
def test_support_adds_one_against_the_neutral_force_too(marchers, enough):
    table = darcy()
    table.state.neutral_forces["kings-landing"] = 5
    table.put("baratheon", "kingswood", *marchers, order="march")
    table.put("baratheon", "blackwater", K, K, order="support")
    table.run(marches())
    if enough:
        table.march("kingswood", {"kings-landing": marchers})
        assert table.game.controller("kings-landing") == "baratheon"
    else:
        assert refused(table, "baratheon", moving("kingswood", {"kings-landing": marchers}))


# Intrigue


@pytest.mark.rule("darcy.23", "darcy.25")
def test_buying_is_in_turn_secret_and_limited():
    table = darcy()
    assert (len(piles(table).deck), piles(table).hands) == (31, {})
    give(table, "baratheon", *[cards.SWORD] * 4)
    set_power(table, lannister=1)
    top = piles(table).deck[0].face
    table.run(buying())
    assert (table.asked, bot(table, "stark")) == ([("stark", "buy")], True)
    table.answer("stark", True)
    assert (hand(table, "stark"), table.game.power("stark"), table.asked) == ([top], 3, [("martell", "buy")])
    assert (
        panel(table, "intrigue-stark", "martell"),
        len(panel(table, "intrigue-stark", "stark").cards),
    ) == (None, 1)
    assert [row.cells[0] for row in panel(table, "intrigue").rows][:3] == ["4", "0", "1"]
    assert [any(cards.CARDS[top].name in line for line in table.log(h)) for h in ORDER[2:4]] == [True, False]


@pytest.mark.rule("darcy.23")
def test_the_discards_make_a_new_deck():
    table = darcy()
    piles(table).deck, piles(table).discards = [], piles(table).deck
    table.run(buying())
    table.answer("baratheon", True)
    assert (len(piles(table).deck), piles(table).discards) == (30, [])


@pytest.mark.rule("darcy.24", "darcy.37")
def test_a_player_discards_face_down_and_plays_one_card():
    table = darcy()
    give(table, "stark", cards.GREENSEER, cards.BIRDS, cards.SWORD, cards.GRUMPKINS)
    table.stack(DECK, "winds-of-winter")
    table.run(intrigue())
    assert table.options("stark") == [NO_CARD, cards.BIRDS, cards.GREENSEER]
    table.answer("stark", {"card": cards.GREENSEER, "discard": [cards.SWORD]})
    assert (hand(table, "stark"), table.asked) == ([cards.BIRDS, cards.GRUMPKINS], [("baratheon", "buy")])
    assert [card.title for card in panel(table, "intrigue-discards", "tyrell").cards] == ["Greenseer"]
    assert panel(table, "foreseen", "stark").cards[0].title == "Winds of Winter"
    assert panel(table, "foreseen", "tyrell") is None
    assert not any("Winds" in line or "Sword" in line for line in table.log("tyrell"))


@pytest.mark.rule("darcy.26")
@pytest.mark.parametrize(
    ("step", "order", "kind"),
    [
        (raids, "raid", "raid"),
        (consolidation, CP, "consolidate"),
        (use_raven, CP, "raven-card"),
        (rally, CP, "rally-cards"),
        (intrigue, CP, "plot"),
    ],
)
@pytest.mark.parametrize("holding", [True, False])
def test_any_card_in_hand_gets_a_player_asked(step, order, kind, holding):
    table = darcy()
    table.put("stark", "harrenhal", F, order=order)
    table.put("tyrell", "blackwater", F, order="defense-plus-one")
    give(table, "stark", *[cards.GRUMPKINS] * holding)
    table.run(step())
    assert (("stark", kind) in table.asked) == holding


@pytest.mark.rule("darcy.26", "darcy.28", "darcy.38")
def test_a_last_house_card_is_asked_for_and_the_combat_card_stays_hidden():
    table = darcy()
    table.put("stark", "stoney-sept", K, order="march")
    table.put("tyrell", "blackwater", F)
    table.hold_only("stark", RODRICK)
    give(table, "stark", cards.BIRDS)
    give(table, "tyrell", cards.GRUMPKINS)
    table.attack("blackwater", "stoney-sept")
    table.answer("tyrell", {"answer": ALESTER, "intrigue": cards.GRUMPKINS})
    assert (table.asked, panel(table, "intrigue").rows[5].cells) == ([("stark", "house-card")], ["1"])
    reload(table, "stark")
    assert refused(table, "stark", {"answer": RODRICK, "intrigue": cards.BIRDS})
    table.answer("stark", RODRICK)
    assert (table.strengths(), hand(table, "tyrell")) == ((3, 2), [])
    assert [card.title for card in panel(table, "combat").sides[1].cards][1:] == ["Grumpkins and Snarks"]


def test_idle_windows_can_be_waived():
    table = darcy()
    table.put("stark", "harrenhal", F, order=CP)
    give(table, "stark", cards.SWORD)
    table.run(use_raven(), plot_turn("stark"), rally(), buying())
    for house in ORDER:
        table.match.act(house, "darcy.buy-intrigue", 3 if house == "stark" else 4)
    table.match.act("stark", "darcy.idle-windows", True)
    while True:
        list(table.match.follow_instructions())
        if not table.asked:
            break
        assert table.asked[0][1] == "muster"
        table.answer(table.asked[0][0], [])
    assert {house: len(own) for house, own in piles(table).hands.items()} == {"stark": 2}


@pytest.mark.rule("darcy.29")
@pytest.mark.parametrize(("target", "left"), [("blackwater", 0), ("riverrun", 1)])
def test_the_tide_lets_a_raid_remove_a_defense_order(target, left):
    table = darcy()
    table.put("stark", "harrenhal", F, order="raid")
    table.put("tyrell", "blackwater", F, order="defense-plus-one")
    table.put("greyjoy", "riverrun", F, order="support")
    give(table, "stark", cards.TIDE)
    table.run(raids())
    table.answer("stark", {"from": "harrenhal", "target": target})
    assert (target in orders(table), len(hand(table, "stark"))) == (False, left)


@pytest.mark.rule("darcy.30", "darcy.39")
@pytest.mark.parametrize(
    ("card", "target", "levels"),
    [(cards.BROTHERHOOD, "tyrell", [2, 1, 2, 0]), (cards.KING, None, [1, 1, 1, 0])],
)
def test_supply_is_lowered_and_armies_reconciled(card, target, levels):
    table = four_players()
    table.state.houses["arryn"].supply = 0
    for area in ("highgarden", "oldtown", "the-reach"):
        table.put("tyrell", area, F, F)
    scheme(table, "lannister", card, target)
    assert seats_asked(table) == [("stark", "tyrell")]
    table.play_defaults()
    assert [supply(table, house) for house in ("lannister", "tyrell", "greyjoy", "arryn")] == levels


@pytest.mark.rule("darcy.31")
def test_call_the_banners_musters_in_a_castle():
    table = darcy()
    table.put("stark", "winterfell", F, order=CP)
    table.put("stark", "karhold", F, order=CP)
    give(table, "stark", cards.BANNERS)
    piles(table).winter = True
    table.run(consolidation())
    assert table.options("stark", {"area": "karhold"}) == ["power"]
    table.answer("stark", {"area": "winterfell", "action": "call-the-banners"})
    table.answer("stark", [levy("winterfell", F)])
    assert (len(table.units("winterfell")), table.game.power("stark"), hand(table, "stark")) == (2, 5 + 2, [])


@pytest.mark.rule("darcy.32")
def test_chaos_reorders_the_buying_but_not_the_plotting():
    table = darcy()
    give(table, "lannister", cards.CHAOS)
    give(table, "stark", cards.SWORD)
    give(table, "arryn", cards.SWORD)
    table.run(intrigue())
    table.answer("lannister", {"card": cards.CHAOS})
    bid(table, arryn=1)
    assert table.play_defaults()[1:4] == [("stark", "plot"), ("arryn", "plot"), ("arryn", "buy")]


@pytest.mark.rule("darcy.33")
def test_faceless_men_rout_a_unit_for_the_round():
    table = darcy()
    table.put("tyrell", "blackwater", K)
    scheme(table, "stark", cards.FACELESS, "blackwater/tyrell/knight")
    assert table.units("blackwater") == ["tyrell knight routed"]
    table.run(planning_phase(), clean_up())
    assert table.play_defaults() == [("tyrell", "orders")]
    assert table.units("blackwater") == ["tyrell knight"]


@pytest.mark.rule("darcy.34", "darcy.43")
@pytest.mark.parametrize(("shield", "left"), [(None, 1), (cards.FORTIFICATION, 2)])
def test_a_sword_kills_unless_it_meets_a_fortification(shield, left):
    table = duel(darcy(), ("lannister", HOUND, cards.SWORD, K, K), ("stark", "robb-stark", shield, F, F))
    table.play_defaults()
    assert sum(unit.house == "stark" for units in table.state.units.values() for unit in units) == left


@pytest.mark.rule("darcy.40")
def test_little_birds_watch_one_phase_of_buying():
    table = darcy()
    scheme(table, "arryn", cards.BIRDS)
    for seen in (True, False):
        table.run(intrigue())
        table.play_defaults(until="buy")
        table.answer("baratheon", True)
        table.play_defaults()
        assert any("Baratheon has bought" in line for line in table.log("arryn")) == seen
        assert not any("has bought" in line for line in table.log("stark"))


@pytest.mark.rule("darcy.41", "darcy.57")
def test_the_raven_card_swaps_one_of_the_players_own_orders():
    table = four_players()
    table.put("stark", "harrenhal", F, order="raid")
    table.put("stark", "karhold", F, order="march-plus-one")
    table.put("tyrell", "blackwater", F, order="support")
    give(table, "stark", cards.RAVEN)
    table.run(use_raven())
    assert table.options("stark") == [None, "harrenhal", "karhold"]
    assert {"defense-plus-two", "march-plus-one"}.isdisjoint(table.options("stark", {"area": "harrenhal"}))
    table.answer("stark", {"area": "harrenhal", "order": "march"})
    assert (orders(table)["harrenhal"], hand(table, "stark")) == ("march", [])


@pytest.mark.rule("darcy.42")
def test_storm_of_swords_takes_the_place_above_and_perhaps_the_throne():
    table = darcy()
    scheme(table, "lannister", cards.STORM, "baratheon")
    assert (initiative(table)[:2], table.game.holder("iron-throne")) == (
        ["lannister", "baratheon"],
        "lannister",
    )
    table = darcy()
    give(table, "baratheon", cards.STORM)
    table.run(plot_turn("baratheon"))
    assert table.options("baratheon") == [NO_CARD]


@pytest.mark.rule("darcy.44")
def test_take_the_black_costs_the_cards_strength():
    table = darcy()
    table.hold_only("lannister", HOUND)
    set_power(table, stark=2)
    give(table, "stark", cards.BLACK)
    table.run(plot_turn("stark"))
    offered = table.options("stark", {"card": cards.BLACK})
    assert {HOUND, ALESTER} < set(offered)
    assert {"patchface", "areo-hotah", RODRICK}.isdisjoint(offered)
    table.answer("stark", {"card": cards.BLACK, "target": HOUND})
    own = table.state.houses["lannister"]
    assert (table.game.power("stark"), own.discards, len(own.hand)) == (0, [HOUND], 6)


@pytest.mark.rule("darcy.45", "darcy.28")
def test_death_silences_a_card_and_its_replacement():
    table = duel(
        darcy(), ("lannister", "tyrion-lannister", cards.DEATH, K), ("tyrell", ALESTER, cards.STEEL, F)
    )
    table.answer("lannister", True)
    table.answer("tyrell", "ser-loras-tyrell")
    assert (table.strengths(), table.state.last_combat.defender.abilities) == ((3, 1 + 3 + 1), [])
    table = duel(darcy(), ("stark", RODRICK, cards.DEATH, F), ("tyrell", "mace-tyrell", None, F))
    assert (table.strengths(), table.units("stoney-sept")) == ((2, 5), ["stark footman routed"])


@pytest.mark.rule("darcy.46")
def test_turncloaks_cost_an_area_its_crown_and_its_port():
    table = darcy()
    table.state.power_tokens["dragonstone"] = "baratheon"
    table.put("baratheon", "port-of-dragonstone", SHIP)
    give(table, "stark", cards.TURNCLOAKS)
    table.run(plot_turn("stark"))
    table.answer("stark", bot(table, "stark"))
    assert (scores(table.game)["baratheon"], table.state.units, table.game.power("baratheon")) == (0, {}, 5)


@pytest.mark.rule("darcy.48")
def test_wildfire_burns_a_unit_of_the_opponents_choice():
    table = duel(darcy(), ("stark", RODRICK, cards.WILDFIRE, F), ("tyrell", ALESTER, None, F, K))
    table.answer("tyrell", ["blackwater/tyrell/knight"])
    assert (table.strengths(), winner(table)) == ((2, 2), "stark")
    table = duel(darcy(), ("lannister", HOUND, None, K), ("tyrell", ALESTER, cards.WILDFIRE, F))
    assert (table.strengths(), winner(table), table.units("stoney-sept")) == ((2, 2), "lannister", [])


def test_the_bot_adds_valyrian_steel_only_where_it_tells():
    for knights, chosen in ((1, cards.STEEL), (3, None)):
        table = darcy()
        table.put("tyrell", "stoney-sept", *[K] * knights, order="march")
        table.put("stark", "blackwater", K)
        table.hold_only("tyrell", ALESTER)
        table.hold_only("stark", RODRICK)
        give(table, "tyrell", cards.STEEL)
        table.attack("blackwater", "stoney-sept")
        assert bot(table, "tyrell")["intrigue"] == chosen


# Vassals


@pytest.mark.rule("darcy.49")
def test_the_last_player_takes_the_vassals_that_are_left():
    table = four_players()
    table.run(choose_vassals())
    assert refused(table, "baratheon", ["arryn", "tyrell"])
    table.answer("baratheon", ["arryn"])
    assert table.play_defaults() == [("lannister", "take-vassal"), ("stark", "take-vassal")]
    assert commanders(table) == {"arryn": "baratheon", "tyrell": "greyjoy", "martell": "greyjoy"}


@pytest.mark.rule("darcy.50")
def test_a_vassal_is_given_at_most_two_orders():
    table = four_players()
    for area in ("highgarden", "oldtown", "the-reach"):
        table.put("tyrell", area, F)
    table.run(planning_phase())
    table.play_defaults(until="vassal-orders")
    two = {"highgarden": "defense-plus-two", "oldtown": "march"}
    assert refused(table, "tyrell", two | {"the-reach": "raid"})
    table.answer("tyrell", two)
    assert orders(table) == two


@pytest.mark.rule("darcy.51", "darcy.52", "darcy.53")
def test_a_vassal_marches_in_its_own_place_and_never_on_its_family():
    table = four_players()
    table.put("tyrell", "blackwater", F, order="march")
    table.put("greyjoy", "riverrun", F, order="march")
    table.put("stark", "stoney-sept", F, order="march")
    table.state.power_tokens["harrenhal"] = "arryn"
    table.run(marches())
    assert refused(table, "stark", moving("stoney-sept", {"blackwater": [F]}))
    for house, area in (("stark", "stoney-sept"), ("greyjoy", "riverrun")):
        table.answer(house, moving(area, {}))
    assert seats_asked(table) == [("stark", "tyrell")]
    for area in ("stoney-sept", "harrenhal"):
        assert refused(table, "tyrell", moving("blackwater", {area: [F]}))
    table.march("blackwater", {"the-reach": [F]})
    assert table.state.power_tokens["blackwater"] == "tyrell"


@pytest.mark.rule("darcy.54", "darcy.58")
def test_a_vassal_pillages_only_strangers_and_gains_nothing():
    table = four_players()
    table.put("tyrell", "blackwater", F, order="raid")
    table.put("stark", "stoney-sept", F, order=CP)
    table.put("arryn", "harrenhal", F, order="support")
    table.put("greyjoy", "the-reach", F, order=CP)
    table.run(raids())
    assert table.options("tyrell", {"from": "blackwater"}) == ["the-reach", None]
    table.play_defaults()
    assert [table.game.power(house) for house in ("greyjoy", "tyrell", "stark")] == [4, 0, 5]


@pytest.mark.rule("darcy.55", "darcy.56", "darcy.57")
def test_two_vassals_draw_from_full_sets_and_a_commander_lends_a_card():
    table = four_players()
    table.put("tyrell", "stoney-sept", K, order="march")
    table.put("martell", "blackwater", K)
    table.put("stark", "harrenhal", F, order="support")
    give(table, "stark", cards.STEEL)
    draws = [["janos-slynt", "varys", "syrio-forel"]] * 2
    table.attack("blackwater", "stoney-sept", script={"shuffle/vassal-cards": draws})
    assert table.options("stark") == ["tyrell", None]
    table.answer("stark", {"harrenhal": "tyrell"})
    state = vassals.state(table.game)
    drawn = Counter(secret.face for pile in (state.deck, *state.hands.values()) for secret in pile)
    assert ([len(own) for own in state.hands.values()], list(drawn.values())) == ([3, 3], [2] * 7)
    table.answer("tyrell", {"answer": "janos-slynt", "intrigue": cards.STEEL})
    table.play_defaults()
    assert (table.strengths()[0], winner(table)) == (2 + 1 + 2 + 1, "tyrell")
    assert (hand(table, "stark"), table.game.power("stark")) == ([], 5)


@pytest.mark.rule("darcy.59")
def test_a_vassal_musters_in_every_castle_and_may_enter_its_port():
    table = four_players()
    table.put("tyrell", "oldtown", F)
    table.put("tyrell", "redwyne-straits", SHIP, order="march")
    table.run(muster_house("tyrell"), marches())
    table.answer("tyrell", [levy("oldtown", F), levy("highgarden", F)])
    table.march("redwyne-straits", {"port-of-oldtown": [SHIP]})
    assert [len(table.units(area)) for area in ("oldtown", "highgarden", "port-of-oldtown")] == [2, 1, 1]


@pytest.mark.parametrize(
    "others", [[], ["whispers-of-war", "faith-of-the-seven", "gold-market", "special-units", "short-game"]]
)
def test_random_games_finish(others):
    assert play_game(set_up("thrones", None, 4, ["darcy", *others]), Plan(), 1).fault == ""


def test_the_prices_of_the_cards_are_options():
    table = darcy(cities_price=2, company_price=5, card_price=4)
    set_power(table, baratheon=12)
    table.put("baratheon", "storms-end", F)
    give(table, "baratheon", cards.CITIES, cards.COMPANY)
    table.run(rally(), buying())
    table.answer("baratheon", {"cities": 1, "company": "storms-end"})
    assert table.game.power("baratheon") == 12 - 2 - 5
    table.play_defaults(until="buy")
    table.answer("baratheon", True)
    assert table.game.power("baratheon") == 1


@pytest.mark.parametrize(("target", "over"), [(4, True), (5, False)])
def test_the_score_that_wins_is_an_option(target, over):
    table = darcy(score_to_win=target)
    table.state.power_tokens = dict.fromkeys(("dragonstone", "kingswood"), "baratheon")
    table.put("baratheon", "kingswood", K, order="march")
    table.attack("kings-landing", "kingswood")
    assert bool(table.match.ending) == over
