"""What can never be true of a position."""

from collections.abc import Iterator

from moothall.engine import INVARIANTS
from moothall.games.nations.base import base
from moothall.games.nations.play import Nations
from moothall.games.nations.tables import CAMP, SLOTS, TOWNS


@base.on(INVARIANTS)
def impossibilities(game: Nations, faults: list[str]) -> None:
    faults += [*_provinces(game), *_nations(game)]
    if game.state.orders:
        faults.append("Orders have outlived their Turn.")


def _provinces(game: Nations) -> Iterator[str]:
    living = game.living
    for key, province in game.state.provinces.items():
        built, name = province.improvements, game.land.names[key]
        if province.owner not in living and (province.owner or province.armies or built):
            yield f"{name} has Armies, Improvements or an owner, but no living Nation."
        if province.armies < 0:
            yield f"{name} has fewer than no Armies."
        if province.populous and province.infected:
            yield f"{name} cannot be Populous while it has the plague."
        slots = SLOTS + (game.table.camp_takes_no_slot and CAMP in built)
        if len(built) > slots or len({"town" if kind in TOWNS else kind for kind in built}) < len(built):
            yield f"{name} has too many Improvements, or two of a kind."
        if CAMP in built and game.is_capital(key):
            yield f"{name} is a Capital, and cannot hold a Rally Camp."


def _nations(game: Nations) -> Iterator[str]:
    lore, provinces = game.lore, game.state.provinces
    for name, its in game.state.nations.items():
        lands = game.lands_of(name)
        if its.eliminated == bool(lands):
            yield f"{name} must be alive exactly while it owns a Province."
        if sum(CAMP in provinces[key].improvements for key in lands) > 1:
            yield f"{name} has more than one Rally Camp."
        if its.project and its.project not in lore.open_to(*its.technologies):
            yield f"{name} cannot be researching {lore[its.project].name}."
        if its.bank < 0 or any(key in its.technologies for key in its.progress):
            yield f"{name} has a debt of RP, or progress on what it knows."
        if its.crusade and not ({name, its.crusade} <= {*game.living} and game.is_heathen(name, its.crusade)):
            yield f"{name} cannot lead a Crusade against {its.crusade}."
