"""The strength 4 cards of A Dance with Dragons, whose texts a rule may lend to a table without that deck."""

from pathlib import Path

from moothall.engine import NAMES, Rule
from moothall.games.thrones.cards.ability import Ability
from moothall.games.thrones.combat.playing import REVEAL
from moothall.games.thrones.combat.strength import CARD_STRENGTH, FORTIFICATIONS, SWORDS
from moothall.games.thrones.combat.support import backers
from moothall.games.thrones.data import rows
from moothall.games.thrones.hands import HouseCard
from moothall.games.thrones.pieces import FIEFDOMS, SUPPORT
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Side

DANCE_CARDS = Path(__file__).with_name("dance-cards.csv")
LEADERS = {
    row["id"]: HouseCard(row["name"], row["deck"], row["house"], 4, text=row["effect"])
    for row in rows(DANCE_CARDS)
    if row["strength"] == "4"
}

dance_leaders = Rule("dance-leaders")
dance_leaders.register(NAMES, {name: card.name for name, card in LEADERS.items()})

stannis = Ability("stannis-baratheon-dwd", dance_leaders)
euron = Ability("euron-crows-eye-dwd", dance_leaders)
doran = Ability("doran-martell-dwd", dance_leaders)


@stannis.at(REVEAL)
def scatter_all_support(game: Thrones, side: Side) -> None:
    if not backers(game, side):
        for area in game.board.neighbours[side.area]:
            if game.has_order(area, SUPPORT):
                stannis.remove_order(game, area)


@euron.adds_to(CARD_STRENGTH)
def behind_on_fiefdoms(game: Thrones, side: Side) -> bool:
    return game.ahead(game.opponent(side).house, side.house, FIEFDOMS)


@doran.adds_to(SWORDS, FORTIFICATIONS)
def cards_in_hand(game: Thrones, side: Side) -> int:
    return len(game.piles(side.house).hand)


@doran.adds_to(CARD_STRENGTH)
def weaker_for_each(game: Thrones, side: Side) -> int:
    return -cards_in_hand(game, side)
