"""Sellswords: hiring a company, fighting with it, paying it, and losing it."""

import pytest

from moothall.engine.checks import check_match
from moothall.games.thrones.hands import HOUSE_CARDS
from moothall.games.thrones.modules.sellswords.employment import pay_company
from moothall.games.thrones.modules.sellswords.module import (
    BRAVE,
    CARD,
    CAVALRY,
    ELEPHANT,
    ENGINE,
    FOOT,
    GOLDEN,
    SECOND_SONS,
    companies,
    survivors,
)
from moothall.games.thrones.modules.sellswords.revolt import unrest_spreads
from moothall.games.thrones.state import Garrison
from moothall.games.thrones.steps.round import action_phase, westeros_phase
from moothall.games.thrones.steps.westeros import westeros_card
from moothall.games.thrones.supply import Supply
from moothall.games.thrones.units import stock
from moothall.games.thrones.wildlings import wildling_attack
from tests.games.thrones.battles import (
    ALESTER,
    HOUND,
    RODRICK,
    SHIP,
    F,
    K,
    finish,
    lost,
    play,
    strengths,
)
from tests.games.thrones.modules.coins import assault, coins, no_offers, rich_table
from tests.games.thrones.modules.house_rules import bot, pieces
from tests.games.thrones.shortcuts import bid, panel, play_defaults, refused

PORT, SEPT, FIELD, DECK = "lannisport", "stoney-sept", "blackwater", "westeros-1"
SUMMER, KEEP = "last-days-of-summer", "keep-company"
HOST = [CAVALRY, CAVALRY, CAVALRY, ELEPHANT, ENGINE]


def free_table(*modules, **purses):
    return rich_table("sellswords", *modules, **({"stark": 0} | purses))


def pile(table, deck=DECK):
    return [secret.face for secret in table.state.westeros_decks[deck]]


def card_drawn(table, number=4, then="mustering"):
    table.state.round = number
    table.stack(DECK, CARD, then)
    table.stack("westeros-2", SUMMER)
    table.stack("westeros-3", "put-to-the-sword")
    table.run(westeros_phase())
    return table


def employing(name=GOLDEN, *modules, **purses):
    """Lannister has the company, with its camp in Lannisport."""
    table = free_table(*modules, **purses)
    company = companies(table.game)[name]
    company.employer, company.camp, company.deck = "lannister", PORT, DECK
    deck = table.state.westeros_decks[DECK]
    deck[:] = [secret for secret in deck if secret.face != CARD]
    return table


def gold_bids(table, **amounts):
    for house, _ in list(table.asked):
        table.answer(house, amounts.get(house, 0))


@pytest.mark.rule("sellswords.1")
def test_each_of_three_decks_has_one_card():
    table = rich_table("sellswords", players=6)
    assert [pile(table, f"westeros-{n}").count(CARD) for n in (1, 2, 3)] == [1, 1, 1]


@pytest.mark.rule("sellswords.1", "sellswords.2", "sellswords.3")
@pytest.mark.parametrize("number", [3, 4])
def test_too_early_or_unwanted_it_is_replaced_by_a_card_whose_icon_counts(number):
    table = card_drawn(free_table(stark=3), number, then="a-throne-of-blades")
    if number == 4:
        gold_bids(table)
    assert (table.asked[0][0], table.state.westeros_cards[DECK]) == ("baratheon", "a-throne-of-blades")
    assert (table.state.threat, CARD in pile(table)) == (2 + 2 + 2, False)
    check_match(table.match, "stark")
    play_defaults(table)
    assert (pile(table).count(CARD), table.state.westeros_discards[DECK]) == (1, ["a-throne-of-blades"])


@pytest.mark.rule("sellswords.3")
def test_a_replacement_that_fills_the_threat_brings_the_wildlings_first():
    table = free_table()
    table.state.threat = 8
    card_drawn(table, 3, then=SUMMER)
    assert (table.state.wildling_strength, table.asked[0][1]) == (12, "bid")


@pytest.mark.rule("sellswords.4", "sellswords.5", "sellswords.6", "sellswords.7", "sellswords.8")
def test_only_players_with_a_landing_and_no_company_bid_and_only_the_winner_pays():
    table = employing(BRAVE, lannister=9, stark=9, tyrell=9, greyjoy=9)
    companies(table.game)[BRAVE].deck, companies(table.game)[SECOND_SONS].dead = (
        None,
        [FOOT] * 3 + [CAVALRY] * 4,
    )
    table.state.westeros_discards[DECK].append(CARD)
    table.put("stark", "ironmans-bay", SHIP)
    table.state.round = 4
    table.run(westeros_card(CARD))
    assert table.asked == [("stark", "gold-bid"), ("tyrell", "gold-bid")]
    gold_bids(table, stark=4, tyrell=4)
    table.answer("baratheon", "tyrell")
    assert (coins(table, "stark", "tyrell"), companies(table.game)[GOLDEN].employer) == ((9, 5), "tyrell")


@pytest.mark.rule("sellswords.9", "sellswords.10", "sellswords.13", "sellswords.25", "sellswords.26")
def test_lannister_hires_ten_gold_of_the_golden_company_and_pays_five_then_six():
    table = card_drawn(free_table(lannister=30))
    gold_bids(table, lannister=5)
    table.answer("lannister", {"company": GOLDEN, "camp": PORT})
    table.answer("lannister", HOST)
    assert (coins(table, "lannister"), len(table.units(PORT)), pieces(table, "sellsword-camp")) == (
        15,
        5,
        [PORT],
    )
    assert CARD not in pile(table) + table.state.westeros_discards[DECK]
    table.run(action_phase())
    no_offers(table)
    assert coins(table, "lannister") == 10
    refused(table, "lannister", {"choice": KEEP, "hire": [CAVALRY]})
    assert refused(table, "lannister", {"choice": KEEP, "hire": [FOOT] * 5 + [ELEPHANT] * 2})
    table.answer("lannister", {"choice": KEEP, "hire": [FOOT] * 3})
    table.run(pay_company("lannister"))
    assert coins(table, "lannister") == 10 - 3 - 6
    assert refused(table, "lannister", {"choice": KEEP, "hire": [ELEPHANT]}).rule == "sellswords.13"


@pytest.mark.rule("sellswords.11", "sellswords.12", "sellswords.16", "sellswords.17", "sellswords.18")
@pytest.mark.parametrize(
    ("name", "units", "cards"),
    [
        (GOLDEN, [5, 3, 2, 2], "301 210 201 111"),
        (SECOND_SONS, [3, 4, 0, 0], "300 210 111 102"),
        (BRAVE, [6, 1, 0, 1], "310 200 120 030"),
    ],
)
def test_each_company_has_its_units_and_cards(name, units, cards):
    table = employing(name)
    assert [
        stock(table.game, "lannister").get(kind, 0) for kind in (FOOT, CAVALRY, ELEPHANT, ENGINE)
    ] == units
    printed = [table.game.rules[HOUSE_CARDS][card] for card in companies(table.game)[name].cards.hand]
    assert " ".join(f"{card.strength}{card.swords}{card.fortifications}" for card in printed) == cards


@pytest.mark.rule("sellswords.14", "sellswords.21", "sellswords.22")
@pytest.mark.parametrize(("area", "engine"), [("harrenhal", 4), (FIELD, 0)])
def test_they_fight_as_their_like_and_an_elephant_charges(area, engine):
    table = employing()
    table.put("lannister", SEPT, F, FOOT, CAVALRY, ELEPHANT, ENGINE, order="march")
    table.put("stark", area, F)
    assert Supply(table.game, "lannister").armies({}) == []
    assault(table, SEPT, area)
    play(table, "ser-kevan-lannister", RODRICK)
    assert strengths(table)[0] == 2 + 2 + 2 + 3 + engine + 1


@pytest.mark.rule("sellswords.14")
def test_crow_killers_cannot_knight_them():
    table = employing()
    table.put("lannister", SEPT, F, FOOT)
    table.stack("wildlings", "crow-killers")
    table.run(wildling_attack(2, None))
    bid(table, lannister=2)
    assert table.options("lannister") == [f"{SEPT}/lannister/footman"]


@pytest.mark.rule("sellswords.19", "sellswords.20", "sellswords.15")
def test_the_fourth_company_card_returns_the_others_and_a_win_pays_the_brave_companions():
    table = employing(BRAVE)
    own = companies(table.game)[BRAVE].cards
    own.hand, own.discards = ["vargo-hoat"], ["urswyck", "rorge", "shagwell"]
    table.put("lannister", SEPT, FOOT, order="march")
    table.put("stark", FIELD, F)
    assault(table, SEPT, FIELD)
    assert len(table.options("lannister")) == 8
    play(table, "vargo-hoat", RODRICK)
    finish(table)
    own = companies(table.game)[BRAVE].cards
    assert (own.hand, own.discards) == (["urswyck", "rorge", "shagwell"], ["vargo-hoat"])
    assert (len(table.state.houses["lannister"].hand), coins(table, "lannister")) == (7, 1)


@pytest.mark.rule("sellswords.19")
def test_a_company_that_only_supports_lends_no_card():
    table = employing()
    table.put("lannister", SEPT, F, order="march")
    table.put("lannister", "harrenhal", FOOT, order="support")
    table.put("stark", FIELD, F)
    assault(table, SEPT, FIELD)
    table.answer("lannister", {"harrenhal": "lannister"})
    assert len(table.options("lannister")) == 7


@pytest.mark.rule("sellswords.15")
@pytest.mark.parametrize(
    ("own", "said"), [([F], "routed but for 1 sellsword footman."), ([], "in good order.")]
)
def test_the_second_sons_retreat_in_good_order(own, said):
    table = employing(SECOND_SONS)
    table.put("lannister", SEPT, *own, FOOT, order="march")
    table.put("stark", FIELD, K, K)
    assault(table, SEPT, FIELD)
    play(table, HOUND, RODRICK)
    assert table.units(SEPT) == ["lannister footman routed"] * len(own) + ["lannister sellsword-footman"]
    assert any(line.endswith(f"to Stoney Sept, {said}") for line in table.log())


@pytest.mark.rule("sellswords.23", "sellswords.29")
def test_the_dead_stay_dead_and_a_company_with_nobody_left_is_gone():
    table = employing(SECOND_SONS)
    companies(table.game)[SECOND_SONS].dead = [FOOT] * 2 + [CAVALRY] * 4
    table.put("lannister", SEPT, FOOT, order="march")
    table.put("stark", FIELD, K, K)
    assault(table, SEPT, FIELD)
    play(table, "mero", "eddard-stark")
    assert (survivors(table.game, SECOND_SONS), companies(table.game)[SECOND_SONS].employer) == ({}, None)
    assert (pile(table)[-1], panel(table, "companies").cards[1].text) == (CARD, "Destroyed.")


@pytest.mark.rule("sellswords.24")
@pytest.mark.parametrize(("modules", "before"), [((), "offer"), (("crows-round",), "muster")])
def test_pay_comes_once_a_round_after_any_scheduled_mustering(modules, before):
    table = employing(GOLDEN, *modules, lannister=9)
    table.put("lannister", PORT, CAVALRY)
    table.state.round = 3
    table.run(action_phase())
    kinds = [kind for _, kind in play_defaults(table)]
    assert (kinds[kinds.index("retain") - 1], kinds.count("retain")) == (before, 1)
    assert kinds[kinds.index("retain") + 1 :][:1] == (["bid"] if modules else [])


@pytest.mark.rule("sellswords.27")
def test_nobody_is_hired_at_a_camp_in_other_hands():
    table = employing(lannister=9)
    table.put("stark", PORT, F)
    table.run(pay_company("lannister"))
    refused(table, "lannister", {"choice": KEEP, "hire": [FOOT]})


@pytest.mark.rule("sellswords.28")
def test_a_dismissed_company_leaves_and_may_leave_tokens():
    table = employing(lannister=3)
    table.put("lannister", "harrenhal", CAVALRY, CAVALRY)
    table.put("lannister", SEPT, CAVALRY)
    table.run(pay_company("lannister"))
    assert bot(table, "lannister") == {"choice": "dismiss-company"}
    table.answer("lannister", {"choice": "dismiss-company"})
    assert "harrenhal" in bot(table, "lannister")
    table.answer("lannister", ["harrenhal"])
    assert (table.state.units, table.game.controller(SEPT), table.game.power("lannister")) == ({}, None, 4)
    assert (pile(table)[-1], survivors(table.game, GOLDEN)[CAVALRY]) == (CARD, 3)


def unpaid(tyrell=12, script=None, **armies):
    table = employing(lannister=4, tyrell=tyrell, stark=10)
    for area, army in armies.items():
        table.put("lannister", area.replace("_", "-"), *army)
    table.state.power_tokens[FIELD] = "lannister"
    table.run(pay_company("lannister"), script=script)
    return table


@pytest.mark.rule("sellswords.30", "sellswords.31", "sellswords.32", "sellswords.33", "sellswords.36")
def test_tyrell_buys_the_unpaid_company_takes_its_ground_and_fights_for_the_rest():
    table = unpaid(blackwater=[CAVALRY] * 3, stoney_sept=[ELEPHANT, ENGINE, F])
    assert (table.asked, table.options("tyrell")) == ([("tyrell", "gold-bid")], [0, 1, 2])
    table.answer("tyrell", 2)
    assert coins(table, "lannister", "tyrell") == (4, 0)
    assert (table.game.controller(FIELD), table.state.power_tokens) == ("tyrell", {})
    check_match(table.match, "stark")
    play(table, ALESTER, HOUND)
    assert strengths(table) == (3 + 1, 1 - 1 + 2)
    table.answer("lannister", PORT)
    assert sorted(table.options("tyrell")) == [FIELD, "highgarden", SEPT]
    table.answer("tyrell", SEPT)
    assert (table.game.controller(SEPT), pieces(table, "sellsword-camp")) == ("tyrell", [SEPT])


@pytest.mark.rule("sellswords.33", "sellswords.34", "sellswords.35")
def test_castles_stay_loyal_and_beaten_turncoats_retreat_as_defenders_do():
    table = unpaid(harrenhal=[FOOT], riverrun=[FOOT, F, K], blackwater=[CAVALRY] * 3 + [ELEPHANT])
    table.answer("tyrell", 1)
    assert (table.options("tyrell"), table.game.controller("harrenhal")) == (
        ["harrenhal", "riverrun"],
        "lannister",
    )
    assert sorted(pieces(table, FOOT)) == ["harrenhal", "riverrun"]
    table.answer("tyrell", "riverrun")
    table.answer("lannister", {"to": PORT, "units": ["riverrun/lannister/footman"]})
    play(table, ALESTER, HOUND)
    assert (strengths(table), table.units(PORT)) == ((1 + 1, 2 - 1 + 2 + 2), ["lannister footman"])
    table.answer("tyrell", "seagard")
    assert table.units("seagard") == ["tyrell sellsword-footman routed"]
    play(table, "harry-strickland", "cersei-lannister")
    assert (strengths(table), table.game.controller("harrenhal")) == ((1 + 3, -1 + 1), "tyrell")


@pytest.mark.rule("sellswords.37", "sellswords.38", "sellswords.15")
@pytest.mark.parametrize(("name", "left"), [(BRAVE, 6), (GOLDEN, 9)])
def test_after_a_clash_the_employer_may_outbid_a_poacher_for_its_bid_alone(name, left):
    table = employing(name, lannister=9, tyrell=9)
    table.put("lannister", SEPT, CAVALRY)
    table.run(westeros_card("clash-of-kings"))
    play_defaults(table, until="gold-bid")
    gold_bids(table, lannister=3, tyrell=2)
    assert (coins(table, "lannister", "tyrell"), companies(table.game)[name].employer) == (
        (left, 9),
        "lannister",
    )


def in_revolt():
    armies = {"blackwater": [CAVALRY] * 3, "stoney_sept": [ELEPHANT, ENGINE, F]}
    return unpaid(0, {f"revolt/{FIELD}": [4]}, **armies)


@pytest.mark.rule("sellswords.30", "sellswords.39", "sellswords.40", "sellswords.41", "sellswords.42")
def test_with_no_bid_the_cavalry_become_a_force_of_seven_and_the_rest_are_crushed():
    table = in_revolt()
    assert (table.state.neutral_forces, table.units(SEPT)) == ({FIELD: 7}, ["lannister footman"])
    assert (table.game.controller(FIELD), table.state.power_tokens) == (None, {})
    assert (companies(table.game)[GOLDEN].camp, sorted(companies(table.game)[GOLDEN].dead)) == (
        FIELD,
        sorted(HOST),
    )


@pytest.mark.rule("sellswords.39", "sellswords.40", "sellswords.41")
def test_rebels_take_a_home_with_its_garrison_and_port_and_are_never_more_than_nine():
    table = employing()
    table.put("lannister", PORT, F, *[CAVALRY] * 3, FOOT, FOOT)
    table.put("lannister", "port-of-lannisport", SHIP)
    table.state.garrisons[PORT] = Garrison("lannister", 2)
    table.run(pay_company("lannister"), script={f"revolt/{PORT}": [6]})
    table.answer("lannister", SEPT)
    assert (table.state.neutral_forces, table.state.garrisons, table.game.controller(PORT)) == (
        {PORT: 9},
        {},
        None,
    )
    assert (SHIP in lost(table, "lannister"), table.units(SEPT)) == (True, ["lannister footman routed"])


@pytest.mark.rule("sellswords.43", "sellswords.44", "sellswords.45", "sellswords.46")
def test_unrest_spreads_until_the_camp_falls():
    table = in_revolt()
    table.put("stark", "harrenhal", F)
    table.put("tyrell", "the-reach", K, K, F)
    table.put("baratheon", "kings-landing", F)
    quiet = {f"unrest/{area}": [1] for area in (SEPT, "crackclaw-point")}
    rolls = {"unrest/harrenhal": [3], "unrest/kings-landing": [3], "unrest/searoad-marches": [1]}
    table.run(unrest_spreads(), script=quiet | rolls)
    table.answer("stark", "riverrun")
    forces = {FIELD: 7, "harrenhal": 4, "searoad-marches": 1}
    assert (table.state.neutral_forces, table.units("riverrun")) == (forces, ["stark footman routed"])
    assert [event.area for event in table.events("stayed-quiet")] == [
        "crackclaw-point",
        "kings-landing",
        SEPT,
    ]
    table.state.houses["lannister"].supply = 6
    table.put("lannister", SEPT, K, K, K, order="march")
    assault(table, SEPT, FIELD)
    table.run(unrest_spreads())
    assert (table.log(), companies(table.game)[GOLDEN].camp, len(table.state.neutral_forces)) == ([], None, 2)


def test_the_bot_bids_for_a_company_and_keeps_its_salary_in_hand():
    table = card_drawn(free_table(lannister=12))
    for _ in range(3):
        table.answer("lannister", bot(table, "lannister"))
    assert table.units(PORT)
    table.run(pay_company("lannister"))
    assert table.events("salary-paid")
