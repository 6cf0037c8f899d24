"""Choosing vassals, and giving them their orders."""

from moothall.engine import Event, Filter, Moment
from moothall.engine.forms import Form, Json, SomeOf
from moothall.games.thrones.modules.vassals.module import is_vassal, module
from moothall.games.thrones.muster import mustering_points
from moothall.games.thrones.pieces import CONSOLIDATE, DEFENSE, RAID, SUPPORT, OrderType, add_orders
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.consolidate import USES_OFFERED
from moothall.games.thrones.steps.planning import (
    ORDER_TOKENS,
    Ordering,
    assign_orders,
    place_face_down,
    reveal_orders,
)

MOST_ORDERS = 2

CHOOSING: Moment[Thrones, [str]] = Moment("choosing-vassals", "A player's turn to choose vassals begins.")
CHOOSERS: Filter[Thrones, list[str], []] = Filter(
    "choosers", "The players that may command vassals this round. The last must take all that are left."
)

TOKENS = {
    "defense-plus-three": OrderType(
        "Defense +3", "Adds to every defence of this area.", (DEFENSE,), bonus=3, raided_by="special"
    ),
    "raid-support-plus-one": OrderType(
        "Raid or Support +1", "Raid now, or stay as a Support order.", (RAID, SUPPORT), bonus=1
    ),
    "defense-muster": OrderType(
        "Defense +1 and Muster",
        "Defends, and then may muster in a castle here.",
        (DEFENSE,),
        bonus=1,
        raided_by="special",
        resolved_with=CONSOLIDATE,
    ),
}
add_orders(module, TOKENS)


@module.event("{house} takes command of {vassals}.", rule="TX.vassal.3")
class VassalsClaimed(Event, frozen=True):
    house: str
    vassals: tuple[str, ...]


def unclaimed(game: Thrones) -> list[str]:
    return [vassal for vassal, master in module.state(game).commanders.items() if master is None]


@module.question("Which vassals does {house} command this round?", "TX.vassal.4", "choosing vassals")
def claim_vassals(game: Thrones, house: str, least: int, most: int) -> Form[list[str]]:
    return Shares(unclaimed(game), least, most, "house", "Command")


class Shares(SomeOf[str]):
    def default(self) -> Json:
        return list(self.options[: self.most])


@module.step(
    "Choosing vassals", before=assign_orders, gist="In turn order, players take command of the vassals."
)
async def choose_vassals(game: Thrones) -> None:
    state, players = module.state(game), game.players
    commanders = state.commanders = dict.fromkeys(state.commanders)
    share, extra = divmod(len(commanders), len(players))
    picks = 0
    for place, house in enumerate(players):
        picks += share + (place < extra)
        await CHOOSING.fire(game, house)
        choosers, left = CHOOSERS.apply(game, list(players)), list(commanders.values()).count(None)
        least = left if [house] == choosers[-1:] else 0
        if house in choosers and (least or picks):
            claimed = await claim_vassals(game, house, least, max(least, picks))
            commanders.update(dict.fromkeys(claimed, house))
            picks -= len(claimed)
            if claimed:
                game.announce(VassalsClaimed(house, tuple(claimed)))


@module.changes(ORDER_TOKENS, "set")
def four_tokens(game: Thrones, tokens: dict[str, int], house: str) -> dict[str, int] | None:
    return dict.fromkeys(("march", *TOKENS), 1) if is_vassal(game, house) else None


@module.question("Give up to two orders to your vassal {house}.", "TX.vassal.9", "placing a vassal's orders")
def vassal_orders(game: Thrones, house: str) -> Form[dict[str, str]]:
    return Ordering(game, house, MOST_ORDERS)


@module.step("Planning", before=reveal_orders)
async def order_vassals(game: Thrones) -> None:
    planned = {game.occupant(area) for area in game.state.planned}
    for player in game.players:
        for house in game.turn_order:
            # A house deserted during this phase keeps the orders that it placed.
            if house != player and game.master(house) == player and house not in planned:
                place_face_down(game, house, await vassal_orders(game, house))


@module.changes(USES_OFFERED)
def muster_after_defending(game: Thrones, offered: dict[str, list[str]], house: str) -> None:
    for area in offered:
        if game.state.orders[area].token == "defense-muster" and area in mustering_points(game, house):
            offered[area] = ["muster", "nothing"]
