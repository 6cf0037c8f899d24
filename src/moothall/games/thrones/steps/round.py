"""The order of play, from set-up to the last round."""

from moothall.engine import Event
from moothall.games.thrones.base import base
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Unit
from moothall.games.thrones.steps.consolidate import consolidation
from moothall.games.thrones.steps.march import marches
from moothall.games.thrones.steps.planning import assign_orders, reveal_orders
from moothall.games.thrones.steps.raid import raids
from moothall.games.thrones.steps.raven import use_raven
from moothall.games.thrones.steps.setup import set_up_board, shuffle_decks
from moothall.games.thrones.steps.westeros import (
    attack_at_full_threat,
    resolve_westeros_cards,
    reveal_westeros_cards,
)
from moothall.games.thrones.victory import end_game


@base.event("Round {round}", rule="T.round.1", weight="heading")
class RoundBegan(Event, frozen=True):
    round: int


@base.step()
def begin_round(game: Thrones) -> None:
    game.dice.begin_turn(game.state.round)
    game.announce(RoundBegan(game.state.round))


@base.step("Clean-up", gist="Orders come off the board, and routed units stand up.")
def clean_up(game: Thrones) -> None:
    state = game.state
    state.orders, state.banned, state.used_tokens = {}, [], []
    state.bids = state.wildling_card = None
    for units in state.units.values():
        units[:] = [Unit(unit.house, unit.kind) if unit.routed else unit for unit in units]


@base.step()
def advance_round(game: Thrones) -> None:
    if game.state.round >= game.state.last_round:
        end_game(game)
    game.state.round += 1
    game.next(game_round())


later_rounds = base.rule("later-rounds", when=lambda game: game.state.round > game.state.first_round)

westeros_phase = later_rounds.schedule(
    "westeros-phase", reveal_westeros_cards, attack_at_full_threat, resolve_westeros_cards
)
planning_phase = base.schedule("planning-phase", assign_orders, reveal_orders, use_raven)
action_phase = base.schedule("action-phase", raids, marches, consolidation, clean_up)
game_round = base.schedule("round", begin_round, westeros_phase, planning_phase, action_phase, advance_round)
opening = base.schedule("opening", set_up_board, shuffle_decks, game_round)
