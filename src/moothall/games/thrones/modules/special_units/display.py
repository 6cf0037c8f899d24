"""Each house's addition, as a card beside the map."""

from moothall.engine import SCENE
from moothall.engine.scene import Cards, Face, Scene
from moothall.games.thrones.modules.special_units.module import Options, module
from moothall.games.thrones.modules.special_units.troops import (
    ARCHER,
    DIREWOLF,
    LONGSHIP,
    RIDER,
    WARMACHINE,
    troops,
)
from moothall.games.thrones.play import Thrones

_TEXTS = {
    LONGSHIP: "A ship.",
    DIREWOLF: "May march two steps, through free land.",
    ARCHER: "Supports at 2, even at sea from the shore. Ignores Bastions.",
    WARMACHINE: "May be mustered into a port, to support its sea.",
    RIDER: "After marching, may step again or join a later combat. Supports dragons without an order.",
}


@module.on(SCENE)
def who_has_what(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    options, name = game.options(Options), game.rules.words.name

    def face(house: str, art: str, title: str, text: str, value: object = "") -> Face:
        return Face(f"addition:{house}", f"{name(house)}: {title}", text, art, str(value), owner=house)

    faces = [
        face(
            troop.house,
            kind,
            name(kind),
            f"{_TEXTS[kind]} Costs {troop.cost}; {troop.pieces} owned.",
            game.unit_types[kind].strength,
        )
        for kind, troop in troops(options).items()
    ]
    bastion = f"Built free with Consolidate Power, {options.bastions} at most. Defends even alone."
    bribe = f"Consolidate Power gives {options.lannister_bonus} more, or buys a unit next door."
    faces += [
        face("baratheon", "bastion", "Bastion", bastion, options.bastion_strength),
        face("lannister", "crown", "Bribes", f"{bribe} Raiders can be denied their pillage."),
        face(
            "martell", "assassination", "Assassination", "An order that kills a footman or knight anywhere."
        ),
    ]
    if shown := [f for f in faces if f.owner in options.houses and f.owner in game.players]:
        scene.panels.append(Cards(shown, id="special-units", title="Special units", place="reference"))
