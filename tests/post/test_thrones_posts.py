import pytest

from moothall.games.thrones.steps.round import game_round
from moothall.games.thrones.testing import Table
from tests.post.typist import answer, problems

ORDERS = {
    "winterfell": "special-consolidate-power",
    "white-harbor": "march-minus-one",
    "the-shivering-sea": "support",
}


@pytest.fixture
def table():
    table = Table(bare=False)
    table.run(game_round())
    return table


def until(table, kind, **orders):
    """Plays on by defaults, but for the orders given, until Stark is asked."""
    while ("stark", kind) not in table.asked:
        question = table.match.questions[0]
        own = question.actor == "stark" and question.kind.name.endswith(".orders")
        table.answer(question.actor, ORDERS | orders if own else question.form.default())
    return table.match


@pytest.mark.parametrize(
    "text",
    [
        "Winterfell: Consolidate Power ★\nWhite Harbor: March −1\nThe Shivering Sea: Support",
        "- **Winterfel - CP***\n- white harbour march-1\n- Support in Shivering",
        "CP* Winterfell; M-1 White Harbor; shivering sea -> support",
        "Winterfell: CP* :twisted:\n:crossed_swords: White Harbor: March -1\nShivering Sea: Support",
    ],
)
def test_orders(table, text):
    assert answer(table.match, "stark", text) == ORDERS


def test_orders_are_never_guessed(table):
    assert problems(table.match, "stark", "Winterfell: March")[0].startswith(
        'Line 1: "March" could be March −1, March +0 or March +1 ★.'
    )
    assert (
        "Line 2: Stark has no unit in Karhold"
        in problems(table.match, "stark", "Winterfell: raid\nKarhold: raid")[0]
    )
    assert problems(table.match, "stark", "Winterfell: raid\nShivering Sea: raid") == [
        "An order is still needed in White Harbor. (T.planning.2)"
    ]


@pytest.mark.parametrize(
    "text",
    [
        "March a knight from Winterfell to Moat Cailin\nMarch 1 footman from Winterfell to Karhold",
        "March from Winterfell\n* knight -> moat cailin\n* footman to Karhold",
        "Winterfell: knight to Moat Cailin, footman to Karhold",
    ],
)
def test_a_split_march(table, text):
    assert answer(until(table, "march", winterfell="march"), "stark", text) == {
        "from": "winterfell",
        "moves": [{"units": ["knight"], "to": "moat-cailin"}, {"units": ["footman"], "to": "karhold"}],
    }


def test_a_whole_army_marches_and_leaves_power(table):
    match = until(table, "march")
    assert answer(match, "stark", "White Harbor -> Widows Watch, leave a power token") == {
        "from": "white-harbor",
        "moves": [{"units": ["footman"], "to": "widows-watch"}],
        "leave_power": True,
    }
    assert "cannot reach Pyke" in problems(match, "stark", "March from White Harbor to Pyke")[0]


def test_a_muster(table):
    table.answer("stark", ORDERS)
    while ("stark", "muster") not in table.asked:
        question = table.match.questions[0]
        musters = question.actor == "stark" and "consolidat" in question.kind.name
        table.answer(
            question.actor, {"area": "winterfell", "action": "muster"} if musters else question.form.default()
        )
    assert answer(table.match, "stark", "Upgrade footman to knight\nBuild a ship in Bay of Ice") == [
        {"castle": "winterfell", "recruit": "upgrade-to-knight", "to": "winterfell"},
        {"castle": "winterfell", "recruit": "ship", "to": "bay-of-ice"},
    ]
    assert "Say where" in problems(table.match, "stark", "Muster a ship")[0]


def test_a_bid_and_a_card(table):
    table.put("lannister", "moat-cailin", "footman")
    table.run(game_round())
    table.answer = lambda house, given: table.match.answer(table.question(house).id, given)
    until(table, "march")
    table.answer("stark", answer(table.match, "stark", "Attack Moat Cailin from White Harbor"))
    match = until(table, "house-card")
    assert {answer(match, "stark", text) for text in ("I play Eddard", "eddard stark", "Card: Edard")} == {
        "eddard-stark"
    }
    for _ in range(900):
        if ("stark", "bid") in table.asked:
            break
        table.answer(match.questions[0].actor, match.questions[0].form.default())
    assert [answer(match, "stark", text) for text in ("I bid 2 power.", "two", "Bid: 2")] == [2, 2, 2]
    assert "must be from 0 to" in problems(match, "stark", "Bid 99")[0]


def test_capitals_may_be_initials(table):
    assert answer(table.match, "stark", "Winterfell - CP*\nWH - M-1\nShiv Sea - Support") == ORDERS
