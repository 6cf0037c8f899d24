"""What each card of Whispers of War does."""

import pytest

from moothall.games.thrones.bidding import auction
from moothall.games.thrones.common.money.purses import gold_of
from moothall.games.thrones.influence import move_to_last
from moothall.games.thrones.modules.gold import module as gold
from moothall.games.thrones.modules.whispers_of_war.free import planning_window
from moothall.games.thrones.muster import muster_house
from moothall.games.thrones.steps.consolidate import consolidation
from moothall.games.thrones.steps.march import marches
from moothall.games.thrones.steps.raid import raids
from moothall.games.thrones.steps.westeros import westeros_card
from moothall.games.thrones.supply import recount
from moothall.games.thrones.testing import moving
from moothall.games.thrones.wildlings import wildling_attack
from tests.games.thrones.battles import (
    BLADE,
    HOUND,
    RODRICK,
    SHIP,
    F,
    K,
    icons,
    lost,
    orders,
    panel,
    refused,
    winner,
)
from tests.games.thrones.modules.staging import ESSOS, commanders, set_power
from tests.games.thrones.modules.whispers import EQUIPMENT, INTEL, Court, ids, play
from tests.games.thrones.shortcuts import bid, levy, powers

DAGGER, RAVEN = "valyrian-steel-dagger", "nights-watch-raven"
CASTLE, SEA = {"area": "harrenhal"}, {"origin": "sunset-sea", "area": "the-golden-sound"}


def track(court, name):
    return " ".join(house[0].upper() for house in court.state.tracks[name])


@pytest.mark.rule("whispers-of-war.24")
def test_a_spy_sees_the_hand_as_it_is_and_no_more():
    court = Court(stark="spy-of-westeros", tyrell="wildfire").before_orders(
        stark=play("spy-of-westeros", house="tyrell")
    )
    court.play_defaults()
    assert ["Wildfire" in " ".join(court.log(seat)) for seat in ("stark", "martell")] == [True, False]
    assert "wildfire" not in str(court.match.view("stark").state())
    assert court.outcomes[-1].revealed, "Letting the Spy stand could be taken back."


@pytest.mark.parametrize(
    ("rule", "house", "card", "where", "lannister", "stark"),
    [
        ("whispers-of-war.27", "stark", play("preparations"), {}, (3, 0, 2), (2, 0, 3)),
        (
            "whispers-of-war.28",
            "lannister",
            play("defence-plans"),
            {"defense": "defense-plus-two"},
            (3, 0, 2),
            (3, 0, 2),
        ),
        ("whispers-of-war.28", "lannister", play("defence-plans"), {}, (3, 0, 2), (2, 0, 2)),
        (
            "whispers-of-war.35",
            "stark",
            play("rogue", house="lannister", effect="one-less-strength"),
            {},
            (2, 0, 2),
            (2, 0, 2),
        ),
        (
            "whispers-of-war.35",
            "stark",
            play("rogue", house="lannister", effect="one-less-fortification"),
            {},
            (3, 0, 1),
            (2, 0, 2),
        ),
        (
            "whispers-of-war.13",
            "stark",
            play("rogue", house="lannister", effect="one-less-sword"),
            {},
            (3, 0, 2),
            (2, 0, 2),
        ),
        ("whispers-of-war.43", "stark", play("oil-pots"), CASTLE, (3, 0, 2), (3, 0, 2)),
        ("whispers-of-war.44", "lannister", play("ambush"), {}, (3, 1, 2), (2, 0, 2)),
        ("whispers-of-war.47", "stark", play("burning-oil-trap"), {}, (2, 0, 1), (2, 0, 2)),
        ("whispers-of-war.50", "lannister", play("alchemys-rage"), {}, (4, 0, 0), (2, 0, 2)),
        ("whispers-of-war.54", "lannister", play("high-lords-banner"), {}, (5, 1, 3), (2, 0, 2)),
    ],
)
def test_cards_of_the_eve(rule, house, card, where, lannister, stark):
    court = (
        Court(**{house: card["card"].removeprefix("whisper-")}).clash(**where).plays(**{house: card}).fought()
    )
    assert [
        (total, *icons(court, side))
        for total, side in zip(court.strengths(), ("lannister", "stark"), strict=True)
    ] == [lannister, stark]


@pytest.mark.rule(
    "whispers-of-war.12",
    "whispers-of-war.43",
    "whispers-of-war.44",
    "whispers-of-war.50",
    "whispers-of-war.55",
)
@pytest.mark.parametrize(
    ("where", "units", "attacker", "defender"),
    [
        ({}, [F], ["ambush", "vipers-poison", "alchemys-rage"], ["preparations"]),
        (CASTLE, [K], ["vipers-poison"], ["preparations", "oil-pots"]),
        (SEA, [SHIP], ["wildfire"], ["preparations"]),
    ],
)
def test_only_cards_that_suit_the_combat_are_offered(where, units, attacker, defender):
    court = Court(
        lannister="ambush vipers-poison alchemys-rage wildfire preparations",
        stark="preparations oil-pots defence-plans",
    )
    court.clash(units, units, **where)
    assert (court.offered("lannister"), court.offered("stark")) == (attacker, defender)


@pytest.mark.rule("whispers-of-war.29", "whispers-of-war.20")
def test_escape_tunnels_come_after_the_house_cards():
    court = Court(stark="escape-tunnels").clash(**CASTLE).cards("ser-gregor-clegane")
    court.plays(stark=play("escape-tunnels")).play_defaults()
    assert (icons(court, "stark"), lost(court, "stark")) == ((0, 4), [])


@pytest.mark.rule("whispers-of-war.30")
def test_exhibition_as_in_the_example():
    court = Court(greyjoy="exhibition").before_orders(greyjoy=play("exhibition", effect="buy-a-place"))
    assert (track(court, "iron-throne"), court.game.power("greyjoy")) == ("B L S G M T", 3)
    court = Court(lannister="exhibition")
    set_power(court, lannister=19)
    court.run(planning_window())
    assert court.options("lannister", [play("exhibition")]) == ["take-their-power"]
    court.plays(lannister=play("exhibition", effect="take-their-power", house="stark"))
    assert (court.game.power("lannister"), court.game.power("stark")) == (20, 3)


@pytest.mark.rule("whispers-of-war.31", "whispers-of-war.22")
@pytest.mark.parametrize(("card", "fiefdoms"), [(HOUND, "G M T S B L"), ("cersei-lannister", "G T M S B L")])
def test_an_onlookers_support_tactics(card, fiefdoms):
    court = Court(martell="support-tactics").instruct(
        "martell", "support-tactics", side="lannister", backer=None
    )
    court.put("lannister", "harrenhal", F, order="support")
    court.clash(defenders=[K]).fought(lannister=card)
    assert (court.strengths()[0], track(court, "fiefdoms")) == (3 + 2 * (card == HOUND), fiefdoms)


@pytest.mark.rule("whispers-of-war.32")
@pytest.mark.parametrize(("loot", "place"), [("wildfire", 0), ("ambush", 1)])
def test_master_of_thieves(loot, place):
    court = Court(stark="master-of-thieves", tyrell=loot).before_orders(
        stark=play("master-of-thieves", house="tyrell")
    )
    court.play_defaults()
    assert (court.hand("stark"), court.hand("tyrell")) == ([loot], [])
    assert court.state.tracks["kings-court"].index("stark") == place
    assert loot not in " ".join(court.log("martell")).lower()


@pytest.mark.rule("whispers-of-war.33")
@pytest.mark.parametrize(("own", "gains"), [("blackwater", (1, 1)), ("winterfell", (2, 0))])
def test_a_shift_of_power(own, gains):
    court = Court(stark="a-shift-of-power").instruct("stark", "a-shift-of-power")
    court.put("tyrell", "harrenhal", F, order="consolidate-power")
    court.put("stark", own, F)
    court.run(consolidation())
    assert (court.game.power("tyrell") - 5, court.game.power("stark") - 5) == gains


@pytest.mark.rule("whispers-of-war.34", "whispers-of-war.22")
@pytest.mark.parametrize(
    ("only", "stopped"),
    [
        ({}, True),
        ({"houses": ["martell"]}, True),
        ({"houses": ["stark"]}, False),
        ({"areas": ["pyke"]}, False),
    ],
)
def test_negotiations_when_the_instruction_fits(only, stopped):
    court = Court(stark="negotiations").instruct("stark", "negotiations", **only)
    court.put("baratheon", "blackwater", F, order="raid")
    court.put("martell", "harrenhal", F, order="consolidate-power")
    court.run(raids())
    court.play_defaults()
    assert (list(orders(court)), court.game.power("martell")) == (["harrenhal"] * stopped, 4 + stopped)
    assert (len(court.hand("baratheon")), court.hand("stark")) == (
        not stopped,
        ["negotiations"] * (not stopped),
    )


@pytest.mark.rule("whispers-of-war.35")
def test_a_rogue_takes_strength_below_zero():
    court = Court(tyrell="rogue").instruct("tyrell", "rogue", house="lannister", effect="one-less-strength")
    assert court.clash(["siege-engine"]).fought(lannister="cersei-lannister").strengths()[0] == -1


def wildlings_come(court, **bids):
    court.stack("wildlings", "skinchanger-scout")
    court.run(wildling_attack(12, None))
    bid(court, **bids)
    court.play_defaults()


@pytest.mark.rule("whispers-of-war.36", "whispers-of-war.21")
@pytest.mark.parametrize(("sabotaged", "stark", "tyrell"), [(False, 5, 0), (True, 0, 2)])
def test_a_raven_with_the_bid(sabotaged, stark, tyrell):
    court = Court(stark=RAVEN, martell="sabotage")
    if sabotaged:
        court.instruct("martell", "sabotage")
    others = dict.fromkeys(("baratheon", "lannister", "martell", "greyjoy"), 2)
    wildlings_come(court, stark={"answer": 3, "whispers": [play(RAVEN)]}, tyrell=1, **others)
    assert (court.game.power("stark"), court.game.power("tyrell")) == (stark, tyrell)


@pytest.mark.rule("whispers-of-war.37")
@pytest.mark.parametrize(
    ("when", "offered", "left"),
    [("any-wildling-victory", 2, 3), ("as-lowest-bidder", 2, 1), ("as-lowest-bidder", 0, 5)],
)
def test_a_raven_after_the_bids(when, offered, left):
    court = Court(stark=RAVEN).instruct("stark", RAVEN, when=when)
    wildlings_come(
        court, stark=offered, baratheon=1, **dict.fromkeys(("lannister", "martell", "greyjoy", "tyrell"), 2)
    )
    assert (court.game.power("stark"), court.game.power("baratheon")) == (left, 0 if offered else 2)


@pytest.mark.rule("whispers-of-war.38")
def test_master_of_whispers_leaves_targaryen_last():
    court = Court(players=8, scenario=ESSOS, martell="master-of-whispers")
    court.before_orders(
        martell=play("master-of-whispers", track="iron-throne", order=["arryn", "tyrell", "greyjoy"])
    )
    assert court.state.tracks["iron-throne"][3:] == ["martell", "arryn", "tyrell", "greyjoy", "targaryen"]


@pytest.mark.rule("whispers-of-war.39")
def test_peaceful_takeover():
    court = Court(stark="peaceful-takeover")
    court.state.power_tokens |= dict.fromkeys(
        ("moat-cailin", "karhold", "flints-finger", "oldtown"), "tyrell"
    )
    court.put("tyrell", "karhold", F)
    court.put("stark", "bay-of-ice", SHIP)
    court.run(planning_window())
    assert court.options("stark", [play("peaceful-takeover")]) == ["moat-cailin", "flints-finger"]
    court.plays(stark=play("peaceful-takeover", area="flints-finger"))
    assert (court.game.controller("flints-finger"), court.game.power("stark"), court.hand("stark")) == (
        "stark",
        4,
        [],
    )


@pytest.mark.rule("whispers-of-war.40", "whispers-of-war.20")
def test_assassination_comes_before_card_text():
    court = Court(stark="assassination").clash().cards("tyrion-lannister")
    court.plays(stark=play("assassination", house="lannister")).answer("lannister", HOUND)
    court.play_defaults()
    assert (court.strengths(), court.state.houses["lannister"].discards) == (
        (3, 2),
        ["tyrion-lannister", HOUND],
    )


@pytest.mark.rule("whispers-of-war.40", "whispers-of-war.22")
@pytest.mark.parametrize("awaited", ["tywin-lannister", HOUND])
def test_an_assassin_waits_for_its_card_and_an_empty_hand_is_refilled(awaited):
    court = Court(tyrell="assassination").instruct(
        "tyrell", "assassination", house="lannister", cards=[awaited]
    )
    court.hold_only("lannister", HOUND)
    court.clash().answer("stark", RODRICK)
    assert (court.asked == [("lannister", "successor")]) == (awaited == HOUND)
    assert len(court.state.houses["lannister"].hand) == 6 * (awaited == HOUND)


@pytest.mark.rule("whispers-of-war.3", "whispers-of-war.40")
def test_a_commander_is_an_outsider_and_a_vassal_picks_from_its_other_two():
    court = Court("vassals", players=4, stark="assassination ambush")
    commanders(court).update(tyrell="stark", martell="stark")
    court.instruct("stark", "assassination", house="tyrell")
    court.put("lannister", "stoney-sept", F, order="march")
    court.put("tyrell", "blackwater", F)
    court.start("stoney-sept", {"blackwater": [F]})
    drawn = court.options("tyrell")
    assert court.play_defaults(until="successor") == [("lannister", "house-card"), ("tyrell", "house-card")]
    assert court.options("tyrell") == drawn[1:]


@pytest.mark.rule("whispers-of-war.41")
def test_the_crown_returns_every_bid_unseen():
    court = Court("gold", tyrell="iron-throne-crown")
    gold.state(court.game).purses["stark"] = 2
    court.run(auction("iron-throne"))
    bid(court, tyrell={"answer": 1, "whispers": [play("iron-throne-crown")]}, stark={"answer": 4, "gold": 2})
    assert (set(powers(court).values()), court.events("bids-revealed"), court.events("gold-bid")) == (
        {5},
        [],
        [],
    )
    bid(court, martell=2)
    assert court.asked == [("tyrell", "break-ties")]
    court.play_defaults()
    assert (court.state.tracks["iron-throne"][:2], gold_of(court.game, "stark")) == (["tyrell", "martell"], 2)


@pytest.mark.rule("whispers-of-war.42", "whispers-of-war.18")
def test_militia_can_join_the_march_of_the_same_turn():
    court = Court(stark="militia-mustering")
    court.put("stark", "winterfell", F, order="march")
    court.put("stark", "karhold", F, F, F)
    court.run(marches())
    assert court.options("stark", [play("militia-mustering")]) == ["winterfell"]
    court.plays(stark=play("militia-mustering", area="winterfell")).march(
        "winterfell", {"moat-cailin": [F, F]}
    )
    assert court.units("moat-cailin") == ["stark footman"] * 2


@pytest.mark.rule("whispers-of-war.45", "whispers-of-war.23")
@pytest.mark.parametrize(("owner", "held"), [(None, ["wildfire"]), ("tyrell", ["scout-party"])])
def test_scout_party(owner, held):
    court = Court(greyjoy="scout-party").on_top("ambush", "wildfire")
    court.state.power_tokens = {"karhold": owner} if owner else {}
    court.put("greyjoy", "castle-black", F, order="march")
    court.start("castle-black", {"karhold": [F]}, play("scout-party")).play_defaults()
    assert court.hand("greyjoy") == held
    assert ("Scout Party" in " ".join(court.log("stark"))) == (owner is None)


@pytest.mark.rule("whispers-of-war.46")
def test_poison_kills_a_winner_despite_the_blackfish():
    court = Court(lannister="vipers-poison").clash(defenders=[K, F]).plays(lannister=play("vipers-poison"))
    court.fought(stark="the-blackfish")
    assert (winner(court), lost(court, "stark")) == ("stark", [F])


@pytest.mark.rule("whispers-of-war.48", "whispers-of-war.54", "whispers-of-war.26", "whispers-of-war.19")
def test_spears_and_banner_as_in_the_example():
    court = Court(lannister=f"high-lords-banner {INTEL}", stark=f"long-spears {INTEL}")
    court.clash([K] * 3, [F] * 2, defense="defense-plus-one", **CASTLE).answer("stark", [play("long-spears")])
    assert "Long Spears" not in " ".join(court.log("lannister"))
    court.answer("lannister", [play("high-lords-banner")])
    assert court.play_defaults(until="house-card") == [("lannister", "answer-with-sabotage")]
    assert [side.total for side in panel(court).sides] == [6, 3]


@pytest.mark.rule("whispers-of-war.54")
def test_the_banner_without_the_lord():
    court = Court(lannister="high-lords-banner")
    court.hold_only("lannister", HOUND, "ser-gregor-clegane")
    assert court.clash().plays(lannister=play("high-lords-banner")).fought().strengths()[0] == 4


@pytest.mark.rule("whispers-of-war.49")
def test_castle_feast():
    court = Court(stark="castle-feast")
    court.run(muster_house("stark"), muster_house("stark"))
    court.plays(stark=play("castle-feast", area="winterfell"))
    court.answer("stark", [levy("winterfell", K), levy("winterfell", F)])
    assert (
        refused(court, "stark", [levy("winterfell", K), levy("winterfell", "upgrade-to-knight")])
        == "T.muster.3"
    )


@pytest.mark.rule("whispers-of-war.51")
def test_march_supplies():
    court = Court(stark="march-supplies")
    court.put("stark", "winterfell", F, order="march-plus-one")
    court.put("tyrell", "the-twins", F)
    court.start("winterfell", {"moat-cailin": [F]}, play("march-supplies"))
    assert orders(court) == {"moat-cailin": "march-plus-one"}
    assert refused(court, "stark", moving("moat-cailin", {"the-twins": [F]}))
    court.march("moat-cailin", {"seagard": [F]})
    assert (court.units("seagard"), orders(court)) == (["stark footman"], {})


@pytest.mark.rule("whispers-of-war.52")
@pytest.mark.parametrize(("least", "state"), [(2, ""), (3, " routed")])
def test_healer_supplies(least, state):
    court = Court(stark=EQUIPMENT).instruct("stark", EQUIPMENT, least=least).clash([K, K], [F, F]).fought()
    assert court.units(court.state.last_combat.defender.retreated_to) == [f"stark footman{state}"] * 2


@pytest.mark.rule("whispers-of-war.53")
@pytest.mark.parametrize(
    ("docked", "blockade", "gained"), [(True, False, 2), (False, False, 1), (True, True, 0)]
)
def test_shipment_from_braavos(docked, blockade, gained):
    court = Court(stark="shipment-from-braavos").instruct("stark", "shipment-from-braavos")
    court.put("stark", "port-of-winterfell", *[SHIP] * docked)
    court.put("greyjoy", "bay-of-ice", *[SHIP] * blockade)
    court.run(westeros_card("game-of-thrones"))
    assert court.game.power("stark") == 5 + 1 + gained


@pytest.mark.rule("whispers-of-war.55")
def test_wildfire_can_win_with_no_ship_left():
    court = (
        Court(lannister="wildfire").clash([SHIP], [SHIP], **SEA).plays(lannister=play("wildfire")).fought()
    )
    assert (court.strengths(), icons(court, "lannister")[0], court.units(SEA["area"])) == ((5, 2), 2, [])


@pytest.mark.rule("whispers-of-war.56", "whispers-of-war.57")
def test_the_dagger_serves_once_a_round_until_its_place_changes():
    court = Court(lannister=DAGGER).clash().plays(lannister=play(DAGGER)).cards()
    assert track(court, "fiefdoms") == "G L T M S B"
    court.answer("lannister", True)
    assert court.strengths() == (4, 2)
    court.play_defaults()
    court.state.units = {}
    court.clash().cards("cersei-lannister", "catelyn-stark")
    assert "use-dagger" not in [kind for _, kind in court.play_defaults()]
    court.run(auction("fiefdoms"))
    bid(court, stark=2, lannister=1)
    court.play_defaults()
    assert court.piles.dagger.house == "lannister"
    move_to_last(court.game, "stark", "fiefdoms")
    assert court.piles.dagger is None


@pytest.mark.rule("whispers-of-war.57")
@pytest.mark.parametrize("blade", [True, False])
def test_never_dagger_and_blade_together(blade):
    court = Court(lannister=DAGGER)
    court.state.used_tokens.remove(BLADE)
    court.state.tracks["fiefdoms"].reverse()
    court.clash().plays(lannister=play(DAGGER)).cards().answer("lannister", blade)
    assert (court.asked == [("lannister", "use-dagger")]) != blade


@pytest.mark.rule("whispers-of-war.58")
def test_an_assassin_with_the_dagger_leaves_no_card():
    court = Court(lannister=f"assassination {DAGGER}")
    court.state.used_tokens.remove(BLADE)
    court.state.tracks["fiefdoms"].reverse()
    court.clash().cards(stark="eddard-stark")
    court.plays(lannister=[play("assassination", house="stark", effect="with-the-dagger"), play(DAGGER)])
    assert (court.strengths(), icons(court, "stark")) == ((4, 1), (0, 0))


@pytest.mark.rule("whispers-of-war.59")
def test_stock_of_supplies():
    court = Court(stark="stock-of-supplies").before_orders(stark=play("stock-of-supplies", area="winterfell"))
    court.answer("stark", [levy("winterfell", K)])
    assert (court.state.houses["stark"].supply, court.units("winterfell")) == (2, ["stark knight"])
    court.run(recount("stark"))
    assert court.state.houses["stark"].supply == 1


@pytest.mark.rule("whispers-of-war.25", "whispers-of-war.26", "whispers-of-war.11")
@pytest.mark.parametrize(("countered", "swords"), [(False, 0), (True, 1)])
def test_sabotage_and_its_answer(countered, swords):
    court = (
        Court(lannister="ambush ambush sabotage", stark="sabotage").clash().plays(lannister=play("ambush"))
    )
    court.answer("stark", *ids("ambush"))
    court.answer("lannister", ids("sabotage")[0] if countered else None)
    assert icons(court.fought(), "lannister")[0] == swords
    assert court.piles.played["lannister"] == ids("ambush", *["sabotage"] * countered)


@pytest.mark.rule("whispers-of-war.25", "whispers-of-war.22")
@pytest.mark.parametrize(
    ("card", "listed", "strength"),
    [("alchemys-rage", [], 3), ("alchemys-rage", ["ambush"], 4), ("high-lords-banner", [], 5)],
)
def test_sabotage_by_instruction(card, listed, strength):
    court = Court(lannister=card, tyrell="sabotage").instruct("tyrell", "sabotage", cards=ids(*listed))
    assert court.clash().plays(lannister=play(card)).fought().strengths()[0] == strength
