"""The standard bot's choices on the cards of A Dance with Dragons."""

import pytest

from tests.games.thrones.battles import F, K, attack, battle, hold_only, play


def fight(attacker, defender):
    table = battle(attacker, defender, "harrenhal", modules=["dance-cards"])
    attack(table, "harrenhal")
    return table


@pytest.mark.parametrize(("defenders", "paid"), [([F], 0), ([K, F], 2)])
def test_aeron_pays_just_enough(ask, defenders, paid):
    table = fight(("greyjoy", K), ("lannister", *defenders))
    play(table, "aeron-damphair-dwd", "cersei-lannister-dwd")
    assert ask(table, "greyjoy") == paid


@pytest.mark.parametrize(("attackers", "copied"), [([K, K], None), ([F], "euron-crows-eye-dwd")])
def test_qyburn_copies_a_card_only_to_win(ask, attackers, copied):
    table = fight(("lannister", *attackers), ("greyjoy", K))
    own = table.state.houses["greyjoy"]
    hold_only(table, "greyjoy", *(card for card in own.hand if card != "euron-crows-eye-dwd"))
    play(table, "qyburn", "qarl-the-maid")
    assert ask(table, "lannister") == copied


def test_ser_ilyn_executes_a_footman(ask):
    table = fight(("lannister", K, K), ("greyjoy", K))
    table.put("greyjoy", "seagard", F)
    play(table, "ser-ilyn-payne", "qarl-the-maid")
    assert ask(table, "lannister") == ["seagard/greyjoy/footman"]
