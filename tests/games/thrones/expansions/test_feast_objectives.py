"""Every objective card: met, narrowly missed, and its points for each house."""

import pytest

from moothall.games.thrones.steps.westeros import westeros_card
from tests.games.thrones.battles import SHIP, F, K, hold_only, refused
from tests.games.thrones.expansions.crows import EYRIE_PORT, cards, deal, empty_board, hold, points, score
from tests.games.thrones.shortcuts import panel

HOUSES = ["arryn", "baratheon", "lannister", "stark"]
HOMES = {"arryn": "the-eyrie", "baratheon": "dragonstone", "lannister": "lannisport", "stark": "winterfell"}
CLAW, LANDING, MOUNTAINS = "crackclaw-point", "kings-landing", "the-mountains-of-the-moon"


def rival(house):
    return "baratheon" if house == "stark" else "stark"


# Each of these gives a function that arranges the table for the house that holds the card.


def holding(*areas, theirs=()):
    def arrange(table, house):
        hold(table, house, *areas)
        hold(table, rival(house), *theirs)

    return arrange


def homeless(*areas, theirs=()):
    """Without the homes, which differ, every house starts level."""

    def arrange(table, house):
        table.state.homes = {}
        holding(*areas, theirs=theirs)(table, house)

    return arrange


def tokens(*areas, theirs=()):
    def arrange(table, house):
        table.state.power_tokens = dict.fromkeys(areas, house) | dict.fromkeys(theirs, rival(house))

    return arrange


def army(area, *kinds):
    return lambda table, house: table.put(house, area, *kinds)


def placed(track, place):
    def arrange(table, house):
        table.state.tracks[track].remove(house)
        table.state.tracks[track].insert(place, house)

    return arrange


def trailing(lowest):
    def arrange(table, house):
        cards(table).points = dict.fromkeys(HOUSES, 3) | {house: 1, rival(house): lowest}

    return arrange


def cards_left(count):
    return lambda table, house: hold_only(table, house, *table.state.houses[house].hand[:count])


def invading(table, house):
    hold(table, house, HOMES[rival(house)])


def both(*parts):
    return lambda table, house: [part(table, house) for part in parts]


def all_of(*areas):
    """Met with units or with power tokens, and missed for want of any one."""
    short = [holding(*(other for other in areas if other != area), theirs=[area]) for area in areas]
    return [holding(*areas), tokens(*areas)], short


def first_on(track):
    return [placed(track, 0)], [placed(track, 1)]


BARRELS = ["blackwater", "lannisport"]
KNIGHTS = both(army("blackwater", K, K), army("karhold", K), army("the-twins", K))
CROWNS = [LANDING, "karhold", "stoney-sept"]
SEAS = ["sunset-sea", "bay-of-ice", "blackwater-bay"]

# The card, its rule, its points for Arryn, Baratheon, Lannister and Stark, and ways to meet and to miss it.
OBJECTIVES = [
    ("a-firm-grip", "TX.objective.5", (2, 1, 1, 3), *all_of("kingswood", CLAW)),
    ("a-mountainous-task", "TX.objective.6", (0, 3, 4, 3), *all_of("the-eyrie")),
    ("a-riper-fruit", "TX.objective.7", (1, 2, 2, 0), *all_of("winterfell")),
    (
        "a-stalwart-position",
        "TX.objective.8",
        (3, 2, 1, 1),
        [homeless("riverrun", "seagard", theirs=[LANDING, "harrenhal", CLAW])],
        [homeless("riverrun", "harrenhal", theirs=[LANDING])],
    ),
    (
        "ample-harvest",
        "TX.objective.9",
        (2, 1, 1, 1),
        [homeless(*BARRELS, "seagard"), homeless(*BARRELS, "seagard", "riverrun")],
        [homeless(*BARRELS)],
    ),
    ("arbor-gold", "TX.objective.10", (4, 2, 1, 2), *all_of("the-arbor")),
    ("backdoor-politics", "TX.objective.11", (2, 2, 2, 2), [trailing(2)], [trailing(1), trailing(0)]),
    (
        "cavalry-charge",
        "TX.objective.12",
        (1, 1, 1, 1),
        [both(KNIGHTS, army("kingswood", K))],
        [both(KNIGHTS, army("kingswood", F))],
    ),
    (
        "crossing-guard",
        "TX.objective.13",
        (1, 1, 1, 1),
        [holding("seagard", "the-twins"), holding(CLAW, MOUNTAINS)],
        [holding("the-twins", MOUNTAINS), holding("seagard", CLAW)],
    ),
    (
        "extend-your-reach",
        "TX.objective.14",
        (2, 1, 1, 1),
        [holding(*SEAS[:2], theirs=[SEAS[2], "white-harbor", "port-of-white-harbor"])],
        [holding(SEAS[0], "white-harbor", "port-of-white-harbor", theirs=[SEAS[2]])],
    ),
    (
        "friendly-confines",
        "TX.objective.15",
        (1, 1, 1, 1),
        [homeless("harrenhal", CLAW, theirs=["moat-cailin", "riverrun", "seagard"])],
        [homeless("harrenhal", "riverrun", theirs=["moat-cailin"])],
    ),
    ("hold-court", "TX.objective.16", (2, 1, 1, 4), *all_of(LANDING)),
    ("home-invasion", "TX.objective.17", (1, 1, 1, 1), [invading], [holding(LANDING, "storms-end")]),
    (
        "land-grab",
        "TX.objective.18",
        (1, 2, 1, 1),
        [both(tokens("karhold", "the-twins"), holding(theirs=["kingswood", *SEAS]))],
        [holding("karhold", *SEAS, theirs=["kingswood"])],
    ),
    (
        "mercantile-ventures",
        "TX.objective.19",
        (2, 1, 1, 1),
        [homeless("white-harbor", "storms-end", theirs=["lannisport", "port-of-lannisport"])],
        [homeless("white-harbor", "port-of-white-harbor", "the-eyrie", theirs=["lannisport"])],
    ),
    (
        "naval-superiority",
        "TX.objective.20",
        (1, 1, 1, 1),
        [both(holding(SEAS[0], "storms-end", theirs=SEAS[1:]), army("port-of-storms-end", SHIP, SHIP))],
        [holding(SEAS[0], "karhold", theirs=[SEAS[1]])],
    ),
    (
        "nothing-but-ghosts",
        "TX.objective.21",
        (1, 1, 1, 1),
        [both(holding("harrenhal", LANDING, theirs=["riverrun"]), tokens("blackwater"))],
        [
            army("harrenhal", F, F),
            tokens("harrenhal"),
            holding(theirs=["harrenhal"]),
            *(holding("harrenhal", area) for area in ("riverrun", "stoney-sept", "blackwater", CLAW)),
        ],
    ),
    (
        "protect-the-neck",
        "TX.objective.22",
        (1, 4, 1, 1),
        *all_of("flints-finger", "greywater-watch", "seagard"),
    ),
    (
        "pull-the-weeds",
        "TX.objective.23",
        (2, 1, 1, 2),
        *all_of("blackwater", "the-reach", "searoad-marches"),
    ),
    (
        "spreading-the-wealth",
        "TX.objective.24",
        (1, 1, 1, 1),
        [tokens("karhold"), tokens("karhold", "the-twins", theirs=["kingswood"])],
        [tokens(), both(tokens("karhold", theirs=["kingswood"]), holding("the-twins"))],
    ),
    ("stop-the-storm", "TX.objective.25", (1, 0, 1, 3), *all_of("storms-end")),
    (
        "support-the-crown",
        "TX.objective.26",
        (1, 1, 1, 2),
        [both(army(CLAW, F, F, K), holding(theirs=[LANDING])), both(army(CLAW, F, F, F), tokens(LANDING))],
        [
            army(CLAW, K, K),
            both(army(CLAW, F, F, F), army(LANDING, F)),
            both(army(CLAW, F, F, F, F), holding(*BARRELS, "seagard")),
        ],
    ),
    ("take-the-black", "TX.objective.27", (1, 1, 2, 1), *all_of("castle-black")),
    ("the-blade", "TX.objective.28", (1, 1, 1, 0), *first_on("fiefdoms")),
    ("the-final-hour", "TX.objective.29", (1, 1, 1, 1), [cards_left(1)], [cards_left(2), cards_left(6)]),
    (
        "the-peoples-chosen",
        "TX.objective.30",
        (1, 1, 1, 1),
        [homeless(*CROWNS, "the-twins"), homeless(*CROWNS, "the-twins", "the-arbor")],
        [homeless(*CROWNS, "blackwater")],
    ),
    ("the-raven", "TX.objective.31", (0, 1, 1, 1), *first_on("kings-court")),
    ("the-throne", "TX.objective.32", (1, 0, 1, 1), *first_on("iron-throne")),
]

every_card = pytest.mark.parametrize(
    ("card", "worth", "met", "missed"),
    [pytest.param(card, *rest, id=card, marks=pytest.mark.rule(rule)) for card, rule, *rest in OBJECTIVES],
)


def asked_to_score(card, house, arrange, **setup):
    table = empty_board(**setup)
    deal(table, **{house: [card]})
    arrange(table, house)
    score(table)
    while table.asked[0][1] == "score-special":
        table.answer(table.asked[0][0], False)
    assert table.asked == [(house, "score-objective")]
    return table


def gained(table, house, card):
    before = points(table).get(house, 0)
    table.answer(house, card)
    return points(table).get(house, 0) - before


@pytest.mark.rule("TX.feast.9")
def test_the_deck_is_these_twenty_eight_cards():
    dealt = sorted(card.face for card in cards(empty_board()).deck)
    assert (dealt, len(dealt)) == (sorted(row[0] for row in OBJECTIVES), 28)


@every_card
def test_an_objective_that_is_met_gives_each_house_its_points(card, worth, met, missed):
    for arrange in met:
        assert tuple(gained(asked_to_score(card, house, arrange), house, card) for house in HOUSES) == worth


@pytest.mark.rule("TX.scoring.10")
@every_card
def test_an_objective_that_is_narrowly_missed_cannot_be_scored(card, worth, met, missed):
    for arrange in missed:
        for house in ("arryn", "stark"):
            assert refused(asked_to_score(card, house, arrange), house, card) == "TX.scoring.4"


@pytest.mark.rule("TX.objective.11")
@pytest.mark.parametrize("scored", ["special", "card", None])
def test_backdoor_politics_counts_the_points_already_scored_this_round(scored):
    table = empty_board()
    cards(table).points |= {"baratheon": 1, "arryn": 1}
    hold(table, "lannister", LANDING)
    deal(table, lannister=["hold-court"], stark=["backdoor-politics"])
    score(table)
    table.answer("lannister", scored == "special")
    table.answer("lannister", "hold-court" if scored == "card" else None)
    assert ("backdoor-politics" in table.options("stark")) == bool(scored)


@pytest.mark.rule("TX.feast.6")
@pytest.mark.parametrize("house", ["arryn", "stark"])
def test_with_the_eyrie_port_mercantile_ventures_is_worth_one_to_arryn_too(house):
    table = asked_to_score("mercantile-ventures", house, holding("white-harbor"), options=EYRIE_PORT)
    assert gained(table, house, "mercantile-ventures") == 1


@pytest.mark.rule("TX.feast.6")
@pytest.mark.parametrize(("options", "worth"), [(None, 2), (EYRIE_PORT, 1)])
def test_mercantile_ventures_shows_what_it_is_worth_in_this_game(options, worth):
    table = empty_board(options=options)
    deal(table, arryn=["mercantile-ventures"], stark=["the-raven"])
    table.run(westeros_card("shifting-ambitions"))
    table.answer("arryn", "mercantile-ventures")
    table.answer("stark", "the-raven")
    assert f"Arryn {worth}, Baratheon 1" in panel(table, "objective-pool").cards[0].text


def power(amount):
    def arrange(table, house):
        table.state.houses[house].power = amount

    return arrange


CASTLES = ["white-harbor", "moat-cailin", "seagard", "flints-finger"]


@pytest.mark.parametrize(
    ("rule", "house", "arrange", "met"),
    [
        ("TX.objective.1", "arryn", power(6), True),
        ("TX.objective.1", "arryn", power(5), False),
        ("TX.objective.1", "arryn", both(power(6), holding(theirs=["the-eyrie"])), False),
        ("TX.objective.2", "baratheon", holding(LANDING), True),
        ("TX.objective.2", "baratheon", holding("kingswood"), False),
        ("TX.objective.2", "baratheon", holding(LANDING, theirs=["dragonstone"]), False),
        ("TX.objective.3", "lannister", tokens(LANDING), True),
        ("TX.objective.3", "lannister", holding("blackwater"), False),
        ("TX.objective.3", "lannister", holding(LANDING, theirs=["lannisport"]), False),
        ("TX.objective.4", "stark", holding(*CASTLES), True),
        ("TX.objective.4", "stark", holding(*CASTLES, "riverrun"), True),
        ("TX.objective.4", "stark", holding(*CASTLES[:3], "karhold"), False),
        ("TX.objective.4", "stark", holding(*CASTLES, "riverrun", theirs=["winterfell"]), False),
    ],
)
def test_a_special_objective_is_worth_one_point_when_met(rule, house, arrange, met):
    table = empty_board()
    arrange(table, house)
    score(table)
    assert table.asked == [(house, "score-special")] * met
    if met:
        table.answer(house, True)
    assert points(table) == ({house: 1} if met else {})
