"""The three hostile acts that a treaty can price or forbid: a march, a raid, and support for an opponent."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from moothall.engine import Filter, Rule, Signal
from moothall.engine.forms import Json
from moothall.games.thrones.combat.support import SUPPORT_DECLARED, SUPPORTERS, Offers, support
from moothall.games.thrones.pieces import MARCH, RAID, SUPPORT
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.march import MARCHING, march
from moothall.games.thrones.steps.marching import MARCH_REACH, March
from moothall.games.thrones.steps.raid import RAID_TARGETS, RAIDING, raid


class Hostility(NamedTuple):
    """`kind` is the kind of order, and `area` is the one entered, raided or fought over."""

    kind: str
    victim: str
    area: str


OFFENDED: Signal[Thrones, [str, list[Hostility]]] = Signal(
    "offended", "A house's order is about to do these hostile acts, the victims in turn order."
)
BETRAYED: Signal[Thrones, [str, str]] = Signal(
    "betrayed", "A house has broken its pact or coalition with another."
)
PRICES: Filter[Thrones, list[str], [str, list[Hostility]]] = Filter(
    "prices-of-hostility", "What a house is told that these hostile acts would cost it, in sentences."
)
INVIOLATE: Filter[Thrones, list[str], [str, str]] = Filter(
    "inviolate", "The houses against which a house may not use a kind of order."
)

hostility = Rule("hostility")

# After any rule that might cancel the order.
_LAST = 100


def holder_of(game: Thrones, area: str) -> str | None:
    garrison = game.state.garrisons.get(area)
    return game.controller(area) or (garrison.house if garrison else None)


def _against_others(game: Thrones, house: str, acts: Iterable[Hostility]) -> list[Hostility]:
    return sorted(
        {act for act in acts if act.victim != house}, key=lambda a: (game.turn_order.index(a.victim), a)
    )


def of_march(game: Thrones, house: str, areas: Iterable[str]) -> list[Hostility]:
    acts = (Hostility(MARCH, holder, area) for area in areas if (holder := holder_of(game, area)))
    return _against_others(game, house, acts)


def of_raid(game: Thrones, target: str | None) -> list[Hostility]:
    """An act that counts as a raid, such as a bribe, may strike an area that has no order."""
    victim = game.occupant(target) if target else None
    return [Hostility(RAID, victim, target)] if target and victim else []


def of_support(game: Thrones, house: str, declared: Mapping[str, str | None]) -> list[Hostility]:
    """Support against a neutral force harms nobody, and a house may always stand up for itself."""
    sides = game.state.combat.sides if game.state.combat else ()
    backed = (side for side in sides if side.house in declared.values() and side.house != house)
    return _against_others(game, house, (Hostility(SUPPORT, game.opponent(s).house, s.area) for s in backed))


@hostility.at(MARCHING, _LAST)
def marched_on(game: Thrones, house: str, chosen: March) -> None:
    OFFENDED.send(game, house, of_march(game, house, chosen.by_destination))


@hostility.at(RAIDING, _LAST)
def raided(game: Thrones, house: str, origin: str, target: str) -> None:
    OFFENDED.send(game, house, of_raid(game, target))


@hostility.on(SUPPORT_DECLARED)
def supported_against(game: Thrones, house: str, declared: Mapping[str, str | None]) -> None:
    OFFENDED.send(game, house, of_support(game, house, declared))


@hostility.warns(march)
def price_of_march(game: Thrones, house: str, draft: Json, *_: object) -> list[str]:
    areas = [move["to"] for move in draft.get("moves", ()) if "to" in move]
    return PRICES.apply(game, [], house, of_march(game, house, areas))


@hostility.warns(raid)
def price_of_raid(game: Thrones, house: str, draft: Json) -> list[str]:
    return PRICES.apply(game, [], house, of_raid(game, draft.get("target")))


@hostility.warns(support)
def price_of_support(game: Thrones, house: str, draft: Json, *_: object) -> list[str]:
    return PRICES.apply(game, [], house, of_support(game, house, draft))


@hostility.changes(MARCH_REACH, "limit")
def no_forbidden_march(
    game: Thrones, reach: dict[str, list[str]], house: str, origin: str
) -> dict[str, list[str]] | None:
    if not (safe := INVIOLATE.apply(game, [], house, MARCH)):
        return None
    return {
        kind: [area for area in areas if holder_of(game, area) not in safe] for kind, areas in reach.items()
    }


@hostility.changes(RAID_TARGETS, "limit")
def no_forbidden_raid(game: Thrones, targets: dict[str, list[str]], house: str) -> dict[str, list[str]]:
    safe = INVIOLATE.apply(game, [], house, RAID)
    return {origin: [a for a in areas if game.occupant(a) not in safe] for origin, areas in targets.items()}


@hostility.changes(SUPPORTERS, "limit")
def no_forbidden_support(game: Thrones, offers: Offers, embattled: str, combatants: Sequence[str]) -> Offers:
    def allowed(house: str, sides: list[str]) -> list[str]:
        safe = INVIOLATE.apply(game, [], house, SUPPORT)
        return [
            side
            for side in sides
            if side == house or not any(foe != side and foe in safe for foe in combatants)
        ]

    return {area: allowed(game.state.orders[area].house, sides) for area, sides in offers.items()}
