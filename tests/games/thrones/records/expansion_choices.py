"""Translates the questions that the expansions add."""

from collections import Counter

from moothall.games.thrones.modules.iron_bank.lending import prices
from moothall.games.thrones.modules.iron_bank.module import module as bank
from tests.games.thrones.records.choices import (
    OPTIONS,
    offered,
    one_of,
    reference,
    same,
    same_units,
    some_units,
    translates,
    unit_ids,
)

OPTIONS |= {"crown": "power-icon", "barrel": "supply-icon", "westeros-1-ffc": "westeros-1"}

one_of(
    "use",
    "reek-return",
    "alayne-payment",
    "lysa-return",
    "robert-sacrifice",
    "bronn-payment",
    "pay",
    "undo-move",
)
one_of(
    "card", "melisandre-card", "qyburn-card", "rodrik-card", "robert-card", "viserys-card", "missandei-card"
)
one_of("deck", "rodrik-deck", "spymaster-deck")
one_of("track", "gerris-track")
one_of("area", "connington-area")
one_of("option", "pyromancer-icon")
one_of("house", "long-plan")
one_of("unit-type", "fire-unit")
one_of("score-special", "score-special")
one_of("score-objective", "score-objective")
one_of("give-objective", "give-objective")
one_of("take-objective", "take-objective")
some_units("destroy-units", "ilyn-victim", "beric-loss", "collect-debt")


@translates("jon-threat")
def jon_threat(choices, game, question):
    choice, threat = choices.take(question, "threat"), game.state.threat
    same([level - threat for level in question.form.options], choice["options"])
    return threat + choice["answer"]


@translates("aeron-payment")
def aeron_payment(choices, game, question):
    choice = choices.take(question, "spend-power")
    assert question.form.most == choice["max"]
    return choice["answer"]


@translates("keep-objectives")
def keep_objectives(choices, game, question):
    choice = choices.take(question, "keep-objectives")
    assert question.form.least == question.form.most == choice["count"]
    same(question.form.options, choice["options"])
    return choice["answer"]


@translates("claim-vassals")
def claim_vassals(choices, game, question):
    choice = choices.take(question, "claim-vassals")
    same(question.form.options, choice["options"])
    assert question.form.most == choice["max"]
    return choice["answer"]


@translates("vassal-orders")
def vassal_orders(choices, game, question):
    return choices.take(question, "orders")["answer"]


@translates("share-bid")
def share_bid(choices, game, question):
    return list(Counter(choices.take(question, "share-bid")["answer"]).elements())


@translates("loan")
def loan(choices, game, question):
    choice, cost, slots = choices.take(question, "loan"), prices(game, question.actor), bank.state(game).slots
    ours = [
        {"slot": slots.index(card), "card": card, "cost": cost[card]}
        for card in question.form.options
        if card
    ]
    same(ours, choice["options"]["slots"])
    return choice["answer"]["card"]


@translates("loan-areas", "loyalty-areas")
def some_areas(choices, game, question):
    """A record has a choice for each area."""
    picked = []
    while len(picked) < question.form.most and (not picked or choices.peek(question.actor, "area")):
        choice = choices.take(question, "area")
        may_stop = [None] * (len(picked) >= question.form.least)
        same(offered(question.form, picked) + may_stop, choice["options"])
        if choice["answer"] is None:
            break
        picked.append(choice["answer"])
    return picked


@translates("place-hired")
def place_hired(choices, game, question):
    return choices.take(question, "place-units")["answer"]


@translates("spymaster-order")
def spymaster_order(choices, game, question):
    answer = choices.peek(question.actor, "arrange")["answer"]
    same(question.form.options, answer["top"] + answer["bottom"])
    return choices.take(question, "arrange")["answer"]["top"] if answer["top"] else []


@translates("spymaster-bottom")
def spymaster_bottom(choices, game, question):
    return choices.take(question, "arrange")["answer"]["bottom"][-1]


@translates("faceless-victim")
def faceless_victim(choices, game, question):
    """We ask for the two victims one at a time."""
    if question.details["first"] is None:
        choice = choices.take(question, "destroy-units")
        same_units(game, question, choice["options"])
        choices.second_victim = choice["answer"][1:]
        return unit_ids(choices, game, question, choice["answer"][:1])
    return unit_ids(choices, game, question, choices.second_victim)


@translates("fire-made-flesh")
def fire_made_flesh(choices, game, question):
    choice, ours = choices.take(question, "option"), {"destroy-dragon": "sacrifice-dragon"}
    same(offered(question.form, {}), [ours.get(option, option) for option in choice["options"]])
    if choice["answer"] != "destroy-dragon":
        return {"action": choice["answer"]}
    victims, token = choices.take(question, "destroy-units"), choices.take(question, "dragon-token")
    dragons = question.form.fields["dragon"].cases["sacrifice-dragon"].options
    same([reference(game, text) for text in dragons], victims["options"])
    (dragon,) = victims["answer"]
    same(question.form.fields["round"].cases["sacrifice-dragon"].options, token["options"])
    return {
        "action": "sacrifice-dragon",
        "dragon": [f"{dragon['area']}/targaryen/dragon"],
        "round": token["answer"],
    }


@translates("fire-target")
def fire_target(choices, game, question):
    answer = {}
    for field, form in question.form.fields.items():
        choice = choices.take(question, field)
        same(form.options, choice["options"])
        answer[field] = choice["answer"]
    return answer


@translates("move-loyalty")
def move_loyalty(choices, game, question):
    choice, form = choices.take(question, "move-loyalty"), question.form
    same({area: offered(form, {"from": area}) for area in offered(form, {})}, choice["options"])
    return choice["answer"]
