"""The Crows round."""

import pytest

from moothall.engine import Luck, Match, Secret, face_down, set_up
from moothall.games.thrones.common.objectives.cards import meets_special, worth
from moothall.games.thrones.common.objectives.rule import cards_of
from moothall.games.thrones.state import Unit
from moothall.games.thrones.steps.march import march_turn
from moothall.games.thrones.steps.round import action_phase, advance_round, westeros_phase
from moothall.games.thrones.steps.westeros import resolve_westeros_cards, westeros_card
from moothall.games.thrones.testing import Table
from moothall.games.thrones.victory import scores
from tests.games.thrones.battles import F, K, attack
from tests.games.thrones.modules.house_rules import bot
from tests.games.thrones.modules.staging import ESSOS, FEAST, TARGARYEN, east, set_power
from tests.games.thrones.shortcuts import levy, panel, play_defaults

rule = pytest.mark.rule
CROWS = ["crows-round"]


def crows(players=6, scenario=None, **hands):
    """These are the only hands, and the deck is empty."""
    table = Table(players, CROWS, scenario=scenario)
    cards = cards_of(table.game)
    cards.deck = []
    cards.hands = {house: [Secret(card, (house,)) for card in hands.get(house, ())] for house in cards.hands}
    return table


def hold(table, house, *areas):
    table.state.power_tokens |= dict.fromkeys(areas, house)


def end_round(table, number=1):
    table.state.round = number
    table.run(action_phase())
    return list(dict.fromkeys(kind for _, kind in play_defaults(table)))


def deck(table, name):
    return {card.face for card in table.state.westeros_decks[name]}


def hand_sizes(table):
    return {house: len(hand) for house, hand in cards_of(table.game).hands.items()}


@rule("crows-round.1", "crows-round.2")
def test_the_scheduled_cards_leave_the_decks_and_their_likes_stay():
    table, feast = crows(), crows(4, FEAST)
    assert deck(table, "westeros-1") == {"a-throne-of-blades", "last-days-of-summer", "winter-is-coming"}
    assert "clash-of-kings" not in deck(table, "westeros-2")
    assert {"mustering-ffc", "rally-the-men"} & deck(feast, "westeros-1-ffc") == {"rally-the-men"}
    table.run(westeros_card("dark-wings-dark-words"))
    table.answer("lannister", "clash-of-kings")
    assert table.asked[0][1] == "bid"


@rule("crows-round.3")
def test_a_deck_that_has_run_out_is_rebuilt():
    table = crows()
    state = table.state
    state.round = 2
    state.westeros_discards["westeros-3"] = [card.face for card in state.westeros_decks["westeros-3"]]
    state.westeros_decks["westeros-3"] = []
    table.run(westeros_phase(), until=resolve_westeros_cards())
    assert (len(table.state.westeros_decks["westeros-3"]), len(table.state.westeros_cards)) == (9, 3)


@rule("crows-round.4", "crows-round.5", "crows-round.7")
@pytest.mark.parametrize("number", range(1, 11))
def test_each_round_ends_on_schedule(number):
    table = crows(tyrell=["take-the-black"])
    hold(table, "tyrell", "kings-landing", "castle-black")
    table.put("stark", "winterfell", F, F, F)
    table.put("stark", "karhold", F, F, F)
    clash = ["bid", "break-ties"] * (number in (3, 5, 7, 9))
    assert end_round(table, number) == ["disband", "muster", *clash, "score-special", "score-objective"]


@rule("crows-round.4")
def test_in_the_feast_scenario_objectives_are_scored_once():
    table = crows(4, FEAST)
    hold(table, "lannister", "kings-landing")
    end_round(table)
    assert scores(table.game)["lannister"] == 1


@rule("crows-round.6", "crows-round.11")
def test_an_upgraded_footman_stays_routed_until_the_clean_up():
    table = crows(tyrell=["the-raven"])
    table.put("baratheon", "dragonstone", F, routed=True)
    table.run(action_phase())
    upgrade = next(
        name for name in table.options("baratheon", [{"castle": "dragonstone"}]) if "to-knight" in name
    )
    table.answer("baratheon", [levy("dragonstone", upgrade)])
    play_defaults(table, until="score-objective")
    assert table.state.units["dragonstone"] == [Unit("baratheon", K, routed=True)]
    play_defaults(table)
    assert table.state.units["dragonstone"] == [Unit("baratheon", K)]


@rule("crows-round.8", "crows-round.16")
def test_a_special_objective_scores_every_round_and_castles_never():
    table = crows()
    hold(table, "greyjoy", "kings-landing", "riverrun")
    end_round(table)
    end_round(table, 2)
    assert {house: points for house, points in scores(table.game).items() if points} == {"greyjoy": 2}


@rule("crows-round.16")
def test_vassals_hold_no_objectives():
    assert hand_sizes(Table(5, [*CROWS, "vassals"]))["martell"] == 0


@rule("crows-round.9", "crows-round.12")
def test_one_objective_is_scored_by_the_borrowed_column():
    table = crows(greyjoy=["stop-the-storm", "arbor-gold"])
    hold(table, "greyjoy", "storms-end", "the-arbor")
    assert [card.value for card in panel(table, "objectives-greyjoy", "greyjoy").cards] == ["1", "0", "2"]
    end_round(table)
    assert (scores(table.game)["greyjoy"], cards_of(table.game).scored["greyjoy"]) == (2, ["arbor-gold"])
    assert [worth(table.game, "arbor-gold", house) for house in ("martell", "tyrell", TARGARYEN)] == [4, 1, 2]


@rule("crows-round.10")
def test_players_draw_to_a_full_hand_in_turn_order_while_the_deck_lasts():
    table = crows(baratheon=["arbor-gold"])
    cards_of(table.game).deck = face_down(["hold-court", "land-grab", "the-blade", "the-raven"])
    end_round(table)
    assert {house: size for house, size in hand_sizes(table).items() if size} == {
        "baratheon": 3,
        "lannister": 2,
    }


@rule("crows-round.13")
@pytest.mark.parametrize(
    ("house", "home", "areas"),
    [
        ("martell", "sunspear", []),
        ("greyjoy", "pyke", ["kings-landing"]),
        ("tyrell", "highgarden", ["kings-landing"]),
        (TARGARYEN, "pentos", ["riverrun", "seagard", "oldtown", "starfall", "yronwood"]),
    ],
)
def test_a_borrowed_special_objective_uses_the_borrowers_home(house, home, areas):
    table = crows(8, ESSOS)
    assert not meets_special(table.game, house)
    set_power(table, martell=8)
    for area in areas:
        table.put(house, area, F)
    assert meets_special(table.game, house)
    table.put("stark", home, F)
    assert not meets_special(table.game, house)


@rule("crows-round.14", "crows-round.15")
def test_targaryen_draws_in_round_eight_and_then_adds_objectives_to_loyalty():
    table = Table(8, CROWS, scenario=ESSOS)
    end_round(table, 7)
    assert hand_sizes(table)[TARGARYEN] == 0
    cards_of(table.game).deck[:3] = face_down(["stop-the-storm", "arbor-gold", "hold-court"])
    cards_of(table.game).hands |= {house: face_down(["a-firm-grip"] * 3) for house in table.game.players[:-1]}
    hold(table, TARGARYEN, "storms-end")
    east(table).collected = 2
    end_round(table, 8)
    assert (hand_sizes(table)[TARGARYEN], scores(table.game)[TARGARYEN]) == (3, 3)
    end_round(table, 9)
    assert scores(table.game)[TARGARYEN] == 6


@rule("crows-round.17")
@pytest.mark.parametrize(("before", "after", "winners"), [(6, 8, ("tyrell",)), (4, 7, None)])
def test_eight_points_win_after_the_draw(before, after, winners):
    table = crows(tyrell=["take-the-black"])
    cards_of(table.game).points["tyrell"] = before
    hold(table, "tyrell", "kings-landing", "castle-black")
    end_round(table)
    ending = table.game.flow.ending
    assert (scores(table.game)["tyrell"], ending and ending.winners) == (after, winners)


@rule("crows-round.17")
@pytest.mark.parametrize(("collected", "wins"), [(5, False), (6, True)])
def test_only_loyalty_wins_at_once(collected, wins):
    table = crows(8, ESSOS)
    east(table).collected, east(table).loyalty = collected, {"blackwater": 1}
    cards_of(table.game).points["stark"] = 8
    table.put(TARGARYEN, "stoney-sept", F, order="march")
    attack(table)
    ending = table.game.flow.ending
    assert (ending and ending.winners) == ((TARGARYEN,) if wins else None)


@rule("crows-round.18")
def test_after_the_last_round_a_tie_goes_to_the_iron_throne_track():
    table = crows()
    table.state.round = 10
    cards_of(table.game).points |= {"stark": 3, "tyrell": 3}
    hold(table, "tyrell", "oldtown", "the-reach")
    table.run(advance_round())
    assert table.game.flow.ending.winners == ("stark",)


@rule("crows-round.19")
@pytest.mark.parametrize(("players", "dealt"), [(5, 5), (6, 4)])
def test_each_is_dealt_two_spare_cards_or_an_equal_share(players, dealt):
    match = Match.start(set_up("thrones", None, players, CROWS), Luck("deal"))
    assert {(len(q.form.options), q.form.most) for q in match.questions} == {(dealt, 3)}
    assert len(cards_of(Table(players, CROWS).game).deck) == 28 - 3 * players


@rule("crows-round.20")
def test_cards_that_name_a_closed_area_are_left_out():
    table, plain = Table(3, CROWS, bare=False), Table(3, bare=False)
    cards = cards_of(table.game)
    faces = {card.face for pile in (cards.deck, *cards.hands.values()) for card in pile}
    assert "storms-end" in table.state.blocked
    assert {"stop-the-storm", "take-the-black"} & faces == {"take-the-black"}
    assert (table.state.units, table.state.blocked) == (plain.state.units, plain.state.blocked)


@pytest.mark.parametrize(("card", "goes"), [("arbor-gold", True), ("the-raven", False)])
def test_the_bot_marches_for_a_borrowed_column(card, goes):
    table = crows(martell=[card])
    table.put("martell", "starfall", K, order="march")
    table.put("martell", "west-summer-sea", "ship")
    table.run(march_turn("martell"))
    assert any(move["to"] == "the-arbor" for move in bot(table, "martell")["moves"]) == goes
