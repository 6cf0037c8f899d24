"""The campaign's terms, switched on by a module that does nothing else."""

import pytest

from moothall.engine import Module, Public
from moothall.engine.checks import check_match
from moothall.games.thrones import THRONES
from moothall.games.thrones.common import terms
from moothall.games.thrones.common.terms.rule import annals
from moothall.games.thrones.modules.gold import module as gold
from moothall.games.thrones.modules.pacts.module import Pact
from moothall.games.thrones.modules.pacts.module import module as pacts
from moothall.games.thrones.steps.march import marches
from moothall.games.thrones.testing import Table
from moothall.post.reports import reference, standings
from tests.games.thrones.battles import (
    ALESTER,
    HOUND,
    RODRICK,
    F,
    K,
    accept,
    attack,
    back,
    battle,
    finish,
    icons,
    lost,
    moving,
    orders,
    panel,
    play,
    refused,
)
from tests.games.thrones.modules.coins import coins
from tests.games.thrones.shortcuts import panel as shown
from tests.offers import offering


class Switches(terms.Annals):
    on: Public[list[str]] = []


def switchboard(name):
    module = Module(name, name, state=Switches)
    module.include(terms.terms)
    module.changes(terms.IN_FORCE)(lambda game, on: on + module.state(game).on)
    return module


BOARDS = {name: switchboard(name) for name in ("campaign", "law")}
OFFER = offering(THRONES, *BOARDS.values())


def switch_on(table, term):
    for module in BOARDS.values():
        module.state(table.game).on = [term]
    return table


def under(term, attacker, defender, *area, **details):
    return switch_on(battle(attacker, defender, *area, modules=BOARDS, offer=OFFER, **details), term)


def court(term, *modules):
    return switch_on(Table(6, [*BOARDS, *modules], offer=OFFER), term)


def follow(table, seat, instruction, setting=True):
    table.match.act(seat, f"terms.{instruction}", setting)
    list(table.match.follow_instructions())


@pytest.mark.rule("night-king.5")
@pytest.mark.parametrize(("term", "strength"), [(terms.STORM_OF_SWORDS, 3), (terms.WALLS, 2)])
def test_a_march_is_worth_one_more_however_many_modules_say_so(term, strength):
    table = under(term, ("stark", F), ("tyrell", F))
    attack(table)
    play(table, RODRICK, ALESTER)
    assert table.strengths() == (strength, 2)


@pytest.mark.rule("night-king.5")
def test_the_storm_counts_against_a_neutral_force():
    table = court(terms.STORM_OF_SWORDS)
    table.put("stark", "stoney-sept", K, order="march")
    table.state.neutral_forces["blackwater"] = 3
    attack(table)
    assert table.units("blackwater") == ["stark knight"]


@pytest.mark.rule("night-king.17")
@pytest.mark.parametrize(
    ("area", "defense", "card", "strength"),
    [
        ("harrenhal", "defense-plus-one", "ser-rodrick-cassel", 1 + 1 + 1 + 2),
        ("riverrun", "defense-plus-one", "ser-rodrick-cassel", 1 + 1 + 1 + 1),
        ("blackwater", "defense-plus-one", "ser-rodrick-cassel", 1 + 1 + 1),
        ("harrenhal", None, "ser-rodrick-cassel", 1 + 1),
        ("harrenhal", "defense-plus-one", "the-blackfish", 1 + 1 + 1),
    ],
)
def test_walls_need_an_order_an_icon_and_a_castle(area, defense, card, strength):
    table = under(terms.WALLS, ("tyrell", F), ("stark", F), area, defense=defense)
    attack(table, area)
    play(table, ALESTER, card)
    assert table.strengths() == (2, strength)


def grand_battle(defenders=(F,)):
    table = under(terms.GRAND_BATTLE, ("stark", F, F), ("tyrell", *defenders))
    table.put("stark", "harrenhal", K, K, K, order="march-plus-one")
    return table


def call(table, origin, *kinds):
    table.march(origin, {"blackwater": kinds})


@pytest.mark.rule("night-king.6")
def test_the_attacker_and_then_the_defender_call_in_armies_beyond_their_supply():
    table = grand_battle()
    table.put("stark", "winterfell", F, order="march-minus-one")
    table.put("tyrell", "the-reach", K, order="march")
    table.put("tyrell", "the-reach", F, routed=True)
    table.put("tyrell", "kings-landing", F, order="raid")
    attack(table)
    call(table, "harrenhal", K, K, K)
    assert table.asked == [("tyrell", "call-in")]
    assert refused(table, "tyrell", moving("the-reach", {"blackwater": [F]}))
    check_match(table.match, "tyrell")
    call(table, "the-reach", K)
    assert table.asked == [("stark", "house-card"), ("tyrell", "house-card")]
    assert set(orders(table)) == {"stoney-sept", "winterfell", "kings-landing"}
    play(table, RODRICK, ALESTER)
    assert table.strengths() == (2 + 6 + 1, 3 + 1)


@pytest.mark.rule("night-king.6")
def test_an_army_that_stays_keeps_its_order_and_ships_bring_one_from_afar():
    table = under(terms.GRAND_BATTLE, ("stark", F), ("tyrell", F), "searoad-marches")
    table.put("stark", "sunset-sea", "ship")
    table.put("stark", "flints-finger", K, order="march-plus-one")
    attack(table, "searoad-marches")
    assert table.options("stark", {"from": "flints-finger"}) == [[K]]
    table.march("flints-finger", {})
    assert "flints-finger" in orders(table)


@pytest.mark.rule("night-king.6")
def test_an_attack_may_be_one_army_too_many():
    def about_to_march(term):
        table = under(term, ("stark", F, F, F), ("tyrell", F))
        table.put("stark", "winterfell", F, F)
        table.put("stark", "riverrun", F)
        table.run(marches())
        return table

    split = moving("stoney-sept", {"blackwater": [F, F], "riverrun": [F]})
    assert refused(about_to_march(terms.WALLS), "stark", split) == "T.march.6"
    table = about_to_march(terms.GRAND_BATTLE)
    table.answer("stark", split)
    assert table.state.combat.area == "blackwater"


@pytest.mark.rule("night-king.7")
def test_beaten_attackers_go_back_where_they_came_from():
    table = under(terms.GRAND_BATTLE, ("stark", F, F), ("tyrell", K, K, K))
    table.put("stark", "harrenhal", F, K, order="march-plus-one")
    attack(table)
    call(table, "harrenhal", F, K)
    play(table, "the-blackfish", ALESTER)
    assert table.units("harrenhal") == ["stark footman routed", "stark knight routed"]
    assert table.units("stoney-sept") == ["stark footman routed"] * 2
    assert (table.state.combat, annals(table.game).called) == (None, {})


@pytest.mark.rule("night-king.7")
def test_a_surplus_leaves_for_empty_areas_at_any_distance_and_the_rest_is_destroyed():
    table = grand_battle()
    attack(table)
    call(table, "harrenhal", K, K, K)
    play(table, RODRICK, ALESTER)
    table.play_defaults(until="disperse")
    assert table.options("stark", {"unit": "blackwater/stark/knight"}) == ["winterfell"]
    table.answer("stark", {"unit": "blackwater/stark/knight", "to": "winterfell"})
    table.answer("stark", {"unit": None})
    check_match(table.match, "stark")
    table.answer("stark", ["blackwater/stark/footman"])
    assert table.units("winterfell") == ["stark knight"]
    assert table.units("blackwater") == ["stark footman", "stark knight", "stark knight"]


def test_a_far_lead_spares_the_call_by_post():
    table = under(terms.GRAND_BATTLE, ("stark", F), ("tyrell", K, K, K))
    table.put("tyrell", "the-reach", K, order="march")
    attack(table)
    follow(table, "tyrell", "call-in-when-needed")
    assert table.asked[0][1] == "house-card"


def last_stand(attackers=(K, K), hand=None):
    table = under(terms.LAST_STAND, ("lannister", *attackers), ("stark", F, F))
    if hand:
        table.hold_only("stark", *hand)
    attack(table)
    assert table.asked == [("lannister", "make-a-stand")]
    table.answer("lannister", False)
    return table


def stand(table, against, leader, second):
    table.answer("stark", True)
    table.answer("lannister", against)
    table.answer("stark", {"leader": leader, "second": second})


@pytest.mark.rule("night-king.20")
def test_a_lost_last_stand_destroys_every_unit():
    table = last_stand()
    stand(table, HOUND, "the-blackfish", RODRICK)
    assert (table.strengths(), lost(table, "stark")) == ((6, 4), [F, F])


@pytest.mark.rule("night-king.20")
def test_one_card_makes_no_stand():
    assert last_stand(hand=[RODRICK]).asked == [("lannister", "house-card")]


@pytest.mark.rule("night-king.21")
def test_two_cards_add_strength_and_icons_but_only_the_leader_has_text():
    table = last_stand()
    stand(table, HOUND, "eddard-stark", "greatjon-umber")
    assert (table.strengths(), icons(table, "stark")) == ((6, 8), (3, 0))
    assert table.state.houses["stark"].discards == ["eddard-stark", "greatjon-umber"]
    assert [card.title for card in panel(table).sides[1].cards] == ["Eddard Stark", "Greatjon Umber"]

    table = last_stand()
    stand(table, HOUND, RODRICK, "roose-bolton")
    assert table.state.houses["stark"].discards == [RODRICK, "roose-bolton"]


@pytest.mark.rule("night-king.21")
def test_an_effect_on_the_house_card_finds_the_leader():
    table = last_stand()
    stand(table, "tyrion-lannister", "eddard-stark", "greatjon-umber")
    check_match(table.match, "lannister")
    table.answer("lannister", True)
    assert {"eddard-stark", "greatjon-umber"}.isdisjoint(table.options("stark"))
    table.answer("stark", RODRICK)
    assert table.strengths() == (5, 2 + 1 + 2)


@pytest.mark.rule("night-king.21")
def test_the_last_two_cards_bring_the_others_back():
    table = last_stand(hand=["eddard-stark", RODRICK])
    stand(table, HOUND, "eddard-stark", RODRICK)
    own = table.state.houses["stark"]
    assert (len(own.hand), own.discards) == (5, ["eddard-stark", RODRICK])


@pytest.mark.parametrize(("attackers", "asked"), [((K,), "make-a-stand"), ((F,), "house-card")])
def test_by_post_only_a_close_fight_asks_for_a_stand(attackers, asked):
    table = last_stand(attackers)
    follow(table, "stark", "stand-when-close")
    assert table.asked[0][1] == asked


STABLES = {
    "baratheon": "dragonstone",
    "lannister": "stoney-sept",
    "stark": "winterfell",
    "martell": "sunspear",
    "greyjoy": "pyke",
    "tyrell": "highgarden",
}


def tournament(*entrants, bets=None):
    """Every house has a knight and 5 gold. It stops at the first question after the bets."""
    table = court(terms.TOURNAMENT, "gold")
    gold.state(table.game).purses = dict.fromkeys(STABLES, 5)
    for house, area in STABLES.items():
        table.put(house, area, K)
    table.run(terms.hold(terms.TOURNAMENT), terms.hold(terms.TOURNAMENT))
    for house, area in STABLES.items():
        table.answer(house, area if house in entrants else None)
    for house in STABLES if len(entrants) > 1 else ():
        on, stake = (bets or {}).get(house, (None, 0))
        table.answer(house, {"on": on, "gold": stake} if on else {"on": None})
    return table


def ride(table, **lances):
    """Each house's card, and the Tides card that is slipped into its hand."""
    for house, (_, tide) in lances.items():
        annals(table.game).tides[house][0].value = f"tides-{tide}"
    # Played again from this position, since the questions were built before the change.
    table.run(table.match.driver.step, *table.game.flow.agenda)
    for house, (card, tide) in lances.items():
        table.answer(house, {"card": card, "tide": f"tides-{tide}"})


@pytest.mark.rule("night-king.9", "night-king.11", "night-king.16")
def test_the_champion_takes_the_prize_and_a_stake_on_it_comes_back_doubled():
    """The rulebook's second example."""
    bets = {"tyrell": ("tyrell", 3), "baratheon": ("stark", 2), "lannister": ("tyrell", 1)}
    table = tournament("stark", "martell", "greyjoy", "tyrell", bets=bets)
    ride(
        table,
        greyjoy=("aeron-damphair", "zero"),
        tyrell=(ALESTER, "zero"),
        martell=("doran-martell", "zero"),
        stark=(RODRICK, "zero"),
    )
    ride(table, tyrell=("mace-tyrell", "zero"), stark=("robb-stark", "zero"))
    assert coins(table, "tyrell", "baratheon", "lannister", "stark") == (5 - 4 + 10, 3, 6, 4)
    assert table.asked == []

    bracket = shown(table, "tournament")
    assert [stage.title for stage in bracket.stages] == ["Semi-finals", "The final"]
    assert (bracket.champion, bracket.prize) == ("tyrell", "4 gold")
    assert [(wager.faction, wager.paid) for wager in bracket.wagers] == [
        ("baratheon", 0),
        ("lannister", 2),
        ("tyrell", 6),
    ]
    view = table.match.view()
    assert "Tyrell 4 against Stark 3 (unhorsed)" in [its.text for its in standings(view) + reference(view)]


@pytest.mark.rule("night-king.9", "night-king.11")
def test_an_entry_needs_a_knight_and_a_coin_and_a_stake_is_at_most_three():
    table = court(terms.TOURNAMENT, "gold")
    gold.state(table.game).purses = {"baratheon": 5, "stark": 5, "tyrell": 5}
    for house in ("lannister", "stark", "tyrell"):
        table.put(house, STABLES[house], K)
    table.run(terms.hold(terms.TOURNAMENT))
    table.answer("stark", "winterfell")
    table.answer("tyrell", "highgarden")
    assert table.options("baratheon") == [None, "stark", "tyrell"]
    assert table.options("baratheon", {"on": "stark"}) == [1, 2, 3]


@pytest.mark.rule("night-king.10")
def test_a_lone_entrant_has_its_fee_back_and_the_lists_open_only_once():
    table = tournament("stark")
    assert (coins(table, "stark"), table.asked, len(table.events("lists-opened"))) == (5, [], 1)


@pytest.mark.rule("night-king.10", "night-king.12")
def test_entrants_hold_three_secret_cards_and_their_ground():
    table = tournament("lannister", "tyrell")
    assert (table.game.controller("stoney-sept"), table.game.controller("harrenhal")) == ("lannister", None)
    seen = annals(table.match.view("tyrell").game).tides
    assert {house: [bool(card.value) for card in held] for house, held in seen.items()} == {
        "lannister": [False] * 3,
        "tyrell": [True] * 3,
    }
    assert [shown(table, name, "tyrell").place for name in ("hand-lannister", "tides-tyrell")] == ["now"] * 2
    check_match(table.match, "tyrell")


def pairings(table):
    return [[lance.house for lance in bout.lances] for bout in annals(table.game).tournament.stages[-1]]


@pytest.mark.rule("night-king.13")
@pytest.mark.parametrize(
    ("knight", "drawn"),
    [("pyke", [["tyrell", "stark"], ["lannister", "greyjoy"]]), (None, [["tyrell"], ["stark", "lannister"]])],
)
def test_an_odd_place_goes_to_the_first_in_fiefdoms_or_is_a_bye(knight, drawn):
    table = tournament("lannister", "stark", "tyrell")
    table.answer("greyjoy", knight)
    assert (pairings(table), coins(table, "greyjoy")) == (drawn, 5)
    assert len(annals(table.game).tides.get("greyjoy", ())) == (3 if knight else 0)


@pytest.mark.rule("night-king.13")
def test_a_beaten_first_in_fiefdoms_rides_again_with_the_cards_it_has_left():
    table = tournament(*STABLES)
    weakest = {"greyjoy": "aeron-damphair", "martell": "doran-martell", "baratheon": "patchface"}
    stronger = {"tyrell": ALESTER, "stark": RODRICK, "lannister": HOUND}
    ride(table, **{house: (card, "zero") for house, card in (weakest | stronger).items()})
    table.answer("greyjoy", "pyke")
    assert pairings(table) == [["tyrell", "stark"], ["lannister", "greyjoy"]]
    assert len(annals(table.game).tides["greyjoy"]) == 2


@pytest.mark.rule("night-king.14")
@pytest.mark.parametrize(("tide", "champion"), [("two", "tyrell"), ("three", "lannister")])
def test_card_and_tide_decide_a_joust_and_fiefdoms_a_tie(tide, champion):
    table = tournament("lannister", "tyrell")
    table.hold_only("tyrell", "mace-tyrell")
    ride(table, lannister=(HOUND, tide), tyrell=("mace-tyrell", "zero"))
    assert annals(table.game).tournament.champion == champion
    assert [table.state.houses[house].discards for house in ("lannister", "tyrell")] == [
        [HOUND],
        ["mace-tyrell"],
    ]


@pytest.mark.rule("night-king.15")
@pytest.mark.parametrize(
    ("starks", "tyrells", "dead"),
    [
        (("eddard-stark", "zero"), (ALESTER, "zero"), ["tyrell"]),
        (("eddard-stark", "zero"), (ALESTER, "fortification"), []),
        (("robb-stark", "sword"), ("queen-of-thorns", "zero"), ["tyrell"]),
        (("robb-stark", "skull"), (ALESTER, "zero"), ["tyrell"]),
        (("robb-stark", "zero"), ("ser-garlan-tyrell", "skull"), ["stark"]),
    ],
)
def test_swords_and_skulls_kill_knights(starks, tyrells, dead):
    table = tournament("stark", "tyrell")
    ride(table, stark=starks, tyrell=tyrells)
    assert [house for house in ("stark", "tyrell") if lost(table, house)] == dead
    assert annals(table.game).tournament.champion == "stark"


@pytest.mark.rule("night-king.16")
def test_an_area_emptied_by_a_joust_may_be_kept_with_a_token():
    table = tournament("lannister", "stark")
    ride(table, stark=("eddard-stark", "zero"), lannister=("cersei-lannister", "zero"))
    table.answer("lannister", True)
    assert (table.units("stoney-sept"), table.game.controller("stoney-sept")) == ([], "lannister")


def test_a_bet_set_in_advance_goes_before_the_habit_of_not_betting():
    table = court(terms.TOURNAMENT, "gold")
    for house in ("stark", "tyrell"):
        table.put(house, STABLES[house], K)
    table.run(terms.hold(terms.TOURNAMENT))
    for house in STABLES:
        follow(table, house, "no-bets")
    follow(table, "martell", "next-bet", {"on": "stark", "gold": 2})
    follow(table, "tyrell", "next-entry", "highgarden")
    follow(table, "stark", "next-entry", "winterfell")
    assert table.asked == [("tyrell", "joust"), ("stark", "joust")]
    assert [(bet.house, bet.gold) for bet in annals(table.game).tournament.bets] == [("martell", 2)]


def revenge(table, **charges):
    table.run(terms.hold(terms.SWEET_REVENGE))
    for house, _ in table.asked:
        table.answer(house, charges.get(house, []))


@pytest.mark.rule("night-king.18")
def test_revenge_costs_one_power_and_kills_one_unit_anywhere_but_no_dragon():
    table = switch_on(Table(8, BOARDS, offer=OFFER, scenario="mother-of-dragons-essos"), terms.SWEET_REVENGE)
    table.put("targaryen", "pentos", "dragon", K, F)
    table.put("tyrell", "highgarden", F)
    annals(table.game).grudges = {"stark": ["targaryen"], "martell": ["tyrell"]}
    table.state.houses["stark"].power, table.state.houses["martell"].power = 5, 0
    revenge(table)
    assert table.options("stark") == ["pentos/targaryen/footman", "pentos/targaryen/knight"]
    table.answer("stark", ["pentos/targaryen/knight"])
    assert (lost(table, "targaryen"), table.game.power("stark"), table.asked) == ([K], 4, [])
    assert annals(table.game).grudges == {"stark": [], "martell": ["tyrell"]}


@pytest.mark.rule("night-king.19")
def test_a_broken_pact_is_a_betrayal():
    table = court(terms.WALLS, "pacts")
    pacts.state(table.game).pacts = [Pact(("stark", "tyrell"), 1)]
    table.put("stark", "stoney-sept", F, order="march")
    table.put("tyrell", "blackwater", F)
    attack(table)
    assert annals(table.game).grudges == {"tyrell": ["stark"]}


@pytest.mark.rule("night-king.19")
@pytest.mark.parametrize(("rounds_later", "grudges"), [(0, ["stark"]), (1, ["stark"]), (2, None)])
def test_attacking_a_recent_supporter_is_a_betrayal(rounds_later, grudges):
    table = under(terms.WALLS, ("stark", K, K), ("lannister", F))
    table.put("tyrell", "the-reach", F, order="support")
    attack(table)
    back(table, "tyrell", the_reach="stark")
    accept(table, "stark")
    play(table, RODRICK, HOUND)
    finish(table)
    table.state.round += rounds_later
    table.put("stark", "blackwater", order="march")
    attack(table, "the-reach", "blackwater")
    assert annals(table.game).grudges.get("tyrell") == grudges


@pytest.mark.rule("night-king.79")
@pytest.mark.parametrize(("ayes", "upheld"), [(2, False), (3, True)])
def test_a_charge_needs_a_majority_of_the_other_players_and_is_brought_once(ayes, upheld):
    table = court(terms.SWEET_REVENGE)
    table.put("tyrell", "highgarden", F)
    revenge(table, stark=["tyrell"])
    voters = [house for house, _ in table.asked]
    assert voters == ["baratheon", "lannister", "martell", "greyjoy"]
    for number, house in enumerate(voters):
        table.answer(house, ["stark:tyrell"] * (number < ayes))
    assert table.asked == [("stark", "avenge")] * upheld
    table.state.round += 1
    table.run(terms.hold(terms.SWEET_REVENGE))
    assert "tyrell" not in table.options("stark")
