"""Each house's sheet: how it starts, its cards and powers, and the pieces that it owns."""

from collections.abc import Iterator

from msgspec import structs

from moothall.engine.aids import AIDS, Aid, cards_owned
from moothall.engine.scene import Cards, Face, Note, Panel, Scene
from moothall.engine.words import capitalised
from moothall.games.thrones.base import base
from moothall.games.thrones.influence import stars
from moothall.games.thrones.interface import faces
from moothall.games.thrones.interface.hints import aim
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.planning import Tokens
from moothall.games.thrones.steps.setup import HOUSES
from moothall.games.thrones.supply import Supply
from moothall.games.thrones.units import all_units, stock

# A stock this large stands for no limit.
COUNTLESS = 100


@base.changes(AIDS, "base")
def one_for_each_house(game: Thrones, _: list[Aid], scene: Scene) -> list[Aid]:
    houses = (house for house in game.state.houses if game.is_player(house))
    return [Aid(game.rules[HOUSES][house], list(_panels(game, scene, house))) for house in houses]


def _panels(game: Thrones, scene: Scene, house: str) -> Iterator[Panel]:
    yield Note(aim(game, house), id="aim", title="Your aim")
    yield Note(_standing(game, house), id="standing", title="At the start")
    yield Cards(_holdings(game, house), house, id="holdings", title="On the board")
    for panel in cards_owned(scene, house):
        yield structs.replace(panel, title="House cards") if panel.id == f"hand-{house}" else panel
    yield Cards(_units(game, house), house, id="units", title="Units")
    yield Cards(_orders(game, house), house, id="orders", title="Orders")


def _standing(game: Thrones, house: str) -> str:
    own, name = game.state.houses[house], game.rules.words.name
    armies = "·".join(map(str, Supply(game, house).limits))
    facts = [f"Power {own.power}", f"Supply {own.supply}" + f", for armies of {armies}" * bool(armies)]
    facts += [
        f"{name(track)}: place {order.index(house) + 1}"
        for track, order in game.state.tracks.items()
        if house in order
    ]
    if allowed := stars(game, house):
        facts.append(f"Special orders: {allowed}")
    return ". ".join(facts) + "."


def _holdings(game: Thrones, house: str) -> list[Face]:
    state, name, held = game.state, game.rules.words.name, []
    for area in sorted(game.board.areas, key=lambda area: state.homes.get(area) != house):
        kinds, garrison = [unit.kind for unit in game.units_of(house, area)], state.garrisons.get(area)
        found = ["Home"] * (state.homes.get(area) == house) + [name(kinds)] * bool(kinds)
        if garrison and garrison.house == house:
            found.append(f"A garrison of {garrison.strength}")
        found += ["A power token"] * (state.power_tokens.get(area) == house)
        if found:
            held.append(
                Face(f"area:{area}", name(area), ". ".join(found) + ".", kinds[0] if kinds else house)
            )
    return held


def _units(game: Thrones, house: str) -> list[Face]:
    cards = []
    for kind, left in stock(game, house).items():
        if owned := left + len(all_units(game, house, kind)):
            its = game.unit_types[kind]
            siege = f", or {its.against_castles} against a castle" * (its.against_castles is not None)
            title = capitalised(its.name) + f" ×{owned}" * (owned < COUNTLESS)
            text = "Its strength grows as rounds pass." if its.grows else f"Strength {its.strength}{siege}."
            cards.append(Face(f"unit-type:{kind}", title, text, kind))
    return cards


def _orders(game: Thrones, house: str) -> list[Face]:
    """Tokens that do the same share a card."""
    alike: dict[str, list[Face]] = {}
    for token, count in Tokens(game, house).owned.items():
        if count:
            face = faces.order(game.rules, token)
            alike.setdefault(face.text, []).append(
                structs.replace(face, title=face.title + f" ×{count}" * (count > 1))
            )
    return [
        structs.replace(group[0], title=", ".join(face.title for face in group)) for group in alike.values()
    ]
