"""Prisons on the map, and the offers and bids that lie on the table."""

from moothall.engine import SCENE
from moothall.engine.scene import Piece, Row, Scene, Standings
from moothall.games.thrones.common.cards.captives import WHEREABOUTS, owner_of
from moothall.games.thrones.map.drawing import add_art, circle, lines, shape, solid
from moothall.games.thrones.map.heraldry import DARK, LIGHT
from moothall.games.thrones.modules.hostages.executions import in_words, standing, uncovered
from moothall.games.thrones.modules.hostages.module import keepers, module
from moothall.games.thrones.modules.hostages.ransoms import terms
from moothall.games.thrones.play import Thrones

_CELL = "M14 92V42Q14 8 50 8T86 42V92z"
_CAPTIVE = circle(13, 50, 42) + "M26 90Q26 60 50 60T74 90z"
_BARS = "M32 14V92M50 8V92M68 14V92"

add_art(module, {"hostage": lines(_CELL, LIGHT, 11) + shape(_CELL) + solid(_CAPTIVE) + lines(_BARS, DARK, 5)})


@module.changes(WHEREABOUTS)
def in_its_prison(game: Thrones, said: str, card: str) -> str:
    details = {"keeper": keepers(game)[card], "prison": module.state(game).prisons[card]}
    return game.rules.words.say("Held by {keeper} in {prison}.", details)


@module.on(SCENE)
def prisons_and_prices(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    state, words = module.state(game), game.rules.words
    for card, prison in state.prisons.items():
        label = f"{words.name(card)}, a hostage"
        scene.pieces.append(Piece(prison, "hostage", label, owner_of(game, card), subjects=(f"card:{card}",)))
    if rows := [
        Row(ransom.house, [words.name(ransom.card), terms(ransom, words)]) for ransom in state.ransoms
    ]:
        scene.panels.append(Standings(["For", "Offers"], rows, id="ransoms", title="Ransoms", place="now"))
    if trial := state.trial:
        rows = [
            Row(house, [side, in_words(stake)])
            for side, stakes in (("To spare", trial.bids), ("To execute", trial.pledges))
            for house, stake in standing(game, stakes).items()
        ]
        title = f"The execution of {words.name(trial.card)}: {uncovered(game)} uncovered"
        if rows:
            scene.panels.append(Standings(["Side", "Stake"], rows, id="trial", title=title, place="now"))
