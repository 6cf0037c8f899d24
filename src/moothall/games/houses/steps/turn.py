"""The order of play."""

from moothall.engine import Secret, sealed
from moothall.games.houses.base import base

# Imported for the natural lines that they add to the forms.
from moothall.games.houses.orders import ballots, phrases  # noqa: F401
from moothall.games.houses.orders.form import OrdersForm
from moothall.games.houses.orders.offers import add_shown_offers
from moothall.games.houses.play import Houses
from moothall.games.houses.steps.ballot import call_ballot
from moothall.games.houses.steps.conquest import conquest
from moothall.games.houses.steps.court import open_court
from moothall.games.houses.steps.fortune import toss_for_event
from moothall.games.houses.steps.founding import seat_players
from moothall.games.houses.steps.opening import begin_turn, end_peaces, pay_income, toss_for_court
from moothall.games.houses.steps.pacts import hold_weddings, renounce_peaces, swear_peaces
from moothall.games.houses.steps.ranks import promotions
from moothall.games.houses.steps.victory import instant_check, victory_check


@base.question("Give your orders for Turn {turn}. You have {prestige} Prestige.", "H.turn.4", "giving orders")
def orders(game: Houses, house: str, turn: int, prestige: int) -> OrdersForm:
    return OrdersForm(game, house)


@base.step(
    "Orders",
    gist="Everyone secretly orders attacks with their bids, defence pledges, offers, a rank and any "
    "Court action.",
)
async def take_orders(game: Houses) -> None:
    state = game.state
    state.taking_orders = True
    asked = (orders(game, house, state.turn, state.houses[house].prestige) for house in game.living)
    given = await sealed(game, asked)
    state.taking_orders = False
    add_shown_offers(game, given)
    state.orders = {house: Secret(its, (state.houses[house].seat,)) for house, its in given.items()}


@base.step()
def burn_orders(game: Houses) -> None:
    """Unused pledges and unmatched offers go unread."""
    game.state.orders = {}


@base.step()
def next_turn(game: Houses) -> None:
    game.next(turn())


opening = base.schedule("opening", begin_turn, end_peaces, pay_income, toss_for_court, toss_for_event)
pacts = base.schedule("pacts", renounce_peaces, swear_peaces, hold_weddings)
court = base.schedule("court", open_court, burn_orders, call_ballot)
turn = base.schedule(
    "turn",
    *(opening, instant_check),
    take_orders,
    *(pacts, instant_check),
    *(promotions, instant_check),
    *(conquest, instant_check),
    court,
    victory_check,
    next_turn,
)
whole_game = base.schedule("game", seat_players, turn)
