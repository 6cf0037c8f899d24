"""House Targaryen, its dragons and its loyalty tokens, at a table of eight."""

import pytest

from moothall.games.thrones.bidding import auction
from moothall.games.thrones.muster import muster_house
from moothall.games.thrones.steps.march import marches
from moothall.games.thrones.steps.planning import assign_orders
from moothall.games.thrones.steps.raid import raids
from moothall.games.thrones.steps.round import advance_round, westeros_phase
from moothall.games.thrones.steps.westeros import westeros_card
from moothall.games.thrones.units import stock
from moothall.games.thrones.victory import scores
from moothall.games.thrones.wildlings import wildling_attack
from tests.games.thrones.battles import (
    HOUND,
    SHIP,
    SIEGE,
    F,
    K,
    back,
    finish,
    lost,
    march,
    moving,
    play,
    refused,
    strengths,
    winner,
)
from tests.games.thrones.modules.staging import DRAGON, EIGHT, TARGARYEN, charge, east, with_essos
from tests.games.thrones.shortcuts import bid, levy, orders, play_defaults, powers

JORAH = "ser-jorah-mormont"  # 2, with a sword and a fortification
TYWIN, CERSEI = "tywin-lannister", "cersei-lannister"


def score(table):
    return scores(table.game)[TARGARYEN]


def dragons(strength, area, *units, order="march"):
    table = with_essos()
    east(table).dragon_strength = strength
    table.put(TARGARYEN, area, *units, order=order)
    return table


def march_all(table, origin, area, leave_power=False):
    table.run(marches())
    march(table, origin, {area: [unit.kind for unit in table.state.units[origin]]}, leave_power)


@pytest.mark.rule("TX.targaryen.1")
def test_what_targaryen_owns():
    assert stock(with_essos().game, TARGARYEN) == {F: 8, K: 6, SIEGE: 0, SHIP: 8, DRAGON: 3}
    state = with_essos(bare=False).state
    assert (state.homes["pentos"], state.garrisons["pentos"].strength) == (TARGARYEN, 2)


@pytest.mark.rule("TX.targaryen.8", "TX.targaryen.1", "TX.dragon.8")
def test_targaryen_collects_recounts_and_musters_on_both_continents():
    table = with_essos()
    table.put(TARGARYEN, "riverrun", F)
    table.put(TARGARYEN, "myr", F)
    table.run(westeros_card("game-of-thrones"), westeros_card("supply"), muster_house(TARGARYEN))
    assert (powers(table)[TARGARYEN], table.state.houses[TARGARYEN].supply) == (9, 3)
    assert refused(table, TARGARYEN, [levy("pentos", DRAGON)]) == "T.muster.2"
    assert refused(table, TARGARYEN, [levy("pentos", SIEGE)]) == "T.muster.7"
    table.answer(TARGARYEN, [levy("pentos", K), levy("riverrun", K)])
    assert (len(table.units("pentos")), len(table.units("riverrun"))) == (1, 2)


@pytest.mark.rule("TX.targaryen.2")
def test_a_house_sent_to_the_bottom_stays_ahead_and_wins_the_tie():
    table = with_essos()
    table.stack("wildlings", "a-king-beyond-the-wall")
    table.run(wildling_attack(12, None))
    bid(table, **dict.fromkeys(set(EIGHT) - {"lannister"}, 1))
    assert [order[6:] for order in table.state.tracks.values()] == [["lannister", TARGARYEN]] * 3
    table.put(TARGARYEN, "stoney-sept", F, order="march")
    table.put("lannister", "blackwater", F)
    charge(table)
    play(table, JORAH, HOUND)
    assert (strengths(table), winner(table)) == ((3, 3), "lannister")


@pytest.mark.rule("TX.targaryen.3", "TX.targaryen.2")
def test_targaryen_adds_its_bid_to_others_before_ties_and_pays_all_of_it():
    table = with_essos(4)
    table.run(auction("fiefdoms"))
    bid(table, targaryen=6, stark=1, lannister=2)
    for wrong in ([TARGARYEN], ["stark"] * 7):
        assert refused(table, TARGARYEN, wrong) == "TX.targaryen.3"
    table.answer(TARGARYEN, ["arryn", "arryn", "arryn", "stark"])
    order = ["arryn", "stark", "lannister", "tyrell", "martell", "greyjoy", "baratheon"]
    table.answer("baratheon", order)
    assert table.state.tracks["fiefdoms"] == [*order, TARGARYEN]
    assert (powers(table)[TARGARYEN], powers(table)["stark"]) == (1, 6)


@pytest.mark.rule("TX.targaryen.4", "TX.targaryen.2")
@pytest.mark.parametrize(
    ("card", "amount", "supply"),
    [("a-king-beyond-the-wall", 7, 4), ("rattleshirts-raiders", 7, 5), ("rattleshirts-raiders", 0, 2)],
)
def test_the_wildlings_reward_and_punish_targaryen_but_never_move_it(card, amount, supply):
    table = with_essos()
    table.stack("wildlings", card)
    table.run(wildling_attack(8, None))
    bid(table, **dict.fromkeys(EIGHT, 1) | {TARGARYEN: amount})
    assert (table.asked, table.state.houses[TARGARYEN].supply) == ([], supply)
    assert [order[7] for order in table.state.tracks.values()] == [TARGARYEN] * 3


@pytest.mark.rule("TX.targaryen.5")
def test_targaryen_scores_pentos_and_no_castle():
    table = with_essos()
    castles = ["volantis", "braavos", "oldtown", "riverrun", "seagard", "harrenhal"]
    table.state.power_tokens = dict.fromkeys(castles, TARGARYEN)
    table.put("stark", "myr", F, order="march")
    assert score(table) == 1
    march_all(table, "myr", "pentos")
    assert (score(table), table.match.ending) == (0, None)


@pytest.mark.rule("TX.targaryen.5", "TX.loyalty.3")
@pytest.mark.parametrize(("tokens", "won"), [(5, False), (6, True)])
def test_targaryen_collects_every_token_in_an_area_and_wins_on_seven(tokens, won):
    table = dragons(0, "norvos", DRAGON)
    east(table).loyalty = {"karhold": tokens}
    march_all(table, "norvos", "karhold")
    assert (score(table), east(table).loyalty) == (tokens + 1, {})
    assert (table.match.ending and table.match.ending.winners) == ((TARGARYEN,) if won else None)


@pytest.mark.rule("TX.targaryen.6")
@pytest.mark.parametrize(
    ("loyalty", "lands", "victor"), [(2, [], TARGARYEN), (1, [], "stark"), (1, ["myr", "norvos"], TARGARYEN)]
)
def test_after_round_ten_loyalty_is_compared_with_castles(loyalty, lands, victor):
    table = with_essos()
    table.state.power_tokens = {"seagard": "stark"} | dict.fromkeys(lands, TARGARYEN)
    east(table).collected, table.state.round = loyalty, 10
    table.run(advance_round())
    assert table.match.ending.winners == (victor,)


@pytest.mark.rule("TX.targaryen.7")
def test_the_garrison_of_pentos_comes_back_with_the_city():
    table = with_essos(bare=False)
    del table.state.units["pentos"], table.state.units["port-of-pentos"], table.state.units["myr"]
    table.put("lannister", "myr", K, order="march")
    charge(table, origin="myr", area="pentos")
    play(table, TYWIN, JORAH)
    assert (strengths(table), "pentos" in table.state.garrisons) == ((6, 4), False)
    table.put("lannister", "pentos", order="march")
    march_all(table, "pentos", "myr")
    assert table.state.garrisons["pentos"].strength == 2


@pytest.mark.rule("TX.dragon.1", "TX.dragon.5")
def test_dragons_take_orders_and_count_for_supply():
    table = dragons(0, "norvos", DRAGON, order=None)
    table.run(assign_orders())
    assert refused(table, TARGARYEN, {}) == "T.planning.2"
    table = dragons(0, "norvos", DRAGON, DRAGON)
    table.put(TARGARYEN, "karhold", F, F)
    table.run(marches())
    assert refused(table, TARGARYEN, moving("norvos", {"karhold": [DRAGON] * 2})) == "T.march.6"


@pytest.mark.rule("TX.dragon.2")
@pytest.mark.parametrize("strength", [0, 2, 5])
@pytest.mark.parametrize("attacking", [True, False])
def test_a_dragon_has_the_same_strength_attacking_defending_and_supporting(strength, attacking):
    table = dragons(strength, "the-reach", DRAGON, order="support")
    sides = [(TARGARYEN, DRAGON, JORAH), ("lannister", F, HOUND)][:: 1 if attacking else -1]
    table.put(sides[0][0], "stoney-sept", sides[0][1], order="march")
    table.put(sides[1][0], "blackwater", sides[1][1])
    charge(table)
    back(table, TARGARYEN, the_reach=TARGARYEN)
    play(table, sides[0][2], sides[1][2])
    assert strengths(table)[not attacking] == 2 * strength + 2


@pytest.mark.rule("TX.dragon.3")
def test_dragons_grow_in_every_even_round():
    table = with_essos()
    seen = [east(table).dragon_strength]
    for _ in range(9):
        table.run(advance_round(), until=westeros_phase())
        seen.append(east(table).dragon_strength)
    assert seen == [0, 1, 1, 2, 2, 3, 3, 4, 4, 5]


@pytest.mark.rule("TX.dragon.4")
def test_dragons_fly_to_any_land_but_not_to_water_and_carry_nobody():
    table = dragons(1, "pentos", DRAGON, DRAGON, F)
    table.run(marches())
    for wrong in ({"bay-of-pentos": [DRAGON]}, {"port-of-pentos": [DRAGON]}, {"karhold": [DRAGON, F]}):
        assert refused(table, TARGARYEN, moving("pentos", wrong)) == "T.march.3"
    march(table, "pentos", {"the-arbor": [DRAGON], "volantis": [DRAGON]})
    assert table.game.controller("the-arbor") == table.game.controller("volantis") == TARGARYEN


@pytest.mark.rule("TX.dragon.5")
def test_a_flight_makes_one_attack_in_which_shipborne_units_may_join():
    table = dragons(2, "pentos", DRAGON, DRAGON, K)
    table.state.neutral_forces["kings-landing"] = 5
    table.put("lannister", "kingswood", F)
    table.put("stark", "karhold", F)
    for sea in ("bay-of-pentos", "shipbreaker-bay"):
        table.put(TARGARYEN, sea, SHIP)
    table.run(marches())
    assert refused(table, TARGARYEN, moving("pentos", {"kings-landing": [DRAGON] * 2})) == "T.neutral.4"
    assert refused(table, TARGARYEN, moving("pentos", {"kingswood": [K], "karhold": [DRAGON]})) == "T.march.4"
    march(table, "pentos", {"kingswood": [K, DRAGON]})
    play(table, JORAH, HOUND)
    assert strengths(table) == (6, 3)


@pytest.mark.rule("TX.dragon.2", "TX.loyalty.2")
def test_grown_dragons_take_kings_landing_and_the_one_token_that_starts_there():
    table = dragons(3, "norvos", DRAGON, DRAGON)
    table.state.neutral_forces["kings-landing"] = 5
    assert east(table).loyalty == {"kings-landing": 1}
    march_all(table, "norvos", "kings-landing")
    assert score(table) == 2


@pytest.mark.rule("TX.dragon.6")
def test_dragons_neither_raid_nor_support_from_afar():
    table = dragons(5, "norvos", DRAGON, order="raid")
    table.put(TARGARYEN, "myr", DRAGON, order="support")
    table.put(TARGARYEN, "blackwater", F)
    table.put("stark", "karhold", F, order="consolidate-power")
    table.put("lannister", "stoney-sept", F, order="march")
    table.run(raids(), marches())
    assert "karhold" in orders(table)
    march(table, "stoney-sept", {"blackwater": [F]})
    play(table, HOUND, JORAH)
    assert strengths(table) == (3, 3)


@pytest.mark.rule("TX.dragon.7", "TX.dragon.1", "TX.loyalty.4")
def test_a_beaten_dragon_flies_home_routed_and_collects_nothing():
    table = dragons(1, "norvos", DRAGON)
    table.put("lannister", "kings-landing", K)
    march_all(table, "norvos", "kings-landing")
    play(table, JORAH, HOUND)
    assert (table.units("norvos"), score(table)) == (["targaryen dragon routed"], 1)


@pytest.mark.rule("TX.dragon.7", "TX.dragon.1", "TX.loyalty.4")
def test_a_defending_dragon_can_fall_or_retreat_on_foot_and_collects_where_it_lands():
    table = dragons(0, "blackwater", DRAGON, DRAGON, order=None)
    table.put("lannister", "stoney-sept", K, order="march")
    charge(table)
    play(table, "ser-jaime-lannister", "xaro-xhoan-daxos")
    assert lost(table, TARGARYEN) == [DRAGON]
    assert refused(table, TARGARYEN, "pentos") == "T.retreat.2"
    table.answer(TARGARYEN, "kings-landing")
    assert score(table) == 2


@pytest.mark.rule("TX.loyalty.1", "TX.loyalty.3", "TX.loyalty.4")
def test_others_leave_tokens_lying_and_points_once_won_are_kept():
    table = dragons(3, "norvos", DRAGON)
    table.put("lannister", "blackwater", F, order="march")
    table.run(marches())
    march(table, "blackwater", {"kings-landing": [F]})
    assert (east(table).loyalty, table.game.controller("kings-landing")) == (
        {"kings-landing": 1},
        "lannister",
    )
    march(table, "norvos", {"kings-landing": [DRAGON]})
    play(table, JORAH, HOUND)
    finish(table)
    assert score(table) == 2
    table.put("lannister", "crackclaw-point", K, order="march")
    charge(table, origin="crackclaw-point", area="kings-landing")
    play(table, TYWIN, "xaro-xhoan-daxos")
    play_defaults(table)
    assert (table.game.controller("kings-landing"), score(table)) == ("lannister", 2)
