import msgspec
import pytest

from moothall.engine import Module, Shelf, offer
from moothall.games.thrones.cards.ability import Ability
from moothall.games.thrones.combat import playing
from moothall.games.thrones.combat.strength import STRENGTH
from moothall.games.thrones.power import gain_power
from tests.games.thrones.battles import (
    ALESTER,
    HOUND,
    RODRICK,
    F,
    K,
    attack,
    battle,
    hold_only,
    lost,
    orders,
    panel,
    play,
    refused,
    strengths,
)

TIDES = "tides-of-battle"


def with_module(module, *others):
    """Table settings that switch on a module which is not installed."""
    thrones = offer("thrones")
    found = {module.name: module} | {name: thrones.modules[name] for name in others}
    return {"offer": thrones._replace(modules=Shelf("module", "none", Module, found)), "modules": list(found)}


def paying_at(window, card):
    """A module in which a plain card gains its house 1 power in a window."""
    module = Module("trial", "Trial")
    Ability(card, module).at(window)(lambda game, side: gain_power(game, side.house, 1, card) and None)
    return module


@pytest.mark.rule("T.combat.6")
@pytest.mark.parametrize("answer", [None, "eddard-stark", HOUND], ids=["none", "discarded", "another's"])
def test_a_side_must_play_a_card_from_its_hand(answer):
    table = battle(("stark", F), ("lannister", F))
    hold_only(table, "stark", RODRICK, "robb-stark")
    attack(table)
    assert refused(table, "stark", answer) == "T.combat.6"


def everything_sent(table, seats):
    view = table.match.view(*seats)
    words = table.match.rules.words
    questions = [(q.id, q.prompt, q.form.describe(words)) for q in view.questions + view.sealed]
    scene = msgspec.to_builtins(view.scene())
    return view.state(), scene, view.awaited, view.version, questions, table.log(*seats)


@pytest.mark.rule("P.31", "T.combat.6", "T.combat.7")
@pytest.mark.parametrize(
    "seats", [(), ("lannister",), ("tyrell",)], ids=["spectator", "opponent", "bystander"]
)
def test_others_learn_that_a_card_was_chosen_and_nothing_else(seats):
    sent = []
    for picks in (["eddard-stark"], ["catelyn-stark"], ["robb-stark", RODRICK]):
        table = battle(("stark", F), ("lannister", F), defense="defense-plus-one")
        attack(table)
        for card in picks:
            table.answer("stark", card)
        assert [awaited.actor for awaited in table.match.view(*seats).awaited] == ["lannister"]
        sent.append(everything_sent(table, seats))
    assert sent[0] == sent[1] == sent[2]
    table.answer("lannister", HOUND)
    assert {"Stark plays Ser Rodrick Cassel.", "Lannister plays The Hound."} <= set(table.log(*seats))


@pytest.mark.rule("T.combat.17", "T.timing.13")
def test_played_cards_are_in_neither_pile_until_clean_up_and_then_discarded():
    table = battle(("stark", K, K), ("lannister", F))
    attack(table)
    play(table, RODRICK, HOUND)

    def piles():
        houses = table.match.view().game.state.houses
        return [(len(houses[house].hand), houses[house].discards) for house in ("stark", "lannister")]

    assert piles() == [(6, []), (6, [])]
    table.answer("lannister", "harrenhal")
    assert piles() == [(6, [RODRICK]), (6, [HOUND])]


@pytest.mark.rule("T.combat.18")
def test_playing_the_last_card_brings_back_the_other_six():
    table = battle(("stark", F), ("lannister", F))
    hold_only(table, "stark", RODRICK)
    hold_only(table, "lannister", HOUND, "tywin-lannister")
    attack(table)
    play(table, None, HOUND)
    stark, lannister = table.state.houses["stark"], table.state.houses["lannister"]
    assert (len(stark.hand), stark.discards, lannister.hand) == (6, [RODRICK], ["tywin-lannister"])


@pytest.mark.rule("T.timing.1")
@pytest.mark.parametrize("way", [1, -1], ids=["martell attacks", "tyrell attacks"])
@pytest.mark.parametrize("first", ["martell", "tyrell"])
def test_abilities_in_one_window_go_in_turn_order(way, first):
    table = battle(*[("martell", F), ("tyrell", F)][::way])
    table.put("martell", "harrenhal", F, order="raid")
    table.put("martell", "the-reach", F, order="raid")
    if first == "tyrell":
        table.state.tracks["iron-throne"].reverse()
    attack(table)
    play(table, *["doran-martell", "queen-of-thorns"][::way])
    answers = {"martell": "kings-court", "tyrell": "harrenhal"}
    for house in sorted(answers, key=lambda house: house != first):
        assert [actor for actor, _ in table.asked] == [house]
        table.answer(house, answers[house])


@pytest.mark.rule("T.timing.2", "T.timing.11")
def test_a_card_brought_in_by_aeron_has_its_immediate_ability_exactly_once():
    module = paying_at(playing.IMMEDIATE, "euron-crows-eye")
    table = battle(("greyjoy", F), ("stark", F), **with_module(module))
    attack(table)
    play(table, "aeron-damphair", RODRICK)
    table.answer("greyjoy", "euron-crows-eye")
    assert table.game.power("greyjoy") == 5 - 2 + 1


@pytest.mark.rule("T.timing.3", "T.timing.4", "T.combat.7")
@pytest.mark.parametrize(("cancel", "losses"), [(True, []), (False, [F])])
def test_a_cancel_comes_before_an_immediate_ability_whatever_the_turn_order(cancel, losses):
    table = battle(("tyrell", F), ("lannister", F, K))
    table.state.tracks["iron-throne"].reverse()
    attack(table)
    play(table, "mace-tyrell", "tyrion-lannister")
    assert lost(table, "lannister") == []
    table.answer("lannister", cancel)
    if cancel:
        table.answer("tyrell", ALESTER)
    assert lost(table, "lannister") == losses


@pytest.mark.rule("T.timing.11")
def test_a_card_played_after_a_cancel_has_its_immediate_ability():
    table = battle(("tyrell", F), ("lannister", F, F, K))
    attack(table)
    play(table, ALESTER, "tyrion-lannister")
    table.answer("lannister", True)
    table.answer("tyrell", "mace-tyrell")
    assert (lost(table, "lannister"), strengths(table)) == ([F], (5, 4))


@pytest.mark.rule("T.timing.4", "T.timing.5", "T.combat.7", "T.tides.3")
def test_reveal_comes_after_immediate_and_before_the_tides_and_the_blade():
    module = paying_at(playing.REVEAL, "dagmar-cleftjaw")
    table = battle(("greyjoy", F), ("martell", F), blade=True, **with_module(module, TIDES))
    table.state.tracks["iron-throne"].reverse()
    attack(table)
    play(table, "dagmar-cleftjaw", "doran-martell")
    assert (table.asked, table.game.power("greyjoy")) == ([("martell", "doran-track")], 5)
    assert len(panel(table, "greyjoy").sides[0].cards) == 1
    table.answer("martell", "kings-court")
    assert (table.asked, table.game.power("greyjoy")) == ([("greyjoy", "redraw")], 6)


@pytest.mark.rule("T.timing.6", "T.card.1")
def test_a_modifier_is_tested_after_the_immediate_abilities():
    table = battle(("baratheon", F), ("martell", F))
    attack(table)
    play(table, "stannis-baratheon", "doran-martell")
    table.answer("martell", "iron-throne")
    assert strengths(table) == (1 + 4 + 1, 1)


@pytest.mark.rule("T.timing.7")
def test_a_final_ability_replaces_the_whole_strength():
    module = Module("trial", "Trial")
    Ability(RODRICK, module).sets(STRENGTH, "opposing", "limit")(lambda game, side: 2)
    table = battle(("stark", F), ("greyjoy", K, K), "harrenhal", blade=True, **with_module(module, TIDES))
    attack(table, "harrenhal", script={"tides": [["tides-zero", "tides-three"]]})
    play(table, RODRICK, "theon-greyjoy")
    table.answer("greyjoy", False)
    table.answer("greyjoy", True)
    assert strengths(table) == (2, 2)


@pytest.mark.rule("T.timing.8", "T.combat.10", "T.timing.9")
def test_outcome_comes_before_casualties_and_those_before_the_retreat():
    table = battle(("baratheon", F, K, K), ("stark", F, K), modules=[TIDES])
    attack(table, script={"tides": [["tides-sword", "tides-zero"]]})
    play(table, "renly-baratheon", "catelyn-stark")
    assert table.asked == [("baratheon", "renly-upgrade")]
    table.answer("baratheon", [])
    assert table.asked == [("stark", "casualties")]
    table.answer("stark", ["blackwater/stark/footman"])
    assert table.asked == [("stark", "retreat")]


@pytest.mark.rule("T.timing.9")
def test_a_clean_up_ability_waits_for_the_retreat():
    table = battle(("tyrell", K), ("stark", F))
    attack(table)
    play(table, "ser-loras-tyrell", RODRICK)
    assert orders(table) == {"stoney-sept": "march"}
    table.answer("stark", "harrenhal")
    assert orders(table) == {"blackwater": "march"}


@pytest.mark.rule("T.timing.10", "T.combat.19", "T.card.5")
def test_after_combat_abilities_find_the_cards_discarded_and_the_hand_refilled():
    table = battle(("baratheon", F), ("stark", F))
    hold_only(table, "stark", RODRICK)
    attack(table)
    play(table, "patchface", None)
    assert table.units("stoney-sept") == ["baratheon footman routed"]
    assert table.state.houses["baratheon"].discards == ["patchface"]
    table.answer("baratheon", "eddard-stark")
    assert table.state.houses["stark"].discards == [RODRICK, "eddard-stark"]


@pytest.mark.rule("T.timing.12", "T.card.18")
def test_printed_strength_leaves_out_what_an_ability_adds():
    table = battle(("baratheon", F), ("greyjoy", F))
    table.state.tracks["iron-throne"].reverse()
    attack(table)
    play(table, "stannis-baratheon", "balon-greyjoy")
    assert strengths(table) == (1 + 0 + 1, 3)


@pytest.mark.rule("T.timing.13", "T.card.5")
def test_a_hand_emptied_by_an_ability_takes_back_all_but_the_last_card_to_leave():
    table = battle(("baratheon", F), ("stark", F))
    hold_only(table, "stark", RODRICK, "eddard-stark")
    attack(table)
    play(table, "patchface", RODRICK)
    table.answer("baratheon", "eddard-stark")
    stark = table.state.houses["stark"]
    assert (len(stark.hand), stark.discards) == (6, ["eddard-stark"])
