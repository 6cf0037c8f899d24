"""Entering the position of a game begun elsewhere."""

from random import Random

import msgspec
import pytest

from moothall.bots import RandomBot, next_answer
from moothall.engine import Luck, Match, Refusal, set_up
from moothall.engine.checks import check_match
from moothall.engine.corrections import Amendment, Change
from moothall.engine.forms import random_answer
from moothall.engine.restarts import between_steps


def started(game, **more):
    return Match.start(set_up(game, **more), Luck("adopted"))


def correct(match, *changes):
    game = match.rules.game.id
    listed = [{"correction": f"{game}.{name}", "answer": answer} for name, answer in changes]
    return [line.text for line in match.correct({"changes": listed}).entry(match.rules.words).lines]


def play(match, count):
    bot = RandomBot(1)
    for _ in range(count):
        if match.questions:
            match.answer(match.questions[0].id, next_answer(bot, match, match.questions[0]))


def army(area, house, footmen=0, knights=0):
    units = {"footman": footmen, "knight": knights, "siege-engine": 0}
    return "units", {"area": area, "army": {"house": house, "units": units}}


def test_a_cardboard_game_of_thrones_goes_on_from_its_fifth_round():
    match = started("thrones")
    log = correct(
        match,
        ("round-and-phase", {"round": 5, "from": "the Action phase"}),
        army("riverrun", "stark", knights=1),
        ("revealed-order", {"area": "riverrun", "order": "march"}),
        ("house-cards", {"house": "stark", "discards": ["eddard-stark"]}),
        ("westeros-discards", {"deck": "westeros-1", "discards": ["supply"]}),
    )
    game = match.driver.game
    assert "The host corrects the position. Units: Riverrun holds 1 knight of Stark." in log
    assert (game.state.round, game.controller("riverrun"), len(game.piles("stark").hand)) == (5, "stark", 6)
    assert len(game.state.westeros_decks["westeros-1"]) == 9
    assert [(q.actor, q.kind.name) for q in match.questions] == [("stark", "thrones.march")]
    play(match, 3)
    assert match.driver.game.state.round == 6
    check_match(match, "stark")


def test_a_house_that_loses_the_order_it_was_resolving_loses_the_turn():
    match = started("thrones")
    marches = [("revealed-order", {"area": area, "order": "march"}) for area in ("winterfell", "lannisport")]
    correct(match, ("round-and-phase", {"round": 1, "from": "the Action phase"}), *marches)
    assert match.questions[0].actor == "lannister"
    correct(match, ("revealed-order", {"area": "lannisport", "order": None}))
    assert match.questions[0].actor == "stark"


def test_the_host_is_told_everything_that_is_inconsistent_by_name():
    with pytest.raises(Refusal) as refusal:
        correct(
            started("thrones"), army("the-twins", "stark", knights=4), army("karhold", "stark", knights=4)
        )
    assert "Stark has more units on the board than it owns. Stark is over its supply limit." in str(
        refusal.value
    )


def test_a_forum_game_of_houses_goes_on_from_its_twelfth_turn():
    match = started("houses", players=2)
    seats, lands = match.rules.seat_ids, list(match.driver.game.realm.territories)
    sheets = [
        {"territory": land, "trait": "prestigious", "colour": colour, "name": name}
        for land, colour, name in zip(lands, ("#FF0000", "#0000FF"), ("Ash", "Elm"), strict=False)
    ]
    correct(
        match,
        *(("add-house", {"seat": seat, "sheet": sheet}) for seat, sheet in zip(seats, sheets, strict=True)),
        ("go-to-turn", 12),
        ("territories", {"house": "House of Ash", "lands": lands[2:5]}),
        ("prestige-and-rank", {"house": "House of Ash", "has": {"prestige": 40, "rank": "baron"}}),
        ("pacts", {"houses": ["House of Elm", "House of Ash"], "ends": 14, "married": True}),
    )
    assert match.questions[0].prompt == "Give your orders for Turn 12. You have 40 Prestige."
    game = match.driver.game
    assert (len(game.lands_of("House of Ash")), game.partners_of("House of Elm")) == (4, ["House of Ash"])
    check_match(match, seats[0])


@pytest.mark.parametrize(
    "setup",
    [
        {"game": "thrones", "players": 4},
        {"game": "thrones", "scenario": "mother-of-dragons", "players": 5},
        {"game": "thrones", "scenario": "a-feast-for-crows"},
        {"game": "houses", "players": 3},
    ],
    ids=str,
)
def test_a_random_correction_is_refused_or_leaves_a_game_that_plays_on(setup):
    match, random, made = started(**setup), Random(3), 0
    play(match, 12)
    for name in Amendment(match.driver.game).corrections:
        working = Amendment(between_steps(match.rules, match.driver.checkpoint).game)
        if match.ending or not (form := working.form(name)):
            continue
        change = Change(name, random_answer(form, random.random))
        try:
            match.correct({"changes": [msgspec.to_builtins(change)]})
        except Refusal:
            continue
        made += 1
        play(match, 3)
    assert made > 4


def test_a_position_from_another_game_gets_new_dice_and_shuffled_decks():
    old = started("thrones")
    play(old, 40)
    new = Match.start(old.rules, Luck("another table"))
    new.correct({"position": msgspec.json.decode(old.driver.checkpoint)})
    was, now = (
        old.rules.decode(old.driver.checkpoint).of_thrones,
        old.rules.decode(new.driver.checkpoint).of_thrones,
    )
    assert (now.round, now.units, now.houses) == (was.round, was.units, was.houses)
    assert now.wildling_deck != was.wildling_deck
    check_match(new, "stark")
