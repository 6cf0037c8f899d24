"""The privileges of whoever holds both the Iron Throne and King's Landing."""

from typing import Any

from moothall.engine import FACES, Event, RuleSet
from moothall.engine.forms import Depends, Form, Group, OneOf, SomeOf
from moothall.engine.scene import Face
from moothall.games.thrones.board import CAPITAL
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.common.money.purses import gain_gold, gold_of, hand_gold
from moothall.games.thrones.control import settle
from moothall.games.thrones.modules.diplomacy_module.module import PHASE, Options, last_round, module
from moothall.games.thrones.modules.diplomacy_module.quarrels import shift, tracks_open
from moothall.games.thrones.modules.diplomacy_module.treasury import offer_loans
from moothall.games.thrones.pieces import THRONE
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Unit
from moothall.games.thrones.supply import Supply
from moothall.games.thrones.units import all_units, place_units, stock

BORROW, TOURNAMENT, HEDGE_KNIGHTS = "borrow", "tournament", "hedge-knights"
_PRIVILEGES = {
    BORROW: ("Borrow", "Take {lent} gold from any houses, and owe each {owed} next round.", "gold"),
    TOURNAMENT: ("Hold a tournament", "Every house gains gold for its knights.", "sword"),
    HEDGE_KNIGHTS: ("Send hedge knights", "One house places a knight in its home area.", "knight"),
}


def privilege_face(rules: RuleSet, privilege: str) -> Face:
    (title, text, art), numbers = _PRIVILEGES[privilege], rules.options[Options]
    text = text.format(lent=numbers.crown_loan, owed=numbers.crown_repayment)
    return Face(f"crown-privilege:{privilege}", title, text, art)


module.register(FACES, {"crown-privilege": privilege_face})
add_causes(
    module,
    {
        "crown-tournament": ("the crown's tournament", "diplomacy-module.95"),
        "crown-default": ("the crown's unpaid debt", "diplomacy-module.94"),
    },
)


@module.event("{house} borrows {gold} gold from {lender} for the crown.", "diplomacy-module.93")
class CrownBorrowed(Event, frozen=True):
    house: str
    lender: str
    gold: int


@module.event("{house} repays {gold} gold to {lender}.", "diplomacy-module.94")
class CrownRepaid(Event, frozen=True):
    house: str
    lender: str
    gold: int


@module.event("{house} does not repay {lender}.", "diplomacy-module.94", "major")
class CrownDefaulted(Event, frozen=True):
    house: str
    lender: str


@module.event("{house} holds a tournament.", "diplomacy-module.95", "major")
class TournamentHeld(Event, frozen=True):
    house: str


@module.event("{house} sends a hedge knight to {to} in {area}.", "diplomacy-module.96", "major")
class HedgeKnightSent(Event, frozen=True):
    house: str
    to: str
    area: str


def _open_homes(game: Thrones) -> dict[str, str]:
    return {
        house: area
        for area, house in game.state.homes.items()
        if house in game.players
        and game.controller(area) == house
        and stock(game, house).get("knight", 0) > 0
        and Supply(game, house).fits({area: 1})
    }


def prizes(game: Thrones) -> dict[str, int]:
    knights = {house: len(all_units(game, house, "knight")) for house in game.players}
    most, fewest = max(knights.values()), min(knights.values())
    return {house: max(0, count + (count == most) - (count == fewest)) for house, count in knights.items()}


@module.question("Which crown privilege does {house} use?", "diplomacy-module.92", "holding court")
def privilege(game: Thrones, house: str) -> Form[dict[str, Any]]:
    loan = game.options(Options).crown_loan
    lenders = [] if last_round(game) else [h for h in game.other_players(house) if gold_of(game, h) >= loan]
    homes = sorted(_open_homes(game), key=lambda other: other != house)
    options = [None, *[BORROW] * bool(lenders), TOURNAMENT, *[HEDGE_KNIGHTS] * bool(homes)]
    borrowing = {BORROW: SomeOf[str](lenders, 1, len(lenders), "house", "Borrow from")} if lenders else {}
    sending = {HEDGE_KNIGHTS: OneOf(homes, "house", "Send a knight to")} if homes else {}
    return Group(
        {
            "privilege": OneOf(options, "crown-privilege", "Privilege"),
            "lenders": Depends("privilege", borrowing),
            "house": Depends("privilege", sending),
        }
    )


module.instruction(
    "own-hedge-knights",
    "As king, send myself a hedge knight whenever I can",
    {privilege: lambda game, question, _: {"privilege": HEDGE_KNIGHTS, "house": question.actor}},
    rule="diplomacy-module.96",
)


@module.step(PHASE)
async def crown_privileges(game: Thrones) -> None:
    if not (king := game.holder(THRONE)) or game.state.control.get(CAPITAL) != king:
        return
    chosen = await privilege(game, king)
    if chosen["privilege"] == BORROW:
        module.state(game).crown_debts[king] = chosen["lenders"]
        for lender in chosen["lenders"]:
            lent = hand_gold(game, lender, king, game.options(Options).crown_loan)
            game.announce(CrownBorrowed(king, lender, lent))
    elif chosen["privilege"] == TOURNAMENT:
        game.announce(TournamentHeld(king))
        for house, prize in prizes(game).items():
            gain_gold(game, house, prize, "crown-tournament")
    elif chosen["privilege"] == HEDGE_KNIGHTS:
        house, home = chosen["house"], _open_homes(game)[chosen["house"]]
        place_units(game, home, [Unit(house, "knight")])
        game.announce(HedgeKnightSent(king, house, home))
        await settle(game)


@module.question(
    "{debtor} has not repaid {house}. On which track does it move down?",
    "diplomacy-module.94",
    "calling in a debt",
)
def punish_crown(game: Thrones, house: str, debtor: str) -> Form[str]:
    return OneOf(tracks_open(game, debtor, 1), "track", "Down one place on")


@module.step(PHASE)
async def repay_lenders(game: Thrones) -> None:
    debts, players = module.state(game).crown_debts, game.players
    owed = game.options(Options).crown_repayment
    for house in [house for house in players if house in debts]:
        for lender in [lender for lender in players if lender in debts[house]]:
            await offer_loans(game, house, owed)
            if gold_of(game, house) >= owed:
                hand_gold(game, house, lender, owed)
                game.announce(CrownRepaid(house, lender, owed))
                continue
            game.announce(CrownDefaulted(house, lender))
            if tracks_open(game, house, 1):
                shift(game, lender, house, await punish_crown(game, lender, house), 1, "crown-default")
    debts.clear()
