"""A conspiracy of ravens: one Letter phase a round, held before the bids if there is a Clash of Kings."""

from pathlib import Path

from moothall.engine import Module, Public
from moothall.games.thrones.bidding import CLASH_OPENING
from moothall.games.thrones.common.letters.exchange import Customs, exchange
from moothall.games.thrones.common.letters.post import Allowances, Cites, Length, Mailbag, Post, rivals_of
from moothall.games.thrones.pieces import IRON_THRONE, KINGS_COURT
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.round import planning_phase, westeros_phase


class Conspiracy(Mailbag):
    # The round of the latest Letter phase.
    held: Public[int] = 0
    in_westeros_phase: Public[bool] = False


class Options(Allowances):
    length: Length = 500


module = Module(
    "conspiracy-of-ravens",
    "A conspiracy of ravens",
    "Private talk is a few letters once a round, which the three dominance tokens can seal, destroy or read.",
    state=Conspiracy,
    options=Options,
    conflicts=rivals_of("conspiracy-of-ravens")
    | {"court-characters": "houses send the letters, and one of its players has none"},
    theme="Ravens",
    rulebook=Path(__file__).with_name("rulebook.md"),
)
post = Post(
    module,
    Cites(
        talk="conspiracy-of-ravens.4",
        sending="conspiracy-of-ravens.8",
        destroying="conspiracy-of-ravens.10",
        reading="conspiracy-of-ravens.11",
        delivery="conspiracy-of-ravens.12",
    ),
)
post.close_talk("There is no private talk. Write in the Letter phase instead.")


def allowances(game: Thrones) -> dict[str, int]:
    players = game.players_on(IRON_THRONE)
    return game.options(Options).by_place(players, in_pairs=len(players) > 4)


letters = exchange(
    post,
    Customs(
        "Letter phase",
        allowances,
        lambda game: game.options(Options).length,
        KINGS_COURT,
        writing="conspiracy-of-ravens.7",
        sealing="conspiracy-of-ravens.9",
    ),
)


@module.step(
    "Letter phase",
    before=planning_phase,
    priority=100,
    gist="Send and receive letters, unless a Clash of Kings has brought this forward.",
)
def letter_phase(game: Thrones) -> None:
    state = module.state(game)
    if state.held != game.state.round:
        state.held = game.state.round
        game.next(letters())


@module.step(before=westeros_phase, priority=100)
def westeros_opens(game: Thrones) -> None:
    module.state(game).in_westeros_phase = True


@module.step(after=westeros_phase, priority=100)
def westeros_closes(game: Thrones) -> None:
    module.state(game).in_westeros_phase = False


@module.on(CLASH_OPENING)
def plot_before_the_bids(game: Thrones) -> None:
    if module.state(game).in_westeros_phase:
        game.next(letter_phase())
