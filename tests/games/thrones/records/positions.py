"""Translates between our state and a record's positions."""

from moothall.engine import face_down
from moothall.games.thrones.control import current_control
from moothall.games.thrones.pieces import BLADE, RAID, RAVEN, THRONE
from moothall.games.thrones.state import Garrison, Order, Unit
from moothall.games.thrones.victory import scores
from tests.games.thrones.records.expansion_positions import parts_in_play

IN_ORDER = {"tracks", "draw", "wildling_deck", "slots"}


def unordered(value, key=None):
    """Sorts every list whose order means nothing, so that two values can be compared."""
    if key in IN_ORDER:
        return value
    if isinstance(value, dict):
        return {name: unordered(item, name) for name, item in sorted(value.items())}
    if isinstance(value, list | tuple):
        return sorted(map(unordered, value), key=repr)
    return value


def _area(state, area, raids_remain):
    units = state.units.get(area, [])
    fields = {
        "house": units and units[0].house,
        "routed": [unit.kind for unit in units if unit.routed],
        "order": area in state.orders and state.orders[area].token,
        "raid_declined": raids_remain and area in state.orders and RAID in state.orders[area].spent,
        "power_token": state.power_tokens.get(area),
        "garrison": area in state.garrisons and state.garrisons[area].strength,
        "neutral_force": state.neutral_forces.get(area),
    }
    present = {name: value for name, value in fields.items() if value}
    return present | ({"units": [unit.kind for unit in units if not unit.routed]} if units else {})


def position_of(game):
    state, points = game.state, scores(game)
    position = {
        "round": state.round,
        "wildling_threat": state.threat,
        "tracks": state.tracks,
        "holders": {"throne": game.holder(THRONE), "blade": game.holder(BLADE), "raven": game.holder(RAVEN)},
        "blade_used": BLADE in state.used_tokens,
        "forbidden_orders": state.banned,
        "houses": {
            name: {
                "supply": house.supply,
                "power": house.power,
                "score": min(points.get(name, 0), state.score_to_win),
                "hand": house.hand,
                "discard": house.discards,
            }
            for name, house in state.houses.items()
        },
        "areas": {
            area: fields for area in game.board.areas if (fields := _area(state, area, game.orders_due(RAID)))
        },
        "westeros_decks": {
            str(number): {"draw": [card.face for card in cards], "discard": state.westeros_discards[deck]}
            for number, (deck, cards) in enumerate(state.westeros_decks.items())
        },
        "wildling_deck": [card.face for card in state.wildling_deck],
        "removed_cards": state.removed_cards,
    }
    for part in parts_in_play(game):
        part.describe(game, position)
    return position


def comparable(position):
    """A recorded position in the shape of `position_of`. The winner is compared when the game ends."""
    decks = {str(number): deck for number, deck in enumerate(position["westeros_decks"])}
    return {name: value for name, value in position.items() if name != "winner"} | {"westeros_decks": decks}


def load_position(game, position):
    state, areas = game.state, position["areas"]
    state.round, state.threat = position["round"], position["wildling_threat"]
    state.tracks = {track: list(order) for track, order in position["tracks"].items()}
    state.used_tokens = [BLADE] * position["blade_used"]
    state.banned = list(position["forbidden_orders"])
    for name, recorded in position["houses"].items():
        house = state.houses[name]
        house.supply, house.power = recorded["supply"], recorded.get("power", 0)
        house.hand, house.discards = list(recorded.get("hand", ())), list(recorded.get("discard", ()))
    state.removed_cards = list(position["removed_cards"])

    def having(field):
        return [(area, fields) for area, fields in areas.items() if field in fields]

    state.units = {
        area: [Unit(fields["house"], kind) for kind in fields["units"]]
        + [Unit(fields["house"], kind, True) for kind in fields.get("routed", ())]
        for area, fields in having("house")
    }
    state.orders = {area: Order(fields["house"], fields["order"]) for area, fields in having("order")}
    state.power_tokens = {area: fields["power_token"] for area, fields in having("power_token")}
    state.neutral_forces = {area: fields["neutral_force"] for area, fields in having("neutral_force")}
    state.control = current_control(game)
    state.garrisons = {area: Garrison(state.control[area], f["garrison"]) for area, f in having("garrison")}
    for deck, recorded in zip(state.westeros_decks, position["westeros_decks"], strict=True):
        state.westeros_decks[deck] = face_down(recorded["draw"])
        state.westeros_discards[deck] = list(recorded["discard"])
    state.wildling_deck = face_down(position["wildling_deck"])
    for part in parts_in_play(game):
        part.load(game, position)
