"""Views, imagined matches, and the check that catches leaks."""

from typing import Annotated

import pytest

from moothall.engine import SCENE, Chosen, Data, Hidden, Leak, Module, Public, Secret, face_down
from moothall.engine.checks import check_match
from moothall.engine.forms import OneOf, yes_or_no
from tests.engine.toy import (
    CARDS,
    FOLK,
    answer,
    asked,
    auction,
    awaited,
    bid,
    fair,
    heard,
    only,
    play_out,
    say,
    state,
    versions,
    whole_game,
    with_step,
)


class Hands(Data):
    stock: Annotated[list[Secret[str]], Hidden(pool="cards")] = []
    hands: Annotated[dict[str, list[Secret[str]]], Hidden(pool="cards")] = {}
    plans: Chosen[dict[str, Secret[int]]] = {}
    shown: Public[str] = ""


def card_table(true_order=CARDS):
    module = Module("cards", "Cards", state=Hands)

    @module.deals_again("plans")
    def guess(game, seat):
        for plan in module.state(game).plans.values():
            if not plan.known_to([seat]):
                plan.value = game.dice.roll(100, "guess")

    def deal(game):
        own = module.state(game)
        own.stock = face_down(true_order)
        for number, seat in enumerate(FOLK):
            own.hands[seat] = [own.stock.pop(0)]
            game.show(own.hands[seat][0], seat)
            own.plans[seat] = Secret(1000 + number, (seat,))

    return module, module.step()(deal)


def top(game):
    return fair(game).deck[0].face


def test_a_view_holds_what_its_seats_have_seen_and_not_who_else_has():
    module, deal = card_table()
    match = only(deal(), modules=[module])
    match.driver.game.show(module.state(match.driver.game).hands["ann"][0], "cat")
    hidden = [{"value": None}]
    assert match.view().state()["cards"]["hands"] == {"ann": hidden, "bob": hidden, "cat": hidden}
    own = [{"value": "card-0", "seen_by": ("ann",)}]
    assert match.view("ann").state()["cards"]["hands"] == {"ann": own, "bob": hidden, "cat": hidden}
    assert str(match.view("bob", "cat").state()).count("card-") == 3


def test_a_view_has_no_dice_no_agenda_and_no_other_seats_answer():
    match = whole_game()
    answer(match, "ann", 2)
    view = match.view("bob")
    assert (view.game.dice.key, view.game.flow.agenda, view.game.sealed_answer(bid, "ann")) == (b"", [], None)
    assert ([question.id for question in view.questions], view.sealed) == (["bob-1"], [])
    assert [waiting.seat for waiting in view.awaited] == ["bob", "cat"]


def test_changing_a_view_does_not_change_the_match():
    match = whole_game()
    digest = match.digest()
    fair(match.view("ann").game).purses["ann"] = 99
    assert match.digest() == digest


@pytest.mark.parametrize("steps", [(), (auction(),)])
def test_a_letter_leaves_no_trace_for_anyone_else(steps):
    match = only(*steps)
    before = match.view("cat")
    outcome = match.act("ann", "toy.write", "Beware of Cat")
    assert versions(match) == {"all": 1, "ann": 2, "bob": 2, "cat": 1}
    assert (heard(match, outcome, "cat"), heard(match, outcome)) == ([], [])
    assert match.view("cat").state() == before.state()
    assert match.view("cat").scene() == before.scene()
    assert [panel.text for panel in match.view("bob").scene().panels] == ["Beware of Cat"]
    assert state(match.imagine("cat", 1)).letters == []


def test_question_ids_count_only_the_seats_own():
    async def ann_twice(game):
        for seat in ("ann", "ann", "bob"):
            await bid(game, seat)

    match = with_step(ann_twice)
    assert [outcome.input.question for outcome in play_out(match)] == ["ann-1", "ann-2", "bob-1"]


def test_imagining_keeps_what_was_seen_and_deals_the_rest_again():
    module, deal = card_table()
    match = only(deal(), auction(), modules=[module])
    digest = match.digest()
    worlds = [module.state(match.imagine("ann", seed).driver.game) for seed in range(20)]
    for world in worlds:
        cards = [*world.stock, *(hand[0] for hand in world.hands.values())]
        assert sorted(card.face for card in cards) == sorted(CARDS)
        assert (world.hands["ann"][0].face, world.plans["ann"].face) == ("card-0", 1000)
        assert world.plans["bob"].face <= 100
    assert len({world.hands["bob"][0].face for world in worlds}) > 5
    assert match.digest() == digest


def test_an_imagined_match_owes_nothing_to_the_true_cards_dice_or_sealed_answers():
    def imagined_end(order, seed, sealed_bid):
        module, deal = card_table(order)
        match = only(deal(), auction(), modules=[module], seed=seed)
        answer(match, "bob", sealed_bid)
        answer(match, "ann", 1)
        imagined = match.imagine("ann", 7).copy()
        assert (awaited(imagined), asked(imagined, "ann").reply) == (["cat"], 1)
        return [heard(match, outcome) for outcome in play_out(imagined)], imagined.digest()

    assert imagined_end(CARDS, "one", 0) == imagined_end((CARDS[0], *CARDS[:0:-1]), "two", 3)


def test_an_imagined_match_is_never_saved():
    with pytest.raises(ValueError, match="cannot be saved"):
        whole_game().imagine("ann", 1).copy().save()


def in_the_options(module):
    pick = module.question("Which?", "X.1", private=True)(lambda game, seat: OneOf([top(game), None]))

    async def leak(game):
        await pick(game, "ann")

    return leak


def in_the_default(module):
    pick = module.question("Well?", "X.1")(
        lambda game, seat: yes_or_no(fair(game).deck[0].value in CARDS[::2])
    )

    async def leak(game):
        await pick(game, "ann")

    return leak


def in_the_prompt(module):
    pick = module.question("Keep {card}?", "X.1")(lambda game, seat, card: yes_or_no())

    async def leak(game):
        await pick(game, "ann", top(game))

    return leak


def in_who_is_asked(module):
    async def leak(game):
        await bid(game, "bob" if top(game) in CARDS[::2] else "cat")

    return leak


def in_an_act(module):
    def offer(game, seat):
        return yes_or_no() if fair(game).deck[0].value in CARDS[::2] else None

    module.act("Cheer", offer)(lambda game, seat, _: None)
    return lambda game: None


def in_what_an_act_does(module):
    module.act("Peek", lambda game, seat: yes_or_no())(lambda game, seat, _: say(game, top(game)))
    return lambda game: None


def in_the_scene(module):
    module.on(SCENE)(lambda game, scene, seats: setattr(scene, "heading", top(game)))
    return lambda game: None


def in_a_public_field(module):
    async def leak(game):
        fair(game).prizes.append(top(game))
        await bid(game, "bob")

    return leak


def in_an_event_after_the_last_answer(module):
    async def leak(game):
        await bid(game, "bob")
        say(game, top(game))

    return leak


def in_a_local_variable(module):
    async def leak(game):
        card = top(game)
        await bid(game, "bob")
        say(game, card == top(game))

    return leak


def in_a_question_that_answers_itself(module):
    pick = module.question("Which?", "X.1")(lambda game, seat: OneOf([top(game)]))

    async def leak(game):
        await bid(game, "bob")
        game.show(fair(game).deck[0], "bob")
        await pick(game, "bob")

    return leak


@pytest.mark.parametrize(
    "plant",
    [
        in_the_options,
        in_the_default,
        in_the_prompt,
        in_who_is_asked,
        in_an_act,
        in_what_an_act_does,
        in_the_scene,
        in_a_public_field,
        in_an_event_after_the_last_answer,
        in_a_local_variable,
        in_a_question_that_answers_itself,
    ],
)
def test_the_check_catches_a_planted_leak(plant):
    module = Module("leaky", "Leaky")
    match = with_step(plant(module), module)
    with pytest.raises(Leak):
        check_often(match)


def check_often(match):
    for seed in range(12):
        check_match(match, "ann", seed)


def test_the_check_passes_a_secret_that_is_properly_shown():
    module = Module("honest", "Honest")
    pick = module.question("Which?", "X.1", private=True)(lambda game, seat: OneOf([top(game)]))

    async def peek(game):
        await bid(game, "bob")
        game.show(fair(game).deck[0], "ann")
        await pick(game, "ann")
        say(game, game.reveal(fair(game).deck[0]))

    match = with_step(peek, module)
    while questions := match.questions:
        check_often(match)
        assert match.answer(questions[0].id, questions[0].form.default()).revealed


def test_the_check_passes_every_position_of_a_sound_game():
    match = whole_game()
    while questions := match.questions:
        check_often(match)
        match.act("cat", "toy.write", "Psst")
        match.answer(questions[-1].id, 2 if questions[-1].kind is bid else "bob")
    check_often(match)
