"""Raven slips: nobody talks, and a few written slips open each Planning phase."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta

from moothall.engine import Module
from moothall.games.thrones.common.letters.exchange import Customs, exchange
from moothall.games.thrones.common.letters.post import Allowances, Cites, Mailbag, Post, rivals_of
from moothall.games.thrones.pieces import IRON_THRONE
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.planning import assign_orders


class Options(Allowances):
    slip_length: Annotated[int, Meta(ge=1, le=2000, title="Most characters in a slip")] = 280


module = Module(
    "raven-slips",
    "Raven slips",
    "All talk is banned but for a few slips a round, which the Blade can destroy and the Raven can read.",
    state=Mailbag,
    options=Options,
    conflicts=rivals_of("raven-slips"),
    theme="Ravens",
    rulebook=Path(__file__).with_name("rulebook.md"),
)
post = Post(
    module,
    Cites(
        talk="raven-slips.1",
        sending="raven-slips.6",
        destroying="raven-slips.7",
        reading="raven-slips.8",
        delivery="raven-slips.11",
    ),
    "slip",
)
post.close_talk("Nobody may talk until the game ends. Send a slip before Planning instead.", public_too=True)


def allowances(game: Thrones) -> dict[str, int]:
    return game.options(Options).by_place(game.players_on(IRON_THRONE), in_pairs=True)


slips = exchange(
    post,
    Customs(
        "Raven slips",
        allowances,
        lambda game: game.options(Options).slip_length,
        IRON_THRONE,
        writing="raven-slips.5",
        flips=True,
    ),
)
# Ahead of whatever else opens the Planning phase.
module.move(slips, before=assign_orders, priority=-100)
