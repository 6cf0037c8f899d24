"""Shipping Company units in, over the house's own fleet or one that it pays for."""

from collections.abc import Iterable
from typing import Any

from moothall.engine import Event, Refusal, RuleSet, Words, by_default
from moothall.engine.forms import Amount, Depends, Form, Group, OneOf, yes_or_no
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.common.forces.hired import after_levies
from moothall.games.thrones.common.money.purses import gold_of, hand_gold, pay_gold
from moothall.games.thrones.data import DATA, rows
from moothall.games.thrones.levies import MUSTER_OBSTACLE, RECRUITS, Levy, Recruit
from moothall.games.thrones.modules.golden_company.module import (
    ENGINE,
    KNIGHT,
    MATCHES,
    SOLDIER,
    misfit,
    module,
    price,
)
from moothall.games.thrones.muster import MUSTERED, MUSTERING, mustering_points
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.units import all_units, stock

POINTS = {SOLDIER: 1, KNIGHT: 2, ENGINE: 2}
EDGE_SEAS = {
    "bay-of-ice",
    "sunset-sea",
    "west-summer-sea",
    "east-summer-sea",
    "shipbreaker-bay",
    "the-narrow-sea",
    "the-shivering-sea",
    *(row["id"] for row in rows(DATA / "areas.csv") if (row["board"], row["kind"]) == ("essos", "sea")),
}


@module.event(rule="golden-company.7")
class ShippingAnswered(Event, frozen=True):
    house: str
    buyer: str
    gold: int
    accepted: bool

    def sentence(self, words: Words) -> str:
        verb = "takes" if self.accepted else "refuses"
        return self.say(words, f"{{house}} {verb} {{gold}} gold from {{buyer}} to ship the Company in.")


def on_offer(rules: RuleSet) -> dict[str, Recruit]:
    return {
        kind: Recruit(kind, cost, besides=f"{price(rules, [kind])} gold") for kind, cost in POINTS.items()
    }


def sea_lane(game: Thrones, castle: str, fleets: Iterable[str]) -> list[str]:
    """Every sea that these houses' ships join to the castle, if that takes in an edge sea."""
    seas_by, houses = game.board.seas_by, set(fleets)
    reached = [castle]
    for area in reached:
        reached += [sea for sea in seas_by[area] if sea not in reached and game.occupant(sea) in houses]
    return [] if EDGE_SEAS.isdisjoint(reached) else reached[1:]


def _run_out(game: Thrones, house: str, own: str, levies: list[Levy]) -> bool:
    """A house that owns no such piece cannot run out of it."""
    mustered = sum(game.rules[RECRUITS][levy.recruit].unit == own for levy in levies)
    on_board = any(placed.unit.kind == own for placed in all_units(game, house))
    return stock(game, house).get(own, 0) <= mustered and (on_board or mustered > 0)


@module.changes(MUSTER_OBSTACLE)
def terms_of_service(
    game: Thrones, refusal: Refusal | None, house: str, levies: list[Levy]
) -> Refusal | None:
    hires = [levy for levy in levies if levy.recruit in MATCHES]
    if hires and house not in game.players:
        return Refusal("The Company does not serve a vassal.", "golden-company.3")
    for levy in hires:
        if not _run_out(game, house, own := MATCHES[levy.recruit], levies):
            reason = "{house} can recruit a {kind} only when every {own} of its own is on the board."
            return Refusal(reason, "golden-company.3", house=house, kind=levy.recruit, own=own)
        if not sea_lane(game, levy.castle, [house, *module.state(game).shippers]):
            reason = "No chain of ships joins {castle} to the edge of the map."
            return Refusal(reason, "golden-company.5", castle=levy.castle)
        if fault := misfit(game, house, levy.to, after_levies(game, house, levy.to, levies)):
            return fault
    if hires and (cost := price(game.rules, (levy.recruit for levy in hires))) > gold_of(game, house):
        return Refusal(
            "That takes {cost} gold, which {house} lacks.", "golden-company.4", cost=cost, house=house
        )
    return None


@module.at(MUSTERED)
def pay_for_them(game: Thrones, house: str, levies: list[Levy]) -> None:
    pay_gold(game, house, price(game.rules, (levy.recruit for levy in levies)), "company-recruits")
    module.state(game).shippers = []


def _fleets_of_use(game: Thrones, house: str, castles: tuple[str, ...]) -> list[str]:
    """The players whose ships might open a lane that the house lacks, if it could then recruit."""
    points = {area: n for area, n in mustering_points(game, house).items() if area in castles}
    left, total = stock(game, house), sum(points.values())
    if house not in game.players or not any(
        (left.get(MATCHES[kind], 0) + 1) * cost <= total and price(game.rules, [kind]) <= gold_of(game, house)
        for kind, cost in POINTS.items()
    ):
        return []
    cut_off = [area for area in points if not sea_lane(game, area, [house, *module.state(game).shippers])]
    fleets = {game.occupant(sea) for area in cut_off for sea in sea_lane(game, area, game.players)}
    return [other for other in game.other_players(house) if other in fleets]


@module.question(
    "Does {house} pay for another fleet to ship the Company in?", "golden-company.7", "seeking ships"
)
def seek_ships(game: Thrones, house: str, fleets: list[str]) -> Form[dict[str, Any]]:
    gold = dict.fromkeys(fleets, Amount(0, gold_of(game, house), "Gold"))
    return Group({"to": OneOf([None, *fleets], "house", "Offer to", "No offer"), "gold": Depends("to", gold)})


@module.question(
    "Does {house} take {gold} gold to ship the Company in for {buyer}?",
    "golden-company.7",
    "answering an offer",
)
def lend_ships(game: Thrones, house: str, buyer: str, gold: int) -> Form[bool]:
    return yes_or_no()


@module.at(MUSTERING)
async def bargain_for_ships(game: Thrones, house: str, castles: tuple[str, ...]) -> None:
    approached: list[str] = []
    while fleets := [other for other in _fleets_of_use(game, house, castles) if other not in approached]:
        offer = await seek_ships(game, house, fleets)
        if not (other := offer["to"]):
            return
        approached.append(other)
        accepted = await lend_ships(game, other, house, offer["gold"])
        game.announce(ShippingAnswered(other, house, offer["gold"], accepted))
        if accepted:
            hand_gold(game, house, other, offer["gold"])
            module.state(game).shippers.append(other)


module.register(RECRUITS, on_offer)
add_causes(module, {"company-recruits": ("recruits from the Company", "golden-company.4")})
module.instruction(
    "no-ships",
    "Don't ask me about shipping the Company",
    {seek_ships: by_default, lend_ships: by_default},
    note="You make no offers for ships, and decline those made to you.",
    rule="golden-company.7",
)
