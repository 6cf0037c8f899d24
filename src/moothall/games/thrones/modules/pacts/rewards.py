"""What kept pacts, the Iron Throne and the Blade bring."""

from moothall.engine import Filter, Term
from moothall.games.thrones.combat.strength import SWORDS
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.modules.pacts.module import Options, Pact, enemies_of, module, pacts_of
from moothall.games.thrones.modules.pacts.talks import neutrals_of
from moothall.games.thrones.pieces import BLADE, THRONE
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import gain_power
from moothall.games.thrones.state import Side
from moothall.games.thrones.steps.consolidate import consolidation

REWARD: Filter[Thrones, int, [Pact]] = Filter("pact-reward", "The power that a kept pact pays each partner.")

add_causes(
    module,
    {
        "pact-kept": ("a pact kept", "pacts.22"),
        "kings-peace": ("the Iron Throne, and those neutral to it", "pacts.24"),
    },
)


def reward(game: Thrones, pact: Pact) -> int:
    numbers = game.options(Options)
    return REWARD.apply(game, numbers.committed_reward if pact.committed else numbers.reward, pact)


# It is part of the Consolidate Power step, so nothing else may come between.
@module.step("Consolidate Power", after=consolidation, priority=2)
def pay_out(game: Thrones) -> None:
    for house in game.players:
        for pact in pacts_of(game, house).values():
            if not pact.committed or pact.round < game.state.round:
                gain_power(game, house, reward(game, pact), "pact-kept")
    if king := game.holder(THRONE):
        numbers = game.options(Options)
        income = numbers.throne_income + numbers.neutral_income * len(neutrals_of(game, king))
        gain_power(game, king, income, "kings-peace")


@module.adds_to(SWORDS)
def blade_at_war(game: Thrones, side: Side) -> Term | None:
    drawn = any(term.source == BLADE for term in side.boosts)
    if drawn and game.opponent(side).house in enemies_of(game, side.house):
        return Term(game.options(Options).blade_swords, BLADE)
    return None
