"""The seats, and the campaign in brief for reports and programs."""

from moothall.atlas.cover import Cover
from moothall.atlas.hooks import COVER
from moothall.engine import NAMES, SCENE, SEATS
from moothall.engine.scene import Faction, Note, Scene
from moothall.games.knights import clock
from moothall.games.knights.base import base
from moothall.games.knights.characters import VIRTUES, Character
from moothall.games.knights.combat.turns import SIDE_NAMES
from moothall.games.knights.cover import LID
from moothall.games.knights.play import Knights
from moothall.games.knights.standing import armour
from moothall.games.knights.state import REFEREE

TINCTURES = ("#9c2b20", "#24558c", "#2f6135", "#653a7a", "#9a5214", "#33302e")
PLAYERS = [
    Faction(f"player-{number}", f"Player {number}", colour, "#fff8e6")
    for number, colour in enumerate(TINCTURES, 1)
]
base.register(NAMES, {REFEREE: "the Referee"} | {seat.id: seat.name for seat in PLAYERS})


@base.changes(SEATS)
def seats(game: Knights, _: list[Faction]) -> list[Faction]:
    return [Faction(REFEREE, "Referee", "#d9b45b", "#2c2118"), *PLAYERS[: game.rules.setup.players - 1]]


@base.changes(COVER, "base")
def helm_and_dice(game: Knights, _: Cover) -> Cover:
    return LID


def statline(game: Knights, who: Character) -> str:
    virtues = [f"{virtue.upper()} {who.score(virtue).now}" for virtue in VIRTUES if who.kind != "structure"]
    return ", ".join([*virtues, f"{who.guard.now} GD", f"A{armour(game, who)}", *who.burdens])


@base.on(SCENE)
def in_brief(game: Knights, scene: Scene, viewers: tuple[str, ...]) -> None:
    state = game.state
    scene.heading, scene.phase = clock.season_name(state.now), clock.day_name(state.now)
    if state.fight:
        scene.phase = f"Round {state.fight.round}: the turn of {SIDE_NAMES[state.fight.side]}"
    for number, who in enumerate(game.fighters or game.knights):
        scene.panels.append(Note(id=f"character-{number}", title=who.name, text=statline(game, who)))
    for number, domain in enumerate(state.domains.values()):
        text = f"Treasury {domain.treasury}. Plights: {', '.join(domain.plights) or 'none'}."
        scene.panels.append(Note(id=f"domain-{number}", title=domain.name, text=text))
