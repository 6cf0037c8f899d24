"""A small game with all that a server must handle: sealed bids, dice, secrets, acts, options and a fault."""

from typing import Annotated, Literal

from msgspec import Meta

from moothall.engine import (
    SEATS,
    Data,
    Event,
    Game,
    Module,
    Play,
    Public,
    Refusal,
    Scenario,
    sealed,
)
from moothall.engine.forms import Amount, OneOf, Text
from moothall.engine.scene import Faction

BIDDERS = ("red", "blue", "green")
LOTS = 3


class Sale(Data):
    sold: Public[int] = 0
    coins: Public[int] = 0


base = Module("auction", "Auction", state=Sale)


@base.changes(SEATS)
def seats(game, _):
    return [Faction(seat, seat.title(), "#336699", "#fff") for seat in BIDDERS[: game.rules.setup.players]]


@base.event("The bids were {bids:raw}, and the die shows {roll}.")
class Opened(Event, frozen=True):
    bids: str
    roll: int


@base.event("{seat} whispers: {text:raw}")
class Whispered(Event, frozen=True):
    seat: str
    text: str


@base.event("{seat} tosses in a coin.")
class Tossed(Event, frozen=True):
    seat: str


@base.act("Whisper to Blue", lambda game, seat: Text(40))
def whisper(game, seat, text):
    game.confide(Whispered(seat, text), seat, "blue")


@base.act("Toss in a coin", lambda game, seat: OneOf(["copper", "false", "cursed"]), "A.3")
def toss(game, seat, coin):
    base.state(game).coins += 1
    game.announce(Tossed(seat))
    if coin == "false":
        raise Refusal("That coin is false.")
    if coin == "cursed":
        raise KeyError("the rule's own secret")


@base.question("Bid for the lot.", "A.1", "bidding")
def bid(game, seat):
    return Amount(0, 9999)


@base.question("Sell another lot?", "A.2", "selling")
def go_on(game, seat):
    return OneOf(["yes", "no"])


@base.step("Bidding")
async def lot(game):
    bids = await sealed(game, [bid(game, seat) for seat in game.rules.seat_ids])
    game.announce(Opened(" ".join(map(str, bids.values())), game.dice.roll(6, "lot")))
    base.state(game).sold += 1
    if base.state(game).sold == LOTS or await go_on(game, "red") == "no":
        game.finish([max(bids, key=bids.get)], "The sale is over.")
    game.next(lot())


class Terms(Data):
    rate: Annotated[int, Meta(ge=1, le=9, title="Rate of tax")] = 2
    paid_in: Literal["gold", "grain"] = "gold"
    strict: bool = True


MODULES = {
    "tax": Module("tax", "Tax", options=Terms),
    "bailiff": Module("bailiff", "Bailiff", requires=["tax"]),
    "free-port": Module("free-port", "Free port", conflicts={"tax": "a free port pays none"}),
}
AUCTION = Game(
    "auction", "Auction", "", base, Play, base.schedule("opening", lot), (Scenario("fair", "Fair", (2, 3)),)
)
