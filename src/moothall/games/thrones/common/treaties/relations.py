"""How the players stand with each other: one chart, to which each module adds its own ties."""

from moothall.engine import SCENE, Filter, Rule
from moothall.engine.scene import Relations, Scene
from moothall.games.thrones.map.drawing import GOLD, STEEL, add_art, circle, lines, shape, solid
from moothall.games.thrones.map.heraldry import DARK, LIGHT
from moothall.games.thrones.play import Thrones

RELATIONS: Filter[Thrones, Relations, []] = Filter("relations", "The chart of who stands how with whom.")
ENEMIES: Filter[Thrones, list[str], [str]] = Filter("enemies", "The players with whom a house is at war.")

relations = Rule("relations")

_RED, _GREEN, _BLUE = "#a8322a", "#3c7a45", "#2f5d94"
_SWORDS = "M26 26 74 74M74 26 26 74M22 60 40 78M78 60 60 78"
_RING, _RINGS = circle(21), circle(18, 39) + circle(18, 61)


def _offered(emblem: str, colour: str) -> str:
    rim = (
        f'<path d="{circle(44)}" fill="{LIGHT}" stroke="{colour}" stroke-width="6" stroke-dasharray="9 14"/>'
    )
    return rim + lines(emblem, colour, 8)


add_art(
    relations,
    {
        "tie-none": shape(circle(45), LIGHT) + lines("M32 50H68", DARK, 8),
        "tie-war": shape(circle(45), _RED) + lines(_SWORDS, STEEL, 9),
        "tie-ring": shape(circle(45), _GREEN) + lines(_RING, LIGHT, 9),
        "tie-rings": shape(circle(45), _BLUE) + lines(_RINGS, LIGHT, 8),
        "tie-wedding": shape(circle(45), DARK) + lines(_RINGS, GOLD, 8),
        "tie-ring-offered": _offered(_RING, _GREEN),
        "tie-rings-offered": _offered(_RINGS, _BLUE),
        "tie-shield": shape(circle(45), GOLD) + solid("M28 26H72V52Q72 70 50 80 28 70 28 52z", DARK),
    },
)


@relations.on(SCENE)
def chart(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    # In seating order, so that nobody's row moves when the tracks do.
    players = [house for house in game.state.houses if house in game.players]
    drawn = RELATIONS.apply(game, Relations(players, [], id="relations", title="Who stands how"))
    drawn.ties = [tie for tie in drawn.ties if tie.one in players and tie.other in players]
    if drawn.ties or drawn.otherwise:
        # Beside the scores, since it is read before every order.
        ids = [panel.id for panel in scene.panels]
        scene.panels.insert(ids.index("standings") + 1 if "standings" in ids else len(ids), drawn)
