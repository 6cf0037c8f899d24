"""The cards on the page."""

from msgspec import structs

from moothall.engine import FACES, SCENE, RuleSet
from moothall.engine.scene import Cards, Contest, Face, Note, Row, Scene, Standings
from moothall.engine.words import joined
from moothall.games.thrones.hands import HOUSE_CARDS
from moothall.games.thrones.interface.faces import reworded
from moothall.games.thrones.modules.whispers_of_war.cards import CARDS, WINDOWS, hand, hand_size
from moothall.games.thrones.modules.whispers_of_war.module import module
from moothall.games.thrones.modules.whispers_of_war.piles import hand_limit
from moothall.games.thrones.modules.whispers_of_war.playing import dagger
from moothall.games.thrones.modules.whispers_of_war.trades import in_words
from moothall.games.thrones.pieces import RAVEN
from moothall.games.thrones.play import Thrones

ART = {"intel": RAVEN, "equipment": "sword"}


def face(rules: RuleSet, name: str) -> Face:
    card = CARDS[name]
    when = joined([WINDOWS[window].when for window in card.windows], "or")
    text = f"{card.type.title()}, played {when}. {reworded(rules, card.text)}"
    return Face(f"whisper:{name}", card.name, text, ART[card.type], icons=("star",) * card.special)


def name_only(rules: RuleSet, name: str) -> Face:
    return Face(f"whisper-name:{name}", CARDS[name].name)


def house_card_name(rules: RuleSet, name: str) -> Face:
    card = rules[HOUSE_CARDS][name]
    return Face(f"card-name:{name}", f"{card.name} ({card.strength})")


module.register(FACES, {"whisper": face, "whisper-name": name_only, "card-name": house_card_name})


@module.on(SCENE, priority=1)
def own_cards(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    state, rules = module.state(game), game.rules
    for house in seats:
        cards = [face(rules, name) for name in hand(game, house)]
        for secret in state.aside.get(house, ()):
            traded = face(rules, secret.face)
            cards.append(structs.replace(traded, text=f"Yours from next round. {traded.text}", spent=True))
        if cards:
            title = (
                "Your Whispers cards" if len(seats) == 1 else f"{rules.words.name(house)}’s Whispers cards"
            )
            scene.panels.append(Cards(cards, house, id=f"whispers-{house}", title=title))
    if offers := [f"{in_words(each.face, rules.words)}." for each in state.offers if each.face.open]:
        scene.panels.append(Note(" ".join(offers), id="whispers-offers", title="Offers of Whispers cards"))


@module.on(SCENE, priority=1)
def open_cards(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    state, rules = module.state(game), game.rules
    if showing := [structs.replace(face(rules, each.play.card), owner=each.house) for each in state.showing]:
        scene.panels.insert(0, Cards(showing, id="whispers-showing", title="Just played", place="now"))
    for panel in scene.panels:
        for side in panel.sides if isinstance(panel, Contest) and panel.id == "combat" else ():
            side.cards += [
                face(rules, each.play.card) for each in state.in_combat if each.house == side.faction
            ]
    rows = [
        Row(
            house,
            [
                f"{hand_size(game, house)} of {hand_limit(game, house)}",
                ", ".join(CARDS[name].name for name in state.played.get(house, ())) or "–",
            ],
        )
        for house in game.players
    ]
    scene.panels.append(
        Standings(["Cards", "Played this round"], rows, id="whispers", title="Whispers of War")
    )
    if own := state.dagger:
        card = structs.replace(face(rules, dagger.id), owner=own.house, spent=own.used)
        scene.panels.append(
            Cards([card], id="whispers-dagger", title=f"{rules.words.name(own.house)} has the Dagger")
        )
    seen = [face(rules, secret.value) for secret in state.discards if secret.value]
    if seen:
        title = f"Whispers discards: you know {len(seen)} of {len(state.discards)}"
        scene.panels.append(Cards(seen, id="whispers-discards", title=title, place="reference"))
