from moothall.atlas.hooks import art_of
from moothall.engine import Module, set_up
from moothall.games.thrones import THRONES
from moothall.games.thrones.map.drawing import add_art, figure
from tests.offers import offering


def test_a_modules_art_is_sent_only_to_tables_that_use_it():
    module = Module("beacons", "Beacons")
    add_art(module, {"beacon": figure("M30 94 40 40H60L70 94z")})
    offer = offering(THRONES, module)

    with_it, without = art_of(set_up(offer, modules=["beacons"])), art_of(set_up(offer))

    assert "M30 94 40 40H60L70 94z" in with_it.pop("beacon")
    assert with_it == without
