"""The intrigue cards, and what scores, on the page."""

from typing import Any

from msgspec import structs

from moothall.engine import FACES, SCENE, Question, RuleSet
from moothall.engine.questions import HINTS
from moothall.engine.scene import Cards, Contest, Face, Note, Row, Scene, Standings
from moothall.games.thrones.interface.faces import westeros_card
from moothall.games.thrones.modules.darcy import cards
from moothall.games.thrones.modules.darcy.cards import CARDS, hand, held
from moothall.games.thrones.modules.darcy.module import Options, module
from moothall.games.thrones.modules.darcy.rally import DECK
from moothall.games.thrones.pieces import RAVEN
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.planning import orders

SCORING = "Each crown in an area that you control is a point. Greyjoy counts its castles instead."
ART = {
    "Intrigue": "crown",
    "Rally": "barrel",
    "Combat": "sword",
    "Raid": "raid",
    "Consolidate Power": "castle",
    "Orders revealed": RAVEN,
    cards.FORTIFICATION: "fortification",
    cards.WILDFIRE: "skull",
}


def face(rules: RuleSet, name: str) -> Face:
    if name not in CARDS:
        return Face(f"intrigue:{name}", rules.words.name(name))
    card = CARDS[name]
    text = card.text.format(**structs.asdict(rules.options[Options]))
    return Face(f"intrigue:{name}", card.name, f"{card.timing}: {text}", ART.get(name, ART[card.timing]))


module.register(FACES, {"intrigue": face})


@module.on(SCENE, priority=1)
def own_secrets(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    rules = game.rules
    for house in game.players:
        if own := [face(rules, card) for card in hand(game, house)]:
            title = (
                "Your intrigue cards" if seats == (house,) else f"{rules.words.name(house)}’s intrigue cards"
            )
            scene.panels.append(Cards(own, house, id=f"intrigue-{house}", title=title))
    if coming := [
        westeros_card(rules, top.value) for top in game.state.westeros_decks[DECK][:1] if top.value
    ]:
        scene.panels.append(Cards(coming, id="foreseen", title="The next Westeros card"))


@module.on(SCENE, priority=1)
def open_cards(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    state, rules = module.state(game), game.rules
    fought = game.state.combat or game.state.last_combat
    for panel in scene.panels:
        if fought and isinstance(panel, Contest) and panel.id == "combat":
            for shown, side in zip(panel.sides, fought.sides, strict=True):
                shown.cards += [face(rules, card) for card in side.resolved if card in CARDS]
    rows = [Row(house, [str(len(held(game, house)))]) for house in game.players]
    scene.panels.append(Standings(["Cards"], rows, id="intrigue", title="Intrigue cards held"))
    if seen := [face(rules, secret.value) for secret in state.discards if secret.value]:
        title = f"Intrigue discards: you know {len(seen)} of {len(state.discards)}"
        scene.panels.append(Cards(seen, id="intrigue-discards", title=title, place="reference"))
    # A subject of their own keeps these titles off the cards that a player picks from.
    deck = [
        structs.replace(
            face(rules, name), subject=f"intrigue-deck:{name}", title=f"{card.name} ×{card.copies}"
        )
        for name, card in CARDS.items()
    ]
    title = f"The intrigue cards: {len(state.deck)} left in the deck"
    scene.panels.append(Cards(deck, id="intrigue-deck", title=title, place="reference"))


@module.on(SCENE, priority=1)
def what_scores(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    place = next(n for n, panel in enumerate(scene.panels) if panel.id == "standings")
    scene.panels.insert(place + 1, Note(SCORING, id="scoring", title="What scores"))


@module.changes(HINTS)
def the_aim(game: Thrones, hints: dict[str, str], question: Question[Any]) -> dict[str, str] | None:
    aim = f"Win with {game.state.score_to_win} points, or the most after round {game.state.last_round}."
    return hints | {"Your aim": f"{aim} {SCORING}"} if question.kind is orders else None
