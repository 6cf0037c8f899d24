"""Each House's sheet: how it starts, and what Prestige can buy."""

from moothall.engine.aids import AIDS, Aid, cards_owned
from moothall.engine.scene import Cards, Face, Panel, Scene
from moothall.games.houses import faces
from moothall.games.houses.base import base
from moothall.games.houses.play import Houses
from moothall.games.houses.strength import strength
from moothall.games.houses.tables import ASPECTS, COURT_ACTIONS, LADDER, RESOURCES


@base.changes(AIDS, "base")
def one_for_each_house(game: Houses, _: list[Aid], scene: Scene) -> list[Aid]:
    houses = (faction for faction in scene.factions if faction.id in game.living)
    return [Aid(house, _panels(game, scene, house.id)) for house in houses]


def _panels(game: Houses, scene: Scene, house: str) -> list[Panel]:
    rules, name = game.rules, game.rules.words.name
    lands = [
        Face(f"area:{land.id}", land.name, RESOURCES[land.resource].name, land.resource)
        for land in map(game.realm.territories.__getitem__, game.lands_of(house))
    ]
    dice = [
        Face(f"aspect:{aspect}", name(aspect), str(strength(game, house, aspect).roll()), f"emblem-{aspect}")
        for aspect in ASPECTS
    ]
    return [
        *cards_owned(scene, house),
        Cards(lands, house, id="lands", title="Land at the start"),
        Cards(dice, house, id="dice", title="Dice at the start"),
        Cards([faces.rank(rules, rank) for rank in LADDER[1:]], house, id="ranks", title="Noble Ranks"),
        Cards([faces.action(rules, each) for each in COURT_ACTIONS], house, id="court", title="At Court"),
        *(panel for panel in scene.panels if panel.id == "goal"),
    ]
