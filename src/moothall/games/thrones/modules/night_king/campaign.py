"""The campaign step that opens each round, and the terms of the first five."""

from collections.abc import Iterator

from moothall.engine import Event, Step
from moothall.games.thrones.common.terms import IN_FORCE, TERMS, hold
from moothall.games.thrones.modules.night_king.cards import card_of
from moothall.games.thrones.modules.night_king.children import children_stir
from moothall.games.thrones.modules.night_king.dragonglass import sell_dragonglass
from moothall.games.thrones.modules.night_king.dragons import dragon_terror
from moothall.games.thrones.modules.night_king.haunting import spread_skulls
from moothall.games.thrones.modules.night_king.heir import true_heir
from moothall.games.thrones.modules.night_king.module import (
    CHILDREN_ROUND,
    HEIR_ROUND,
    LAST_ROUND,
    SIGHT_ROUND,
    WATCH_ROUND,
    module,
)
from moothall.games.thrones.modules.night_king.opening import bring_in_gold, swap_decks
from moothall.games.thrones.modules.night_king.sight import award_green_sight, green_sight
from moothall.games.thrones.modules.night_king.smaller_houses import stronger_together
from moothall.games.thrones.modules.night_king.wall import assault, the_king_comes
from moothall.games.thrones.modules.night_king.watch import recruiting, sanctuary
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.round import begin_round


@module.event("{title:raw}. {text:raw}", "night-king.2", "major")
class CardTurned(Event, frozen=True):
    title: str
    text: str


def terms_of(game: Thrones) -> list[str]:
    return [name for name, term in TERMS.items() if term.round == game.state.round]


module.changes(IN_FORCE)(lambda game, names: names + terms_of(game))


@module.step(after=begin_round, priority=100)
def turn_the_card(game: Thrones) -> None:
    card = card_of(game, game.state.round)
    game.announce(CardTurned(card.title, " ".join(card.changes)))
    bring_in_gold(game)


def _parts(game: Thrones) -> Iterator[Step]:
    """Each with the first and last round in which it is due, in the order of night-king.2."""
    schedule = [
        (WATCH_ROUND, WATCH_ROUND, [swap_decks()]),
        (WATCH_ROUND, LAST_ROUND, [*map(recruiting, game.players), dragon_terror()]),
        (CHILDREN_ROUND, LAST_ROUND, [children_stir()]),
        (CHILDREN_ROUND, CHILDREN_ROUND, [sanctuary()]),
        (HEIR_ROUND, CHILDREN_ROUND, [assault()]),
        (LAST_ROUND, LAST_ROUND, [the_king_comes()]),
        (WATCH_ROUND, LAST_ROUND, [spread_skulls()]),
        (1, LAST_ROUND, [*map(hold, terms_of(game))]),
        (SIGHT_ROUND, LAST_ROUND, [award_green_sight()]),
        (SIGHT_ROUND, SIGHT_ROUND, [stronger_together()]),
        (HEIR_ROUND, HEIR_ROUND, [true_heir()]),
        (HEIR_ROUND, LAST_ROUND, [sell_dragonglass()]),
        (SIGHT_ROUND, LAST_ROUND, [green_sight()]),
    ]
    return (step for first, last, steps in schedule if first <= game.state.round <= last for step in steps)


# After all else that happens as a round begins.
@module.step("The campaign", after=begin_round, priority=-100, gist="The round’s card takes effect.")
def campaign_step(game: Thrones) -> None:
    game.next(*_parts(game))
