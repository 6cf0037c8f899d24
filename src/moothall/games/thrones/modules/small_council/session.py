"""The council step: titles are dealt, and their holders make their choices in turn."""

from moothall.engine import Event, Words
from moothall.engine.forms import Form, OneOf
from moothall.games.thrones.bidding import RANKING
from moothall.games.thrones.influence import arbiter
from moothall.games.thrones.modules.small_council.chains import work_the_chains
from moothall.games.thrones.modules.small_council.hand import take_a_boon
from moothall.games.thrones.modules.small_council.laws import legislate
from moothall.games.thrones.modules.small_council.maester import sell_dragonglass, study
from moothall.games.thrones.modules.small_council.module import (
    HAND,
    PHASE,
    SEATING,
    Options,
    Sitting,
    holder,
    module,
)
from moothall.games.thrones.modules.small_council.regent import hire_a_faceless_man
from moothall.games.thrones.modules.small_council.statutes import hold_the_lasting_term
from moothall.games.thrones.pieces import IRON_THRONE
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.round import westeros_phase


@module.event(rule="small-council.1")
class TitlesTaken(Event, frozen=True):
    house: str
    titles: tuple[str, ...]

    def sentence(self, words: Words) -> str:
        return self.say(words, "{house} takes its seat on the Small Council as {titles}.")


@module.event("{king} names {house} Hand of the King.", "small-council.4", "major")
class HandNamed(Event, frozen=True):
    king: str
    house: str


def by_the_tracks(game: Thrones) -> dict[str, str]:
    """Who would have each title if the council sat now. An appointed Hand stays in office."""
    titles = dict[str, str]()
    for track, its in SEATING.items():
        titles |= dict(zip(its, game.players_on(track)[1:], strict=False))
    if game.options(Options).hand == "appointed":
        titles.pop(HAND, None)
        titles = ({HAND: hand} if (hand := holder(game, HAND)) else {}) | titles
    return titles


@module.at(RANKING)
def the_throne_is_bid_for(game: Thrones, track: str, bids: dict[str, int]) -> None:
    module.state(game).throne_contested |= track == IRON_THRONE


@module.question("Whom does {house} name Hand of the King?", "small-council.4", "naming a Hand")
def name_a_hand(game: Thrones, house: str) -> Form[str]:
    return OneOf(game.other_players(house), "house", "Hand of the King")


@module.step(PHASE)
async def appoint_the_hand(game: Thrones) -> None:
    state, king = module.state(game), arbiter(game)
    due, state.throne_contested = state.throne_contested or not holder(game, HAND), False
    if due and game.options(Options).hand == "appointed" and len(game.players) > 1:
        state.titles[HAND] = await name_a_hand(game, king)
        game.announce(HandNamed(king, state.titles[HAND]))


# Straight after the Westeros phase, so that it opens a round that has none.
@module.step(
    PHASE,
    after=westeros_phase,
    priority=1000,
    gist="Titles are dealt by the tracks, and their holders choose.",
)
def council_step(game: Thrones) -> None:
    state = module.state(game)
    before, state.titles, state.sitting = state.titles, by_the_tracks(game), Sitting()
    for house in game.players:
        if new := tuple(title for title, its in state.titles.items() if its == house != before.get(title)):
            game.announce(TitlesTaken(house, new))
    game.next(
        appoint_the_hand(),
        take_a_boon(),
        legislate(),
        hire_a_faceless_man(),
        sell_dragonglass(),
        study(),
        work_the_chains(),
        hold_the_lasting_term(),
    )
