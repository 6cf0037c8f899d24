"""The Night King campaign: its set-up, its schedule, and the events of its rounds."""

import pytest

from moothall.bots import next_answer
from moothall.engine import BadSetup, Refusal, set_up
from moothall.games.thrones.bot import StandardBot
from moothall.games.thrones.common.cards.captives import KEEPERS, seize
from moothall.games.thrones.common.lore import CHILDREN, THE_WALL
from moothall.games.thrones.common.money.debts import LENDING
from moothall.games.thrones.common.money.purses import gold_in_play, gold_of
from moothall.games.thrones.common.terms import IN_FORCE
from moothall.games.thrones.hands import HOUSE_CARDS
from moothall.games.thrones.modules.hostages import module as hostages
from moothall.games.thrones.modules.night_king.campaign import campaign_step
from moothall.games.thrones.modules.night_king.children import children_stir
from moothall.games.thrones.modules.night_king.dragonglass import armed
from moothall.games.thrones.modules.night_king.heir import true_heir
from moothall.games.thrones.modules.night_king.module import Horde
from moothall.games.thrones.modules.night_king.opening import swap_decks
from moothall.games.thrones.modules.night_king.sight import award_green_sight, green_sight
from moothall.games.thrones.modules.night_king.smaller_houses import stronger_together
from moothall.games.thrones.modules.night_king.watch import recruiting
from moothall.games.thrones.modules.small_council import module as council
from moothall.games.thrones.steps.march import marches
from moothall.games.thrones.steps.marching import Marching
from moothall.games.thrones.steps.planning import assign_orders
from moothall.games.thrones.steps.raid import raid_targets
from moothall.games.thrones.steps.round import game_round, westeros_phase
from moothall.games.thrones.units import stock
from tests.games.thrones.modules.winter import F, K, campaign, north, panel, with_dragons


def deck_of(table, house):
    return {table.game.rules[HOUSE_CARDS][card].deck for card in table.state.houses[house].hand}


def open_round(table):
    table.run(game_round(), until=westeros_phase())
    return table.play_defaults()


def kinds(table):
    events = (told.event for outcome in table.outcomes for told in outcome.told)
    return list(dict.fromkeys(event.kind.partition(".")[2] for event in events))


@pytest.mark.rule("night-king.1")
def test_every_round_can_be_read_from_the_start_and_opens_with_its_card():
    table = campaign(1)
    ahead = [face.title for face in panel(table, "schedule").cards]
    assert ahead[4:6] == ["The Night's Watch", "Stronger Together"]
    assert len(ahead) == 9
    table.state.round = 3
    open_round(table)
    assert table.log()[1].startswith("Walls. This round only:")
    assert panel(table, "campaign").headline == "Walls"


@pytest.mark.rule("night-king.1")
def test_a_scenario_of_six_rounds_runs_to_ten():
    assert campaign(1, scenario="a-dance-with-dragons").state.last_round == 10


@pytest.mark.rule("night-king.2", "night-king.24")
def test_the_faith_comes_first_and_then_the_campaign_in_its_order():
    table = campaign(9, dead_dragons=1, seer="stark")
    table.put("stark", "winterfell", F)
    asked = [kind for _, kind in open_round(table)]
    order = ["recruit", "terror", "guide-child", "grant-sanctuary", "watch-card", "buy-glass", "foresee"]
    assert list(dict.fromkeys(asked)) == order
    told = kinds(table)
    assert told.index("wall-assaulted") < told.index("skulls-placed")
    assert next(at for at, kind in enumerate(told) if "septon" in kind) < told.index("children-appeared")


@pytest.mark.rule("night-king.3")
@pytest.mark.parametrize(
    ("number", "terms"),
    [
        (1, ["term-storm-of-swords"]),
        (2, ["grand-battle", "harrenhal-tournament"]),
        (3, ["term-walls"]),
        (4, ["sweet-revenge"]),
        (5, ["term-last-stand"]),
        (6, []),
    ],
)
def test_an_early_term_lasts_for_its_own_round(number, terms):
    assert IN_FORCE.apply(campaign(number).game, []) == terms


@pytest.mark.rule("night-king.2", "night-king.8")
def test_round_two_deals_the_gold_with_which_its_tournament_is_entered():
    table = campaign(1)
    assert not gold_in_play(table.game)
    table.put("stark", "winterfell", K)
    table.state.round = 2
    table.run(game_round(), until=westeros_phase())
    assert gold_of(table.game, "stark") == 3
    assert [house for house, _ in table.asked] == ["stark"]


@pytest.mark.rule("night-king.8")
@pytest.mark.parametrize(
    ("modules", "options"), [(["diplomacy-module"], {}), (["short-game"], {}), ([], {"first-round": 6})]
)
def test_a_later_start_or_diplomacy_has_gold_from_set_up(modules, options):
    assert gold_of(campaign(1, *modules, options=options).game, "stark") == 3


@pytest.mark.rule("night-king.8")
def test_what_needs_gold_does_nothing_in_round_one():
    modules = ("gold-market", "mercenaries", "sellswords", "golden-company")
    tables = [campaign(1, *some, bare=False) for some in ((), modules)]
    for table in tables:
        table.run(game_round(), until=westeros_phase())
        table.run(*table.game.flow.agenda, until=game_round())
    plain, stacked = (table.play_defaults() for table in tables)
    assert plain == stacked
    assert not list(tables[1].match.view("stark").acts())


@pytest.mark.rule("night-king.8", "fan-decks.77")
def test_the_market_lends_nothing_until_there_is_gold():
    table = campaign(1, "gold-market", "fan-decks")
    assert not LENDING.apply(table.game, False)
    table.state.round = 2
    open_round(table)
    assert LENDING.apply(table.game, False)


@pytest.mark.rule("night-king.4")
def test_round_one_has_the_original_cards_unless_a_deck_was_chosen():
    table = with_dragons(1, "fan-decks", options={"fan-decks.deck.stark": "official"})
    decks = {house: deck_of(table, house) for house in ("stark", "arryn", "targaryen", "tyrell")}
    assert decks == {"stark": {"base"}, "arryn": {"mod"}, "targaryen": {"mod-a"}, "tyrell": {"tyrell-fan"}}


@pytest.mark.rule("night-king.4", "night-king.23")
@pytest.mark.parametrize(("modules", "options"), [(["short-game"], {}), ([], {"first-round": 6})])
def test_a_start_in_round_six_has_the_later_cards_and_no_swap(modules, options):
    table = campaign(6, *modules, options=options)
    assert (table.state.first_round, deck_of(table, "stark")) == (6, {"dwd"})
    table.hold_only("stark", "reek")
    table.run(swap_decks())
    assert table.state.houses["stark"].hand == ["reek"]


@pytest.mark.rule("night-king.22", "night-king.23")
def test_round_six_swaps_the_decks_and_a_chosen_one_comes_back_to_hand():
    table = with_dragons(6, "fan-decks", "hostages", options={"fan-decks.deck.stark": "official"})
    rose = table.state.houses["tyrell"]
    prisoners = ["eddard-stark", rose.hand[0]]
    for card in prisoners:
        seize(table.game, card)
        hostages.state(table.game).prisons[card] = "lannisport"
    table.hold_only("tyrell", rose.hand[0])
    table.hold_only("stark", "robb-stark")
    table.run(swap_decks())
    decks = {house: deck_of(table, house) for house in ("stark", "arryn", "targaryen", "tyrell")}
    assert decks == {"stark": {"dwd"}, "arryn": {"ffc"}, "targaryen": {"mod-b"}, "tyrell": {"tyrell-fan"}}
    assert {(len(own.hand), len(own.discards)) for own in table.state.houses.values()} == {(7, 0)}
    assert {"eddard-stark", "robb-stark", "catelyn-stark"} <= set(table.state.removed_cards)
    assert KEEPERS.apply(table.game, {}) == {}


@pytest.mark.rule("night-king.23")
def test_a_house_that_began_with_its_later_deck_takes_it_back():
    table = campaign(6, "short-game", options={"short-game.first-round": 4})
    table.hold_only("stark", "reek")
    table.run(swap_decks())
    assert (len(table.state.houses["stark"].hand), table.state.removed_cards) == (7, [])


@pytest.mark.rule("night-king.25", "night-king.26")
def test_each_player_adds_one_brother_for_two_power_or_a_unit_that_does_not_die():
    table = campaign(10, haunted=["winterfell"])
    table.put("stark", "winterfell", K, "siege-engine")
    table.state.houses["greyjoy"].power = 1
    table.run(*map(recruiting, table.game.players))
    table.answer("baratheon", {"way": "pay-for-a-brother"})
    table.answer("lannister", {"way": None})
    assert table.options("stark", {"way": "send-a-unit"}) == ["winterfell/stark/knight"]
    table.answer("stark", {"way": "send-a-unit", "unit": "winterfell/stark/knight"})
    assert [house for house, _ in table.play_defaults()] == ["martell", "tyrell"]
    assert (north(table).brothers, table.game.power("baratheon")) == (2, 3)
    assert stock(table.game, "stark")["knight"] == 5
    assert (north(table).hordes, north(table).skulls) == ({}, {})


@pytest.mark.rule("night-king.25", "night-king.26")
@pytest.mark.parametrize(("number", "breached", "asked"), [(5, False, 0), (6, False, 6), (7, True, 0)])
def test_recruiting_runs_from_round_six_until_the_breach(number, breached, asked):
    table = campaign(number, breached=breached)
    assert [kind for _, kind in open_round(table)].count("recruit") == asked


@pytest.mark.rule("night-king.38")
def test_green_sight_stays_with_the_last_at_court_and_is_private():
    table = with_dragons(7)
    seer = table.state.tracks["kings-court"][-2]
    table.stack("wildlings", "mammoth-riders")
    table.run(award_green_sight(), green_sight())
    assert {"wildling-deck", "deck-of-iron-bank", *table.state.westeros_decks} == set(table.options(seer)[1:])
    table.answer(seer, "wildling-deck")
    assert "Mammoth Riders" in table.log(seer)[-1]
    assert not any("Mammoth" in line for line in table.log("targaryen"))
    assert panel(table, "green-sight", seer).cards[0].title == "Mammoth Riders"
    assert panel(table, "green-sight", "targaryen") is None
    table.state.tracks["kings-court"].reverse()
    table.run(award_green_sight(), green_sight())
    assert table.asked == [(seer, "foresee")]


def bid_for_forces(**bids):
    table = campaign(7)
    table.state.neutral_forces = {"kings-landing": 5, "the-eyrie": 6}
    table.run(stronger_together())
    for house in table.game.players:
        table.answer(house, bids.get(house, 0))
    return table


@pytest.mark.rule("night-king.39")
def test_forces_go_down_the_bids_while_any_remain():
    table = bid_for_forces(stark=3, tyrell=2, martell=2)
    table.answer("baratheon", ["stark", "tyrell", "martell"])
    for house, area in (("stark", "the-eyrie"), ("tyrell", "kings-landing")):
        table.answer(house, {"area": area, "first": F})
        table.answer(house, [])
    assert (table.asked, table.state.neutral_forces, table.game.power("martell")) == ([], {}, 3)


@pytest.mark.rule("night-king.39")
def test_there_is_no_force_for_a_bid_of_nothing_and_no_bid_without_a_force():
    assert bid_for_forces().asked == []
    table = campaign(7)
    table.run(stronger_together())
    assert table.asked == []


@pytest.mark.rule("night-king.40")
def test_a_force_is_mustered_on_the_spot_beginning_with_a_land_unit():
    table = bid_for_forces(tyrell=1)
    assert table.options("tyrell", {"area": "kings-landing"}) == [F, K, "siege-engine"]
    table.answer("tyrell", {"area": "kings-landing", "first": K})
    knight = {"castle": "kings-landing", "recruit": K, "to": "kings-landing"}
    with pytest.raises(Refusal):
        table.answer("tyrell", [knight, knight])
    table.answer("tyrell", [knight, {"castle": "kings-landing", "recruit": "ship", "to": "blackwater-bay"}])
    assert table.units("kings-landing") == ["tyrell knight"] * 2
    assert (table.units("blackwater-bay"), table.game.controller("kings-landing")) == (
        ["tyrell ship"],
        "tyrell",
    )


def offer_union(recruiters=("stark",)):
    table = with_dragons(8, recruiters=list(recruiters))
    table.put("stark", "winterfell", K, F)
    table.put("stark", "the-twins", F)
    table.put("targaryen", "pentos", "dragon", K)
    table.put("targaryen", "the-arbor", F)
    table.put("greyjoy", "moat-cailin", F)
    table.state.power_tokens |= {"karhold": "stark", "the-stony-shore": "greyjoy"}
    table.run(true_heir())
    return table


@pytest.mark.rule("night-king.41")
def test_a_union_needs_a_brother_from_either_and_the_consent_of_both():
    assert offer_union(["greyjoy"]).asked == []
    table = offer_union(["targaryen"])
    table.answer("stark", True)
    table.play_defaults()
    assert not north(table).united


@pytest.mark.rule("night-king.42")
def test_stark_and_then_targaryen_man_the_gate_side_by_side():
    table = offer_union()
    table.answer("stark", True)
    table.answer("targaryen", True)
    assert table.options("stark") == ["winterfell/stark/knight", "winterfell/stark/footman"]
    assert set(table.options("stark", [{"unit": "winterfell/stark/footman"}])) == {
        "castle-black",
        "karhold",
        "white-harbor",
    }
    table.answer("stark", [{"unit": "winterfell/stark/footman", "to": "castle-black"}])
    dragon = {"unit": "pentos/targaryen/dragon"}
    assert set(table.options("targaryen", [dragon])) == {"karhold", "white-harbor"}
    for wrong in (
        [dragon | {"to": "winterfell"}],
        [{"unit": "the-arbor/targaryen/footman", "to": "karhold"}],
    ):
        with pytest.raises(Refusal):
            table.answer("targaryen", wrong)
    table.answer("targaryen", [dragon | {"to": "karhold"}])
    assert (table.units("karhold"), table.units("castle-black")) == (["targaryen dragon"], ["stark footman"])


@pytest.mark.rule("night-king.42")
def test_the_gate_is_manned_within_supply():
    table = offer_union()
    table.state.houses["targaryen"].supply = 0
    table.put("targaryen", "myr", F)
    table.answer("stark", True)
    table.answer("targaryen", True)
    table.answer("stark", [])
    units = ("pentos/targaryen/dragon", "pentos/targaryen/knight", "myr/targaryen/footman")
    with pytest.raises(Refusal, match="supply"):
        table.answer("targaryen", [{"unit": unit, "to": "karhold"} for unit in units])


@pytest.mark.rule("night-king.43")
@pytest.mark.parametrize("united", [True, False])
def test_the_united_do_each_other_no_harm_and_essos_borders_the_gate(united):
    table = with_dragons(8, united=united)
    table.put("stark", "winterfell", F, order="support")
    table.put("targaryen", "pentos", K, order="march")
    table.put("targaryen", "karhold", F, order="raid")
    table.put("targaryen", "moat-cailin", F, order="march")
    table.state.power_tokens["white-harbor"] = "stark"
    table.put("greyjoy", "castle-black", F, order="march")
    table.run(marches())
    reach = Marching(table.game, "targaryen", {}).reach
    assert ("winterfell" in reach("moat-cailin")[F]) != united
    assert ("white-harbor" in reach("pentos")[K]) == united
    assert bool(raid_targets(table.game, "targaryen")["karhold"]) != united
    table.march("castle-black", {"karhold": [F]})
    assert ("greyjoy" in table.options("stark")) != united


@pytest.mark.rule("night-king.43")
def test_the_way_from_essos_closes_with_winterfell():
    table = with_dragons(8, united=True)
    table.put("greyjoy", "winterfell", F)
    table.put("targaryen", "pentos", K, order="march")
    assert "karhold" not in Marching(table.game, "targaryen", {}).reach("pentos")[K]


@pytest.mark.rule("night-king.48", "night-king.49")
def test_the_children_appear_beside_anyone_and_answer_to_the_last_in_points():
    table = campaign(9)
    for house, area in (("tyrell", "oldtown"), ("greyjoy", "seagard"), ("stark", "harrenhal")):
        table.put(house, area, F)
    table.run(children_stir())
    assert table.play_defaults() == [("martell", "guide-child")] * 2
    assert north(table).children == ["greywater-watch", "harrenhal"]
    assert (table.game.controller("harrenhal"), table.game.controller("greywater-watch")) == ("stark", None)


@pytest.mark.rule("night-king.50")
@pytest.mark.parametrize(("roll", "left"), [(3, 1), (4, 0)])
def test_a_child_moves_and_destroys_on_four_or_more(roll, left):
    table = campaign(9, hordes={"moat-cailin": Horde(1), "seagard": Horde(fallen=1)})
    table.put("stark", "riverrun", K, "siege-engine")
    table.run(children_stir(), script={"child": [roll, roll]})
    ((house, _),) = table.asked
    assert table.options(house, {"to": "seagard"}) == []
    table.answer(house, {"to": "moat-cailin", "victim": "walker"})
    assert table.options(house, {"to": "riverrun"}) == [None, "riverrun/stark/knight"]
    table.answer(house, {"to": "riverrun", "victim": "riverrun/stark/knight"})
    assert north(table).children == ["moat-cailin", "riverrun"]
    assert (len(north(table).hordes), len(table.units("riverrun"))) == (1 + left, 1 + left)


@pytest.mark.rule("night-king.70")
@pytest.mark.parametrize(("number", "sold"), [(7, False), (8, True), (10, True)])
def test_dragonglass_costs_two_power_from_round_eight(number, sold):
    table = campaign(number, brothers=10)
    table.run(campaign_step())
    table.play_defaults(until="buy-glass")
    if sold:
        table.answer("baratheon", True)
    assert (north(table).dragonglass, table.game.power("baratheon")) == (
        (["baratheon"], 3) if sold else ([], 5)
    )


@pytest.mark.rule("night-king.78")
def test_a_veiled_round_is_shown_only_as_it_opens():
    table = campaign(6, options={"schedule": "veiled"})
    assert panel(table, "campaign", "stark").headline == "The Night's Watch"
    assert {face.text for face in panel(table, "schedule", "stark").cards} == {"Veiled until it opens."}
    offered = [each.title for each, _, form, _ in table.match.view("stark").instructions() if form]
    assert "Brothers for the Night's Watch" in offered
    assert not any("dead" in title for title in offered)


@pytest.mark.rule("night-king.49", "night-king.69", "night-king.70", "night-king.78")
def test_the_lores_of_the_council_give_the_children_the_glass_and_the_rounds_to_come():
    table = campaign(9, "small-council", brothers=9, options={"schedule": "veiled"})
    council.state(table.game).lores = {CHILDREN: "stark", THE_WALL: "martell"}
    council.state(table.game).dragonglass = ["tyrell"]
    table.run(campaign_step())
    asked = table.play_defaults()
    assert ("stark", "guide-child") in asked
    assert "buy-glass" not in {kind for _, kind in asked}
    assert [house for house in table.game.players if armed(table.game, house)] == ["greyjoy", "tyrell"]
    ahead = [panel(table, "schedule", house).cards[0].title for house in ("martell", "stark")]
    assert ahead == ["The Long Night", "Round 10"]


def test_the_usual_instructions_see_a_campaign_step_through_unasked():
    table = campaign(8, brothers=4)
    table.run(campaign_step(), assign_orders())
    for seat in table.game.players:
        for instruction, _, form, _ in table.match.view(seat).instructions():
            if instruction.usual and form:
                table.match.act(seat, instruction.name, form.default())
    list(table.match.follow_instructions())
    assert table.asked == []
    assert (north(table).brothers, north(table).dragonglass) == (8, [])


@pytest.mark.parametrize("other", ["darcy", "roberts-rebellion-roles", "court-characters"])
def test_what_the_campaign_cannot_be_played_with(other):
    with pytest.raises(BadSetup, match="cannot be used together"):
        set_up("thrones", modules=["night-king", other])


def test_the_standard_bot_mans_the_wall_arms_itself_and_fights_the_dead():
    table = campaign(10, "short-game", bare=False, options={"short-game.first-round": 10})
    table.run(game_round())
    bot = StandardBot(0)
    while questions := table.match.questions:
        table.answer(questions[0].actor, next_answer(bot, table.match, questions[0]))
    assert [kind for kind in ("brother-sworn", "glass-bought", "dead-beaten") if not table.events(kind)] == []


def test_the_prices_of_a_brother_and_of_dragonglass_are_options():
    table = campaign(8, brothers=8, options={"brother-price": 4, "glass-price": 1})
    table.run(campaign_step())
    table.answer("baratheon", {"way": "pay-for-a-brother"})
    assert table.game.power("baratheon") == 1
    table.play_defaults(until="buy-glass")
    table.answer("baratheon", True)
    assert (north(table).dragonglass, table.game.power("baratheon")) == (["baratheon"], 0)
