"""`Table` names a designer's slip, where it would otherwise set up nonsense or check nothing."""

import re

import pytest

from moothall.games.thrones import Table, clean_up, consolidation
from moothall.games.thrones.power import PowerGained


@pytest.mark.parametrize(
    ("slip", "said"),
    [
        (lambda table: table.put("Stark", "karhold", "footman"), 'no house "Stark". Try stark'),
        (lambda table: table.put("martell", "karhold", "footman"), "Try baratheon, lannister or stark."),
        (lambda table: table.put("stark", "Kings Landing", "footman"), "Try kings-landing"),
        (lambda table: table.put("stark", "karhold", "footmen"), 'no unit "footmen". Try footman'),
        (lambda table: table.put("stark", "karhold", "footman", order="defense"), "defense-plus-one"),
        (lambda table: table.hold_only("stark", "ser-rodrik-cassel"), "Try ser-rodrick-cassel"),
        (lambda table: table.hold_only("tyrell"), 'no house "tyrell"'),
        (lambda table: table.stack("first", "mustering"), 'no deck "first"'),
        (lambda table: table.stack("wildlings", "mustering"), 'wildlings called "mustering"'),
        (lambda table: table.attack("winterfell", "karhold"), 'no order in "karhold"'),
        (lambda table: table.units("karhald"), "Try karhold"),
        (lambda table: table.events("PowerGained"), "Try power-gained"),
    ],
)
def test_an_unknown_id_is_refused_with_the_nearest(slip, said):
    table = Table(3)
    before = table.match.digest()
    with pytest.raises(LookupError, match=re.escape(said)):
        slip(table)
    assert table.match.digest() == before


def test_a_step_must_be_called():
    with pytest.raises(TypeError, match="Call each step"):
        Table().run(consolidation)
    with pytest.raises(TypeError, match="Call each step"):
        Table().run(consolidation(), until=clean_up)


def test_events_are_found_by_their_class_or_its_name():
    table = Table()
    table.put("stark", "moat-cailin", "footman", order="consolidate-power")
    table.run(consolidation())
    table.play_defaults()
    assert table.events(PowerGained) == table.events("power-gained")
    assert [(event.house, event.amount) for event in table.events(PowerGained)] == [("stark", 1)]
