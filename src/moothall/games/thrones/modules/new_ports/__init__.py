"""New ports: a player who buys the Iron Bank's castle upgrade may pay extra to build a port."""

from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta

from moothall.atlas import Chart
from moothall.atlas.harbours import with_harbour
from moothall.atlas.hooks import CHART
from moothall.engine import NAMES, Data, Event, Frozen, Module, Public
from moothall.engine.forms import Depends, Form, Group, Json, OneOf
from moothall.games.thrones.board import Area, Board
from moothall.games.thrones.bot.advisers import ADVISERS
from moothall.games.thrones.bot.council import Council
from moothall.games.thrones.data import DATA, rows
from moothall.games.thrones.modules.iron_bank.lending import LOAN_RESOLVED
from moothall.games.thrones.play import BOARD, Thrones
from moothall.games.thrones.power import lose_power

CARDS = {
    "master-at-arms": ("master-at-arms",),
    "improvements": ("master-at-arms", "expert-artificer", "loyal-maester", "savvy-steward", "pyromancer"),
}
PORT_NAMES = {
    f"port-of-{row['id']}": f"Port of {row['name']}"
    for row in rows(DATA / "areas.csv")
    if row["kind"] == "land"
}
# What the bot thinks a port is worth for each round that is left.
BERTHS_AND_TRADE = 0.7


class Port(Frozen, frozen=True):
    land: str
    sea: str

    @property
    def id(self) -> str:
        return f"port-of-{self.land}"


class Ports(Data):
    built: Public[list[Port]] = []


class Options(Data):
    cards: Annotated[
        Literal["master-at-arms", "improvements"],
        Meta(
            title="Loans that allow a port",
            description="Improvements adds Expert Artificer, Loyal Maester, Savvy Steward and Pyromancer.",
        ),
    ] = "master-at-arms"
    cost: Annotated[int, Meta(ge=0, le=10, title="The power that a port costs")] = 2


module = Module(
    "new-ports",
    "New ports",
    "Whoever borrows Master-at-Arms from the Iron Bank may pay a little more to give a castle a port. "
    "With Dragon house rules and no Essos there are no loans, unless you turn off their option to trade.",
    state=Ports,
    options=Options,
    requires=["iron-bank"],
    conflicts=dict.fromkeys(
        ("court-characters", "darcy", "roberts-rebellion-roles"),
        "ports come from the Iron Bank, which it lacks",
    ),
    scenarios=["mother-of-dragons", "mother-of-dragons-essos"],
    theme="Houses and armies",
    rulebook=Path(__file__).with_name("rulebook.md"),
)


@module.event("{house} builds a port in {land}, on {sea}, for {price} power.", "new-ports.1", "major")
class PortBuilt(Event, frozen=True):
    house: str
    land: str
    sea: str
    price: int


def sites(game: Thrones, house: str) -> dict[str, list[str]]:
    """Each of the house's castles that could have a port, with the seas that it could open on."""
    board, blocked = game.board, game.state.blocked
    castles = [area for area in game.lands_of(house) if area in board.castles and not board.ports_by[area]]
    seas = {
        area: sorted(sea for sea in board.seas_by[area] if sea not in blocked) for area in sorted(castles)
    }
    return {area: shore for area, shore in seas.items() if shore}


@module.question("Does {house} build a port for {price} power?", "new-ports.1", "planning a port")
def build_port(game: Thrones, house: str, price: int) -> Form[dict[str, Any]]:
    offered = sites(game, house) if game.power(house) >= price else {}
    seas = {area: OneOf(shore, "area", "Opening on") for area, shore in offered.items()}
    return Group({"land": OneOf([None, *seas], "area", "Port in", "No port"), "sea": Depends("land", seas)})


@module.at(LOAN_RESOLVED)
async def offer_a_port(game: Thrones, house: str, card: str) -> None:
    options = game.options(Options)
    if card in CARDS[options.cards] and (chosen := await build_port(game, house, options.cost))["land"]:
        port = Port(**chosen)
        module.state(game).built.append(port)
        game.redraw()
        game.announce(PortBuilt(house, port.land, port.sea, lose_power(game, house, options.cost, None)))


@module.changes(BOARD)
def on_the_board(game: Thrones, board: Board) -> Board | None:
    built = module.state(game).built
    return _with_ports(board, tuple(built)) if built else None


@lru_cache(maxsize=256)
def _with_ports(board: Board, ports: tuple[Port, ...]) -> Board:
    areas = [Area(port.id, "port", land=port.land, sea=port.sea) for port in ports]
    borders = [(port.id, other) for port in ports for other in (port.land, port.sea)]
    return Board([*board.areas.values(), *areas], [*board.borders, *borders])


@module.changes(CHART)
def on_the_chart(game: Thrones, chart: Chart | None) -> Chart | None:
    for port in module.state(game).built:
        chart = chart and with_harbour(chart, port.id, PORT_NAMES[port.id], port.land, port.sea)
    return chart


def build_while_it_can_pay_back(council: Council, form: Form[Any], price: int) -> Json:
    game, later = council.game, council.later
    ports = [Port(land, sea) for land, seas in sites(game, council.house).items() for sea in seas]

    def worth(port: Port) -> float:
        blockaded = game.occupant(port.sea) not in (None, council.house)
        safety = council.safety(port.land, later.army(port.land))
        income = BERTHS_AND_TRADE * council.rounds_left * safety / (1 + blockaded)
        return income + council.purse_change(-price)

    best = max(ports, key=worth)
    return {"land": best.land, "sea": best.sea} if worth(best) > 0 else {"land": None}


module.register(NAMES, PORT_NAMES)
module.register(ADVISERS, {build_port.name: build_while_it_can_pay_back})
