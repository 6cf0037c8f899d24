"""Each Nation's sheet: how it starts, the technologies and the key to the map."""

from moothall.engine.aids import AIDS, Aid, cards_owned
from moothall.engine.scene import Note, Panel, Scene
from moothall.games.nations.base import base
from moothall.games.nations.play import Nations
from moothall.games.nations.tables import counted


@base.changes(AIDS, "base")
def one_for_each_nation(game: Nations, _: list[Aid], scene: Scene) -> list[Aid]:
    shared: list[Panel] = [panel for panel in scene.panels if panel.id in ("technologies", "key")]
    nations = (faction for faction in scene.factions if faction.id in game.players)
    return [Aid(each, [*cards_owned(scene, each.id), _lands(game, each.id), *shared]) for each in nations]


def _lands(game: Nations, nation: str) -> Note:
    name, lines = game.rules.words.name, []
    for key in game.lands_of(nation):
        province = game.state.provinces[key]
        found = [game.land.terrain[key], *["capital"] * game.is_capital(key), *province.improvements]
        lines.append(f"{name(key)}: {', '.join([*map(name, found), counted(province.armies)])}.")
    return Note(" ".join(lines), id="lands", title="Land at the start")
