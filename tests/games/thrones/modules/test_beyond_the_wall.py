"""Where the campaign, its terms and the Small Council meet each other and the other modules."""

import pytest

from moothall.engine import FACES, offer
from moothall.engine.checks import check_match
from moothall.games.thrones.common import terms
from moothall.games.thrones.common.lore import CHILDREN, DRAGONGLASS, THE_WALL
from moothall.games.thrones.common.money.purses import gold_of
from moothall.games.thrones.common.terms.rule import annals
from moothall.games.thrones.modules.night_king.campaign import campaign_step, turn_the_card
from moothall.games.thrones.modules.night_king.children import children_stir
from moothall.games.thrones.modules.night_king.dragonglass import armed
from moothall.games.thrones.modules.night_king.sight import green_sight
from moothall.games.thrones.modules.night_king.watch import recruiting
from moothall.games.thrones.modules.small_council.maester import study
from moothall.games.thrones.modules.small_council.module import MAESTER, Law
from moothall.games.thrones.steps.consolidate import consolidation
from moothall.games.thrones.steps.march import march_turn, marches
from moothall.games.thrones.steps.round import game_round
from moothall.games.thrones.testing import Table
from tests.games.thrones.modules import realms
from tests.games.thrones.modules.council import chamber, council
from tests.games.thrones.modules.rebels import hand, rebellion
from tests.games.thrones.modules.winter import F, K, activate, campaign, hordes, loose, north, panel

FREY = "late-lord-frey-rr2"


def set_usual(table):
    for seat in table.game.players:
        for instruction, _, form, _ in table.match.view(seat).instructions():
            if instruction.usual and form:
                table.match.act(seat, instruction.name, form.default())


def follow(table):
    table.outcomes += table.match.follow_instructions()


def test_the_usual_instructions_of_round_one_pass_the_deal_windows_once_gold_has_come():
    table = campaign(1)
    table.run(recruiting("stark"))
    set_usual(table)
    table.state.round = 3
    table.put("stark", "winterfell", F, order="march")
    table.run(turn_the_card(), marches())
    assert table.asked == [("stark", "offer")]
    follow(table)
    assert table.asked == [("stark", "march")]


@pytest.mark.rule("night-king.9", "night-king.11")
def test_an_entry_and_a_bet_can_be_set_in_round_one():
    table = campaign(1, bare=False)
    table.run(recruiting("stark"))
    set_usual(table)
    for house, area in {"stark": "winterfell", "tyrell": "highgarden"}.items():
        table.match.act(house, "terms.next-entry", area)
    for house in ("baratheon", "lannister", "martell", "greyjoy"):
        table.match.act(house, "terms.no-entry", True)
    table.match.act("martell", "terms.next-bet", {"on": "stark", "gold": 2})
    table.state.round = 2
    table.run(turn_the_card(), campaign_step())
    follow(table)
    assert table.asked == [("tyrell", "joust"), ("stark", "joust")]
    assert [gold_of(table.game, house) for house in ("stark", "martell", "greyjoy")] == [2, 1, 3]


@pytest.mark.parametrize(("setting", "purse"), [("all-as-power", (9, 3)), ("one-coin-a-round", (8, 4))])
def test_orders_are_collected_unasked_though_one_could_yield_a_coin(setting, purse):
    table = Table(6, ["gold"])
    for area in ("karhold", "castle-black"):
        table.put("stark", area, F, order="consolidate-power")
    table.run(consolidation())
    table.match.act("stark", "gold.coin-or-power", setting)
    table.match.act("stark", "thrones.collect-power", True)
    follow(table)
    assert (table.asked, (table.game.power("stark"), gold_of(table.game, "stark"))) == ([], purse)


@pytest.mark.parametrize(("holder", "answer"), [("greyjoy", "refuses"), ("tyrell", "lends")])
def test_ships_are_lent_unasked_unless_they_lead_to_their_owners_land(holder, answer):
    table = council(laws=["law-3"])
    table.put("stark", "crackclaw-point", F, order="march")
    table.put("greyjoy", "the-narrow-sea", "ship")
    table.put(holder, "white-harbor", F)
    table.run(marches())
    table.answer("stark", ["greyjoy"])
    set_usual(table)
    follow(table)
    assert [asked.answer for asked in table.events("ships-asked-for")] == [answer]


def test_the_usual_instruction_still_recruits_in_the_last_round():
    table = campaign(10, brothers=9)
    table.run(recruiting("stark"), recruiting("tyrell"))
    set_usual(table)
    follow(table)
    assert (table.asked, north(table).brothers) == ([], 10)


def learn(table, lore):
    chamber(table).titles = {MAESTER: "stark"}
    table.run(study())
    table.play_defaults(until="take-a-lore")
    table.answer("stark", lore)
    return table


@pytest.mark.rule("small-council.36", "night-king.69", "night-king.71")
def test_dragonglass_bought_from_the_maester_destroys_walkers():
    table = learn(loose(9, "small-council", winterfell=2), DRAGONGLASS)
    while table.asked:
        house = table.asked[0][0]
        table.answer(house, house == "martell")
    assert {house for house in table.game.players if armed(table.game, house)} == {
        "stark",
        "martell",
        "greyjoy",
    }
    table.put("martell", "moat-cailin", K, K)
    activate(table)
    table.play_defaults()
    assert hordes(table) == {}


@pytest.mark.rule("small-council.38", "night-king.49")
def test_the_lore_takes_the_children_from_their_first_friend():
    table = campaign(9, "small-council")
    table.run(children_stir())
    assert set(table.play_defaults()) == {("tyrell", "guide-child")}
    learn(table, CHILDREN).run(children_stir())
    assert table.asked == [("stark", "guide-child")]


@pytest.mark.rule("small-council.39", "night-king.78")
@pytest.mark.parametrize(("schedule", "wildlings"), [("veiled", False), ("open", True)])
def test_the_lore_of_the_wall_lifts_the_veil_or_else_shows_the_wildlings(schedule, wildlings):
    table = learn(campaign(5, "small-council", options={"schedule": schedule}), THE_WALL)
    assert any("the wildling cards are" in line for line in table.log("stark")) == wildlings
    read = [
        panel(table, "schedule", house).cards[-1].title == "The Long Night" for house in ("stark", "tyrell")
    ]
    assert read == [True, wildlings]


@pytest.mark.rule("night-king.19")
@pytest.mark.parametrize(("level", "grudges"), [(realms.TRUCE, {"tyrell": ["stark"]}), (realms.NEUTRAL, {})])
def test_a_broken_coalition_is_a_betrayal_and_a_broken_neutrality_is_not(level, grudges):
    table = realms.realm_table("night-king")
    if level:
        realms.relate(table, level, "stark", "tyrell")
    table.put("stark", "stoney-sept", F, order="march")
    table.put("tyrell", "blackwater", F)
    table.run(marches())
    table.play_defaults(until="march")
    table.march("stoney-sept", {"blackwater": [F]})
    assert (len(table.events("breached")), annals(table.game).grudges) == (1, grudges)


@pytest.mark.rule("night-king.38")
@pytest.mark.parametrize("other", ["whispers-of-war", "diplomacy-module", "conspiracy-deck"])
def test_green_sight_names_the_top_card_of_another_modules_deck(other):
    table = campaign(7, other, seer="stark")
    top = next(state for its, state in table.game.states() if its.name == other).deck[0].face
    table.run(green_sight())
    table.answer("stark", f"deck-of-{other}")
    name = table.game.rules.words.name(top)
    assert name != top
    assert table.log("stark")[-1].endswith(f"is {name}.")
    assert name not in table.log("tyrell")[-1]
    check_match(table.match, "tyrell")


def frey_under(term):
    table = rebellion(8, "small-council", exclude="greyjoy")
    chamber(table).laws = [Law("law-6", term)]
    table.put("tully", "stoney-sept", F, F, order="march")
    table.put("stark", "blackwater", F)
    return table


def attack(table):
    table.run(march_turn("tully"))
    table.march("stoney-sept", {"blackwater": [F, F]})


@pytest.mark.rule("night-king.7", "roberts-rebellion.30")
def test_frey_calls_off_a_grand_battle_and_both_sides_must_feed_their_armies():
    table = frey_under(terms.GRAND_BATTLE)
    table.state.houses["tully"].supply = table.state.houses["stark"].supply = 1
    table.put("tully", "harrenhal", K, K, order="march-plus-one")
    table.put("stark", "the-reach", K, K, K, order="march")
    attack(table)
    table.march("harrenhal", {"blackwater": [K, K]})
    table.march("the-reach", {"blackwater": [K, K, K]})
    table.answer("tully", FREY)
    table.answer("stark", "brandon-rr")
    table.answer("tully", "back/footman/footman/knight/knight")
    table.play_defaults()
    assert [len(table.units(area)) for area in ("stoney-sept", "blackwater")] == [3, 3]
    assert (table.state.combat, table.state.orders, annals(table.game).called) == (None, {}, {})
    check_match(table.match, "stark")


@pytest.mark.rule("night-king.20", "night-king.21", "roberts-rebellion.30")
def test_frey_calls_off_a_last_stand_and_only_the_defenders_leader_comes_back():
    table = frey_under(terms.LAST_STAND)
    attack(table)
    table.answer("tully", True)
    table.answer("stark", True)
    table.answer("tully", {"leader": FREY, "second": "jonothor-darry-rr2"})
    table.answer("stark", {"leader": "eddard-rr", "second": "brandon-rr"})
    table.answer("tully", "back/footman/footman")
    assert [len(table.units(area)) for area in ("stoney-sept", "blackwater")] == [2, 1]
    discards = [table.state.houses[house].discards for house in ("tully", "stark")]
    assert (discards, table.state.removed_cards) == ([["jonothor-darry-rr2"], ["brandon-rr"]], [FREY])
    assert "eddard-rr" in hand(table, "stark")
    check_match(table.match, "stark")


def test_a_joust_shows_no_card_text_since_none_applies():
    table = campaign(2, bare=False)
    table.run(turn_the_card(), campaign_step())
    table.answer("baratheon", "dragonstone")
    table.answer("lannister", "lannisport")
    table.play_defaults(until="joust")
    choice = next(table.question("baratheon").form.choices({}))
    face = table.game.rules[FACES][choice.subject](table.game.rules, "stannis-baratheon")
    assert (face.title, face.text) == ("Stannis Baratheon", "")


@pytest.mark.parametrize("breached", [False, True])
def test_the_ninth_card_threatens_no_wall_that_has_fallen(breached):
    points = panel(campaign(9, breached=breached), "campaign").points
    assert any("assaults the Wall" in point for point in points) != breached


@pytest.mark.rule("night-king.21")
def test_frey_and_a_second_as_the_last_two_cards_bring_the_others_back():
    table = frey_under(terms.LAST_STAND)
    table.hold_only("tully", FREY, "jonothor-darry-rr2")
    attack(table)
    table.answer("tully", True)
    table.answer("stark", False)
    table.answer("tully", {"leader": FREY, "second": "jonothor-darry-rr2"})
    table.answer("stark", "eddard-rr")
    table.answer("tully", "back/footman/footman")
    assert (len(hand(table, "tully")), table.state.houses["tully"].discards) == (5, ["jonothor-darry-rr2"])


@pytest.mark.parametrize("first", [1, 6])
@pytest.mark.parametrize("scenario", ["base-game", "mother-of-dragons", "mother-of-dragons-essos"])
def test_the_preset_starts_on_every_board_from_either_round(scenario, first):
    preset = offer("thrones").presets()["beyond-the-wall"]
    table = Table(6, preset.modules, scenario=scenario, bare=False, options={"night-king.first-round": first})
    assert scenario in preset.scenarios
    table.run(game_round())
    assert (table.state.round, table.state.last_round) == (first, 10)
    check_match(table.match, table.game.players[0])
