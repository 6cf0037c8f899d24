"""The standard bots of the forum games, before secrets and before a question that they have never met."""

import pytest

from moothall import Luck, Match, set_up
from moothall.bots import bots, next_answer
from moothall.engine import Module, Offer, offer
from moothall.engine.forms import yes_or_no
from moothall.games.houses.prestige import gain


def prestige(game, house):
    gain(game, house, 5)


def technology(game, nation):
    known = game.state.nations[nation].technologies
    known.append(next(name for name in game.lore.basics if name not in known))


@pytest.mark.parametrize(("name", "boon"), [("houses", prestige), ("nations", technology)])
@pytest.mark.parametrize(("for_itself", "taken"), [(True, True), (False, False)])
def test_it_takes_a_boon_for_itself_and_not_for_a_rival(name, boon, for_itself, taken):
    module, offered = Module("boons", "Boons"), Offer.of(offer(name).game)
    offered.modules.found[module.name] = module

    @module.question("Does {actor} pray?", "")
    def pray(game, actor):
        return yes_or_no(default=not taken)

    @module.step()
    async def prayers(game):
        if await pray(game, own):
            boon(game, own if for_itself else rival)

    rules = set_up(offered, players=3, modules=[module.name])
    match, bot = Match.start(rules, Luck("1")), bots(name)["standard"](1)
    while match.questions[0].kind.name != f"{name}.orders":
        match.answer(match.questions[0].id, next_answer(bot, match, match.questions[0]))
    own, rival = (question.actor for question in match.questions[:2])
    state = rules.decode(match.driver.checkpoint)
    state.flow.agenda.insert(0, prayers())
    match = Match.start(rules, state=state)
    assert next_answer(bot, match, match.questions[0]) is taken


@pytest.mark.parametrize("name", ["houses", "nations"])
def test_its_answers_do_not_change_with_secrets(name):
    match, bot = Match.start(set_up(name, players=3), Luck("1")), bots(name)["standard"]
    for number in range(40):
        question = match.questions[0]
        imagined = match.imagine(question.seat, number)
        twin = next(other for other in imagined.questions if other.id == question.id)
        answer = next_answer(bot(number), match, question)
        assert next_answer(bot(number), imagined, twin) == answer
        match.answer(question.id, answer)
