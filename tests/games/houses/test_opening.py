from fractions import Fraction

import pytest

from tests.games.houses.table import EVENTS, Table

ARCH = ["arch-marshal", "arch-treasurer", "arch-chamberlain", "arch-cupbearer"]


def three(options=None):
    return Table(options, A="fastdam", B="olm", C="dum")


def sizes(table):
    """How many faces each of the Opening's draws had."""
    return {draw.purpose.split("/")[1]: draw.size for draw in table.draws}


@pytest.mark.rule("H.setup.7", "H.prestige.8", "H.prestige.9", "H.court.13")
def test_example_5_income():
    table = Table(A="einzland prestigious prince-of-einzland", B="dum duke").open()
    assert table.prestige == {"A": 3, "B": 0}
    assert table.resolve().open(court=True).prestige == {"A": 6, "B": 0}
    table.order("A", court="denounce", denounce="B").resolve()
    assert table.question("A").prompt == "How do you cast your 2 votes at Court?"


@pytest.mark.rule("H.turn.3")
def test_the_opening_is_published_in_order_before_the_orders():
    table = Table(turn=3, A="fastdam prestigious", B="dum").at_peace("A", "B", 3).open(True, "deed", deed=2)
    assert table.log() == [
        "Turn 3",
        "The Blood Peace of A with B ends.",
        "Income in Prestige: A +2.",
        "Heads: the Emperor calls a Royal Court for the end of this Turn.",
        "Heroic Deed: B gains 5 Prestige.",
    ]


@pytest.mark.rule("H.court.1", "H.court.2", "H.basics.2")
def test_example_9_a_fair_coin_calls_a_court_but_never_twice_running():
    def chance(turn, heads=()):
        """Of a Court in that Turn, over every way that the coins could fall."""
        if len(heads) < turn:
            return (chance(turn, (*heads, True)) + chance(turn, (*heads, False))) / 2
        table = three()
        for coin in heads:
            table.open(court=coin).resolve()
            assert sizes(table).get("court", 2) == 2
        return Fraction(len(table.events("court-opened")))

    assert [chance(turn) for turn in (1, 2, 3)] == [Fraction(1, 2), Fraction(1, 4), Fraction(3, 8)]


@pytest.mark.rule("H.event.1", "H.event.2", "H.event.8")
def test_example_9_each_event_has_one_chance_in_ten_and_one_in_eight_after_the_edict():
    table = three().open()
    assert sizes(table) == {"court": 2, "event": 2}
    assert sizes(table.resolve().open(event="edict"))["fortune"] == 5
    assert sizes(table.resolve().open(event="deed"))["fortune"] == 4
    assert len({three().open(event=event).log()[2].split()[0] for event in EVENTS}) == 5


@pytest.mark.rule("H.event.2")
def test_an_event_without_a_target_is_not_drawn_again():
    table = three().open(event="death")
    assert [draw.purpose for draw in table.draws] == ["1/court", "1/event", "1/fortune"]


@pytest.mark.rule("H.event.3", "H.basics.2", "H.marriage.9")
def test_a_death_ends_one_marriage_by_order_of_making():
    table = three().married("B", "C").married("A", "B").open(event="death", death=2)
    assert (table.state.marriages, set(table.prestige.values())) == ([("B", "C")], {0})


@pytest.mark.rule("H.event.4", "H.event.7")
@pytest.mark.parametrize(("event", "change"), [("deed", 5), ("dishonor", -5)])
def test_a_deed_or_a_disgrace_falls_on_a_living_house(event, change):
    table = three()
    table.state.houses["A"].eliminated = True
    assert table.open(event=event, **{event: 2}).prestige == {"A": 0, "B": 0, "C": change}


@pytest.mark.rule("H.event.5", "H.event.6")
@pytest.mark.parametrize(("number", "rolls"), [(20, ((3, 0), (3, 1))), (14, ((3, 2), (3, 0)))])
def test_unrest_silences_any_territorys_resource_for_one_turn(number, rolls):
    table = (
        Table(A="zorich liminis 3", B="dum").open(event="unrest", unrest=number).order("A", rank="viscount")
    )
    assert table.attack("A", "palatia").resolve().rolled == [rolls]
    assert (sizes(table)["unrest"], table.ranks[0]) == (29, "viscount")
    assert table.attack("A", "burgia").resolve().rolled[0][0] == (3, 3)


@pytest.mark.rule("H.event.8", "H.event.9")
def test_the_edict_deals_vacant_arch_titles_in_order_to_houses_with_none():
    table = Table(A="fastdam", B="olm arch-treasurer", C="dum").open(
        event="edict", **{"edict/arch-marshal": 2}
    )
    assert [table.state.titles.get(title) for title in ARCH] == ["C", "B", "A", None]


@pytest.mark.rule("H.event.9")
def test_the_edict_is_spent_even_if_it_bestows_nothing():
    table = Table(A="fastdam arch-marshal", B="olm arch-treasurer").open(event="edict")
    assert len(table.state.titles) == 2
    assert sizes(table.resolve().open(event="deed"))["fortune"] == 4
