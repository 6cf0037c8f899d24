"""What each loan does."""

from collections.abc import Awaitable, Callable
from functools import partial

from moothall.engine import CAUSES, FACES, NAMES, Event, RuleSet, Secret
from moothall.engine.forms import Form, OneOf, SomeOf
from moothall.engine.scene import Face
from moothall.games.thrones.common.cards.foresight import decks_with_cards
from moothall.games.thrones.common.money.debts import WILDFIRE
from moothall.games.thrones.data import rows
from moothall.games.thrones.modules.iron_bank.hiring import hire
from moothall.games.thrones.modules.iron_bank.improvements import improve
from moothall.games.thrones.modules.iron_bank.module import HERE, Improvement, module
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import gain_power
from moothall.games.thrones.supply import set_supply
from moothall.games.thrones.units import Placed, all_units, destroy, some_units

PRINTED = {row["id"]: row for row in rows(HERE / "loans.csv")}
SPIED = 2
PAYOUTS = {"customs-officer": 10, "expert-artificer": 8}
HIRES = {
    "full-host": ("footman", "knight", "siege-engine", "ship"),
    "sea-raiders": ("ship", "ship", "ship", "footman"),
    "siege-engineers": ("siege-engine", "siege-engine", "footman"),
    "vanguard-cavalry": ("knight", "knight", "knight"),
}


@module.question("{card}: where does {house} have the work done?", "TX.bank.8", "choosing areas")
def loan_areas(game: Thrones, house: str, card: str, count: int, castles: bool) -> Form[list[str]]:
    areas = game.board.areas.values()
    suited = [
        a.id
        for a in areas
        if a.kind == "land" and a.id not in game.state.blocked and (a.castle == 1 or not castles)
    ]
    own_first = sorted(suited, key=lambda area: game.controller(area) != house)
    return SomeOf(own_first, count, count, "area", "Castle" if castles else "Area")


async def customs_officer(game: Thrones, house: str) -> None:
    gain_power(game, house, PAYOUTS["customs-officer"], "customs-officer")


async def expert_artificer(game: Thrones, house: str) -> None:
    for area in await loan_areas(game, house, "expert-artificer", 1, False):
        improve(game, Improvement(area, crowns=1))
    gain_power(game, house, PAYOUTS["expert-artificer"], "expert-artificer")


async def loyal_maester(game: Thrones, house: str) -> None:
    for area in await loan_areas(game, house, "loyal-maester", 2, False):
        improve(game, Improvement(area, barrels=1))


async def master_at_arms(game: Thrones, house: str) -> None:
    for area in await loan_areas(game, house, "master-at-arms", 2, True):
        improve(game, Improvement(area, castle=1))


@module.question("Pyromancer: what rises from the ashes of {area}?", "TX.loan.6")
def pyromancer_icon(game: Thrones, house: str, area: str) -> Form[str]:
    return OneOf(["crown", "barrel"])


async def burn_castle(game: Thrones, house: str, area: str) -> None:
    improve(game, Improvement(area, castle=-1))
    crown = await pyromancer_icon(game, house, area) == "crown"
    improve(game, Improvement(area, crowns=1) if crown else Improvement(area, barrels=1))


async def pyromancer(game: Thrones, house: str) -> None:
    for area in await loan_areas(game, house, "pyromancer", 1, True):
        await burn_castle(game, house, area)


async def savvy_steward(game: Thrones, house: str) -> None:
    for area in await loan_areas(game, house, "savvy-steward", 1, False):
        improve(game, Improvement(area, barrels=1))
    await set_supply(game, house, game.state.houses[house].supply + 1)


@module.event("{house} spies on {deck}, and puts {buried} of the cards at the bottom.", rule="TX.loan.10")
class Spied(Event, frozen=True):
    house: str
    deck: str
    buried: int


@module.question("Spymaster: which Westeros deck does {house} spy on?", "TX.loan.10")
def spymaster_deck(game: Thrones, house: str) -> Form[str]:
    return OneOf(decks_with_cards(game))


@module.question(
    "Spymaster: which of these cards stay on top of {deck}, topmost first?", "TX.loan.10", private=True
)
def spymaster_order(game: Thrones, house: str, deck: str) -> Form[list[str]]:
    cards = [card.face for card in game.state.westeros_decks[deck][:SPIED]]
    return SomeOf(cards, 0, SPIED, "westeros-card", "On top")


@module.question("Spymaster: which card goes to the very bottom of {deck}?", "TX.loan.10", private=True)
def spymaster_bottom(game: Thrones, house: str, deck: str) -> Form[str]:
    return OneOf(
        list(dict.fromkeys(card.face for card in game.state.westeros_decks[deck][:SPIED])), "westeros-card"
    )


async def spymaster(game: Thrones, house: str) -> None:
    if not any(game.state.westeros_decks.values()):
        return
    deck, seat = await spymaster_deck(game, house), game.seat_of(house)
    cards = game.state.westeros_decks[deck]
    for card in cards[:SPIED]:
        game.show(card, seat)
    top = await spymaster_order(game, house, deck)
    last = None if top else await spymaster_bottom(game, house, deck)
    bottom = [card.face for card in cards[:SPIED]]
    for kept in top:
        bottom.remove(kept)
    bottom.sort(key=lambda card: card == last)
    cards[:] = [*(Secret(c, (seat,)) for c in top), *cards[SPIED:], *(Secret(c, (seat,)) for c in bottom)]
    game.announce(Spied(house, deck, len(bottom)))


@module.question("The Faceless Men: which knight or footman is destroyed?", "TX.loan.11", "naming a victim")
def faceless_victim(game: Thrones, house: str, first: Placed | None) -> Form[list[Placed]]:
    houses = sorted(game.state.houses, key=lambda other: game.one_family(house, other))
    units = [
        placed
        for kind in ("knight", "footman")
        for other in houses
        for placed in all_units(game, other, kind)
    ]
    if first is None:
        return some_units(units, 1)
    return some_units((p for p in units if p.area != first.area and p.unit.kind != first.unit.kind), 0, 1)


async def the_faceless_men(game: Thrones, house: str) -> None:
    if first := await faceless_victim(game, house, None):
        await destroy(game, first + await faceless_victim(game, house, first[0]), "the-faceless-men")


EFFECTS: dict[str, Callable[[Thrones, str], Awaitable[None]]] = {
    "customs-officer": customs_officer,
    "expert-artificer": expert_artificer,
    "loyal-maester": loyal_maester,
    "master-at-arms": master_at_arms,
    "pyromancer": pyromancer,
    "savvy-steward": savvy_steward,
    "spymaster": spymaster,
    "the-faceless-men": the_faceless_men,
    **{card: partial(hire, units=units) for card, units in HIRES.items()},
}


def face(_: RuleSet, card: str) -> Face:
    return Face(f"loan:{card}", PRINTED[card]["name"], PRINTED[card]["effect"])


module.register(NAMES, {card: row["name"] for card, row in PRINTED.items()})
module.register(CAUSES, {card: row["rule"] for card, row in PRINTED.items()})
module.at(WILDFIRE)(burn_castle)
module.register(FACES, {"loan": face})
