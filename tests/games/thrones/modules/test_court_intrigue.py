"""Court characters: Master of Whisper's view of the orders, and both Masters in combat."""

from random import Random

import pytest

from moothall.engine import Refusal
from moothall.engine.checks import check_match
from moothall.engine.forms import random_answer
from moothall.games.thrones.steps.round import planning_phase
from tests.games.thrones.battles import HOUND, F, K
from tests.games.thrones.modules.court import (
    CAPITAL,
    COIN,
    HAND,
    KINGS,
    NAME,
    RAVEN,
    SEATS,
    THRONE,
    WHISPER,
    Court,
)

ORDERS = {
    "lannister": {"lannisport": "march", "riverrun": "march-plus-one"},
    "baratheon": {"dragonstone": "raid"},
    "greyjoy": {"pyke": "support"},
}
OPENLY = "whole-court"
PLAIN_1, PLAIN_4 = "brienne-of-tarth", "tywin-lannister"


def planned(*others):
    table = Court(*others, crowned="baratheon")
    for house, orders in ORDERS.items():
        for area in orders:
            table.put(house, area, F)
    table.run(planning_phase())
    for house, orders in ORDERS.items():
        table.answer(house, orders)
    return table


def seen(table, seat):
    return sorted(area for area, secret in table.match.view(seat).game.state.planned.items() if secret.value)


def letters(*messages):
    sheets = ("first", "second", "third", "fourth", "fifth")
    return {sheet: {"to": to, "text": text} for sheet, (to, text) in zip(sheets, messages, strict=False)}


@pytest.mark.rule("court-characters.4", "court-characters.21")
def test_whisper_sees_every_order_but_the_crowned_houses():
    table = planned()
    assert {seat: seen(table, seat) for seat in SEATS} == {
        THRONE: ["lannisport", "riverrun"],
        HAND: [],
        KINGS: ["dragonstone", "pyke"],
        COIN: [],
        WHISPER: ["lannisport", "pyke", "riverrun"],
    }
    assert RAVEN not in table.state.used_tokens


@pytest.mark.rule("court-characters.22")
def test_a_message_reaches_only_those_to_whom_it_is_sent():
    table = planned()
    table.says(letters((OPENLY, "Hear ye"), (KINGS, "Psst")))

    def read(*seats):
        return [word for word in ("Hear ye", "Psst") if word in " ".join(table.log(*seats))]

    assert [read(), read(THRONE), read(KINGS)] == [["Hear ye"], ["Hear ye"], ["Hear ye", "Psst"]]
    assert [letter.text for letter in table.panel("court-messages", THRONE).letters] == ["Hear ye"]
    for seat in SEATS:
        check_match(table.match, seat)


@pytest.mark.rule("court-characters.22")
def test_each_recipient_gets_one_message_at_most():
    table = planned()
    assert KINGS not in table.options(WHISPER, letters((KINGS, "One")))
    with pytest.raises(Refusal, match="Only one message"):
        table.says(letters((KINGS, "One"), (KINGS, "Two")))
    table.says(letters(*((to, "All") for to in (OPENLY, THRONE, HAND, KINGS, COIN))))
    assert len(table.events("whispered")) == 5


@pytest.mark.rule("court-characters.20", "court-characters.22")
def test_orders_change_once_and_unseen_and_no_house_has_the_raven():
    table = planned()
    table.says({})
    table.answer("lannister", {"lannisport": "raid"})
    assert table.match.view(WHISPER).game.state.planned["lannisport"].face.token == "march"
    assert table.play_defaults() == [("baratheon", "reconsider"), ("greyjoy", "reconsider")]
    tokens = {area: order.token for area, order in table.state.orders.items()}
    assert tokens == {
        "lannisport": "raid",
        "riverrun": "march-plus-one",
        "dragonstone": "raid",
        "pyke": "support",
    }


def test_an_order_whose_token_is_taken_must_be_replaced():
    table = planned()
    table.says({})
    form = table.question("lannister").form
    assert [(each.path, each.needed) for each in form.choices({"lannisport": "march-plus-one"})] == [
        (("riverrun",), True)
    ]
    for wrong in ({"lannisport": "march-plus-one"}, {"lannisport": "flee"}, {"pyke": "raid"}, ["raid"]):
        with pytest.raises(Refusal):
            form.check(wrong)
    luck = Random(1)
    for _ in range(40):
        assert len(form.check(random_answer(form, luck.random))) == 2


def test_the_usual_instruction_keeps_orders_unless_a_message_came():
    table = planned()
    table.says(letters((THRONE, "Beware")))
    for seat in (THRONE, KINGS):
        table.match.act(seat, f"{NAME}.keep-orders", True)
    list(table.match.follow_instructions())
    assert table.asked == [("lannister", "reconsider")]


def with_card(card):
    table = Court(saved=card)
    for own in table.state.houses.values():
        own.hand = [other for other in own.hand if other != card]
    return table


@pytest.mark.rule("court-characters.24")
def test_whisper_adds_its_card_to_one_side_and_loses_it():
    table = with_card("eddard-stark")
    table.put("greyjoy", "the-reach", F, order="support")
    table.clash(("baratheon", F), ("lannister", F, F, F), "blackwater", lannister="cersei-lannister")
    assert table.asked == [("greyjoy", "support")]
    table.says({"the-reach": None}, "baratheon")
    assert [card.title for card in table.panel("combat").sides[0].cards] == ["Eddard Stark"]
    table.says("patchface")
    table.play_defaults()
    # Eddard is worth 4, with two swords.
    assert table.strengths() == (1 + 0 + 4, 3 + 0)
    assert sum(len(event.units) for event in table.events("units-destroyed")) == 2
    assert (table.court.saved, table.state.removed_cards) == (None, ["eddard-stark"])
    assert RAVEN in table.state.used_tokens


@pytest.mark.rule("court-characters.20", "court-characters.24")
def test_a_flipped_raven_plays_no_card():
    table = with_card("eddard-stark")
    table.state.used_tokens.append(RAVEN)
    table.clash(("baratheon", F), ("lannister", F), "blackwater")
    assert WHISPER not in dict(table.asked)


@pytest.mark.rule("court-characters.24", "court-characters.25")
def test_the_added_text_serves_the_helped_house_after_its_own_card():
    table = with_card("doran-martell")
    table.put("lannister", "harrenhal", F, order="raid")
    table.put("lannister", "crackclaw-point", F, order="raid")
    table.clash(("tyrell", K), ("lannister", F), "blackwater", tyrell="queen-of-thorns", lannister=HOUND)
    table.says("tyrell")
    assert table.play_defaults()[:2] == [("tyrell", "thorns-order"), ("tyrell", "doran-track")]
    assert table.state.tracks["iron-throne"][-1] == "lannister"


@pytest.mark.rule("court-characters.25")
def test_balon_does_not_reach_the_added_card():
    table = with_card("eddard-stark")
    table.clash(("greyjoy", F), ("lannister", F), "blackwater", greyjoy="balon-greyjoy", lannister=HOUND)
    table.says("lannister")
    assert table.strengths() == (1 + 2, 1 + 0 + 4)


@pytest.mark.rule("court-characters.25")
def test_tyrion_sends_back_only_the_houses_own_card():
    table = with_card("nymeria-sand")
    table.clash(
        ("baratheon", K), ("lannister", F), "blackwater", baratheon=PLAIN_1, lannister="tyrion-lannister"
    )
    table.says("baratheon", True)
    counted = table.events("strength-counted")[0]
    # Nymeria is worth 1, and her text gives an attacker a sword.
    assert (counted.strength.value, counted.swords) == (2 + 1, 1)


def siege(**state):
    """Baratheon attacks Lannister in the capital, 6 to 4 before cards worth 1 and 4."""
    table = Court(**state)
    cards = {"baratheon": "melisandre", "lannister": PLAIN_4}
    return table.clash(("baratheon", K, K, K), ("lannister", K, K), **cards)


@pytest.mark.rule("court-characters.26", "court-characters.28", "court-characters.32")
def test_example_the_knife_gives_baratheon_the_capital():
    table = siege()
    table.says({"use": "knife-behind-throat", "house": "lannister"})
    table.play_defaults()
    assert table.strengths() == (7, 4)
    assert (table.game.controller(CAPITAL), table.court.tokens) == ("baratheon", {"baratheon": 3})
    lannister = table.state.houses["lannister"]
    assert (lannister.discards, len(lannister.hand)) == ([PLAIN_4], 6)


@pytest.mark.rule("court-characters.26", "court-characters.28")
def test_the_knife_comes_before_any_text_and_spares_other_boards():
    table = Court().clash(("baratheon", K), ("lannister", F), baratheon=PLAIN_1, lannister="tyrion-lannister")
    assert table.options(COIN, {"use": "knife-behind-throat"}) == ["lannister"]
    table.says({"use": "knife-behind-throat", "house": "lannister"})
    assert ("lannister", "tyrion-cancel") not in table.play_defaults()


@pytest.mark.rule("court-characters.27")
def test_the_city_watch_adds_one_to_either_side():
    table = siege()
    table.says({"use": "the-city-watch", "house": "baratheon"})
    assert table.strengths() == (8, 8)


@pytest.mark.rule("court-characters.29")
def test_voyage_takes_a_token_from_every_house_in_the_combat():
    table = Court(tokens={"lannister": 2, "stark": 1, "martell": 1, "tyrell": 1})
    table.put("stark", "blackwater", F, order="support")
    table.clash(("baratheon", F), ("lannister", K), baratheon=PLAIN_1, lannister=HOUND)
    table.says({"blackwater": "lannister"}, [], {"use": "voyage"})
    assert table.court.tokens == {"lannister": 1, "stark": 0, "martell": 1, "tyrell": 1}


@pytest.mark.rule("court-characters.30")
@pytest.mark.parametrize(("options", "gain"), [({}, 3), ({"lover": 1}, 1)])
def test_only_lover_gives_three_power_or_what_the_host_sets(options, gain):
    table = siege(options=options)
    table.says({"use": "only-lover"})
    assert table.game.power("tyrell") == 5 + gain


@pytest.mark.rule("court-characters.27", "court-characters.28", "court-characters.29", "court-characters.30")
@pytest.mark.parametrize(
    "use",
    [
        {"use": "the-city-watch", "house": "lannister"},
        {"use": "knife-behind-throat", "house": "lannister"},
        {"use": "voyage"},
        {"use": "only-lover"},
    ],
)
def test_only_the_city_watch_can_be_used_again(use):
    first = siege()
    first.says(use)
    again = siege(spent_machinations=first.court.spent_machinations)
    assert (use["use"] in again.options(COIN)) == (use["use"] == "the-city-watch")


@pytest.mark.rule("court-characters.26")
@pytest.mark.parametrize(
    ("attacker", "area", "backs", "asked"),
    [
        ("baratheon", CAPITAL, None, True),
        ("baratheon", CAPITAL, "lannister", False),
        ("tyrell", CAPITAL, None, False),
        ("baratheon", "blackwater", None, False),
    ],
)
def test_coin_meddles_only_in_the_capital_and_only_from_outside(attacker, area, backs, asked):
    table = Court()
    table.put("tyrell", "the-reach", F, order="support")
    table.clash((attacker, K), ("lannister", F), area)
    table.says({"the-reach": backs})
    assert ((COIN, "machinate") in table.play_defaults()) == asked
