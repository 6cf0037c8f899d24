"""What a host can correct, or enter from a game begun elsewhere."""

from collections import Counter
from typing import Any

from moothall.engine import face_down
from moothall.engine.corrections import CORRECTED, KINDS, correctable, correction, uncorrectable
from moothall.engine.forms import Amount, Depends, Form, Group, OneOf, Ranking, SomeOf
from moothall.games.thrones.base import base
from moothall.games.thrones.control import current_control
from moothall.games.thrones.hands import HOUSE_CARDS
from moothall.games.thrones.pieces import DOMINANCE
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import power_limit
from moothall.games.thrones.state import Order, Unit
from moothall.games.thrones.steps.rotation import TURNS
from moothall.games.thrones.steps.round import action_phase, clean_up, game_round, westeros_phase
from moothall.games.thrones.steps.westeros import WESTEROS_DECKS, westeros_cards_left
from moothall.games.thrones.wildlings import MOST_THREAT, THREAT_SPACE

Given = dict[str, Any]
MOST_SUPPLY = 6
LARGEST_ARMY = 4
AS_NOW, WESTEROS, PLANNING, ACTION = (
    "where play is now",
    "the Westeros phase",
    "the Planning phase",
    "the Action phase",
)

base.register(
    KINDS,
    {
        "house": lambda game: list(game.state.houses),
        "area": lambda game: list(game.board.areas),
        "land": lambda game: [area for area in game.board.areas if area in game.board.lands],
        "card": lambda game: list(game.rules[HOUSE_CARDS]),
        "order": lambda game: list(game.order_types),
        "unit": lambda game: list(game.unit_types),
        "track": lambda game: list(game.state.tracks),
        "dominance token": lambda game: list(game.rules[DOMINANCE]),
    },
)
uncorrectable(base, "map", "first_round", "stars", "bids", "control", "homes", "removed_cards", "combat")
uncorrectable(base, "last_combat", "westeros_cards", "wildling_strength", "wildling_card")
correctable(base, "garrisons", keys="land")
correctable(base, "neutral_forces", keys="land")
correctable(base, "blocked", "Impassable areas", values="area")
correctable(base, "banned", "Orders banned this round", values="order")
correctable(base, "used_tokens", "Tokens used this round", values="dominance token")


@base.on(CORRECTED)
def follow_the_pieces(game: Thrones) -> None:
    game.redraw()
    game.state.control = current_control(game)
    agenda = game.flow.agenda
    for kind, turn in game.rules[TURNS].items():
        # The house whose turn it is may have just lost the order that it was to resolve.
        if agenda and agenda[0].name == turn.name and agenda[0].args[0] not in game.orders_due(kind).values():
            del agenda[0]


def _by(name: str, subject: str, then: str, cases: dict[str, Form[Any]]) -> Form[Given] | None:
    first = OneOf(list(cases), subject, name.capitalize())
    return Group({name: first, then: Depends(name, cases)}) if cases else None


def _by_area(game: Thrones, then: str, cases: dict[str, Form[Any]]) -> Form[Given] | None:
    return _by(
        "area", "area", then, dict(sorted(cases.items(), key=lambda case: game.rules.words.name(case[0])))
    )


def round_form(game: Thrones) -> Form[Given]:
    state = game.state
    number = Amount(state.first_round, state.last_round, "Round", state.round)
    return Group({"round": number, "from": OneOf((AS_NOW, WESTEROS, PLANNING, ACTION), label="Play on from")})


@correction(base, "Round and phase", round_form, "round")
def round_and_phase(game: Thrones, given: Given) -> str:
    game.state.round, start = given["round"], given["from"]
    if start != AS_NOW:
        steps, agenda = game.rules.schedules[game_round.name], game.flow.agenda
        first = {
            WESTEROS: 0,
            PLANNING: steps.index(westeros_phase()) + 1,
            ACTION: steps.index(action_phase()),
        }
        # What is left of the set-up, such as choosing objectives, still comes first.
        agenda[agenda.index(game_round()) if game_round() in agenda else 0 :] = steps[first[start] :]
        game.state.planned = {}
        if start != ACTION:
            clean_up.run(game)
    game.dice.begin_turn(game.state.round)
    return f"round {given['round']}, from {start}"


def units_form(game: Thrones) -> Form[Given] | None:
    def army(afloat: bool) -> Form[Given]:
        kinds = [kind for kind, unit in game.unit_types.items() if unit.afloat == afloat]
        units = Group(
            {kind: Amount(0, LARGEST_ARMY, game.unit_types[kind].plural.capitalize()) for kind in kinds}
        )
        house = OneOf([None, *game.state.houses], "house", "House", "Nobody")
        return Group({"house": house, "units": Depends("house", dict.fromkeys(game.state.houses, units))})

    on_land, at_sea = army(False), army(True)
    return _by_area(game, "army", {a: on_land if a in game.board.lands else at_sea for a in game.board.areas})


@correction(base, "Units", units_form, "units")
def units(game: Thrones, given: Given) -> str:
    state, area, house = game.state, given["area"], given["army"]["house"]
    kinds = list(Counter(given["army"].get("units", {})).elements())
    # Pieces that hold no area may share it with anyone, so those of other houses stay.
    others = [u for u in state.units.get(area, ()) if u.house != house and not game.unit_types[u.kind].holds]
    state.units[area] = [Unit(house, kind) for kind in kinds] + (others if house else [])
    if not state.units[area]:
        del state.units[area]
    if kinds:
        state.neutral_forces.pop(area, None)
    for marks in (state.orders, state.garrisons):
        if area in marks and marks[area].house != house and (kinds or marks is state.orders):
            del marks[area]
    sentence = "{area} holds {kinds} of {house}" if kinds else "{area} holds none"
    return game.rules.words.say(sentence, {"area": area, "kinds": kinds, "house": house})


def routed_form(game: Thrones) -> Form[Given] | None:
    held = {area: [unit.kind for unit in army] for area, army in game.state.units.items()}
    cases: dict[str, Form[Any]] = {a: SomeOf(k, 0, len(k), "unit-type", "Routed") for a, k in held.items()}
    return _by_area(game, "routed", cases)


@correction(base, "Routed units", routed_form)
def routed_units(game: Thrones, given: Given) -> str:
    army = game.state.units[given["area"]]
    left: Counter[str] = Counter(given["routed"])
    for place, unit in enumerate(army):
        army[place] = Unit(unit.house, unit.kind, left[unit.kind] > 0)
        left[unit.kind] -= 1
    return game.rules.words.say("{routed} in {area}" if given["routed"] else "none in {area}", given)


def tokens_form(game: Thrones) -> Form[Given] | None:
    house = OneOf([None, *game.state.houses], "house", "Token of", "Nobody")
    return _by_area(game, "house", dict.fromkeys(game.board.lands, house))


@correction(base, "Power tokens on the board", tokens_form, "power_tokens")
def power_token(game: Thrones, given: Given) -> str:
    game.state.power_tokens.pop(given["area"], None)
    if given["house"]:
        game.state.power_tokens[given["area"]] = given["house"]
    return game.rules.words.say("one of {house} in {area}" if given["house"] else "none in {area}", given)


def means_form(game: Thrones) -> Form[Given] | None:
    def means(house: str) -> Form[Any]:
        own = game.state.houses[house]
        power = Amount(0, max(own.power, power_limit(game, house)), "Power", own.power)
        return Group({"power": power, "supply": Amount(0, MOST_SUPPLY, "Supply", own.supply)})

    return _by("house", "house", "has", {house: means(house) for house in game.state.houses})


@correction(base, "Power and supply", means_form, "houses")
def power_and_supply(game: Thrones, given: Given) -> str:
    own, has = game.state.houses[given["house"]], given["has"]
    own.power, own.supply = has["power"], has["supply"]
    return game.rules.words.say("{house} has {power} power and supply {supply}", given | has)


def tracks_form(game: Thrones) -> Form[Given] | None:
    return _by("track", "track", "order", {t: Ranking([o], "house") for t, o in game.state.tracks.items()})


@correction(base, "Influence tracks", tracks_form, "tracks")
def influence_track(game: Thrones, given: Given) -> str:
    game.state.tracks[given["track"]] = given["order"]
    return game.rules.words.say("{track} reads {order}", given)


def discards_form(game: Thrones) -> Form[Given] | None:
    decks = {house: own.hand + own.discards for house, own in game.state.houses.items()}
    cases: dict[str, Form[Any]] = {
        house: SomeOf(cards, 0, len(cards) - 1, label="Discarded") for house, cards in decks.items() if cards
    }
    return _by("house", "house", "discards", cases)


@correction(base, "House cards", discards_form)
def house_cards(game: Thrones, given: Given) -> str:
    own = game.state.houses[given["house"]]
    own.hand = [card for card in own.hand + own.discards if card not in given["discards"]]
    own.discards = given["discards"]
    sentence = "{house} has discarded {discards}" if own.discards else "{house} has a full hand"
    return game.rules.words.say(sentence, given)


def orders_form(game: Thrones) -> Form[Given] | None:
    token = OneOf([None, *game.order_types], "order", "Order", "No order")
    return _by_area(game, "order", {area: token for area in game.state.units if game.occupant(area)})


@correction(base, "Revealed orders", orders_form, "orders")
def revealed_order(game: Thrones, given: Given) -> str:
    game.state.orders.pop(area := given["area"], None)
    if given["order"] and (house := game.occupant(area)):
        game.state.orders[area] = Order(house, given["order"])
    return game.rules.words.say("{order} in {area}" if given["order"] else "none in {area}", given)


def threat_form(game: Thrones) -> Form[int] | None:
    return None if game.state.threat is None else OneOf(tuple(range(0, MOST_THREAT + 1, THREAT_SPACE)))


@correction(base, "Wildling threat", threat_form, "threat")
def wildling_threat(game: Thrones, threat: int) -> None:
    game.state.threat = threat


def westeros_form(game: Thrones) -> Form[Given] | None:
    decks = {d: list(Counter(game.rules[WESTEROS_DECKS][d]).elements()) for d in game.state.westeros_decks}
    return _by("deck", "", "discards", {d: SomeOf(c, 0, len(c), label="Discarded") for d, c in decks.items()})


@correction(base, "Westeros discards", westeros_form, "westeros_discards")
def westeros_discards(game: Thrones, given: Given) -> None:
    state, deck = game.state, given["deck"]
    state.westeros_discards[deck] = given["discards"]
    # What stays in the deck keeps its order, so that a correction draws no new cards. The rest go beneath.
    left, kept = Counter(westeros_cards_left(game, deck)), []
    for secret in state.westeros_decks[deck]:
        if left[secret.face]:
            left[secret.face] -= 1
            kept.append(secret)
    state.westeros_decks[deck] = kept + face_down(left.elements())
