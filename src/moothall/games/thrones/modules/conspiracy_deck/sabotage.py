"""The cards that are placed face down on a pair."""

from moothall.engine import Event
from moothall.games.thrones.modules.conspiracy_deck.module import RAIDERS, SABOTAGE, THIEF, deck, module
from moothall.games.thrones.modules.diplomacy_module import module as diplomacy
from moothall.games.thrones.modules.diplomacy_module.cards import ALLIES, PAIR_DISCARDED, TOKEN, kind_of
from moothall.games.thrones.modules.diplomacy_module.module import Pair
from moothall.games.thrones.modules.diplomacy_module.payouts import COMING_DUE, Payout
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import gain_power

PLACED = (*SABOTAGE, THIEF, RAIDERS)


@module.event("{house} places a card face down on the {pair:raw}.", "conspiracy-deck.8")
class PlotLaid(Event, frozen=True):
    house: str
    pair: str


@module.event("On the {pair:raw}, {house} had placed {cause}.")
class PlotRevealed(Event, frozen=True):
    house: str
    pair: str
    cause: str


def _title(game: Thrones, pair: str) -> str:
    return game.rules.words.face("card-pair", pair).title


def pairs_of_others(game: Thrones, house: str) -> list[str]:
    return [pair.id for pair in diplomacy.state(game).pairs if house not in pair.houses]


def place(game: Thrones, house: str, card: str, pair: str) -> None:
    state = module.state(game)
    state.plots.setdefault(pair, []).append(deck.take(game, house, card))
    state.plotters.setdefault(pair, []).append(house)
    game.announce(PlotLaid(house, _title(game, pair)))


@module.on(PAIR_DISCARDED)
def clear_plots(game: Thrones, pair: Pair) -> None:
    state = module.state(game)
    deck.discard(game, *(card.face for card in state.plots.pop(pair.id, ())))
    state.plotters.pop(pair.id, None)


@module.on(COMING_DUE)
def spring_plots(game: Thrones, payout: Payout) -> None:
    state, pair = module.state(game), payout.pair
    cards = map(game.reveal, state.plots.get(pair.id, ()))
    plots = list(zip(state.plotters.get(pair.id, ()), cards, strict=True))
    clear_plots(game, pair)
    for house, card in plots:
        game.announce(PlotRevealed(house, _title(game, pair.id), card))
    if thief := next((house for house, card in plots if card == THIEF), None):
        loot = payout.value if kind_of(pair.lead) in (TOKEN, ALLIES) else 2 * pair.stake
        payout.value = pair.stake = 0
        gain_power(game, thief, loot, THIEF, earned=False)
    payout.value = max(0, payout.value - sum(SABOTAGE.get(card, 0) for _, card in plots))
    pair.doomed |= any(card == THIEF or card in SABOTAGE for _, card in plots)
    payout.sharers += [(house, payout.value // 2) for house, card in plots if card == RAIDERS]
