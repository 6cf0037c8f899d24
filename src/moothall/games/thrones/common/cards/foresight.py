"""For modules that let a house see the top card of a Westeros deck."""

from moothall.engine import SCENE, Rule
from moothall.engine.scene import Cards, Scene
from moothall.games.thrones.interface import faces
from moothall.games.thrones.play import Thrones

foresight = Rule("foresight")


def decks_with_cards(game: Thrones) -> list[str]:
    return [deck for deck, cards in game.state.westeros_decks.items() if cards]


@foresight.on(SCENE, priority=1)
def known_top_cards(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    for deck, cards in game.state.westeros_decks.items():
        if cards and (top := cards[0].value):
            title = f"Top card of {game.rules.words.name(deck)}, as you know it"
            scene.panels.append(Cards([faces.westeros_card(game.rules, top)], id=f"top-{deck}", title=title))
