"""The titles of the Small Council. Its laws are in `test_small_council_laws.py`."""

import pytest

from moothall.engine import Module, Offer, offer
from moothall.engine.checks import check_match
from moothall.games.thrones.bidding import auction
from moothall.games.thrones.common import lore
from moothall.games.thrones.influence import stars
from moothall.games.thrones.modules.iron_bank.lending import prices
from moothall.games.thrones.modules.iron_bank.module import module as bank
from moothall.games.thrones.modules.pacts.module import Pact
from moothall.games.thrones.modules.pacts.module import module as pacts
from moothall.games.thrones.modules.small_council import chains, hand, maester, regent
from moothall.games.thrones.modules.small_council.coin import quiet_the_envious
from moothall.games.thrones.modules.small_council.module import (
    CHAINS,
    COIN,
    HAND,
    KINGSGUARD,
    LAWS,
    MAESTER,
    REGENT,
    SHIPS,
    WHISPERERS,
)
from moothall.games.thrones.modules.small_council.session import council_step
from moothall.games.thrones.modules.small_council.ships import raise_the_flag
from moothall.games.thrones.modules.small_council.whisperers import set_the_birds
from moothall.games.thrones.modules.special_units.module import module as special_units
from moothall.games.thrones.state import Garrison
from moothall.games.thrones.steps.consolidate import consolidation
from moothall.games.thrones.steps.march import marches
from moothall.games.thrones.steps.planning import assign_orders, reveal_orders
from moothall.games.thrones.steps.raid import raid_targets
from moothall.games.thrones.steps.round import action_phase, game_round
from moothall.games.thrones.testing import Table
from tests.games.thrones.battles import (
    ALESTER,
    HOUND,
    RODRICK,
    SHIP,
    F,
    K,
    attack,
    back,
    finish,
    icons,
    lost,
    orders,
    play,
    refused,
)
from tests.games.thrones.modules.council import chamber, council, fight, follow, purse
from tests.games.thrones.shortcuts import panel

ESSOS = {"scenario": "mother-of-dragons-essos", "players": 8}


def sit(table):
    table.run(council_step())
    return table.play_defaults()


@pytest.mark.rule("small-council.1")
def test_the_starting_tracks_seat_the_council():
    """The rulebook's first example."""
    table = council()
    sit(table)
    assert chamber(table).titles == {
        HAND: "lannister",
        **dict.fromkeys((LAWS, MAESTER, WHISPERERS), "stark"),
        **dict.fromkeys((REGENT, SHIPS, CHAINS), "martell"),
        KINGSGUARD: "tyrell",
        COIN: "baratheon",
    }
    assert [rank.badge for rank in panel(table, "fiefdoms").ranks] == ["", KINGSGUARD, SHIPS, MAESTER, "", ""]
    assert [card.title for card in panel(table, "own-titles", "lannister").cards] == ["Hand of the King"]


@pytest.mark.rule("small-council.2")
def test_vassals_are_skipped_and_a_place_with_no_player_is_vacant():
    table = council(players=3, scenario="mother-of-dragons")
    one, two, three = table.game.players
    vassals = [house for house in table.state.houses if house not in (one, two, three)]
    table.state.tracks["iron-throne"] = [one, *vassals, two, three]
    sit(table)
    assert [chamber(table).titles.get(title) for title in (HAND, LAWS, REGENT)] == [two, three, None]


@pytest.mark.rule("small-council.3")
def test_the_council_opens_the_first_round_and_follows_the_westeros_cards_of_the_next():
    table = council(bare=False)
    table.run(game_round())
    assert table.play_defaults(until="watch") == [
        ("lannister", "boon"),
        ("martell", "contract"),
        ("stark", "take-a-lore"),
        ("martell", "chains"),
    ]
    table.state.tracks["iron-throne"].reverse()
    table.answer("stark", None)
    table.play_defaults(until="share")
    assert (chamber(table).titles[HAND], table.events("westeros-revealed")) == ("lannister", [])
    table.play_defaults(until="boon")
    assert len(table.events("westeros-revealed")) == 1
    assert chamber(table).titles[HAND] == table.game.turn_order[1] != "lannister"


@pytest.mark.rule("small-council.4")
def test_an_appointed_hand_serves_until_the_throne_is_bid_for():
    table = council(options={"small-council.hand": "appointed"})
    table.run(council_step())
    assert "baratheon" not in table.options("baratheon")
    table.answer("baratheon", "greyjoy")
    assert table.asked == [("greyjoy", "boon")]
    table.play_defaults()
    table.run(auction("fiefdoms"))
    table.play_defaults()
    assert sit(table)[0] == ("greyjoy", "boon")
    table.run(auction("iron-throne"))
    table.play_defaults()
    assert sit(table)[0][1] == "name-a-hand"


@pytest.mark.rule("small-council.5")
@pytest.mark.parametrize(("borrowed", "strength"), [(True, 6), (False, 5)])
def test_the_hand_borrows_the_text_of_its_other_deck(borrowed, strength):
    table = fight(("greyjoy", F), ("tyrell", F), titles={HAND: "greyjoy"})
    table.state.tracks["fiefdoms"].reverse()
    attack(table)
    play(table, "euron-crows-eye", ALESTER)
    table.answer("greyjoy", borrowed)
    assert table.strengths() == (strength, 2)


@pytest.mark.rule("small-council.5")
def test_a_dance_card_borrows_from_the_original_and_a_weaker_card_from_nobody():
    def after(card):
        table = fight(("lannister", K, K), ("stark", F), modules=["dance-cards"], titles={HAND: "lannister"})
        attack(table)
        play(table, card, "steelshanks-walton")
        return table

    table = after("ser-jaime-lannister-dwd")
    table.answer("lannister", True)
    assert table.game.power("lannister") == 5 + 2
    assert ("lannister", "borrow-a-text") not in after("daven-lannister").asked


@pytest.mark.rule("small-council.5")
def test_this_card_in_a_borrowed_text_is_the_played_one():
    table = fight(("targaryen", K), ("stark", F), titles={HAND: "targaryen"}, **ESSOS)
    table.state.houses["targaryen"].hand = ["daenerys-targaryen-b", "grey-worm"]
    attack(table)
    play(table, "daenerys-targaryen-b", RODRICK)
    table.answer("targaryen", True)
    finish(table)
    assert table.state.removed_cards == ["daenerys-targaryen-b"]


@pytest.mark.rule("small-council.5")
def test_a_replacement_card_borrows_too():
    table = fight(("tyrell", F), ("lannister", F), modules=["dance-cards"], titles={HAND: "tyrell"})
    table.state.houses["lannister"].hand = ["tyrion-lannister"]
    attack(table)
    play(table, "willas-tyrell", None)
    table.answer("lannister", True)
    table.answer("tyrell", "mace-tyrell-dwd")
    table.answer("tyrell", True)
    assert table.events("units-destroyed")[0].cause == "mace-tyrell"


@pytest.mark.rule("small-council.6")
def test_a_counterpart_without_text_settles_a_footman_even_after_a_defeat():
    table = fight(("stark", F), ("tyrell", K, K, K), titles={HAND: "stark"})
    table.state.neutral_forces["harrenhal"] = 3
    attack(table)
    play(table, "eddard-stark", ALESTER)
    table.answer("stark", True)
    assert {"riverrun", "karhold"} <= set(table.options("stark"))
    assert {"harrenhal", "lannisport", "kingswood"}.isdisjoint(table.options("stark"))
    table.answer("stark", "karhold")
    assert (table.units("karhold"), table.game.controller("karhold")) == (["stark footman"], "stark")


@pytest.mark.rule("small-council.7")
@pytest.mark.parametrize(
    ("token", "holder", "given"),
    [("support", "tyrell", 2), ("support-plus-one", "tyrell", 2), ("support", "stark", 1)],
)
def test_the_hands_support_is_plus_one(token, holder, given):
    table = fight(("stark", F), ("tyrell", F), titles={HAND: holder})
    table.put("tyrell", "the-reach", F, order=token)
    table.put("lannister", "searoad-marches", F, order="raid")
    assert raid_targets(table.game, "lannister") == {"searoad-marches": ["the-reach"]}
    attack(table)
    back(table, "tyrell", the_reach="tyrell")
    play(table, RODRICK, ALESTER)
    assert table.strengths() == (2, 2 + given)


@pytest.mark.rule("small-council.8", "small-council.9")
def test_the_hand_takes_two_power_by_default_or_a_star_for_one_round():
    table = council()
    sit(table)
    assert table.game.power("lannister") == 7
    table.run(council_step())
    table.answer("lannister", hand.STAR)
    assert (table.game.power("lannister"), stars(table.game, "lannister")) == (7, 4)
    sit(table)
    assert stars(table.game, "lannister") == 3


@pytest.mark.rule("small-council.8", "small-council.9")
def test_the_hands_edge_is_declared_before_the_blade_and_only_once():
    table = fight(("greyjoy", F), ("tyrell", F), titles={HAND: "greyjoy"}, blade=True)
    table.run(hand.take_a_boon())
    table.answer("greyjoy", hand.EDGE)
    attack(table)
    play(table, "dagmar-cleftjaw", ALESTER)
    assert table.asked == [("greyjoy", "use-the-edge")]
    table.answer("greyjoy", True)
    table.answer("greyjoy", False)
    assert (table.strengths(), chamber(table).sitting.edge) == ((3, 2), False)


@pytest.mark.rule("small-council.10", "small-council.40")
def test_five_special_orders_can_be_placed():
    table = council(titles={HAND: "stark", WHISPERERS: "stark"})
    table.run(hand.take_a_boon())
    table.answer("stark", hand.STAR)
    areas = ("winterfell", "karhold", "white-harbor", "moat-cailin", "castle-black")
    special = [token for token, order in table.game.order_types.items() if order.special]
    for area in areas:
        table.put("stark", area, F)
    table.run(assign_orders(), reveal_orders())
    table.answer("stark", dict(zip(areas, special, strict=True)))
    assert sorted(orders(table).values()) == sorted(special)


@pytest.mark.rule("small-council.24")
@pytest.mark.parametrize(
    ("token", "card", "strength"),
    [
        ("defense-plus-one", RODRICK, 4),
        ("defense-plus-two", RODRICK, 4),
        ("defense-plus-one", "catelyn-stark", 5),
    ],
)
def test_the_master_of_laws_defends_at_two(token, card, strength):
    table = fight(("tyrell", F), ("stark", F), defense=token, titles={LAWS: "stark"})
    attack(table)
    play(table, ALESTER, card)
    assert table.strengths() == (2, strength)


@pytest.mark.rule("small-council.25", "small-council.30")
@pytest.mark.parametrize(
    ("title", "open_to_raids"),
    [(REGENT, ["harrenhal"]), (KINGSGUARD, ["blackwater", "riverrun"])],
)
def test_some_orders_cannot_be_raided(title, open_to_raids):
    table = council(titles={title: "tyrell"})
    table.put("stark", "stoney-sept", F, order="special-raid")
    table.put("tyrell", "blackwater", F, order="consolidate-power")
    table.put("tyrell", "riverrun", F, order="special-consolidate-power")
    table.put("tyrell", "harrenhal", F, order="support")
    assert sorted(raid_targets(table.game, "stark")["stoney-sept"]) == open_to_raids


@pytest.mark.rule("small-council.26")
def test_the_regents_consolidation_builds_nothing():
    table = council(titles={REGENT: "tyrell"})
    table.put("tyrell", "blackwater", F, order="consolidate-power")
    table.run(consolidation())
    assert (table.asked, table.game.power("tyrell"), table.state.garrisons) == ([], 6, {})


def contracted(area, **setup):
    table = council(titles={REGENT: "martell"}, **setup)
    purse(table, martell=6)
    table.run(regent.hire_a_faceless_man())
    assert refused(table, "martell", {"area": area, "round": 1})
    table.answer("martell", {"area": area, "round": 3})
    return table


@pytest.mark.rule("small-council.27")
def test_a_contract_costs_five_and_only_its_round_is_public():
    table = contracted("riverrun")
    assert table.game.power("martell") == 1
    for seat, knows in (("martell", True), ("stark", False)):
        text = " ".join([*table.log(seat), panel(table, "council-minutes", seat).text])
        assert ("round 3" in text, "Riverrun" in text) == (True, knows)
    assert chamber(table.match.view("stark")).marks == {}


@pytest.mark.rule("small-council.27", "small-council.28")
def test_a_contract_outlasts_the_title_and_spares_dragons():
    table = contracted("riverrun", **ESSOS)
    chamber(table).titles = {}
    table.put("targaryen", "riverrun", "dragon", K, F)
    for table.state.round, asked in ((2, []), (3, [("martell", "mark")])):
        table.run(regent.contracts_fall_due())
        assert table.asked == asked
    assert table.options("martell") == ["riverrun/targaryen/footman", "riverrun/targaryen/knight"]
    table.answer("martell", ["riverrun/targaryen/knight"])
    assert (lost(table, "targaryen"), chamber(table).contracts) == ([K], [])


@pytest.mark.rule("small-council.28")
def test_a_contract_on_its_buyers_own_units_is_wasted_and_comes_after_martells_assassin():
    table = contracted("riverrun", modules=["special-units", "faith-of-the-seven"])
    table.put("martell", "riverrun", F)
    table.state.round = 3
    table.run(regent.contracts_fall_due())
    assert (table.units("riverrun"), chamber(table).contracts) == (["martell footman"], [])
    steps = [step.name for step in table.match.rules.schedules[game_round.name]]
    assert steps.index("special-units.assassinate") < steps.index(regent.contracts_fall_due.name)


@pytest.mark.rule("small-council.29")
@pytest.mark.parametrize(("icon", "shown"), [("sword", (1, 1)), ("fortification", (0, 2))])
def test_the_kingsguard_adds_an_icon_once_a_round(icon, shown):
    table = fight(("tyrell", K, K), ("lannister", F), titles={KINGSGUARD: "tyrell"})
    attack(table)
    play(table, ALESTER, HOUND)
    table.answer("tyrell", icon)
    assert icons(table, "tyrell") == shown
    finish(table)
    table.put("tyrell", "blackwater", order="march")
    table.put("stark", "harrenhal", F)
    attack(table, "harrenhal", "blackwater")
    assert ("tyrell", "add-an-icon") not in table.play_defaults()


@pytest.mark.rule("small-council.29")
def test_the_kingsguard_is_not_used_against_the_king():
    table = fight(("tyrell", K, K), ("baratheon", F), titles={KINGSGUARD: "tyrell"})
    attack(table)
    assert ("tyrell", "add-an-icon") not in table.play_defaults()


def test_by_post_the_kingsguard_strikes_where_it_kills():
    table = fight(("tyrell", K, K), ("lannister", F), titles={KINGSGUARD: "tyrell"})
    attack(table)
    play(table, ALESTER, "ser-jaime-lannister")
    follow(table, "tyrell", "titles-in-combat")
    assert lost(table, "lannister") == [F]


@pytest.mark.rule("small-council.31", "small-council.32")
def test_an_order_at_sea_becomes_special_with_no_star_or_token():
    table = council(titles={SHIPS: "greyjoy"})
    table.put("greyjoy", "pyke", F, order="march-plus-one")
    table.put("greyjoy", "seagard", F, order="march")
    table.put("greyjoy", "ironmans-bay", SHIP, order="march-minus-one")
    table.put("greyjoy", "port-of-pyke", SHIP, order="raid")
    table.put("greyjoy", "sunset-sea", SHIP, order="support")
    table.state.banned = ["support-plus-one"]
    table.run(raise_the_flag(), marches())
    assert table.options("greyjoy") == [None, "ironmans-bay", "port-of-pyke"]
    table.answer("greyjoy", "ironmans-bay")
    assert orders(table)["ironmans-bay"] == "march-plus-one"
    check_match(table.match, "greyjoy")


@pytest.mark.rule("small-council.33")
def test_the_master_of_ships_buys_one_passage_a_round_and_breaks_no_pact():
    table = council("pacts", titles={SHIPS: "stark"})
    pacts.state(table.game).pacts = [Pact(("stark", "greyjoy"), 1)]
    table.put("stark", "flints-finger", F, order="march")
    table.put("stark", "winterfell", F, order="march-minus-one")
    table.put("greyjoy", "sunset-sea", SHIP)
    table.run(marches())
    table.answer("stark", "greyjoy")
    table.march("flints-finger", {"searoad-marches": [F]})
    assert (table.game.power("stark"), table.game.power("greyjoy")) == (4, 6)
    assert (table.asked, len(pacts.state(table.game).pacts)) == ([("stark", "march")], 1)


@pytest.mark.rule("small-council.34")
def test_the_maester_alone_sees_a_top_card_but_not_in_the_first_round():
    table = council(titles={MAESTER: "stark"})
    table.run(maester.study())
    assert table.asked == [("stark", "take-a-lore")]
    table.state.round, deck = 2, list(table.state.westeros_decks)[1]
    table.stack(deck, "clash-of-kings")
    table.run(maester.study())
    table.answer("stark", deck)
    assert panel(table, f"top-{deck}", "stark").cards[0].title == "Clash of Kings"
    assert table.match.view("tyrell").game.state.westeros_decks[deck][0].value is None
    assert "Clash" not in " ".join(table.log("tyrell"))


def campaign(veiled=False):
    """A council beside a module that gives every lore a use."""
    module, offered = Module("winter", "Winter"), Offer.of(offer("thrones").game)
    module.changes(lore.LORES)(lambda game, lores: [*lores, lore.DRAGONGLASS, lore.CHILDREN])
    module.changes(lore.VEILED)(lambda game, _: veiled)
    offered.modules.found["winter"] = module
    table = council("winter", titles={MAESTER: "stark"}, offer=offered)
    table.run(maester.study())
    return table


@pytest.mark.rule("small-council.35", "small-council.38")
def test_a_lore_is_taken_once_and_stays_with_its_taker():
    table = campaign()
    table.answer("stark", lore.CHILDREN)
    chamber(table).titles[MAESTER] = "tyrell"
    table.run(maester.study())
    assert table.options("tyrell") == [None, lore.DRAGONGLASS, lore.THE_WALL]
    assert lore.learned_by(table.game, lore.CHILDREN) == "stark"

    alone = council(titles={MAESTER: "stark"})
    alone.run(maester.study())
    assert alone.options("stark") == [None, lore.THE_WALL]


@pytest.mark.rule("small-council.36", "small-council.37")
def test_dragonglass_is_offered_to_oldtown_first_and_again_at_later_councils():
    table = campaign()
    table.put("tyrell", "oldtown", F)
    purse(table, greyjoy=0)
    table.answer("stark", lore.DRAGONGLASS)
    table.answer("tyrell", True)
    assert [house for house, _ in table.play_defaults()] == ["baratheon", "lannister", "martell"]
    assert (table.game.power("stark"), table.game.power("tyrell")) == (5, 4)
    table.run(council_step())
    table.play_defaults(until="buy-dragonglass")
    table.answer("baratheon", True)
    assert lore.GLASS_HOLDERS.apply(table.game, []) == ["stark", "tyrell", "baratheon"]


@pytest.mark.rule("small-council.39")
@pytest.mark.parametrize(("veiled", "seen"), [(False, 3), (True, 0)])
def test_the_wall_shows_three_wildling_cards_unless_there_are_rounds_to_read(veiled, seen):
    table = campaign(veiled)
    table.answer("stark", lore.THE_WALL)
    for seat, count in (("stark", seen), ("tyrell", 0)):
        deck = table.match.view(seat).game.state.wildling_deck
        assert [bool(card.value) for card in deck[:4]] == [place < count for place in range(4)]
    assert lore.learned_by(table.game, lore.THE_WALL) == "stark"


@pytest.mark.rule("small-council.42")
def test_the_whisperers_opponent_shows_its_card_first_and_its_text_waits():
    table = fight(("stark", K), ("tyrell", F, F), titles={WHISPERERS: "stark"})
    table.put("stark", "stoney-sept", F)
    attack(table)
    table.answer("stark", True)
    assert table.asked == [("tyrell", "house-card")]
    table.answer("tyrell", "mace-tyrell")
    assert (table.asked, lost(table, "stark")) == ([("stark", "house-card")], [])
    assert panel(table, "combat", "stark").sides[1].cards[0].title == "Mace Tyrell"
    table.answer("stark", "the-blackfish")
    assert lost(table, "stark") == []


@pytest.mark.rule("small-council.41", "small-council.43")
def test_the_whisperer_sees_one_players_orders_before_placing_its_own_and_no_more_that_round():
    table = fight(("stark", K), ("tyrell", F), titles={WHISPERERS: "stark"})
    table.state.orders = {}
    table.put("martell", "sunspear", F)
    table.run(set_the_birds(), assign_orders(), reveal_orders())
    table.answer("stark", "tyrell")
    assert table.asked == [("tyrell", "orders")]
    table.answer("tyrell", {"blackwater": "raid"})
    assert table.asked == [("stark", "orders"), ("martell", "orders")]
    seen = {
        seat: table.match.view(seat).game.state.planned["blackwater"].value for seat in ("stark", "martell")
    }
    assert (seen["stark"].token, seen["martell"]) == ("raid", None)
    check_match(table.match, "martell")
    table.answer("stark", {"stoney-sept": "march"})
    table.play_defaults()
    attack(table)
    assert table.asked == [("stark", "house-card"), ("tyrell", "house-card")]


@pytest.mark.rule("small-council.44")
def test_the_whisperer_sees_a_vassals_three_cards_once_in_the_game():
    table = council(players=3, scenario="mother-of-dragons")
    attacker, commander, spy = table.game.players
    vassal = next(house for house in table.state.houses if house not in table.game.players)
    next(state for module, state in table.game.states() if module.name == "vassals").commanders[vassal] = (
        commander
    )

    def combat():
        chamber(table).titles, chamber(table).sitting.used, table.state.units = {WHISPERERS: spy}, [], {}
        table.put(attacker, "stoney-sept", F, order="march")
        table.put(vassal, "blackwater", F)
        attack(table)

    combat()
    table.answer(spy, vassal)
    assert [card.subject for card in panel(table, f"drawn-{vassal}", spy).cards] != []
    assert len(table.events("hand-overheard")[0].cards) == 3
    assert all(its.id != f"drawn-{vassal}" for its in table.match.view(attacker).scene().panels)
    finish(table)
    combat()
    assert (spy, "spy-on-a-hand") not in table.asked


@pytest.mark.rule("small-council.45", "small-council.46")
def test_wildfire_costs_five_a_counter_and_rules_out_an_envoy():
    table = council(titles={CHAINS: "martell"}, **ESSOS)
    purse(table, martell=11)
    table.run(chains.work_the_chains())
    assert table.options("martell", {"action": chains.BREW}) == [1, 2]
    table.answer("martell", {"action": chains.BREW, "counters": 2})
    assert (table.game.power("martell"), table.asked) == (1, [])
    assert panel(table, "council-minutes").text == "Martell has 2 wildfire."


@pytest.mark.rule("small-council.49")
def test_an_envoy_goes_to_a_free_land_in_essos():
    table = council(titles={CHAINS: "martell"}, **ESSOS)
    table.put("targaryen", "myr", F)
    table.state.neutral_forces["volantis"] = 3
    table.run(chains.work_the_chains())
    areas = table.options("martell", {"action": chains.ENVOY})
    assert "norvos" in areas
    assert {"myr", "volantis", "pentos", "kingswood"}.isdisjoint(areas)
    table.answer("martell", {"action": chains.ENVOY, "area": "norvos"})
    assert (table.units("norvos"), table.game.controller("norvos")) == (["martell footman"], "martell")


def with_wildfire(*modules, **setup):
    table = council(*modules, **setup)
    chamber(table).wildfire["martell"] = 1
    table.put("martell", "sunspear", F, order="march")
    return table


def burn(table, area):
    table.run(marches())
    table.answer("martell", area)


@pytest.mark.rule("small-council.46", "small-council.47")
def test_wildfire_outlasts_the_title_and_destroys_everything_in_an_area():
    table = with_wildfire("special-units")
    table.put("baratheon", "riverrun", K, F, order="defense-plus-one")
    table.state.garrisons["riverrun"], table.state.power_tokens["riverrun"] = (
        Garrison("baratheon", 2),
        "baratheon",
    )
    special_units.state(table.game).bastions = ["riverrun"]
    burn(table, "riverrun")
    assert (table.units("riverrun"), table.state.garrisons, table.game.controller("riverrun")) == (
        [],
        {},
        None,
    )
    assert (set(orders(table)), chamber(table).wildfire) == ({"sunspear"}, {"martell": 0})


@pytest.mark.rule("small-council.47")
def test_wildfire_takes_a_neutral_force_or_its_users_last_march():
    table = with_wildfire()
    table.state.neutral_forces["the-eyrie"] = 6
    burn(table, "the-eyrie")
    assert table.state.neutral_forces == {}
    table = with_wildfire()
    burn(table, "sunspear")
    assert (lost(table, "martell"), table.asked) == ([F], [])


@pytest.mark.rule("small-council.48")
def test_wildfire_spares_the_castle_and_port_but_breaks_a_pact_and_obeys_a_ban():
    table = with_wildfire("pacts")
    pacts.state(table.game).pacts = [
        Pact(("martell", "lannister"), 1),
        Pact(("martell", "stark"), 1, forced=True),
    ]
    table.put("lannister", "lannisport", F)
    table.put("lannister", "port-of-lannisport", SHIP)
    table.run(marches())
    assert refused(table, "martell", "winterfell")
    assert "breaks your pact" in table.question("martell").warnings(table.game, "lannisport")[0]
    table.answer("martell", "lannisport")
    assert (table.units("port-of-lannisport"), table.game.board.castles["lannisport"]) == (
        ["lannister ship"],
        2,
    )
    assert table.events("pact-broken")[0].victim == "lannister"


@pytest.mark.rule("small-council.48")
def test_a_guard_that_is_never_removed_does_not_burn():
    table = with_wildfire("dragon-house-rules", options={"dragon-house-rules.capital-throne": True}, **ESSOS)
    table.state.neutral_forces["kings-landing"] = 5
    burn(table, "kings-landing")
    guard = table.state.garrisons.get("kings-landing")
    assert (guard.strength if guard else table.state.neutral_forces["kings-landing"]) == 5


@pytest.mark.rule("small-council.50", "small-council.51")
def test_the_master_of_coin_gains_one_more_from_each_order_and_gives_one_away():
    """The rulebook's third example."""
    table = council(titles={COIN: "baratheon"})
    table.put("baratheon", "kings-landing", F, order="consolidate-power")
    table.put("baratheon", "blackwater", F, order="consolidate-power")
    table.run(consolidation(), quiet_the_envious())
    table.play_defaults(until="share")
    assert table.game.power("baratheon") == 5 + 6
    table.play_defaults()
    assert (table.game.power("baratheon"), table.game.power("lannister")) == (10, 6)


@pytest.mark.rule("small-council.51")
@pytest.mark.parametrize(("tyrell", "left"), [(19, 4), (20, 5)])
def test_the_gift_goes_only_to_a_player_with_room_for_it(tyrell, left):
    table = council("pacts", titles={COIN: "baratheon"})
    purse(table, lannister=20, stark=20, martell=20, greyjoy=20, tyrell=tyrell)
    table.run(quiet_the_envious())
    assert (table.game.power("baratheon"), table.game.power("tyrell"), table.asked) == (left, 20, [])
    steps = [step.name for step in table.match.rules.schedules[action_phase.name]]
    assert steps.index("pacts.pay-out") < steps.index(quiet_the_envious.name)


@pytest.mark.rule("small-council.52")
def test_one_loan_a_round_is_cheaper_on_top_of_braavos_but_never_pays():
    table = council(titles={COIN: "baratheon"}, **ESSOS)
    loans = [card.face for card in bank.state(table.game).deck[:3]]
    bank.state(table.game).slots = list(loans)
    usual = list(prices(table.game, "stark").values())
    table.put("baratheon", "braavos", F)
    assert list(prices(table.game, "baratheon").values()) == [max(0, price - 2) for price in usual]
    table.put("baratheon", "shipbreaker-bay", SHIP, order="sea-iron-bank")
    table.run(consolidation())
    table.answer("baratheon", loans[2])
    assert table.events("borrowed")[0].price == 0
    assert prices(table.game, "baratheon")[loans[0]] == usual[0] - 1


def test_the_usual_instructions_leave_only_the_laws_and_a_lore_to_ask_about():
    table = Table(modules=["small-council"], bare=False)
    table.state.round = 2
    table.run(council_step(), set_the_birds())
    for seat in table.match.rules.seat_ids:
        for instruction, _, form, _ in table.match.view(seat).instructions():
            if instruction.usual and form:
                table.match.act(seat, instruction.name, form.default())
    follow(table, "martell", "next-contract", {"area": "pyke", "round": 4})
    asked = []
    while table.asked:
        asked += table.asked
        table.answer("stark", table.question("stark").form.default())
        list(table.match.follow_instructions())
    assert asked == [("stark", "business"), ("stark", "take-a-lore")]
    assert [each.round for each in chamber(table).contracts] == [4]


def test_a_known_top_card_is_shown_once_though_two_modules_can_reveal_it():
    table = council(modules=["fan-decks"], titles={MAESTER: "stark"})
    table.state.round, deck = 2, next(iter(table.state.westeros_decks))
    table.run(maester.study())
    table.answer("stark", deck)
    assert [each.id for each in table.match.view("stark").scene().panels].count(f"top-{deck}") == 1


def test_what_the_titles_gain_and_pay_are_options():
    numbers = {"hand-power": 6, "contract-price": 2, "wildfire-price": 3, "dragonglass-price": 4}
    table = council(
        titles={HAND: "lannister", REGENT: "martell", CHAINS: "tyrell"},
        options={f"small-council.{name}": value for name, value in numbers.items()},
    )
    chamber(table).lores[lore.DRAGONGLASS] = "stark"
    table.run(
        hand.take_a_boon(), regent.hire_a_faceless_man(), chains.work_the_chains(), maester.sell_dragonglass()
    )
    table.answer("lannister", hand.POWER)
    table.answer("martell", {"area": "pyke", "round": 2})
    table.answer("tyrell", {"action": chains.BREW, "counters": 1})
    table.answer("baratheon", True)
    powers = [table.game.power(house) for house in ("lannister", "martell", "tyrell", "baratheon")]
    assert powers == [5 + 6, 5 - 2, 5 - 3, 5 - 4]
