import pytest

from moothall.engine import Luck, Match, Refusal, set_up
from moothall.post.names import seat_names
from moothall.post.orders import DOUBT
from moothall.post.text import decoded
from moothall.post.threads import deliver, posts_of
from tests.games.houses.table import Table
from tests.post.typist import answer, problems, reading

ASH, BELL, CORVANE = HOUSES = [f"House of {name}" for name in ("Ashgrove", "Bellmont", "Corvane")]
ATTACK = {"attack": ["olm"], "aspects": {"olm": "military"}, "bids": {"olm": 2}}


@pytest.fixture
def table():
    sheets = ("western-rexia palatia zorich 9", "upper-sudia", "dum")
    return Table(**dict(zip(HOUSES, sheets, strict=True))).open(court=True)


def paste(table, text):
    return deliver(table.match, posts_of(text, seat_names(table.match.view())), table.outcomes.append)


@pytest.mark.parametrize(
    "text",
    [
        "Attack Olm with Military, bid 2",
        "ATTACK OLM BY MILITARY BIDDING 2.",
        "1) atack Olm with miltary (bid two)",
        "• Military attack on Olm, spending 2 prestige",
        "[b]Orders:[/b]\r\n\r\n[list][*][color=red]Attack Olm, mil, +2[/color][/list]",
        "## Turn 1\n- **Attack** _Olm_ with Military, bid 2",
        "[quote=Bellmont]Attack Dum with Economy\n[quote]no[/quote]\n[/quote]"
        "I'll attack Olm using force, bid 2, please",
        "> Attack Burgia with Economy\nGood luck, all!\nOrders: attack “Olm” with Military, bid 2\nThanks",
        "[s]Attack Burgia with Economy[/s] Attack Olm with Military and pay 2",
        "Target: Olm\nAspect: Military\nBid: 2",
        "Attack Olm with Military\nBid 2",
        "House of Ashgrove attacks Olm by force, using 2 Prestige",
        "Bids, Olm: 2\nAspects Olm = Military\nAttack: Olm",
        "Sorry I’m late. We attack Olm with Military, bid 2. See you!",
    ],
)
def test_an_order_is_read_as_people_write_it(table, text):
    assert answer(table.match, "chevron", text) == ATTACK


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_any_usual_encoding_reads_alike(table, encoding):
    assert (
        answer(table.match, "chevron", decoded("• Attack “Olm” with Military – bid 2".encode(encoding)))
        == ATTACK
    )


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("Hi\nAttack Rexia with Military", 'Line 2: "Rexia" could be Northern Rexia or Central Rexia.'),
        ("Attack Western Rexia with Military", "Line 1: Western Rexia is your own. (H.conquest.4)"),
        ("Attack Eastern Rexia with Military", "Line 1: Eastern Rexia does not border your land."),
        ("Attack Atlantis with Military", 'Line 1: "Atlantis" is not one of the choices.'),
        ("Attack Olm with bribes", 'Line 1: "bribes" is not one of the choices. Choose Military,'),
        (
            "Rise to Viscount\n\nAttack Olm",
            "Line 3: Attack Olm by Military, Economy, Diplomacy or Espionage.",
        ),
        ("Attack Olm with Military\nAttack Burgia with Economy", "Line 2: Only a Count or Duke"),
        ("Rise to Count\nRise to Duke", "Line 2: This contradicts line 1."),
        ("Defend Zorich", 'Line 1: Write this as "defend ‹territory› with ‹amount›"'),
        ("Defend Zorich with 1.5", "Line 1: "),
        ("Olm military 2", "Line 1: This looks like an order"),
        ("Rise to Viscount\nBid 2", "Line 2: This looks like an order"),
        ("Break the peace with Bellmont", "Line 1: You have no Blood Peace with"),
        ("I accept", "Line 1: No open offer"),
        ("Peace with Bellmont", "Line 1: Say when the Peace ends"),
        ("Offer Bellmont a blood peace until the cows come home", "Line 1: "),
        ("Marry Ashgrove", "Line 1: "),
    ],
)
def test_a_bad_line_gives_its_number_and_the_reason(table, text, problem):
    (found,) = problems(table.match, "chevron", text)
    assert found.startswith(problem)


def test_what_is_passed_over_is_listed_and_flagged_if_it_speaks_of_the_game(table):
    read = reading(
        table.match, "chevron", "Well played, Bellmont\nOne day Olm shall be ours again\n// Attack Olm\npass"
    )
    assert [(line, reason) for line, _, reason in read.ignored] == [(1, ""), (2, DOUBT), (3, "")]
    assert [move.answer for move in read.moves] == [{}]


def test_a_labelled_line_that_is_not_read_is_flagged(table):
    assert [reason for *_, reason in reading(table.match, "chevron", "pass\nMotto: We wait").ignored] == [
        DOUBT
    ]


def test_an_unclosed_quotation_is_not_allowed_to_swallow_orders(table):
    with pytest.raises(Refusal, match="Line 2: a quotation"):
        reading(table.match, "chevron", "Hello\n[quote]Hm\nAttack Olm with Military")


@pytest.mark.rule("H.turn.5", "H.turn.6")
def test_a_later_post_replaces_an_earlier_one_unless_it_is_refused(table):
    receipts = paste(
        table,
        "[b]Ashgrove[/b]\nAttack Burgia with Economy\n[b]Bellmont[/b]\npass\n[b]Corvane[/b]\nno orders\n"
        "[b]ashgrove[/b]\nAttack Olm with Military\n[b]Ashgrov[/b]\nMarry Corvane\nAttack Dum with Military",
    )
    assert [receipt.status for receipt in receipts] == [
        "replaced",
        "accepted",
        "accepted",
        "accepted",
        "refused",
    ]
    assert [event.territory for event in table.events("attacked")] == ["olm"]
    assert not table.events("offer-shown")


@pytest.mark.rule("H.peace.10", "H.marriage.10")
def test_i_accept_answers_an_open_offer_and_leaves_orders_standing(table):
    paste(
        table,
        "Bellmont:\nAttack Olm with Economy\nAshgrove:\nOffer Bellmont a blood peace until turn 4\npass",
    )
    paste(table, "Corvane wrote:\nPropose marriage to House Bellmont")
    assert "Say which offer" in problems(table.match, "cross", "I accept")[0]
    paste(table, "Corvane\npass\nFrom: Bellmont\nI accept Ashgrove's offer.\nWe accept the marriage")
    assert (table.peaces, table.state.marriages) == ([(ASH, BELL, 4)], [(BELL, CORVANE)])
    assert [event.aspect for event in table.events("attacked")] == ["economy"]


def test_orders_under_a_strangers_heading_are_not_given_to_the_player_above(table):
    (receipt,) = paste(table, "## Ashgrove\nRise to Viscount\n## Mallory\nAttack Olm with Military")
    assert [problem.line for problem in receipt.problems] == [3]


@pytest.mark.parametrize(
    "text",
    [
        "Vote against on denouncing Ashgrove, with 1 extra\nArch-Marshal: Corvane",
        "Against Ashgrove\nBuy 1 vote on motion 1\nI vote for Corvane as Arch-Marshal",
    ],
)
def test_the_ballot_is_a_post_of_its_own(text):
    table = Table(**{ASH: "western-rexia 9", BELL: "upper-sudia", CORVANE: "dum"})
    table.state.titles["arch-marshal"] = ASH
    paste(
        table.open(court=True),
        "Ashgrove\nStrengthen ties\nBellmont\nCourt: denounce Ash\nCorvane\nClaim Arch-Marshal",
    )
    assert answer(table.match, "chevron", text) == {
        "votes": {f"denounce {ASH}": "against", "contest arch-marshal": CORVANE},
        "extra": {f"denounce {ASH}": 1},
    }


def test_sheets_are_pasted_in_any_order():
    for first, second in (("Chevron", "Cross"), ("Cross", "Chevron")):
        match = Match.start(set_up("houses", players=2), Luck("sheets"))
        text = (
            f"{first}\n[b]Name:[/b] House of Ash & Elm\nStarting territory: olm\n"
            "Color: #3a7d44\nTrait - Honourable\n"
            f"{second}\nHouse of Bellmont\nTerritory: N. Rexia\nTrait: martial"
        )
        receipts = deliver(match, posts_of(text, seat_names(match.view())))
        assert [receipt.problems for receipt in receipts] == [[], []]
        state = match.driver.game.state
        assert state.holders == {"olm": "House of Ash & Elm", "northern-rexia": BELL}
        assert {"Name: House of Ash & Elm", "Colour: #3a7d44"} < set(receipts[0].understood)
        ash = state.houses["House of Ash & Elm"]
        assert (ash.seat, ash.colour, ash.trait) == (first.lower(), "#3A7D44", "honorable")


def test_a_post_that_would_hold_the_server_up_is_refused(table, monkeypatch):
    monkeypatch.setattr("moothall.post.orders.MOST_LOOKUPS", 50)
    (found,) = problems(table.match, "chevron", "attack a b c d e f with g h i j\n" * 9)
    assert "too much to read" in found


def test_a_term_may_be_given_as_a_length(table):
    assert answer(table.match, "chevron", "Blood Peace with Bellmont for 3 turns") == {
        "house": BELL,
        "ends": 4,
    }


def test_denounce_is_no_slip_for_renounce(table):
    assert answer(table.match, "chevron", "Denounce Bellmont") == {"court": "denounce", "denounce": BELL}
