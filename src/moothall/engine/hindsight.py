"""A position as it can be shown once its game has ended."""

from collections.abc import Sequence

from moothall.engine.match import Match
from moothall.engine.secrecy import masked
from moothall.engine.state import Hidden
from moothall.engine.views import View


def in_hindsight(match: Match, seats: Sequence[str]) -> View:
    """Every seat's hand and orders are open. What is `Private`, such as a letter, stays with its seats."""
    view, own = match.view(*match.rules.seat_ids), masked(match.driver.game, seats)
    view.game.root.instructions = own.root.instructions
    for module, state in view.game.states():
        for name, declared in module.declared.items():
            if isinstance(declared, Hidden) and declared.traceless:
                setattr(state, name, getattr(module.state(own), name))
    return view
