import pytest

from tests.games.thrones.battles import (
    RODRICK,
    F,
    K,
    accept,
    attack,
    back,
    battle,
    finish,
    hold_only,
    icons,
    lost,
    orders,
    play,
    refused,
    strengths,
)

CERSEI, KEVAN, TYRION = "cersei-lannister", "ser-kevan-lannister", "tyrion-lannister"


@pytest.mark.rule("T.card.6")
@pytest.mark.parametrize(("army", "power"), [([F], 7), ([K, K], 5)], ids=["wins", "loses"])
def test_tywin_gains_two_power_on_a_win(army, power):
    table = battle(("lannister", F), ("stark", *army))
    attack(table)
    play(table, "tywin-lannister", RODRICK)
    assert (table.game.power("lannister"), table.game.power("stark")) == (power, 5)


@pytest.mark.rule("T.card.7")
@pytest.mark.parametrize(
    ("way", "strength"), [(1, 4 + 2 + 1 + 1), (-1, 3 + 1 + 1 + 1)], ids=["attack", "defence"]
)
def test_kevan_doubles_lannister_footmen_in_an_attack(way, strength):
    table = battle(*[("lannister", F, K), ("stark", F)][::way])
    table.put("lannister", "harrenhal", F, order="support")
    table.put("tyrell", "the-reach", F, order="support")
    attack(table)
    back(table, "lannister", harrenhal="lannister")
    back(table, "tyrell", the_reach="lannister")
    accept(table, "lannister")
    play(table, *[KEVAN, RODRICK][::way])
    assert strengths(table)[::way] == (strength, 2)


@pytest.mark.rule("T.card.8")
def test_tyrion_sends_a_card_back_and_another_must_be_played():
    table = battle(("lannister", F), ("stark", F))
    hold_only(table, "stark", "eddard-stark", "robb-stark", RODRICK)
    attack(table)
    play(table, TYRION, "eddard-stark")
    table.answer("lannister", True)
    assert refused(table, "stark", "eddard-stark") == refused(table, "stark", None) == "T.card.8"
    table.answer("stark", RODRICK)
    assert (strengths(table), lost(table, "lannister")) == ((2, 2), [])
    assert sorted(table.state.houses["stark"].hand) == ["eddard-stark", "robb-stark"]


@pytest.mark.rule("T.card.8")
def test_a_last_card_sent_back_leaves_no_card_and_no_refill():
    table = battle(("lannister", F), ("stark", K))
    hold_only(table, "stark", "eddard-stark")
    attack(table)
    play(table, TYRION, None)
    table.answer("lannister", True)
    assert (strengths(table), icons(table, "stark"), table.asked) == ((2, 2), (0, 0), [])
    assert table.state.houses["stark"].hand == ["eddard-stark"]


@pytest.mark.rule("T.card.8")
def test_tyrion_cannot_send_back_the_card_that_aeron_brings_in():
    table = battle(("lannister", F), ("greyjoy", F))
    table.state.tracks["iron-throne"].reverse()
    attack(table)
    play(table, TYRION, "aeron-damphair")
    table.answer("lannister", False)
    table.answer("greyjoy", "euron-crows-eye")
    assert (table.asked, strengths(table)) == ([], (2, 5))


@pytest.mark.rule("T.card.9")
@pytest.mark.parametrize("area", ["winterfell", "karhold", None])
def test_cersei_may_remove_any_one_order_of_the_loser(area):
    table = battle(("lannister", K, K), ("stark", F))
    table.put("stark", "winterfell", F, order="march")
    table.put("stark", "karhold", F, order="consolidate-power")
    table.put("tyrell", "oldtown", F, order="support")
    attack(table)
    play(table, CERSEI, RODRICK)
    assert refused(table, "lannister", "oldtown") == "T.card.9"
    table.answer("lannister", area)
    finish(table)
    assert set(orders(table)) == {"winterfell", "karhold", "oldtown"} - {area}


@pytest.mark.rule("T.card.9")
def test_cersei_does_nothing_on_a_loss():
    table = battle(("lannister", F), ("stark", F))
    table.put("stark", "karhold", F, order="consolidate-power")
    attack(table)
    play(table, CERSEI, RODRICK)
    assert (table.asked, list(orders(table))) == ([], ["karhold"])
