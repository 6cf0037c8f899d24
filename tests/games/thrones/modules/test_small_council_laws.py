"""The laws of the Small Council, and whole games with it."""

import re

import pytest

from moothall.bots import bots
from moothall.engine import set_up
from moothall.games.thrones.combat.retreat import refuges
from moothall.games.thrones.common import terms
from moothall.games.thrones.common.cards.decks import FEMALE
from moothall.games.thrones.hands import HOUSE_CARDS
from moothall.games.thrones.influence import stars
from moothall.games.thrones.modules.small_council import laws
from moothall.games.thrones.modules.small_council.laws import ENACT, REPEAL, SUSPEND, legislate
from moothall.games.thrones.modules.small_council.module import COIN, HAND, LAWS, REGENT, SHIPS, Law
from moothall.games.thrones.modules.small_council.session import council_step
from moothall.games.thrones.modules.small_council.statutes import harvest_tax, stars_for_sale, truces_lapse
from moothall.games.thrones.modules.special_units.bribes import for_sale
from moothall.games.thrones.steps.march import marches
from moothall.games.thrones.steps.raid import raid_targets
from moothall.games.thrones.steps.round import game_round, westeros_phase
from moothall.lab import Plan, play_game
from moothall.web.play.rulebook import chapters
from tests.games.thrones.battles import (
    ALESTER,
    HOUND,
    RODRICK,
    SHIP,
    F,
    K,
    accept,
    attack,
    back,
    finish,
    moving,
    play,
    refused,
)
from tests.games.thrones.modules.council import chamber, council, fight, purse
from tests.games.thrones.shortcuts import panel


def in_session(*enacted, titles=None, **setup):
    table = council(titles={LAWS: "stark", **(titles or {})}, laws=enacted, **setup)
    table.state.round = 2
    table.run(legislate())
    return table


def enact(table, law, wording=None):
    table.answer("stark", {"action": ENACT, "bill": law} | ({} if wording is None else {"wording": wording}))


def enacted(table):
    return [law.id for law in chamber(table).laws]


@pytest.mark.rule("small-council.11")
def test_one_thing_is_done_to_the_laws_each_round_but_the_first():
    table = council(titles={LAWS: "stark"})
    table.run(legislate())
    assert table.asked == []
    table = in_session()
    enact(table, laws.WOMEN)
    assert (enacted(table), table.asked) == ([laws.WOMEN], [])


@pytest.mark.rule("small-council.11", "small-council.22")
def test_a_suspended_law_is_back_next_round():
    table = in_session(laws.ROYAL_STAR)
    assert (stars(table.game, "baratheon"), stars(table.game, "greyjoy")) == (2, 0)
    table.answer("stark", {"action": SUSPEND, "law": laws.ROYAL_STAR})
    assert (stars(table.game, "baratheon"), panel(table, "laws").cards[0].spent) == (1, True)
    table.state.round = 3
    assert stars(table.game, "baratheon") == 2


@pytest.mark.rule("small-council.11", "small-council.12")
def test_three_laws_fill_the_book_until_one_is_repealed():
    """The rulebook's fourth example."""
    table = in_session(laws.SEA_FIRE, Law(laws.WOMEN, suspended=2), laws.VOTING)
    assert table.options("stark") == [None, REPEAL, SUSPEND]
    table.answer("stark", {"action": REPEAL, "law": laws.SEA_FIRE})
    assert (enacted(table), table.asked) == ([laws.WOMEN, laws.VOTING], [])
    table.run(legislate())
    bills = table.options("stark", {"action": ENACT})
    assert (laws.TAXES in bills, laws.WOMEN in bills) == (True, False)


@pytest.mark.rule("small-council.13")
def test_those_who_supported_the_loser_are_routed():
    table = fight(("stark", K, K, K), ("lannister", F), laws=[laws.ROUTED_SUPPORT])
    table.put("tyrell", "the-reach", F, order="support")
    table.put("stark", "harrenhal", F, order="support")
    attack(table)
    back(table, "stark", harrenhal="stark")
    back(table, "tyrell", the_reach="lannister")
    accept(table, "lannister")
    play(table, RODRICK, HOUND)
    finish(table)
    assert (table.units("the-reach"), table.units("harrenhal")) == (
        ["tyrell footman routed"],
        ["stark footman"],
    )


@pytest.mark.rule("small-council.14")
@pytest.mark.parametrize(
    ("token", "law", "targets"),
    [
        ("special-raid", laws.SEA_FIRE, ["sunset-sea"]),
        ("raid", laws.SEA_FIRE, []),
        ("special-raid", laws.WOMEN, []),
    ],
)
def test_a_special_raid_reaches_the_sea(token, law, targets):
    table = council(laws=[law])
    table.put("stark", "flints-finger", F, order=token)
    table.put("greyjoy", "sunset-sea", SHIP, order="support")
    table.put("greyjoy", "ironmans-bay", SHIP, order="march")
    assert raid_targets(table.game, "stark") == {"flints-finger": targets}


def at_the_quay(*consents):
    table = council(laws=[laws.FERRIES])
    table.put("stark", "flints-finger", F, F, order="march")
    table.put("stark", "winterfell", F, order="march-minus-one")
    table.put("greyjoy", "sunset-sea", SHIP)
    table.put("tyrell", "west-summer-sea", SHIP)
    table.run(marches())
    table.answer("stark", ["greyjoy", "tyrell"])
    for owner in ("greyjoy", "tyrell"):
        table.answer(owner, owner in consents)
    return table


@pytest.mark.rule("small-council.15")
@pytest.mark.parametrize(
    ("to", "powers"),
    [("greywater-watch", [5, 5, 5]), ("searoad-marches", [4, 6, 5]), ("starfall", [3, 6, 6])],
)
def test_only_the_ships_that_are_used_are_paid_for(to, powers):
    table = at_the_quay("greyjoy", "tyrell")
    table.march("flints-finger", {to: [F]})
    assert [table.game.power(house) for house in ("stark", "greyjoy", "tyrell")] == powers
    assert chamber(table).passage is None


@pytest.mark.rule("small-council.15")
def test_ships_that_are_refused_carry_nobody():
    assert refused(at_the_quay("greyjoy"), "stark", moving("flints-finger", {"starfall": [F]})) == "T.march.3"


@pytest.mark.rule("small-council.15", "small-council.33")
def test_borrowed_ships_serve_no_retreat():
    table = council(titles={SHIPS: "stark"})
    table.put("stark", "flints-finger", F, order="march")
    table.put("greyjoy", "sunset-sea", SHIP)
    table.put("lannister", "searoad-marches", F)
    table.run(marches())
    table.answer("stark", "greyjoy")
    table.march("flints-finger", {"searoad-marches": [F]})
    assert "flints-finger" not in refuges(table.game, "stark", "searoad-marches")


@pytest.mark.rule("small-council.16")
@pytest.mark.parametrize(("card", "strength"), [("margaery-tyrell", 3), (ALESTER, 2)])
def test_a_woman_has_one_more_strength(card, strength):
    table = fight(("stark", F), ("tyrell", F), laws=[laws.WOMEN])
    attack(table)
    play(table, RODRICK, card)
    assert table.strengths() == (2, strength)


@pytest.mark.rule("small-council.16")
def test_her_extra_strength_is_not_printed():
    table = fight(("greyjoy", F), ("tyrell", F), laws=[laws.WOMEN])
    attack(table)
    play(table, "balon-greyjoy", "margaery-tyrell")
    assert table.strengths() == (3, 2)


@pytest.mark.rule("small-council.17")
def test_the_official_women_are_those_of_the_rulebook():
    rules = set_up("thrones", "mother-of-dragons-essos", modules=["small-council", "dance-cards"])
    women = "Brienne|Melisandre|Cersei|Catelyn|Obara|Nymeria|Arianne|Asha|Margaery|Queen of Thorns|Lysa|Anya"
    women += "|Alayne|Daenerys|Missandei"
    assert set(rules[FEMALE]) == {
        name for name, card in rules[HOUSE_CARDS].items() if re.match(women, card.name)
    }


@pytest.mark.rule("small-council.17")
@pytest.mark.parametrize(
    ("module", "woman"),
    [
        ("fan-decks", "sansa-stark-fan"),
        ("roberts-rebellion", "lysa-tully-rr2"),
        ("roberts-rebellion-roles", "elia-rr"),
    ],
)
def test_other_decks_mark_their_own_women(module, woman):
    rules = set_up("thrones", modules=[module])
    assert woman in rules[FEMALE]
    assert all(rules.words.name(card) != card for card in rules[FEMALE])


@pytest.mark.rule("small-council.18")
def test_supply_is_counted_at_clean_up():
    table = council(laws=[laws.TAXES])
    table.put("lannister", "stoney-sept", F, F, F)
    table.state.homes.pop("lannisport")
    table.run(harvest_tax())
    assert (table.state.houses["lannister"].supply, len(table.units("stoney-sept"))) == (0, 2)


@pytest.mark.rule("small-council.19")
def test_a_lasting_term_holds_without_the_campaign():
    table = in_session()
    assert terms.TOURNAMENT not in table.options("stark", {"action": ENACT, "bill": laws.LASTING_TERM})
    enact(table, laws.LASTING_TERM, terms.STORM_OF_SWORDS)
    table.state.round = 7
    table.put("stark", "stoney-sept", F, order="march")
    table.put("tyrell", "blackwater", F)
    attack(table)
    play(table, RODRICK, ALESTER)
    assert table.strengths() == (3, 2)


@pytest.mark.rule("small-council.19")
@pytest.mark.parametrize(("term", "question"), [(terms.TOURNAMENT, "enter"), (terms.SWEET_REVENGE, "accuse")])
def test_a_lasting_event_ends_the_council_step(term, question):
    table = council("gold", laws=[Law(laws.LASTING_TERM, term)], bare=False)
    table.run(council_step())
    kinds = [kind for _, kind in table.play_defaults()]
    assert kinds[kinds.index("chains") + 1] == question


def test_the_terms_are_in_the_rulebook_of_a_table_without_the_campaign():
    rules = set_up("thrones", modules=["small-council"])
    html = "".join(chapter.html for chapter in chapters(tuple(rules.rulebooks.items())))
    assert all(f'<tr id="{term.rule}"' in html for term in terms.TERMS.values())


def truce(accepted):
    table = council(laws=[laws.TRUCES])
    table.put("lannister", "stoney-sept", F, order="march")
    table.put("lannister", "lannisport", F, order="march-minus-one")
    table.put("stark", "harrenhal", F, order="march")
    table.put("stark", "riverrun", F, order="march-minus-one")
    table.run(marches(), truces_lapse())
    table.answer("lannister", "stark")
    table.answer("stark", accepted)
    table.march("lannisport", {})
    table.answer("stark", None)
    return table


def can_attack(table, origin):
    return "stoney-sept" in table.options("stark", {"from": origin, "moves": [{"units": [F]}]})


@pytest.mark.rule("small-council.20")
def test_a_truce_binds_until_the_payers_next_march_turn():
    assert can_attack(truce(False), "harrenhal")
    table = truce(True)
    assert (table.game.power("lannister"), table.game.power("stark")) == (4, 6)
    assert not can_attack(table, "harrenhal")
    table.march("harrenhal", {})
    table.answer("lannister", None)
    table.march("stoney-sept", {})
    table.answer("stark", None)
    assert can_attack(table, "riverrun")


@pytest.mark.rule("small-council.20")
def test_a_truce_forbids_support_against_the_payer_and_ends_with_the_marches():
    table = fight(("lannister", F), ("tyrell", F), laws=[laws.TRUCES])
    table.put("stark", "harrenhal", F, order="support")
    table.run(marches(), truces_lapse())
    table.answer("lannister", "stark")
    table.answer("stark", True)
    table.march("stoney-sept", {"blackwater": [F]})
    assert table.options("stark") == [None, "lannister"]
    table.play_defaults()
    assert chamber(table).sitting.truces == []


@pytest.mark.rule("small-council.21", "small-council.40", "small-council.10")
def test_a_star_is_bought_last_of_all():
    """The rulebook's second example."""
    table = council("gold-market", laws=[laws.STARS_FOR_SALE])
    purse(table, baratheon=0)
    table.run(council_step(), stars_for_sale())
    table.play_defaults(until="buy-a-star")
    assert stars(table.game, "stark") == 4
    table.answer("lannister", False)
    table.answer("stark", True)
    assert (stars(table.game, "stark"), table.game.power("stark")) == (5, 4)
    steps = [step.name for step in table.match.rules.schedules[game_round.name]]
    after = steps.index(westeros_phase.name) + 1
    assert steps[after : after + 2] == [council_step.name, stars_for_sale.name]


@pytest.mark.rule("small-council.22")
def test_the_royal_star_needs_a_game_without_vassals():
    table = council(players=3, scenario="mother-of-dragons")
    king = table.game.holder("iron-throne")
    before = stars(table.game, king)
    chamber(table).laws = [Law(laws.ROYAL_STAR)]
    assert stars(table.game, king) == before


@pytest.mark.rule("small-council.23")
@pytest.mark.parametrize(
    ("votes", "passes"),
    [
        ({"lannister": True, "stark": True}, True),
        ({"lannister": False, "stark": False}, False),
        ({"lannister": False, "stark": True, "baratheon": True}, True),
        ({"lannister": False, "stark": True, "baratheon": False}, False),
    ],
)
def test_a_new_law_needs_a_vote_of_the_players_with_titles_and_the_throne_settles_a_tie(votes, passes):
    table = in_session(laws.VOTING, titles={HAND: "lannister", COIN: "lannister"})
    enact(table, laws.WOMEN)
    for house, aye in votes.items():
        table.answer(house, aye)
    assert (laws.WOMEN in enacted(table), table.asked) == (passes, [])


@pytest.mark.rule("small-council.53")
def test_a_minor_law_is_shown_as_it_was_written_and_counts_among_the_three():
    table = in_session(laws.WOMEN, laws.TAXES)
    assert refused(table, "stark", {"action": ENACT, "bill": "minor-law-1", "wording": "x" * 281})
    enact(table, "minor-law-1", " \n")
    assert len(enacted(table)) == 2
    enact(table, "minor-law-1", "No {house} may say <b>winter</b>.")
    assert panel(table, "laws", "tyrell").cards[2].text == "“No {house} may say <b>winter</b>.”"
    assert "Stark enacts Minor law 1: “No {house} may say <b>winter</b>.”" in table.log()
    table.run(legislate())
    assert table.options("stark") == [None, REPEAL, SUSPEND]


@pytest.mark.rule("small-council.53")
def test_minor_laws_can_be_switched_off():
    table = in_session(options={"small-council.own-laws": False})
    assert table.options("stark", {"action": ENACT}) == list(laws.BOOK)


@pytest.mark.parametrize("bot", ["random", "standard"])
@pytest.mark.slow
def test_a_whole_game_uses_the_titles(bot):
    played = play_game(set_up("thrones", modules=["small-council"]), Plan(bots("thrones")[bot]), 1)
    assert played.fault == ""
    assert {"small-council.boon", "small-council.business", "small-council.promote"} <= set(played.questions)


def test_neither_a_title_nor_a_law_about_raids_touches_a_bribe():
    table = council("special-units", titles={REGENT: "tyrell"}, laws=[laws.SEA_FIRE])
    table.put("lannister", "stoney-sept", F)
    table.put("tyrell", "blackwater", F, order="consolidate-power")
    table.put("stark", "harrenhal", F)
    purse(table, lannister=20)
    assert set(for_sale(table.game, "lannister", "stoney-sept")) == {
        "blackwater/tyrell/footman",
        "harrenhal/stark/footman",
    }


@pytest.mark.parametrize(("most", "room"), [(1, False), (2, True)])
def test_the_size_of_the_book_is_an_option(most, room):
    table = in_session(laws.WOMEN, options={"small-council.most-laws": most})
    assert (ENACT in table.options("stark")) == room
