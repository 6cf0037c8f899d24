"""The three ways in which Prestige changes."""

from moothall.games.houses.play import Houses


def purse(game: Houses, house: str) -> int:
    """What the House can choose to pay."""
    return max(0, game.state.houses[house].prestige)


def gain(game: Houses, house: str, amount: int) -> int:
    game.state.houses[house].prestige += amount
    return amount


def pay(game: Houses, house: str, wanted: int) -> int:
    """Pays as much as the purse allows, and says how much that was."""
    paid = min(wanted, purse(game, house))
    game.state.houses[house].prestige -= paid
    return paid


def lose(game: Houses, house: str, penalty: int) -> int:
    """Says how much was lost, which is less than the penalty only at a table with a floor."""
    if game.table.prestige_floor:
        return pay(game, house, penalty)
    game.state.houses[house].prestige -= penalty
    return penalty
