"""The fan-made decks. The tracks at the start are listed in `battles`."""

import pytest

from moothall.engine import BadSetup, set_up
from moothall.engine.checks import check_match
from moothall.games.thrones.cards.westeros import collect_power
from moothall.games.thrones.common.cards.decks import swap_deck
from moothall.games.thrones.common.money.debts import pay_interest
from moothall.games.thrones.hands import HOUSE_CARDS
from moothall.games.thrones.modules.diplomacy_module import treasury
from moothall.games.thrones.modules.fan_decks import module
from moothall.games.thrones.modules.gold_market.loans import market_turn
from moothall.games.thrones.state import Garrison
from moothall.games.thrones.steps.consolidate import consolidation
from moothall.games.thrones.steps.raid import raids
from moothall.games.thrones.steps.round import game_round, planning_phase
from moothall.games.thrones.testing import Table
from tests.games.thrones.battles import BLADE, SHIP, F, K, finish, icons, lost, orders, refused
from tests.games.thrones.modules.staging import BANK, borrow, set_power

FANS = "fan-decks"
CARDS = {
    name.removesuffix("-fan"): card
    for options in (
        {},
        {
            "deck.stark": "tully",
            "deck.greyjoy": "braavos",
            "deck.tyrell": "volantis",
            "deck.martell": "slavers-bay",
        },
    )
    for name, card in set_up(
        "thrones", modules=[FANS], options={f"{FANS}.{k}": v for k, v in options.items()}
    )[HOUSE_CARDS].items()
    if name.endswith("-fan")
}
SEA, LAND = ("sunset-sea", "the-golden-sound"), ("stoney-sept", "blackwater")


def fan(*names):
    return [f"{name}-fan" if name in CARDS else name for name in names]


class Duel(Table):
    """A house with each card: Stark or Lannister, unless the card belongs elsewhere."""

    def __init__(self, attack, defence, where=LAND, units=((F,), (F,)), modules=(), official="", **options):
        self.cards, self.where, self.houses = [attack, defence], where, []
        decks = [
            CARDS[card].deck.removesuffix("-fan") if card in CARDS else "official" for card in self.cards
        ]
        spare = [house for house in ("stark", "lannister", "martell") if house not in [*decks, official]]
        for deck in decks:
            own = deck in ("stark", "lannister", "greyjoy", "tyrell", "baratheon", "martell")
            self.houses.append(deck if own else official if deck == "official" else spare.pop(0))
        options = {name.replace("_", "-"): value for name, value in options.items()}
        options |= {f"deck.{house}": deck for house, deck in zip(self.houses, decks, strict=True)}
        super().__init__(
            6, [FANS, *modules], options={f"{FANS}.{key}": value for key, value in options.items()}
        )
        self.state.used_tokens = [BLADE]
        self.put(self.houses[0], where[0], *units[0], order="march")
        self.put(self.houses[1], where[1], *units[1])

    def discard(self, house, *names):
        self.hold_only(house, *(card for card in self.state.houses[house].hand if card not in fan(*names)))
        return self

    def fight(self, **script):
        self.attack(self.where[1], self.where[0], **script)
        self.play_defaults(until="house-card")
        for house, card in zip(self.houses, fan(*self.cards), strict=True):
            self.answer(house, card)
        return self

    def side(self, number):
        """Its strength, swords and fortifications."""
        return self.strengths()[number], *icons(self, self.houses[number])


def at_sea(attack, defence, ships=(1, 1), **more):
    return Duel(attack, defence, SEA, [[SHIP] * count for count in ships], **more)


@pytest.mark.parametrize(
    ("rule", "card", "strength", "swords", "fortifications"),
    [
        ("fan-decks.9", "ralf-stonehouse", 2, 1, 0),
        ("fan-decks.10", "cragorn", 1, 0, 1),
        ("fan-decks.11", "nute-the-barber", 1, 1, 0),
        ("fan-decks.16", "brienne-of-tarth", 2, 1, 1),
        ("fan-decks.17", "garlan-tyrell", 1, 0, 1),
        ("fan-decks.18", "loras-tyrell", 1, 1, 0),
        ("fan-decks.20", "bloodbeard", 4, 1, 0),
        ("fan-decks.22", "goghor-the-giant", 2, 2, 0),
        ("fan-decks.23", "malazza", 2, 0, 1),
        ("fan-decks.24", "belaquo-bonebreaker", 1, 1, 0),
        ("fan-decks.30", "alios-qhaedar", 2, 1, 0),
        ("fan-decks.32", "baxos-zannar", 1, 0, 1),
        ("fan-decks.36", "the-mountain", 2, 2, 0),
        ("fan-decks.37", "ilyn-payne", 2, 1, 0),
        ("fan-decks.39", "joffrey-baratheon", 1, 0, 1),
        ("fan-decks.41", "rickard-karstark", 4, 1, 0),
        ("fan-decks.44", "greatjon-umber", 2, 2, 0),
        ("fan-decks.51", "bastard-of-nightsong", 2, 1, 0),
        ("fan-decks.53", "lomas-estermont", 1, 0, 1),
        ("fan-decks.54", "shireen-baratheon", 0, 0, 0),
        ("fan-decks.57", "obara-sand", 2, 1, 0),
        ("fan-decks.58", "nymeria-sand", 2, 0, 1),
        ("fan-decks.59", "areo-hotah", 1, 0, 2),
        ("fan-decks.60", "tyene-sand", 1, 1, 0),
        ("fan-decks.62", "edmure-tully", 4, 0, 1),
        ("fan-decks.65", "black-walder", 2, 1, 0),
        ("fan-decks.66", "hosteen-frey", 1, 1, 0),
        ("fan-decks.67", "karyl-vance", 1, 0, 1),
        ("fan-decks.70", "qarro-volentin", 3, 1, 1),
        ("fan-decks.72", "tormo-fregar", 2, 0, 1),
    ],
)
def test_a_card_without_text(rule, card, strength, swords, fortifications):
    its = CARDS[card]
    assert (its.strength, its.swords, its.fortifications, its.text) == (strength, swords, fortifications, "")
    assert its.rule == rule


@pytest.mark.rule("fan-decks.1", "fan-decks.2")
def test_who_gets_which_deck():
    options = {f"{FANS}.deck.stark": "braavos", f"{FANS}.deck.greyjoy": "official"}
    table = Table(4, [FANS, "dance-cards", "vassals"], options=options)
    hands = {house: own.hand for house, own in table.state.houses.items()}
    assert ("arya-stark-fan" in hands["stark"], "qyburn-fan" in hands["lannister"]) == (True, True)
    assert "qarl-the-maid" in hands["greyjoy"]
    assert [len(hands[house]) for house in ("stark", "lannister", "tyrell")] == [7, 7, 0]


@pytest.mark.rule("fan-decks.1")
@pytest.mark.parametrize("decks", [{"stark": "lannister"}, {"stark": "tully", "martell": "tully"}])
def test_a_deck_is_not_lent_or_shared(decks):
    with pytest.raises(BadSetup, match="deck"):
        set_up("thrones", modules=[FANS], options={f"{FANS}.deck.{h}": deck for h, deck in decks.items()})


@pytest.mark.rule("fan-decks.2")
def test_a_swap_only_refills_a_chosen_deck():
    table = Table(6, [FANS, "dance-cards"], options={f"{FANS}.deck.greyjoy": "official"})
    table.hold_only("stark", "jon-snow-fan")
    for house in ("stark", "greyjoy"):
        swap_deck(table.game, house, "base", "empty-hand")
    assert len([card for card in table.state.houses["stark"].hand if card.endswith("-fan")]) == 7
    assert "balon-greyjoy" in table.state.houses["greyjoy"].hand


@pytest.mark.parametrize(
    ("rule", "card", "where", "discards", "expected"),
    [
        ("fan-decks.6", "euron-crows-eye", SEA, [], (7, 2, 0)),
        ("fan-decks.6", "euron-crows-eye", LAND, [], (4, 0, 0)),
        (
            "fan-decks.13",
            "mace-tyrell",
            LAND,
            ["garlan-tyrell", "loras-tyrell", "renly-baratheon"],
            (4, 2, 0),
        ),
        ("fan-decks.21", "the-harpy", ("stoney-sept", "harrenhal"), [], (4, 0, 2)),
        ("fan-decks.21", "the-harpy", LAND, [], (3, 0, 0)),
        ("fan-decks.25", "khrazz", ("moat-cailin", "greywater-watch"), [], (2, 0, 0)),
        ("fan-decks.25", "khrazz", ("moat-cailin", "greywater-watch"), ["hizdahr-zo-loraq"], (3, 0, 0)),
        ("fan-decks.25", "khrazz", LAND, ["hizdahr-zo-loraq"], (1, 0, 0)),
        ("fan-decks.27", "malaquo-maegyr", LAND, [], (4, 2, 2)),
        ("fan-decks.29", "baelyx", ("moat-cailin", "the-twins"), [], (3, 0, 1)),
        ("fan-decks.5", "baelyx", LAND, [], (2, 0, 0)),
        ("fan-decks.34", "jaime-lannister", LAND, ["the-mountain", "ilyn-payne"], (4, 3, 0)),
        ("fan-decks.38", "cersei-lannister", LAND, [], (1, 0, 0)),
        ("fan-decks.45", "jon-snow", LAND, ["bran-stark"], (1, 1, 0)),
        ("fan-decks.56", "ellaria-sand", LAND, ["obara-sand", "tyene-sand", "areo-hotah"], (3, 2, 0)),
        ("fan-decks.55", "oberyn-martell", LAND, [], (4, 0, 0)),
    ],
)
def test_text_that_changes_strength_or_icons(rule, card, where, discards, expected):
    unit = SHIP if where == SEA else F
    duel = Duel(card, "lomas-estermont", where, ([unit], [unit]))
    duel.discard(duel.houses[0], *discards).fight()
    assert duel.side(0) == (1 + expected[0], *expected[1:])


@pytest.mark.rule("fan-decks.34", "fan-decks.38")
def test_the_lannisters_against_a_lower_house():
    assert Duel("cersei-lannister", "cragorn").fight().side(0) == (1 + 3, 0, 0)
    assert Duel("jaime-lannister", "cragorn").discard("lannister", "the-mountain").fight().side(0) == (
        5,
        0,
        0,
    )


@pytest.mark.rule("fan-decks.49", "fan-decks.52")
@pytest.mark.parametrize(
    ("card", "discards", "expected"),
    [
        ("davos-seaworth", [], (5, 0, 0)),
        ("davos-seaworth", ["shireen-baratheon"], (4, 0, 0)),
        ("axell-florent", [], (2, 0, 0)),
        ("axell-florent", ["shireen-baratheon"], (2, 2, 1)),
    ],
)
def test_where_shireen_is(card, discards, expected):
    assert Duel(card, "cragorn").discard("baratheon", *discards).fight().side(0) == expected


@pytest.mark.rule("fan-decks.7", "fan-decks.3")
@pytest.mark.parametrize(("against", "gained"), [("joffrey-baratheon", 2), ("jaime-lannister", 0)])
def test_victarion(against, gained):
    duel = at_sea("victarion", against, (2, 2)).fight()
    finish(duel)
    assert duel.game.power("greyjoy") == 5 + gained


@pytest.mark.rule("fan-decks.8")
def test_rodrik_reads_in_private_or_blunts_printed_swords():
    duel = Duel("rodrik-the-reader", "joffrey-baratheon")
    duel.stack("westeros-2", "clash-of-kings")
    duel.fight().play_defaults(until="rodrik-deck")
    duel.answer("greyjoy", "westeros-2")
    assert ["Clash of Kings" in " ".join(duel.log(seat)) for seat in ("greyjoy", "lannister")] == [
        True,
        False,
    ]
    for card, fallen in (("the-mountain", []), ("jaime-lannister", [F])):
        duel = Duel(card, "rodrik-the-reader", units=([K], [F])).discard("lannister", "ilyn-payne")
        duel.state.tracks["iron-throne"].sort(key=lambda house: house != "greyjoy")
        finish(duel.fight())
        assert lost(duel, "greyjoy") == fallen


@pytest.mark.rule("fan-decks.12")
def test_moqorro_as_in_the_example():
    duel = at_sea("moqorro", "joffrey-baratheon", (2, 3))
    set_power(duel, lannister=1)
    duel.fight()
    assert duel.asked == [("lannister", "moqorro-payment")]
    duel.play_defaults()
    assert (duel.units(SEA[1]), duel.units(SEA[0])) == (["lannister ship"], ["greyjoy ship routed"] * 2)
    assert (duel.game.power("lannister"), duel.game.power("greyjoy")) == (0, 3)


@pytest.mark.rule("fan-decks.14")
@pytest.mark.parametrize("attacking", [True, False])
def test_randyll_keeps_an_order_beyond_his_own(attacking):
    duel = Duel(*["randyll-tarly", "joffrey-baratheon"][:: 1 if attacking else -1])
    token = "support-plus-one" if attacking else "march"
    if attacking:
        duel.put("lannister", "blackwater", order=token)
    duel.put("tyrell", "oldtown", F, order=token)
    duel.fight().play_defaults(until="keep-order")
    duel.answer("tyrell", True)
    assert (duel.state.orders["blackwater"].house, orders(duel)["blackwater"]) == ("tyrell", token)
    check_match(duel.match, "tyrell", deep=False)


@pytest.mark.rule("fan-decks.15", "fan-decks.48")
@pytest.mark.parametrize(
    ("card", "defenders", "place"),
    [
        ("renly-baratheon", [F], 0),
        ("renly-baratheon", [K, K], 5),
        ("stannis-baratheon", [F], 0),
        ("stannis-baratheon", [K, K, K], 5),
    ],
)
def test_claims_to_the_throne(card, defenders, place):
    duel = Duel(card, "joffrey-baratheon", units=([F], defenders))
    duel.state.tracks["iron-throne"].sort(key=lambda house: house != "martell")
    finish(duel.fight())
    assert duel.state.tracks["iron-throne"].index(duel.houses[0]) == place


@pytest.mark.rule("fan-decks.19", "fan-decks.31")
@pytest.mark.parametrize("card", ["margaery-tyrell", "doniphos-paenymion"])
def test_swapping_places_after_a_loss(card):
    duel = Duel(card, "davos-seaworth").fight()
    house, before = duel.houses[0], duel.state.tracks["iron-throne"].index(duel.houses[0])
    duel.answer(house, "iron-throne")
    assert [duel.state.tracks["iron-throne"][place] for place in (0, before)] == [house, "baratheon"]


@pytest.mark.rule("fan-decks.26")
def test_hizdahr():
    duel = Duel("hizdahr-zo-loraq", "davos-seaworth").fight()
    assert duel.game.power("baratheon") == 5 - 3


@pytest.mark.rule("fan-decks.28")
def test_nyxos_settles_free_land():
    duel = Duel("nyxos-vhassar", "cragorn")
    duel.state.neutral_forces["kings-landing"] = 5
    duel.state.power_tokens["harrenhal"] = "tyrell"
    duel.fight().play_defaults(until="nyxos-area")
    assert {"kings-landing", "harrenhal"}.isdisjoint(duel.options("stark"))
    duel.answer("stark", "stoney-sept")
    assert (duel.game.controller("stoney-sept"), duel.game.power("stark")) == ("stark", 4)


@pytest.mark.rule("fan-decks.33")
def test_faeya_sends_the_attackers_back():
    duel = Duel("cragorn", "faeya-uros").fight()
    finish(duel)
    assert (duel.units("stoney-sept"), duel.units("blackwater")) == (["greyjoy footman"], [])


@pytest.mark.rule("fan-decks.35")
@pytest.mark.parametrize(("where", "gained"), [(("stoney-sept", "harrenhal"), 3), (LAND, 0)])
def test_kevan(where, gained):
    assert Duel("kevan-lannister", "euron-crows-eye", where).fight().game.power("lannister") == 5 + gained


@pytest.mark.rule("fan-decks.40")
def test_qyburn_copies_icons_or_text_but_no_strength():
    duel = (
        Duel("qyburn", "bran-stark")
        .discard("stark", "greatjon-umber", "jon-snow", "robb-stark", "rodrik-cassel")
        .fight()
    )
    assert duel.options("lannister") == [None, *fan("robb-stark", "greatjon-umber")]
    duel.answer("lannister", {"card": "greatjon-umber-fan", "part": "its-icons"})
    assert duel.side(0) == (1, 2, 0)
    duel = Duel("qyburn", "bran-stark").discard("stark", "robb-stark").fight()
    duel.answer("lannister", {"card": "robb-stark-fan", "part": "its-text"})
    assert (duel.side(0), duel.state.removed_cards) == ((1, 0, 0), ["qyburn-fan"])


@pytest.mark.rule("fan-decks.40")
def test_qyburn_is_this_card_in_official_text():
    duel = Duel("qyburn", "eddard-stark", official="stark").discard("stark", "roose-bolton")
    duel.discard("lannister", "the-mountain").fight()
    duel.answer("lannister", {"card": "roose-bolton", "part": "its-text"})
    assert len(duel.state.houses["lannister"].hand) == 7
    duel = Duel("qyburn", "dagmar-cleftjaw", official="greyjoy").discard("greyjoy", "aeron-damphair").fight()
    duel.answer("lannister", {"card": "aeron-damphair", "part": "its-text"})
    duel.answer("lannister", "jaime-lannister-fan")
    assert (duel.side(0)[0], duel.state.houses["lannister"].discards[0]) == (5, "qyburn-fan")


@pytest.mark.rule("fan-decks.42", "fan-decks.4")
@pytest.mark.parametrize(
    ("defenders", "gone", "falls"), [([F], 0, False), ([K, K], 3, True), ([K, K], 4, False)]
)
def test_robb_falls_unless_too_few_would_be_left(defenders, gone, falls):
    duel = Duel("robb-stark", "cragorn", units=([F], defenders))
    hand = duel.state.houses["stark"].hand
    duel.state.removed_cards, hand[7 - gone :] = hand[7 - gone :], []
    finish(duel.fight())
    assert ("robb-stark-fan" in duel.state.removed_cards) == falls


@pytest.mark.rule("fan-decks.47", "fan-decks.45")
def test_jon_rises_as_in_the_example():
    duel = Duel("jon-snow", "cragorn").discard("stark", "bran-stark")
    duel.state.houses["stark"].hand.remove("robb-stark-fan")
    duel.state.removed_cards.append("robb-stark-fan")
    assert duel.fight().side(0) == (1 + 4, 3, 0)


@pytest.mark.rule("fan-decks.43", "fan-decks.64")
@pytest.mark.parametrize("card", ["sansa-stark", "brynden-tully"])
@pytest.mark.parametrize(("backed", "theirs"), [(True, 2), (False, 5)])
def test_land_support_cancels_theirs(card, backed, theirs):
    duel = Duel(card, "cragorn")
    duel.put("greyjoy", "the-reach", K, order="support-plus-one")
    duel.put("stark", "harrenhal", F, order="support" if backed else None)
    assert duel.fight().strengths() == (3 + backed, theirs)


@pytest.mark.rule("fan-decks.46", "fan-decks.3")
@pytest.mark.parametrize(("card", "fallen"), [("bran-stark", []), ("sansa-stark", []), ("jon-snow", [F])])
def test_rodrik_cassel_guards_from_the_discards(card, fallen):
    duel = Duel("the-mountain", card, units=([K], [F])).discard("stark", "rodrik-cassel").fight()
    finish(duel)
    assert lost(duel, "stark") == fallen


@pytest.mark.rule("fan-decks.50", "fan-decks.52")
@pytest.mark.parametrize(
    ("card", "counts"), [("stannis-baratheon", 5), ("davos-seaworth", 0), ("axell-florent", 2)]
)
def test_the_pyre_as_in_the_example(card, counts):
    duel = Duel("melisandre", "cragorn").discard("baratheon", "shireen-baratheon").fight()
    duel.answer("baratheon", True)
    assert duel.side(0) == (1 + 3, 0, 0)
    finish(duel)
    duel.state.units = {}
    duel.put("baratheon", LAND[0], F, order="march")
    duel.put("greyjoy", LAND[1], F)
    duel.cards = [card, "nute-the-barber"]
    assert duel.fight().side(0) == (1 + counts, 0, 0)


@pytest.mark.rule("fan-decks.55")
def test_oberyn_avenges_a_loss_of_this_round_only():
    duel = Duel("doran-martell", "cragorn", units=([F], [K])).fight()
    duel.put("martell", "the-reach", F, order="march")
    duel.cards, duel.where = ["oberyn-martell", "nute-the-barber"], ("the-reach", "blackwater")
    assert duel.fight().side(0) == (1 + 6, 1, 0)
    finish(duel)
    duel.run(game_round(), until=planning_phase())
    assert module.state(duel.game).beaten == []


@pytest.mark.rule("fan-decks.61")
@pytest.mark.parametrize("card", ["tyrion-lannister", "ser-gregor-clegane", "the-hound"])
def test_doran_blanks_both_cards_before_anything_else(card):
    duel = Duel(card, "doran-martell", official="lannister", units=([K], [F])).fight()
    assert (duel.side(0), duel.side(1)) == ((2, 0, 0), (1, 0, 0))


@pytest.mark.rule("fan-decks.63")
def test_walder_places_a_banned_special_order():
    duel = Duel("walder-frey", "cragorn")
    duel.state.banned, duel.state.stars = ["consolidate-power"], []
    for area in ("winterfell", "karhold"):
        duel.put("stark", area, F, order="consolidate-power")
    duel.fight().play_defaults(until="walder-order")
    assert duel.options("stark") == [None, "special-consolidate-power"]
    duel.answer("stark", "special-consolidate-power")
    assert orders(duel)["blackwater"] == "special-consolidate-power"


@pytest.mark.rule("fan-decks.68", "fan-decks.5")
@pytest.mark.parametrize(
    ("where", "factor"), [(("stoney-sept", "riverrun"), 2), (("winterfell", "karhold"), 1)]
)
def test_roslin_doubles_behind_a_river(where, factor):
    duel = Duel("cragorn", "roslin-frey", where)
    duel.put("stark", where[1], order="defense-plus-one")
    duel.state.garrisons[where[1]] = Garrison("stark", 2)
    assert duel.fight().strengths()[1] == factor * (1 + 1 + 2)


@pytest.mark.rule("fan-decks.69")
def test_ferrego_as_in_the_example():
    duel = Duel("ferrego-antaryon", "cragorn").discard(
        "stark", "qarro-volentin", "arya-stark", "jaqen-hghar", "tycho-nestoris"
    )
    duel.fight().play_defaults(until="ferrego-cards")
    assert refused(duel, "stark", fan("qarro-volentin", "arya-stark")) == "fan-decks.69"
    assert duel.options("stark", fan("ferrego-antaryon")) == fan("tycho-nestoris")
    duel.answer("stark", fan("qarro-volentin", "jaqen-hghar", "tycho-nestoris"))
    assert sorted(duel.state.houses["stark"].discards) == fan("arya-stark", "ferrego-antaryon")


def arya_kills_euron(**options):
    duel = Duel("arya-stark", "euron-crows-eye", **options)
    set_power(duel, greyjoy=4, stark=9)
    duel.fight().answer("stark", True)
    duel.put("stark", "the-reach", F, order="march")
    duel.put("greyjoy", "blackwater", F)
    duel.cards, duel.where = ["jaqen-hghar", "rodrik-the-reader"], ("the-reach", "blackwater")
    return duel


@pytest.mark.rule("fan-decks.71", "fan-decks.73")
def test_arya_takes_a_life_and_jaqen_owes_it():
    duel = arya_kills_euron()
    assert (duel.state.removed_cards, duel.game.power("stark")) == (["euron-crows-eye-fan"], 5)
    duel.fight().play_defaults(until="jaqen-return")
    duel.answer("greyjoy", True)
    assert "euron-crows-eye-fan" in duel.state.houses["greyjoy"].hand
    assert (duel.state.removed_cards, duel.game.power("greyjoy")) == ([], 0)


@pytest.mark.rule("fan-decks.74")
def test_jaqen_can_be_bought_off():
    duel = arya_kills_euron(jaqen_buyoff=True)
    duel.fight().play_defaults(until="jaqen-buyoff")
    duel.answer("stark", True)
    assert "jaqen-return" not in [kind for _, kind in duel.play_defaults()]
    assert duel.game.power("stark") == 5 - 2


@pytest.mark.rule("fan-decks.75")
@pytest.mark.parametrize(("backed", "theirs"), [(True, 2), (False, 4)])
def test_ternesio(backed, theirs):
    duel = Duel("ternesio-terys", "cragorn", ("ironmans-bay", "sunset-sea"), ([SHIP], [SHIP]))
    duel.put("greyjoy", "west-summer-sea", SHIP, SHIP, order="support")
    duel.put("stark", "bay-of-ice", SHIP, order="support" if backed else None)
    assert duel.fight().strengths()[1] == theirs


def with_tycho(*modules):
    table = Table(6, [FANS, *modules], options={f"{FANS}.deck.tyrell": "braavos"})
    table.hold_only("tyrell", "arya-stark-fan")
    set_power(table, tyrell=5)
    return table


@pytest.mark.rule("fan-decks.76")
def test_tycho_lives_on_the_iron_banks_business():
    table = with_tycho(*BANK)
    borrow(table, "customs-officer")
    assert table.game.power("tyrell") == 5 + 2
    table.run(pay_interest())
    assert table.game.power("tyrell") == 5 + 2 + 1


@pytest.mark.rule("fan-decks.77")
def test_tycho_counts_the_loans_of_any_module():
    table = with_tycho("gold-market")
    table.run(market_turn("stark"))
    table.answer("stark", {"action": "take-loans", "loans": 1})
    assert table.game.power("tyrell") == 5 + 2
    table = with_tycho("diplomacy-module")
    before = table.game.power("tyrell")
    treasury.borrow(table.game, "stark")
    table.run(treasury.increase_debts())
    table.answer("stark", table.question("stark").form.default() | {treasury.REPAYMENTS[0]: 3})
    table.play_defaults()
    assert table.game.power("tyrell") == before + 2 + 1


@pytest.mark.rule("fan-decks.76", "fan-decks.77")
@pytest.mark.parametrize(("modules", "gained"), [(BANK, 0), ([], 1 + 1 + 2 + 1)])
def test_tycho_bars_other_income_only_where_there_are_loans(modules, gained):
    table = with_tycho(*modules)
    table.put("tyrell", "oldtown", F, order="consolidate-power")
    table.put("tyrell", "the-arbor", F, order="consolidate-power")
    table.put("tyrell", "highgarden", F, order="raid")
    table.put("martell", "the-reach", F, order="consolidate-power")
    table.run(raids(), consolidation())
    table.play_defaults()
    collect_power(table.game, with_ports=True)
    assert table.game.power("tyrell") == 5 + gained
