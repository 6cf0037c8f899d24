import pytest

from moothall.games.thrones.modules.gold.deals import deal_turn
from moothall.games.thrones.pieces import BLADE, RAVEN
from moothall.games.thrones.steps.planning import assign_orders
from moothall.games.thrones.steps.round import clean_up, game_round, planning_phase
from moothall.games.thrones.testing import Table
from tests.games.thrones.modules.house_rules import bot
from tests.games.thrones.modules.rookery import SLIPS, allowances, envelopes, may_talk, readers, sheets, write
from tests.games.thrones.modules.staging import reload, with_essos, with_vassals
from tests.games.thrones.shortcuts import refused

TO_GREYJOY, TO_TYRELL = "1:stark:greyjoy", "2:stark:tyrell"


def exchange(table=None, **options):
    table = table or Table(6, [SLIPS], options=options)
    table.run(planning_phase(), until=assign_orders())
    return table


def stark_writes(table=None):
    table = exchange(table)
    write(table, stark=sheets(("greyjoy", "Spare my coast"), ("tyrell", "Burn Pyke")))
    return table


@pytest.mark.rule("raven-slips.3", "raven-slips.7", "raven-slips.8", "raven-slips.9")
def test_the_worked_example():
    table = stark_writes()
    table.answer("greyjoy", TO_TYRELL)
    reload(table, "tyrell")
    table.answer("lannister", TO_GREYJOY)
    assert readers(table, "Burn Pyke") == {"stark"}
    assert readers(table, "Spare my coast") == {"stark", "greyjoy", "lannister"}
    assert table.state.used_tokens == [BLADE, RAVEN]


@pytest.mark.rule("raven-slips.1")
def test_all_talk_is_closed_and_an_offer_carries_no_note():
    table = Table(6, [SLIPS, "gold"])
    assert not may_talk(table, "stark")
    assert not may_talk(table, "stark", "tyrell")
    table.put("stark", "winterfell", "footman")
    table.run(deal_turn("lannister"))
    terms = table.question("lannister").form.fields["terms"].cases["stark"]
    offer = {"to": "stark", "terms": terms.default()}
    assert "note" in refused(table, "lannister", offer | {"terms": offer["terms"] | {"note": "Psst"}}).reason
    table.answer("lannister", offer)
    assert table.asked == [("stark", "answer-offer")]


@pytest.mark.rule("raven-slips.2")
def test_the_exchange_opens_the_first_planning_phase_before_vassals_are_chosen():
    table = Table(4, [SLIPS, "vassals"], bare=False)
    table.run(game_round())
    write(table, stark=sheets(("baratheon", "Hail")))
    assert [kind for _, kind in table.play_defaults(until="orders")][:2] == ["destroy", "read"]
    log = table.log()
    assert log.index("The slips are delivered.") < next(n for n, text in enumerate(log) if "command" in text)


@pytest.mark.rule("raven-slips.3", "raven-slips.4")
@pytest.mark.parametrize(
    ("make", "counts"),
    [
        (lambda: Table(6, [SLIPS]), [3, 3, 2, 2, 1, 1]),
        (lambda: Table(3, [SLIPS]), [3, 3, 2]),
        (lambda: with_essos(modules=[SLIPS]), [3, 3, 2, 2, 1, 1, 1, 1]),
        # Martell, a vassal, is fourth on the track.
        (lambda: with_vassals(SLIPS), [3, 3, 2, 2]),
        (lambda: Table(6, [SLIPS], options={f"{SLIPS}.most": 5, f"{SLIPS}.least": 0}), [5, 5, 2, 2]),
    ],
)
def test_allowances_follow_the_iron_throne(make, counts):
    table = exchange(make())
    assert allowances(table) == dict(zip(table.game.players, counts, strict=False))


@pytest.mark.rule("raven-slips.4", "raven-slips.11")
def test_nothing_carries_over_and_old_slips_stay_readable():
    table = stark_writes()
    table.answer("greyjoy", None)
    table.answer("lannister", TO_TYRELL)
    assert not table.match.view("tyrell").acts()
    table.state.round += 1
    assert allowances(exchange(table))["tyrell"] == 1
    for seat in ("stark", "tyrell", "lannister"):
        assert ("stark", "tyrell", "Burn Pyke", "Delivered, and read by Lannister.") in envelopes(
            table, "letters", seat
        )


@pytest.mark.rule("raven-slips.5")
@pytest.mark.parametrize(
    ("written", "reason"),
    [
        (sheets(("stark", "Me")), "Stark cannot be chosen"),
        (sheets(("tyrell", "x" * 281)), "at most 280"),
        (sheets(*[("tyrell", "x")] * 3), "only 2"),
        ({"first": {"to": "tyrell", "text": "x", "from": "martell"}}, "no place"),
        (sheets(("tyrell", "x"), seal="first"), "no place"),
        ({"first": "Hello"}, "an object"),
    ],
)
def test_what_cannot_be_written(written, reason):
    assert reason in refused(exchange(), "stark", written).reason


@pytest.mark.rule("raven-slips.5", "raven-slips.6")
def test_slips_are_seen_only_when_all_are_in_and_then_only_from_outside():
    table = exchange(**{f"{SLIPS}.slip-length": 4})
    assert "at most 4" in refused(table, "stark", sheets(("tyrell", "Hello"))).reason
    table.answer("stark", sheets(("tyrell", "Aye!"), ("tyrell", "Nay!")))
    assert table.log() == envelopes(table, "post") == []
    write(table)
    assert table.log() == ["Stark sends slip 1 to Tyrell.", "Stark sends slip 2 to Tyrell."]
    assert envelopes(table, "post", "tyrell") == [("stark", "tyrell", None, "On its way.")] * 2
    assert readers(table, "Aye!") == {"stark"}


@pytest.mark.rule("raven-slips.7", "raven-slips.8", "raven-slips.10")
def test_what_each_token_can_reach_and_what_the_table_learns():
    table = exchange()
    write(
        table,
        lannister=sheets(("stark", "a")),
        stark=sheets(("lannister", "b"), ("greyjoy", "c")),
        martell=sheets(("tyrell", "d")),
        greyjoy=sheets(("tyrell", "e")),
    )
    assert [each and each[0] for each in table.options("greyjoy")] == [None, "1", "2", "3", "4"]
    assert refused(table, "greyjoy", "5:greyjoy:tyrell").reason == "The Blade cannot destroy that slip."
    table.answer("greyjoy", "3:stark:greyjoy")
    assert table.options("lannister") == [None, "4:martell:tyrell", "5:greyjoy:tyrell"]
    table.answer("lannister", "5:greyjoy:tyrell")
    assert table.log()[-3:-1] == [
        "Greyjoy destroys slip 3, from Stark to Greyjoy, with the Blade.",
        "Lannister reads slip 5, from Greyjoy to Tyrell, by the Raven.",
    ]


@pytest.mark.rule("raven-slips.9")
@pytest.mark.parametrize("flipped", [True, False])
def test_a_flipped_token_does_no_more_this_round(flipped):
    table = Table(6, [SLIPS])
    table.put("greyjoy", "pyke", "footman")
    table.put("lannister", "lannisport", "footman")
    table.run(planning_phase())
    write(table, stark=sheets(("greyjoy", "a"), ("tyrell", "b")))
    table.answer("greyjoy", TO_TYRELL if flipped else None)
    table.answer("lannister", TO_GREYJOY if flipped else None)
    assert (("lannister", "raven") in table.play_defaults()) is not flipped
    table.put("greyjoy", "riverrun", "knight", order="march")
    table.attack("lannisport", "riverrun")
    assert (("greyjoy", "blade") in table.play_defaults()) is not flipped
    table.run(clean_up())
    assert table.state.used_tokens == []


@pytest.mark.rule("raven-slips.10", "raven-slips.11")
def test_a_token_with_nothing_to_choose_is_skipped():
    table = exchange()
    write(table, greyjoy=sheets(("lannister", "Peace?")))
    assert table.asked == []
    assert envelopes(table, "arrived", "lannister") == [("greyjoy", "lannister", "Peace?", "Delivered.")]
    assert table.log() == ["Greyjoy sends slip 1 to Lannister.", "The slips are delivered."]


def test_the_bot_flips_a_token_only_against_a_house_about_to_win():
    table = stark_writes()
    assert bot(table, "greyjoy") is None
    table = Table(6, [SLIPS])
    table.state.score_to_win = 3
    table.put("stark", "white-harbor", "footman")
    assert bot(stark_writes(table), "greyjoy") == TO_TYRELL
