from random import Random

import pytest

from moothall.engine import Refusal
from moothall.engine.forms import mended, put, random_answer
from moothall.web.play.drafts import Draft, Sketch
from tests.games.houses.table import FAIL, Table


@pytest.mark.rule("H.conquest.1")
@pytest.mark.parametrize("rank", ["", "viscount"])
def test_a_baron_or_viscount_attacks_once_by_a_real_aspect(rank):
    table = Table(A=f"fastdam {rank}", B="dum").attack("A", "vinland").attack("A", "burgia", "economy")
    assert table.refuses("A") == "H.conquest.1"
    assert table.refuses("A", {"attack": ["vinland"], "aspects": {"vinland": "magic"}}) == "H.conquest.1"


@pytest.mark.rule("H.conquest.2")
@pytest.mark.parametrize("rank", ["count", "duke"])
def test_a_count_or_duke_attacks_two_different_territories(rank):
    table = Table(A=f"fastdam {rank}", B="dum").attack("A", "vinland").attack("A", "burgia", "economy")
    assert table.refuses("A", {"attack": ["vinland", "vinland"]}) == "H.conquest.2"
    assert table.refuses("A", {"attack": ["vinland", "burgia", "northern-westeresse"]}) == "H.conquest.2"
    assert len(table.resolve().events("taken")) == 2


@pytest.mark.rule("H.conquest.3")
def test_two_attacks_share_an_aspect_only_by_option():
    def twice(options):
        return Table(options, A="fastdam count", B="dum").attack("A", "vinland").attack("A", "burgia")

    assert twice({}).refuses("A") == "H.conquest.3"
    assert len(twice({"repeat_aspect": True}).resolve().events("taken")) == 2


@pytest.mark.rule("H.conquest.4", "H.conquest.5")
@pytest.mark.parametrize("target", ["burgia", "jurgia", "atlantis"])
def test_a_target_is_a_foreign_neighbour_of_land_held_now(target):
    table = Table(A="fastdam burgia count", B="dum").attack("A", "einzland").attack("A", target, "economy")
    assert table.refuses("A") == "H.conquest.4"


@pytest.mark.rule("H.turn.4", "H.turn.6", "H.prestige.11")
@pytest.mark.parametrize(
    "orders",
    [
        {"defend": ["dum"], "pledges": {"dum": 1}},
        {"defend": ["fastdam", "fastdam"]},
        {"pledges": {"fastdam": 1}},
        {"bids": {"vinland": 1}},
        {"defend": ["fastdam"], "pledges": {"fastdam": -1}},
        {"defend": ["fastdam"], "pledges": {"fastdam": 1.5}},
        {"defend": ["fastdam"], "pledges": {"fastdam": True}},
        {"attack": ["vinland"], "aspects": {"vinland": "military"}, "bids": {"vinland": -1}},
        {"peace": [{"house": "B", "ends": 3}, {"house": "B", "ends": 4}]},
        {"peace": [{"house": "A", "ends": 3}]},
        {"renounce": ["B"]},
        {"marry": ["B", "C"]},
        {"marry": "A"},
        {"rank": "baron"},
        {"rank": "king"},
        {"court": "strengthen-ties"},
        {"give": {"B": 1}},
        [],
    ],
)
def test_bad_orders_are_refused_whole_and_the_earlier_ones_stand(orders):
    table = Table(A="fastdam 5", B="dum", C="olm").attack("A", "burgia")
    table.answer("A", table.orders["A"])
    table.refuses("A", orders)
    assert table.resolve().state.holders["burgia"] == "A"


@pytest.mark.rule("H.turn.1", "H.turn.5")
def test_orders_can_be_replaced_until_the_last_are_in_and_the_default_does_nothing():
    table = Table(A="fastdam", B="dum 4").attack("A", "burgia")
    table.answer("A", {"attack": ["vinland"], "aspects": {"vinland": "military"}})
    table.answer("A", table.orders["A"])
    assert not table.events("attacked")
    table.answer("B", table.question("B").form.default())
    assert table.state.holders == {"fastdam": "A", "burgia": "A", "dum": "B"}
    assert table.prestige["B"] == 4


@pytest.mark.rule("H.basics.4")
def test_unused_pledges_and_unmatched_offers_leave_no_trace():
    def seen_by_b(**secrets):
        table = Table(A="fastdam 9", B="vinland", C="dum").open(court=True).order("A", **secrets)
        table.answer("A", table.orders["A"])
        waiting = table.match.view(table.seat("B")).state()
        table.order("C", court="denounce", denounce="A").resolve()
        return waiting, table.log("B"), table.match.view(table.seat("B")).state()

    secrets = {
        "defend": ["fastdam"],
        "pledges": {"fastdam": 7},
        "marry": "B",
        "peace": [{"house": "B", "ends": 3}],
    }
    assert seen_by_b(**secrets) == seen_by_b()


@pytest.mark.rule("H.turn.2", "H.marriage.8", "H.rank.6")
def test_a_turn_runs_pacts_promotions_conquest_then_court():
    table = Table(A="fastdam burgia", B="dum").open(court=True).swear("A", "B", 3).wed("A", "B")
    table.order("A", rank="viscount", court="strengthen-ties").attack("A", "vinland", bid=9).resolve()
    assert table.log()[3:] == [
        "A swears Blood Peace with B until Turn 3. Each oath gives both 2 Prestige.",
        "A marries B. They gain 4 and 4 Prestige.",
        "A pays 3 Prestige and rises to Viscount.",
        "A attacks Vinland (neutral) by Military and prevails: 21 (6+6+6, Prestige +3) against 3 (1+1+1).",
        "A takes Vinland and gains 2 Prestige.",
        "The Royal Court",
        "A strengthens its ties and gains 5 Prestige.",
    ]
    assert table.log()[0] == "Turn 1"


def reading(table, draft):
    return [part.text for part in table.question("A").form.filled(draft, table.rules.words)]


def test_a_draft_reads_with_the_exact_chance_of_each_attack():
    table = Table(A="zorich martial 3", B="dum").attack("A", "palatia")
    assert reading(table, {"attack": ["palatia"]}) == [
        "Attack Palatia: Military 81%, Economy 45%, Diplomacy 45%, Espionage 45%."
    ]
    assert reading(table, table.orders["A"]) == [
        "Attack Palatia by Military: 81% (4d6+2 against 3d6+1, exactly 2357/2916)."
    ]


def test_the_chance_counts_only_the_bid_that_a_promotion_leaves():
    table = Table(A="fastdam dum 4", B="vinland").at_peace("A", "B", 3).attack("A", "vinland", bid=3)
    text = reading(table, table.orders["A"] | {"rank": "viscount"})[1]
    assert "55% unless they pledge (3d6+1 against 3d6, exactly 4249/7776)" in text
    assert "breaks your Blood Peace" in text


def positions():
    rich = Table(A="fastdam burgia palatia 12", B="vinland arch-marshal", C="zorich", D="dum")
    yield rich.at_peace("A", "B", 3).married("A", "C").open(court=True)
    yield Table(A="fastdam burgia palatia -3", B="vinland duke", C="zorich").open()
    yield Table({"repeat_aspect": True}, A="fastdam duke 2", B="vinland").open(court=True)
    yield Table(A="fastdam", B="vinland", C="dum").open().act("A", "propose-marriage", "B")
    ballot = (
        Table(A="fastdam 11", B="vinland", C="dum")
        .open(court=True)
        .order("A", court="denounce", denounce="B")
    )
    for house in "BC":
        ballot.order(house, court="contest", contest="arch-marshal")
    yield ballot.resolve()


@pytest.mark.parametrize("position", range(5))
def test_a_draft_is_legal_as_soon_as_no_choice_is_needed(position):
    table = list(positions())[position]
    form, random = table.question("A").form, Random(position)
    for _ in range(40):
        draft = form.blank()
        while choices := list(form.choices(draft)):
            assert all(choice.options for choice in choices)
            if not any(choice.needed for choice in choices):
                form.check(draft)
            form.say(draft, table.rules.words)
            choice = random.choice(choices)
            draft = put(draft, choice.path, random.choice(choice.options))
        form.check(draft)
        assert mended(form, draft) == draft


def test_orders_that_the_check_accepts_can_be_built_from_the_choices():
    """Parts of legal orders are mixed at random, less the amounts, which the choices bound by the purse."""
    form, random, accepted = next(positions()).question("A").form, Random(1), 0
    parts = [
        ("attack", "aspects"),
        ("peace",),
        ("renounce",),
        ("marry",),
        ("court", "denounce", "contest"),
    ]
    for _ in range(200):
        mixed = {"rank": random.choice([None, "viscount", "count"])}
        for keys in parts:
            source = random_answer(form, random.random)
            mixed |= {key: source[key] for key in keys if key in source}
        try:
            form.check(mixed)
        except Refusal:
            assert mended(form, mixed) != mixed
        else:
            accepted += 1
            assert mended(form, mixed) == mixed
    assert 50 < accepted < 200


def test_a_bid_can_count_on_what_this_turns_pacts_would_bring():
    table = Table(A="fastdam", B="dum").attack("A", "vinland", dice=FAIL)
    draft = {"attack": ["vinland"], "aspects": {"vinland": "military"}}

    def bids(**more):
        choices = table.question("A").form.choices(draft | more)
        return [list(choice.options) for choice in choices if choice.path[0] == "bids"]

    assert bids() == []
    assert bids(peace=[{"house": "B", "ends": 3}], marry="B") == [[0, 1, 2, 3, 4, 5, 6]]


def test_changing_a_bid_on_the_page_keeps_the_rest_of_the_orders():
    table = next(positions()).attack("A", "einzland").attack("A", "zorich", "economy").pledge("A", burgia=2)
    table.order("A", rank="count", renounce=["B"], peace=[{"house": "D", "ends": 4}], court="strengthen-ties")
    orders = table.orders["A"]
    changed = Draft(table.question("A").form, Sketch(orders)).stepped(("bids", "einzland"), 1)
    assert changed.draft == orders | {"bids": {"einzland": 1, "zorich": 0}}


def test_an_attacks_chance_is_on_its_buttons_and_follows_the_bid():
    table = Table(A="zorich martial 5", B="dum").open()
    form, words = table.question("A").form, table.rules.words
    (choice,) = [choice for choice in form.choices({"attack": ["palatia"]}) if choice.subject == "aspect"]
    assert [choice.look(aspect).title for aspect in choice.options[:2]] == ["Military 81%", "Economy 45%"]
    draft = {"attack": ["palatia"], "aspects": {"palatia": "economy"}, "bids": {"palatia": 1}}
    assert form.gist(draft, words) == "Palatia 55% · 4 Prestige left"
