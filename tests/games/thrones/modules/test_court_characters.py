"""Court characters: the seats, the Character phase, victory tokens and winning."""

import pytest

from moothall.engine import BadSetup, Luck, Match, Refusal, set_up
from moothall.games.thrones import Table
from moothall.games.thrones.modules.court_characters import phase
from moothall.games.thrones.modules.court_characters.victory import gain_tokens, lose_tokens, reckoning
from moothall.games.thrones.power import power_limit
from moothall.games.thrones.steps.march import marches
from moothall.games.thrones.steps.planning import assign_orders
from moothall.games.thrones.steps.raid import raids
from moothall.games.thrones.steps.round import advance_round, game_round, planning_phase
from moothall.games.thrones.victory import scores
from tests.games.thrones.battles import F, K
from tests.games.thrones.modules.court import (
    CAPITAL,
    CATELYN,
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


def steered(table):
    return {seat: sorted(table.game.actors_of(seat)) for seat in SEATS}


@pytest.mark.rule(
    "court-characters.1",
    "court-characters.2",
    "court-characters.4",
    "court-characters.5",
    "court-characters.6",
)
def test_five_seats_steer_six_houses():
    table = Court(bare=False)
    assert table.match.rules.seat_ids == SEATS
    table.run(assign_orders())
    assert {question.actor: question.seat for question in table.match.questions} == {
        "lannister": THRONE,
        "stark": HAND,
        "baratheon": KINGS,
        "greyjoy": KINGS,
        "martell": KINGS,
        "tyrell": COIN,
    }


@pytest.mark.parametrize(
    ("setup", "reason"),
    [
        ({"players": 6}, "is for 5 players"),
        ({"scenario": "mother-of-dragons"}, "needs the scenario base-game"),
        ({"modules": [NAME, "vassals"]}, "none is a vassal"),
    ],
)
def test_other_tables_are_refused(setup, reason):
    with pytest.raises(BadSetup, match=reason):
        set_up("thrones", **{"modules": [NAME]} | setup)


@pytest.mark.rule("court-characters.3")
def test_lannister_starts_with_the_capital_and_the_iron_throne():
    state, usual = Court(bare=False).state, Table(bare=False).state
    assert state.neutral_forces == {"the-eyrie": 6}
    assert [(unit.house, unit.kind) for unit in state.units.pop(CAPITAL)] == [("lannister", F)]
    assert state.units == usual.units
    assert state.tracks == usual.tracks | {
        "iron-throne": ["lannister", "baratheon", "stark", "martell", "greyjoy", "tyrell"]
    }


@pytest.mark.rule("court-characters.7")
def test_houses_of_one_seat_neither_march_on_nor_raid_each_other():
    table = Court()
    table.put("baratheon", "kingswood", K, order="march")
    table.put("martell", "the-boneway", F, order="support")
    table.put("greyjoy", "the-reach", F, order="raid")
    table.put("tyrell", "dornish-marches", F, order="support")
    table.state.power_tokens["storms-end"] = "greyjoy"
    table.run(raids())
    assert table.options("greyjoy", {"from": "the-reach"}) == ["dornish-marches", None]
    table.run(marches())
    for area in ("the-boneway", "storms-end"):
        with pytest.raises(Refusal):
            table.march("kingswood", {area: [K]})
    table.march("kingswood", {CAPITAL: [K]})
    assert table.units(CAPITAL) == ["baratheon knight"]


@pytest.mark.rule("court-characters.7")
def test_a_house_never_supports_against_its_seat_and_its_help_is_taken_unasked():
    table = Court()
    table.put("martell", "the-reach", F, order="support")
    table.clash(("baratheon", K), ("stark", F), "blackwater")
    assert table.options("martell") == ["baratheon", None]
    table.answer("martell", {"the-reach": "baratheon"})
    assert {kind for _, kind in table.asked} == {"house-card"}


@pytest.mark.rule("court-characters.8")
@pytest.mark.parametrize(("power", "left"), [(5, 5), (19, 18), (20, 18)])
def test_a_token_comes_from_the_pool_or_else_from_available_power(power, left):
    table = Court()
    table.state.houses["tyrell"].power = power
    gain_tokens(table.game, "tyrell", 2, "gold-wins-wars")
    assert (table.game.power("tyrell"), power_limit(table.game, "tyrell")) == (left, 18)
    lose_tokens(table.game, "tyrell", 1, "voyage")
    assert (table.game.power("tyrell"), power_limit(table.game, "tyrell")) == (left, 19)
    assert scores(table.game) == dict.fromkeys(table.state.houses, 0) | {"tyrell": 1}


def asked_before_planning(table):
    table.run(game_round(), until=planning_phase())
    return [each for each in table.play_defaults() if each[1] != "muster"]


@pytest.mark.rule("court-characters.9", "court-characters.10", "court-characters.11")
def test_the_character_phase_has_six_steps_and_no_cards():
    table = Court(tokens={"lannister": 1}, crowned="greyjoy")
    assert asked_before_planning(table) == [
        (THRONE, "activity"),
        (HAND, "activity"),
        (THRONE, "execute"),
        (KINGS, "crown"),
        *((house, "take-gold") for house in ("lannister", "stark", "greyjoy", "tyrell")),
        (WHISPER, "force-activity"),
    ]
    assert [event.card for event in table.events("westeros-resolved")] == ["mustering", "supply"]
    assert (table.state.threat, table.state.wildling_deck, table.state.westeros_decks) == (None, [], {})


@pytest.mark.rule("court-characters.9", "court-characters.18")
def test_the_first_round_has_only_the_crowning_and_the_gold():
    gold = [(house, "take-gold") for house in ("lannister", "stark", "tyrell")]
    assert asked_before_planning(Court(now=1, tokens={"lannister": 1})) == [(KINGS, "crown"), *gold]


@pytest.mark.rule("court-characters.9")
def test_another_modules_westeros_step_follows_the_character_phase():
    kinds = [kind for _, kind in asked_before_planning(Court("gold-market"))]
    assert kinds.index("force-activity") < kinds.index("banking")


@pytest.mark.rule("court-characters.10", "court-characters.11")
def test_the_other_activities_are_a_clash_of_kings_and_game_of_thrones():
    table = Court()
    table.run(phase.hold_activity(HAND), phase.hold_activity(THRONE))
    table.says("game-of-thrones", "clash-of-kings")
    # Winterfell has one crown.
    assert table.game.power("stark") == 6
    assert [kind for _, kind in table.asked] == ["bid"] * 6


@pytest.mark.rule("court-characters.12")
def test_the_hand_lays_a_card_at_set_up_and_the_weakest_by_default():
    match = Match.start(set_up("thrones", modules=[NAME]), Luck("court"))
    (question,) = match.questions
    assert (question.seat, question.form.default()) == (HAND, CATELYN)
    match.answer(question.id, "eddard-stark")
    stark = match.driver.game.state.houses["stark"]
    assert "eddard-stark" not in stark.hand + stark.discards
    shown = next(panel for panel in match.view().scene().panels if panel.title == "On the Hand's board")
    assert [card.title for card in shown.cards] == ["Eddard Stark"]


@pytest.mark.rule("court-characters.12", "court-characters.13")
def test_an_execution_costs_a_token_and_a_card_and_swaps_two_houses():
    table = Court(tokens={"lannister": 2, "stark": 3})
    table.hold_only("martell", "darkstar")
    table.run(phase.execution())
    table.says(True, False)
    assert table.court.tokens == {"lannister": 1, "stark": 3}
    assert table.state.removed_cards == [CATELYN]
    assert (steered(table)[HAND], steered(table)[KINGS]) == (["martell"], ["baratheon", "greyjoy", "stark"])
    martell = table.state.houses["martell"]
    assert (table.court.pledge, len(martell.hand), martell.discards) == ("darkstar", 6, [])


@pytest.mark.rule("court-characters.13")
@pytest.mark.parametrize(("tokens", "now", "asked"), [(1, 5, True), (0, 5, False), (3, 6, False)])
def test_an_execution_needs_a_token_and_a_round_to_come(tokens, now, asked):
    table = Court(tokens={"lannister": tokens}, now=now)
    table.run(phase.execution())
    assert bool(table.asked) == asked


def test_an_execution_cannot_be_taken_back():
    table = Court(tokens={"lannister": 1})
    table.run(phase.execution())
    before = table.match.save()
    table.says(True)
    with pytest.raises(Refusal, match="revealed"):
        table.match.take_back(THRONE, before)


@pytest.mark.rule("court-characters.14", "court-characters.20")
def test_whisper_may_spend_the_raven_to_save_the_card_and_holds_only_one():
    table = Court(tokens={"lannister": 1}, saved="darkstar")
    table.run(phase.execution())
    table.says(True, True)
    assert (table.court.saved, table.state.removed_cards) == (CATELYN, ["darkstar"])
    table.court.unchosen = ["supply"]
    table.run(phase.for_the_realm())
    assert not table.asked


@pytest.mark.rule("court-characters.15")
def test_kings_crowns_a_house_of_its_own_board_and_by_default_the_same_again():
    table = Court()
    table.run(phase.crowning(), phase.crowning())
    assert table.options(KINGS) == [None, "baratheon", "greyjoy"]
    table.says("greyjoy")
    assert table.question(KINGS).form.default() == "greyjoy"
    table.says(None)
    assert table.court.crowned is None


def gold(*answers):
    table = Court(crowned="baratheon")
    table.run(*map(phase.gold_wins_wars, phase.BORROWERS))
    table.says(*answers)
    return {
        h: table.game.power(h) for h in table.state.houses if table.game.power(h) != 5
    }, table.court.tokens


@pytest.mark.rule("court-characters.16", "court-characters.18")
def test_example_the_throne_and_kings_take_the_gold():
    assert gold(True, False, True, False) == ({"lannister": 8, "baratheon": 8}, {"tyrell": 2})


@pytest.mark.rule("court-characters.17")
def test_coins_own_gold_scores_nothing():
    assert gold(False, False, False, True) == ({"tyrell": 8}, {})


@pytest.mark.rule("court-characters.19", "court-characters.20")
def test_whisper_may_have_an_activity_that_was_passed_over():
    table = Court()
    table.run(game_round(), until=planning_phase())
    table.play_defaults(until="force-activity")
    assert table.options(WHISPER) == [None, "clash-of-kings", "game-of-thrones"]
    table.says("game-of-thrones")
    assert table.game.power("stark") == 6
    assert RAVEN in table.state.used_tokens


def take(table, house, area, origin):
    table.put(house, origin, K, order="march")
    table.attack(area, origin)
    table.play_defaults()
    return table.court.tokens


@pytest.mark.rule("court-characters.31", "court-characters.32", "court-characters.33")
@pytest.mark.parametrize(
    ("house", "area", "origin", "tokens"),
    [
        ("greyjoy", "lannisport", "riverrun", 2),
        ("martell", "winterfell", "karhold", 2),
        ("greyjoy", "highgarden", "oldtown", 0),
        ("martell", CAPITAL, "kingswood", 3),
        ("tyrell", CAPITAL, "kingswood", 2),
        ("tyrell", "lannisport", "riverrun", 0),
        ("stark", CAPITAL, "kingswood", 0),
    ],
)
def test_what_a_conquest_scores(house, area, origin, tokens):
    assert take(Court(), house, area, origin) == ({house: tokens} if tokens else {})


@pytest.mark.rule("court-characters.31")
def test_the_prize_follows_the_hands_office():
    table = Court(hand="martell")
    assert take(table, "stark", "sunspear", "yronwood") == {"stark": 2}


@pytest.mark.rule("court-characters.34")
def test_a_house_scores_an_area_once_but_another_may_score_it_too():
    table = Court()
    take(table, "baratheon", CAPITAL, "kingswood")
    del table.state.units[CAPITAL]
    assert take(table, "baratheon", CAPITAL, "kingswood") == {"baratheon": 3}
    del table.state.units[CAPITAL]
    assert take(table, "greyjoy", CAPITAL, "kingswood") == {"baratheon": 3, "greyjoy": 3}


@pytest.mark.rule("court-characters.34")
def test_a_retreat_into_the_capital_scores_nothing():
    table = Court().clash(
        ("stark", K, K), ("baratheon", F), "kingswood", "the-reach", stark="robb-stark", baratheon="patchface"
    )
    table.says(CAPITAL)
    table.play_defaults()
    assert (table.game.controller(CAPITAL), table.court.tokens) == ("baratheon", {})


def round_ends(table, **holdings):
    for house, areas in holdings.items():
        for area in areas.split():
            table.put(house, area, F)
    table.run(reckoning(), advance_round(), until=game_round())
    return table


@pytest.mark.rule("court-characters.35")
@pytest.mark.parametrize(
    ("holdings", "tokens"),
    [
        ({"lannister": CAPITAL, "tyrell": "oldtown"}, {"lannister": 1, "stark": 1}),
        ({"stark": CAPITAL, "tyrell": "oldtown"}, {"stark": 1}),
        ({"martell": CAPITAL, "tyrell": "oldtown the-reach"}, {"tyrell": 1}),
        ({"lannister": CAPITAL}, {"lannister": 2, "stark": 1}),
    ],
)
def test_what_a_rounds_end_scores(holdings, tokens):
    assert round_ends(Court(), **holdings).court.tokens == tokens


@pytest.mark.rule("court-characters.36")
@pytest.mark.parametrize(
    ("now", "tokens", "options", "ends"),
    [(5, 6, {}, False), (6, 0, {}, True), (2, 7, {}, True), (6, 0, {"rounds": 7}, False)],
)
def test_when_the_game_ends(now, tokens, options, ends):
    table = Court(now=now, tokens={"martell": tokens}, options=options)
    assert bool(round_ends(table).match.ending) == ends


@pytest.mark.rule("court-characters.36")
def test_neither_seven_castles_nor_seven_tokens_end_the_game_in_mid_round():
    table = Court(tokens={"baratheon": 6})
    for area in ("riverrun", "seagard", "harrenhal", "oldtown", "storms-end"):
        table.put("baratheon", area, F)
    assert take(table, "baratheon", CAPITAL, "kingswood") == {"baratheon": 9}
    assert not table.match.ending


@pytest.mark.rule(
    "court-characters.37",
    "court-characters.38",
    "court-characters.39",
    "court-characters.40",
    "court-characters.41",
)
@pytest.mark.parametrize(
    ("state", "holdings", "winner"),
    [
        ({"tokens": {"lannister": 5}}, {"lannister": CAPITAL}, THRONE),
        ({"tokens": {"lannister": 5}}, {}, WHISPER),
        ({"tokens": {"stark": 5}}, {"lannister": CAPITAL}, HAND),
        ({"tokens": {"stark": 5}}, {"tyrell": "winterfell"}, WHISPER),
        ({"tokens": {"stark": 5}, "hand": "martell"}, {"stark": CAPITAL}, WHISPER),
        ({"tokens": {"greyjoy": 5}, "crowned": "greyjoy"}, {"greyjoy": CAPITAL}, KINGS),
        ({"tokens": {"greyjoy": 5}, "crowned": "greyjoy"}, {}, WHISPER),
        ({"tokens": {"greyjoy": 5}, "crowned": "baratheon"}, {"greyjoy": CAPITAL}, WHISPER),
        ({"tokens": {"tyrell": 5}}, {}, COIN),
        # More tokens lead even past the number that ends the game.
        ({"tokens": {"tyrell": 9, "stark": 8}}, {}, COIN),
        # Ties go to castles, and then to the Iron Throne track.
        ({"tokens": {"tyrell": 5, "stark": 5}}, {"tyrell": "oldtown", "martell": "starfall"}, COIN),
        ({"tokens": {"tyrell": 5, "stark": 5}}, {"tyrell": "three-towers"}, HAND),
    ],
)
def test_who_wins(state, holdings, winner):
    table = Court(now=6, **state)
    table.state.houses["tyrell"].power = 6
    assert round_ends(table, **holdings).match.ending.winners == (winner,)


@pytest.mark.rule("court-characters.39")
def test_the_iron_throne_will_do_for_the_crowned_house():
    table = Court(now=6, tokens={"baratheon": 5}, crowned="baratheon")
    table.state.tracks["iron-throne"][:2] = "baratheon", "lannister"
    assert round_ends(table).match.ending.winners == (KINGS,)


@pytest.mark.rule("court-characters.37", "court-characters.40", "court-characters.41")
def test_example_coin_leads_without_the_most_power():
    table = Court(now=6, tokens={"tyrell": 6, "baratheon": 5})
    table.state.houses["tyrell"].power = table.state.houses["stark"].power = 8
    why = "Tyrell leads with 6 victory tokens, but has no more power than another house."
    assert table.panel("outlook").text == f"Master of Whisper would win. {why}"
    ending = round_ends(table).match.ending
    assert (ending.winners, ending.reason) == ((WHISPER,), f"Master of Whisper wins: {why}")


def test_standing_instructions_answer_for_the_seats():
    table = Court(tokens={"lannister": 1, "greyjoy": 1}, crowned="greyjoy")
    gold_turns = map(phase.gold_wins_wars, phase.BORROWERS)
    table.run(
        phase.hold_activity(HAND), phase.execution(), phase.crowning(), *gold_turns, phase.for_the_realm()
    )
    for seat, name, setting in [
        (HAND, "next-activity", "supply"),
        (THRONE, "no-execution", True),
        (KINGS, "keep-crown", True),
        *((seat, "gold", seat == KINGS) for seat in (THRONE, HAND, KINGS)),
        (COIN, "own-gold", True),
        (WHISPER, "no-activity", True),
    ]:
        table.match.act(seat, f"{NAME}.{name}", setting)
    list(table.match.follow_instructions())
    assert not table.asked
    assert [table.game.power(house) for house in ("lannister", "greyjoy", "tyrell")] == [5, 8, 8]


def test_kings_is_asked_again_once_the_other_house_is_ahead():
    table = Court(tokens={"baratheon": 1}, crowned="greyjoy")
    table.run(phase.crowning())
    table.match.act(KINGS, f"{NAME}.keep-crown", True)
    assert not list(table.match.follow_instructions())


@pytest.mark.parametrize(
    ("option", "house", "area", "origin"),
    [
        ("home-tokens", "greyjoy", "lannisport", "riverrun"),
        ("kings-capital-tokens", "martell", CAPITAL, "kingswood"),
        ("coin-capital-tokens", "tyrell", CAPITAL, "kingswood"),
    ],
)
def test_what_a_conquest_scores_is_an_option(option, house, area, origin):
    assert take(Court(options={option: 5}), house, area, origin) == {house: 5}


@pytest.mark.parametrize(("to_end", "ends"), [(4, True), (5, False)])
def test_what_a_rounds_end_scores_and_what_ends_the_game_are_options(to_end, ends):
    options = {"throne-tokens": 2, "hand-tokens": 3, "castle-tokens": 4, "tokens-to-end": to_end}
    table = round_ends(Court(options=options), lannister=CAPITAL, tyrell="oldtown the-reach")
    assert (table.court.tokens, bool(table.match.ending)) == ({"lannister": 2, "stark": 3, "tyrell": 4}, ends)


def test_the_capitals_guards_and_the_price_of_an_execution_are_options():
    table = Court(bare=False, tokens={"lannister": 4}, options={"guards": 2, "execution-price": 3})
    table.run(phase.execution())
    table.says(True, False)
    assert (table.units(CAPITAL), table.court.tokens) == (["lannister footman"] * 2, {"lannister": 1})
