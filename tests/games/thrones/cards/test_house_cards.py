import pytest

from moothall.games.thrones.hands import HOUSE_CARDS
from moothall.games.thrones.testing import Table
from tests.games.thrones.battles import (
    ALESTER,
    RODRICK,
    SIEGE,
    K,
    attack,
    battle,
    finish,
    icons,
    play,
    strengths,
)

# Strength, swords and fortifications.
PRINTED = {
    "baratheon": {
        "stannis-baratheon": (4, 0, 0),
        "renly-baratheon": (3, 0, 0),
        "ser-davos-seaworth": (2, 0, 0),
        "brienne-of-tarth": (2, 1, 1),
        "salladhor-saan": (1, 0, 0),
        "melisandre": (1, 1, 0),
        "patchface": (0, 0, 0),
    },
    "lannister": {
        "tywin-lannister": (4, 0, 0),
        "ser-gregor-clegane": (3, 3, 0),
        "ser-jaime-lannister": (2, 1, 0),
        "the-hound": (2, 0, 2),
        "ser-kevan-lannister": (1, 0, 0),
        "tyrion-lannister": (1, 0, 0),
        "cersei-lannister": (0, 0, 0),
    },
    "stark": {
        "eddard-stark": (4, 2, 0),
        "robb-stark": (3, 0, 0),
        "roose-bolton": (2, 0, 0),
        "greatjon-umber": (2, 1, 0),
        "ser-rodrick-cassel": (1, 0, 2),
        "the-blackfish": (1, 0, 0),
        "catelyn-stark": (0, 0, 0),
    },
    "martell": {
        "the-red-viper": (4, 2, 1),
        "areo-hotah": (3, 0, 1),
        "darkstar": (2, 1, 0),
        "obara-sand": (2, 1, 0),
        "arianne-martell": (1, 0, 0),
        "nymeria-sand": (1, 0, 0),
        "doran-martell": (0, 0, 0),
    },
    "greyjoy": {
        "euron-crows-eye": (4, 1, 0),
        "victarion-greyjoy": (3, 0, 0),
        "balon-greyjoy": (2, 0, 0),
        "theon-greyjoy": (2, 0, 0),
        "dagmar-cleftjaw": (1, 1, 1),
        "asha-greyjoy": (1, 0, 0),
        "aeron-damphair": (0, 0, 0),
    },
    "tyrell": {
        "mace-tyrell": (4, 0, 0),
        "ser-loras-tyrell": (3, 0, 0),
        "randyll-tarly": (2, 1, 0),
        "ser-garlan-tyrell": (2, 2, 0),
        "margaery-tyrell": (1, 0, 1),
        "alester-florent": (1, 0, 1),
        "queen-of-thorns": (0, 0, 0),
    },
}
# What their own text adds to two cards in a plain, unsupported defence.
ADDED = {"nymeria-sand": (0, 0, 1), "asha-greyjoy": (0, 2, 1)}


@pytest.mark.parametrize("house", PRINTED)
def test_each_house_holds_its_seven_printed_cards(house):
    table = Table()
    cards = {name: table.game.rules[HOUSE_CARDS][name] for name in table.state.houses[house].hand}
    assert {name: (c.strength, c.swords, c.fortifications) for name, c in cards.items()} == PRINTED[house]


@pytest.mark.rule("T.combat.9", "T.timing.12")
@pytest.mark.parametrize(("house", "card"), [(house, card) for house in PRINTED for card in PRINTED[house]])
def test_a_card_brings_its_printed_numbers_to_a_combat(house, card):
    enemy, plain = ("stark", RODRICK) if house == "tyrell" else ("tyrell", ALESTER)
    table = battle((enemy, K), (house, SIEGE))
    attack(table)
    play(table, plain, card)
    finish(table)
    expected = tuple(map(sum, zip(PRINTED[house][card], ADDED.get(card, (0, 0, 0)), strict=True)))
    assert (strengths(table)[1], *icons(table, house)) == expected
