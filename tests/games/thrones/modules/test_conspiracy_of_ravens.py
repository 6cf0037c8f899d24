import pytest

from moothall.engine import Module, offer
from moothall.games.thrones.bidding import clash_of_kings
from moothall.games.thrones.steps.planning import assign_orders
from moothall.games.thrones.steps.round import game_round, westeros_phase
from moothall.games.thrones.testing import Table
from tests.games.thrones.modules.house_rules import bot
from tests.games.thrones.modules.rookery import CONSPIRACY, allowances, may_talk, readers, sheets, write
from tests.games.thrones.modules.staging import reload, with_essos, with_vassals
from tests.games.thrones.shortcuts import refused


def phase(table=None):
    table = table or Table(6, [CONSPIRACY])
    table.run(game_round(), until=assign_orders())
    return table


def second_round(card, *modules):
    table = Table(6, [CONSPIRACY, *modules])
    table.state.round = 2
    table.stack("westeros-1", "supply")
    table.stack("westeros-2", card)
    table.stack("westeros-3", "storm-of-swords")
    return phase(table)


def kinds(answered):
    return list(dict.fromkeys(kind for _, kind in answered))


def three_letters(table):
    write(
        table,
        baratheon=sheets(("tyrell", "Under wax"), seal="first"),
        lannister=sheets(("stark", "Never read")),
        stark=sheets(("martell", "Overheard")),
    )
    return table


@pytest.mark.rule(
    "conspiracy-of-ravens.2",
    "conspiracy-of-ravens.5",
    "conspiracy-of-ravens.9",
    "conspiracy-of-ravens.10",
    "conspiracy-of-ravens.11",
)
def test_the_worked_example():
    table = second_round("clash-of-kings")
    assert any(text.startswith("Supply") for text in table.log())
    assert allowances(table) == {
        "baratheon": 3,
        "lannister": 3,
        "stark": 2,
        "martell": 2,
        "greyjoy": 1,
        "tyrell": 1,
    }
    three_letters(table)
    assert table.options("greyjoy") == [None, "1:lannister:stark", "2:stark:martell"]
    table.answer("greyjoy", "1:lannister:stark")
    reload(table, "stark")
    assert table.options("lannister") == [None, "2:stark:martell"]
    table.answer("lannister", "2:stark:martell")
    assert readers(table, "Under wax") == {"baratheon", "tyrell"}
    assert readers(table, "Never read") == {"lannister"}
    assert readers(table, "Overheard") == {"stark", "martell", "lannister"}
    assert table.state.used_tokens == []
    assert kinds(table.play_defaults(until="raven")) == ["bid", "break-ties"]
    table.state.round = 3
    table.stack("westeros-1", "last-days-of-summer")
    table.stack("westeros-2", "last-days-of-summer")
    table.stack("westeros-3", "sea-of-storms")
    assert kinds(phase(table).asked) == ["write"]


@pytest.mark.rule("conspiracy-of-ravens.1")
def test_the_phase_comes_last_before_planning_in_every_round():
    first = phase(Table(6, [CONSPIRACY, "pacts"]))
    assert kinds(first.play_defaults())[1:] == ["write"]
    assert kinds(second_round("last-days-of-summer", "pacts").play_defaults())[1:] == ["write"]


@pytest.mark.rule("conspiracy-of-ravens.3")
def test_a_clash_that_is_chosen_counts_once_it_is_chosen():
    table = second_round("dark-wings-dark-words")
    table.answer("lannister", "clash-of-kings")
    assert kinds(table.play_defaults()) == ["write", "bid", "break-ties"]


@pytest.mark.rule("conspiracy-of-ravens.3")
def test_bidding_outside_the_westeros_phase_does_not_count(monkeypatch):
    coup = Module("coup", "Coup")
    coup.step(after=westeros_phase)(clash_of_kings)
    monkeypatch.setitem(offer("thrones").modules.found, "coup", coup)
    assert kinds(second_round("last-days-of-summer", "coup").play_defaults()) == [
        "bid",
        "break-ties",
        "write",
    ]


@pytest.mark.rule("conspiracy-of-ravens.4")
def test_only_private_talk_is_closed_and_vassals_have_no_letters():
    table = with_vassals(CONSPIRACY)
    assert may_talk(table, "stark")
    assert not may_talk(table, "stark", "greyjoy")
    assert set(allowances(phase(table))) == {"baratheon", "lannister", "stark", "greyjoy"}
    assert refused(table, "stark", sheets(("tyrell", "My vassal"))).rule == "conspiracy-of-ravens.7"


@pytest.mark.rule("conspiracy-of-ravens.5", "conspiracy-of-ravens.6")
@pytest.mark.parametrize(
    ("make", "counts"),
    [
        (lambda: with_essos(modules=[CONSPIRACY]), [3, 3, 2, 2, 1, 1, 1, 1]),
        (lambda: Table(5, [CONSPIRACY]), [3, 3, 2, 2, 1]),
        (lambda: with_vassals(CONSPIRACY), [3, 2, 1, 1]),
        (lambda: Table(3, [CONSPIRACY]), [3, 2, 1]),
    ],
)
def test_allowances_follow_the_iron_throne(make, counts):
    table = phase(make())
    assert allowances(table) == dict(zip(table.game.players, counts, strict=True))


@pytest.mark.rule("conspiracy-of-ravens.7", "conspiracy-of-ravens.8")
def test_envelopes_are_published_together_in_the_order_of_the_kings_court():
    table = phase()
    assert "at most 500" in refused(table, "tyrell", sheets(("stark", "x" * 501))).reason
    assert "only 1" in refused(table, "tyrell", sheets(("stark", "a"), ("stark", "b"))).reason
    table.answer("baratheon", sheets(("stark", "Short"), ("stark", "x" * 500), seal="second"))
    assert table.log() == ["Round 1"]
    write(table, martell=sheets(("stark", "Sand")))
    assert table.log()[1:] == [
        "Martell sends letter 1 to Stark.",
        "Baratheon sends letter 2 to Stark.",
        "Baratheon sends letter 3 to Stark, under the Throne’s seal.",
    ]
    assert table.match.view("stark").state()[CONSPIRACY]["texts"] == {}


@pytest.mark.rule("conspiracy-of-ravens.9")
def test_only_the_throne_seals_and_only_a_letter_that_it_wrote():
    table = phase()
    assert refused(table, "lannister", sheets(("stark", "a"), seal="first"))
    assert refused(table, "baratheon", sheets(("stark", "a"), seal="second")).rule == "conspiracy-of-ravens.9"


@pytest.mark.rule("conspiracy-of-ravens.12", "conspiracy-of-ravens.13")
def test_letters_arrive_together_and_nothing_more_can_be_done_with_them():
    table = three_letters(phase())
    table.answer("greyjoy", None)
    assert readers(table, "Under wax") == {"baratheon"}
    table.answer("lannister", None)
    assert table.asked == table.match.view("martell").acts() == []
    table.state.round = 10
    assert readers(table, "Overheard") == {"stark", "martell"}


@pytest.mark.rule("conspiracy-of-ravens.14")
def test_holders_with_nothing_to_pick_are_skipped_and_the_defaults_do_nothing():
    table = phase()
    assert [question.form.default() for question in table.match.questions] == [{}] * 6
    write(table, baratheon=sheets(("stark", "a"), seal="first"), greyjoy=sheets(("lannister", "b")))
    assert table.asked == []
    table = three_letters(phase())
    assert kinds(table.play_defaults()) == ["destroy", "read"]
    assert readers(table, "Never read") == {"lannister", "stark"}


def test_standing_instructions_answer_for_writers_and_holders():
    table = phase()
    table.match.act("tyrell", f"{CONSPIRACY}.no-letters", True)
    table.match.act("greyjoy", f"{CONSPIRACY}.always-destroy", ["martell", "stark", "lannister"])
    table.match.act("lannister", f"{CONSPIRACY}.never-read", True)
    assert len(list(table.match.follow_instructions())) == 1
    write(table, lannister=sheets(("stark", "a")), stark=sheets(("martell", "b"), ("tyrell", "c")))
    assert [each.input.answer for each in table.match.follow_instructions()] == ["2:stark:martell", None]


def test_the_bot_writes_about_its_greatest_rival_and_stops_that_houses_letter():
    table = Table(6, [CONSPIRACY])
    for area in ("white-harbor", "moat-cailin", "seagard"):
        table.put("stark", area, "footman")
    written = bot(phase(table), "baratheon")
    assert (written["seal"], written["first"]["text"].split()[0]) == ("first", "Stark")
    write(table, martell=sheets(("tyrell", "a")), stark=sheets(("tyrell", "b")))
    assert bot(table, "greyjoy") == "1:stark:tyrell"
