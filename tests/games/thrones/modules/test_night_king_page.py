"""The Night King campaign: what the page tells a player who has to decide."""

import pytest

from moothall.engine.questions import HINTS
from moothall.games.thrones.modules.night_king.cards import card_of
from moothall.games.thrones.modules.night_king.wall import assault, the_king_comes
from moothall.games.thrones.modules.night_king.watch import recruiting
from moothall.games.thrones.steps.planning import assign_orders
from tests.games.thrones.modules.test_night_king_dead import stand_at_moat_cailin
from tests.games.thrones.modules.winter import F, K, activate, campaign, hordes, loose, north, panel


def contested(table):
    return [area for area, ground in table.match.view().scene().ground.items() if ground.contested]


def beside_the_dead(table):
    return [card.title for card in panel(table, "fight").sides[0].cards]


@pytest.mark.parametrize(
    ("options", "number"), [({}, 5), ({"first-round": 6}, 6), ({"faith-of-the-seven.first-round": 6}, 6)]
)
def test_the_card_of_its_round_announces_the_faith(options, number):
    game = campaign(1, options=options).game
    assert [n for n in range(1, 11) if "Septon" in " ".join(card_of(game, n).changes)] == [number]


@pytest.mark.parametrize("number", [8, 9, 10])
def test_the_table_is_warned_in_every_round_in_which_one_walker_could_end_the_game(number):
    table = loose(number, riverrun=1, seagard=1)
    assert any("Harrenhal or King's Landing, everyone loses" in it for it in panel(table, "campaign").points)
    assert [
        card.text.partition("card. ")[2]
        for card in panel(table, "the-north").cards
        if "1 walker" in card.title
    ] == [
        "One step from Harrenhal, where all would lose.",
        "Its road: Riverrun → Harrenhal.",
    ]


def test_a_recruiter_is_shown_what_the_watch_is_up_against():
    table = campaign(9, brothers=7)
    assert panel(table, "recruiting") is None
    table.run(recruiting("stark"))
    shown = panel(table, "recruiting", "stark")
    host, watch = shown.cards
    assert (shown.place, host.title, watch.title) == ("now", "The Host: 9 walkers", "The Watch: 7 brothers")
    assert "dares not assault 9 brothers" in host.text


def test_as_round_ten_opens_the_horde_that_is_shown_is_the_one_that_comes():
    table = campaign(10, swelled=6)
    badges = [piece.value for piece in table.match.view().scene().pieces if piece.art == "horde"]
    assert panel(table, "the-north").cards[0].title == "Coming to the Wall: the Night King and 12 walkers"
    table.run(the_king_comes())
    assert (badges, hordes(table)) == (["12"], {"the-wall": (12, 0)})


def test_the_map_turns_to_the_wall_while_the_watch_fights():
    table = campaign(8, brothers=5)
    table.run(assault())
    assert (contested(table), beside_the_dead(table)) == (
        ["beyond-the-wall", "the-wall"],
        ["Tides to come: up to +3"],
    )
    table.play_defaults()
    assert contested(table) == []


@pytest.mark.parametrize(
    ("lair", "area", "glass", "told"),
    [
        ("winterfell", "moat-cailin", [], ["No dragonglass: they rise again"]),
        ("winterfell", "moat-cailin", ["stark"], ["Win by 5 to slay him"]),
        ("riverrun", "harrenhal", [], ["If they win, all lose", "No dragonglass: they rise again"]),
    ],
)
def test_whoever_faces_the_dead_is_told_what_is_at_stake(lair, area, glass, told):
    table = loose(king=lair, **{lair: 9})
    north(table).dragonglass = glass
    table.put("stark", area, K)
    activate(table)
    assert beside_the_dead(table) == ["Tides to come: up to +3", *told]


def test_a_horde_that_is_tied_at_castle_black_falls_at_the_wall():
    table = loose(the_wall=5)
    table.put("stark", "castle-black", F)
    activate(table)
    table.answer("stark", "eddard-stark")
    assert "5 to 5, since the living win ties. The horde at the Wall falls" in " ".join(table.log())
    assert (beside_the_dead(table), contested(table)) == (["Tides of Battle"], [])


def test_the_end_marks_where_it_came_and_promises_nobody_a_win_by_castles():
    won, lost = stand_at_moat_cailin(True, 2), loose(riverrun=1)
    activate(lost)
    assert (contested(won), contested(lost)) == (["moat-cailin"], ["harrenhal"])
    assert {panel(table, "standings").title for table in (won, lost)} == {"The houses at the end"}


def test_the_house_with_the_honours_heads_the_standings_among_its_equals():
    table = stand_at_moat_cailin(True, 2)
    shown = [row.faction for row in panel(table, "standings").rows]
    assert shown == list(table.events("game-ended")[0].ranking)


@pytest.mark.parametrize(("schedule", "warned"), [("open", True), ("veiled", False)])
def test_a_newcomer_is_warned_of_the_dead_unless_they_are_veiled(schedule, warned):
    table = campaign(1, bare=False, options={"schedule": schedule})
    table.run(assign_orders())
    hints = HINTS.apply(table.match.view("stark").game, {}, table.question("stark"))
    assert ("Harrenhal" in hints["The campaign"]) == warned
