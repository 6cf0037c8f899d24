"""The sealed bids for and against a hostage's life."""

from typing import Any

from moothall.engine import ASK, FACES, Event, Question, RuleSet, sealed
from moothall.engine.forms import Amount, Form, Group, Json, OneOf
from moothall.engine.scene import Face
from moothall.games.thrones.common.cards.captives import execute, owner_of, send_home
from moothall.games.thrones.common.money.purses import gold_of, pay_gold
from moothall.games.thrones.influence import arbiter
from moothall.games.thrones.modules.diplomacy_module.module import PHASE, module
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import lose_power

SPARE, EXECUTE = "spare", "execute"


def verdict_face(rules: RuleSet, verdict: str) -> Face:
    return Face(f"hostage-verdict:{verdict}", verdict.capitalize())


module.register(FACES, {"hostage-verdict": verdict_face})


@module.event("{house} declares that {card} is to be executed.", "diplomacy-module.65", "major")
class ExecutionDeclared(Event, frozen=True):
    house: str
    card: str


@module.event("The bids come to {spare} to spare {card}, and {execute} to execute.", "diplomacy-module.66")
class BidsCounted(Event, frozen=True):
    card: str
    spare: int
    execute: int


def _gold_to_bid(game: Thrones, house: str) -> int:
    """Only the module that keeps the purses in our place lets gold be bid like power."""
    return gold_of(game, house) if module.state(game).purses is None else 0


@module.question(
    "{keeper} would execute {card}. What does {house} bid?", "diplomacy-module.65", "bidding on a life"
)
def bid_on_life(game: Thrones, house: str, keeper: str, card: str) -> Form[dict[str, Any]]:
    fields: dict[str, Form[Any]] = {
        "side": OneOf([EXECUTE] if house == keeper else [SPARE, EXECUTE], "hostage-verdict", "Side"),
        "power": Amount(0, game.power(house), "Power, lost only if the card is executed"),
    }
    if gold := _gold_to_bid(game, house):
        fields["gold"] = Amount(0, gold, "Gold")
    return Group(fields)


@module.question("The bids are tied. Does {house} spare {card}?", "diplomacy-module.66", "breaking a tie")
def casting_vote(game: Thrones, house: str, card: str) -> Form[str]:
    return OneOf([SPARE, EXECUTE], "hostage-verdict")


def _unless_concerned(game: Thrones, question: Question[Any], _: Json) -> Json:
    concerned = question.details["keeper"], owner_of(game, question.details["card"])
    return ASK if question.actor in concerned else question.form.default()


module.instruction(
    "own-lives",
    "Stay out of executions, unless the card or the hostage is mine",
    {bid_on_life: _unless_concerned},
    rule="diplomacy-module.65",
    usual=True,
)


@module.step(PHASE)
async def trial(game: Thrones, keeper: str, card: str) -> None:
    game.announce(ExecutionDeclared(keeper, card))
    bidders = [house for house in game.players if game.power(house) or _gold_to_bid(game, house)]
    bids = await sealed(game, (bid_on_life(game, house, keeper, card) for house in bidders))
    totals = dict.fromkeys((SPARE, EXECUTE), 0)
    for bid in bids.values():
        totals[bid["side"]] += bid["power"] + bid.get("gold", 0)
    game.announce(BidsCounted(card, totals[SPARE], totals[EXECUTE]))
    tied = totals[SPARE] == totals[EXECUTE]
    verdict = await casting_vote(game, arbiter(game), card) if tied else max(totals, key=totals.__getitem__)
    del module.state(game).hostages[card]
    if verdict == SPARE:
        send_home(game, card)
        return
    execute(game, keeper, card)
    for house, bid in bids.items():
        lose_power(game, house, bid["power"], None)
        pay_gold(game, house, bid.get("gold", 0), None)
