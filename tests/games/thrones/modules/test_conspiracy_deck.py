"""The conspiracy deck."""

from collections import Counter

import pytest

from moothall.engine.checks import check_match
from moothall.games.thrones.modules.conspiracy_deck import module
from moothall.games.thrones.modules.conspiracy_deck.module import deck
from moothall.games.thrones.modules.conspiracy_deck.phase import buy, conspiracy_phase, play
from moothall.games.thrones.modules.conspiracy_deck.sabotage import place
from moothall.games.thrones.modules.diplomacy_module.payouts import (
    clear_pairs,
    powerplays,
    shares_of,
    support_comes_due,
)
from moothall.games.thrones.modules.diplomacy_module.phases import collect_taxes, power_comes_due
from moothall.games.thrones.state import Garrison
from moothall.games.thrones.steps.march import marches
from moothall.games.thrones.steps.raid import raids
from moothall.games.thrones.steps.round import game_round, planning_phase
from tests.games.thrones.battles import SHIP, F, K, moving
from tests.games.thrones.modules.house_rules import bot
from tests.games.thrones.modules.realms import (
    ALLIANCE,
    ALLIES,
    POWERPLAY,
    SUPPORT,
    TRADE,
    TRUCE,
    UNION,
    WAR,
    asked,
    captives,
    deal,
    gold,
    hand,
    hold,
    lay,
    level,
    means,
    pairs,
    play_out,
    power,
    read,
    realm,
    realm_table,
    relate,
    rule,
    stage,
)
from tests.games.thrones.modules.staging import commanders
from tests.games.thrones.modules.treaties import follow, warned
from tests.games.thrones.shortcuts import HOUSES, panel

WHISPERS, HUNTER, TRAP, REBELLION = "master-of-whispers-card", "raven-hunter", "raven-trap", "rebellion-card"
RAIDERS, SCANDAL, STAB, THIEF = "raiders-party", "scandal-card", "backstabbing", "thieving-sabotage"
NOUGHT, ONE, TWO, THREE = (f"sabotage-{number}" for number in range(4))
SEPT, FIELD = "stoney-sept", "blackwater"
CHARGE = moving(SEPT, {FIELD: [K]})


def plotting(*modules, setup=None, **hands):
    table = realm_table("conspiracy-deck", *modules, **setup or {})
    for house, cards in hands.items():
        deal(table, house, *cards, of=deck)
    return table


def plots(table, house):
    return hand(table, house, deck)


def use(table, house, card, on, script=None):
    table.run(play(), script=script)
    table.answer(house, {"play": card, "on": on})


def aims(table, house, card):
    table.run(play())
    return table.options(house, {"play": card}) if card in table.options(house) else []


@rule("conspiracy-deck.1")
def test_the_phase_follows_diplomacy_even_under_web_of_lies_but_not_in_the_first_round():
    table = plotting()
    table.stack("westeros-2", "last-days-of-summer")
    table.stack("westeros-3", "web-of-lies")
    table.run(game_round(), until=planning_phase())
    kinds = list(dict.fromkeys(kind for _, kind in table.play_defaults()))
    assert kinds == ["call-meeting", "overtures", "buy-cards", "conspire"]
    table.state.round = 1
    assert play_out(table, conspiracy_phase()) == []


@rule("conspiracy-deck.1")
def test_vassals_neither_buy_nor_are_targets():
    table = plotting("vassals", setup={"players": 4}, stark=[REBELLION])
    commanders(table).update(tyrell="lannister", martell="lannister")
    hold(table, "tyrell", FIELD)
    hold(table, "lannister", "riverrun")
    assert aims(table, "stark", REBELLION) == ["riverrun"]
    table.run(buy())
    assert asked(table) == ["lannister", "stark", "baratheon", "greyjoy"]


@rule("conspiracy-deck.2")
def test_the_deck():
    threes = dict.fromkeys((WHISPERS, HUNTER, TRAP, REBELLION, RAIDERS, SCANDAL), 3)
    expected = threes | dict.fromkeys((STAB, THIEF, NOUGHT, ONE, TWO), 4) | {THREE: 2}
    assert Counter(card.face for card in module.state(plotting().game).deck) == expected


@rule("conspiracy-deck.3", "conspiracy-deck.4")
@pytest.mark.parametrize(("count", "price", "ravens"), [(1, 1, 0), (2, 3, 2), (3, 5, 4)])
def test_the_price_of_cards(count, price, ravens):
    table = plotting()
    table.run(buy())
    assert (table.options("lannister"), table.options("stark")) == ([1, 2, 3], [0, 1, 2, 3])
    stage(table, stark=count, lannister=count)
    assert power(table, "stark", "lannister", "tyrell") == (5 - price, 5 - ravens, 5)
    assert [len(plots(table, house)) for house in ("stark", "lannister", "tyrell")] == [count, count, 0]


@rule("conspiracy-deck.5", "conspiracy-deck.3")
def test_the_last_cards_go_in_court_order_and_only_those_are_paid_for():
    table = plotting()
    state = module.state(table.game)
    state.deck, state.discards, state.hands["greyjoy"] = state.deck[:1], state.deck[1:3], state.deck[3:]
    table.run(buy())
    stage(table, baratheon=1, stark=3)
    assert (len(plots(table, "stark")), power(table, "stark", "baratheon")) == (2, (2, 5))
    seen = table.match.view("baratheon").game
    assert (deck.hand(seen, "stark"), deck.size(seen, "stark")) == ([], 2)


@rule("conspiracy-deck.6", "conspiracy-deck.7")
@pytest.mark.parametrize("laps", [1, 3])
def test_everyone_with_a_card_is_asked_in_court_order_until_it_passes(laps):
    table = plotting(
        setup={"more": {"conspiracy-deck.laps": laps}}, baratheon=[STAB], martell=[STAB, *[NOUGHT] * 4]
    )
    table.run(play())
    turns = []
    while table.asked:
        turns += asked(table)
        exchange = {"play": "exchange", "on": plots(table, "martell")[:2]}
        stage(table, **{"martell": exchange} if turns[-1] == "martell" else {})
    assert turns == ["martell", "baratheon", *["martell"] * (laps - 1)]
    assert len(plots(table, "martell")) == 5 - laps


@rule("conspiracy-deck.7")
@pytest.mark.parametrize("card", [STAB, SCANDAL])
def test_the_usual_instructions_do_not_tell_whether_a_card_can_be_played(card):
    table = plotting(stark=[card])
    table.run(play())
    for instruction, _, form, _ in table.match.view("stark").instructions():
        if instruction.usual and form:
            assert follow(table, "stark", instruction.name, form.default()) == []
    assert table.asked == [("stark", "conspire")]
    assert bool(follow(table, "stark", "conspiracy-deck.pass-if-idle")) == (card == STAB)


def paired(lead, answer=None, relation=UNION, **placed):
    """Stark and Greyjoy have a pair, on which others have placed these cards."""
    table = plotting(**placed)
    relate(table, relation, "stark", "greyjoy")
    pair = lay(table, "stark", "greyjoy", lead, answer)
    for house, cards in placed.items():
        for card in cards:
            place(table.game, house, card, pair)
    return table, pair


@rule("conspiracy-deck.8")
def test_a_card_lies_face_down_on_the_pair_of_others():
    table, pair = paired(TRADE)
    deal(table, "stark", ONE, of=deck)
    deal(table, "tyrell", ONE, of=deck)
    assert aims(table, "stark", ONE) == []
    stage(table)
    table.answer("tyrell", {"play": ONE, "on": pair})
    assert "Tyrell has placed a card on it." in panel(table, "card-pairs", "stark").cards[0].text
    assert "Tyrell has placed Sabotage 1 on it." in panel(table, "card-pairs", "tyrell").cards[0].text
    assert "Sabotage" not in read(table, "stark")


@rule("conspiracy-deck.11", "conspiracy-deck.13", "conspiracy-deck.10")
def test_example_2_a_spoiled_joint_trade():
    table, _ = paired(TRADE, martell=[RAIDERS], tyrell=[ONE])
    table.run(collect_taxes())
    assert (gold(table, "stark", "greyjoy", "martell", "tyrell"), pairs(table)) == ((8, 8, 7, 6), [TRADE])
    table.run(clear_pairs())
    assert pairs(table) == []


@rule("conspiracy-deck.9", "conspiracy-deck.11", "conspiracy-deck.12", "conspiracy-deck.13")
@pytest.mark.parametrize(
    ("placed", "gains", "stays"),
    [
        ({"tyrell": [NOUGHT]}, (3, 0, 0), False),
        ({"tyrell": [TWO, TWO]}, (0, 0, 0), False),
        ({"tyrell": [RAIDERS, RAIDERS]}, (3, 2, 0), True),
        ({"tyrell": [RAIDERS], "martell": [TWO]}, (1, 0, 0), False),
        ({"tyrell": [TWO, THIEF], "martell": [THIEF, RAIDERS]}, (0, 3, 0), False),
    ],
)
def test_cards_on_powerful_allies_act_once(placed, gains, stays):
    table, _ = paired(ALLIES, **placed)
    table.run(power_comes_due(), clear_pairs())
    assert tuple(held - 5 for held in power(table, "stark", "tyrell", "martell")) == gains
    assert (bool(pairs(table)), module.state(table.game).plots) == (stays, {})


@rule("conspiracy-deck.12", "conspiracy-deck.9")
@pytest.mark.parametrize(
    ("lead", "answer", "loot"),
    [
        (POWERPLAY, None, 4),
        (POWERPLAY, TRADE, 4),
        ("power-token-3", "power-token-1", 2),
        (TRADE, None, 0),
        (ALLIES, TRADE, 0),
    ],
)
def test_what_a_thief_gains(lead, answer, loot):
    table, _ = paired(lead, answer, tyrell=[THIEF])
    assert play_out(table, powerplays(), collect_taxes(), power_comes_due()) == []
    assert (power(table, "tyrell", "stark"), gold(table, "tyrell", "stark")) == ((5 + loot, 5), (6, 6))


@rule("conspiracy-deck.10", "conspiracy-deck.13")
def test_a_sabotaged_powerplay_is_paid_for_in_vain_and_raiders_share_support():
    table, _ = paired(POWERPLAY, tyrell=[ONE])
    assert (play_out(table, powerplays()), power(table, "stark")) == ([], 5)
    table, _ = paired(SUPPORT, tyrell=[RAIDERS])
    table.run(support_comes_due())
    assert [shares_of(table.game, house, SUPPORT) for house in ("stark", "tyrell")] == [[3], [1]]


@rule("conspiracy-deck.14", "conspiracy-deck.9")
@pytest.mark.parametrize(("answer", "left", "purse"), [(POWERPLAY, [POWERPLAY], 5), (TRADE, [], 7)])
def test_the_master_of_whispers_turns_up_an_answer(answer, left, purse):
    table, pair = paired(POWERPLAY, answer, martell=[THIEF])
    deal(table, "tyrell", WHISPERS, of=deck)
    use(table, "tyrell", WHISPERS, pair)
    assert (pairs(table), power(table, "stark", "martell")) == (left, (purse, 5))
    assert "Greyjoy answered the Powerplay of Stark with" in read(table)
    assert "Sabotage" not in read(table)


@rule("conspiracy-deck.15")
def test_a_raven_trap_steals_a_card_that_only_the_two_see():
    table = plotting(stark=[TRAP], tyrell=[SCANDAL])
    assert aims(table, "stark", TRAP) == ["tyrell"]
    use(table, "stark", TRAP, "tyrell")
    assert (plots(table, "stark"), plots(table, "tyrell")) == ([SCANDAL], [])
    assert [seat for seat in HOUSES if "Scandal" in read(table, seat)] == ["stark", "tyrell"]


@rule("conspiracy-deck.16")
def test_a_raven_hunter_costs_each_partner_a_card_unseen():
    table = plotting(tyrell=[HUNTER])
    relate(table, TRUCE, "stark", "greyjoy")
    deal(table, "stark", TRADE, TRADE)
    deal(table, "greyjoy", ALLIES)
    use(table, "tyrell", HUNTER, "stark/greyjoy")
    assert (hand(table, "stark"), hand(table, "greyjoy")) == ([TRADE], [])
    assert [seat for seat in HOUSES if "Joint Trade" in read(table, seat)] == ["stark"]


def with_a_dagger(relation=ALLIANCE, card=STAB):
    table = plotting(stark=[card])
    relate(table, relation, "stark", "tyrell")
    deal(table, "stark", ALLIES)
    lay(table, "stark", "tyrell", TRADE)
    table.put("stark", SEPT, K, order="march")
    table.put("tyrell", FIELD, F)
    return table


@rule("conspiracy-deck.17", "conspiracy-deck.18")
def test_backstabbing_waives_only_the_penalty_of_the_breach_that_it_comes_with():
    table = with_a_dagger()
    assert aims(table, "stark", STAB) == []
    table.run(marches())
    assert "Backstabbing against Tyrell" in warned(table, "stark", {"answer": CHARGE})[-1]
    table.answer("stark", {"answer": CHARGE, "backstab": "tyrell"})
    assert (level(table, "stark", "tyrell"), power(table, "stark"), plots(table, "stark")) == (WAR, 5, [])
    assert (table.asked, hand(table, "stark")) == ([("stark", "send-away")], [])
    assert realm(table).pairs[0].breaker == "stark"


@rule("conspiracy-deck.18")
@pytest.mark.parametrize("moves", [{}, {"harrenhal": [K]}])
def test_backstabbing_without_a_breach_only_ends_the_pairs(moves):
    table = with_a_dagger()
    table.run(marches())
    table.answer("stark", {"answer": moving(SEPT, moves), "backstab": "tyrell"})
    assert (level(table, "stark", "tyrell"), pairs(table), hand(table, "stark")) == (WAR, [], [ALLIES])


@rule("conspiracy-deck.18", "diplomacy-module.31")
def test_other_breaches_are_paid_in_full():
    table = with_a_dagger()
    table.run(marches())
    table.answer("stark", {"answer": CHARGE, "backstab": "greyjoy"})
    assert (power(table, "stark", "greyjoy"), level(table, "stark", "greyjoy")) == ((1, 6), WAR)


@rule("conspiracy-deck.17")
def test_backstabbing_comes_with_a_raid_or_with_support_too():
    table = with_a_dagger()
    table.put("stark", "harrenhal", F, order="raid")
    table.put("tyrell", FIELD, order="support")
    table.run(raids())
    table.answer("stark", {"answer": {"from": "harrenhal", "target": FIELD}, "backstab": "tyrell"})
    assert (level(table, "stark", "tyrell"), power(table, "stark")) == (WAR, 5)
    table = with_a_dagger()
    table.put("martell", "the-reach", K, order="march")
    table.put("stark", SEPT, order="support")
    table.attack(FIELD, "the-reach")
    table.answer("stark", {"answer": {SEPT: "martell"}, "backstab": "tyrell"})
    assert (level(table, "stark", "tyrell"), power(table, "stark")) == (WAR, 5)


@rule("conspiracy-deck.18")
def test_a_call_for_support_against_a_neutral_force_does_not_excuse_the_breach():
    table = with_a_dagger()
    table.state.neutral_forces["harrenhal"] = 3
    table.put("martell", "riverrun", F, order="support")
    table.run(marches())
    table.answer("stark", {"answer": moving(SEPT, {"harrenhal": [K]}), "backstab": "tyrell"})
    table.answer("martell", {"riverrun": None})
    table.answer("stark", CHARGE)
    assert (table.asked, hand(table, "stark"), power(table, "stark")) == ([("stark", "send-away")], [], 5)


@rule("conspiracy-deck.19")
def test_backstabbing_can_name_anyone_but_a_union_partner():
    table = with_a_dagger(UNION)
    table.run(marches())
    assert table.question("stark").form.fields["backstab"].options == [
        None,
        "baratheon",
        "lannister",
        "martell",
        "greyjoy",
    ]


@rule("conspiracy-deck.17")
@pytest.mark.parametrize("card", [STAB, TRAP])
def test_holding_backstabbing_changes_nothing_about_who_is_asked(card):
    table = with_a_dagger(card=card)
    table.put("stark", "karhold", F, order="raid")
    table.run(raids())
    assert (table.asked, "Backstabbing" in read(table)) == ([], False)
    table.put("stark", "karhold", order="raid")
    table.put("stark", "castle-black", F, order="raid")
    table.run(raids())
    for seat in ("stark", "tyrell"):
        check_match(table.match, seat)
    assert follow(table, "stark", "thrones.idle-raids")
    assert table.match.questions == []


@rule("conspiracy-deck.20")
def test_example_1_a_scandal():
    table = plotting(tyrell=[SCANDAL])
    table.run(play())
    assert table.options("tyrell", {"play": SCANDAL, "on": {"house": "stark"}}) == [3, 2, 1, 0]
    use(table, "tyrell", SCANDAL, {"house": "stark", "strength": 2})
    assert table.options("stark") == ["roose-bolton", "greatjon-umber"]
    table.answer("stark", "roose-bolton")
    assert (power(table, "tyrell"), table.state.houses["stark"].discards) == (1, ["roose-bolton"])
    table = plotting(tyrell=[SCANDAL])
    means(table, "tyrell", power=6)
    table.hold_only("stark", "eddard-stark")
    use(table, "tyrell", SCANDAL, {"house": "stark", "strength": 4})
    assert (power(table, "tyrell"), table.state.houses["stark"].discards) == (0, ["eddard-stark"])


@rule("conspiracy-deck.21")
def test_where_a_rebellion_can_be_raised():
    table = plotting(stark=[REBELLION])
    table.put("lannister", SEPT, F)
    table.put("lannister", "riverrun", K, K, F)
    table.put("lannister", "harrenhal", K, K)
    table.put("stark", "seagard", F)
    table.state.garrisons["harrenhal"] = Garrison("lannister", 2)
    assert aims(table, "stark", REBELLION) == ["riverrun"]
    means(table, "stark", power=3)
    assert aims(table, "stark", REBELLION) == []


@rule("conspiracy-deck.21", "conspiracy-deck.22", "conspiracy-deck.23")
@pytest.mark.parametrize(
    ("roll", "forces", "fled"), [(2, {}, []), (4, {"riverrun": 6}, ["lannister knight routed"])]
)
def test_example_3_a_rebellion_in_riverrun(roll, forces, fled):
    table = plotting(stark=[REBELLION])
    table.put("lannister", "riverrun", K)
    use(table, "stark", REBELLION, "riverrun", {"rebellion/riverrun": [roll]})
    if table.asked:
        table.answer("lannister", "lannisport")
    assert (table.state.neutral_forces, table.units("lannisport")) == (forces, fled)
    assert (power(table, "stark"), plots(table, "stark"), captives(table)) == (1, [], {})


@rule("conspiracy-deck.23")
def test_rebels_remove_the_token_the_garrison_and_the_ships_in_port():
    table = plotting(stark=[REBELLION])
    hold(table, "tyrell", "oldtown")
    table.state.garrisons["oldtown"] = Garrison("tyrell", 2)
    table.put("tyrell", "port-of-oldtown", SHIP)
    use(table, "stark", REBELLION, "oldtown", {"rebellion/oldtown": [3]})
    state = table.state
    assert (state.power_tokens, state.garrisons, state.units, state.neutral_forces) == (
        {},
        {},
        {},
        {"oldtown": 5},
    )


def test_the_bot_sabotages_a_pair_and_uses_its_dagger_for_a_breach():
    table, pair = paired(TRADE)
    deal(table, "tyrell", TWO, of=deck)
    table.run(play())
    assert bot(table, "tyrell") == {"play": TWO, "on": pair}
    table = plotting(stark=[STAB])
    table.put("stark", "the-reach", K, K, K, order="march")
    for area in table.game.board.lands_by["the-reach"]:
        table.put("tyrell", area, F)
    table.run(marches())
    assert bot(table, "stark")["backstab"] == "tyrell"
