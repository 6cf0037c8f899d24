"""Each viewer's own hand, the sizes of the others, and the cards that lie on pairs."""

from msgspec import structs

from moothall.engine import SCENE
from moothall.engine.scene import Cards, Face, Place, Scene, Standings
from moothall.games.thrones.modules.conspiracy_deck.module import PHASE, deck, module
from moothall.games.thrones.play import Thrones


def _with_plots(game: Thrones, face: Face) -> Face:
    state, name, pair = module.state(game), game.rules.words.name, face.subject.partition(":")[2]
    plots = zip(state.plotters.get(pair, ()), state.plots.get(pair, ()), strict=True)
    notes = [f"{name(house)} has placed {name(card.value or 'a card')} on it." for house, card in plots]
    return structs.replace(face, text=" ".join([*notes, face.text]))


# After the panels of diplomacy, to which it adds.
@module.on(SCENE, priority=1)
def conspiracies(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    for panel in scene.panels:
        if isinstance(panel, Standings) and panel.id == "secret-hands":
            panel.columns.append("Conspiracy")
            for row in panel.rows:
                row.cells.append(str(deck.size(game, row.faction)))
        elif isinstance(panel, Cards) and panel.id == "card-pairs":
            panel.cards = [_with_plots(game, face) for face in panel.cards]
    place: Place = "status" if scene.phase == PHASE else "reference"
    scene.panels += deck.panels(game, place)
