"""The bonuses that ask nobody: those of Greyjoy, Stark and Martell, and Lannister's own price."""

from moothall.games.thrones.modules.house_diplomacy.module import Options, has_bonus, module
from moothall.games.thrones.modules.pacts import module as pacts
from moothall.games.thrones.modules.pacts.breaking import EXCUSED, PENALTY, Price
from moothall.games.thrones.modules.pacts.module import Pact, pacts_of
from moothall.games.thrones.modules.pacts.rewards import REWARD
from moothall.games.thrones.pieces import RAID
from moothall.games.thrones.play import Thrones

FREE = Price(0, 0)


@module.changes(EXCUSED)
def greyjoy_raids_freely(game: Thrones, excused: bool, house: str, kind: str) -> bool:
    return excused or ((house, kind) == ("greyjoy", RAID) and has_bonus(game, house))


@module.changes(REWARD)
def stark_keeps_faith(game: Thrones, reward: int, pact: Pact) -> int | None:
    committed = [own for own in pacts_of(game, "stark").values() if own.committed]
    if committed == [pact] and has_bonus(game, "stark"):
        return reward + game.options(Options).stark_bonus
    return None


@module.changes(PENALTY)
def martell_avenges(game: Thrones, price: Price, house: str, pact: Pact) -> Price | None:
    if house != "martell" or not has_bonus(game, house):
        return None
    partner = pact.partner_of(house)
    return (
        FREE if any(b.breaker == partner and b.victim != house for b in pacts.state(game).betrayals) else None
    )


def lannister_price(game: Thrones, pact: Pact) -> int:
    numbers = game.options(Options)
    return numbers.lannister_committed_penalty if pact.committed else numbers.lannister_penalty


@module.changes(PENALTY)
def lannister_pays_less(game: Thrones, price: Price, house: str, pact: Pact) -> Price | None:
    if house == "lannister" and has_bonus(game, house):
        return price._replace(power=lannister_price(game, pact))
    return None
