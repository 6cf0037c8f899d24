"""Victory points, roles and the Westeros cards, beside the map."""

from typing import Any

from msgspec import structs

from moothall.engine import SCENE, Question
from moothall.engine.questions import HINTS
from moothall.engine.scene import Cards, Face, Note, Row, Scene, Standings
from moothall.games.thrones.interface import faces
from moothall.games.thrones.modules.roberts_rebellion_roles.module import KING, NEVER, module
from moothall.games.thrones.modules.roberts_rebellion_roles.roles import AIMS
from moothall.games.thrones.modules.roberts_rebellion_roles.westeros import CARDS
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.planning import orders


@module.on(SCENE, priority=1)
def loyalties(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    if game.state.last_round == NEVER:
        scene.heading = f"Round {game.state.round}"
    for place, panel in enumerate(scene.panels):
        if isinstance(panel, Standings) and panel.id == "standings":
            panel.title, panel.columns[0] = "Victory points", "Points"
            scene.panels[place + 1 : place + 1] = [*_own_roles(game, seats), _roles(game)]
            break


@module.changes(HINTS)
def the_aim(game: Thrones, hints: dict[str, str], question: Question[Any]) -> dict[str, str] | None:
    if question.kind is orders and (role := module.state(game).roles[question.actor].value):
        how = "A house loses a point with each garrison, and whenever the winner of a combat forces it to."
        return hints | {"Your aim": f"{AIMS[role]} {how}"}
    return None


def _own_roles(game: Thrones, seats: tuple[str, ...]) -> list[Cards]:
    name = game.rules.words.name
    cards = [
        Face(f"role:{role}", name(role), AIMS[role], house, owner=house)
        for house, secret in module.state(game).roles.items()
        if game.seat_of(house) in seats and (role := secret.value)
    ]
    return [Cards(cards, id="own-role", title="Your role")] if cards else []


def _roles(game: Thrones) -> Standings:
    state, words = module.state(game), game.rules.words
    rows = []
    for house, secret in state.roles.items():
        role = words.name(secret.value) if secret.value else "Hidden"
        role += ", defeated" * (state.points[house] <= 0)
        rows.append(
            Row(house, [role, "–" if house == KING else str(state.blows.get(house, {}).get(KING, 0))])
        )
    title = f"Roles: {words.listing(state.cast)}"
    return Standings(["Role", "Hits on king"], rows, id="roles", title=title)


@module.on(SCENE)
def cards_to_come(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    state, rules = module.state(game), game.rules
    cards = [structs.replace(faces.westeros_card(rules, card), spent=card == state.resting) for card in CARDS]
    title = f"{rules.words.name(state.picker)} picks the next Westeros card"
    scene.panels.append(Cards(cards, id="cards-to-come", title=title, place="reference"))
    if state.eddard_spent:
        scene.panels.append(
            Note("He has made his one stand.", id="eddard", title="Eddard", place="reference")
        )
