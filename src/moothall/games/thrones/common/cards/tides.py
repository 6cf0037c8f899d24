"""The Tides of Battle cards, which some rules draw on even where combats do not."""

from typing import NamedTuple

from moothall.engine import FACES, NAMES, Rule, RuleSet
from moothall.engine.scene import Face


class Tide(NamedTuple):
    name: str
    copies: int
    strength: int
    icon: str = ""


CARDS = {
    "tides-zero": Tide("+0", 8, 0),
    "tides-skull": Tide("+0 with a skull", 2, 0, "skull"),
    "tides-sword": Tide("+1 with a sword", 4, 1, "sword"),
    "tides-fortification": Tide("+1 with a fortification", 4, 1, "fortification"),
    "tides-two": Tide("+2", 4, 2),
    "tides-three": Tide("+3", 2, 3),
}
DECK = [name for name, card in CARDS.items() for _ in range(card.copies)]


def face(rules: RuleSet, name: str) -> Face:
    card = CARDS[name]
    return Face(
        f"tide:{name}", "Tides of Battle", value=f"+{card.strength}", icons=(card.icon,) * bool(card.icon)
    )


tide_cards = Rule("tide-cards")
tide_cards.register(NAMES, {name: card.name for name, card in CARDS.items()})
tide_cards.register(NAMES, {"tides-of-battle": "Tides of Battle", "skull": "a skull"})
tide_cards.register(FACES, {"tide": face})
