"""Gold: the one purse that each player has, and the doors through which coins pass.

A module that brings gold keeps the purses in its own state, hands them over at `PURSES` and includes
`coinage`. Any other can ask `gold_of`, which is 0 in a game without gold. A payment whose cause has
no rule in `CAUSES` cites the one given there for "gold".
"""

from moothall.engine import INVARIANTS, SCENE, Event, Filter, Rule, Words
from moothall.engine.scene import Scene, Standings
from moothall.games.thrones.map.drawing import GOLD, STAR, add_art, circle, lines, placed, shape
from moothall.games.thrones.map.heraldry import DARK
from moothall.games.thrones.play import Thrones

PURSES: Filter[Thrones, dict[str, int] | None, []] = Filter(
    "purses", "Where each house's gold is kept, or None while the game has no gold."
)
COINS: Filter[Thrones, float, []] = Filter("coins", "How many coins the game has, in purses and in the bank.")
ENDLESS = float("inf")
# The uses of a Consolidate Power order that collect gold: all of its yield, or one coin of it.
TAKE_GOLD, SWAP = "take-gold", "power-and-a-coin"
COIN = shape(circle(44), GOLD) + lines(circle(34), DARK, 3) + placed(shape(STAR, "#fff3c4"), 50, 50, 0.5)

coinage = Rule("coinage")
add_art(coinage, {"gold": COIN})


class _Payment(Event, frozen=True):
    house: str
    amount: int
    cause: str

    def cited(self, words: Words) -> str:
        return super().cited(words) or words.causes.get("gold", "")


@coinage.event("{house} gains {amount} gold ({cause}).")
class GoldGained(_Payment, frozen=True):
    pass


@coinage.event("{house} pays {amount} gold ({cause}).")
class GoldPaid(_Payment, frozen=True):
    pass


def gold_in_play(game: Thrones) -> bool:
    return PURSES.apply(game, None) is not None


def gold_of(game: Thrones, house: str) -> int:
    """The coins of a house that has become a vassal are back in the bank."""
    purses = PURSES.apply(game, None)
    return purses.get(house, 0) if purses and game.is_player(house) else 0


def in_the_bank(game: Thrones) -> float:
    purses = PURSES.apply(game, None)
    if purses is None:
        return 0
    return COINS.apply(game, ENDLESS) - sum(purses.get(house, 0) for house in game.players)


def _change(game: Thrones, house: str, by: int) -> None:
    if by and (purses := PURSES.apply(game, None)) is not None:
        purses[house] = purses.get(house, 0) + by


def gain_gold(game: Thrones, house: str, amount: int, cause: str | None) -> int:
    """Gives what the bank has, and returns how much that was. With no cause, the caller logs it."""
    gained = int(min(amount, in_the_bank(game))) if house in game.players else 0
    _change(game, house, gained)
    if gained and cause:
        game.announce(GoldGained(house, gained, cause))
    return gained


def pay_gold(game: Thrones, house: str, amount: int, cause: str | None) -> int:
    """Takes what the house has, and returns how much that was. With no cause, the caller logs it."""
    paid = min(amount, gold_of(game, house))
    _change(game, house, -paid)
    if paid and cause:
        game.announce(GoldPaid(house, paid, cause))
    return paid


def hand_gold(game: Thrones, giver: str, taker: str, amount: int) -> int:
    """From one purse to another. The caller logs it."""
    return gain_gold(game, taker, pay_gold(game, giver, amount, None), None)


@coinage.on(SCENE)
def gold_beside_power(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    for panel in scene.panels if gold_in_play(game) else ():
        if isinstance(panel, Standings) and panel.id == "standings":
            column = panel.columns.index("Power") + 1
            panel.columns.insert(column, "Gold")
            for row in panel.rows:
                row.cells.insert(column, str(gold_of(game, row.faction)))


@coinage.on(INVARIANTS)
def no_coin_is_made_up(game: Thrones, faults: list[str]) -> None:
    faults += [f"{house} has less than no gold." for house in game.players if gold_of(game, house) < 0]
    if in_the_bank(game) < 0:
        faults.append("The players hold more gold than the game has.")
