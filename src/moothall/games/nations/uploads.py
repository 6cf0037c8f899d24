"""What a game master may bring: a map, and the traits, deities and technologies."""

from moothall.engine import NAMES, Rule, Upload
from moothall.games.nations.land import OWN_LAND, Land
from moothall.games.nations.lore import play_with, read_lore
from moothall.games.nations.tables import CROSSING, MOUNTAINS, OPEN, PASS, PLAINS, TERRAINS
from moothall.post.maps import MOST_PLACES, Place, read_map

_COLUMNS = {
    "terrain": (),
    "crossings": ("water crossings", "crossing"),
    "passes": ("mountain passes", "pass"),
}
_TERRAINS = {name.title(): name for name in TERRAINS} | {"Plain": PLAINS, "Mountain": MOUNTAINS}


def read_land(text: str) -> Land:
    places = read_map(text, _COLUMNS, ("crossings", "passes"))
    names = {place.id: f"Province {place.name}" if place.name.isdigit() else place.name for place in places}

    def border(place: Place, other: str) -> str:
        crossing, way = other in place.links["crossings"], other in place.links["passes"]
        if crossing and way:
            place.row.refuse(f"the border with {names[other]} cannot be both a Crossing and a Pass.")
        return CROSSING if crossing else PASS if way else OPEN

    return Land(
        "The World",
        names,
        {place.id: (place.x, place.y) for place in places},
        {place.id: place.row.one_of("terrain", _TERRAINS) or PLAINS for place in places},
        {place.id: {other: border(place, other) for other in place.neighbours} for place in places},
    )


def _own_map(text: str) -> Rule:
    rule, land = Rule("nations.own-map"), read_land(text)
    rule.register(OWN_LAND, {"map": land})
    rule.register(NAMES, land.names, replace=True)
    return rule


def _own_lore(text: str) -> Rule:
    rule = Rule("nations.own-lore")
    play_with(rule, read_lore(text))
    return rule


UPLOADS = (
    Upload(
        "map",
        "Your own map",
        f"A CSV file of up to {MOST_PLACES} Provinces, with the columns name, x, y and terrain, "
        "and if you wish neighbours, crossings and passes.",
        _own_map,
    ),
    Upload(
        "lore",
        "Your own traits, deities and technologies",
        "A CSV file with the columns kind, name, cost, category, needs, opposite, npc and effects. "
        "The rulebook explains it, under “Your own lore”.",
        _own_lore,
    ),
)
