"""How each kind of subject looks as a card or an option."""

from moothall.engine import FACES, Registry, RuleSet
from moothall.engine.scene import Face
from moothall.engine.words import capitalised
from moothall.games.thrones.base import base
from moothall.games.thrones.hands import HOUSE_CARDS
from moothall.games.thrones.levies import RECRUITS
from moothall.games.thrones.pieces import DOMINANCE, ORDERS
from moothall.games.thrones.steps.westeros import WESTEROS_CARDS
from moothall.games.thrones.units import Placed
from moothall.games.thrones.wildlings import WILDLING_CARDS

REWORDINGS: Registry[str] = Registry(
    "rewordings", "For a phrase in the text of cards, what it reads as here."
)


def reworded(rules: RuleSet, text: str) -> str:
    for printed, meant in rules[REWORDINGS].items():
        text = text.replace(printed, meant)
    return text


def area(rules: RuleSet, name: str) -> Face:
    return Face(f"area:{name}", rules.words.name(name), area=name)


def house(rules: RuleSet, name: str) -> Face:
    return Face(f"house:{name}", rules.words.name(name), art=name, owner=name)


def track(rules: RuleSet, name: str) -> Face:
    token = next((token for token, its in rules[DOMINANCE].items() if its == name), "")
    return Face(f"track:{name}", rules.words.name(name), art=token)


def order(rules: RuleSet, token: str) -> Face:
    return Face(f"order:{token}", rules[ORDERS][token].name, rules[ORDERS][token].text, token)


def unit_type(rules: RuleSet, kind: str) -> Face:
    return Face(f"unit-type:{kind}", capitalised(rules.words.name(kind)), art=kind)


def unit(rules: RuleSet, name: str) -> Face:
    where, piece = Placed.parse(name)
    title = rules.words.say(
        "routed " * piece.routed + "{kind} in {area}", {"kind": piece.kind, "area": where}
    )
    return Face(f"unit:{name}", title, art=piece.kind, owner=piece.house, area=where, spent=piece.routed)


def recruit(rules: RuleSet, name: str) -> Face:
    bought = rules[RECRUITS][name]
    cost = (
        f"{bought.cost} point"
        + "s" * (bought.cost != 1)
        + (f" and {bought.besides}" if bought.besides else "")
    )
    return Face(f"recruit:{name}", capitalised(rules.words.name(name)), cost, bought.unit)


def house_card(rules: RuleSet, name: str) -> Face:
    card = rules[HOUSE_CARDS][name]
    icons = ("sword",) * card.swords + ("fortification",) * card.fortifications
    text = reworded(rules, card.text)
    return Face(
        f"card:{name}", card.name, text, value=str(card.strength), icons=icons, owner=card.house or None
    )


def westeros_card(rules: RuleSet, name: str) -> Face:
    card = rules[WESTEROS_CARDS][name]
    return Face(f"westeros-card:{name}", card.name, card.text, icons=("wildling",) * card.wildling)


def wildling_card(rules: RuleSet, name: str) -> Face:
    card = rules[WILDLING_CARDS][name]
    return Face(f"wildling-card:{name}", card.name, card.text, "wildling")


base.register(
    FACES,
    {
        "area": area,
        "house": house,
        "track": track,
        "order": order,
        "unit-type": unit_type,
        "unit": unit,
        "recruit": recruit,
        "card": house_card,
        "westeros-card": westeros_card,
        "wildling-card": wildling_card,
    },
)
