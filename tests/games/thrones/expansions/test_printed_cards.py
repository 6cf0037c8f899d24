"""The numbers on the expansions' house cards, and who holds which deck."""

import pytest

from moothall.games.thrones.hands import HOUSE_CARDS
from moothall.games.thrones.testing import Table

# By house and deck: strength, swords and fortifications.
PRINTED = {
    ("lannister", "dwd"): {
        "ser-jaime-lannister-dwd": (4, 1, 1),
        "ser-kevan-lannister-dwd": (3, 0, 1),
        "daven-lannister": (2, 1, 0),
        "ser-ilyn-payne": (2, 0, 0),
        "cersei-lannister-dwd": (1, 0, 1),
        "ser-addam-marbrand": (1, 0, 0),
        "qyburn": (0, 0, 0),
    },
    ("stark", "dwd"): {
        "roose-bolton-dwd": (4, 1, 0),
        "ramsay-bolton": (3, 0, 0),
        "black-walder": (2, 1, 0),
        "steelshanks-walton": (2, 0, 1),
        "damon-dance-for-me": (1, 1, 0),
        "walder-frey": (1, 0, 0),
        "reek": (0, 0, 0),
    },
    ("baratheon", "dwd"): {
        "stannis-baratheon-dwd": (4, 0, 0),
        "jon-snow": (3, 0, 0),
        "melisandre-dwd": (2, 0, 0),
        "bastard-of-nightsong": (2, 0, 1),
        "ser-davos-seaworth-dwd": (1, 1, 1),
        "ser-axell-florent": (1, 1, 0),
        "mance-rayder": (0, 0, 0),
    },
    ("greyjoy", "dwd"): {
        "euron-crows-eye-dwd": (4, 0, 0),
        "victarion-greyjoy-dwd": (3, 2, 0),
        "asha-greyjoy-dwd": (2, 0, 1),
        "rodrik-the-reader": (2, 0, 0),
        "qarl-the-maid": (1, 0, 0),
        "ser-harras-harlaw": (1, 1, 0),
        "aeron-damphair-dwd": (0, 0, 0),
    },
    ("martell", "dwd"): {
        "doran-martell-dwd": (4, 0, 0),
        "areo-hotah-dwd": (3, 0, 2),
        "bastard-of-godsgrace": (2, 0, 1),
        "big-man": (2, 1, 0),
        "ser-gerris-drinkwater": (1, 0, 0),
        "quentyn-martell": (1, 0, 0),
        "nymeria-sand-dwd": (0, 1, 1),
    },
    ("tyrell", "dwd"): {
        "mace-tyrell-dwd": (4, 1, 1),
        "randyll-tarly-dwd": (3, 2, 0),
        "willas-tyrell": (2, 0, 1),
        "ser-jon-fossoway": (2, 1, 0),
        "queen-of-thorns-dwd": (1, 0, 0),
        "paxter-redwyne": (1, 0, 0),
        "margaery-tyrell-dwd": (0, 0, 0),
    },
    ("arryn", "ffc"): {
        "bronze-yohn-royce-ffc": (4, 0, 0),
        "littlefinger": (3, 0, 0),
        "nestor-royce": (2, 0, 2),
        "lyn-corbray": (2, 1, 0),
        "alayne-stone": (1, 0, 0),
        "lothor-brune": (1, 1, 1),
        "lysa-arryn-ffc": (0, 0, 0),
    },
    ("arryn", "mod"): {
        "lysa-arryn-mod": (4, 0, 0),
        "bronze-yohn-royce-mod": (3, 1, 2),
        "ser-vardis-egen": (2, 0, 0),
        "harry-hardyng": (2, 1, 0),
        "godric-borrell": (1, 0, 0),
        "anya-waynwood": (1, 0, 0),
        "robert-arryn": (0, 0, 0),
    },
    ("targaryen", "mod-a"): {
        "khal-drogo": (4, 0, 0),
        "arstan-whitebeard": (3, 1, 1),
        "xaro-xhoan-daxos": (2, 0, 0),
        "ser-jorah-mormont": (2, 1, 1),
        "daenerys-targaryen-a": (1, 0, 0),
        "viserys-targaryen": (1, 0, 0),
        "illyrio-mopatis": (0, 0, 0),
    },
    ("targaryen", "mod-b"): {
        "daenerys-targaryen-b": (4, 0, 0),
        "daario-naharis": (3, 1, 0),
        "grey-worm": (2, 1, 1),
        "strong-belwas": (2, 2, 0),
        "captain-groleo": (1, 0, 0),
        "rakharo": (1, 0, 0),
        "missandei": (0, 0, 0),
    },
}
SIX = [house for house, deck in PRINTED if deck == "dwd"]
ESSOS = "mother-of-dragons-essos"
DEALT_IN = {
    "dwd": {"players": 6, "scenario": "a-dance-with-dragons"},
    "ffc": {"players": 4, "scenario": "a-feast-for-crows"},
    "mod": {"players": 7, "scenario": "mother-of-dragons"},
    "mod-a": {"players": 8, "scenario": ESSOS},
    "mod-b": {"players": 8, "scenario": ESSOS, "options": {f"{ESSOS}.targaryen-deck": "second"}},
}


def hand(table, house):
    cards = {name: table.game.rules[HOUSE_CARDS][name] for name in table.state.houses[house].hand}
    return {name: (card.strength, card.swords, card.fortifications) for name, card in cards.items()}


@pytest.mark.rule("TX.dance.1", "TX.dance.2", "TX.feast.1")
@pytest.mark.parametrize(("house", "deck"), PRINTED)
def test_each_house_holds_the_seven_printed_cards_of_its_deck(house, deck):
    assert hand(Table(**DEALT_IN[deck]), house) == PRINTED[house, deck]


@pytest.mark.rule("dance-cards.1", "TX.dance.2")
@pytest.mark.parametrize(
    ("scenario", "players", "others"),
    [
        (None, 3, {}),
        (None, 6, {}),
        ("a-feast-for-crows", 4, {"arryn": "ffc"}),
        ("mother-of-dragons", 7, {"arryn": "ffc"}),
        (ESSOS, 8, {"arryn": "ffc", "targaryen": "mod-b"}),
    ],
)
def test_the_second_decks_go_whole_to_the_base_houses_of_any_scenario(scenario, players, others):
    table = Table(players, ["dance-cards"], scenario=scenario)
    for house in table.state.houses:
        assert hand(table, house) == PRINTED[house, "dwd" if house in SIX else others[house]]
