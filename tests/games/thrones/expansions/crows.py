"""Short ways to stage A Feast for Crows."""

import msgspec

from moothall.engine import Secret, face_down
from moothall.games.thrones.expansions.feast.rules import rules
from moothall.games.thrones.steps.round import action_phase, advance_round
from moothall.games.thrones.testing import Table

FEAST = "a-feast-for-crows"
EYRIE_PORT = {f"{FEAST}.eyrie-port": True}
TURN_ORDER = ["baratheon", "lannister", "arryn", "stark"]


def feast(**setup):
    return Table(4, scenario=FEAST, **setup)


def empty_board(**setup):
    """Each house holds only its home, and no objective."""
    table = feast(**setup)
    table.state.power_tokens = {}
    deal(table)
    return table


def cards(table):
    return rules.state(table.game)


def deal(table, deck=None, **hands):
    """These are then the only hands, and the other cards are in the deck unless one is given."""
    state = cards(table)
    every = [card.face for pile in (state.deck, *state.hands.values()) for card in pile]
    state.hands = {house: [Secret(card, (house,)) for card in hands.get(house, ())] for house in TURN_ORDER}
    held = {card for dealt in hands.values() for card in dealt}
    state.deck = face_down(sorted(set(every) - held) if deck is None else deck)


def hand(table, house):
    return sorted(card.face for card in cards(table).hands[house])


def deck(table):
    return [card.face for card in cards(table).deck]


def points(table):
    return {house: total for house, total in cards(table).points.items() if total}


def hold(table, house, *areas):
    """A footman in each land area, and a ship in each other."""
    for area in areas:
        table.put(house, area, "footman" if area in table.game.board.lands else "ship")


def score(table, last=False):
    """An Action phase with no orders, and then the scoring. The `last` round goes on to the game's end."""
    if last:
        table.state.round = 10
    table.run(action_phase(), *[advance_round()] * last)


def sent_to(table, *seats):
    """All that these seats are told."""
    view = table.match.view(*seats)
    return view.state(), msgspec.to_builtins(view.scene()), view.awaited, view.version, table.log(*seats)
