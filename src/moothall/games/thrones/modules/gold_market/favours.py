"""A favour: a truce bought for the round, perhaps with support in one area."""

from moothall.engine.forms import SomeOf
from moothall.engine.scene import Relations, Tie
from moothall.games.thrones.combat.support import BOUND_TO_SUPPORT, Offers
from moothall.games.thrones.common.treaties.hostility import INVIOLATE
from moothall.games.thrones.common.treaties.relations import RELATIONS
from moothall.games.thrones.modules.gold.deals import Scope, Service, add_service, in_force
from moothall.games.thrones.modules.gold.module import Deal
from moothall.games.thrones.modules.gold.services import BACKING
from moothall.games.thrones.modules.gold_market.module import Options, module
from moothall.games.thrones.play import Thrones

FAVOUR = "favour"


def favour_terms(game: Thrones, buyer: str, seller: str) -> Scope | None:
    fighting = {side.house for side in game.state.combat.sides} if game.state.combat else set()
    for deal in in_force(game, BACKING):
        # A truce must not undo support that one of the two has sold against the other.
        if {deal.seller, *fighting - {deal.buyer}} == {buyer, seller}:
            return None
    owed = [area for deal in in_force(game, FAVOUR) if deal.seller == seller for area in deal.areas]
    closed = {*owed, *game.state.blocked}
    areas = [area.id for area in game.board.areas.values() if area.kind != "port" and area.id not in closed]
    support = SomeOf[str](areas, 0, 1, "area", "With support in (optional)")
    return Scope(support, 1, game.options(Options).most_for_a_favour)


def _says(deal: Deal) -> str:
    return "{buyer} pays {seller} {gold} gold for a truce this round" + (
        ", and for its support in {areas}." if deal.areas else "."
    )


@module.changes(INVIOLATE)
def truce(game: Thrones, safe: list[str], house: str, kind: str) -> list[str]:
    pairs = [(deal.buyer, deal.seller) for deal in in_force(game, FAVOUR)]
    return safe + [other for pair in pairs if house in pair for other in pair if other != house]


@module.changes(BOUND_TO_SUPPORT)
def aid_owed(game: Thrones, bound: dict[str, str], offers: Offers) -> dict[str, str]:
    owed = {
        area: deal.buyer
        for deal in in_force(game, FAVOUR)
        if game.combat.area in deal.areas
        for area, sides in offers.items()
        if game.state.orders[area].house == deal.seller and deal.buyer in sides
    }
    return owed | bound


@module.changes(RELATIONS)
def on_the_chart(game: Thrones, chart: Relations) -> None:
    chart.ties += [Tie(deal.buyer, deal.seller, "Favour", "gold") for deal in in_force(game, FAVOUR)]


add_service(module, FAVOUR, Service(_says, favour_terms), "buy a favour", "sell a favour")
