"""The powers as cards."""

from msgspec import structs

from moothall.engine import FACES, SCENE, RuleSet
from moothall.engine.scene import Cards, Face, Scene
from moothall.games.thrones.modules.house_powers.module import POWERS, Options, is_spent, module
from moothall.games.thrones.play import Thrones

LASTING = ("extra-wind", "high-as-honor")


def face(rules: RuleSet, name: str) -> Face:
    power = rules[POWERS][name]
    text = power.text.format(**structs.asdict(rules.options[Options]))
    return Face(f"house-power:{name}", power.name, text, power.house, owner=power.house)


@module.on(SCENE)
def powers_in_view(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    state, cards = module.state(game), list[Face]()
    for house in sorted(game.players, key=lambda house: game.seat_of(house) not in seats):
        for name, power in game.rules[POWERS].items():
            if power.house == house and power.exists(game):
                card = structs.replace(face(game.rules, name), spent=is_spent(game, name))
                if name == "growing-strong" and not card.spent:
                    card = structs.replace(card, text=f"{card.text} So far: {state.tyrell_income}.")
                cards.append(card)
    if lasting := [face(game.rules, name) for name in state.in_force if name in LASTING]:
        scene.panels.append(Cards(lasting, id="powers-in-force", title="In force this round"))
    if own := [card for card in cards if card.owner in seats and not card.spent]:
        scene.panels.append(Cards(own, id="own-power", title="Your house power"))
    scene.panels.append(Cards(cards, id="house-powers", title="House powers", place="reference"))


module.register(FACES, {"house-power": face})
