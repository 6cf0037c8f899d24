"""Orders, finished or not, in words, with the exact chance of each attack."""

from collections.abc import Iterator

from msgspec import structs

from moothall.engine.forms import Filled, Json
from moothall.engine.scene import Face
from moothall.engine.words import percent
from moothall.games.houses.odds import attacker_wins
from moothall.games.houses.play import Houses
from moothall.games.houses.prestige import purse
from moothall.games.houses.steps.conquest import BREACH
from moothall.games.houses.steps.ranks import within_reach
from moothall.games.houses.strength import rolls
from moothall.games.houses.tables import ASPECTS, RANKS


def chances(game: Houses, house: str, target: str) -> str:
    """Such as "Military 81%, Economy 45%, …", before any bid or pledge."""
    odds = ((aspect, attacker_wins(*rolls(game, house, target, aspect))) for aspect in ASPECTS)
    return ", ".join(f"{game.rules.words.name(aspect)} {percent(chance)}" for aspect, chance in odds)


def aspect_face(game: Houses, house: str, target: str, aspect: str) -> Face:
    face, chance = game.rules.words.face("aspect", aspect), attacker_wins(*rolls(game, house, target, aspect))
    return structs.replace(face, title=f"{face.title} {percent(chance)}")


def _risen(game: Houses, house: str, goal: str | None) -> tuple[str, int]:
    """The rank that the House is sure of reaching, and the Prestige that it then has in hand."""
    in_hand = purse(game, house)
    bought = within_reach(game, house, goal, in_hand) if goal else []
    rank = bought[-1] if bought else game.state.houses[house].rank
    return rank, in_hand - sum(RANKS[step].cost for step in bought)


def outlook(game: Houses, house: str, draft: Json) -> str:
    """Such as "Olm 81% · 3 Prestige left", to keep in sight while a bid is changed."""
    parts, (_, in_hand) = [], _risen(game, house, draft.get("rank"))
    for target, aspect in ((land, draft.get("aspects", {}).get(land)) for land in draft.get("attack", ())):
        paid = min(draft.get("bids", {}).get(target, 0), in_hand)
        in_hand -= paid
        if aspect:
            chance = attacker_wins(*rolls(game, house, target, aspect, paid))
            parts.append(f"{game.rules.words.name(target)} {percent(chance)}")
    return " · ".join([*parts, f"{in_hand} Prestige left"])


def in_words(game: Houses, house: str, draft: Json) -> Iterator[Filled]:
    name, goal = game.rules.words.name, draft.get("rank")
    rank, in_hand = _risen(game, house, goal)
    if goal:
        yield Filled(("rank",), f"Rise to {name(goal)}" + ", if you can pay by then" * (rank != goal))
    for place, target in enumerate(draft.get("attack", ())):
        bid = draft.get("bids", {}).get(target, 0)
        text = _attack(game, house, target, draft.get("aspects", {}).get(target), bid, in_hand)
        in_hand -= min(bid, in_hand)
        dropped = " It is dropped unless your pacts pay for your rise." * (place >= RANKS[rank].attacks)
        yield Filled(("attack", place), text + dropped)
    for place, land in enumerate(draft.get("defend", ())):
        pledge = draft.get("pledges", {}).get(land, 0)
        short = f" Your other orders leave {in_hand}." * (pledge > in_hand)
        yield Filled(("defend", place), f"Defend {name(land)} with {pledge} Prestige if attacked.{short}")
    yield from _statecraft(game, draft)


def _attack(game: Houses, house: str, target: str, aspect: str | None, bid: int, in_hand: int) -> str:
    name, holder = game.rules.words.name, game.state.holders.get(target)
    if aspect is None:
        text = f"Attack {name(target)}: {chances(game, house, target)}."
    else:
        attack, defence = rolls(game, house, target, aspect, min(bid, in_hand))
        chance = attacker_wins(attack, defence)
        text = f"Attack {name(target)} by {name(aspect)}" + f", bidding {bid}" * (bid > 0)
        text += f": {percent(chance)}" + " unless they pledge" * (holder is not None)
        text += f" ({attack} against {defence}" + f", exactly {chance}" * (0 < chance < 1) + ")."
        text += f" That counts only the {in_hand} Prestige that you are sure of." * (bid > in_hand)
    if holder and game.peace_between(house, holder):
        text += f" It breaks your Blood Peace, for {BREACH} Prestige."
    return text


def _statecraft(game: Houses, draft: Json) -> Iterator[Filled]:
    name = game.rules.words.name
    for place, offer in enumerate(draft.get("peace", ())):
        until = f" until Turn {offer['ends']}" if "ends" in offer else ""
        yield Filled(("peace", place), f"Offer {offer['house']} a Blood Peace{until}")
    for place, other in enumerate(draft.get("renounce", ())):
        yield Filled(("renounce", place), f"Renounce the Blood Peace with {other}")
    if other := draft.get("marry"):
        yield Filled(("marry",), f"Offer {other} a Marriage")
    if action := draft.get("court"):
        subject = name(draft.get("denounce") or draft.get("contest") or "")
        yield Filled(("court",), f"At Court: {name(action)} {subject}".rstrip())
