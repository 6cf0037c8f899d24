from fractions import Fraction

import pytest

from moothall.games.nations.odds import capture_chance
from moothall.games.nations.orders.wording import chance
from tests.games.nations.table import DRAW, LOSE, WIN, Table, case


def shown_chance(table, origin, target, armies):
    move = {"from": str(origin), "to": str(target), "armies": armies}
    return chance(table.question("A").form.scope, [move], str(target))


@pytest.mark.parametrize(
    ("attacker", "defender", "move", "odds"),
    [
        case(["N.combat.10", "N.combat.11"], "14:1", "54", (14, 24, 1), "5/12"),
        case("N.combat.4", "16:1", "54", (16, 15, 1), "5/18"),
        case("N.combat.7", "14:2", "54", (14, 24, 2), "95/144"),
        case(["N.combat.2", "N.combat.3"], "20:3", "21:2", (20, 21, 3), "425/768"),
        case("N.tech.20", "20:3 ironworking", "21:2", (20, 21, 3), "5537/6912"),
        case("N.build.17", "20:3", "21:2+fort", (20, 21, 3), "19/144"),
        case(["N.map.7", "N.capital.1"], "14:1", "*24:1+city+temple+fort", (14, 24, 1), "0"),
        case("N.tech.22", "14:1 ironworking siegecraft", "*24:1+city+temple+fort", (14, 24, 1), "1/12"),
        case("N.combat.12", "14:1", "*24+city+temple+fort", (14, 24, 1), "1"),
    ],
)
def test_examples_1_2_and_4_the_chance_of_capture(attacker, defender, move, odds):
    assert shown_chance(Table(A=attacker, B=defender), *move) == Fraction(odds)


@pytest.mark.parametrize("draw_ends_battle", [False, True])
def test_the_chance_shown_is_that_of_every_way_the_dice_can_fall(draw_ends_battle):
    """Two Armies, one of them over a Crossing, against two with a Temple, played out in full."""

    def played(rounds):
        table = Table({"draw_ends_battle": draw_ends_battle}, A="22:1 20:1 warlike", B="21:2+temple 54")
        table.move("A", 22, 21, 1).move("A", 20, 21, 1, *rounds, *[LOSE] * 3).resolve()
        fought = table.events("fought")[0].rounds
        if len(fought) == len(rounds):
            return Fraction(table[21].owner == "A")
        lead = fought[len(rounds)][1] - fought[len(rounds)][3]
        margins = [die + lead - answer for die in range(1, 7) for answer in range(1, 7)]
        ways = {
            WIN: sum(m > 0 for m in margins),
            (3 - lead, 3): margins.count(0),
            LOSE: sum(m < 0 for m in margins),
        }
        return sum(Fraction(count, 36) * played([*rounds, dice]) for dice, count in ways.items())

    assert played([]) == capture_chance((-1, 0), 2, draw_ends_battle)


@pytest.mark.rule("N.combat.2", "N.combat.6", "N.combat.9", "N.combat.13", "N.combat.8")
def test_example_3_a_battle_die_by_die():
    table = Table(A="20:3", B="21:2+temple 54").move("A", 20, 21, 3, (5, 3), (4, 3), (2, 4), (6, 1)).resolve()
    assert table.held(20, 21) == [("A", 1), ("A", 1)]
    assert table[21].improvements == []
    assert table.log[0] == (
        "A attacks Province 21: 3 Armies from Province 20. B defends with 2 Armies, with Temple +1. Rolls: "
        "5 to 3+1, a defender falls; 4 to 3+1, turned back; 2 to 4+1, an attacker falls; "
        "6 to 1+1, a defender falls."
    )


@pytest.mark.rule("N.combat.1", "N.combat.8")
def test_a_failed_attack_leaves_the_survivors_in_place():
    table = Table(A="20:2", B="21:3").move("A", 20, 21, 2, WIN, LOSE, LOSE).resolve()
    assert table.held(20, 21) == [("A", 0), ("B", 2)]


@pytest.mark.rule("N.combat.7")
@pytest.mark.parametrize(("option", "held"), [(False, [("A", 1), ("A", 2)]), (True, [("A", 3), (None, 0)])])
def test_a_draw_sends_one_army_home_or_by_option_all(option, held):
    table = Table({"draw_ends_battle": option}, A="20:3", B="54").move("A", 20, 21, 3, DRAW, WIN).resolve()
    assert table.held(20, 21) == held


@pytest.mark.rule("N.combat.5", "N.combat.3", "N.move.5")
def test_moves_on_one_target_fight_as_listed_each_with_its_own_border():
    table = Table(A="22:1 20:2", B="54").move("A", 22, 21, 1).move("A", 20, 19, 1, WIN)
    table.move("A", 20, 21, 1, (3, 3), (4, 3)).resolve()
    assert [event.target for event in table.events("fought")] == ["21", "19"]
    assert table.held(22, 21) == [("A", 0), ("A", 1)]


@pytest.mark.rule("N.combat.12", "N.combat.14", "N.combat.15", "N.move.7")
def test_an_empty_province_falls_intact_but_for_its_camp():
    table = Table(A="20:1", B="21+camp+city+fort+infected 54").move("A", 20, 21, 1).resolve()
    assert table.held(20, 21) == [("A", 0), ("A", 1)]
    assert (table[21].improvements, table[21].infected, table.events("fought")) == (
        ["city", "fort"],
        True,
        [],
    )


@pytest.mark.rule("N.combat.13", "N.combat.14", "N.basics.2")
@pytest.mark.parametrize(("lot", "left"), [(1, ["city", "academy"]), (2, ["metropolis"])])
def test_after_a_fight_the_camp_goes_and_one_more_is_razed(lot, left):
    table = Table(A="20:1", B="21:1+academy+metropolis+camp 54").move("A", 20, 21, 1, WIN)
    table.script["raze/21"] = [lot]
    assert table.resolve()[21].improvements == left


@pytest.mark.rule("N.move.4", "N.turn.2")
def test_placement_building_and_marches_all_come_before_any_attack():
    table = Table(A="20:1", B="*21 22:1").move("A", 20, 21, 1, LOSE).move("B", 22, 21, 1)
    fought = table.order("B", place=["21"]).build("B", "temple 21").resolve().events("fought")[0]
    assert (fought.defenders, dict(fought.defence)) == (2, {"capital": 1, "temple": 1})


@pytest.mark.rule("N.turn.3", "N.move.5", "N.turn.1")
@pytest.mark.parametrize(("turn", "order"), [(1, "AB"), (2, "BA"), (3, "AB"), (4, "AB"), (5, "BA")])
def test_initiative_goes_round_and_an_attack_meets_whoever_holds_the_target(turn, order):
    table = Table(turn=turn, A="20:1", B="12:1", C="")
    table["C"].eliminated = True
    table.move("A", 20, 21, 1, WIN).move("B", 12, 21, 1, WIN).resolve()
    assert [(event.nation, event.holder) for event in table.events("fought")] == [
        (order[0], None),
        (order[1], order[0]),
    ]


@pytest.mark.rule("N.move.6", "N.turn.5")
def test_losses_fall_on_the_idle_and_then_on_the_last_listed_attack():
    table = Table(A="20:1", B="21:5").move("A", 20, 21, 1, WIN, WIN, LOSE)
    table.move("B", 21, 12, 2, WIN).move("B", 21, 30, 2, WIN).resolve()
    assert table.held(21, 12, 30) == [("B", 0), ("B", 2), ("B", 1)]


@pytest.mark.rule("N.move.6")
def test_moves_from_a_lost_province_are_cancelled():
    table = Table(A="20:1", B="21:1 54").move("A", 20, 21, 1, WIN).move("B", 21, 12, 1, WIN).resolve()
    assert table.held(21, 12) == [("A", 1), (None, 0)]


@pytest.mark.rule("N.capital.4", "N.capital.5")
def test_a_capital_serves_only_its_first_owner():
    table = Table(A="20:1", B="*21 29:1").move("A", 20, 21, 1).resolve()
    assert (table.points("A"), table.points("B"), table.defence(21), table["B"].eliminated) == (
        0,
        0,
        0,
        False,
    )
    assert table.order("A", place=["21"]).refuses("A") == "N.army.4"
    assert table.move("B", 29, 21, 1, WIN).resolve().points("B") == 2


def crusaders(options=None):
    return Table(options, A="20:1 holy-war", B="21:1 ismere", C="29:1 holy-war", D="12:1 sylveth")


@pytest.mark.rule("N.crusade.3", "N.crusade.1", "N.tech.16")
def test_a_crusade_helps_the_whole_faith_against_its_target_alone():
    table = crusaders().order("A", crusade="B").move("C", 29, 21, 1, LOSE).resolve()
    assert [table.limit(nation) for nation in "ABCD"] == [5, 2, 5, 2]
    assert table.events("fought")[0].attack == (("crusade", 1),)
    assert (table.defence(29, "B"), table.defence(29, "D"), table.defence(21, "A")) == (1, 0, 0)


@pytest.mark.rule("N.crusade.6")
@pytest.mark.parametrize(("stack", "gains"), [(False, (5, 1)), (True, (7, 2))])
def test_crusades_stack_only_by_option(stack, gains):
    table = crusaders({"crusades_stack": stack}).order("A", crusade="B").order("C", crusade="B").resolve()
    assert (table.limit(), table.defence(20, "B")) == gains


@pytest.mark.rule("N.crusade.1", "N.crusade.2", "N.crusade.5")
def test_who_may_call_a_crusade_and_against_whom():
    table = crusaders()
    assert table.order("B", crusade="A").refuses("B") == "N.crusade.1"
    assert table.order("A", crusade="C").refuses("A") == "N.crusade.2"
    assert table.order("A", crusade="30").refuses("A") == "N.crusade.5"
    assert table.order("A", crusade="B").resolve().order("A", crusade="D").refuses("A") == "N.crusade.5"


@pytest.mark.rule("N.crusade.5")
def test_a_crusade_makes_room_for_the_same_turns_placement():
    table = Table(A="*20:4 holy-war", B="54 ismere")
    assert table.order("A", place=["20"]).refuses("A") == "N.army.7"
    assert table.order("A", place=["20"], crusade="B").resolve()[20].armies == 5


@pytest.mark.rule("N.crusade.4", "N.victory.1")
@pytest.mark.parametrize(("victor", "origin", "target"), [("C", 29, 21), ("B", 21, 20)])
def test_a_crusade_lasts_until_its_caller_or_target_is_eliminated(victor, origin, target):
    table = crusaders().order("A", crusade="B").resolve().resolve()
    assert table["A"].crusade == "B"
    loser = table[target].owner
    table.move(victor, origin, target, 1, WIN).resolve()
    assert (table[loser].eliminated, table["A"].crusade, table.limit("C")) == (True, None, 3)
    assert loser not in [question.actor for question in table.open().match.questions]


def lands(first, last):
    return " ".join(map(str, range(first, last + 1)))


@pytest.mark.rule("N.victory.2")
@pytest.mark.parametrize(("owned", "winners"), [(35, None), (36, ["A"])])
def test_two_thirds_win(owned, winners):
    assert Table(A=lands(1, owned), B="54").resolve().winners == winners


@pytest.mark.rule("N.victory.3")
def test_victory_waits_for_every_attack_and_an_npc_can_have_it():
    table = Table(A=f"{lands(1, 34)} 35:1", B="37:1").move("A", 35, 36, 1, WIN).move("B", 37, 28, 1).resolve()
    assert table.winners is None
    table = Table(A="54", B=f"{lands(1, 36)} npc").resolve()
    assert (table.winners, table.match.ending.winners) == (["B"], ())


@pytest.mark.parametrize(
    ("turn", "options", "sheets", "winners"),
    [
        case("N.victory.4", 49, {}, ("1 2", "54"), None),
        case("N.victory.4", 50, {}, ("1 2", "54:3"), ["A"]),
        case("N.victory.4", 9, {"turn_limit": 9}, ("1 2", "54"), ["A"]),
        case("N.victory.5", 50, {}, ("1", "53 54 npc"), ["A"]),
        case("N.victory.5", 50, {"npc_can_win_on_time": True}, ("1", "53 54 npc"), ["B"]),
        case("N.victory.6", 50, {}, ("1 drill", "54:1"), ["B"]),
        case("N.victory.6", 50, {}, ("1 drill", "54"), ["A"]),
        case("N.victory.6", 50, {}, ("1", "54"), ["A", "B"]),
    ],
)
def test_when_time_runs_out(turn, options, sheets, winners):
    assert Table(options, turn=turn, A=sheets[0], B=sheets[1]).resolve().winners == winners


@pytest.mark.rule("N.victory.7")
def test_the_last_nation_wins_and_without_players_nobody_does():
    table = Table(A="20:1", B="21").move("A", 20, 21, 1).resolve()
    assert table.match.ending.winners == ("chevron",)
    assert Table(A="20", B="21:1 npc", C="54 npc").resolve().winners == []
