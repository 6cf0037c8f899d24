"""A game master's own map in place of the Empire."""

from moothall.engine import SEATS, BadSetup, Rule, Upload
from moothall.engine.scene import Faction
from moothall.games.houses.base import base
from moothall.games.houses.play import Houses
from moothall.games.houses.realm import play_on, read_realm
from moothall.post.maps import MOST_PLACES


def _own_map(text: str) -> Rule:
    rule = Rule("houses.own-map")
    play_on(rule, read_realm("The Realm", text))
    return rule


OWN_MAP = Upload(
    "map",
    "Your own map",
    f"A CSV file of up to {MOST_PLACES} Territories, with the columns name, x, y and resource, "
    "and if you wish region, title and neighbours.",
    _own_map,
)


@base.changes(SEATS, "limit")
def room_for_all(game: Houses, seats: list[Faction]) -> None:
    if len(seats) > (room := len(game.realm.territories)):
        raise BadSetup(f"A map of {room} Territories seats at most {room} players, not {len(seats)}.")
