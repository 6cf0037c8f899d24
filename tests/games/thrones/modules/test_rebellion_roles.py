"""Robert's Rebellion for six: set-up, the round, victory points and roles."""

from collections import Counter
from random import Random

import pytest

from moothall.bots import bots, next_answer
from moothall.engine import BadSetup, Luck, Match, set_up
from moothall.engine.checks import check_match
from moothall.games.thrones.bot import Council
from moothall.games.thrones.common.forces.lawless import overrun
from moothall.games.thrones.modules.roberts_rebellion_roles import module
from moothall.games.thrones.modules.roberts_rebellion_roles.suspicion import rebel_chances
from moothall.games.thrones.state import Garrison
from moothall.games.thrones.steps.march import marches
from moothall.games.thrones.steps.planning import assign_orders
from moothall.games.thrones.steps.raven import use_raven
from moothall.games.thrones.steps.round import advance_round, game_round, westeros_phase
from moothall.games.thrones.testing import Table
from moothall.lab import Plan, play_game
from tests.games.thrones.battles import SHIP, F, K
from tests.games.thrones.modules.rebels import (
    HOST,
    KING,
    ROLES,
    army,
    beat,
    fight,
    force,
    garrisons,
    kinds_asked,
    panels,
    points,
    power,
    rebellion,
    state,
    winners,
)

BANNERS, SPRING, TOURNEY = "the-banners-rise", "year-of-the-false-spring", "tourney-at-harrenhal-rr"
SIX = {KING, "baratheon", "stark", "lannister", "tyrell", "martell"}


@pytest.mark.rule("roberts-rebellion-roles.1", "roberts-rebellion-roles.2")
@pytest.mark.parametrize("start", [5, 7])
def test_six_houses_start_alike(start):
    table = rebellion(options={"points": start})
    assert state(table).points == dict.fromkeys(SIX, start)
    assert {(own.supply, own.power) for own in table.state.houses.values()} == {(2, 5)}
    assert table.game.holder("iron-throne") == KING
    assert "dragon" not in table.game.unit_types


@pytest.mark.rule("roberts-rebellion-roles.3", "roberts-rebellion-roles.4")
def test_the_armies_and_the_tracks():
    table, official = rebellion(bare=False), Table(bare=False)
    for house in ("stark", "lannister", "tyrell", "martell"):
        assert army(table, house) == army(official, house)
    assert army(table, KING) == {
        "kings-landing": [F, K, K],
        "crackclaw-point": [F],
        "dragonstone": [F],
        "blackwater-bay": [SHIP, SHIP],
    }
    assert army(table, "baratheon") == {"storms-end": [F, K], "the-eyrie": [F], "shipbreaker-bay": [SHIP]}
    assert [" ".join(order) for order in table.state.tracks.values()] == [
        "targaryen lannister stark martell baratheon tyrell",
        "baratheon tyrell martell stark targaryen lannister",
        "lannister targaryen stark martell baratheon tyrell",
    ]


@pytest.mark.rule("roberts-rebellion-roles.5", "roberts-rebellion-roles.6")
def test_garrisons_homes_and_power_tokens():
    table = rebellion(bare=False)
    assert {house: garrisons(table, house) for house in SIX} == {
        KING: {"kings-landing": 5, "dragonstone": 2},
        "baratheon": {"the-eyrie": 6, "storms-end": 4},
        "lannister": {"lannisport": 2, "pyke": 2},
        "tyrell": {"highgarden": 2, "oldtown": 3},
        "martell": {"sunspear": 2, "yronwood": 3},
        "stark": {"winterfell": 2},
    }
    plain = {"winterfell", "lannisport", "highgarden", "sunspear"}
    assert not table.state.neutral_forces
    assert set(table.state.homes) == plain | {"kings-landing", "storms-end"}
    assert table.state.power_tokens == {
        a: g.house for a, g in table.state.garrisons.items() if a not in plain
    }


@pytest.mark.parametrize(
    ("setup", "reason"),
    [
        ({"players": 5}, "for 6, 7 or 8 players"),
        ({"players": 7, "scenario": "base-game"}, "not 7"),
        ({"scenario": "mother-of-dragons"}, "needs the scenario"),
        ({"modules": [ROLES, "vassals"]}, "every house needs a player"),
        ({"options": {f"{ROLES}.points": 6}}, "cannot be"),
    ],
)
def test_a_table_that_does_not_suit_is_refused(setup, reason):
    with pytest.raises(BadSetup, match=reason):
        set_up("thrones", **{"modules": [ROLES], **setup})


@pytest.mark.rule("roberts-rebellion-roles.7")
def test_the_roles_are_dealt_at_random():
    deals = [state(Table(6, [ROLES], seed=str(seed))).roles for seed in range(6)]
    for roles in deals:
        assert roles[KING].face == "dynasty"
        assert Counter(role.face for role in roles.values()) == Counter(
            dynasty=1, loyalist=2, rebel=2, waverer=1
        )
    assert len({roles["stark"].face for roles in deals}) > 1


@pytest.mark.rule("roberts-rebellion-roles.7", "roberts-rebellion-roles.8")
def test_a_role_reaches_only_its_player():
    match = Match.start(set_up("thrones", modules=[ROLES]), Luck("roles"))
    lines = [line for line in match.opening.entry(match.rules.words).lines if "You are" in line.text]
    assert sorted(line.audience for line in lines) == sorted((house,) for house in SIX - {KING})
    table = rebellion()
    table.run(assign_orders())
    for seats, known in [(("stark",), {"stark": "Rebel"}), ((KING,), {}), ((), {})]:
        shown = {row.faction: row.cells[0] for row in panels(table, *seats)["roles"].rows}
        assert shown == dict.fromkeys(SIX, "Hidden") | {KING: "Dynasty"} | known
    assert [card.title for card in panels(table, "stark")["own-role"].cards] == ["Rebel"]
    assert "own-role" not in panels(table)


@pytest.mark.rule("roberts-rebellion-roles.9")
def test_there_are_no_wildlings_and_the_raven_only_swaps():
    table = rebellion()
    assert (table.state.threat, table.state.wildling_deck, table.state.westeros_decks) == (None, [], {})
    table.put("lannister", "lannisport", F, order="march")
    table.run(use_raven())
    assert table.options("lannister") == [None, "swap"]


def next_westeros_phase(table):
    table.state.round += 1
    table.run(westeros_phase())
    return table


@pytest.mark.rule("roberts-rebellion-roles.10")
def test_the_card_picked_rests_for_one_round():
    """The second example."""
    table = rebellion()
    table.run(westeros_phase())
    assert table.asked == []
    for offered, card in [([BANNERS, SPRING, TOURNEY], BANNERS), ([SPRING, TOURNEY], SPRING)]:
        assert next_westeros_phase(table).options(KING) == offered
        assert table.question(KING).form.default() == offered[0]
        table.answer(KING, card)
        table.play_defaults()
    assert next_westeros_phase(table).options(KING) == [BANNERS, TOURNEY]


@pytest.mark.parametrize(
    ("rule", "card", "question"),
    [("roberts-rebellion-roles.11", BANNERS, "muster"), ("roberts-rebellion-roles.13", TOURNEY, "bid")],
)
def test_a_card_resolves_its_official_one(rule, card, question):
    table = next_westeros_phase(rebellion(bare=False))
    table.answer(KING, card)
    assert Counter(kinds_asked(table))[question] == {"muster": 6, "bid": 18}[question]


@pytest.mark.rule("roberts-rebellion-roles.12")
def test_the_false_spring_pays_crowns_and_recounts_supply():
    table = next_westeros_phase(rebellion(bare=False))
    table.answer(KING, SPRING)
    # King's Landing has two crowns, and Dragonstone a crown and a barrel.
    assert (table.game.power(KING), table.state.houses[KING].supply) == (8, 1)


def test_the_next_card_can_be_picked_in_advance():
    table = rebellion(bare=False)
    next_westeros_phase(table).match.act(KING, f"{ROLES}.next-card", TOURNEY)
    assert [outcome.input.answer for outcome in table.match.follow_instructions()] == [TOURNEY]


def end_round(table, number):
    table.state.round = number
    table.run(*table.match.rules.schedules[game_round.name][-2:], until=game_round())
    return table


@pytest.mark.rule("roberts-rebellion-roles.14")
@pytest.mark.parametrize(
    ("options", "number", "over"),
    [({}, 10, False), ({}, 20, True), ({"last-round": "12"}, 12, True), ({"last-round": "none"}, 99, False)],
)
def test_the_crown_wins_when_the_rounds_run_out(options, number, over):
    table = end_round(rebellion(options=options, tyrell=4, lannister=3), number)
    assert (table.match.ending and winners(table)) == ({KING, "martell"} if over else None)


def test_a_game_without_a_limit_names_no_last_round():
    table = rebellion(options={"last-round": None})
    table.run(advance_round(), until=game_round())
    assert table.match.view().scene().heading == "Round 2"


@pytest.mark.rule("roberts-rebellion-roles.15")
def test_castles_score_nothing():
    table = rebellion(stark=3)
    for castle in list(table.game.board.castles)[:8]:
        table.put("stark", castle, F)
    table.put("stark", "karhold", F, order="march")
    table.run(marches())
    table.march("karhold", {"castle-black": [F]})
    assert table.match.ending is None
    assert {row.faction: row.cells[0] for row in panels(table)["standings"].rows}["stark"] == "3"


@pytest.mark.rule("roberts-rebellion-roles.16")
@pytest.mark.parametrize(("forced", "left"), [(True, 4), (False, 5)])
@pytest.mark.parametrize(
    ("attackers", "defenders", "loser"), [(HOST, (F,), "martell"), ((F,), HOST, "stark")]
)
def test_the_winner_may_force_the_loser(attackers, defenders, loser, forced, left):
    backers = [("tyrell", "the-reach", F, loser)]
    table = fight(rebellion(), ("stark", *attackers), ("martell", *defenders), backers=backers)
    table.play_defaults(until="force")
    (winner,) = {"stark", "martell"} - {loser}
    assert table.question(winner).form.default() is False
    table.answer(winner, forced)
    assert points(table, loser, winner, "tyrell") == (left, 5, 5)


@pytest.mark.parametrize(
    ("always", "never", "answers"),
    [
        (["martell"], None, [True]),
        (None, ["martell"], [False]),
        (["tyrell"], None, []),
        (["martell"], ["martell"], []),
    ],
)
def test_forcing_can_be_settled_in_advance(always, never, answers):
    table = fight(rebellion(), ("stark", *HOST), ("martell", F))
    table.play_defaults(until="force")
    for name, houses in (("always", always), ("never", never)):
        if houses:
            table.match.act("stark", f"{ROLES}.{name}-force", houses)
    assert [outcome.input.answer for outcome in table.match.follow_instructions()] == answers


@pytest.mark.rule("roberts-rebellion-roles.17", "roberts-rebellion-roles.16", "roberts-rebellion-roles.26")
@pytest.mark.parametrize(("pays", "after"), [(False, (3, 5)), (True, (4, 1))])
def test_two_points_at_once(pays, after):
    """The first example."""
    table = rebellion()
    table.put("baratheon", "shipbreaker-bay", SHIP)
    fight(table, ("baratheon", *HOST), ("barristan-selmy-rr", F), "dragonstone", "storms-end", garrison=2)
    table.play_defaults(until="force")
    assert points(table, KING) == (4,)
    force(table).answer(KING, pays)
    assert points(table, KING) + power(table, KING) == after


@pytest.mark.rule("roberts-rebellion-roles.17")
def test_a_garrison_that_another_module_overruns_costs_a_point():
    table = rebellion()
    table.state.garrisons["pyke"] = Garrison("lannister", 2)
    with pytest.raises(StopIteration):
        overrun(table.game, "pyke", 3).send(None)
    assert points(table, "lannister") == (4,)


@pytest.mark.rule("roberts-rebellion-roles.18", "roberts-rebellion-roles.8")
def test_a_defeated_house_is_shown_and_fights_on():
    table = beat(rebellion(stark=1), "martell", "howland-reed-rr")
    assert "Stark is defeated, and is shown to be a Rebel." in table.log()
    assert {row.faction: row.cells[0] for row in panels(table)["roles"].rows}["stark"] == "Rebel, defeated"
    beat(table, "stark", "tyrell", area="karhold", origin="castle-black")
    assert points(table, "stark", "tyrell") == (0, 4)
    fight(table, ("lannister", *HOST), ("brandon-rr",), "the-twins", "seagard", garrison=1)
    assert "force" not in kinds_asked(table)
    assert points(table, "stark") == (0,)


@pytest.mark.rule("roberts-rebellion-roles.19", "roberts-rebellion-roles.20", "roberts-rebellion-roles.8")
def test_the_king_falls_within_a_combat_and_even_a_defeated_rebel_wins():
    table = rebellion(targaryen=1, stark=0, lannister=4)
    fight(table, ("martell", *HOST), (KING,), garrison=1)
    assert winners(table) == {"stark", "baratheon"}
    assert table.match.ending.reason == "Targaryen has fallen. Baratheon (Rebel) and Stark (Rebel) win."
    assert "Hidden" not in [row.cells[0] for row in panels(table)["roles"].rows]


@pytest.mark.rule("roberts-rebellion-roles.21", "roberts-rebellion-roles.22", "roberts-rebellion-roles.23")
def test_three_winners():
    """The third example. Martell has more land, and the higher place on the Iron Throne track."""
    table = rebellion(targaryen=2, tyrell=3, martell=3, lannister=4, stark=0, baratheon=1)
    for area in ("the-reach", "starfall"):
        table.put("tyrell", area, F)
    for area in ("salt-shore", "princes-pass", "three-towers", "the-boneway"):
        table.put("martell", area, F)
    assert winners(beat(table, KING, "baratheon")) == {KING, "tyrell", "lannister"}


@pytest.mark.rule("roberts-rebellion-roles.19", "roberts-rebellion-roles.21", "roberts-rebellion-roles.22")
@pytest.mark.parametrize(
    ("standing", "loser", "expected"),
    [
        ({"tyrell": 0, "martell": 0, "lannister": 4, "stark": 0}, "baratheon", {KING}),
        ({"tyrell": 2, "martell": 3, "lannister": 0, "stark": 0}, "baratheon", {KING, "martell"}),
        ({"tyrell": 4, "martell": 4, "stark": 4, "baratheon": 4}, KING, {"stark", "baratheon", "lannister"}),
    ],
)
def test_who_wins(standing, loser, expected):
    assert winners(beat(rebellion(**standing | {loser: 1}), "stark", loser)) == expected


def bot_answer(table):
    question = table.match.questions[0]
    return next_answer(bots("thrones")["standard"]("seed"), table.match, question)


@pytest.mark.parametrize(("winner", "forces"), [("stark", True), ("tyrell", False)])
def test_a_rebel_bot_forces_the_king_and_a_loyalist_spares_him(winner, forces):
    table = fight(rebellion(), (winner, *HOST), (KING, F))
    table.play_defaults(until="force")
    assert bot_answer(table) is forces


def test_a_bot_counts_a_defeat_as_a_point_until_it_has_none_to_lose():
    table = rebellion(stark=0)
    seats = (KING, "baratheon", "stark")
    king, rebel, defeated = (Council(table.match.view(seat).game, seat, Random(0)) for seat in seats)
    assert king.lost_in_defeat((F,)) > rebel.lost_in_defeat((F,)) > defeated.lost_in_defeat((F,))


def test_a_bot_suspects_whoever_hurts_the_king_and_knows_no_more():
    table = beat(rebellion(), "lannister", KING)
    seen = table.match.view(KING).game
    chances = rebel_chances(module.state(seen))
    assert chances["lannister"] > chances["stark"] == pytest.approx(chances["tyrell"])
    assert sum(chances.values()) == pytest.approx(2)
    council = Council(seen, KING, Random(0))
    assert max(SIX, key=council.rivalry) == "lannister"


def test_a_short_game_passes_every_check():
    rules = set_up("thrones", modules=[ROLES], options={f"{ROLES}.last-round": 3})
    played = play_game(rules, Plan(check=True), 1)
    assert played.fault == ""
    assert played.winners


def test_the_checks_pass_as_a_role_is_about_to_be_shown():
    table = fight(rebellion(baratheon=1), ("martell", *HOST), ("baratheon", F))
    table.play_defaults(until="force")
    for seat in (KING, "martell", "baratheon"):
        check_match(table.match, seat)
    assert table.asked == [("martell", "force")]
