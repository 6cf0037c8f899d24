from collections import Counter

import msgspec
import pytest

from moothall.games.thrones.modules.tides_of_battle import DECK
from tests.games.thrones.battles import (
    ALESTER,
    BLADE,
    HOUND,
    RODRICK,
    SIEGE,
    F,
    K,
    attack,
    battle,
    icons,
    lost,
    march,
    panel,
    play,
    strengths,
)

TIDES = ["tides-of-battle"]
DAGMAR = "dagmar-cleftjaw"


def tides(*cards):
    """The attacker draws first."""
    return {"tides": [[f"tides-{card}" for card in cards]]}


def drawn(table):
    return [event.card.removeprefix("tides-") for event in table.events("drawn")]


@pytest.mark.rule("T.tides.1")
def test_the_deck_has_its_twenty_four_cards():
    printed = {"zero": 8, "skull": 2, "sword": 4, "fortification": 4, "two": 4, "three": 2}
    assert Counter(card.removeprefix("tides-") for card in DECK) == printed


@pytest.mark.rule("T.tides.1")
def test_without_the_module_nothing_is_drawn():
    table = battle(("stark", F), ("lannister", F))
    attack(table, script=tides("three", "three"))
    play(table, RODRICK, HOUND)
    assert (drawn(table), strengths(table)) == ([], (2, 3))


@pytest.mark.rule("T.tides.2")
def test_every_combat_draws_from_the_whole_deck():
    table = battle(("stark", F), ("lannister", K), modules=TIDES)
    table.put("tyrell", "the-reach", F, order="march")
    attack(table, script={"tides": [["tides-three"] * 2] * 2})
    play(table, RODRICK, HOUND)
    march(table, "the-reach", {"blackwater": [F]})
    play(table, ALESTER, "tywin-lannister")
    assert drawn(table) == ["three"] * 4
    assert [draw.size for outcome in table.outcomes for draw in outcome.draws] == [24, 24]


def blade_in_hand(*cards):
    table = battle(("greyjoy", F), ("lannister", F), blade=True, modules=TIDES)
    attack(table, script=tides(*cards))
    play(table, DAGMAR, HOUND)
    return table


@pytest.mark.rule("T.tides.3")
def test_each_side_sees_its_own_card_only():
    table = blade_in_hand("two", "three")

    def shown(*seats):
        return [[face.value for face in side.cards[1:]] for side in panel(table, *seats).sides]

    assert (shown("greyjoy"), shown("lannister"), shown()) == ([["+2"], []], [[], ["+3"]], [[], []])


@pytest.mark.rule("T.tides.3")
@pytest.mark.parametrize("seats", [(), ("greyjoy",)])
def test_nothing_that_others_are_sent_depends_on_a_card_not_yet_revealed(seats):
    def sent(card):
        table = blade_in_hand("zero", card)
        view = table.match.view(*seats)
        return view.state(), msgspec.to_builtins(view.scene()), table.log(*seats)

    assert sent("three") == sent("sword") == sent("fortification")


@pytest.mark.rule("T.tides.4", "T.tides.5")
def test_the_blade_buys_one_new_card_that_must_be_kept_and_then_gives_no_bonus():
    table = blade_in_hand("three", "two", "zero")
    table.answer("greyjoy", True)
    assert (drawn(table), strengths(table), table.asked) == (["zero", "two"], (2, 5), [])
    assert table.state.used_tokens == [BLADE]


@pytest.mark.rule("T.tides.4", "T.tides.5")
def test_a_blade_not_spent_on_a_new_card_may_add_one_after_both_are_revealed():
    table = blade_in_hand("three", "two")
    table.answer("greyjoy", False)
    assert (drawn(table), table.asked) == (["three", "two"], [("greyjoy", "blade")])
    table.answer("greyjoy", True)
    assert strengths(table) == (6, 5)


@pytest.mark.rule("T.tides.4")
def test_a_spent_blade_buys_no_new_card():
    table = battle(("greyjoy", F), ("lannister", F), modules=TIDES)
    attack(table, script=tides("zero", "two"))
    play(table, DAGMAR, HOUND)
    assert (table.asked, strengths(table)) == ([], (2, 5))


@pytest.mark.rule("T.tides.1", "T.tides.6")
@pytest.mark.parametrize(
    ("card", "strength", "swords", "fortifications"),
    [
        ("zero", 0, 0, 0),
        ("skull", 0, 0, 0),
        ("sword", 1, 1, 0),
        ("fortification", 1, 0, 1),
        ("two", 2, 0, 0),
        ("three", 3, 0, 0),
    ],
)
def test_a_card_adds_its_number_and_icon_to_the_house_cards(card, strength, swords, fortifications):
    table = battle(("greyjoy", F), ("lannister", F), modules=TIDES)
    attack(table, script=tides(card, "zero"))
    play(table, DAGMAR, HOUND)
    assert (strengths(table), icons(table, "greyjoy")) == (
        (2 + strength, 3),
        (1 + swords, 1 + fortifications),
    )


@pytest.mark.rule("T.tides.6")
@pytest.mark.parametrize(("answer", "losses"), [("two", [F, F]), ("fortification", [F])])
def test_its_icons_cause_and_prevent_casualties(answer, losses):
    table = battle(("lannister", K, K), ("stark", F, F, F), modules=TIDES)
    attack(table, script=tides("sword", answer))
    play(table, "ser-jaime-lannister", "catelyn-stark")
    assert lost(table, "stark") == losses


@pytest.mark.rule("T.tides.7")
@pytest.mark.parametrize(
    ("cards", "losses"),
    [(("skull", "zero"), ([], [F])), (("zero", "skull"), ([K], [])), (("skull", "skull"), ([K], [F]))],
)
def test_a_skull_costs_the_other_side_a_unit_whoever_won_despite_fortifications(cards, losses):
    table = battle(("stark", K, K), ("lannister", F, F), modules=TIDES)
    attack(table, script=tides(*cards))
    play(table, RODRICK, HOUND)
    assert (lost(table, "stark"), lost(table, "lannister")) == losses


@pytest.mark.rule("T.tides.7", "T.tides.8")
def test_the_victim_picks_the_skulls_casualty_after_the_swords_and_before_the_retreat():
    table = battle(("lannister", K, K), ("stark", F, F, K), modules=TIDES)
    attack(table, script=tides("skull", "zero"))
    play(table, "ser-jaime-lannister", "catelyn-stark")
    for cause, kind in (("swords", F), ("skull", K)):
        assert table.question("stark").details["cause"] == cause
        table.answer("stark", [f"blackwater/stark/{kind}"])
    table.answer("stark", "harrenhal")
    assert table.units("harrenhal") == ["stark footman routed"]


@pytest.mark.rule("T.tides.8")
@pytest.mark.parametrize("standing", [[], [K]])
def test_a_skull_takes_neither_a_routed_unit_nor_a_siege_engine_from_the_winner(standing):
    table = battle(("stark", F), ("lannister", SIEGE, *standing), modules=TIDES)
    table.put("lannister", "blackwater", F, routed=True)
    attack(table, script=tides("skull", "zero"))
    play(table, "catelyn-stark", HOUND)
    assert table.units("blackwater") == ["lannister footman routed", "lannister siege-engine"]
